"""Two runs as a view: what a change broke, mended, moved or stopped covering."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from conformance.report.aspects import (
    aspects,
    failed,
    faults,
    gist,
    is_output,
    named_nodes,
    needs_a_search,
    same_nodes,
    same_output,
    seen,
    was_judged,
)
from conformance.report.counts import counted
from conformance.report.environment import differences
from conformance.report.gaps import gaps
from conformance.report.layout import first_few
from conformance.report.naming import Names
from conformance.report.pairing import pair_backends, pair_cases
from conformance.report.phrases import by_status, named_or_counted, share_judged
from conformance.report.profile import profiles
from conformance.report.rows import Rows
from conformance.report.scope import Scopes
from conformance.report.stored import stored
from conformance.report.view import (
    Name,
    Point,
    Profile,
    Row,
    Status,
    Table,
    Topic,
    View,
    worst,
)
from conformance.values import DIRECTIONS, Failure, Result, Run

BROKE = Status("newly failing", "fail")
CHANGED = Status("failing differently", "fail")
ARRIVED = Status("newly judged and failing", "fail")
LOST = Status("coverage lost", "fail")
UNDECIDED = Status("undecided", "note")
ALLOWED = Status("allowed", "known")
HALF = Status("half mended", "note")
MENDED = Status("mended", "pass")
DRIFT = Status("drift", "note")
STILL = Status("failing as before", "known")
GAINED = Status("newly judged and passing", "pass")
SAME = Status("unchanged", "pass")
OPEN = Status("open", "skip")
HIDDEN = Status("hidden by a failure", "skip")  # only of a gradient
NEVER = Status("never judged", "skip")
STATUSES = (
    *(BROKE, CHANGED, ARRIVED, LOST, UNDECIDED, ALLOWED, HALF, MENDED, STILL, DRIFT),
    *(GAINED, SAME, OPEN, HIDDEN, NEVER),
)

MISSING = "the case is not in the new run"
UNSOUGHT = (
    "An undecided case fails in both runs, and a cause that was not sought in full decides "
    "whether alike. Run again with --thorough."
)
# Given a result, its failure now and that of before: why the change is allowed, or nothing.
Allow = Callable[[Result, Failure, Failure | None], str]


class _Comparer:
    def __init__(self, old: Run, new: Run, allow: Allow) -> None:
        self.names, self.allow = (Names(old), Names(new)), allow
        self.titles = {
            each["name"]: {entry["title"] for entry in each["ledger"].values()}
            for each in new.header["backends"]
        }

    def row(self, column: str, old: Result | None, new: Result | None) -> Row:
        both = [each for each in (old, new) if each]
        found = [each for aspect in aspects(*both) for each in self._points(old, new, aspect)]
        points = list(filter(None, found))
        if new and any(point.status is STILL for point in points):
            left = f"{', '.join(failed(new))} still wrong"
            points = [_half(each, left) if each.status is MENDED else each for each in points]
        usual = NEVER
        if new and new.ran:
            usual = OPEN if new.verdict == "open" else SAME if old and old.judged else GAINED
        if new and not any(each.aspect == "gradient" for each in points):
            gap = HIDDEN if old and was_judged(old, "gradient") else NEVER
            points += [
                Point(
                    OPEN if verdict == "open" else gap, part, Name(why, "", part), "", new, side=1
                )
                for part, verdict, why in gaps(new)
                if part == "gradient"
            ]
        return Row(column, worst(points, STATUSES, usual), (old, new), tuple(points))

    def _points(
        self, old: Result | None, new: Result | None, aspect: str
    ) -> Iterator[Point | None]:
        before = old if old and was_judged(old, aspect) else None
        if not (new and was_judged(new, aspect)):
            yield self._lost(before, new, aspect) if before else None
            return
        earlier, failures = faults(before, aspect) if before else [], faults(new, aspect)
        gone = [was for was in earlier if not any(same_nodes(was, now) for now in failures)]
        for now in failures:
            was = next((each for each in earlier if same_nodes(each, now)), None)
            if not was and gone:  # the fault has moved
                was = gone.pop(0)
            yield self._failing(before, new, aspect, was, now)
        if not before:
            return
        if aspect == "forward" and (fewer := _fewer_nodes(before, new)):
            yield self._lost(before, replace(new, reason=fewer), aspect)
        unjudged = {name for names in new.graph.get("unjudged", {}).values() for name in names}
        if gone and new.state(aspect) != "open":
            result = replace(before, case=new.case, features=new.features)
            for was in (each for each in gone if unjudged.isdisjoint(each.nodes)):
                name, detail = self.names[0].of(before, was), seen(was)
                yield Point(MENDED, aspect, name, detail and f"before: {detail}", result, was)
        elif not failures:
            yield _drift(before, new, aspect)

    def _failing(
        self, old: Result | None, new: Result, aspect: str, was: Failure | None, now: Failure
    ) -> Point:
        name = self.names[1].of(new, now)
        point = Point(BROKE if old else ARRIVED, aspect, name, seen(now), new, now, side=1)
        if old and was:
            undecided = self._is_undecided(old, was, new, now)
            if not undecided and self._as_before(old, was, new, now):
                return replace(point, status=STILL)
            earlier = self.names[0].of(old, was).title
            title = name.title if earlier == name.title else f"{name.title}, was {earlier}"
            detail = seen(now) + (seen(was) and f"; before: {seen(was)}")
            status = UNDECIDED if undecided else CHANGED
            point = replace(point, status=status, name=replace(name, title=title), detail=detail)
        return _unless_allowed(point, self.allow(new, now, was))

    def _is_undecided(self, old: Result, was: Failure, new: Result, now: Failure) -> bool:
        if not (same_nodes(was, now) and needs_a_search(was, now)):
            return False
        if now.stray and self._known_alike(old, was, new, now):
            return False
        # Entries that the new run has too were tried on this failure, whatever was rationed.
        titles = set(self.names[0].titles(old, was))
        return not (was.entries and not now.entries and titles <= self.titles[new.backend])

    def _as_before(self, old: Result, was: Failure, new: Result, now: Failure) -> bool:
        if not same_nodes(was, now):
            return False
        # A kernel that corrupts memory crashes, or answers, by chance. The ledger says which do.
        if was.kind != now.kind:
            return "crash" in (was.kind, now.kind) and self._known_alike(old, was, new, now)
        if now.stray and self._known_alike(old, was, new, now):
            return True
        if is_output(now):
            return same_output(was, now)
        return now.kind in ("accepted", "crash") or gist(was.pin) == gist(now.pin)

    def _known_alike(self, old: Result, was: Failure, new: Result, now: Failure) -> bool:
        return bool(set(self.names[0].titles(old, was)) & set(self.names[1].titles(new, now)))

    def _lost(self, old: Result, new: Result | None, aspect: str) -> Point | None:
        # A check that a new failure hides is told of by that failure.
        hidden = new and new.checks.get(aspect) == "skipped"
        if aspect not in DIRECTIONS or hidden:
            return None
        reason = new.reason or f"no {aspect} check was made" if new else MISSING
        kind = "unsupported" if new else "missing"
        alone = new and aspect == "gradient" and new.state("forward")
        name = Name(f"{kind} gradient" if alone else kind, reason, reason)
        point = Point(LOST, aspect, name, reason, new or old, side=int(bool(new)))
        return _unless_allowed(
            point, self.allow(point.result, Failure(aspect, kind, reason, reason), None)
        )


def _fewer_nodes(old: Result, new: Result) -> str:
    """Why a graph has lost coverage, if it has."""
    was, now = (each.coverage.get("judged", 0) for each in (old, new))
    if now >= was or not new.coverage:
        return ""
    before = old.graph.get("unjudged", {})
    reasons = (
        why for why, names in new.graph.get("unjudged", {}).items() if names != before.get(why)
    )
    return ": ".join(filter(None, [f"{now} nodes are judged, and {was} were", "; ".join(reasons)]))


def _half(point: Point, left: str) -> Point:
    return replace(point, status=HALF, name=replace(point.name, text=left, variant=left))


def _unless_allowed(point: Point, reason: str) -> Point:
    name = Name(point.name.title, reason, reason)
    return replace(point, status=ALLOWED, name=name) if reason else point


def _drift(old: Result, new: Result, aspect: str) -> Point | None:
    before, after = old.outputs.get(aspect), new.outputs.get(aspect)
    if not before or not after or before == after:
        return None
    errors = old.worst.get(aspect, 0), new.worst.get(aspect, 0)
    title = "the error grew" if errors[1] > errors[0] else "the bits moved"
    detail = "the worst error went from {:g} to {:g} of its bound".format(*errors)
    return Point(DRIFT, aspect, Name(title), detail, new, side=1)


def regress_view(old: Run, new: Run, allow: Allow = lambda *_: "") -> View:
    comparer, about = _Comparer(old, new, allow), (profiles(old), profiles(new))
    columns: dict[str, list[Profile]] = {}
    changes: list[list[str]] = []
    pairs = pair_backends(old, new)
    for before, after in pairs:
        column = _column(before, after)
        columns[column] = [
            replace(own[name], title=f"{role}: {own[name].title}")
            for role, own, name in zip(("old", "new"), about, (before, after), strict=True)
            if name
        ]
        if before and after:
            found = differences(about[0][before].backend, about[1][after].backend)
            changes += [[column] * (len(pairs) > 1) + row for row in found]
    olds, news = (stored(run.results).by_backend() for run in (old, new))
    rows = Rows(
        (
            comparer.row(_column(before, after), *pair)
            for before, after in pairs
            for pair in pair_cases(olds.get(before or "", ()), news.get(after or "", ()))
        ),
        STATUSES,
    )
    topics, several = rows.topics(), len(pairs) > 1
    environment = Table("Environment", ["backend"] * several + ["differs", "old", "new"], changes)
    undecided = UNDECIDED in rows.tally
    code = 1 if any(each.tone == "fail" for each in rows.tally) else 2 * undecided
    verdict = ("Nothing regressed", "Something regressed", "Cannot tell without --thorough")[code]
    return View(
        f"Regressions of {named_or_counted(columns)}",
        f"{verdict}: {by_status(rows.tally, STATUSES)}. " + share_judged(counted(new.results)),
        code,
        {"old": old, "new": new},
        columns,
        STATUSES,
        rows,
        topics,
        [environment, *_tables(topics, Scopes(rows), several)],
        [UNSOUGHT] * undecided
        + ["A compact baseline holds no outputs, so drift is not seen."]
        * any("compact" in each.backend["run"] for own in about for each in own.values()),
    )


def _column(before: str | None, after: str | None) -> str:
    return " -> ".join(dict.fromkeys(filter(None, (before, after))))


def _tables(topics: Sequence[Topic], scopes: Scopes, several: bool) -> Iterator[Table]:
    headers = ["backend"] * several + ["cause", "cases", "checks", "where"]
    for status in STATUSES[: STATUSES.index(STILL)]:
        rows = [
            [t.column] * several + [t.first.name.title, t.cases, t.checks, where(t, scopes)]
            for t in topics
            if t.first.status is status
        ]
        yield Table(status.label.capitalize(), headers, rows, lines=3, most=12)


def where(topic: Topic, scopes: Scopes) -> str:
    first = topic.first
    if first.status is DRIFT:
        most = max(each.result.worst.get(each.aspect, 0) for each in topic.points)
        return f"{scopes.of(topic)} (now up to {most:g} of the bound)"
    if first.failure and first.failure.nodes:
        named = dict.fromkeys(named_nodes(each.failure) for each in topic.points if each.failure)
        return f"{scopes.of(topic)} at {'; '.join(first_few(list(named)))}"
    # A variant that is not the operator is an error, a rule or a reason, and worth a place.
    telling = first.name.variant not in ("", first.result.op)
    return f"{scopes.of(topic)} ({first.name.text})" if telling else scopes.of(topic)
