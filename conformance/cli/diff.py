"""`conformance diff`."""

import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from conformance import shipped
from conformance.cli import shared
from conformance.cli.show import check_target, show
from conformance.errors import UsageError
from conformance.ops.registry import Operators, load_operators
from conformance.report.diff import diff_view
from conformance.report.formats import pieces_of
from conformance.runner import gate
from conformance.runner.compared import compared_backends
from conformance.runner.pair import judge_pair
from conformance.runner.run_log import run_cases
from conformance.runner.settings import Settings
from conformance.runner.timed_calls import real_shapes, timed_calls
from conformance.runner.timing import fresh_processes, time_calls
from conformance.suite.select import HEAVY, select
from conformance.values import Case, Result, Run

USUAL_LIMIT = 1.2


def main(args: Namespace) -> int:
    limit = _limit(args)
    settings = compared_backends([args.a, args.b], vars(args), Path.cwd())
    operators = load_operators(settings.operators)
    paths, selection = shared.case_files(settings), shared.selection_of(args)
    inputs = [*paths, *(Path(each.options.get("path", each.adapter)) for each in settings.found)]
    check_target(args.output, [*inputs, *map(Path, filter(None, [args.out]))], args.format)
    cases = shared.load(args, paths, settings, operators, selection)
    if args.time and not (settings.paths or selection.tags or selection.ids):
        cases, selection = real_shapes(cases, operators), replace(selection, tags=[HEAVY])
        if not select(cases, selection, operators):
            raise UsageError(
                "no case at the shapes of real models matches the selection. Give cases of your "
                f"own, or `{shipped.PREFIX}` to time the small ones"
            )
    cases = shared.chosen(cases, selection, operators)
    a, b = (backend.name for backend in settings.found)
    extra = {"suite": gate.suite_digest(paths), "diff": {"a": a, "b": b, "exact": args.exact}}
    if args.time:
        extra["timing"] = {"slower": limit}

    def footer(backends: Sequence[Mapping[str, Any]], results: Sequence[Result]) -> dict[str, Any]:
        closing: dict[str, Any] = {"complete": True, "results": len(results)}
        if args.time:
            closing["timings"] = _timings(cases, results, settings, operators, limit)
        run = Run({**gate.header(backends, {}, operators), **extra}, results, closing)
        return {**closing, "exit": diff_view(run).exit}

    stated = shared.stated(settings, selection)
    run = run_cases(cases, settings, operators, stated, footer, args.out, extra, judge_pair)
    view = diff_view(run)
    show(pieces_of(view, args.format), view.conclusion, args.output, args.format, view.origin)
    return view.exit


def _limit(args: Namespace) -> float:
    if args.slower and not args.time:
        raise UsageError("--slower needs --time")
    if args.slower and args.slower < 1:
        raise UsageError(
            f"--slower {args.slower:g}: it must be 1 or more; 1.2 allows 20% more time"
        )
    return args.slower or USUAL_LIMIT


def _timings(
    cases: Sequence[Case],
    results: Sequence[Result],
    settings: Settings,
    operators: Operators,
    limit: float,
) -> list[dict[str, Any]]:
    remote = any(each.remote for each in settings.find_backends())
    calls = list(timed_calls(cases, results, operators, remote))
    start = partial(fresh_processes, settings, operators)
    return time_calls(calls, start, limit, lambda line: print(line, file=sys.stderr))
