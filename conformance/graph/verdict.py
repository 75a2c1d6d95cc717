"""Both looks at a graph together: which nodes are wrong, and whether the outputs hold."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from conformance.graph.causes import throughout, with_causes
from conformance.graph.cutting import Nodes, cut_down
from conformance.graph.deployed import Deployment, Trial
from conformance.graph.distance import apart
from conformance.graph.nodes import (
    Drift,
    Look,
    confirmed,
    exposed,
    if_right,
    judge_stretch,
    look_at_nodes,
)
from conformance.graph.reference import Reference
from conformance.graph.shares import share_of
from conformance.graph.structure import Graph, Node
from conformance.graph.target import Fault, Output
from conformance.judge.checks import error_pin
from conformance.values import Failure, Outcome

MOST_CUTS = 8
MOST_SHARES = 8
FEW_PASSES = 4  # which are left out one by one
AGAIN, RESHAPED = "a second run", "a run at another shape before it"


@dataclass
class Verdict:
    trial: Trial  # of the graph as it is deployed
    outputs: Sequence[Output] = ()  # of that, or of a first run if only a later one fails to run
    faults: list[Fault] = field(default_factory=list)
    unjudged: Mapping[Node, str] = field(default_factory=dict)
    coarse: list[Node] = field(default_factory=list)  # right, but far from what is usual
    drifts: Mapping[Node, Drift] = field(default_factory=dict)
    unsupported: str = ""
    unfinished: bool = False  # whether there may be more faults that need several nodes


def judge_graph(deployment: Deployment, first: Reference, other: Reference | None) -> Verdict:
    """`other` is of the inputs at a second shape, and need hold only the outputs."""
    graph, target = deployment.evaluation.graph, deployment.target
    runs = [first, first, *filter(None, [other])] if target.whole else [first]
    trial = deployment.trial(None, runs)
    if trial.outcome.status == "unsupported":
        return Verdict(trial, unsupported=error_pin(trial.outcome.error))
    look = look_at_nodes(graph, target, first)
    verdict = Verdict(trial, unjudged=look.unjudged, drifts=look.drifts)
    if trial.failure and not look.loads:
        return replace(verdict, faults=[Fault((), trial.failure, [each.values for each in runs])])
    lowered = throughout(graph, look.doubts)
    apart_from = set(lowered.nodes if lowered else ())
    for doubt in (each for each in look.doubts if each.node not in apart_from):
        if fault := confirmed(graph, target, doubt):
            verdict.faults.append(fault)
        elif not doubt.failure:
            verdict.coarse.append(doubt.node)
    if trial.failure and not (lowered and trial.outputs):
        deployment, runs = _cut(deployment, verdict, runs)
    trial, verdict.faults = verdict.trial, with_causes(verdict.faults)
    if trial.failure and trial.reference is runs[0]:
        verdict.faults.sort(key=lambda each: each.slight)
        verdict.faults[:MOST_SHARES] = [
            _with_share(each, deployment, trial) for each in verdict.faults[:MOST_SHARES]
        ]
    order = {node: place for place, node in enumerate(graph.nodes)}
    verdict.faults.sort(key=lambda each: order[each.nodes[0]] if each.nodes else len(order))
    verdict.faults[:0] = filter(None, [lowered])
    outputs = trial.outputs or (deployment.trial(None, runs[:1]).outputs if runs[1:] else ())
    verdict.outputs = outputs if target.whole else _computed(graph, verdict, outputs)
    return verdict


def _computed(graph: Graph, verdict: Verdict, outputs: Sequence[Output]) -> list[Output]:
    """Node by node, the reference may have stood in for all that leads to an output."""
    judged = {node for node in graph.nodes if node not in verdict.unjudged}
    reached = {name for node in (*judged, *graph.after(judged)) for name in node.outputs}
    why = "the backend computed nothing that leads to it"
    return [
        each
        if each.name in reached or each.state != "holds"
        else Output(each.name, "open", why=why)
        for each in outputs
    ]


def _with_share(fault: Fault, deployment: Deployment, trial: Trial) -> Fault:
    if not (fault.nodes and trial.reference) or len(fault.runs) > 1:
        return fault
    share = share_of(fault.nodes, deployment, trial.reference, trial)
    return replace(fault, failure=replace(fault.failure, share=share))


def _allowing(
    deployment: Deployment, verdict: Verdict, runs: Sequence[Reference]
) -> tuple[Deployment, list[Reference]]:
    """Judge the outputs anew, with the rounding of the coarse nodes as the backend has it."""
    graph, first = deployment.evaluation.graph, runs[0]
    coarse = frozenset(verdict.coarse), partial(if_right, graph, deployment.target)
    deployment = replace(deployment, evaluation=replace(deployment.evaluation, coarse=coarse))
    fresh = first if not verdict.coarse else deployment.evaluation.run(graph.nodes, first.values)
    runs = [fresh if r is first else deployment.evaluation.run(graph.nodes, r.values) for r in runs]
    if verdict.trial.outputs and (verdict.coarse or verdict.trial.reference is not first):
        verdict.trial = deployment.trial(None, runs)
    return deployment, runs


def _cut(
    deployment: Deployment, verdict: Verdict, runs: Sequence[Reference]
) -> tuple[Deployment, list[Reference]]:
    """What still fails without the faulty nodes needs several, or another run."""
    graph = deployment.evaluation.graph
    deployment, runs = _allowing(deployment, verdict, runs)
    for _ in range(MOST_CUTS):
        gone = {node for fault in verdict.faults for node in fault.nodes}
        nodes = [
            node
            for node in graph.nodes
            if node not in gone and not node.opaque
            if all(name in run.values for run in runs for name in node.inputs)
        ]
        if not (found := verdict.trial.failure and nodes and _failing(deployment, nodes, runs)):
            break
        needs, own, failure = found

        group = cut_down(nodes, partial(_fails_like, deployment, own, failure))
        coarse = len(verdict.coarse)
        if not _settle(deployment, verdict, group, own, needs):
            break
        if len(verdict.coarse) > coarse:
            deployment, runs = _allowing(deployment, verdict, runs)
    else:
        verdict.unfinished = True
    if (seen := verdict.trial.failure) and not verdict.faults:
        remark = "cut", "no part of the graph fails so by itself"
        verdict.faults.append(Fault((), replace(seen, remarks=(remark,)), [r.values for r in runs]))
    return deployment, runs


def _failing(
    deployment: Deployment, nodes: Sequence[Node], runs: Sequence[Reference]
) -> tuple[str, Sequence[Reference], Failure] | None:
    """With the fewest runs that show it, and what they add to a single one."""
    if len(runs) > 1 and not deployment.trial(nodes, runs).failure:
        return None
    for needs, own in _sequences(runs):
        if failure := deployment.trial(nodes, own).failure:
            return needs, own, failure
    return None


def _sequences(runs: Sequence[Reference]) -> Iterator[tuple[str, Sequence[Reference]]]:
    yield "", runs[:1]
    if len(runs) > 2:
        yield "the model's inputs at the second shape", runs[2:]
    if len(runs) > 1:
        yield AGAIN, runs[:2]
    if len(runs) > 2:
        yield RESHAPED, runs[1:]


def _fails_like(
    deployment: Deployment, runs: Sequence[Reference], like: Failure, nodes: Nodes
) -> bool:
    failure = deployment.trial(nodes, runs).failure
    if not failure or "refusal" not in (failure.check, like.check):
        return bool(failure)
    return failure.kind == like.kind


def _settle(
    deployment: Deployment, verdict: Verdict, group: Nodes, runs: Sequence[Reference], needs: str
) -> bool:
    """Note the group as a fault, or as honest. False if it does not fail again."""
    graph, target = deployment.evaluation.graph, deployment.target
    trial = deployment.trial(group, runs)
    if not trial.failure:
        return False
    remarks = [("needs", needs)] * bool(needs)
    if len(runs) == 1 and trial.outputs:
        look, shown = Look(), exposed(graph, target, group, runs[0].values)
        if shown.status == "returned":
            judge_stretch(graph, target, group, runs[0], shown, look)
        if faults := [f for each in look.doubts if (f := confirmed(graph, target, each))]:
            for each in faults:
                failure = replace(each.failure, remarks=(*each.failure.remarks, *remarks))
                verdict.faults.append(replace(each, failure=failure))
            return True
        judged = not (look.unjudged or runs[0].unjudged.keys() & set(group))
        new = [node for node in group if node not in verdict.coarse]
        if judged and new and not any(each.failure for each in look.doubts) and _same(trial, shown):
            verdict.coarse += new  # each node is right, and nothing is rewritten
            return True
    listed = target.passes(graph.part(group, [each.values for each in runs]), runs[0].values)
    passes = _mending(listed, partial(deployment.trial, group, runs), trial.failure)
    remarks += [("pass", name) for name in [next(passes, "")] if name]
    failure = replace(trial.failure, remarks=tuple(remarks))
    fed = [each.values for each in runs]
    verdict.faults.append(Fault(group, failure, fed, outputs=trial.outputs))
    return True


def _mending(
    listed: Sequence[str], without: Callable[[Sequence[str]], Trial], seen: Failure
) -> Iterator[str]:
    """The passes without which it holds. Many are ruled out at once, if nothing changes."""

    def suspects(names: Sequence[str]) -> Iterator[str]:
        if len(names) < FEW_PASSES:
            yield from names
        elif not (failure := without(names).failure) or failure.pin != seen.pin:
            yield from suspects(names[: len(names) // 2])
            yield from suspects(names[len(names) // 2 :])

    # A runtime that lacks many passes may crash or refuse in the same words, for another reason.
    names = chain(suspects(listed), listed if seen.check == "refusal" else ())
    return (name for name in names if _holds(without([name])))


def _same(trial: Trial, shown: Outcome) -> bool:
    """Whether exposing every tensor has left the outputs as they were."""
    if shown.status != "returned":
        return False
    got, other = trial.outcome.value[0], shown.value[0]
    return all(apart(other[k], got[k]).over(each.bound) <= 1 for k, each in trial.rounding.items())


def _holds(trial: Trial) -> bool:
    return trial.outcome.status == "returned" and not trial.failure
