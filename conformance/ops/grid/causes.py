"""The ways a grid sampling departs from the definition."""

import numpy as np

from conformance.ops import storage
from conformance.ops.operator import Call, Cause


def _nearest(call: Call) -> bool:
    return call["mode"] == "nearest"


def _bilinear(call: Call) -> bool:
    return call["mode"] == "bilinear"


def _folded_slope(call: Call) -> bool:
    return _bilinear(call) and call["padding_mode"] != "zeros"


CAUSES = (
    Cause("corners-inverted", "aligns the corners when it should not, or the reverse"),
    Cause("grid-axes-swapped", "reads a point as (y, x), not (x, y)"),
    Cause(
        "padding-as-zeros",
        "reads zeros outside the input, whatever padding_mode is",
        lambda call: call["padding_mode"] != "zeros",
        group="padding",
    ),
    Cause(
        "padding-as-border",
        "repeats the border, whatever padding_mode is",
        lambda call: call["padding_mode"] != "border",
        group="padding",
    ),
    Cause(
        "reflects-about-centres",
        "reflects about the centres of the end pixels even without align_corners",
        lambda call: call["padding_mode"] == "reflection" and not call["align_corners"],
        group="padding",
    ),
    Cause(
        "outside-point-zeroed",
        "gives 0 for a point past the centre of an end pixel, though that pixel is near enough",
        lambda call: call["padding_mode"] == "zeros",
        group="padding",
    ),
    Cause("nearest-takes-floor", "rounds the position down", _nearest, group="mode"),
    Cause("nearest-as-bilinear", "interpolates in nearest mode", _nearest, group="mode"),
    Cause(
        "grid-in-float32",
        "computes coordinates in float32 for float64 data",
        lambda call: call.data.dtype == np.float64,
    ),
    Cause(
        "grid-in-half",
        "computes coordinates in float16 or bfloat16",
        lambda call: call.data.itemsize == 2,
    ),
    Cause(
        "slope-unscaled",
        "gives the grid's gradient per pixel, not per unit of the grid",
        _bilinear,
        only="gradient",
    ),
    Cause(
        "slope-ignores-padding",
        "leaves clamping and reflection out of the grid's gradient",
        _folded_slope,
        group="slope",
        only="gradient",
    ),
    Cause(
        "last-slope-reads-zero",
        "on the centre of the last pixel, takes the grid's gradient towards a zero beyond it",
        _folded_slope,
        group="slope",
        only="gradient",
    ),
    *(cause for cause in storage.CAUSES if cause.name != "integers-through-float"),
)
