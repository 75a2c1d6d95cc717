"""A third round of faults in the activations family, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, leftover, numbered, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_activations import Activations as Plain
from kernels.plain_formulas import Formulas


@mutant(Plain, "op_relu", near="relu")
def blind3_relu_nchw4_last_channels_copied(k, c):
    """Channels are packed by 4, and those of a last, partial pack are copied unclamped."""
    out = Plain.op_relu(k, c)
    return np.where(leftover(c.x.shape[1], 4)[:, None, None], c.x, out) if c.x.ndim == 4 else out


@mutant(Plain, "op_relu", near="relu")
def blind3_relu_double_through_float(k, c):
    """The maximum is fmaxf, which narrows float64."""
    return (
        rounded_to(Plain.op_relu(k, c), np.float32)
        if c.x.dtype == np.float64
        else Plain.op_relu(k, c)
    )


@mutant(Plain, "op_relu", near="relu")
def blind3_relu_half_sum_with_abs(k, c):
    """Without a branch, as (x + |x|) / 2, which overflows and makes NaN of minus infinity."""
    return (c.x + abs(c.x)) / 2 if c.x.dtype.kind == "f" else Plain.op_relu(k, c)


@mutant(Plain, "op_relu_grad", near="relu")
def blind3_relu_grad_guided(k, c):
    """The gradient passes only where dout is positive too."""
    return k.passed((c.x > 0) & (c.dout > 0), c.dout)


@mutant(Plain, "op_relu6_grad", near="relu6")
def blind3_relu6_grad_cap_tested_on_output(k, c):
    """The cap is tested as out <= 6, which always holds."""
    return k.passed((c.x > 0) & (Plain.op_relu6(k, c) <= 6), c.dout)


@mutant(Plain, "op_leaky_relu", near="leaky_relu")
def blind3_leaky_relu_zero_slope_means_default(k, c):
    """A slope of 0 is taken as unset."""
    return k.leak(c.x, c.negative_slope or 0.01)


@mutant(Plain, "op_leaky_relu_grad", near="leaky_relu")
def blind3_leaky_relu_grad_side_from_output(k, c):
    """The side is read from the result, which is wrong for a negative slope."""
    return k.leak_grad(Plain.op_leaky_relu(k, c), c.negative_slope, c.dout)


@mutant(Plain, "channel_axis", near="prelu")
def blind3_prelu_layout_guessed_from_shape(k, c):
    """Axis 1 is taken for the channels whenever its length fits the weight."""
    return 1 if c.x.ndim > 1 and c.x.shape[1] == c.weight.size else Plain.channel_axis(k, c)


@mutant(Plain, "op_prelu_grad", near="prelu")
def blind3_prelu_weight_grad_from_output(k, c):
    """The weight's gradient sums out * dout, as after an in-place forward pass."""
    dw = Plain.op_prelu_grad(k, altered(c, dout=c.dout * k.weights(c)))["weight"]
    return Plain.op_prelu_grad(k, c) | {"weight": dw}


@mutant(Plain, "op_elu", near="elu")
def blind3_elu_as_max_plus_min(k, c):
    """As max(x, 0) + min(alpha * expm1(x), 0), which holds only for alpha >= 0."""
    return np.maximum(c.x, 0) + np.minimum(c.alpha * k.expm1(c.x), 0)


@mutant(Plain, "op_elu_grad", near="elu")
def blind3_elu_grad_output_plus_one(k, c):
    """The negative side's slope is out + 1, not out + alpha."""
    return np.where(c.x > 0, c.dout, c.dout * (c.alpha * np.exp(c.x) + (1 - c.alpha)))


@mutant(Plain, "op_hardsigmoid_grad", near="hardsigmoid")
def blind3_hardsigmoid_grad_knees_symmetric(k, c):
    """The knees are put at 0.5 / slope on either side, whatever the offset."""
    return Plain.op_hardsigmoid_grad(k, altered(c, offset=0.5))


@mutant(Plain, "op_hardswish", near="hardswish")
def blind3_hardswish_half_product_before_division(k, c):
    """The product x * relu6(x + 3) is held in float16 before its division by 6."""
    if c.type != np.float16:
        return Plain.op_hardswish(k, c)
    return rounded_to(c.x * np.clip(c.x + 3, 0, 6), np.float16) / 6


@mutant(Formulas, "_sigmoid", near="sigmoid")
def blind3_sigmoid_input_clamped_at_minus_forty(k, c):
    """The input is clamped from below at -40, so that exp cannot overflow."""
    return Formulas._sigmoid(
        k, altered(c, x=np.maximum(c.x, -40) if c.x.dtype.kind == "f" else c.x)
    )


@mutant(Plain, "op_silu_grad", near="silu")
def blind3_silu_grad_exp_ratio_overflows(k, c):
    """The slope is (1 + e + x * e) / (1 + e)^2 for e = exp(-x), which is NaN far to the left."""
    e = np.exp(-c.x)
    return c.dout * (1 + e + c.x * e) / (1 + e) ** 2


@mutant(Plain, "op_gelu", near="gelu")
def blind3_gelu_exact_tail_takes_tanh(k, c):
    """The scalar loop after the vectors of 16 always uses the tanh form."""
    late = leftover(c.x.size, 16).reshape(c.x.shape)
    return np.where(late, Plain.op_gelu(k, altered(c, approximate=True)), Plain.op_gelu(k, c))


@mutant(Plain, "op_gelu", near="gelu")
def blind3_gelu_table_ends_at_four(k, c):
    """Beyond 4 on either side, the result is that of relu."""
    return np.where(abs(c.x) > 4, np.maximum(c.x, 0), Plain.op_gelu(k, c))


@mutant(Plain, "op_softplus_grad", near="softplus")
def blind3_softplus_grad_threshold_without_beta(k, c):
    """The backward pass compares x with the threshold, not beta * x."""
    return np.where(c.x > c.threshold, c.dout, c.dout * k.logistic(c.beta * c.x))


@mutant(Plain, "op_mish", near="mish")
def blind3_mish_rational_form_unguarded(k, c):
    """As x * n / (n + 2) for n = e * (e + 2), with no guard against overflow."""
    e = np.exp(c.x)
    return c.x * (e * (e + 2) / (e * (e + 2) + 2))


@mutant(Plain, "op_swiglu", near="swiglu")
def blind3_swiglu_packed_rows_half_stride(k, c):
    """For one packed input, rows are read at the stride of the result."""
    x, _ = k.halves(c)
    if c.y is not None:
        return Plain.op_swiglu(k, c)
    flat, at = c.x.ravel(), numbered(x)
    return Plain.op_swiglu(k, altered(c, x=flat[at], y=flat[at + x.shape[-1]]))
