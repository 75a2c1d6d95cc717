"""A further round of faults in the operators of two inputs, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, numbered, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_binary import Binary as Plain
from kernels.plain_formulas import Formulas


@mutant(Formulas, "_add", near="add")
def blind2_add_equal_counts_skip_broadcast(k, c):
    """Operands of one rank and one count are read in step, as if of one shape."""
    out = c.x + c.y
    if c.x.ndim == c.y.ndim and c.x.size == c.y.size and out.size:
        return np.resize(c.x.ravel() + c.y.ravel(), out.shape)
    return out


@mutant(Formulas, "_add", near="add")
def blind2_add_vector_taken_for_channel_bias(k, c):
    """A vector that fits axis 1 of a 4-D operand is added along that axis."""
    if c.x.ndim == 4 and c.y.shape == c.x.shape[1:2] == c.x.shape[3:]:
        return c.x + c.y[:, None, None]
    return c.x + c.y


@mutant(Formulas, "_add", near="add")
def blind2_add_mask_batch_by_modulo(k, c):
    """The matrices of a (B, 1, M, N) operand are found by `% B`, and not by `// heads`."""
    if c.x.ndim == 4 and c.x.size and c.y.shape == (len(c.x), 1, *c.x.shape[2:]):
        return c.x + c.y[:, 0][numbered(c.x[..., 0, 0]) % len(c.x)]
    return c.x + c.y


@mutant(Formulas, "_add", near="add")
def blind2_add_int64_lanes_without_carry(k, c):
    """int64 is added as two halves of 32 bits, with no carry between them."""
    if c.type != np.int64:
        return c.x + c.y
    return (((c.x >> 32) + (c.y >> 32)) << 32) | ((c.x + c.y) & 0xFFFFFFFF)


@mutant(Formulas, "_add_grad", near="add")
def blind2_add_grad_reduces_one_run_of_axes(k, c):
    """Of broadcast axes that are not adjacent, only the last run is summed."""

    def reduced(shape):
        whole = (1,) * (c.dout.ndim - len(shape)) + shape
        spread = [at for at, n in enumerate(whole) if n == 1 and c.dout.shape[at] > 1]
        kept = [at for at, n in enumerate(whole) if n > 1 and spread and at < spread[-1]]
        return k.unbroadcast(
            c, c.dout[tuple(slice(n) for n in whole[: max(kept, default=0)])], shape
        )

    return {"x": reduced(c.x.shape), "y": reduced(c.y.shape)}


@mutant(Plain, "op_subtract", near="subtract")
def blind2_subtract_swaps_for_higher_rank(k, c):
    """The operand of higher rank is put first, and the sign is not put right."""
    return Plain.op_subtract(k, altered(c, x=c.y, y=c.x) if np.ndim(c.y) > np.ndim(c.x) > 0 else c)


@mutant(Plain, "op_subtract", near="subtract")
def blind2_subtract_equal_operands_give_zero(k, c):
    """Equal operands give 0, even infinities."""
    return cleared(Plain.op_subtract(k, c), (c.x == c.y) & (c.alpha == 1))


@mutant(Plain, "op_multiply", near="multiply")
def blind2_multiply_scalar_zero_fills(k, c):
    """A lone factor of 0 fills the result with zeros, whatever NaN or infinity the other holds."""
    out = Plain.op_multiply(k, c)
    return np.zeros_like(out) if np.size(c.y) == 1 and np.all(c.y == 0) else out


@mutant(Plain, "op_multiply", near="multiply")
def blind2_multiply_channel_gate_of_first_sample(k, c):
    """An (N, C, 1, 1) factor takes the path for (1, C, 1, 1)."""
    gates = np.ndim(c.x) == 4 and np.shape(c.y) == (*c.x.shape[:2], 1, 1)
    return Plain.op_multiply(k, altered(c, y=c.y[:1]) if gates else c)


@mutant(Plain, "op_multiply_grad", near="multiply")
def blind2_multiply_grad_divides_output(k, c):
    """The gradient of y takes x as out / y, which is NaN where y is 0."""
    return k.gradients(c, x=c.dout * np.conj(c.y), y=c.dout * np.conj(c.x * c.y / c.y))


@mutant(Plain, "op_divide", near="divide")
def blind2_divide_scalar_reciprocal_in_half(k, c):
    """A lone float16 divisor is inverted in float16, which overflows for small ones."""
    if c.type == np.float16 and np.size(c.y) == 1 and c.rounding_mode is None:
        return c.x * rounded_to(1 / np.asarray(c.y, np.float32), np.float16)
    return Plain.op_divide(k, c)


@mutant(Plain, "op_divide_grad", near="divide")
def blind2_divide_grad_sums_before_dividing(k, c):
    """For a broadcast x, dout is summed first and then divided by the first of the divisors."""
    found = Plain.op_divide_grad(k, c)
    if "x" in found and c.dout.size:
        whole = (1,) * (c.dout.ndim - c.x.ndim) + c.x.shape
        first = np.broadcast_to(c.y, c.dout.shape)[tuple(map(slice, whole))]
        found["x"] = k.unbroadcast(c.dout, c.x.shape) / np.conj(first).reshape(c.x.shape)
    return found


@mutant(Plain, "op_floor_divide", near="floor_divide")
def blind2_floor_divide_corrects_exact_quotients(k, c):
    """Integers of unlike sign have 1 taken from the truncated quotient, even with no remainder."""
    x, y = k.fit(c.x, c.y)
    if x.dtype.kind != "i":
        return x // y
    return k.truncated(x, y) - ((x != 0) & ((x < 0) != (y < 0))).astype(x.dtype)


@mutant(Plain, "modulo", near="remainder")
def blind2_remainder_adds_divisor_twice_over(k, x, y):
    """Integers use (x % y + y) % y, whose sum overflows for a large divisor."""
    return np.fmod(np.fmod(x, y) + y, y) if x.dtype.kind == "i" else x % y


@mutant(Plain, "raised", near="pow")
def blind2_pow_integers_through_double(k, x, y):
    """int64 goes through the floating-point pow, and loses what lies beyond 53 bits."""
    if x.dtype != np.int64:
        return np.power(x, y)
    return np.power(x.astype(np.float64), y).astype(x.dtype)


@mutant(Plain, "raised", near="pow")
def blind2_pow_negative_odd_exponent_loses_sign(k, x, y):
    """The test for an odd exponent is fmod(y, 2) == 1, which a negative one fails."""
    out = np.power(x, y)
    return np.where(y < 0, abs(out), out) if x.dtype.kind == "f" else out


@mutant(Plain, "op_maximum", near="maximum")
def blind2_maximum_half_bits_as_integers(k, c):
    """float16 is compared as int16, which puts two negative numbers in the wrong order."""
    out = Plain.op_maximum(k, c)
    if c.type != np.float16:
        return out
    return np.where((c.x < 0) & (c.y < 0), np.minimum(c.x, c.y), out)


@mutant(Plain, "op_minimum", near="minimum")
def blind2_minimum_by_sign_of_difference(k, c):
    """Integers are chosen by the sign of x - y, which overflows."""
    x, y = k.fit(c.x, c.y)
    return np.where(x - y < 0, x, y) if x.dtype.kind == "i" else Plain.op_minimum(k, c)


@mutant(Plain, "op_equal", near="equal")
def blind2_equal_within_absolute_epsilon(k, c):
    """Floating-point numbers within 1e-8 of each other are equal."""
    x, y = k.fit(c.x, c.y)
    return (x == y) | (abs(x - y) < 1e-8) if x.dtype.kind == "f" else x == y


@mutant(Plain, "op_greater_equal", near="greater_equal")
def blind2_greater_equal_mirrored_as_strict(k, c):
    """A lone x is moved to the right, and the test mirrored as y < x."""
    x, y = k.fit(c.x, c.y)
    return y < x if np.size(c.x) == 1 < np.size(c.y) else x >= y


@mutant(Plain, "op_less_than", near="less_than")
def blind2_less_than_low_word_signed(k, c):
    """int64 is compared by halves, with the low half taken as signed too."""
    x, y = k.fit(c.x, c.y)
    if x.dtype != np.int64:
        return x < y
    return np.where(x >> 32 == y >> 32, x.astype(np.int32) < y.astype(np.int32), x < y)


@mutant(Plain, "op_logical_or", near="logical_or")
def blind2_logical_or_as_nonzero_sum(k, c):
    """x + y != 0, in which opposite numbers cancel."""
    return np.add(*k.fit(c.x, c.y)) != 0


@mutant(Plain, "op_bitwise_and", near="bitwise_and")
def blind2_bitwise_and_packed_bytes_tail(k, c):
    """Types of one byte are packed in words of 8, and the bytes left over keep x."""
    x, y = k.fit(c.x, c.y)
    return np.where(leftover(x.size, 8).reshape(x.shape) & (x.itemsize == 1), x, x & y)


@mutant(Plain, "op_where", near="where")
def blind2_where_vector_condition_picks_rows(k, c):
    """A 1-D condition that fits the first axis selects along it."""
    shape = np.shape(c.x)
    if len(shape) > 1 and c.condition.shape == shape[:1] == shape[-1:]:
        return k.chosen(c.condition.reshape(-1, *[1] * (len(shape) - 1)), c.x, c.y)
    return Plain.op_where(k, c)


@mutant(Plain, "op_where_grad", near="where")
def blind2_where_grad_other_by_subtraction(k, c):
    """The gradient of y is dout less that of x, which is NaN where dout is not finite."""
    dx = k.passed(c.condition, c.dout)
    return k.gradients(c, x=dx, y=c.dout - dx)


@mutant(Plain, "op_masked_fill", near="masked_fill")
def blind2_masked_fill_value_through_float(k, c):
    """A value that is a Python number travels as a float32 attribute."""
    narrowed = isinstance(c.value, int | float) and c.x.dtype in (np.float64, np.int64)
    return k.chosen(c.mask, np.float32(c.value).astype(c.x.dtype) if narrowed else c.value, c.x)


@mutant(Plain, "terms", near="add_n")
def blind2_add_n_second_launch_overwrites(k, inputs):
    """Inputs are summed 8 to a launch, and each launch overwrites the result."""
    return inputs[(len(inputs) - 1) // 8 * 8 :]
