"""A shared library that implements conformance_kernels.h. Strided inputs are copied to dense."""

import mmap
import sys
from functools import partial
from typing import Any

from c_library import Library
from c_poison import NAN, call_twice
from c_requests import Request, adapter_functions

from conformance.arrays import Array, fingerprint
from conformance.stopwatch import is_timing


def setup(path: str, alignment: int = 1) -> dict[str, str]:
    if not sys.platform.startswith("linux"):
        raise ImportError("guard pages need Linux; elsewhere, use `conformance export`")
    if type(alignment) is not int or alignment < 1 or mmap.PAGESIZE % alignment:
        raise ImportError(f"alignment must be a power of two, at most {mmap.PAGESIZE}")
    library = Library(path, alignment)
    globals().update(adapter_functions(partial(_answer, library, {}), library.functions))
    return library.set_up()


def _answer(library: Library, held: dict[Any, Array], request: Request) -> Array:
    """Every call is made twice. The second output answers the repeat, so both are judged."""
    if is_timing():
        return library.call(request, NAN, False)  # each buffer starts a page, and so is aligned
    key = repr({**vars(request), "inputs": fingerprint(request.inputs.values())})
    second = held.get(key)
    held.clear()
    if second is not None:
        return second
    first, held[key] = call_twice(partial(library.call, request), "grad" in request.function)
    return first
