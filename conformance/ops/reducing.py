"""What the operators that reduce or order along axes share."""

import math
from collections.abc import Callable, Container, Sequence
from typing import Any

import numpy as np

from conformance.arrays import dtype_named, is_float
from conformance.numerics.array import Bounded, Shape, either
from conformance.numerics.enclosure import Enclosure
from conformance.numerics.gradients import gradients, with_gradient
from conformance.numerics.rounding import Arithmetic
from conformance.ops.operator import Cause
from conformance.ops.signature import Axis

ALONG_AXES = """
`axis` may be a list, and `null` and `[]` are all the axes. An input of rank 0 has the axes 0 and
-1. An axis that is named twice leaves the call open.
"""
CONVERTED = """
`dtype` converts the input first. A conversion to bool, or from floating point to integers, is open.
"""

AXES = Axis("x", several=True)
SCALAR_AS_VECTOR = Cause(
    "scalar-as-vector", "gives a result of rank 0 the shape [1]", only="forward", shapes=True
)


def count_of(x: Bounded, axes: Sequence[int]) -> int:
    """How many elements go into each result."""
    return math.prod(x.shape[axis] for axis in axes)


def kept_shape(x: Bounded, axes: Sequence[int]) -> Shape:
    return tuple(1 if axis in axes else n for axis, n in enumerate(x.shape))


def reduced(y: Bounded, axes: Sequence[int], keepdim: bool, causes: Container[str]) -> Bounded:
    """`y` has these axes with length 1, and loses them unless they are to be kept."""
    shape = [n for k, n in enumerate(y.shape) if keepdim or k not in axes]
    return y.reshape(*(shape or [1] * (SCALAR_AS_VECTOR.name in causes)))


def computed_as(dtype: str | None, formula: Callable[[Bounded], Bounded], x: Bounded) -> Bounded:
    """The formula of `x` as `dtype`. A kernel may still take the gradient in the type of `x`."""
    y = formula(x.astype(dtype_named(dtype)) if dtype else x)
    if x.dtype == y.dtype or not (is_float(x.dtype) and is_float(y.dtype)):
        return y

    def unconverted(dout: Bounded) -> Bounded:
        return gradients([(formula(x), dout.astype(x.dtype))], [x])[0]

    return either(y, with_gradient(y, x, unconverted))


def worked_out(shape: Shape, dtype: Any, function: Callable[..., Any], *given: Any) -> Bounded:
    """A NumPy function of whole arrays that rounds nothing. It runs only when it is read."""
    how = Arithmetic(np.dtype(dtype))

    def compute(*_: Enclosure) -> Enclosure:
        arguments = (each.whole().value if isinstance(each, Bounded) else each for each in given)
        return Enclosure(how, np.asarray(function(*arguments)).astype(dtype).reshape(shape))

    return Bounded(shape, how, compute, [each for each in given if isinstance(each, Bounded)])
