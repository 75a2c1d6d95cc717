"""The rows by which the ONNX backends call operators, read backwards."""

import ast
import runpy
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from conformance import shipped
from conformance.errors import UsageError
from conformance.importers.found import Found, Operand, expressible
from conformance.importers.nodes import Node, numbers
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.yamlfile import listed

_SHARED = shipped.BACKENDS / "shared"  # which is in no package
_ONCE_FLATTENED = ("Softmax", "LogSoftmax", "Hardmax")


@cache
def _shipped_rows() -> dict[str, str]:
    """The `ROWS` of each family. Its file is parsed, since only a worker can import it."""
    found: dict[str, str] = {}
    for path in sorted(_SHARED.glob("onnx_*.py")):
        statement: Any
        for statement in ast.parse(path.read_bytes()).body:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                (target,) = getattr(statement, "targets", None) or [vars(statement)["target"]]
                if getattr(target, "id", "") == "ROWS" and statement.value:
                    found |= ast.literal_eval(statement.value)
    return found


def rows_of(operators: Operators) -> Iterator[tuple[Operator, Any]]:
    """Each operator that has a row, and the row. `Mul(x, x)` comes before `Mul(x, y)`."""
    users_rows, found = runpy.run_path(str(_SHARED / "rows.py"))["users_rows"], []
    for name, op in operators.items():
        runtimes = {"onnx": _shipped_rows()[name]} if name in _shipped_rows() else {}
        stated = {**vars(op), "runtimes": op.runtimes if op.source else runtimes}
        try:
            if row := users_rows({name: stated}, "onnx")[name]:
                found.append((op, row))
        except ValueError as error:
            raise UsageError(f"{op.source}: {error}") from None
    yield from sorted(found, key=lambda pair: len(set(pair[1].inputs)) == len(pair[1].inputs))


def by_row(op: Operator, row: Any, node: Node) -> Found:
    """Whatever the row does not pass on must be as the adapter's node would have it."""
    fields = {**node.defaults, **node.fields}
    if node.kind in _ONCE_FLATTENED and node.version < 13:
        later = node.shape("input")[fields["axis"] :][1:]
        expressible(set(later) <= {1}, f"{node.kind} over several axes, as before opset 13")
    expressible(len(node.outputs) <= 1, f"{node.kind} with several outputs")
    given = [fields.pop(slot, None) for slot in node.slots]
    if given and node.slots[-1] in node.fields.keys() - node.defaults.keys():
        given[-1:] = listed(given[-1])  # a last input may be a list of them
    arguments: dict[str, Any] = {}
    for name in row.inputs:
        if name in op.inputs and op.inputs[name].many:
            arguments[name], given = given, []
        elif (value := given.pop(0) if given else None) is not None:
            value = _positional(op, name, value)
            same = arguments.setdefault(name, value) is value
            expressible(same, f"the row of {op.name} takes one tensor twice")
    expressible(not any(given), f"the row of {op.name} has fewer inputs")
    for key, name in row.params.items():
        value, param = fields.pop(key, None), op.params[name]
        expressible(value is not None or param.default is None, f"the node has no {key}")
        arguments[name] = bool(value) if param.kind == "flag" else value
    for key in sorted({*fields, *row.literals}):
        meant = row.literals.get(key, node.defaults.get(key))
        meant = float(np.float32(meant)) if isinstance(meant, float) else meant
        expressible(fields.get(key) == meant, f"{node.kind} with this {key}")
    return Found(op.name, arguments)


def _positional(op: Operator, name: str, value: Any) -> Any:
    """A parameter is plain. So is a known scalar beside the data, where a number may stand."""
    if name in op.inputs:
        scalar = isinstance(value, Operand) and value.shape == () and value.dtype != "bool"
        may = op.inputs[name].number and name != op.data_first[0]
        known = scalar and value.values is not None and (value.const or not value.tensor)
        return value.values if may and known else value
    plain, kind = numbers(value, name), op.params[name].kind
    if kind in ("integer", "number", "flag") and isinstance(plain, list):
        (plain,) = plain
    return bool(plain) if kind == "flag" else plain
