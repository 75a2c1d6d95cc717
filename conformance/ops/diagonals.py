"""Triangles and diagonals of matrices."""

from collections.abc import Callable, Container
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, Array, is_float
from conformance.numerics.array import OUTSIDE, Bounded, concat, deferred
from conformance.ops.formula import operator
from conformance.ops.makers import VALUE_CAUSES, VALUES, held
from conformance.ops.move_arguments import IN_INT32, integers, may_refuse, past_int32, with_lists
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Param, Unjudged, require
from conformance.ops.signature import Tensor

FAR_DIAGONAL = "Optional: a diagonal that int32 cannot hold."

NEAR = (1, -1, 2, -3, 7, -12, 50)
BY_PRODUCT = Cause(
    "masked-by-product",
    "multiplies by 0 outside the triangle, so NaN and infinities there give NaN",
    lambda call: is_float(call.data.dtype),
)
far_is_optional = may_refuse(past_int32, "a runtime may hold the diagonal in 32 bits")
triangle = operator(
    x=Tensor(rank=(2, 5), dtypes=DTYPES),
    diagonal=Param(0, "integer", examples=(*NEAR, 2**31 - 1, -(2**32) - 1)),
    copies=True,
    causes=[IN_INT32, BY_PRODUCT],
)


def _triangle(
    x: Bounded, diagonal: int, is_kept: Callable[[Array, int], Array], causes: Container[str]
) -> Bounded:
    *batch, rows, columns = x.shape
    (diagonal,) = integers([diagonal], causes)
    if not x.size:
        return x

    def mask() -> Array:
        return is_kept(np.arange(columns) - np.arange(rows)[:, None], diagonal)

    def index() -> Array:
        return np.where(mask(), np.arange(rows * columns).reshape(rows, columns), OUTSIDE)

    if BY_PRODUCT.name in causes:
        return x * deferred((rows, columns), lambda: mask().astype(np.intp)).astype(x.dtype)
    return x.reshape(*batch, rows * columns).take(deferred((rows, columns), index), -1)


@noted(FAR_DIAGONAL)
@far_is_optional
@with_lists()
@triangle
def tril(x: Bounded, diagonal: int, causes: Container[str]) -> Bounded:
    """Each matrix of `x`, with zeros above the stated diagonal."""
    return _triangle(x, diagonal, np.less_equal, causes)


@noted(FAR_DIAGONAL)
@far_is_optional
@with_lists()
@triangle
def triu(x: Bounded, diagonal: int, causes: Container[str]) -> Bounded:
    """Each matrix of `x`, with zeros below the stated diagonal."""
    return _triangle(x, diagonal, np.greater_equal, causes)


def _diagonal(rows: int, columns: int, offset: int) -> range:
    """Its places in the flattened matrix."""
    row, column = max(-offset, 0), max(offset, 0)
    count = min(rows - row, columns - column)
    first = row * columns + column
    return range(first, first + count * (columns + 1), columns + 1) if count > 0 else range(0)


@noted(FAR_DIAGONAL)
@far_is_optional
@with_lists()
@operator(
    x=Tensor(rank=(0, 2), dtypes=DTYPES),
    offset=Param(0, "integer", examples=NEAR),
    padding_value=Param(0, "number", examples=VALUES),
    copies=True,
    rules={"rank": "the input has more than two axes"},
    causes=[IN_INT32, *VALUE_CAUSES],
)
def diag(x: Bounded, offset: int, padding_value: Any, causes: Container[str]) -> Bounded:
    """One diagonal of a matrix or, of a vector, the square matrix with that diagonal.

    The rest of that matrix is `padding_value`.

    Open: an input of rank 0, and a `padding_value` that the type cannot hold.
    """
    require(x.ndim < 3, "rank")
    if not x.ndim:
        raise Unjudged("it is disputed whether an input of rank 0 counts as a vector")
    (offset,) = integers([offset], causes)
    if x.ndim == 2:
        places = _diagonal(x.shape[0], x.shape[1], offset)
        return x.reshape(x.size).take(deferred((len(places),), np.array, places), 0)
    side = x.size + abs(offset)

    def index() -> Array:
        sources = np.full((side, side), x.size)
        sources.flat[_diagonal(side, side, offset)] = np.arange(x.size)
        return sources

    padding = held(padding_value, x.dtype, causes).reshape(1)
    return concat([x, padding], 0).take(deferred((side, side), index), 0)
