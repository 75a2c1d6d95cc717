"""Where in the input each output index samples, and how far rounding may move that."""

import math

import numpy as np

from conformance.arrays import Array, roundoff
from conformance.ops.resize.plan import Axis

# The ways a kernel can evaluate `ratio * (i + 0.5) - 0.5` in a narrow type.
FORMULAS = ("multiply", "fused", "wide-product", "divide", "narrow-scale")

_ROUND = {
    "floor": np.floor,
    "ceil": np.ceil,
    "half-even": np.rint,
    "half-up": lambda c: np.floor(c + 0.5),
    "half-down": lambda c: np.ceil(c - 0.5),
}


def coordinates(axis: Axis) -> tuple[Array, Array]:
    """The source coordinate of each output index, and the bound `4u(|c| + 1)` on its error."""
    wide = np.longdouble if axis.double and axis.family != "nearest" else np.float64
    before = 0.0 if axis.origin in ("asymmetric", "corners") else 0.5
    after = 0.5 if axis.origin in ("centres", "symmetric") else 0.0
    steps = np.arange(axis.m, dtype=wide) + before
    if axis.emulated:
        return _emulated(axis, steps, after).astype(wide), np.zeros(axis.m, wide)
    numerator, denominator = axis.ratio
    exact = steps * numerator / denominator - after
    if axis.origin == "symmetric":
        exact += (axis.n - axis.m * numerator / denominator) / 2
    unit = roundoff(np.dtype(np.float64 if axis.double else np.float32))
    if axis.double and axis.family != "nearest":
        unit += roundoff(np.dtype(wide))  # ours, where long double is no wider than double
    return exact, 4 * unit * (np.abs(exact) + 1)


def _emulated(axis: Axis, steps: Array, after: float) -> Array:
    assert axis.emulated
    narrow, formula = np.dtype(axis.emulated[0]).type, axis.emulated[1]
    numerator, denominator = axis.ratio
    ratio = narrow(numerator / denominator)
    if formula == "narrow-scale":
        ratio = narrow(numerator / float(narrow(denominator)))
    if formula in ("fused", "wide-product"):
        wide = steps.astype(np.float64) * float(ratio) - after
        c = wide.astype(narrow) if formula == "fused" else wide
    elif formula == "divide" and numerator:
        c = steps.astype(narrow) / narrow(denominator / numerator) - narrow(after)
    else:
        c = steps.astype(narrow) * ratio - narrow(after)
    return np.nan_to_num(c, posinf=axis.n)


def nearest_indices(axis: Axis) -> tuple[Array, Array]:
    """The index that each output copies, and the other one that it may copy at a tie."""
    exact, error = coordinates(axis)
    numerator, denominator = axis.ratio
    if numerator == 0 or math.frexp(denominator / numerator)[0] == 0.5:
        error = np.zeros_like(error)  # a power of two: no operation rounds
    elif axis.origin in ("asymmetric", "corners"):
        error[0] = 0  # nor does multiplying by zero
    moved = np.stack([exact, exact - error, exact + error])
    chosen, low, high = np.clip(_ROUND[axis.rounding](moved), 0, axis.n - 1).astype(np.intp)  # type: ignore[operator]
    return chosen, np.where(low == chosen, high, low)
