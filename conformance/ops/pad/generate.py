"""Padding cases beyond the shipped ones: random and simplified."""

import random
from collections.abc import Iterator

from conformance.arrays import DTYPES, FLOATS
from conformance.ops import drafts
from conformance.ops.operator import Draft
from conformance.ops.pad.widths import MODES
from conformance.ops.shapes import LAYOUTS


def smaller(draft: Draft) -> Iterator[Draft]:
    """Take a width to 0, or a negative one to -1."""
    tensor = draft["pad"] if isinstance(draft["pad"], dict) else None
    numbers = tensor["tensor"] if tensor else draft["pad"]
    for place, width in enumerate(numbers if isinstance(numbers, list) else ()):
        for less in (0, -1) if isinstance(width, int) and width < 0 else (0,):
            pad = [*numbers[:place], less, *numbers[place + 1 :]]
            yield {**draft, "pad": {**tensor, "tensor": pad} if tensor else pad}


def _width(rng: random.Random, n: int, mode: str, crops: bool) -> int:
    if crops and rng.random() < 0.4:
        return -rng.randint(0, (n + 1) // 2)
    most = max(n - 1, 0) if mode == "reflect" and rng.random() < 0.97 else 2 * n + 1
    return rng.choice([0, 1 if most else 0, rng.randint(0, min(most, 9))])


def generate(rng: random.Random) -> Draft:
    mode = rng.choice(["constant", *MODES])
    spatial = mode != "constant" or rng.random() < 0.5
    rank = rng.randint(3, 5) if spatial else rng.randint(1, 6)
    shape = [drafts.length(rng, (40, 20, 12, 8, 5, 3)[rank - 1]) for _ in range(rank)]
    if rng.random() < 0.05:
        shape[rng.randrange(rank)] = 0
    draft: Draft = {"mode": mode}
    if spatial:
        last = rng.random() < 0.4
        draft |= {"data_format": LAYOUTS[rank][last], "via": drafts.via(rng)}
        lengths = (shape[1:-1] if last else shape[2:])[::-1]
    else:
        count = rng.choice([rank, rng.randint(1, rank)])
        draft["pad_from_left_axis"] = rng.random() < 0.6
        lengths = (shape if count == rank and draft["pad_from_left_axis"] else shape[::-1])[:count]
    crops = rng.random() < 0.15
    pad = [_width(rng, n, mode, crops) for n in lengths for _ in range(2)]
    if rng.random() < 0.03:
        pad = rng.choice([pad[1:], [*pad, 1], [*pad, 1, 0]])
    dtype = drafts.dtype(rng, DTYPES)
    if rng.random() < 0.5:
        draft["value"] = rng.choice([1, -3, 0.1, -2.5, 16777217, float("inf"), float("nan")])
    draft |= {"pad": drafts.passed(rng, pad) if spatial else pad, "dtype": dtype}
    return {"x": drafts.data(rng, shape), **draft, **drafts.gradient(rng, dtype in FLOATS)}
