"""Shuffling cases beyond the shipped ones: random and simplified."""

import random
from collections.abc import Iterator

from conformance.arrays import DTYPES, FLOATS
from conformance.ops import drafts
from conformance.ops.operator import Draft
from conformance.ops.shuffle.definition import UP


def _shape(name: str, r: int, lengths: list[int], data_format: str) -> list[int]:
    """An input with that many whole blocks along each axis."""
    n, c, h, w = lengths
    c, h, w = (c * r * r, h, w) if name == UP else (c, h * r, w * r)
    return [n, h, w, c] if data_format == "NHWC" else [n, c, h, w]


def smaller(name: str, draft: Draft) -> Iterator[Draft]:
    """Lower the factor and the input together, since neither is valid without the other."""
    for r in range(1, min(draft[name], 4) + 1):
        for lengths in ([1, 1, 1, 1], [1, 2, 1, 1], [1, 1, 1, 2], [1, 2, 2, 2]):
            yield {**draft, name: r, "x": _shape(name, r, lengths, draft.get("data_format", ""))}


def generate(name: str, rng: random.Random) -> Draft:
    r, data_format = rng.choice([1, 2, 2, 2, 3, 3, 4, 5]), rng.choice(["NCHW", "NHWC"])
    lengths = [rng.choice([1, 1, 2, 3]), *(drafts.length(rng, most) for most in (9, 6, 18))]
    if rng.random() < 0.05:
        lengths[rng.randrange(4)] = 0
    shape = _shape(name, r, lengths, data_format)
    if (chance := rng.random()) < 0.05:
        shape[rng.randrange(1, 4)] += 1
    elif chance < 0.07:
        shape = rng.choice([shape[1:], [*shape, 1]])
    elif chance < 0.09:
        r = 0  # not below: Paddle hangs there, which would use up the time of a search
    dtype = drafts.dtype(rng, DTYPES)
    draft = {"x": drafts.data(rng, shape), "dtype": dtype, **drafts.gradient(rng, dtype in FLOATS)}
    return {**draft, name: r, "data_format": data_format, "via": drafts.via(rng)}
