"""Elementwise sums, products and extremes."""

import random
from collections.abc import Callable, Container
from functools import partial

import numpy as np

from conformance.arrays import DTYPES, FLOATS, INTEGERS, Array, is_float
from conformance.numerics import functions
from conformance.numerics.array import Bounded, bounded, either, like
from conformance.numerics.gradients import constant
from conformance.ops import ties
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.kinks import between
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Draft, Param, require
from conformance.ops.signature import NUMBERS, Tensor

BROADCAST = "The inputs broadcast as in NumPy. Inputs of different types leave the call open."
TIED_OPERANDS = """
At a tie or beside a NaN, each operand may get from none to all of the gradient. Where tied operands
have one shape and both get a gradient, the two shares must add up. A `dout` that is not finite may
give either operand NaN.
"""

OPERAND = Tensor(dtypes=DTYPES, broadcasts=True)
NUMBER = Tensor(dtypes=NUMBERS, broadcasts=True)
REAL = Tensor(dtypes=(*FLOATS, *INTEGERS), broadcasts=True)


def _holds_nan(call: Call) -> bool:
    return any(is_float(each.dtype) and np.isnan(each).any() for each in call.inputs.values())


NAN_LOSES = Cause(
    "nan-loses",
    "gives the other operand for a NaN in x, in y, or in either",
    _holds_nan,
    variants=("xy", "x", "y"),
    only="forward",
)
SATURATES = Cause(
    "bytes-saturate",
    "gives the nearest number of an 8-bit type, and does not wrap",
    lambda call: call.data.dtype in (np.int8, np.uint8),
)


def _saturates(x: Bounded, causes: Container[str]) -> bool:
    """Another cause may have turned the bytes into float32."""
    return SATURATES.name in causes and not x.arithmetic.rounds


def _saturated(function: np.ufunc, x: Bounded, y: Bounded) -> Bounded:
    def nearest(a: Array, b: Array) -> Array:
        return np.clip(function(a.astype(int), b), np.iinfo(x.dtype).min, np.iinfo(x.dtype).max)

    return functions.exactly(nearest, x.dtype, x, y)


@noted(BROADCAST)
@operator(x=OPERAND, y=OPERAND, causes=[SATURATES])
def add(x: Bounded, y: Bounded, causes: Container[str]) -> Bounded:
    """`x + y`. Integers wrap, and for bool it is `or`.

    A case cannot state Paddle's `alpha`.
    """
    return _saturated(np.add, x, y) if _saturates(x, causes) else x + y


@noted(BROADCAST)
@operator(
    x=NUMBER, y=NUMBER, alpha=Param(1, "number", examples=(1, 1, 2, -3, 0.1)), causes=[SATURATES]
)
def subtract(x: Bounded, y: Bounded, alpha: float, causes: Container[str]) -> Bounded:
    """`x - alpha * y`. Integers wrap."""
    y = y if alpha == 1 else y * alpha
    return _saturated(np.subtract, x, y) if _saturates(x, causes) else x - y


@noted(BROADCAST)
@operator(x=OPERAND, y=OPERAND, causes=[SATURATES])
def multiply(x: Bounded, y: Bounded, causes: Container[str]) -> Bounded:
    """`x * y`. Integers wrap, and for bool it is `and`."""
    return _saturated(np.multiply, x, y) if _saturates(x, causes) else x * y


def _extreme(
    choose: Callable[[Bounded, Bounded], Bounded], x: Bounded, y: Bounded, call: Call
) -> Bounded:
    nan_loses = call.causes.get(NAN_LOSES.name, "")
    first = functions.where(x == x, x, y) if "x" in nan_loses else x
    second = functions.where(y == y, y, x) if "y" in nan_loses else y
    out = choose(first, second)

    def share(other: Bounded, g: Bounded, _: Bounded) -> Bounded:
        """A kernel may multiply by 0, and so make NaN of a dout that is not finite."""
        return g * (out != other) * (out == out) + g * (x == y) * 0.5

    masked = constant(out)
    masked.rules = [(x, partial(share, y)), (y, partial(share, x))]
    free = either(out, masked)
    if "dx" not in (call.returned or {}) or (dx := ties.returned(call, "dx", x.shape)) is None:
        return free
    taken, tied = bounded(dx, x.arithmetic), constant(out)  # y gets what x has left
    tied.rules = [
        (x, lambda g, _: g * between(like(x, 0), like(x, 1))),
        (y, lambda g, _: functions.where(x == y, g - taken, 0)),
    ]
    return functions.where(x == y, tied, free)


def _has_ties(call: Call) -> bool:
    return call["x"].shape == call["y"].shape and bool((call["x"] == call["y"]).any())


@noted(BROADCAST, TIED_OPERANDS)
@operator(x=REAL, y=REAL, causes=[NAN_LOSES], has_choice=_has_ties)
def maximum(x: Bounded, y: Bounded, call: Call) -> Bounded:
    """The larger of `x` and `y`, or NaN if either is NaN."""
    return _extreme(functions.maximum, x, y, call)


@noted(BROADCAST, TIED_OPERANDS)
@operator(x=REAL, y=REAL, causes=[NAN_LOSES], has_choice=_has_ties)
def minimum(x: Bounded, y: Bounded, call: Call) -> Bounded:
    """The smaller of `x` and `y`, or NaN if either is NaN."""
    return _extreme(functions.minimum, x, y, call)


def _total(terms: list[Bounded]) -> Bounded:
    """By halves, so that a long list makes no deep formula. The bound holds for any order."""
    half = len(terms) // 2
    return _total(terms[:half]) + _total(terms[half:]) if half else terms[0]


def _one_shape(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    """The inputs of a list are drawn alike, so now and then one is made to differ."""
    if rng.random() < 0.3:
        shapes[rng.choice(list(shapes))].append(1)


@operator(inputs=Tensor(dtypes=NUMBERS, many=True), adjust=_one_shape)
def add_n(inputs: list[Bounded]) -> Bounded:
    """The sum of the inputs, in any order. Integers wrap.

    The inputs have one shape, and do not broadcast. Inputs of different types leave the call open.
    """
    require(len({each.shape for each in inputs}) == 1, "shapes")
    return _total(inputs) + 0  # even a single input may be added to zeros
