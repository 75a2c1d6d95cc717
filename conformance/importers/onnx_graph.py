"""An ONNX model with its weights, as a graph that can be run and cut."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import onnx
from onnx import external_data_helper, helper, numpy_helper

from conformance.arrays import FLOATS, Array, dtype_named
from conformance.errors import UsageError
from conformance.graph.structure import Node, Part, Port, Tensors
from conformance.importers import onnx_protos as protos
from conformance.importers.found import Found, Operand, expressible
from conformance.importers.model_graphs import Admit, ModelGraph
from conformance.importers.nodes import Translation, translated
from conformance.importers.onnx_functions import inlined
from conformance.importers.onnx_nodes import table
from conformance.importers.onnx_opaque import is_random, not_numbers
from conformance.importers.onnx_protos import Proto
from conformance.ops.registry import Operators

_INT64 = ("Shape", "Size")  # whatever type ours gives
# By a Constant's attribute, or its plural. A tensor states its own type.
_CONSTANT_TYPES = {
    "value": None,
    "sparse_value": None,
    "value_float": np.float32,
    "value_int": np.int64,
    "value_string": object,
}


@dataclass
class OnnxGraph(ModelGraph):
    model: Proto
    computing: Sequence[Proto]
    # A node's place in those. Before it, the places of the nodes that make what it reads and no
    # worker can pass on, such as a sequence: it cannot run without them.
    places: Mapping[Node, Sequence[int]]
    stored: Mapping[str, Proto]  # each constant's initializer or node
    translations: Mapping[str, Translation]

    def found(self, node: Node, operand: Callable[[str], Operand]) -> tuple[Found, Sequence[str]]:
        expressible(node.kind in self.translations, f"{node.kind} has no definition here")
        *before, proto = (self.computing[place] for place in self.places[node])
        expressible(not before, "it reads something other than a tensor of numbers")
        opset = protos.opsets(self.model).get("", 0)
        read = protos.node_of(proto, opset, operand)
        if node.kind == "ReduceMean":
            defined = read.given("data").dtype in FLOATS and 0 not in read.shape("data")
            expressible(defined, "ONNX does not define a mean of integers, or of no elements")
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
            elif isinstance(stored, onnx.SparseTensorProto):
                graph.sparse_initializer.append(stored)
            elif stored is not None:
                graph.initializer.append(stored)
                graph.input.extend([declared[name]] if name in declared else [])
        places = sorted({place for node in part.nodes for place in self.places[node]})
        graph.node.extend(self.computing[place] for place in places)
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
    stored |= {each.values.name: each for each in graph.sparse_initializer}
    stored |= {k: n for n in graph.node if _is_constant(n) for k in n.output}
    inputs = {each.name: _port(each.type) for each in graph.input if each.name not in stored}
    outputs = [each.name for each in graph.output]
    computing = [node for node in graph.node if not _is_constant(node)]
    used = {*outputs, *(name for node in computing for name in _read_by(node))}
    _check_order(computing, {*stored, *inputs}, outputs, path)
    constants = {name: _constant(name, stored[name], path, admit) for name in used & stored.keys()}
    places = _nodes(computing, used, constants, not_numbers(model, computing, constants))
    return OnnxGraph(
        *(str(path), [*places], inputs, outputs, constants, operators, files),
        *(model, computing, places, stored, table(operators)),
    )


def _name(node: Proto) -> str:
    return str(node.name or next(filter(None, node.output), ""))


def _check_order(nodes: Sequence[Proto], known: set[str], outputs: list[str], path: Path) -> None:
    for node in nodes:
        lacking = [name for name in _read_by(node) if name not in known]
        if lacking or not any(node.output):
            fault = (
                f"reads {lacking[0]}, which no earlier node gives" if lacking else "has no output"
            )
            raise UsageError(f"{path}: the {node.op_type} node {_name(node)} {fault}")
        known.update(node.output)
    if not outputs or not known.issuperset(outputs):
        raise UsageError(f"{path}: no node gives its output {''.join(set(outputs) - known)}")


def _nodes(
    computing: Sequence[Proto], used: set[str], constants: Tensors, others: Collection[str]
) -> dict[Node, list[int]]:
    """With their `places`. `others` are the values that are not tensors of numbers."""
    places: dict[Node, list[int]] = {}
    makers: dict[str, Node] = {}  # of those, and of what their nodes make beside them
    for place, proto in enumerate(computing):
        made = list(filter(None, proto.output))
        own, read = [name for name in made if name in used] or made[:1], list(_read_by(proto))
        before = [makers[name] for name in read if name in makers]
        names = dict.fromkeys(k for n in read for k in (makers[n].inputs if n in makers else [n]))
        node = Node(_name(proto), protos.kind(proto), tuple(names), tuple(own))
        node = replace(node, nested=bool(protos.bodies(proto)))
        if is_random(proto, constants):
            node = replace(node, opaque="it draws random numbers")
        elif any(name in others for name in own):
            node = replace(node, opaque="it gives something other than a tensor of numbers")
            makers |= dict.fromkeys(own, node)
        places[node] = sorted({place, *(k for each in before for k in places[each])})
    return places


def _is_constant(node: Proto) -> bool:
    names = [each.name.removesuffix("s") for each in node.attribute]
    is_plain = len(names) == len(node.output) == 1 and names[0] in _CONSTANT_TYPES
    return protos.kind(node) == "Constant" and is_plain


def _constant(name: str, stored: Proto, path: Path, admit: Admit) -> Array:
    try:
        return _array(stored, admit)
    except (TypeError, ValueError, IndexError):
        fault = f"the constant {name} is not whole; the file may be damaged"
        raise UsageError(f"{path}: {fault}") from None


def _array(stored: Proto, admit: Admit) -> Array:
    if isinstance(stored, onnx.NodeProto):
        (attribute,) = stored.attribute
        stored = helper.get_attribute_value(attribute)
        if dtype := _CONSTANT_TYPES[attribute.name.removesuffix("s")]:
            return np.array(stored, dtype)
    if isinstance(stored, onnx.SparseTensorProto):
        values, indices = _array(stored.values, admit), _array(stored.indices, admit)
        admit(values.itemsize * math.prod(stored.dims))
        dense = np.zeros(stored.dims, values.dtype)
        flat = indices if indices.ndim < 2 else np.ravel_multi_index(indices.T, dense.shape)
        dense.reshape(-1)[flat] = values
        return dense
    if not isinstance(stored, onnx.TensorProto) or (array := protos.array_of(stored)) is None:
        raise ValueError
    return array


def _port(declared: Proto) -> Port:
    shape = protos.lengths(declared)
    dtype = protos.dtype_name(declared.tensor_type.elem_type)
    symbols = (each.dim_param for each in declared.tensor_type.shape.dim)
    named = tuple(
        each if each.isidentifier() or len(each) > 1 else "" for each in symbols
    )  # not `?`
    return Port(dtype, None if shape is None else tuple(shape), named)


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
