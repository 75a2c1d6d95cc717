"""The shipped graph cases, and the graphs that `search` makes."""

import json
import random

import pytest
import yaml
from commands import command
from support import OPERATORS

import conformance
from conformance.graph.stated import stated_graph
from conformance.hunt.random_graphs import random_graph
from conformance.suite.cases import from_draft

# It writes no model, but keeps the nodes. A relu loses the scale before it, unless that is shown.
FUSING = """
import pickle
from pathlib import Path

import numpy as np


def deploy_graph(folder, nodes, tensors, inputs, outputs, saved_as):
    if {node["op"] for node in nodes} - {"scale", "relu", "tanh", "abs", "transpose"}:
        raise NotImplementedError("no such kernel")
    (path := Path(folder, "graph")).write_bytes(pickle.dumps((nodes, outputs)))
    return path


def deploy_model(path):
    nodes, outputs = pickle.loads(Path(path).read_bytes())
    hidden = {n["name"]: n for n in nodes if n["op"] == "scale" and n["name"] not in outputs}

    def run(feeds):
        found = dict(feeds)
        for node in nodes:
            reader = hidden.get(node["inputs"]["x"], node) if node["op"] == "relu" else node
            x = found[reader["inputs"]["x"]]
            found[node["name"]] = KERNELS[node["op"]](x, **node["arguments"])
        return [found[name] for name in outputs]

    return run


def _scale(x, scale, bias, bias_after_scale, act):
    return x * scale + bias if bias_after_scale else (x + bias) * scale


KERNELS = {
    "scale": _scale,
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
    "abs": np.abs,
    "transpose": lambda x, perm: x.transpose(perm).copy(),
}
"""


def results(folder, *args, exits):
    command(folder, "run", *args, "-n", 1, "--out", "run.jsonl", exits=exits)
    lines = map(json.loads, (folder / "run.jsonl").read_text().splitlines())
    return [line for line in lines if "case" in line]


def test_eager_paddle_passes_with_every_node_judged(tmp_path):
    found = results(tmp_path, "shipped:graphs", "-b", "paddle", exits=0)
    assert len(found) > 150
    assert {each["verdict"] for each in found} == {"pass"}
    assert all(each["coverage"]["judged"] == each["coverage"]["total"] for each in found)


@pytest.mark.parametrize(
    ("backend", "case", "kind", "nodes"),
    [
        ("paddle-onednn", "pool-conv-activation", "crash", ["conv", "act"]),
        *(
            pytest.param(
                f"onnxruntime@{version}",
                "pad-max-pool",
                "values",
                ["padded", "pooled"],
                marks=pytest.mark.runtimes,
            )
            for version in ("1.22.0", "1.27.0")
        ),
    ],
)
def test_a_wrong_fusion_is_cut_down_to_its_nodes_and_known(tmp_path, backend, case, kind, nodes):
    (found,) = results(tmp_path, "shipped:graphs", "--id", f"graph/{case}", "-b", backend, exits=0)
    (failure,) = found["failures"]
    assert (found["verdict"], failure["kind"], failure["nodes"]) == ("known", kind, nodes)


def test_random_graphs_are_valid_and_follow_the_seed():
    def drafts():
        rng = random.Random(0)
        return [random_graph(rng) for _ in range(300)]

    graphs = [stated_graph(from_draft(each, OPERATORS), OPERATORS)[0] for each in drafts()]
    assert drafts() == drafts()
    assert {len(graph.nodes) for graph in graphs} == {2, 3, 4, 5, 6}
    assert any(len(nodes) > 1 for graph in graphs for nodes in graph.readers.values())


def test_search_finds_a_wrong_fusion_and_writes_just_its_nodes(tmp_path):
    (tmp_path / "k.py").write_text(FUSING)
    search = ["search", "-b", "k.py", "--seconds", 600, "--count", 3, "--seed", 1416]
    assert "1 unexplained" in command(tmp_path, *search, "-o", "found.yaml", exits=1).output
    (case,) = conformance.load_cases(tmp_path / "found.yaml")
    assert [node.case.op for node in case.nodes] == ["scale", "relu"]
    (found,) = results(tmp_path, "found.yaml", "-b", "k.py", exits=1)
    assert found["kind"] == "values"

    pinned = {"graph/other": "sha:0"}
    entry = {"op": "graph", "where": {"pattern": "scale+relu"}, "outputs": pinned, "reason": "r"}
    (tmp_path / "known.yaml").write_text(yaml.safe_dump({"known": [entry]}))
    told = command(tmp_path, *search, "--known", "known.yaml", exits=0)
    assert "0 unexplained; 1 known" in told.output


def test_search_makes_graphs_for_single_calls_only_when_asked(tmp_path):
    (tmp_path / "k.py").write_text("def relu(x):\n    return x.clip(0)\n")
    search = ["search", "-b", "k.py", "--count", 30, "--seconds", 600]
    assert "unsupported" not in command(tmp_path, *search, exits=(0, 1)).output
    assert "unsupported" in command(tmp_path, *search, "--op", "graph", exits=0).output
