"""A diff as a view: where two backends disagree, and which is right."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from conformance.report.aspects import (
    aspects,
    faults,
    is_output,
    same_nodes,
    seen,
    share_a_cause,
    was_judged,
)
from conformance.report.naming import Names
from conformance.report.phrases import by_status, cases, percent
from conformance.report.profile import profiles
from conformance.report.timings import with_timings
from conformance.report.verdicts import warnings
from conformance.report.view import Name, Point, Row, Status, Table, Topic, View, gather, worst
from conformance.values import JUDGED, LOST, MODEL, Failure, Result, Run

NEITHER = Status("neither is right", "fail")
UNMATCHED = Status("failing, and not compared", "fail")
ALIKE = Status("both wrong alike", "known")
DIFFER = Status("open, with different answers", "note")
UNJUDGED = Status("open", "skip")
AGREE = Status("agree", "pass")
NOT_COMPARED = Status("not compared", "skip")
TIE = Name("tie", "the definition allows either answer")
ROUNDING = Name("rounding", "both lie within the interval")
OPEN = Name("left open", "the definition does not settle this call")


class _Comparer:
    def __init__(self, run: Run) -> None:
        self.a, self.b, self.exact = (run.header["diff"][key] for key in ("a", "b", "exact"))
        self.column = f"{self.a} and {self.b}"
        self.names = Names(run)
        self.right = [Status(f"{name} is right", "fail") for name in (self.a, self.b)]
        self.both = Status("both are right", "fail" if self.exact else "note")
        self.open = Status(DIFFER.label, "fail") if self.exact else DIFFER
        self.statuses = [NEITHER, *self.right, UNMATCHED, self.open, self.both, ALIKE, AGREE]
        self.statuses += [UNJUDGED, NOT_COMPARED]

    def row(self, a: Result, b: Result) -> Row:
        points: list[Point] = []
        usual = NOT_COMPARED
        for aspect in aspects(a, b):
            if was_judged(a, aspect) and was_judged(b, aspect):
                points += self._compare(a, b, aspect)
                usual = UNJUDGED if "open" in (a.verdict, b.verdict) else AGREE
        told = [point.failure for point in points]
        for side, each in enumerate((a, b)):
            for failure in (one for one in each.failures if _always_counts(each, one)):
                if not any(failure.pin == other.pin for other in told if other):
                    name = self.names.by_cause(each, failure)
                    said = failure.aspect, name, seen(failure), each, failure, side, each.backend
                    points.append(Point(UNMATCHED, *said))
            # A gradient that is skipped after a wrong forward result is no gap of its own.
            hidden = each.state("gradient") == "skipped"
            if each.reason and each.unjudged != "open" and not hidden:
                aspect, name = each.gap, Name(each.reason)
                points.append(Point(NOT_COMPARED, aspect, name, "", each, None, side, each.backend))
        status = worst(points, self.statuses, usual)
        if {point.status for point in points} >= set(self.right):
            status = NEITHER
        return Row(self.column, status, (a, b), tuple(points))

    def _compare(self, a: Result, b: Result, aspect: str) -> Iterator[Point]:
        found = [faults(a, aspect), faults(b, aspect)]
        apart = b.versus.get(aspect, {})
        status, blamed = NEITHER, [0, 1]
        if not any(found):
            if apart and (self.exact or not apart["close"]):
                status, name = self.both, ROUNDING if apart["close"] else TIE
                if apart.get("open"):
                    status, name = self.open, OPEN
                if "nearer" in apart:
                    nearer = (self.a, self.b)[apart["nearer"]]
                    name = Name(
                        f"{nearer} is far nearer",
                        "rounding has moved the other far from the exact result",
                    )
                yield Point(status, aspect, name, apart["message"], b, side=1)
            return
        pairs = list(zip(*found, strict=False))
        if not all(found):
            status, blamed = (self.right[1], [0]) if found[0] else (self.right[0], [1])
        elif len(found[0]) == len(found[1]) and all(same_nodes(*pair) for pair in pairs):
            if all(self._alike(a, one, other, apart) for one, other in pairs):
                status, blamed = ALIKE, [0]
            elif all(self.names.by_cause(a, x) == self.names.by_cause(b, y) for x, y in pairs):
                blamed = [0]  # one point tells of both
        for side in blamed:
            result = (a, b)[side]
            who = "both" if all(found) and len(blamed) == 1 else result.backend
            between = f"; between the two: {apart['message']}" if apart and all(found) else ""
            for failure in found[side]:
                name = self.names.by_cause(result, failure)
                detail = f"{result.backend}: {seen(failure)}{between}"
                yield Point(status, aspect, name, detail, result, failure, side, who)

    def _alike(self, result: Result, a: Failure, b: Failure, apart: Mapping[str, Any]) -> bool:
        """Runtimes word their errors differently, and an invalid call has no bits to compare."""
        if (
            a.kind != b.kind
            or _always_counts(result, a)
            or _always_counts(result, b)
            or (self.exact and apart and is_output(a))
        ):
            return False
        near = a.pin == b.pin or bool(apart.get("close"))
        return not is_output(a) or near or share_a_cause(a, b)


def _always_counts(result: Result, failure: Failure) -> bool:
    """Whatever the other side does: a crash, a hang, lost coverage or a model's fault, if new."""
    return (
        result.op == MODEL or failure.kind in ("crash", "timeout", LOST)
    ) and not failure.entries


def diff_view(run: Run) -> View:
    comparer = _Comparer(run)
    firsts = {each.case: each for each in run.results if each.backend == comparer.a}
    rows = [
        comparer.row(firsts[each.case], each)
        for each in run.results
        if each.backend == comparer.b and each.case in firsts
    ]
    topics, about = gather(rows, comparer.statuses), profiles(run)
    code, conclusion = _conclusion(run, rows, comparer)
    view = View(
        f"Diff of {comparer.column}{', bit for bit' * comparer.exact}",
        conclusion,
        code,
        {"a": run, "b": run},
        {comparer.column: [about[comparer.a], about[comparer.b]]},
        comparer.statuses,
        rows,
        topics,
        _tables(topics, comparer),
        list(warnings(run)),
    )
    return with_timings(view, run)


def _conclusion(run: Run, rows: Sequence[Row], comparer: _Comparer) -> tuple[int, str]:
    said = by_status(rows, comparer.statuses)
    pairs = [[each for each in row.sides if each] for row in rows]
    compared = sum(a.judged and b.judged for a, b in pairs)
    share = f"{percent(compared, len(rows))} judged on both"
    if graded := [pair for pair in pairs if pair[0].features.get("grad")]:
        both = sum(all(each.state("gradient") in JUDGED for each in pair) for pair in graded)
        share += f", gradients {percent(both, len(graded))}"
    models = [(a, b) for a, b in pairs if a.op == MODEL and a.coverage and b.coverage]
    if models:
        first, second = (sum(pair[k].coverage["judged"] for pair in models) for k in (0, 1))
        share += f", {first} and {second} of {sum(a.coverage['total'] for a, _ in models)} nodes"
    share += "."
    if run.footer is None:
        return 2, f"The diff did not finish: {said or 'no case'} so far. {share}"
    if run.stopped:
        return 1, f"The diff stopped early, since {run.stopped}: {said} so far."
    if count := sum(row.status.tone == "fail" for row in rows):
        return 1, f"They disagree on {cases(count)}: {said}. {share}"
    if count := sum(any(each and each.verdict == "skipped" for each in row.sides) for row in rows):
        return 2, f"Memory was too short for {cases(count)}: {said}. {share}"
    if any(not (a.judged and b.judged) for a, b in models):
        return 2, f"A model was not judged on both backends: {said}. {share}"
    if any(a.failures for a, _ in models):
        return 0, f"A model is wrong on both, as the ledgers know: {said}. {share}"
    if count := sum(any(not each["close"] for each in row.result.versus.values()) for row in rows):
        return 0, f"They differ on {cases(count)}, and neither is to blame: {said}. {share}"
    if not compared:
        return 2, f"No case was judged on both backends: {said}."
    return 0, f"They agree{' bit for bit' if comparer.exact else ''}: {said}. {share}"


def _tables(topics: Sequence[Topic], comparer: _Comparer) -> list[Table]:
    who = {NEITHER: "neither", comparer.both: "both", comparer.open: "open", UNMATCHED: ""}
    who |= zip(comparer.right, (comparer.a, comparer.b), strict=True)
    merged = _by_title(topics)
    gaps = [
        [t.first.blamed, t.first.name.title, t.cases]
        for t in topics
        if t.first.status is NOT_COMPARED
    ]
    alike = [[t.first.name.title, t.cases, _what(t)] for t in merged if t.first.status is ALIKE]
    apart = [
        [who[t.first.status], t.first.blamed, t.first.name.title, t.cases, _what(t)]
        for t in sorted(merged, key=lambda t: -t.cases)
        if t.first.status in who
    ]
    return [
        Table("Disagreements", ["right", "wrong", "cause", "cases", "what"], apart),
        Table("Both wrong in the same way", ["cause", "cases", "what"], alike, most=10),
        Table("Not compared", ["on", "why", "cases"], gaps, most=6),
    ]


def _by_title(topics: Sequence[Topic]) -> list[Topic]:
    """Topics that differ only in their error or operator become one."""
    found: dict[tuple[Status, str, str], Topic] = {}
    for topic in topics:
        key = (topic.first.status, topic.first.blamed, topic.first.name.title)
        earlier = found[key].points if key in found else ()
        found[key] = replace(topic, points=earlier + topic.points)
    return sorted(found.values(), key=lambda topic: -topic.cases)


def _what(topic: Topic) -> str:
    name = topic.first.name
    if name is ROUNDING or name is TIE:
        gaps = [each.result.versus[each.aspect].get("ulps") or 0 for each in topic.points]
        ops = ", ".join(op for op, _ in Counter(p.result.op for p in topic.points).most_common(2))
        return (
            f"up to {max(gaps)} ULPs apart; {name.text}"
            if name is ROUNDING
            else f"{name.text}: {ops}"
        )
    texts = {each.name.variant: each.name.text for each in reversed(topic.points)}
    others = len(set(texts.values())) - 1
    return f"{others + 1} kinds, most often: {name.text}" if others else name.text
