"""What a graph is made of, wherever it comes from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from conformance.arrays import Array, name_of
from conformance.ops.operator import Call, Operator
from conformance.suite.inputs import absent_inputs, make_params
from conformance.values import Case

Tensors = Mapping[str, Array]
ARGUMENT = 16  # the most elements of a float tensor that may be an argument, such as a scale


class NoDefinition(Exception):
    """No call of ours says the same as a node. The message is the reason."""


@dataclass(frozen=True, eq=False)
class Node:
    name: str  # as the file has it
    kind: str
    inputs: tuple[str, ...]  # tensors, each once
    outputs: tuple[str, ...]  # those that are used; the first, if none is
    opaque: str = ""  # why its outputs have no value to compare, as random numbers have none
    nested: bool = False  # whether it holds nodes, as a loop does


@dataclass(frozen=True)
class Port:
    """An input. None stands for a length, or a rank, that is left open."""

    dtype: str
    shape: tuple[int | None, ...] | None
    symbols: tuple[str, ...] = ()  # for each axis; those with one name have one length


@dataclass(frozen=True)
class Part:
    """Some nodes as a graph of their own."""

    nodes: Sequence[Node]
    inputs: Mapping[str, Port]
    folded: Tensors  # what nodes outside compute from constants alone; constants here
    outputs: Sequence[str]


@dataclass(frozen=True)
class Step:
    """A node as a call of ours, for certain shapes of its inputs."""

    op: Operator
    case: Case  # its arguments, and the shapes of its inputs
    sources: Mapping[str, Callable[[Tensors], Array]]  # by input of the call
    results: Sequence[str]  # the tensor of each output of the call; "" for one that is not used
    # From an output of the call to the node's. It may move elements, and widen integers.
    restore: Callable[[Array], Array] | None = None

    @cached_property
    def _params(self) -> dict[str, Any]:
        return make_params(self.case, self.op)

    def call(self, tensors: Tensors) -> Call:
        inputs = {k: np.asarray(self.sources[k](tensors), order="C") for k in self.case.inputs}
        return Call(inputs, self._params, absent=absent_inputs(self.case, self.op))

    def named(self, outputs: Iterable[Array]) -> dict[str, Array]:
        """The node's tensors, from the outputs of the call."""
        pairs = ((name, each) for name, each in zip(self.results, outputs, strict=False) if name)
        return {name: self.restore(each) if self.restore else each for name, each in pairs}

    def as_called(self, tensor: Array, output: Array) -> Array:
        """A tensor of the node, laid out as `output` of the call is."""
        if not self.restore:
            return tensor
        places = self.restore(np.arange(output.size).reshape(output.shape))
        laid = np.empty(output.size, output.dtype)
        laid[places] = tensor
        return laid.reshape(output.shape)


@dataclass
class Graph(ABC):
    """`nodes` are in an order that can be run, and leave the constants out."""

    source: str  # for messages
    nodes: Sequence[Node]
    inputs: Mapping[str, Port]
    outputs: Sequence[str]
    constants: Tensors
    _steps: dict[object, Step] = field(default_factory=dict, init=False, repr=False)

    @abstractmethod
    def translate(self, node: Node, tensors: Tensors) -> Step:
        """Raises NoDefinition. It may read the values only of what is `telling`."""

    @abstractmethod
    def saved(self, part: Part | None, tensors: Tensors, remote: bool) -> dict[str, Any]:
        """What a worker needs to load a part, or the whole: `path`, `files` or `graph`."""

    def evaluate(self, part: Part, feeds: Tensors) -> Sequence[Array] | None:
        """By the format's own implementation, for a node that nothing else can compute."""
        return None

    def close(self) -> None:  # noqa: B027
        """End any process that reading it has started."""

    def step(self, node: Node, tensors: Tensors) -> Step:
        arrays = (tensors[name] for name in node.inputs if name not in self.constants)
        key = node, *((a.shape, a.dtype, a.tobytes() if telling(a) else None) for a in arrays)
        if key not in self._steps:
            self._steps[key] = self.translate(node, tensors)
        return self._steps[key]

    def operator_of(self, node: Node, tensors: Tensors) -> str:
        """Its name here, or else in the graph."""
        try:
            return self.step(node, tensors).op.name
        except NoDefinition:
            return node.kind

    @cached_property
    def readers(self) -> Mapping[str, Sequence[Node]]:
        found: dict[str, list[Node]] = {}
        for node in self.nodes:
            for name in node.inputs:
                found.setdefault(name, []).append(node)
        return found

    @cached_property
    def fixed(self) -> Collection[str]:
        """The tensors that no input has a part in."""
        found = set(self.constants)
        for node in self.nodes:
            if found.issuperset(node.inputs):
                found.update(node.outputs)
        return found

    def part(
        self, nodes: Sequence[Node], runs: Sequence[Tensors], exposed: Collection[str] = ()
    ) -> Part:
        """It returns what the rest of the graph needs of it, and what is `exposed`."""
        members, made = set(nodes), [name for node in nodes for name in node.outputs]
        inner = set(made)
        read = dict.fromkeys(name for node in nodes for name in node.inputs)
        outer = [name for name in read if name not in inner and name not in self.constants]
        return Part(
            nodes,
            {k: self.inputs.get(k) or _port(runs, k) for k in outer if k not in self.fixed},
            {name: runs[0][name] for name in outer if name in self.fixed},
            [
                name
                for name in made
                if name in exposed
                or name in self.outputs
                or not members.issuperset(self.readers.get(name, [None]))
            ],
        )

    def after(self, nodes: Collection[Node]) -> list[Node]:
        """The other nodes that depend on these."""
        reached, found = {name for node in nodes for name in node.outputs}, []
        for node in self.nodes:
            if node not in nodes and reached.intersection(node.inputs):
                found.append(node)
                reached.update(node.outputs)
        return found


def telling(array: Array) -> bool:
    """Whether its values may be arguments or indices, and so decide what call a node is."""
    return array.size <= (2**20 if array.dtype.kind in "iu" else ARGUMENT)


def _port(runs: Sequence[Tensors], name: str) -> Port:
    axes = zip(*(each[name].shape for each in runs), strict=False)
    shape = tuple(lengths[0] if len(set(lengths)) == 1 else None for lengths in axes)
    return Port(name_of(runs[0][name].dtype), shape)
