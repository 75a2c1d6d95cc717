"""Layouts, and places in an array."""

from typing import Any

import numpy as np

# By rank: channels first, and last. Only `interpolate` spells those of rank 3 otherwise.
LAYOUTS = {3: ("NCL", "NLC"), 4: ("NCHW", "NHWC"), 5: ("NCDHW", "NDHWC")}


def named_lengths(shape: tuple[int, ...]) -> dict[str, int]:
    """The features of a channels-first input, as far as its rank goes."""
    return {
        **dict(zip(("batch", "channels"), shape, strict=False)),
        **dict(zip(("in_w", "in_h", "in_d"), reversed(shape[2:]), strict=False)),
    }


def index_of(flat: Any, shape: tuple[int, ...]) -> list[int]:
    return list(map(int, np.unravel_index(flat, shape)))
