"""Where a Paddle node gives other outputs than the call that it is imported as.

A case needs only the call. A graph that is run needs the node's own shapes and types.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from conformance.arrays import INTEGERS, dtype_named
from conformance.importers.found import Found, expressible
from conformance.importers.nodes import Node, numbers
from conformance.importers.paddle_fields import KINDS, in_our_words

# Each takes the call, the node, and the type that the file declares for its first output.
Change = Callable[[Found, Node, str], Found]


def as_run(found: Found, node: Node, dtype: str) -> Found:
    kernel = KINDS[node.kind].name if node.kind in KINDS else ""
    change = _CHANGES.get(node.kind) or _CHANGES.get(kernel)
    return change(found, node, dtype) if change else found


def outputs_before(found: Found, kind: str) -> int:
    """A node gives the values before their places, and in a `.json` the softmax before the loss."""
    return int(found.op == "argsort" or kind.startswith("cross_entropy_with_softmax"))


def _with(found: Found, **arguments: object) -> Found:
    return replace(found, arguments={**found.arguments, **arguments})


def _declared(found: Found, node: Node, dtype: str) -> Found:
    return replace(found, restore=lambda out: out.astype(dtype_named(dtype)))


def _quotient(found: Found, node: Node, dtype: str) -> Found:
    expressible(dtype not in INTEGERS, "a quotient of integers that stays an integer")
    return found


def _sorted(found: Found, node: Node, dtype: str) -> Found:
    if found.op == "sort" or "out" not in node.outputs:
        return found
    # Only `topk` gives both the values and their places.
    x, axis = found.arguments["x"], found.arguments.get("axis", -1)
    order = {"k": (x.shape or (1,))[axis], "largest": found.arguments.get("descending", False)}
    return replace(found, op="topk", arguments={"x": x, "axis": axis, **order})


def _indexed(found: Found, node: Node, dtype: str) -> Found:
    """`x[i]` is saved as `x[i : i + 1]` that loses its axis, even where `i` is -1."""
    if not (lost := tuple(node.given("decrease_axis", default=()))):
        return found
    given, shape = found.arguments, node.shape("input", "Input", "x")
    axes, starts, ends = (numbers(given[name], name) for name in ("axes", "starts", "ends"))
    bounds = dict(zip(axes, zip(starts, ends, strict=True), strict=True))
    last = [axis for axis in lost if bounds[axis] == (-1, 0)]
    inside = all(-shape[axis] <= bounds[axis][0] < shape[axis] for axis in lost)
    expressible(inside, "its index is out of range")
    single = all(len(range(shape[k])[slice(*bounds[k])]) == 1 for k in lost if k not in last)
    expressible(single or "strides" in given, "it loses an axis whose length is not 1")
    if last:
        found = _with(found, ends=[shape[k] if k in last else bounds[k][1] for k in axes])
    return replace(found, restore=lambda out: np.squeeze(out, lost))


def _matrices(found: Found, node: Node, dtype: str) -> Found:
    node = in_our_words(node)
    rows, columns = (node.given(f"{name}_num_col_dims") for name in "xy")
    shape = *node.shape("x")[:rows], *node.shape("y")[columns:]
    return replace(found, restore=lambda out: out.reshape(shape))


def _column_of_ids(found: Found, node: Node, dtype: str) -> Found:
    *shape, last = (ids := found.arguments["x"]).shape
    expressible(last == 1, "the last axis of its ids is not of length 1")
    return _with(found, x=replace(ids, shape=tuple(shape)))


_CHANGES: dict[str, Change] = {
    **dict.fromkeys(("shape", "shape64", "numel"), _declared),
    **dict.fromkeys(("slice", "strided_slice"), _indexed),
    "argsort": _sorted,
    "cumsum": lambda found, _, dtype: _with(found, dtype=dtype) if dtype in INTEGERS else found,
    "divide": _quotient,
    "lookup_table": _column_of_ids,
    "mul": _matrices,
}
