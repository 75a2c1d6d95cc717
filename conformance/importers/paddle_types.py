"""Paddle's element types and shapes, as they come from the process that has it."""

import re
from collections.abc import Sequence


def dtype_of(name: str) -> str:
    """From `paddle.float32`, `DataType.FLOAT32` or `VarType.FP32`."""
    word = name.rpartition(".")[2].lower()
    return {"bf16": "bfloat16", "uint16": "bfloat16"}.get(word, re.sub("^fp", "float", word))


def is_shape(value: object) -> bool:
    return isinstance(value, list) and all(type(n) is int for n in value)


def static(shape: Sequence[int]) -> tuple[int, ...] | None:
    """None if a length is left open, which Paddle writes as a negative one."""
    return tuple(shape) if min(shape, default=0) >= 0 else None
