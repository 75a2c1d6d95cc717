"""A call's model at the opset that its case states, since the opset selects a runtime's kernel."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from types import SimpleNamespace
from typing import Any

import numpy as np
import onnx
from foreign_calls import Array, Functions, ModelTooNew
from onnx import defs, helper, numpy_helper, shape_inference
from saving import following_saved_as, saved

OLDEST = 11  # before it, broadcasting, negative axes and resizing had other rules
# Words that an attribute got later than its node: the first opset that has each.
NEW_WORDS = {
    ("Pad", b"wrap"): 19,
    ("Resize", b"half_pixel_symmetric"): 19,
    **{(op, way): 18 for op in ("ScatterElements", "ScatterND") for way in (b"max", b"min")},
}
# What a node did before it had the attribute, where that is not the attribute's default.
EARLIER = {("RoiAlign", "coordinate_transformation_mode"): b"output_half_pixel"}
_used: list[int] = []  # the opsets of the models of the current call


class Lacking(Exception):
    """The opset has no node that says the same."""


def following_opset(functions: Functions) -> Functions:
    """With a case that states an opset, the result says whether that one was used."""

    def following(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def reporting(**arguments: Any) -> Any:
            _used.clear()
            result = function(**arguments)
            if not _used:
                return result
            same = set(_used) == {saved("opset")}
            return SimpleNamespace(result=result, facts={"opset": "as saved" if same else "other"})

        return following_saved_as(reporting)

    return {op: following(each) for op, each in functions.items()}


def run_as_saved(execute: Callable[..., Any], model: bytes, feeds: dict[str, Array]) -> Any:
    """As it is, if it cannot be said at the stated opset, or the runtime is older than that."""
    if opset := saved("opset"):
        with suppress(Lacking, ModelTooNew):
            result = execute(converted(model, opset), feeds)
            _used.append(opset)
            return result
        _used.append(0)
    return execute(model, feeds)


def converted(model: bytes, opset: int) -> bytes:
    if not OLDEST <= opset <= defs.onnx_opset_version():
        raise Lacking
    proto = onnx.load_model_from_string(model)
    graph, written = proto.graph, proto.opset_import[0].version
    for node in graph.node:
        if not defs.has(node.op_type, opset):
            raise Lacking
        ours, theirs = (defs.get_schema(node.op_type, each) for each in (written, opset))
        if ours.since_version != theirs.since_version:
            _keep_meaning(node, graph, opset)
            _convert_attributes(node, ours, theirs)
            _convert_inputs(node, graph, ours, theirs)
    taken = {name for node in graph.node for name in node.input}
    for constant in [each for each in graph.initializer if each.name not in taken]:
        graph.initializer.remove(constant)
    proto.opset_import[0].version = opset
    try:  # a node may have got its types later
        shape_inference.infer_shapes(proto, check_type=True, strict_mode=True)
    except shape_inference.InferenceError:
        raise Lacking from None
    return bytes(proto.SerializeToString())


def _keep_meaning(node: Any, graph: Any, opset: int) -> None:
    """For the nodes whose inputs or attributes meant something else."""
    op, stated = node.op_type, {each.name: each for each in node.attribute}
    if any(opset < NEW_WORDS.get((op, each.s), 0) for each in node.attribute):
        raise Lacking
    if op in ("Softmax", "LogSoftmax", "Hardmax") and opset < 13:  # it took all later axes too
        rank = len(graph.input[0].type.tensor_type.shape.dim)
        if "axis" not in stated or stated["axis"].i not in (-1, rank - 1):
            raise Lacking
    elif op == "GroupNormalization" and opset < 21:  # it had a scale for each group
        raise Lacking
    elif op == "GridSample" and opset < 20:
        if len(graph.input[0].type.tensor_type.shape.dim) != 4:
            raise Lacking
        stated["mode"].s = {b"linear": b"bilinear"}.get(stated["mode"].s, stated["mode"].s)
    elif op == "Resize" and opset < 13:  # an empty tensor stood for an absent input
        graph.initializer.append(numpy_helper.from_array(np.zeros(0, np.float32), "absent"))
        node.input[1:3] = [name or "absent" for name in node.input[1:3]]


def _convert_attributes(node: Any, ours: Any, theirs: Any) -> None:
    """One that the opset lacks can go if it says what the node did then."""
    for each in [each for each in node.attribute if each.name not in theirs.attributes]:
        if each.name not in ours.attributes:
            raise Lacking
        usual = helper.get_attribute_value(ours.attributes[each.name].default_value)
        if helper.get_attribute_value(each) != EARLIER.get((node.op_type, each.name), usual):
            raise Lacking
        node.attribute.remove(each)


def _convert_inputs(node: Any, graph: Any, ours: Any, theirs: Any) -> None:
    """A constant one, such as `axes`, becomes the attribute that it was."""
    constants, count = {each.name: each for each in graph.initializer}, theirs.max_input
    for slot, name in zip(ours.inputs[count:], node.input[count:], strict=False):
        if not name:
            continue
        if name not in constants or slot.name not in theirs.attributes:
            raise Lacking
        value = numpy_helper.to_array(constants[name]).tolist()
        kind = int(theirs.attributes[slot.name].type)
        node.attribute.append(helper.make_attribute(slot.name, value, attr_type=kind))
    del node.input[count:]
