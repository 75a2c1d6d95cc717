"""A `.pdiparams` file: one tensor after another in the order of their names, which it lacks."""

import math
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np

from conformance.arrays import Array, dtype_named, name_of
from conformance.errors import UsageError
from conformance.graph.structure import Port, Tensors
from conformance.importers.paddle_types import NUMBERED
from conformance.importers.paddle_wire import encoded, field, fields, values

_START = struct.Struct("<IQ")  # a version, and the levels of sequence lengths that follow
_TENSOR = struct.Struct("<Ii")  # a version, and the size of the TensorDesc that follows
_LONGEST_DESC = 256
_NUMBERS = {name: number for number, name in NUMBERED.items()}


def port_in(desc: bytes) -> Port:
    """From a TensorDesc."""
    message = fields(desc)
    number, lengths = values(message, 1)[0], values(message, 2)
    shape = tuple(None if n >= 2**63 else n for n in lengths)
    return Port(NUMBERED.get(number, f"type {number}"), shape)


def desc_of(dtype: str, shape: Sequence[int | None]) -> bytes:
    return encoded(field(1, _NUMBERS[dtype]), *(field(2, -1 if n is None else n) for n in shape))


def read_weights(path: Path, declared: Mapping[str, Port]) -> dict[str, Array]:
    with path.open("rb") as file:
        try:
            found = {name: _read(file, name, declared[name], path) for name in sorted(declared)}
        except (struct.error, ValueError, LookupError, TypeError):
            raise UsageError(f"{path}: is cut short, or does not hold Paddle's weights") from None
        if file.read(1):
            raise UsageError(f"{path}: holds more than the model's {len(found)} weights")
    return found


def _read(file: BinaryIO, name: str, declared: Port, path: Path) -> Array:
    version, levels = _START.unpack(file.read(_START.size))
    for _ in range(0 if version else levels):
        file.seek(struct.unpack("<Q", file.read(8))[0] % 2**48, 1)
    inner, size = _TENSOR.unpack(file.read(_TENSOR.size))
    if version or inner or not 0 < size <= _LONGEST_DESC:
        raise ValueError
    held = port_in(file.read(size))
    if held != declared and not _is_open(declared, held):
        fault = f"{name} is {_spelt(held)} here and {_spelt(declared)} in the model"
        raise UsageError(f"{path}: holds the weights of another model: {fault}")
    dtype, shape = dtype_named(held.dtype), [-1 if n is None else n for n in held.shape or ()]
    if not 0 <= math.prod(shape) * dtype.itemsize <= path.stat().st_size - file.tell():
        raise ValueError
    return np.frombuffer(file.read(math.prod(shape) * dtype.itemsize), dtype).reshape(shape)


def _is_open(declared: Port, held: Port) -> bool:
    """Optimisers that save a model leave the shapes of their new weights out."""
    return declared.dtype == held.dtype and (not declared.shape or None in declared.shape)


def _spelt(port: Port) -> str:
    return f"{port.dtype} {list(port.shape or ())}"


def weights_file(weights: Tensors) -> bytes:
    parts: list[bytes] = []
    for name in sorted(weights):
        desc = desc_of(name_of(weights[name].dtype), weights[name].shape)
        parts += [_START.pack(0, 0), _TENSOR.pack(0, len(desc)), desc, weights[name].tobytes()]
    return b"".join(parts)
