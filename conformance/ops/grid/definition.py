"""grid_sample: the output, and the gradient of x. Inside, a pixel or a point is a row."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.arrays import Array
from conformance.ops import storage, weighted
from conformance.ops.allowed import Allowed, AnyOf, Exact, Interval, arranged
from conformance.ops.grid import coordinates, taps
from conformance.ops.grid.slopes import grid_gradient
from conformance.ops.grid.validity import output_shape
from conformance.ops.operator import Call
from conformance.ops.rounding import is_half
from conformance.ops.shapes import empty
from conformance.ops.weighted import Taps


def _rows(array: Array) -> Array:
    count = len(array) * math.prod(array.shape[2:])
    return np.moveaxis(array, 1, -1).reshape(count, array.shape[1])


def _planes(shape: tuple[int, ...], rows: Array) -> Array:
    """The inverse of `_rows`."""
    return np.array(np.moveaxis(rows.reshape(shape[0], *shape[2:], shape[1]), -1, 1), order="C")


def copies(call: Call) -> bool:
    return call["mode"] == "nearest" and "nearest-as-bilinear" not in call.causes


def along_axes(call: Call, axes: list[coordinates.Axis]) -> list[Taps]:
    along = [(taps.nearest if copies(call) else taps.linear)(call, axis) for axis in axes]
    if "outside-point-zeroed" in call.causes:
        along = list(map(taps.only_between_centres, axes, along))
    return along


def _picked(x: Array, along: list[Taps], call: Call, shape: tuple[int, ...]) -> Allowed:
    """One option for each way to settle the ties. The first is the reference's own."""
    rows = np.concatenate([x, np.zeros((1, x.shape[1]), x.dtype)])
    every = taps.joined(call, along)
    choices = np.where(every.touched, every.row, every.row[0])
    options = tuple(Exact(_planes(shape, rows[choice])) for choice in choices)
    return AnyOf(options) if len(options) > 1 else options[0]


def _sampled(shape: tuple[int, ...], call: Call) -> Allowed:
    axes = coordinates.axes(call)
    if 0 in shape:
        return empty(shape, call.data.dtype)
    x, along = _rows(storage.as_read(call.data, call)), along_axes(call, axes)
    if copies(call):
        return _picked(x, along, call, shape)
    every, dims = taps.joined(call, along), len(along)
    # As `a + t * (b - a)`, a half-precision kernel rounds at the size of the pixels themselves.
    sizes = every.touched if is_half(x.dtype) else every.weight + every.slack
    out = weighted.bounded(x, every.gather, every, 2**dims + 2 * dims, sizes)
    return arranged(out, partial(_planes, shape))


def forward(call: Call) -> Allowed:
    return storage.in_its_width(partial(_sampled, output_shape(call)), call)


def _with_ties(dx: Interval, dout: Array, total: weighted.Total, every: Taps) -> Interval:
    """A tied term may leave the pixel that the reference gave it to, and go to another."""
    may_leave, may_come = (every.weight > 0) & ~every.sure, (every.weight == 0) & every.touched
    if not may_leave.any():
        return dx
    plus, minus = np.maximum(dout, 0), np.maximum(-dout, 0)
    below = dx.radius + total(plus, may_leave) + total(minus, may_come)
    above = dx.radius + total(minus, may_leave) + total(plus, may_come)
    return replace(dx, radius=below, above=above)


def gradient(call: Call, dout: Array) -> Mapping[str, Allowed]:
    upstream, axes = _rows(storage.upstream(dout, call, output_shape(call))), coordinates.axes(call)
    if not upstream.size:
        zeros = {name: Exact(np.zeros_like(each, order="C")) for name, each in call.inputs.items()}
        return {name: storage.as_gradient(each) for name, each in zeros.items()}
    x, along = _rows(storage.as_read(call.data, call)), along_axes(call, axes)
    every = taps.joined(call, along)
    total = partial(every.scatter, len(x))
    terms = total(np.ones((len(upstream), 1)), every.touched)
    if copies(call):
        dx = weighted.bounded(upstream, total, every, np.maximum(terms - 1, 0), every.touched)
        dx = _with_ties(dx, weighted.finite_part(upstream), total, every)
        dgrid: Allowed = Interval(np.zeros(call["grid"].shape), 0.0, x.dtype)
    else:
        roundings = np.where(terms > 0, terms + 2 * len(axes), 0)
        dx = weighted.bounded(upstream, total, every, roundings, every.weight + every.slack)
        dgrid = grid_gradient(call, axes, along, x, upstream)
    return {"x": arranged(dx, partial(_planes, call.data.shape)), "grid": dgrid}
