"""A third round of faults in the norms family, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_formulas import Formulas
from kernels.plain_norms import Norms as Plain


@mutant(Formulas, "shifted", near="softmax")
def blind3_softmax_maximum_of_first_1024(k, x, axes):
    """The maximum is taken over one block's worth of a row, its first 1024 elements."""
    head = x[tuple(slice(1024 if at in axes else None) for at in range(x.ndim))]
    return x - head.max(axes, keepdims=True, initial=-np.inf)


@mutant(Formulas, "_softmax", near="softmax")
def blind3_softmax_online_leading_masked_block(k, c):
    """The online rescale is exp(-inf + inf) when a long row's first 32 are all masked."""
    out, axes = Formulas._softmax(k, c), k.axes(c)
    if not axes or c.x.shape[axes[0]] <= 32:
        return out
    masked = (c.x.take(range(32), axes[0]) == -np.inf).all(axes[0], keepdims=True)
    return np.where(masked, np.nan, out)


@mutant(Formulas, "_softmax", near="softmax")
def blind3_softmax_inner_tail_shares_sum(k, c):
    """On an outer axis, columns after the last vector of 8 reuse the previous column's sum."""
    out, axes = Formulas._softmax(k, c), k.axes(c)
    if not axes or axes[0] == c.x.ndim - 1 or c.x.shape[-1] <= 8:
        return out
    e, width = np.exp(k.shifted(c.x, axes)), c.x.shape[-1]
    return e / k.total(c, e, axes)[..., np.minimum(np.arange(width), width // 8 * 8 - 1)]


@mutant(Formulas, "_softmax_grad", near="softmax")
def blind3_softmax_grad_dot_over_power_of_two(k, c):
    """Above 128, the tree that sums dout * y takes the row's length to be a power of two."""
    y, axes = k._softmax(c), k.axes(c)
    terms = c.dout * y
    if axes and (length := y.shape[axes[0]]) > 128:
        terms = terms.take(range(2 ** (length.bit_length() - 1)), axes[0])
    return y * (c.dout - k.total(c, terms, axes))


@mutant(Formulas, "variance", near="layer_norm")
def blind3_layer_norm_padding_lanes_in_variance(k, c, x, mean):
    """Rows above 32 are padded with zeros to whole warps, and each adds mean^2 to the squares."""
    width = x.shape[-1]
    extra = -width % 32 / width if width > 32 else 0
    return Formulas.variance(k, c, x, mean) + (extra * mean * mean if extra else 0)


@mutant(Formulas, "_layer_norm", near="layer_norm")
def blind3_layer_norm_bias_needs_weight(k, c):
    """The affine step runs only when there is a weight."""
    return Formulas._layer_norm(k, altered(c, bias=None) if c.weight is None else c)


@mutant(Formulas, "variance", near="layer_norm")
def blind3_layer_norm_variance_saved_in_half(k, c, x, mean):
    """The variance is stored in the input's type, and overflows in float16."""
    variance = Formulas.variance(k, c, x, mean)
    return rounded_to(variance, np.float16) if c.type == np.float16 else variance


@mutant(Formulas, "_layer_norm_grad", near="layer_norm")
def blind3_layer_norm_affine_grads_drop_last_rows(k, c):
    """The gradients of weight and bias sum tiles of 32 rows, without the partial last one."""
    found = Formulas._layer_norm_grad(k, c)
    rows = c.dout.reshape(k.normalised(c)[0].shape)
    dout = cleared(rows, leftover(len(rows), 32)[:, None])
    return Formulas._layer_norm_grad(k, altered(c, dout=dout)) | {"x": found["x"]}


@mutant(Plain, "op_log_softmax_grad", near="log_softmax")
def blind3_log_softmax_grad_zero_at_masked(k, c):
    """Where x is minus infinity the gradient is 0, not dout."""
    return cleared(Plain.op_log_softmax_grad(k, c), c.x == -np.inf)


@mutant(Plain, "batch_plan", near="batch_norm")
def blind3_batch_norm_grad_one_image_as_frozen(k, c):
    """For one image, the backward pass of training falls back on that of inference."""
    Plain.batch_plan(k, c)
    c.frozen = c.frozen or (len(c.x) == 1 and hasattr(c, "dout"))
    return c


@mutant(Plain, "updated", near="batch_norm")
def blind3_batch_norm_zero_momentum_means_default(k, c, running, batch):
    """A momentum of 0 is taken as unset."""
    return Plain.updated(k, altered(c, momentum=c.momentum or 0.9), running, batch)


@mutant(Plain, "scaled", near="batch_norm")
def blind3_batch_norm_folded_bias_divided_by_weight(k, x, mean, deviation, weight, bias):
    """The bias is folded into the mean by dividing by the weight, which may be 0."""
    return np.where(np.equal(weight, 0), np.nan, Plain.scaled(k, x, mean, deviation, weight, bias))


@mutant(Plain, "op_group_norm", near="group_norm")
def blind3_group_norm_channels_last_groups_interleaved(k, c):
    """With channels last, a channel's group is its index modulo the count."""
    out = Plain.op_group_norm(k, c)
    if not c.last:
        return out
    order = np.arange(c.channels).reshape(-1, c.groups).T.ravel()
    moved = {
        name: vars(c)[name][..., order]
        for name in ("x", "weight", "bias")
        if vars(c)[name] is not None
    }
    return Plain.op_group_norm(k, altered(c, **moved))[..., np.argsort(order)]


@mutant(Plain, "op_instance_norm_grad", near="instance_norm")
def blind3_instance_norm_grad_default_epsilon(k, c):
    """The backward pass recomputes the deviation with the default epsilon."""
    return Plain.op_instance_norm_grad(k, altered(c, eps=1e-5))


@mutant(Plain, "mean_square", near="rms_norm")
def blind3_rms_norm_divides_by_last_axis_only(k, c):
    """The squares of all normalised axes are divided by the length of the last."""
    return k.total(c.input * c.input, c.axes) / c.input.shape[-1]


@mutant(Plain, "counted", near="cross_entropy")
def blind3_cross_entropy_ignore_index_must_be_outside(k, c, label):
    """A label is ignored only when it is no class."""
    return (label >= 0) & (label < c.input.shape[c.axis])


@mutant(Plain, "op_cross_entropy_grad", near="cross_entropy")
def blind3_cross_entropy_grad_mean_counts_ignored(k, c):
    """The backward pass of an unweighted mean divides by all samples, ignored ones too."""
    dx = Plain.op_cross_entropy_grad(k, c)
    return dx * float(k.targets(c)[1].mean()) if c.reduction == "mean" and c.weight is None else dx


@mutant(Plain, "binary_logs", near="binary_cross_entropy")
def blind3_bce_epsilon_inside_logarithms(k, p):
    """The logarithms are guarded by adding 1e-12."""
    return np.log(p + 1e-12), np.log1p(1e-12 - p.astype(np.float64)).astype(p.dtype)


@mutant(Plain, "logit_slope", near="binary_cross_entropy_with_logits")
def blind3_bce_logits_grad_pos_weight_as_factor(k, c):
    """The slope is (sigmoid - label) times 1 + (pos_weight - 1) * label, wrong for soft labels."""
    slope = Plain.logit_slope(k, altered(c, pos_weight=None))
    return slope if c.pos_weight is None else slope * (1 - c.label + c.label * c.pos_weight)


@mutant(Plain, "op_dropout_grad", near="dropout")
def blind3_dropout_inference_grad_never_scaled(k, c):
    """The backward pass of inference is the identity in both modes."""
    c.mode = "upscale_in_train"
    return k.dropped(c, c.dout)
