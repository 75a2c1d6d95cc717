"""What the graphs of all model files share."""

import importlib.util
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from conformance.arrays import Array, dtype_named, flattened, name_of
from conformance.errors import UsageError
from conformance.graph.structure import Graph, Node, NoDefinition, Part, Step, Tensors, telling
from conformance.importers.drafting import draft_of
from conformance.importers.found import Found, Inexpressible, Operand, expressible
from conformance.importers.onnx_tensors import with_inputs
from conformance.ops.operator import Invalid, Unjudged
from conformance.ops.registry import Operators
from conformance.suite.cases import from_draft

# Raises UsageError if so many bytes of weights would not fit in memory.
Admit = Callable[[int], None]


@dataclass
class ModelGraph(Graph):
    operators: Operators
    files: Sequence[Path]  # the model, and then those of its weights

    @abstractmethod
    def found(self, node: Node, operand: Callable[[str], Operand]) -> tuple[Found, Sequence[str]]:
        """The call, and the tensor of each of its outputs. Raises Inexpressible."""

    @abstractmethod
    def written(self, part: Part) -> Mapping[str, bytes]:
        """The files of a model of just these nodes, by name, the model first."""

    def translate(self, node: Node, tensors: Tensors) -> Step:
        def operand(name: str) -> Operand:
            array, values = tensors[name], None
            if telling(array):
                plain = array.astype(np.float32) if array.dtype.kind == "V" else array
                values = plain.tolist() if array.ndim < 2 else plain.ravel().tolist()
            return Operand(
                array.shape, name_of(array.dtype), values, name in self.fixed, tensor=name
            )

        try:
            found, results = self.found(node, operand)
            op = self.operators[found.op]
            given = flattened({name: found.arguments.get(name) for name in op.inputs})
            sources = {k: _source(each) for k, each in given.items() if isinstance(each, Operand)}
            bare = with_inputs(found, op, lambda _, each: replace(each, values=None))
            case = from_draft(draft_of(bare, op), self.operators, node.name)
        except (Inexpressible, UsageError) as error:
            raise NoDefinition(str(error)) from None
        results = [name if name in node.outputs else "" for name in results]
        step = Step(op, replace(case, saved_as=found.saved_as), sources, results, found.restore)
        if not set(node.outputs) <= set(results[: _count(step, tensors, len(results))]):
            raise NoDefinition(f"{op.name} has fewer outputs than this {node.kind}")
        return step

    def saved(self, part: Part | None, tensors: Tensors, remote: bool) -> dict[str, Any]:
        if part is None and not remote:
            return {"path": str(self.files[0].absolute())}
        folder = self.files[0].parent
        files = (
            self.written(part)
            if part
            else {str(each.relative_to(folder)): each.read_bytes() for each in self.files}
        )
        return {"files": {name: np.frombuffer(data, np.uint8) for name, data in files.items()}}


def _count(step: Step, tensors: Tensors, wanted: int) -> int:
    """How many outputs the call has, where that may be too few."""
    if not any(step.results[1:]):
        return wanted
    try:
        answers = step.op.forward(step.call(tensors))
    except (Invalid, Unjudged):
        return wanted
    return len(answers) if isinstance(answers, Mapping) else 1


def _source(operand: Operand) -> Callable[[Tensors], Array]:
    shape = operand.known_shape("an input")
    if not operand.tensor:
        expressible(operand.values is not None, "its indices are too many to translate")
        array = np.array(operand.values, dtype_named(operand.dtype)).reshape(shape)
        return lambda tensors: array

    def source(tensors: Tensors) -> Array:
        array = tensors[operand.tensor]
        for move in operand.moves:
            array = move(array)
        return array.reshape(shape)

    return source


def open_model(path: Path, operators: Operators, admit: Admit) -> Graph:
    try:
        if path.suffix.lower() != ".onnx":
            from conformance.importers.paddle_graph import read_graph

            return read_graph(path, operators, admit)
        if not importlib.util.find_spec("onnx"):
            raise UsageError(f"{path}: needs the package onnx; `pip install 'opconform[onnx]'`")
        from conformance.importers import onnx_graph

        return onnx_graph.read_graph(path, operators, admit)
    except OSError as error:
        raise UsageError(f"{error.filename or path}: {error.strerror or error}") from None
