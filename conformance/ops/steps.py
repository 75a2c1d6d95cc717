"""Functions that go in steps: floor, ceil, round and sign."""

import math
from collections.abc import Container
from functools import partial

import numpy as np

from conformance.arrays import FLOATS, Array, finfo
from conformance.numerics.array import Bounded, Undefined, apply, either, like
from conformance.numerics.conversions import hypot, paired, parts
from conformance.numerics.elementwise import SIGN, Function
from conformance.numerics.functions import exactly, where
from conformance.numerics.gradients import with_gradient
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Param, Unjudged
from conformance.ops.pointwise import pointwise
from conformance.ops.signature import NUMBERS, Tensor

FLAT = "The gradient is 0. Where `dout` is not finite, it may also be NaN."
NO_INTEGERS = "Integers are open, since Paddle documents a float32 result and gives an integer one."


def _flat(y: Bounded, x: Bounded) -> Bounded:
    """Its gradient is 0. A kernel may get that by multiplying."""
    return with_gradient(y, x, lambda dout: either(like(dout, 0).broadcast_to(*x.shape), dout * 0))


# Of integers, Paddle documents a float32 result and gives an integer one.
@noted(FLAT, NO_INTEGERS)
@pointwise
@operator(x=Tensor(dtypes=FLOATS), jumps=True)
def floor(x: Bounded) -> Bounded:
    """The largest whole number that is not above `x`."""
    return _flat(apply(Function(np.floor), [x]), x)


@noted(FLAT, NO_INTEGERS)
@pointwise
@operator(x=Tensor(dtypes=FLOATS), jumps=True)
def ceil(x: Bounded) -> Bounded:
    """The least whole number that is not below `x`."""
    return _flat(apply(Function(np.ceil), [x]), x)


def _ties_away(x: Array) -> Array:
    whole = np.trunc(x)
    return np.where(np.abs(x - whole) == 0.5, whole + np.sign(x), np.rint(x))


def _to_multiple(step: int, x: Array) -> Array:
    below, rest = np.divmod(x.astype(np.int64), step)
    up = (2 * rest > step) | ((2 * rest == step) & (below % 2 == 1))
    return np.asarray((below + up) * step).astype(x.dtype)


def _rounded(x: Bounded, decimals: int, nearest: Function) -> Bounded:
    if decimals > 0:
        return apply(nearest, [x * 10.0**decimals]) / 10.0**decimals
    if decimals < 0:
        return apply(nearest, [x / 10.0**-decimals]) * 10.0**-decimals
    return apply(nearest, [x])


@noted(FLAT)
@pointwise
@operator(
    x=Tensor(dtypes=NUMBERS),
    decimals=Param(0, "integer", examples=(0, 1, 2, 3, 6, -1, -2)),
    causes=[
        Cause("ties-away-from-zero", "rounds a half away from zero, not to the even neighbour"),
        Cause("decimals-ignored", "rounds to whole numbers", lambda call: call["decimals"]),
    ],
    jumps=True,
)
def round_(x: Bounded, decimals: int, causes: Container[str]) -> Bounded:
    """The nearest multiple of `10^-decimals`, and the even one at a tie.

    Complex numbers are rounded part by part. With `decimals`, either neighbour passes within
    rounding of a tie, and the result may be infinite where `x * 10^decimals` overflows.

    Open: a type that cannot hold `10^|decimals|`.
    """
    how = x.arithmetic
    decimals = 0 if "decimals-ignored" in causes else decimals
    if not how.rounds and decimals >= 0:
        return x
    largest = float(finfo(how.real).max) if how.rounds else np.iinfo(x.dtype).max
    if abs(decimals) > math.log10(largest):
        raise Unjudged(f"{x.dtype} cannot hold 10 to the power of {abs(decimals)}")
    if not how.rounds:
        return exactly(partial(_to_multiple, 10**-decimals), x.dtype, x)
    nearest = Function(_ties_away if "ties-away-from-zero" in causes else np.rint)
    if x.dtype.kind == "c":
        return _flat(paired(*(_rounded(part, decimals, nearest) for part in parts(x))), x)
    return _flat(_rounded(x, decimals, nearest), x)


def _disputed_gradient(dout: Bounded) -> Bounded:
    raise Undefined("the gradient of a complex sign is not defined")


@noted(FLAT)
@pointwise
@operator(x=Tensor(dtypes=NUMBERS), jumps=True)
def sign(x: Bounded) -> Bounded:
    """-1, 0 or 1, and `x / abs(x)` of a complex number. NaN may give NaN or 0.

    Open: the gradient of complex data.
    """
    if not x.arithmetic.rounds:
        return exactly(np.sign, x.dtype, x)
    if x.dtype.kind == "c":
        real, imag = parts(x)
        length = where((real == 0) * (imag == 0), 1, hypot(real, imag))
        return with_gradient(paired(real / length, imag / length), x, _disputed_gradient)
    return _flat(either(apply(SIGN, [x]), (x > 0) - (x < 0)), x)  # of NaN: NaN, or 0
