"""Plain kernels for log_softmax, the norms after layer_norm, the losses and dropout."""

import math

import numpy as np

from kernels.family import Family

FIRST, LAST = ("NCL", "NCHW", "NCDHW"), ("NLC", "NHWC", "NDHWC")


class Norms(Family):
    family = "norms"

    def total(self, x, axes=None):
        return x.sum(axes, x.dtype, keepdims=True)

    def mean(self, x, axes):
        return self.total(x, axes) / math.prod(x.shape[axis] for axis in axes)

    # The logarithm of a softmax

    def axis(self, c, x):
        self.require("axis", -max(x.ndim, 1) <= c.axis < max(x.ndim, 1))
        return c.axis % x.ndim if x.ndim else ()

    def shifted(self, x, axis):
        return x - x.max(axis, keepdims=True, initial=-np.inf)

    def logs(self, x, axis):
        shifted = self.shifted(x, axis)
        return shifted - np.log(self.total(np.exp(shifted), axis))

    def op_log_softmax(self, c):
        c.type = np.dtype(c.dtype or c.type)
        self.require("dtype", c.type.kind in "fV")
        return self.logs(self.working(c.x.astype(c.type)), self.axis(c, c.x))

    def op_log_softmax_grad(self, c):
        y, c.type = self.op_log_softmax(c), c.types[0]
        return c.dout - np.exp(y) * self.total(c.dout, self.axis(c, c.x))

    # Norms

    def variance(self, x, mean, axes):
        return self.mean((x - mean) ** 2, axes)

    def deviation(self, variance, epsilon):
        return np.sqrt(variance + epsilon)

    def affine(self, c):
        """The weight and the bias, by group and by channel of the group."""
        return self.spread(c, c.weight, 1), self.spread(c, c.bias, 0)

    def spread(self, c, values, absent=None):
        self.require("shapes", values is None or values.shape == (c.channels,))
        return absent if values is None else values.reshape(1, c.groups, -1, 1)

    def grouped(self, c, x):
        x = np.moveaxis(x, -1, 1) if c.last else x
        c.shape = x.shape
        return x.reshape(len(x), c.groups, c.channels // c.groups, math.prod(x.shape[2:]))

    def restored(self, c, y):
        return np.moveaxis(y.reshape(c.shape), 1, -1) if c.last else y.reshape(c.shape)

    def plan(self, c, words, axes):
        self.require("rank", c.x.ndim > 1)
        self.require("data-format", c.data_format in words)
        c.last, c.axes, c.frozen = c.data_format in LAST, axes, False
        c.channels = c.x.shape[-1 if c.last else 1]
        c.groups = getattr(c, "num_groups", c.channels)
        self.require("groups", c.groups > 0 and c.channels % c.groups == 0)
        return c

    def statistics(self, c, x):
        if c.frozen:
            return self.spread(c, c.running_mean), self.spread(c, c.running_var)
        mean = self.mean(x, c.axes)
        return mean, self.variance(x, mean, c.axes)

    def scaled(self, x, mean, deviation, weight, bias):
        return (x - mean) / deviation * weight + bias

    def norm(self, c):
        x = self.grouped(c, c.x)
        c.mean, c.variance = self.statistics(c, x)
        y = self.scaled(x, c.mean, self.deviation(c.variance, c.epsilon), *self.affine(c))
        return self.restored(c, y)

    def unit(self, c, x, mean, deviation):
        return (x - mean) / deviation

    def through_statistics(self, c, g, unit):
        return g - self.mean(g, c.axes) - unit * self.mean(g * unit, c.axes)

    def norm_grad(self, c):
        x, dout = self.grouped(c, c.x), self.grouped(c, c.dout)
        mean, variance = self.statistics(c, x)
        deviation = self.deviation(variance, c.epsilon)
        unit, g = self.unit(c, x, mean, deviation), dout * self.affine(c)[0]
        dx = (g if c.frozen else self.through_statistics(c, g, unit)) / deviation
        weight, bias = (self.total(each, (0, 3)).ravel() for each in (dout * unit, dout))
        return self.typed(c, x=self.restored(c, dx), weight=weight, bias=bias)

    def typed(self, c, **arrays):
        """All but the first have the type of the per-channel inputs."""
        c.type = None
        return {k: a.astype(c.types[place > 0]) for place, (k, a) in enumerate(arrays.items())}

    def batch_plan(self, c):
        self.plan(c, ("NC", *FIRST, *LAST), (0, 3))
        for each in (c.running_mean, c.running_var):
            self.spread(c, each)
        c.frozen = not c.training if c.use_global_stats is None else c.use_global_stats
        return c

    def updated(self, c, running, batch):
        return running * c.momentum + batch.ravel() * (1 - c.momentum)

    def tracked_variance(self, c):
        return c.variance

    def op_batch_norm(self, c):
        out = self.norm(self.batch_plan(c))
        if c.frozen or not c.training:
            return out
        mean = self.updated(c, c.running_mean, c.mean)
        variance = self.updated(c, c.running_var, self.tracked_variance(c))
        return self.typed(c, out=out, running_mean=mean, running_var=variance)

    def op_batch_norm_grad(self, c):
        return self.norm_grad(self.batch_plan(c))

    def op_group_norm(self, c):
        return self.norm(self.plan(c, (*FIRST, *LAST), (2, 3)))

    def op_group_norm_grad(self, c):
        return self.norm_grad(self.plan(c, (*FIRST, *LAST), (2, 3)))

    def instance_plan(self, c):
        c.epsilon = c.eps
        return self.plan(c, ("NC", *FIRST), (3,))

    def op_instance_norm(self, c):
        return self.norm(self.instance_plan(c))

    def op_instance_norm_grad(self, c):
        return self.norm_grad(self.instance_plan(c))

    def mean_square(self, c):
        return self.mean(c.input * c.input, c.axes)

    def rms_parts(self, c):
        shape = tuple(np.ravel(c.normalized_shape))
        self.require("shapes", c.input.shape[-len(shape) :] == shape)
        self.require("shapes", c.weight is None or c.weight.shape == shape)
        c.axes = tuple(range(-len(shape), 0))
        deviation = self.deviation(self.mean_square(c), c.eps)
        return c.input / deviation, deviation, 1 if c.weight is None else c.weight

    def op_rms_norm(self, c):
        unit, _, weight = self.rms_parts(c)
        return unit * weight

    def op_rms_norm_grad(self, c):
        unit, deviation, weight = self.rms_parts(c)
        g, rows = c.dout * weight, tuple(range(unit.ndim - len(c.axes)))
        return {
            "input": (g - unit * self.mean(g * unit, c.axes)) / deviation,
            "weight": self.total(c.dout * unit, rows).squeeze(rows),
        }

    # Losses

    def reduced(self, c, loss, count):
        self.require("reduction", c.reduction in ("mean", "sum", "none"))
        if c.reduction == "none":
            return loss
        return self.total(loss).reshape(()) / (count if c.reduction == "mean" else 1)

    def one_hot(self, c, label):
        classes = np.arange(c.input.shape[c.axis]).reshape(-1, *[1] * (label.ndim - 1 - c.axis))
        return (label == classes).astype(c.input.dtype)

    def counted(self, c, label):
        return label != c.ignore_index

    def smoothed(self, c, shares):
        return shares * (1 - c.label_smoothing) + c.label_smoothing / shares.shape[c.axis]

    def sample_weights(self, c, shares):
        weight = c.weight.reshape(-1, *[1] * (shares.ndim - 1 - c.axis))
        return self.total(shares * weight, c.axis)

    def targets(self, c):
        """The share of each class, whether each sample counts, and its weight."""
        x, label = c.input, c.label
        self.require("rank", x.ndim)
        c.axis = self.axis(c, x)
        c.soft = label.shape == x.shape if c.label_smoothing else c.soft_label
        one = (*x.shape[: c.axis], 1, *x.shape[c.axis + 1 :])
        if c.soft:
            self.require("shapes", label.shape == x.shape)
            shares, kept = label, np.ones(one, bool)
        else:
            label = label if label.ndim == x.ndim else np.expand_dims(label, c.axis)
            self.require("shapes", label.shape == one)
            valid = (label >= 0) & (label < x.shape[c.axis])
            self.require("index", (valid | (label == c.ignore_index)).all())
            shares, kept = self.one_hot(c, label), self.counted(c, label)
        shares = self.smoothed(c, shares) if c.label_smoothing else shares
        self.require("shapes", c.weight is None or c.weight.shape == (x.shape[c.axis],))
        weights = 1 if c.weight is None else self.sample_weights(c, shares)
        return shares, kept, (kept * weights).astype(x.dtype)

    def divisor(self, c, weights):
        return self.total(weights).reshape(())

    def log(self, probabilities):
        return np.log(probabilities)

    def keeps_axis(self, c):
        return c.soft or c.soft_label or c.label.ndim == c.input.ndim

    def op_cross_entropy(self, c):
        shares, kept, weights = self.targets(c)
        logs = self.logs(c.input, c.axis) if c.use_softmax else self.log(c.input)
        loss = -self.total(np.where(kept & (shares != 0), shares * logs, 0), c.axis) * weights
        loss = loss if self.keeps_axis(c) else loss.squeeze(c.axis)
        return self.reduced(c, loss, self.divisor(c, weights))

    def op_cross_entropy_grad(self, c):
        shares, kept, weights = self.targets(c)
        dout = c.dout.reshape(kept.shape) if c.reduction == "none" else c.dout
        dout = dout / self.divisor(c, weights) if c.reduction == "mean" else dout
        if c.use_softmax:
            slope = np.exp(self.logs(c.input, c.axis)) - shares
        else:
            slope = np.where(shares != 0, -shares / c.input, 0)
        return np.where(kept, slope * weights * dout, 0)

    def binary_loss(self, c, loss):
        self.require("shapes", c.label.shape == getattr(c, "logit", getattr(c, "input", 0)).shape)
        loss = loss if c.weight is None else loss * c.weight
        return self.reduced(c, loss, loss.dtype.type(loss.size))

    def binary_grad(self, c, slope):
        slope = slope if c.weight is None else slope * c.weight
        return slope * (c.dout / slope.size if c.reduction == "mean" else c.dout)

    def binary_logs(self, p):
        return np.maximum(np.log(p), -100), np.maximum(np.log1p(-p), -100)

    def op_binary_cross_entropy(self, c):
        yes, no = self.binary_logs(c.input)
        return self.binary_loss(c, -(c.label * yes + (1 - c.label) * no))

    def op_binary_cross_entropy_grad(self, c):
        return self.binary_grad(c, (c.input - c.label) / (c.input * (1 - c.input)))

    def softplus(self, x):
        return np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x)))

    def positive_share(self, c):
        return c.label if c.pos_weight is None else c.label * c.pos_weight

    def op_binary_cross_entropy_with_logits(self, c):
        yes, no = self.softplus(-c.logit), self.softplus(c.logit)
        return self.binary_loss(c, self.positive_share(c) * yes + (1 - c.label) * no)

    def logit_slope(self, c):
        yes, no = 1 / (1 + np.exp(c.logit)), 1 / (1 + np.exp(-c.logit))
        return (1 - c.label) * no - self.positive_share(c) * yes

    def op_binary_cross_entropy_with_logits_grad(self, c):
        return self.binary_grad(c, self.logit_slope(c))

    # Dropout

    def scales(self, c):
        return c.mode == "downscale_in_infer"

    def dropped(self, c, x):
        p, c.type = np.asarray(c.p).item(), c.types[-1]  # not that of a p which is a tensor
        self.require("probability", 0 <= p <= 1)
        self.require("mode", c.mode in ("upscale_in_train", "downscale_in_infer"))
        if c.training:
            return np.zeros_like(x) if p == 1 else x
        return x * (1 - p) if self.scales(c) else x

    def op_dropout(self, c):
        return self.dropped(c, c.x)

    def op_dropout_grad(self, c):
        return self.dropped(c, c.dout)
