"""The first look: each node's output against its definition, on the backend's own inputs to it."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from conformance.arrays import Array, is_float
from conformance.graph.distance import (
    Spread,
    apart,
    dithered,
    has_numbers,
    ratio,
    relative_error,
    rounding_of,
)
from conformance.graph.reference import Reference, converted, lowered, outputs_of, widened
from conformance.graph.structure import Graph, Node, NoDefinition, Step, Tensors
from conformance.graph.target import Fault, Target, refusal
from conformance.judge.checks import Expected, Finding, examine
from conformance.judge.question import Question
from conformance.ops.operator import Invalid, Unjudged
from conformance.seeded import words
from conformance.values import Failure, Outcome

AT_ONCE = 2**26  # bytes of tensors and weights in one run
MOST_NODES = 500  # in one run, since a runtime may need quadratic time to load them
KINDS_TRIED = 3  # if nodes of so many kinds fail to run before any has, the file is at fault
NO_NUMBERS = "its result is NaN throughout, by the reference too"
# A witness keeps one in so many elements of a node's data, and of those this class.
THINNINGS = ((4, 0), (4, 1), (4, 2), (4, 3), (32, 0), (256, 0))


@dataclass(frozen=True)
class Doubt:
    """A node whose output is outside its interval, or is far from what rounding usually gives."""

    node: Node
    step: Step
    inputs: Tensors
    failure: Failure | None = None
    finding: Finding | None = None
    times: float = np.inf  # its error, over that of a plain kernel

    @property
    def size(self) -> int:
        return sum(each.size for each in self.inputs.values())


@dataclass(frozen=True)
class Drift:
    """How far a node's exposed output is from the reference's, in RMS and relative to its size.

    It includes the errors of the nodes before it in its stretch.
    """

    error: float
    allowed: float  # what rounding explains, over the whole graph up to here
    starts: bool  # whether a stretch starts here, from the reference's values


@dataclass
class Look:
    doubts: list[Doubt] = field(default_factory=list)
    unjudged: dict[Node, str] = field(default_factory=dict)
    drifts: dict[Node, Drift] = field(default_factory=dict)
    ran: bool = False  # whether any node has
    loads: bool = True  # until it is plain that nothing does


def look_at_nodes(graph: Graph, target: Target, reference: Reference) -> Look:
    """Stretches of the graph run with every tensor exposed, each from the reference's values."""
    look, values = Look(unjudged=dict(reference.unjudged)), reference.values
    nodes = [node for node in graph.nodes if node not in look.unjudged]
    waiting = list(_stretches(graph, nodes, values, AT_ONCE * target.whole))[::-1]
    while waiting:
        stretch = waiting.pop()
        outcome = exposed(graph, target, stretch, values)
        if outcome.status != "returned" and len(stretch) > 1:
            waiting += [stretch[len(stretch) // 2 :], stretch[: len(stretch) // 2]]
        else:
            rest = judge_stretch(graph, target, stretch, reference, outcome, look)
            waiting += [rest] if rest else []
            if outcome.status == "returned":
                for node in stretch[: len(stretch) - len(rest)]:
                    starts = node is stretch[0]
                    look.drifts[node] = _drift(node, outcome.value[0], reference, starts)
        refused = {each.node.kind for each in look.doubts}
        if target.whole and not look.ran and len(refused) == KINDS_TRIED:
            why = "the backend loads no part of the graph"
            return Look(unjudged=dict.fromkeys(graph.nodes, why), loads=False)
    return look


def _drift(node: Node, got: Tensors, reference: Reference, starts: bool) -> Drift:
    """Of its worst output."""
    pairs = [
        (relative_error(got[name], reference.values[name], rounding), rounding.allowed)
        for name in node.outputs
        for rounding in [reference.rounding[name]]
    ]
    return Drift(*max(pairs, key=lambda pair: ratio(*pair)), starts)


def _stretches(
    graph: Graph, nodes: Sequence[Node], values: Tensors, most: int
) -> Iterator[Sequence[Node]]:
    start = held = 0
    for end, node in enumerate(nodes, 1):
        weights = (name for name in node.inputs if name in graph.constants)
        held += sum(values[name].nbytes for name in (*weights, *node.outputs))
        if held >= most or end in (start + MOST_NODES, len(nodes)):
            yield nodes[start:end]
            start, held = end, 0


def exposed(graph: Graph, target: Target, nodes: Sequence[Node], values: Tensors) -> Outcome:
    names = {name for node in nodes for name in node.outputs}
    return target.run(graph.part(nodes, [values], names), [values])


def judge_stretch(
    graph: Graph,
    target: Target,
    nodes: Sequence[Node],
    reference: Reference,
    outcome: Outcome,
    look: Look,
) -> Sequence[Node]:
    """Gives the nodes that must run again, since a fault before them has left them no numbers."""
    own = outcome.value[0] if outcome.status == "returned" else {}
    look.ran |= bool(own)
    tensors: Tensors = ChainMap(own, reference.values)
    for place, node in enumerate(nodes):
        if node in reference.unjudged:
            continue
        found = judge_node(graph, target, node, tensors, outcome)
        if isinstance(found, str):
            look.unjudged[node] = found
        elif found:
            look.doubts.append(found)
        if own and isinstance(found, Doubt):
            name = node.outputs[0]
            if apart(own[name], reference.values[name]).rms == np.inf:
                return nodes[place + 1 :]
    return ()


def judge_node(
    graph: Graph, target: Target, node: Node, tensors: Tensors, outcome: Outcome
) -> Doubt | str | None:
    """None if it is right, or why it is not judged."""
    if outcome.status == "unsupported":
        return outcome.error
    inputs = {name: tensors[name] for name in node.inputs}
    try:
        step = graph.step(node, inputs)
        if outcome.status != "returned":
            return Doubt(node, step, inputs, refusal(outcome))
        question = target.question(step, inputs)
        plain = outputs_of(step.op, question.call)
        usual, got = step.named(plain), {name: outcome.value[0][name] for name in node.outputs}
        if failure := _misfit(got, usual):
            return Doubt(node, step, inputs, failure)
        vacuous = NO_NUMBERS * (not any(map(has_numbers, usual.values()))) or None
        if all(_same_bits(got[name], usual[name]) for name in got):  # as an honest kernel has
            return vacuous
        finding = _examine(step, question, got, plain)
        times = _times_usual(step, question, got, usual, bool(finding.failures))
    except (NoDefinition, Invalid, Unjudged) as error:
        return str(error)
    if question.precision and times <= 1:  # a runtime may narrow some inputs, and not the others
        return finding.open_because or vacuous
    if finding.failures or times > 1:
        return Doubt(node, step, inputs, next(iter(finding.failures), None), finding, times)
    return finding.open_because or vacuous


def _same_bits(a: Array, b: Array) -> bool:
    bits = f"u{a.itemsize}" if a.itemsize <= 8 else a.dtype
    return a.shape == b.shape and bool((a.view(bits) == b.view(bits)).all())


def _misfit(got: Tensors, usual: Tensors) -> Failure | None:
    """A wrong shape is left to the judge, which may know its cause, if the type is right."""
    for name, each in got.items():
        if each.dtype != usual[name].dtype:
            message = f"got {each.dtype}, should be {usual[name].dtype}"
            return Failure("dtype", "dtype", message, message)
    return None


def _examine(step: Step, question: Question, got: Tensors, plain: Sequence[Array]) -> Finding:
    answers, arrays = question.allowed(), {}
    for ours, name, output in zip(answers, step.results, plain, strict=False):
        if name in got:
            fits = not step.restore or step.restore(output).shape == got[name].shape
            arrays[ours] = step.as_called(got[name], output) if fits else got[name]
    expected = Expected(
        {name: answers[name] for name in arrays},
        open_because=step.op.partly_open(question.call) or "",
    )
    quiet = replace(question, op=replace(step.op, causes=()))  # causes are sought later
    finding = examine(quiet, expected, Outcome("returned", arrays))
    finding.question = replace(finding.question, op=step.op)
    return finding


def _times_usual(
    step: Step, question: Question, got: Tensors, usual: Tensors, failed: bool
) -> float:
    """Its error over the most that is usual. A long sum's interval is far wider than that."""
    floats = [name for name, each in got.items() if is_float(each.dtype)]
    declared = question.tolerance or question.call.algorithms or (question.precision and not failed)
    if declared or step.op.jumps or len(floats) < len(got):
        return np.inf if failed else 0
    low = question.precision
    roughen = partial(lowered, low) if low else partial(dithered, sample=0)

    def times(rough: Tensors, right: Tensors) -> float:
        moved = {k: apart(roughen(rough[k]), right[k]) for k in floats}
        bounds = {k: rounding_of(usual[k], moved[k], bool(low)).bound for k in floats}
        return max(apart(got[k], right[k]).over(bounds[k]) for k in floats)

    if not failed and all(apart(got[k], usual[k]).over(_least(usual[k])) <= 1 for k in floats):
        return 0
    rough = step.named(outputs_of(step.op, converted(question.call, roughen)))
    return times(rough, step.named(outputs_of(step.op, converted(question.call, widened))))


def _least(array: Array) -> Spread:
    return rounding_of(array, Spread()).bound


def alone(graph: Graph, target: Target, node: Node, tensors: Tensors) -> Doubt | None:
    found = judge_node(graph, target, node, tensors, exposed(graph, target, [node], tensors))
    return found if isinstance(found, Doubt) else None


def if_right(graph: Graph, target: Target, node: Node, tensors: Tensors) -> Tensors | None:
    """What the backend makes of a node by itself, if that is within its interval."""
    outcome = exposed(graph, target, [node], tensors)
    found = judge_node(graph, target, node, tensors, outcome)
    is_right = found is None or (isinstance(found, Doubt) and not found.failure)
    return outcome.value[0] if is_right else None


def confirmed(graph: Graph, target: Target, doubt: Doubt) -> Fault | None:
    """A node is at fault only if it leaves its interval when it runs by itself.

    A sum's interval shrinks with the count of its terms, so most of its data is also set to 0.
    """
    found = alone(graph, target, doubt.node, doubt.inputs) if target.whole else doubt
    thinned = _thinned(graph, doubt) if found and not found.failure else iter(())
    while not (found and found.failure) and (inputs := next(thinned, None)):
        if (found := alone(graph, target, doubt.node, inputs)) and found.failure:
            remark = "witness", "most of its input was set to 0, which narrows a long sum's bound"
            found = replace(found, failure=replace(found.failure, remarks=(remark,)))
    if not (found and found.failure):
        return None
    fault = Fault([found.node], found.failure, [found.inputs], found.finding, found.step)
    return replace(fault, slight=max(found.times, doubt.times) <= 1)


def _thinned(graph: Graph, doubt: Doubt) -> Iterator[Tensors]:
    fed = (name for name in doubt.node.inputs if name not in graph.fixed)
    for name in [name for name in fed if is_float(doubt.inputs[name].dtype)][:1]:
        data = doubt.inputs[name]
        classes = words("thinned", data.size).reshape(data.shape)
        for count, kept in THINNINGS:
            yield {
                **doubt.inputs,
                name: np.where(classes % count == kept, data, data.dtype.type(0)),
            }
