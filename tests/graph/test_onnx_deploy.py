"""Whole models and graph cases on ONNX Runtime and OpenVINO."""

import importlib
import json
import sys

import numpy as np
import pytest
from chains import Chain
from commands import command
from support import OPERATORS, ROOT

from conformance.graph.reference import Evaluation
from conformance.graph.stated import stated_graph
from conformance.suite import files
from conformance.workers.finding import find_backends

pytestmark = pytest.mark.runtimes
onnx = pytest.importorskip("onnx")

PAD_THEN_POOL = [
    {"op": "pad", "pad": [1, 0, 0, 0]},
    {"op": "max_pool2d", "kernel_size": [1, 2]},
]
# Each keeps the shape [2, 4, 4, 4].
LINKS = [
    {"op": "conv2d", "weight": [4, 4, 3, 3], "bias": [4], "padding": 1},
    {"op": "conv2d", "weight": [4, 1, 3, 3], "groups": 4, "padding": 1, "data_format": "NHWC"},
    {"op": "batch_norm", "running_mean": [4], "running_var": [4], "weight": [4], "bias": [4]},
    {"op": "layer_norm", "normalized_shape": [4, 4], "weight": [16]},
    {"op": "linear", "weight": [4, 4], "bias": [4]},
    {"op": "matmul", "y": "image", "transpose_y": True},
    {"op": "add", "y": "image"},
    {"op": "multiply", "y": [4, 1, 1]},
    {"op": "prelu", "weight": [4]},
    {"op": "scale", "scale": 0.5, "bias": 1.0},
    {"op": "transpose", "perm": [0, 2, 3, 1]},
    {"op": "reshape", "shape": [0, 4, -1, 4]},
    {"op": "avg_pool2d", "kernel_size": 3, "stride": 1, "padding": 1, "data_format": "NHWC"},
    {"op": "max_pool2d", "kernel_size": 3, "stride": 1, "padding": 1},
    {"op": "flip", "axis": [1]},
    *({"op": op} for op in ("relu", "relu6", "gelu", "silu", "hardswish", "softmax", "tanh")),
]


def chain(links, name="g", image=(2, 4, 4, 4), **more):
    names = ["image", *(f"n{place}" for place in range(len(links)))]
    nodes = [{"name": names[k + 1], "x": names[k], **link} for k, link in enumerate(links)]
    return {"name": name, "op": "graph", "inputs": {"image": image}, "nodes": nodes, **more}


def written(folder, *cases):
    (path := folder / "graphs.yaml").write_text(json.dumps({"cases": cases}))
    return path


def verdicts(folder, *args, exits):
    done = command(folder, "run", *args, "-n", 1, "--out", "run.jsonl", exits=exits)
    lines = map(json.loads, (folder / "run.jsonl").read_text().splitlines())
    return [line["verdict"] for line in lines if "case" in line], done


@pytest.fixture
def shared(monkeypatch):
    """Imports a module of the adapters. Options that a test sets do not outlive it."""
    monkeypatch.syspath_prepend(ROOT / "backends" / "shared")
    yield importlib.import_module
    for name in ("onnxruntime_deploy", "onnxruntime_hooks", "openvino_deploy", "openvino_hooks"):
        sys.modules.pop(name, None)


@pytest.fixture
def compose(tmp_path, shared):
    def composed(case):
        graph, feeds = stated_graph(files.load([written(tmp_path, case)], OPERATORS)[0], OPERATORS)
        values = Evaluation(graph, lambda node, tensors: None).run(graph.nodes, feeds).values
        saved = graph.saved(None, values, False)["graph"]
        return shared("onnx_composing").deploy_graph(str(tmp_path), **saved)

    return composed


@pytest.mark.parametrize("backend", ["onnxruntime", "openvino"])
def test_random_chains_agree_with_the_reference(tmp_path, backend):
    picks = np.random.default_rng(0).permutation([*range(len(LINKS))] * 2).reshape(-1, 4)
    cases = [chain([LINKS[k] for k in each], f"g{n}") for n, each in enumerate(picks)]
    found, _ = verdicts(tmp_path, written(tmp_path, *cases), "-b", backend, exits=0)
    assert found == ["pass"] * len(cases)


def test_work_around_a_model_becomes_nodes(tmp_path):
    pooled = {"op": "max_pool2d", "kernel_size": 2, "return_mask": True}
    cases = [
        chain([pooled, {"op": "max_unpool2d", "indices": "n0[1]", "kernel_size": 2}], "unpool"),
        chain([{"op": "pixel_unshuffle", "downscale_factor": 2, "data_format": "NHWC"}], "last"),
        chain([{"op": "conv2d", "weight": "image"}], "computed-weight"),
    ]
    found, _ = verdicts(tmp_path, written(tmp_path, *cases), "-b", "onnxruntime", exits=0)
    assert found == ["pass"] * 3


def test_a_parameter_that_onnx_lacks_is_not_lost(tmp_path):
    cases = chain([{"op": "softmax", "params": {"dtype": "float64"}}]), chain(LINKS[:1], "other")
    found, done = verdicts(tmp_path, written(tmp_path, *cases), "-b", "onnxruntime", exits=0)
    assert found == ["unsupported", "pass"]
    assert "softmax() has no parameter dtype" in done.words


def test_values_that_the_graph_computes_are_never_taken_for_constants(shared):
    traced = shared("onnx_tracing").Traced.of(None, "t", (2,), np.int64)
    for use in (np.ravel, np.exp, list, lambda a: a.tolist(), lambda a: a[:1].name):
        with pytest.raises(NotImplementedError, match="values of a tensor"):
            use(traced)


@pytest.mark.parametrize(("saved_as", "opset"), [({}, 19), ({"opset": 11}, 11)])
def test_a_graph_is_saved_as_an_exporter_would(compose, saved_as, opset):
    model = onnx.load(compose(chain([LINKS[0], LINKS[2], *PAD_THEN_POOL], saved_as=saved_as)))
    kinds = [node.op_type for node in model.graph.node]
    assert kinds == ["Conv", "BatchNormalization", "Pad", "MaxPool"]
    assert [each.name for each in model.graph.input] == ["image"]
    assert model.opset_import[0].version == opset


def test_the_opset_rises_for_a_newer_node_unless_it_is_stated(compose):
    assert onnx.load(compose(chain([{"op": "gelu"}]))).opset_import[0].version == 20
    with pytest.raises(NotImplementedError, match="opset 13 lacks"):
        compose(chain([{"op": "gelu"}], saved_as={"opset": 13}))


def test_a_listed_rule_can_be_left_out(compose, shared, tmp_path):
    path, hooks = compose(chain([LINKS[0], LINKS[2]])), shared("onnxruntime_hooks")
    assert "ConvBNFusion" in (listed := hooks.deploy_passes(path))
    assert "GeluFusionL1" not in listed

    def kinds(*without):
        hooks.deploy_model(path, without)
        return [node.op_type for node in onnx.load(after).graph.node]

    after = str(tmp_path / "after.onnx")
    hooks.configure(
        {"optimized_model_filepath": after, "graph_optimization_level": "ORT_ENABLE_BASIC"}
    )
    assert (kinds(), kinds("ConvBNFusion")) == (["Conv"], ["Conv", "BatchNormalization"])


def test_openvino_lowers_only_a_users_model(shared, monkeypatch, tmp_path, compose):
    deploy, configs = shared("openvino_deploy"), []
    compile_model = deploy.core().compile_model

    def noting(model, device, config):
        configs.append(config.get("INFERENCE_PRECISION_HINT"))
        return compile_model(model, device, config)

    monkeypatch.setattr(deploy.core(), "compile_model", noting)
    deploy.deploy_model(Chain([1, 4, 3, 3]).blocks(1).save(tmp_path / "m.onnx"), deploy.PASSES)
    deploy.deploy_model(compose(chain(LINKS[:1])))
    assert configs == [None, "f32"]


def test_openvino_names_the_option_that_restores_float32(shared, monkeypatch, tmp_path):
    deploy = shared("openvino_deploy")
    bfloat16 = deploy.openvino.Type.bf16  # as on a processor that has it
    monkeypatch.setattr(deploy.openvino.CompiledModel, "get_property", lambda *_: bfloat16)
    run = deploy.deploy_model(Chain([2]).then("Neg").save(tmp_path / "m.onnx"))
    found = run({"x": np.float32([1, 2])})
    assert found.result[0].tolist() == [-1, -2]
    assert found.facts == {"full precision": "INFERENCE_PRECISION_HINT=f32"}


@pytest.mark.parametrize(
    ("runtime", "options"),
    [
        ("onnxruntime", {"session.disable_prepacking": True, "execution_mode": "ORT_PARALLEL"}),
        ("openvino", {"INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}),
    ],
)
def test_the_source_stands_alone(project, shared, runtime, options):
    hooks = shared(f"{runtime}_hooks")
    hooks.configure(options)
    Chain([2]).then("Neg").save(project.path / "m.onnx")
    use = "print(*OPTIONS, deploy_model('m.onnx')({'x': np.float32([1, 2])})[0])"
    project.write("script.py", hooks.deploy_source() + use)
    assert f"{' '.join(options)} [-1. -2.]" in project.python("-I", "script.py", exits=0).stdout
    with pytest.raises(NotImplementedError, match=r"^reads no Paddle models"):
        hooks.deploy_model("model.json")


@pytest.mark.parametrize(
    ("runtime", "key", "value", "said"),
    [
        ("onnxruntime", "graph_optimisation_level", 0, "mean 'graph_optimization_level'"),
        ("onnxruntime", "graph_optimization_level", "DISABLE_ALL", "mean 'ORT_DISABLE_ALL'"),
        ("onnxruntime", "session.disable_prepaking", 1, "mean 'session.disable_prepacking'"),
        ("onnxruntime", "providers", "CPUExecutionProvder", "mean 'CPUExecutionProvider'"),
        ("onnxruntime", "disabled_optimizers", "PadFusion", "mean 'Pad_Fusion'"),
        ("onnxruntime", "enable_mem_pattern", "maybe", "must be of type bool"),
        ("openvino", "INFERENCE_PRECISON_HINT", "f32", "mean 'INFERENCE_PRECISION_HINT'"),
        ("openvino", "INFERENCE_PRECISION_HINT", "f31", "Wrong value f31"),
    ],
)
def test_a_misspelt_option_is_refused(shared, runtime, key, value, said):
    with pytest.raises(ValueError, match=said):
        shared(f"{runtime}_hooks").configure({key: value})


def test_a_label_and_a_key_may_both_have_dots():
    options = ["onnxruntime@1.22.0.session.a=1", "onnxruntime.session.b=2"]
    (backend,) = find_backends(["onnxruntime@1.22.0"], options)
    assert backend.options == {"session.a": 1, "session.b": 2}
