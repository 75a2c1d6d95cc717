"""How the outputs of a call of ours become those of a Paddle node, where they are not the same."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from conformance.arrays import Array, dtype_named
from conformance.importers.found import Found
from conformance.importers.nodes import Node
from conformance.importers.paddle_fields import KINDS, in_our_words


def as_run(
    found: Found, node: Node, results: Sequence[str], dtype: str
) -> tuple[Found, Sequence[str]]:
    """`results` has the node's tensors, the main one first, and `dtype` is the type of that."""
    kernel = KINDS[node.kind].name if node.kind in KINDS else ""
    if found.op == "argsort" and "out" in node.outputs:  # both the values and their places
        x, axis = found.arguments["x"], found.arguments.get("axis", -1)
        order = {"k": (x.shape or (1,))[axis], "largest": found.arguments.get("descending", False)}
        return Found("topk", {"x": x, "axis": axis, **order}, valid=True), results
    if found.op == "argsort" or node.kind.startswith("cross_entropy_with_softmax"):
        results = results[1:]
    return replace(found, restore=_restore(kernel, node, dtype)), results


def _restore(kernel: str, node: Node, dtype: str) -> Callable[[Array], Array] | None:
    if kernel in ("shape", "shape64", "numel"):
        return lambda out: out.astype(dtype_named(dtype))
    if kernel in ("slice", "strided_slice") and (lost := node.given("decrease_axis", default=[])):
        return lambda out: np.squeeze(out, tuple(lost))
    if kernel == "mul":
        node = in_our_words(node)
        rows, columns = (node.given(f"{name}_num_col_dims") for name in "xy")
        return lambda out: out.reshape(*node.shape("x")[:rows], *node.shape("y")[columns:])
    return None
