"""A whole run: cases go in, and a Run and its run file come out."""

import heapq
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from conformance import outfile, shipped
from conformance.errors import Disagreement, Faults, UsageError
from conformance.ops.registry import Operators
from conformance.report.counts import Batch, Spool, batch_of
from conformance.report.failures import first_failure
from conformance.report.runfile import encoded
from conformance.report.runwriter import RunWriter
from conformance.runner import gate, memory, progress
from conformance.runner.order import Reordered, in_running_order
from conformance.runner.prepared_case import PreparedCase
from conformance.runner.preview import preview
from conformance.runner.process_pool import CHUNK, running
from conformance.runner.runner import Judge, each_alone
from conformance.runner.settings import Settings
from conformance.runner.stopping import enough_failures, up_to_failure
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
        self.rewrite([lines])

    def rewrite(self, pieces: Iterable[str]) -> None:
        """The header again, and these lines in the place of those so far."""
        assert self._writer
        writer, rest = RunWriter(self._path), iter(pieces)
        try:
            for piece in chain([encoded(self.header) + next(rest, "")], rest):
                writer.write_text(piece)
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
    suspects: Collection[str] = (),
    quiet: bool = False,
) -> Run:
    """Run with progress, writing to `out`. If `quiet`, there is progress on a terminal alone.

    `stated` is the header's selection, and `extra` holds more keys for the header. The cases
    whose ids are in `suspects` get a preview.
    """
    with ExitStack() as stack:
        log = RunLog(out)
        stack.callback(_close, log)
        ordered = in_running_order(cases, settings.find_backends())
        processes = stack.enter_context(ExitStack())
        ended = preview(cases, suspects, settings, operators)
        backends, batches = ended or processes.enter_context(
            running(ordered, settings, operators, judge, bool(out))
        )
        header = gate.header(backends, {**stated, "operators": settings.operators}, operators)
        log.begin({**header, **(extra or {})})
        results, total = Spool(), len(cases) * len(backends)
        shown = stack.enter_context(progress.shown(total, not quiet))
        is_gate = judge is each_alone  # in a diff, a failure of both sides alike is none
        stack.enter_context(_all_disagreements(cases, operators))
        for batch in batches:
            failed = results.counts.totals["fail"]
            if is_gate and 0 < settings.max_failures <= failed + batch.counts.totals["fail"]:
                kept = up_to_failure(batch.results, settings.max_failures - failed)
                batch = batch_of(kept, bool(out), enough_failures(settings.max_failures))
            results.append(batch)
            log.add(batch.lines)
            shown.add(batch.counts)
            if len(results) == total:
                break
            if batch.stopped:
                return log.finish(results, gate.stopped_footer(results, batch.stopped))
            if is_gate and not (quiet or failed) and batch.counts.totals["fail"]:
                shown.say(first_failure(batch.counts.notable))
        processes.close()  # first, since a footer may start the backends again to time them
        if isinstance(ordered, Reordered):
            results = _in_stated_order(results, ordered, log)
        return log.finish(results, footer(backends, results))


def _in_stated_order(results: Spool, ordered: Reordered, log: RunLog) -> Spool:
    """Also in the run file, unless that is a stream."""
    width, start, parts = len(results) // len(ordered), 0, []
    for part in ordered.parts:
        places = (place for place in part for _ in range(width))
        parts.append(zip(places, results.starting_at(start), strict=False))
        start += len(part) * width
    merged, found = heapq.merge(*parts, key=lambda pair: pair[0]), Spool()

    def batches() -> Iterator[Batch]:
        while some := [result for _, result in islice(merged, CHUNK)]:
            found.append(batch := batch_of(some, log.can_restart))
            yield batch

    results.counts.notable.clear()  # or all failures would be in memory twice
    if log.can_restart:
        log.rewrite(batch.lines for batch in batches())
    else:
        deque(batches(), maxlen=0)
    return found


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
