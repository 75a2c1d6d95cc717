"""Elementary functions of one input, and tests of its elements."""

import math
from collections.abc import Callable, Container, Mapping
from functools import reduce
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, FLOATS, INTEGERS, Array, finfo
from conformance.numerics import functions
from conformance.numerics.array import Bounded, apply, bounded, either
from conformance.numerics.conversions import converted, hypot, parts
from conformance.numerics.elementwise import Function, own_radius
from conformance.numerics.functions import exactly, where
from conformance.numerics.gradients import with_gradient
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause
from conformance.ops.pointwise import pointwise, without_gradient
from conformance.ops.signature import NUMBERS, Tensor

REAL_FUNCTION = """
Integers are converted to float32 first. Infinities and NaN are those of IEEE 754, and a zero may
have either sign.
"""

REAL = Tensor(dtypes=(*FLOATS, *INTEGERS))
NUMBER = Tensor(dtypes=NUMBERS)
TESTED = Tensor(dtypes=DTYPES, differentiable=False)


def _holds_tiny(call: Call) -> bool:
    x = call["x"]
    return x.dtype == np.float32 and bool(((x != 0) & (np.abs(x) < 1e-35)).any())


FROM_ESTIMATE = Cause(
    "root-from-estimate",
    "refines, in whole vectors, an estimate of 1/sqrt(x) that takes subnormals as zero",
    lambda call: call["x"].dtype == np.float32,
    variants=(8, 16, 4, 1),  # the elements of a vector
)
ANGLE_ROUNDED = Cause(
    "angle-rounded", "reduces the angle with no more digits than the data has", blurs=True
)
NUMERATOR_UNDERFLOWS = Cause(
    "numerator-underflows",
    "divides two small polynomials, and so loses digits of a tiny result",
    _holds_tiny,
    only="forward",
)
OVERFLOWS_EARLY = Cause(
    "exp-overflows-early", "gives infinity from 2^127.5 on, and for NaN", only="forward"
)
ERF_CANCELS = Cause(
    "erf-cancels",
    "subtracts a polynomial times exp(-x²) from 1, which loses small results",
    only="forward",
)
# Of formula 7.1.26 of Abramowitz and Stegun, the highest power first.
ERF_STEP, ERF_TERMS = 0.3275911, (1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592)
# The constant terms of the denominators in Eigen's rational approximations.
DENOMINATORS = {"tanh": 4.89352518554385e-03, "erf": -1.42647390514189e-02}


def _floating(x: Bounded) -> Bounded:
    return x if x.arithmetic.rounds else converted(x, np.float32)


def _in_vector(x: Bounded, width: int) -> Bounded:
    return bounded(np.arange(x.size).reshape(x.shape) < x.size // width * width)


def _estimated(y: Bounded, x: Bounded, width: int, ends: Callable[[Array], Array]) -> Bounded:
    """In whole vectors, zeros, subnormals and infinities give `ends(x)` and not `y`."""
    is_end = (abs(x) < float(finfo(x.dtype).smallest_normal)) + (x == math.inf)
    return where(_in_vector(x, width), where(is_end, exactly(ends, x.dtype, x), y), y)


def _sqrt_of_ends(x: Array) -> Array:
    return np.select([x == np.inf, x < 0], [np.nan, np.inf], 0)


def _rsqrt_of_ends(x: Array) -> Array:
    return np.where(x == np.inf, 0, np.copysign(np.inf, x))


def _angle(x: Bounded, causes: Container[str]) -> Bounded:
    x = _floating(x)
    if ANGLE_ROUNDED.name not in causes:
        return x
    return apply(Function(np.positive, 1, own_radius), [x], lambda g, y: g)


def _as_quotient(y: Bounded, name: str, causes: Container[str]) -> Bounded:
    return y * DENOMINATORS[name] / DENOMINATORS[name] if NUMERATOR_UNDERFLOWS.name in causes else y


@pointwise
@operator(
    x=NUMBER,
    causes=[
        Cause(
            "abs-gradient-divides",
            "takes the sign as x / |x|, which is NaN at an infinity",
            lambda call: np.isinf(call["x"]).any(),
            only="gradient",
        )
    ],
)
def abs_(x: Bounded, causes: Container[str]) -> Bounded:
    """The magnitude of `x`. Integers wrap.

    That of a complex number is real, and may be off by 4 ULPs, which is OpenCL's budget for
    `hypot`. The gradient at 0 is 0.
    """
    if x.dtype.kind == "c":
        return hypot(*parts(x))
    if "abs-gradient-divides" in causes:
        return with_gradient(abs(x), x, lambda dout: where(x == 0, 0, dout * (x / abs(x))))
    return abs(x)


@pointwise
@operator(x=NUMBER)
def neg(x: Bounded) -> Bounded:
    """`-x`. Integers wrap."""
    return -x


@pointwise
@operator(x=NUMBER)
def square(x: Bounded) -> Bounded:
    """`x * x`. Integers wrap."""
    return with_gradient(x * x, x, lambda dout: either(dout * 2 * x.conj(), dout * (2 * x.conj())))


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL)
def reciprocal(x: Bounded) -> Bounded:
    """`1 / x`."""
    x = _floating(x)
    y = 1 / x
    return with_gradient(y, x, lambda g: -either(g * y * y, g * (y * y), g / (x * x)))


SQUARE_FLUSHED = Cause(
    "estimate-square-flushed",
    "flushes the square of an estimate of 1/sqrt(x), so a root past 2^63 is too large by half",
    FROM_ESTIMATE.applies,
    variants=FROM_ESTIMATE.variants,
    only="forward",
)


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL, causes=[FROM_ESTIMATE, SQUARE_FLUSHED])
def sqrt(x: Bounded, causes: Mapping[str, Any]) -> Bounded:
    """The square root of `x`."""
    x = _floating(x)
    y = functions.sqrt(x)
    if width := causes.get(SQUARE_FLUSHED.name):
        rough = either(*(1.5 * y * (1 + error) for error in (-(2**-11), 2**-11)))
        y = where(_in_vector(x, width), where(x > 2.0**126, rough, y), y)
    if width := causes.get(FROM_ESTIMATE.name):
        y = _estimated(y, x, width, _sqrt_of_ends)
    return with_gradient(y, x, lambda dout: either(dout * (0.5 / y), dout * 0.5 / y))


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL, causes=[FROM_ESTIMATE])
def rsqrt(x: Bounded, causes: Mapping[str, Any]) -> Bounded:
    """`1 / sqrt(x)`, in one step or in two."""
    x = _floating(x)
    y = either(functions.rsqrt(x), 1 / functions.sqrt(x))
    if width := causes.get(FROM_ESTIMATE.name):
        y = _estimated(y, x, width, _rsqrt_of_ends)
    return with_gradient(y, x, lambda g: either(-0.5 * g * y * y * y, -0.5 * g * (y * y * y)))


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL, causes=[OVERFLOWS_EARLY])
def exp(x: Bounded, causes: Container[str]) -> Bounded:
    """e to the power `x`. A subnormal result may be flushed to zero."""
    x = _floating(x)
    y = functions.exp(x)
    return where(x < 127.5 * math.log(2), y, math.inf) if OVERFLOWS_EARLY.name in causes else y


@noted(REAL_FUNCTION)
@pointwise
@operator(
    x=REAL, causes=[Cause("expm1-cancels", "subtracts 1 from exp(x), which loses small results")]
)
def expm1(x: Bounded, causes: Container[str]) -> Bounded:
    """`exp(x) - 1`, with all the digits of a small result."""
    x = _floating(x)
    return functions.exp(x) - 1 if "expm1-cancels" in causes else functions.expm1(x)


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL)
def log(x: Bounded) -> Bounded:
    """The natural logarithm of `x`."""
    return functions.log(_floating(x))


def _logarithm(x: Bounded, base: int) -> Bounded:
    unit = math.log(base)
    y = functions.log(x) / unit
    return either(y, with_gradient(y, x, lambda dout: dout / (x * unit)))


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL)
def log2(x: Bounded) -> Bounded:
    """The logarithm to base 2, with the bound of `log(x) / log(2)`."""
    return _logarithm(_floating(x), 2)


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL)
def log10(x: Bounded) -> Bounded:
    """The logarithm to base 10, with the bound of `log(x) / log(10)`."""
    return _logarithm(_floating(x), 10)


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL, causes=[Cause("log1p-cancels", "rounds 1 + x first, which loses small results")])
def log1p(x: Bounded, causes: Container[str]) -> Bounded:
    """`log(1 + x)`, with all the digits of a small result."""
    x = _floating(x)
    return functions.log(1 + x) if "log1p-cancels" in causes else functions.log1p(x)


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL, causes=[ANGLE_ROUNDED])
def sin(x: Bounded, causes: Container[str]) -> Bounded:
    """The sine of `x`, in radians."""
    return functions.sin(_angle(x, causes))


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL, causes=[ANGLE_ROUNDED])
def cos(x: Bounded, causes: Container[str]) -> Bounded:
    """The cosine of `x`, in radians."""
    return functions.cos(_angle(x, causes))


@noted(REAL_FUNCTION)
@pointwise
@operator(
    x=REAL,
    causes=[
        Cause("tanh-cancels", "takes 1 - 2 / (exp(2x) + 1), which loses small results", blurs=True),
        NUMERATOR_UNDERFLOWS,
    ],
)
def tanh(x: Bounded, causes: Container[str]) -> Bounded:
    """The hyperbolic tangent of `x`."""
    x = _floating(x)
    if "tanh-cancels" not in causes:
        return _as_quotient(functions.tanh(x), "tanh", causes)
    y = 1 - 2 / (functions.exp(2 * x) + 1)
    return with_gradient(y, x, lambda dout: dout * (1 - y * y))


def _erf_from_one(x: Bounded) -> Bounded:
    t = 1 / (1 + ERF_STEP * abs(x))
    rest = reduce(lambda total, term: (total + term) * t, ERF_TERMS[1:], ERF_TERMS[0] * t)
    size = 1 - rest * functions.exp(-(x * x))
    return where(x < 0, -size, size)


@noted(REAL_FUNCTION)
@pointwise
@operator(x=REAL, causes=[NUMERATOR_UNDERFLOWS, ERF_CANCELS])
def erf(x: Bounded, causes: Container[str]) -> Bounded:
    """The error function of `x`."""
    if ERF_CANCELS.name in causes:
        return _erf_from_one(_floating(x))
    return _as_quotient(functions.erf(_floating(x)), "erf", causes)


@without_gradient
@operator(x=TESTED, copies=True)
def isnan(x: Bounded) -> Bounded:
    """Whether each element is NaN."""
    return exactly(np.isnan, bool, x)


@without_gradient
@operator(x=TESTED, copies=True, causes=[Cause("nan-as-infinity", "says that a NaN is infinite")])
def isinf(x: Bounded, causes: Container[str]) -> Bounded:
    """Whether each element is infinite."""
    if "nan-as-infinity" in causes:
        return exactly(lambda each: ~np.isfinite(each), bool, x)
    return exactly(np.isinf, bool, x)


@without_gradient
@operator(x=TESTED, copies=True)
def isfinite(x: Bounded) -> Bounded:
    """Whether each element is neither infinite nor NaN."""
    return exactly(np.isfinite, bool, x)


@without_gradient
@operator(x=TESTED, copies=True)
def logical_not(x: Bounded) -> Bounded:
    """Whether each element is zero. NaN is not zero."""
    return exactly(np.logical_not, bool, x)


@without_gradient
@operator(x=Tensor(dtypes=(*INTEGERS, "bool"), differentiable=False), copies=True)
def bitwise_not(x: Bounded) -> Bounded:
    """Each bit of `x`, inverted."""
    return exactly(np.invert, x.dtype, x)
