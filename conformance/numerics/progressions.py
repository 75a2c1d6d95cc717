"""Evenly spaced numbers. `conformance ops arange` states their bound."""

from dataclasses import replace

import numpy as np

from conformance.arrays import DType, roundoff
from conformance.numerics.array import Bounded
from conformance.numerics.enclosure import ZERO, Enclosure
from conformance.numerics.rounding import Arithmetic, half_allowance

STEP_ROUNDINGS = 5
SPAN_ROUNDINGS = 7


def _spaced(how: Arithmetic, start: float, step: float, count: int, roundings: int) -> Enclosure:
    places = np.arange(count)
    if not how.rounds:  # modulo 2^64, so only the results need to fit
        base, leap = (np.uint64(int(each) % 2**64) for each in (start, step))
        return Enclosure(how, (base + leap * places.astype(np.uint64)).astype(how.dtype))
    first, stride = (np.array(each, how.wide) for each in (start, step))
    size = np.abs(first) + places * np.abs(stride)
    radius = (roundings * how.unit + half_allowance(how.dtype)) * size + (places + 2) * how.least
    return _pinned(Enclosure(how, first + places * stride, radius), 0, start)


def _pinned(found: Enclosure, place: int, number: float) -> Enclosure:
    """This element is the number itself, converted once."""
    if found.error is None:
        return found
    value, error = found.value.copy(), found.error.copy()
    value[place] = number
    error[place] = abs(value[place].astype(found.arithmetic.dtype).astype(value.dtype) - number)
    return replace(found, value=value, error=error)


def by_step(start: float, step: float, count: int, dtype: DType) -> Bounded:
    """`start + i * step`. Nothing may overflow."""
    how, reach = Arithmetic(dtype), abs(start) + count * abs(step)

    def compute() -> Enclosure:
        found = _spaced(how, start, step, count, STEP_ROUNDINGS)
        if how.rounds and start % 1 == step % 1 == 0 and reach <= 1 / roundoff(dtype):
            return replace(found, error=ZERO)
        return found

    return Bounded((count,), how, compute)


def between(start: float, stop: float, count: int, dtype: DType, pinned: bool = True) -> Bounded:
    """From `start` to `stop` itself, unless that is not `pinned`. Integers need a whole step."""
    how, gaps = Arithmetic(dtype), max(count - 1, 1)

    def compute() -> Enclosure:
        if how.rounds:
            step = (how.wide.type(stop) - how.wide.type(start)) / gaps
        else:
            step = (int(stop) - int(start)) // gaps
        found = _spaced(how, start, step, count, SPAN_ROUNDINGS)
        return _pinned(found, -1, stop) if pinned and count > 1 else found

    return Bounded((count,), how, compute)
