"""The summary of a run for a terminal."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from conformance.report.counts import counted, verdict_columns
from conformance.report.failures import (
    failure_lines,
    group_lines,
    rerun_line,
)
from conformance.report.groups import Group, group_failures
from conformance.report.layout import WIDTH, clipped, field, first_few, printable, table, width_of
from conformance.report.models import model_lines
from conformance.report.origins import origin_line
from conformance.report.phrases import (
    by_count,
    cases,
    conclusion,
    first_sentence,
    mended_entries,
    stale_entries,
    titled,
    unmet_cases,
    with_device,
)
from conformance.values import Result, Run

MOST_GROUPS = 12
MOST_OPERATORS = 16


def note_lines(header: Mapping[str, Any]) -> list[str]:
    """For a command that prints no table, what must be said wherever a backend appears."""
    return [field("note", note) for backend in header["backends"] for note in backend["notes"]]


def _group(run: Run, group: Group, passing: Sequence[Result]) -> str:
    result, failure = group.example
    lines = failure_lines(run.header, result, failure, group.causes)
    return "\n".join(
        [*lines, *group_lines(group, passing), rerun_line(run.header, result, failure)]
    )


def backend_lines(run: Run) -> str:
    lines, counts = [], counted(run.results)
    stated = counts.facts
    for backend in run.header["backends"]:
        lines.append(printable(with_device(backend)))
        lines += [field("note", note) for note in backend["notes"]]
        if facts := {fact: n for (name, fact), n in stated.items() if name == backend["name"]}:
            lines.append(field("facts", by_count(facts)))
        for (name, threads), count in counts.threaded.items():
            if name == backend["name"]:
                lines.append(field("threads", f"{cases(count)} also ran with {threads}"))
    if run.header.get("versions", {}).get("reference") == "numpy":
        lines.append("judged by the NumPy reference, which is slower than the compiled one")
    return "\n".join(lines)


def _folded(counts: Counter[tuple[str, str, str]]) -> Counter[tuple[str, str, str]]:
    """Operators whose names differ in one number or inner word share a row, unless one fails.

    If that leaves too many rows, so do all the operators that only passed.
    """
    kinds: dict[str, set[str]] = {}
    for op, _, _ in counts:
        kinds.setdefault(re.sub(r"\d(?=d$)|(?<=_)[a-z]+(?=_[a-z]+$)", "*", op), set()).add(op)
    failing = {op for op, _, verdict in counts if verdict == "fail"}
    rows = {
        op: kind for kind, ops in kinds.items() if len(ops - failing) > 1 for op in ops - failing
    }
    if len({rows.get(op, op) for op, _, _ in counts}) > MOST_OPERATORS:
        notable = {rows.get(op, op) for op, _, verdict in counts if verdict != "pass"}
        passed = {op for op, _, _ in counts if rows.get(op, op) not in notable}
        rows |= dict.fromkeys(passed, f"the other {len(passed)}") if len(passed) > 1 else {}
    folded: Counter[tuple[str, str, str]] = Counter()
    for (op, backend, verdict), count in counts.items():
        folded[rows.get(op, op), backend, verdict] += count
    return folded


def _scoreboard(run: Run) -> str:
    counts = counted(run.results).verdicts
    if len({op for op, _, _ in counts}) > MOST_OPERATORS:
        counts = _folded(counts)
    shown = verdict_columns(verdict for _, _, verdict in counts)
    rows = [
        [op, backend["name"], *(counts[op, backend["name"], verdict] for verdict in shown)]
        for op in sorted({key[0] for key in counts}, key=lambda op: (" " in op, op))
        for backend in run.header["backends"]
    ]
    return table(rows, ["operator", "backend", *shown]) if rows else ""


def _known(run: Run, backend: Mapping[str, Any]) -> str:
    counts: Counter[str] = Counter()
    reasons: dict[str, str] = {}
    excused = counted(run.results).excused.items()
    # A title that several entries share gets the reason of the one that excuses the most.
    for (name, sources), count in sorted(excused, key=lambda each: (-each[1], sorted(each[0][1]))):
        entries = [
            backend["ledger"][source] for source in sorted(sources) if name == backend["name"]
        ]
        counts.update(dict.fromkeys((entry["title"] for entry in entries), count))
        reasons = {entry["title"]: entry["reason"] for entry in entries} | reasons
    if not counts:
        return ""
    width = min(max(width_of(printable(title)) for title in counts), 28)
    rows = [
        [
            counts[title],
            clipped(title, width),
            clipped(first_sentence(reasons[title]), WIDTH - width - 11),
        ]
        for title in sorted(counts, key=lambda title: (-counts[title], title))
    ]
    return table(rows, ["cases", "known divergence", f"in {titled(backend)}"])


def _limits(run: Run, backend: Mapping[str, Any]) -> str:
    counts: Counter[str] = Counter()
    for (name, _, reason), count in counted(run.results).gaps.items():
        counts[reason] += count * (name == backend["name"])
    rows = [[counts[reason], clipped(reason, WIDTH - 12)] for reason in backend["limits"]]
    return table(rows, ["untested", f"declared limit of {titled(backend)}"]) if rows else ""


def _gaps(run: Run) -> str:
    """What was not judged, or not judged as usual."""
    limits = {each["name"]: each["limits"] for each in run.header["backends"]}
    gaps: dict[tuple[str, str], list[tuple[str, int]]] = {}
    for (backend, what, reason), count in counted(run.results).gaps.most_common():
        if reason not in limits[backend]:
            gaps.setdefault((backend, what), []).append((reason, count))
    lines = []
    for (backend, what), reasons in gaps.items():
        more = f", and {len(reasons) - 2} more reasons" if len(reasons) > 2 else ""
        listed = "; ".join(f"{clipped(reason, 70)} ({count})" for reason, count in reasons[:2])
        line = f"{backend}: {sum(count for _, count in reasons)} {what}: {listed}{more}"
        lines.append(textwrap.fill(printable(line), WIDTH, subsequent_indent="  "))
    return "\n".join(lines)


def untested(run: Run) -> list[str]:
    return [*(_limits(run, backend) for backend in run.header["backends"]), _gaps(run)]


def _limited(title: str, lines: Sequence[str]) -> str:
    shown = [f"  {printable(line)}" for line in first_few(lines)]
    return "\n".join([title, *shown]) if lines else ""


def warning_lines(run: Run) -> Iterator[str]:
    yield _limited("Incomplete:", run.header.get("incomplete", ()))
    notable = counted(run.results).notable
    incidents = [f"{r.case} on {r.backend}: {r.incident}" for r in notable if r.incident]
    yield _limited(
        "Workers that were lost, where a fresh one answered (they fail --strict):", incidents
    )
    yield _limited("Known divergences that are mended:", mended_entries(run))
    stale = stale_entries(run)
    yield _limited("Stale ledger entries, which excuse nothing (they fail --strict):", stale)
    yield _limited("Required, but not judged:", unmet_cases(run))


def summary(run: Run) -> str:
    counts = counted(run.results)
    models = ["\n".join(model_lines(run.header, each)) for each in counts.models]
    if len(models) == len(run.results) > 0:
        parts = [backend_lines(run), *models, *warning_lines(run), conclusion(run)]
        return "\n\n".join(filter(None, parts))
    groups = group_failures(each for each in counts.notable if each not in counts.models)
    ops = {result.op for group in groups[:MOST_GROUPS] for result, _ in group.members}
    passing = [r for r in run.results if r.verdict == "pass" and r.op in ops] if ops else []
    parts = [backend_lines(run), _scoreboard(run)]
    parts += [_known(run, backend) for backend in run.header["backends"]]
    parts += [*untested(run), *(_group(run, group, passing) for group in groups[:MOST_GROUPS])]
    if rest := groups[MOST_GROUPS:]:
        left = cases(sum(group.cases for group in rest))
        parts.append(f"and {len(rest)} smaller groups of {left}; narrow the run with -k")
    parts += [*models, *warning_lines(run), conclusion(run)]
    return "\n\n".join(filter(None, [*parts, origin_line(run)]))
