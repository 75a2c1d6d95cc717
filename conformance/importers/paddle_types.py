"""Paddle's element types and shapes, as they come from the process that has it."""

import re
from collections.abc import Sequence

# As old programs number them.
NUMBERED = {
    **dict(enumerate(("bool", "int16", "int32", "int64", "float16", "float32", "float64"))),
    **dict(enumerate(("uint8", "int8", "bfloat16", "complex64", "complex128"), 20)),
}
_PYTHON_TYPES = {"int": "int64", "float": "float64", "bool_": "bool"}


def dtype_of(name: str) -> str:
    """From `paddle.float32`, `DataType.FLOAT32` or `VarType.FP32`."""
    word = name.rpartition(".")[2].lower()
    return {"bf16": "bfloat16", "uint16": "bfloat16"}.get(word, re.sub("^fp", "float", word))


def dtype_asked(argument: object) -> str:
    """By a call's `dtype`, which may be one of Python's types."""
    return dtype_of(_PYTHON_TYPES.get(str(argument), str(argument)))


def dtype_stated(value: int | str) -> str | None:
    """From a node's attribute. None if that leaves the type to the input."""
    name = "undefined" if value == -1 else NUMBERED[value] if isinstance(value, int) else value
    return None if dtype_of(name) == "undefined" else dtype_of(name)


def number_in(stated: str | float) -> int | float:
    """Old programs also keep a constant as text, which has every digit."""
    if not isinstance(stated, str):
        return stated
    return int(stated) if stated.lstrip("-").isdigit() else float(stated)


def is_shape(value: object) -> bool:
    return isinstance(value, list) and all(type(n) is int for n in value)


def static(shape: Sequence[int]) -> tuple[int, ...] | None:
    """None if a length is left open, which Paddle writes as a negative one."""
    return tuple(shape) if min(shape, default=0) >= 0 else None
