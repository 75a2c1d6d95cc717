"""The error along a graph, as a run file holds it."""

import json

import numpy as np
import pytest
from commands import command, result, run_of, save

from conformance.graph.nodes import Drift
from conformance.graph.structure import Graph, Node
from conformance.graph.target import Fault
from conformance.graph.trace import trace_of
from conformance.graph.verdict import Verdict
from conformance.values import Failure

CASES = """
op: graph
cases:
  - name: net
    inputs: {x: {values: [1, -2, 2]}}
    matrix: {second.op: [neg, abs]}
    nodes:
      - {name: first, op: relu, x: x}
      - {name: second, op: neg, x: first}
"""
KERNELS = """
import numpy as np

relu = lambda x: np.maximum(x, 0)
abs = lambda x: np.abs(x)
neg = lambda x: -x * np.float32(1.25)
"""


class Line(Graph):
    translate = saved = None


def test_the_figures_are_measured_and_a_small_graph_that_passes_has_none(tmp_path):
    (tmp_path / "cases.yaml").write_text(CASES)
    (tmp_path / "k.py").write_text(KERNELS)
    command(tmp_path, "run", "cases.yaml", "-b", "k.py", "--out", "run.jsonl", exits=1)
    lines = list(map(json.loads, (tmp_path / "run.jsonl").read_text().splitlines()))[1:-1]
    graphs = {line["verdict"]: line["graph"] for line in lines}
    assert "trace" not in graphs["pass"]
    first, second = graphs["fail"]["trace"]
    assert (first["inputs"], second["reads"], second["outputs"]) == (["x"], [0], ["second"])
    assert (first["exposed"][0], second["exposed"][0], second["deployed"][0]) == (0, 0.25, 0.25)
    assert np.finfo(np.float32).eps < second["exposed"][1] < 1e-5


@pytest.mark.parametrize("faulty", [[3001], range(1, 5999, 2)])
def test_a_long_graph_keeps_its_worst_nodes_and_its_faults_with_their_neighbours(faulty):
    nodes = [Node(f"n{k}", "Relu", (f"t{k}",), (f"t{k + 1}",)) for k in range(6000)]
    drifts = {node: Drift(1 if node is nodes[4567] else 1e-7, 1e-6, False) for node in nodes}
    faults = [Fault([nodes[k]], Failure("values", "values", "")) for k in faulty]
    graph = Line("", nodes, {}, ["t6000"], {})
    trace = trace_of(graph, Verdict(None, faults=faults, drifts=drifts), whole=True)
    assert {4567, faulty[0] - 1, faulty[0], faulty[0] + 1} <= {each["at"] for each in trace}
    assert len(trace) <= 600 and len(json.dumps(trace)) < 64_000


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"at": 2}, "within `coverage`"),
        ({"at": 0}, "in graph order"),
        ({"reads": [1]}, "must come after"),
        ({"exposed": [-1, 0]}, ">= 0"),
        ({"deployed": [1]}, "length 2"),
        ({"name": 5}, "Expected `str`"),
    ],
)
def test_a_broken_trace_is_refused(tmp_path, change, words):
    trace = [{"at": 0, "name": "a", "kind": "A"}, {"at": 1, "name": "b", "kind": "B", **change}]
    broken = result(graph={"shapes": [{}], "trace": trace}, coverage={"judged": 2, "total": 2})
    save(tmp_path / "run.jsonl", run_of(broken))
    assert words in command(tmp_path, "report", "run.jsonl", exits=2).words
