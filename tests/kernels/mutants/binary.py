"""Bugs in the operators of two inputs, and in masks."""

import numpy as np

from kernels.mutants.registry import departure, mutant
from kernels.plain_binary import TESTS, Binary

SIGNS = {"x": {"values": [7, -7, 7]}, "y": {"values": [2, 2, -2]}, "dtype": "int32"}
NANS = {"x": {"values": [np.nan, 1, 2]}, "y": {"values": [1, np.nan, 3]}}
TINY = {"x": {"values": [1e-20, 1, 2]}, "y": {"values": [0, 1, 3]}}
POWERS = {"op": "pow", "x": {"values": [3, 7]}, "y": {"values": [39, 30]}, "dtype": "int64"}
MINUS_ZERO = {"values": [-0.0, -0.0]}
ZEROS = {"op": "where", "condition": {"values": [1, 0]}, "x": MINUS_ZERO, "y": MINUS_ZERO}
FILLED = {"op": "masked_fill", "x": [3, 7], "mask": [7], "value": [], "grad": True}


@departure(
    Binary,
    "floored",
    SIGNS | {"op": "floor_divide"},
    SIGNS | {"op": "remainder"},
    SIGNS | {"op": "divide", "rounding_mode": "floor"},
    near="/signs",
    modulo=lambda k, x, y: np.fmod(x, y),
)
def quotient_truncated(k, x, y):
    return k.truncated(x, y)


@departure(Binary, "extreme", NANS | {"op": "maximum"}, NANS | {"op": "minimum"}, near="mum/not-f")
def nan_loses(k, x, y, wins):
    return np.where(wins(x, y), x, y)


@departure(Binary, "same", TINY | {"op": "equal"}, TINY | {"op": "not_equal"}, near="/neighbours")
def equal_within_tolerance(k, x, y):
    return (x == y) | (np.abs(x - y) < 1e-8) if x.dtype.kind == "f" else x == y


@departure(Binary, "raised", POWERS, near="pow/past-float64")
def power_in_float64(k, x, y):
    found = np.power(x.astype(np.float64), y)
    return np.where(np.abs(found) < 2.0**63, found, -(2.0**63)).astype(x.dtype)


@departure(
    Binary, "raised", {"op": "pow", "x": {"values": [-np.inf, -2]}, "y": 3}, near="pow/special"
)
def base_sign_lost(k, x, y):
    return np.power(np.where(np.isinf(x) | (x == 0), np.abs(x), x), y)


@departure(
    Binary,
    "raised",
    {"op": "pow", "x": {"shape": [99], "fill": "near-one"}, "y": 469, "dtype": "float64"},
    near="pow/high-power",
)
def error_grows_with_exponent(k, x, y):
    return np.power(x, y) * (1 + y * 2.0**-55) if x.dtype == np.float64 else Binary.raised(k, x, y)


@departure(Binary, "op_masked_fill_grad", FILLED, near="masked_fill/value")
def value_gradient_lost(k, c):
    return k.gradients(c, x=k.passed(~c.mask, c.dout), value=np.zeros_like(c.dout))


@departure(Binary, "select", ZEROS, near="where/negative-zero")
def true_branch_zero_lost(k, mask, a, b):
    return np.where(mask, a + np.zeros_like(a), b)


@mutant(Binary, "fit", near="subtract/broadcast")
def operands_stay_swapped(k, *arrays):
    """Puts the operand of the higher rank first, and does not undo that."""
    swaps = len(arrays) == 2 and arrays[0].ndim < arrays[1].ndim
    return Binary.fit(k, *(arrays[::-1] if swaps else arrays))


@mutant(Binary, "total", near="multiply/broadcast")
def operand_gradient_averaged(k, g, axes):
    """Takes the mean over broadcast axes."""
    return g.mean(axes, keepdims=True) if g.size else Binary.total(k, g, axes)


@mutant(Binary, "conjugate", near="multiply/complex")
def factor_not_conjugated(k, x):
    """Treats complex factors as real ones in a gradient."""
    return x


@mutant(Binary, "operand", near="masked_fill/past-float64")
def number_through_double(k, value, dtype):
    """Holds a number as a C double."""
    return np.asarray(value if isinstance(value, np.ndarray) else float(value)).astype(dtype)


@mutant(Binary, "terms", near="add_n/lists")
def ninth_term_dropped(k, inputs):
    """Adds no more inputs than its table of pointers holds."""
    return inputs[:8]


@mutant(Binary, "ratio", near="divide/subnormal")
def divides_by_reciprocal(k, x, y):
    """Multiplies by 1 / y, which overflows for a small y."""
    return x * (1 / y) if y.dtype.kind == "f" else Binary.ratio(k, x, y)


@mutant(Binary, "divisor_slope", near="large-divisor")
def divisor_squared(k, x, y):
    """Squares the divisor in its gradient."""
    return -x / (y * y)


@mutant(Binary, "floored", near="exact-multiples")
def floor_of_reciprocal_product(k, x, y):
    """Floors x * (1 / y), which can fall short of a whole quotient."""
    return np.floor(x * (1 / y)) if x.dtype.kind == "f" else x // y


@mutant(Binary, "floored", near="floor_divide/signs")
def exact_quotient_lowered(k, x, y):
    """Subtracts 1 wherever signs differ, even if nothing remains."""
    return k.truncated(x, y) - ((x < 0) != (y < 0))


@mutant(Binary, "modulo", near="remainder/large-quotients")
def remainder_by_subtraction(k, x, y):
    """Subtracts a rounded product."""
    return x - x // y * y


@mutant(Binary, "modulo", near="remainder/past-float32")
def remainder_shift_overflows(k, x, y):
    """Mends the sign as (x % y + y) % y."""
    return np.fmod(np.fmod(x, y) + y, y)


@mutant(Binary, "raised", near="pow/cube")
def power_by_logarithm(k, x, y):
    """Takes exp(y log x), which has no negative base."""
    return np.exp(y * np.log(x)).astype(x.dtype)


@mutant(Binary, "base_slope", near="pow/zero-base")
def power_slope_divides(k, x, y):
    """Divides the result by the base."""
    return y * k.raised(x, y) / x


@mutant(Binary, "share", near="mum/ties")
def tie_adds_to_the_win(k, wins, tied):
    """Adds half for a tie to a test that already holds at a tie."""
    return (wins | tied) + np.float32(0.5) * tied


@mutant(Binary, "same", near="equal/not-finite")
def equal_by_bits(k, x, y):
    """Tells the zeros apart, and finds NaN equal to itself."""
    return x.view(f"u{x.itemsize}") == y.view(f"u{y.itemsize}") if x.dtype.kind == "f" else x == y


@mutant(Binary, "test", near="less_equal/not-finite")
def no_more_is_not_greater(k, name, x, y):
    """Negates the opposite test, which is wrong for NaN."""
    return ~(x > y) if name == "less_equal" else TESTS[name](x, y)


@mutant(Binary, "test", near="greater_than/past-float32")
def compares_by_difference(k, name, x, y):
    """Looks at the sign of a difference, which can overflow."""
    return x - y > 0 if name == "greater_than" and x.dtype.kind == "i" else TESTS[name](x, y)


@mutant(Binary, "test", near="bitwise_or/types")
def upper_bits_dropped(k, name, x, y):
    """Works on int64 as on int32."""
    found = TESTS[name](x, y)
    return found.astype(np.int32).astype(np.int64) if found.dtype == np.int64 else found


@mutant(Binary, "truth", near="high-bits")
def truth_of_the_low_byte(k, x):
    """Narrows an integer to a byte before it tests it."""
    return (x.astype(np.uint8) if x.dtype.kind == "i" else x) != 0


@mutant(Binary, "select", near="where/not-chosen")
def selects_by_blending(k, mask, a, b):
    """Multiplies by the mask, so NaN in the other branch leaks."""
    return mask * a + ~mask * b


@mutant(Binary, "passed", near="masked_fill/not-chosen")
def mask_multiplies_gradient(k, mask, dout):
    """Multiplies dout by the mask."""
    return mask * dout


TIED = {"op": "maximum", "x": {"values": [1, 2, 3]}, "y": {"values": [1, 5, 3]}, "grad": True}


@departure(Binary, "op_maximum_grad", TIED, near="maximum/ties")
def choices_disagree(k, c):
    """Neither operand gets the gradient of a tie."""
    return k.gradients(c, x=c.dout * (c.x > c.y), y=c.dout * (c.y > c.x))
