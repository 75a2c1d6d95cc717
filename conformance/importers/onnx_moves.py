"""ONNX's moves and makers that no row describes."""

import math
from dataclasses import replace

import numpy as np

from conformance.importers.found import Found, expressible
from conformance.importers.nodes import Node
from conformance.importers.onnx_tensors import (
    Reading,
    axis_of,
    moved,
    single,
)


def _reshape(node: Node) -> Found:
    before, shape = node.shape("data"), node.plain("shape")
    if 0 in before and not node.given("allowzero", default=0):  # where ours takes 0 literally
        shape = [n or before[axis] for axis, n in enumerate(shape)]
    return Found("reshape", {"x": node.given("data"), "shape": shape})


def _split(node: Node) -> Found:
    axis, count = node.given("axis", default=0), len(node.outputs)
    expressible(node.given("num_outputs", default=count) == count, "it lacks some of its outputs")
    sections, length = node.plain("split", default=count), node.shape("input")[axis]
    if "num_outputs" in node.fields and length % count:  # the last is shorter
        most = length // count + 1
        expressible(most * (count - 1) <= length, "num_outputs leaves nothing for the last")
        sections = [most] * (count - 1) + [length - most * (count - 1)]
    return Found("split", {"x": node.given("input"), "num_or_sections": sections, "axis": axis})


def _flatten(node: Node) -> Found:
    """ONNX's always gives a matrix."""
    x, shape, axis = node.given("input"), node.shape("input"), node.given("axis", default=1)
    if len(shape) > 1 and axis in (1, 1 - len(shape)):
        return Found("flatten", {"x": x, "start_axis": 1})
    if len(shape) > 1 and axis in (-1, len(shape) - 1):
        return Found("flatten", {"x": x, "stop_axis": -2})
    return Found("reshape", {"x": x, "shape": [math.prod(shape[:axis]), math.prod(shape[axis:])]})


def _transpose(node: Node) -> Found:
    backwards = list(range(len(node.shape("data"))))[::-1]
    return Found(
        "transpose", {"x": node.given("data"), "perm": node.plain("perm", default=backwards)}
    )


def _unsqueeze(node: Node) -> Found | None:
    """Several axes mean the same to everyone only if they are in order."""
    if len(axes := node.plain("axes")) < 2:
        return None
    axes = sorted(axis_of(axis, len(node.shape("data")) + len(axes)) for axis in axes)
    return Found("unsqueeze", {"x": node.given("data"), "axis": axes})


def _slice(node: Node) -> Found:
    x, shape = node.given("data"), node.shape("data")
    starts, ends = node.plain("starts"), node.plain("ends")
    axes = [axis_of(axis, len(shape)) for axis in node.plain("axes", default=range(len(starts)))]
    steps = node.plain("steps", default=[1] * len(starts))
    limits = {"axes": axes, "starts": starts, "ends": ends}
    if set(steps) <= {1}:
        return Found("slice", {"input": x, **limits})
    spans = zip(axes, starts, ends, steps, strict=True)
    if all((start, step) == (-1, -1) and end < -shape[axis] for axis, start, end, step in spans):
        return Found("flip", {"x": x, "axis": axes})
    return Found("strided_slice", {"x": x, **limits, "strides": steps})


def _expand(node: Node) -> Found:
    """ONNX broadcasts both ways."""
    shape = np.broadcast_shapes(node.shape("input"), tuple(node.plain("shape")))
    return Found("expand", {"x": node.given("input"), "shape": list(shape)})


def _full(node: Node) -> Found:
    dtype = node.given("value").dtype if "value" in node.fields else "float32"
    arguments = {"shape": node.plain("input"), "fill_value": single(node, "value", 0.0)}
    return Found("full", {**arguments, "dtype": dtype})


def _arange(node: Node) -> Found:
    names = {"start": "start", "end": "limit", "step": "delta"}
    arguments = {name: single(node, slot) for name, slot in names.items()}
    return Found("arange", {**arguments, "dtype": node.given("start").dtype})


def _shape(node: Node) -> Found | None:
    """Of some axes: the shape of a tensor that has only those."""
    if not node.fields.keys() & {"start", "end"}:
        return None
    span = slice(node.given("start", default=0), node.given("end", default=None))
    shape, data = node.shape("data")[span], replace(node.given("data"), values=None)
    hollow = moved(data, lambda array: np.broadcast_to(np.zeros((), array.dtype), shape))
    return Found("shape", {"input": hollow})


CODE: dict[str, Reading] = {
    "ConstantOfShape": _full,
    "Expand": _expand,
    "Flatten": _flatten,
    "Range": _arange,
    "Reshape": _reshape,
    "Shape": _shape,
    "Slice": _slice,
    "Split": _split,
    "Transpose": _transpose,
    "Unsqueeze": _unsqueeze,
}
