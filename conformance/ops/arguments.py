"""Arguments that may be numbers, lists, tensors or lists of tensors, as plain Python."""

from typing import Any

import numpy as np


def plain(argument: Any) -> Any:
    """A number or a list of numbers, each exactly as it is stored."""
    if isinstance(argument, np.ndarray):
        return argument.tolist()
    if isinstance(argument, list):
        return [
            item
            if type(item) is int
            else item.item()
            if isinstance(item, np.ndarray) and item.size == 1
            else plain(item)
            for item in argument
        ]
    return argument


def per_axis(argument: Any, count: int) -> tuple[Any, ...] | None:
    """One number for each of `count` axes, or None when the argument does not give that."""
    value = plain(argument)
    if not isinstance(value, list):
        return (value,) * count
    fits = len(value) == count and list not in map(type, value)
    return tuple(value) if fits else None


def form(argument: Any) -> str | None:
    """How an argument is passed, as a feature of the case."""
    if isinstance(argument, np.ndarray):
        return "tensor"
    if isinstance(argument, list):
        return "tensors" if np.ndarray in map(type, argument) else "list"
    return None if argument is None else "number"
