"""A conformance suite for deep-learning kernels.

The names in `__all__` are the public Python interface. Every submodule but `formulas` is private.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conformance.api import call_of, check, load_cases, run
    from conformance.errors import UsageError
    from conformance.ops.allowed import AnyOf, Exact, Interval
    from conformance.ops.operator import Call, Cause, Invalid, Operator, Param, Slot
    from conformance.stopwatch import is_timing, timed
    from conformance.values import Case, Failure, Result, Run

__version__ = "0.1.0"
__all__ = [
    "AnyOf",
    "Call",
    "Case",
    "Cause",
    "Exact",
    "Failure",
    "Interval",
    "Invalid",
    "Operator",
    "Param",
    "Result",
    "Run",
    "Slot",
    "UsageError",
    "call_of",
    "check",
    "is_timing",
    "load_cases",
    "run",
    "timed",
]
_HOMES = ("stopwatch", "errors", "values", "ops.allowed", "ops.operator", "api")  # lightest first


def __getattr__(name: str) -> Any:
    # pytest imports this package in every project, so NumPy must not load with it.
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := importlib.import_module(f"conformance.{home}"), name):
            return getattr(module, name)
    raise AttributeError(f"module 'conformance' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
