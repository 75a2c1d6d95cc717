"""A wrong graph, model or input ends in exit 2, with the file, the line and the cause."""

import json

import numpy as np
import pytest
from commands import command, failure, result, run_of, save
from jsonschema import Draft7Validator
from support import ROOT
from tiny import DATA, node, save_model, save_net

pytestmark = pytest.mark.runtimes
FIRST = "{name: a, op: relu, x: x}"


def refused(folder, *words):
    return command(folder, "run", *words, "-b", "reference", exits=2).words


def graph(*nodes, inputs="{x: [2, 3]}", more=""):
    """Its inputs are on line 4, `more` is on line 5, and its nodes start on line 7."""
    head = f"cases:\n  - name: g\n    op: graph\n    inputs: {inputs}\n    {more}\n    nodes:\n"
    return head + "".join(f"      - {each}\n" for each in nodes)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (graph(FIRST, "{name: b, op: relu, x: aa}"), "8: 'aa' is no input or earlier node"),
        (graph("{name: b, op: relu, x: a}", FIRST), "7: 'a' is this node or a later one"),
        (graph("{name: a.b, op: relu, x: x}"), "7: a node needs a `name`"),
        (graph(FIRST, FIRST), "8: 'a' is the name of an input or an earlier node too"),
        (graph("{name: a, x: x}"), "7: a node needs an `op`"),
        (graph("{name: a, op: graph}"), "7: a node needs an `op`"),
        (graph("{name: a, op: rellu, x: x}"), "7: unknown operator 'rellu'; did you mean 'relu'"),
        (graph("{name: a, op: relu, x: x, axes: 1}"), "7: unknown key 'axes'"),
        (graph("{name: a, op: relu, x: x, grad: true}"), "7: a node has no `grad`"),
        (
            graph(FIRST, "{name: b, op: matmul, x: a, y: x}"),
            "8: graph/g: the node b has no defined",
        ),
        (graph(FIRST, "{name: b, op: relu, x: 'a[1]'}"), "8: a[1]: that node has fewer outputs"),
        (graph(FIRST, inputs="{x: [2], z: [2]}"), "4: no node reads the input 'z'"),
        (graph(FIRST, inputs="{x: [2], a.x: [2]}"), "4: an input's name must be one word"),
        (graph(FIRST, inputs="{x: x.npy}"), "4: for a file, write `x: {file: x.npy}`"),
        (graph(FIRST, inputs="{x: [1000000, 1000000]}"), "2: inputs and constants of these shapes"),
        (graph(FIRST, more="outputs: [x]"), "5: 'x' is no node"),
        (graph(FIRST, more="matrix: {b.op: [relu]}"), "5: there is no node 'b'"),
        (graph(FIRST, more="matrix: {a.op: [relu, nope]}"), "5: unknown operator 'nope'"),
        (graph(FIRST, more="matrix: {a.axis: [1]}"), "5: unknown key 'axis'"),
        (graph(FIRST, more="matrix: {a.name: [b]}"), "5: a node's name cannot vary"),
        (graph(FIRST, more="grad: true"), "5: unknown key 'grad'"),
        (graph(), "6: a graph needs `nodes`"),
    ],
)
def test_a_wrong_graph(tmp_path, text, said):
    (tmp_path / "g.yaml").write_text(text)
    assert f"g.yaml:{said}" in refused(tmp_path, "g.yaml")


def test_an_input_that_only_some_points_read_is_no_fault(tmp_path):
    nodes, inputs = ["{name: a, op: add, x: x, y: x}"], "{x: [2], z: [2]}"
    (tmp_path / "g.yaml").write_text(graph(*nodes, inputs=inputs, more="matrix: {a.y: [x, z]}"))
    assert "2 pass" in command(tmp_path, "run", "g.yaml", "-b", "reference", exits=0).words


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bad")
    (folder / "other").mkdir()
    for name in ("net.onnx", "other/net.onnx"):
        save_net(folder / name)
    save_net(folder / "split.onnx", save_as_external_data=True, location="split.data")
    (folder / "split.data").unlink()
    from onnx import TensorProto

    inputs = {"table": [4, 2], "ids": (TensorProto.INT64, [3])}
    save_model(folder / "two.onnx", [node("Gather", [*inputs], "y")], inputs)
    arrays = {"x": DATA, "short": DATA[:, :5], "text": np.array(["a"]), "halves": np.ones(3) / 2}
    for name, array in {**arrays, "objects": np.array([{}])}.items():
        np.save(folder / f"{name}.npy", array)
    np.savez(folder / "all.npz", x=DATA)
    np.savez(folder / "unnamed.npz", DATA)
    np.savez(folder / "objects.npz", x=np.array([{}]))
    for name in ("net.onnx", "x.npy", "all.npz"):
        (folder / f"cut-{name}").write_bytes((folder / name).read_bytes()[:700])
    for name, text in {
        "empty.onnx": "",
        "page.onnx": "<html>",
        "net.pt": "PK",
        "x.txt": "1",
    }.items():
        (folder / name).write_text(text)
    with (folder / "huge.onnx").open("wb") as file:
        file.truncate(2**31 + 1)
    return folder


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("net.onnx", "the input x is dynamic; give --input x=FILE.npy, or --shape x=N,24"),
        ("net.onnx --input nope.npy", "--input nope.npy: no such file"),
        ("net.onnx --input xx=x.npy", "net.onnx: the model has no input 'xx'"),
        ("net.onnx --input short.npy", "has the shape [12, 5], but the model's x is [N,24]"),
        ("net.onnx --shape 3", "has the shape [3], but the model's x is [N,24]"),
        ("net.onnx --shape x=3,-1", "--shape x=3,-1: write lengths"),
        ("net.onnx --input x=x.npy --input x=x.npy", "x is given twice"),
        ("net.onnx --input x.npy --input all.npz", "x is given twice"),
        ("net.onnx --input x.npy --shape x=2,24", "x is given twice"),
        ("net.onnx --input x.npy --input x.npy", "each of several needs NAME="),
        ("net.onnx --input text.npy", "text.npy holds <U1, not numbers"),
        ("net.onnx --input x.txt", "x.txt is no readable .npy or .npz"),
        ("net.onnx --input cut-x.npy", "cut-x.npy is cut short"),
        ("net.onnx --input cut-all.npz", "cut-all.npz is no readable .npy or .npz"),
        ("net.onnx --input objects.npy", "objects.npy holds pickled objects"),
        ("net.onnx --input objects.npz", "objects.npz holds pickled objects"),
        ("net.onnx --input unnamed.npz", "net.onnx: the model has no input 'arr_0'"),
        ("net.onnx --input z=all.npz", "all.npz has no array 'z'"),
        ("net.onnx --shape 10000000000,24", "net.onnx: inputs of these shapes would need about"),
        ("net.onnx --shape 99999999999999,24", "has too many elements"),
        ("two.onnx --input x.npy", "--input needs NAME= before it: the inputs of two.onnx are"),
        ("two.onnx --input ids=halves.npy", "holds float64, but the model's ids is int64"),
        ("split.onnx --input x.npy", "split.onnx: its weights are not at split.data"),
        ("cut-net.onnx", "cut-net.onnx: is not an ONNX model"),
        ("page.onnx", "page.onnx: is not an ONNX model"),
        ("empty.onnx", "empty.onnx: is empty"),
        ("huge.onnx", "huge.onnx: is larger than a model file can be"),
        ("net.pt", "net.pt: is no model that can be read; did you mean net.onnx?"),
        ("absent.onnx", "absent.onnx: no such file"),
        ("net.onnx other/net.onnx", "model/net is also at net.onnx:1; name each in a case file"),
        ("net.onnx --input all.npz --out net.onnx", "net.onnx: is not a run file"),
        ("net.onnx --input all.npz --out all.npz", "all.npz: is not a run file"),
        ("shipped:reshape --input x.npy", "no PATH is a model"),
    ],
)
def test_a_wrong_model_or_input(home, words, said):
    assert said in refused(home, *words.split())


def model(inputs, file="net.onnx"):
    return f"cases:\n  - name: m\n    op: model\n    file: {file}\n    inputs: {inputs}\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (model("{}", "nope.onnx"), "4: 'nope.onnx' is not a model: there is no such file"),
        (model("{}"), "2: the input x is dynamic; add it to `inputs`"),
        (model("{z: [2, 24]}"), "2: the model has no input 'z'"),
        (model("objects.npz"), "5: objects.npz holds pickled objects"),
        (model("{z: {file: all.npz}}"), "5: all.npz has no array 'z'"),
        (model("{x: {shape: [2, 24], dtype: int8}}"), "5: the model decides its input's dtype"),
        (model("{ids: {values: [0, 1, 1.5]}}", "two.onnx"), "2: 1.5 is not a value of int64"),
    ],
)
def test_a_wrong_model_in_a_case_file(home, text, said):
    (home / "m.yaml").write_text(text)
    words = refused(home, "m.yaml")
    assert "m.yaml:" in words and said in words


def test_an_npz_stands_for_all_inputs_or_for_one(home):
    forms = "all.npz", "{x: {file: all.npz}}", "{x: {file: x.npy}}"
    cases = [model(each).replace("name: m", f"name: m{k}") for k, each in enumerate(forms)]
    (home / "m.yaml").write_text("---\n".join(cases))
    command(home, "run", "m.yaml", "-b", "reference", "--out", "m.jsonl", exits=0)
    lines = map(json.loads, (home / "m.jsonl").read_text().splitlines()[1:-1])
    first, *others = [line["outputs"] for line in lines]
    assert others == [first, first]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("op: model, cause: float16", "a graph or a model has no causes"),
        ("op: graph, error: a, where: {patern: relu}", "did you mean 'pattern'?"),
        ("op: graph, error: a, where: {pattern: pad+maxpool2d}", "did you mean 'max_pool2d'?"),
    ],
)
def test_a_ledger_entry_that_could_excuse_no_graph(home, entry, said):
    (home / "known.yaml").write_text(f"known:\n  - {{{entry}, reason: a}}")
    words = refused(home, "net.onnx", "--input", "x.npy", "--known", "known.yaml")
    assert "known.yaml:2: " in words and said in words


WHOLE = {"coverage": {"judged": 1, "total": 1}}


@pytest.mark.parametrize(
    "wrong",
    [
        result(coverage={"judged": 1}),
        result(coverage={"judged": 2, "total": 1}),
        result(graph={"whole": True}, **WHOLE),
        result(graph={"shapes": [{}], "outputs": [{"name": "y"}]}, **WHOLE),
        result(graph={"shapes": [{}], "unjudged": ["a"]}, **WHOLE),
        result("a", failure(nodes=("a",))),
        result("a", failure(remarks=(("a",),))),
    ],
)
def test_a_damaged_line_of_a_run_file(tmp_path, wrong):
    save(tmp_path / "run.jsonl", run_of(wrong))
    assert (
        "run.jsonl:2: not a line of a run file"
        in command(tmp_path, "report", "run.jsonl", exits=2).words
    )


NODES = [{"name": "a", "op": "concat", "x": ["x", [1]], "axis": 0}]


@pytest.mark.parametrize(
    ("case", "fits"),
    [
        ({"op": "graph", "inputs": {"x": [2]}, "nodes": NODES, "matrix": {"a.axis": [0]}}, True),
        ({"op": "graph", "nodes": [{"op": "relu", "x": "x"}]}, False),
        ({"op": "graph", "nodes": [{**NODES[0], "op": "rellu"}]}, False),
        ({"op": "graph", "nodes": NODES, "grad": True}, False),
        ({"op": "model", "file": "a.onnx", "inputs": {"x": {"file": "x.npy"}}}, True),
        ({"op": "model", "file": "a.onnx", "inputs": "all.npz"}, True),
        ({"op": "model", "file": "a.onnx", "nodes": NODES}, False),
    ],
)
def test_the_schema_has_graphs_and_models(case, fits):
    check = Draft7Validator(json.loads((ROOT / "schemas/cases.json").read_text()))
    assert check.is_valid({"cases": [{"name": "a", **case}]}) == fits
