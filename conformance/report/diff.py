"""A diff as a view: where two backends disagree, and which is right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
from conformance.report.gaps import CASE, aspect_of, gaps
from conformance.report.naming import Names
from conformance.report.phrases import by_status, cases, percent
from conformance.report.profile import profiles
from conformance.report.rows import Rows
from conformance.report.timings import with_timings
from conformance.report.verdicts import warnings
from conformance.report.view import Name, Point, Row, Status, Table, Topic, View, count_cases, worst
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
        lesser = [self.open, self.both, ALIKE] if self.exact else [ALIKE, self.open, self.both]
        self.statuses = [NEITHER, *self.right, UNMATCHED, *lesser, AGREE, UNJUDGED, NOT_COMPARED]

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
                    name = self.names.of(each, failure)
                    said = failure.aspect, name, seen(failure), each, failure, side, each.backend
                    points.append(Point(UNMATCHED, *said))
            for part, verdict, reason in gaps(each):
                # An open call is compared. A gradient that a wrong result hides is no gap.
                if verdict != ("skipped" if part == "gradient" else "open"):
                    gap = aspect_of(part), Name(reason, "", part), "", each, None, side
                    points.append(Point(NOT_COMPARED, *gap, each.backend))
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
                if "nearer" in apart:
                    nearer = (self.a, self.b)[apart["nearer"]]
                    name = Name(
                        f"{nearer} is far nearer",
                        "rounding has moved the other far from the exact result",
                    )
                if apart.get("open") or "open" in (a.state(aspect), b.state(aspect)):
                    status, name = self.open, OPEN
                yield Point(status, aspect, name, self._whose(apart["message"]), b, side=1)
            return
        pairs = list(zip(*found, strict=False))
        if not all(found):
            status, blamed = (self.right[1], [0]) if found[0] else (self.right[0], [1])
        elif len(found[0]) == len(found[1]) and all(same_nodes(*pair) for pair in pairs):
            if all(self._alike(a, one, other, apart) for one, other in pairs):
                status, blamed = ALIKE, [0]
            elif all(self.names.of(a, x) == self.names.of(b, y) for x, y in pairs):
                blamed = [0]  # one point tells of both
        for side in blamed:
            result = (a, b)[side]
            who = "both" if all(found) and len(blamed) == 1 else result.backend
            between = ""
            if apart and all(found):
                between = f"; between the two: {self._whose(apart['message'])}"
            for place, failure in enumerate(found[side]):
                name = self.names.of(result, failure)
                if all(found) and len(blamed) == 1:
                    name = self._of_both(name, self.names.of(b, found[1][place]))
                detail = f"{result.backend}: {seen(failure)}{between}"
                yield Point(status, aspect, name, detail, result, failure, side, who)

    def _whose(self, message: str) -> str:
        """A run file says "X against Y", and leaves out the names."""
        values, gap, counts = message.partition("   (")
        first, against, second = values.partition(" against ")
        return f"{first} on {self.a}{against}{second} on {self.b}{gap}{counts}"

    def _of_both(self, one: Name, other: Name) -> Name:
        """One backend's ledger does not speak for the other."""
        if (one.title, one.variant) == (other.title, other.variant):
            return one
        text = f"{self.a}: {one.text} / {self.b}: {other.text}"
        title = " / ".join(dict.fromkeys([one.title, other.title]))
        return Name(title, text, f"{one.variant} / {other.variant}")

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


@dataclass
class _Tally:
    """What the conclusion needs to know of the rows."""

    compared: int = 0
    gradients: Counter[bool] = field(default_factory=Counter)  # by whether both judged it
    skipped: Counter[Status] = field(default_factory=Counter)
    differing: Counter[Status] = field(default_factory=Counter)
    models: list[tuple[Result, Result]] = field(default_factory=list)

    def note(self, row: Row) -> Row:
        a, b = filter(None, row.sides)
        self.compared += a.judged and b.judged
        if a.features.get("grad"):
            self.gradients[a.state("gradient") in JUDGED and b.state("gradient") in JUDGED] += 1
        self.skipped[row.status] += "skipped" in (a.verdict, b.verdict)
        self.differing[row.status] += any(not each["close"] for each in b.versus.values())
        if a.op == MODEL and a.coverage and b.coverage:
            self.models.append((a, b))
        return row


def _pairs(results: Iterable[Result], a: str, b: str) -> Iterator[tuple[Result, Result]]:
    """The two results of a case are neighbours as a rule, so few have to wait."""
    waiting: dict[tuple[str, str], list[Result]] = {}
    for each in (each for each in results if each.backend in (a, b)):
        key = each.case, a if each.backend == b else b
        if key not in waiting:
            waiting.setdefault((each.case, each.backend), []).append(each)
            continue
        other = waiting[key].pop(0)
        if not waiting[key]:
            del waiting[key]
        yield (other, each) if each.backend == b else (each, other)


def diff_view(run: Run) -> View:
    comparer, tally = _Comparer(run), _Tally()
    pairs = _pairs(run.results, comparer.a, comparer.b)
    rows = Rows((tally.note(comparer.row(*pair)) for pair in pairs), comparer.statuses)
    topics, about = rows.topics(), profiles(run)
    code, conclusion = _conclusion(run, rows.tally, tally, comparer)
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


def _conclusion(
    run: Run, counts: Counter[Status], tally: _Tally, comparer: _Comparer
) -> tuple[int, str]:
    def split(some: Counter[Status]) -> str:
        """So that the numbers after a count add up to it."""
        first, rest = (by_status(each, comparer.statuses) for each in (some, counts - some))
        return first + f". Besides: {rest}" * bool(rest)

    said, models = by_status(counts, comparer.statuses), tally.models
    share = f"{percent(tally.compared, counts.total())} judged on both"
    if tally.gradients:
        share += f", gradients {percent(tally.gradients[True], tally.gradients.total())}"
    if models:
        first, second = (sum(pair[k].coverage["judged"] for pair in models) for k in (0, 1))
        share += f", {first} and {second} of {sum(a.coverage['total'] for a, _ in models)} nodes"
    share += "."
    if run.footer is None:
        return 2, f"The diff did not finish: {said or 'no case'} so far. {share}"
    if run.stopped:
        return 1, f"The diff stopped early, since {run.stopped}: {said} so far."
    if failing := Counter({each: n for each, n in counts.items() if each.tone == "fail"}):
        return 1, f"They disagree on {cases(failing.total())}: {split(failing)}. {share}"
    if count := tally.skipped.total():
        return 2, f"Memory was too short for {cases(count)}: {split(tally.skipped)}. {share}"
    if any(not (a.judged and b.judged) for a, b in models):
        return 2, f"A model was not judged on both backends: {said}. {share}"
    if any(a.failures for a, _ in models):
        return 0, f"A model is wrong on both, as the ledgers know: {said}. {share}"
    if count := tally.differing.total():
        said = split(tally.differing)
        return 0, f"They differ on {cases(count)}, and neither is to blame: {said}. {share}"
    if not tally.compared:
        return 2, f"No case was judged on both backends: {said}."
    return 0, f"They agree{' bit for bit' if comparer.exact else ''}: {said}. {share}"


def _tables(topics: Sequence[Topic], comparer: _Comparer) -> list[Table]:
    who = {NEITHER: "neither", comparer.both: "both", comparer.open: "open", UNMATCHED: ""}
    who |= zip(comparer.right, (comparer.a, comparer.b), strict=True)
    merged = _by_title([t for t in topics if t.first.status is not NOT_COMPARED])
    alike = [
        [first.name.title, count, what] for first, count, what in merged if first.status is ALIKE
    ]

    def apart(tone: str) -> list[list[Any]]:
        return [
            [who[first.status], first.blamed, first.name.title, count, what]
            for first, count, what in merged
            if first.status in who and first.status.tone == tone
        ]

    def not_compared(title: str, part: str) -> Table:
        rows = [
            [t.first.blamed, t.first.name.title, t.cases]
            for t in topics
            if t.first.status is NOT_COMPARED and t.first.name.variant == part
        ]
        return Table(title, ["on", "why", "cases"], rows, most=6, minor=True)

    blameless = [[right, *rest] for right, _, *rest in apart("note")]
    return [
        Table("Disagreements", ["right", "wrong", "cause", "cases", "what"], apart("fail")),
        Table("Different, with neither to blame", ["right", "cause", "cases", "what"], blameless),
        Table("Both wrong in the same way", ["cause", "cases", "what"], alike, most=10),
        not_compared("Cases not compared", CASE),
        not_compared("Gradients not judged, of cases that ran forward", "gradient"),
    ]


def _by_title(topics: Sequence[Topic]) -> list[tuple[Point, int, str]]:
    """Topics that differ only in their error or operator become one: its example, size and text."""
    found: dict[tuple[Status, str, str], list[Topic]] = {}
    for t in topics:
        found.setdefault((t.first.status, t.first.blamed, t.first.name.title), []).append(t)
    merged = [
        (own[0].first, count_cases(each for t in own for each in t.points), _what(own))
        for own in found.values()
    ]
    return sorted(merged, key=lambda each: -each[1])


def _what(topics: Sequence[Topic]) -> str:
    name, points = topics[0].first.name, topics[0].points
    if name == TIE:
        ops = Counter(each.result.op for each in points).most_common(2)
        return f"{name.text}: {', '.join(op for op, _ in ops)}"
    if name == ROUNDING:
        most = max(each.result.versus[each.aspect].get("ulps") or 0 for each in points)
        far = f"up to {most} ULP{'s' * (most != 1)} apart" if most else "the bits of a NaN"
        return f"{far}; {name.text}"
    kinds = len({each.first.name.text for each in topics})
    return f"{kinds} kinds, most often: {name.text}" if kinds > 1 else name.text
