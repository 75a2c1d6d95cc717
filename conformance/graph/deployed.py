"""The second look: only the real outputs, so that the runtime rewrites the graph as it likes.

Bounds cannot cross layers, so this verdict is statistical.
"""

import math
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from conformance.arrays import Array, fingerprint, is_float
from conformance.graph.distance import (
    MARGIN,
    Rounding,
    Spread,
    apart,
    has_numbers,
    levels,
    relative_error,
)
from conformance.graph.nodes import judge_node
from conformance.graph.reference import Evaluation, Misfit, Reference
from conformance.graph.structure import Node, Part, Tensors
from conformance.graph.target import Output, Target, refusal
from conformance.judge.compare import compare
from conformance.judge.sample import sample
from conformance.ops.allowed import Allowed, Exact, Interval
from conformance.values import Failure, Outcome

SAMPLES = 4  # of the rounding, where an output is not far beyond the first
NEAR = 30  # bounds
PIN_UNIT = 2.0**-14  # of an output's largest element; ledgers hold errors in this unit
EXACT = Rounding(Spread(), Spread(), 1)
TIPPED = 3  # times what tipping every near tie does to an output


@dataclass(frozen=True)
class Trial:
    """What came of loading some nodes, and running them once or more."""

    outcome: Outcome
    failure: Failure | None = None
    outputs: Sequence[Output] = ()  # of the run that failed, or else the first
    followed: Sequence[Node] = ()  # where the backend's choice at a near tie was taken
    rounding: Mapping[str, Rounding] = field(default_factory=dict)
    reference: Reference | None = None  # which fed that run


@dataclass(frozen=True)
class Deployment:
    evaluation: Evaluation
    target: Target

    def trial(
        self, nodes: Sequence[Node] | None, runs: Sequence[Reference], without: Sequence[str] = ()
    ) -> Trial:
        """Of these nodes, fed from each reference in turn. None stands for the file itself."""
        graph, values = self.evaluation.graph, [each.values for each in runs]
        part = None if nodes is None else graph.part(nodes, values)
        outcome = self.target.run(part, values, without)
        if outcome.status != "returned":
            return Trial(outcome, None if outcome.status == "unsupported" else refusal(outcome))
        trials = []
        for reference, got in zip(runs, outcome.value, strict=True):
            trial = self._judged(part, reference, got, replace(outcome, value=[got]), without)
            trials.append(replace(trial, reference=reference))
            if trials[-1].failure:
                return trials[-1]
        return trials[0]

    def _judged(
        self,
        part: Part | None,
        whole: Reference,
        got: Tensors,
        outcome: Outcome,
        without: Sequence[str],
    ) -> Trial:
        graph = self.evaluation.graph
        nodes = (part or graph).nodes
        is_start = part is None or graph.inputs.keys() >= part.inputs.keys()
        reference = whole if is_start else self.evaluation.run(nodes, whole.values)
        trial = self._compared(nodes, reference, got, outcome)
        members = set(nodes)
        if trial.failure and (choices := [each for each in reference.choices if each in members]):
            followed = self._following(nodes, choices, reference, trial, without)
            return followed or self._tipping(nodes, choices, reference, trial) or trial
        return trial

    def _compared(
        self,
        nodes: Sequence[Node],
        reference: Reference,
        got: Tensors,
        outcome: Outcome,
        chosen: Tensors | None = None,
    ) -> Trial:
        """One sample of the rounding may be small by chance, so a near miss draws more."""
        # An output that is an input or a weight is a copy.
        rounding = {k: reference.rounding.get(k, EXACT) for k in got if k in reference.values}
        for number in range(1, SAMPLES + 1):
            times = {k: self._times(got[k], reference.values[k], v) for k, v in rounding.items()}
            if number == SAMPLES or not 1 < max(times.values(), default=0) < NEAR:
                break
            more = self.evaluation.run(nodes, reference.values, number, chosen).rounding
            rounding = {
                k: replace(v, moved=v.moved | more.get(k, v).moved) for k, v in rounding.items()
            }
        outputs = [
            _output(name, each, reference, rounding.get(name), times.get(name, 0))
            for name, each in got.items()
        ]
        failure = None
        if times and times[name := max(times, key=times.__getitem__)] > 1:
            failure = _failure(name, got[name], reference.values[name], rounding[name])
        return Trial(outcome, failure, outputs, rounding=rounding)

    def _times(self, got: Array, right: Array, rounding: Rounding) -> float:
        if (got.shape, got.dtype) != (right.shape, right.dtype):
            return math.inf
        times = apart(got, right).over(rounding.bound)
        if (tolerance := self.target.tolerance) and is_float(got.dtype):
            return min(times, float(Exact(right).within(tolerance).excess(got).max(initial=0)))
        return times

    def _following(
        self,
        nodes: Sequence[Node],
        choices: Sequence[Node],
        reference: Reference,
        trial: Trial,
        without: Sequence[str],
    ) -> Trial | None:
        """Rounding may tip a near tie either way. The backend shows which way it went.

        Its choices are taken if each is right for its own inputs, and those are within rounding.
        """
        graph, values = self.evaluation.graph, reference.values
        names = {name for node in choices for name in (*node.inputs, *node.outputs)}
        shown = self.target.run(graph.part(nodes, [values], names), [values], without)
        if shown.status != "returned":
            return None
        own: Tensors = ChainMap(shown.value[0], values)
        tipped = [
            n for n in choices if not all(np.array_equal(own[k], values[k]) for k in n.outputs)
        ]
        if not tipped or any(judge_node(graph, self.target, n, own, shown) for n in tipped):
            return None
        chosen = {name: own[name] for node in choices for name in node.outputs}
        try:
            followed = self.evaluation.run(nodes, values, chosen=chosen)
        except Misfit:
            return None
        if self._compared(nodes, followed, shown.value[0], shown, chosen).failure:
            return None
        again = self._compared(nodes, followed, trial.outcome.value[0], trial.outcome, chosen)
        return None if again.failure else replace(again, followed=tipped)

    def _tipping(
        self, nodes: Sequence[Node], choices: Sequence[Node], reference: Reference, trial: Trial
    ) -> Trial | None:
        """A choice within a fused kernel cannot be seen. What near ties may explain is open."""
        got, values = trial.outcome.value[0], reference.values
        try:
            tipped = [
                replace(self.evaluation, tipped=(frozenset(choices), sign * MARGIN)).run(
                    nodes, values
                )
                for sign in (1, -1)
            ]
        except Misfit:
            return None
        outputs = list(trial.outputs)
        for place, each in enumerate(outputs):
            if each.state == "wrong":
                name, right = each.name, values[each.name]
                moved = [run.rounding.get(name, EXACT).moved for run in tipped]
                most = (moved[0] | moved[1]) * TIPPED
                off = Spread(each.error) if right.dtype.kind in "biu" else apart(got[name], right)
                if got[name].dtype != right.dtype or off.over(most) > 1:
                    return None
                why = "near ties that the runtime does not show may explain its error"
                outputs[place] = replace(each, state="open", why=why)
        return replace(trial, failure=None, outputs=outputs)


def _output(
    name: str, got: Array, reference: Reference, rounding: Rounding | None, times: float
) -> Output:
    if not rounding:
        return Output(name, "open", why="nothing could compute it")
    right = reference.values[name]
    error, allowed = relative_error(got, right, rounding), rounding.allowed
    if times > 1:
        return Output(name, "wrong", error, allowed)
    why = "rounding may change all of it" * rounding.says_nothing
    why = why if has_numbers(right) else "it is NaN throughout, by the reference too"
    return Output(name, "open" if why else "holds", error, allowed, why)


def _failure(name: str, got: Array, right: Array, rounding: Rounding) -> Failure:
    def within(radius: float) -> Allowed:
        return Interval(right, radius / levels(right), right.dtype) if radius else Exact(right)

    allowed = within(rounding.bound.largest)
    difference, _ = compare({name: allowed}, {name: got})
    if not difference:  # every element is a little off
        allowed = within(rounding.bound.rms)
        difference, _ = compare({name: allowed}, {name: got})
    assert difference
    # In a unit that is the same on every processor, which the bound is not.
    pinned, _ = compare({name: within(rounding.size.largest * PIN_UNIT)}, {name: got})
    index = difference.index
    return Failure(
        difference.kind,
        difference.kind,
        difference.message,
        fingerprint([got]),
        output=name,
        index=index,
        region=difference.region,
        errors=pinned.errors if pinned else (),
        sample={} if index is None else sample(allowed, got, index),
    )
