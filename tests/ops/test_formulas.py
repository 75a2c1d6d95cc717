"""Users' formulas, lists and optional inputs, through the command and on real runtimes."""

from types import SimpleNamespace

import numpy as np
import pytest
from commands import command
from kernels.harness import LocalSession
from support import fault, prepare

OWN = """
from conformance.formulas import *

@operator(x=Tensor(rank=(1, 3)), index=Indices("count", of="x", along="axis"), axis=Axis("x", 0),
          runtimes={"onnx": "Gather(x, index, axis=axis)"})
def index_select(x, index, axis):
    return x.take(index, axis)

@operator(x=Tensor(), runtimes={"torch": "softplus(x, beta=beta)", "onnx": "Softplus(x)"})
def softplus(x, beta=1.0):
    return log1p(exp(x * beta)) / beta

@operator(x=Tensor(), runtimes={"onnx": "LeakyRelu(x, alpha=negative_slope)"})
def leaky_relu(x, negative_slope=0.01):
    return where(x < 0, x * negative_slope, x)

@operator(x=Tensor())
def getattr(x):  # which every adapter also calls as a builtin
    return x

@operator(x=Tensor())
def sigmoid(x, slope=2.0):  # not the shipped one, nor Paddle's
    return 1 / (1 + exp(-x * slope))
"""
OWN_CASES = """
cases:
  - {op: index_select, name: drawn, x: [5, 3], index: [9], axis: -1, grad: true}
  - {op: index_select, name: past, x: [5], index: {values: [5]}, expect: {error: true}}
  - {op: softplus, name: plain, x: [4, 9], grad: true}
  - {op: softplus, name: steep, x: [4, 9], beta: 3.0}
  - {op: leaky_relu, name: whole, x: [9], negative_slope: 2}
  - {op: sigmoid, name: mine, x: [3]}
"""
KERNELS = """
import numpy as np
from numpy import add, sum
from scipy_like import softmax

def concat(x, axis):
    return np.concatenate(x[:2] + x[:1:-1], axis)

def concat_grad(x, dout, axis):
    return np.split(dout, np.cumsum([each.shape[axis] for each in x[:-1]]), axis)

def split(x, num_or_sections):
    return np.split(x, num_or_sections)

def split_grad(dout, num_or_sections):
    return np.concatenate(dout[::-1])

def layer_norm(x, normalized_shape, weight, bias):
    assert weight is None and softmax
    return add((x - x.mean()) / np.sqrt(x.var() + 1e-5), 0 if bias is None else bias)

def matmul(x, y):
    return x @ y

def matmul_grad(x, y, dout):
    return dout @ y.T
"""
CASES = """
cases:
  - {op: concat, name: two, x: [[2, 3], {shape: [1, 3], strides: sliced}], grad: true}
  - {op: concat, name: five, x: [[2, 3], [0, 3], {values: [[1, 2, 3]]}, [4, 3], [5, 3]]}
  - {op: split, name: douts, x: [6, 2], num_or_sections: 3, grad: true}
  - {op: layer_norm, name: norm, x: [7], normalized_shape: 7, matrix: {bias: [null, [7]]}}
  - {op: matmul, name: first-gradient, x: [2, 3], y: [3, 4], grad: true}
  - {op: softmax, name: imported, x: [3]}
  - {op: sum, name: starred, x: [3]}
"""


@pytest.mark.parametrize(
    ("backend", "unsupported"),
    [
        ("paddle", {"mine"}),
        ("paddle-static", {"mine"}),
        pytest.param("torch", {"mine", "drawn", "past", "whole"}, marks=pytest.mark.runtimes),
        pytest.param("onnxruntime", {"mine", "steep"}, marks=pytest.mark.runtimes),
    ],
)
def test_a_users_formula_needs_no_adapter(project, backend, unsupported):
    files = project.write("own.yaml", OWN_CASES), "--operator", project.write("own.py", OWN)
    done = project.run(*files, "-b", backend, exits=0)
    others = {name: verdict for name, verdict in done.verdicts.items() if verdict != "pass"}
    assert others == dict.fromkeys(unsupported, "unsupported")


MEAN = """from conformance.formulas import *
@operator(input=Tensor(), label=Tensor())
def mse_loss(input, label):
    gap = input - label
    return (gap * gap).mean().reshape(%s)
"""


def test_a_formula_takes_a_shape_as_numpy_does_and_a_slip_names_its_line(project):
    cases = project.write("m.yaml", "cases: [{op: mse_loss, name: a, input: [3], label: [3]}]")
    own = "--operator", project.write("mean.py", MEAN % "()")
    project.run(cases, *own, "-b", "reference", exits=0)
    project.write("mean.py", MEAN % "7")
    assert "mean.py:5" in project.run(cases, *own, "-b", "reference", exits=2).output
    assert "mse_loss(input, label)" in command(project.path, "ops", "mse_loss", *own, exits=0).words


def test_an_adapter_gets_lists_and_none_and_its_imports_are_no_kernels(project, monkeypatch):
    project.write("site/scipy_like.py", "def softmax(x, axis=-1): return x")
    monkeypatch.setenv("PYTHONPATH", str(project.path / "site"), prepend=":")
    files = project.write("c.yaml", CASES), "-b", project.write("k.py", KERNELS)
    done = project.run(*files, exits=1)
    assert {name: verdict for name, verdict in done.verdicts.items() if verdict != "pass"} == {
        "five": "values",
        "douts": "gradient",
        "imported": "unsupported",
        "starred": "unsupported",
    }
    assert done.cases["two"]["checks"]["gradient"] == "pass"
    assert done.cases["first-gradient"]["reason"] == "matmul_grad() gives only the gradient of x"
    for case, smallest in {"concat/five": "x: [", "split/douts": "num_or_sections: 2"}.items():
        told = command(project.path, "explain", case, *files, "--repro", "bug.py", exits=0)
        assert smallest in told.words and "a copy of" in told.words
        assert "WRONG at" in project.python("bug.py", exits=1).output


@pytest.mark.parametrize(
    ("draft", "rule"),
    [
        ({"op": "add", "x": [2, 3], "y": [2]}, "shapes"),
        ({"op": "concat", "x": [[2, 3], [2]]}, "shapes"),
        ({"op": "conv2d", "x": [1, 4, 3, 3], "weight": [3, 2, 1, 1], "groups": 2}, "shapes"),
        ({"op": "conv2d", "x": [4, 3, 3], "weight": [2, 4, 1, 1]}, "rank"),
        ({"op": "layer_norm", "x": [2, 3], "normalized_shape": [2]}, "shapes"),
        ({"op": "sum", "x": [2, 3], "axis": [0, 2]}, "axis"),
    ],
)
def test_the_signature_gives_the_rules(draft, rule):
    assert prepare(**draft).expected.rule == rule


def test_one_wrong_element_of_a_later_tile_fails():
    case = prepare("softmax", x=[70, 9000])
    e = np.exp(case.call["x"])
    out = e / e.sum(-1, keepdims=True)
    assert fault(case, out) is None
    out[-1, -1] *= 1.01
    assert fault(case, out) == "values"


def test_a_broadcast_that_cannot_fit_is_not_started(project):
    project.write("c.yaml", "cases: [{op: add, name: a, x: [900000, 1], y: [900000]}]")
    done = command(project.path, "run", "c.yaml", "-b", "reference", exits=2)
    assert "it needs about" in done.words


def test_a_call_too_large_to_run_allocates_nothing(project):
    cases = """
    cases:
      - {name: a, op: conv2d, x: [1, 1, 4, 4], weight: [1, 1, 3, 3], padding: 68719476736}
      - {name: b, op: split, x: {shape: [549755813888], fill: cycle}, num_or_sections: 2}
      - {name: c, op: diag, x: [3], offset: -4000000}
      - {name: d, op: arange, end: 549755813888}
      - {name: e, op: full, shape: [4294967296, 4294967296], fill_value: 1}
      - {name: f, op: tile, x: [3], repeat_times: [4611686018427387904]}
      - {name: g, op: linspace, start: 0, stop: 1, num: 549755813888}
    """
    done = project.run(project.write("cases.yaml", cases), "-b", "reference", exits=2)
    assert [each["verdict"] for each in done.cases.values()] == ["skipped"] * 7


def test_a_split_into_too_many_parts_is_refused_until_the_limit_is_lifted(project):
    def run(sections, *limit, exits):
        case = f"cases: [{{name: a, op: split, x: [0], num_or_sections: {sections}}}]"
        path = project.write("c.yaml", case)
        return command(project.path, "run", path, "-b", "reference", *limit, exits=exits).words

    told = run(2**39, exits=2)
    assert "c.yaml:1: split/a:" in told and "past the limit of 65536" in told
    assert "`--max sections=N` lifts it" in run(5, "--max", "sections=4", exits=2)
    run(5, "--max", "sections=5", exits=0)


@pytest.mark.parametrize(
    ("op", "arguments"),
    [
        ("softmax", {"x": {"values": [-200, -201]}}),
        ("layer_norm", {"x": {"values": [[3000.1, 3000.7]]}, "normalized_shape": 2}),
        ("sum", {"x": [20000]}),
    ],
)
def test_a_cause_that_would_fit_any_output_is_not_named(op, arguments):
    kernel = SimpleNamespace(
        sum=lambda x: np.float32(7)[...],
        softmax=lambda x: np.full_like(x, 7),
        layer_norm=lambda x, normalized_shape: np.full_like(x, 7),
    )
    case = prepare(op, **arguments)
    (failure,) = LocalSession("sevens", kernel).judge(case).failures
    assert (failure.kind, failure.causes) == ("values", ())


def test_an_interval_that_would_pass_half_the_result_is_no_pass():
    kernel = SimpleNamespace(sum=lambda x: (x.astype("f4").sum() / 2).astype(x.dtype)[...])
    case = prepare("sum", x=[1024], dtype="bfloat16")
    assert LocalSession("half", kernel).judge(case).verdict == "open"


def test_an_absent_first_input_hides_no_gradient(project):
    own = """
        from conformance.formulas import *
        @operator(bias=Tensor(optional=True), x=Tensor())
        def lift(bias, x): return where(x != 0, x, 1)
        """
    kernels = "def lift(bias, x): return x\ndef lift_grad(bias, x, dout): return {'x': -dout}"
    cases = project.write("c.yaml", "cases: [{op: lift, name: a, x: [4], grad: true}]")
    files = "--operator", project.write("own.py", own), "-b", project.write("k.py", kernels)
    assert project.run(cases, *files, exits=1).verdicts == {"a": "gradient"}


@pytest.mark.parametrize(
    ("stated", "words"),
    [("", 'own.py", line 3'), (", runtimes={'onxx': ''}", "did you mean 'onnx'")],
)
def test_a_slip_in_a_formula_is_named_where_it_is(project, stated, words):
    own = f"from conformance.formulas import *\n@operator(x=Tensor(){stated})\ndef f(x): x[0]"
    project.write("own.py", own)
    arguments = "search", "--operator", "own.py", "--op", "f", "-b", "reference"
    assert words in command(project.path, *arguments, exits=2).output
