"""Softmax and its logarithm."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from conformance.arrays import FLOATS, dtype_named
from conformance.numerics.array import Bounded, bounded, either
from conformance.numerics.functions import exp, log, maximum, where
from conformance.numerics.gradients import constant, with_gradient
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Param, require
from conformance.ops.signature import Axis, Tensor

LOGITS = """
A row that holds NaN or inf, or only -inf, is NaN. `dtype` converts the input first. An input of
rank 0 has the axes 0 and -1.
"""

CLIPPED = Cause("logits-clipped", "raises logits to 64 below the largest, so no result is 0")
NAN_CLIPPED = Cause("nan-clipped", "raises a NaN too, in each whole vector of eight logits")
NOT_SHIFTED = Cause("logits-not-shifted", "does not subtract the largest logit first", blurs=True)
LOG_CAUSES = (
    replace(CLIPPED, text="raises logits to 64 below the largest"),
    NOT_SHIFTED,
    Cause("log-of-softmax", "takes the logarithm of a softmax that underflows", blurs=True),
    Cause("largest-added-back", "adds the largest logit to the logarithm of the sum", blurs=True),
    Cause(
        "log-from-biased-table",
        "reads the logarithm from a table that holds it minus 127 log 2, which costs five bits",
        only="forward",
    ),
)
EXPONENT_BIAS = 88  # about 127 log 2
DTYPE = Param(None, "text", spellings=FLOATS, examples=(None, None, "float32", "float64"))


def _converted(x: Bounded, dtype: str | None) -> Bounded:
    require(dtype in (None, *FLOATS), "dtype")
    return x.astype(dtype_named(dtype)) if dtype else x


def _shifted(x: Bounded, axis: int, causes: Container[str]) -> Bounded:
    # Negated, so that its terms are not merged into a later sum and added in another order.
    shifted = x if "logits-not-shifted" in causes else -(constant(x.max(axis)) - x)
    if "nan-clipped" in causes and x.size >= 8:
        first = x.take(np.zeros(1, int), axis)  # any later NaN is not taken for the largest
        shifted = x - where(first >= -np.inf, where(x >= -np.inf, x, first).max(axis), first)
        in_vector = bounded(np.indices(x.shape)[axis] < x.shape[axis] // 8 * 8)
        shifted = where(in_vector, where(shifted > -64, shifted, -64), maximum(shifted, -64))
    return maximum(shifted, -64) if "logits-clipped" in causes else shifted


def log_probabilities(x: Bounded, axis: int, causes: Container[str]) -> Bounded:
    shifted = _shifted(x, axis, causes)
    if x.shape[axis : axis + 1] in ((), (1,)) and "logits-not-shifted" not in causes:
        return shifted - shifted  # exp(0) and log(1) are exact
    e = exp(shifted)
    if "log-of-softmax" in causes:
        return log(e / e.sum(axis))
    if "largest-added-back" in causes:
        return x - (constant(x.max(axis)) + log(e.sum(axis)))
    if "log-from-biased-table" in causes:
        return shifted - (log(e.sum(axis)) - EXPONENT_BIAS + EXPONENT_BIAS)
    return shifted - log(e.sum(axis))


@noted(LOGITS)
@operator(
    x=Tensor(), axis=Axis("x", default=-1), dtype=DTYPE, causes=[CLIPPED, NAN_CLIPPED, NOT_SHIFTED]
)
def softmax(x: Bounded, axis: int, dtype: str | None, causes: Container[str]) -> Bounded:
    """`exp(x - max)` over its sum along the axis."""
    x = _converted(x, dtype)
    e = exp(_shifted(x, axis, causes))
    y = e / e.sum(axis)
    return either(y, with_gradient(y, x, lambda dout: y * (dout - (dout * y).sum(axis))))


@noted(LOGITS)
@operator(x=Tensor(), axis=Axis("x", default=-1), dtype=DTYPE, causes=LOG_CAUSES)
def log_softmax(x: Bounded, axis: int, dtype: str | None, causes: Container[str]) -> Bounded:
    """`x - max - log(sum(exp(x - max)))` along the axis."""
    x = _converted(x, dtype)
    y = log_probabilities(x, axis, causes)
    return either(y, with_gradient(y, x, lambda dout: dout - exp(y) * dout.sum(axis)))
