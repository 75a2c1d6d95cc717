"""A further round of faults in the activations, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import cleared, leftover, numbered, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_activations import ROOT_TWO_OVER_PI
from kernels.plain_activations import Activations as Plain
from kernels.plain_formulas import Formulas, is_half


@mutant(Plain, "op_relu", near="relu")
def blind2_relu_threads_drop_remainder(k, c):
    """From 32768 elements, four threads take size // 4 each, and the rest stays zero."""
    out = Plain.op_relu(k, c)
    return cleared(out, numbered(out) >= out.size // 4 * 4) if out.size >= 32768 else out


@mutant(Plain, "op_relu_grad", near="relu")
def blind2_relu_grad_mask_from_half_copy(k, c):
    """The mask comes from a float16 copy of x, in which small positive numbers are zero."""
    return k.passed(c.x.astype(np.float16) > 0, c.dout)


@mutant(Plain, "op_relu6", near="relu6")
def blind2_relu6_scalar_tail_uncapped(k, c):
    """The scalar loop after the vectors of 8 is relu's."""
    late = leftover(c.x.size, 8).reshape(c.x.shape)
    return np.where(late, Plain.op_relu(k, c), Plain.op_relu6(k, c))


@mutant(Plain, "op_leaky_relu", near="leaky_relu")
def blind2_leaky_relu_zero_slope_is_unset(k, c):
    """A slope of 0 is taken for an absent one, and becomes 0.01."""
    return k.leak(c.x, c.negative_slope or 0.01)


@mutant(Plain, "op_leaky_relu_grad", near="leaky_relu")
def blind2_leaky_relu_grad_branches_on_output(k, c):
    """The branch is chosen by the output's sign, which a negative slope reverses."""
    return np.where(k.op_leaky_relu(c) > 0, c.dout, c.dout * c.negative_slope)


@mutant(Plain, "channel_axis", near="prelu")
def blind2_prelu_layout_guessed_from_shape(k, c):
    """Axis 1 is taken for the channels whenever its length fits the weight."""
    return 1 if c.x.ndim > 1 and c.x.shape[1] == c.weight.size else Plain.channel_axis(k, c)


@mutant(Plain, "weights", near="prelu")
def blind2_prelu_weight_pointer_not_advanced(k, c):
    """Every block of 16 channels reads the slopes of the first."""
    weights = Plain.weights(k, c)
    return weights.ravel()[numbered(weights) % 16]


@mutant(Plain, "op_prelu_grad", near="prelu")
def blind2_prelu_grad_shared_weight_first_channel(k, c):
    """A shared slope gets only the first of the sums by channel."""
    found = Plain.op_prelu_grad(k, c)
    if c.weight.size == 1 and c.x.ndim > 2:
        terms = np.where(c.x > 0, 0, c.x * c.dout)
        found["weight"] = terms[:, :1].sum().reshape(c.weight.shape)
    return found


@mutant(Plain, "op_elu", near="elu")
def blind2_elu_as_max_plus_min(k, c):
    """max(0, x) + min(0, alpha * expm1(x)), which needs an alpha that is not negative."""
    return np.maximum(c.x, 0) + np.minimum(c.alpha * np.expm1(c.x), 0)


@mutant(Plain, "op_elu_grad", near="elu")
def blind2_elu_grad_blended_by_products(k, c):
    """Both branches are multiplied by their masks, so that a large x gives 0 * inf."""
    return c.dout * ((c.x > 0) + (c.x <= 0) * (c.alpha * np.exp(c.x)))


@mutant(Formulas, "_sigmoid", near="sigmoid")
def blind2_sigmoid_input_clipped_at_13(k, c):
    """The input is clipped to [-40, 13], so that the result never reaches 1."""
    return 1 / (1 + np.exp(-np.clip(c.x, -40, 13)))


@mutant(Formulas, "_sigmoid_grad", near="sigmoid")
def blind2_sigmoid_grad_by_quotient_rule(k, c):
    """e / (1 + e)^2 with e = exp(-x), which is inf / inf far to the left."""
    e = np.exp(-c.x)
    return c.dout * e / (1 + e) ** 2


@mutant(Plain, "op_hardsigmoid_grad", near="hardsigmoid")
def blind2_hardsigmoid_grad_window_centred(k, c):
    """The linear part is taken to be centred on 0, whatever the offset."""
    return k.passed(abs(c.x * c.slope) < 0.5, c.dout * c.slope)


@mutant(Plain, "op_hardswish", near="hardswish")
def blind2_hardswish_product_stored_before_division(k, c):
    """x * relu6(x + 3) is stored in the input's type, and overflows before it is divided."""
    return rounded_to(c.x * np.clip(c.x + 3, 0, 6), c.type) / 6


@mutant(Plain, "op_hardswish_grad", near="hardswish")
def blind2_hardswish_grad_slope_clamped(k, c):
    """The slope x / 3 + 1 / 2 is clamped to [0, 1], as if the function were monotone."""
    return c.dout * np.clip(c.x / 3 + 0.5, 0, 1)


@mutant(Plain, "op_silu", near="silu")
def blind2_silu_half_table_ends_at_8(k, c):
    """For half types the gate comes from a table on [-8, 8], whose ends go on for ever."""
    return c.x * k.logistic(np.clip(c.x, -8, 8) if is_half(c.type) else c.x)


@mutant(Plain, "op_silu_grad", near="silu")
def blind2_silu_grad_gate_from_output(k, c):
    """The gate is recovered as y / x, which is NaN at 0."""
    y = k.op_silu(c)
    return c.dout * (y + y / c.x * (1 - y))


@mutant(Plain, "op_gelu", near="gelu")
def blind2_gelu_tanh_from_one_exponential(k, c):
    """The approximation's tanh is (e - 1) / (e + 1), which is NaN from about x = 10."""
    if not k.by_tanh(c):
        return Plain.op_gelu(k, c)
    e = np.exp(2 * ROOT_TWO_OVER_PI * c.x * (1 + 0.044715 * c.x * c.x))
    return 0.5 * c.x * (1 + (e - 1) / (e + 1))


@mutant(Plain, "op_gelu_grad", near="gelu")
def blind2_gelu_grad_cube_in_half(k, c):
    """In float16, the approximation's x^3 overflows, and is multiplied by a sech^2 of 0."""
    dx = Plain.op_gelu_grad(k, c)
    return dx + 0 * rounded_to(c.x**3, c.type) if k.by_tanh(c) and c.type == np.float16 else dx


@mutant(Plain, "op_mish", near="mish")
def blind2_mish_rational_guard_too_late(k, c):
    """x * n / (n + 2), with n = e * (e + 2), is guarded where e overflows and not where n does."""
    e = np.exp(c.x)
    n = e * (e + 2)
    return np.where(np.isinf(e), c.x, c.x * (n / (n + 2)))


@mutant(Plain, "op_softplus_grad", near="softplus")
def blind2_softplus_grad_threshold_fixed(k, c):
    """The gradient keeps the default threshold of 20."""
    return np.where(c.beta * c.x > 20, c.dout, c.dout * k.logistic(c.beta * c.x))


@mutant(Plain, "halves", near="swiglu")
def blind2_swiglu_row_pitch_of_output(k, c):
    """With one input, its rows are taken to be as far apart as the output's."""
    x, y = Plain.halves(k, c)
    if c.y is not None:
        return x, y
    return c.x.ravel()[numbered(x)], c.x.ravel()[numbered(x) + x.shape[-1]]
