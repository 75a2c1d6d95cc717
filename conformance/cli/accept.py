"""`conformance accept`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from conformance.errors import UsageError
from conformance.judge.accept import Acceptance
from conformance.judge.amend import amend
from conformance.judge.entry import Entry
from conformance.ops.registry import load_operators
from conformance.report.counts import counted
from conformance.report.groups import group_failures
from conformance.report.layout import clipped, printable, table
from conformance.report.phrases import cases, share_judged
from conformance.report.runfile import read_run
from conformance.values import LOST


def main(args: Namespace) -> int:
    run = read_run(Path(args.run))
    if run.footer is None:
        raise UsageError(f"{args.run}: the run did not finish; run it again")
    if run.stopped:
        raise UsageError(
            f"{args.run}: the run stopped early, since {run.stopped}; run it to its end"
        )
    if "compact" in run.header:
        raise UsageError(f"{args.run}: a baseline lacks its cases' features; accept the run file")
    groups = group_failures(run.results)
    blamed = [(*member, group.causes) for group in groups for member in group.members]
    acceptance = Acceptance(run, blamed, load_operators(), args.reason)
    added, measured = amend(Path(args.known), acceptance.entries, acceptance.measurements)
    if not (added or measured):
        print(printable(f"Nothing to accept: {args.known} already covers this run."))
    if added:
        count = "1 entry" if len(added) == 1 else f"{len(added)} entries"
        todo = "" if args.reason else ", and give each its reason"
        print(_table(added))
        print(printable(f"Added {count} to {args.known}. Read what is new{todo}."))
        if unsought := {
            r.case for r, failure, causes in blamed if failure.diagnosis and not causes
        }:
            print(
                f"Pinned by output, without a full search for a cause: {cases(len(unsought))}. "
                "To have them by cause where there is one, accept a --thorough run instead."
            )
    if measured:
        for group in groups:
            if (failure := group.members[0][1]).kind == LOST:
                print(
                    printable(
                        f"Lets through the lost coverage of {cases(group.cases)}: {failure.pin}"
                    )
                )
        share = share_judged(counted(run.results))
        print(printable(f"Recorded in {args.known} what each case came to. {share}"))
    return 0


def _table(added: Sequence[Entry]) -> str:
    rows = []
    for entry in added:
        pinned = len(entry.cases or entry.outputs)
        types = ", ".join(entry.where.get("dtype", ["any type"]))
        what = f"{cases(pinned)}, by name" if pinned else f"what this cause reproduces, in {types}"
        what = f"any case in {types}, after earlier calls" if entry.needs == "sequence" else what
        rows.append([entry.ops[0], "/".join(entry.kinds), clipped(entry.title, 32), what])
    return table(rows, ["operator", "kind", "accepted", "excuses"])
