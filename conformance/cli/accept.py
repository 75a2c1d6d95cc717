"""`conformance accept`."""

from argparse import Namespace
from pathlib import Path

from conformance.errors import UsageError
from conformance.judge.accept import add_entries, entries_for
from conformance.report.groups import group_failures
from conformance.report.layout import clipped, printable, table
from conformance.report.phrases import cases
from conformance.report.runfile import read_run


def main(args: Namespace) -> int:
    run = read_run(Path(args.run))
    if run.footer is None:
        raise UsageError(f"{args.run}: the run did not finish; run it again")
    groups = group_failures(run.results)
    blamed = [(*member, group.causes) for group in groups for member in group.members]
    added = add_entries(Path(args.known), entries_for(blamed, run.header, args.reason))
    if not added:
        print(printable(f"Nothing to accept: {args.known} already covers this run."))
        return 0
    rows, todo = [], "" if args.reason else ", and give each its reason"
    for entry in added:
        pinned = len(entry.cases or entry.outputs)
        what = f"{cases(pinned)}, by name" if pinned else "what this cause reproduces"
        rows.append([entry.ops[0], "/".join(entry.kinds), clipped(entry.title, 32), what])
    count = "1 entry" if len(added) == 1 else f"{len(added)} entries"
    print(table(rows, ["operator", "kind", "accepted", "excuses"]))
    print(printable(f"Added {count} to {args.known}. Read what is new{todo}."))
    return 0
