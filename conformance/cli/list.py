"""`conformance list`."""

from argparse import Namespace

from conformance.cli import shared
from conformance.report.layout import printable
from conformance.suite.select import selected


def main(args: Namespace) -> int:
    settings, operators = shared.prepare(args)
    cases = shared.load(args, shared.case_files(settings), settings, operators)
    for case in selected(cases, shared.selection_of(args), operators):
        print(printable(case.id))
    return 0
