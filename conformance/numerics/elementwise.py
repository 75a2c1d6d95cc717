"""The bound of a function of single elements: how far its operands move it, and its own error."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from conformance.arrays import Array, finfo, roundoff
from conformance.numerics.enclosure import ZERO, Enclosure, kinds_of, unknown
from conformance.numerics.rounding import FINITE, MINUS_INF, NAN, PLUS_INF, Arithmetic, classify

DIVISION_ULPS = 2.5
_POLES = ((0.0, -0.0), (-1.0,), (1.0,))  # -1 is log1p's, and 1 that of an infinite power
_SPECIAL = {NAN: np.nan, PLUS_INF: np.inf, MINUS_INF: -np.inf}


@dataclass(frozen=True)
class Function:
    """Unless `spread` says otherwise, it is farthest from its value at its operands' ends."""

    exact: Callable[..., Any]
    ulps: float | Callable[..., Any] = 0  # a kernel's own error; 0.5 is correct rounding
    spread: Callable[..., Array] | None = None
    pole: int | None = None  # the operand at whose zero it is not bounded
    may_flush: bool = False  # whether a subnormal result may be off by any amount
    kinds: str = "f"  # of the types that it is defined for, as NumPy letters

    def __call__(self, *operands: Enclosure) -> Enclosure:
        how = operands[-1].arithmetic
        if not how.rounds:
            return Enclosure(how, np.asarray(self.exact(*(a.value for a in operands)), how.dtype))
        value = np.asarray(self.exact(*(each.wide for each in operands)), how.wide)
        kinds, radius = None, self._moved(value, operands)
        if how.dtype.kind == "c":
            radius = np.asarray(radius + self._own_error(np.abs(value) + radius, operands))
            fits = np.abs(value) + radius <= how.working.max
            return unknown(Enclosure(how, value, radius), ~fits)
        usual = all(each.special is None for each in operands) and not self._meets_pole(operands)
        if not (usual and np.isfinite(value).all() and np.isfinite(radius).all()):
            kinds, radius = outcomes(self.exact, value, operands)
            if self.spread:
                radius = np.fmax(radius, self.spread(*operands))
        if not self.ulps:
            return Enclosure(how, value, radius, kinds)
        middle = value if kinds is None else np.where(np.isfinite(value), value, 0)
        radius = radius + self._own_error(np.abs(middle) + radius, operands)
        kinds = with_overflow(middle, radius, kinds, how.working.max)
        return Enclosure(how, value, np.asarray(radius), kinds)

    def _own_error(self, size: Array, operands: Sequence[Enclosure]) -> Array:
        """Of a result no larger than `size`."""
        how = operands[-1].arithmetic
        integral = self.ulps == 0.5 and all(each.is_integral for each in operands)
        if not self.ulps or (integral and (size <= 1 / roundoff(how.real)).all()):
            return ZERO
        ulps = self.ulps(*(each.middle for each in operands)) if callable(self.ulps) else self.ulps
        if self.may_flush:
            underflow = max(how.least, how.working.smallest_normal)
        else:  # a result of exactly 0 loses nothing
            spacing = how.working.smallest_subnormal.astype(size.dtype)
            underflow = (size > 0) * np.maximum(how.least, ulps * spacing)
        return (2 * ulps * how.unit + how.storage) * size + underflow

    def _moved(self, value: Array, operands: Sequence[Enclosure]) -> Array:
        if all(each.is_sharp for each in operands):
            return ZERO
        if self.spread:
            return self.spread(*operands)
        ends = [
            [a.wide] if a.is_sharp else [a.wide - a.radius, a.wide + a.radius] for a in operands
        ]
        gaps = (np.abs(self.exact(*corner) - value) for corner in itertools.product(*ends))
        return np.asarray(reduce(np.maximum, gaps))

    def _meets_pole(self, operands: Sequence[Enclosure]) -> bool:
        if self.pole is None:
            return False
        return bool((np.abs(operands[self.pole].middle) <= operands[self.pole].radius).any())


def _samples(each: Enclosure) -> Iterator[tuple[Array, Any, bool]]:
    """Where an operand may be a number, that number, and whether it stands for finite ones."""
    kinds = kinds_of(each)
    finite = kinds & FINITE > 0
    yield finite, each.middle - each.radius, True
    if not each.is_sharp:
        yield finite, each.middle + each.radius, True
        blurred = finite & (each.radius > 0)
        for poles in _POLES:
            if (near := blurred & (np.abs(each.middle - poles[0]) <= each.radius)).any():
                yield from ((near, np.float64(pole), True) for pole in poles)
    for kind, number in () if each.special is None else _SPECIAL.items():
        if (where := kinds & kind > 0).any():
            yield where, np.float64(number), False


def outcomes(
    function: Callable[..., Any], value: Array, operands: Sequence[Enclosure]
) -> tuple[Array, Array]:
    """With NaN and infinity about: what each result may be, and how far a finite one may lie."""
    middle = np.where(np.isfinite(value), value, 0)
    kinds, radius = classify(value), np.zeros(value.shape, value.dtype)
    unbounded = np.zeros(value.shape, bool)
    for corner in itertools.product(*map(_samples, operands)):
        places, numbers, finite = zip(*corner, strict=True)
        where, got = reduce(np.logical_and, places), np.asarray(function(*numbers), value.dtype)
        if (is_finite := np.isfinite(got)).all():
            kinds = kinds | where * FINITE
        else:
            kinds = kinds | where * classify(got)
            unbounded |= where & np.isinf(got) & all(finite)
        radius = np.maximum(radius, np.where(where & is_finite, np.abs(got - middle), 0))
    return kinds, np.where(unbounded & (kinds & FINITE > 0), np.inf, radius)


def with_overflow(middle: Array, radius: Array, kinds: Array | None, largest: Any) -> Array | None:
    """What is finite beyond `largest` may also be infinite."""
    if (np.abs(middle) + radius <= largest).all():
        return kinds
    kinds = np.array(FINITE) if kinds is None else kinds
    beyond = (middle + radius > largest) * PLUS_INF | (middle - radius < -largest) * MINUS_INF
    return np.asarray(kinds | beyond * (kinds & FINITE))


def product_spread(a: Enclosure, b: Enclosure) -> Array:
    return np.asarray(a.radius * b.magnitude + np.abs(a.middle) * b.radius)


def own_radius(a: Enclosure) -> Array:
    """The spread of a function whose slope is at most 1."""
    return a.radius


def cast(how: Arithmetic, a: Enclosure) -> Enclosure:
    # NumPy calls it safe to convert int64 to float64.
    exact = np.can_cast(a.arithmetic.dtype, how.dtype) and a.value.dtype != np.int64
    if not how.rounds or (exact and a.error is None):
        return Enclosure(how, a.value.astype(how.dtype))
    made = Enclosure(how, a.value.astype(how.wide), a.radius, a.special)
    if exact:
        return made
    made = _ROUNDED(made)
    if not how.storage:
        return made
    largest = float(finfo(how.dtype).max)
    return replace(made, kinds=with_overflow(made.middle, made.radius, made.kinds, largest))


NEGATIVE = Function(np.negative, spread=own_radius, kinds="fciu")
CONJUGATE = Function(np.conjugate, spread=own_radius, kinds="c")
ABSOLUTE = Function(np.abs, spread=own_radius, kinds="fiu")
SIGN = Function(np.sign)
MULTIPLY = Function(np.multiply, 0.5, product_spread, kinds="fciub")
MASK = Function(lambda a, b: np.where(np.abs(b) > 0, a * b, 0), 0.5, product_spread)
DIVIDE = Function(np.divide, DIVISION_ULPS, pole=1)
GREATER = Function(lambda a, b: (a > b) * 1.0, kinds="fiub")
NO_LESS = Function(lambda a, b: (a >= b) * 1.0, kinds="fiub")
_ROUNDED = Function(np.positive, 0.5, own_radius, kinds="fc")
