"""`conformance search`."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from conformance import outfile
from conformance.cli import shared
from conformance.errors import UsageError, suggest
from conformance.hunt.search import Find, SearchResult, Unmeasured, search, searchable
from conformance.ops.operator import Draft
from conformance.report.failures import failure_lines, group_lines
from conformance.report.layout import field, printable, table
from conformance.report.phrases import cases, titled, totals
from conformance.report.terminal import note_lines
from conformance.runner import gate
from conformance.runner.runner import Runner
from conformance.suite.drafts import case_file, flow, to_draft
from conformance.suite.ids import digest
from conformance.values import GRAPH, JUDGED


def main(args: Namespace) -> int:
    settings, operators = shared.prepare(args)
    for name in args.op:
        if name not in (known := [*operators, GRAPH]):
            raise UsageError(f"unknown operator {name!r}; {suggest(name, known)}")
    shared.check_output(args.output, settings)
    with Runner(settings, operators) as runner:
        session = runner.session(shared.only_backend(runner))
        header = gate.header([session.describe()], {}, operators)
        chosen = searchable(args.op, operators, session)
        if not chosen:
            raise UsageError("no operator has both a generator and a function in this adapter")
        searched = search(
            chosen, operators, session, args.seconds, args.count, args.seed, _show_progress
        )
    _show_progress(None)
    if not any(searched.verdicts[verdict] for verdict in JUDGED):
        raise UsageError(f"no case was judged: {totals(searched.verdicts)}")

    finds = [*searched.unexplained, *(each.example for each in searched.unmeasured)]
    try:
        _show(header, searched)
    finally:  # a closed pipe must not lose what was found, nor a full disk hide it
        saved = finds and args.output and _save(finds, Path(args.output), args.seed)
    if saved:
        print(printable(f"Wrote {cases(saved)} to {args.output}."))
    spread = sum(bool(each.new_types) for each in searched.unmeasured)
    print(f"Seed {args.seed} gave {cases(len(searched.results))}: {totals(searched.verdicts)}.")
    print(
        f"Divergences: {len(searched.unexplained)} unexplained; {len(searched.unmeasured)} known "
        f"but not measured in such cases, {spread} of them in a new type."
    )
    return int(bool(searched.unexplained or spread))


def _show(header: Mapping[str, Any], searched: SearchResult) -> None:
    if notes := note_lines(header):
        print("\n".join([titled(header["backends"][0]), *notes]), end="\n\n")
    for find in searched.unexplained:
        lines = [*_find_lines(header, find), *group_lines(find.group, searched.results)]
        print("\n".join(lines), end="\n\n")
    for each in searched.unmeasured:
        if each.new_types:
            new = field("new", f"{each.title} was never measured in {' or '.join(each.new_types)}")
            print("\n".join([*_find_lines(header, each.example), new]), end="\n\n")
    if searched.unmeasured:
        headers = ["known, but not measured in such cases", "cases", "types", "operators"]
        print(table(list(map(_row, searched.unmeasured)), headers), end="\n\n")
    for result in searched.results:
        if result.incident:
            print(printable(f"{result.case}: {result.incident}"), end="\n\n")


def _find_lines(header: Mapping[str, Any], find: Find) -> Iterator[str]:
    yield from failure_lines(header, find.probed.result, find.failure, find.group.causes)
    yield field("case", flow(to_draft(find.probed.case)))


def _row(known: Unmeasured) -> list[Any]:
    group = known.example.group

    def commonest(feature: str) -> str:
        counts = Counter(str(result.features.get(feature, "")) for result, _ in group.members)
        return counts.most_common(1)[0][0] + f" +{len(counts) - 1}" * (len(counts) > 1)

    return [known.title, group.cases, commonest("dtype"), commonest("op")]


def _save(finds: Sequence[Find], path: Path, seed: int) -> int:
    drafts = {draft["name"]: (comment, draft) for comment, draft in map(_as_case, finds)}
    opening = f"# A case of each divergence that search found with seed {seed}.\n"
    outfile.write(path, opening + case_file(drafts.values()))
    return len(drafts)


def _as_case(find: Find) -> tuple[str, Draft]:
    case, failure = find.probed.case, find.failure
    label = "-".join(find.group.causes) or failure.rule or failure.kind
    comment = printable(f"{failure.kind}: {failure.message}")
    return comment, {"name": f"{label}-{digest(case)[:6]}", **to_draft(case)}


def _show_progress(verdicts: Counter[str] | None) -> None:
    if sys.stderr.isatty() and (verdicts is None or verdicts.total() % 20 == 0):
        print(
            f"\r\x1b[K{totals(verdicts) if verdicts else ''}", end="", file=sys.stderr, flush=True
        )
