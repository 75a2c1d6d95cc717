"""One guarded call of a kernel that conformance_find() gave."""

import ctypes
import math
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any

import c_header as header
import numpy as np
from c_faults import MemoryFault, run_native
from c_memory import Buffer
from c_operations import INFER, MAX_RANK, Attribute, Form, Operation
from c_requests import Fault

from conformance.arrays import Array, DType, dtype_named, slot_of
from conformance.stopwatch import timed

MOST_DECLARED = 1 << 30  # bytes beyond the right outputs, so that a wild shape fills no memory


@dataclass(frozen=True)
class Kernels:
    run: Any
    infer: Any  # or None
    alignment: int

    def call(self, operation: Operation, poison: int, at_end: bool) -> dict[str, Array]:
        """One call, with every buffer's end, or else its start, against a guard."""
        if not (self.infer or operation.outputs):
            raise NotImplementedError(f"an invalid or open call needs {operation.name}{INFER}()")
        with ExitStack() as stack:
            memory = _Memory(stack, poison, at_end, self.alignment)
            inputs = [
                _operand(name, memory.holding(f"input {name}", array))
                for name, array in operation.inputs.items()
            ]
            attributes = [_attribute(*each, memory) for each in operation.attributes.items()]
            forms = operation.outputs
            if self.infer:
                declared = _Declared()
                name, callback = operation.name + INFER, header.Declare(declared.add)
                _run(self.infer, name, inputs, attributes, [], memory, declare=callback)
                forms = declared.in_place_of(forms, name)
            attributes += [_attribute(*each, memory) for each in operation.resolved.items()]
            buffers = {
                name: memory.poisoned(f"output {name}", shape, dtype_named(dtype))
                for name, (dtype, shape) in forms.items()
            }
            outputs = [_operand(*each) for each in buffers.items()]
            _run(self.run, operation.name, inputs, attributes, outputs, memory)
            return {buffer.name: buffer.array() for buffer in buffers.values()}


class _Memory:
    """The buffers of one call."""

    def __init__(self, stack: ExitStack, poison: int, at_end: bool, alignment: int) -> None:
        self._stack, self._poison, self._place = stack, poison, (at_end, alignment)
        self.buffers: list[Buffer] = []
        self._writable: list[Buffer] = []

    def _laid(self, name: str, shape: Sequence[int], dtype: DType, data: Array | None) -> Buffer:
        buffer = self._stack.enter_context(closing(Buffer(name, shape, dtype)))
        buffer.lay(data, self._poison, *self._place)
        self.buffers.append(buffer)
        return buffer

    def holding(self, name: str, array: Array) -> Buffer:
        buffer = self._laid(name, array.shape, array.dtype, array)
        buffer.make_read_only()
        return buffer

    def poisoned(self, name: str, shape: Sequence[int], dtype: DType) -> Buffer:
        self._writable.append(self._laid(name, shape, dtype, None))
        return self._writable[-1]

    def check_slack(self) -> None:
        for buffer in self._writable:
            if address := buffer.changed_slack(self._poison):
                raise MemoryFault(buffer, address, wrote=True)


class _Declared:
    """The outputs that NAME_infer states."""

    def __init__(self) -> None:
        self._forms: list[Form] = []
        self._malformed = False

    def add(self, dtype: int, rank: int, shape: Any) -> int:
        if 1 <= dtype <= len(header.DTYPES) and 0 <= rank <= MAX_RANK and (shape or not rank):
            lengths = [shape[axis] for axis in range(rank)]
            if min(lengths, default=0) >= 0 and math.prod(filter(None, lengths)) < 2**59:
                self._forms.append((header.DTYPES[dtype - 1], lengths))
                return header.OK
        self._malformed = True
        return header.FAILED

    def in_place_of(self, right: Mapping[str, Form], function: str) -> dict[str, Form]:
        """Under the names of the right outputs, as far as there are any."""
        if self._malformed or not self._forms:
            raise Fault("error", f"{function}() declared no output, or an impossible one")
        if (size := _size(self._forms)) > _size([*right.values()]) + MOST_DECLARED:
            raise Fault("error", f"{function}() declared outputs of {size} bytes")
        names = list(right)
        return {
            names[place] if place < len(names) else f"out[{place}]": form
            for place, form in enumerate(self._forms)
        }


def _size(forms: Sequence[Form]) -> int:
    return sum(math.prod(shape) * dtype_named(dtype).itemsize for dtype, shape in forms)


def _operand(name: str, buffer: Buffer) -> header.Operand:
    return header.Operand(slot_of(name).encode(), header.tensor_in(buffer, buffer.shape))


def _attribute(name: str, attribute: Attribute, memory: _Memory) -> header.Attribute:
    value, made = attribute.value, header.Attribute(name.encode())
    if isinstance(value, str):
        made.word = value.encode()
        return made
    made.numbers = memory.holding(f"attribute {name}", value.astype(np.float64)).address
    if value.dtype == np.int64:
        made.integers = memory.holding(f"attribute {name}", value).address
    made.shape = (ctypes.c_int64 * value.ndim)(*value.shape)
    made.count, made.rank = value.size, value.ndim
    made.tensor_dtype = ("", *header.DTYPES).index(attribute.tensor_dtype)
    return made


def _pointers(kind: Any, items: Sequence[Any]) -> Any:
    """With a NULL at the end, so that one too many is a crash and no stray memory."""
    return (ctypes.POINTER(kind) * (len(items) + 1))(*map(ctypes.pointer, items))


def _run(
    kernel: Any,
    name: str,
    inputs: Sequence[header.Operand],
    attributes: Sequence[header.Attribute],
    outputs: Sequence[header.Operand],
    memory: _Memory,
    **rest: Any,
) -> None:
    message = ctypes.create_string_buffer(header.MESSAGE_SIZE)
    operation = header.Operation(
        message,
        name.encode(),
        _pointers(header.Operand, inputs),
        _pointers(header.Attribute, attributes),
        _pointers(header.Operand, outputs),
        *map(len, (inputs, attributes, outputs)),
        **rest,
    )
    status = run_native(lambda: timed(lambda: kernel(ctypes.byref(operation))), memory.buffers)
    memory.check_slack()
    header.check_status(status, name, header.text_of(message.value))
