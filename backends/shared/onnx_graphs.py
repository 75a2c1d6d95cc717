"""Each call as a small ONNX model, for any runtime that reads one."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from foreign_calls import (
    Array,
    Functions,
    Resizing,
    channels_first,
    front_end_only,
    is_fed,
    numbers,
    require_channels_first,
    reshape_functions,
)
from onnx import AttributeProto, helper, numpy_helper
from onnx_opsets import run_as_saved

Execute = Callable[[bytes, dict[str, Array]], Any]  # a model and its feeds, to an array or a tuple
OPSET, RUN_OPSET, IR_VERSION = 19, 22, 10
MODES = {"nearest": "nearest", "bicubic": "cubic"}  # the rest are linear


class Unknown(np.ndarray[Any, Any]):
    """Stands for a tensor that other nodes will compute, so it cannot be a constant."""


class Graph:
    """A chain of nodes on the input `x`."""

    def __init__(self, x: Array) -> None:
        self.feeds = {"x": x}
        self._constants: list[Any] = []
        self._nodes: list[Any] = []
        self._last = "x"
        self._further: list[str] = []  # outputs after the first

    def value(self, name: str, values: Any, dtype: Any, fed: bool) -> str:
        """A further input of a node: fed at run time, or a constant. None is left out."""
        if values is None:
            return ""
        if isinstance(values, Unknown):
            self.feeds[name] = values.astype(dtype or values.dtype)
        elif fed:
            self.feeds[name] = np.array(values, dtype)
        else:
            self._constants.append(numpy_helper.from_array(np.array(values, dtype), name))
        return name

    @property
    def last(self) -> str:
        """The end of the chain so far, for a node that branches off."""
        return self._last

    def unused(self, stem: str) -> str:
        """A name for the next value."""
        return f"{stem}{len(self.feeds) + len(self._constants)}"

    def feed(self, array: Array | None) -> str:
        return self.value(f"input{len(self.feeds)}", array, None, fed=True)

    def node(self, op: str, *inputs: str, **attributes: Any) -> str:
        """Gives the name of its output."""
        node = helper.make_node(op, inputs, [f"y{len(self._nodes)}"])
        for name, value in attributes.items():
            kind = AttributeProto.INTS if value == [] else None
            node.attribute.append(helper.make_attribute(name, value, attr_type=kind))
        self._nodes.append(node)
        return node.output[0]

    def then(self, op: str, *inputs: str, **attributes: Any) -> None:
        self._last = self.node(op, self._last, *inputs, **attributes)

    def also(self, name: str) -> None:
        """A further output of the last node, which the model returns too."""
        self._nodes[-1].output.append(name)
        self._further.append(name)

    def returns(self, first: str, *further: str) -> None:
        """The outputs of a model that is no chain."""
        self._last, self._further = first, list(further)

    def model(self, opset: int = OPSET) -> bytes:
        inputs = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(a.dtype), a.shape)
            for name, a in self.feeds.items()
        ]
        outputs = list(map(helper.make_empty_tensor_value_info, [self._last, *self._further]))
        graph = helper.make_graph(self._nodes, "case", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", opset)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
        return model.SerializeToString()

    def run(self, execute: Execute, opset: int = RUN_OPSET) -> Any:
        """`opset` is what the nodes are written for. A case may ask for another."""
        return run_as_saved(execute, self.model(opset), self.feeds)


def resize(execute: Execute, call: Resizing) -> Array:
    call.require_known_mode()
    if call.recompute or call.mode == "area":
        call = call.sized()
    if call.channels_last and (call.x.ndim != 4 or call.mode not in ("nearest", "bilinear")):
        # Not by Transpose nodes: ONNX Runtime optimises those away, then finds no cubic kernel.
        return channels_first(partial(resize, execute), call)
    graph = Graph(call.x)
    (_add_pooling if call.mode == "area" else _add_resize)(graph, call)
    return graph.run(execute, OPSET)


def _add_resize(graph: Graph, call: Resizing) -> None:
    def whole(spatial: list[Any] | None, batch: int, channels: int) -> list[Any] | None:
        if spatial is None:
            return None
        return [batch, *spatial, channels] if call.channels_last else [batch, channels, *spatial]

    size = whole(call.size, len(call.x), call.x.shape[-1 if call.channels_last else 1])
    graph.then(
        "Resize",
        "",
        graph.value("scales", whole(call.scales, 1, 1), np.float32, call.fed),
        graph.value("sizes", size, np.int64, call.fed),
        mode=MODES.get(call.mode, "linear"),
        coordinate_transformation_mode=_coordinates(call),
        nearest_mode="round_prefer_ceil" if call.align_corners else "floor",
        cubic_coeff_a=-0.5 if call.antialias else -0.75,
        antialias=int(call.antialias),
        exclude_outside=int(call.antialias),
    )


def _coordinates(call: Resizing) -> str:
    if call.align_corners:
        return "align_corners"
    centred = call.antialias or call.mode == "bicubic" or call.align_mode == 0
    return "half_pixel" if centred and call.mode != "nearest" else "asymmetric"


def _add_pooling(graph: Graph, call: Resizing) -> None:
    size = call.size or []
    if call.antialias or len(size) != len(call.lengths) or min(size) < 1:
        raise front_end_only("area with these arguments")
    if any(n % m for n, m in zip(call.lengths, size, strict=True)):
        raise NotImplementedError("ONNX has no adaptive pooling: area needs equal windows")
    window = [n // m for n, m in zip(call.lengths, size, strict=True)]
    graph.then("AveragePool", kernel_shape=window, strides=window)


def reshape(execute: Execute, x: Array, shape: Any) -> Array:
    graph = Graph(x)
    target = graph.value("shape", numbers(shape), np.int64, is_fed(shape))
    graph.then("Reshape", target, allowzero=int(x.size == 0))
    return graph.run(execute, OPSET)


def unpool(execute: Execute, dims: int, x: Array, indices: Array, **params: Any) -> Array:
    require_channels_first(dims, params["data_format"])
    kernel, stride, padding = (
        numbers(params[name], dims) or [] for name in ("kernel_size", "stride", "padding")
    )
    stride = kernel if params["stride"] is None else stride
    size = numbers(params["output_size"])
    if size is not None and len(size) != dims + 2:
        size = [*x.shape[:2], *size]
    usual = zip(x.shape[2:], kernel, stride, padding, strict=False)
    lengths = size[2:] if size else [(n - 1) * s + k - 2 * p for n, k, s, p in usual]
    if indices.dtype in (np.int32, np.int64):
        indices = _through_all_planes(indices.astype(np.int64), math.prod(lengths))
    graph = Graph(x)
    inputs = [graph.value("indices", indices, indices.dtype, fed=True)]
    if size is not None:
        inputs.append(graph.value("size", size, np.int64, is_fed(params["output_size"])))
    graph.then("MaxUnpool", *inputs, kernel_shape=kernel, strides=stride, pads=padding * 2)
    return graph.run(execute, OPSET)


def _through_all_planes(indices: Array, plane: int) -> Array:
    """ONNX counts through the whole tensor. An index outside its plane stays outside that."""
    planes = indices.shape[:2]
    own = np.arange(math.prod(planes)).reshape(planes + (1,) * (indices.ndim - 2))
    before = np.where(indices < 0, 0, np.where(indices < plane, own, own.size - 1))
    return indices + before * plane


def copying_functions(execute: Execute) -> Functions:
    """An adapter's functions for reshaping and unpooling."""
    unpools = {f"max_unpool{dims}d": partial(unpool, execute, dims) for dims in (1, 2, 3)}
    return {**reshape_functions(partial(reshape, execute)), **unpools}
