"""Whole quotients, remainders and complex quotients. `conformance ops divide` has the bounds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.arrays import Array
from conformance.numerics.array import Bounded, Undefined, apply, either
from conformance.numerics.elementwise import DIVIDE, DIVISION_ULPS, Function, with_overflow
from conformance.numerics.enclosure import ZERO, Enclosure, hull, unknown
from conformance.numerics.rounding import classify

_COMPLEX_DIVIDE = replace(DIVIDE, kinds="c")
_REMAINDER = Function(np.remainder, 0.5, kinds="fiu")
_FMOD = Function(np.fmod, kinds="fiu")
STORED_STEPS = 3  # of (x - fmod(x, y)) / y - 1


def _complex_quotient(x: Enclosure, y: Enclosure) -> Enclosure:
    """Smith's method adds up both parts of each operand, one of them scaled by at most 1."""
    reach = [np.abs(a.wide.real) + np.abs(a.wide.imag) + 2 * a.radius for a in (x, y)]
    return unknown(_COMPLEX_DIVIDE(x, y), np.maximum(*reach) > x.arithmetic.working.max)


def quotient(x: Bounded, y: Bounded) -> Bounded:
    """`x / y`, for complex types too. The slope of `y` may be taken before `g` multiplies it."""
    if x.dtype.kind != "c":
        return apply(
            DIVIDE,
            [x, y],
            lambda g, out: g / y,
            lambda g, out: -either(g * out / y, g * (out / y)),
        )
    return apply(
        _complex_quotient,
        [x, y],
        lambda g, out: quotient(g, y.conj()),
        lambda g, out: -(g * quotient(out, y).conj()),
    )


def _truncated(x: Array, y: Array) -> Array:
    floor, rest = np.divmod(x, y)
    return np.asarray(floor + ((rest != 0) & (floor < 0)))


def _whole_quotient(
    exact: Callable[[Array, Array], Array], rounding: np.ufunc, x: Enclosure, y: Enclosure
) -> Enclosure:
    """A kernel may round the exact quotient to an integer, or the one that it has stored."""
    how = x.arithmetic
    if not how.rounds:
        return Enclosure(how, np.asarray(exact(x.value, y.value), how.dtype))
    value = np.asarray(exact(x.wide, y.wide))
    middle = np.where(np.isfinite(value), value, 0)
    relative = 2 * DIVISION_ULPS * how.unit + STORED_STEPS * how.storage
    radius = np.asarray(np.floor(relative * np.abs(middle) + 0.5))
    kinds = with_overflow(middle, radius, classify(value), how.working.max)
    ways = [Enclosure(how, value, radius, kinds)]
    working = how.working.dtype
    divided = x.value.astype(working) / y.value.astype(working)
    for stored in (divided, divided.astype(how.dtype)):
        rounded = np.asarray(rounding(stored.astype(how.wide)))
        ways.append(Enclosure(how, rounded, ZERO, classify(rounded)))
    return hull(*ways)


def _no_gradient(g: Bounded, out: Bounded) -> Bounded:
    raise Undefined("a quotient that is rounded to an integer has no gradient")


def whole_quotient(x: Bounded, y: Bounded, truncates: bool = False) -> Bounded:
    """Rounded down, or toward zero. The operands are ones that no rounding has touched."""
    if x.dtype.kind in "bc":
        raise Undefined(f"a whole quotient is not defined for {x.dtype}")
    way = (_truncated, np.trunc) if truncates else (np.floor_divide, np.floor)
    return apply(partial(_whole_quotient, *way), [x, y], _no_gradient, _no_gradient)


def rest(x: Bounded, y: Bounded, truncates: bool = False) -> Bounded:
    """What `whole_quotient` leaves of `x`."""
    return apply(
        _FMOD if truncates else _REMAINDER,
        [x, y],
        lambda g, out: g,
        lambda g, out: -(g * whole_quotient(x, y, truncates)),
    )
