"""`conformance diff`."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from conformance.cli import shared
from conformance.cli.show import check_target, show
from conformance.ops.registry import load_operators
from conformance.report.diff import diff_view
from conformance.report.formats import render_view
from conformance.runner import gate
from conformance.runner.compared import compared_backends
from conformance.runner.pair import judge_pair
from conformance.runner.run_log import run_cases
from conformance.values import Result, Run


def main(args: Namespace) -> int:
    settings = compared_backends([args.a, args.b], vars(args), Path.cwd())
    operators = load_operators(settings.operators)
    paths, selection = shared.case_files(settings), shared.selection_of(args)
    inputs = [*paths, *(Path(each.options.get("path", each.adapter)) for each in settings.found)]
    check_target(args.output, [*inputs, *map(Path, filter(None, [args.out]))], args.format)
    cases = shared.chosen(args, paths, settings, operators, selection)
    a, b = (backend.name for backend in settings.found)
    extra = {"suite": gate.suite_digest(paths), "diff": {"a": a, "b": b, "exact": args.exact}}

    def footer(backends: Sequence[Mapping[str, Any]], results: Sequence[Result]) -> dict[str, Any]:
        closing = {"complete": True, "results": len(results)}
        run = Run({**gate.header(backends, {}, operators), **extra}, tuple(results), closing)
        return {**closing, "exit": diff_view(run).exit}

    stated = shared.stated(settings, selection)
    run = run_cases(cases, settings, operators, stated, footer, args.out, extra, judge_pair)
    view = diff_view(replace(run, results=tuple(run.results)))
    show(render_view(view, args.format), view.conclusion, args.output, args.format, view.origin)
    return view.exit
