"""A graph or a model made ready for any backend, and judged on one."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from conformance.errors import UsageError
from conformance.graph.deployed import Deployment
from conformance.graph.feeds import feeds_of, other_shapes, stated_inputs
from conformance.graph.reference import Evaluation, Misfit, Reference
from conformance.graph.stated import stated_graph
from conformance.graph.structure import Graph, Node, Tensors
from conformance.graph.verdict import Verdict, judge_graph
from conformance.importers.model_graphs import open_model
from conformance.ops.operator import Call, Invalid, Operator, Unjudged
from conformance.ops.registry import Operators
from conformance.runner import memory
from conformance.runner.backend_session import BackendSession
from conformance.runner.graph_result import graph_result, versus
from conformance.runner.graph_targets import BackendTarget, by_its_format, target_for
from conformance.values import Case, Result

WEIGHT_COPIES = 5  # the file's, ours, and the runtime's own
INPUT_BYTES = 64  # for each element, in the reference


class TooLarge(UsageError):
    """A model does not fit in memory."""


@dataclass(frozen=True)
class Judged:
    """A Result, with the arrays behind it."""

    deployment: Deployment
    target: BackendTarget
    reference: Reference
    verdict: Verdict
    result: Result


@dataclass
class PreparedGraph:
    case: Case
    operators: Operators
    graph: Graph
    feeds: Tensors
    # By the declared precision, unless a backend had to compute some node.
    _kept: dict[str | None, tuple[Reference, Reference | None]] = field(default_factory=dict)

    def judge(self, session: BackendSession) -> Judged:
        target = target_for(self.case, self.graph, session)
        outside = partial(_outside, self.graph, target)
        admit = partial(_admit_call, self.graph.source)
        evaluation = Evaluation(self.graph, outside, target.precision, admit)
        first, other = self._references(evaluation, target)
        deployment = Deployment(evaluation, target)
        verdict = judge_graph(deployment, first, other)
        result = graph_result(self.case, self.operators, target, first, other, verdict)
        return Judged(deployment, target, first, verdict, result)

    def _references(
        self, evaluation: Evaluation, target: BackendTarget
    ) -> tuple[Reference, Reference | None]:
        first, other = self._kept.get(target.precision, (None, None))
        if not first:
            try:
                first = evaluation.run(self.graph.nodes, self.feeds)
            except Misfit as misfit:
                fault = f"does not take these inputs: {misfit}"
                raise UsageError(f"{self.graph.source}: {fault}") from None
        if target.whole and not other:
            other = self._at_another_shape(evaluation, first)
        if not first.unjudged:
            self._kept[target.precision] = first, other
        return first, other if target.whole else None

    def _at_another_shape(self, evaluation: Evaluation, first: Reference) -> Reference | None:
        """One that the definitions show the model to take."""

        def outside(node: Node, tensors: Tensors) -> Tensors | None:
            found = evaluation.outside(node, tensors) if node in first.unjudged else None
            if found is None:
                raise Misfit
            return found

        for feeds in other_shapes(self.graph, self.feeds):
            try:
                return replace(evaluation, outside=outside, lean=True).run(self.graph.nodes, feeds)
            except (Misfit, TooLarge):
                continue
        return None


@contextmanager
def prepared_graph(case: Case, operators: Operators) -> Iterator[PreparedGraph]:
    if not case.model:
        specs = (s for each in (case, *(n.case for n in case.nodes)) for s in each.inputs.values())
        size = INPUT_BYTES * sum(math.prod(each.shape or ()) for each in specs)
        _admit(case.source, size, "inputs and constants of these shapes")
        yield PreparedGraph(case, operators, *stated_graph(case, operators))
        return
    admit = partial(_admit, str(case.model))
    graph = open_model(
        case.model, operators, lambda size: admit(WEIGHT_COPIES * size, "its weights")
    )
    try:
        stated = stated_inputs(case, graph)
        elements = sum(math.prod(each.shape or ()) for each in stated.values())
        admit(INPUT_BYTES * elements, "inputs of these shapes")
        yield PreparedGraph(case, operators, graph, feeds_of(case, graph, stated))
    except MemoryError:
        raise TooLarge(f"{case.model}: does not fit in memory; try smaller inputs") from None
    finally:
        graph.close()


def results_of(
    case: Case, operators: Operators, sessions: Sequence[BackendSession], paired: bool
) -> list[Result]:
    with prepared_graph(case, operators) as prepared:
        if not paired:
            return [prepared.judge(session).result for session in sessions]
        a, b = map(prepared.judge, sessions)
        return [a.result, replace(b.result, versus=versus(a.verdict, b.verdict))]


def _outside(graph: Graph, target: BackendTarget, node: Node, tensors: Tensors) -> Tensors | None:
    """A node without a definition takes the backend's output, unless that is plainly wrong."""
    own = by_its_format(graph, node, tensors)
    if target.whole:
        outcome = target.run(graph.part([node], [tensors], node.outputs), [tensors])
        if outcome.status == "returned" and (node.nested or _is_like(outcome.value[0], own)):
            return dict(outcome.value[0])
    return own


def _is_like(got: Tensors, own: Tensors | None) -> bool:
    return all(
        (got[name].shape, got[name].dtype) == (each.shape, each.dtype)
        and np.isfinite(got[name]).all() >= np.isfinite(each).all()
        for name, each in (own or {}).items()
    )


def _admit(source: str, wanted: int, what: str) -> None:
    if wanted > memory.ASSURED and wanted > (free := memory.free_memory()):
        said = f"{what} would need about {wanted / 2**30:.1f} GiB of memory"
        raise TooLarge(f"{source}: {said}, and {free / 2**30:.1f} GiB is free")


def _admit_call(source: str, op: Operator, call: Call) -> None:
    try:
        resolved = op.resolve(call).get("out_shape")
    except (Invalid, Unjudged):
        return
    elements = math.prod(resolved.value) if resolved else call.data.size
    wanted = op.memory(call, False) if op.memory else op.working_bytes[1] * elements
    _admit(source, wanted, f"one {op.name} on inputs of these shapes")
