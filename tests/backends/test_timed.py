"""The shipped adapters mark their runtime's call, and it can be made again and again."""

import subprocess
from contextlib import closing, nullcontext

import pytest
from support import OPERATORS, ROOT

import conformance
from conformance.runner.backend_session import client_for
from conformance.runner.settings import Settings
from conformance.runner.timed_calls import timed_calls
from conformance.runner.timing import time_calls

C_FILES = ("library", "elements", "reshape", "resize", "unpool")
CASES = """
cases:
  - {name: a, op: reshape, x: {shape: [2, 3], strides: transposed}, shape: [3, 2]}
  - {name: a, op: interpolate, x: [1, 2, 5, 5], mode: bilinear, size: [7, 7], grad: GRADIENT}
"""


def timings_on(backend, path):
    """One process stands for both sides in every round. At this limit nothing is slower."""
    settings = Settings(backends=[str(backend)])
    calls = list(timed_calls(conformance.load_cases(path), [], OPERATORS, remote=False))
    with closing(client_for(*settings.find_backends(), OPERATORS, settings)) as client:
        client.start()
        return time_calls(calls, lambda: nullcontext([client] * 2), 1e9, print)


def marks_on(backend, project, gradient):
    path = project.write("few.yaml", CASES.replace("GRADIENT", str(gradient).lower()))
    return [each.get("marked") or each["reason"] for each in timings_on(backend, path)]


@pytest.mark.parametrize(
    ("backend", "gradient"),
    [
        ("paddle", True),
        ("paddle-static", True),
        ("paddle-jit", True),
        ("paddle-infer", False),
        pytest.param("torch", True, marks=pytest.mark.runtimes),
        pytest.param("onnxruntime", False, marks=pytest.mark.runtimes),
        pytest.param("openvino", False, marks=pytest.mark.runtimes),
    ],
)
def test_a_runtime(project, backend, gradient):
    assert marks_on(backend, project, gradient) == [[True, True]] * (2 + gradient)


def test_a_c_library(project):
    sources = ["-I", ROOT / "backends/c", *(ROOT / f"examples/c/{name}.c" for name in C_FILES)]
    library = project.path / "k.so"
    subprocess.run(["cc", "-shared", "-fPIC", *sources, "-o", library, "-lm"], check=True)
    assert marks_on(library, project, False) == [[True, True]] * 2


@pytest.mark.runtimes
def test_a_model_is_timed_as_deployed(project):
    from onnx import TensorProto, helper, save

    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [2, 3]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Tanh", ["x"], ["y"])], "net", [x], [y])
    path = project.path / "net.onnx"
    save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8), path)
    (timing,) = timings_on("onnxruntime", path)
    assert (timing["verdict"], timing["shapes"]) == ("no slower", [[2, 3]])
    (timing,) = timings_on("reference", path)
    assert timing["reason"] == "reference: it runs a model only node by node"
