"""A Paddle model with its weights, as a graph that can be run and cut.

Paddle describes the program in a child process. All else is done here, on the files themselves.
"""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from conformance.arrays import Array, name_of
from conformance.errors import UsageError
from conformance.graph.structure import Node, Part, Port, Tensors
from conformance.importers import nodes, paddle_child
from conformance.importers.found import Found, Operand, expressible
from conformance.importers.model_graphs import Admit, ModelGraph
from conformance.importers.paddle_files import Excerpt, ModelFile
from conformance.importers.paddle_flow import Stored, is_constant, tensors
from conformance.importers.paddle_json import JsonFile
from conformance.importers.paddle_models import check_json, constant_of, described
from conformance.importers.paddle_nodes import table
from conformance.importers.paddle_outputs import as_run, outputs_before
from conformance.importers.paddle_pdmodel import PdmodelFile
from conformance.importers.paddle_pure import is_pure
from conformance.importers.paddle_types import dtype_of
from conformance.importers.paddle_units import Program, Unit, Unordered, overwritten
from conformance.importers.paddle_weights import read_weights, weights_file
from conformance.ops.registry import Operators

_WEIGHTS = ".pdiparams"


@dataclass
class PaddleGraph(ModelGraph):
    stored: ModelFile
    units: Mapping[Node, Unit]
    makers: Mapping[str, Unit]  # of the constants that are not weights
    translations: Mapping[str, nodes.Translation]
    executor: paddle_child.Executor

    def found(self, node: Node, operand: Callable[[str], Operand]) -> tuple[Found, Sequence[str]]:
        unit = self.units[node]
        is_known = len(unit.operators) == 1 and node.kind in self.translations
        expressible(is_known, f"{node.kind} has no definition here")
        stored = unit.operators[0]
        fields = dict(stored["attributes"])
        for slot, listed in stored["inputs"].items():
            operands = [operand(unit.reads[each["id"]]) for each in tensors(listed)]
            fields[slot] = operands if isinstance(listed, list) else operands[0]
        used = [each for each in stored["outputs"] if unit.writes.get(each["id"]) in node.outputs]
        read = nodes.Node(node.kind, fields, [each["slot"].lower() for each in used])
        dtype, translation = dtype_of(stored["outputs"][0]["dtype"]), self.translations[node.kind]
        found = nodes.translated(lambda read: as_run(translation(read), read, dtype), read)
        found = replace(found, saved_as={"format": self.files[0].suffix[1:].lower()})
        return found, unit.results[outputs_before(found, node.kind) :]

    def written(self, part: Part) -> Mapping[str, bytes]:
        safe = {name for node in part.nodes for name in node.outputs} - set(part.outputs)
        units = [_sparing(self.units[node], safe) for node in part.nodes]
        makers: dict[str, Unit] = {}
        weights: dict[str, Array] = {}

        def provide(name: str) -> None:
            if name in self.makers:
                for each in self.makers[name].inputs:
                    provide(each)
                makers[name] = self.makers[name]
            elif name in part.folded or name in self.constants:
                weights[name] = part.folded[name] if name in part.folded else self.constants[name]

        for name in dict.fromkeys(name for node in part.nodes for name in node.inputs):
            provide(name)
        ports = {name: Port(name_of(each.dtype), each.shape) for name, each in weights.items()}
        model = self.stored.written(
            Excerpt(part.inputs, ports, [*makers.values(), *units], part.outputs)
        )
        files = {f"part{self.files[0].suffix.lower()}": model}
        return files | ({f"part{_WEIGHTS}": weights_file(weights)} if weights else {})

    def evaluate(self, part: Part, feeds: Tensors) -> Sequence[Array] | None:
        return self.executor.run(self.written(part), feeds)

    def close(self) -> None:
        self.executor.close()


def _sparing(unit: Unit, safe: set[str]) -> Unit:
    """Work in place is done on a copy, unless nothing outside the part sees the tensor."""
    variable = overwritten(unit.operators[0]) if len(unit.operators) == 1 else None
    if variable is None or unit.reads[variable] in safe:
        return unit
    reads = {**unit.reads, variable: f"{unit.name}.copy"}
    return replace(unit, reads=reads, copies={variable: unit.reads[variable]})


def read_graph(path: Path, operators: Operators, admit: Admit) -> PaddleGraph:
    admit(path.stat().st_size)
    stored = _stored(path)
    files = [path, *[path.with_suffix(_WEIGHTS)] * bool(stored.weights)]
    if not files[-1].is_file():
        raise UsageError(f"{path}: its weights are not at {files[-1]}")
    admit(files[-1].stat().st_size)
    with paddle_child.reading(path, sys.executable) as ask:
        constants = read_weights(files[-1], stored.weights) if stored.weights else {}
        program = _program(path, described(path, ask), stored)
    used = {*program.outputs, *(name for unit in program.units for name in unit.inputs)}
    units: dict[Node, Unit] = {}
    makers: dict[str, Unit] = {}
    for unit in filter(lambda unit: unit.results, program.units):
        first = unit.operators[0]
        if is_constant(first) and len(unit.operators) == 1 and makers.keys() >= set(unit.inputs):
            admit(8 * math.prod(map(abs, first["outputs"][0]["shape"])))
            if (array := constant_of(first)) is not None:
                constants[unit.results[0]], makers[unit.results[0]] = array, unit
                continue
        outputs = tuple(name for name in unit.results if name in used) or (unit.results[0],)
        units[Node(unit.name or outputs[0], first["kind"], unit.inputs, outputs)] = unit
    inputs = {name: _port(each) for name, each in program.inputs.items()}
    return PaddleGraph(
        *(str(path), [*units], inputs, program.outputs, constants, operators, files),
        *(stored, units, makers, table(operators), paddle_child.Executor(path, sys.executable)),
    )


def _stored(path: Path) -> ModelFile:
    try:
        if paddle_child.is_legacy(path):
            return PdmodelFile(path.read_bytes())
        return JsonFile(check_json(path))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UsageError(f"{path}: is cut short, or is not a Paddle model") from None


def _program(path: Path, listed: Sequence[Stored], stored: ModelFile) -> Program:
    if impure := next((node["kind"] for node in listed if not is_pure(node["kind"])), None):
        why = "is not a known pure operator, and might read or write more than its tensors"
        raise UsageError(f"{path}: is not run, since {impure!r} {why}")
    try:
        program = Program(listed, stored.variables, paddle_child.is_legacy(path))
    except Unordered as error:
        raise UsageError(f"{path}: {error}") from None
    if program.places != stored.places:
        raise UsageError(f"{path}: Paddle reads other operators than it holds; export it again")
    if not program.outputs:
        fix = "save it with paddle.jit.save or paddle.static.save_inference_model"
        raise UsageError(f"{path}: is a program without outputs; {fix}")
    return program


def _port(tensor: Mapping[str, Any]) -> Port:
    return Port(dtype_of(tensor["dtype"]), tuple(None if n < 0 else n for n in tensor["shape"]))
