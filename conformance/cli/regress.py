"""`conformance regress`."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from conformance.cli.show import check_target, show
from conformance.errors import UsageError, misspelt
from conformance.report.formats import pieces_of
from conformance.report.merge import merge, run_files
from conformance.report.pairing import pair_backends, sides_of
from conformance.report.regress import Allow, regress_view
from conformance.values import Run


def main(args: Namespace) -> int:
    stated = [args.old] if args.new is None else [args.old, args.new]
    sides = [run_files([side]) for side in stated]
    ledgers = list(map(Path, args.allow))
    check_target(args.output, [*chain(*sides), *ledgers], args.format)
    lone = not any(Path(side).is_dir() for side in stated)
    runs = [merge(paths, lone_shard=lone) for paths in sides]
    if args.new is None and "diff" not in runs[0].header:
        raise UsageError(f"{args.old}: is not the run file of a diff, so NEW is required")
    old, new = sides_of(runs[0]) if args.new is None else runs
    if lone and old.header["selection"].get("shard") != new.header["selection"].get("shard"):
        old, new = map(merge, sides)  # a shard stands alone only against the same shard
    if gaps := [*old.header["incomplete"], *new.header["incomplete"]]:
        raise UsageError("\n".join(gaps))
    if not any(each.judged for each in old.results):
        raise UsageError(f"{args.old}: no case was judged, so there is nothing to compare with")
    view = regress_view(old, new, _allow(ledgers, old, new)) if ledgers else regress_view(old, new)
    show(pieces_of(view, args.format), view.conclusion, args.output, args.format, view.origin)
    return view.exit


def _allow(paths: Sequence[Path], old: Run, new: Run) -> Allow:
    from conformance.judge.allow import allowing
    from conformance.judge.entry import Entry
    from conformance.judge.ledger import read_ledger

    ledgers = [read_ledger(path, None) for path in paths]
    causes = {**old.header["causes"], **new.header["causes"]}
    for entry in (entry for ledger in ledgers for entry in ledger.entries):
        if meant := misspelt(entry.cause, causes):
            raise UsageError(
                f"{entry.source}: unknown cause {entry.cause!r}; did you mean {meant!r}?"
            )
    facts = {each["name"]: each for run in (old, new) for each in run.header["backends"]}
    entries: dict[str, list[Entry]] = {}
    for pair in pair_backends(old, new):
        own = list(filter(None, pair))
        shared = own[0].removesuffix("-a")  # a diff calls two builds of one backend so
        called = own + [shared] * (own == [f"{shared}-a", f"{shared}-b"])
        names = [each for name in called for each in (name, name.partition("@")[0])]
        found = [entry for each in ledgers for entry in each.entries_for(names, facts[own[-1]])]
        entries |= dict.fromkeys(own, found)
    return lambda result, now, was: allowing(entries[result.backend], result, now, was)
