"""Messages between client and worker: a text, then the bytes of its arrays. Nothing is pickled.

A request's text is marshalled, which is several times quicker than JSON. A reply's is JSON, since
the runner must survive anything that a worker writes. A small message is one string of bytes. A
large one is written from its arrays' own memory, and read straight into new arrays.
"""

from __future__ import annotations

import json
import marshal
import struct
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from conformance.arrays import dtype_named, name_of

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from io import BufferedReader

    from conformance.arrays import Array, DType

    Meta = dict[str, Any]
    # For each array: the keys that lead to it, its type, its shape, and whether it is writable.
    Table = list[tuple[tuple[Any, ...], str, tuple[int, ...], bool]]
    # The text; the bytes of the arrays or, in a large message, the arrays; and how many bytes.
    Message = tuple[bytes, bytes, list[Array], int]

LARGE = 1 << 20  # bytes of arrays in one message
PIECE = 1 << 22
MORE, LAST = 1, 2  # flags: the reply goes on in another message; the worker will take no more
COUNT = struct.Struct("<I")  # of the requests that follow
_HEAD = struct.Struct("<4sBQQ")
_MAGIC = b"\xc0nf\x01"  # so that what an adapter writes to the wrong file is not taken for a size
_MARSHAL = 4  # the format that every Python 3 of interest reads
_SCALARS = frozenset((type(None), bool, int, float, str))


def pack_request(call: tuple[Any, ...], arguments: Mapping[str, Any]) -> tuple[Message, Table]:
    table: Table = []
    arrays: list[Array] = []
    tree = dict(arguments)
    for key, value in tree.items():  # the usual values, without the cost of a call for each
        kind = type(value)
        if kind not in _SCALARS and not (kind is list and _SCALARS.issuperset(map(type, value))):
            tree[key] = _strip(value, (key,), table, arrays)
    return _message(marshal.dumps((call, tree, table), _MARSHAL), arrays), table


def unpack_request(message: Message, stream: BufferedReader[Any]) -> tuple[Any, Meta]:
    """New arguments each time, but for a large request's arrays, which are read the first time."""
    call, tree, table = marshal.loads(message[0])
    return call, _restore(tree, table, message, stream)


def pack_reply(reply: Meta) -> Message:
    table: Table = []
    arrays: list[Array] = []
    tree = _strip(reply, (), table, arrays)
    return _message(json.dumps((tree, table)).encode(), arrays)


def pack_array(array: Array) -> Message:
    """The usual reply, which says nothing but its `value`."""
    if array.nbytes > LARGE:
        return pack_reply({"status": "returned", "value": array})
    return _spell(array.dtype, array.shape), array.tobytes(), [], array.nbytes


def unpack_reply(message: Message, stream: BufferedReader[Any]) -> Any:
    """What either of those was given."""
    text, body, _, _ = message
    if text[:1] != b"[":
        return np.ndarray(*_unspell(text), body).copy()
    tree, table = json.loads(text)
    return _restore(tree, table, message, stream)


@lru_cache(4096)
def _spell(dtype: DType, shape: tuple[int, ...]) -> bytes:
    return " ".join([name_of(dtype), *map(str, shape)]).encode()


@lru_cache(4096)
def _unspell(text: bytes) -> tuple[tuple[int, ...], DType]:
    name, *shape = text.split()
    return tuple(map(int, shape)), dtype_named(name.decode())


def _strip(value: Any, path: tuple[Any, ...], table: Table, arrays: list[Array]) -> Any:
    """Plain data, with None for each array."""
    if isinstance(value, np.ndarray):
        table.append((path, name_of(value.dtype), value.shape, value.flags.writeable))
        arrays.append(value)
        return None
    if isinstance(value, (list, tuple)):
        return [_strip(each, (*path, key), table, arrays) for key, each in enumerate(value)]
    if isinstance(value, dict):
        return {key: _strip(each, (*path, key), table, arrays) for key, each in value.items()}
    # JSON gives a subclass's plain value, where marshal would give a NumPy scalar's bytes.
    return value if type(value) in _SCALARS else json.loads(json.dumps(value))


def _message(text: bytes, arrays: list[Array]) -> Message:
    if len(arrays) == 1 and arrays[0].nbytes <= LARGE:
        body = arrays[0].tobytes()
        return text, body, [], len(body)
    size = sum(array.nbytes for array in arrays)
    if size > LARGE:
        return text, b"", arrays, size
    return text, b"".join([array.tobytes() for array in arrays]), [], size


def _restore(tree: Any, table: Table, message: Message, stream: BufferedReader[Any]) -> Any:
    """Each array owns its memory, and so is aligned."""
    _, body, large, size = message
    at = 0
    for path, name, shape, writeable in table:
        if size <= LARGE:
            array = np.ndarray(shape, dtype_named(name), body, at).copy()
            at += array.nbytes
        else:
            if at == len(large):
                large.append(_read_array(stream, shape, name))
            array, at = large[at], at + 1
            if array.shape != tuple(shape) or name_of(array.dtype) != name:  # by the first call
                array = array.view(dtype_named(name)).reshape(shape)
            array.flags.writeable = True
        if not writeable:
            array.flags.writeable = False
        holder = tree
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = array
    return tree


def _read_array(stream: BufferedReader[Any], shape: tuple[int, ...], name: str) -> Array:
    array = np.empty(shape, dtype_named(name))
    for piece in pieces([array]):
        if stream.readinto(piece) < len(piece):
            raise EOFError
    return array


def pieces(arrays: Iterable[Array]) -> Iterator[memoryview]:
    """Their bytes in C order. A strided array is copied, a piece at a time."""
    for array in arrays:
        if array.flags.c_contiguous or array.nbytes <= PIECE:
            flat = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
            yield from (flat[start : start + PIECE] for start in range(0, len(flat), PIECE))
        elif rows := PIECE * len(array) // array.nbytes:
            yield from pieces(array[start : start + rows] for start in range(0, len(array), rows))
        else:
            yield from pieces(array)


def head(message: Message, flags: int = 0) -> bytes:
    """The whole of a small message. The `pieces` of a large one follow."""
    text, body, _, size = message
    return _HEAD.pack(_MAGIC, flags, len(text), size) + text + body


def receive(stream: BufferedReader[Any]) -> tuple[Message, int]:
    """With its flags. Raises EOFError when the stream ends first, and ValueError on garbage."""
    data = stream.read(_HEAD.size)
    if len(data) < _HEAD.size:
        raise EOFError
    magic, flags, length, size = _HEAD.unpack(data)
    if magic != _MAGIC:
        raise ValueError("not a message")
    text, body = stream.read(length), stream.read(size if size <= LARGE else 0)
    if len(text) < length or len(body) < size <= LARGE:
        raise EOFError
    return (text, body, [], size), flags
