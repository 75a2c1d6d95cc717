"""Unpooling cases beyond the shipped ones: random and simplified."""

import math
import random
from collections.abc import Iterator

from conformance.arrays import FLOATS
from conformance.ops import drafts
from conformance.ops.operator import Draft


def smaller(draft: Draft) -> Iterator[Draft]:
    """Keep one element of stated indices, or move output_size along with the input."""
    x = drafts.spelt_out(draft["x"])
    indices, ones = draft.get("indices"), [1] * len(x.get("shape", ()))
    if isinstance(indices, dict) and len(indices.get("values", ())) > 1:
        for value in dict.fromkeys([min(indices["values"]), max(indices["values"])]):
            one = {**indices, "shape": ones, "values": [value]}
            yield {**draft, "x": ones, "indices": one}
    if isinstance(size := draft.get("output_size"), list) and indices is None:
        for m in range(1, 6):
            lengths = [1] * (len(size) - len(ones) + 2) + [m] * (len(ones) - 2)
            yield {**draft, "x": ones, "output_size": lengths}


def generate(dims: int, rng: random.Random) -> Draft:
    def each(low: int, high: int) -> list[int]:
        return [rng.randint(low, high) for _ in range(dims)]

    shape = [rng.choice([1, 1, 1, 2, 2, 3, 0]), drafts.length(rng, 20 // dims)]
    shape += [drafts.length(rng, (40, 20, 6)[dims - 1]) for _ in range(dims)]
    kernel = each(1, 4)
    stride = each(1, 4) if rng.random() < 0.5 else kernel
    padding = [rng.randint(0, k // 2) if rng.random() < 0.4 else 0 for k in kernel]
    dtype = drafts.dtype(rng, (*FLOATS, "int64"))
    draft = {"x": drafts.data(rng, shape), "dtype": dtype, **drafts.gradient(rng, dtype in FLOATS)}
    draft |= {"kernel_size": kernel, "stride": stride, "padding": padding}
    axes = zip(shape[2:], kernel, stride, padding, strict=True)
    lengths = [(n - 1) * s + k - 2 * p for n, k, s, p in axes]
    if rng.random() < 0.3:
        lengths = [m + rng.randint(1 - s, s) for m, s in zip(lengths, stride, strict=True)]
        draft["output_size"] = rng.choice([[], shape[:2]]) + lengths
    indices: Draft = {"dtype": rng.choice(["int32", "int64"])}
    if rng.random() < 0.4 and 0 < math.prod(shape) <= 200:
        count = max(math.prod(lengths), 1)
        values = [rng.randrange(count) for _ in range(math.prod(shape))]
        if rng.random() < 0.3:
            values[rng.randrange(len(values))] = rng.choice([-1, count, count + 9, -(2**30)])
        indices |= {"shape": shape, "values": values}
    return {**draft, "indices": indices, "via": drafts.via(rng)}
