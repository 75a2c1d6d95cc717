"""ONNX's files and messages as plain values."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from conformance.arrays import Array, grouped
from conformance.errors import UsageError
from conformance.importers.found import Inexpressible, Operand, expressible
from conformance.importers.nodes import Node

Proto = Any
_NEWEST = 29  # the last opset whose definitions the translations were checked against
_LARGEST = 2**31  # bytes of a protobuf message; a larger model keeps its weights in other files


def load(path: Path) -> Proto:
    """The graph alone: files of weights that it names are not opened."""
    if path.stat().st_size > _LARGEST:
        raise UsageError(f"{path}: is not an ONNX model, which holds 2 GiB at most")
    data = path.read_bytes()
    try:
        model = onnx.load_model_from_string(data)
    except Exception as error:  # protobuf's own
        raise UsageError(f"{path}: is not an ONNX model: {error}") from None
    if not model.graph.node or not model.opset_import:
        raise UsageError(f"{path}: is not an ONNX model: it has no nodes, or no opset")
    return model


def opsets(model: Proto) -> dict[str, int]:
    return {domain(each): each.version for each in model.opset_import}


def domain(proto: Proto) -> str:
    return "" if proto.domain == "ai.onnx" else proto.domain


def kind(node: Proto) -> str:
    return f"{node.domain}.{node.op_type}" if domain(node) else str(node.op_type)


def bodies(node: Proto) -> dict[str, Proto]:
    """The graphs of a branch or a loop."""
    return {each.name: each.g for each in node.attribute if each.HasField("g")}


def dtype_name(number: int) -> str:
    try:
        name = onnx.helper.tensor_dtype_to_np_dtype(number).name
    except KeyError:
        return "unknown"
    return "string" if name == "object" else name


def operand(array: Array) -> Operand:
    """With its values flat, and exact: a float32 of 0.6 is 0.6000000238418579."""
    plain = array.astype(np.float32) if array.dtype.kind == "V" else array
    values = plain.tolist() if array.ndim < 2 else plain.ravel().tolist()
    return Operand(array.shape, array.dtype.name, values)


def node_of(proto: Proto, opset: int, input_named: Callable[[str], Operand]) -> Node:
    """A tensor that the node takes twice is one Operand."""
    try:
        schema = onnx.defs.get_schema(proto.op_type, opset, "")
        fields = {each.name: _value(each) for each in proto.attribute}
    except Exception:
        raise Inexpressible(f"the {proto.op_type} node is not one of opset {opset}") from None
    # What a translation does not know of, it would pass over in silence.
    newest = schema.since_version
    expressible(newest <= _NEWEST, f"{proto.op_type} of opset {newest} is newer than this importer")
    for name in sorted(map(str, fields.keys() - schema.attributes.keys())):
        raise Inexpressible(f"{proto.op_type} has no attribute {name} in opset {opset}")
    slots = _slots(schema.inputs, proto.input)
    expressible(
        not any(proto.input[len(slots) :]), f"{proto.op_type} has fewer inputs in opset {opset}"
    )
    operands = {name: input_named(name) for name in dict.fromkeys(proto.input) if name}
    named = zip(slots, proto.input, strict=False)
    fields |= grouped({slot: operands[name] for slot, name in named if name})
    named = zip(_slots(schema.outputs, proto.output), proto.output, strict=False)
    outputs = [slot for slot, name in named if name]
    defaults = {k: _value(v.default_value) for k, v in schema.attributes.items()}
    inputs = [slot.name for slot in schema.inputs]
    # What later opsets made an input, such as `axes`, was an attribute of that name.
    later = onnx.defs.get_schema(proto.op_type).inputs[len(inputs) :]
    inputs += [slot.name for slot in later]
    return Node(proto.op_type, fields, outputs, schema.since_version, inputs, defaults)


def _slots(formal: Sequence[Proto], names: Sequence[str]) -> list[str]:
    """A last one that is a list takes all further names, as `inputs[0]` and so on."""
    slots = [slot.name for slot in formal]
    if formal and formal[-1].option.name == "Variadic":
        slots[-1:] = [f"{slots[-1]}[{k}]" for k in range(len(names) - len(slots) + 1)]
    return slots


def _value(attribute: Proto) -> Any:
    value = onnx.helper.get_attribute_value(attribute)
    if isinstance(value, onnx.TensorProto):
        return value if (array := array_of(value)) is None else operand(array)
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def array_of(tensor: Proto) -> Array | None:
    """None for one that is stored elsewhere, or is not whole."""
    if tensor.data_location == onnx.TensorProto.EXTERNAL:
        return None
    try:
        return np.asarray(onnx.numpy_helper.to_array(tensor))
    except (TypeError, ValueError, KeyError):
        return None


def lengths(type_proto: Proto) -> list[int | None] | None:
    if type_proto is None or not type_proto.tensor_type.HasField("shape"):
        return None
    dims = type_proto.tensor_type.shape.dim
    return [d.dim_value if d.HasField("dim_value") and d.dim_value >= 0 else None for d in dims]
