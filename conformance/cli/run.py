"""`conformance run`."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from conformance import flags, outfile
from conformance.cli import shared
from conformance.cli.report import showing_known
from conformance.report.terminal import summary
from conformance.runner import gate
from conformance.runner.last_failed import LastFailed
from conformance.runner.run_log import run_cases
from conformance.values import Run


def main(args: Namespace) -> int:
    settings, operators = shared.prepare(args)
    paths, selection = shared.case_files(settings), shared.selection_of(args)
    cases = shared.load(args, paths, settings, operators, selection)
    cases = shared.chosen(cases, selection, operators)
    narrowed = selection.narrows or bool(args.paths)
    footer = partial(
        gate.footer,
        settings=settings,
        whole_files=None if selection.narrows else paths,
        required=gate.required(cases, settings, operators, vars(args), narrowed),
    )
    stated = shared.stated(settings, selection)
    extra = {"suite": gate.suite_digest(paths)}
    last_failed = LastFailed(Path.cwd(), settings.find_backends())
    run = run_cases(
        cases, settings, operators, stated, footer, args.out, extra, suspects=last_failed.ids
    )
    last_failed.update(run.results)
    print(summary(run, _again(args, run), args.show_known))
    assert run.footer
    return run.footer["exit"]


def _again(args: Namespace, run: Run) -> list[str]:
    """The command that shows the known divergences. A whole run file spares a second run."""
    if args.out and not run.stopped and not outfile.is_stream(Path(args.out)):
        return showing_known([args.out], args.max)
    return ["conformance", "run", flags.SHOW_KNOWN, *args.typed[1:]]
