"""A shared library that implements conformance_kernels.h. Strided inputs are copied to dense."""

import mmap
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from c_generic import Kernels
from c_library import Library
from c_operations import INFER, Operation, generic_function, may_be_kernel
from c_poison import NAN, Call, Outputs, call_twice
from c_requests import Request, adapter_functions

from conformance.arrays import Array, fingerprint
from conformance.stopwatch import is_timing
from conformance.workers.spelling import GRAD

_find: Callable[[str], Any] | None = None
_held: dict[str, Outputs] = {}


def setup(path: str, alignment: int = 1) -> dict[str, str]:
    global _find
    if not sys.platform.startswith("linux"):
        raise ImportError("guard pages need Linux; elsewhere, use `conformance export`")
    if type(alignment) is not int or alignment < 1 or mmap.PAGESIZE % alignment:
        raise ImportError(f"alignment must be a power of two, at most {mmap.PAGESIZE}")
    library = Library(path, alignment)
    globals().update(adapter_functions(partial(_answer_request, library), library.functions))
    _find = cache(partial(_kernels, library, alignment))
    return library.set_up()


def __getattr__(name: str) -> Callable[..., Any]:
    """An operator that has no function of its own in the library may have a kernel by its name."""
    kernels = _find(name) if _find and may_be_kernel(name) else None
    if not kernels:
        raise AttributeError(name)
    return generic_function(partial(_answer_operation, kernels), name)


def _kernels(library: Library, alignment: int, name: str) -> Kernels | None:
    if not (run := library.find(name)):
        return None
    return Kernels(run, None if name.endswith(GRAD) else library.find(name + INFER), alignment)


def _answer_request(library: Library, request: Request) -> Array:
    return _outputs(partial(library.call, request), request, request.function)[0]


def _answer_operation(kernels: Kernels, operation: Operation) -> list[Array]:
    return _outputs(partial(kernels.call, operation), operation, operation.name)


def _outputs(call: Call, asked: Request | Operation, function: str) -> list[Array]:
    """Every call is made twice. The second answers the repeat, so both are judged."""
    if is_timing():
        return list(call(NAN, False).values())  # each buffer starts a page, and so is aligned
    inputs = [*asked.inputs], fingerprint(asked.inputs.values())
    with np.printoptions(threshold=sys.maxsize, floatmode="unique"):
        key = repr({**vars(asked), "inputs": inputs})
    found = _held.get(key)
    _held.clear()
    if found is None:
        found, _held[key] = call_twice(call, function.endswith(GRAD))
    return list(found.values())
