"""The reference as a backend: one function for each operator that is loaded."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

import conformance
from conformance.ops.operator import Call, Invalid, Operator, Unjudged
from conformance.ops.registry import load_operators


def setup(operators: list[str]) -> dict[str, str]:
    for op in load_operators(operators).values():
        globals()[op.name] = _function(op, op.forward)
        if op.gradient:
            globals()[f"{op.name}_grad"] = _function(op, op.gradient)
    return {"version": conformance.__version__, "device": "cpu"}


def _function(op: Operator, define: Callable[..., Any]) -> Callable[..., Any]:
    def function(via: str = "function", **arguments: Any) -> Any:
        inputs = {name: arguments.pop(name) for name in op.inputs}
        dout = [arguments.pop("dout")] if "dout" in arguments else []
        try:
            with np.errstate(all="ignore"):
                allowed = define(Call(inputs, arguments), *dout)
        except Invalid as invalid:
            raise ValueError(op.rules.get(invalid.rule, invalid.rule)) from None
        except Unjudged as unjudged:
            raise ValueError(str(unjudged)) from None
        if isinstance(allowed, Mapping):
            return {name: each.value for name, each in allowed.items()}
        return allowed.value

    return function
