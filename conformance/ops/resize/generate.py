"""Resize cases beyond the shipped ones: random, swept and simplified."""

import math
import random
from collections.abc import Iterator, Mapping
from typing import Any

from conformance.arrays import FLOATS
from conformance.ops import drafts
from conformance.ops.operator import Draft

DTYPES = ("float64", "float64", "float16", "bfloat16", "uint8", "int32", "int64")
MOST_ELEMENTS = 20_000


def _geometry(rng: random.Random, dims: int, last: bool) -> tuple[list[int], list[int], list[Any]]:
    """An input shape, and an output size and scales that suit it."""
    most = (200, 70, 18)[dims - 1]
    while True:
        batch = rng.choice([1] * 12 + [2, 2, 2, 3, 3, 5, 0])
        channels = drafts.length(rng, rng.choice([8, 8, 40]))
        lengths = [drafts.length(rng, rng.choice([6, most])) for _ in range(dims)]
        size = [drafts.length(rng, rng.choice([6, most])) for _ in range(dims)]
        if rng.random() < 0.15:
            factor = rng.choice([1, 2, 2, 3, 4, 0.5])
            size = [max(int(n * factor), 1) for n in lengths]
        if rng.random() < 0.03:
            rng.choice([lengths, size])[rng.randrange(dims)] = rng.randint(200, 3000)
        if max(batch, 1) * channels * math.prod(map(max, lengths, size)) <= MOST_ELEMENTS:
            break
    scales = [
        rng.choice([m / n, round((m + rng.random()) / n, rng.choice([1, 2, 17])) or 1])
        for n, m in zip(lengths, size, strict=True)
    ]
    return [batch, *lengths, channels] if last else [batch, channels, *lengths], size, scales


def _spoilt(rng: random.Random, numbers: list[Any]) -> list[Any]:
    """The list with its length or one value wrong."""
    if rng.random() < 0.5:
        return rng.choice([numbers[1:], numbers + numbers[:1]])
    place = rng.randrange(len(numbers))
    return [*numbers[:place], numbers[place] * rng.choice([0, -1]), *numbers[place + 1 :]]


def interpolate(
    rng: random.Random, ranks: Mapping[str, tuple[int, ...]], layouts: Mapping[int, tuple[str, str]]
) -> Draft:
    mode = rng.choice(list(ranks))
    rank, last = rng.choice(ranks[mode]), rng.random() < 0.4
    shape, size, scales = _geometry(rng, rank - 2, last)
    dtype = drafts.dtype(rng, DTYPES)
    draft: Draft = {"x": drafts.data(rng, shape), "dtype": dtype, "mode": mode}
    draft |= drafts.gradient(rng, dtype in FLOATS)
    if last or rng.random() < 0.2:
        draft["data_format"] = layouts[rank][last]
    if rng.random() < 0.04:
        size, scales = _spoilt(rng, size), _spoilt(rng, scales)
    if rng.random() < 0.55:
        draft["size"] = drafts.passed(rng, size)
    else:
        one = rng.choice([0.3, 0.5, 0.7, 1, 1.1, 1.5, 1.6, 2, 2.3])
        draft["scale_factor"] = rng.choice(
            [one, {"tensor": one}] + [drafts.passed(rng, scales)] * 4
        )
        draft["recompute_scale_factor"] = rng.random() < 0.3
    chances = {
        "align_corners": 0.3 * (mode != "nearest"),
        "align_mode": 0.3,
        "antialias": 0.25 * (mode in ("bilinear", "bicubic")),
    }
    for flag, chance in chances.items():
        if rng.random() < chance:
            draft[flag] = 1 if flag == "align_mode" else True
    if rng.random() < 0.06:
        wrong = {
            "mode": rng.choice([*ranks, "cubic"]),
            "data_format": rng.choice(sum(layouts.values(), ("CHW",))),
            "align_mode": rng.choice([-1, 2]),
            "size": rng.choice([None, size]),
            "x": [*shape[:2], 0, *shape[3:]],
        } | dict.fromkeys(("align_corners", "antialias", "recompute_scale_factor"), True)
        draft.update([rng.choice(list(wrong.items()))])
    if not draft.get("antialias") and rng.random() < 0.1:
        draft["via"] = "layer"
    return draft


def operator_level(rng: random.Random, ranks: tuple[int, ...]) -> Draft:
    dims, last = rng.choice(ranks) - 2, rng.random() < 0.4
    shape, size, scales = _geometry(rng, dims, last)
    dtype = drafts.dtype(rng, DTYPES)
    draft: Draft = {
        "X": drafts.data(rng, shape),
        "dtype": dtype,
        "data_layout": ("NCHW", "NHWC")[last],
    }
    draft |= {"align_corners": rng.random() < 0.5, "align_mode": rng.randint(0, 1)}
    sources: list[Draft] = [
        {"SizeTensor": size},
        {"OutSize": [m + 1 for m in size]},
        {"Scale": rng.choice([scales, scales, [1.5]])},
        {"scale": [scale * 1.25 for scale in scales]},
        dict(zip(("out_d", "out_h", "out_w")[-dims:], (m + 2 for m in size), strict=True)),
    ]
    for source in rng.sample(sources, rng.choice([1, 1, 2, 3])):
        draft |= source
    return draft | drafts.gradient(rng, dtype in FLOATS)


def smaller(draft: Draft) -> Iterator[Draft]:
    """The same case channels-first, and with a size in place of a scale."""
    x = drafts.spelt_out(draft["x"])
    shape = x.get("shape")
    if not shape or len(shape) < 3:
        return
    last = str(draft.get("data_format")).endswith("C")
    if last:
        moved = {**x, "shape": [shape[0], shape[-1], *shape[1:-1]]}
        yield {**draft, "x": moved, "data_format": None}
    scale, lengths = draft.get("scale_factor"), shape[1:-1] if last else shape[2:]
    scales = scale if isinstance(scale, list) else [scale] * len(lengths)
    if all(isinstance(each, int | float) and math.isfinite(each) for each in scales):
        size = [math.floor(n * each) for n, each in zip(lengths, scales, strict=False)]
        yield {**draft, "size": size, "scale_factor": None, "recompute_scale_factor": None}


_ALIGNMENTS: dict[str, Draft] = {
    "": {},
    " align_mode=1": {"align_mode": 1},
    " align_corners": {"align_corners": True},
}
_SWEPT: dict[str, tuple[int, Draft]] = {
    **{
        mode + label: (dims, {"mode": mode, **flags})
        for mode, dims in (("linear", 1), ("bilinear", 2), ("trilinear", 3), ("bicubic", 2))
        for label, flags in _ALIGNMENTS.items()
        if not (mode == "bicubic" and "align_mode" in flags)
    },
    **{
        f"{mode} antialias{label}": (2, {"mode": mode, "antialias": True, **_ALIGNMENTS[label]})
        for mode in ("bilinear", "bicubic")
        for label in ("", " align_corners")
    },
    "nearest": (2, {"mode": "nearest"}),
    "area": (2, {"mode": "area"}),
}


def sweep(n: int, m: int, axis: int) -> Mapping[str, Draft]:
    """For each mode and alignment, `n -> m` on the `axis`-th axis from the end; others 2 -> 3."""
    return {
        label: {
            "x": [1, 1, *(n if k == dims - axis else 2 for k in range(dims))],
            "size": [m if k == dims - axis else 3 for k in range(dims)],
            "grad": True,
            **flags,
        }
        for label, (dims, flags) in _SWEPT.items()
        if axis <= dims
    }
