"""Reverse-mode gradients. They are built from the same primitives, and so carry bounds too."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from conformance.numerics.array import Bounded, Rule, apply, either, like
from conformance.numerics.enclosure import Enclosure
from conformance.numerics.rounding import MINUS_INF, NAN, PLUS_INF


def constant(y: Bounded) -> Bounded:
    """The same, but no gradient flows through it."""
    return Bounded(y.shape, y.arithmetic, lambda same: same, [y], (), True)


def with_gradient(y: Bounded, x: Bounded, gradient: Callable[[Bounded], Bounded]) -> Bounded:
    """`y`, where `gradient(dout)` is stated to be that of `x`."""
    made = constant(y)
    made.rules = [(x, lambda g, _: gradient(g))]
    return made


def regrouped(y: Bounded) -> Bounded:
    """The same terms in other groups, where what was NaN as inf - inf may be an infinity."""

    def compute(a: Enclosure) -> Enclosure:
        if a.kinds is None:
            return a
        return replace(a, kinds=a.kinds | np.where(a.kinds == NAN, PLUS_INF | MINUS_INF, 0))

    return apply(compute, [y])


def in_order(results: Iterable[Bounded]) -> list[Bounded]:
    """Every array of a formula, each after those that it is made from."""
    found: dict[Bounded, None] = {}

    def visit(array: Bounded) -> None:
        if array not in found:
            for each in (*array.operands, *(source for source, _ in array.rules)):
                visit(each)
            found[array] = None

    for result in results:
        visit(result)
    return list(found)


def gradients(
    douts: Sequence[tuple[Bounded, Bounded]], inputs: Sequence[Bounded], values_only: bool = False
) -> list[Bounded]:
    """From each output with its upstream gradient. Every choice among `either` is allowed.

    The values are those of the first choice, so `values_only` spares the others.
    """
    arrays = in_order(output for output, _ in douts)[::-1]
    live = {output for output, _ in douts}
    for each in arrays:
        live.update(source for source, _ in each.rules if each in live)
    forks = [each for each in arrays if each.alternatives and each in live]
    found = [
        _backward(arrays, douts, dict(zip(forks, choice, strict=True)))
        for choice in itertools.product(
            *(each.rules[:1] if values_only else each.rules for each in forks)
        )
    ]
    ways = [[each.get(x, like(x, 0).broadcast_to(*x.shape)) for each in found] for x in inputs]
    return [either(*each) if len(each) > 1 else each[0] for each in ways]


def _backward(
    arrays: Sequence[Bounded],
    douts: Sequence[tuple[Bounded, Bounded]],
    chosen: Mapping[Bounded, tuple[Bounded, Rule]],
) -> dict[Bounded, Bounded]:
    found: dict[Bounded, Bounded] = {}

    def give(array: Bounded, gradient: Bounded) -> None:
        gradient = _summed_to(array, gradient).astype(array.dtype)
        found[array] = found[array] + gradient if array in found else gradient

    for output, dout in douts:
        give(output, dout)
    for array in arrays:
        for source, rule in [chosen[array]] if array in chosen else array.rules:
            if array in found and source.arithmetic.rounds:
                give(source, rule(found[array], array))
    return found


def _summed_to(array: Bounded, gradient: Bounded) -> Bounded:
    """The transpose of broadcasting."""
    if gradient.shape == array.shape:
        return gradient
    if gradient.ndim < array.ndim:
        return gradient.broadcast_to(*array.shape)
    shape = (1,) * (gradient.ndim - array.ndim) + array.shape
    axes = [axis for axis, n in enumerate(shape) if n != gradient.shape[axis]]
    return (gradient.sum(axes) if axes else gradient).reshape(*array.shape)
