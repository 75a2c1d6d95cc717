"""The loss of many classes, from hard or soft labels."""

import random
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from conformance.arrays import FLOATS, Array, is_float
from conformance.numerics.array import Bounded, Shape, bounded, deferred, either, like
from conformance.numerics.functions import exactly, exp, log, maximum, where
from conformance.numerics.gradients import constant, with_gradient
from conformance.ops.drafts import spelt_out
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.losses import REDUCTION, REDUCTION_RULE, REDUCTIONS, WEIGHT, scaled, stored
from conformance.ops.move_arguments import IN_INT32, integers
from conformance.ops.operator import Call, Cause, Draft, Operator, Param, Unjudged, require
from conformance.ops.reducing import SCALAR_AS_VECTOR
from conformance.ops.signature import Axis, Indices, Tensor
from conformance.ops.softmax import LOG_CAUSES, NAN_CLIPPED, log_probabilities

STEPS = 128  # seeded soft labels are multiples of its inverse, which every type holds


class _Labels(Indices):
    """Classes, or their probabilities."""

    def draw(self, call: Call, stream: Array) -> Array:
        classes, ignored = self.length(call), call["ignore_index"]
        if classes and stream.shape == call["input"].shape and (call["soft_label"] or classes > 1):
            cuts = np.sort(stream % np.uint64(STEPS), call["axis"]).astype(np.float64)
            np.moveaxis(cuts, call["axis"], 0)[-1] = STEPS
            return np.diff(cuts, axis=call["axis"], prepend=0) / STEPS
        labels = np.asarray(super().draw(call, stream), np.int64)
        one_in_four = stream >> np.uint64(62) == 0
        return np.where(one_in_four, ignored, labels) if 0 <= ignored < 2**31 else labels

    def are_valid(self, call: Call, positions: Array) -> bool:
        return True  # `_hard` tells, since only hard labels are positions


@dataclass(frozen=True)
class _Targets:
    shares: Bounded  # of each class, in the input's shape
    kept: Bounded  # 1 for each sample that is not ignored, with the axis of the classes kept
    soft: bool = False
    ignores: bool = False  # whether any sample is ignored


def _with_one(shape: Shape, axis: int) -> Shape:
    return (*shape[:axis], 1, *shape[axis + 1 :])


def _soft(x: Bounded, label: Array, axis: int, ignore_index: int) -> _Targets:
    require(label.shape == x.shape, "shapes")
    if label.dtype != x.dtype or ignore_index >= 0:
        raise Unjudged("soft labels of another type, or beside an ignore_index, are not defined")
    kept = like(x, 1).broadcast_to(*_with_one(x.shape, axis))
    return _Targets(bounded(label, x.arithmetic), kept, soft=True)


def _hard(x: Bounded, label: Array, axis: int, ignore_index: int) -> _Targets:
    shape, classes = _with_one(x.shape, axis), x.shape[axis]
    require(label.shape in (shape, shape[:axis] + shape[axis + 1 :]), "shapes")
    used = set(np.unique(stored(label)).tolist())
    if not all(float(each).is_integer() for each in used) or abs(ignore_index) >= 2**63:
        raise Unjudged("a hard label or an ignore_index that int64 cannot hold is not defined")
    require(all(0 <= each < classes for each in used - {ignore_index}), "index")
    index = deferred(label.shape, label.astype, np.intp).reshape(*shape)
    places = _along(deferred((classes,), np.arange, classes), x, axis)

    def number(test: Bounded) -> Bounded:
        return replace(test.astype(x.dtype), arithmetic=x.arithmetic)

    hit = number(exactly(np.equal, bool, index, places))
    kept = number(exactly(lambda each: each != ignore_index, bool, index))
    return _Targets(hit, kept, ignores=ignore_index in used)


def _along(vector: Bounded, x: Bounded, axis: int) -> Bounded:
    return vector.reshape(vector.size, *[1] * (x.ndim - 1 - axis))


def _smoothed(targets: _Targets, axis: int, amount: float, causes: Container[str]) -> _Targets:
    shares, dtype = targets.shares, targets.shares.dtype
    if "smoothing-forgets-ignore-index" in causes:
        targets = replace(targets, kept=like(shares, 1).broadcast_to(*targets.kept.shape))
    if "smoothing-in-float32" in causes:
        shares = shares.astype(np.float32)
    if "classes-taken-last" in causes:
        if not targets.soft:
            order = [each for each in range(shares.ndim) if each != axis]
            shares = shares.transpose(*order, axis).reshape(*shares.shape)
        axis = -1
    spread = like(shares, amount)
    shares = shares * (1 - spread) + spread / shares.shape[axis]
    return replace(targets, shares=shares.astype(dtype), soft=True)


def _losses(
    x: Bounded, targets: _Targets, axis: int, use_softmax: bool, causes: Container[str]
) -> Bounded:
    shares, kept = targets.shares, targets.kept

    def term(each: Bounded) -> Bounded:
        if use_softmax:
            return each
        return maximum(log(each), -1e20) if "infinity-as-1e20" in causes else log(each)

    values = log_probabilities(x, axis, causes) if use_softmax else x
    if targets.soft:
        loss = where(kept, -scaled(shares, term, values).sum(axis), 0)
    else:
        loss = where(kept, -term(where(kept, where(shares, values, 0).sum(axis), 1)), 0)
    if not use_softmax:
        return loss
    fused = with_gradient(loss, x, lambda dout: where(kept, dout * exp(values) - dout * shares, 0))
    return either(loss, fused)


def _weights(weight: Bounded, targets: _Targets, axis: int, causes: Container[str]) -> Bounded:
    """Of each sample."""
    shares, kept = targets.shares, targets.kept
    require(weight.shape == (shares.shape[axis],), "shapes")
    if targets.soft and "classes-taken-last" in causes:
        return (shares * weight).sum(-1).reshape(*kept.shape)
    return where(kept, (shares * _along(weight, shares, axis)).sum(axis), 0)


def _is_smoothed(call: Call) -> bool:
    return bool(call["label_smoothing"] > 0)


def _classes_last(call: Call) -> bool:
    return call["axis"] in (-1, call["input"].ndim - 1)


def _fit_labels(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shape = shapes["input"]
    axis = params["axis"] % len(shape)
    shapes["label"] = [*shape[:axis], *[1] * (rng.random() < 0.3), *shape[axis + 1 :]]
    if "weight" in shapes:
        shapes["weight"] = [shape[axis]]


def _with_labels(op: Operator) -> Operator:
    """A signature has one type for an input, and soft labels have the data's."""

    def generate(rng: random.Random) -> Draft:
        assert op.generate
        draft = op.generate(rng)
        params, x = draft["params"], spelt_out(draft["input"])
        if rng.random() < 0.3:
            params |= {"soft_label": True, "ignore_index": -100}
            draft["label"] = {"shape": x["shape"], "dtype": draft["dtype"]}
        if not params["use_softmax"]:
            draft["input"] = {**x, "fill": "positive"}
        return draft

    def features(call: Call) -> Mapping[str, Any]:
        own = {"smoothed": _is_smoothed(call), "classes_last": _classes_last(call)}
        return {**op.features(call), **own, "label_dtype": call["label"].dtype.name}

    inputs = {**op.inputs, "label": replace(op.inputs["label"], differentiable=False)}
    return replace(op, inputs=inputs, generate=generate, features=features)


@_with_labels
@operator(
    input=Tensor(rank=(1, 4)),
    label=_Labels(of="input", along="axis", dtypes=("int64", "int32", *FLOATS)),
    weight=WEIGHT,
    ignore_index=Param(-100, "integer", examples=(-100, 0, 2, 255)),
    reduction=REDUCTION,
    soft_label=Param(False, "flag", examples=(False,)),
    axis=Axis("input", default=-1),
    use_softmax=Param(True, "flag"),
    label_smoothing=Param(0.0, "number", examples=(0.0, 0.0, 0.1, 0.5)),
    rules=REDUCTION_RULE,
    causes=[
        *LOG_CAUSES,
        IN_INT32,
        replace(NAN_CLIPPED, applies=lambda call: not np.isfinite(call["input"]).all()),
        SCALAR_AS_VECTOR,
        Cause(
            "infinity-as-1e20",
            "takes the logarithm of 0 as -1e20",
            lambda call: not call["use_softmax"],
            only="forward",
        ),
        Cause(
            "mean-over-batch",
            "divides by the number of samples, whatever their weights and ignored or not",
            lambda call: call["reduction"] == "mean",
        ),
        Cause(
            "mean-over-classes",
            "also divides a smoothed mean by the number of classes",
            lambda call: _is_smoothed(call) and call["reduction"] == "mean",
        ),
        Cause("smoothing-forgets-ignore-index", "ignores no label once it smooths", _is_smoothed),
        Cause(
            "smoothing-in-float32",
            "smooths the labels of float64 data in float32",
            lambda call: _is_smoothed(call) and call.data.dtype == np.float64,
        ),
        Cause(
            "smoothing-keeps-axis",
            "gives the smoothed losses of hard labels an axis of length 1",
            lambda call: _is_smoothed(call) and call["reduction"] == "none",
            shapes=True,
        ),
        Cause(
            "classes-taken-last",
            "smooths labels, and weighs soft ones, along the last axis",
            lambda call: not _classes_last(call),
        ),
    ],
    adjust=_fit_labels,
)
def cross_entropy(
    input: Bounded,
    label: Array,
    weight: Bounded | None,
    ignore_index: int,
    reduction: str,
    soft_label: bool,
    axis: int,
    use_softmax: bool,
    label_smoothing: float,
    causes: Container[str],
) -> Bounded:
    """`-sum(share * log_softmax(input))` over the classes, then reduced.

    Without `use_softmax` it takes `log(input)`. A share of 0 beside an infinite logarithm may give
    0 or NaN. A mean divides by the sum of the samples' weights, and may be NaN or 0 if that is 0.

    A hard label is a class for each sample, with or without an axis of length 1 for the classes. A
    sample's weight is `weight[label]`, or 0 for `ignore_index`. Unreduced, the loss has the shape
    of `label`. Seeded labels are valid classes, and one in four is an `ignore_index` of 0 or more.

    Soft labels have the input's shape and type, which a case states as in
    `label: {shape: [4, 5], dtype: float32}`. A sample's weight is `sum(share * weight)`. Unreduced,
    the loss keeps the axis of the classes, with length 1. Seeded ones are multiples of 1/128 that
    add up to 1.

    Smoothing turns each share into `share * (1 - label_smoothing) + label_smoothing / classes`. The
    labels' shape then says whether they are soft.

    Open: a mean without `weight` over labels that hold a negative `ignore_index`, since Paddle
    counts those samples and PyTorch does not; smoothed hard labels beside a `weight`; soft labels
    beside an `ignore_index` of 0 or more; no classes; a `label_smoothing` outside [0, 1]; and
    inputs of different floating-point types.
    """
    require(reduction in REDUCTIONS, "reduction")
    if not (classes := input.shape[axis]) or not 0 <= label_smoothing <= 1:
        raise Unjudged("no classes, and a label_smoothing outside [0, 1], are not defined")
    if IN_INT32.name in causes:
        (ignore_index,) = integers([ignore_index], causes)
    soft = soft_label
    if label_smoothing:  # the labels' form then tells, whatever the flag says
        soft = label.shape == input.shape and (classes > 1 or is_float(label.dtype))
    targets = (_soft if soft else _hard)(input, label, axis, ignore_index)
    if label_smoothing:
        if not soft and (weight is not None or (soft_label and ignore_index >= 0)):
            raise Unjudged("smoothed hard labels beside a weight, or ignored as soft, are disputed")
        targets = _smoothed(targets, axis, label_smoothing, causes)
    loss, counts = _losses(input, targets, axis, use_softmax, causes), targets.kept
    if weight is not None:
        counts = constant(_weights(weight, targets, axis, causes))
        loss = loss * counts
    if reduction == "none":
        keeps = soft_label or "smoothing-keeps-axis" in causes
        return loss if soft or keeps else loss.reshape(*label.shape)
    shape = [1] * (SCALAR_AS_VECTOR.name in causes)
    if reduction == "sum":
        return loss.sum().reshape(*shape)
    if targets.ignores and ignore_index < 0 and weight is None:
        raise Unjudged("whether a mean counts the samples of a negative ignore_index is disputed")
    total = like(loss, loss.size) if "mean-over-batch" in causes else counts.sum()
    total = total * classes if "mean-over-classes" in causes else total
    # Where no sample counts, the mean may be NaN or 0.
    return (loss.sum() / constant(either(total, where(total == 0, 1, total)))).reshape(*shape)
