"""Finding output that depends on what its buffer held before the call.

A right output may equal any one poison, but not two: so each call is made over both.
"""

from collections.abc import Callable

import numpy as np
from c_requests import Fault

from conformance.arrays import Array, name_of

NAN = 0xFF  # repeated, a NaN in every floating-point type
SMALL = 0x3C  # repeated, a number small enough that adding to it shows

Outputs = dict[str, Array]  # by what a message calls them
Call = Callable[[int, bool], Outputs]  # takes the poison, and whether buffers end at their guards


def call_twice(call: Call, is_gradient: bool) -> tuple[Outputs, Outputs]:
    """The outputs of both calls, unless they show that the kernel left or used the poison."""
    first, second = call(NAN, True), call(SMALL, False)
    if _forms(first) != _forms(second):
        return first, second
    if differing := [name for name in first if first[name].tobytes() != second[name].tobytes()]:
        # The cause may also be the addresses, or chance. So change the poison alone, then back.
        more = call(SMALL, True), call(SMALL, True), call(NAN, True)
        for name in differing if all(_forms(each) == _forms(first) for each in more) else ():
            _check(name, is_gradient, first[name], *(each[name] for each in more))
    return first, second


def _forms(outputs: Outputs) -> list[object]:
    return [(each.dtype, each.shape) for each in outputs.values()]


def _check(
    name: str, is_gradient: bool, first: Array, small: Array, small_again: Array, again: Array
) -> None:
    left = (_bytes(first) == NAN).all(axis=-1) & (_bytes(small) == SMALL).all(axis=-1)
    # A gradient may be summed in any order, so there only the spread of a NaN is evidence.
    view = _is_nan if is_gradient else _bytes
    steady = (view(first) == view(again)).all() and (view(small) == view(small_again)).all()
    used = (view(first) != view(small)).any(axis=-1) & ~left
    if steady and used.any():
        place = _at(used, name, first)
        raise Fault("uncleared", f"the result depends on the old contents of {place}")
    if left.any():
        raise Fault("unwritten", f"nothing was written to {_at(left, name, first)}")


def _bytes(array: Array) -> Array:
    return np.frombuffer(array.tobytes(), np.uint8).reshape(*array.shape, array.itemsize)


def _is_nan(array: Array) -> Array:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.isnan(array))[..., None]


def _at(wrong: Array, name: str, output: Array) -> str:
    first = [int(i) for i in np.unravel_index(wrong.argmax(), wrong.shape)]
    described = f"the {name} ({name_of(output.dtype)} {list(output.shape)})"
    return f"{described}, at {first} ({np.count_nonzero(wrong)} of {wrong.size} elements)"
