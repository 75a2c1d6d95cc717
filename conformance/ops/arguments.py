"""Arguments that may be numbers, lists, tensors or lists of tensors, as plain Python."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from conformance.ops.operator import Call, Unjudged


def plain(argument: Any) -> Any:
    """A number or a list of numbers, each exactly as it is stored."""
    if isinstance(argument, np.ndarray):
        return argument.tolist()
    if isinstance(argument, list):
        return [item if type(item) is int else _plain_item(item) for item in argument]
    return argument


def _plain_item(item: Any) -> Any:
    """In a list, a tensor of one element stands for that element."""
    return item.item() if isinstance(item, np.ndarray) and item.size == 1 else plain(item)


def per_axis(argument: Any, count: int) -> tuple[Any, ...] | None:
    """One number for each of `count` axes, or None when the argument does not give that."""
    value = plain(argument)
    if not isinstance(value, list):
        return (value,) * count
    fits = len(value) == count and list not in map(type, value)
    return tuple(value) if fits else None


def require_integers(numbers: Iterable[Any]) -> None:
    """A case file's numbers have their parameter's kind, but a tensor may state any type."""
    if any(type(each) is not int for each in numbers):
        raise Unjudged("a tensor that is not of integers is not defined as this argument")


def require_reals(numbers: Iterable[Any]) -> None:
    if complex in map(type, numbers):
        raise Unjudged("a complex tensor is not defined as an argument")


def passed_as(argument: Any) -> str | None:
    """How an argument is passed, as a feature of the case."""
    if isinstance(argument, np.ndarray):
        return "tensor"
    if isinstance(argument, list):
        return "tensors" if np.ndarray in map(type, argument) else "list"
    return None if argument is None else "number"


def window_restates(dims: int, call: Call) -> Iterator[str]:
    """Which of a sliding window's arguments say no more than their defaults."""
    if per_axis(call["padding"], dims) == (0,) * dims:
        yield "padding"
    if (stride := per_axis(call["stride"], dims)) and stride == per_axis(call["kernel_size"], dims):
        yield "stride"
