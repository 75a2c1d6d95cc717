"""Einstein summation: from an equation to a contraction."""

import random
import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.numerics.array import Bounded, deferred
from conformance.numerics.contraction import Factor, contract
from conformance.ops import drafts
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.linear import INEXACT, with_exact_cuts
from conformance.ops.operator import Call, Draft, Invalid, Param, Unjudged, require
from conformance.ops.signature import Tensor

MOST = 32  # operands, and labels
TERM = re.compile(r"[a-z]*(\.\.\.)?[a-z]*")


def _labels(term: str, rank: int) -> list[str]:
    """Those of an ellipsis are numbers, from its last axis, so that they line up to broadcast."""
    before, dots, after = term.partition("...")
    unnamed = rank - len(before) - len(after)
    require(unnamed >= 0 if dots else unnamed == 0, "labels")
    return [*before, *map(str, reversed(range(unnamed))), *after]


def _parsed(equation: str, ranks: Sequence[int]) -> tuple[list[list[str]], list[str]]:
    """The labels of each operand, and of the result."""
    left, arrow, right = equation.replace(" ", "").lower().partition("->")
    terms = left.split(",")
    require(equation.isascii() and all(map(TERM.fullmatch, [*terms, right])), "equation")
    require(len(terms) == len(ranks), "labels")
    labels = list(map(_labels, terms, ranks))
    if not arrow:
        counts = Counter(left)
        right = "..." + "".join(k for k in string.ascii_lowercase if counts[k] == 1)
    named = right.replace("...", "")
    require(len(set(named)) == len(named) and set(named) <= set(left), "output-labels")
    require("..." in right or "..." not in left, "output-labels")
    unnamed = {label for own in labels for label in own if label.isdigit()}
    return labels, _labels(right, len(named) + len(unnamed))


def _factor(labels: list[str], x: Bounded) -> Factor:
    """Its diagonal wherever a label comes twice, less the axes of length 1, which broadcast."""
    lengths = dict(zip(labels, x.shape, strict=True))
    require(tuple(lengths[label] for label in labels) == x.shape, "shapes")
    labels = [label for label in labels if lengths[label] != 1]
    x = x.reshape(*(lengths[label] for label in labels))
    while twice := next((label for label in labels if labels.count(label) > 1), None):
        pair, n = [k for k, label in enumerate(labels) if label == twice][:2], lengths[twice]
        rest = [k for k in range(x.ndim) if k not in pair]
        x = x.transpose(*rest, *pair).reshape(*(x.shape[k] for k in rest), n * n)
        x = x.take(deferred((n,), np.arange, 0, n * n, n + 1), -1)
        labels = [*(labels[k] for k in rest), twice]
    return labels, x


def _random_equation(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    count = rng.choice([1, 2, 2, 2, 3, 4])
    letters = rng.sample(string.ascii_lowercase, rng.randint(1, 5))
    lengths = {k: drafts.length(rng, 7) * (rng.random() > 0.01) for k in letters}
    batch = [drafts.length(rng, 3) for _ in range(rng.randint(0, 2))]
    has_dots, terms = rng.random() < 0.3, []
    shapes.clear()
    for place in range(count):
        own = rng.sample(letters, rng.randint(rng.random() > 0.05, min(len(letters), 3)))
        if own and rng.random() < 0.15:
            own.insert(rng.randint(0, len(own)), rng.choice(own))
        mine = {k: 1 if rng.random() < 0.07 else n for k, n in lengths.items()}
        shape = [mine[label] for label in own]
        if has_dots and rng.random() < 0.8:
            at, unnamed = rng.randint(0, len(own)), batch[rng.choice([0, 0, 1]) :]
            own.insert(at, "...")
            shape[at:at] = [1 if rng.random() < 0.2 else n for n in unnamed]
        terms.append("".join(own))
        shapes[f"operands[{place}]"] = shape
    left = ",".join(terms)
    kept = [k for k in letters if k in left and rng.random() < 0.6] + ["..."] * ("..." in left)
    rng.shuffle(kept)
    params["equation"] = left if left and rng.random() < 0.25 else f"{left}->{''.join(kept)}"


@operator(
    equation=Param(None, "text", required=True),
    operands=Tensor(many=True, dtypes=INEXACT),
    rules={
        "equation": "the equation is not made of letters, ellipses, commas and one arrow",
        "labels": "the equation does not have a term for each operand and a label for each axis",
        "output-labels": "the result has a label twice, one of no operand, or lacks the ellipsis",
    },
    adjust=_random_equation,
)
def einsum(equation: str, operands: list[Bounded]) -> Bounded:
    """The product of the operands, summed over every label that the result lacks.

    Case and spaces mean nothing in the equation. A label that comes twice in an operand takes the
    diagonal. A length of 1 broadcasts, and ellipses line up at their ends. Without `->`, the result
    has the ellipsis, and then the labels that come once, in alphabetical order.

    Open: operands of different types, and more than 32 operands or labels.

    Bound: that of one sum of all the products, which holds for every grouping. Let `R` be the
    number of terms, times each operand's largest magnitude or 1. Where there are several groupings,
    each operand adds `R` least subnormals, and the result may be anything if `R` overflows. A cut
    to TF32 or a half type is named as a cause only if it is of the inputs.
    """
    labels, kept = _parsed(equation, [each.ndim for each in operands])
    factors = list(map(_factor, labels, operands))
    lengths = {label: 1 for own in labels for label in own}
    for own, each in factors:
        for label, n in zip(own, each.shape, strict=True):
            require(lengths[label] in (1, n), "shapes")
            lengths[label] = n
    if max(len(operands), len(lengths)) > MOST:
        raise Unjudged(f"more than {MOST} operands or labels are not defined")
    return contract(factors, kept, lengths)


def _features(call: Call) -> dict[str, Any]:
    shapes = [each.shape for each in call["operands"]]
    found = {**einsum.features(call), "has_ellipsis": "..." in call["equation"]}
    try:
        labels, _ = _parsed(call["equation"], list(map(len, shapes)))
    except Invalid:
        return found
    axes = {axis for pair in zip(labels, shapes, strict=True) for axis in zip(*pair, strict=True)}
    found["has_diagonal"] = any(len(set(own)) < len(own) for own in labels)
    found["broadcast"] = len(axes) > len(dict(axes))
    return found


OPERATORS = [with_exact_cuts(replace(einsum, features=_features))]
