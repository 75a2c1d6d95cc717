"""Padding: the element that each output copies."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.arrays import Array, finfo, is_float
from conformance.numerics.array import OUTSIDE, Bounded, bounded, concat
from conformance.numerics.gradients import with_gradient
from conformance.numerics.rounding import NAN
from conformance.ops.allowed import Allowed, AnyOf, opened
from conformance.ops.arguments import plain
from conformance.ops.operator import Call, Unjudged
from conformance.ops.pad.widths import output_shape, stated, widths


def optional(call: Call) -> str | None:
    if not isinstance(plain(call["pad"]), list):
        return "one number as pad"
    return "negative widths" if min(stated(call), default=0) < 0 else None


def _along(call: Call, n: int, before: int, after: int) -> Array:
    """The index that each output of one axis copies."""
    mode, i = call["mode"], np.arange(-before, n + after)
    if (
        mode == "constant"
        or call.causes.keys() & {"pads-with-constant", "gradient-skips-padding"}
        or not n
    ):
        return np.where((i >= 0) & (i < n), i, OUTSIDE)
    if mode == "replicate" or "pads-with-edge" in call.causes:
        return np.clip(i, 0, n - 1)
    if mode == "circular":
        return i % n
    repeat = "reflect-repeats-edge" in call.causes
    return np.select([i < 0, i >= n], [-i - repeat, 2 * (n - 1) - i + repeat], i)


def _sources(call: Call) -> Array:
    """For each output, the flat position in x that it copies, or OUTSIDE."""
    if 0 in (shape := output_shape(call)):
        return np.empty(shape, np.intp)
    flat, outside = np.zeros((), np.intp), np.zeros((), bool)
    for n, pair in zip(call.data.shape, widths(call), strict=True):
        index = _along(call, n, *pair)
        flat, outside = flat[..., None] * n + index, outside[..., None] | (index == OUTSIDE)
    return np.where(outside, OUTSIDE, flat)


def _filler(call: Call) -> Array:
    """`value` in the type of x."""
    value, dtype = call["value"], call.data.dtype
    if "value-set-bytewise" in call.causes:
        return np.full(dtype.itemsize, int(value) % 256, np.uint8).view(dtype)
    if "value-ignored" in call.causes:
        value = 0
    if "value-in-float32" in call.causes:
        value = float(np.float32(value))
    if dtype.kind in "biu":
        low, high = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        fits = low <= value <= high and value == int(value)
    else:
        fits = not math.isfinite(value) or abs(value) <= float(finfo(dtype).max)
    if not fits:
        raise Unjudged("a value that the input's type cannot hold is not defined")
    return np.array([value], dtype)


def pad(x: Bounded, call: Call) -> Bounded:
    """`x` with its axes lengthened by a constant, or by copies of its elements.

    `pad` holds pairs of a width before and a width after. For an input of rank `N`, in `constant`
    mode, a list of `2N` numbers is for all the axes: from the first with `pad_from_left_axis`, else
    from the last. A shorter list, unless it has `2(N-2)` numbers, is for the last axes, from the
    last. In every other call the pairs are for the spatial axes of `data_format`, from the width,
    and `N` is 3, 4 or 5. Widths of [2, 1] turn [1, 2, 3] into:

        constant   v v 1 2 3 v   with `value` in the input's type; a NaN may be any NaN
        reflect    3 2 1 2 3 2
        replicate  1 1 1 2 3 3
        circular   2 3 1 2 3 1   round and round for a width above the length

    An element's gradient is the sum over its copies, in any order. The layers are `Pad1D`, `Pad2D`
    and `Pad3D`. An adapter that names `widths` gets a pair for every axis.

    Optional: negative widths, which crop, and one number for all the spatial sides.

    Open: a crop that keeps nothing to pad or whose order with the padding would matter, a `value`
    that the type cannot hold, and an empty `pad` for the spatial axes.
    """
    places, row = _sources(call), x.reshape(x.size)
    if not (places == OUTSIDE).any():
        return row.take(places, 0)
    padded = concat([row, bounded(_filler(call))], 0).take(places % (x.size + 1), 0)
    return with_gradient(
        padded, row, lambda dout: dout.reshape(dout.size).scatter(places, x.size, 0)
    )


def with_any_nan(forward: Callable[[Call], Any], call: Call) -> Allowed:
    """The bits of a NaN that is given as the value do not survive its conversion."""
    out = forward(call)["out"]
    if not (math.isnan(call["value"]) and is_float(call.data.dtype)):
        return out
    return AnyOf((out, opened(out.value, (_sources(call) == OUTSIDE) * NAN)))
