"""The figures that every operator's interval is made of. docs/tolerances.md derives them."""

from functools import cache

import numpy as np

from conformance.arrays import DType, is_float, roundoff, working_type
from conformance.ops.allowed import wider

HALF_ROUNDINGS = 4


def is_half(dtype: DType) -> bool:
    return dtype.itemsize == 2 and is_float(dtype)


@cache
def unit(dtype: DType) -> float:
    """The roundoff of a kernel's working type, and that of the reference."""
    return roundoff(working_type(dtype)) + roundoff(np.dtype(wider(dtype)))


def half_allowance(dtype: DType) -> float:
    """What float16 and bfloat16 may add to the relative error of float32."""
    return HALF_ROUNDINGS * roundoff(dtype) if is_half(dtype) else 0.0
