"""The catalogue of the ways a resize departs from the definition."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import is_float
from conformance.numerics.rounding import is_half
from conformance.ops import storage
from conformance.ops.causes import FLOAT32_RECIPROCAL, HALF_ACCUMULATION, LAYOUT_IGNORED
from conformance.ops.operator import Call, Cause
from conformance.ops.resize import overrun, volumes
from conformance.ops.resize.coordinates import emulations
from conformance.ops.resize.emulations import BY_AXIS
from conformance.ops.resize.plan import Axis, Emulation, Resize, plan
from conformance.ops.resize.reference import UNTILED
from conformance.ops.ties import CHOICES_DISAGREE

Test = Callable[[Resize], object]


def _scaled(r: Resize) -> bool:
    return r.size is None


def _sampled(r: Resize) -> bool:
    return r.family != "area"


def _filtered(r: Resize) -> bool:
    return r.family in ("linear", "cubic")


def _nearest(r: Resize) -> bool:
    return r.family == "nearest"


def _area(r: Resize) -> bool:
    return r.family == "area"


def _rounds_integers(r: Resize) -> bool:
    return not is_float(r.dtype) and not _nearest(r)


def _ratio_from_scale(r: Resize) -> bool:
    return _scaled(r) and _sampled(r) and not r.recompute


def _axes(r: Resize) -> list[Axis]:
    """The axes as defined, and as each way of misreading the request would have them."""
    misreadings = ["recompute-ignores-layout"] * r.recompute + ["layout-ignored"] * r.channels_last
    misreadings += ["size-rounds"] * _scaled(r)
    axes = list(plan(r, {}).axes.values())
    for cause in misreadings:
        misread = list(plan(r, {cause: True}).axes.values())
        axes += misread * all(axis.m for axis in misread)
    return axes


def _some_axis(holds: Callable[[Axis], bool]) -> Test:
    return lambda r: _sampled(r) and any(map(holds, _axes(r)))


def _kept_length(axis: Axis) -> bool:
    return axis.m == axis.n


def overridden_scale_overruns(r: Resize) -> bool:
    """Whether a scale that a size has overridden would sample past the end of the input."""
    return bool(r.size and r.scales) and overrun.overruns(
        plan(r, {"overridden-scale-sets-ratio": True})
    )


def _group(group: str | None, *rows: tuple[Any, ...], only: str | None = None) -> list[Cause]:
    """Rows of name, text, test and, optionally, variants."""
    return [
        Cause(name, text, test, group=group, variants=rest[0] if rest else (True,), only=only)
        for name, text, test, *rest in rows
    ]


# Where several causes fit equally well, the earlier one is named first.
# fmt: off
_CATALOGUE = [
    *_group("layout",
        (LAYOUT_IGNORED.name, LAYOUT_IGNORED.text, lambda r: r.channels_last),
        ("recompute-ignores-layout", "scales the channels-first axes to get a recomputed size",
         lambda r: r.channels_last and r.recompute)),
    *_group("arguments",
        ("axes-swapped", "takes the size or the scales in reverse order",
         lambda r: len(set(r.size or r.scales or ())) > 1),
        ("first-scale-for-all", "uses the first scale for every axis",
         lambda r: len(set(r.scales or ())) > 1)),
    *_group("axes",
        ("area-turns-global", "averages the whole plane when any one length of the size is 1",
         lambda r: _area(r) and r.size and min(r.size) == 1 < max(r.size)),
        ("depth-kept", "resizes only the last two axes of a volume", lambda r: len(r.shape) == 5)),
    *_group("axes",
        (volumes.AS_IMAGE, "drops a volume's last axis, and resizes its first elements as images",
         lambda r: len(r.shape) == 5 and _nearest(r) and r.shape[-1]),
        only="forward"),
    *_group("size",
        ("size-in-float32", "multiplies length and scale in float32", _scaled),
        ("size-rounds", "rounds length times scale to nearest, not down", _scaled, ("up", "even")),
        ("size-ceils", "rounds length times scale up, not down", _scaled)),
    *_group("empty",
        ("empty-scale-shortened",
         "on an empty input, cuts a long or tensor scale down to a multiple of 1/(longest axis)",
         lambda r: _scaled(r) and 0 in r.shape)),
    *_group("shortcut",
        ("same-size-copy", "copies the input when the size is kept, whatever the scale",
         _some_axis(_kept_length)),
        ("same-length-axis-copied", "copies each axis whose length is kept, whatever the scale",
         _some_axis(_kept_length))),
    *_group("unit",
        ("unit-size-ratio-zero", "an output axis of length 1 gets ratio 0, and misses the centre",
         lambda r: _filtered(r) and not r.align_corners and any(a.m == 1 for a in _axes(r))),
        ("unit-size-samples-first", "an output axis of length 1 samples index 0, not the centre",
         lambda r: _filtered(r) and any(a.m == 1 for a in _axes(r)))),
    *_group("ratio",
        ("ratio-from-sizes", "takes the ratio from the sizes and ignores the scale",
         _ratio_from_scale),
        ("recompute-ignored", "takes the ratio from the scale in spite of recompute_scale_factor",
         lambda r: r.recompute and _sampled(r)),
        ("overridden-scale-sets-ratio", "takes the ratio from a scale that a size has overridden",
         lambda r: r.size and r.scales),
        ("doubled-length-shortcut", "takes ratio 1/2 on an axis that doubles, whatever the scale",
         lambda r: _ratio_from_scale(r) and any(a.m == 2 * a.n for a in _axes(r)))),
    *_group("origin",
        ("asymmetric-coordinates", "samples at ratio * i: no half-pixel shift, no aligned corners",
         lambda r: _sampled(r) and r.origin != "asymmetric"),
        ("nearest-samples-centres", "copies the pixel under each output's centre", _nearest),
        ("half-pixel-coordinates", "samples pixel centres, ignoring align_corners and align_mode",
         lambda r: _sampled(r) and (r.origin != "centres" or r.align_corners)),
        ("aligned-corners", "aligns the corners of input and output when it should not",
         lambda r: _sampled(r) and r.origin != "corners"),
        ("half-pixel-unshifted", "samples at ratio * (i + 0.5), without taking 0.5 off again",
         _sampled),
        ("half-pixel-symmetric", "centres the output when length times scale is not whole",
         _ratio_from_scale)),
    *_group("rounding",
        ("nearest-floors", "rounds the coordinate down in spite of align_corners",
         lambda r: _nearest(r) and r.align_corners),
        ("nearest-rounds", "rounds the coordinate to nearest, halves up",
         lambda r: _nearest(r) and not r.align_corners),
        ("nearest-rounds-half-down", "rounds the coordinate to nearest, halves down", _nearest),
        ("nearest-rounds-half-even", "rounds the coordinate to nearest, halves to even", _nearest),
        ("nearest-ceils", "rounds the coordinate up", _nearest),
        ("nearest-ceils-when-shrinking", "rounds the coordinate up on an axis that shrinks",
         _nearest)),
    *_group("antialias",
        ("antialias-ignored", "does not antialias", lambda r: r.antialias),
        ("antialias-always", "antialiases when it was not asked to, as Pillow does",
         lambda r: _filtered(r) and len(r.shape) <= 4 and not r.antialias),
        ("filter-width-from-sizes", "widens the filter by n/m in spite of align_corners",
         lambda r: r.antialias and r.align_corners),
        ("first-row-repeated", "antialiases every row like the first when the output is 1 wide",
         lambda r: r.antialias and _axes(r)[1].m == 1)),
    *_group("cubic",
        ("cubic-a-minus-half", "uses the cubic coefficient -0.5, not -0.75",
         lambda r: r.family == "cubic"),
        ("cubic-a-minus-three-quarters", "antialiases with the cubic coefficient -0.75, not -0.5",
         lambda r: r.family == "cubic" and r.antialias)),
    *_group("border",
        ("runs-past-the-end", "follows an overridden scale past the end of a row, unclamped",
         overridden_scale_overruns, overrun.VARIANTS),
        ("border-zero", "reads zeros outside the input", _filtered),
        ("border-reflects", "mirrors the input about its first and last elements", _filtered),
        ("border-repeats", "repeats the border when antialiasing, and does not renormalise",
         lambda r: r.antialias),
        ("border-renormalised", "drops the taps outside the input and renormalises the rest",
         lambda r: r.family == "cubic" and not r.antialias),
        ("border-extrapolates", "extrapolates past the first and last centres",
         lambda r: r.family == "linear" and not r.antialias),
        ("cubic-coordinate-clamped", "clamps the cubic coordinate, and not only the tap indices",
         lambda r: r.family == "cubic" and not r.antialias)),
    *_group("window",
        ("area-fractional", "weighs the pixels at a window's ends by their overlap", _area,
         ("fractional", "without slivers")),
        ("area-box-filter", "averages the pixels whose centres lie in the window", _area,
         ("box", "box in float64")),
        ("area-floors-end", "rounds the end of a window down, not up", _area, ("inner",)),
        ("area-end-in-float32", "finds the end of a window, or both ends, in float32",
         lambda r: _area(r) and any(a.n * a.m > 2**24 for a in _axes(r)),
         ("float32 end", "float32 ends")),
        ("area-index-overflows", "multiplies index and length in int32, and reads where that leads",
         lambda r: _area(r) and any(a.n * a.m >= 2**31 for a in _axes(r)), ("int32 products",)),
        ("area-two-taps", "reads two pixels on every axis, however long the window, if any grows",
         lambda r: _area(r) and any(a.m > a.n for a in _axes(r)))),
    *_group("window",
        ("area-even-steps", "pools with the stride floor(n/m), and a window that reaches the end",
         lambda r: _area(r) and any(a.n % a.m for a in _axes(r))),
        only="forward"),
    *_group("precision",
        ("float32-coordinates", "computes coordinates in float32 for float64 data",
         lambda r: _sampled(r) and r.dtype == np.float64, emulations("float32")),
        ("float16-coordinates", "computes coordinates in float16",
         lambda r: _sampled(r) and is_float(r.dtype), emulations("float16")[:2]),
        ("float32-weights", "computes the weights in float32 for float64 data",
         lambda r: not _nearest(r) and r.dtype == np.float64,
         (Emulation("float32", "rounded", narrow_weights=True, narrow_cubic=True),)),
        ("fixed-point-coordinates", "truncates coordinates to 10 fractional bits for integer data",
         lambda r: _rounds_integers(r) and r.family == "linear" and not r.antialias, (10,)),
        ("fraction-dropped", "truncates the fraction between two taps to 0, and copies the first",
         lambda r: r.family == "linear" and not r.antialias),
        ("fixed-point-weights", "rounds the weights to 7, 8, 10 or 11 fractional bits",
         lambda r: _filtered(r) and r.dtype.itemsize != 2,  # half types are as coarse
         ((11, "even"), (11, "up"), (10, "up"), (8, "up"), (7, "up"))),
        ("cubic-from-table", "looks up cubic weights in a table of 1,024 steps",
         lambda r: r.family == "cubic" and not r.antialias, (10,))),
    *_group("sums",
        (HALF_ACCUMULATION.name, HALF_ACCUMULATION.text, lambda r: is_half(r.dtype),
         (*emulations("float32")[:2], "exact coordinates", BY_AXIS))),
    *_group("sums",
        ("integer-truncation", "truncates to an integer, so 2.9999998 becomes 2", _rounds_integers),
        ("integer-passes", "rounds and clips to integers after each axis, as Pillow does",
         lambda r: _rounds_integers(r) and r.dtype.itemsize <= 4,
         (*((weights, "width") for weights in ("int32", "int16", "int16-per-output", "float")),
          ("int32", "height"), ("float", "height"))),
        ("sum-saturates", "saturates a plane's sum to 8 bits before it divides for the mean",
         lambda r: _area(r) and r.dtype.itemsize == 1 and all(a.m == 1 for a in _axes(r))),
        ("nan-crosses-planes", "also weighs the next sample and channel, by 0, so NaN spreads",
         lambda r: r.family == "linear" and is_float(r.dtype) and len(r.shape) == 3),
        only="forward"),
    *_group(None,
        ("integer-wraps", "wraps around where an integer should saturate",
         lambda r: _rounds_integers(r) and r.family == "cubic"),
        only="forward"),
    *_group("sums",
        ("gradient-overwrites", "assigns to the gradient of nearest where it should add", _nearest),
        ("half-truncation", "cuts every term and partial sum down to float16 or bfloat16",
         lambda r: is_half(r.dtype) and _sampled(r),
         emulations("float32")[:2]),
        only="gradient"),
    *_group("sums",
        (FLOAT32_RECIPROCAL.name, FLOAT32_RECIPROCAL.text,
         lambda r: _area(r) and r.dtype == np.float64)),
]
# fmt: on
_SHAPING = ("layout", "arguments", "axes", "size", "empty")


def causes(read: Callable[[Call], Resize]) -> tuple[Cause, ...]:
    """The catalogue for an operator whose calls `read` understands."""

    def on_call(test: Any) -> Callable[[Call], object]:
        return lambda call: test(read(call))

    own = [
        replace(
            cause,
            applies=on_call(cause.applies),
            shapes=cause.group in _SHAPING,
            tiles=cause.name not in UNTILED,
        )
        for cause in _CATALOGUE
    ]
    return (CHOICES_DISAGREE, *own, *storage.CAUSES)
