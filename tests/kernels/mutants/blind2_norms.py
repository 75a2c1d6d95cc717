"""A further round of faults in the norms and losses, written without sight of the cases."""

import numpy as np

from kernels.mutants.blind2 import altered, cleared, leftover, rounded_to
from kernels.mutants.registry import mutant
from kernels.plain_formulas import Formulas
from kernels.plain_norms import Norms as Plain


@mutant(Formulas, "shifted", near="softmax")
def blind2_softmax_maximum_skips_tail(k, x, axes):
    """The maximum of a row is taken over its whole vectors of 16 alone."""
    if len(axes) != 1:
        return Formulas.shifted(k, x, axes)
    seen = x.compress(~leftover(x.shape[axes[0]], 16), axes[0])
    return x - seen.max(axes, keepdims=True, initial=-np.inf)


@mutant(Formulas, "_softmax", near="softmax")
def blind2_softmax_online_masked_first_block(k, c):
    """The online form gives NaN when a row's first block of 32 is all -inf."""
    out, axes = Formulas._softmax(k, c), k.axes(c)
    if len(axes) != 1 or not out.size:
        return out
    first = c.x.take(range(min(32, c.x.shape[axes[0]])), axes[0])
    return np.where((first == -np.inf).all(axes, keepdims=True), np.nan, out)


@mutant(Formulas, "_softmax", near="softmax")
def blind2_softmax_inner_axis_shift_shared(k, c):
    """On an axis that is not the last, one maximum serves all the inner positions."""
    out, axes = Formulas._softmax(k, c), k.axes(c)
    if len(axes) != 1:
        return out
    e = np.exp(k.shifted(c.x, tuple(range(axes[0], c.x.ndim))))
    return e / k.total(c, e, axes)


@mutant(Formulas, "_softmax", near="softmax")
def blind2_softmax_exponent_floor_leaks(k, c):
    """The shifted logits of float16 are clipped at -10, so that masked places get a share."""
    if c.type != np.float16:
        return Formulas._softmax(k, c)
    e = np.exp(np.maximum(k.shifted(c.x, k.axes(c)), -10))
    return e / k.total(c, e, k.axes(c))


@mutant(Formulas, "_softmax_grad", near="softmax")
def blind2_softmax_grad_dot_of_one_block(k, c):
    """The sum of dout * y covers a row's first 1024 places."""
    y, axes = Formulas._softmax(k, c), k.axes(c)
    window = tuple(slice(1024 if at in axes else None) for at in range(y.ndim))
    return y * (c.dout - k.total(c, np.asarray((c.dout * y)[window]), axes))


@mutant(Formulas, "variance", near="layer_norm")
def blind2_layer_norm_padding_lanes_in_variance(k, c, x, mean):
    """A row of more than 32 is padded with zeros, whose squared deviations are summed too."""
    length = x.shape[-1]
    extra = -length % 32 if length > 32 else 0
    return Formulas.variance(k, c, x, mean) + extra * mean**2 / length


@mutant(Formulas, "variance", near="layer_norm")
def blind2_layer_norm_variance_saved_in_half(k, c, x, mean):
    """For float16 the variance is stored as float16, and overflows from a spread of 256."""
    variance = Formulas.variance(k, c, x, mean)
    return rounded_to(variance, c.type) if c.type == np.float16 else variance


@mutant(Formulas, "_layer_norm", near="layer_norm")
def blind2_layer_norm_bias_needs_weight(k, c):
    """The affine step is skipped without a weight, even if there is a bias."""
    out = Formulas._layer_norm(k, c)
    return Formulas._layer_norm(k, altered(c, bias=None)) if c.weight is None else out


@mutant(Formulas, "_layer_norm_grad", near="layer_norm")
def blind2_layer_norm_grad_partial_rows_lost(k, c):
    """The gradients of weight and bias sum whole tiles of 32 rows, if there is more than one."""
    found = Formulas._layer_norm_grad(k, c)
    dout = c.dout.reshape(k.normalised(c)[0].shape)
    kept = altered(c, dout=cleared(dout, leftover(len(dout), 32)[:, None]))
    return Formulas._layer_norm_grad(k, kept) | {"x": found["x"]}


@mutant(Formulas, "_layer_norm_grad", near="layer_norm")
def blind2_layer_norm_grad_inverts_output(k, c):
    """The normalised input is recovered by dividing by the weight, and lost where that is 0."""
    found = Formulas._layer_norm_grad(k, c)
    if c.weight is not None:
        found["weight"] = cleared(found["weight"], c.weight == 0)
    return found


@mutant(Plain, "op_log_softmax", near="log_softmax")
def blind2_log_softmax_unit_axis_gives_ones(k, c):
    """The shortcut for an axis of length 1 is softmax's, and fills with ones."""
    out = Plain.op_log_softmax(k, c)
    return np.ones_like(out) if out.ndim and out.shape[c.axis] == 1 else out


@mutant(Plain, "op_log_softmax_grad", near="log_softmax")
def blind2_log_softmax_grad_masked_places_get_none(k, c):
    """A place whose probability is 0 is skipped, though its dout should pass."""
    gone = np.exp(k.op_log_softmax(c)) == 0
    return cleared(Plain.op_log_softmax_grad(k, c), gone)


@mutant(Plain, "op_batch_norm", near="batch_norm")
def blind2_batch_norm_inference_epsilon_has_floor(k, c):
    """With stored statistics, epsilon is raised to a library's minimum of 1e-5."""
    c.epsilon = max(c.epsilon, 1e-5) if k.batch_plan(c).frozen else c.epsilon
    return Plain.op_batch_norm(k, c)


@mutant(Plain, "plan", near="batch_norm")
def blind2_batch_norm_layout_only_for_nhwc(k, c, words, axes):
    """NLC and NDHWC are read as channels first, whenever the lengths allow it."""
    Plain.plan(k, c, words, axes)
    if axes == (0, 3) and c.data_format != "NHWC" and c.x.shape[1] == c.channels:
        c.last = False
    return c


@mutant(Plain, "updated", near="batch_norm")
def blind2_batch_norm_zero_momentum_skips_update(k, c, running, batch):
    """A momentum of 0 leaves the running statistics alone, as in the opposite convention."""
    return Plain.updated(k, c, running, batch) if c.momentum else running


@mutant(Plain, "op_batch_norm_grad", near="batch_norm")
def blind2_batch_norm_grad_ignores_global_stats(k, c):
    """In training the gradient goes through the batch's statistics, despite use_global_stats."""
    c.use_global_stats = None if c.training else c.use_global_stats
    return Plain.op_batch_norm_grad(k, c)


@mutant(Plain, "op_group_norm", near="group_norm")
def blind2_group_norm_channels_last_pairs_straddle(k, c):
    """Channels last are read in pairs, and a pair takes the statistics of its first channel."""
    out = Plain.op_group_norm(k, c)
    if not c.last or c.channels % 2 or not out.size:
        return out
    x, width = k.grouped(c, c.x), c.channels // c.groups
    owner = np.arange(c.channels) // 2 * 2 // width
    mean, variance = (a[:, owner].reshape(*x.shape[:3], 1) for a in (c.mean, c.variance))
    return k.restored(c, k.scaled(x, mean, k.deviation(variance, c.epsilon), *k.affine(c)))


@mutant(Plain, "through_statistics", near="group_norm")
def blind2_group_norm_grad_means_by_channel(k, c, g, unit):
    """The gradient's two means are taken over a channel, and not over its group."""
    return Plain.through_statistics(k, altered(c, axes=(3,)) if c.axes == (2, 3) else c, g, unit)


@mutant(Plain, "op_instance_norm_grad", near="instance_norm")
def blind2_instance_norm_grad_default_epsilon(k, c):
    """The gradient recomputes the deviation with the default epsilon."""
    c.eps = 1e-5
    return Plain.op_instance_norm_grad(k, c)


@mutant(Plain, "mean_square", near="rms_norm")
def blind2_rms_norm_divides_by_last_length(k, c):
    """The squares of all the normalised axes are summed, and divided by the last one's length."""
    return k.total(c.input * c.input, c.axes) / c.input.shape[-1]


@mutant(Plain, "divisor", near="cross_entropy")
def blind2_cross_entropy_weighted_mean_counts_ignored(k, c, weights):
    """With class weights, an ignored sample adds the weight of class 0 to the divisor."""
    total = Plain.divisor(k, c, weights)
    if c.weight is None or c.soft:
        return total
    return total + c.weight[0] * int((c.label == c.ignore_index).sum())


@mutant(Plain, "counted", near="cross_entropy")
def blind2_cross_entropy_ignores_only_out_of_range(k, c, label):
    """A label is ignored for being out of range, so that an ignored real class still counts."""
    return (label >= 0) & (label < c.input.shape[c.axis])


@mutant(Plain, "op_binary_cross_entropy", near="binary_cross_entropy")
def blind2_binary_cross_entropy_input_clipped(k, c):
    """The probability is clipped to [1e-7, 1 - 1e-7]."""
    return Plain.op_binary_cross_entropy(k, altered(c, input=np.clip(c.input, 1e-7, 1 - 1e-7)))


@mutant(Plain, "logit_slope", near="binary_cross_entropy_with_logits")
def blind2_logits_loss_grad_pos_weight_for_hard_labels(k, c):
    """The slope is (sigmoid - label) times a blended weight, right only for labels of 0 and 1."""
    if c.pos_weight is None:
        return Plain.logit_slope(k, c)
    return Plain.logit_slope(k, altered(c, pos_weight=None)) * (1 + (c.pos_weight - 1) * c.label)


@mutant(Plain, "dropped", near="dropout")
def blind2_dropout_certain_drop_before_mode(k, c, x):
    """The shortcut for p = 1 gives zeros in inference too."""
    out = Plain.dropped(k, c, x)
    return np.zeros_like(x) if np.asarray(c.p).item() == 1 else out
