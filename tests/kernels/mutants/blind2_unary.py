"""A further round of faults in the functions of one input, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, numbered, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_unary import Unary as Plain


@mutant(Plain, "f_abs", near="abs")
def blind2_abs_int64_by_c_abs(k, x):
    """int64 goes through C's abs, which takes an int."""
    return np.abs(x.astype(np.int32)).astype(x.dtype) if x.dtype == np.int64 else np.abs(x)


@mutant(Plain, "f_exp", near="exp")
def blind2_exp_double_has_float_limits(k, x):
    """float64 has the cut-offs of float32: inf above 88.73 and 0 below -104."""
    if x.dtype != np.float64:
        return np.exp(x)
    return np.where(x > 88.73, np.inf, np.where(x < -104, 0, np.exp(x)))


@mutant(Plain, "f_expm1", near="expm1")
def blind2_expm1_kahan_without_overflow_guard(k, x):
    """Kahan's (u - 1) * x / log(u) lacks the branch for an infinite u, and gives NaN."""
    return np.where(np.exp(x) == np.inf, np.nan, np.expm1(x))


@mutant(Plain, "f_log", near="log")
def blind2_log_ignores_sign_bit(k, x):
    """Exponent and mantissa are masked out, and a negative number gets its magnitude's log."""
    return np.log(abs(x) if x.dtype.kind == "f" else x)


@mutant(Plain, "d_log10", near="log10")
def blind2_log10_grad_has_base_two(k, x, y, g):
    """The gradient is log2's."""
    return Plain.d_log2(k, x, y, g)


@mutant(Plain, "f_log1p", near="log1p")
def blind2_log1p_series_for_all_negatives(k, x):
    """The test for a small argument lacks its abs, so that every negative x gets the series."""
    return np.where(x.real < 1e-6, x - x * x / 2, np.log1p(x))


@mutant(Plain, "f_sqrt", near="sqrt")
def blind2_sqrt_as_x_times_rsqrt(k, x):
    """x * rsqrt(x), with a guard for 0 but none for infinity."""
    return np.where(x == np.inf, np.nan, np.sqrt(x))


@mutant(Plain, "d_rsqrt", near="rsqrt")
def blind2_rsqrt_grad_cubes_input(k, x, y, g):
    """-g / (2 * sqrt(x^3)), whose cube leaves the range long before the result does."""
    return -0.5 * g / np.sqrt(x * x * x)


@mutant(Plain, "f_reciprocal", near="reciprocal")
def blind2_reciprocal_newton_step_at_ends(k, x):
    """A Newton step, r * (2 - x * r), makes NaN of 0 and of infinity."""
    r = np.reciprocal(x)
    return r * (2 - x * r)


@mutant(Plain, "f_sin", near="sin")
def blind2_sin_reduced_by_rounded_period(k, x):
    """The argument is reduced by fmod with 2 pi in the working type."""
    return np.sin(np.fmod(x, x.dtype.type(2 * np.pi)) if x.dtype.kind == "f" else x)


@mutant(Plain, "f_tanh", near="tanh")
def blind2_tanh_saturates_at_5(k, x):
    """Beyond 5 in magnitude, the result is the sign."""
    return np.where(abs(x) > 5, np.sign(x), np.tanh(x)) if x.dtype.kind == "f" else np.tanh(x)


@mutant(Plain, "f_erf", near="erf")
def blind2_erf_tail_loses_sign(k, x):
    """The scalar loop after the vectors of 16 does not put the sign back."""
    y = Plain.f_erf(k, x)
    return np.where(leftover(x.size, 16).reshape(x.shape), abs(y), y)


@mutant(Plain, "f_floor", near="floor")
def blind2_floor_by_magic_constant(k, x):
    """1.5 * 2^23 is added and subtracted with no test of range, which moves large integers."""
    if x.dtype != np.float32:
        return np.floor(x)
    near = (x + np.float32(12582912)) - np.float32(12582912)
    return near - (near > x)


@mutant(Plain, "f_ceil", near="ceil")
def blind2_ceil_double_by_ceilf(k, x):
    """float64 goes through ceilf."""
    return np.ceil(rounded_to(x, np.float32))


@mutant(Plain, "op_round", near="round")
def blind2_round_negative_decimals_as_zero(k, c):
    """The power of ten comes from a loop that does not run for negative decimals."""
    return Plain.op_round(k, altered(c, decimals=max(c.decimals, 0)))


@mutant(Plain, "f_sign", near="sign")
def blind2_sign_zero_within_epsilon(k, x):
    """What is smaller than the type's epsilon counts as zero."""
    return cleared(np.sign(x), x.dtype.kind == "f" and abs(x) < np.finfo(x.dtype).eps)


@mutant(Plain, "op_isinf", near="isinf")
def blind2_isinf_bfloat16_as_float16(k, c):
    """bfloat16 is converted to float16 for the test."""
    return np.isinf(c.x.astype(np.float16) if c.types[0].name == "bfloat16" else c.x)


@mutant(Plain, "f_logical_not", near="logical_not")
def blind2_logical_not_reads_low_byte(k, x):
    """An integer is narrowed to a byte before it is tested."""
    return np.logical_not(x.astype(np.uint8) if x.dtype.kind == "i" else x)


@mutant(Plain, "bounds", near="clip")
def blind2_clip_double_default_bounds_of_float(k, c, dtype):
    """An absent bound of float64 is float32's largest number."""
    low, high = Plain.bounds(k, c, dtype)
    if dtype != np.float64:
        return low, high
    most = float(np.finfo(np.float32).max)
    return -most if c.min is None else low, most if c.max is None else high


@mutant(Plain, "op_clip_grad", near="clip")
def blind2_clip_grad_zero_bound_is_unset(k, c):
    """In the gradient, an upper bound of 0 is taken for an absent one."""
    return Plain.op_clip_grad(k, altered(c, max=c.max or None))


@mutant(Plain, "affine", near="scale")
def blind2_scale_unit_fast_path_skips_bias(k, c, scale, bias):
    """With the bias first, a scale of 1 is taken for a copy."""
    return c.x if scale == 1 and not c.bias_after_scale else Plain.affine(k, c, scale, bias)


@mutant(Plain, "factors", near="scale")
def blind2_scale_factors_narrowed_to_half(k, c):
    """For float16, the scale and the bias are float16 too, and so overflow or vanish."""
    factors = Plain.factors(k, c)
    return [float(np.float16(each)) for each in factors] if c.type == np.float16 else factors


@mutant(Plain, "convert", near="cast")
def blind2_cast_uint8_sign_extended(k, x, dtype):
    """uint8 is widened to floating point by the signed instruction."""
    signed = x.dtype == np.uint8 and dtype.kind in "fV"
    return Plain.convert(k, x.astype(np.int8) if signed else x, dtype)


@mutant(Plain, "convert", near="cast")
def blind2_cast_vectors_round_to_integers(k, x, dtype):
    """Whole vectors of 16 floats are rounded to int32, and only the scalar loop truncates."""
    if x.dtype == np.float32 and dtype == np.int32:
        x = np.where(numbered(x) < x.size // 16 * 16, np.rint(x), x)
    return Plain.convert(k, x, dtype)
