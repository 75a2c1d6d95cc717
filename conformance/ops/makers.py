"""Arrays that are made from arguments, or from the shape of an input."""

import math
import random
from collections.abc import Container
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, DType, dtype_named, finfo, is_float
from conformance.numerics.array import Bounded, bounded, either
from conformance.numerics.rounding import is_half
from conformance.numerics.truncation import truncated
from conformance.ops import drafts
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.move_arguments import LIST, LISTS, integers, require_rank, with_lists
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Draft, Operator, Param, Unjudged, require
from conformance.ops.signature import Tensor
from conformance.ops.storage import HALF_TRUNCATION

HELD = """
A complex number leaves the call open, and so does one that the type cannot hold, such as 2.5 for
int32 or 3 for bool.
"""

VALUES = (0, 1, -3, 7.0, 0.1, -0.0, 1e-40, 2**24 + 1, 2**53 + 1, -math.inf, math.nan)
IN_FLOAT64 = Cause("value-in-float64", "passes an integer constant through float64", group="value")
VALUE_CAUSES = (
    Cause("value-in-float32", "passes the constant through float32", group="value"),
    IN_FLOAT64,
    replace(HALF_TRUNCATION, applies=lambda call: True, group="value"),
)
ZERO_SIGN_LOST = Cause("value-zero-sign-lost", "takes a constant of -0.0 as 0.0")
FILL_VALUE = Param(required=True, examples=(*VALUES, True))
DTYPE = Param(None, "text", spellings=DTYPES)
SHAPE_ONLY = Tensor(dtypes=DTYPES, differentiable=False)


def number(stated: Any) -> float:
    """A tensor of one element has become a list by now."""
    value = stated[0] if isinstance(stated, list) and len(stated) == 1 else stated
    if type(value) not in (bool, int, float) or (type(value) is int and abs(value) > 2**63):
        raise Unjudged("only one real number is defined as this argument")
    found: float = value
    return found


def type_named(name: str) -> DType:
    require(name in DTYPES, "dtype")
    return dtype_named(name)


def require_in_range(value: float, dtype: DType) -> None:
    if dtype.kind == "b":
        fits = value in (0, 1)
    elif dtype.kind in "iu":
        fits = np.iinfo(dtype).min <= value <= np.iinfo(dtype).max and value == int(value)
    else:
        largest = finfo(dtype).max if is_float(dtype) else np.finfo(dtype).max
        fits = not math.isfinite(value) or abs(value) <= float(largest)
    if not fits:
        raise Unjudged(f"a number that {dtype} cannot hold is not defined")


@np.errstate(all="ignore")
def held(stated: Any, dtype: DType, causes: Container[str]) -> Bounded:
    """The number, rounded to the nearest of the type."""
    value = number(stated)
    require_in_range(value, dtype)
    if "value-in-float32" in causes:
        value = float(np.float32(value))
    if IN_FLOAT64.name in causes:
        value = float(value)
    if HALF_TRUNCATION.name in causes and is_half(dtype):
        value = float(truncated(np.array(float(value)), dtype))
    if ZERO_SIGN_LOST.name in causes:
        value += 0
    if dtype.kind == "i" and value > np.iinfo(dtype).max:  # it was rounded up, and x86 gives this
        value = np.iinfo(dtype).min
    nearest = np.array(value).astype(dtype)
    if dtype.kind in "biu":
        return bounded(nearest)
    # A conversion may round twice, and may give any NaN.
    twice = np.array(value, np.float32 if is_half(dtype) else np.float64).astype(dtype)
    return bounded(nearest) if nearest == twice else either(bounded(nearest), bounded(twice))


def without_gradient(op: Operator) -> Operator:
    def generate(rng: random.Random) -> Draft:
        assert op.generate
        return {key: each for key, each in op.generate(rng).items() if key not in ("grad", "dout")}

    return replace(op, gradient=None, generate=generate)


def _draw_shape(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    lengths = (drafts.length(rng, 12) for _ in range(rng.randint(0, 4)))
    params["shape"] = [length * (rng.random() > 0.02) for length in lengths]


@noted(HELD, LISTS)
@without_gradient
@with_lists("shape")
@operator(
    shape=LIST,
    fill_value=FILL_VALUE,
    dtype=DTYPE,
    copies=True,
    adjust=_draw_shape,
    shaped_by=("shape",),
    rules={"count-negative": "a length is negative"},
    causes=[*VALUE_CAUSES, ZERO_SIGN_LOST],
)
def full(shape: Any, fill_value: Any, dtype: str | None, causes: Container[str]) -> Bounded:
    """`fill_value` in the stated shape, rounded to `dtype`, which is float32 by default.

    Open: a flag as the value without `dtype`.
    """
    require(min(integers(shape), default=0) >= 0, "count-negative")
    require_rank(len(shape))
    if dtype is None and isinstance(fill_value, bool):
        raise Unjudged("it is disputed whether a flag without a dtype gives bool or float32")
    own = type_named("float32" if dtype is None else dtype)
    return held(fill_value, own, causes).broadcast_to(*shape)


@noted(HELD)
@without_gradient
@operator(
    x=SHAPE_ONLY,
    fill_value=FILL_VALUE,
    dtype=DTYPE,
    copies=True,
    causes=[*VALUE_CAUSES, ZERO_SIGN_LOST],
)
def full_like(x: Bounded, fill_value: Any, dtype: str | None, causes: Container[str]) -> Bounded:
    """`fill_value` in the shape of `x`, and by default in its type.

    A case states this `dtype` under `params`.
    """
    own = x.dtype if dtype is None else type_named(dtype)
    return held(fill_value, own, causes).broadcast_to(*x.shape)


@without_gradient
@operator(input=SHAPE_ONLY, copies=True)
def shape(input: Bounded) -> Bounded:
    """The lengths of the input, as int64."""
    return bounded(np.array(input.shape, np.int64))


@without_gradient
@operator(x=SHAPE_ONLY, copies=True)
def numel(x: Bounded) -> Bounded:
    """The number of elements, as an int64 of rank 0."""
    return bounded(np.array(x.size, np.int64))
