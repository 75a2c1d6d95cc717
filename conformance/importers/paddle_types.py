"""Paddle's names of element types."""

import re


def dtype_of(name: str) -> str:
    """From `paddle.float32`, `DataType.FLOAT32` or `VarType.FP32`."""
    word = name.rpartition(".")[2].lower()
    return {"bf16": "bfloat16", "uint16": "bfloat16"}.get(word, re.sub("^fp", "float", word))
