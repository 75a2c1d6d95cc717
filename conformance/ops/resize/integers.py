"""What an integer output may be, given the interval of the real-valued result."""

import numpy as np

from conformance.arrays import Array
from conformance.ops.allowed import Allowed, AnyOf, Exact, Interval
from conformance.ops.resize.plan import Causes

# Far above the reference's own error on integers, far below any fraction that a case produces.
SNAP = 2.0**-30


def rounded(real: Interval, causes: Causes) -> Allowed:
    """The floor or the ceiling of the exact value, saturated to the type."""
    exact, radius = real.exact, real.radius
    if "integer-truncation" in causes:
        low, high = np.trunc(exact - radius), np.trunc(exact + radius)
    else:
        # Past a radius of a half, rounding to nearest can itself land further out.
        low = np.minimum(np.floor(exact + SNAP), np.rint(exact - radius))
        high = np.maximum(np.ceil(exact - SNAP), np.rint(exact + radius))
    if "integer-wraps" in causes:
        return AnyOf(tuple(Exact(end.astype(np.int64).astype(real.dtype)) for end in (low, high)))
    return between(low, high, exact, real)


def between(low: Array, high: Array, exact: Array, real: Interval) -> Interval:
    limits = np.iinfo(real.dtype)
    low, high = np.clip(low, limits.min, limits.max), np.clip(high, limits.min, limits.max)
    exact = np.clip(exact, low, high)
    return Interval(exact, exact - low, real.dtype, above=high - exact)
