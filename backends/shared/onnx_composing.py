"""A graph case as one ONNX model, joined from the small models of its calls."""

import inspect
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import onnx
import onnx_graphs
import onnx_table
from foreign_calls import Array, ModelTooNew, resize_functions
from onnx import helper, numpy_helper, shape_inference
from onnx_opsets import Lacking, converted
from onnx_tracing import Traced

FILE = "graph-case.onnx"  # by this name, OpenVINO's adapter knows to keep float32
# Tried in turn. The fusions of many releases know no node of an opset after the first of these.
OPSETS = (19, 20, 21, 22, 23)


@dataclass(frozen=True)
class _Piece:
    """A small model. Its own names get the prefix, but for inputs that are tensors of the graph."""

    prefix: str
    model: bytes
    opset: int
    tensors: Mapping[str, str]
    constants: Mapping[str, Array]  # its other inputs


class _Recording:
    def __init__(self, newest: int) -> None:
        self.pieces: list[_Piece] = []
        self.names: dict[str, str] = {}  # the graph's names for the outputs of pieces
        self._newest, self._node = newest, ""
        self._functions = {
            **resize_functions(partial(onnx_graphs.resize, self.execute)),
            **onnx_table.functions(self.execute),
            **onnx_table.users_functions(self.execute, onnx_table.USERS_DEFINITIONS),
        }

    def execute(self, model: bytes, feeds: dict[str, Array]) -> Any:
        proto = onnx.load_model_from_string(model)
        if (opset := proto.opset_import[0].version) > self._newest:
            raise ModelTooNew(f"its node needs opset {opset}")
        tensors = {k: each.name for k, each in feeds.items() if isinstance(each, Traced)}
        constants = {k: each for k, each in feeds.items() if k not in tensors}
        prefix = f"{self._node}/{len(self.pieces)}/"
        self.pieces.append(_Piece(prefix, model, opset, tensors, constants))
        small = [k for k, each in constants.items() if each.ndim < 2]  # which may set a shape
        proto.graph.initializer.extend(numpy_helper.from_array(constants[k], k) for k in small)
        inferred = shape_inference.infer_shapes(proto).graph.output
        outputs = [self._traced(prefix + each.name, each.type.tensor_type) for each in inferred]
        return outputs[0] if len(outputs) == 1 else tuple(outputs)

    def _traced(self, name: str, declared: Any) -> Traced:
        dtype = helper.tensor_dtype_to_np_dtype(declared.elem_type or onnx.TensorProto.FLOAT)
        shape = [max(each.dim_value, 0) for each in declared.shape.dim]
        return Traced.of(self.execute, name, shape, dtype)

    def call(self, node: Mapping[str, Any], tensors: dict[str, Array], used: set[str]) -> None:
        """The node's outputs in `tensors` become Traced."""
        if not (function := self._functions.get(node["op"])):
            raise NotImplementedError(f"ONNX has no {node['op']}")
        arguments = dict(node["arguments"])
        for slot, read in node["inputs"].items():
            arguments[slot] = tensors[read] if isinstance(read, str) else [tensors[k] for k in read]
        takes = inspect.signature(function).parameters
        if all(each.kind is not each.VAR_KEYWORD for each in takes.values()):
            arguments = {name: each for name, each in arguments.items() if name in takes}
        self._node, first = node["name"], len(self.pieces)
        results = function(**arguments)
        taken = {name for piece in self.pieces[first:] for name in piece.tensors.values()}
        given = [k for v in arguments.values() for k in (v if isinstance(v, list) else [v])]
        if any(isinstance(each, Traced) and each.name not in taken for each in given):
            raise NotImplementedError(f"in ONNX, {node['op']} needs one of these inputs constant")
        results = results if isinstance(results, tuple) else (results,)
        if used.intersection(node["outputs"][len(results) :]):
            raise NotImplementedError(f"in ONNX, {node['op']} has fewer outputs")
        for name, result in zip(node["outputs"], results, strict=False):
            self.names[result.name] = name
            tensors[name] = Traced.of(self.execute, name, tensors[name].shape, tensors[name].dtype)

    def joined(self, opset: int) -> tuple[list[Any], list[Any]]:
        """The nodes and the initializers. Raises Lacking."""
        nodes, weights = [], []
        for piece in self.pieces:
            model = piece.model if piece.opset == opset else converted(piece.model, opset)
            graph = onnx.load_model_from_string(model).graph
            named = partial(self._name, piece)
            for node in graph.node:
                node.input[:] = [name and named(name) for name in node.input]
                node.output[:] = list(map(named, node.output))
                node.name = node.output[0]
            for weight in graph.initializer:
                weight.name = named(weight.name)
            nodes += graph.node
            weights += graph.initializer
            weights += (numpy_helper.from_array(v, named(k)) for k, v in piece.constants.items())
        return nodes, weights

    def _name(self, piece: _Piece, own: str) -> str:
        name = piece.tensors.get(own, piece.prefix + own)
        return self.names.get(name, name)


def deploy_graph(
    folder: str,
    nodes: Sequence[Mapping[str, Any]],
    tensors: Mapping[str, Array],
    inputs: Sequence[str],
    outputs: Sequence[str],
    saved_as: Mapping[str, Any],
) -> str:
    opsets = [saved_as["opset"]] if saved_as.get("opset") else OPSETS
    recording, known, ports = _Recording(max(*opsets, *OPSETS)), dict(tensors), []
    for name in inputs:
        shape, dtype = tensors[name].shape, tensors[name].dtype
        known[name] = Traced.of(recording.execute, name, shape, dtype)
        element = helper.np_dtype_to_tensor_dtype(dtype)
        ports.append(helper.make_tensor_value_info(name, element, shape))
    reads = (read for node in nodes for read in node["inputs"].values())
    used = {*outputs, *(k for read in reads for k in ([read] if isinstance(read, str) else read))}
    for node in nodes:
        recording.call(node, known, used)
    ends = list(map(helper.make_empty_tensor_value_info, outputs))
    for opset in opsets:
        with suppress(Lacking):
            joined, weights = recording.joined(opset)
            graph = helper.make_graph(joined, "case", ports, ends, weights)
            imports, version = [helper.make_opsetid("", opset)], onnx_graphs.IR_VERSION
            model = helper.make_model(graph, opset_imports=imports, ir_version=version)
            (path := Path(folder, FILE)).write_bytes(model.SerializeToString())
            return str(path)
    stated = f"opset {opsets[0]}" if len(opsets) == 1 else "ONNX"
    raise NotImplementedError(f"{stated} lacks one of these nodes, or its type")
