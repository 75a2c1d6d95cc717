"""Every command takes a graph or a model."""

import csv
import io
import json
import os
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from chains import Chain
from commands import command, save
from support import Project
from tiny import BEND, DATA, WEIGHTS, X, node, save_model, save_net, write_adapter

import conformance
from conformance.report.runfile import read_run

pytestmark = pytest.mark.runtimes
NET = ("net.onnx", "--input", "x.npy")
ADAPTERS = {
    "good": "",
    "tanh": "Tanh",
    "gate": "Sigmoid",
    "both": "Tanh Sigmoid",
    "soft": "Softmax",
    "fusing": "fusion",
    "crashing": "crash",
    "refusing": "refusal",
    "foreign": "format",
}
GRAPHS = """
op: graph
cases:
  - name: flip
    inputs: {x: [2, 3]}
    matrix: {act.op: [relu, tanh]}
    nodes:
      - {name: act, op: relu, x: x}
      - {name: flip, op: neg, x: act}
"""
KERNELS = """
import numpy as np

def relu(x):
    return np.maximum(x, 0)

def tanh(x):
    return %s
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("commands"))
    save_net(made.path / "net.onnx")
    np.save(made.path / "x.npy", DATA)
    for name, bugs in ADAPTERS.items():
        write_adapter(made.path, name, bugs)
    made.write("graphs.yaml", GRAPHS)
    made.write("kernels.py", KERNELS % "x / (1 + abs(x))")
    composing = "from onnx_composing import deploy_graph\n"
    for name in ("fusing", "tanh"):
        made.write(f"graph_{name}/backend.yaml", "extends: onnxruntime\nadapter: adapter.py")
        text = (made.path / f"{name}.py").read_text()
        text = text.replace("read_text()", "read_text().rpartition('# -' + '-')[0]")
        made.write(
            f"graph_{name}/adapter.py",
            f"{text}# --\nfrom onnxruntime_adapter import interpolate\n{composing}",
        )
    return made


@pytest.fixture(scope="module")
def runs(home):
    """The model on several adapters, each under one label."""
    for name in ("good", "tanh", "gate", "both"):
        words = "run", *NET, "-b", f"k={name}.py", "--out", f"{name}.jsonl"
        command(home.path, *words, exits=int(name != "good"))
    return home.path


def check_script(home, name):
    """It fails as it is, and passes once the runtime is mended."""
    assert "conformance." not in (home.path / name).read_text().partition("\nimport")[2]
    broken = home.python(name)
    assert broken.returncode and "Traceback" not in broken.output, broken.output
    assert home.python(name, env={**os.environ, "BUGS": ""}, exits=0).stdout == "right\n"
    return broken


def test_the_rerun_line_explains_a_model_and_writes_nothing(runs):
    printed = command(runs, "report", "tanh.jsonl", exits=1).stdout
    words = shlex.split(printed.partition("  rerun   conformance ")[2].splitlines()[0])
    before = set(runs.iterdir())
    done = command(runs, *words, exits=0)
    assert words[:4] == ["explain", *NET]
    assert "fault bend (Tanh)" in done.words and "--repro FILE writes" in done.words
    assert "a part of your weights and data" in done.words
    assert {each.name for each in set(runs.iterdir()) - before} <= {"__pycache__"}


def test_the_script_of_a_node_keeps_names_as_text_and_overwrites_nothing(home):
    save_net(home.path / "named.onnx", X, BEND)
    np.savez(home.path / "named.npz", **{X: DATA})
    mine = home.write("one-files/part.onnx", "mine")
    words = "model/named", "named.onnx", "--input", "named.npz", "-b", "tanh.py"
    done = command(home.path, "explain", *words, "--repro", "one.py", exits=0)
    assert f"own Python: {sys.executable} one.py" in done.words
    assert "one-files-2/" in done.words and mine.read_text() == "mine"
    assert "'bent' is beyond its bounds" in check_script(home, "one.py").output


@pytest.mark.parametrize("backend", ["fusing", "crashing"])
def test_the_script_of_two_nodes_has_a_model_of_just_those(home, backend):
    import onnx

    command(
        home.path, "explain", *NET, "-b", f"{backend}.py", "--repro", f"of_{backend}.py", exits=0
    )
    small = onnx.load(home.path / f"of_{backend}-files/part.onnx")
    assert [each.name for each in small.graph.node] == ["cut", "flip"]
    assert (check_script(home, f"of_{backend}.py").returncode < 0) == (backend == "crashing")


def test_the_script_of_a_node_whose_call_is_laid_out_otherwise(home):
    nodes = [node("Softmax", ["x"], "y", axis=1)]
    save_model(home.path / "old.onnx", nodes, {"x": [2, 3, 4]}, opset=11)
    command(home.path, "explain", "old.onnx", "-b", "soft.py", "--repro", "laid.py", exits=0)
    assert "laid out" in (home.path / "laid.py").read_text()
    check_script(home, "laid.py")


@pytest.mark.parametrize(("backend", "op"), [("fusing", "relu"), ("tanh", "tanh")])
def test_the_script_of_a_graph_case(home, backend, op):
    words = f"graph/flip[act.op={op}]", "graphs.yaml", "-b", f"./graph_{backend}"
    done = command(home.path, "explain", *words, "--repro", f"case_{op}.py", exits=0)
    assert "your weights" not in done.words
    check_script(home, f"case_{op}.py")


def test_a_slight_node_beside_a_fault_is_not_the_one_explained(tmp_path):
    Chain([1, 3]).then("Sigmoid").then("Neg").save(tmp_path / "net.onnx")
    np.save(tmp_path / "x.npy", np.float32([[-12, 0, 3]]))
    (plan := tmp_path / "plan.json").write_text('[{"fault": "scaled", "nodes": ["Neg1"]}]')
    words = "net.onnx", "--input", "x.npy", "-b", Path(__file__).with_name("planted.py")
    done = command(tmp_path, "explain", *words, "--option", f"planted.plan={plan}", exits=0)
    assert "slight sigmoid-cancels" in done.words and "a model of just Neg1" in done.words


def test_an_adapter_without_a_source_is_loaded_by_its_path(home):
    home.write("bare.py", (home.path / "tanh.py").read_text().partition("def deploy_source")[0])
    command(home.path, "explain", *NET, "-b", "bare.py", "--repro", "by_path.py", exits=0)
    check_script(home, "by_path.py")


@pytest.mark.parametrize("lowered", ["true", "false"])
def test_the_script_of_a_lowered_precision_and_of_a_later_run(tmp_path, lowered):
    project, plan = Project(tmp_path), tmp_path / "plan.json"
    Chain(["n", 4, 8, 8]).blocks(4).save(tmp_path / "net.onnx")
    later = {"fault": "scaled", "nodes": ["Conv3"], "when": "reshaped"}
    plan.write_text(json.dumps([later] * (lowered == "false")))
    options = "--option", f"planted.plan={plan}", "--option", f"planted.lowered={lowered}"
    words = "net.onnx", "--shape", "2,4,8,8", "-b", Path(__file__).with_name("planted.py")
    done = command(tmp_path, "explain", *words, *options, "--repro", "bug.py", exits=0)
    assert ("throughout" if lowered == "true" else "a run at another shape") in done.words
    assert "WRONG" in project.python("bug.py", exits=1).output
    plan.write_text("[]")
    text = (tmp_path / "bug.py").read_text()
    project.write("bug.py", text.replace("'lowered': True", "'lowered': False"))
    project.python("bug.py", exits=0)


def test_a_node_that_needs_the_models_values_does_not_print_them(home):
    home.write(
        "rare.py", f"def matmul(x, y):\n    return x @ y + (y == {float(WEIGHTS[-1, -1])}).any()"
    )
    done = command(home.path, "explain", *NET, "-b", "rare.py", exits=0)
    assert "too many to print" in done.words and "a part of your weights" in done.words
    assert len(done.words) < 2000


def test_node_by_node_the_node_becomes_a_small_case(home):
    home.write("own.py", KERNELS % "x / (1 + abs(x))")
    done = command(home.path, "explain", *NET, "-b", "own.py", "--repro", "call.py", exits=0)
    assert "name: smallest" in done.words and "op: tanh" in done.words
    assert "WRONG" in home.python("call.py", exits=1).output
    home.write("own.py", KERNELS % "np.tanh(x)")
    home.python("call.py", exits=0)


@pytest.mark.parametrize("target", ["net.onnx", "x.npy"])
def test_the_script_replaces_no_input(home, target):
    done = command(home.path, "explain", *NET, "-b", "tanh.py", "--repro", target, exits=2)
    assert "also uses that file" in done.words


@pytest.mark.parametrize(
    ("a", "b", "code", "said"),
    [
        ("good", "good", 0, "They agree: 1 agree. 100% judged on both, 5 and 5 of 5 nodes."),
        ("tanh", "tanh", 1, "1 neither is right"),
        ("refusing", "refusing", 1, "1 neither is right"),
        ("good", "crashing", 1, "1 good is right"),
        ("foreign", "tanh", 1, "1 failing, and not compared"),
        ("good", "foreign", 2, "A model was not judged on both"),
    ],
)
def test_a_diff_agrees_only_if_both_ran_and_held(home, a, b, code, said):
    done = command(home.path, "diff", f"{a}.py", f"{b}.py", *NET, exits=code)
    assert said in done.words and ("They agree" in done.words) == (not code)
    assert sum(line.startswith("model/net  ") for line in done.stdout.splitlines()) == 2


def test_other_cases_do_not_hide_a_model_that_was_not_compared(home):
    home.write("relu.yaml", "cases: [{name: a, op: relu, x: [3]}]")
    home.write("mixed.py", (home.path / "foreign.py").read_text() + KERNELS % "x")
    done = command(home.path, "diff", "mixed.py", "reference", "relu.yaml", *NET, exits=2)
    assert "A model was not judged on both backends: 1 agree, 1 not compared" in done.words


def test_every_format_shows_the_nodes_and_the_coverage(runs):
    command(runs, "diff", "good.py", "both.py", *NET, "--out", "diff.jsonl", exits=1)
    for words in (
        ["report", "both.jsonl"],
        ["report", "diff.jsonl"],
        ["regress", "good.jsonl", "both.jsonl"],
    ):
        shown = {
            name: command(runs, *words, "--format", name, exits=1).stdout
            for name in ("table", "markdown", "html", "junit", "csv")
        }
        for name, text in shown.items():
            assert all(each in text for each in ("bend (Tanh)", "gate (Sigmoid)", "5 of 5")), name
        assert ElementTree.fromstring(shown["junit"]).get("failures") == "1"
        (row,) = csv.DictReader(io.StringIO(shown["csv"]))
        assert list(row.values())[-2:] == ["bend; gate", "5 of 5"]


def test_no_weights_or_data_are_in_a_run_file(runs):
    text = (runs / "both.jsonl").read_text()
    line = json.loads(text.splitlines()[1])
    assert all(len(each.pop("sample")["actual"]) <= 64 for each in line["failures"])
    numbers = {f"{abs(each):.6f}"[:7] for each in (*WEIGHTS.flat, *DATA.flat)}
    assert len(json.dumps(line)) < 4000 and sum(each in json.dumps(line) for each in numbers) < 3


@pytest.mark.parametrize("form", ["run", "baseline"])
@pytest.mark.parametrize(
    ("old", "new", "code", "said"),
    [
        ("good", "tanh", 1, "1 newly failing"),
        ("tanh", "good", 0, "1 mended"),
        ("tanh", "gate", 1, "1 failing differently"),
        ("gate", "both", 1, "1 newly failing"),
        ("both", "tanh", 0, "1 half mended"),
        ("both", "both", 0, "1 failing as before"),
    ],
)
def test_regress_goes_by_node(runs, form, old, new, code, said):
    old = f"{old}.jsonl"
    if form == "baseline":
        command(runs, "report", old, "--format", "baseline", "-o", f"base-{old}", exits=(0, 1))
        command(runs, "report", old := f"base-{old}", exits=(0, 1))
    assert said in command(runs, "regress", old, f"{new}.jsonl", exits=code).words


def test_fewer_judged_nodes_are_lost_coverage(runs):
    run = read_run(runs / "good.jsonl")
    (result,) = run.results
    graph = {**result.graph, "unjudged": {"no kernel": ["cut"]}}
    fewer = replace(result, coverage={"judged": 4, "total": 5}, graph=graph)
    save(runs / "fewer.jsonl", replace(run, results=[fewer]))
    done = command(runs, "regress", "good.jsonl", "fewer.jsonl", exits=1)
    assert "1 coverage lost" in done.words and "4 nodes are judged, and 5 were" in done.words
    command(runs, "regress", "fewer.jsonl", "good.jsonl", exits=0)


def test_bisect_names_the_nodes(home):
    builds = "good.py", "tanh.py", "gate.py"
    done = command(home.path, "bisect", *NET, "-b", *builds, exits=0)
    assert "broke: last good good.py, first bad tanh.py (values at bend (Tanh))" in done.words
    assert "then gate.py (values at gate (Sigmoid))" in done.words


def test_accept_pins_each_fault_of_a_model_and_no_other(runs):
    command(runs, "accept", "both.jsonl", "--known", "known.yaml", exits=0)
    known = "--known", "known.yaml"
    done = command(runs, "run", *NET, "-b", "k=both.py", *known, "--strict", exits=0)
    assert "1 known" in done.words
    command(runs, "run", *NET, "-b", "k=fusing.py", *known, exits=1)
    command(runs, "regress", "good.jsonl", "both.jsonl", "--allow", "known.yaml", exits=0)
    done = command(runs, "diff", "k=both.py", "k=both.py", *NET, *known, exits=0)
    assert "A model is wrong on both" in done.words


@pytest.mark.parametrize(
    "words", [(*NET, "-b", "crashing.py"), ("graphs.yaml", "-b", "./graph_fusing")], ids=str
)
def test_accept_pins_a_fault_of_several_nodes(home, tmp_path, words):
    run, known = tmp_path / "run.jsonl", ("--known", tmp_path / "known.yaml")
    command(home.path, "run", *words, "--out", run, exits=1)
    command(home.path, "accept", run, *known, exits=0)
    assert "1 known" in command(home.path, "run", *words, *known, exits=0).words


def test_a_model_with_unjudged_nodes_is_unmet(home):
    home.write("some.py", KERNELS % "np.tanh(x)")
    done = command(home.path, "run", *NET, "-b", "some.py", "--require", "model", exits=1)
    assert "Required, but not judged: some nodes of model/net on some" in done.words


def test_shards_of_graphs_and_a_model_merge(home):
    for shard in (1, 2):
        words = "graphs.yaml", *NET, "-b", "kernels.py", "--shard", f"{shard}/2"
        command(home.path, "run", *words, "--out", f"shard{shard}.jsonl", exits=(0, 1))
    done = command(home.path, "report", "shard1.jsonl", "shard2.jsonl", exits=1)
    assert "1 pass, 2 fail" in done.words and "fault act (tanh)" in done.words


def test_export_leaves_graphs_out_and_says_so(home, tmp_path):
    home.write("flat.yaml", "cases: [{name: a, op: reshape, x: [2, 2], shape: [4]}]")
    words = "flat.yaml", "graphs.yaml", *NET, "-o", tmp_path / "board"
    done = command(home.path, "export", *words, exits=0)
    assert "3 left out: a board runs single calls, and no graph or model" in done.words


def test_the_python_api(home, tmp_path):
    model = home.path / "net.onnx"
    (case,) = conformance.load_cases(model, inputs={"x": home.path / "x.npy"})
    (result,) = conformance.run(case, home.path / "tanh.py").results
    assert (result.nodes, result.coverage) == (("bend",), {"judged": 5, "total": 5})
    for shapes in ((3, 24), {"x": [3, 24]}, "3,24"):
        (seeded,) = conformance.load_cases(model, shapes=shapes)
        assert [each.shape for each in seeded.inputs.values()] == [(3, 24)]
    for call in (lambda: conformance.call_of(case), lambda: conformance.check(case, DATA)):
        with pytest.raises(conformance.UsageError, match="model/net is a model, and no single"):
            call()
    with pytest.raises(conformance.UsageError, match="write each array"):
        conformance.load_cases(model, inputs={"x": DATA})


def test_pytest_takes_a_model_and_graphs_on_workers(home):
    done = home.pytest("-n", "1", "graphs.yaml", *NET, "--backend", "kernels.py", exits=1)
    failure = done.words.partition("_ model/net@kernels _")[2].partition("= conformance =")[0]
    assert "2 failed, 1 passed" in done.words
    assert "of 5 judged" in failure and "explain" in failure and "--input x.npy" in failure


def test_a_projects_inputs_are_beside_its_file_and_only_named_models_are_collected(tmp_path):
    project = Project(tmp_path)
    settings = 'paths = ["net.onnx", "cases"]\ninputs = ["x=x.npy"]\nbackends = ["reference"]'
    project.write("pyproject.toml", f"[tool.conformance]\n{settings}")
    project.write("cases/a.yaml", "cases: [{name: a, op: relu, x: [3]}]")
    project.write("cases/m.json", '{"base_code": {}, "op": "a", "cases": [], "name": 1, "x": []}')
    save_net(tmp_path / "net.onnx")
    save_net(tmp_path / "cases/other.onnx")
    np.save(tmp_path / "x.npy", DATA)
    assert command(tmp_path / "cases", "list", exits=0).stdout == "model/net\nrelu/a\n"
    assert command(tmp_path, "list", "cases", exits=0).stdout == "relu/a\n"
    assert "2 passed" in project.pytest(exits=0).words
