"""What activations share: slopes that jump, and inputs that are not finite."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.numerics.array import Bounded, Operand, either, like
from conformance.numerics.functions import exactly, maximum, minimum, where
from conformance.numerics.gradients import with_gradient
from conformance.ops.operator import Cause, Unjudged

PIECES = """
At a kink, the gradient may be anything between the slopes of the two sides, since Paddle documents
none. At NaN it may be NaN, or a slope no steeper than 1 or than the pieces. On a flat piece, a
`dout` that is not finite may give NaN or 0.
"""
ALL_DIGITS = """
A small result must have all its digits, and a result that the type can hold must not overflow on
the way.
"""
AT_INFINITY = "At -inf the result may be 0 or NaN. The gradient may be NaN at both infinities."
FINITE_ARGUMENTS = "A numeric parameter that is not finite in float32 leaves the call open."

LARGEST_ARGUMENT = float(np.finfo(np.float32).max)  # models hold such numbers as float32
PRODUCT_OVERFLOWS = Cause(
    "product-overflows",
    "multiplies before it divides, so the largest inputs overflow",
    only="forward",
)
GRADIENT_OVERFLOWS = Cause(
    "gradient-overflows",
    "multiplies a term that has overflowed by 0, so the largest x get a gradient of NaN",
    only="gradient",
)


def require_numbers(*arguments: Any) -> None:
    if not all(type(each) in (int, float) and abs(each) <= LARGEST_ARGUMENT for each in arguments):
        raise Unjudged("an argument that is not a finite float32 number is not defined")


def clipped(x: Bounded, low: float, high: float) -> Bounded:
    return minimum(maximum(x, low), high)


def is_nan(x: Bounded) -> Bounded:
    return exactly(np.isnan, bool, x)


def or_nan(y: Bounded, x: Bounded, test: Callable[[Array], Array]) -> Bounded:
    """At the infinities that `test` picks, `y` is a limit, and the formula is 0 times infinity."""
    return either(y, where(exactly(test, bool, x), x * 0, y))


def between(a: Bounded, b: Bounded) -> Bounded:
    return either((a + b) * 0.5, a, b)


def piecewise(position: Bounded, kinks: Sequence[float], slopes: Sequence[Operand]) -> Bounded:
    """One slope for each piece. At a kink it is anything between those of the two sides."""
    pieces = [like(position, each) for each in slopes]
    slope = pieces[0]
    for kink, (left, right) in zip(kinks, pairwise(pieces), strict=True):
        slope = where(position < kink, slope, where(position > kink, right, between(left, right)))
    return slope


def masked(dout: Bounded, slope: Bounded) -> Bounded:
    """Where the slope is 0, a kernel may multiply by it, or pass nothing on."""
    product = dout * slope
    return either(product, where(abs(slope) <= 0, 0, product))


def piecewise_gradient(dout: Bounded, x: Bounded, slope: Bounded) -> Bounded:
    """A NaN fails every comparison, so a kernel may give it the slope of any piece, or none."""
    return masked(dout, where(is_nan(x), either(x, like(x, 1), slope), slope))


def with_slope(y: Bounded, x: Bounded, slope: Bounded) -> Bounded:
    return with_gradient(y, x, lambda dout: piecewise_gradient(dout, x, slope))
