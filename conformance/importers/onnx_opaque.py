"""The nodes of an ONNX model whose outputs cannot be compared: random ones, and no numbers."""

from collections.abc import Collection, Sequence

import onnx
from onnx import helper, shape_inference

from conformance.arrays import DTYPES
from conformance.graph.structure import Tensors
from conformance.importers import onnx_protos as protos
from conformance.importers.onnx_protos import Proto

_RANDOM = ("Random", "Bernoulli", "Multinomial")  # how their kinds start


def is_random(node: Proto, constants: Tensors) -> bool:
    if protos.kind(node) == "Dropout" and (training := "".join(node.input[2:3])):
        return training not in constants or bool(constants[training].any())
    inner = (each for body in protos.bodies(node).values() for each in body.node)
    return protos.kind(node).startswith(_RANDOM) or any(is_random(k, constants) for k in inner)


def not_numbers(model: Proto, nodes: Sequence[Proto], constants: Tensors) -> Collection[str]:
    """The values that are sequences, maps, optionals, strings, or of a type that no case has."""
    inputs = [each for each in model.graph.input if each.name not in constants]
    for name, array in constants.items():  # without their values, which may be gigabytes
        element = helper.np_dtype_to_tensor_dtype(array.dtype)
        inputs.append(helper.make_tensor_value_info(name, element, array.shape))
    bare = onnx.ModelProto(ir_version=model.ir_version, opset_import=model.opset_import)
    bare.graph.CopyFrom(helper.make_graph(nodes, "types", inputs, []))
    try:
        inferred = shape_inference.infer_shapes(bare).graph.value_info
    except Exception:  # of whatever class its C++ raises; the runtime will say what is wrong
        inferred = []
    typed = (*inferred, *model.graph.value_info, *model.graph.output)
    return {each.name for each in typed if not _may_hold_numbers(each.type)}


def _may_hold_numbers(declared: Proto) -> bool:
    element = declared.tensor_type.elem_type
    is_tensor = declared.WhichOneof("value") in (None, "tensor_type")
    return is_tensor and (not element or protos.dtype_name(element) in DTYPES)
