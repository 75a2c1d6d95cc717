"""Which elements of a wrong output to point at, where the definition leaves a choice."""

import numpy as np

from conformance.arrays import Array
from conformance.ops.allowed import Allowed, Exact, Interval
from conformance.ops.ties import same


def has_choice(allowed: Allowed) -> bool:
    """Whether a right element may lie far from the reference's own answer."""
    return not (type(allowed) is Exact or (type(allowed) is Interval and allowed.above is None))


@np.errstate(all="ignore")
def blamed(allowed: Allowed, actual: Array, excess: Array) -> Array:
    """Tied elements fail together. Those that hold the reference's own answer are not at fault."""
    if not has_choice(allowed):
        return excess
    own = same(actual, allowed.value) & (_is_negative(actual) == _is_negative(allowed.value))
    rest = np.where(own, 0, excess)
    return rest if (rest > 1).any() else excess


def _is_negative(array: Array) -> Array:
    return np.asarray(np.signbit(np.real(array).astype(np.float32)))
