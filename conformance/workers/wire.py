"""Messages between client and worker: JSON, then the bytes of its arrays. Nothing is pickled.

A small message is one string of bytes. A large one is written from its arrays' own memory, and
read straight into new arrays.
"""

from __future__ import annotations

import json
import struct
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from conformance.arrays import dtype_named, name_of

if TYPE_CHECKING:
    from collections.abc import Iterator
    from io import BufferedIOBase

    from conformance.arrays import Array

    Meta = dict[str, Any]

LARGE = 1 << 20  # bytes of arrays in one message
PIECE = 1 << 22
MORE, LAST = 1, 2  # flags: the reply goes on in another message; the sender will take no more
COUNT = struct.Struct("<I")  # of the requests that follow
_HEAD = struct.Struct("<4sBQQ")
_MAGIC = b"\xc0nf\x01"  # so that what an adapter writes to the wrong file is not taken for a size
_ARRAY = "\0"


class Message(NamedTuple):
    text: bytes
    body: bytes  # empty in a large message
    arrays: list[Array]  # empty in a small one
    size: int  # of the body or the arrays

    def head(self, flags: int = 0) -> bytes:
        """The whole of a small message."""
        return _HEAD.pack(_MAGIC, flags, len(self.text), self.size) + self.text + self.body

    def tail(self) -> Iterator[memoryview]:
        for array in self.arrays:
            yield from pieces(array)


def pieces(array: Array) -> Iterator[memoryview]:
    """Its bytes in C order. A strided array is copied, a piece at a time."""
    if array.flags.c_contiguous or array.nbytes <= PIECE:
        flat = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
        for start in range(0, len(flat), PIECE):
            yield flat[start : start + PIECE]
    elif rows := PIECE * len(array) // array.nbytes:
        for start in range(0, len(array), rows):
            yield from pieces(array[start : start + rows])
    else:
        for row in array:
            yield from pieces(row)


class Codec:
    """One for each end, since JSON's coders cost more to make than to use."""

    def __init__(self) -> None:
        self.types: set[str] = set()  # of the arrays in the last message encoded
        self._arrays: list[Array] = []
        self._body: bytes | None = None
        self._at = 0
        self._encode = json.JSONEncoder(
            default=self._describe, check_circular=False, separators=(",", ":")
        ).encode
        self._decode = json.JSONDecoder(object_hook=self._revive).raw_decode

    def encode(self, value: Any) -> Message:
        self._arrays, self._at, self.types = [], 0, set()
        text = self._encode(value).encode()
        arrays, self._arrays = self._arrays, []
        if self._at > LARGE:
            return Message(text, b"", arrays, self._at)
        return Message(text, b"".join([array.tobytes() for array in arrays]), [], self._at)

    def _describe(self, array: Any) -> Meta:
        if not isinstance(array, np.ndarray):
            raise TypeError(f"{type(array).__name__} cannot be sent")
        name = name_of(array.dtype)
        self.types.add(name)
        self._arrays.append(array)
        self._at += array.nbytes
        return {_ARRAY: (name, array.shape, array.flags.writeable)}

    def receive(self, stream: BufferedIOBase) -> tuple[Any, int, Message]:
        """The value, its flags, and the message. Raises EOFError when the stream ends first."""
        magic, flags, length, size = _HEAD.unpack(read(stream, _HEAD.size))
        if magic != _MAGIC:
            raise ValueError("not a message")
        text = read(stream, length)
        if size <= LARGE:
            message = Message(text, read(stream, size), [], size)
            return self.decode(message), flags, message
        message = Message(text, b"", [], size)
        value = self.decode(message)  # which makes the arrays, still empty
        for array in message.arrays:
            writeable, array.flags.writeable = array.flags.writeable, True
            for piece in pieces(array):
                if stream.readinto(piece) < len(piece):
                    raise EOFError
            array.flags.writeable = writeable
        return value, flags, message

    def decode(self, message: Message) -> Any:
        """A new copy of the value, with arrays that own their memory; a large one's are shared."""
        self._body, self._at = None if message.size > LARGE else message.body, 0
        self._arrays = message.arrays
        try:
            return self._decode(message.text.decode())[0]
        finally:
            self._arrays = []

    def _revive(self, mapping: Meta) -> Any:
        if _ARRAY not in mapping:
            return mapping
        name, shape, writeable = mapping[_ARRAY]
        array: Array
        if self._body is not None:
            array = np.ndarray(shape, dtype_named(name), self._body, self._at).copy()
            self._at += array.nbytes
        else:
            if self._at == len(self._arrays):
                self._arrays.append(np.empty(shape, dtype_named(name)))
            array = self._arrays[self._at]
            self._at += 1
        if not writeable:
            array.flags.writeable = False
        return array


def read(stream: BufferedIOBase, count: int) -> bytes:
    data = stream.read(count)
    if len(data) < count:
        raise EOFError
    return data
