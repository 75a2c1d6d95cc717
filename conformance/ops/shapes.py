"""Layouts, places in an array, and shapes at the edge of what an array can have."""

import math
from typing import Any

import numpy as np

from conformance.arrays import DType
from conformance.ops.allowed import Exact
from conformance.ops.operator import Unjudged

# By rank: channels first, and last. Only `interpolate` spells those of rank 3 otherwise.
LAYOUTS = {3: ("NCL", "NLC"), 4: ("NCHW", "NHWC"), 5: ("NCDHW", "NDHWC")}
FARTHEST = 2**58  # elements: so many of the widest type still have offsets that fit int64


def named_lengths(shape: tuple[int, ...]) -> dict[str, int]:
    """The features of a channels-first input, as far as its rank goes."""
    return {
        **dict(zip(("batch", "channels"), shape, strict=False)),
        **dict(zip(("in_w", "in_h", "in_d"), reversed(shape[2:]), strict=False)),
    }


def index_of(flat: Any, shape: tuple[int, ...]) -> list[int]:
    return list(map(int, np.unravel_index(flat, shape)))


def require_indexable(shape: tuple[int, ...]) -> tuple[int, ...]:
    """The shape. One that is too large and not empty is left to the runner's guard on memory."""
    if 0 in shape and math.prod(filter(None, shape)) > FARTHEST:
        raise Unjudged("an empty output whose other lengths multiply past 2^58 is not defined")
    return shape


def require_reachable(span: int) -> None:
    """`span` is the length of an axis with all that its windows add to it."""
    if span > FARTHEST:
        raise Unjudged("windows that reach past 2^58 elements are not defined")


def empty(shape: tuple[int, ...], dtype: DType) -> Exact:
    """Returned before any table is built, since the axes that are not empty may be long."""
    return Exact(np.empty(shape, dtype))
