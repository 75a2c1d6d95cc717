"""A whole run: cases go in, and a Run and its run file come out."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from conformance.ops.registry import Operators
from conformance.report.counts import Spool
from conformance.report.runwriter import RunWriter
from conformance.runner import gate
from conformance.runner.lanes import running
from conformance.runner.runner import Judge, each_alone
from conformance.runner.settings import Settings
from conformance.values import Case, Result, Run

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
        for batch in batches:
            results.append(batch)
            if writer:
                writer.write_text(batch.lines)
            if progress:
                progress.update(batch.counts.verdicts.total())
        closing = footer(backends, results)
        write(closing)
    return Run(header, results, closing)


def _close(writer: RunWriter) -> None:
    path = writer.close()
    if path and not writer.finished:
        print(f"the unfinished run is in {path}", file=sys.stderr)
