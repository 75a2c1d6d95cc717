"""`cover: pairs`: a subset of a matrix that still holds every pair of values of two axes."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from conformance.arrays import Array

_WINDOW = 4096


def pairwise(sizes: Sequence[int], kept: Array) -> list[int]:
    """The numbers of the chosen points, out of those that the mask `kept` marks.

    It takes the first point that adds the most pairs, again and again. Case ids depend on which
    subset that gives, so it must not change.
    """
    axes = list(itertools.combinations(range(len(sizes)), 2))
    gains = np.where(kept, len(axes), 0).astype(np.int32)
    strides = [math.prod(sizes[axis + 1 :]) for axis in range(len(sizes))]
    views = [
        gains.reshape(-1, sizes[a], math.prod(sizes[a + 1 : b]), sizes[b], strides[b])
        for a, b in axes
    ]
    covered, chosen = set(), []
    for number in _best(gains):
        chosen.append(number)
        choice = [number // stride % size for stride, size in zip(strides, sizes, strict=True)]
        for view, (a, b) in zip(views, axes, strict=True):
            if (pair := (a, choice[a], b, choice[b])) not in covered:
                covered.add(pair)
                view[:, choice[a], :, choice[b]] -= 1
    return sorted(chosen)


def _best(gains: Array) -> Iterator[int]:
    """The first largest of gains that only fall, so that the search need not start over."""
    while (most := gains.max()) > 0:
        for start in range(0, gains.size, _WINDOW):
            window = gains[start : start + _WINDOW]
            while window[place := int(window.argmax())] == most:
                yield start + place
