"""The simplest condition that separates failing cases from passing ones."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from conformance.arrays import Array

Features = Mapping[str, Any]
MOST_TERMS = 3
MOST_CANDIDATES = 40
MODULI = (2, 4, 8, 16, 32)
ENOUGH = 3  # fewer failures than this fit too many conditions


def separate(failing: Sequence[Features], passing: Sequence[Features]) -> str:
    """Terms that hold for every failing case and leave out the most passing ones, in words."""
    if len(failing) < ENOUGH or not passing:
        return ""
    terms = [(words, mask) for words, mask in _terms(failing, passing) if not mask.all()]
    terms = sorted(terms, key=lambda term: int(term[1].sum()))[:MOST_CANDIDATES]
    best: tuple[float, list[str], int] = (float(len(passing)), [], len(passing))
    beam: list[tuple[list[int], Array]] = [([], np.ones(len(passing), bool))]
    for size in range(1, MOST_TERMS + 1):
        grown = [
            ([*chosen, place], left & terms[place][1])
            for chosen, left in beam
            for place in range(chosen[-1] + 1 if chosen else 0, len(terms))
        ]
        beam = sorted(grown, key=lambda each: int(each[1].sum()))[: 5 * MOST_CANDIDATES]
        for chosen, left in beam[:1]:
            # Another term has to earn its place: it must at least halve the exceptions.
            if (cost := int(left.sum()) * 2 ** (size - 1) + size / 10) < best[0]:
                best = (cost, [terms[place][0] for place in chosen], int(left.sum()))
    _, words, exceptions = best
    if not words:
        return ""
    others = f" ({exceptions} such cases pass)" if exceptions else ""
    return " and ".join(words) + others


def _terms(failing: Sequence[Features], passing: Sequence[Features]) -> Iterator[tuple[str, Array]]:
    """Each simple fact of all failing cases, and which passing cases share it."""
    for key in failing[0]:
        values = [each.get(key) for each in failing]
        others = [each.get(key) for each in passing]
        distinct = list({json.dumps(value): value for value in values}.values())
        if any(isinstance(value, float) and value != round(value, 2) for value in distinct):
            continue  # cases that share such a ratio share their shapes, which say it better
        numeric = all(type(value) is int for value in values)
        if len(distinct) == 1 or (len(distinct) <= 3 and all(isinstance(v, str) for v in values)):
            mask = np.array([other in distinct for other in others])
            yield f"{key}={'|'.join(map(_spelt, distinct))}", mask
        if numeric and len(distinct) > 1:
            numbers = np.array([other if type(other) is int else np.nan for other in others], float)
            yield from _numeric_terms(key, np.array(distinct), numbers)


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _numeric_terms(key: str, values: Array, others: Array) -> Iterator[tuple[str, Array]]:
    for modulus in MODULI:
        remainders = set(values % modulus)
        if len(remainders) == 1:
            remainder = remainders.pop()
            yield f"{key} % {modulus} = {remainder}", others % modulus == remainder
        elif 0 not in remainders and len(values) >= modulus / 2:
            yield f"{key} % {modulus} != 0", others % modulus > 0
    below, above = others[others < values.min()], others[others > values.max()]
    if below.size:
        yield f"{key} > {below.max():.0f}", others > below.max()
    if above.size:
        yield f"{key} < {above.min():.0f}", others < above.min()
