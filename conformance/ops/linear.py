"""Matrix products."""

import random
from dataclasses import replace

from conformance.arrays import FLOATS
from conformance.numerics.array import Bounded
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Draft, Operator, Unjudged
from conformance.ops.signature import NUMBERS, Tensor
from conformance.ops.storage import FACTORS

PRODUCTS = """
The products may be added in any order, and a sum of no terms is 0. Inputs of different types leave
the call open.
"""

FACTOR = Tensor(rank=(1, 4), dtypes=NUMBERS)
INEXACT = (*FLOATS, "complex64", "complex128")


def with_exact_cuts(op: Operator) -> Operator:
    """Where factors are computed, their cut is only bounded, and would fit any small error."""

    def of_inputs(cause: Cause) -> Cause:
        kept = (
            each for each in cause.variants if not isinstance(each, tuple) or FACTORS not in each
        )
        return replace(cause, variants=tuple(kept))

    return replace(op, causes=tuple(map(of_inputs, op.causes)))


@noted(PRODUCTS)
@operator(x=FACTOR, y=FACTOR)
def matmul(x: Bounded, y: Bounded, transpose_x: bool = False, transpose_y: bool = False) -> Bounded:
    """`x @ y` as in NumPy: batches broadcast, and a vector loses its axis.

    The flags transpose the last two axes, but not a vector. Integers are exact, and wrap.
    """
    a = x.reshape(1, x.size) if x.ndim == 1 else x.swapaxes(-1, -2) if transpose_x else x
    b = y.reshape(y.size, 1) if y.ndim == 1 else y.swapaxes(-1, -2) if transpose_y else y
    *batch, rows, columns = (product := a @ b).shape
    return product.reshape(*batch, *[rows] * (x.ndim > 1), *[columns] * (y.ndim > 1))


@noted(PRODUCTS)
@operator(
    x=Tensor("batch rows terms", dtypes=INEXACT), y=Tensor("batch terms columns", dtypes=INEXACT)
)
def bmm(x: Bounded, y: Bounded) -> Bounded:
    """`x @ y` for two equal batches of matrices."""
    return x @ y


def _one_layer(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shapes["weight"] = [shapes["x"][-1], shapes["weight"][-1]]
    if "bias" in shapes:
        shapes["bias"] = shapes["weight"][-1:]


@noted(PRODUCTS)
@operator(
    x=Tensor("... in_features"),
    weight=Tensor("... out_features"),
    bias=Tensor(optional=True),
    adjust=_one_layer,
)
def linear(x: Bounded, weight: Bounded, bias: Bounded | None) -> Bounded:
    """`x @ weight + bias`.

    Open: a weight that is no matrix, and a bias that has to be broadcast.
    """
    if weight.ndim != 2:
        raise Unjudged("a weight that is no matrix is not defined")
    y = x.reshape(1, x.size) @ weight if x.ndim == 1 else x @ weight
    y = y.reshape(*x.shape[:-1], weight.shape[1])
    if bias is None:
        return y
    total = y + bias  # what does not even broadcast is invalid
    if bias.shape != weight.shape[1:]:
        raise Unjudged("a bias that has to be broadcast is not defined")
    return total
