"""The shape of each tensor of an ONNX graph, and the values of the small ones that set shapes.

ONNX's inference alone loses track at the first shape that a graph computes. Here it goes node by
node, and the nodes that work on shapes are folded in between. The model is never run.
"""

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from conformance.arrays import Array
from conformance.importers import onnx_protos as protos
from conformance.importers.found import Operand
from conformance.importers.onnx_protos import Proto

_MOST_VALUES = 4096
_MOST_RANK = 64  # a chain of nodes may double it at each
# What exporters work out shapes with. Each costs no more than its inputs and output hold.
_FOLDED = (
    *("Abs", "Add", "And", "Cast", "CastLike", "Ceil", "Clip", "Concat", "Constant", "Div"),
    *("ConstantOfShape", "Equal", "Expand", "Flatten", "Floor", "Gather", "Greater", "Identity"),
    *("GreaterOrEqual", "Less", "LessOrEqual", "Max", "Min", "Mod", "Mul", "Neg", "Not", "Or"),
    *("Pow", "Range", "Reciprocal", "ReduceMax", "ReduceMin", "ReduceProd", "ReduceSum", "Sub"),
    *("Reshape", "Round", "ScatterND", "Slice", "Split", "Sqrt", "Squeeze", "Tile", "Transpose"),
    *("Unsqueeze", "Where"),
)
_GROWING = ("ConstantOfShape", "Expand", "Range", "Tile")  # as their inputs' values say


class Flow:
    def __init__(self, model: Proto, shapes: Mapping[str, tuple[int, ...]]) -> None:
        self._model, self.opsets = model, protos.opsets(model)
        self._types: dict[str, Proto] = {}
        self._arrays: dict[str, Array] = {}
        self._lost: dict[str, str] = {}  # why a shape is not known
        self._from_data = set(shapes)
        self.faults: list[str] = []  # of nodes that refuse their inputs
        for each in model.graph.input:
            if each.name in shapes:
                element = each.type.tensor_type.elem_type
                self._types[each.name] = onnx.helper.make_tensor_type_proto(
                    element, shapes[each.name]
                )

    def walk(self, graph: Proto) -> Iterator[Proto]:
        """Every node, those of branches and loops too, once all is known that can be of it."""
        declared = {each.name: each.type for each in (*graph.value_info, *graph.output)}
        for each in graph.input:
            self._types.setdefault(each.name, each.type)
            self._lost[each.name] = "it lies within a loop"
        for each in graph.initializer:
            self._types[each.name] = onnx.helper.make_tensor_type_proto(each.data_type, each.dims)
            if _is_small(each.dims) and (array := protos.array_of(each)) is not None:
                self._arrays[each.name] = array
        for node in graph.node:
            bodies = protos.bodies(node)
            faults = len(self.faults)
            for body in bodies.values():
                yield from self.walk(body)
            del self.faults[faults:]  # a branch that is not taken need not fit these shapes
            self._step(node, bodies, declared)
            yield node

    def shape(self, name: str) -> tuple[int, ...] | None:
        return _static(self._types.get(name))

    def operand(self, name: str) -> Operand:
        if name in self._arrays:
            return protos.operand(self._arrays[name])
        element = self._types[name].tensor_type.elem_type if name in self._types else 0
        why = "it depends on the data" if name in self._from_data else "it is not in the graph"
        if self.shape(name) is None or name not in self._from_data:
            why = self._lost.get(name, why)
        return Operand(self.shape(name), protos.dtype_name(element), unknown=why)

    def _step(
        self, node: Proto, bodies: Mapping[str, Proto], declared: Mapping[str, Proto]
    ) -> None:
        inputs, outputs = list(filter(None, node.input)), list(filter(None, node.output))
        kind = protos.kind(node)
        if kind == "If" and self._take_branch(node, bodies):
            return
        inferred = {
            name: each
            for name, each in self._infer(node, inputs).items()
            if len(each.tensor_type.shape.dim) <= _MOST_RANK
        }
        unshaped = next((name for name in inputs if self.shape(name) is None), None)
        why = self._lost.get(unshaped or "", f"it is lost at the {kind} node {node.name}".strip())
        for name in outputs:
            types = [each[name] for each in (inferred, declared) if name in each]
            if types:
                self._types[name] = next(
                    (each for each in types if _static(each) is not None), types[0]
                )
            self._lost[name] = why
        if kind in ("Shape", "Size") and inputs and (shape := self.shape(inputs[0])) is not None:
            span = {each.name: each.i for each in node.attribute}
            value = (
                math.prod(shape) if kind == "Size" else shape[span.get("start") : span.get("end")]
            )
            with contextlib.suppress(OverflowError):  # of a size that no tensor has
                self._keep(dict.fromkeys(outputs, np.array(value, np.int64)))
        elif self._from_data.intersection(inputs):
            self._from_data.update(outputs)
        elif kind in _FOLDED and all(name in self._arrays for name in inputs):
            self._fold(node, inputs, {name: _static(inferred.get(name)) for name in outputs})

    def _take_branch(self, node: Proto, bodies: Mapping[str, Proto]) -> bool:
        condition = self._arrays.get(node.input[0]) if node.input else None
        if condition is None or not {"then_branch", "else_branch"} <= bodies.keys():
            return False
        taken = bodies["then_branch" if condition.all() else "else_branch"]
        for name, inner in zip(node.output, taken.output, strict=False):
            tables: tuple[dict[str, Any], ...] = (self._types, self._arrays, self._lost)
            for table in (each for each in tables if inner.name in each):
                table[name] = table[inner.name]
            if inner.name in self._from_data:
                self._from_data.add(name)
        return True

    def _infer(self, node: Proto, inputs: list[str]) -> Mapping[str, Proto]:
        try:
            domain = protos.domain(node)
            opset = self.opsets[domain]
            if protos.kind(node) in ("MaxPool", "AveragePool", "LpPool"):
                # Earlier inference counts a last window that starts past the input. No run has it.
                opset = max(opset, 22)
            schema = onnx.defs.get_schema(node.op_type, opset, domain)
            if not schema.has_type_and_shape_inference_function:
                return self._infer_through_body(node, inputs)
            return onnx.shape_inference.infer_node_outputs(
                schema,
                node,
                {name: self._types[name] for name in inputs},
                {
                    n: onnx.numpy_helper.from_array(self._arrays[n])
                    for n in inputs
                    if n in self._arrays
                },
                opset_imports=list(self._model.opset_import),
                ir_version=self._model.ir_version,
            )
        except onnx.shape_inference.InferenceError as error:
            shaped = all(self.shape(name) is not None for name in inputs)
            if shaped and not protos.bodies(node) and "ShapeInferenceError" in str(error):
                self.faults.append(f"the {node.op_type} node {node.name}: {error}")
        except Exception:  # an operator that ONNX does not define, or an input of no known type
            pass
        return {}

    def _infer_through_body(self, node: Proto, inputs: list[str]) -> Mapping[str, Proto]:
        """An operator that is defined by other operators is inferred only as part of a model."""
        typed = [onnx.helper.make_value_info(name, self._types[name]) for name in set(inputs)]
        graph = onnx.helper.make_graph([node], "inferred", typed, [])
        model = onnx.helper.make_model(graph, opset_imports=self._model.opset_import)
        return {
            each.name: each.type
            for each in onnx.shape_inference.infer_shapes(model).graph.value_info
        }

    def _fold(
        self, node: Proto, inputs: list[str], outputs: Mapping[str, tuple[int, ...] | None]
    ) -> None:
        """`outputs` has the inferred shapes, since a model may declare any."""
        if not all(_is_small(shape or ()) for shape in outputs.values()):
            return
        if None in outputs.values() and node.op_type in _GROWING:
            return  # there is no telling how large it would be
        if any(each.t.data_location for each in node.attribute):
            return  # its value is in a file of its own
        with contextlib.suppress(Exception), np.errstate(all="ignore"):  # then it stays unknown
            graph = onnx.helper.make_graph(
                [node],
                "folded",
                [onnx.helper.make_empty_tensor_value_info(name) for name in dict.fromkeys(inputs)],
                [onnx.helper.make_empty_tensor_value_info(name) for name in outputs],
            )
            evaluator = ReferenceEvaluator(graph, opsets=self.opsets)
            results = evaluator.run(None, {name: self._arrays[name] for name in inputs})
            self._keep(dict(zip(outputs, map(np.asarray, results), strict=True)))

    def _keep(self, arrays: Mapping[str, Array]) -> None:
        for name, array in arrays.items():
            element = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
            self._types[name] = onnx.helper.make_tensor_type_proto(element, array.shape)
            if _is_small(array.shape):
                self._arrays[name] = array


def _is_small(shape: Sequence[int]) -> bool:
    """An empty array counts by its other axes, which NumPy may fill before it comes to that one."""
    return math.prod(filter(None, shape)) <= _MOST_VALUES


def _static(type_proto: Proto) -> tuple[int, ...] | None:
    found = protos.lengths(type_proto)
    return None if found is None or None in found else tuple(n or 0 for n in found)
