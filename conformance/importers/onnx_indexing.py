"""ONNX's nodes that read or write by an index or a mask."""

import math
from typing import Any

import numpy as np

from conformance.arrays import FLOATS
from conformance.importers.found import Found, Operand, expressible
from conformance.importers.nodes import Node
from conformance.importers.onnx_tensors import (
    Reading,
    Rearranged,
    axis_of,
    regrouped,
    reshaped,
    single,
)

_REDUCTIONS = {"none": "assign", "min": "amin", "max": "amax"}


def _gather(node: Node) -> Found | None:
    """For an index of several axes, which `gather` does not take."""
    data, index = node.given("data"), node.given("indices")
    shape, places = node.shape("data"), node.shape("indices")
    if len(places) < 2:
        return None
    axis = axis_of(node.given("axis", default=0), len(shape))
    if (len(shape), axis) == (2, 0) and data.dtype in FLOATS and min(index.values or [0]) >= 0:
        return Found("embedding", {"x": index, "weight": data})
    arguments = {"x": data, "index": reshaped(index, math.prod(places)), "axis": axis}
    flat = (*shape[:axis], math.prod(places), *shape[axis + 1 :])
    return regrouped("gather", arguments, flat, (*shape[:axis], *places, *shape[axis + 1 :]))


def _along_axis(node: Node) -> dict[str, Any]:
    axis = node.given("axis", default=0)
    return {"arr": node.given("data"), "indices": node.given("indices"), "axis": axis}


def _gather_elements(node: Node) -> Found:
    return Found("take_along_axis", {**_along_axis(node), "broadcast": False})


def _reduction(node: Node) -> str:
    way = node.given("reduction", default="none")
    return _REDUCTIONS.get(way, way)


def _scatter_elements(node: Node) -> Found:
    arguments = {**_along_axis(node), "values": node.given("updates"), "broadcast": False}
    return Found("put_along_axis", {**arguments, "reduce": _reduction(node)})


def _scatter_nd(node: Node) -> Found:
    """The axes that the coordinates name become one, and the updates a list of its slices."""
    shape, (*places, depth) = node.shape("data"), node.shape("indices")
    count, rest, index = math.prod(places), shape[depth:], node.given("indices")
    rows = None
    if index.values is not None:
        coordinates = np.array(index.values, np.int64).reshape(count, depth)
        coordinates = np.where(coordinates < 0, coordinates + shape[:depth], coordinates)
        rows = (
            np.ravel_multi_index(tuple(coordinates.T), shape[:depth]).tolist()
            if depth
            else [0] * count
        )
    merged = (math.prod(shape[:depth]), *rest)
    data, updates = (
        reshaped(node.given("data"), *merged),
        reshaped(node.given("updates"), count, *rest),
    )
    index = Operand((count,), "int64", rows)
    op = "scatter"
    arguments: dict[str, Any] = {"x": data, "index": index, "updates": updates}
    if (way := _reduction(node)) != "assign":
        index = reshaped(index, count, *[1] * len(rest))
        op, arguments = "put_along_axis", {"arr": data, "indices": index, "values": updates}
        arguments |= {"axis": 0, "reduce": way}
    return regrouped(op, arguments, merged, shape)


def _one_hot(node: Node) -> Found:
    plain = node.given("values").dtype == "float32" and node.plain("values") == [0, 1]
    expressible(plain, "OneHot of other values than a float32 0 and 1")
    arguments = {"x": node.given("indices"), "num_classes": int(single(node, "depth"))}
    axis = node.given("axis", default=-1)
    return Rearranged(
        "one_hot",
        arguments,
        arrange=lambda out: np.moveaxis(out, axis, -1),
        restore=lambda out: np.moveaxis(out, -1, axis),
    )


def _nonzero(node: Node) -> Found:
    return Rearranged("nonzero", {"x": node.given("X")}, arrange=np.transpose, restore=np.transpose)


def _compress(node: Node) -> Found:
    shape, (length,) = node.shape("input"), node.shape("condition")
    if "axis" in node.fields:
        axis = axis_of(node.given("axis"), len(shape))
        spread = tuple(n if place == axis else 1 for place, n in enumerate(shape))
        kept = (*shape[:axis], -1, *shape[axis + 1 :])
    else:
        spread, kept = shape, (-1,)
    expressible(length == math.prod(spread), "a condition of another length than its axis")
    arguments = {"x": node.given("input"), "mask": reshaped(node.given("condition"), *spread)}
    return regrouped("masked_select", arguments, [-1], kept)


CODE: dict[str, Reading] = {
    "Compress": _compress,
    "Gather": _gather,
    "GatherElements": _gather_elements,
    "NonZero": _nonzero,
    "OneHot": _one_hot,
    "Scatter": _scatter_elements,
    "ScatterElements": _scatter_elements,
    "ScatterND": _scatter_nd,
}
