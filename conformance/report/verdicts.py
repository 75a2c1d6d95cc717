"""A run as a view: each backend against the reference."""

from collections import Counter
from collections.abc import Iterator, Sequence

from conformance.report.aspects import seen
from conformance.report.counts import verdict_columns
from conformance.report.naming import Names
from conformance.report.phrases import (
    conclusion,
    mended_entries,
    named_or_counted,
    stale_entries,
    unmet_cases,
)
from conformance.report.profile import profiles
from conformance.report.scope import Scopes
from conformance.report.view import Name, Point, Row, Status, Table, Topic, View, gather
from conformance.values import JUDGED, Result, Run

_TONES = {
    "fail": "fail",
    "known": "known",
    "pass": "pass",
    "open": "skip",
    "unsupported": "skip",
    "skipped": "skip",
}
STATUS = {verdict: Status(verdict, tone) for verdict, tone in _TONES.items()}


def run_view(run: Run) -> View:
    names, about, statuses = Names(run), profiles(run), list(STATUS.values())
    rows = [
        Row(
            each.backend,
            STATUS[each.verdict],
            (each,),
            tuple(_points(each, names, about[each.backend].backend["limits"])),
        )
        for each in run.results
    ]
    topics = gather(rows, statuses)
    return View(
        f"Conformance of {named_or_counted(about)}",
        conclusion(run),
        run.footer["exit"] if run.footer else 2,
        {"": run},
        {name: [profile] for name, profile in about.items()},
        statuses,
        rows,
        topics,
        [totals(run), by_operator(run), *_causes(topics, Scopes(rows))],
        list(warnings(run)),
    )


def _points(result: Result, names: Names, limits: Sequence[str]) -> Iterator[Point]:
    for failure in result.failures:
        status = STATUS["known" if failure.entries else "fail"]
        name = (names.by_ledger if failure.entries else names.by_cause)(result, failure)
        yield Point(status, failure.aspect, name, seen(failure), result, failure)
    if result.reason:
        name = Name(result.reason, "a declared limit" * (result.reason in limits))
        yield Point(STATUS[result.unjudged], result.gap, name, "", result)


def totals(run: Run) -> Table:
    counts = Counter((each.backend, each.verdict) for each in run.results)
    shown = verdict_columns(verdict for _, verdict in counts)
    rows = [
        [each["name"], each.get("version", ""), *(counts[each["name"], v] for v in shown)]
        for each in run.header["backends"]
    ]
    return Table("Totals", ["backend", "version", *shown], rows)


def by_operator(run: Run) -> Table:
    counts = Counter((each.op, each.backend, each.verdict) for each in run.results)

    def cell(op: str, backend: str) -> str:
        passed, known, failed = (counts[op, backend, verdict] for verdict in JUDGED)
        judged = passed + known + failed
        return f"{passed}/{judged}{f', {failed} fail' * bool(failed)}" if judged else ""

    names = [each["name"] for each in run.header["backends"]]
    ops = sorted({key[0] for key in counts})
    rows = [[op, *(cell(op, name) for name in names)] for op in ops]
    return Table("Cases that pass, of those judged", ["operator", *names], rows)


def _causes(topics: Sequence[Topic], scopes: Scopes) -> Iterator[Table]:
    for verdict, title in (("fail", "Failures"), ("known", "Known divergences")):
        rows = [
            [t.column, t.first.name.title, t.cases, t.checks, scopes.of(t), t.first.name.text]
            for t in topics
            if t.first.status is STATUS[verdict]
        ]
        yield Table(title, ["backend", "cause", "cases", "checks", "where", "what"], rows)
    rows = [
        [t.column, t.cases, "gradient" if t.checks == "gradient" else "all", t.first.name.title]
        for t in topics
        if t.first.status.tone == "skip" and not t.first.name.text
    ]
    yield Table("Not judged, besides declared limits", ["backend", "cases", "checks", "why"], rows)


def warnings(run: Run) -> Iterator[str]:
    yield from run.header.get("incomplete", ())
    for each in run.results:
        if each.incident:
            yield f"A worker was lost: {each.case} on {each.backend}: {each.incident}"
    yield from (f"A known divergence is mended: {each}" for each in mended_entries(run))
    yield from (f"A stale ledger entry: {each}" for each in stale_entries(run))
    yield from (f"Required, but not judged: {each}" for each in unmet_cases(run))
