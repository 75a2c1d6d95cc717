"""A sweep as a table: for each mode, the region of lengths that fail, and why."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator

from conformance.report.counts import verdict_columns
from conformance.report.layout import WIDTH, printable, table
from conformance.report.merge import selection_of
from conformance.report.naming import Names
from conformance.report.phrases import conclusion
from conformance.report.terminal import backend_lines, untested, warning_lines
from conformance.values import DIRECTIONS, JUDGED, Run

Pair = tuple[int, int]
_NAME = re.compile(r"[^/]*/sweep (.*) ([1-9]\d{0,8})->([1-9]\d{0,8})")


def region(failing: set[Pair], judged: set[Pair]) -> str:
    """The pairs in words, as one or two conditions on the lengths `n` and `m` if that is exact."""
    if failing == judged:
        return "all"
    terms = {
        words: pairs
        for words, holds in _conditions(failing)
        if failing <= (pairs := {pair for pair in judged if holds(*pair)})
    }
    options = list(terms.items())
    options += [(f"{a}, {b}", terms[a] & terms[b]) for a in terms for b in terms if a != b]
    words, pairs = min(options, key=lambda option: len(option[1]), default=("", judged))
    if pairs == failing:
        return words
    listed = ", ".join(f"{n}->{m}" for n, m in sorted(failing, key=sum)[:3])
    if len(failing) <= 3:
        return listed
    share = f"{len(failing) / len(pairs):.0%} of {words if pairs != judged else 'all'}"
    return f"{share}: {listed}, ..."


def _conditions(failing: set[Pair]) -> Iterator[tuple[str, Callable[[int, int], bool]]]:
    for place, name in ((1, "m"), (0, "n")):
        low, high = min(pair[place] for pair in failing), max(pair[place] for pair in failing)
        if low == high:
            yield f"{name} = {low}", lambda *pair, k=place, at=low: pair[k] == at
        yield f"{name} > {low - 1}", lambda *pair, k=place, at=low: pair[k] >= at
        yield f"{name} < {high + 1}", lambda *pair, k=place, at=high: pair[k] <= at
        for modulus in (2, 4, 8, 16):
            remainders = {pair[place] % modulus for pair in failing}
            words = f"= {min(remainders)}" if len(remainders) == 1 else "!= 0"
            wanted = remainders if len(remainders) == 1 else range(1, modulus)
            yield (
                f"{name} % {modulus} {words}",
                lambda *pair, k=place, of=modulus, at=wanted: pair[k] % of in at,
            )
    yield "m = n", lambda n, m: m == n
    yield "m = 2n", lambda n, m: m == 2 * n
    yield "n = 2m", lambda n, m: n == 2 * m
    yield "m < n", lambda n, m: m < n
    yield "m > n", lambda n, m: m > n
    yield "m != n", lambda n, m: m != n
    yield "n divides m", lambda n, m: m % n == 0
    yield "m divides n", lambda n, m: n % m == 0


def _tables(run: Run, backend: str) -> Iterator[str]:
    counts: dict[str, Counter[str]] = {}
    judged: dict[tuple[str, str], set[Pair]] = {}  # by mode and direction
    regions: dict[tuple[str, str, str, str, str], set[Pair]] = {}
    names = Names(run)
    for result in (each for each in run.results if each.backend == backend):
        lengths = lengths_of(result.case)
        assert lengths
        label, pair = lengths[0], lengths[1:]
        counts.setdefault(label, Counter())[result.verdict] += 1
        failed = {failure.direction for failure in result.failures}
        for direction in DIRECTIONS:
            if direction in failed or result.state(direction) in JUDGED:
                judged.setdefault((label, direction), set()).add(pair)
        for failure in result.failures:
            verdict = "known" if failure.entries else "fail"
            cause = " + ".join(names.causes(result, failure)) or "none found"
            key = (label, failure.kind, verdict, cause, failure.direction)
            regions.setdefault(key, set()).add(pair)
    shown = verdict_columns(verdict for own in counts.values() for verdict in own)
    if rows := [[label, *(counts[label][v] for v in shown)] for label in counts]:
        yield table(rows, [backend, *shown])

    if regions:
        yield "Where n -> m diverges:\n" + "\n".join(
            textwrap.fill(
                printable(
                    f"{label}, {kind}: {region(pairs, judged[label, direction])} "
                    f"({len(pairs)} {verdict}; cause: {cause})"
                ),
                WIDTH,
                initial_indent="  ",
                subsequent_indent="      ",
                break_on_hyphens=False,
            )
            for (label, kind, verdict, cause, direction), pairs in sorted(regions.items())
        )


def summary(run: Run) -> str:
    tables = [text for each in run.header["backends"] for text in _tables(run, each["name"])]
    parts = [backend_lines(run), *tables, *untested(run), *warning_lines(run), conclusion(run)]
    return "\n\n".join(filter(None, parts))


def lengths_of(case: str) -> tuple[str, int, int] | None:
    """The mode and the two lengths of a sweep's case; None for any other."""
    name = _NAME.fullmatch(case)
    return (name[1], int(name[2]), int(name[3])) if name else None


def is_sweep(run: Run) -> bool:
    selections = [selection_of(run.header, each) for each in run.header["backends"]]
    return all("sweep" in each for each in selections) and all(
        lengths_of(r.case) for r in run.results
    )
