"""Bugs in log_softmax, the norms after layer_norm, the losses and dropout."""

import numpy as np

from kernels.mutants.registry import departure, forced, mutant
from kernels.plain_norms import Norms

LOGITS = {"op": "log_softmax", "x": {"values": [[100, 1, 99], [90, -3, 0]]}}
GROUPS = {"op": "group_norm", "x": [2, 4, 3, 4], "num_groups": 2, "epsilon": 0.01}
BATCH = {"op": "batch_norm", "x": [2, 3, 4], "running_mean": [3], "running_var": [3]}
TRAINING = BATCH | {"training": True}
CLASSES = {"op": "cross_entropy", "input": [4, 3], "label": {"values": [2, 1, 0, 1]}}
SMOOTHED = CLASSES | {"label_smoothing": 0.1}
BINARY = {"op": "binary_cross_entropy_with_logits", "logit": [3, 4], "label": [3, 4]}


@departure(Norms, "shifted", LOGITS, near="far-apart")
def logits_clipped(k, x, axis):
    return np.maximum(Norms.shifted(k, x, axis), -64)


@departure(
    Norms,
    "shifted",
    CLASSES | {"input": {"values": [[1, np.nan] * 4]}, "label": {"values": [0]}},
    near="nan-in-a-vector",
)
def nan_clipped(k, x, axis):
    return np.fmax(x - np.fmax.reduce(x, axis, keepdims=True, initial=-np.inf), -64)


@departure(Norms, "shifted", LOGITS, near="log_softmax/large-logits")
def logits_not_shifted(k, x, axis):
    return x


@departure(Norms, "logs", LOGITS | {"x": {"values": [0, -200]}}, near="past-underflow")
def log_of_softmax(k, x, axis):
    e = np.exp(k.shifted(x, axis))
    return np.log(e / k.total(e, axis))


@departure(Norms, "logs", LOGITS | {"x": {"values": [1000, 1001, 999]}}, near="log_softmax/masked")
def largest_added_back(k, x, axis):
    largest = x.max(axis, keepdims=True, initial=-np.inf)
    return x - (largest + np.log(k.total(np.exp(x - largest), axis)))


@departure(
    Norms,
    "variance",
    GROUPS | {"x": {"values": [[[500.3, 501.7, 498.1, 502.9], [400.2, 400.9, 398.3, 401.4]]]}},
    near="large-offset",
)
def variance_from_squares(k, x, mean, axes):
    return k.mean(x * x, axes) - mean * mean


@departure(Norms, "variance", GROUPS, near="group_norm/")
def variance_unbiased(k, x, mean, axes):
    return k.total((x - mean) ** 2, axes) / (x.size // max(mean.size, 1) - 1)


@departure(Norms, "deviation", GROUPS, near="below-epsilon")
def epsilon_outside_root(k, variance, epsilon):
    return np.sqrt(variance) + epsilon


@departure(Norms, "affine", GROUPS | {"bias": [4]}, near="optional")
def affine_needs_both(k, c):
    return (1, 0) if c.weight is None or c.bias is None else Norms.affine(k, c)


forced(Norms, "layout-ignored", GROUPS | {"data_format": "NHWC"}, near="NLC", data_format="NCHW")


@departure(
    Norms, "unit", GROUPS | {"weight": {"values": [0, 1, 2, 0]}, "grad": True}, near="zero-weight"
)
def gradient_from_output(k, c, x, mean, deviation):
    weight, bias = k.affine(c)
    return (k.scaled(x, mean, deviation, weight, bias) - bias) / (weight + (weight == 0))


@departure(Norms, "through_statistics", GROUPS | {"grad": True}, near="group_norm/optional")
def gradient_omits_mean(k, c, g, unit):
    return g - unit * k.mean(g * unit, c.axes)


@departure(Norms, "op_batch_norm", TRAINING | {"x": [1, 3]}, near="batch_norm/single-value")
def single_value_copied(k, c):
    if c.training and c.x.size == c.running_mean.size:
        return {"out": c.x, "running_mean": c.running_mean, "running_var": c.running_var}
    return Norms.op_batch_norm(k, c)


@departure(
    Norms, "op_batch_norm_grad", BATCH | {"use_global_stats": False, "grad": True}, near="chosen"
)
def gradient_of_inference(k, c):
    k.norm(k.batch_plan(c))
    if not (c.training or c.frozen):
        c.running_mean = k.updated(c, c.running_mean, c.mean)
        c.running_var, c.frozen = k.updated(c, c.running_var, c.variance), True
    return k.norm_grad(c)


@departure(Norms, "tracked_variance", TRAINING, near="batch_norm/momentum")
def running_variance_unbiased(k, c):
    count = c.x.size // c.channels
    return c.variance * count / (count - 1)


@departure(Norms, "updated", TRAINING, near="batch_norm/momentum")
def momentum_reversed(k, c, running, batch):
    return Norms.updated(k, c, batch.ravel(), running)


@departure(
    Norms,
    "log",
    CLASSES | {"input": {"shape": [4, 3], "fill": 0}, "use_softmax": False},
    near="probability-zero",
)
def infinity_as_1e20(k, probabilities):
    return np.maximum(np.log(probabilities), -1e20)


@departure(Norms, "divisor", CLASSES | {"weight": [3]}, near="cross_entropy/ignored")
def mean_over_batch(k, c, weights):
    return weights.size


@departure(Norms, "divisor", SMOOTHED, near="smoothed")
def mean_over_classes(k, c, weights):
    return Norms.divisor(k, c, weights) * (c.input.shape[c.axis] if c.label_smoothing else 1)


@departure(Norms, "counted", SMOOTHED | {"ignore_index": 1}, near="smoothed")
def smoothing_forgets_ignore_index(k, c, label):
    return Norms.counted(k, c, label) | bool(c.label_smoothing)


@departure(Norms, "smoothed", SMOOTHED | {"dtype": "float64"}, near="smoothed[dtype")
def smoothing_in_float32(k, c, shares):
    return Norms.smoothed(k, c, shares.astype(np.float32)).astype(shares.dtype)


@departure(Norms, "keeps_axis", SMOOTHED | {"reduction": "none"}, near="smoothed-unreduced")
def smoothing_keeps_axis(k, c):
    return c.label_smoothing or Norms.keeps_axis(k, c)


@departure(
    Norms, "smoothed", SMOOTHED | {"input": [2, 3, 3], "label": [2, 3], "axis": 1}, near="across"
)
def classes_taken_last(k, c, shares):
    return Norms.smoothed(k, c, np.moveaxis(shares, c.axis, -1).reshape(shares.shape))


@departure(
    Norms, "op_binary_cross_entropy_with_logits", BINARY | {"pos_weight": [4]}, near="pos-weight"
)
def pos_weight_on_log_alone(k, c):
    x, both = c.logit, k.positive_share(c) + 1 - c.label
    return k.binary_loss(c, np.maximum(x, 0) - x * c.label + both * k.softplus(-np.abs(x)))


@departure(
    Norms,
    "logit_slope",
    BINARY | {"logit": {"shape": [3, 4], "fill": 0}, "grad": True},
    near="zero-logit",
)
def slope_at_zero(k, c):
    return Norms.logit_slope(k, c) - (c.logit == 0)


@departure(
    Norms,
    "logit_slope",
    BINARY | {"logit": {"values": [-np.inf, 1]}, "label": [2], "grad": True},
    near="weighted-minus-infinity",
)
def slope_nan_at_minus_infinity(k, c):
    shift = np.maximum(-c.logit, 0)
    first, second = np.exp(-shift), np.exp(-c.logit - shift)
    return ((1 - c.label) * first - k.positive_share(c) * second) / (first + second)


@departure(Norms, "scales", {"op": "dropout", "x": [5], "training": False}, near="dropout/")
def modes_swapped(k, c):
    return not Norms.scales(k, c)


@mutant(Norms, "shifted", near="largest-in-the-tail")
def largest_logit_misses_the_tail(k, x, axis):
    """The maximum is taken over whole vectors of eight alone."""
    whole = x.shape[axis] // 8 * 8 if x.ndim else 0
    return (
        x - x.take(range(whole), axis).max(axis, keepdims=True)
        if whole
        else Norms.shifted(k, x, axis)
    )


@mutant(Norms, "batch_plan", near="chosen-statistics")
def frozen_batch_norm_trains(k, c):
    """use_global_stats has no effect in training."""
    c.use_global_stats = None if c.training else c.use_global_stats
    return Norms.batch_plan(k, c)


@mutant(Norms, "spread", near="group_norm/groups")
def weight_of_the_group(k, c, values, absent=None):
    """Every channel of a group gets the weight and the bias of its first."""
    found = Norms.spread(k, c, values, absent)
    return found if values is None else found[:, :, :1]


@mutant(Norms, "instance_plan", near="instance_norm/types")
def instances_share_statistics(k, c):
    """The statistics are those of the whole batch."""
    Norms.instance_plan(k, c).axes = (0, 3)
    return c


@mutant(Norms, "mean_square", near="rms_norm/squares")
def rms_squares_in_the_stored_type(k, c):
    """The squares are rounded to the data's type, where those of float16 overflow."""
    return k.mean(k.working((c.input * c.input).astype(c.type)), c.axes)


@mutant(Norms, "counted", near="cross_entropy/ignored")
def class_zero_never_ignored(k, c, label):
    """An ignore_index of 0 is taken for none."""
    return Norms.counted(k, c, label) | (c.ignore_index == 0)


@mutant(Norms, "binary_logs", near="nearly-sure")
def probabilities_kept_from_the_ends(k, p):
    """A probability is clipped to 1e-7 from 0 and from 1."""
    return Norms.binary_logs(k, np.clip(p, 1e-7, 1 - 1e-7))


@mutant(Norms, "softplus", near="with_logits/large-logits")
def binary_logits_overflow(k, x):
    """The exponential of a large logit overflows."""
    return np.log1p(np.exp(x))


@mutant(Norms, "dropped", near="dropout/ends")
def dropout_of_all_divides_by_zero(k, c, x):
    """With p of 1, the mask is still divided by 1 - p."""
    out = Norms.dropped(k, c, x)
    return out / (1 - c.p) if c.training and c.mode == "upscale_in_train" else out
