"""Sums, means, products and tests along axes."""

import math
from collections.abc import Container, Mapping
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, FLOATS, Array, dtype_named
from conformance.numerics.array import Bounded, either
from conformance.numerics.chains import product, product_of_others, running_sum
from conformance.numerics.functions import exactly, where
from conformance.numerics.gradients import with_gradient
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Param, Unjudged, require
from conformance.ops.reducing import (
    ALONG_AXES,
    AXES,
    CONVERTED,
    SCALAR_AS_VECTOR,
    computed_as,
    count_of,
    kept_shape,
    reduced,
    worked_out,
)
from conformance.ops.signature import NUMBERS, Axis, Tensor
from conformance.ops.ties import choice

WIDE_NUMBERS = (*FLOATS, "int32", "int64", "complex64", "complex128")
TESTED = Tensor(dtypes=("bool", *WIDE_NUMBERS))
DTYPE = Param(None, "text", spellings=NUMBERS, examples=(None, None, None, "float64"))


def _require_type(dtype: str | None) -> None:
    require(dtype in (None, *DTYPES), "dtype")
    if dtype == "bool":
        raise Unjudged("a result of bool is not defined")


def _converted(x: Bounded, dtype: str | None) -> Bounded:
    _require_type(dtype)
    return x.astype(dtype_named(dtype)) if dtype else x


@noted(ALONG_AXES, CONVERTED)
@operator(x=Tensor(dtypes=DTYPES), axis=AXES, dtype=DTYPE, causes=[SCALAR_AS_VECTOR])
def sum(
    x: Bounded,
    axis: tuple[int, ...],
    dtype: str | None,
    causes: Container[str],
    keepdim: bool = False,
) -> Bounded:
    """The sum along the axes, in any order, or 0 of no terms. Integers wrap.

    Without `dtype`, bool and int32 become int64.
    """
    require(dtype in (None, *DTYPES), "dtype")
    widened = "int64" if x.dtype.name in ("bool", "int32") else None
    total = x.astype(dtype_named(dtype or widened or x.dtype.name)).sum(axis)
    return reduced(total, axis, keepdim, causes)


def _is_of_integers(call: Call) -> bool:
    return call.data.dtype.kind == "i"


def _product_through_float(x: Array, axis: tuple[int, ...]) -> Any:
    limits = np.iinfo(x.dtype)
    whole = np.nan_to_num(x.prod(axis, np.float64)).astype(np.longdouble)
    return np.clip(whole, limits.min, limits.max)


def lies_between(got: Array, low: Array, high: Array) -> Array:
    return np.asarray((low.reshape(got.shape) <= got) & (got <= high.reshape(got.shape)))


def lies_between_or_overflows(got: Array, low: Array, high: Array) -> Array:
    """A float past the largest integer converts to the least on x86."""
    low, high, limits = low.reshape(got.shape), high.reshape(got.shape), np.iinfo(got.dtype)
    return np.asarray((low <= got) & (got <= high) | (high == limits.max) & (got == limits.min))


def _integer_means(x: Bounded, axis: tuple[int, ...], through: Any) -> list[Bounded]:
    """The integers below and above the mean, which may be taken `through` another type."""
    count, limits = count_of(x, axis), np.iinfo(x.dtype)

    def end(sign: int, array: Array) -> Any:
        if through:
            found = x.astype(through).mean(axis).whole()
            ends = np.vectorize(math.ceil, [object])(sign * found.wide + found.radius)
            return np.clip(sign * ends, limits.min, limits.max)
        total = array.astype(object).sum(axis, keepdims=True)
        return -sign * (-sign * total // count)

    return [worked_out(kept_shape(x, axis), x.dtype, end, sign, x) for sign in (-1, 1)]


@noted(ALONG_AXES, CONVERTED)
@operator(
    x=Tensor(dtypes=WIDE_NUMBERS),
    axis=AXES,
    dtype=DTYPE,
    causes=[
        SCALAR_AS_VECTOR,
        Cause(
            "mean-through-float",
            "takes a mean of integers in float64 or float32",
            _is_of_integers,
            variants=(np.float64, np.float32),
        ),
    ],
)
def mean(
    x: Bounded,
    axis: tuple[int, ...],
    keepdim: bool = False,
    *,
    dtype: str | None,
    causes: Mapping[str, Any],
) -> Bounded:
    """The sum along the axes over its count, or NaN of no terms.

    A kernel may divide each term or their sum. A mean of integers may be rounded up or down.

    Open: a mean of bool, and one of no integers or complex numbers.
    """
    x, count = _converted(x, dtype), count_of(x, axis)
    if x.dtype.kind in "fV":
        return reduced(x.mean(axis), axis, keepdim, causes)
    if not count:
        raise Unjudged(f"a mean of no elements is not defined for {x.dtype}")
    if x.dtype.kind == "c":
        y = either(x.sum(axis) * (1 / count), (x * (1 / count)).sum(axis))
        return reduced(y, axis, keepdim, causes)
    low, high = _integer_means(x, axis, causes.get("mean-through-float"))
    y = reduced(low, axis, keepdim, causes)
    test = lies_between_or_overflows if "mean-through-float" in causes else lies_between
    return choice(y, "the next integer if the mean lies between them", test, low, high)


@noted(ALONG_AXES, CONVERTED)
@operator(
    x=Tensor(dtypes=WIDE_NUMBERS),
    axis=AXES,
    dtype=DTYPE,
    causes=[
        SCALAR_AS_VECTOR,
        Cause(
            "gradient-divides-by-zero",
            "multiplies the product by the reciprocal of each factor, even of 0",
            only="gradient",
        ),
        Cause(
            "gradient-not-conjugated",
            "leaves the conjugate out of a complex gradient",
            lambda call: call.data.dtype.kind == "c",
            only="gradient",
        ),
        Cause(
            "product-through-float",
            "takes a product of integers in float64, and saturates",
            _is_of_integers,
        ),
    ],
)
def prod(
    x: Bounded,
    axis: tuple[int, ...],
    keepdim: bool = False,
    *,
    dtype: str | None,
    causes: Container[str],
) -> Bounded:
    """The product along the axes, in any order, or 1 of no factors. Integers wrap.

    A factor's gradient is the product of the others, also where it is 0. A kernel may also divide
    the product by a factor that is not 0.

    Bound: `n` factors take `n - 1` roundings, and a factor of 1 or -1 takes none. A half type may
    be stored five times. Let `M` be the product of the magnitudes above 1, and `m` that of those
    between 0 and 1. If `m` is subnormal, `n * M` least subnormals are added. If `M` overflows, the
    result may be infinite, or NaN beside a factor of 0. If both hold, anything passes.
    """
    x = _converted(x, dtype)
    whole = product(x, axis)
    if "product-through-float" in causes and not x.arithmetic.rounds:
        whole = worked_out(whole.shape, x.dtype, _product_through_float, x, axis)
    if "gradient-not-conjugated" in causes:
        others = product_of_others(x, axis)
        if "gradient-divides-by-zero" in causes:
            others = where(exactly(np.equal, bool, x, 0), math.nan, others)
        whole = with_gradient(whole, x, lambda dout: dout * others)

    def gradient(dout: Bounded) -> Bounded:
        if "gradient-divides-by-zero" in causes:
            return dout * whole * (1 / x)
        direct = dout * product_of_others(x, axis)
        divided = either(dout * (whole / x), dout * whole / x)
        return either(direct, where(x != 0, divided, direct))

    y = with_gradient(whole, x, gradient) if x.dtype.kind in "fV" else whole
    return reduced(y, axis, keepdim, causes)


@noted(ALONG_AXES)
@operator(x=TESTED, axis=AXES, causes=[SCALAR_AS_VECTOR], copies=True)
def any_(
    x: Bounded, axis: tuple[int, ...], causes: Container[str], keepdim: bool = False
) -> Bounded:
    """Whether some element along the axes is not zero. NaN is not zero."""
    return reduced(exactly(lambda a: a != 0, bool, x).max(axis), axis, keepdim, causes)


@noted(ALONG_AXES)
@operator(x=TESTED, axis=AXES, causes=[SCALAR_AS_VECTOR], copies=True)
def all_(
    x: Bounded, axis: tuple[int, ...], causes: Container[str], keepdim: bool = False
) -> Bounded:
    """Whether every element along the axes is not zero. NaN is not zero."""
    has_zero = exactly(lambda a: a == 0, bool, x).max(axis)
    return reduced(exactly(np.logical_not, bool, has_zero), axis, keepdim, causes)


@noted(CONVERTED)
@operator(x=Tensor(dtypes=NUMBERS), axis=Axis("x", optional=True, tensor=True), dtype=DTYPE)
def cumsum(x: Bounded, axis: int | None, dtype: str | None) -> Bounded:
    """The running sum along the axis, or through the flattened input without one.

    Each result is a sum of its own, in any order. Without `dtype`, integers become int64. The
    gradient may be taken in the input's type.
    """

    def along(x: Bounded) -> Bounded:
        if axis is None:
            return running_sum(x.reshape(x.size), 0)
        return running_sum(x, axis) if x.ndim else x.sum()

    _require_type(dtype)
    return computed_as(dtype or ("int64" if x.dtype.kind in "iu" else None), along, x)
