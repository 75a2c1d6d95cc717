"""Resizing that samples the wrong places or weighs them wrongly."""

import numpy as np

from kernels.mutants.registry import mutant
from kernels.plain import Resize, Taps

# Ratios and coordinates


@mutant(Resize, "ratio")
def unit_output_ratio_zero(k, axis):
    """An output axis of length 1 samples index 0."""
    return axis.real(0) if axis.m == 1 else Resize.ratio(k, axis)


@mutant(Resize, "ratio")
def unit_output_corners_centre(k, axis):
    """With aligned corners, an output axis of length 1 keeps the ratio n/m."""
    return Resize.ratio(k, axis._replace(corners=False) if axis.m == 1 else axis)


@mutant(Resize, "ratio")
def scale_always_recomputed(k, axis):
    """The ratio is n/m even when a scale is given."""
    return Resize.ratio(k, axis._replace(scale=None))


@mutant(Resize, "ratio")
def scale_beats_corners(k, axis):
    """A scale sets the ratio even when corners are aligned."""
    return Resize.ratio(k, axis._replace(corners=False) if axis.scale else axis)


@mutant(Resize, "coordinates")
def cubic_asymmetric(k, axis):
    """Bicubic has no half-pixel shift."""
    return Resize.coordinates(k, axis._replace(centred=False) if axis.filter == "cubic" else axis)


@mutant(Resize, "coordinates")
def cubic_coordinate_clamped(k, axis):
    """Bicubic clamps a negative coordinate, as the linear modes do."""
    return np.maximum(Resize.coordinates(k, axis), 0)


@mutant(Resize, "coordinates")
def pixel_centre_not_undone(k, axis):
    """Shrinking by more than 8 leaves out the final -0.5."""
    return Resize.coordinates(k, axis) + axis.real(0.5 * (axis.centred and axis.n > 8 * axis.m))


@mutant(Resize, "split")
def index_truncated(k, axis):
    """A cast takes the place of floor, so bicubic starts at 0 for a negative coordinate."""
    low, t = Resize.split(k, axis)
    return np.maximum(low, 0), t


@mutant(Resize, "split")
def linear_extrapolates(k, axis):
    """Past the last pixel, linear continues the last slope."""
    if axis.filter != "linear" or axis.n < 2:
        return Resize.split(k, axis)
    at = np.maximum(k.coordinates(axis), 0)
    low = np.minimum(np.floor(at), axis.n - 2)
    return low.astype(np.intp), at - low


@mutant(Resize, "taps")
def unchanged_axis_skipped(k, axis):
    """An axis that keeps its length is not resampled, whatever the scale."""
    return Resize.taps(k, axis._replace(scale=None) if axis.n == axis.m else axis)


@mutant(Resize, "forward", near="scale-looks-whole")
def doubling_by_lengths(k, x, plan):
    """The 2x path is chosen by the lengths, though the scale is 2.15."""
    doubled = all(axis.m == 2 * axis.n for axis in plan.axes)
    return Resize.forward(k, x, plan.with_axes(scale=None) if doubled else plan)


@mutant(Resize, "forward", near="whole-factors")
def halving_as_mean(k, x, plan):
    """Halving with bilinear takes 2x2 means, whatever the alignment."""
    halved = plan.filter == "linear" and all(axis.n == 2 * axis.m for axis in plan.axes)
    return Resize.forward(k, x, plan.with_axes(corners=False, centred=True) if halved else plan)


@mutant(Resize, "forward", near="square")
def square_output_shares_ratio(k, x, plan):
    """From a square to a square, one table of coordinates serves both axes."""
    square = len({(axis.n, axis.m) for axis in plan.axes}) == 1
    return Resize.forward(k, x, plan.with_axes(scale=plan.axes[0].scale) if square else plan)


# Borders


@mutant(Resize, "border")
def border_reflects(k, index, axis):
    """Taps before the start are mirrored, not clamped."""
    return Resize.border(k, np.abs(index), axis)


@mutant(Resize, "border")
def border_reads_zero(k, index, axis):
    """The last bicubic tap reads past the end of the row."""
    past = (index > axis.n) & (axis.filter == "cubic")
    return np.where(past, axis.n, Resize.border(k, index, axis))


@mutant(Resize, "cubic")
def cubic_on_short_axis_is_linear(k, axis):
    """Bicubic falls back to linear on an axis shorter than its four taps."""
    return k.linear(axis._replace(filter="linear")) if axis.n < 4 else Resize.cubic(k, axis)


@mutant(Resize, "cubic")
def cubic_border_renormalised(k, axis):
    """Bicubic drops the taps outside and renormalises the rest."""
    index, weight = Resize.cubic(k, axis)
    inside = index == k.split(axis)[0][:, None] + np.arange(-1, 3)
    return Taps(index, k.normalise(weight * inside, axis))


@mutant(Resize, "keys")
def cubic_a_minus_half(k, d, a):
    """Bicubic uses a = -0.5."""
    return Resize.keys(k, d, -0.5)


# Nearest


@mutant(Resize, "nearest_index")
def nearest_rounds(k, axis):
    """Nearest rounds the coordinate."""
    return k.border(k.source(axis, 0, -0.5).astype(np.intp), axis)


@mutant(Resize, "nearest_index")
def nearest_from_centres(k, axis):
    """Nearest samples at pixel centres."""
    return k.border(k.source(axis, 0.5, 0).astype(np.intp), axis)


@mutant(Resize, "nearest_index")
def nearest_tie_goes_down(k, axis):
    """A coordinate that is exactly whole takes the pixel before it."""
    return k.border(np.ceil(k.source(axis, 0, 1)).astype(np.intp), axis)


@mutant(Resize, "nearest_index", near="near-ties")
def nearest_with_epsilon(k, axis):
    """Nearest adds 1e-4 before flooring, to settle ties."""
    return k.border(k.source(axis, 0, -1e-4).astype(np.intp), axis)


@mutant(Resize, "nearest_index", near="long-2d")
def nearest_fixed_point_step(k, axis):
    """Nearest steps in 16.16 fixed point, rounded up."""
    return k.border(np.arange(axis.m) * int(np.ceil(k.ratio(axis) * 65536.0)) >> 16, axis)


@mutant(Resize, "nearest_index")
def nearest_whole_scale(k, axis):
    """Growing repeats each pixel m // n times."""
    if axis.m < 2 * axis.n:
        return Resize.nearest_index(k, axis)
    return k.border(np.arange(axis.m) // (axis.m // axis.n), axis)


# Area


@mutant(Resize, "area_windows")
def area_end_floored(k, axis):
    """A window ends at the floor, so windows never overlap."""
    start = Resize.area_windows(k, axis)[0]
    return start, np.maximum(np.append(start[1:], axis.n), start + 1)


@mutant(Resize, "area_windows", near="area")
def area_windows_in_float(k, axis):
    """Window edges come from a float32 ratio, and some land one pixel off."""
    edges = np.arange(axis.m + 1, dtype=np.float32) * np.float32(axis.n / axis.m)
    return edges[:-1].astype(np.intp), np.minimum(np.ceil(edges[1:]).astype(np.intp), axis.n)


@mutant(Resize, "area_windows", near="long-1d")
def area_product_overflows(k, axis):
    """i * n is held in 32 bits."""
    start, stop = Resize.area_windows(k, axis)
    wrapped = np.arange(axis.m) * axis.n % 2**32 // axis.m
    return wrapped, wrapped + stop - start


@mutant(Resize, "area")
def area_fixed_divisor(k, axis):
    """Every window is divided by the length of the longest."""
    index = Resize.area(k, axis).index
    return Taps(index, (index < axis.n) / axis.real(index.shape[1]))


@mutant(Resize, "area")
def area_grows_as_nearest(k, axis):
    """Area falls back to nearest when it grows."""
    return k.nearest(axis._replace(corners=False)) if axis.m > axis.n else Resize.area(k, axis)


# Antialiasing


@mutant(Resize, "filter_width")
def antialias_narrows_when_growing(k, axis):
    """The filter is narrowed when growing by less than 2."""
    ratio = k.ratio(axis)
    return ratio if 0.5 < ratio < 1 else Resize.filter_width(k, axis)


@mutant(Resize, "filter_width")
def antialias_width_from_lengths(k, axis):
    """The filter is widened by n/m even when a scale sets the ratio."""
    return Resize.filter_width(k, axis._replace(scale=None))


@mutant(Resize, "normalise")
def antialias_not_renormalised(k, weight, axis):
    """Weights are divided by the filter's width, not by their sum."""
    return weight / k.filter_width(axis)


@mutant(Resize, "keys")
def antialias_a_three_quarters(k, d, a):
    """Antialiased bicubic uses a = -0.75."""
    return Resize.keys(k, d, -0.75)


@mutant(Resize, "taps")
def antialias_off_when_growing(k, axis):
    """An axis that grows is not antialiased, which changes the bicubic filter."""
    return Resize.taps(k, axis._replace(antialias=False) if axis.m > axis.n else axis)


@mutant(Resize, "antialiased", near="antialias")
def antialias_taps_capped(k, axis):
    """The table of weights holds at most 255 taps."""
    index, weight = Resize.antialiased(k, axis)
    return Taps(index[:, :255], k.normalise(weight[:, :255], axis))
