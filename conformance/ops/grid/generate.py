"""Sampling cases beyond the shipped ones: random and simplified."""

import math
import random
from collections.abc import Iterator

from conformance.arrays import FLOATS
from conformance.ops import drafts
from conformance.ops.grid.validity import MODES, PADDING_MODES
from conformance.ops.operator import Draft

MOST_TRIED = 64  # points


def smaller(draft: Draft) -> Iterator[Draft]:
    """Keep one sample of both inputs, or one point of a stated grid."""
    x, grid = drafts.spelt_out(draft["x"]), drafts.spelt_out(draft["grid"])
    if not x.get("shape") or not grid.get("shape") or "values" in x:
        return
    one = {**draft, "x": {**x, "shape": [1, *x["shape"][1:]]}}
    *points, dims = grid["shape"]
    if "values" not in grid:
        yield {**one, "grid": {**grid, "shape": [1, *grid["shape"][1:]]}}
        return
    for start in range(0, min(len(grid["values"]), MOST_TRIED * dims), max(dims, 1)):
        point = grid["values"][start : start + dims]
        for values in (point, *([*point[:k], 0, *point[k + 1 :]] for k in range(dims))):
            yield {**one, "grid": {"shape": [*[1] * len(points), dims], "values": values}}


def _number(rng: random.Random, n: int, aligned: bool) -> float:
    """Often on an end, a pixel's centre or the line between two pixels, where kernels differ."""
    chance = rng.random()
    if chance < 0.15:
        return rng.choice([-1.0, 1.0, 0.0, -3.0, 3.0])
    if chance < 0.4 and n > aligned:
        c = rng.randint(-2 * n, 4 * n) / 2
        return (2 * c + (not aligned)) / (n - aligned) - 1
    return round(rng.uniform(-1, 1) * rng.choice([1, 1, 1.3, 5]), 4)


def generate(rng: random.Random) -> Draft:
    dims, aligned = rng.choice([2, 2, 3]), rng.random() < 0.5
    lengths = [drafts.length(rng, 40 if dims == 2 else 7) for _ in range(dims)]
    shape = [rng.choice([1, 1, 2, 3]), drafts.length(rng, 10), *lengths]
    points = [shape[0], *(drafts.length(rng, 9 if dims == 2 else 3) for _ in range(dims))]
    width = dims
    if (chance := rng.random()) < 0.02:
        shape[0] = points[0] = 0
    elif chance < 0.04:
        rng.choice([shape, points])[rng.randint(1, dims)] = 0
    elif chance < 0.06:
        points[0] += 1
    elif chance < 0.08:
        width += rng.choice([-1, 1])
    grid = drafts.data(rng, [*points, width])
    if width == dims and "fill" not in grid and rng.random() < 0.7:
        count = math.prod(points)
        grid["values"] = [_number(rng, n, aligned) for _ in range(count) for n in lengths[::-1]]
    gradient = drafts.gradient(rng, possible=True)
    if gradient and rng.random() < 0.2:
        gradient["grad"] = [rng.choice(["x", "grid"])]
    return {
        "x": drafts.data(rng, shape),
        "grid": grid,
        "mode": rng.choice(MODES),
        "padding_mode": rng.choice(PADDING_MODES),
        "align_corners": aligned,
        "dtype": drafts.dtype(rng, (*FLOATS, "float64")),
        **gradient,
    }
