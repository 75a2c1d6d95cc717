"""`conformance export`."""

import shlex
from argparse import Namespace
from pathlib import Path

from conformance.cli import shared
from conformance.errors import UsageError
from conformance.report.layout import printable
from conformance.runner.export import READER, export, filling


def main(args: Namespace) -> int:
    if not args.output:
        raise UsageError("-o needs the name of a new folder")
    settings, operators = shared.prepare(args)
    paths, selection = shared.case_files(settings), shared.selection_of(args)
    with filling(Path(args.output)) as partial:
        cases = shared.load(args, paths, settings, operators, selection)
        cases = shared.chosen(cases, selection, operators)
        exported = export(cases, partial, operators, settings, args.generic)
        left_out = [f"  {count} left out: {why}" for why, count in exported.left_out.most_common()]
        if not exported.cases:
            raise UsageError("\n".join(["none of these cases can be exported", *left_out]))
    spec = shlex.quote(f"{READER}:{args.output}")
    lines = [
        f"Wrote {args.output} (cases: {exported.cases}, calls: {len(exported.records)}).",
        *left_out,
        f"Run them on the board, then `conformance run -b {spec}` on the same cases.",
    ]
    print("\n".join(map(printable, lines)))
    return 0
