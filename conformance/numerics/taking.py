"""Reading an axis through a table of indices."""

from typing import Any

import numpy as np

from conformance.arrays import Array

OUTSIDE = -1  # an index that reads as zero
_SLICED = 2**12  # elements for each row of the table, from which slices are quicker


def taken(array: Array, places: Array, axis: int) -> Array:
    before, length, after = array.shape[:axis], array.shape[axis], array.shape[axis + 1 :]
    shape = (*before, *places.shape, *after)
    if places.ndim == 2 and array.size // max(length, 1) * places.shape[1] >= _SLICED:
        spans = [_spans(row) for row in places]
        if spans == [(slice(0, length), slice(0, length, 1))] and places.size == length:
            return array.reshape(shape)
        if all(spans):
            out = np.zeros(shape, array.dtype)
            lead: Any = (slice(None),) * axis
            for row, (written, read) in enumerate(filter(None, spans)):
                out[(*lead, row, written)] = array[(*lead, read)]
            return out
    if places.min(initial=0) == OUTSIDE:
        array = np.concatenate([array, np.zeros((*before, 1, *after), array.dtype)], axis)
    return np.asarray(array.take(places, axis))


def _spans(row: Array) -> tuple[slice, slice] | None:
    """Where a row is inside and what it reads there, if that is in even steps, as a tap's is."""
    (inside,) = np.nonzero(row != OUTSIDE)
    if not inside.size:
        return slice(0, 0), slice(0, 0)
    first, last = int(inside[0]), int(inside[-1])
    start = int(row[first])
    step = int(row[first + 1]) - start if last > first else 1
    if step < 1 or start < 0 or (np.diff(row[first : last + 1]) != step).any():
        return None
    return slice(first, last + 1), slice(start, int(row[last]) + 1, step)
