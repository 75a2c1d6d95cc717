"""Graphs and model files on Paddle's predictor, and on the runtimes that read Paddle's files."""

import pytest

others = pytest.mark.runtimes
BLOCK = """
cases:
  - name: block
    op: graph
    inputs: {x: [1, 4, 6, 6], y: [1, 4, 6, 6]}
    outputs: [top, l, d]
    nodes:
      - {name: d, op: dropout, x: x, training: false}
      - {name: e, op: dropout, x: y, training: false}
      - {name: c, op: conv2d, x: d, weight: [4, 4, 3, 3], bias: [4], padding: 1}
      - {name: r, op: subtract, x: c, y: e}
      - {name: parts, op: split, x: r, num_or_sections: 2, axis: 1}
      - {name: j, op: concat, x: ["parts[1]", parts], axis: 1}
      - {name: f, op: reshape, x: j, shape: [4, 36]}
      - {name: l, op: linear, x: f, weight: [36, 3], bias: [3]}
      - {name: top, op: argmax, x: l, axis: 1}
"""
CONVOLUTION = "conv2d, weight: [8, 8, 3, 3], bias: [8], padding: 1"
CRASHING = ["max_pool2d, kernel_size: 2", CONVOLUTION, "leaky_relu, negative_slope: 0.2"]
AROUND = [CONVOLUTION, "relu", "scale, scale: 0.1", "sigmoid", "multiply, y: [8, 1, 1]", "tanh"]
FUSION = "conv_activation_onednn_fuse_pass"
SAVE = """
import paddle
from paddle import nn

scaled = nn.Upsample(scale_factor=1.7, mode="bilinear", align_mode=1)
layer = nn.Sequential(nn.Conv2D(3, 4, 3), nn.ReLU(), scaled, nn.Upsample([5, 5], mode="bilinear"))
layer.eval()
paddle.jit.save(layer, "small", [paddle.static.InputSpec([1, 3, 8, 8], name="x")])
"""


def chain(ops, more=""):
    nodes = (f"{{name: n{k + 1}, x: n{k}, op: {op}}}" for k, op in enumerate(ops))
    inputs = "inputs: {n0: [1, 8, 8, 8]}"
    return f"cases: [{{name: chain, op: graph, {inputs}, {more} nodes: [{', '.join(nodes)}]}}]"


@pytest.mark.parametrize(
    "backend",
    [
        "paddle-infer",
        "paddle-onednn",
        pytest.param("paddle-infer@2.6.2", marks=others),
        pytest.param("paddle-lite", marks=others),
        pytest.param("paddle-onnx", marks=others),
        pytest.param("paddle-openvino", marks=others),
    ],
)
def test_a_graph_runs_as_one_model(project, backend):
    project.write("cases.yaml", BLOCK)
    line = project.run("cases.yaml", "-b", backend, "-n", 1, exits=0).cases["block"]
    assert line["verdict"] == "pass"
    assert line["graph"]["whole"]
    assert line["coverage"] == {"judged": 9, "total": 9}


@others
def test_the_release_that_needs_a_weight_runs_a_graph_without_one(project):
    project.write("cases.yaml", chain(["relu", "tanh"]))
    done = project.run("cases.yaml", "-b", "paddle-infer@3.0.0", "-n", 1, exits=0)
    assert done.verdicts == {"chain": "pass"}


def test_a_crash_in_a_fusion_is_cut_down_and_its_pass_named(project):
    project.write("cases.yaml", chain([*AROUND * 2, *CRASHING, *AROUND]))
    project.conformance(
        "run", "cases.yaml", "-b", "paddle-onednn", "--out", "run.jsonl", exits=None
    )
    (line,) = (each for each in project.lines() if "case" in each)
    (failure,) = line["failures"]
    assert (failure["kind"], failure["nodes"]) == ("crash", ["n14", "n15"])
    assert ["pass", FUSION] in failure["remarks"]


@pytest.mark.parametrize(
    ("more", "option"),
    [("", f"delete_pass={FUSION}"), ("saved_as: {format: pdmodel},", "format=json")],
)
def test_an_option_or_another_format_avoids_that_fusion(project, more, option):
    project.write("cases.yaml", chain(CRASHING, more))
    options = "--option", f"paddle-onednn.{option}"
    done = project.run("cases.yaml", "-b", "paddle-onednn", *options, "-n", 1, exits=0)
    assert done.verdicts == {"chain": "pass"}
    assert done.cases["chain"]["facts"] == {"oneDNN": "ran"}


def test_an_option_reaches_single_cases(project):
    project.write("cases.yaml", "cases: [{op: softmax, name: one, x: [2, 3]}]")
    options = "--option", "paddle-onednn.disable_onednn=true"
    done = project.run("cases.yaml", "-b", "paddle-onednn", *options, "-n", 1, exits=0)
    assert done.cases["one"]["facts"] == {"oneDNN": "did not run"}


@pytest.mark.parametrize(
    ("option", "said"),
    [("fast=true", "no option 'fast'"), ("disable_gpu=3", "disable_gpu cannot be 3")],
)
def test_an_option_that_the_config_lacks_stops_the_run(project, option, said):
    options = "--option", f"paddle-infer.{option}"
    done = project.conformance("run", "cases.yaml", "-b", "paddle-infer", *options, exits=2)
    assert said in done.words


@pytest.fixture
def small(project):
    project.python("-c", SAVE, exits=0)
    return project


def test_the_bridge_lists_what_it_refuses_and_what_it_computes_otherwise(small):
    words = small.run("small.json", "-b", "lite-npu-model", exits=1).words
    assert "not the hardware" in words
    assert "cause ratio-from-sizes" in words
    assert "even outputs that hold say nothing of those nodes" in words
    assert words.index("the bridge refuses align_mode 0") < words.index("has no conv2d(), ")


@others
def test_another_format_is_unsupported_and_a_failed_export_is_a_failure(small):
    for backend in ("paddle-lite", "paddle-openvino", "paddle-infer@2.6.2"):
        line = small.run("small.json", "-b", backend, exits=None).cases["small"]
        assert (line["verdict"], line["reason"][:14]) == ("unsupported", "reads no .json")
    assert small.run("small.json", "-b", "paddle-onnx", exits=1).verdicts == {"small": "rejected"}


@pytest.mark.parametrize(
    ("backend", "ops", "shown"),
    [
        ("paddle-onednn", CRASHING, "Segmentation fault"),
        pytest.param("paddle-openvino", ["relu", "round, decimals: 1"], "WRONG", marks=others),
    ],
)
def test_the_script_of_a_fault_needs_no_adapter(project, backend, ops, shown):
    project.write("cases.yaml", chain(ops))
    explain = "explain", "graph/chain", "cases.yaml", "-b", backend, "--repro", "fault.py"
    project.conformance(*explain, exits=None)
    assert shown in project.python("-I", "fault.py").output
