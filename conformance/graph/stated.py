"""The graph that an `op: graph` case states."""

from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from conformance.arrays import Array, grouped, name_of
from conformance.errors import Disagreement
from conformance.graph.reference import outputs_of
from conformance.graph.structure import Graph, Node, Part, Port, Step, Tensors
from conformance.ops.operator import Invalid, Unjudged
from conformance.ops.registry import Operators
from conformance.suite.inputs import make_array, make_call
from conformance.values import Case, Input, StatedNode


@dataclass
class StatedGraph(Graph):
    steps: dict[Node, Step]
    saved_as: dict[str, Any]
    examples: Tensors  # for outputs, which a caller may not have

    def translate(self, node: Node, tensors: Tensors) -> Step:
        return self.steps[node]

    def saved(self, part: Part | None, tensors: Tensors, remote: bool) -> dict[str, Any]:
        whole = part or self
        names = [*whole.inputs, *(k for node in whole.nodes for k in (*node.inputs, *node.outputs))]
        graph = {
            "nodes": [self._saved(node, tensors) for node in whole.nodes],
            "tensors": {k: tensors[k] if k in tensors else self.examples[k] for k in names},
            "inputs": list(whole.inputs),
            "outputs": list(whole.outputs),
            "saved_as": self.saved_as,
        }
        return {"graph": graph}

    def _saved(self, node: Node, tensors: Tensors) -> dict[str, Any]:
        step = self.steps[node]
        call = step.call(tensors)
        names: Any = {name: name for name in node.inputs}
        reads = grouped({slot: source(names) for slot, source in step.sources.items()})
        arguments = {k: v for k, v in {**call.params, **call.operands}.items() if k not in reads}
        return {
            "name": node.name,
            "op": step.op.name,
            "inputs": reads,
            "arguments": arguments,
            "outputs": list(node.outputs),
        }


def stated_graph(case: Case, operators: Operators) -> tuple[Graph, Tensors]:
    """With its inputs. Each node is evaluated, since a constant may depend on the shapes."""
    feeds = {
        name: make_array(case, name, spec, spec.shape or (), case.dtype)
        for name, spec in case.inputs.items()
    }
    tensors, steps = dict(feeds), {}
    constants: dict[str, Array] = {}
    for stated in case.nodes:
        op, own = operators[stated.case.op], stated.case
        given = {slot: _tensor(stated, word, tensors) for slot, word in stated.reads.items()}
        try:
            call = make_call(own, op, {k: tensors[v] for k, v in given.items()}, f"{stated.name}.")
            outputs = outputs_of(op, call)
        except (Invalid, Unjudged) as error:
            why = op.rules.get(str(error), str(error))
            shapes = ", ".join(f"{k} is {list(tensors[v].shape)}" for k, v in given.items())
            fault = f"the node {stated.name} has no defined result: {why} ({shapes})"
            raise Disagreement(f"{own.source}: {case.id}: {fault}") from None
        reads = {slot: given.get(slot, f"{stated.name}.{slot}") for slot in call.inputs}
        constants |= {reads[slot]: call.inputs[slot] for slot in reads.keys() - given.keys()}
        results = [stated.name, *(f"{stated.name}[{k}]" for k in range(1, len(outputs)))]
        tensors |= zip(results, outputs, strict=True)
        forms = {k: Input(a.shape, name_of(a.dtype)) for k, a in call.inputs.items()}
        node = Node(stated.name, op.name, tuple(dict.fromkeys(reads.values())), tuple(results))
        sources = {slot: itemgetter(name) for slot, name in reads.items()}
        steps[node] = Step(op, replace(own, inputs=forms), sources, results)
    read = {name for node in steps for name in node.inputs}
    ends = [k for node in steps if read.isdisjoint(node.outputs) for k in node.outputs]
    outputs_named = [_tensor(case.nodes[-1], word, tensors) for word in case.outputs] or ends
    ports = {name: Port(name_of(each.dtype), each.shape) for name, each in feeds.items()}
    saved_as = dict(case.saved_as)
    return StatedGraph(
        case.source, [*steps], ports, outputs_named, constants, steps, saved_as, tensors
    ), feeds


def _tensor(reader: StatedNode, word: str, tensors: dict[str, Array]) -> str:
    """`NAME[0]` is `NAME`."""
    if (name := word.removesuffix("[0]")) not in tensors:
        raise Disagreement(f"{reader.case.source}: {word}: that node has fewer outputs")
    return name
