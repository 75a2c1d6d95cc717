"""Calls that state an operator as an old program does: `OpTest` checks, and `_legacy_C_ops`."""

from __future__ import annotations

import contextlib
import re
from typing import Any

CHECKS = (
    *("check_output", "check_output_with_place", "check_grad", "check_grad_with_place"),
    *("check_output_customized", "check_output_with_place_customized"),
)


def op_test_bases(test: Any) -> list[type]:
    """`OpTest` is no part of the package, and each device has a subclass such as `XPUOpTest`."""
    bases = type(test).__mro__
    if not any(each.__name__ == "OpTest" for each in bases):
        return []
    return [each for each in bases if each.__name__.endswith("OpTest")]


def defaults(paddle: Any, op_type: str) -> dict[str, Any]:
    """Of the attributes. They are not the Python function's: `reduce_sum` sums axis 0."""
    with contextlib.suppress(Exception):  # an operator that only the new programs have
        return dict(paddle.framework.core.get_op_attrs_default_value(op_type.encode()))
    return {}


def is_argument(slot: str, arguments: list[str]) -> bool:
    """Whether a case needs this input's values. `starts` may come as `StartsTensorList`."""
    letters = slot.replace("_", "").lower()
    return letters in arguments or re.sub("tensor(list)?$", "", letters) in arguments


def legacy_fields(slots: list[str], args: tuple[Any, ...]) -> dict[str, Any]:
    """The tensors come by position, and then each attribute's name and value in turn."""
    first = next((k for k, each in enumerate(args) if isinstance(each, str)), len(args))
    names = [*slots[:first], *args[first::2]]
    values = [*args[: min(first, len(slots))], *args[first + 1 :: 2]]
    return {name: each for name, each in zip(names, values) if each is not None}  # noqa: B905


def attributes(test: Any) -> dict[str, Any]:
    stated = getattr(test, "attrs", None) or {}
    return {name: each for name, each in stated.items() if each is not None}


def arrays(
    test: Any, arguments: list[str], most_values: int, withheld: re.Pattern[str]
) -> dict[str, Any]:
    """An input is an array, an array with its LoD, or a list of those with their names."""

    def described(value: Any, slot: str) -> Any:
        if isinstance(value, list):
            return [described(each[1], slot) for each in value]
        if type(value).__module__ != "numpy":
            return {"type": "LoD tensor" if isinstance(value, tuple) else type(value).__name__}
        if is_argument(slot, arguments) and withheld.fullmatch(slot):
            return {"withheld": slot}
        found = {"shape": list(value.shape), "dtype": str(value.dtype), "eager": True}
        small = value.ndim <= 1 and value.size <= most_values
        if small and is_argument(slot, arguments) and value.dtype.kind in "biuf":
            half = value.dtype == "uint16"  # the bits of a bfloat16
            numbers = (value.astype("uint32") << 16).view("float32") if half else value
            found["values"] = numbers.tolist()
        return found

    return {slot: described(each, slot) for slot, each in _inputs(test).items()}


def checked(test: Any, check: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[str]:
    """The inputs whose gradients a check asks for. It may name a member of a list."""
    if not check.startswith("check_grad"):
        return []
    place = int(check.endswith("_with_place"))
    names = args[place] if len(args) > place else kwargs["inputs_to_check"]
    return [
        slot
        for slot, value in _inputs(test).items()
        if slot in names or (isinstance(value, list) and any(each[0] in names for each in value))
    ]


def _inputs(test: Any) -> dict[str, Any]:
    stated = getattr(test, "inputs", None) or {}
    return {slot: each for slot, each in stated.items() if each is not None}
