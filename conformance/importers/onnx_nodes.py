"""ONNX's operators as calls of ours: by a row where one says the same, and by code otherwise."""

from collections.abc import Sequence
from functools import partial

from conformance.importers import (
    onnx_elementwise,
    onnx_indexing,
    onnx_linear,
    onnx_moves,
    onnx_norms,
    onnx_reductions,
    onnx_resize,
    onnx_windows,
)
from conformance.importers.found import Found, Inexpressible
from conformance.importers.nodes import Node, Translation
from conformance.importers.onnx_rows import by_row, rows_of
from conformance.importers.onnx_tensors import Reading
from conformance.ops.registry import Operators

FAMILIES = (
    onnx_elementwise,
    onnx_indexing,
    onnx_linear,
    onnx_moves,
    onnx_norms,
    onnx_reductions,
    onnx_resize,
    onnx_windows,
)


def table(operators: Operators) -> dict[str, Translation]:
    """By the kind of node. A user's row goes first, then code, and then a shipped row."""
    rows = list(rows_of(operators))
    ways: list[tuple[str, Reading]] = [
        *((row.target, partial(by_row, op, row)) for op, row in rows if op.source),
        *(pair for each in FAMILIES for pair in each.CODE.items()),
        *((row.target, partial(by_row, op, row)) for op, row in rows if not op.source),
    ]
    by_kind: dict[str, list[Reading]] = {}
    for kind, way in ways:
        by_kind.setdefault(kind, []).append(way)
    return {kind: partial(_first_of, each) for kind, each in by_kind.items()}


def _first_of(ways: Sequence[Reading], node: Node) -> Found:
    reason = Inexpressible(f"no operator has a row for this {node.kind}")
    for way in ways:
        try:
            if found := way(node):
                return found
        except Inexpressible as error:
            reason = error
    raise reason
