"""The summary of a run for a terminal."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from conformance.report.counts import (
    CASES,
    GRADIENTS,
    OVERRIDDEN,
    PARTS,
    Counts,
    counted,
    verdict_columns,
)
from conformance.report.failures import failure_lines, group_lines, rerun_line
from conformance.report.families import family_of
from conformance.report.groups import Group, group_failures
from conformance.report.layout import (
    HEIGHT,
    WIDTH,
    clipped,
    field,
    first_few,
    printable,
    table,
    width_of,
    wrapped_table,
)
from conformance.report.models import model_lines
from conformance.report.origins import origin_line
from conformance.report.phrases import (
    by_count,
    cases,
    conclusion,
    first_sentence,
    mended_entries,
    share_judged,
    stale_entries,
    titled,
    unmet_cases,
    with_device,
)
from conformance.values import Result, Run

MOST_GROUPS = 12


def note_lines(header: Mapping[str, Any]) -> list[str]:
    """For a command that prints no table, what must be said wherever a backend appears."""
    return [field("note", note) for backend in header["backends"] for note in backend["notes"]]


def _group(run: Run, group: Group, passing: Sequence[Result]) -> str:
    result, failure = group.example
    lines = failure_lines(run.header, result, failure, group.causes)
    return "\n".join(
        [*lines, *group_lines(group, passing), rerun_line(run.header, result, failure)]
    )


def _failures(run: Run, counts: Counts) -> Iterator[str]:
    groups = group_failures(each for each in counts.notable if each not in counts.models)
    ops = {result.op for group in groups[:MOST_GROUPS] for result, _ in group.members}
    passing = [r for r in run.results if r.verdict == "pass" and r.op in ops] if ops else []
    yield from (_group(run, group, passing) for group in groups[:MOST_GROUPS])
    if rest := groups[MOST_GROUPS:]:
        left = cases(sum(group.cases for group in rest))
        yield f"and {len(rest)} smaller groups of {left}; narrow the run with -k"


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
        if overrides := reasons(counts, backend["name"], OVERRIDDEN):
            said = f"{overrides.total()} {OVERRIDDEN}: {by_count(overrides)}"
            lines.append(field("bounds", said))
    if run.header.get("versions", {}).get("reference") == "numpy":
        lines.append("judged by the NumPy reference, which is slower than the compiled one")
    return "\n".join(lines)


def _verdicts(run: Run, counts: Counts, unit: str = "", name_of: Callable[[str], str] = str) -> str:
    """A row for each backend and `unit`, or without one for each backend."""
    found: Counter[tuple[str, str, str]] = Counter()
    for (op, backend, verdict), count in counts.verdicts.items():
        found[unit and name_of(op), backend, verdict] += count
    shown = verdict_columns(counts.totals)
    rows = [
        [*[name] * bool(unit), each["name"], *(found[name, each["name"], v] for v in shown)]
        for name in sorted({key[0] for key in found})
        for each in run.header["backends"]
    ]
    return table(rows, [*[unit] * bool(unit), "backend", *shown]) if rows else ""


def divergences(counts: Counts, backend: Mapping[str, Any]) -> list[tuple[int, str, str]]:
    """The cases, title and reason of the entries that excused something, the largest first.

    A reason is cut to its first sentence, unless that would not tell it from another of its title.
    """
    found: Counter[tuple[str, str]] = Counter()
    for (name, sources), count in counts.excused.items():
        entries = [backend["ledger"][each] for each in sources if name == backend["name"]]
        found.update({(entry["title"], entry["reason"]): count for entry in entries})
    alike = Counter((title, first_sentence(reason)) for title, reason in found)
    rows = [
        (count, title, reason if alike[title, short] > 1 else short)
        for (title, reason), count in found.items()
        for short in [first_sentence(reason)]
    ]
    return sorted(rows, key=lambda row: (-row[0], row))


def _known(counts: Counts, backend: Mapping[str, Any]) -> str:
    rows = divergences(counts, backend)
    headers = ["cases", "known divergence", f"in {titled(backend)}"]
    return wrapped_table(rows, headers) if rows else ""


def reasons(counts: Counts, backend: str, what: str) -> Counter[str]:
    """The commonest first."""
    own = [(-count, key[2]) for key, count in counts.gaps.items() if key[:2] == (backend, what)]
    return Counter({reason: -count for count, reason in sorted(own)})


def untested(run: Run) -> Iterator[str]:
    """Every declared limit, and every other reason why something was not judged."""
    counts = counted(run.results)
    for backend in run.header["backends"]:
        name, limits = backend["name"], backend["limits"]
        whole, gradients, parts = (reasons(counts, name, w) for w in (CASES, GRADIENTS, PARTS))
        others = [each for each in whole | gradients if each not in limits]
        for title, listed in (("declared limit of", limits), ("not judged on", others)):
            if rows := [[whole[each], gradients[each], each] for each in listed]:
                yield wrapped_table(rows, ["cases", "gradients", f"{title} {titled(backend)}"])
        if rows := [[count, reason] for reason, count in parts.items()]:
            yield wrapped_table(rows, ["cases", f"judged only in part on {titled(backend)}"])


def _untested_briefly(run: Run, counts: Counts) -> Iterator[str]:
    """A line for a backend's cases and one for its gradients, with the reasons that fit."""
    backends = [each["name"] for each in run.header["backends"]]
    for name in backends:
        prefix = f"{clipped(name, 30)}: " * (len(backends) > 1)
        whole, gradients, parts = (reasons(counts, name, w) for w in (CASES, GRADIENTS, PARTS))
        if whole:
            also = f", and {parts.total()} only in part" * bool(parts)
            yield _with_reasons(f"{prefix}{whole.total()} {CASES}{also}: ", whole + parts)
        elif parts:
            yield _with_reasons(f"{prefix}{parts.total()} {PARTS}: ", parts)
        if gradients:
            yield _with_reasons(f"{prefix}{gradients.total()} {GRADIENTS}: ", gradients)


def _with_reasons(start: str, found: Counter[str]) -> str:
    ranked = found.most_common()
    for shown in range(min(len(ranked), 4), 0, -1):
        left = len(ranked) - shown
        more = f"; {left} more reason{'s' * (left > 1)}" * bool(left)
        line = start + "; ".join(f"{printable(why)} ({n})" for why, n in ranked[:shown]) + more
        if width_of(line) <= WIDTH:
            return line
    end = f" ({ranked[0][1]}){more}"
    return start + clipped(ranked[0][0], WIDTH - width_of(start + end)) + end


def _hint(again: Sequence[str]) -> str:
    """The command is never wrapped, so that it can be copied."""
    start, command = "Known divergences and all reasons:", printable(shlex.join(again))
    return (
        f"{start} {command}" if width_of(f"{start} {command}") <= WIDTH else f"{start}\n{command}"
    )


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


def _conclusion(run: Run, counts: Counts) -> str:
    """In a line that is too long, the share that was judged goes above the verdict."""
    said, share = conclusion(run), share_judged(counts)
    if width_of(said) > WIDTH and said.endswith(share):
        return f"{share}\n{said.removesuffix(share).rstrip()}"
    return said


def _joined(*parts: str, gap: str = "\n\n") -> str:
    return gap.join(filter(None, parts))


def summary(run: Run, again: Sequence[str] = (), show_known: bool = False) -> str:
    """As much as fits a screen, besides failures and models; with `show_known`, all.

    `again` is the command that shows all of this run.
    """
    counts, backends, warnings = counted(run.results), backend_lines(run), [*warning_lines(run)]
    models = ["\n".join(model_lines(run.header, each)) for each in counts.models]
    if len(models) == len(run.results) > 0:
        return _joined(backends, *models, *warnings, conclusion(run))
    end = _joined(_conclusion(run, counts), origin_line(run))
    # In a red gate these lead, and may scroll away. In a green one they share the screen.
    news = _joined(backends, *_failures(run, counts), *models, *warnings)
    top, late = (backends, _joined(*warnings)) if run.holds else ("", "")

    def page(*tables: str, lines: Sequence[str] = (), gap: str = "\n\n") -> str:
        return _joined(top, *tables, late, _joined(*lines, end, gap="\n"), gap=gap)

    operators = _verdicts(run, counts, "operator")
    known = [_known(counts, each) for each in run.header["backends"]]
    gaps = [*untested(run)]
    full = page(operators, *known, *gaps)
    brief, hint = [*_untested_briefly(run, counts)], [_hint(again)] * bool(again)
    coarser = _verdicts(run, counts, "family", family_of(run.header)), _verdicts(run, counts)
    pages = [
        *[full] * run.holds,
        *[page(operators, *gaps, lines=hint * any(known))] * (not counts.totals["fail"]),
        page(operators, lines=brief + hint * bool(brief or any(known))),
        *(page(each, lines=brief + hint, gap=gap) for each in coarser for gap in ("\n\n", "\n")),
    ]
    chosen = full if show_known else next((p for p in pages if p.count("\n") < HEIGHT), pages[-1])
    return _joined(*models, chosen) if run.holds else _joined(news, chosen)
