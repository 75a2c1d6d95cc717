"""Choosing elements by a mask."""

import math
import random
from collections.abc import Container
from dataclasses import replace

import numpy as np

from conformance.arrays import DTYPES, Array
from conformance.numerics import functions
from conformance.numerics.array import Bounded, Operand, bounded, like
from conformance.numerics.gradients import constant, with_gradient
from conformance.ops.binary import BROADCAST, OPERAND
from conformance.ops.formula import operator
from conformance.ops.makers import IN_FLOAT64
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Draft, Operator, Unjudged
from conformance.ops.signature import Tensor

NOT_CHOSEN = """
A number takes the type of the tensor beside it, and leaves the call open if that type cannot hold
it. What the mask does not choose reaches neither the result nor a gradient, even if it is NaN.
"""

MASK = Tensor(dtypes=("bool",), broadcasts=True, differentiable=False)
FILLERS = (0.0, 1.0, -2.0, 0.1, -1e4, 3)
BRANCH = replace(OPERAND, numbers=FILLERS)
VALUE_DETACHED = Cause(
    "value-gradient-lost",
    "gives a value that is a tensor the gradient 0",
    lambda call: "value" in call.inputs,
    only="gradient",
)
ZERO_LOST = Cause(
    "true-branch-zero-lost", "turns -0.0 into 0.0 where the mask is true", only="forward"
)
TIMES_MASK = Cause(
    "gradient-times-mask",
    "multiplies dout by the mask, so a NaN or an infinity reaches the branch that was not chosen",
    only="gradient",
)
CAUSES = (ZERO_LOST, TIMES_MASK, IN_FLOAT64)


def _without_negative_zero(array: Array) -> Array:
    return np.where(array == 0, np.zeros((), array.dtype), array)


def _chosen(mask: Bounded, first: Bounded, second: Bounded, causes: Container[str]) -> Bounded:
    if ZERO_LOST.name in causes:
        first = functions.exactly(_without_negative_zero, first.dtype, first)
    out = functions.where(mask, first, second)
    if TIMES_MASK.name in causes and out.arithmetic.rounds:
        share = mask.astype(out.dtype)
        products = first * share + second * (1 - share)
        return with_gradient(out, products, lambda dout: dout)
    return out


def _stored(model: Bounded, number: Operand, causes: Container[str]) -> Bounded:
    """A number is rounded to the data's type, and then copied like any element."""
    if IN_FLOAT64.name in causes and type(number) is int:
        number = int(float(number))
    if isinstance(number, Bounded) or not model.arithmetic.rounds:
        return like(model, number)
    if math.isnan(number):
        return like(model, number) + 0  # any NaN will do
    how = model.arithmetic
    with np.errstate(over="ignore"):
        held = np.array(np.float32(number) if how.float32_numbers else float(number))
        stored = held.astype(model.dtype)
    if math.isfinite(number) and not np.isfinite(stored):
        raise Unjudged(f"{model.dtype} cannot hold {number}")
    return bounded(stored, how)


def _model(x: Operand, y: Operand) -> Bounded:
    """An array of the result's type."""
    for each in (x, y):
        if isinstance(each, Bounded):
            return each
    if type(x) is not type(y):
        raise Unjudged("an integer beside a floating-point number is not defined")
    return bounded(np.zeros((), np.float32 if isinstance(x, float) else np.int64))


def _with_gradients_of_tensors(op: Operator) -> Operator:
    """A random call of two numbers has no input to take a gradient of."""

    def generate(rng: random.Random) -> Draft:
        assert op.generate
        draft = op.generate(rng)
        dropped = () if draft.keys() & {"x", "y"} else ("grad", "dout")
        return {key: value for key, value in draft.items() if key not in dropped}

    return replace(op, generate=generate)


@noted(BROADCAST, NOT_CHOSEN)
@_with_gradients_of_tensors
@operator(condition=MASK, x=BRANCH, y=BRANCH, causes=CAUSES)
def where(condition: Bounded, x: Operand, y: Operand, causes: Container[str]) -> Bounded:
    """The bits of `x` where the condition holds, and of `y` elsewhere.

    Two numbers give float32, or int64 if they are integers. A case cannot leave out `x` and `y`.

    Open: two numbers of which only one is an integer.
    """
    model = _model(x, y)
    return _chosen(condition, _stored(model, x, causes), _stored(model, y, causes), causes)


@noted(NOT_CHOSEN)
@operator(
    x=OPERAND,
    mask=MASK,
    value=Tensor(dtypes=DTYPES, rank=(0, 0), numbers=FILLERS),
    causes=[VALUE_DETACHED, *CAUSES],
)
def masked_fill(x: Bounded, mask: Bounded, value: Operand, causes: Container[str]) -> Bounded:
    """`value` where the mask is true, and the bits of `x` elsewhere.

    The mask broadcasts to `x`.

    Open: a mask that enlarges `x`, and a value of another type or of a rank above 0.
    """
    filler = _stored(x, value, causes)
    if filler.ndim:
        raise Unjudged("a value of a rank above 0 is not defined")
    out = _chosen(mask, constant(filler) if VALUE_DETACHED.name in causes else filler, x, causes)
    if out.shape != x.shape:
        raise Unjudged("a mask that enlarges x is not defined")
    return out
