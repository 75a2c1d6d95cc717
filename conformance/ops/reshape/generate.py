"""Reshaping cases beyond the shipped ones: random and simplified."""

import math
import random
from collections.abc import Iterator

from conformance.arrays import DTYPES, FLOATS
from conformance.ops import drafts
from conformance.ops.operator import Draft
from conformance.ops.reshape.definition import MAX_RANK, SOURCES


def smaller(draft: Draft) -> Iterator[Draft]:
    """Shrink the input and the shape together, since neither is valid without the other."""
    name = "x" if "x" in draft else "X"
    stated = drafts.spelt_out(draft[name])
    for source in SOURCES:
        target = draft.get(source)
        if isinstance(target, list) and "values" not in stated:
            lengths = stated.get("shape", [])
            for axis, n in enumerate(lengths):
                rest = {**stated, "shape": lengths[:axis] + lengths[axis + 1 :]}
                for place, m in enumerate(target):
                    if isinstance(m, int) and n > 0 and m > 0 and m % n == 0:
                        shrunk = [*target[:place], m // n, *target[place + 1 :]]
                        yield {**draft, name: rest, source: shrunk}
            for place in range(len(target)):
                yield {**draft, source: target[:place] + target[place + 1 :]}
                yield {**draft, source: [*target[:place], -1, *target[place + 1 :]]}


def _random_shape(rng: random.Random, lengths: list[int]) -> list[int]:
    shape = [1] * rng.randint(0 if math.prod(lengths) == 1 else 1, rng.choice([3, 5, MAX_RANK]))
    for n in lengths if shape else ():
        shape[rng.randrange(len(shape))] *= n
    for axis, n in enumerate(shape[: len(lengths)]):
        if n == lengths[axis] and rng.random() < 0.5:
            shape[axis] = 0
    for chance, choices in ((0.5, [-1]), (0.12, [-1, -2, 0, 1, 5, 7])):
        if shape and rng.random() < chance:
            shape[rng.randrange(len(shape))] = rng.choice(choices)
    return shape


def _random_input(rng: random.Random) -> tuple[list[int], Draft]:
    rank = rng.randint(0, rng.choice([3, 5, MAX_RANK]))
    lengths = [drafts.length(rng, 40 if rank < 3 else 4) for _ in range(rank)]
    if lengths and rng.random() < 0.08:
        lengths[rng.randrange(rank)] = 0
    dtype = rng.choice(DTYPES)
    return lengths, {"dtype": dtype, **drafts.gradient(rng, dtype in FLOATS)}


def generate(rng: random.Random) -> Draft:
    lengths, draft = _random_input(rng)
    shape = drafts.passed(rng, _random_shape(rng, lengths))
    return {"x": drafts.data(rng, lengths), "shape": shape, **draft}


def generate_operator(rng: random.Random) -> Draft:
    lengths, draft = _random_input(rng)
    draft = {"X": drafts.data(rng, lengths), "dtype": draft["dtype"]}
    for source in SOURCES:
        if (shape := _random_shape(rng, lengths)) and (source == "shape" or rng.random() < 0.4):
            draft[source] = shape
    return {**draft, "inplace": rng.random() < 0.3}
