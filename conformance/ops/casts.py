"""Conversion to another type."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, INTEGERS, dtype_named, finfo, is_float
from conformance.numerics.array import Bounded, apply
from conformance.numerics.conversions import converted, fits
from conformance.numerics.elementwise import Function
from conformance.numerics.functions import exactly, maximum, minimum, where
from conformance.ops import odd_rounding
from conformance.ops.formula import operator
from conformance.ops.operator import Call, Cause, Operator, Param, Unjudged, require
from conformance.ops.pointwise import drawing_gradients, pointwise
from conformance.ops.signature import Tensor

OTHER_TYPES = ("uint16", "uint32", "uint64", "float8_e4m3fn", "float8_e5m2")
OVERFLOWING = "overflowing"  # a variant: all that lies past the largest number is infinite


def _out_of_range(call: Call) -> str | None:
    x, dtype = call["x"], call["dtype"]
    if dtype not in INTEGERS or x.dtype.kind in "biu" or fits(x, np.dtype(dtype)).all():
        return None
    return f"an element that {dtype} cannot hold is not defined"


def _with_open_elements(op: Operator) -> Operator:
    op = replace(pointwise(op), partly_open=_out_of_range)
    return drawing_gradients(op, lambda draft: draft["params"]["dtype"] not in (*INTEGERS, "bool"))


@_with_open_elements
@operator(
    x=Tensor(dtypes=DTYPES),
    dtype=Param(None, "text", required=True, spellings=DTYPES),
    causes=[
        Cause(
            "cast-truncates",
            "drops the bits that a floating-point type lacks, and does not round",
            lambda call: call["dtype"] not in (*INTEGERS, "bool"),
            variants=("plain", OVERFLOWING),
        ),
        Cause(
            "cast-rounds",
            "takes the nearest integer, not the next towards zero",
            lambda call: call["dtype"] in INTEGERS and is_float(call["x"].dtype),
        ),
        Cause(
            "cast-saturates",
            "gives the nearest integer of a narrower type, and does not wrap",
            lambda call: call["dtype"] in INTEGERS and call["x"].dtype.kind in "iu",
        ),
    ],
)
def cast(x: Bounded, dtype: str, causes: Mapping[str, Any]) -> Bounded:
    """`x`, converted to `dtype`, which a case states under `params`.

    A floating-point type gets the nearest number, the even one at a tie, and infinity past its
    range. A half type may be reached by way of float32. An integer type gets the whole part of a
    floating-point number, and the low bits of an integer. Bool is whether the element is not 0. Any
    other real type gets the real part of a complex number. A zero keeps its sign, unless the data
    holds NaN. The gradient is `dout`, converted back.

    Open: a type that the suite lacks, such as float8. NaN, or a number that an integer type cannot
    hold, may give anything; the other elements are still judged.
    """
    if dtype in OTHER_TYPES:
        raise Unjudged(f"{dtype} is not a type of this suite")
    require(dtype in DTYPES, "dtype")
    if odd_rounding.EVEN_TRUNCATED.name in causes and dtype == "bfloat16":
        return exactly(odd_rounding.rounded, dtype_named(dtype), x)
    if "cast-rounds" in causes:
        x = apply(Function(np.rint), [x])
    if "cast-saturates" in causes:
        limits = np.iinfo(np.dtype(dtype))
        x = minimum(maximum(converted(x, np.int64), limits.min), limits.max)
    if causes.get("cast-truncates") == OVERFLOWING and dtype == "float16" and is_float(x.dtype):
        largest = float(finfo(np.dtype(np.float16)).max)
        x = where(x > largest, np.inf, where(x < -largest, -np.inf, x))
    return converted(
        x, dtype_named(dtype), "truncated" if "cast-truncates" in causes else "nearest"
    )
