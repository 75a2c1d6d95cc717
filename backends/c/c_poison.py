"""Finding output that depends on what its buffer held before the call.

A right output may equal any one poison, but not two: so each call is made over both.
"""

from collections.abc import Callable

import numpy as np
from c_requests import Fault

from conformance.arrays import Array, name_of

NAN = 0xFF  # repeated, a NaN in every floating-point type
SMALL = 0x3C  # repeated, a number small enough that adding to it shows

Call = Callable[[int, bool], Array]  # takes the poison, and whether buffers end at their guards


def call_twice(call: Call, is_gradient: bool) -> tuple[Array, Array]:
    """Both outputs, unless they show that the kernel left or used the poison."""
    first, second = call(NAN, True), call(SMALL, False)
    if first.tobytes() == second.tobytes():
        return first, second
    # The cause may also be the addresses, or chance. So change the poison alone, then back.
    small, small_again, again = call(SMALL, True), call(SMALL, True), call(NAN, True)
    left = (_bytes(first) == NAN).all(axis=-1) & (_bytes(small) == SMALL).all(axis=-1)
    # A gradient may be summed in any order, so there only the spread of a NaN is evidence.
    view = _is_nan if is_gradient else _bytes
    steady = (view(first) == view(again)).all() and (view(small) == view(small_again)).all()
    used = (view(first) != view(small)).any(axis=-1) & ~left
    if steady and used.any():
        raise Fault("uncleared", f"the result depends on the old contents of {_at(used, first)}")
    if left.any():
        raise Fault("unwritten", f"nothing was written to {_at(left, first)}")
    return first, second


def _bytes(array: Array) -> Array:
    return np.frombuffer(array.tobytes(), np.uint8).reshape(*array.shape, array.itemsize)


def _is_nan(array: Array) -> Array:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.isnan(array))[..., None]


def _at(wrong: Array, output: Array) -> str:
    first = [int(i) for i in np.unravel_index(wrong.argmax(), wrong.shape)]
    described = f"the output ({name_of(output.dtype)} {list(output.shape)})"
    return f"{described}, at {first} ({np.count_nonzero(wrong)} of {wrong.size} elements)"
