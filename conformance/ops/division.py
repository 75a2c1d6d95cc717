"""Quotients and remainders."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from conformance.arrays import Array, is_float, working_type
from conformance.numerics.array import Bounded
from conformance.numerics.functions import exactly
from conformance.numerics.quotients import quotient, rest, whole_quotient
from conformance.ops.binary import NUMBER, REAL
from conformance.ops.domains import open_where
from conformance.ops.formula import operator
from conformance.ops.operator import Call, Cause, Param, Unjudged, require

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


@open_where(_by_zero, BY_ZERO)
@open_where(_overflows, OVERFLOW)
@operator(x=NO_GRADIENT, y=NO_GRADIENT, causes=[TRUNCATED, BY_RECIPROCAL, NOT_ROUNDED], jumps=True)
def floor_divide(x: Bounded, y: Bounded, causes: Container[str]) -> Bounded:
    if NOT_ROUNDED.name in causes:
        return quotient(x, y)
    if BY_RECIPROCAL.name in causes:
        return exactly(_floor_of_product, x.dtype, x, y)
    return whole_quotient(x, y, TRUNCATED.name in causes)


@open_where(_by_zero, BY_ZERO)
@operator(x=REAL, y=REAL, causes=[TRUNCATED], jumps=True)
def remainder(x: Bounded, y: Bounded, causes: Container[str]) -> Bounded:
    return rest(x, y, TRUNCATED.name in causes)
