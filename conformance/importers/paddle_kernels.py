"""Calls that state a graph's node: `paddle._C_ops` by position, and old operators by name."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from conformance.importers.found import Found, expressible
from conformance.importers.nodes import Node, translated
from conformance.importers.paddle_fields import CURRENT, KINDS, argument_letters, old_kind
from conformance.importers.paddle_nodes import TABLE, table
from conformance.ops.registry import Operators

KERNELS = {name: list(kernel.order) for name, kernel in CURRENT.items()}


def bind_kernel(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Found:
    # A release that takes one argument more or less may have moved the others.
    known = len(args) == len(KERNELS[name]) and all(v is None for v in kwargs.values())
    expressible(known, f"_C_ops.{name} is not given its {len(KERNELS[name])} arguments by position")
    stated = zip(KERNELS[name], args, strict=True)
    node = Node(name, {key: value for key, value in stated if value is not None})
    method = node.given("interp_method", default="")
    fits = name in (f"{method}_interp", "interp_antialias") or not method
    expressible(fits, f"_C_ops.{name} is given another interp_method")
    return translated(TABLE[name], node)


def old_operators(operators: Operators) -> dict[str, list[str]]:
    """Those that become cases, each with the letters of the fields whose values it needs."""
    own = {name: op for name, op in operators.items() if op.source}
    found = {
        name: [each.replace("_", "").lower() for each in op.params if each not in op.inputs]
        for name, op in own.items()
    }
    return found | {
        name: argument_letters(old_kind(name)) for name in KINDS if old_kind(name) in KINDS
    }


def bind_old(op_type: str, fields: Mapping[str, Any], operators: Operators) -> Found:
    node = Node(old_kind(op_type), fields)
    method = node.given("interp_method", default="")
    fits = not method or op_type.startswith((f"{method}_interp", "interp_antialias"))
    expressible(fits, f"{op_type} is given another interp_method")
    return translated(table(operators)[node.kind], node)


def family(name: str) -> str:
    """What the name of a function shares with that of the kernel that does its work."""
    shared = re.search("unpool|pool|interp|pad|conv2d$|^split", name)
    return shared[0] if shared else name.removesuffix("_")
