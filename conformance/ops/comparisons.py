"""Comparisons, and logic on truth values and on bits. All are exact, and have no gradient."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from conformance.arrays import FLOATS, INTEGERS, Array
from conformance.numerics.array import Bounded
from conformance.numerics.functions import exactly
from conformance.ops.binary import BROADCAST, OPERAND
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Cause

ANY = replace(OPERAND, differentiable=False)
ORDERED = replace(ANY, dtypes=(*FLOATS, *INTEGERS, "bool"))
BITS = replace(ANY, dtypes=(*INTEGERS, "bool"))
TOLERANCE = Cause(
    "equal-within-tolerance",
    "calls numbers equal that differ by less than 1e-15, or 1e-8",
    lambda call: call.data.dtype.kind in "fcV",
    variants=(1e-15, 1e-8),
)


def _near(tolerance: float, x: Array, y: Array) -> Array:
    gap = np.maximum(np.abs((x - y).real), np.abs((x - y).imag))
    return np.asarray((x == y) | (gap.astype(np.float64) < tolerance))


def _equal(x: Bounded, y: Bounded, causes: Mapping[str, Any]) -> Bounded:
    tolerance = causes.get(TOLERANCE.name)
    return exactly(partial(_near, tolerance) if tolerance else np.equal, bool, x, y)


@noted(BROADCAST)
@operator(x=ANY, y=ANY, causes=[TOLERANCE])
def equal(x: Bounded, y: Bounded, causes: Mapping[str, Any]) -> Bounded:
    """`x == y`, with no tolerance. NaN equals nothing, and -0.0 equals 0."""
    return _equal(x, y, causes)


@noted(BROADCAST)
@operator(x=ANY, y=ANY, causes=[TOLERANCE])
def not_equal(x: Bounded, y: Bounded, causes: Mapping[str, Any]) -> Bounded:
    """`x != y`, with no tolerance. It holds for NaN, and -0.0 equals 0."""
    return exactly(np.logical_not, bool, _equal(x, y, causes))


@noted(BROADCAST)
@operator(x=ORDERED, y=ORDERED)
def less_than(x: Bounded, y: Bounded) -> Bounded:
    """`x < y`, which is false for NaN."""
    return exactly(np.less, bool, x, y)


@noted(BROADCAST)
@operator(x=ORDERED, y=ORDERED)
def less_equal(x: Bounded, y: Bounded) -> Bounded:
    """`x <= y`, which is false for NaN."""
    return exactly(np.less_equal, bool, x, y)


@noted(BROADCAST)
@operator(x=ORDERED, y=ORDERED)
def greater_than(x: Bounded, y: Bounded) -> Bounded:
    """`x > y`, which is false for NaN."""
    return exactly(np.greater, bool, x, y)


@noted(BROADCAST)
@operator(x=ORDERED, y=ORDERED)
def greater_equal(x: Bounded, y: Bounded) -> Bounded:
    """`x >= y`, which is false for NaN."""
    return exactly(np.greater_equal, bool, x, y)


@noted(BROADCAST)
@operator(x=ANY, y=ANY)
def logical_and(x: Bounded, y: Bounded) -> Bounded:
    """Whether both `x` and `y` are not zero. NaN is not zero."""
    return exactly(np.logical_and, bool, x, y)


@noted(BROADCAST)
@operator(x=ANY, y=ANY)
def logical_or(x: Bounded, y: Bounded) -> Bounded:
    """Whether `x` or `y` is not zero. NaN is not zero."""
    return exactly(np.logical_or, bool, x, y)


@noted(BROADCAST)
@operator(x=BITS, y=BITS)
def bitwise_and(x: Bounded, y: Bounded) -> Bounded:
    """The bits that are set in both `x` and `y`."""
    return exactly(np.bitwise_and, x.dtype, x, y)


@noted(BROADCAST)
@operator(x=BITS, y=BITS)
def bitwise_or(x: Bounded, y: Bounded) -> Bounded:
    """The bits that are set in `x` or in `y`."""
    return exactly(np.bitwise_or, x.dtype, x, y)
