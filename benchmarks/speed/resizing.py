"""An adapter for red.py: the compiled reference, with the option `fault` planted in it."""

from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.ops.operator import Invalid, Unjudged
from conformance.ops.resize import INTERPOLATE

__all__ = ["interpolate", "interpolate_grad"]
_planted = {"fault": "right"}


def setup(fault: str = "right") -> None:
    """`right`; `constant`, which no cause explains; or the name of a cause."""
    _planted["fault"] = fault


def _answer(define: Any, arguments: dict[str, Any], *dout: Array) -> Array:
    fault, call = _planted["fault"], INTERPOLATE.call(arguments)
    if fault not in ("right", "constant"):
        call = replace(call, causes={fault: True})
    try:
        with np.errstate(all="ignore"):
            allowed = define(call, *dout)
            out = (getattr(allowed, "quickest", None) or (lambda: allowed.value))()
    except (Invalid, Unjudged) as refusal:
        raise ValueError(str(refusal)) from None
    return np.full_like(out, 7.123) if fault == "constant" else out


def interpolate(via: str = "function", **arguments: Any) -> Array:
    return _answer(INTERPOLATE.forward, arguments)


def interpolate_grad(dout: Array, via: str = "function", **arguments: Any) -> Array:
    return _answer(INTERPOLATE.gradient, arguments, dout)
