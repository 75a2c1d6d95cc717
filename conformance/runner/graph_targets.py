"""A backend as the target of a graph: through its `deploy_*` hooks, or node by node."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import Array, slot_of
from conformance.graph.reference import outputs_of
from conformance.graph.structure import Graph, Node, NoDefinition, Part, Step, Tensors
from conformance.graph.target import Target
from conformance.judge.compare import name_arrays
from conformance.judge.diagnose import KEPT
from conformance.judge.question import Question
from conformance.ops.operator import Call, Invalid, Unjudged
from conformance.runner.backend_session import TIMED, BackendSession
from conformance.runner.binding import Unsupported, bind
from conformance.suite.select import facets
from conformance.values import Case, Outcome
from conformance.workers import deploying
from conformance.workers.client import Request

OTHER_FORMAT = "reads no "  # how an adapter says that the file is not for its runtime
NODES_TIMED = 1000  # a model gets the timeout once more for every so many nodes


def target_for(case: Case, graph: Graph, session: BackendSession) -> "BackendTarget":
    hooks = {deploying.MODEL_HOOK, *[deploying.GRAPH_HOOK] * bool(case.nodes)}
    kind = Deploying if hooks <= session.client.signatures.keys() else NodeByNode
    return kind(case, graph, session)


def features_of(step: Step, call: Call) -> dict[str, Any]:
    return {**facets(step.case, step.op), **step.op.features(call)}


class BackendTarget(Target):
    def __init__(self, case: Case, graph: Graph, session: BackendSession) -> None:
        self.case, self.graph, self.session = case, graph, session
        self.precision = session.backend.precision
        self.tolerance = case.tolerance or session.backend.tolerance
        self.used: dict[str, None] = {}  # the declared algorithms that some node could use

    def question(self, step: Step, tensors: Tensors) -> Question:
        backend, call = self.session.backend, step.call(tensors)
        usable = tuple(name for name in backend.algorithms if name in step.op.algorithms(call))
        self.used |= dict.fromkeys(usable)
        call = replace(call, algorithms=usable, compiled=backend.judge != "numpy")
        elements = max((each.size for each in call.inputs.values()), default=0)
        stated = {"tolerance": self.tolerance, "precision": self.precision}
        return Question(step.op, call, elements=elements * (elements > KEPT), **stated)  # type: ignore[arg-type]

    def limit(self, step: Step, call: Call) -> str:
        """The reason of a declared limit that covers the call."""
        limits = self.session.backend.limits
        features = features_of(step, call) if limits else {}
        return next((each.reason for each in limits if each.covers(features)), "")

    def ask(self, request: Request) -> Outcome:
        """A crash counts even if a fresh worker does not repeat it."""
        (outcome,) = self.session.client.call_all([request])
        return outcome.first_try or outcome


class Deploying(BackendTarget):
    whole = True

    def run(
        self, part: Part | None, runs: Sequence[Tensors], without: Sequence[str] = ()
    ) -> Outcome:
        graph, whole = self.graph, part or self.graph
        for node in whole.nodes if self.case.nodes else ():
            step = graph.step(node, runs[0])
            call = step.call(runs[0])
            if reason := self.limit(step, call) or self._unbound(step, call):
                return Outcome("unsupported", error=reason)
        feeds = [{name: each[name] for name in whole.inputs} for each in runs]
        outcome = self.hook(deploying.RUN, part, runs[0], runs=feeds, without=list(without))
        lacks = outcome.status == "unsupported" and not outcome.error.startswith(OTHER_FORMAT)
        if lacks and self.case.model:  # the user's model does not load, whatever it lacks
            return replace(outcome, status="refused")
        if outcome.status != "returned":
            return outcome
        found = list(outcome.value.values())
        if any(len(each) != len(whole.outputs) for each in found):
            error = f"gave {len(found[0])} outputs, and the model has {len(whole.outputs)}"
            return Outcome("type", error=error)
        return replace(outcome, value=[dict(zip(whole.outputs, v, strict=True)) for v in found])

    def _unbound(self, step: Step, call: Call) -> str:
        """Why the operator's function cannot take the call. A graph would lose that parameter."""
        try:
            if signature := self.session.client.signatures.get(step.op.name):
                bind(step.case, Question(step.op, call), signature)
        except Unsupported as error:
            return str(error)
        return ""

    def hook(self, name: str, part: Part | None, tensors: Tensors, **arguments: Any) -> Outcome:
        """A runtime that crashes may have damaged its heap long before, so each load is apart."""
        backend, nodes = self.session.backend, (part or self.graph).nodes
        saved = self.graph.saved(part, tensors, bool(backend.remote))
        size = sum(tensors[k].size for node in nodes for k in node.inputs if k in tensors)
        stretch = 1 + len(nodes) // NODES_TIMED + size // TIMED
        trust = "none" if backend.fork else "usual"
        arguments["saved"] = saved
        return self.ask(Request(name, arguments, {}, self.case.id, trust, stretch, repeat=False))

    def passes(self, part: Part, tensors: Tensors) -> Sequence[str]:
        if deploying.PASSES_HOOK not in self.session.client.signatures:
            return ()
        outcome = self.hook(deploying.PASSES, part, tensors)
        return outcome.value.splitlines() if outcome.status == "returned" else ()


class NodeByNode(BackendTarget):
    """Where the backend lacks a node, the reference stands in, so that the rest still runs."""

    whole = False

    def run(
        self, part: Part | None, runs: Sequence[Tensors], without: Sequence[str] = ()
    ) -> Outcome:
        whole, found = part or self.graph, []
        for given in runs:
            tensors: ChainMap[str, Array] = ChainMap({}, given)  # type: ignore[arg-type]
            for node in whole.nodes:
                outcome = self._call(node, tensors)
                if outcome.status == "returned":
                    tensors.update(outcome.value)
                elif outcome.status != "unsupported" or (part and len(part.nodes) == 1):
                    return outcome
                else:
                    tensors.update(self._stand_in(node, tensors))
            found.append({name: tensors[name] for name in whole.outputs if name in tensors})
        return Outcome("returned", found)

    def _call(self, node: Node, tensors: Tensors) -> Outcome:
        if not all(name in tensors for name in node.inputs):
            return Outcome("unsupported")
        signatures = self.session.client.signatures
        try:
            step = self.graph.step(node, tensors)
            call = step.call(tensors)
            # One that cannot be written would stand for a constant argument.
            inputs = {k: np.require(each, requirements="W") for k, each in call.inputs.items()}
            question = Question(step.op, replace(call, inputs=inputs))
            if step.op.name not in signatures:
                raise Unsupported(f"the adapter has no {step.op.name}()")
            if reason := self.limit(step, question.call):
                raise Unsupported(reason)
            arguments = bind(step.case, question, signatures[step.op.name])
        except (NoDefinition, Unsupported) as error:
            return Outcome("unsupported", error=str(error))
        watched = dict.fromkeys(k for k in question.call.inputs if slot_of(k) in arguments)
        size = sum(each.size for each in question.call.inputs.values())
        request = Request(step.op.name, arguments, watched, self.case.id, stretch=1 + size // TIMED)
        outcome = self.ask(replace(request, repeat=False))
        return self._named(step, question, outcome)

    def _named(self, step: Step, question: Question, outcome: Outcome) -> Outcome:
        if outcome.changed:
            return Outcome(
                "changed-input", error=f"wrote to its input {', '.join(outcome.changed)}"
            )
        if outcome.status not in ("returned", "refused"):
            return outcome
        try:
            answers = question.allowed()
        except (Invalid, Unjudged) as error:
            return Outcome("unsupported", error=str(error))
        if outcome.status == "refused":
            why = step.op.optional(question.call)
            return Outcome("unsupported", error=why) if why else outcome
        if (arrays := name_arrays(question, answers, outcome.value)) is None:
            return Outcome(
                "type", error=f"the adapter must return an array for {', '.join(answers)}"
            )
        try:
            return replace(outcome, value=step.named(arrays.values()))
        except (ValueError, IndexError):  # of a shape that cannot be laid out as the node's
            return replace(outcome, value=replace(step, restore=None).named(arrays.values()))

    def _stand_in(self, node: Node, tensors: Tensors) -> Mapping[str, Array]:
        if not all(name in tensors for name in node.inputs):
            return {}
        try:
            step = self.graph.step(node, tensors)
            return step.named(outputs_of(step.op, step.call(tensors)))
        except (NoDefinition, Invalid, Unjudged):
            return by_its_format(self.graph, node, tensors) or {}


def by_its_format(graph: Graph, node: Node, tensors: Tensors) -> Tensors | None:
    part = graph.part([node], [tensors], node.outputs)
    outputs = graph.evaluate(part, {name: tensors[name] for name in part.inputs})
    return None if outputs is None else dict(zip(part.outputs, outputs, strict=True))
