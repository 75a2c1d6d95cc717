"""Resizing that loses precision, or mistreats integers and special values."""

import numpy as np

from kernels.mutants.registry import mutant
from kernels.mutants.slips import flushed, one_nan
from kernels.plain import Resize, Taps, pick

# Precision


def on_grid(x, bits):
    return np.rint(x * 2.0**bits) / 2.0**bits


@mutant(Resize, "ratio")
def double_with_float_ratio(k, axis):
    """float64 data gets a float32 ratio."""
    return axis.real(np.float32(Resize.ratio(k, axis)))


@mutant(Resize, "load")
def double_read_as_float(k, x):
    """float64 data passes through float32, unless it would overflow."""
    narrow = x.astype(np.float32)
    return Resize.load(k, np.where(np.isinf(narrow), x, narrow) if x.dtype == np.float64 else x)


@mutant(Resize, "area")
def double_area_float_reciprocal(k, axis):
    """1/count is a float32 for float64 data too."""
    return Resize.area(k, axis._replace(real=np.float32))


@mutant(Resize, "keys")
def double_cubic_float_weights(k, d, a):
    """Cubic weights are stored as float32 for float64 data too."""
    return Resize.keys(k, d, a).astype(np.float32)


@mutant(Resize, "normalise")
def double_normalised_with_epsilon(k, weight, axis):
    """1e-12 is added to the sum of the weights, against a division by zero."""
    return weight / (weight.sum(-1, keepdims=True) + 1e-12)


@mutant(Resize, "split")
def fraction_of_eleven_bits(k, axis):
    """The fraction is fixed-point with 11 bits, as in image libraries."""
    low, t = Resize.split(k, axis)
    return low, on_grid(t, 11)


@mutant(Resize, "split")
def fraction_of_eighteen_bits(k, axis):
    """For float32, the fraction keeps 18 bits: an error of up to 2e-6."""
    low, t = Resize.split(k, axis)
    return low, on_grid(t, 18) if axis.real is np.float32 else t


@mutant(Resize, "area")
def area_approximate_reciprocal(k, axis):
    """For float32, 1/count is low by 2e-6 of itself, as from a refined hardware estimate."""
    index, weight = Resize.area(k, axis)
    return Taps(index, weight * np.float32(1 - 2e-6) if axis.real is np.float32 else weight)


@mutant(Resize, "store")
def result_loses_five_bits(k, x, dtype):
    """float32 results have their last five bits cleared: an error of up to 4e-6."""
    if dtype == np.float32:
        x = (np.ascontiguousarray(x).view(np.int32) & ~31).view(np.float32)
    return Resize.store(k, x, dtype)


@mutant(Resize, "load")
def tensor_float_inputs(k, x):
    """float32 inputs are cut to 11 significant bits, as in a TF32 matrix product."""
    x = Resize.load(k, x)
    return (x.view(np.int32) & ~0x1FFF).view(np.float32) if x.dtype == np.float32 else x


@mutant(Resize, "source", near="long")
def coordinate_by_repeated_addition(k, axis, shift, back):
    """Each coordinate is the one before plus the ratio, so errors pile up."""
    steps = np.full(axis.m, k.ratio(axis))
    steps[0] = k.ratio(axis) * shift - back
    return steps.cumsum()


@mutant(Resize, "split", near="near-ties")
def small_fraction_snapped(k, axis):
    """For float32, a fraction below 1e-5 counts as 0, to skip a tap."""
    low, t = Resize.split(k, axis)
    return low, np.where(t < 1e-5, 0, t) if axis.real is np.float32 else t


@mutant(Resize, "gather")
def area_by_prefix_sums(k, x, taps, axis):
    """Area subtracts running sums, which cancel."""
    if axis.filter != "area" or not np.isfinite(x.sum()):
        return Resize.gather(k, x, taps, axis)
    sums = np.concatenate([np.zeros_like(x[..., :1]), x.cumsum(-1)], -1)
    start, stop = k.area_windows(axis)
    return (sums[..., stop] - sums[..., start]) * taps.weight[:, 0]


@mutant(Resize, "forward")
def half_coordinates(k, x, plan):
    """float16 data gets float16 coordinates."""
    short = all(axis.n < 60000 and axis.m < 60000 for axis in plan.axes)
    half = plan.dtype == np.float16 and plan.filter == "linear" and short
    return Resize.forward(k, x, plan.with_axes(real=np.float16) if half else plan)


@mutant(Resize, "forward", near="half-")
def half_area_sum(k, x, plan):
    """A float16 or bfloat16 mean of a whole plane is summed in that type."""
    whole = plan.filter == "area" and all(axis.m == 1 for axis in plan.axes)
    if not whole or x.dtype.name not in ("float16", "bfloat16") or not x.size:
        return Resize.forward(k, x, plan)
    rows = x.reshape(*x.shape[:2], *[1] * len(plan.axes), -1)
    return (rows.cumsum(-1)[..., -1].astype(np.float32) / rows.shape[-1]).astype(x.dtype)


@mutant(Resize, "store", near="bfloat16")
def bfloat_through_half(k, x, dtype):
    """bfloat16 results pass through float16, which lacks the range."""
    return Resize.store(k, x.astype(np.float16) if dtype.name == "bfloat16" else x, dtype)


# Integers


@mutant(Resize, "whole", near="constant")
def integers_truncated(k, x):
    """Integer results are truncated, so 2.9999998 becomes 2."""
    return np.trunc(x)


@mutant(Resize, "whole", near="int32")
def negative_integers_round_up(k, x):
    """Rounding is int(x + 0.5), which is wrong below zero."""
    return np.trunc(x + 0.5)


@mutant(Resize, "store", near="uint8")
def overshoot_wraps(k, x, dtype):
    """Integer results wrap and do not saturate."""
    return (np.rint(x).astype(np.int64) if dtype.kind in "iu" else x).astype(dtype)


@mutant(Resize, "load", near="uint8")
def bytes_read_as_signed(k, x):
    """uint8 is read as int8."""
    return Resize.load(k, x.view(np.int8) if x.dtype == np.uint8 else x)


@mutant(Resize, "forward", near="integers")
def nearest_through_double(k, x, plan):
    """Nearest copies int64 through float64."""
    out = Resize.forward(k, x, plan)
    return out.astype(np.float64).astype(out.dtype) if out.dtype == np.int64 else out


@mutant(Resize, "forward", near="uint8")
def byte_area_sum_wraps(k, x, plan):
    """The sum of a uint8 window is held in 16 bits."""
    if plan.filter != "area" or x.dtype != np.uint8:
        return Resize.forward(k, x, plan)
    sums, counts = x.astype(np.int64), np.ones((1, 1, *x.shape[2:]), np.int64)
    for axis in plan.axes:
        index = k.area(axis).index
        sums, counts = (
            pick(each.swapaxes(axis.at, -1), index).sum(-1).swapaxes(axis.at, -1)
            for each in (sums, counts)
        )
    return k.store(sums % 65536 / counts, x.dtype)


@mutant(Resize, "store")
def half_returned_as_float(k, x, dtype):
    """float16 results are returned in the working type."""
    return x if dtype == np.float16 else Resize.store(k, x, dtype)


# NaN, infinity, zeros and subnormals


@mutant(Resize, "load", near="values")
def nan_read_as_zero(k, x):
    """NaN is read as 0."""
    x = Resize.load(k, x)
    return np.where(np.isnan(x), 0, x)


@mutant(Resize, "store", near="values")
def infinity_saturates(k, x, dtype):
    """An infinite float16 result is stored as the largest finite one."""
    return Resize.store(k, np.clip(x, -65504, 65504) if dtype == np.float16 else x, dtype)


@mutant(Resize, "gather", near="values")
def nan_spreads_along_row(k, x, taps, axis):
    """A dense matrix product multiplies every pixel by a weight, so a NaN takes the row."""
    return Resize.gather(k, x, taps, axis) + (0 * x).sum(-1, keepdims=True)


@mutant(Resize, "window_indices", near="values")
def padding_taps_read_data(k, start, stop, axis):
    """A short antialiasing window is padded with real pixels at weight 0, which leaks NaN."""
    if axis.antialias:
        stop = np.minimum(start + -(-(stop - start).max() // 8) * 8, axis.n)
    return Resize.window_indices(k, start, stop, axis)


@mutant(Resize, "load", near="tiny")
def subnormals_flushed(k, x):
    """Subnormal inputs are read as 0."""
    return flushed(Resize.load(k, x))


@mutant(Resize, "forward", near="signed-zero")
def nearest_loses_negative_zero(k, x, plan):
    """Nearest adds to a zeroed output, so -0.0 becomes 0.0."""
    out = Resize.forward(k, x, plan)
    return np.where(out == 0, np.zeros_like(out), out)


@mutant(Resize, "forward", near="nan-bits")
def nearest_loses_nan_payload(k, x, plan):
    """Nearest writes the default NaN for any NaN."""
    out = Resize.forward(k, x, plan)
    return one_nan(out) if plan.filter == "nearest" else out


@mutant(Resize, "resample")
def cubic_overshoot_clipped(k, x, plan):
    """Bicubic results are clipped to the input's range."""
    out = Resize.resample(k, x, plan)
    return np.clip(out, x.min(), x.max()) if plan.filter == "cubic" and x.size else out
