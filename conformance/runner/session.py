"""A whole run: cases go in, and a Run and its run file come out."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from conformance import shipped
from conformance.errors import Disagreement, Faults, UsageError
from conformance.ops.registry import Operators
from conformance.report.counts import Spool
from conformance.report.runwriter import RunWriter
from conformance.runner import gate, room
from conformance.runner.lanes import running
from conformance.runner.runner import Judge, each_alone
from conformance.runner.settings import Settings
from conformance.runner.trial import Trial
from conformance.values import Case, Result, Run

MOST_CHECKED = 20_000

Footer = Callable[[Sequence[Mapping[str, Any]], Sequence[Result]], Mapping[str, Any]]


def run_cases(
    cases: Sequence[Case],
    settings: Settings,
    operators: Operators,
    stated: Mapping[str, Any],
    footer: Footer,
    out: str | None,
    extra: Mapping[str, Any] | None = None,
    judge: Judge = each_alone,
) -> Run:
    """Run with progress on a terminal, writing to `out`.

    `stated` is the header's selection, and `extra` holds more keys for the header.
    """
    with ExitStack() as stack:
        writer = RunWriter(Path(out)) if out else None
        if writer:
            stack.callback(_close, writer)
        write = writer.write if writer else lambda line: None
        started = running(cases, settings, operators, judge, bool(writer))
        backends, batches = stack.enter_context(started)
        header = gate.header(backends, {**stated, "operators": settings.operators}, operators)
        header |= extra or {}
        write(header)
        results, progress = Spool(), None
        if sys.stderr.isatty():
            from tqdm import tqdm

            total = len(cases) * len(backends)
            progress = stack.enter_context(tqdm(total=total, unit=" cases", leave=False))
        stack.enter_context(_all_disagreements(cases, operators))
        for batch in batches:
            results.append(batch)
            if writer:
                writer.write_text(batch.lines)
            if progress:
                progress.update(batch.counts.verdicts.total())
        closing = footer(backends, results)
        write(closing)
    return Run(header, results, closing)


@contextmanager
def _all_disagreements(cases: Sequence[Case], operators: Operators) -> Iterator[None]:
    """The run stops at the first. The user's other small cases are then checked too."""
    try:
        yield
    except Disagreement as first:
        faults, seen = Faults(), set()
        faults.add(first)
        own = (case for case in cases if shipped.contract(case.source) == case.source)
        for case in islice(own, MOST_CHECKED):
            if case.source not in seen and not room.need(case, operators[case.op]).judge:
                try:
                    Trial(case, operators[case.op]).check_file()
                except UsageError as error:
                    seen.add(case.source)  # one point speaks for its matrix
                    faults.add(error)
        faults.check()


def _close(writer: RunWriter) -> None:
    if where := writer.close():
        with suppress(OSError):  # the terminal may have gone, and be why the run ends
            print(where, file=sys.stderr)
