"""Loading a model in OpenVINO. It needs nothing else, so that a script can hold it."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]  # OpenVINO then uses a stub
import openvino as openvino  # noqa: E402  # others import it from here

OPTIONS: dict[str, Any] = {}  # properties of the CPU plugin
THREADS = int(os.environ.get("CONFORMANCE_THREADS", "1"))
PRECISION = "INFERENCE_PRECISION_HINT"
CASE_STEM = "graph-case"  # a file of this name holds a case, which is run in float32
# It lists no passes. These groups of them have a property that turns them off.
PASSES = {
    "Snippets": {"SNIPPETS_MODE": "DISABLE"},
    "LowPrecisionTransformations": {"LP_TRANSFORMS_MODE": "NO"},
}


@cache
def core() -> Any:
    """Made on first use, since its threads would not survive a fork."""
    return openvino.Core()


def load(model: Any, is_case: bool, without: Sequence[str] = ()) -> Any:
    """Left alone, it computes in bfloat16 on machines that have it."""
    config: dict[str, Any] = {"INFERENCE_NUM_THREADS": THREADS}
    config |= ({PRECISION: "f32", "NUM_STREAMS": 1} if is_case else {}) | OPTIONS
    for name in without:
        config |= PASSES[name]
    return core().compile_model(model, "CPU", config)


def _once(call: Callable[[], Any]) -> Any:
    return call()


def run(request: Any, arrays: Sequence[Any], timed: Callable[..., Any] = _once) -> list[Any]:
    """Through the tensors' own memory, since the binding would convert a type that NumPy lacks."""
    for place, array in enumerate(arrays):
        tensor = openvino.Tensor(request.model_inputs[place].element_type, array.shape)
        tensor.data.view(array.dtype)[...] = array
        request.set_input_tensor(place, tensor)
    timed(request.infer)
    return list(map(_array, request.output_tensors))


def _array(tensor: Any) -> Any:
    if tensor.element_type == openvino.Type.string:
        return np.array(tensor.str_data)
    if tensor.element_type != openvino.Type.bf16:
        return np.array(tensor.data)
    from ml_dtypes import bfloat16

    return np.array(tensor.data.view(bfloat16))


def _input_names(model: Any, path: str) -> list[set[str]]:
    """As the file has them. Compiling may rename one, and so does a Paddle no-op that reads it."""
    if not path.endswith(".pdmodel"):
        return [each.names for each in model.inputs]
    manager = openvino.frontend.FrontEndManager()
    reader = manager.load_by_framework("paddle")
    stored = reader.load(path)
    return [set(each.get_names()) for each in stored.get_inputs()]


def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[[dict[str, Any]], Any]:
    model = core().read_model(str(path))
    ports = _input_names(model, str(path))
    compiled = load(model, Path(path).stem == CASE_STEM, without)
    request = compiled.create_infer_request()
    lowered = compiled.get_property(PRECISION) in (openvino.Type.bf16, openvino.Type.f16)

    def deployed(feeds: dict[str, Any]) -> Any:
        # Reading an ONNX model renames an input that a Dropout reads, so its place stands in.
        given = [min(names & feeds.keys() or [[*feeds][k]]) for k, names in enumerate(ports)]
        outputs = run(request, [feeds[name] for name in given])
        facts = {"full precision": f"{PRECISION}=f32"}
        return SimpleNamespace(result=outputs, facts=facts) if lowered else outputs

    return deployed
