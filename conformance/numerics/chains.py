"""Running sums and products along axes, with their bounds. `conformance ops prod` has one."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.arrays import Array, finfo
from conformance.numerics import sums
from conformance.numerics.array import Bounded, Shape
from conformance.numerics.enclosure import Enclosure, unknown
from conformance.numerics.rounding import (
    HALF_ROUNDINGS,
    MINUS_INF,
    NAN,
    PLUS_INF,
    classify,
)

Multiply = Callable[[Array], Array]  # multiplies elements together, in the type that they have


def running_sum(x: Bounded, axis: int, backward: bool = False) -> Bounded:
    """Each result is a sum of its own, so its terms may be added in any order."""

    def total(array: Array) -> Array:
        turned = (axis,) * backward
        return np.flip(np.add.accumulate(np.flip(array, turned), axis, array.dtype), turned)

    made = Bounded(x.shape, x.arithmetic, partial(sums.summed, total), [x])
    made.rules = [(x, lambda g, y: running_sum(g, axis, not backward))]
    return made


def product(x: Bounded, axes: Shape) -> Bounded:
    def multiply(array: Array) -> Array:
        return np.asarray(array.prod(axes, array.dtype, keepdims=True))

    shape = tuple(1 if axis in axes else n for axis, n in enumerate(x.shape))
    compute = partial(_multiplied, multiply, math.prod(x.shape[axis] for axis in axes))
    rules = [(x, lambda g, y: g * product_of_others(x, axes).conj())]
    return Bounded(shape, x.arithmetic, compute, [x], rules)


def product_of_others(x: Bounded, axes: Shape) -> Bounded:
    """For each element, the product of the rest. Nothing is divided, so a zero does no harm."""
    count, front = math.prod(x.shape[axis] for axis in axes), range(len(axes))

    def before(rows: Array) -> Array:
        return np.concatenate([np.ones_like(rows[:1]), rows[:-1]]).cumprod(0, rows.dtype)

    def multiply(array: Array) -> Array:
        moved = np.moveaxis(array, axes, front)
        rows = moved.reshape(count, -1)
        others = before(rows) * before(rows[::-1])[::-1]
        return np.moveaxis(others.reshape(moved.shape), front, axes)

    return Bounded(x.shape, x.arithmetic, partial(_multiplied, multiply, count - 1), [x])


def _multiplied(multiply: Multiply, count: int, a: Enclosure) -> Enclosure:
    """The product of `count` factors, in any order."""
    how = a.arithmetic
    if not how.rounds:
        return Enclosure(how, multiply(a.value))
    size = np.abs(a.wide).astype(np.longdouble)
    moved = np.where(size > 0, a.radius / size, 0)
    stores = max(count - 1, 0) if how.narrow_sums else min(max(count - 1, 0), HALF_ROUNDINGS + 1)
    rounds = (size != 1) | (how.dtype.kind == "c")
    growth = multiply(1 + np.fmin(moved, np.inf) + rounds * np.longdouble(how.unit))
    growth = growth * np.longdouble(1 + how.storage) ** stores

    # No partial product is larger than `most`, or nearer to 0 than `least` unless it is 0.
    most = multiply(np.fmax(size, 1)) * growth
    least = multiply(np.where(size > 0, np.fmin(size, 1), 1)) / growth
    largest = float(finfo(how.real).max) if how.narrow_sums else how.working.max
    overflows, underflows = ~(most <= largest), least < float(finfo(how.real).smallest_normal)

    zero, finite = ~multiply(size != 0), multiply(np.isfinite(size))
    value = np.where(zero & finite, 0, multiply(a.wide))
    middle = np.where(np.isfinite(value), value, 0)
    radius = np.abs(middle) * (growth - 1) + np.where(underflows, count * how.least * most, 0)
    radius = np.where(zero, 0, radius).astype(np.abs(middle).dtype)
    made = Enclosure(how, value, radius)

    doubtful = (size == 0) & (a.radius > 0)
    if a.kinds is not None:
        doubtful = doubtful | (a.kinds != classify(a.wide))
    free = ~multiply(~doubtful) | (overflows & underflows)
    if how.dtype.kind == "c":
        return unknown(made, free | overflows | ~finite)
    if overflows.any() or not finite.all():
        negative = multiply(np.where(np.signbit(a.wide), -1, 1)) < 0
        passed = np.where(zero, NAN, np.where(negative, MINUS_INF, PLUS_INF))
        kinds = classify(value) | np.where(overflows & finite, passed, 0)
        made = replace(made, kinds=kinds)
    return unknown(made, free)
