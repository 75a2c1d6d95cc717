"""Any operator as a conformance_operation, whether a library or a board answers it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from conformance.arrays import Array, flattened, grouped, name_of, slot_of
from conformance.workers.kernels import HOOKS

MAX_RANK = 32
NONE = -(2**63)
INFER = "_infer"
Form = tuple[str, Sequence[int]]  # a type's name, and a shape


@dataclass(frozen=True)
class Attribute:
    value: str | Array  # a word, or int64 or float64
    tensor_dtype: str = ""  # if the case gave it in tensors


@dataclass(frozen=True)
class Operation:
    """The tensors of a list `x` are named `x[0]`, `x[1]` and so on."""

    case: str
    name: str
    inputs: Mapping[str, Array]
    attributes: Mapping[str, Attribute]
    resolved: Mapping[str, Attribute]  # which only a valid call has, so NAME_infer gets none
    outputs: Mapping[str, Form]  # none for a call that is invalid or left open


def may_be_kernel(name: str) -> bool:
    """Of the names that are looked up in an adapter."""
    return name not in HOOKS and not name.startswith("__")


def generic_function(answer: Callable[[Operation], Any], name: str) -> Callable[..., Any]:
    """The adapter's function of this name. `answer` gives a list of outputs."""

    def function(case_id: str, described: Mapping[str, Any], **arguments: Any) -> Any:
        slots, is_gradient = described["inputs"], "dout" in arguments
        inputs = {
            slot: arguments.pop(slot)
            for slot in (*slots, "dout")
            if isinstance(arguments.get(slot), (np.ndarray, list))
        }
        resolved = {k: v for k, v in described["resolved"].items() if k != "out_shape"}
        operation = Operation(
            case_id,
            name,
            flattened(inputs),
            _attributes(arguments),
            _attributes(resolved),
            described["outputs"] or {},
        )
        shapes = [each.shape for each in operation.inputs.values()]
        shapes += [shape for _, shape in operation.outputs.values()]
        if max(map(len, shapes), default=0) > MAX_RANK:
            raise NotImplementedError(f"the C header has no tensor of more than {MAX_RANK} axes")
        found, names = answer(operation), list(operation.outputs)
        if not isinstance(found, list) or len(found) != len(names):
            return found
        # One gradient alone would be taken for the first input's.
        alone = names == [*map(slot_of, names[:1])] and not (is_gradient and slots[1:])
        return found[0] if alone else grouped(dict(zip(names, found)))  # noqa: B905

    return function


def _attributes(arguments: Mapping[str, Any]) -> dict[str, Attribute]:
    return {name: _attribute(name, each) for name, each in arguments.items() if each is not None}


def _attribute(name: str, value: Any) -> Attribute:
    if isinstance(value, str) and value.isprintable():
        return Attribute(value)
    items = value if isinstance(value, list) else [value]
    tensor_dtype = next((name_of(each.dtype) for each in items if isinstance(each, np.ndarray)), "")
    with suppress(OverflowError, ValueError):  # which would pass for the kernel's refusal
        numbers = np.array(_plain(value), object)
        flat = numbers.ravel().tolist()
        kinds = set(map(type, flat)) if numbers.ndim <= MAX_RANK else {list}
        if kinds <= {bool, int, type(None)}:
            integers = np.array([NONE if each is None else each for each in flat], np.int64)
            return Attribute(integers.reshape(numbers.shape), tensor_dtype)
        if kinds <= {bool, int, float}:
            return Attribute(numbers.astype(np.float64), tensor_dtype)
    raise NotImplementedError(f"the C header has no form for this {name}")


def _plain(value: Any, in_list: bool = False) -> Any:
    """In a list, a tensor of one element stands for that element."""
    if isinstance(value, np.ndarray):
        return value.item() if in_list and value.size == 1 else value.tolist()
    return [_plain(each, True) for each in value] if isinstance(value, list) else value
