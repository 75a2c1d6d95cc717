"""Every operator as an ONNX model: a row where one node says the same, and a function otherwise.

`conformance import` reads each family's `ROWS` backwards, so they must be plain literals. Where an
operator has calls that its row cannot say, it has `CODE` too, and is then always called by that.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import onnx_activations
import onnx_binary
import onnx_graphs
import onnx_indexing
import onnx_linear
import onnx_moves
import onnx_norms
import onnx_pooling
import onnx_reductions
import onnx_sampling
import onnx_unary
from foreign_calls import Functions, is_fed, numbers
from onnx import defs
from onnx_graphs import RUN_OPSET, Execute, Graph
from onnx_opsets import following_opset
from rows import Definitions, Row, listed, read_row, taking, users_rows

FAMILIES = (
    onnx_activations,
    onnx_unary,
    onnx_binary,
    onnx_reductions,
    onnx_moves,
    onnx_indexing,
    onnx_linear,
    onnx_norms,
)
USERS_DEFINITIONS: dict[str, Any] = {}  # kept for graphs, whose hook is not given them


def _input(graph: Graph, value: Any, slot: Any) -> str:
    """Axes and lengths are a list of int64. Any other number gets the type of the data."""
    name = f"{slot.name}{len(graph.feeds)}"
    if value is not None and slot.type_str == "tensor(int64)" and getattr(value, "ndim", 1) < 2:
        return graph.value(name, numbers(value), np.int64, is_fed(value))
    if value is None or isinstance(value, np.ndarray):
        return graph.feed(value)
    return graph.value(name, value, graph.feeds["x"].dtype, fed=False)


def _is_single(value: Any, kind: str | None) -> bool:
    """A number that the call passes as a tensor, and ONNX only as an attribute."""
    return isinstance(value, np.ndarray) and kind in ("INT", "FLOAT")


def _of_row(execute: Execute, row: Row) -> Callable[..., Any]:
    if not defs.has(row.target):
        raise ValueError(f"a row names {row.target}, which is no operator of ONNX")
    schema = defs.get_schema(row.target)
    kinds = {key: each.type.name for key, each in schema.attributes.items()}

    def function(**arguments: Any) -> Any:
        given: list[Any] = [*listed(arguments[row.inputs[0]]), *map(arguments.get, row.inputs[1:])]
        first, *others = given
        graph = Graph(first)
        attributes = {k: v for k, v in row.keywords(arguments).items() if v is not None}
        attributes |= {k: v.item() for k, v in attributes.items() if _is_single(v, kinds.get(k))}
        attributes |= {k: float(v) for k, v in attributes.items() if kinds.get(k) == "FLOAT"}
        slots = [*schema.inputs[1:], *schema.inputs[-1:] * len(others)]
        inputs = [_input(graph, each, slot) for each, slot in zip(others, slots, strict=False)]
        graph.then(row.target, *inputs, **attributes)
        return graph.run(execute)

    return taking([*row.inputs, *row.params.values()], function)


def _is_established(row: Row) -> bool:
    """A node of a later opset is only read, since no runtime would take it."""
    return bool(defs.has(row.target, RUN_OPSET))


def functions(execute: Execute) -> Functions:
    """An adapter's functions, but for resizing."""
    rows = {op: read_row(row) for each in FAMILIES for op, row in each.ROWS.items()}
    return following_opset(
        {
            **{op: _of_row(execute, row) for op, row in rows.items() if _is_established(row)},
            **{op: partial(code, execute) for each in FAMILIES for op, code in each.CODE.items()},
            **onnx_graphs.copying_functions(execute),
            **onnx_pooling.functions(execute),
            **onnx_sampling.functions(execute),
        }
    )


def users_functions(execute: Execute, definitions: Definitions) -> Mapping[str, Any]:
    USERS_DEFINITIONS.update(definitions)
    rows = users_rows(definitions, "onnx")
    return rows | following_opset({op: _of_row(execute, row) for op, row in rows.items() if row})
