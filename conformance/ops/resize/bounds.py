"""Applying taps along each axis, with a running bound on the error. See `text.BOUND`."""

from collections.abc import Callable

import numpy as np

from conformance.arrays import Array, DType, finfo, is_float, working_type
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
from conformance.ops.resize import quick
from conformance.ops.resize.taps import Tables, Taps, shrinking_first


def apply(array: Array, tables: Tables, weights: Callable[[Taps], Array | None]) -> Array:
    """The separable map with the chosen weights; None weighs every entry as 1."""
    for axis, taps in shrinking_first(tables, array.shape):
        array = taps.total(weights(taps), taps.read(array.swapaxes(0, axis))).swapaxes(0, axis)
    return array


def touched(array: Array, tables: Tables) -> Array:
    """The plain sum over all the taps that each output may read."""
    return apply(array, tables, lambda taps: None)


def count_terms(tables: Tables, rank: int) -> Array:
    """How many terms each output sums, made to broadcast against the output."""
    terms = np.ones((1,) * rank)
    for axis, taps in tables.items():
        terms = terms * taps.terms.reshape(-1, *[1] * (rank - 1 - axis))
    return terms


def resample(x: Array, tables: Tables, lerps: bool, compiled: bool = False) -> Interval:
    """The exact result and its radius. `lerps`: a kernel may compute `a + t * (b - a)`."""
    wide = x.astype(wider(x.dtype))
    finite = np.isfinite(wide)
    clean = wide if finite.all() else np.where(finite, wide, 0)
    if compiled:
        value, size, radius = quick.running_bound(clean, tables, x.dtype)
    else:
        value, size, radius = _running_bound(clean, tables, unit(x.dtype))
    roundings = count_terms(tables, x.ndim) + 2 * len(tables)

    radius = radius + roundings * unit(x.dtype) * size
    if not is_float(x.dtype):
        return Interval(value, radius, x.dtype)
    if is_half(x.dtype):
        magnitude = apply(np.abs(clean), tables, lambda taps: taps.distinct) if lerps else size
        radius = radius + half_allowance(x.dtype) * magnitude
    radius = radius + roundings * float(finfo(x.dtype).smallest_subnormal)

    exact, kinds = (value, None) if finite.all() else _not_finite(wide, value, tables)
    overflow = _may_overflow(clean, size, tables, x.dtype)
    if overflow is not None:
        usual = np.asarray(FINITE) if kinds is None else kinds
        kinds = np.where(overflow & (usual & FINITE != 0), ANYTHING, usual)
    return Interval(exact, radius, x.dtype, kinds=kinds, middle=None if exact is value else value)


def _running_bound(x: Array, tables: Tables, roundoff: float) -> tuple[Array, Array, Array]:
    """The result; its weighted magnitude; the error from coordinates and weights."""
    value, size, error = x, np.abs(x), None
    for axis, taps in shrinking_first(tables, x.shape):
        read, sizes = (taps.read(array.swapaxes(0, axis)) for array in (value, size))
        largest = np.abs(taps.weight) + taps.most_move
        step = taps.total(taps.slack * roundoff, sizes)
        if taps.together:
            down, up = (np.abs(taps.total(move, read)) for move in taps.moves)
            step += np.maximum(down, up)
        else:
            step += taps.total(taps.most_move, np.abs(read))
        if error is not None:
            step += taps.total(largest, taps.read(error.swapaxes(0, axis)))
        value = taps.total(taps.weight, read).swapaxes(0, axis)
        size = taps.total(largest, sizes).swapaxes(0, axis)
        error = step.swapaxes(0, axis)
    assert error is not None
    return value, size, error


def _not_finite(x: Array, value: Array, tables: Tables) -> tuple[Array, Array]:
    """The exact result with NaN and infinity in it, and the kinds that each element may be."""

    def infinities(signs: Callable[[Taps], tuple[Array, Array]]) -> Array:
        """Whether +inf, and -inf, reach each output. `signs`: which taps keep, and flip, signs."""
        both = np.stack([x == np.inf, x == -np.inf], axis=-1)
        for axis, taps in shrinking_first(tables, x.shape):
            keeps, flips = signs(taps)
            read = taps.read(both.swapaxes(0, axis))
            both = (taps.total(keeps, read) + taps.total(flips, read[..., ::-1])).swapaxes(0, axis)
        return np.moveaxis(both > 0, -1, 0)

    plus, minus = infinities(lambda taps: (taps.weight > 0, taps.weight < 0))
    nan = (apply(np.isnan(x), tables, lambda taps: taps.weight != 0) > 0) | (plus & minus)
    exact = np.select([nan, plus, minus], [np.nan, np.inf, -np.inf], value)

    plus, minus = infinities(lambda t: ((t.weight > 0) | ~t.sure, (t.weight < 0) | ~t.sure))
    must_be_nan = apply(np.isnan(x), tables, lambda taps: taps.sure) > 0
    may_be_finite = apply(~np.isfinite(x), tables, lambda taps: taps.sure) == 0
    may_be_nan = touched(~np.isfinite(x), tables) > 0
    kinds = may_be_finite * FINITE | may_be_nan * NAN | plus * PLUS_INF | minus * MINUS_INF
    return exact, np.where(must_be_nan, NAN, kinds)


def _may_overflow(x: Array, size: Array, tables: Tables, dtype: DType) -> Array | None:
    """Where a tap, the result or a sum on the way may pass half the largest number."""
    half, half_of_sums = (float(finfo(each).max) / 2 for each in (dtype, working_type(dtype)))
    magnitude = np.abs(x)
    if magnitude.sum() * 4 ** len(tables) <= half and not (size > half).any():
        return None
    big_tap = touched(magnitude > half, tables) > 0
    return big_tap | (size > half) | (touched(magnitude, tables) > half_of_sums)
