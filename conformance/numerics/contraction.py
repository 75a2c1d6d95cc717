"""Sums of products over labelled axes, in any grouping. `conformance ops einsum` has the bound."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from conformance.numerics.array import Bounded, Rule
from conformance.numerics.enclosure import Enclosure, unknown
from conformance.numerics.gradients import constant, regrouped

Labels = Sequence[str]
Factor = tuple[Labels, Bounded]  # no label comes twice, and each axis has its label's length
Lengths = Mapping[str, int]


def contract(factors: Sequence[Factor], kept: Labels, lengths: Lengths) -> Bounded:
    """The product of the factors, summed over every label that is not `kept`."""

    def gradient(place: int) -> Rule:
        others = [(own, each.conj()) for k, (own, each) in enumerate(factors) if k != place]
        return lambda g, y: _expanded([*others, (kept, g)], factors[place][0], lengths)

    made = constant(_expanded(factors, kept, lengths))
    made.rules = [(each, gradient(place)) for place, (_, each) in enumerate(factors)]
    return made


def _aligned(factor: Factor, labels: Labels, lengths: Lengths) -> Bounded:
    """With an axis for each of `labels`, which has length 1 where the factor lacks it."""
    own, array = factor
    array = array.transpose(*(own.index(label) for label in labels if label in own))
    return array.reshape(*(lengths[label] if label in own else 1 for label in labels))


def _stacked(factors: Sequence[Factor], groups: Sequence[Labels], lengths: Lengths) -> Bounded:
    """Their product, with one axis for each group of labels."""
    labels = [label for group in groups for label in group]
    product = reduce(Bounded.__mul__, (_aligned(each, labels, lengths) for each in factors))
    product = product.broadcast_to(*(lengths[label] for label in labels))
    return product.reshape(*(math.prod(lengths[label] for label in group) for group in groups))


def _expanded(factors: Sequence[Factor], kept: Labels, lengths: Lengths) -> Bounded:
    """As one sum of all the products. Taking a sum early can only round less."""
    *first, last = factors
    left, right = {label for own, _ in first for label in own}, set(last[0])
    summed = sorted((left | right) - set(kept))
    batch = [label for label in kept if label in left & right]
    rows = [label for label in kept if label in left - right]
    columns = [label for label in kept if label in right - left]
    total = _stacked([last], (batch, summed, columns), lengths)
    total = _stacked(first, (batch, rows, summed), lengths) @ total if first else total.sum(1)
    if len(first) > 1 or (first and not left & right >= set(summed)):
        compute = partial(_in_any_range, math.prod(lengths[label] for label in summed))
        operands = [regrouped(total), *(each for _, each in factors)]
        total = Bounded(total.shape, total.arithmetic, compute, operands)
    labels = [*batch, *rows, *columns]
    total = total.reshape(*(lengths[label] for label in labels))
    return _aligned((labels, total), kept, lengths).broadcast_to(*(lengths[k] for k in kept))


def _in_any_range(terms: int, total: Enclosure, *factors: Enclosure) -> Enclosure:
    """Another grouping has other partial results, which may underflow or overflow."""
    how = total.arithmetic
    reach = float(terms) * np.prod([each.magnitude.max(initial=1) for each in factors])
    if not reach <= how.working.max:
        return unknown(total, np.ones(total.value.shape, bool))
    radius = total.radius + len(factors) * reach * how.least
    return replace(total, error=radius, count=None, size=None)
