"""A conformance suite for deep-learning kernels.

The names in `__all__` are the public Python interface: what an operator of your own is made of.
Every submodule is private.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conformance.ops.allowed import AnyOf, Exact, Interval
    from conformance.ops.operator import Call, Cause, Invalid, Operator, Param, Slot

__version__ = "0.1.0"
__all__ = ["AnyOf", "Call", "Cause", "Exact", "Interval", "Invalid", "Operator", "Param", "Slot"]


def __getattr__(name: str) -> Any:
    # pytest imports this package in every project, so NumPy must not load with it.
    if name not in __all__:
        raise AttributeError(f"module 'conformance' has no attribute {name!r}")
    home = "allowed" if name in ("AnyOf", "Exact", "Interval") else "operator"
    return getattr(importlib.import_module(f"conformance.ops.{home}"), name)
