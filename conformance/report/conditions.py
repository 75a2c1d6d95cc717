"""The simplest condition that separates failing cases from passing ones."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from conformance.arrays import Array

Features = Mapping[str, Any]
MOST_TERMS = 3
MOST_CANDIDATES = 40
MODULI = (2, 4, 8, 16, 32)
ENOUGH = 3  # fewer failures than this fit too many conditions


class _Term(NamedTuple):
    words: str
    mask: Array  # the passing cases of which it holds too
    threshold: tuple[str, int, Array] | None = (
        None  # the key, the last value that fails, the others
    )


def separate(failing: Sequence[Features], passing: Sequence[Features]) -> str:
    """Terms that hold for every failing case and leave out the most passing ones, in words."""
    if len(failing) < ENOUGH or not passing:
        return ""
    terms = [term for term in _terms(failing, passing) if not term.mask.all()]
    terms = sorted(terms, key=lambda term: int(term.mask.sum()))[:MOST_CANDIDATES]
    best: tuple[float, list[_Term], int] = (float(len(passing)), [], len(passing))
    beam: list[tuple[list[int], Array]] = [([], np.ones(len(passing), bool))]
    for size in range(1, MOST_TERMS + 1):
        grown = [
            ([*chosen, place], left & terms[place].mask)
            for chosen, left in beam
            for place in range(chosen[-1] + 1 if chosen else 0, len(terms))
        ]
        beam = sorted(grown, key=lambda each: int(each[1].sum()))[: 5 * MOST_CANDIDATES]
        for chosen, left in beam[:1]:
            # Another term has to earn its place: it must at least halve the exceptions.
            if (cost := int(left.sum()) * 2 ** (size - 1) + size / 10) < best[0]:
                best = (cost, [terms[place] for place in chosen], int(left.sum()))
    _, found, exceptions = best
    if not found:
        return ""
    words, gaps = zip(*(_stated(term, found) for term in found), strict=True)
    remarks = [*filter(None, gaps), *[f"{exceptions} such cases pass"] * bool(exceptions)]
    return " and ".join(words) + f" ({'; '.join(remarks)})" * bool(remarks)


def _stated(term: _Term, terms: Sequence[_Term]) -> tuple[str, str]:
    """Its words, and the range in which the cases leave a threshold open."""
    if not term.threshold:
        return term.words, ""
    key, fails, others = term.threshold
    # A case that passes for another reason says nothing of this threshold.
    telling = np.all([~term.mask, *(each.mask for each in terms if each is not term)], axis=0)
    values = others[telling & ~np.isnan(others)]
    if not values.size:
        return term.words, ""
    passes = int(values[np.abs(values - fails).argmin()])
    if abs(passes - fails) == 1:
        return f"{key} {'>' if passes < fails else '<'} {passes}", ""
    low, high = min(passes, fails) + 1, max(passes, fails) - 1
    return term.words, f"no such case has {key} {low}{f' to {high}' * (high > low)}"


def _terms(failing: Sequence[Features], passing: Sequence[Features]) -> Iterator[_Term]:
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
            yield _Term(f"{key}={'|'.join(map(_spelt, distinct))}", mask)
        if numeric and len(distinct) > 1:
            numbers = np.array([other if type(other) is int else np.nan for other in others], float)
            yield from _numeric_terms(key, np.array(distinct), numbers)


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _numeric_terms(key: str, values: Array, others: Array) -> Iterator[_Term]:
    for modulus in MODULI:
        remainders = set(values % modulus)
        if len(remainders) == 1:
            remainder = remainders.pop()
            yield _Term(f"{key} % {modulus} = {remainder}", others % modulus == remainder)
        elif 0 not in remainders and len(values) >= modulus / 2 and values.max() > modulus:
            yield _Term(f"{key} % {modulus} != 0", others % modulus > 0)
    low, high = int(values.min()), int(values.max())
    if (others < low).any():
        yield _Term(f"{key} >= {low}", others >= low, (key, low, others))
    if (others > high).any():
        yield _Term(f"{key} <= {high}", others <= high, (key, high, others))
