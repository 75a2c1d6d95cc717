"""The steps that several subcommands take."""

import sys
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path
from typing import Any

from conformance import shipped
from conformance.errors import UsageError
from conformance.ops.registry import Operators, load_operators
from conformance.report.counts import Spool
from conformance.report.runwriter import RunWriter
from conformance.runner import gate
from conformance.runner.lanes import running
from conformance.runner.runner import Judge, Runner, each_alone
from conformance.runner.settings import Settings, settings_for
from conformance.suite import files
from conformance.suite.select import Selection, require_ids, select
from conformance.values import Case, Result, Run

Footer = Callable[[Sequence[Mapping[str, Any]], Sequence[Result]], Mapping[str, Any]]


def prepare(args: Namespace) -> tuple[Settings, Operators]:
    settings = settings_for(vars(args), Path.cwd())
    return settings, load_operators(settings.operators)


def selection_of(args: Namespace) -> Selection:
    return Selection(**{field.name: getattr(args, field.name) for field in fields(Selection)})


def case_files(settings: Settings) -> list[Path]:
    return files.find(settings.paths or [shipped.PREFIX])


def selected(cases: Sequence[Case], selection: Selection, operators: Operators) -> Sequence[Case]:
    require_ids(cases, selection.ids)
    chosen = select(cases, selection, operators)
    if not chosen:
        raise UsageError(
            f"the selection matches none of the {len(cases)} cases. Loosen it; `conformance list` "
            "prints the ids, and cases tagged heavy need `--tag heavy`"
        )
    return chosen


def only_backend(runner: Runner) -> str:
    if len(runner.backends) > 1:
        raise UsageError(
            f"this takes one backend, not {', '.join(runner.backends)}; choose with -b"
        )
    return next(iter(runner.backends))


def write_text(path: str, text: str) -> None:
    try:
        Path(path).write_text(text, encoding="utf-8")
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None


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
