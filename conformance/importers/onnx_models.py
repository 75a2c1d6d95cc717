"""An ONNX model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from conformance.arrays import INTEGERS
from conformance.errors import UsageError
from conformance.importers import onnx_protos as protos
from conformance.importers.collection import CaseCollection
from conformance.importers.found import Found, Operand
from conformance.importers.nodes import Translation, translated
from conformance.importers.onnx_flow import Flow
from conformance.importers.onnx_functions import inlined
from conformance.importers.onnx_nodes import table
from conformance.importers.onnx_tensors import Rearranged, with_inputs
from conformance.importers.shapes import input_shapes
from conformance.ops.registry import Operators

_QUOTIENTS = ("divide", "remainder")


def read(path: Path, collection: CaseCollection, options: Sequence[str]) -> None:
    model = inlined(protos.load(path), path)
    weights = {each.name for each in model.graph.initializer}
    declared = {
        str(each.name): protos.lengths(each.type)
        for each in model.graph.input
        if each.name not in weights and each.type.HasField("tensor_type")
    }
    flow = Flow(model, input_shapes(path, declared, options))
    collection.unit, translations = "node", table(collection.operators)
    for node in flow.walk(model.graph):
        kind = protos.kind(node)
        if kind in translations:
            name = str(node.name or "".join(map(str, node.output[:1])) or kind)
            translate = partial(_found, collection.operators, translations[kind], node, flow)
            collection.add(name.strip("/").replace("/", ".") or kind, translate)
        elif kind != "Constant":
            collection.pass_over(kind)
    if flow.faults and options:
        raise UsageError(f"{path}: does not take these shapes: {flow.faults[0]}")


def _found(
    operators: Operators, translation: Translation, proto: protos.Proto, flow: Flow
) -> Found:
    opset = flow.opsets.get("", 0)
    found = translated(translation, protos.node_of(proto, opset, flow.operand))
    op = operators[found.op]

    def seeded(name: str, tensor: Operand) -> Operand:
        """Constant indices, exponents and integer divisors keep their values."""
        slot = op.inputs[name]
        divides = name == "y" and op.name in _QUOTIENTS and tensor.dtype in INTEGERS
        kept = slot.draw or slot.derive or divides or (op.name, name) == ("pow", "y")
        return tensor if kept else replace(tensor, values=None)

    shape = flow.shape(proto.output[0]) if proto.output else None
    shape = None if isinstance(found, Rearranged) else shape
    return replace(with_inputs(found, op, seeded), out_shape=shape, saved_as={"opset": opset})
