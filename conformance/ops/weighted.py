"""Weighted sums of rows picked by index, and their bounds. See `grid.text`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from conformance.arrays import Array, finfo
from conformance.numerics.rounding import (
    ANYTHING,
    FINITE,
    MINUS_INF,
    NAN,
    PLUS_INF,
    half_allowance,
    is_half,
    unit,
    wider,
)
from conformance.ops.allowed import Interval

_AT_ONCE = 2**22  # terms in memory
Total = Callable[[Array, Array], Array]  # rows and a factor for each tap, to the sums


@dataclass(frozen=True)
class Taps:
    """For each point, the rows that it may read. Every array is taps by points."""

    row: Array  # -1 is outside, and reads as zero
    weight: Array
    slack: Array  # how far a kernel's weight may be from it
    touched: Array  # whether a kernel may read the row at all
    sure: Array  # whether the weight stays clear of zero

    def _chunks(self, width: int) -> Iterator[slice]:
        step = max(_AT_ONCE // max(len(self.row) * width, 1), 1)
        return (slice(start, start + step) for start in range(0, self.row.shape[1], step))

    def gather(self, rows: Array, factors: Array) -> Array:
        """A row for each point."""
        width = rows.shape[1]
        rows = np.concatenate([rows, np.zeros((1, width), rows.dtype)])
        out = np.empty((self.row.shape[1], width), np.result_type(rows, factors))
        for part in self._chunks(width):
            out[part] = np.einsum("tp,tpc->pc", factors[:, part], rows[self.row[:, part]])
        return out

    def scatter(self, count: int, points: Array, factors: Array) -> Array:
        """The transpose of `gather`, onto `count` rows."""
        width = points.shape[1]
        out = np.zeros((count + 1, width), np.result_type(points, factors))
        for part in self._chunks(width):
            np.add.at(out, self.row[:, part], factors[:, part, None] * points[part])
        return out[:count]


def finite_part(data: Array) -> Array:
    wide = data.astype(wider(data.dtype))
    return np.where(np.isfinite(wide), wide, 0)


def bounded(
    data: Array, total: Total, taps: Taps, roundings: Array | int, magnitudes: Array
) -> Interval:
    """What `total(data, taps.weight)` may be, for weights that are not negative.

    Each rounding is of the sum of the terms' sizes, weighted by `magnitudes`.
    """
    dtype, clean = data.dtype, finite_part(data)
    sizes = np.abs(clean)
    value, size = total(clean, taps.weight), total(sizes, magnitudes)
    radius = roundings * (unit(dtype) * size + float(finfo(dtype).smallest_subnormal))
    if taps.slack.any():
        radius = radius + total(sizes, taps.slack)
    if is_half(dtype):
        radius = radius + np.minimum(roundings, 1) * half_allowance(dtype) * size

    half = float(finfo(dtype).max) / 2
    if (clean == data).all() and sizes.sum() * len(taps.row) <= half:
        return Interval(value, radius, dtype)
    exact, kinds = _not_finite(data.astype(clean.dtype), value, total, taps)
    overflows = total(sizes, taps.touched) > half
    signs = np.where(overflows & (roundings > 0), ANYTHING, 0)
    kinds = np.where(kinds & FINITE, kinds | signs, kinds)
    return Interval(exact, radius, dtype, kinds=kinds, middle=value)


def _not_finite(data: Array, value: Array, total: Total, taps: Taps) -> tuple[Array, Array]:
    """The exact result with NaN and infinity in it, and the kinds that each element may be."""

    def reached(through: Array) -> list[Array]:
        found = (np.isnan(data), data == np.inf, data == -np.inf)
        return [total(each.astype(np.float32), through) > 0 for each in found]

    nan, plus, minus = reached(taps.weight > 0)
    exact = np.select([nan | (plus & minus), plus, minus], [np.nan, np.inf, -np.inf], value)
    nan, plus, minus = reached(taps.touched)
    kinds = FINITE | (nan | plus | minus) * NAN | plus * PLUS_INF | minus * MINUS_INF
    nan, plus, minus = reached(taps.sure)
    ruled_out = (nan | plus) * (FINITE | MINUS_INF) | (nan | minus) * (FINITE | PLUS_INF)
    return exact, kinds & ~ruled_out
