"""The bounds of reductions along axes: sums, means and maxima."""

import math
from dataclasses import replace

import numpy as np

from conformance.arrays import Array
from conformance.numerics import sums
from conformance.numerics.elementwise import DIVIDE, DIVISION_ULPS
from conformance.numerics.enclosure import ZERO, Enclosure
from conformance.numerics.rounding import ANYTHING, FINITE, MINUS_INF, PLUS_INF, classify


def mean(total: Enclosure, count: Enclosure) -> Enclosure:
    """A kernel may divide each term, and not their sum. Even integers then round as they add up."""
    how = total.arithmetic
    if total.size is not None and total.count is not None:
        # DIVIDE adds the share of the sum's own magnitude.
        cancelled = np.maximum(total.size - np.abs(total.middle), 0)
        each = 2 * DIVISION_ULPS * how.unit * cancelled + how.storage * total.size
        each = each + total.count * count.wide * how.least
        radius = replace(total, integral=False).radius + (total.count > 1) * each
        total = Enclosure(how, total.value, radius, total.kinds)
    return DIVIDE(total, count)


def sum_over(axes: tuple[int, ...], a: Enclosure) -> Enclosure:
    shape = [1 if axis in axes else n for axis, n in enumerate(a.value.shape)]

    def total(array: Array) -> Array:
        if array.itemsize > 2 or array.dtype.kind in "biu" or not array.size:
            return np.asarray(array.sum(axes, array.dtype, keepdims=True))
        rows = np.moveaxis(array, axes, range(len(axes))).reshape(-1, math.prod(shape))
        return np.add.accumulate(rows)[-1].reshape(shape)  # NumPy's sum would widen a half type

    return sums.summed(total, a)


def scattered(index: Array, length: int, axis: int, array: Array) -> Array:
    rows = np.moveaxis(array, axis, 0)
    out = np.zeros((length + 1, *rows.shape[1:]), array.dtype)
    if array.itemsize == 2 or rows.ndim == 1:
        np.add.at(out, index, rows)
    else:  # many times quicker
        order = np.argsort(index, kind="stable")
        places, starts = np.unique(index[order], return_index=True)
        out[places] = np.moveaxis(np.add.reduceat(array.take(order, axis), starts, axis), axis, 0)
    return np.moveaxis(out[:length], 0, axis)


def largest(axes: tuple[int, ...], a: Enclosure) -> Enclosure:
    how = a.arithmetic
    if not how.rounds:
        lowest = False if how.dtype.kind == "b" else np.iinfo(how.dtype).min
        return Enclosure(how, np.asarray(a.value.max(axes, keepdims=True, initial=lowest)))
    value = np.asarray(a.wide.max(axes, keepdims=True, initial=-np.inf))
    radius, kinds = ZERO, None if np.isfinite(value).all() else classify(value)
    if not a.is_sharp:
        radius = np.fmax.reduce(a.radius - (value - a.wide), axes, keepdims=True, initial=0)
    if a.kinds is not None:
        doubts = a.kinds != classify(a.wide)
        unsure = np.broadcast_to(doubts, a.value.shape).any(axes, keepdims=True)
        kinds = np.where(unsure, ANYTHING, FINITE if kinds is None else kinds)
        radius = np.where(unsure, np.inf, radius)
    return Enclosure(how, value, np.asarray(radius), kinds)


def shares(axes: tuple[int, ...], a: Enclosure) -> Enclosure:
    """Of the gradient of `largest`: anything from 0 to 1, where several elements may win."""
    wins = (a.wide == a.wide.max(axes, keepdims=True)) | np.isnan(a.wide)
    low, high = a.wide - a.radius, a.wide + a.radius
    if a.kinds is not None:  # those that overflow are equal
        low = np.where(a.kinds & MINUS_INF, np.minimum(low, -np.inf), low)
        high = np.where(a.kinds & PLUS_INF, np.maximum(high, np.inf), high)
    may_win = ~(high < low.max(axes, keepdims=True))
    value = np.asarray(wins / wins.sum(axes, keepdims=True), a.arithmetic.wide)
    tied = may_win & (may_win.sum(axes, keepdims=True) > 1)
    return Enclosure(a.arithmetic, value, np.where(tied, np.maximum(value, 1 - value), 0))
