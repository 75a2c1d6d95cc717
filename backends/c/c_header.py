"""The numbers and structs of conformance_kernels.h, in ctypes."""

import ctypes
import math
from ctypes import CFUNCTYPE, POINTER, c_char, c_char_p, c_double, c_int, c_int32, c_int64, c_void_p
from typing import Any

from c_memory import Buffer
from c_requests import Fault, Refused

from conformance.arrays import name_of

ABI = 2
MESSAGE_SIZE = 256
OK, UNSUPPORTED, REFUSED, FAILED = range(4)
# The header numbers these from 1.
DTYPES = (
    *("float16", "bfloat16", "float32", "float64", "uint8", "int8", "int16", "int32", "int64"),
    *("bool", "complex64", "complex128"),
)
MODES = ("nearest", "linear", "cubic", "area")


class Tensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("shape", POINTER(c_int64)),
        ("count", c_int64),
        *((name, c_int32) for name in ("rank", "dtype", "item_size")),
    )


class Call(ctypes.Structure):
    _fields_ = (
        ("message", POINTER(c_char)),
        *((name, POINTER(Tensor)) for name in ("input", "output", "indices")),
        ("ratios", POINTER(c_double)),
        *((name, c_int32) for name in ("mode", "channels_last", "align_corners", "align_mode")),
        *((name, c_int32) for name in ("antialias", "inplace")),
    )


class Info(ctypes.Structure):
    _fields_ = (("message", POINTER(c_char)), ("version", c_char_p), ("device", c_char_p))


class Operand(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("tensor", POINTER(Tensor)))


class Attribute(ctypes.Structure):
    _fields_ = (
        *((name, c_char_p) for name in ("name", "word")),
        *((name, c_void_p) for name in ("numbers", "integers")),
        ("shape", POINTER(c_int64)),
        ("count", c_int64),
        *((name, c_int32) for name in ("rank", "tensor_dtype")),
    )


Declare = CFUNCTYPE(c_int, c_int32, c_int32, POINTER(c_int64))


class Operation(ctypes.Structure):
    _fields_ = (
        ("message", POINTER(c_char)),
        ("name", c_char_p),
        ("inputs", POINTER(POINTER(Operand))),
        ("attributes", POINTER(POINTER(Attribute))),
        ("outputs", POINTER(POINTER(Operand))),
        *((name, c_int32) for name in ("input_count", "attribute_count", "output_count")),
        ("declare", Declare),
    )


Kernel = CFUNCTYPE(c_int, POINTER(Operation))


def tensor_in(buffer: Buffer, shape: tuple[int, ...]) -> Any:
    lengths, dtype = (c_int64 * len(shape))(*shape), DTYPES.index(name_of(buffer.dtype)) + 1
    return ctypes.pointer(
        Tensor(buffer.address, lengths, math.prod(shape), len(shape), dtype, buffer.dtype.itemsize)
    )


def text_of(said: bytes) -> str:
    return said.decode(errors="replace")


def check_status(status: int, function: str, message: str) -> None:
    if status == UNSUPPORTED:
        raise NotImplementedError(message or f"{function}() gives no reason")
    if status == REFUSED:
        raise Refused(message or f"{function}() gives no reason")
    if status != OK:
        what = "failed" if status == FAILED else f"returned {status}, which is no status"
        raise DeviceFault("error", f"{function}() {what}{message and ': '}{message}")


class DeviceFault(Fault, OSError):
    """An OSError, so that the worker is replaced: its device may be in any state."""
