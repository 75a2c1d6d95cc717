"""What every normalisation does: take statistics, divide by the deviation, scale and shift."""

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from conformance.numerics.array import Bounded, like
from conformance.numerics.enclosure import Enclosure
from conformance.numerics.functions import sqrt, where
from conformance.numerics.gradients import constant, regrouped, with_gradient
from conformance.numerics.rearranging import overflows, roundings
from conformance.ops.operator import Call, Cause, Param, Unjudged
from conformance.ops.signature import is_finite

NORMALISED = """
A norm of no elements, a negative epsilon and inputs of different types are open.

Bound: kernels group the products in many ways, and each way overflows elsewhere. Let `X` be twice
the largest `|x|` that shares the statistics, and `R` the inverse deviation. Raise every factor to
at least 1. The gradient of `x` may be NaN or infinite where `3n * dout * weight * X^2 * R^3`
overflows, and that of `weight` where `n * dout * X * R` does, for sums of `n` terms. An infinite
weight may give `x` an infinite gradient in place of NaN. A small variance magnifies the error of a
long mean, so a large constant plane can get the verdict `open`.
"""
OF_CHANNELS = """
The variance is biased. `data_format` only says whether the channels are second or last, and need
not fit the rank. A rank above 5 is open. Beside float16 or bfloat16 data the other inputs may be
float32, and the norm is then taken in float32.

A kernel may fold the norm into `x * scale + shift`, which cancels. That adds about
`6u * (|x| + |mean|) * |scale|` to the radius, and may overflow where `mean * scale` or `shift`
does.
"""

EPSILON = Param(1e-5, "number", examples=(1e-12, 1e-6, 1e-3))
OUTSIDE_ROOT = Cause(
    "epsilon-outside-root", "adds epsilon to the deviation, not to the variance", blurs=True
)
IN_ORDER = "in order"  # a variant: the very bits of a plain loop, where a bound says nothing
CAUSES = (
    Cause(
        "variance-from-squares",
        "takes the variance as E[x²] - E[x]²",
        variants=(True, IN_ORDER),
        blurs=True,
    ),
    Cause("variance-unbiased", "divides the squares by one less than their number"),
    OUTSIDE_ROOT,
    Cause(
        "affine-needs-both",
        "ignores a weight without a bias, and a bias without a weight",
        lambda call: ("weight" in call.absent) != ("bias" in call.absent),
    ),
)


@dataclass(frozen=True)
class Statistics:
    x: Bounded
    mean: Bounded
    centred: Bounded
    variance: Bounded
    axes: Sequence[int] = ()  # none where the statistics are given


def count_of(x: Bounded, axes: Sequence[int]) -> int:
    if not axes or not (count := math.prod(x.shape[axis] for axis in axes)):
        raise Unjudged("a norm of no elements is not defined")
    return count


def statistics(x: Bounded, axes: Sequence[int], causes: Mapping[str, Any]) -> Statistics:
    count, mean = count_of(x, axes), x.mean(axes)
    from_squares = causes.get("variance-from-squares")
    if from_squares == IN_ORDER:
        mean = with_gradient(_looped(x, axes, False), mean, lambda g: g)
    mean = constant(mean) if "gradient-omits-mean" in causes else mean
    centred = x - mean
    variance = (centred * centred).sum(axes) / (count - ("variance-unbiased" in causes))
    if from_squares:
        looped = from_squares == IN_ORDER
        found = _looped(x, axes, True) if looped else (x * x).mean(axes) - mean * mean
        variance = with_gradient(found, variance, lambda g: g)
    return Statistics(x, mean, centred, variance, axes)


def _looped(x: Bounded, axes: Sequence[int], is_variance: bool) -> Bounded:
    """The mean, or E[x²] - E[x]² but at least 0, with every step in the data's type."""
    shape, count = x.sum(axes).shape, count_of(x, axes)

    def compute(a: Enclosure) -> Enclosure:
        rows = np.moveaxis(a.value.astype(x.dtype), axes, range(-len(axes), 0)).reshape(-1, count)
        mean, square = (
            each.cumsum(1, x.dtype)[:, -1] / x.dtype.type(count) for each in (rows, rows * rows)
        )
        found = np.maximum(square - mean * mean, 0) if is_variance else mean
        return Enclosure(x.arithmetic, found.astype(x.dtype).reshape(shape))

    return Bounded(shape, x.arithmetic, compute, [x])


def deviation(variance: Bounded, epsilon: float, causes: Container[str]) -> Bounded:
    if epsilon < 0:
        raise Unjudged("a negative epsilon is not defined")
    outside = "epsilon-outside-root" in causes
    return sqrt(variance) + epsilon if outside else sqrt(variance + epsilon)


def affine(y: Bounded, weight: Bounded | None, bias: Bounded | None) -> Bounded:
    y = y if weight is None else y * weight
    return y if bias is None else y + bias


def normalised(
    found: Statistics,
    weight: Bounded | None,
    bias: Bounded | None,
    epsilon: float,
    causes: Container[str],
    may_fold: bool = True,
) -> Bounded:
    """Where a whole plane has one weight, kernels fold all the steps into `x * scale + shift`."""
    if "affine-needs-both" in causes and (weight is None or bias is None):
        weight = bias = None
    root = deviation(found.variance, epsilon, causes)
    y = affine(found.centred / root, weight, bias)
    if "gradient-from-output" in causes:
        y = _from_output(y, found, root, weight, bias, causes)
    elif may_fold:
        factor = like(y, 1 if weight is None else weight)
        y = y + roundings(partial(_folded, bias), found.x, found.mean, root, factor)
    return in_any_grouping(y, found.x, found.axes, root, weight) if found.axes else y


def in_any_grouping(
    y: Bounded, x: Bounded, axes: Sequence[int], root: Bounded, weight: Bounded | None
) -> Bounded:
    """`y`, whose gradients overflow wherever some grouping of their sums and products does."""
    factor = 1 if weight is None else weight

    def of_x(dout: Bounded, _: Bounded) -> Bounded:
        size, inverse, terms = 2 * abs(x).max(axes), 1 / root, 3 * count_of(x, axes)
        found = overflows(terms, size, size, inverse, inverse, inverse, factor, dout)
        return found.sum(axes).broadcast_to(*x.shape)

    def of_weight(dout: Bounded, _: Bounded) -> Bounded:
        assert weight is not None
        return overflows(x.size // max(weight.size, 1), 2 * abs(x).max(axes), 1 / root, dout)

    made = constant(y)
    made.rules = [(y, lambda dout, _: dout), (x, of_x)]
    made.rules += [] if weight is None else [(weight, of_weight)]
    return made


def beside_weight(x: Bounded, call: Call) -> Bounded:
    """An infinite weight gives `x` the gradient NaN in one grouping, and infinity in another."""
    if "weight" not in call.inputs or is_finite(call["weight"]):
        return x
    return with_gradient(x, x, regrouped)


def _folded(
    bias: Bounded | None, x: Bounded, mean: Bounded, root: Bounded, weight: Bounded
) -> Bounded:
    scale = weight / root
    shift = mean * scale + overflows(mean, weight, 1 / root)
    return x * scale - (shift if bias is None else shift + overflows(shift - bias))


def _from_output(
    y: Bounded,
    found: Statistics,
    root: Bounded,
    weight: Bounded | None,
    bias: Bounded | None,
    causes: Container[str],
) -> Bounded:
    """`y`, with the gradients of a kernel that works the normalised input out of it again."""
    scaled = y if bias is None else y - bias
    unit = scaled if weight is None else scaled / where(weight == 0, 1, weight)

    def of_x(dout: Bounded, _: Bounded) -> Bounded:
        g = dout if weight is None else dout * weight
        centred = g if "gradient-omits-mean" in causes else g - g.mean(found.axes)
        return (centred - unit * (dout * scaled).mean(found.axes)) / root

    made = constant(y)
    made.rules = [(found.x, of_x), (affine(constant(unit), weight, bias), lambda dout, _: dout)]
    return made
