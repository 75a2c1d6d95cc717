"""Messages between processes: JSON, with the bytes of arrays after it. Nothing is pickled."""

import json
import math
import struct
from typing import IO, Any

import numpy as np

from conformance.arrays import dtype_named, name_of

Meta = dict[str, Any]
SCRATCH = "CONFORMANCE_SCRATCH"  # names a folder that lasts as long as the host
_SIZES = struct.Struct("<QQ")


def send(stream: IO[bytes], meta: Meta, body: bytes = b"") -> None:
    text = json.dumps(meta).encode()
    stream.write(_SIZES.pack(len(text), len(body)) + text)
    stream.write(body)
    stream.flush()


def receive(stream: IO[bytes]) -> tuple[Meta, bytes]:
    """Raises EOFError when the other side has gone."""

    def read(count: int) -> bytes:
        data = stream.read(count)
        if len(data) < count:
            raise EOFError
        return data

    text_size, body_size = _SIZES.unpack(read(_SIZES.size))
    return json.loads(read(text_size)), read(body_size)


def pack(value: Any) -> tuple[Any, bytes]:
    """A tree for JSON, and the bytes that its arrays point into."""
    blobs: list[bytes] = []

    def walk(item: Any) -> Any:
        if isinstance(item, np.ndarray):
            start = sum(map(len, blobs))
            blobs.append(item.tobytes())
            return {"array": [name_of(item.dtype), item.shape, start, item.flags.writeable]}
        if isinstance(item, dict):
            return {"map": {str(key): walk(each) for key, each in item.items()}}
        return [walk(each) for each in item] if isinstance(item, list | tuple) else item

    return walk(value), b"".join(blobs)


def unpack(tree: Any, body: bytes) -> Any:
    """The value again, with arrays that own their memory."""
    if isinstance(tree, list):
        return [unpack(each, body) for each in tree]
    if not isinstance(tree, dict):
        return tree
    if "map" in tree:
        return {key: unpack(each, body) for key, each in tree["map"].items()}
    name, shape, start, writeable = tree["array"]
    array = np.frombuffer(body, dtype_named(name), math.prod(shape), start).reshape(shape).copy()
    array.flags.writeable = writeable
    return array
