"""`conformance list`."""

from argparse import Namespace

from conformance.cli import shared
from conformance.report.layout import printable


def main(args: Namespace) -> int:
    settings, operators = shared.prepare(args)
    paths, selection = shared.case_files(settings), shared.selection_of(args)
    cases = shared.load(args, paths, settings, operators, selection)
    for case in shared.chosen(cases, selection, operators):
        print(printable(case.id))
    return 0
