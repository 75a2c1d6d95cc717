"""conformance_kernels.h in ctypes: loading a library, and one guarded call of it."""

import ctypes
import math
import mmap
import re
from collections.abc import Mapping
from contextlib import ExitStack, closing
from ctypes import POINTER, c_char, c_char_p, c_double, c_int32, c_int64, c_void_p
from typing import Any

from c_faults import MemoryFault, run_native
from c_memory import Buffer
from c_requests import FUNCTIONS, Fault, Refused, Request

from conformance.arrays import Array, name_of
from conformance.stopwatch import timed
from conformance.workers.spelling import meant

ABI = 1
MESSAGE_SIZE = 256
OK, UNSUPPORTED, REFUSED, FAILED = range(4)
# The header numbers these from 1.
DTYPES = (
    *("float16", "bfloat16", "float32", "float64", "uint8", "int8", "int16", "int32", "int64"),
    *("bool", "complex64", "complex128"),
)
MODES = ("nearest", "linear", "cubic", "area")
ENTRIES = (*FUNCTIONS, "setup")
# A name that starts as ours do, or nearly. A C++ compiler puts _Z and its length before it.
_SYMBOL = re.compile(rb"onf\w{6,99}\0")
_OURS = re.compile(r"(?:_Z(\d+))?([cC]onf[a-z]*m[a-z]*_\w+)")


class _Tensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("shape", POINTER(c_int64)),
        ("count", c_int64),
        *((name, c_int32) for name in ("rank", "dtype", "item_size")),
    )


class _Call(ctypes.Structure):
    _fields_ = (
        ("message", POINTER(c_char)),
        *((name, POINTER(_Tensor)) for name in ("input", "output", "indices")),
        ("ratios", POINTER(c_double)),
        *((name, c_int32) for name in ("mode", "channels_last", "align_corners", "align_mode")),
        *((name, c_int32) for name in ("antialias", "inplace")),
    )


class _Info(ctypes.Structure):
    _fields_ = (("message", POINTER(c_char)), ("version", c_char_p), ("device", c_char_p))


class Library:
    def __init__(self, path: str, alignment: int) -> None:
        self._alignment = alignment
        self._library = run_native(lambda: ctypes.CDLL(path))
        if not hasattr(self._library, "conformance_abi"):
            raise ImportError(
                f"{path} does not export conformance_abi(). Include conformance_kernels.h and add "
                "`int conformance_abi(void) { return CONFORMANCE_ABI; }`"
            )
        if not 1 <= (abi := run_native(self._library.conformance_abi)) <= ABI:
            raise ImportError(
                f"{path} was built for ABI {abi}, and this release knows up to {ABI}. Upgrade it, "
                "or rebuild against its header"
            )
        self.functions = [f for f in FUNCTIONS if hasattr(self._library, f"conformance_{f}")]
        self._check_names(path)
        if not self.functions:
            names = ", ".join(f"conformance_{name}" for name in FUNCTIONS)
            raise ImportError(f"{path} exports none of {names}")

    def _check_names(self, path: str) -> None:
        """Only the header's names are looked up, so a function under another would go unjudged."""
        present = [each for each in ENTRIES if hasattr(self._library, f"conformance_{each}")]
        faults = [
            fault
            for symbol in sorted(_symbols(path))
            if hasattr(self._library, symbol) and (fault := _slip(symbol, present))
        ]
        if faults:
            raise ImportError("\n".join(f"{path} exports {fault}" for fault in faults))

    def set_up(self) -> dict[str, str]:
        message = ctypes.create_string_buffer(MESSAGE_SIZE)
        info, hook = _Info(message), getattr(self._library, "conformance_setup", lambda info: OK)
        if (status := run_native(lambda: hook(ctypes.byref(info)))) != OK:
            raise ImportError(f"conformance_setup() returned {status}: {_text(message.value)}")
        facts = {"version": info.version, "device": info.device}
        return {key: _text(fact) for key, fact in facts.items() if fact}

    def call(self, request: Request, poison: int, at_end: bool) -> Array:
        """One call, with every buffer's end, or else its start, against a guard."""
        x, inplace = request.inputs["input"], request.flags.get("inplace")
        with ExitStack() as stack:
            output = stack.enter_context(closing(Buffer("output", request.out_shape, x.dtype)))
            output.lay(x if inplace else None, poison, at_end, self._alignment)
            buffers, tensors = [output], {"output": _tensor(output, output.shape)}
            if inplace:
                tensors["input"] = _tensor(output, x.shape)
            for name, array in () if inplace else request.inputs.items():
                buffer = stack.enter_context(closing(Buffer(name, array.shape, array.dtype)))
                buffer.lay(array, poison, at_end, self._alignment)
                buffer.make_read_only()
                buffers.append(buffer)
                tensors[name] = _tensor(buffer, array.shape)
            message = ctypes.create_string_buffer(MESSAGE_SIZE)
            call = _call(request, tensors, message)
            function = getattr(self._library, f"conformance_{request.function}")
            status = run_native(lambda: timed(lambda: function(ctypes.byref(call))), buffers)
            if address := output.changed_slack(poison):
                raise MemoryFault(output, address, wrote=True)
            _check(status, function.__name__, _text(message.value))
            return output.array()


def _symbols(path: str) -> set[str]:
    """The file's strings that may be meant as our names. The loader knows which are exported."""
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        found = (data[max(each.start() - 8, 0) : each.end() - 1] for each in _SYMBOL.finditer(data))
        return {each.rpartition(b"\0")[2].decode("ascii", "ignore") for each in found}


def _slip(symbol: str, present: list[str]) -> str:
    if not (match := _OURS.fullmatch(symbol)):
        return ""
    name = match[2][: int(match[1])] if match[1] else symbol
    entry = name.partition("_")[2].replace("interpolate", "resize")  # as an adapter calls them
    entry = re.sub(r"max_unpool(\dd)?", "unpool", entry)
    names = [entry] if entry in ENTRIES else meant(entry, ENTRIES, present)
    if not names or names[0] in present:
        return ""
    if name == f"conformance_{names[0]}":
        return f"{name}() with C++ linkage; include the header, and use its signature exactly"
    return (
        f"{name}(), which is never called; did you mean conformance_{names[0]}? "
        "If it is a helper, make it static or give it another prefix"
    )


def _tensor(buffer: Buffer, shape: tuple[int, ...]) -> Any:
    lengths, dtype = (c_int64 * len(shape))(*shape), DTYPES.index(name_of(buffer.dtype)) + 1
    return ctypes.pointer(
        _Tensor(buffer.address, lengths, math.prod(shape), len(shape), dtype, buffer.dtype.itemsize)
    )


def _call(request: Request, tensors: Mapping[str, Any], message: Any) -> _Call:
    call = _Call(message, **tensors, **request.flags)
    if request.mode:
        call.mode = MODES.index(request.mode) + 1
        call.ratios = (c_double * len(request.ratios))(*request.ratios)
    return call


def _text(said: bytes) -> str:
    return said.decode(errors="replace")


def _check(status: int, function: str, message: str) -> None:
    if status == UNSUPPORTED:
        raise NotImplementedError(message or f"{function}() gives no reason")
    if status == REFUSED:
        raise Refused(message or f"{function}() gives no reason")
    if status != OK:
        what = "failed" if status == FAILED else f"returned {status}, which is no status"
        raise DeviceFault("error", f"{function}() {what}{message and ': '}{message}")


class DeviceFault(Fault, OSError):
    """An OSError, so that the worker is replaced: its device may be in any state."""
