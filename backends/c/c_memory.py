"""Buffers that lie against memory which may not be touched."""

import ctypes
import math
import mmap
from collections.abc import Sequence

import numpy as np

from conformance.arrays import Array, DType, name_of

GUARD = 1 << 26  # address space only, so it can be wide enough for an index that is far off
_NO_ACCESS = 0
_WRITABLE = mmap.PROT_READ | mmap.PROT_WRITE

_libc = ctypes.CDLL(None)
_libc.mmap.restype = ctypes.c_void_p
_libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_long]
_libc.mprotect.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
_libc.munmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t]


def _protect(address: int, size: int, access: int) -> None:
    if _libc.mprotect(address, size, access):
        raise MemoryError("no room for a guarded buffer")


def make_readable(address: int) -> None:
    _protect(address - address % mmap.PAGESIZE, mmap.PAGESIZE, mmap.PROT_READ)


class Buffer:
    """Whole pages between two guards. The data fills them from one end; the rest is slack."""

    def __init__(self, name: str, shape: Sequence[int], dtype: DType) -> None:
        self.name, self.shape, self.dtype = name, tuple(shape), dtype
        self.size = math.prod(shape) * dtype.itemsize
        self._room = -(-self.size // mmap.PAGESIZE) * mmap.PAGESIZE
        self._mapped = self._room + 2 * GUARD
        flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
        self._base = _libc.mmap(None, self._mapped, _NO_ACCESS, flags, -1, 0)
        if self._base == ctypes.c_void_p(-1).value:
            raise MemoryError("no room for a guarded buffer")
        self._first = self.address = self._base + GUARD

    def close(self) -> None:
        _libc.munmap(self._base, self._mapped)

    def lay(self, data: Array | None, fill: int, at_end: bool, alignment: int) -> None:
        """`fill` is the byte for the slack, and for the data if there is none."""
        slack = self._room - self.size
        self.address = self._first + (slack - slack % alignment) * at_end
        _protect(self._first, self._room, _WRITABLE)
        ctypes.memset(self._first, fill, self._room)
        if data is not None:
            ctypes.memmove(self.address, data.tobytes(), self.size)

    def make_read_only(self) -> None:
        _protect(self._first, self._room, mmap.PROT_READ)

    def array(self) -> Array:
        data = ctypes.string_at(self.address, self.size)
        return np.frombuffer(data, self.dtype).reshape(self.shape)

    def changed_slack(self, fill: int) -> int | None:
        """The address of a byte beside the data that is no longer `fill`."""
        end = self.address + self.size
        for start, stop in ((end, self._first + self._room), (self._first, self.address)):
            if rest := ctypes.string_at(start, stop - start).lstrip(bytes([fill])):
                return stop - len(rest)
        return None

    def surrounds(self, address: int) -> bool:
        return 0 <= address - self._base < self._mapped

    def holds(self, address: int) -> bool:
        return 0 <= address - self.address < self.size

    def place(self, address: int) -> str:
        element = (address - self.address) // self.dtype.itemsize
        if self.holds(address):
            return f"{self}, at {[int(i) for i in np.unravel_index(element, self.shape)]}"
        side = "before the start" if element < 0 else "past the end"
        return f"{side} of {self}, at element {element} of {math.prod(self.shape)}"

    def __str__(self) -> str:
        return f"the {self.name} ({name_of(self.dtype)} {list(self.shape)})"
