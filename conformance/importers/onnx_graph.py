"""An ONNX model with its weights, as a graph that can be run and cut."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import onnx
from onnx import external_data_helper, helper, numpy_helper

from conformance.arrays import Array, dtype_named
from conformance.errors import UsageError
from conformance.graph.structure import Node, Part, Port, Tensors
from conformance.importers import onnx_protos as protos
from conformance.importers.found import Found, Operand, expressible
from conformance.importers.model_graphs import Admit, ModelGraph
from conformance.importers.nodes import Translation, translated
from conformance.importers.onnx_functions import inlined
from conformance.importers.onnx_nodes import table
from conformance.importers.onnx_protos import Proto
from conformance.ops.registry import Operators

_INT64 = ("Shape", "Size")  # whatever type ours gives
_CONSTANT_TYPES = {"value_float": np.float32, "value_int": np.int64}


@dataclass
class OnnxGraph(ModelGraph):
    model: Proto
    protos: Mapping[Node, Proto]
    stored: Mapping[str, Proto]  # each constant's initializer or node
    translations: Mapping[str, Translation]

    def found(self, node: Node, operand: Callable[[str], Operand]) -> tuple[Found, Sequence[str]]:
        expressible(node.kind in self.translations, f"{node.kind} has no definition here")
        proto, opset = self.protos[node], protos.opsets(self.model).get("", 0)
        read = protos.node_of(proto, opset, operand)
        if node.kind == "MaxPool" and len(node.outputs) == 1:
            read = replace(read, outputs=read.outputs[:1])
        found = replace(translated(self.translations[node.kind], read), saved_as={"opset": opset})
        if node.kind in _INT64:
            found = replace(found, restore=lambda out: out.astype(np.int64))
        return found, proto.output

    def written(self, part: Part) -> Mapping[str, bytes]:
        return {"part.onnx": self._model_of(part).SerializeToString()}

    def _model_of(self, part: Part) -> Proto:
        whole = self.model.graph
        model = onnx.ModelProto(ir_version=self.model.ir_version)
        model.opset_import.extend(self.model.opset_import)
        graph, declared = model.graph, {each.name: each for each in (*whole.output, *whole.input)}
        graph.name = "part"
        for name, port in part.inputs.items():
            own = name in self.inputs
            graph.input.append(declared[name] if own else _typed(name, port.dtype, port.shape))
        for name in dict.fromkeys(name for node in part.nodes for name in node.inputs):
            if name in part.folded:
                graph.initializer.append(numpy_helper.from_array(part.folded[name], name))
                if model.ir_version < 4:  # which lists each initializer as an input
                    array = part.folded[name]
                    graph.input.append(_typed(name, array.dtype.name, array.shape))
            elif isinstance(stored := self.stored.get(name), onnx.NodeProto):
                graph.node.append(stored)
            elif stored is not None:
                graph.initializer.append(stored)
                graph.input.extend([declared[name]] if name in declared else [])
        graph.node.extend(self.protos[node] for node in part.nodes)
        graph.output.extend(map(helper.make_empty_tensor_value_info, part.outputs))
        return model

    def evaluate(self, part: Part, feeds: Tensors) -> Sequence[Array] | None:
        from onnx.reference import ReferenceEvaluator  # late: it is slow to load

        try:
            with np.errstate(all="ignore"):
                outputs = ReferenceEvaluator(self._model_of(part)).run(None, dict(feeds))
        except Exception:  # an operator that it lacks, or inputs that it refuses
            return None
        is_tensor = all(isinstance(each, np.ndarray | np.generic) for each in outputs)
        return list(map(np.asarray, outputs)) if is_tensor else None


def _typed(name: str, dtype: str, shape: Sequence[int | None] | None) -> Proto:
    return helper.make_tensor_value_info(
        name, helper.np_dtype_to_tensor_dtype(dtype_named(dtype)), shape
    )


def read_graph(path: Path, operators: Operators, admit: Admit) -> OnnxGraph:
    admit(path.stat().st_size)
    model = inlined(protos.load(path), path)
    files = _load_weights(model, path, admit)
    graph = model.graph
    stored = {each.name: each for each in graph.initializer}
    stored |= {k: n for n in graph.node if _is_constant(n) for k in n.output}
    inputs = {each.name: _port(each.type) for each in graph.input if each.name not in stored}
    outputs = [each.name for each in graph.output]
    computing = [node for node in graph.node if not _is_constant(node)]
    reads = [tuple(dict.fromkeys(_read_by(node))) for node in computing]
    used, known, nodes = {*outputs, *(k for each in reads for k in each)}, {*stored, *inputs}, {}
    for proto, names in zip(computing, reads, strict=True):
        made = list(filter(None, proto.output))
        name = str(proto.name or "".join(made[:1]))
        if not made or (lacking := [each for each in names if each not in known]):
            fault = f"reads {lacking[0]}, which no earlier node gives" if made else "has no output"
            raise UsageError(f"{path}: the {proto.op_type} node {name} {fault}")
        own = [each for each in made if each in used] or made[:1]
        nodes[Node(name, protos.kind(proto), names, tuple(own))] = proto
        known.update(made)
    if not outputs or not known.issuperset(outputs):
        raise UsageError(f"{path}: no node gives its output {''.join(set(outputs) - known)}")
    constants = {name: _array(stored[name], path) for name in used & stored.keys()}
    return OnnxGraph(
        *(str(path), [*nodes], inputs, outputs, constants, operators, files),
        *(model, nodes, stored, table(operators)),
    )


def _is_constant(node: Proto) -> bool:
    names = [each.name.removesuffix("s") for each in node.attribute]
    return protos.kind(node) == "Constant" and names in (["value"], ["value_float"], ["value_int"])


def _array(stored: Proto, path: Path) -> Array:
    name = stored.name
    if isinstance(stored, onnx.NodeProto):
        (attribute,), name = stored.attribute, stored.output[0]
        stored = helper.get_attribute_value(attribute)
        if attribute.name != "value":
            return np.array(stored, _CONSTANT_TYPES[attribute.name.removesuffix("s")])
    if not isinstance(stored, onnx.TensorProto) or (array := protos.array_of(stored)) is None:
        raise UsageError(f"{path}: the constant {name} is not whole; the file may be damaged")
    return array


def _port(declared: Proto) -> Port:
    shape = protos.lengths(declared)
    dtype = protos.dtype_name(declared.tensor_type.elem_type)
    return Port(dtype, None if shape is None else tuple(shape))


def _read_by(node: Proto) -> Iterator[str]:
    """With what its branches and loops read from outside."""
    yield from filter(None, node.input)
    for body in protos.bodies(node).values():
        own = {each.name for each in (*body.input, *body.initializer)}
        own.update(name for each in body.node for name in each.output)
        read = (name for each in body.node for name in _read_by(each))
        yield from (k for k in (*read, *(each.name for each in body.output)) if k not in own)


def _load_weights(model: Proto, path: Path, admit: Admit) -> list[Path]:
    """Those in files of their own. ONNX refuses a file outside the model's folder."""
    tensors = list(filter(external_data_helper.uses_external_data, _tensors(model.graph)))
    places = (each.value for t in tensors for each in t.external_data if each.key == "location")
    files = [path.parent / each for each in dict.fromkeys(places)]
    for file in files:
        if not file.is_file():
            raise UsageError(f"{path}: its weights are not at {file}")
    admit(sum(4 * math.prod(each.dims) for each in tensors))
    for tensor in tensors:
        try:
            external_data_helper.load_external_data_for_tensor(tensor, str(path.parent))
        except Exception as error:  # of ONNX's checks, or the file's
            raise UsageError(f"{path}: its weights cannot be read: {error}") from None
        tensor.data_location = onnx.TensorProto.DEFAULT
        del tensor.external_data[:]
    return [path, *files]


def _tensors(graph: Proto) -> Iterator[Proto]:
    yield from graph.initializer
    for node in graph.node:
        yield from (each.t for each in node.attribute if each.HasField("t"))
        for body in protos.bodies(node).values():
            yield from _tensors(body)
