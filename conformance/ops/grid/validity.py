"""Which calls of grid_sample are valid, and their output's shape."""

import numpy as np

from conformance.arrays import is_float
from conformance.ops.operator import Call, Unjudged, require
from conformance.ops.shapes import require_indexable

MODES = ("bilinear", "nearest")
PADDING_MODES = ("zeros", "border", "reflection")

RULES = {
    "mode": "the mode is unknown",
    "padding-mode": "padding_mode is unknown",
    "rank": "the input is neither 4-D nor 5-D",
    "grid-rank": "the grid has another rank than the input",
    "grid-width": "the grid's last axis does not hold one number for each spatial axis",
    "grid-batch": "the grid has another batch length than the input",
}


def output_shape(call: Call) -> tuple[int, ...]:
    x, grid = call["x"], call["grid"]
    require(call["mode"] in MODES, "mode")
    require(call["padding_mode"] in PADDING_MODES, "padding-mode")
    require(x.ndim in (4, 5), "rank")
    require(grid.ndim == x.ndim, "grid-rank")
    require(grid.shape[-1] == x.ndim - 2, "grid-width")
    require(len(grid) == len(x), "grid-batch")
    if not is_float(x.dtype) or grid.dtype != x.dtype:
        raise Unjudged("only an input and a grid of one floating-point type are defined")
    if 0 in x.shape[2:]:
        raise Unjudged("an empty spatial axis is not defined")
    if not np.isfinite(grid).all():
        raise Unjudged("a grid with NaN or infinity names no point")
    return require_indexable((*x.shape[:2], *grid.shape[1:-1]))
