"""`conformance sweep`."""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from conformance.cli import shared
from conformance.errors import UsageError
from conformance.hunt.sweep import sweep_cases
from conformance.report.sweep import summary
from conformance.runner import gate
from conformance.runner.run_log import run_cases

MOST = 256


def main(args: Namespace) -> int:
    if args.up_to > MOST:
        raise UsageError(f"--up-to {args.up_to}: the limit is {MOST}; use search for longer axes")
    settings, operators = shared.prepare(args)
    settings = replace(settings, thorough=True, max_failures=0)  # a map with holes would mislead
    cases = sweep_cases(operators, args.up_to, args.axis, args.dtype, args.keywords)
    if not cases:
        raise UsageError("-k and --axis leave nothing to sweep")
    stated = {"sweep": {key: getattr(args, key) for key in ("up_to", "axis", "dtype", "keywords")}}
    footer = partial(gate.footer, settings=settings, whole_files=None, required=())
    run = run_cases(cases, settings, operators, stated, footer, args.out)
    print(summary(run))
    assert run.footer
    return run.footer["exit"]
