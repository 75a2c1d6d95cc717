"""The rows that time a call within this process."""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from conformance.judge.compare import compare
from conformance.ops.operator import Call
from conformance.ops.resize import INTERPOLATE
from conformance.seeded import filled

Row = tuple[str, float, float, str, float]  # the work, its figure, the baseline's, unit, target
SHAPES = [
    ((1, 3, 540, 960), [1080, 1920]),
    ((1, 3, 224, 224), [299, 299]),
    ((1, 256, 64, 64), [128, 128]),
]
TARGETS = {"nearest": 0.7, "bilinear": 0.5, "bicubic": 1.0}


def medians(*calls: Callable[[], object], rounds: int = 21) -> list[float]:
    """In milliseconds. The calls take turns, and the first round is not counted."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds + 1):
        for call, own in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            own.append(1000 * (time.perf_counter() - start))
    return [median(own[1:]) for own in times]


def allowed(x: Any, size: list[int], mode: str) -> Any:
    params = {name: param.default for name, param in INTERPOLATE.params.items()}
    return INTERPOLATE.forward(Call({"x": x}, {**params, "size": size, "mode": mode}))


def quickest(x: Any, size: list[int], mode: str) -> Any:
    """What the backend reference-cython returns."""
    return allowed(x, size, mode).quickest()


def runtimes() -> tuple[Any, Any]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import paddle
        import torch
    torch.set_num_threads(1)
    return paddle, torch


def judging(folder: Path) -> Iterator[Row]:
    (shape, size), (paddle, _) = SHAPES[0], runtimes()
    x = filled("x", shape, np.dtype(np.float32), "uniform")
    got = paddle.nn.functional.interpolate(paddle.to_tensor(x), size, mode="bilinear").numpy()
    right = allowed(x, size, "bilinear").value

    def judge() -> None:
        assert compare({"out": allowed(x, size, "bilinear")}, {"out": got})[0] is None

    ours, theirs = medians(judge, lambda: np.testing.assert_allclose(got, right, 1e-3, 1e-3))
    yield "judging bilinear to 1080x1920", ours, theirs, "ms", 0.5


def forward(folder: Path) -> Iterator[Row]:
    paddle, torch = runtimes()
    for mode, target in TARGETS.items():
        for shape, size in SHAPES:
            x = filled("x", shape, np.dtype(np.float32), "uniform")
            assert not compare({"out": allowed(x, size, mode)}, {"out": quickest(x, size, mode)})[0]
            ours, *theirs = medians(
                partial(quickest, x, size, mode),
                partial(paddle.nn.functional.interpolate, paddle.to_tensor(x), size, mode=mode),
                partial(torch.nn.functional.interpolate, torch.from_numpy(x), size, mode=mode),
            )
            yield f"{mode} {shape} to {size[0]}x{size[1]}", ours, min(theirs), "ms", target
