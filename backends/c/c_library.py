"""Loading a library, and one guarded call of its resizing, unpooling or reshaping."""

import ctypes
import mmap
import re
from collections.abc import Mapping
from contextlib import ExitStack, closing
from ctypes import c_char_p, c_double, c_void_p
from typing import Any

from c_faults import MemoryFault, run_native
from c_header import (
    ABI,
    MESSAGE_SIZE,
    MODES,
    OK,
    Call,
    Info,
    Kernel,
    check_status,
    tensor_in,
    text_of,
)
from c_memory import Buffer
from c_requests import FUNCTIONS, Request

from conformance.arrays import Array
from conformance.stopwatch import timed
from conformance.workers.spelling import meant

FIND_SINCE = 2  # an older library may have a helper of that name
# A name that starts as ours do, or nearly. A C++ compiler puts _Z and its length before it.
_SYMBOL = re.compile(rb"onf\w{6,99}\0")
_OURS = re.compile(r"(?:_Z(\d+))?([cC]onf[a-z]*m[a-z]*_\w+)")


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
        entries = [*FUNCTIONS, *["find"] * (abi >= FIND_SINCE)]
        self._check_names(path, [*entries, "setup"])
        self._find = getattr(self._library, "conformance_find", None) if "find" in entries else None
        if self._find:
            self._find.argtypes, self._find.restype = [c_char_p], c_void_p
        elif not self.functions:
            names = ", ".join(f"conformance_{name}" for name in entries)
            raise ImportError(f"{path} exports none of {names}")

    def _check_names(self, path: str, entries: list[str]) -> None:
        """Only the header's names are looked up, so a function under another would go unjudged."""
        present = [each for each in entries if hasattr(self._library, f"conformance_{each}")]
        faults = [
            fault
            for symbol in sorted(_symbols(path))
            if hasattr(self._library, symbol) and (fault := _slip(symbol, entries, present))
        ]
        if faults:
            raise ImportError("\n".join(f"{path} exports {fault}" for fault in faults))

    def set_up(self) -> dict[str, str]:
        message = ctypes.create_string_buffer(MESSAGE_SIZE)
        info, hook = Info(message), getattr(self._library, "conformance_setup", lambda info: OK)
        if (status := run_native(lambda: hook(ctypes.byref(info)))) != OK:
            raise ImportError(f"conformance_setup() returned {status}: {text_of(message.value)}")
        facts = {"version": info.version, "device": info.device}
        return {key: text_of(fact) for key, fact in facts.items() if fact}

    def find(self, name: str) -> Any:
        """The kernel of this name, or None."""
        find = self._find
        address = find and run_native(lambda: find(name.encode()))
        return Kernel(address) if address else None

    def call(self, request: Request, poison: int, at_end: bool) -> dict[str, Array]:
        """One call, with every buffer's end, or else its start, against a guard."""
        x, inplace = request.inputs["input"], request.flags.get("inplace")
        with ExitStack() as stack:
            output = stack.enter_context(closing(Buffer("output", request.out_shape, x.dtype)))
            output.lay(x if inplace else None, poison, at_end, self._alignment)
            buffers, tensors = [output], {"output": tensor_in(output, output.shape)}
            if inplace:
                tensors["input"] = tensor_in(output, x.shape)
            for name, array in () if inplace else request.inputs.items():
                buffer = stack.enter_context(closing(Buffer(name, array.shape, array.dtype)))
                buffer.lay(array, poison, at_end, self._alignment)
                buffer.make_read_only()
                buffers.append(buffer)
                tensors[name] = tensor_in(buffer, array.shape)
            message = ctypes.create_string_buffer(MESSAGE_SIZE)
            call = _call(request, tensors, message)
            function = getattr(self._library, f"conformance_{request.function}")
            status = run_native(lambda: timed(lambda: function(ctypes.byref(call))), buffers)
            if address := output.changed_slack(poison):
                raise MemoryFault(output, address, wrote=True)
            check_status(status, function.__name__, text_of(message.value))
            return {output.name: output.array()}


def _symbols(path: str) -> set[str]:
    """The file's strings that may be meant as our names. The loader knows which are exported."""
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        found = (data[max(each.start() - 8, 0) : each.end() - 1] for each in _SYMBOL.finditer(data))
        return {each.rpartition(b"\0")[2].decode("ascii", "ignore") for each in found}


def _slip(symbol: str, entries: list[str], present: list[str]) -> str:
    if not (match := _OURS.fullmatch(symbol)):
        return ""
    name = match[2][: int(match[1])] if match[1] else symbol
    entry = name.partition("_")[2].replace("interpolate", "resize")  # as an adapter calls them
    entry = re.sub(r"max_unpool(\dd)?", "unpool", entry)
    names = [entry] if entry in entries else meant(entry, entries, present)
    if not names or names[0] in present:
        return ""
    if name == f"conformance_{names[0]}":
        return f"{name}() with C++ linkage; include the header, and use its signature exactly"
    return (
        f"{name}(), which is never called; did you mean conformance_{names[0]}? "
        "If it is a helper, make it static or give it another prefix"
    )


def _call(request: Request, tensors: Mapping[str, Any], message: Any) -> Call:
    call = Call(message, **tensors, **request.flags)
    if request.mode:
        call.mode = MODES.index(request.mode) + 1
        call.ratios = (c_double * len(request.ratios))(*request.ratios)
    return call
