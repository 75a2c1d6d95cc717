"""Smooth activations.

Far out, each is 0 or x, and its slope 0 or 1, to every digit of float64. The formulas clip x there,
or it would magnify the bound of a factor that has long stopped changing.
"""

import math
import random
from collections.abc import Container
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import Array, working_type
from conformance.numerics.array import Bounded, deferred, either, like
from conformance.numerics.functions import (
    erf,
    erfc,
    exactly,
    exp,
    log,
    log1p,
    maximum,
    minimum,
    sqrt,
    tanh,
    where,
)
from conformance.numerics.gradients import with_gradient
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.kinks import (
    ALL_DIGITS,
    AT_INFINITY,
    FINITE_ARGUMENTS,
    GRADIENT_OVERFLOWS,
    PRODUCT_OVERFLOWS,
    clipped,
    or_nan,
    piecewise,
    require_numbers,
    with_slope,
)
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Draft, Param, Unjudged, require
from conformance.ops.signature import Tensor

FAR_OUT = """
Far from 0, the gate has stopped changing in every digit of float64, and the bound does not grow
with it. So a gate that never quite reaches 0 or 1 fails at a large enough `x`.
"""

LOWEST, HIGHEST = -800, 64  # x exp(x) is below the least float64; x exp(-x) is below 2^-86
GELU_ENDS = 10  # x times the normal density is below 2^-70
CUBIC = 0.044715
SIGMOID_CANCELS = Cause(
    "sigmoid-cancels", "takes a difference from 1 or 1/2, which loses small results"
)
SOFTPLUS_CANCELS = Cause(
    "softplus-cancels", "adds exp(x) to 1 before the logarithm, which loses small results"
)
SILU_CAUSES = [
    SIGMOID_CANCELS,
    Cause(
        "slope-from-exp",
        "takes the gradient from x * exp(-x), which overflows below -84 in float32",
        group="slope",
        only="gradient",
    ),
    Cause(
        "slope-cancels",
        "takes the gradient from 1 + x - silu(x), which loses the 1 for a large x",
        lambda call: (call["x"] > HIGHEST).any(),
        group="slope",
        only="gradient",
    ),
]


def _sigmoid(x: Bounded, causes: Container[str] = ()) -> Bounded:
    e = exp(-abs(x))
    y = (1 + tanh(x / 2)) / 2 if "sigmoid-cancels" in causes else where(x < 0, e, 1) / (1 + e)
    return with_gradient(y, x, lambda dout: dout * y * (1 - y))


@noted(ALL_DIGITS)
@operator(x=Tensor(), causes=[SIGMOID_CANCELS])
def sigmoid(x: Bounded, causes: Container[str]) -> Bounded:
    """`1 / (1 + exp(-x))`.

    The gradient may be taken from the output, as `y * (1 - y)`, so it is held to an absolute error.
    """
    return _sigmoid(x, causes)


def _cancelled_one(x: Array) -> Array:
    wide = x.astype(working_type(x.dtype))
    return np.asarray(1 + wide - wide)


def _silu(x: Bounded, causes: Container[str]) -> Bounded:
    near = clipped(x, LOWEST, HIGHEST)
    gate = _sigmoid(near, causes)

    def gradient(dout: Bounded) -> Bounded:
        if "slope-from-exp" in causes:
            e = exp(-x)
            return dout * (1 / (1 + e) * (1 + x * e / (1 + e)))
        factor = 1 + near * (1 - gate)
        if "slope-cancels" in causes:
            factor = where(x > HIGHEST, exactly(_cancelled_one, x.dtype, x), factor)
        return or_nan(dout * gate * factor, x, np.isinf)

    return with_gradient(or_nan(maximum(x, LOWEST) * gate, x, np.isneginf), x, gradient)


@noted(ALL_DIGITS, AT_INFINITY, FAR_OUT)
@operator(x=Tensor(), causes=SILU_CAUSES)
def silu(x: Bounded, causes: Container[str]) -> Bounded:
    """`x * sigmoid(x)`.

    Paddle's `inplace` is no parameter here, since a kernel must not change its input.
    """
    return _silu(x, causes)


def _fit_halves(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    if rng.random() < 0.05:
        return
    if "y" in shapes:
        shapes["y"] = list(shapes["x"])
    elif shapes["x"]:
        shapes["x"][-1] *= 2


@noted(ALL_DIGITS, FAR_OUT)
@operator(
    x=Tensor(),
    y=Tensor(optional=True),
    rules={"halves": "without y, x has no last axis of even length"},
    causes=[
        *SILU_CAUSES,
        PRODUCT_OVERFLOWS,
        Cause("halves-swapped", "takes the silu of y, and multiplies it by x"),
    ],
    adjust=_fit_halves,
)
def swiglu(x: Bounded, y: Bounded | None, causes: Container[str]) -> Bounded:
    """`silu(x) * y`. Without `y`, the two are the halves of the last axis of `x`.

    Open: inputs that differ in shape but would broadcast.
    """
    if y is None:
        require(x.ndim and x.shape[-1] % 2 == 0, "halves")
        half = x.shape[-1] // 2
        x, y = (x.take(deferred((half,), np.arange, k, k + half), -1) for k in (0, half))
    if "halves-swapped" in causes:
        x, y = y, x
    out = x * y / (1 + exp(-x)) if "product-overflows" in causes else _silu(x, causes) * y
    if x.shape != y.shape:
        raise Unjudged("it is not defined whether x and y broadcast")
    return out


def _is_approximate(stated: Any) -> bool:
    if not isinstance(stated, bool | str):
        raise Unjudged("an approximate that is neither a flag nor a word is not defined")
    require(stated in (False, True, "none", "tanh"), "approximate")
    return stated in (True, "tanh")


def _asks_for_tanh(call: Call) -> bool:
    return _is_approximate(call["approximate"])


def _twice_the_gate(x: Bounded, approximate: bool) -> tuple[Bounded, Bounded]:
    """And its derivative."""
    scale = either(like(x, math.sqrt(2 / math.pi)), sqrt(like(x, 2 / math.pi)))
    if not approximate:
        z = x / math.sqrt(2)
        return either(1 + erf(z), erfc(-z)), scale * exp(-0.5 * (x * x))
    t = tanh(scale * (x + CUBIC * (x * x * x)))
    return 1 + t, (1 - t * t) * (scale * (1 + 3 * CUBIC * (x * x)))


@noted(AT_INFINITY, FAR_OUT)
@operator(
    x=Tensor(),
    approximate=Param(False, spellings=("none", "tanh"), examples=(True, True, "none", "tanh")),
    rules={"approximate": "approximate is a word other than none and tanh"},
    causes=[
        Cause(
            "tanh-for-erf",
            "takes the approximation by tanh where it is not asked for",
            lambda call: not _asks_for_tanh(call),
            group="form",
        ),
        Cause("erf-for-tanh", "ignores approximate", _asks_for_tanh, group="form"),
        Cause("sigmoid-for-erf", "takes x * sigmoid(1.702 * x)", group="form"),
        PRODUCT_OVERFLOWS,
        replace(GRADIENT_OVERFLOWS, applies=_asks_for_tanh),
    ],
)
def gelu(x: Bounded, approximate: bool | str, causes: Container[str]) -> Bounded:
    """`x/2 * (1 + erf(x / sqrt(2)))`, or its approximation by tanh.

    If `approximate` is true or `tanh`, then `tanh(sqrt(2/pi) * (x + 0.044715 * x^3))` stands in for
    the erf. A kernel may take `1 + erf(z)` as `erfc(-z)`. The documented formula cancels, so the
    negative tail is held only to an absolute error. A result that the type can hold must not
    overflow on the way.

    Open: an `approximate` that is neither a flag nor a word.
    """
    by_tanh = _is_approximate(approximate) or "tanh-for-erf" in causes
    if "sigmoid-for-erf" in causes:
        return x * _sigmoid(1.702 * x)
    near, floored = clipped(x, -GELU_ENDS, GELU_ENDS), maximum(x, -GELU_ENDS)
    gate, rise = _twice_the_gate(near, by_tanh and "erf-for-tanh" not in causes)
    y = floored * gate * 0.5 if "product-overflows" in causes else 0.5 * floored * gate
    slope = gate + near * rise
    if "gradient-overflows" in causes:
        slope = slope + x * x * 0
    y = or_nan(y, x, np.isneginf)
    return with_gradient(y, x, lambda dout: or_nan(0.5 * dout * slope, x, np.isinf))


def _softplus(x: Bounded, causes: Container[str]) -> Bounded:
    """Past HIGHEST it rises as x does."""
    if "exp-overflows" in causes:
        return log(1 + exp(x)) if "softplus-cancels" in causes else log1p(exp(x))
    if "softplus-adds-x" in causes:
        near = maximum(x, -87)  # exp(-x) must fit float32
        return near + log(1 + exp(-near))
    e = exp(minimum(x, HIGHEST))
    return (log(1 + e) if "softplus-cancels" in causes else log1p(e)) + maximum(x - HIGHEST, 0)


@noted(ALL_DIGITS, FINITE_ARGUMENTS)
@operator(
    x=Tensor(),
    beta=Param(1, "number", examples=(0.3, 2, 10.0)),
    threshold=Param(20, "number", examples=(0.5, 5, 15.0, 200)),
    causes=[
        SOFTPLUS_CANCELS,
        Cause(
            "softplus-adds-x",
            "takes x + log(1 + exp(-x)), which cancels for a negative x",
            only="forward",
        ),
        Cause(
            "exp-overflows",
            "takes exp of all that is below the threshold, however high that is",
            lambda call: call["threshold"] > HIGHEST,
        ),
        Cause("threshold-ignored", "takes the logarithm above the threshold too", group="limit"),
        Cause(
            "threshold-before-beta",
            "compares x with the threshold, and not beta * x",
            lambda call: call["beta"] != 1,
            group="limit",
        ),
    ],
)
def softplus(x: Bounded, beta: float, threshold: float, causes: Container[str]) -> Bounded:
    """`x` where `beta * x > threshold`, else `log1p(exp(beta * x)) / beta`.

    At the threshold, the gradient may be anything between the slopes of the two sides.

    Open: a `beta` that is not positive.
    """
    require_numbers(beta, threshold)
    if beta <= 0:
        raise Unjudged("a beta that is not positive is not defined")
    scaled = x * beta
    curve, slope = _softplus(scaled, causes) / beta, _sigmoid(scaled)
    if "exp-overflows" in causes:
        slope = slope + exp(scaled) * 0
    if "threshold-ignored" in causes:
        return with_slope(curve, x, slope)
    position = x if "threshold-before-beta" in causes else scaled
    y = where(position > threshold, x, curve)
    return with_slope(y, x, piecewise(position, [threshold], [slope, 1]))


@noted(ALL_DIGITS, AT_INFINITY, FAR_OUT)
@operator(
    x=Tensor(),
    causes=[
        SOFTPLUS_CANCELS,
        Cause(
            "mish-cancels",
            "subtracts 1 from the square of 1 + exp(x), which loses small results",
            only="forward",
        ),
    ],
)
def mish(x: Bounded, causes: Container[str]) -> Bounded:
    """`x * tanh(softplus(x))`."""
    near = clipped(x, LOWEST, HIGHEST)
    soft = _softplus(near, causes)
    gate = tanh(soft)
    if "mish-cancels" in causes:
        root = 1 + exp(minimum(near, 40))  # whose square must fit float32
        gate = (root * root - 1) / (root * root + 1)
    rise = 1 - exp(-soft) if "softplus-cancels" in causes else _sigmoid(near)
    slope = or_nan(gate + near * (1 - gate * gate) * rise, x, np.isinf)
    y = or_nan(maximum(x, LOWEST) * gate, x, np.isneginf)
    return with_gradient(y, x, lambda dout: dout * slope)
