"""Functions of one input and two numbers: clip and scale."""

import math
import random
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import FLOATS, INTEGERS, DType, finfo, is_float
from conformance.numerics.array import Bounded, either, like
from conformance.numerics.conversions import converted
from conformance.numerics.functions import exp, maximum, minimum, tanh, where
from conformance.numerics.gradients import with_gradient
from conformance.ops.arguments import plain
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.operator import Call, Cause, Disputed, Draft, Operator, Param, Unjudged
from conformance.ops.pointwise import pointwise
from conformance.ops.rectifiers import NAN_DROPPED
from conformance.ops.signature import NUMBERS, Tensor

REALS = (*FLOATS, *INTEGERS)
ABSENT_BOUND = "absent-bound-is-finite"
# Paddle's front end stays this far below the largest integer, to the nearest float32.
SHORT_OF_LARGEST = {"int32": 2**7, "int64": 2**39}


def _range(dtype: DType) -> tuple[float, float]:
    if is_float(dtype):
        return -float(finfo(dtype).max), float(finfo(dtype).max)
    return np.iinfo(dtype).min, np.iinfo(dtype).max


@np.errstate(over="ignore")
def _or_infinite(number: float, dtype: DType) -> float:
    """An infinity, if that is what the type makes of the number."""
    overflows = np.isinf(np.array(float(number)).astype(dtype))
    return math.copysign(math.inf, number) if overflows else number


def _bound_out_of_range(call: Call) -> str | None:
    if call["x"].dtype.name not in REALS:
        return None
    least, largest = _range(call["x"].dtype)
    stated = [np.ravel(plain(call[name]))[0] for name in ("min", "max") if call[name] is not None]
    if all(least <= each <= largest or math.isinf(each) for each in stated):
        return None
    return f"a bound is out of the range of {call['x'].dtype}"


def _refusable(op: Operator) -> Operator:
    return replace(pointwise(op), optional=_bound_out_of_range)


def _stand_ins(dtype: DType, variant: str | None) -> tuple[float, float]:
    """For the bounds that a call leaves out."""
    if variant is None:
        return -math.inf, math.inf
    if variant == "float32" and is_float(dtype):
        return _range(np.dtype(np.float32))
    least, largest = _range(dtype)
    return least, largest - SHORT_OF_LARGEST.get(dtype.name, 0)


def _held(bound: float, dtype: DType, wraps: bool) -> float:
    """The bound, or one that the type holds and that clips the same."""
    if is_float(dtype):
        return _or_infinite(bound, dtype)
    if wraps and math.isfinite(bound):
        return int(np.array(bound).astype(dtype))
    least, largest = _range(dtype)
    return sorted([least, bound, largest])[1]


def _clamped(x: Bounded, low: float, high: float) -> Bounded:
    """A kernel may multiply dout by a mask, which makes NaN of a clipped infinity."""
    y = maximum(x, low) if low > -math.inf else x
    y = minimum(y, high) if high < math.inf else y
    return either(y, with_gradient(y, x, lambda dout: dout * ((x >= low) * (x <= high))))


@_refusable
@operator(
    x=Tensor(dtypes=REALS),
    min=Param(None, "number", tensor="optional", examples=(0, -1, -0.3, 0.1, 1e-12, -100)),
    max=Param(None, "number", tensor="optional", examples=(1, 6, 0.1, 0.7, 100, 2**32 + 1)),
    causes=[
        Cause(
            ABSENT_BOUND,
            "clips at the type's largest number, or a little below, where no bound is given",
            lambda call: call["min"] is None or call["max"] is None,
            variants=("own", "float32"),
        ),
        NAN_DROPPED,
        Cause("bound-wraps", "wraps a bound into the integer type", _bound_out_of_range),
    ],
)
def clip(x: Bounded, min: float | None, max: float | None, causes: Mapping[str, Any]) -> Bounded:
    """`min(max(x, min), max)`. A NaN stays, and an absent bound clips nothing.

    Integers become float32 if a bound is a float. At a bound or a NaN, the gradient may be anything
    from 0 to `dout`.

    Optional: a bound out of the type's range.

    Open: a bound that is NaN, a `min` above `max`, and no integer of the type between the bounds.
    """
    low, high = _stand_ins(x.dtype, causes.get(ABSENT_BOUND))
    low, high = low if min is None else min, high if max is None else max
    if math.isnan(low) or math.isnan(high):
        raise Unjudged("a bound that is NaN is not defined")
    if low > high:
        raise Disputed("a min above the max is not defined")
    if not x.arithmetic.rounds and float in (type(min), type(max)):
        x = converted(x, np.float32)
    least, largest = _range(x.dtype)
    if not x.arithmetic.rounds and (low > largest or high < least):
        raise Unjudged(f"{x.dtype} holds no number between the bounds")
    if NAN_DROPPED.name in causes:
        x = where(x == x, x, -math.inf)
    wraps = "bound-wraps" in causes
    return _clamped(x, _held(low, x.dtype, wraps), _held(high, x.dtype, wraps))


def _sigmoid(x: Bounded) -> Bounded:
    e = exp(-abs(x))
    y = where(x < 0, e, 1) / (1 + e)
    return with_gradient(y, x, lambda dout: dout * y * (1 - y))


ACTIVATIONS: dict[str, Callable[[Bounded], Bounded]] = {
    "relu": lambda x: _clamped(x, 0, math.inf),
    "sigmoid": _sigmoid,
    "tanh": tanh,
}


def _mostly_plain(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    if rng.random() < 0.7:
        params["act"] = None


@pointwise
@operator(
    x=Tensor(dtypes=NUMBERS),
    scale=Param(1.0, "number", tensor="optional", examples=(2.0, -1.0, 3, 0.0, 0.1, 1e-3, -1e4)),
    bias=Param(0.0, "number", examples=(1.0, -2.0, 5, 0.3, 1e-5)),
    act=Param(None, "text", spellings=(*ACTIVATIONS, "softmax"), examples=tuple(ACTIVATIONS)),
    adjust=_mostly_plain,
    causes=[
        Cause(
            "bias-order-swapped",
            "does the opposite of what bias_after_scale says",
            lambda call: call["bias"],
        ),
        Cause(
            "bias-distributed",
            "takes scale * (x + bias) as scale * x + scale * bias, which cancels",
            lambda call: call["bias"] and not call["bias_after_scale"],
        ),
        Cause(
            "bias-in-float32",
            "holds the bias in float32, whatever the type of the data",
            lambda call: call["bias"] and call["x"].itemsize > 4,
        ),
        Cause(
            "unit-scale-dropped",
            "takes a scale of 1 for a copy, whatever the bias",
            lambda call: call["bias"],
            only="forward",
        ),
        Cause("act-drops-nan", "takes the relu of NaN as 0", lambda call: call["act"] == "relu"),
        Cause(
            "scale-overflows-half",
            "holds scale and bias in float16, where a large one is infinite",
            lambda call: call["x"].dtype == np.float16,
        ),
    ],
)
def scale(
    x: Bounded,
    scale: float,
    bias: float,
    causes: Container[str],
    bias_after_scale: bool = True,
    act: str | None = None,
) -> Bounded:
    """`scale * x + bias`, or `scale * (x + bias)` without `bias_after_scale`; then `act`.

    `act` is `relu`, `sigmoid` or `tanh`. Integers wrap.

    Open: a number that the type cannot hold, such as a fraction beside integers. Half types are
    held to the range of float32. Any other `act` is open too, since the documentation names softmax
    but no axis.
    """
    if act is not None and not (act in ACTIVATIONS and is_float(x.dtype)):
        raise Unjudged(f"the activation {act} is not defined for {x.dtype}")
    if not x.arithmetic.rounds and float(bias) != bias:
        raise Unjudged("a bias that is no float64 is not defined")
    largest = float(x.arithmetic.working.max) if x.arithmetic.rounds else math.inf
    if any(largest < abs(number) < math.inf for number in (scale, bias)):
        raise Unjudged(f"a scale or bias out of the range of {x.dtype} is not defined")
    if "scale-overflows-half" in causes:
        scale, bias = _or_infinite(scale, x.dtype), _or_infinite(bias, x.dtype)
    if "bias-in-float32" in causes:
        bias = float(np.float32(_or_infinite(bias, np.dtype(np.float32))))
    if "unit-scale-dropped" in causes and scale == 1:
        y = x
    elif bias_after_scale != ("bias-order-swapped" in causes):
        y = x * scale + bias
    elif "bias-distributed" in causes:
        y = x * scale + like(x, scale) * bias
    else:
        y = (x + bias) * scale
    if "act-drops-nan" in causes:
        y = where(y >= -math.inf, y, 0)
    return ACTIVATIONS[act](y) if act else y
