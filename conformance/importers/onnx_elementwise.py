"""ONNX's elementwise nodes that no row describes."""

import math

from conformance.arrays import DTYPES, FLOATS
from conformance.importers.found import Found, expressible
from conformance.importers.nodes import Node
from conformance.importers.onnx_tensors import (
    Reading,
    reshaped,
    single,
)


def _cast(node: Node) -> Found:
    # Late, so that the table of nodes can be read without ONNX.
    from conformance.importers.onnx_protos import dtype_name

    like = node.kind == "CastLike"
    dtype = node.given("target_type").dtype if like else dtype_name(node.given("to"))
    expressible(dtype in DTYPES, f"a case cannot hold {dtype} data")
    return Found("cast", {"x": node.given("input"), "dtype": dtype})


def _clip(node: Node) -> Found | None:
    x = node.given("input")
    is_relu6 = x.dtype in FLOATS and (single(node, "min"), single(node, "max")) == (0, 6)
    return Found("relu6", {"x": x}) if is_relu6 else None


def _divide(node: Node) -> Found:
    expressible("axis" not in node.fields, "Div with this axis")
    x, y = node.given("A"), node.given("B")
    return Found(
        "divide", {"x": x, "y": y, "rounding_mode": None if x.dtype in FLOATS else "trunc"}
    )


def _extreme(node: Node) -> Found | None:
    first, *others = node.given("data_0")
    return None if others else Found("assign", {"x": first})


def _gelu(node: Node) -> Found:
    approximate = {"none": False, "tanh": True}[node.given("approximate", default="none")]
    return Found("gelu", {"x": node.given("X"), "approximate": approximate})


def _prelu(node: Node) -> Found:
    """The slope broadcasts from the last axis. Before opset 7, a vector lay along the channels."""
    rank, slope = len(node.shape("X")), node.shape("slope")
    if node.version < 7 and len(slope) == 1:
        slope = (*slope, *[1] * (rank - 2))
    varying = [axis for axis, n in enumerate(slope, rank - len(slope)) if n != 1]
    fits = not varying or (rank > 1 and varying in ([1], [rank - 1]))
    expressible(fits, "a slope that is not one for each channel")
    arguments = {"x": node.given("X"), "weight": reshaped(node.given("slope"), math.prod(slope))}
    return Found("prelu", arguments | {"data_format": "NHWC" if varying > [1] else "NCHW"})


def _sum(node: Node) -> Found | None:
    """Only `add` broadcasts."""
    terms = node.given("data_0")
    broadcasts = len(terms) == 2 and terms[0].shape != terms[1].shape
    return Found("add", dict(zip("xy", terms, strict=True))) if broadcasts else None


CODE: dict[str, Reading] = {
    "Cast": _cast,
    "CastLike": _cast,
    "Clip": _clip,
    "Div": _divide,
    "Gelu": _gelu,
    "Max": _extreme,
    "Min": _extreme,
    "PRelu": _prelu,
    "Sum": _sum,
}
