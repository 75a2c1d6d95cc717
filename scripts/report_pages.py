"""The Markdown pages of reports/. They have few columns, to read well in a repository viewer."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.report import regress
from conformance.report.counts import CASES, GRADIENTS, counted, has_gradient
from conformance.report.families import family_of
from conformance.report.markdown import escaped
from conformance.report.naming import Names, by_symptom
from conformance.report.phrases import conclusion, percent, with_device
from conformance.report.profile import profiles
from conformance.report.scope import Scopes
from conformance.report.terminal import divergences, reasons
from conformance.report.verdicts import warnings
from conformance.values import JUDGED, Run

MOST_BACKENDS = 5  # in one table
MOST_ROWS = 15  # before the fold
UNJUDGED = "not judged"
OUTCOMES = (*JUDGED, UNJUDGED)
TERMS = (
    "A case **passes** if all that was judged of it is right. A **known** case is wrong, and the "
    "backend's ledger explains how. A case **fails** if it is wrong in any other way. It is **not "
    "judged** if the backend or its adapter lacks the call, or if the definition leaves it open."
)
Cells = Sequence[str | int]


class Marked(str):
    """Text that is Markdown already."""


@dataclass(frozen=True)
class Score:
    """What the pages that compare backends need of one backend's run."""

    backend: Mapping[str, Any]
    cases: Mapping[str, Counter[str]]  # outcomes, by family
    gradients: Mapping[str, Counter[str]]
    remarks: Sequence[str]  # that qualify its figures
    causes: Counter[str]  # of its wrong cases

    @property
    def has_gradients(self) -> bool:
        return any(counts[each] for counts in self.gradients.values() for each in JUDGED)

    @property
    def link(self) -> Marked:
        return Marked(f"[{escaped(self.backend['name'])}](backends/{self.backend['name']}.md)")


def score(run: Run) -> Score:
    (backend,), family = run.header["backends"], family_of(run.header)
    cases: dict[str, Counter[str]] = {}
    gradients: dict[str, Counter[str]] = {}
    for each in run.results:
        cases.setdefault(family(each.op), Counter())[each.verdict if each.judged else UNJUDGED] += 1
        if has_gradient(each):
            outcome = each.state("gradient") if each.state("gradient") in JUDGED else UNJUDGED
            gradients.setdefault(family(each.op), Counter())[outcome] += 1
    stated = profiles(run)[backend["name"]].remarks
    remarks = [text for label, text in stated if label == "note"]
    remarks += [f"Its bounds are {text}." for label, text in stated if label == "bounds"]
    return Score(backend, cases, gradients, remarks, _causes(run))


def _causes(run: Run) -> Counter[str]:
    """Not by a ledger's titles, since each release has entries of its own."""
    names, found = Names(run), set()
    for result in run.results:
        for failure in result.failures:
            title = (names.by_cause if failure.causes else by_symptom)(result, failure).title
            rule = f": {failure.rule}" * (failure.kind == "accepted")
            found.add((title + rule, result.case))
    return Counter(title for title, _ in found)


def _table(headers: Cells, rows: Sequence[Cells]) -> str:
    def line(cells: Iterable[str | int]) -> str:
        return f"| {' | '.join(c if isinstance(c, Marked) else escaped(c) for c in cells)} |"

    if not rows:
        return ""
    rule = ["--:" if isinstance(cell, int) else "---" for cell in rows[0]]
    return "\n".join(map(line, [headers, rule, *rows]))


def _folded(label: str, text: str) -> str:
    return text and f"<details><summary>{label}</summary>\n\n{text}\n\n</details>"


def _section(title: str, headers: Cells, rows: Sequence[Cells], opening: str = "") -> str:
    """Nothing when it has no rows."""
    rest = rows[MOST_ROWS:]
    tables = _table(headers, rows[:MOST_ROWS]), _folded(f"{len(rest)} more", _table(headers, rest))
    return "\n\n".join(filter(None, [f"## {title}", opening, *tables])) if rows else ""


def _page(*parts: str) -> str:
    # A runtime's error may name a file of the machine that it ran on.
    return without_paths("\n\n".join(filter(None, parts))) + "\n"


def without_paths(text: str) -> str:
    return re.sub(r"(?<![\w/.:<])(/[\w.@+\\-]+){2,}", "PATH", text)


def _outcomes(counts: Iterable[Counter[str]]) -> list[int]:
    total = sum(counts, Counter[str]())
    return [total[each] for each in OUTCOMES]


def _totals(scores: Sequence[Score], names: Sequence[str]) -> Iterator[str]:
    """`names`: what to call each backend."""
    named = list(zip(names, scores, strict=True))
    rows: list[Cells] = [
        [name, each.backend.get("version", ""), *_outcomes(each.cases.values())]
        for name, each in named
    ]
    yield "## Cases"
    yield TERMS
    yield _table(["backend", "version", *OUTCOMES], rows)
    yield "\n".join(
        f"- **{escaped(each.backend['name'])}**: {escaped(remark)}"
        for each in scores
        for remark in each.remarks
    )
    yield "## Gradients"
    yield "Of the cases that ask for a gradient, the gradient alone."
    rows = [
        [name, *_outcomes(each.gradients.values())] for name, each in named if each.has_gradients
    ]
    yield _table(["backend", *OUTCOMES], rows)
    if lacking := [escaped(each.backend["name"]) for each in scores if not each.has_gradients]:
        yield f"No gradient was judged on {', '.join(lacking)}."


def _cell(counts: Counter[str]) -> str:
    wrong = counts["known"] + counts["fail"]
    if not wrong + counts["pass"]:
        return Marked(f"*{UNJUDGED}*")
    return percent(counts["pass"], counts.total()) + f" ({wrong})" * bool(wrong)


def _by_family(scores: Sequence[Score], names: Sequence[str]) -> Iterator[str]:
    yield "## By family"
    yield (
        "The share of all the family's cases that pass, rounded down, and in brackets how many "
        "are wrong (known or failing). The rest were not judged."
    )
    families = sorted({family for each in scores for family in each.cases})
    for start in range(0, len(scores), MOST_BACKENDS):
        part = slice(start, start + MOST_BACKENDS)
        rows = [
            [family, *(_cell(each.cases.get(family, Counter())) for each in scores[part])]
            for family in families
        ]
        yield _table(["family", *names[part]], rows)


def scoreboard(scores: Sequence[Score], source: str) -> str:
    """`source`: the sentences that say what the page was made from."""
    links = [each.link for each in scores]
    opening = (
        "Each backend against the reference. A backend's name leads to its divergences and limits. "
        "[Paddle's older releases](paddle-versions.md) have a page of their own."
    )
    return _page(
        "# Scoreboard", opening, source, *_totals(scores, links), *_by_family(scores, links)
    )


def backend_page(run: Run, own: Score, spec: str, source: str) -> str:
    backend, counts = own.backend, counted(run.results)

    def by_family(outcomes: Mapping[str, Counter[str]]) -> str:
        rows: list[Cells] = [[name, *_outcomes([outcomes[name]])] for name in sorted(outcomes)]
        return _table(["family", *OUTCOMES], rows)

    names, new = Names(run), dict[tuple[str, str], set[str]]()
    for result in counts.notable:
        for failure in (each for each in result.failures if not each.entries):
            new.setdefault((result.op, names.by_cause(result, failure).title), set()).add(
                result.case
            )
    failing = sorted(((len(ids), *key) for key, ids in new.items()), key=lambda r: (-r[0], r))
    known, whole, gradients = (
        divergences(counts, backend),
        *(reasons(counts, backend["name"], what) for what in (CASES, GRADIENTS)),
    )
    limits = backend["limits"]
    others = [each for each in whole | gradients if each not in limits]
    gaps = {why: [whole[why], gradients[why], why] for why in [*limits, *others]}
    facts = [text for label, text in profiles(run)[backend["name"]].remarks if label == "facts"]
    return _page(
        f"# {escaped(with_device(backend))}",
        *(f"> {escaped(each)}" for each in own.remarks),
        f"**{escaped(conclusion(run))}**",
        f"[The scoreboard](../scoreboard.md) explains the words. {source}",
        *(f"Its adapter states: {escaped(each)}." for each in facts),
        _section("Failures", ["cases", "operator", "cause"], failing),
        _section("Warnings", ["warning"], [[each] for each in warnings(run)]),
        "## Cases",
        by_family(own.cases),
        "## Gradients",
        by_family(own.gradients) if own.has_gradients else "No gradient was judged.",
        _section(
            "Known divergences",
            ["cases", "divergence", "what"],
            known[:MOST_ROWS],
            f"The largest of {len(known)}. `conformance run -b {spec} --show-known` prints all."
            * (len(known) > MOST_ROWS),
        ),
        _section("Declared limits", ["cases", "gradients", "limit"], [gaps[w] for w in limits]),
        _section(
            "Other reasons for not judging",
            ["cases", "gradients", "why"],
            [gaps[why] for why in sorted(others, key=lambda w: -whole[w] - gradients[w])][
                :MOST_ROWS
            ],
            f"The commonest of {len(others)}." * (len(others) > MOST_ROWS),
        ),
    )


def step(old: Run, new: Run) -> str:
    """What a release changed. Drift is left out, since it depends on the processor."""
    view = regress.regress_view(old, new)
    scopes = Scopes(view.rows)
    topics = [t for t in view.topics if t.first.status not in (regress.DRIFT, regress.STILL)]
    rows: list[Cells] = [
        [t.first.status.label, t.first.name.title, t.cases, regress.where(t, scopes)]
        for t in sorted(topics, key=lambda topic: -topic.cases)
    ]
    changed = Counter(row.status for row in view.rows)
    shown = [each for each in regress.STATUSES if each in {t.first.status for t in topics}]
    opening = ", ".join(f"{changed[each]} {each.label}" for each in shown if changed[each])
    title = " to ".join(run.header["backends"][0]["version"] for run in (old, new))
    headers = ["change", "cause", "cases", "where"]
    return _section(title, headers, rows, f"Cases: {opening}.") or f"## {title}\n\nNo change."


def releases(scores: Sequence[Score], steps: Sequence[str], source: str) -> str:
    versions = [each.backend["version"] for each in scores]
    causes = sorted({cause for each in scores for cause in each.causes})
    rows: list[Cells] = [[cause, *(each.causes[cause] for each in scores)] for cause in causes]
    return _page(
        "# Paddle's releases",
        "Paddle's releases in eager mode on the CPU, and what each mended and broke.",
        source,
        *_totals(scores, [each.link for each in scores]),
        *_by_family(scores, versions),
        *reversed(steps),
        "## Wrong cases by cause",
        _folded(f"{len(rows)} causes", _table(["cause", *versions], rows)),
    )
