"""The normalisations: over the last axes, and over the planes of channels."""

import math
import random
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.numerics.array import Bounded, either, like
from conformance.numerics.gradients import constant
from conformance.numerics.rounding import is_half
from conformance.ops.causes import LAYOUT_IGNORED, TRAINING_IGNORED
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.normalising import (
    CAUSES,
    EPSILON,
    NORMALISED,
    OF_CHANNELS,
    OUTSIDE_ROOT,
    Statistics,
    affine,
    beside_weight,
    count_of,
    deviation,
    in_any_grouping,
    normalised,
    statistics,
)
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Draft, Form, Operator, Param, Unjudged, require
from conformance.ops.signature import RULES, Tensor

FIRST, LAST = ("NCL", "NCHW", "NCDHW"), ("NLC", "NHWC", "NDHWC")
MOST_AXES = 5
IMAGES = Tensor(rank=(2, MOST_AXES))
PER_CHANNEL = Tensor(rank=(0, 1), optional=True)
SHAPE = Param(None, "integers", required=True)
FORMAT_RULE = {"data-format": RULES["data-format"]}
LAYOUT = replace(LAYOUT_IGNORED, applies=lambda call: call["data_format"] in LAST)
AFFINE_DETACHED = Cause(
    "affine-gradient-lost", "gives the weight and the bias the gradient 0", only="gradient"
)


@noted(NORMALISED)
@operator(
    x=Tensor("... *normalized_shape"),
    normalized_shape=SHAPE,
    weight=Tensor("normalized_shape", optional=True),
    bias=Tensor("normalized_shape", optional=True),
    epsilon=EPSILON,
    causes=[
        *CAUSES,
        Cause("gradient-omits-weight", "takes the weight as 1 in the gradient", only="gradient"),
    ],
)
def layer_norm(
    x: Bounded,
    normalized_shape: Any,
    weight: Bounded | None,
    bias: Bounded | None,
    epsilon: float,
    call: Call,
) -> Bounded:
    """`(x - mean) / sqrt(variance + epsilon) * weight + bias` over the last axes.

    The variance is the mean of `(x - mean)^2`, so it is biased. `weight` and `bias` are flat.
    """
    shape, causes = np.ravel(normalized_shape).tolist(), call.causes
    found = statistics(beside_weight(x, call), range(-len(shape), 0), causes)
    weight, bias = (None if each is None else each.reshape(*shape) for each in (weight, bias))
    weight = None if "gradient-omits-weight" in causes else weight
    return normalised(found, weight, bias, epsilon, causes, may_fold=False)


@noted(NORMALISED)
@operator(
    input=Tensor("... *normalized_shape"),
    normalized_shape=SHAPE,
    weight=Tensor("*normalized_shape", optional=True),
    eps=EPSILON,
    causes=[OUTSIDE_ROOT],
)
def rms_norm(
    input: Bounded,
    normalized_shape: Any,
    weight: Bounded | None,
    eps: float,
    call: Call,
) -> Bounded:
    """`input / sqrt(mean(input^2) + eps) * weight` over the last axes.

    `weight` has the shape `normalized_shape`. The inverse deviation that Paddle also returns is not
    judged.
    """
    x, axes = beside_weight(input, call), range(-np.size(normalized_shape), 0)
    count_of(x, axes)
    root = deviation((x * x).mean(axes), eps, call.causes)
    return in_any_grouping(affine(x / root, weight, None), x, axes, root, weight)


# Every rank is valid for some normalized_shape.
rms_norm = replace(rms_norm, rules={"shapes": RULES["shapes"]})


class _Channels:
    """An input as (batch, group, channel of the group, plane), and the way back.

    Beside a half type, the values of the channels may be float32. The norm is then taken in that.
    """

    def __init__(self, x: Bounded, call: Call, groups: int | None = None) -> None:
        if x.ndim > MOST_AXES:
            raise Unjudged(f"no layout has more than {MOST_AXES} axes")
        self.detached = AFFINE_DETACHED.name in call.causes
        self.last = call["data_format"] in LAST and "layout-ignored" not in call.causes
        self.dtype = x.dtype
        if is_half(x.dtype) and any(each.dtype == np.float32 for each in call.inputs.values()):
            x = x.astype(np.float32)
        x = x.transpose(0, x.ndim - 1, *range(1, x.ndim - 1)) if self.last else x
        self.shape, self.count = x.shape, x.shape[1]
        self.split = (self.count, 1)
        if groups is not None:
            require(groups > 0 and self.count % groups == 0, "groups")
            self.split = (groups, self.count // groups)
        self.x = beside_weight(x, call).reshape(x.shape[0], *self.split, math.prod(x.shape[2:]))

    def spread(self, values: Bounded) -> Bounded:
        """One value for each channel."""
        require(values.shape == (self.count,), "shapes")
        if values.dtype == self.dtype:
            values = values.astype(self.x.dtype)
        return values.reshape(1, *self.split, 1)

    def affine(self, *given: Bounded | None) -> list[Bounded | None]:
        spread = [None if each is None else self.spread(each) for each in given]
        return [constant(each) if self.detached and each is not None else each for each in spread]

    def restored(self, y: Bounded) -> Bounded:
        y = y.astype(self.dtype).reshape(*self.shape)
        return y.transpose(0, *range(2, y.ndim), 1) if self.last else y


def _fit_channels(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    axis = -1 if params["data_format"] in LAST else 1
    shapes["x"][axis] *= params.get("num_groups", 1)
    shapes |= {name: [shapes["x"][axis]] for name in shapes if name != "x"}


def _with_channels(op: Operator) -> Operator:
    """Adds the features of a layout, which has more words here than `Layout` takes."""

    def features(call: Call) -> Mapping[str, Any]:
        last, x = call["data_format"] in LAST, call["x"]
        channels = {"channels": x.shape[-1 if last else 1]} if x.ndim > 1 else {}
        return {**op.features(call), "channels_last": last, **channels}

    return replace(op, features=features)


def _with_one_dout(op: Operator) -> Operator:
    """The outputs after the first are state, from which no gradient starts."""

    def forms(call: Call) -> list[Form]:
        assert op.douts
        return found if isinstance(found := op.douts(call), list) else [found]

    def gradient(call: Call, dout: Array) -> Any:
        assert op.gradient
        return op.gradient(call, [dout, *(np.zeros(*form) for form in forms(call)[1:])])

    return replace(op, douts=lambda call: forms(call)[0], gradient=gradient)


def _given(channels: _Channels, mean: Bounded, variance: Bounded) -> Statistics:
    mean, variance = (constant(channels.spread(each)) for each in (mean, variance))
    return Statistics(channels.x, mean, channels.x - mean, variance)


def _moved_on(running: Bounded, batch: Bounded, momentum: float, causes: Container[str]) -> Bounded:
    batch = batch.reshape(*running.shape).astype(running.dtype)
    if "momentum-reversed" in causes:
        running, batch = batch, running
    kept, taken = like(running, momentum), like(running, 1 - momentum)
    documented = running * kept + batch * (1 - kept)
    others = running * (1 - taken) + batch * taken, running + (batch - running) * taken
    return constant(either(documented, *others))


def _is_training(call: Call) -> bool:
    return bool(call["training"])


@noted(OF_CHANNELS, NORMALISED)
@_with_channels
@_with_one_dout
@operator(
    x=IMAGES,
    running_mean=Tensor(rank=(0, 1), differentiable=False),
    running_var=Tensor(rank=(0, 1), differentiable=False, fill="positive"),
    weight=PER_CHANNEL,
    bias=PER_CHANNEL,
    training=Param(False, "flag"),
    momentum=Param(0.9, "number", examples=(0.0, 0.1, 0.99, 1.0)),
    epsilon=EPSILON,
    data_format=Param("NCHW", "text", spellings=("NC", *FIRST, *LAST)),
    use_global_stats=Param(None, "flag", examples=(None, False, True)),
    rules=FORMAT_RULE,
    causes=[
        LAYOUT,
        *CAUSES,
        AFFINE_DETACHED,
        replace(
            TRAINING_IGNORED,
            applies=lambda call: call["training"] or call["use_global_stats"] is False,
        ),
        Cause(
            "single-value-copied",
            "returns x where a channel has one value, and leaves the running statistics",
            lambda call: call["x"].shape[0] == 1,
        ),
        Cause(
            "gradient-of-inference",
            "normalises by the batch, and takes the gradient with the updated running statistics",
            lambda call: call["use_global_stats"] is False,
            only="gradient",
        ),
        Cause(
            "running-variance-unbiased",
            "updates the running variance with the unbiased one",
            _is_training,
            only="forward",
        ),
        Cause(
            "momentum-reversed",
            "takes momentum as the share of the batch, not of the running statistics",
            _is_training,
            only="forward",
        ),
    ],
    adjust=_fit_channels,
)
def batch_norm(
    x: Bounded,
    running_mean: Bounded,
    running_var: Bounded,
    weight: Bounded | None,
    bias: Bounded | None,
    training: bool,
    momentum: float,
    epsilon: float,
    data_format: str,
    use_global_stats: bool | None,
    causes: Mapping[str, Any],
    call: Call,
) -> Bounded | dict[str, Bounded]:
    """`(x - mean) / sqrt(variance + epsilon) * weight + bias` for each channel of the batch.

    It uses the running statistics if `use_global_stats` is true, or if that is not given and
    `training` is off. Otherwise it uses the batch's. In training it then has two further outputs,
    `running_mean` and `running_var`, which are `running * momentum + batch * (1 - momentum)`. An
    adapter updates copies, and returns them after `out`. Only `out` has a `dout`. Outside training,
    the running statistics after the call are not judged.
    """
    require(data_format in ("NC", *FIRST, *LAST), "data-format")
    channels, axes = _Channels(x, call), (0, 3)
    found = _given(channels, running_mean, running_var)
    weight, bias = channels.affine(weight, bias)
    if not training if use_global_stats is None else use_global_stats:
        return channels.restored(normalised(found, weight, bias, epsilon, causes))
    unchanged = {"running_mean": running_mean, "running_var": running_var}
    if TRAINING_IGNORED.name in causes:
        out = channels.restored(normalised(found, weight, bias, epsilon, causes))
        return {"out": out, **unchanged} if training else out
    found, count = statistics(channels.x, axes, causes), count_of(channels.x, axes)
    unbiased = "running-variance-unbiased" in causes
    variance = found.variance * count / (count - 1) if unbiased else found.variance
    state = {
        "running_mean": _moved_on(running_mean, found.mean, momentum, causes),
        "running_var": _moved_on(running_var, variance, momentum, causes),
    }
    if "gradient-of-inference" in causes:
        found = _given(channels, *state.values())
    out = channels.restored(normalised(found, weight, bias, epsilon, causes))
    if count == 1 and "single-value-copied" in causes:
        out, state = x, unchanged
    return {"out": out, **state} if training else out


@noted(OF_CHANNELS, NORMALISED)
@_with_channels
@operator(
    x=IMAGES,
    num_groups=Param(None, "integer", required=True),
    epsilon=EPSILON,
    weight=PER_CHANNEL,
    bias=PER_CHANNEL,
    data_format=Param("NCHW", "text", spellings=(*FIRST, *LAST)),
    rules={**FORMAT_RULE, "groups": "num_groups is below 1, or does not divide the channels"},
    causes=[
        LAYOUT,
        *CAUSES,
        Cause(
            "gradient-from-output",
            "recovers the normalised input from the output, which a small weight has lost",
            lambda call: len(call.inputs) > 1,
            only="gradient",
        ),
        Cause(
            "gradient-omits-mean", "takes the mean as a constant in the gradient", only="gradient"
        ),
    ],
    adjust=_fit_channels,
)
def group_norm(
    x: Bounded,
    num_groups: int,
    epsilon: float,
    weight: Bounded | None,
    bias: Bounded | None,
    data_format: str,
    causes: Mapping[str, Any],
    call: Call,
) -> Bounded:
    """`(x - mean) / sqrt(variance + epsilon) * weight + bias` for each group of a sample.

    The channels form `num_groups` groups of neighbours.
    """
    require(data_format in (*FIRST, *LAST), "data-format")
    channels = _Channels(x, call, num_groups)
    weight, bias = channels.affine(weight, bias)
    found = statistics(channels.x, (2, 3), causes)
    return channels.restored(normalised(found, weight, bias, epsilon, causes))


@noted(OF_CHANNELS, NORMALISED)
@_with_channels
@operator(
    x=IMAGES,
    running_mean=replace(PER_CHANNEL, differentiable=False),
    running_var=replace(PER_CHANNEL, differentiable=False, fill="positive"),
    weight=PER_CHANNEL,
    bias=PER_CHANNEL,
    use_input_stats=Param(True, "flag"),
    momentum=Param(0.9, "number"),
    eps=EPSILON,
    data_format=Param("NCHW", "text", spellings=("NC", *FIRST)),
    rules=FORMAT_RULE,
    causes=[*CAUSES, AFFINE_DETACHED],
    adjust=_fit_channels,
)
def instance_norm(
    x: Bounded,
    running_mean: Bounded | None,
    running_var: Bounded | None,
    weight: Bounded | None,
    bias: Bounded | None,
    use_input_stats: bool,
    momentum: float,
    eps: float,
    data_format: str,
    causes: Mapping[str, Any],
    call: Call,
) -> Bounded:
    """`(x - mean) / sqrt(variance + eps) * weight + bias` for each plane.

    The running statistics and their momentum are obsolete, and have no effect. A layout with the
    channels last is invalid.

    Open: `use_input_stats` off.
    """
    require(data_format in ("NC", *FIRST), "data-format")
    if not use_input_stats:
        raise Unjudged("use_input_stats is obsolete, and is defined only when it is on")
    channels = _Channels(x, call)
    weight, bias = channels.affine(weight, bias)
    found = statistics(channels.x, (3,), causes)
    return channels.restored(normalised(found, weight, bias, eps, causes))
