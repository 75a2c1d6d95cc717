"""Bugs in the functions of one input, and in clip, scale and cast."""

import math

import numpy as np

from kernels.mutants.registry import departure, mutant
from kernels.plain_unary import Unary, erf

INF = float("inf")
SMALL = {"values": [1e-3, -1e-5, 1e-7, 0.5]}
ENDS = {"values": [INF, 1e-40, -1e-40, 1, 2, 3, 4, 5, INF, 1e-40]}


@departure(Unary, "d_abs", {"op": "abs", "x": ENDS, "grad": True}, near="abs/special")
def abs_gradient_divides(k, x, y, g):
    return np.where(x == 0, 0, g * (x / y))


@departure(Unary, "f_sqrt", {"op": "sqrt", "x": ENDS}, near="sqrt/special")
def root_from_estimate(k, x):
    tiny = np.abs(x) < np.finfo(x.dtype).tiny
    fast = np.where(tiny & (x >= 0), 0, x * (1 / np.sqrt(np.where(tiny, x * 0, x))))
    in_vector = np.arange(x.size).reshape(x.shape) < x.size // 8 * 8
    return np.where(in_vector, fast, np.sqrt(x))


@departure(Unary, "f_expm1", {"op": "expm1", "x": SMALL}, near="expm1/small")
def expm1_cancels(k, x):
    return np.exp(x) - 1


@departure(Unary, "f_log1p", {"op": "log1p", "x": SMALL}, near="log1p/small")
def log1p_cancels(k, x):
    return np.log(1 + x)


@departure(Unary, "f_tanh", {"op": "tanh", "x": SMALL}, near="tanh/small")
def tanh_cancels(k, x):
    return 1 - 2 / (np.exp(2 * x) + 1)


@departure(Unary, "f_sin", {"op": "sin", "x": {"values": [1, 44, 710]}}, near="sin/multiples")
def angle_rounded(k, x):
    return np.sin(x - np.rint(x / math.tau) * math.tau)


@departure(
    Unary, "f_tanh", {"op": "tanh", "x": {"values": [1.3e-38, 2e-38]}}, near="tanh/subnormal"
)
def numerator_underflows(k, x):
    return np.where(np.abs(x) < 1e-30, x * 0.0048935 / 0.0048935, np.tanh(x))


@departure(Unary, "nearest", {"op": "round", "x": {"values": [0.5, -2.5]}}, near="round/halves")
def ties_away_from_zero(k, x):
    return np.where(np.abs(x - np.trunc(x.real)) == 0.5, x + np.sign(x) / 2, np.rint(x))


@departure(Unary, "op_round", {"op": "round", "x": [9], "decimals": 2}, near="round/places")
def decimals_ignored(k, c):
    return c.x if c.x.dtype.kind in "iu" else np.rint(c.x)


@departure(Unary, "clamp", {"op": "clip", "x": ENDS, "min": 1.0}, near="clip/one-bound")
def absent_bound_is_finite(k, x, low, high):
    largest = np.finfo(x.dtype).max if x.dtype.kind == "f" else high
    return Unary.clamp(k, x, low, min(high, largest))


WRAPPED = {"op": "clip", "x": [9], "dtype": "int32", "min": 0, "max": 2**32 + 1}


@departure(Unary, "bounds", WRAPPED, near="clip/bound-past-int32")
def bound_wraps(k, c, dtype):
    low, high = Unary.bounds(k, c, dtype)
    return low, high if c.max is None else np.array(c.max).astype(dtype)


SCALED = {"op": "scale", "x": [9], "scale": 0.3, "bias": 2.0}
CANCELLING = {"x": {"values": [1000.0001, 1000.25]}, "bias": -1000.0, "bias_after_scale": False}
LOSS = {"x": {"values": [0, 0.25]}, "dtype": "float16", "scale": 65536.0}


@departure(Unary, "affine", SCALED, near="scale/types")
def bias_order_swapped(k, c, scale, bias):
    return (c.x + bias) * scale if c.bias_after_scale else c.x * scale + bias


@departure(Unary, "affine", SCALED | CANCELLING, near="scale/bias-cancels")
def bias_distributed(k, c, scale, bias):
    return c.x * scale + (bias if c.bias_after_scale else scale * bias)


@departure(Unary, "factors", SCALED | LOSS, near="scale/loss-scaling")
def scale_overflows_half(k, c):
    factors = Unary.factors(k, c)
    return [float(np.float16(n)) for n in factors] if c.type == np.float16 else factors


RECTIFIED = {"op": "scale", "x": {"values": [float("nan"), 1]}, "act": "relu"}


@departure(Unary, "activated", RECTIFIED, near="scale/relu-of-nan")
def act_drops_nan(k, act, x):
    return np.fmax(x, 0) if act == "relu" else Unary.activated(k, act, x)


def cast(dtype, to, x):
    return {"op": "cast", "x": x, "dtype": dtype, "params": {"dtype": to}}


@departure(Unary, "convert", cast("float32", "bfloat16", [33]), near="cast/ties-of-bfloat16")
def cast_truncates(k, x, dtype):
    if dtype.name == "bfloat16" and x.dtype == np.float32:
        x = (x.view("u4") >> 16 << 16).view("f4")
    return Unary.convert(k, x, dtype)


@departure(Unary, "convert", cast("float32", "int32", [33]), near="cast/towards-zero")
def cast_rounds(k, x, dtype):
    return Unary.convert(k, np.rint(x) if dtype.kind in "iu" and x.dtype.kind == "f" else x, dtype)


@departure(Unary, "convert", cast("int32", "int8", [33]), near="cast/other-pairs")
def cast_saturates(k, x, dtype):
    if dtype.kind in "iu" and x.dtype.kind in "iu":
        x = np.clip(x.astype(np.int64), np.iinfo(dtype).min, np.iinfo(dtype).max)
    return Unary.convert(k, x, dtype)


@mutant(Unary, "d_abs", near="abs/on-paper")
def abs_slope_one_at_zero(k, x, y, g):
    """The gradient at 0 is that of a positive number."""
    return np.where(x == 0, g, g * np.sign(x))


@mutant(Unary, "f_abs", near="abs/complex-square")
def modulus_from_squares(k, x):
    """The squares of the parts overflow."""
    return np.sqrt(x.real**2 + x.imag**2) if x.dtype.kind == "c" else np.abs(x)


@mutant(Unary, "f_neg", near="neg/past-float32")
def neg_scales_by_a_float(k, x):
    """Integers are multiplied by -1.0f."""
    return (x.astype("f4") * -1).astype(x.dtype) if x.dtype.kind == "i" else -x


@mutant(Unary, "d_square", near="square/complex")
def square_gradient_not_conjugated(k, x, y, g):
    """The real formula serves complex numbers too."""
    return 2 * g * x


@mutant(Unary, "f_reciprocal", near="reciprocal/special")
def reciprocal_newton_step(k, x):
    """A Newton step makes NaN of 0 and infinity."""
    return 1 / x * (2 - x * (1 / x))


@mutant(Unary, "d_sqrt", near="sqrt/near-zero")
def sqrt_gradient_guarded(k, x, y, g):
    """An epsilon keeps the gradient finite."""
    return 0.5 * g / (y + 1e-12)


@mutant(Unary, "f_rsqrt", near="rsqrt/wide")
def rsqrt_not_refined(k, x):
    """Only 14 bits are right."""
    fraction, exponent = np.frexp(1 / np.sqrt(x))
    return np.ldexp(np.rint(fraction * 2**14), exponent - 14)


@mutant(Unary, "f_exp", near="exp/edge-of-float32")
def exp_clamped(k, x):
    """The argument is clamped to 88.376, as in Cephes."""
    return np.exp(np.minimum(x, 88.376) if x.dtype == np.float32 else x)


@mutant(Unary, "d_expm1", near="expm1/on-paper")
def expm1_gradient_of_exp(k, x, y, g):
    """The result is taken for the slope."""
    return g * y


@mutant(Unary, "f_log", near="log/subnormal")
def log_raises_subnormals(k, x):
    """A positive argument is raised to the least normal number."""
    return np.log(np.where(x > 0, np.maximum(x, np.finfo(x.dtype).tiny), x))


@mutant(Unary, "f_log2", near="log2/types")
def log2_float32_constant(k, x):
    """The factor has the digits of float32."""
    return np.log(x) * float(np.float32(1 / math.log(2)))


@mutant(Unary, "d_log10", near="log10/on-paper")
def log10_gradient_of_log2(k, x, y, g):
    """The constant was copied with the code."""
    return g / (x * math.log(2))


@mutant(Unary, "f_log1p", near="log1p/special")
def log1p_corrected_at_infinity(k, x):
    """The correction x / (u - 1) is NaN at infinity."""
    return np.where(1 + x == 1, x, np.log(1 + x) * (x / (1 + x - 1)))


@mutant(Unary, "f_cos", near="cos/multiples")
def cos_as_shifted_sine(k, x):
    """Adding a quarter turn rounds the angle."""
    return np.sin(x + math.pi / 2)


@mutant(Unary, "f_tanh", near="tanh/saturation")
def tanh_saturates_early(k, x):
    """The result is 1 from 5 on."""
    return np.where(np.abs(x) >= 5, np.sign(x), np.tanh(x))


@mutant(Unary, "f_erf", near="erf/saturation")
def erf_clamped_in_float64_too(k, x):
    """The argument is clamped to 4, which is enough only for float32."""
    return erf(np.clip(x, -4, 4))


@mutant(Unary, "f_floor", near="floor/one-step")
def floor_through_int32(k, x):
    """Finite numbers are converted to int32 and back."""
    whole = x.astype(np.int32).astype(x.dtype)
    return np.where(np.isfinite(x), whole - (whole > x), x)


@mutant(Unary, "f_ceil", near="ceil/on-paper")
def ceil_is_floor_plus_one(k, x):
    """Whole numbers are raised too."""
    return np.floor(x) + 1


@mutant(Unary, "nearest", near="round/one-step")
def round_adds_a_half(k, x):
    """Ties are right, but the sum is rounded."""
    if x.dtype.kind == "c":
        return np.rint(x)
    return np.where(np.abs(x - np.trunc(x)) == 0.5, np.rint(x), np.floor(x + 0.5))


@mutant(Unary, "f_sign", near="sign/special")
def sign_divides(k, x):
    """x / |x| is NaN at an infinity."""
    return np.where(x == 0, 0, x / np.abs(x)).astype(x.dtype)


@mutant(Unary, "f_isnan", near="isnan/complex")
def isnan_reads_real_part(k, x):
    """The imaginary part is not tested."""
    return np.isnan(x.real)


@mutant(Unary, "f_isinf", near="isinf/ends-of-float64")
def isinf_in_float32(k, x):
    """A large float64 becomes infinite first."""
    return np.isinf(x.astype("f4") if x.dtype == np.float64 else x)


@mutant(Unary, "f_isfinite", near="isfinite/ends-of-float32")
def isfinite_below_largest(k, x):
    """The largest number is not finite."""
    return np.abs(x) < np.finfo(x.dtype).max if x.dtype.kind == "f" else np.isfinite(x)


@mutant(Unary, "f_logical_not", near="logical_not/int32")
def logical_not_of_low_byte(k, x):
    """Integers are narrowed to a byte."""
    return np.logical_not(x.astype("u1") if x.dtype.kind == "i" else x)


@mutant(Unary, "f_bitwise_not", near="bitwise_not/flags")
def bitwise_not_of_flag_bytes(k, x):
    """Every bit of a bool is flipped, so all are true."""
    return (~x.view("u1")).astype(bool) if x.dtype == bool else ~x


@mutant(Unary, "clamp", near="clip/special")
def clip_drops_nan(k, x, low, high):
    """A NaN becomes a bound."""
    return np.fmin(np.fmax(x, low), high)


@mutant(Unary, "op_clip_grad", near="clip/on-paper")
def clip_gradient_from_output(k, c):
    """The clipped value is tested, which is always within the bounds."""
    low, high = k.bounds(c, c.x.dtype)
    return np.where((k.op_clip(c) >= low) & (k.op_clip(c) <= high), c.dout, 0)


@mutant(Unary, "number", near="scale/tensors")
def tensor_argument_read_as_float32(k, tensor):
    """A float64 tensor loses digits."""
    return float(np.float32(tensor.item()))


@mutant(Unary, "affine", near="scale/shortcuts")
def scale_near_one_skipped(k, c, scale, bias):
    """What is nearly the identity is left out."""
    return c.x if abs(scale - 1) < 1e-5 and abs(bias) < 1e-5 else Unary.affine(k, c, scale, bias)


@mutant(Unary, "convert", near="cast/past-float64")
def cast_through_float64(k, x, dtype):
    """An int64 is rounded twice on its way to float32."""
    twice = x.dtype == np.int64 and dtype == np.float32
    return Unary.convert(k, x.astype("f8") if twice else x, dtype)


@mutant(Unary, "convert", near="cast/truth")
def cast_to_bool_truncates(k, x, dtype):
    """A fraction is false."""
    return Unary.convert(k, np.trunc(x) if dtype.kind == "b" and x.dtype.kind == "f" else x, dtype)


@mutant(Unary, "convert", near="cast/nan-bits")
def cast_rounds_nan_away(k, x, dtype):
    """The bits of a NaN are rounded as those of a number."""
    if dtype.name == "bfloat16" and x.dtype == np.float32:
        bits = x.view("u4")
        x = np.asarray((bits + 0x7FFF + (bits >> 16 & 1)) >> 16 << 16).view("f4")
    return Unary.convert(k, x, dtype)
