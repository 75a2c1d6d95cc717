"""Powers, with an exponent that is a tensor or a number."""

import random
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import FLOATS, Array, is_float
from conformance.numerics.array import Bounded, Operand, apply, bounded, either
from conformance.numerics.elementwise import Function
from conformance.numerics.functions import exactly, log, power, rsqrt, sqrt, where
from conformance.numerics.gradients import constant, with_gradient
from conformance.ops.binary import BROADCAST, REAL
from conformance.ops.domains import open_where
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Draft, Operator

ROOTS = {0.5: sqrt, -0.5: rsqrt}  # they differ from the power at -inf and -0.0


def _is_integer(call: Call) -> bool:
    return call.data.dtype.kind in "iu"


def _is_signed_edge(x: Array) -> Array:
    return np.asarray(np.signbit(x) & (np.isinf(x) | (x == 0)))


IN_FLOAT64 = Cause(
    "power-in-float64",
    "raises integers in float64, and gives the least integer for what does not fit",
    _is_integer,
)
SIGN_LOST = Cause(
    "base-sign-lost",
    "takes a base of -inf or -0.0 as positive, in each whole vector",
    lambda call: is_float(call.data.dtype) and _is_signed_edge(call.data).any(),
    variants=(8, 4, 16, 1),  # elements of a vector
)
ZERO_BASE = Cause(
    "zero-base-unguarded",
    "follows the formulas of both slopes at a base of 0, where they give 0 times infinity",
    lambda call: "y" in call.inputs and not call["x"].all(),
    only="gradient",
)
NEGATIVE_BASE = Cause(
    "negative-base-overflows",
    "gives 2.4e38 for a base of 0 or less in a whole vector, as a clipped exp of NaN does",
    lambda call: call.data.dtype == np.float32 and (call.data <= 0).any(),
    variants=SIGN_LOST.variants,
    only="forward",
)
COARSE_BASE = Cause(
    "error-grows-with-exponent",
    "errs as if the base were rounded once more, which a high power multiplies",
    lambda call: call.data.dtype == np.float64 and np.any(np.abs(call["y"]) > 4),
    blurs=True,
)
ROUNDED_AGAIN = Function(np.positive, 0.5)
CLIPPED_EXP = 2.4061436e38  # of 88.376, where the usual vector routine clips its argument


def _exact_power(x: Array, y: Array) -> Array:
    return np.asarray(np.power(x, np.maximum(y, 0)))  # a negative exponent leaves the call open


def _power_in_float64(x: Array, y: Array) -> Array:
    found, limits = np.power(x.astype(np.float64), y), np.iinfo(x.dtype)
    fits = (found >= limits.min) & (found < limits.max + 1)
    return np.where(fits, found, limits.min)


def _in_vector(x: Bounded, lanes: int) -> Bounded:
    return bounded(np.arange(x.size).reshape(x.shape) < x.size // lanes * lanes)


def _without_sign(x: Bounded, lanes: int) -> Bounded:
    lost = exactly(_is_signed_edge, bool, x) * _in_vector(x, lanes)
    return with_gradient(where(lost, exactly(np.abs, x.dtype, x), x), x, lambda dout: dout)


def _unguarded(x: Bounded, y: Bounded) -> Bounded:
    made = constant(power(x, y))
    made.rules = [(x, lambda g, _: g * y * power(x, y - 1)), (y, lambda g, out: g * out * log(x))]
    return made


def _without_endless_calls(op: Operator) -> Operator:
    """Paddle never returns from an integer to a negative number, which would stall a search."""

    def generate(rng: random.Random) -> Draft:
        assert op.generate
        draft = op.generate(rng)
        if draft["dtype"] not in FLOATS and draft["params"].get("y"):
            draft["params"]["y"] = abs(draft["params"]["y"])
        return draft

    return replace(op, generate=generate)


@noted(BROADCAST)
@_without_endless_calls
@open_where(
    lambda call: _is_integer(call) and np.any(call["y"] < 0),
    "a negative power of an integer is not defined",
)
@operator(
    x=REAL,
    y=replace(REAL, numbers=(2, 3, 2.0, 3.0, 0.5, -0.5, -1, -2, 0, 1, 0.1, 1.5, 7)),
    causes=[IN_FLOAT64, SIGN_LOST, ZERO_BASE, NEGATIVE_BASE, COARSE_BASE],
)
def pow_(x: Bounded, y: Operand, causes: Mapping[str, Any]) -> Bounded:
    """`x` to the power `y`, with the special values of C's `pow`. Integers wrap.

    The numbers 0.5 and -0.5 may be taken as roots. The gradient of `x` is 0 where `y` is 0, and
    that of `y` is 0 where `x` is 0 and `y` is not negative.

    Open: a negative power of an integer, and a number that an integer type cannot hold.
    """
    if not x.arithmetic.rounds:
        raised = _power_in_float64 if IN_FLOAT64.name in causes else _exact_power
        return exactly(raised, x.dtype, x, y)
    if SIGN_LOST.name in causes:
        x = _without_sign(x, causes[SIGN_LOST.name])
    if COARSE_BASE.name in causes:
        x = apply(ROUNDED_AGAIN, [x], lambda g, _: g)
    if lanes := causes.get(NEGATIVE_BASE.name):
        return where(_in_vector(x, lanes), where(x <= 0, CLIPPED_EXP, power(x, y)), power(x, y))
    if isinstance(y, Bounded):
        return _unguarded(x, y) if ZERO_BASE.name in causes else power(x, y)
    if y in ROOTS:
        return either(power(x, y), ROOTS[y](x))
    if x.arithmetic.float32_numbers:  # rounded once, and not again as y - 1 in the gradient
        return power(x, bounded(np.array(np.float32(y), x.dtype), x.arithmetic))
    return power(x, y)
