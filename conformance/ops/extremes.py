"""The largest and the least element along axes."""

import numpy as np

from conformance.arrays import FLOATS, INTEGERS, Array, finfo
from conformance.numerics.array import Bounded
from conformance.numerics.elementwise import DIVISION_ULPS
from conformance.numerics.enclosure import ZERO, Enclosure
from conformance.numerics.functions import exactly, where
from conformance.numerics.gradients import with_gradient
from conformance.numerics.rounding import NAN, classify
from conformance.ops import ties
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Unjudged
from conformance.ops.reducing import (
    ALONG_AXES,
    AXES,
    SCALAR_AS_VECTOR,
    count_of,
    kept_shape,
    reduced,
    worked_out,
)
from conformance.ops.signature import Tensor

EQUAL_EXTREMES = """
Equal extremes may each get all of the gradient, as Paddle documents, or share it, as its kernel
does. Shares must add up to `dout`. A result that passed over a NaN must do so in its gradient too.

Open: an extreme of no elements, and the gradient of one that is NaN.
"""

ORDERED = Tensor(dtypes=(*FLOATS, *INTEGERS))
STARTS_FROM_FINITE = Cause(
    "starts-from-finite",
    "starts its search from the last finite number, which an infinity then cannot beat",
    lambda call: np.isinf(call.data).any(),
    only="forward",
)
CAUSES = (SCALAR_AS_VECTOR, STARTS_FROM_FINITE)


def holds_nan(call: Call) -> bool:
    return bool((call.data != call.data).any())


def _extreme(x: Bounded, axes: tuple[int, ...], pick: np.ufunc) -> Bounded:
    """That of the numbers. Where there is a NaN too, it may be NaN."""

    def compute(a: Enclosure) -> Enclosure:
        if not a.arithmetic.rounds:
            return Enclosure(a.arithmetic, np.asarray(pick.reduce(a.value, axes, keepdims=True)))
        value = np.asarray(pick.reduce(a.wide, axes, keepdims=True))
        if a.special is None:
            return Enclosure(a.arithmetic, value, ZERO)
        kinds = classify(value) | NAN * np.isnan(a.wide).any(axes, keepdims=True)
        return Enclosure(a.arithmetic, value, ZERO, np.asarray(kinds))

    return Bounded(kept_shape(x, axes), x.arithmetic, compute, [x])


def goes_to_winners(
    got: Array, wins: Array, dout: Array, is_nan: Array, axes: tuple[int, ...], slack: Array
) -> Array:
    """Whether each winner gets all of `dout`, or they share it. `slack` is for rounding shares."""
    got, dout = got.astype(np.float64), dout.astype(np.float64)
    count = wins.sum(axes, keepdims=True)
    slack = (count > 1) * (slack[0] * np.abs(dout) + slack[1] * count)
    each_whole = (~wins | (got == dout)).all(axes, keepdims=True)
    part = (got * np.sign(dout) >= 0) & (np.abs(got) <= np.abs(dout))
    total = np.where(wins, got, 0).astype(np.longdouble).sum(axes, keepdims=True)
    right = np.where(wins, each_whole | part & (np.abs(total - dout) <= slack), got == 0)
    shows = (wins & ~np.isfinite(got)).any(axes, keepdims=True) & ~(np.abs(got) * ~wins > 0)
    return np.asarray(np.where(np.isfinite(dout), right, shows) | is_nan)


def _reduce(
    x: Bounded, axes: tuple[int, ...], keepdim: bool, pick: np.ufunc, call: Call
) -> Bounded:
    if not count_of(x, axes):
        raise Unjudged("the extreme of no elements is not defined")
    causes = call.causes
    if STARTS_FROM_FINITE.name in causes:
        start = float(finfo(x.dtype).max) * (-1 if pick is np.fmax else 1)
        x = where(x == start * np.inf, start, x)
    y = _extreme(x, axes, pick)
    shape = reduced(y, axes, keepdim, ()).shape

    def gradient(dout: Bounded) -> Bounded:
        wins = exactly(np.equal, bool, x, y)
        # A kernel that passed over a NaN must also do so in its gradient.
        is_nan = exactly(np.isnan, bool, x).max(axes)
        if (out := ties.returned(call, "out", shape)) is not None:
            is_nan = worked_out(y.shape, bool, np.isnan, out)
        how = x.arithmetic
        rounding = 2 * DIVISION_ULPS * how.unit + 2 * how.storage  # of the count, and of the share
        given = wins, dout, is_nan, axes, np.array([rounding, how.least], np.float64)
        return ties.choice(where(wins, dout, 0), "a share among ties", goes_to_winners, *given)

    return reduced(with_gradient(y, x, gradient), axes, keepdim, causes)


@noted(ALONG_AXES, EQUAL_EXTREMES)
@operator(x=ORDERED, axis=AXES, causes=CAUSES, copies=True, has_choice=holds_nan)
def max_(x: Bounded, axis: tuple[int, ...], call: Call, keepdim: bool = False) -> Bounded:
    """The largest element along the axes. Beside a NaN: NaN, or the largest number."""
    return _reduce(x, axis, keepdim, np.fmax, call)


@noted(ALONG_AXES, EQUAL_EXTREMES)
@operator(x=ORDERED, axis=AXES, causes=CAUSES, copies=True, has_choice=holds_nan)
def min_(x: Bounded, axis: tuple[int, ...], call: Call, keepdim: bool = False) -> Bounded:
    """The least element along the axes. Beside a NaN: NaN, or the least number."""
    return _reduce(x, axis, keepdim, np.fmin, call)
