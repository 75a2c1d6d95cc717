"""OpenVINO on the CPU: the same ONNX models as ONNX Runtime, and its own adaptive pooling."""

from functools import lru_cache, partial
from typing import Any

import foreign_pooling
import numpy as np
import onnx_composing
import onnx_graphs
import onnx_pooling
import onnx_table
import openvino_deploy
import openvino_hooks
from foreign_calls import Array, Resizing, channels_first, front_end_only, resize_functions
from onnx_opsets import following_opset
from openvino_deploy import openvino  # which has turned its telemetry off
from openvino_hooks import plain_errors

from conformance.stopwatch import timed

opset13 = openvino.opset13


def setup(**options: Any) -> dict[str, str]:
    return openvino_hooks.configure(options)


def _compile(model: Any) -> Any:
    return openvino_deploy.load(model, is_case=True).create_infer_request()


def _infer(request: Any, arrays: list[Array]) -> Any:
    outputs = openvino_deploy.run(request, arrays, timed)
    return outputs[0] if len(outputs) == 1 else tuple(outputs)


@lru_cache(maxsize=16)
def _from_onnx(model: bytes) -> Any:
    return _compile(openvino_deploy.core().read_model(model))


def _execute(model: bytes, feeds: dict[str, Array]) -> Any:
    with plain_errors():
        return _infer(_from_onnx(model), list(feeds.values()))


def _parameter(shape: tuple[int, ...], dtype: str) -> Any:
    return opset13.parameter(shape, openvino.Type.bf16 if dtype == "bfloat16" else np.dtype(dtype))


@lru_cache(maxsize=16)
def _adaptive_mean(shape: tuple[int, ...], dtype: str, size: tuple[int, ...] | int) -> Any:
    """AdaptiveAvgPool, which ONNX lacks. `size` is a constant, or the length of an input."""
    inputs = [_parameter(shape, dtype)]
    if isinstance(size, int):
        inputs.append(opset13.parameter([size], np.int64))
    lengths = inputs[1] if isinstance(size, int) else np.array(size, np.int64)
    return _compile(openvino.Model([opset13.adaptive_avg_pool(inputs[0], lengths)], inputs))


def _resize(call: Resizing) -> Array:
    if call.mode != "area":
        return onnx_graphs.resize(_execute, call)
    size = call.sized().size
    if size is None or call.antialias:
        raise front_end_only("area with these arguments")
    if call.channels_last:
        return channels_first(_resize, call)
    x = call.x
    with plain_errors():
        request = _adaptive_mean(x.shape, x.dtype.name, len(size) if call.fed else tuple(size))
        return _infer(request, [x, np.array(size, np.int64)] if call.fed else [x])


@lru_cache(maxsize=16)
def _adaptive_maximum(shape: tuple[int, ...], dtype: str, size: tuple[int, ...]) -> Any:
    """AdaptiveMaxPool, whose indices count within a plane."""
    x = _parameter(shape, dtype)
    node = opset13.adaptive_max_pool(x, np.array(size, np.int64), "i32")
    return _compile(openvino.Model(node.outputs(), [x]))


def _pool(call: foreign_pooling.Sliding | foreign_pooling.Adaptive) -> Any:
    if isinstance(call, foreign_pooling.Sliding):
        return onnx_pooling.pool(_execute, call)
    if call.channels_last:
        return channels_first(_pool, call)
    build, x = _adaptive_maximum if call.maximum else _adaptive_mean, call.x
    with plain_errors():
        result = _infer(build(x.shape, x.dtype.name, tuple(call.size)), [x])
    return result[0] if call.maximum and not call.mask else result


globals().update(following_opset(resize_functions(_resize)))
globals().update(onnx_table.functions(_execute))
globals().update(following_opset(foreign_pooling.pooling_functions(_pool)))
users_functions = partial(onnx_table.users_functions, _execute)
deploy_graph = onnx_composing.deploy_graph
deploy_model = openvino_hooks.deploy_model
deploy_passes = openvino_hooks.deploy_passes
deploy_source = openvino_hooks.deploy_source
