"""A third round of faults in the binary family, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, numbered, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_binary import Binary as Plain
from kernels.plain_formulas import Formulas


@mutant(Formulas, "_add", near="add")
def blind3_add_equal_counts_skip_broadcast(k, c):
    """Operands with as many elements as each other are added flat, and then broadcast."""
    if c.x.size != c.y.size:
        return c.x + c.y
    return np.broadcast_to(
        c.x + c.y.reshape(c.x.shape), np.broadcast_shapes(c.x.shape, c.y.shape)
    ).copy()


@mutant(Formulas, "_add", near="add")
def blind3_add_vector_taken_as_channel_bias(k, c):
    """A vector whose length fits axis 1 of a 4-D input is added by channel."""
    by_channel = c.x.ndim == 4 and c.y.shape == c.x.shape[1:2] == c.x.shape[3:]
    return c.x + (c.y[:, None, None] if by_channel else c.y)


@mutant(Formulas, "_add", near="add")
def blind3_add_small_operand_cycled(k, c):
    """When x has the result's shape and y ends in a whole axis, y is read at i modulo its size."""
    out = c.x + c.y
    if c.x.shape == out.shape and c.y.size and c.y.shape[-1:] == out.shape[-1:]:
        return c.x + c.y.ravel()[numbered(c.x) % c.y.size]
    return out


@mutant(Formulas, "_add", near="add")
def blind3_add_grid_capped_without_stride_loop(k, c):
    """A broadcast takes one block for each row, and at most 4096 blocks are launched."""
    out = c.x + c.y
    if c.x.shape == c.y.shape or out.ndim < 2 or not out.size:
        return out
    return cleared(out, numbered(out) // out.shape[-1] >= 4096)


@mutant(Formulas, "_add_grad", near="add")
def blind3_add_grad_reduces_one_run_of_axes(k, c):
    """Only the first run of adjacent broadcast axes is summed, and later ones are read at 0."""

    def back(shape):
        g, whole = c.dout, (1,) * (c.dout.ndim - len(shape)) + shape
        axes = [at for at, n in enumerate(whole) if n == 1 and g.shape[at] > 1]
        for at in axes:
            if max(whole[axes[0] : at + 1]) > 1:
                g = g.take([0], at)
        return k.unbroadcast(c, g, shape)

    return {"x": back(c.x.shape), "y": back(c.y.shape)}


@mutant(Plain, "op_subtract", near="subtract")
def blind3_subtract_scalar_left_swapped(k, c):
    """The path for a one-element operand always subtracts that one."""
    return Plain.op_subtract(k, altered(c, x=c.y, y=c.x) if c.x.size == 1 < c.y.size else c)


@mutant(Plain, "op_subtract_grad", near="subtract")
def blind3_subtract_grad_reduced_y_not_negated(k, c):
    """Where y needs a reduction, the path of add is taken, without the sign."""
    return Plain.op_subtract_grad(k, c if c.y.shape == c.dout.shape else altered(c, alpha=-c.alpha))


@mutant(Plain, "op_multiply", near="multiply")
def blind3_multiply_int64_low_words(k, c):
    """Integers of 64 bits use the instruction that multiplies their low words."""
    if c.x.dtype != np.int64 or c.y.dtype != np.int64:
        return Plain.op_multiply(k, c)
    return np.multiply(*(rounded_to(each, np.int32) for each in k.fit(c.x, c.y)))


@mutant(Plain, "op_multiply", near="multiply")
def blind3_multiply_channel_gate_from_first_sample(k, c):
    """The path for a gate of shape (N, C, 1, 1) forgets the gate's batch offset."""
    gate = c.x.ndim == 4 and c.y.shape == (*c.x.shape[:2], 1, 1) != c.x.shape
    return Plain.op_multiply(k, altered(c, y=c.y[:1]) if gate else c)


@mutant(Plain, "op_multiply_grad", near="multiply")
def blind3_multiply_grad_other_factor_by_division(k, c):
    """The other factor is recovered from the result, as out / x."""
    out = c.x * c.y
    return k.gradients(c, x=c.dout * k.conjugate(c.y), y=c.dout * k.conjugate(out / c.y))


@mutant(Plain, "op_divide", near="divide")
def blind3_divide_by_scalar_takes_integer_reciprocal(k, c):
    """A one-element integer divisor is applied as a float32 reciprocal before flooring."""
    if c.y.size != 1 or c.x.dtype.kind != "i" or c.rounding_mode != "floor":
        return Plain.op_divide(k, c)
    x, y = (each.astype(np.float32) for each in k.fit(c.x, c.y))
    return np.floor(x * (1 / y)).astype(c.x.dtype)


@mutant(Plain, "floored", near="floor_divide")
def blind3_floor_divide_signs_by_product(k, x, y):
    """Unlike signs are found as x * y < 0, and the product overflows."""
    if x.dtype.kind != "i":
        return x // y
    return k.truncated(x, y) - ((np.fmod(x, y) != 0) & (x * y < 0))


@mutant(Plain, "modulo", near="remainder")
def blind3_remainder_adds_divisor_twice_over(k, x, y):
    """Integers use (x % y + y) % y, whose sum overflows for a large divisor."""
    return np.fmod(np.fmod(x, y) + y, y) if x.dtype.kind == "i" else x % y


@mutant(Plain, "op_pow", near="pow")
def blind3_pow_scalar_negative_whole_exponent(k, c):
    """A whole Python exponent is done by multiplying, and its sign is dropped below -1."""
    whole = not isinstance(c.y, np.ndarray) and c.y in range(-8, -1)
    return Plain.op_pow(k, altered(c, y=-c.y) if whole else c)


@mutant(Plain, "op_maximum", near="maximum")
def blind3_maximum_by_sign_of_difference(k, c):
    """Integers are compared by the sign of x - y, which wraps."""
    x, y = k.fit(c.x, c.y)
    return np.where(x - y < 0, y, x) if x.dtype.kind == "i" else Plain.op_maximum(k, c)


@mutant(Plain, "same", near="equal")
def blind3_equal_by_zero_difference(k, x, y):
    """Equality is x - y == 0, which fails for equal infinities."""
    return x - y == 0 if x.dtype.kind == "f" else x == y


@mutant(Plain, "op_greater_equal", near="greater_equal")
def blind3_greater_equal_swap_inverts(k, c):
    """Operands are swapped when y has the higher rank, and x >= y becomes y < x."""
    return k.tested("greater_than" if c.y.ndim > c.x.ndim else "greater_equal", c)


@mutant(Plain, "op_where", near="where")
def blind3_where_vector_condition_picks_rows(k, c):
    """A vector condition as long as the first axis of a matrix picks whole rows."""
    rows = np.ndim(c.x) == 2 and c.condition.shape == c.x.shape[:1] == c.x.shape[1:]
    return k.chosen(c.condition[:, None] if rows else c.condition, c.x, c.y)


@mutant(Plain, "op_masked_fill", near="masked_fill")
def blind3_masked_fill_minus_infinity_made_finite(k, c):
    """A Python fill of minus infinity is replaced by -10000."""
    soft = isinstance(c.value, float) and c.value == -np.inf
    return k.chosen(c.mask, -10000.0 if soft else c.value, c.x)


@mutant(Plain, "terms", near="add_n")
def blind3_add_n_later_batch_overwrites(k, inputs):
    """Inputs are summed 8 at a time, and each batch overwrites the last."""
    return inputs[(len(inputs) - 1) // 8 * 8 :]
