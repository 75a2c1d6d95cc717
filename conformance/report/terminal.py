"""A run as text for a terminal, 100 columns wide."""

import re
import shlex
import textwrap
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from tabulate import tabulate

from conformance.report.counts import counted
from conformance.report.groups import COMPARED, Group, condition, group_failures, usual_region
from conformance.values import VERDICTS, Failure, Result, Run

WIDTH = 100
MOST_GROUPS = 12
MOST_OPERATORS = 16
MOST_LINES = 5
HEADER_PADDING = 2  # that tabulate adds


def printable(text: object) -> str:
    """Users' text on one line, with no character that a terminal would obey."""
    line = str(text)
    if line.isprintable():
        return line
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def width_of(line: str) -> int:
    wide = 0 if line.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in line)
    return len(line) + wide


def clipped(text: object, width: int) -> str:
    line = printable(text)
    if width_of(line) <= width:
        return line
    ends = list(accumulate(map(width_of, line[:width])))
    return line[: bisect_right(ends, width - 3)] + "..."


def table(rows: Sequence[Sequence[Any]], headers: Sequence[str]) -> str:
    align = ["right" if isinstance(cell, int) else "left" for cell in rows[0]]
    head, *cells = _fitted([[printable(cell) for cell in row] for row in (headers, *rows)])
    return tabulate(cells, head, disable_numparse=True, colalign=align)


def _fitted(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """The rows, header first, with the widest columns clipped until the table fits."""
    padding = [HEADER_PADDING] + [0] * (len(rows) - 1)
    widths = [
        max(width_of(cell) + pad for cell, pad in zip(column, padding, strict=True))
        for column in zip(*rows, strict=True)
    ]
    widths = [min(width, WIDTH) for width in widths]
    while sum(widths) + 2 * (len(widths) - 1) > WIDTH:
        widths[widths.index(max(widths))] -= 1
    return [
        [clipped(cell, width - pad) for cell, width in zip(row, widths, strict=True)]
        for row, pad in zip(rows, padding, strict=True)
    ]


def field(label: str, text: object) -> str:
    return textwrap.fill(
        printable(text),
        WIDTH,
        initial_indent=f"  {label:<8}",
        subsequent_indent=" " * 10,
        break_on_hyphens=False,
    )


def backend_of(header: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return next(each for each in header["backends"] if each["name"] == name)


def titled(backend: Mapping[str, Any]) -> str:
    name, version = backend["name"], backend.get("version", "")
    return printable(name if name.endswith(f"@{version}") else f"{name} {version}".strip())


def failure_lines(
    header: Mapping[str, Any], result: Result, failure: Failure, causes: Sequence[str]
) -> Iterator[str]:
    """What failed and why, without the command that repeats it."""
    backend = backend_of(header, result.backend)
    yield f"{printable(result.case)}  {titled(backend)}  {printable(failure.kind)}"
    for cause in causes:
        yield field("cause", f"{cause}: {header['causes'].get(cause, '')}")
    if not causes and failure.kind in COMPARED and failure.kind != "dtype":
        yield field("cause", "none in the catalogue reproduces this output")
    yield from symptom_lines(result, failure, located=not causes)


def note_lines(header: Mapping[str, Any]) -> list[str]:
    """For a command that prints no table, what must be said wherever a backend appears."""
    return [field("note", note) for backend in header["backends"] for note in backend["notes"]]


def symptom_lines(result: Result, failure: Failure, located: bool = False) -> Iterator[str]:
    label = "worst" if failure.region else "problem"
    yield field(label, failure.message + (" (in the gradient)" * _hides_gradient(failure)))
    if failure.region and located:
        yield field("where", failure.region)
    lines = [line for line in failure.log.splitlines() if line.strip()]
    cut = next((n + 3 for n, line in enumerate(lines) if line.startswith("Fatal Python")), None)
    for line in lines[:cut][-MOST_LINES:]:
        yield f"  log     {clipped(line.strip(), WIDTH - 10)}"
    if result.override:
        yield field("limits", f"overridden: {result.override}")


def _hides_gradient(failure: Failure) -> bool:
    return failure.check.startswith("gradient") and failure.kind != "gradient"


def again(header: Mapping[str, Any], result: Result) -> str:
    return f"  again   {printable(explain_command(header, result))}"


def explain_command(header: Mapping[str, Any], result: Result) -> str:
    backend = backend_of(header, result.backend)
    selection = backend.get("run", header)["selection"]
    words = ["conformance", "explain", result.case]
    if result.source and not result.source.startswith("shipped:"):
        words.append(result.source.rpartition(":")[0])
    words += [
        "-b",
        f"{backend['name']}={backend['spec']}" if backend["labelled"] else backend["spec"],
    ]
    for option in backend["options"]:
        words += ["--option", f"{backend['name']}.{option}"]
    for path in selection.get("operators", ()):
        words += ["--operator", path]
    return shlex.join(words)


def describe_result(header: Mapping[str, Any], result: Result) -> str:
    lines = [
        line
        for failure in result.failures
        if not failure.entries
        for line in failure_lines(header, result, failure, failure.causes)
    ]
    return "\n".join([*lines, again(header, result)])


def group_lines(group: Group, results: Sequence[Result]) -> Iterator[str]:
    """What the group's cases have in common."""
    if group.cases == 1:
        return
    ops = ", ".join(dict.fromkeys(result.op for result, _ in group.members))
    kinds = " and ".join(dict.fromkeys(failure.kind for _, failure in group.members))
    yield field("cases", f"{group.cases} like this: {ops}; {kinds}")
    if not group.causes and (words := usual_region(group)):
        yield field("mostly", words)
    if not group.members[0][1].rule and (words := condition(group, results)):
        yield field("only", words)


def _group(run: Run, group: Group) -> str:
    result, failure = group.example
    lines = failure_lines(run.header, result, failure, group.causes)
    return "\n".join([*lines, *group_lines(group, run.results), again(run.header, result)])


def with_device(backend: Mapping[str, Any]) -> str:
    device = f" on {backend['device']}" if "device" in backend else ""
    device += f" of {backend['host']}" if "host" in backend else ""
    commit = f", commit {backend['commit'][:10]}" if "commit" in backend else ""
    return titled(backend) + device + commit


def cases(count: int) -> str:
    return f"{count} case{'s' * (count != 1)}"


def by_count(counts: Counter[str]) -> str:
    ranked = sorted(counts, key=lambda text: (-counts[text], text))
    more = [f"and {len(ranked) - MOST_LINES} more"] * (len(ranked) > MOST_LINES)
    return "; ".join([*(f"{text} in {cases(counts[text])}" for text in ranked[:MOST_LINES]), *more])


def facts_of(results: Iterable[Result]) -> str:
    return by_count(
        Counter(f"{key} {fact}" for each in results for key, fact in each.facts.items())
    )


def backend_lines(run: Run) -> str:
    lines, stated = [], counted(run.results).facts
    for backend in run.header["backends"]:
        lines.append(printable(with_device(backend)))
        lines += [field("note", note) for note in backend["notes"]]
        if facts := {fact: n for (name, fact), n in stated.items() if name == backend["name"]}:
            lines.append(field("facts", by_count(Counter(facts))))
    if run.header.get("versions", {}).get("reference") == "numpy":
        lines.append("judged by the NumPy reference, which is slower than the compiled one")
    return "\n".join(lines)


def _folded(counts: Counter[tuple[str, str, str]]) -> Counter[tuple[str, str, str]]:
    """Operators whose names differ in one number or inner word share a row, unless one fails."""
    kinds: dict[str, set[str]] = {}
    for op, _, _ in counts:
        kinds.setdefault(re.sub(r"\d(?=d$)|(?<=_)[a-z]+(?=_[a-z]+$)", "*", op), set()).add(op)
    failing = {op for op, _, verdict in counts if verdict == "fail"}
    rows = {
        op: kind for kind, ops in kinds.items() if len(ops - failing) > 1 for op in ops - failing
    }
    folded: Counter[tuple[str, str, str]] = Counter()
    for (op, backend, verdict), count in counts.items():
        folded[rows.get(op, op), backend, verdict] += count
    return folded


def _scoreboard(run: Run) -> str:
    counts = counted(run.results).verdicts
    if len({op for op, _, _ in counts}) > MOST_OPERATORS:
        counts = _folded(counts)
    shown = [v for v in VERDICTS if v != "skipped" or any(key[2] == v for key in counts)]
    rows = [
        [op, backend["name"], *(counts[op, backend["name"], verdict] for verdict in shown)]
        for op in sorted({key[0] for key in counts})
        for backend in run.header["backends"]
    ]
    return table(rows, ["operator", "backend", *shown]) if rows else ""


def _known(run: Run, backend: Mapping[str, Any]) -> str:
    cases: Counter[str] = Counter()
    reasons: dict[str, str] = {}
    excused = counted(run.results).excused.items()
    # A title that several entries share gets the reason of the one that excuses the most.
    for (name, sources), count in sorted(excused, key=lambda each: (-each[1], sorted(each[0][1]))):
        entries = [
            backend["ledger"][source] for source in sorted(sources) if name == backend["name"]
        ]
        cases.update(dict.fromkeys((entry["title"] for entry in entries), count))
        reasons = {entry["title"]: entry["reason"] for entry in entries} | reasons
    if not cases:
        return ""
    width = min(max(map(len, cases)), 28)
    rows = [
        [
            cases[title],
            clipped(title, width),
            clipped(first_sentence(reasons[title]), WIDTH - width - 11),
        ]
        for title in sorted(cases, key=lambda title: (-cases[title], title))
    ]
    return table(rows, ["cases", "known divergence", f"in {titled(backend)}"])


def _limits(run: Run, backend: Mapping[str, Any]) -> str:
    counts: Counter[str] = Counter()
    for (name, _, reason), count in counted(run.results).gaps.items():
        counts[reason] += count * (name == backend["name"])
    rows = [[counts[reason], clipped(reason, WIDTH - 12)] for reason in backend.get("limits", ())]
    return table(rows, ["untested", f"declared limit of {titled(backend)}"]) if rows else ""


def first_sentence(reason: str) -> str:
    return reason.split(". ")[0].removesuffix(".")


def _gaps(run: Run) -> str:
    """What was not judged, or not judged as usual."""
    limits = {each["name"]: each.get("limits", ()) for each in run.header["backends"]}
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
    more = [f"and {len(lines) - MOST_LINES} more"] * (len(lines) > MOST_LINES)
    shown = [f"  {printable(line)}" for line in [*lines[:MOST_LINES], *more]]
    return "\n".join([title, *shown]) if lines else ""


def warning_lines(run: Run) -> Iterator[str]:
    footer = run.footer or {}
    yield _limited("Incomplete:", run.header.get("incomplete", ()))
    notable = counted(run.results).notable
    incidents = [f"{r.case} on {r.backend}: {r.incident}" for r in notable if r.incident]
    yield _limited("Crashes that did not repeat (these fail the run under --strict):", incidents)
    entries = {
        key: entry for each in run.header["backends"] for key, entry in each["ledger"].items()
    }
    stale = [f"{source}: {entries[source]['title']}" for source in footer.get("stale", ())]
    yield _limited("Stale ledger entries, which excuse nothing (they fail --strict):", stale)
    unmet = [f"{each['case']} on {each['backend']}" for each in footer.get("unmet", ())]
    yield _limited("Required, but not judged:", unmet)


def totals(counts: Counter[str]) -> str:
    return ", ".join(
        f"{counts[each]} {each}" for each in VERDICTS if counts[each] or each == "fail"
    )


def conclusion(run: Run) -> str:
    stated = totals(counted(run.results).totals)
    if run.footer is None:
        return f"The run did not finish: {stated} so far."
    if run.footer["exit"] == 2:
        return f"No case was judged: {stated}. Check the selection and the adapter's functions."
    return f"The gate {'fails' if run.footer['exit'] else 'holds'}: {stated}."


def summary(run: Run) -> str:
    groups = group_failures(counted(run.results).notable)
    if groups:  # each is held against the cases that pass
        run = replace(run, results=tuple(run.results))
    parts = [backend_lines(run), _scoreboard(run)]
    parts += [_known(run, backend) for backend in run.header["backends"]]
    parts += [*untested(run), *(_group(run, group) for group in groups[:MOST_GROUPS])]
    if rest := groups[MOST_GROUPS:]:
        left = cases(sum(group.cases for group in rest))
        parts.append(f"and {len(rest)} smaller groups of {left}; narrow the run with -k")
    parts += [*warning_lines(run), conclusion(run)]
    return "\n\n".join(filter(None, parts))
