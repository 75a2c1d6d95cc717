"""Reductions that cancel or overflow when they are written carelessly."""

import math
import random
import sys
from collections.abc import Container
from typing import Any

import numpy as np

from conformance.arrays import FLOATS, INTEGERS, Array
from conformance.numerics.array import Bounded, apply, either, like
from conformance.numerics.elementwise import SIGN
from conformance.numerics.enclosure import Enclosure, unknown
from conformance.numerics.functions import exp, log, power, sqrt, where
from conformance.numerics.gradients import constant, gradients, with_gradient
from conformance.numerics.rearranging import overflows
from conformance.numerics.rounding import classify
from conformance.ops.arguments import plain
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Disputed, Draft, Param, Unjudged, require
from conformance.ops.reducing import (
    ALONG_AXES,
    AXES,
    SCALAR_AS_VECTOR,
    computed_as,
    count_of,
    kept_shape,
    reduced,
    worked_out,
)
from conformance.ops.signature import Tensor

Axes = tuple[int, ...]


@noted(ALONG_AXES)
@operator(
    x=Tensor(dtypes=(*FLOATS, *INTEGERS), rank=(0, 4)),
    axis=AXES,
    causes=[
        SCALAR_AS_VECTOR,
        Cause(
            "infinity-subtracted",
            "subtracts the largest logit even if it is infinite",
            lambda call: np.isinf(call.data).any(),
        ),
        Cause("logits-not-shifted", "does not subtract the largest logit first", blurs=True),
    ],
    may_refuse=lambda call: "the rank is above 4" if call.data.ndim > 4 else None,
)
def logsumexp(x: Bounded, axis: Axes, causes: Container[str], keepdim: bool = False) -> Bounded:
    """`log(sum(exp(x)))` along the axes, without overflow.

    A row of -inf gives -inf, and one that holds inf gives inf. Integers become float32.

    Optional: a rank above 4.
    """
    x = x if x.arithmetic.rounds else x.astype(np.float32)
    top = constant(x.max(axis))
    if "logits-not-shifted" in causes:
        y = log(exp(x).sum(axis))
    elif "infinity-subtracted" in causes:
        y = log(exp(x - top).sum(axis)) + top
    else:
        finite = abs(top) < math.inf
        shifted = where(finite, x - top, 0)
        y = where(finite, log(exp(shifted).sum(axis)) + top, top)
    from_result = with_gradient(y, x, lambda dout: dout * exp(x - y))
    return reduced(either(y, from_result), axis, keepdim, causes)


def _one_correction(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    if params["unbiased"] is not None:
        params["correction"] = 1


@noted(ALONG_AXES)
@operator(
    x=Tensor(),
    axis=AXES,
    unbiased=Param(None, "flag"),
    correction=Param(1, "number", examples=(0, 2, 0.5)),
    causes=[
        SCALAR_AS_VECTOR,
        Cause("variance-from-squares", "takes the variance as E[x²] - E[x]²", blurs=True),
        Cause("correction-ignored", "divides by the number of elements"),
        Cause(
            "scalar-variance-zero",
            "gives 0 for an input of rank 0, even for NaN",
            lambda call: not call.data.ndim,
        ),
    ],
    adjust=_one_correction,
)
def var(
    x: Bounded,
    axis: Axes,
    unbiased: bool | None,
    keepdim: bool = False,
    *,
    correction: float,
    causes: Container[str],
) -> Bounded:
    """The sum of `(x - mean)^2` along the axes, over the count less the correction.

    `unbiased` stands for a correction of 1 or 0. The gradient may overflow for a whole line where
    some grouping of `2n * dout * (x - mean) / (n - correction)` does.

    Open: a correction above the count, or beside `unbiased`.
    """
    if unbiased is not None and correction != 1:
        raise Disputed("unbiased together with a correction is disputed")
    lost = 0 if "correction-ignored" in causes else correction if unbiased is None else unbiased
    count = count_of(x, axis)
    mean = x if count == 1 else x.mean(axis)  # nothing is rounded in a mean of one element
    if not math.isfinite(lost) or 0 < count < lost:
        raise Unjudged("a correction past the number of elements is not defined")
    centred = like(x, 0) if "scalar-variance-zero" in causes else x - mean
    squares = (centred * centred).sum(axis)
    if "variance-from-squares" in causes:
        squares = (x * x).sum(axis) - mean * mean * count
    y = squares / (count - lost) if count else mean

    def direct(dout: Bounded) -> Bounded:
        """A kernel may apply the count and the correction apart, and then take off the mean."""
        reach = overflows(2 * count, 1 / like(x, count - lost), dout, centred)
        return 2 * dout * centred / (count - lost) + reach.sum(axis)

    return reduced(either(y, with_gradient(y, x, direct)), axis, keepdim, causes)


def _largest(sizes: Bounded, axes: Axes, p: float) -> Bounded:
    """Or the least, if `p` is negative. A NaN may be passed on or over, as in `max`."""
    signed = sizes if p > 0 else -sizes
    numbers = where(sizes >= 0, signed, 0 if p > 0 else -math.inf)
    passed_on = with_gradient(
        signed.max(axes), signed, lambda dout: _nan_or_share(signed, axes, dout)
    )
    y = either(numbers.max(axes), signed.max(axes), passed_on)
    return y if p > 0 else -y


def _nan_or_share(signed: Bounded, axes: Axes, dout: Bounded) -> Bounded:
    """An extreme that is NaN may give NaN to its whole line."""
    top = signed.max(axes)
    return where(top >= -math.inf, gradients([(top, dout)], [signed])[0], math.nan)


def _since_last_nan(x: Bounded, axes: Axes, p: float) -> Bounded:
    """The extreme magnitude of a loop that takes each element unless it holds a better one."""

    def counts(array: Array) -> Array:
        rows = np.moveaxis(np.isnan(array), axes, range(-len(axes), 0))
        flat = rows.reshape(-1, count_of(x, axes))
        kept = ~np.logical_or.accumulate(flat[:, ::-1], 1)[:, ::-1]
        kept[:, -1] = True
        return np.moveaxis(kept.reshape(rows.shape), range(-len(axes), 0), axes)

    size = abs(x)
    signed = where(worked_out(x.shape, bool, counts, x), size if p > 0 else -size, -math.inf)
    y = signed.max(axes) if p > 0 else -signed.max(axes)

    def gradient(dout: Bounded) -> Bounded:
        wins, slope = size == y, apply(SIGN, [x])
        return either(slope * wins * dout, slope * where(wins, dout, 0))

    return with_gradient(y, x, gradient)


def _vector_norm(x: Bounded, p: float, axes: Axes, causes: Container[str]) -> Bounded:
    size, nonzero = x if "signs-kept" in causes else abs(x), x != 0
    if math.isinf(p) and "nan-forgets-the-extreme" in causes:
        return _since_last_nan(x, axes, p)
    if math.isinf(p):
        return _largest(size, axes, p)
    if p == 1 and "gradient-adds-epsilon" in causes:
        return with_gradient(size.sum(axes), x, lambda dout: apply(SIGN, [x]) * dout / (1 + 1e-12))
    if p in (0, 1):
        return (size if p else nonzero).sum(axes)
    root = 1 / p
    if "order-in-float32" in causes:
        p, root = float(np.float32(p)), float(1 / np.float32(p))
    if p == 2:
        y = sqrt((x * x).sum(axes))
    else:
        y = power(where(nonzero, power(size, p), 0 if p > 0 else math.inf).sum(axes), root)

    def gradient(dout: Bounded) -> Bounded:
        above, below = (size, y) if p == 2 else (power(size, p - 1), power(y, p - 1))
        above = above * apply(SIGN, [x])
        if "gradient-adds-epsilon" in causes:
            return above / (below + 1e-12) * dout
        dx = either(above / below * dout, above * (dout / below), above * dout / below)
        # At 0 the slope is 0, but below p = 1 it has no limit, and a kernel may say NaN.
        flat = where(nonzero * (y != 0), dx, 0)
        return either(flat, dx if p < 1 else where(y == 0, flat, dx))

    return with_gradient(y, x, gradient)


def _matrix_norm(x: Bounded, p: float, axes: Axes, causes: Container[str]) -> Bounded:
    require(abs(p) in (1, math.inf), "order")
    summed, compared = axes if abs(p) == 1 else axes[::-1]
    if not x.shape[compared]:
        raise Unjudged("the extreme of no elements is not defined")
    if "signs-kept" in causes:
        return (x.sum(summed) * math.copysign(1, p)).max(compared) * math.copysign(1, p)
    return _largest(_vector_norm(x, 1, (summed,), causes), (compared,), p)


def _spectral(x: Bounded, axes: Axes) -> Bounded:
    """The largest singular value. Only a cause needs it, so its radius is merely generous."""

    def compute(slope: bool, a: Enclosure) -> Enclosure:
        matrices = np.moveaxis(a.wide.astype(np.float64), axes, (-2, -1))
        u, s, vh = np.linalg.svd(np.nan_to_num(matrices, posinf=0, neginf=0), full_matrices=False)
        first, second = s[..., :1, None], s[..., 1:2, None].sum(-2, keepdims=True)
        error = 8 * sum(matrices.shape[-2:]) * a.arithmetic.unit * first
        found = (u[..., :1] @ vh[..., :1, :], error / (first - second)) if slope else (first, error)
        value, radius = (np.moveaxis(each, (-2, -1), axes) for each in found)
        made = Enclosure(a.arithmetic, value.astype(a.wide.dtype), np.fmin(radius, np.inf))
        broken = np.asarray(~np.isfinite(a.wide).all(axes, keepdims=True))
        if slope or not broken.any():
            return unknown(made, broken)
        value = np.where(broken, np.nan, made.value)
        return Enclosure(a.arithmetic, value, made.radius, classify(value))

    y = Bounded(kept_shape(x, axes), x.arithmetic, lambda a: compute(False, a), [x])
    slope = Bounded(x.shape, x.arithmetic, lambda a: compute(True, a), [x])
    # The other singular values get `dout * 0`, which is NaN if `dout` is infinite.
    return with_gradient(y, x, lambda dout: either(dout * slope, dout * slope + dout * 0))


def _is_matrix(call: Call) -> bool:
    return np.size(plain(call["axis"])) == 2


def _fit_order(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    if isinstance(params["axis"], list):
        params["axis"] = params["axis"][:2]
        if len(params["axis"]) == 2:
            params["p"] = rng.choice([None, "fro", "fro", 1, -1, math.inf, -math.inf])


@noted(ALONG_AXES)
@operator(
    x=Tensor(),
    p=Param(None, spellings=("fro", "nuc"), examples=(0, 1, 2, 3, 0.5, -1, math.inf, -math.inf)),
    axis=AXES,
    dtype=Param(None, "text", spellings=FLOATS, examples=(None, None, None, "float64")),
    rules={"order": "there is no such norm of a vector, or of a matrix"},
    causes=[
        SCALAR_AS_VECTOR,
        Cause("gradient-adds-epsilon", "adds 1e-12 to the gradient's divisor", only="gradient"),
        Cause("signs-kept", "adds the powers of x, and not of |x|", only="forward"),
        Cause(
            "order-in-float32",
            "holds p and 1/p in float32",
            lambda call: type(call["p"]) in (int, float) and 1e-30 < abs(call["p"]) < 1e30,
        ),
        Cause(
            "nan-forgets-the-extreme",
            "takes the extreme magnitude of only the elements after the last NaN",
            lambda call: plain(call["p"]) in (math.inf, -math.inf) and np.isnan(call.data).any(),
        ),
        Cause("matrix-as-vector", "takes the norm of a matrix's elements as a vector", _is_matrix),
        Cause(
            "default-norm-spectral",
            "gives a matrix's largest singular value where no p is stated",
            lambda call: call["p"] is None and _is_matrix(call) and call.data.size,
        ),
    ],
    adjust=_fit_order,
    may_refuse=lambda call: (
        "fro of a vector" if plain(call["p"]) == "fro" and not _is_matrix(call) else None
    ),
)
def norm(
    x: Bounded, p: Any, axis: Axes, keepdim: bool = False, *, dtype: str | None, call: Call
) -> Bounded:
    """`sum(abs(x)^p)^(1/p)` over one axis or all, or a matrix norm over two axes.

    A `p` of 0 counts what is not zero, and inf and -inf give the extreme magnitude. Over two axes
    it is the Frobenius norm, or the extreme sum of a column (`p` of 1 or -1) or of a row (inf or
    -inf). `dtype` converts the input first, though the gradient may be taken in the input's type.

    From `p = 1` up, a zero gets the gradient 0. For an infinite `p`, equal magnitudes each get from
    none to all of the gradient, and beside a NaN the whole line may get NaN. A kernel may square in
    its working type, so the 2-norm of float32 (3e20, 4e20) may be infinite. That of float16 (300,
    400) may not.

    Optional: `fro` of a vector.

    Open: a norm that needs singular values or has more than two axes, and an extreme of no
    elements.
    """
    require(dtype in (None, *FLOATS), "dtype")
    require(p in (None, "fro", "nuc") or type(call["p"]) in (int, float), "order")
    causes = call.causes
    if np.size(plain(call["axis"])) not in (1, 2):
        raise Unjudged("a norm is defined over one axis, over two, or over all with null")
    if p == "nuc" or (_is_matrix(call) and p in (2, -2)):
        raise Unjudged("a norm that needs singular values is not defined")
    order = 2 if p in (None, "fro") else p
    if type(order) is int and abs(order) > sys.float_info.max:
        raise Unjudged("a p that float64 cannot hold is not defined")
    if math.isnan(order) or not (count_of(x, axis) or 0 <= order < math.inf):
        raise Unjudged("a p that is NaN, and the extreme of no elements, are not defined")

    def of(x: Bounded) -> Bounded:
        if "default-norm-spectral" in causes:
            return _spectral(x, axis)
        if order == 2 or not _is_matrix(call) or "matrix-as-vector" in causes:
            return _vector_norm(x, order, axis, causes)
        return _matrix_norm(x, order, axis, causes)

    return reduced(computed_as(dtype, of, x), axis, keepdim, causes)
