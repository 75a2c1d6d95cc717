"""Area windows as kernels find them in floating point, where a rounding moves a window's edge.

Each takes the lengths and the inputs that each output might read, and gives their weights.
"""

from collections.abc import Callable

import numpy as np

from conformance.arrays import Array

SLIVER = 1e-3  # of a pixel


def _equal(inside: Array) -> Array:
    return inside / np.maximum(inside.sum(axis=1, keepdims=True, dtype=np.longdouble), 1)


def _box(n: int, m: int, i: Array, source: Array) -> Array:
    ratio = n / m
    centre, width = (i + 0.5) * ratio, max(ratio, 1)
    first, end = (np.trunc(centre + side * width + 0.5) for side in (-0.5, 0.5))
    offset = (source - centre + 0.5) * (1 / width)
    within = (np.maximum(first, 0) <= source) & (source < np.minimum(end, n))
    return _equal(within & (offset > -0.5) & (offset <= 0.5))


def _float32_end(n: int, m: int, i: Array, source: Array) -> Array:
    end = np.ceil(((i + 1) * n).astype(np.float32) / np.float32(m))
    return _equal((i * n // m <= source) & (source < np.minimum(end, n)))


def _without_slivers(n: int, m: int, i: Array, source: Array) -> Array:
    """What is dropped is not made up for, so the weights may sum to less than 1."""
    ratio = 1 / (m / n)
    start = i * ratio
    cover = np.minimum(start + ratio, source + 1) - np.maximum(start, source)
    return np.where(cover > SLIVER, cover, 0) / np.minimum(ratio, n - start)


def _two_taps(n: int, m: int, i: Array, source: Array) -> Array:
    """The first pixel weighs its overlap, and the second stands for all the rest."""
    first = np.floor(i * (1 / (m / n)))
    rest = np.maximum((i + 1) - (first + 1) * (m / n), 0)
    # Only the fraction is kept, so a 1 is lost. It comes when `first` falls a rounding short.
    rest *= (rest.astype(np.float32) < 1) & (first < n - 1)
    return (source == first) * (1 - rest) + (source == first + 1) * rest


EMULATED: dict[str, Callable[[int, int, Array, Array], Array]] = {
    "box in float64": _box,
    "float32 end": _float32_end,
    "without slivers": _without_slivers,
    "two taps": _two_taps,
}
