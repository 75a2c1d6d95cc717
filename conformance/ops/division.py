"""Quotients and remainders."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from conformance.arrays import Array, is_float, working_type
from conformance.numerics.array import Bounded
from conformance.numerics.functions import exactly
from conformance.numerics.quotients import quotient, rest, whole_quotient
from conformance.ops.binary import BROADCAST, NUMBER, REAL
from conformance.ops.domains import open_where
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Param, Unjudged, require

WHOLE_QUOTIENT = """
Bound: a whole quotient `v` may be taken as `(x - fmod(x, y)) / y`, less 1 if the signs differ, and
then rounded to the nearest integer. Those steps err by at most `e = 5u|v|`, plus three roundoffs of
a half type. So the radius is `floor(e + 1/2)`, which is 0 for small quotients. It may also be the
documented `floor(x / y)` of the correctly rounded quotient. So `1 // 0.1` is 9 or 10, and an
infinite operand may give what either way gives.

Open: a whole quotient of integers by 0, and that of the least integer by -1.
"""

MODES = ("trunc", "floor")
SWAPPED = Cause(
    "operands-swapped",
    "divides y by x where x has fewer elements",
    lambda call: call["x"].size < call["y"].size,
    only="forward",
)
BY_ZERO = "an integer over zero is not defined"
OVERFLOW = "the least integer over -1 is not defined"
TRUNCATED = Cause("quotient-truncated", "rounds the quotient toward zero, as C does, and not down")
BY_RECIPROCAL = Cause(
    "times-reciprocal",
    "multiplies by 1 / y, so a whole quotient may fall short, and a tiny y overflows",
    lambda call: is_float(call.data.dtype),
    only="forward",
)
NOT_ROUNDED = Cause(
    "quotient-not-rounded",
    "divides floating-point numbers, and leaves the fraction",
    lambda call: is_float(call.data.dtype),
)
NO_GRADIENT = replace(REAL, differentiable=False)


def _gives_integers(call: Call) -> bool:
    return call.data.dtype.kind in "iu" and call.params.get("rounding_mode", "floor") in MODES


def _by_zero(call: Call) -> bool:
    return _gives_integers(call) and not call["y"].all()


def _overflows(call: Call) -> bool:
    if not _gives_integers(call):
        return False
    return bool(((call["x"] == np.iinfo(call.data.dtype).min) & (call["y"] == -1)).any())


@noted(BROADCAST, WHOLE_QUOTIENT)
@open_where(_by_zero, BY_ZERO)
@open_where(_overflows, OVERFLOW)
@operator(
    x=NUMBER,
    y=NUMBER,
    rounding_mode=Param(None, "text", spellings=MODES, examples=(None, *MODES)),
    rules={"rounding-mode": "rounding_mode is not null, trunc or floor"},
    causes=[
        replace(TRUNCATED, applies=lambda call: call["rounding_mode"] == "floor"),
        SWAPPED,
        BY_RECIPROCAL,
    ],
)
def divide(x: Bounded, y: Bounded, rounding_mode: str | None, causes: Container[str]) -> Bounded:
    """`x / y`, which is float32 for integers.

    With the `rounding_mode` `floor` or `trunc`, it is a whole quotient in the inputs' type, and has
    no gradient. That is open for complex data.

    A complex quotient may be anything where `abs(real) + abs(imag)` of an operand overflows, since
    Smith's method adds the parts.
    """
    require(rounding_mode in (None, *MODES), "rounding-mode")
    if SWAPPED.name in causes:
        x, y = y, x
    if rounding_mode:
        return whole_quotient(x, y, rounding_mode == "trunc" or TRUNCATED.name in causes)
    if x.dtype != y.dtype:
        raise Unjudged("operands of different types are not defined")
    if x.dtype.kind in "iu":
        return x.astype(np.float32) / y.astype(np.float32)
    return x * (1 / y) if BY_RECIPROCAL.name in causes else quotient(x, y)


def _floor_of_product(x: Array, y: Array) -> Array:
    return np.asarray(np.floor(x * np.reciprocal(y.astype(working_type(y.dtype)))))


@noted(BROADCAST, WHOLE_QUOTIENT)
@open_where(_by_zero, BY_ZERO)
@open_where(_overflows, OVERFLOW)
@operator(x=NO_GRADIENT, y=NO_GRADIENT, causes=[TRUNCATED, BY_RECIPROCAL, NOT_ROUNDED], jumps=True)
def floor_divide(x: Bounded, y: Bounded, causes: Container[str]) -> Bounded:
    """`x / y`, rounded down.

    A case cannot state a number as `y`.
    """
    if NOT_ROUNDED.name in causes:
        return quotient(x, y)
    if BY_RECIPROCAL.name in causes:
        return exactly(_floor_of_product, x.dtype, x, y)
    return whole_quotient(x, y, TRUNCATED.name in causes)


@noted(BROADCAST)
@open_where(_by_zero, BY_ZERO)
@operator(x=REAL, y=REAL, causes=[TRUNCATED], jumps=True)
def remainder(x: Bounded, y: Bounded, causes: Container[str]) -> Bounded:
    """`x - floor(x / y) * y`, rounded once. It has the sign of `y`.

    The remainder of the least integer by -1 is 0.

    Open: a remainder of integers by 0.
    """
    return rest(x, y, TRUNCATED.name in causes)
