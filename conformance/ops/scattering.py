"""Operators that write into a copy of their input, by an index or by slices."""

import math
import random
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, FLOATS, Array
from conformance.numerics.array import OUTSIDE, Bounded, deferred, like
from conformance.numerics.functions import where
from conformance.numerics.gradients import with_gradient
from conformance.numerics.places import flat, later, stray
from conformance.ops import indexing, positions, put_slips, writes
from conformance.ops.arguments import plain
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Draft, Param, Unjudged, require
from conformance.ops.positions import (
    COLUMN,
    INDEX,
    Positions,
    fits_within,
    from_front,
    indexed,
    with_length,
)
from conformance.ops.signature import RULES, Axis, Tensor
from conformance.ops.writes import Writes

WRITES = """
Where several values are assigned to one element, any one may win. The gradient must then go to the
one that the backend returned. Inputs of different types leave the call open.
"""

REDUCTIONS = ("assign", "add", "mul", "multiply", "mean", "amin", "amax")
CAUSES = (positions.NEGATIVE_CLAMPED, writes.LOSERS_GET_GRADIENT)
Written = tuple[Bounded, Writes]


def _rows(call: Call, updates: Bounded) -> Written:
    (length, *rest), index = call["x"].shape, call["index"]
    require(list(updates.shape[index.ndim :]) == rest and updates.ndim >= index.ndim, "shapes")
    if index.ndim:
        require(len(index) <= updates.shape[0], "shapes")
        updates = updates.take(deferred(index.shape, np.arange, len(index)), 0)
    width = math.prod(rest)

    def places() -> Array:
        return from_front(index, length, call.causes).reshape(-1, 1) * width + np.arange(width)

    return flat(updates), Writes(length * width, updates.size, places)


def _rows_assigned(call: Call) -> Written | None:
    return _rows(call, writes.read(call, "updates")) if call["overwrite"] else None


def _fit_updates(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    spare = rng.random() < 0.05
    shapes["updates"] = [*(n + spare for n in shapes["index"]), *shapes["x"][1:]]


def _has_spare_rows(call: Call) -> bool:
    return bool(call["index"].ndim) and call["updates"].shape[:1] > call["index"].shape[:1]


@noted(WRITES, INDEX, COLUMN)
@indexed(spare_updates=_has_spare_rows)
@writes.racing(_rows_assigned)
@operator(
    x=Tensor(rank=(1, 4), dtypes=(*FLOATS, "int32", "int64")),
    index=Positions(of="x", rank=(0, 1), wraps=True),
    updates=Tensor(dtypes=(*FLOATS, "int32", "int64")),
    causes=[
        *CAUSES,
        Cause(
            "adds-to-input",
            "adds the updates to the input's rows, without zeroing them first",
            lambda call: not call["overwrite"],
        ),
        Cause(
            "spare-rows-unwritten",
            "leaves stray memory as the gradient of the updates that have no index",
            _has_spare_rows,
            only="gradient",
        ),
    ],
    adjust=_fit_updates,
)
def scatter(
    x: Bounded, index: Array, updates: Bounded, call: Call, overwrite: bool = True
) -> Bounded:
    """`x` with the indexed rows replaced by the updates or, without `overwrite`, their sum.

    Updates past the length of the index are not used.
    """
    positions.require_no_column(index)
    require(index.ndim <= 1, "rank")
    if "spare-rows-unwritten" in call.causes and _has_spare_rows(call):
        spare = np.indices(updates.shape, sparse=True)[0] >= len(index)
        updates = with_gradient(updates, updates, lambda dout: stray(dout, spare))
    items, made = _rows(call, updates)
    if overwrite:
        return writes.assigned(x, items, made, call).reshape(*x.shape)
    return writes.added(x, items, made, "adds-to-input" in call.causes).reshape(*x.shape)


def _elements(call: Call, values: Bounded, wraps: bool = True) -> Written:
    shape, indices = call["arr"].shape, call["indices"]
    axis = call["axis"] % len(shape)
    own = with_length(shape, axis, indices.shape[axis])
    skips = "long-index-not-broadcast" in call.causes and indices.shape[axis] > shape[axis]
    if call["broadcast"] and not skips:
        require(all(m in (1, n) for m, n in zip(indices.shape, own, strict=True)), "shapes")
        indices = positions.spread(indices, own)
    require(fits_within(indices.shape, own), "shapes")
    if call["broadcast"] or "values" in call.absent:
        values = values.broadcast_to(*indices.shape)
    else:
        require(fits_within(indices.shape, values.shape), "shapes")
        for each, length in enumerate(indices.shape):
            values = values.take(deferred((length,), np.arange, length), each)

    def places() -> Array:
        own = from_front(indices, shape[axis] * wraps, call.causes)
        return positions.places_along(shape, own, axis)

    return flat(values), Writes(math.prod(shape), values.size, places)


def _elements_assigned(call: Call) -> Written | None:
    races = call["reduce"] == "assign" and "values" in call.inputs
    return _elements(call, writes.read(call, "values")) if races else None


def _fit_values(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    indexing.fit_indices(rng, shapes, params)
    if "values" in shapes:
        shape = shapes["indices"]
        if rng.random() < 0.2:
            shape = [rng.choice([n, 1 if params["broadcast"] else n + 1]) for n in shape]
        shapes["values"] = list(shape)


@noted(WRITES, INDEX)
@indexed()
@put_slips.with_index_shape
@writes.racing(_elements_assigned)
@operator(
    arr=Tensor(rank=(1, 4), dtypes=indexing.ALONG_TYPES),
    indices=Positions(of="arr", along="axis", rank=(1, 4), wraps=True),
    values=Tensor(dtypes=indexing.ALONG_TYPES, numbers=(2.0, 0.5, 3)),
    axis=Axis("arr"),
    reduce=Param("assign", "text", spellings=REDUCTIONS),
    rules={"reduce": "reduce is not one of the reductions"},
    causes=[
        *CAUSES,
        *put_slips.CAUSES,
        Cause(
            "product-assigned",
            "assigns where it should multiply, so the last value wins",
            lambda call: call["reduce"] in ("mul", "multiply"),
            only="forward",
        ),
        Cause(
            "self-always-included",
            "reduces with the input's element though include_self is off",
            lambda call: not call["include_self"],
        ),
        Cause(
            "long-index-not-broadcast",
            "does not broadcast an index that is longer than the input along the axis",
            lambda call: call["broadcast"],
        ),
    ],
    adjust=_fit_values,
)
def put_along_axis(
    arr: Bounded,
    indices: Array,
    values: Bounded | float,
    axis: int,
    reduce: str,
    call: Call,
    include_self: bool = True,
    broadcast: bool = True,
) -> Bounded:
    """`arr` with the values assigned at the indices along the axis, or reduced into it.

    The index broadcasts to `arr`, and the values to the index. Without `broadcast`, the index may
    be shorter than both. `include_self` says whether the element of `arr` takes part in a
    reduction. Equal maxima or minima may share their gradient in any way.

    Open: a mean of integers, NaN in `amin` or `amax`, and a product that overflows or underflows in
    some order. So are `mul`, `amin` and `amax` where the elements times the most writes to one of
    them pass 2^24.
    """
    require(indices.ndim == arr.ndim, "rank")
    require(reduce in REDUCTIONS, "reduce")
    if not isinstance(values, Bounded):
        values = float(values) if abs(values) >= 2**63 else values  # as NumPy holds no such integer
    values = like(arr, values)
    items, made = _elements(call, values)
    include_self = include_self or "self-always-included" in call.causes
    if reduce == "assign" or "product-assigned" in call.causes:
        y = writes.assigned(arr, items, made, call)
    elif reduce in ("amin", "amax"):
        y = writes.extreme(arr, items, made, include_self, reduce == "amax", call)
    else:
        combine = {"add": writes.added, "mean": writes.averaged}.get(reduce, writes.multiplied)
        y = combine(arr, items, made, include_self)
    if made.count and any(each.name in call.causes for each in put_slips.CAUSES):
        if put_slips.KEEPS_NEGATIVE.name in call.causes:
            made = _elements(call, values, wraps=False)[1]
        if put_slips.INDEX_SHAPE.name in call.causes and put_slips.has_spare_values(call):
            items = flat(values).take(np.arange(made.count), 0)
        y = put_slips.from_output(y, arr, items, made.places, call)
    return y.reshape(*arr.shape)


def _spans(shape: tuple[int, ...], axes: Any, *limits: Any) -> list[range]:
    """For each axis of the input, the positions that the slices take."""
    for each in (axes, *limits):
        is_list = isinstance(each, list) and all(type(n) is int for n in each)
        require(is_list and len(each) == len(axes), "slices")
    require(all(-len(shape) <= axis < len(shape) for axis in axes), "axis")
    require(0 not in limits[-1], "slices")
    if len({axis % len(shape) for axis in axes}) < len(axes):
        raise Unjudged("an axis that is named twice is not defined")
    spans = list(map(range, shape))
    for axis, *limit in zip(axes, *limits, strict=True):
        spans[axis] = spans[axis][slice(*limit)]
    return spans


def _fit_slices(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shape = shapes["x"]
    axes = rng.sample(range(len(shape)), rng.randint(1, len(shape)))
    strides = [rng.choice([1, 1, 1, 2, 3, -1, -2]) for _ in axes]
    starts, ends = [], []
    for axis, stride in zip(axes, strides, strict=True):
        length = shape[axis]
        pair = sorted(rng.sample(range(length + 2), 2), reverse=stride < 0)
        start, end = (n - length * (n < length and rng.random() < 0.3) for n in pair)
        starts.append(start)
        ends.append(end if rng.random() < 0.8 else stride // abs(stride) * (2**31 - 1))
    params |= {"axes": axes, "starts": starts, "ends": ends, "strides": strides}
    lengths = list(map(len, _spans(tuple(shape), axes, starts, ends, strides)))
    if rng.random() < 0.3:
        lengths = [rng.choice([n, 1]) for n in lengths[rng.randint(0, len(lengths)) :]]
    shapes["value"] = lengths


LIMITS = Param(None, "integers", required=True)


@operator(
    x=Tensor(rank=(1, 4), dtypes=DTYPES),
    value=Tensor(dtypes=DTYPES),
    axes=LIMITS,
    starts=LIMITS,
    ends=LIMITS,
    strides=LIMITS,
    rules={
        "axis": RULES["axis"],
        "slices": "axes, starts, ends and strides are not lists of one length, or a stride is 0",
    },
    causes=[positions.HALF_SUMS],
    copies=True,
    adjust=_fit_slices,
)
def slice_scatter(
    x: Bounded, value: Bounded, axes: Any, starts: Any, ends: Any, strides: Any
) -> Bounded:
    """`x` with `value` broadcast into slices, which are Python's. It is a graph's `set_value`.

    Optional: a negative axis, and a whole tensor as a list of limits.

    Open: inputs of different types, an axis that is named twice, and a value that does not fit an
    empty slice.
    """
    spans = _spans(x.shape, axes, starts, ends, strides)
    shape = tuple(map(len, spans))
    while value.ndim > x.ndim and value.shape[0] == 1:
        value = value.reshape(*value.shape[1:])
    pairs = zip(reversed(value.shape), reversed(shape), strict=False)
    if 0 in shape and (value.ndim > x.ndim or any(n not in (1, m) for n, m in pairs)):
        raise Unjudged("a value that does not fit an empty slice is not defined")
    value, inside = value.broadcast_to(*shape), later((), bool, lambda: np.array(True))
    inside = inside.broadcast_to(*shape)
    for axis, (span, length) in enumerate(zip(spans, x.shape, strict=True)):
        sources = deferred((length,), _sources, span, length)
        value, inside = value.take(sources, axis), inside.take(sources, axis)
    return where(inside, value, x)


def _sources(span: range, length: int) -> Array:
    """For each position, its place in the span."""
    found = np.full(length, OUTSIDE)
    found[np.fromiter(span, np.intp)] = np.arange(len(span))
    return found


def _undocumented(call: Call) -> str | None:
    if any(isinstance(each, np.ndarray) for each in call.params.values()):
        return "the documentation asks for lists, not tensors"
    return "a negative axis is not documented" if min([0, *plain(call["axes"])]) < 0 else None


slice_scatter = replace(slice_scatter, optional=_undocumented)
