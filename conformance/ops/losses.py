"""The losses of two classes, and what all losses share."""

import math
import random
from collections.abc import Callable

from conformance.arrays import Array
from conformance.numerics.array import Bounded, either, like
from conformance.numerics.functions import exp, log, maximum, where
from conformance.numerics.gradients import constant, with_gradient
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Draft, Param, Unjudged, require
from conformance.ops.signature import Tensor

TWO_CLASSES = """
A share of 0 beside an infinite logarithm may give 0 or NaN.

Open: a probability or a label outside [0, 1], inputs of different types, and a `weight` that
enlarges the loss. So is a `weight` that is a vector as long as the batch, beside an input of a
higher rank: Paddle documents one for each sample, and broadcasts it along the last axis.
"""

REDUCTIONS = ("mean", "sum", "none")
REDUCTION = Param("mean", "text", spellings=REDUCTIONS)
REDUCTION_RULE = {"reduction": "the reduction is not mean, sum or none"}
LABEL = Tensor(differentiable=False, fill="positive")
WEIGHT = Tensor(optional=True, differentiable=False, fill="positive")
LEAST_LOG, LEAST_VARIANCE = -100, 1e-12  # the floors that PyTorch documents, and Paddle has too


def stored(array: Array) -> Array:
    """Without the copies of a broadcast view, which stands for an input too large to make."""
    return array[(*(slice(None if step else 1) for step in array.strides), ...)]


def scaled(share: Bounded, term: Callable[[Bounded], Bounded], x: Bounded) -> Bounded:
    """`share * term(x)`. A kernel may skip a share of 0, beside which the term may be infinite."""
    return share * either(term(where(share == 0, 1, x)), term(x))


def _require_probabilities(call: Call, *names: str) -> None:
    for name in names:
        if not (((values := stored(call[name])) >= 0) & (values <= 1)).all():
            raise Unjudged(f"{name} is defined from 0 to 1")


def _broadcast(weight: Bounded, x: Bounded) -> Bounded:
    if (weight * x).shape != x.shape:
        raise Unjudged("a weight that enlarges the loss is not defined")
    return constant(weight)


def _reduced(loss: Bounded, weight: Bounded | None, reduction: str) -> Bounded:
    require(reduction in REDUCTIONS, "reduction")
    if weight is not None:
        if weight.ndim == 1 < loss.ndim and weight.size == loss.shape[0] > 1:
            raise Unjudged("such a weight is documented to be of the batch, and is broadcast")
        loss = loss * _broadcast(weight, loss)
    if reduction == "none":
        return loss
    return (loss.sum() if reduction == "sum" else loss.mean()).reshape()


def _fit_weights(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shape = next(iter(shapes.values()))
    shapes["label"] = list(shape)
    for name in ("weight", "pos_weight"):
        if name in shapes:
            shapes[name] = [rng.choice([1, n, n]) for n in shape[rng.randint(0, len(shape)) :]]


@noted(TWO_CLASSES)
@operator(
    input=Tensor(fill="positive"),
    label=LABEL,
    weight=WEIGHT,
    reduction=REDUCTION,
    rules=REDUCTION_RULE,
    adjust=_fit_weights,
)
def binary_cross_entropy(
    input: Bounded, label: Bounded, weight: Bounded | None, reduction: str, call: Call
) -> Bounded:
    """`-weight * (label * log(input) + (1 - label) * log(1 - input))`, then reduced.

    A kernel may raise the logarithms to -100, and the divisor of the gradient to 1e-12. PyTorch
    documents the first, and Paddle does both.
    """
    require(label.shape == input.shape, "shapes")
    p, label = input, constant(label)

    def loss(term: Callable[[Bounded], Bounded]) -> Bounded:
        return -(scaled(label, term, p) + scaled(1 - label, term, 1 - p))

    def gradient(dout: Bounded) -> Bounded:
        variance = p * (1 - p)
        return either(
            dout * (p - label) / maximum(variance, LEAST_VARIANCE),
            dout * (p - label) / variance,
            dout * ((1 - label) / (1 - p) - label / p),
        )

    y = either(loss(lambda q: maximum(log(q), LEAST_LOG)), loss(log))
    out = _reduced(with_gradient(y, p, gradient), weight, reduction)
    _require_probabilities(call, "input", "label")
    return out


@noted(TWO_CLASSES)
@operator(
    logit=Tensor(),
    label=LABEL,
    weight=WEIGHT,
    reduction=REDUCTION,
    pos_weight=WEIGHT,
    rules=REDUCTION_RULE,
    causes=[
        Cause(
            "pos-weight-on-log-alone",
            "applies pos_weight to log(1 + exp(-|x|)), and not to the rest of the loss",
            lambda call: "pos_weight" in call.inputs,
            only="forward",
        ),
        Cause(
            "pos-weight-on-sigmoid-alone",
            "applies pos_weight to the sigmoid in the gradient, and not to the label",
            lambda call: "pos_weight" in call.inputs,
            only="gradient",
        ),
        Cause(
            "slope-nan-at-minus-infinity",
            "shifts a logit of -inf by itself in the gradient, which gives NaN",
            lambda call: (call["logit"] == -math.inf).any(),
            only="gradient",
        ),
        Cause(
            "slope-at-zero",
            "gives a logit of exactly 0 a slope that is too small by 1",
            lambda call: not call["logit"].all(),
            only="gradient",
        ),
    ],
    adjust=_fit_weights,
)
def binary_cross_entropy_with_logits(
    logit: Bounded,
    label: Bounded,
    weight: Bounded | None,
    reduction: str,
    pos_weight: Bounded | None,
    call: Call,
) -> Bounded:
    """`binary_cross_entropy` of `sigmoid(logit)`, with its first term times `pos_weight`."""
    require(label.shape == logit.shape, "shapes")
    x, label = logit, constant(label)
    positive, both = label, like(x, 1)  # the shares of the positive term, and of both together
    if pos_weight is not None:
        positive = label * _broadcast(pos_weight, x)
        both = 1 + label * (pos_weight - 1)
    tail = log(1 + exp(-abs(x)))

    def gradient(dout: Bounded) -> Bounded:
        slopes = both / (1 + exp(-x)) - positive, 1 - label - both / (1 + exp(x))
        slope = either(*slopes)
        if "pos-weight-on-sigmoid-alone" in call.causes:
            slope = both / (1 + exp(-x)) - label
        if "slope-nan-at-minus-infinity" in call.causes:
            slope = where(x == -math.inf, math.nan, slope)
        return dout * (slope - (x == 0) if "slope-at-zero" in call.causes else slope)

    documented = maximum(x, 0) - x * label + tail * both
    y = either(
        scaled(positive, _softplus, -x) + scaled(1 - label, _softplus, x),
        (1 - label) * x + both * (maximum(-x, 0) + tail),
        *[documented] * (pos_weight is None),
    )
    y = documented if "pos-weight-on-log-alone" in call.causes else y
    out = _reduced(with_gradient(y, x, gradient), weight, reduction)
    _require_probabilities(call, "label")
    return out


def _softplus(x: Bounded) -> Bounded:
    return maximum(x, 0) + log(1 + exp(-abs(x)))
