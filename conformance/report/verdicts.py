"""A run as a view: each backend against the reference."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from conformance.report.aspects import seen
from conformance.report.counts import counted, verdict_columns
from conformance.report.families import family_of
from conformance.report.gaps import CASE, aspect_of, gaps
from conformance.report.naming import Names
from conformance.report.phrases import (
    conclusion,
    mended_entries,
    named_or_counted,
    stale_entries,
    unmet_cases,
)
from conformance.report.profile import profiles
from conformance.report.rows import Rows
from conformance.report.scope import Scopes
from conformance.report.view import Name, Point, Row, Status, Table, Topic, View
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
_GAPS = {
    CASE: "Cases not judged",
    "gradient": "Gradients not judged, of cases that ran forward",
    "forward": "Forward results not judged, of cases that fail another check",
}
Verdicts = Counter[tuple[str, str]]  # by backend and verdict


def run_view(run: Run) -> View:
    names, about, statuses = Names(run), profiles(run), list(STATUS.values())
    rows = Rows(
        (
            Row(
                each.backend,
                STATUS[each.verdict],
                (each,),
                tuple(_points(each, names, about[each.backend].backend["limits"])),
            )
            for each in run.results
        ),
        statuses,
    )
    topics = rows.topics()
    failures, known = _causes(run, topics, Scopes(rows))
    return View(
        f"Conformance of {named_or_counted(about)}",
        conclusion(run),
        run.footer["exit"] if run.footer else 2,
        {"": run},
        {name: [profile] for name, profile in about.items()},
        statuses,
        rows,
        topics,
        [totals(run), failures, by_family(run), known, *_not_judged(topics)],
        list(warnings(run)),
    )


def _points(result: Result, names: Names, limits: Sequence[str]) -> Iterator[Point]:
    for failure in result.failures:
        status = STATUS["known" if failure.entries else "fail"]
        name = (names.by_ledger if failure.entries else names.by_cause)(result, failure)
        yield Point(status, failure.aspect, name, seen(failure), result, failure)
    for part, verdict, reason in gaps(result):
        name = Name(reason, "a declared limit" * (reason in limits), part)
        yield Point(STATUS[verdict], aspect_of(part), name, "", result)


def totals(run: Run) -> Table:
    counts, found = counted(run.results), Counter[tuple[str, str]]()
    for (_, backend, verdict), count in counts.verdicts.items():
        found[backend, verdict] += count
    shown = verdict_columns(verdict for _, verdict in found)
    graded = bool(counts.share("gradients")[1])

    def row(backend: Mapping[str, Any]) -> list[Any]:
        name = backend["name"]
        judged, rest = (counts.shares[name, "gradients", each] for each in (True, False))
        share = [f"{judged} of {judged + rest}"] * graded
        return [name, backend.get("version", ""), *(found[name, v] for v in shown), *share]

    headers = ["backend", "version", *shown, *["gradients judged"] * graded]
    return Table("Totals", headers, list(map(row, run.header["backends"])))


def _worst_first(run: Run) -> dict[str, dict[str, Verdicts]]:
    """The verdicts of each operator, by family."""
    family, found = family_of(run.header), dict[str, dict[str, Verdicts]]()
    for (op, backend, verdict), count in counted(run.results).verdicts.items():
        found.setdefault(family(op), {}).setdefault(op, Counter())[backend, verdict] += count

    def badness(name: str, *own: Verdicts) -> tuple[int, int, str]:
        return -_count("fail", *own), -_count("known", *own), name

    return {
        name: dict(sorted(found[name].items(), key=lambda each: badness(*each)))
        for name in sorted(found, key=lambda name: badness(name, *found[name].values()))
    }


def _count(verdict: str, *own: Verdicts) -> int:
    return sum(count for each in own for key, count in each.items() if key[1] == verdict)


def _cells(run: Run, counts: Verdicts) -> Iterator[str]:
    for name in (each["name"] for each in run.header["backends"]):
        passed, known, failed = (counts[name, verdict] for verdict in JUDGED)
        if judged := passed + known + failed:
            yield f"{passed}/{judged}{f', {failed} fail' * bool(failed)}"
        else:
            yield "none judged" * any(backend == name for backend, _ in counts)


def by_family(run: Run) -> Table:
    """A family of several operators is followed by those of them that fail."""
    rows = []
    for family, ops in _worst_first(run).items():
        label = f"all {len(ops)}" if len(ops) > 1 else next(iter(ops))
        rows.append([family, label, *_cells(run, sum(ops.values(), Counter()))])
        failing = [op for op in ops if len(ops) > 1 and _count("fail", ops[op])]
        rows += [["", op, *_cells(run, ops[op])] for op in failing]
    names = [each["name"] for each in run.header["backends"]]
    return Table("Cases that pass, of those judged", ["family", "operator", *names], rows)


def _causes(run: Run, topics: Sequence[Topic], scopes: Scopes) -> tuple[Table, Table]:
    """Failures go by family, the worst first. Of known divergences the largest lead."""
    family, order = family_of(run.header), list(_worst_first(run))

    def rows(verdict: str) -> Iterator[list[Any]]:
        for t in (each for each in topics if each.first.status is STATUS[verdict]):
            ops = Counter(each.result.op for each in t.points)
            main = family(min(ops, key=lambda op: (-ops[op], op)))  # the first under `where`
            name = t.first.name
            yield [main, t.column, name.title, t.cases, t.checks, scopes.of(t), name.text]

    headers = ["family", "backend", "cause", "cases", "checks", "where", "what"]
    return (
        Table("Failures", headers, sorted(rows("fail"), key=lambda row: order.index(row[0]))),
        Table("Known divergences", headers, list(rows("known")), minor=True),
    )


def _not_judged(topics: Sequence[Topic]) -> Iterator[Table]:
    for part, title in _GAPS.items():
        own = [t for t in topics if t.first.status.tone == "skip" and t.first.name.variant == part]
        rows = [
            [
                t.column,
                t.first.status.label,
                t.cases,
                name.title + f" ({name.text})" * bool(name.text),
            ]
            for t in sorted(own, key=lambda t: -t.cases)
            for name in [t.first.name]
        ]
        yield Table(title, ["backend", "verdict", "cases", "why"], rows, minor=True)


def warnings(run: Run) -> Iterator[str]:
    yield from run.header.get("incomplete", ())
    for each in counted(run.results).notable:
        if each.incident:
            yield f"A worker was lost: {each.case} on {each.backend}: {each.incident}"
    yield from (f"A known divergence is mended: {each}" for each in mended_entries(run))
    yield from (f"A stale ledger entry: {each}" for each in stale_entries(run))
    yield from (f"Required, but not judged: {each}" for each in unmet_cases(run))
