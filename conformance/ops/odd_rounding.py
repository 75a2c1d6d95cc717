"""Slips in rounding a result to a half type."""

from dataclasses import replace

import numpy as np

from conformance.arrays import Array, dtype_named
from conformance.ops.allowed import Allowed, Interval
from conformance.ops.operator import Cause
from conformance.ops.tiles import whole

BFLOAT16 = "bfloat16"
EVEN_TRUNCATED = Cause(
    "even-bfloat16-truncated",
    "rounds a result up to bfloat16 only if the last bit kept is odd",
    lambda call: BFLOAT16 in (call.data.dtype.name, call.params.get("dtype")),
    only="forward",
)
TINY_GROWS = Cause(
    "tiny-float16-grows",
    "may multiply a result near 2^-80 by 2^64 as it rounds to float16, since a shift wraps",
    lambda call: "float16" in (call.data.dtype.name, call.params.get("dtype")),
)
WRAPS = 2.0**-76  # below this, but for the error of the steps before


def grown(allowed: Allowed) -> Allowed:
    found = whole(allowed)
    if not isinstance(found, Interval) or found.dtype != np.float16:
        return found
    size = np.abs(np.asarray(found.exact, np.float64))
    return replace(found, radius=found.radius + np.where(size < WRAPS, size, 0) * 1.1 * 2.0**64)


def rounded(array: Array) -> Array:
    bits = np.array(array, np.float32).view(np.uint32)
    kept = (bits + ((bits & 0x10000) >> 1)) >> 16
    return np.asarray(kept).astype(np.uint16).view(dtype_named(BFLOAT16))


def allowed(of_float32: Allowed) -> Allowed:
    """What that rounding makes of a float32 result. It keeps the order, so the ends tell."""
    found = whole(of_float32)
    exact, radius = (found.exact, found.radius) if isinstance(found, Interval) else (found.value, 0)
    low, high = (rounded(exact + side * radius).astype(np.float64) for side in (-1, 1))
    return Interval(low, 0.0, dtype_named(BFLOAT16), above=np.nan_to_num(high - low))
