"""A graph by the definitions, in float64, and beside it in its own types.

The second run is an honest kernel's. How far it drifts shows how much the graph magnifies rounding.
"""

from collections import ChainMap, Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from conformance.arrays import Array, dtype_named, is_float
from conformance.graph.distance import (
    Rounding,
    Spread,
    apart,
    dithered,
    relative_error,
    rounding_of,
)
from conformance.graph.structure import ARGUMENT, Graph, Node, NoDefinition, Step, Tensors
from conformance.numerics.rounding import is_half
from conformance.ops.operator import Call, Invalid, Operator, Unjudged
from conformance.ops.tiles import Tiled

ABSORBING = 2.0**26
# Computes a node that has no definition here, from its inputs. None if it cannot.
Outside = Callable[[Node, Tensors], Tensors | None]


class Misfit(Exception):
    """A node does not take the inputs that it gets."""


@dataclass
class Reference:
    values: ChainMap[str, Array]  # in the graph's own types
    rounding: dict[str, Rounding] = field(default_factory=dict)
    unjudged: dict[Node, str] = field(default_factory=dict)
    choices: list[Node] = field(default_factory=list)  # where rounding may tip a result over


@dataclass(frozen=True)
class Evaluation:
    """How a graph is evaluated for one backend."""

    graph: Graph
    outside: Outside
    precision: str | None = None  # that the backend declares
    admit: Callable[[Operator, Call], None] = lambda op, call: None  # raises if memory is short
    lean: bool = False  # whether only the graph's inputs and outputs are kept
    # Nodes that the backend rounds honestly but far more than we do, and how it computes them.
    coarse: tuple[frozenset[Node], Outside | None] = frozenset(), None
    # Choices that the second run makes itself, and by how much it magnifies their inputs' rounding.
    tipped: tuple[frozenset[Node], int] = frozenset(), 0

    def run(
        self,
        nodes: Sequence[Node],
        given: Tensors,
        sample: int = 0,
        chosen: Tensors | None = None,
    ) -> Reference:
        """`given` has what the nodes read. `chosen` has a backend's outputs at the `choices`."""
        return _Run(self, nodes, given, sample, chosen or {}).finished()


def outputs_of(op: Operator, call: Call) -> list[Array]:
    """Without their bounds. Raises Invalid and Unjudged."""
    with np.errstate(all="ignore"):
        if op.plain:
            return list(op.plain(call).values())
        found = op.forward(call)
        return [
            each.quickest() if isinstance(each, Tiled) and each.quickest else each.value
            for each in (found.values() if isinstance(found, Mapping) else [found])
        ]


def converted(call: Call, convert: Callable[[Array], Array]) -> Call:
    """With each input that is a float changed."""
    inputs = {k: convert(a) if is_float(a.dtype) else a for k, a in call.inputs.items()}
    return replace(call, inputs=inputs)


def widened(array: Array) -> Array:
    return array.astype(np.float64, copy=False) if is_float(array.dtype) else array


@np.errstate(all="ignore")
def lowered(precision: str, array: Array) -> Array:
    """Rounded to that type, and held in its own."""
    low = dtype_named(precision)
    return array.astype(low).astype(array.dtype) if array.itemsize > low.itemsize else array


def _absorbing(exact: Array, value: Array) -> Array:
    """A mask of -1e9 swallows what is added to it, in every runtime alike."""
    if value.dtype != np.float32 or not value.min(initial=0) < -ABSORBING:
        return exact
    return np.where(value < -ABSORBING, value, exact)


class _Run:
    def __init__(
        self, how: Evaluation, nodes: Sequence[Node], given: Tensors, sample: int, chosen: Tensors
    ) -> None:
        self._how, self._nodes, self._sample, self._chosen = how, nodes, sample, chosen
        self._graph = graph = how.graph
        self._reads = Counter(name for node in nodes for name in node.inputs)
        made = {name for node in nodes for name in node.outputs}
        outer = {k: given[k] for k in {*self._reads, *graph.inputs} - made if k in given}
        outer = {k: each for k, each in outer.items() if k not in graph.constants}
        values: ChainMap[str, Array] = ChainMap(outer, graph.constants)  # type: ignore[arg-type]
        self._found = Reference(values)
        self._exact = values.new_child()
        self._rough = values.new_child(
            {k: dithered(each, sample) for k, each in outer.items() if k not in graph.fixed}
        )
        self._half = how.precision in ("float16", "bfloat16")

    def finished(self) -> Reference:
        found = self._found
        for node in self._nodes:
            if node.opaque:
                found.unjudged[node] = node.opaque
            elif all(name in found.values for name in node.inputs):
                self._evaluate(node)
            else:
                found.unjudged[node] = "it reads a node that nothing could compute"
            self._reads.subtract(node.inputs)
            for name in (*node.inputs, *node.outputs):
                if not self._reads[name]:
                    self._exact.maps[0].pop(name, None)
                    self._rough.maps[0].pop(name, None)
                    if self._is_passing(name):
                        found.values.maps[0].pop(name, None)
        return found

    def _is_passing(self, name: str) -> bool:
        return self._how.lean and name not in self._graph.inputs and name not in self._graph.outputs

    def _evaluate(self, node: Node) -> None:
        coarse, by_backend = self._how.coarse
        try:
            step = self._graph.step(node, self._found.values)
            exact, rough = self._by_definition(step, self._rough_inputs(node))
            jumps = step.op.jumps
            if by_backend and node in coarse:
                rough = dict(by_backend(node, self._rough) or rough)
        except (NoDefinition, Invalid, Unjudged) as error:
            if not (outputs := self._from_outside(node, error)):
                return
            (exact, rough), jumps = outputs, False
        moving = any(
            is_float(self._found.values[k].dtype) and k not in self._graph.fixed
            for k in node.inputs
        )
        choice = moving and (jumps or not all(is_float(each.dtype) for each in rough.values()))
        self._found.choices += [node] * (choice and not self._how.lean)
        for name in node.outputs:
            if choice and not self._how.tipped[1] and (jumps or not is_float(rough[name].dtype)):
                exact[name] = self._chosen.get(name, exact[name])
                rough[name] = exact[name].astype(rough[name].dtype)
            self._keep(name, exact[name], rough[name])

    @np.errstate(all="ignore")
    def _rough_inputs(self, node: Node) -> Tensors:
        choices, times = self._how.tipped
        if node not in choices:
            return self._rough
        inputs = {name: self._rough[name] for name in node.inputs}
        for name, each in inputs.items():
            if is_float(each.dtype) and name not in self._graph.fixed:
                value = self._found.values[name]
                moved = (each - value) + (dithered(np.asarray(value, order="C"), 2) - value)
                inputs[name] = np.where(np.isfinite(moved), value + times * moved, each).astype(
                    each.dtype
                )
        return inputs

    def _by_definition(
        self, step: Step, inputs: Tensors
    ) -> tuple[dict[str, Array], dict[str, Array]]:
        op, call = step.op, step.call(inputs)
        self._how.admit(op, call)
        if self._how.precision:
            call = converted(call, partial(lowered, self._how.precision))
        rough = step.named(outputs_of(op, call))
        return step.named(outputs_of(op, converted(step.call(self._exact), widened))), rough

    def _from_outside(
        self, node: Node, error: Exception
    ) -> tuple[dict[str, Array], dict[str, Array]] | None:
        why = str(error)
        if isinstance(error, Invalid):
            why = self._graph.step(node, self._found.values).op.rules.get(why, why)
        self._found.unjudged[node] = why
        exact = self._how.outside(node, self._found.values)
        if exact is None and isinstance(error, Invalid):
            shapes = ", ".join(str(list(self._found.values[name].shape)) for name in node.inputs)
            raise Misfit(f"the {node.kind} node {node.name} gets {shapes}: {why}")
        if exact is None:
            return None
        rough = self._how.outside(node, self._rough_inputs(node)) or exact
        same = all(rough[name].shape == exact[name].shape for name in exact)
        return dict(exact), dict(rough if same else exact)

    @np.errstate(all="ignore")
    def _keep(self, name: str, exact: Array, rough: Array) -> None:
        value = exact.astype(rough.dtype, copy=False)
        if rough.shape != value.shape:  # as the count of elements that pass a test may be
            rough = value
        if is_half(rough.dtype):  # both runs may have rounded alike, by chance
            self._half, rough = True, dithered(np.asarray(rough, order="C"), self._sample)
        elif self._how.precision and is_float(rough.dtype):
            rough = lowered(self._how.precision, rough)
        self._found.values[name], self._rough[name] = value, rough
        # What may become a size or a scale is rounded as every runtime rounds it.
        self._exact[name] = _absorbing(exact, value) if exact.size > ARGUMENT else value
        if not self._is_passing(name):
            rounding = rounding_of(value, apart(rough, value), self._half)
            if value.dtype.kind in "biu" and self._how.tipped[1]:
                rounding = replace(rounding, moved=Spread(relative_error(rough, value, rounding)))
            self._found.rounding[name] = rounding
