"""From the verdict on a graph, and the ledgers, to its Result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from conformance import shipped
from conformance.arrays import fingerprint
from conformance.graph.distance import apart as distance
from conformance.graph.distance import short
from conformance.graph.reference import Reference
from conformance.graph.target import Fault
from conformance.graph.trace import trace_of
from conformance.graph.verdict import Verdict
from conformance.judge.checks import Finding
from conformance.judge.distance import apart
from conformance.judge.entry import Entry
from conformance.judge.excuse import excuse, in_scope
from conformance.judge.question import Question
from conformance.ops.allowed import Exact
from conformance.ops.operator import Call
from conformance.ops.registry import Operators
from conformance.runner.backend_session import BackendSession
from conformance.runner.graph_targets import BackendTarget, features_of
from conformance.runner.result import failing, hinted, overrides
from conformance.suite.ids import digest
from conformance.suite.select import facets
from conformance.values import GRAPH, STAGES, Case, Failure, Result
from conformance.versions import parse_version, recency

MOST_SAMPLES = 8
NO_SHARE = 0.02
FULL_PRECISION = "full precision"  # a fact of an adapter's: the option that restores it
LACKING = "the adapter has no "


def graph_result(
    case: Case,
    operators: Operators,
    target: BackendTarget,
    first: Reference,
    other: Reference | None,
    verdict: Verdict,
) -> Result:
    session, graph, trial = target.session, target.graph, verdict.trial
    total, facts = len(graph.nodes), dict(trial.outcome.facts)
    judged = 0 if verdict.unsupported else total - len(verdict.unjudged)
    result = Result(
        case.id,
        session.backend.name,
        case.op,
        digest(case),
        "unsupported",
        reason=verdict.unsupported or next(iter(verdict.unjudged.values()), ""),
        features=facets(case, operators[case.op]),
        source=shipped.contract(case.source),
        coverage={"judged": judged, "total": total},
    )
    if not (judged or verdict.faults):
        if case.model and verdict.unjudged:
            account = _account(target, first, other, verdict, [])
            result = replace(
                result, graph={**account, "outputs": [], "problem": "no node was judged"}
            )
            if target.whole and trial.outputs:
                return replace(result, verdict="open", checks={"refusal": "open"})
        declared = any(limit.reason == result.reason for limit in session.backend.limits)
        return failing(
            result, [] if case.model else session.ratchet.losses(result, declared, False)
        )
    faults, slight = sorted_out(case, verdict)
    setting = facts.pop(FULL_PRECISION, "")
    failures = [
        _failure(fault, place, result, target, verdict, setting)
        for place, fault in enumerate(faults)
    ]
    is_open = bool(verdict.outputs) and all(each.state == "open" for each in verdict.outputs)
    stages = [each.check for each in failures if each.check in STAGES]
    passed = STAGES[: min(map(STAGES.index, stages), default=len(STAGES))]
    faulty = {node for fault in faults for node in fault.nodes}
    result = replace(
        result,
        verdict="open" if is_open else "pass",
        checks={name: "open" if is_open and name == "values" else "pass" for name in passed},
        reason=f"no output is judged: {verdict.outputs[0].why}" if is_open else "",
        outputs={"forward": fingerprint(trial.outcome.value[0].values())} if trial.outputs else {},
        override=overrides(target.tolerance, session.backend, list(target.used)),
        facts=facts,
        nodes=tuple(node.name for node in graph.nodes if node in faulty),
        graph=_account(target, first, other, verdict, slight),
    )
    result = failing(result, sorted(failures, key=lambda each: not each.entries))
    result = replace(result, failures=tuple(failures))
    return replace(result, mended=session.ratchet.mended(result))


def sorted_out(case: Case, verdict: Verdict) -> tuple[list[Fault], list[Fault]]:
    """The faults that become the result's failures, in their order, and the slight ones."""
    slight = _slight(verdict) if case.model else []
    return [fault for fault in verdict.faults if not any(fault is each for each in slight)], slight


def _slight(verdict: Verdict) -> list[Fault]:
    """A kernel's faults that are none of this model's: explained, and within its rounding."""
    slight = [each for each in verdict.faults if each.slight and each.failure.causes]
    if len(slight) < len(verdict.faults):  # the others may be why an output is wrong
        return [each for each in slight if (each.failure.share or 0) < NO_SHARE]
    return slight if verdict.outputs and not verdict.trial.failure else []


def _account(
    target: BackendTarget,
    first: Reference,
    other: Reference | None,
    verdict: Verdict,
    slight: Sequence[Fault],
) -> dict[str, Any]:
    graph, trial = target.graph, verdict.trial
    by_cause: dict[str, list[str]] = {}
    for fault in slight:
        by_cause.setdefault(" + ".join(fault.failure.causes), []).append(fault.nodes[0].name)
    found = {
        "whole": target.whole,
        "shapes": [
            {name: list(each.values[name].shape) for name in graph.inputs}
            for each in filter(None, [first, other])
        ],
        "dynamic": any(port.shape is None or None in port.shape for port in graph.inputs.values()),
        "outputs": [
            {**asdict(each), "error": short(each.error), "allowed": short(each.allowed)}
            for each in verdict.outputs
        ],
        "problem": trial.failure.message if trial.failure else "",
        "unjudged": _unjudged(target, verdict),
        "slight": by_cause,
        "followed": [node.name for node in trial.followed],
        "coarse": [node.name for node in verdict.coarse],
        "unfinished": verdict.unfinished,
        "trace": (target.case.model or verdict.faults) and trace_of(graph, verdict, target.whole),
    }
    return {key: value for key, value in found.items() if value}


def _unjudged(target: BackendTarget, verdict: Verdict) -> dict[str, list[str]]:
    """The nodes by reason. The operators that an adapter lacks come last, as one reason."""
    found: dict[str, list[str]] = {}
    for node in filter(verdict.unjudged.__contains__, target.graph.nodes):
        found.setdefault(verdict.unjudged[node], []).append(node.name)
    if lacking := [why for why in found if why.startswith(LACKING)]:
        functions = ", ".join(why.removeprefix(LACKING) for why in lacking)
        found[LACKING + functions] = [name for why in lacking for name in found.pop(why)]
    return found


def _failure(
    fault: Fault, place: int, result: Result, target: BackendTarget, verdict: Verdict, setting: str
) -> Failure:
    """A ledger's entry for an operator does not excuse a model whose outputs are wrong."""
    session, case = target.session, target.case
    failure = replace(
        hinted(fault.failure, fault.finding) if fault.finding else fault.failure,
        nodes=tuple(node.name for node in fault.nodes),
        operators=tuple(node.kind for node in fault.nodes),
        sample=fault.failure.sample if place < MOST_SAMPLES else {},
    )
    if fault.example and setting:
        remark = "mend", f"--option {session.backend.name}.{setting}"
        failure = replace(failure, remarks=(*failure.remarks, remark))
    features = {**result.features, "pattern": _pattern(fault, target)}
    pinned = session.ratchet.excuse(failure, _nothing(session), case.id, result.digest, features)
    if pinned.entries:
        return pinned
    known = _knowing(failure, fault, features, session)
    is_new = verdict.trial.failure if case.model else session.ratchet.passed(case.op, result.digest)
    if known and fault.step and not is_new:
        return replace(failure, entries=tuple(each.source for each in known))
    remarks = [("known", _told(each, session)) for each in known]
    return replace(pinned, remarks=(*failure.remarks, *remarks))


def _pattern(fault: Fault, target: BackendTarget) -> str:
    """The operators of a fault's nodes, in our words where we have them."""
    if fault.step:
        return fault.step.op.name
    return "+".join(target.graph.operator_of(node, fault.runs[0]) for node in fault.nodes)


def _knowing(
    failure: Failure, fault: Fault, features: Mapping[str, Any], session: BackendSession
) -> Sequence[Entry]:
    """The entries that excuse the node as a case of its own, or are about the same pattern."""
    if fault.step:
        own = features_of(fault.step, fault.step.call(fault.runs[0]))
        finding = fault.finding or _nothing(session)
        sources = excuse(failure, finding, "", own, session.entries).entries
        return [each for each in session.entries if each.source in sources]
    return of_pattern(failure, features, session)


def _nothing(session: BackendSession) -> Finding:
    return Finding(Question(session.operators[GRAPH], Call({}, {})))


def of_pattern(
    failure: Failure, features: Mapping[str, Any], session: BackendSession
) -> Sequence[Entry]:
    """The first entry about the same operators and kind of failure, whatever case it names."""
    alike, nothing = {**features, "op": GRAPH}, _nothing(session)
    return [
        each
        for each in session.entries
        if "pattern" in each.where and in_scope(replace(each, cases=()), "", alike)
        if failure.kind in each.kinds or not each.kinds
        if not each.errors or excuse(failure, nothing, "", alike, [replace(each, cases=())]).entries
    ][:1]


def _told(entry: Entry, session: BackendSession) -> str:
    free = list(_releases_without(entry, session))
    where = f"It is not in {', '.join(free)}." if free else "No measured release is without it."
    return f"{entry.title}: {entry.reason} {where}"


def _releases_without(entry: Entry, session: BackendSession) -> Iterator[str]:
    measured = {each.version for ledger in session.ledgers for each in ledger.measurements}
    for version in sorted(filter(None, measured), key=recency):
        parsed = parse_version(version)
        if entry.versions and parsed and not entry.versions.contains(parsed, prereleases=True):
            yield version


def versus(a: Verdict, b: Verdict) -> dict[str, Mapping[str, Any]]:
    """How far the outputs of two backends are apart. `close`: rounding alone may do that."""
    if not (a.trial.outputs and b.trial.outputs and a.trial.reference is not None):
        return {}
    first, second = a.trial.outcome.value[0], b.trial.outcome.value[0]
    names = [name for name in first if name in second]
    answers = {name: Exact(first[name]) for name in names}
    if not (found := apart({name: first[name] for name in names}, second, [answers])):
        return {}
    bounds = {
        k: (v.bound | b.trial.rounding.get(k, v).bound) * 2 for k, v in a.trial.rounding.items()
    }
    close = all(distance(first[k], second[k]).over(bounds[k]) <= 1 for k in names if k in bounds)
    # Each side is its own reference at a node without a definition.
    unsure = {"open": True} if not close and (a.unjudged or b.unjudged) else {}
    return {"forward": {**found, "close": close, **unsure}}
