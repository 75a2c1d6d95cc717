"""In the worker: one turn of timing, of an operator's function or of a deployed model."""

from __future__ import annotations

import contextlib
import ctypes
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from conformance.stopwatch import measure
from conformance.workers.deploying import MODEL_HOOK, model_path

if TYPE_CHECKING:
    from types import ModuleType

    from conformance.arrays import Array

# Names that no operator and no parameter can have.
TIME_CALL, TIME_MODEL, FUNCTION, PADDING = "(time call)", "(time model)", "(function)", "(padding)"
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # as glibc numbers them


def functions(module: ModuleType) -> dict[str, Any]:
    """Each gives the seconds, and whether the adapter marked its runtime's call."""
    return {TIME_CALL: partial(_call, module), TIME_MODEL: partial(_model, module)}


def _call(module: ModuleType, /, **arguments: Any) -> Array:
    own = {key: each for key, each in arguments.items() if key not in (FUNCTION, PADDING)}
    _keep_freed_memory()
    return np.array(measure(partial(getattr(module, arguments[FUNCTION]), **own)))


def _model(module: ModuleType, saved: dict[str, Any], feeds: dict[str, Array], **_: Array) -> Array:
    _keep_freed_memory()
    feeds = {name: np.require(each, requirements="W") for name, each in feeds.items()}
    with model_path(module, saved) as path:
        return np.array(measure(partial(getattr(module, MODEL_HOOK)(path), feeds)))


@cache
def _keep_freed_memory() -> None:
    """Else what lies on the heap decides whether every call faults its output's pages in again."""
    with contextlib.suppress(OSError, AttributeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, 32 << 20)  # the most that it takes
        mallopt(_TRIM_THRESHOLD, 1 << 30)
