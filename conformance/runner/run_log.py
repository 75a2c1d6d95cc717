"""A whole run: cases go in, and a Run and its run file come out."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from conformance import outfile, shipped
from conformance.errors import Disagreement, Faults, UsageError
from conformance.ops.registry import Operators
from conformance.report.counts import Spool
from conformance.report.runfile import encoded
from conformance.report.runwriter import RunWriter
from conformance.runner import gate, memory
from conformance.runner.prepared_case import PreparedCase
from conformance.runner.process_pool import running
from conformance.runner.runner import Judge, each_alone
from conformance.runner.settings import Settings
from conformance.values import Case, Result, Run

MOST_CHECKED = 20_000

Footer = Callable[[Sequence[Mapping[str, Any]], Sequence[Result]], Mapping[str, Any]]


class RunLog:
    """A run from its header to its footer, for the command and for pytest. `out` is its file."""

    def __init__(self, out: str | None) -> None:
        self.header: Mapping[str, Any] = {}
        self._path = Path(out or "")
        self._writer = RunWriter(self._path) if out else None
        self.can_restart = bool(out) and not outfile.is_stream(self._path)

    def begin(self, header: Mapping[str, Any], lines: str = "") -> None:
        """A second call starts the file again. The first stays until the second is written."""
        self.header, earlier = header, self.header
        if not (earlier and self._writer):
            self.add(encoded(header) + lines)
            return
        writer = RunWriter(self._path)
        try:
            writer.write_text(encoded(header) + lines)
        except BaseException:
            writer.withdraw()
            raise
        self._writer.withdraw()
        self._writer = writer

    def add(self, lines: str) -> None:
        if self._writer:
            self._writer.write_text(lines)

    def finish(self, results: Sequence[Result], footer: Mapping[str, Any] | None) -> Run:
        """Without a footer, the run is unfinished."""
        if self._writer and footer:
            self._writer.write(footer)
        return Run(self.header, results, footer)

    def close(self) -> str:
        """For an unfinished run, the words that say where its file is."""
        return self._writer.close() if self._writer else ""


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
        log = RunLog(out)
        stack.callback(_close, log)
        started = running(cases, settings, operators, judge, bool(out))
        processes = stack.enter_context(ExitStack())
        backends, batches = processes.enter_context(started)
        header = gate.header(backends, {**stated, "operators": settings.operators}, operators)
        log.begin({**header, **(extra or {})})
        results, progress = Spool(), None
        if sys.stderr.isatty():
            from tqdm import tqdm

            total = len(cases) * len(backends)
            progress = stack.enter_context(tqdm(total=total, unit=" cases", leave=False))
        stack.enter_context(_all_disagreements(cases, operators))
        for batch in batches:
            results.append(batch)
            log.add(batch.lines)
            if progress:
                progress.update(batch.counts.verdicts.total())
        processes.close()  # first, since a footer may start the backends again to time them
        return log.finish(results, footer(backends, results))


@contextmanager
def _all_disagreements(cases: Sequence[Case], operators: Operators) -> Iterator[None]:
    """The run stops at the first. The user's other small cases are then checked too."""
    try:
        yield
    except Disagreement as first:
        faults, seen = Faults(), set()
        faults.add(first)
        own = (case for case in cases if shipped.contract(case.source) == case.source)
        own = (case for case in own if not case.is_graph)
        for case in islice(own, MOST_CHECKED):
            if case.source not in seen and not memory.need(case, operators[case.op]).judge:
                try:
                    PreparedCase(case, operators[case.op]).check_file()
                except UsageError as error:
                    seen.add(case.source)  # one point speaks for its matrix
                    faults.add(error)
        faults.check()


def _close(log: RunLog) -> None:
    if where := log.close():
        with suppress(OSError):  # the terminal may have gone, and be why the run ends
            print(where, file=sys.stderr)
