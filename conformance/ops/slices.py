"""Copies that step along axes: slicing, flipping and rolling."""

import random
from collections.abc import Container
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, Array
from conformance.numerics.array import Bounded, deferred
from conformance.ops.arguments import plain
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.move_arguments import (
    IN_INT32,
    LIST,
    LISTS,
    NO_SUCH_AXIS,
    distinct_axes,
    integers,
    may_refuse,
    past_int32,
    some_axes,
    with_lists,
)
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Draft, Param, Unjudged, require
from conformance.ops.signature import Tensor

SLICED = "Open: a slice of no axes, and an axis that is named twice."

INT_MAX = (2**31 - 1, 2**63 - 1)
FAR = (*INT_MAX, 2**31, 2**32 + 1, -(2**31), -(2**63))
RULES = {**NO_SUCH_AXIS, "list-lengths": "the lists do not have one number for each of the axes"}
DATA = Tensor(rank=(1, 5), dtypes=DTYPES)


def _stepped(x: Bounded, places: range, axis: int) -> Bounded:
    """The places wrap around the end of the axis."""
    if not x.size:  # its other axes may be too long for an index
        return x.reshape(*x.shape[:axis], len(places), *x.shape[axis + 1 :])

    def index() -> Array:
        return (places.start + places.step * np.arange(len(places))) % x.shape[axis]

    return x.take(deferred((len(places),), index), axis)


def _sliced(x: Bounded, axes: Any, lists: list[list[int]], causes: Container[str]) -> Bounded:
    """`lists` are the starts, the ends and the strides."""
    if not integers(axes):
        raise Unjudged("a slice of no axes is not defined")
    require(all(len(each) == len(axes) for each in lists), "list-lengths")
    require(0 not in lists[2], "step-zero")
    for axis, start, end, stride in zip(distinct_axes(axes, x.ndim), *lists, strict=True):
        length = x.shape[axis]
        if stride < 0 and end in INT_MAX and "int-max-runs-backwards" in causes:
            end = -length - 1
        if stride < 0 and "backward-end-misread" in causes:
            end = -length - 1 if end == -1 else max(end, -length)
        if stride < 0 and length and max(start, end) < -length:
            raise Unjudged("a backward slice from before the first element is not defined")
        x = _stepped(x, range(length)[start:end:stride], axis)
    return x


def _draw_bounds(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    """Most slices are not empty."""
    (shape,) = shapes.values()
    params |= {"axes": some_axes(rng, len(shape)), "starts": [], "ends": []}
    if "strides" in params and rng.random() < 0.8:  # Paddle refuses negative axes there
        params["axes"] = [axis % len(shape) for axis in params["axes"]]
    strides = [rng.choice([1, 1, 2, 3, 7, -1, -1, -2, -5]) for _ in params["axes"]]
    if "strides" in params:
        params["strides"] = strides
    for axis, stride in zip(params["axes"], strides, strict=True):
        length = shape[axis]
        backwards = (stride < 0 and "strides" in params) != (rng.random() < 0.1)
        bounds = sorted(rng.sample(range(-1, length + 2), 2), reverse=backwards)
        for name, bound in zip(("starts", "ends"), bounds, strict=True):
            from_the_back = bound < 0 or (bound < length and rng.random() < 0.4)
            params[name].append(
                rng.choice(FAR) if rng.random() < 0.08 else bound - length * from_the_back
            )


@noted(SLICED, LISTS)
@with_lists("starts", "ends")
@operator(
    input=DATA,
    axes=LIST,
    starts=LIST,
    ends=LIST,
    copies=True,
    adjust=_draw_bounds,
    rules=RULES,
    causes=[IN_INT32],
)
def slice_(input: Bounded, axes: Any, starts: Any, ends: Any, causes: Container[str]) -> Bounded:
    """`start:end` of each of the axes, as in Python.

    A negative bound counts from the back, and is then clamped.
    """
    lists = [integers(starts, causes), integers(ends, causes), [1] * len(integers(axes))]
    return _sliced(input, axes, lists, causes)


@noted(SLICED, LISTS)
@may_refuse(
    lambda call: min(plain(call["axes"])) < 0,
    "Paddle refuses a negative axis here, and its documentation is silent",
)
@with_lists("starts", "ends", "strides")
@operator(
    x=DATA,
    axes=LIST,
    starts=LIST,
    ends=LIST,
    strides=LIST,
    copies=True,
    adjust=_draw_bounds,
    rules={**RULES, "step-zero": "a stride is 0"},
    causes=[
        IN_INT32,
        Cause(
            "backward-end-misread",
            "steps backwards through the first element for an end of -1, and for no other",
        ),
        Cause(
            "int-max-runs-backwards",
            "takes an end of 2^31 - 1 or 2^63 - 1 as the front of the axis when it steps backwards",
        ),
    ],
)
def strided_slice(
    x: Bounded, axes: Any, starts: Any, ends: Any, strides: Any, causes: Container[str]
) -> Bounded:
    """`start:end:stride` of each of the axes, as in Python.

    A negative stride goes backwards. Such a slice is open if both its bounds lie before the first
    element: Python then gives nothing, and ONNX that element.

    Optional: a negative axis.
    """
    return _sliced(x, axes, [integers(each, causes) for each in (starts, ends, strides)], causes)


def _named_axes(x: Bounded, axis: Any) -> list[int]:
    axes = integers(axis, lone=True)
    if not x.ndim and axes in ([0], [-1]):
        raise Unjudged("it is not defined whether an input of rank 0 has this axis")
    return distinct_axes(axes, x.ndim)


def _draw_flip(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    axes = some_axes(rng, len(shapes["x"]))
    params["axis"] = rng.choice([axes, *axes[:1]])


@noted(LISTS)
@operator(x=Tensor(dtypes=DTYPES), axis=LIST, copies=True, adjust=_draw_flip, rules=NO_SUCH_AXIS)
def flip(x: Bounded, axis: Any) -> Bounded:
    """`x` with the stated axes reversed. `[]` is none.

    Open: an axis that is named twice, and an axis of an input of rank 0.
    """
    for each in _named_axes(x, axis):
        x = _stepped(x, range(x.shape[each])[::-1], each)
    return x


def _draw_roll(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    axes = some_axes(rng, len(shapes["x"])) if rng.random() < 0.75 else []
    shifts = [rng.choice(FAR) if rng.random() < 0.05 else rng.randint(-20, 20) for _ in axes or [0]]
    params |= {"axis": axes or None, "shifts": shifts}


@noted(LISTS)
@with_lists()
@operator(
    x=Tensor(dtypes=DTYPES),
    shifts=LIST,
    axis=Param(None, "integers"),
    copies=True,
    adjust=_draw_roll,
    rules=RULES,
    causes=[
        IN_INT32,
        Cause("rolled-backwards", "shifts towards the front for a positive shift"),
        Cause("long-shift-ignored", "does not move an axis that is shorter than the shift"),
        Cause(
            "length-from-rank",
            "without an axis, rolls only as many elements as the input has axes",
            lambda call: call["axis"] in (None, []) and call.data.size >= call.data.ndim,
        ),
        Cause(
            "least-shift-not-negated",
            "rolls the gradient the wrong way for a shift of -2^63, whose negation overflows",
            past_int32,
            only="gradient",
        ),
    ],
)
def roll(x: Bounded, shifts: Any, axis: Any, causes: Container[str]) -> Bounded:
    """`x` with each element moved by the shift, and around the end.

    Without `axis`, elements move through the flattened input.

    Open: an axis that is named twice, and an axis of an input of rank 0.
    """
    is_flat = axis in (None, [])
    out, axes = (x.reshape(x.size), [0]) if is_flat else (x, _named_axes(x, axis))
    shifts = integers(shifts, causes, lone=True)
    require(len(shifts) == len(axes), "list-lengths")
    for each, shift in zip(axes, shifts, strict=True):
        length = x.ndim if "length-from-rank" in causes else out.shape[each]
        shift = 0 if "long-shift-ignored" in causes and abs(shift) > length else shift
        overflows = shift == -(2**63) and "least-shift-not-negated" in causes
        first = (shift if overflows or "rolled-backwards" in causes else -shift) % max(length, 1)
        if "length-from-rank" in causes:
            out = out.take(np.r_[first:length, :first, length : x.size], 0)
        else:
            out = _stepped(out, range(first, first + length), each)
    return out.reshape(*x.shape)
