"""Protocol buffers without their schema, so that a message is copied with every field as it is."""

from collections.abc import Iterable
from typing import Any, NamedTuple

_VARINT, _BYTES = 0, 2
_WIDTHS = {1: 8, 5: 4}  # of the wire types that have a fixed one


class Field(NamedTuple):
    number: int
    value: Any  # an integer, or bytes
    wire: int


def fields(data: bytes) -> list[Field]:
    """Raises ValueError."""
    found, place = [], 0
    while place < len(data):
        key, place = _read_varint(data, place)
        if (wire := key & 7) == _VARINT:
            number, place = _read_varint(data, place)
            found.append(Field(key >> 3, number, wire))
            continue
        size, place = _read_varint(data, place) if wire == _BYTES else (_WIDTHS.get(wire), place)
        if size is None or place + size > len(data):
            raise ValueError("a field is cut short")
        found.append(Field(key >> 3, data[place : place + size], wire))
        place += size
    return found


def values(message: Iterable[Field], number: int) -> list[Any]:
    return [each.value for each in message if each.number == number]


def field(number: int, value: int | str | bytes) -> Field:
    if isinstance(value, int):
        return Field(number, value % 2**64, _VARINT)
    return Field(number, value.encode() if isinstance(value, str) else value, _BYTES)


def encoded(*message: Field) -> bytes:
    parts = []
    for number, value, wire in message:
        size = _varint(len(value)) if wire == _BYTES else b""
        parts += [_varint(number << 3 | wire), size, _varint(value) if wire == _VARINT else value]
    return b"".join(parts)


def _read_varint(data: bytes, start: int) -> tuple[int, int]:
    number = 0
    for count, byte in enumerate(data[start : start + 10]):
        number |= (byte & 127) << 7 * count
        if byte < 128:
            return number, start + count + 1
    raise ValueError("a number is cut short")


def _varint(number: int) -> bytes:
    found = bytearray()
    while number > 127:
        found.append(number & 127 | 128)
        number >>= 7
    return bytes([*found, number])
