"""A third round of faults in the unary family, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared
from kernels.mutants.registry import mutant
from kernels.plain_unary import Unary as Plain


@mutant(Plain, "f_abs", near="abs")
def blind3_abs_int64_through_int_abs(k, x):
    """C's abs takes an int, and so drops the upper word of an int64."""
    return np.abs(x.astype(np.int32)).astype(x.dtype) if x.dtype == np.int64 else np.abs(x)


@mutant(Plain, "f_exp", near="exp")
def blind3_exp_double_uses_float_limits(k, x):
    """The overflow and underflow limits of float32 are applied to float64 too."""
    if x.dtype != np.float64:
        return np.exp(x)
    return np.where(x > 88.73, np.inf, np.where(x < -103.98, 0, np.exp(x)))


@mutant(Plain, "f_expm1", near="expm1")
def blind3_expm1_identity_range_too_wide(k, x):
    """Below 1e-5 the result is x, in float64 as in float32."""
    return np.where(abs(x) < 1e-5, x, np.expm1(x)) if x.dtype == np.float64 else np.expm1(x)


@mutant(Plain, "f_log", near="log")
def blind3_log_infinity_from_exponent_bits(k, x):
    """Infinity is split into exponent and mantissa like any number."""
    return np.where(x == np.inf, np.log(np.finfo(x.dtype).max), np.log(x))


@mutant(Plain, "f_log10", near="log10")
def blind3_log10_factor_is_float(k, x):
    """The logarithm is multiplied by a float32 constant, in float64 too."""
    return (
        np.log(x) * float(np.float32(0.4342944819032518)) if x.dtype == np.float64 else np.log10(x)
    )


@mutant(Plain, "f_log1p", near="log1p")
def blind3_log1p_correction_divides_infinities(k, x):
    """The correction log(u) * x / (u - 1) is NaN at infinity."""
    return np.where(x == np.inf, np.nan, np.log1p(x))


@mutant(Plain, "f_sqrt", near="sqrt")
def blind3_sqrt_as_x_times_rsqrt(k, x):
    """As x * rsqrt(x) with a guard for zero, but none for infinity."""
    return np.where(x == np.inf, np.nan, np.sqrt(x))


@mutant(Plain, "d_rsqrt", near="rsqrt")
def blind3_rsqrt_grad_cube_under_root(k, x, y, g):
    """The slope is -0.5 / sqrt(x^3), whose cube leaves the range early."""
    return -0.5 * g / np.sqrt(x * x * x)


@mutant(Plain, "f_cos", near="cos")
def blind3_cos_as_shifted_sine(k, x):
    """As sin(x + pi / 2), where the sum rounds for large x."""
    return np.sin(x + np.pi / 2)


@mutant(Plain, "f_tanh", near="tanh")
def blind3_tanh_from_logistic_cancels(k, x):
    """As 2 * sigmoid(2x) - 1, which loses small inputs."""
    return 2 / (1 + np.exp(-2 * x)) - 1


@mutant(Plain, "f_ceil", near="ceil")
def blind3_ceil_as_floor_of_almost_one_more(k, x):
    """As floor(x + 0.999999), which misses what lies just above an integer."""
    return np.where(x == np.floor(x), x, np.floor(x + 0.999999))


@mutant(Plain, "nearest", near="round")
def blind3_round_magic_number_unguarded(k, x):
    """Adds and subtracts 2^23 or 2^52, even where x is already that large."""
    if x.dtype.kind != "f":
        return np.rint(x)
    magic = 2.0 ** np.finfo(x.dtype).nmant
    return np.copysign(abs(x) + magic - magic, x)


@mutant(Plain, "f_isfinite", near="isfinite")
def blind3_isfinite_limit_is_exclusive(k, x):
    """As |x| < the largest finite number."""
    return abs(x) < np.finfo(x.dtype).max if x.dtype.kind == "f" else np.isfinite(x)


@mutant(Plain, "op_clip", near="clip")
def blind3_clip_zero_max_means_none(k, c):
    """An upper bound of 0 is taken as absent."""
    return Plain.op_clip(k, altered(c, max=c.max or None))


@mutant(Plain, "op_scale", near="scale")
def blind3_scale_unit_factor_copies(k, c):
    """A scale of 1 with the bias before it takes a copying path, which forgets the bias."""
    return Plain.op_scale(k, altered(c, bias=0) if c.scale == 1 and not c.bias_after_scale else c)


@mutant(Plain, "affine", near="scale")
def blind3_scale_int64_through_double(k, c, scale, bias):
    """Integers of 64 bits are scaled as doubles."""
    if c.x.dtype != np.int64:
        return Plain.affine(k, c, scale, bias)
    return np.asarray(Plain.affine(k, altered(c, x=c.x.astype(float)), scale, bias)).astype(
        np.int64
    )


@mutant(Plain, "op_scale_grad", near="scale")
def blind3_scale_grad_keeps_inner_bias(k, c):
    """The backward pass reuses the kernel, and clears the bias only when it comes after."""
    return Plain.op_scale_grad(k, c if c.bias_after_scale else altered(c, dout=c.dout + c.bias))


@mutant(Plain, "convert", near="cast")
def blind3_cast_integer_to_bool_low_byte(k, x, dtype):
    """An integer becomes bool by way of its low byte."""
    return Plain.convert(
        k, x.astype(np.uint8) if x.dtype.kind == "i" and dtype.kind == "b" else x, dtype
    )


@mutant(Plain, "convert", near="cast")
def blind3_cast_uint8_sign_extended(k, x, dtype):
    """Unsigned bytes are widened as signed ones."""
    return Plain.convert(k, x.astype(np.int8) if x.dtype == np.uint8 else x, dtype)


@mutant(Plain, "convert", near="cast")
def blind3_cast_half_subnormals_flushed(k, x, dtype):
    """The conversion to float16 has no branch for subnormal results."""
    out = Plain.convert(k, x, dtype)
    return cleared(out, abs(out) < 2.0**-14) if dtype == np.float16 else out
