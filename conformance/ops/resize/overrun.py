"""What a nearest or linear kernel does when it never clamps the lower tap of an axis.

Its flat index runs on into the next row or channel, so the map is no longer separable and is
written as one table over the flattened arrays. Past the buffer, the kernel reads anything, and
what it writes is lost.
"""

import itertools
import math
from dataclasses import replace

import numpy as np

from conformance.arrays import Array
from conformance.ops.allowed import FINITE, MINUS_INF, NAN, PLUS_INF, Allowed, AnyOf, Interval
from conformance.ops.resize.coordinates import coordinates, emulated_cells
from conformance.ops.resize.plan import Axis, Emulation, Plan
from conformance.ops.resize.taps import Taps

_USUAL = Emulation("float32", "multiply", narrow_weights=True)


def overruns(planned: Plan) -> bool:
    """Whether some output samples a whole step or more past the last element."""
    ends = [
        (coordinates(axis), axis.n)
        for axis in planned.axes.values()
        if axis.family in ("nearest", "linear")
    ]
    return any(exact[-1] + error[-1] >= n for (exact, error), n in ends)


def _axis_taps(axis: Axis) -> list[tuple[Array, Array]]:
    axis = replace(axis, emulated=axis.emulated or _USUAL)
    low = np.maximum(emulated_cells(axis), 0).astype(np.intp)
    if axis.family == "nearest":
        return [(low, np.ones(axis.m))]
    fraction = np.maximum(coordinates(axis)[0], 0) - low
    rest = 1 - fraction
    if axis.emulated and axis.emulated.narrow_weights:
        rest = rest.astype(np.float32)
    return [(low, rest), (np.minimum(low + 1, axis.n - 1), fraction)]


def flat_taps(shape: tuple[int, ...], planned: Plan) -> tuple[Taps, Array]:
    """The taps that stay inside the buffer, and which outputs have one that does not."""
    choices = [
        _axis_taps(planned.axes[place]) if place in planned.axes else [(np.arange(n), np.ones(n))]
        for place, n in enumerate(shape)
    ]
    positions, weights = [], []
    for corner in itertools.product(*choices):
        position, weight = np.zeros(1, np.intp), np.ones(1, np.longdouble)
        for n, (indices, factors) in zip(shape, corner, strict=True):
            position = np.add.outer(position * n, indices).ravel()
            weight = np.multiply.outer(weight, factors).ravel()
        positions.append(position)
        weights.append(weight)
    source, weight = np.stack(positions, 1), np.stack(weights, 1)
    inside = source < math.prod(shape)
    source, weight, target = source[inside], weight[inside], np.nonzero(inside)[0]
    # Two formulas for one float32 coordinate differ by at most twice its bound.
    linear = [axis for axis in planned.axes.values() if axis.family == "linear"]
    slack = np.full(len(weight), sum(8.0 * (coordinates(axis)[0][-1] + 1) for axis in linear))
    moves, sure = np.zeros((2, len(weight))), np.abs(weight) > slack * 2.0**-23
    table = Taps(len(inside), target, source, weight, moves, slack, sure, inside.sum(axis=1))
    return table, ~inside.all(axis=1).reshape(planned.out_shape)


def unflattened(flat: Interval, shape: tuple[int, ...]) -> Interval:
    arrays = {k: v.reshape(shape) for k, v in vars(flat).items() if isinstance(v, np.ndarray)}
    return replace(flat, **arrays)


def or_anything(allowed: Allowed, where: Array) -> Allowed:
    kinds = where * (FINITE | NAN | PLUS_INF | MINUS_INF)
    return AnyOf(
        (allowed, Interval(np.zeros(where.shape), np.inf, allowed.value.dtype, kinds=kinds))
    )
