"""Pixel shuffling: validity, the permutation, and its inverse as the gradient."""

from dataclasses import replace

import numpy as np

from conformance.arrays import Array
from conformance.ops import storage
from conformance.ops.allowed import Allowed, Exact
from conformance.ops.causes import LAYOUT_IGNORED
from conformance.ops.operator import Call, Cause, require
from conformance.ops.shapes import empty, require_indexable

LAYOUTS = ("NCHW", "NHWC")
UP, DOWN = "upscale_factor", "downscale_factor"

RULES = {
    "rank": "the input is not 4-D",
    "data-format": "data_format is neither NCHW nor NHWC",
    "factor-positive": "the factor is below 1",
    "indivisible": "the channels, or the height and width, do not divide into whole blocks",
}


def factor(call: Call) -> int:
    return call[UP if UP in call.params else DOWN]


def channels_last(call: Call) -> bool:
    return call["data_format"] == "NHWC" and "layout-ignored" not in call.causes


CAUSES = (
    replace(LAYOUT_IGNORED, applies=channels_last),
    Cause(
        "offset-major-channels",
        "orders the channels by offset and then by plane, as TensorFlow and ONNX's DCR do",
        lambda call: factor(call) > 1,
    ),
    Cause(
        "block-transposed",
        "counts the offsets of a block down its columns",
        lambda call: factor(call) > 1,
    ),
    Cause("empty-input-returned", "returns an empty input as it is", lambda c: not c.data.size),
    *storage.CAUSES,
)


def output_shape(call: Call) -> tuple[int, ...]:
    x, r = call.data, factor(call)
    require(x.ndim == 4, "rank")
    require(call["data_format"] in LAYOUTS, "data-format")
    require(r > 0, "factor-positive")
    n, c, h, w = (np.moveaxis(x, 3, 1) if channels_last(call) else x).shape
    if UP in call.params:
        require(c % (r * r) == 0, "indivisible")
        c, h, w = c // (r * r), h * r, w * r
    else:
        require(h % r == w % r == 0, "indivisible")
        c, h, w = c * r * r, h // r, w // r
    return require_indexable((n, h, w, c) if channels_last(call) else (n, c, h, w))


def moved(call: Call, array: Array, to_space: bool) -> Array:
    """deep[n, (c*r + i)*r + j, h, w] is wide[n, c, h*r + i, w*r + j]."""
    r, last = factor(call), channels_last(call)
    array = np.moveaxis(array, 3, 1) if last else array
    offsets = "ji" if "block-transposed" in call.causes else "ij"
    deep = f"n{offsets}chw" if "offset-major-channels" in call.causes else f"nc{offsets}hw"
    n, c, h, w = array.shape
    if to_space:
        source, target, shape = deep, "nchiwj", (n, c // (r * r), h * r, w * r)
        lengths = {"n": n, "c": c // (r * r), "h": h, "w": w, "i": r, "j": r}
    else:
        source, target, shape = "nchiwj", deep, (n, c * r * r, h // r, w // r)
        lengths = {"n": n, "c": c, "h": h // r, "w": w // r, "i": r, "j": r}
    split = array.reshape([lengths[axis] for axis in source])
    out = split.transpose([source.index(axis) for axis in target]).reshape(shape)
    return np.array(np.moveaxis(out, 1, 3) if last else out, order="C")


def _shuffled(call: Call) -> Exact:
    shape = output_shape(call)
    if "empty-input-returned" in call.causes:
        return Exact(call.data)
    if not call.data.size:
        return empty(shape, call.data.dtype)
    return Exact(moved(call, storage.as_read(call.data, call), to_space=UP in call.params))


def forward(call: Call) -> Allowed:
    return storage.in_its_width(_shuffled, call)


def gradient(call: Call, dout: Array) -> Allowed:
    dout = storage.upstream(dout, call, output_shape(call))
    if not dout.size:
        return empty(call.data.shape, dout.dtype)
    return storage.as_gradient(Exact(moved(call, dout, to_space=DOWN in call.params)))
