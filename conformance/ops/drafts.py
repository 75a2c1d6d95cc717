"""Pieces of drafts, for the operators' generators and simplifiers."""

import random
from collections.abc import Sequence
from typing import Any

from conformance.arrays import STRIDES
from conformance.ops.operator import Draft
from conformance.seeded import SEARCHED


class Reach(random.Random):
    """Makes a generator draw these lengths, ranks and counts in place of its own."""

    lengths: Sequence[int] = ()
    more_axes = 0
    inputs = 0  # of a list
    elements = 2**16  # of an input, at most
    patience = 0  # after so many lengths, which may all be too long, the generator's own come


def spelt_out(stated: Any) -> Draft:
    """An input as a mapping, where the draft may state only its shape."""
    return stated if isinstance(stated, dict) else {"shape": stated}


def via(rng: random.Random) -> str:
    return rng.choice(["function"] * 9 + ["layer"])


def length(rng: random.Random, most: int) -> int:
    """A length from 1 to `most`: often tiny, otherwise any, so every remainder turns up."""
    if isinstance(rng, Reach) and rng.lengths and rng.patience:
        rng.patience -= 1
        return rng.choice(rng.lengths)
    return rng.randint(1, min(most, 4) if rng.random() < 0.3 else most)


def rank(rng: random.Random, least: int, most: int) -> int:
    if isinstance(rng, Reach) and rng.more_axes and rng.patience and most > 2:
        return most + rng.randint(0, rng.more_axes)
    return rng.randint(least, most)


def inputs(rng: random.Random) -> int:
    """How many a list has."""
    return rng.inputs if isinstance(rng, Reach) and rng.inputs else rng.randint(1, 5)


def sizes(rng: random.Random) -> range:
    """How many elements an input may have."""
    return range(rng.elements if isinstance(rng, Reach) else Reach.elements)


def dtype(rng: random.Random, others: tuple[str, ...], usual: str = "float32") -> str:
    return usual if rng.random() < 0.6 else rng.choice(others)


def data(rng: random.Random, shape: list[int]) -> Draft:
    stated: Draft = {"shape": shape}
    if rng.random() < 0.25:
        stated["fill"] = rng.choice(SEARCHED)
    if rng.random() < 0.1:
        stated["strides"] = rng.choice(STRIDES)
    return stated


def indices(rng: random.Random, shape: list[int], dtypes: tuple[str, ...], signed: bool) -> Draft:
    stated: Draft = {"shape": shape}
    if rng.random() < 0.4:
        stated["dtype"] = rng.choice(dtypes)
    if signed and rng.random() < 0.15:
        stated["fill"] = "integers"  # repeated, negative, and past the end of a short axis
    if rng.random() < 0.1:
        stated["strides"] = rng.choice(STRIDES)
    return stated


def gradient(rng: random.Random, possible: bool) -> Draft:
    if not possible or rng.random() < 0.6:
        return {}
    dout = data(rng, [])
    del dout["shape"]
    return {"grad": True, "dout": dout} if dout else {"grad": True}


def passed(rng: random.Random, numbers: list[Any]) -> Any:
    """The list as it is, as a tensor, or with tensors among its elements."""
    chance = rng.random()
    if chance < 0.8 or not numbers:
        return numbers
    if chance < 0.9:
        return {"tensor": numbers}
    return [{"tensor": number} if rng.random() < 0.6 else number for number in numbers]
