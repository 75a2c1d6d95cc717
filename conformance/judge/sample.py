"""A small part of a wrong output, from which a report draws its pictures."""

import math
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.judge.blame import blamed, has_choice
from conformance.numerics.rounding import wider
from conformance.ops.allowed import Allowed, Index
from conformance.ops.ties import same
from conformance.ops.tiles import is_one_part, part_of, whole

SIDE, ROW = 8, 16  # the most elements along each side of a plane, and along a lone row


def sample(allowed: Allowed, actual: Array, worst: Index) -> dict[str, Any]:
    """The plane of the two longest axes around the worst element, as flat lists.

    Where there is a choice, an element that made a right one is expected to be just as it is.
    """
    shape = actual.shape
    longest = sorted(range(len(shape)), key=lambda axis: (shape[axis], axis))[-2:]
    axes = [axis for axis in longest if shape[axis] > 1]
    most = SIDE if len(axes) == 2 else ROW
    size = [min(n, most) if axis in axes else 1 for axis, n in enumerate(shape)]
    start = [min(max(i - k // 2, 0), n - k) for i, k, n in zip(worst, size, shape, strict=True)]
    box = tuple(slice(first, first + k) for first, k in zip(start, size, strict=True))
    if is_one_part(allowed):
        part = whole(allowed)
        value, excess = part.value[box], blamed(part, actual, np.asarray(part.excess(actual)))[box]
    else:
        part = part_of(allowed, box)
        value, excess = part.value, blamed(part, actual[box], part.excess(actual[box]))
    outside = np.array(excess > 1)
    outside[tuple(i - first for i, first in zip(worst, start, strict=True))] = True
    if has_choice(part):
        value = np.where(outside, value, actual[box])
    with np.errstate(all="ignore"):
        expected, got = np.ravel(value), np.ravel(actual[box])
        if got.dtype.kind == "c":
            expected, got, error = np.abs(expected), np.abs(got), np.abs(got - expected)
        else:
            expected, got = (each.astype(wider(each.dtype)) for each in (expected, got))
            error = np.where(same(got, expected), 0, got - expected)
    return {
        "shape": list(shape),
        "start": start,
        "size": size,
        "expected": _rounded(expected, 4),
        "actual": _rounded(got, 4),
        "error": _rounded(error, 2),
        "outside": "".join("01"[each] for each in outside.ravel().tolist()),
    }


def _rounded(array: Array, digits: int) -> list[float | str]:
    """JSON has no NaN or infinity, so those are text."""
    numbers = (float(f"{float(each):.{digits}g}") for each in array.tolist())
    return [each if math.isfinite(each) else str(each) for each in numbers]
