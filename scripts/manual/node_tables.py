"""Which nodes of ONNX and Paddle become which operators, from the tables of the importers.

Where a function reads a node, its source says which operators it may return.
"""

import ast
import fnmatch
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from tables import code, show

from conformance.importers import onnx_nodes, paddle_nodes
from conformance.importers.onnx_rows import rows_of
from conformance.importers.paddle_fields import KINDS
from conformance.ops.registry import shipped_operators

_MAKERS = ("Found", "Rearranged", "regrouped", "read_as")  # each takes an operator's name first
# These share a reader with other nodes, and take only some of its branches.
_ONLY = {
    "interp_antialias": "interpolate",
    "max_pool2d_with_index": "*max_pool2d",
    "max_pool3d_with_index": "*max_pool3d",
}


def onnx() -> None:
    pairs = [(row.target, op.name) for op, row in rows_of(shipped_operators())]
    for family in onnx_nodes.FAMILIES:
        pairs += [(kind, op) for kind, reader in family.CODE.items() for op in _operators(reader)]
    _show("ONNX", pairs, lambda kind, op: kind.lower() == op.replace("_", ""))


def paddle() -> None:
    pairs = [
        (kind, op)
        for kind, kernel in KINDS.items()
        if not kind.endswith(("_", "_v1")) and not kind.startswith("old_")  # names of our own
        for op in _operators(paddle_nodes.reader_of(kernel.name))
        if fnmatch.fnmatch(op, _ONLY.get(kind, "*"))
    ]
    _show("Paddle", pairs, str.__eq__)


def _show(title: str, pairs: Iterable[tuple[str, str]], alike: Callable[[str, str], bool]) -> None:
    by_kind: dict[str, set[str]] = {}
    for kind, op in sorted(pairs):
        by_kind.setdefault(kind, set()).add(op)
    same = "the operator of that name"
    rows: dict[str, list[str]] = {same: []}
    for kind, ops in by_kind.items():
        becomes = same if all(alike(kind, op) for op in ops) else code(sorted(ops))
        rows.setdefault(becomes, []).append(kind)
    show([f"{title} node", "becomes one of"], ((code(kinds), ops) for ops, kinds in rows.items()))


def _operators(reader: Callable[..., Any]) -> list[str]:
    function, given = (reader.func, reader.args) if isinstance(reader, partial) else (reader, ())
    bound = dict(zip(inspect.signature(function).parameters, given, strict=False))
    patterns = given[:1] if function.__name__ in _MAKERS else _patterns(function, bound)
    found = [op for each in patterns for op in fnmatch.filter(shipped_operators(), each)]
    if not found:
        raise ValueError(f"the source of {function.__qualname__} names no operator")
    return found


def _patterns(function: Any, bound: Mapping[str, Any]) -> Iterator[str]:
    source = function.__code__
    for node in ast.walk(_functions(source.co_filename)[source.co_firstlineno]):
        match node:
            case ast.Call(ast.Name(name), [first, *_]) if name in _MAKERS:
                yield from _names(first, bound)
            case ast.Call(ast.Name(name)) if name.startswith("_"):
                yield from _patterns(function.__globals__[name], bound)
            case ast.Assign([ast.Name("op") | ast.Tuple([ast.Name("op"), *_])], value):
                yield from _names(value, bound)


@cache
def _functions(path: str) -> dict[int, ast.AST]:
    nodes = ast.walk(ast.parse(Path(path).read_bytes()))
    return {node.lineno: node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda)}


def _names(node: ast.expr, bound: Mapping[str, Any]) -> list[str]:
    """What the expression may come to, with `*` for a part that only a model can tell."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.Name(name) if name in bound:
            return [str(bound[name])]
        case ast.IfExp(
            ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(value)]), one, other
        ) if name in bound:
            return _names(one if bound[name] == value else other, bound)
        case ast.IfExp(_, one, other):
            return _names(one, bound) + _names(other, bound)
        case ast.Tuple([first, *_]) | ast.FormattedValue(first):
            return _names(first, bound)
        case ast.JoinedStr(parts):
            return ["".join((_names(part, bound) or ["*"])[0] for part in parts)]
    return []
