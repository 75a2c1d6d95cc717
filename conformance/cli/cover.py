"""`conformance cover`."""

from argparse import Namespace
from pathlib import Path

from conformance import outfile
from conformance.cli import shared
from conformance.cover.choose import choose
from conformance.errors import UsageError, suggest
from conformance.report.layout import printable
from conformance.suite import files
from conformance.suite.drafts import flow, to_draft
from conformance.suite.ids import digest
from conformance.suite.select import Selection, select
from conformance.values import Case

OPENING = "# Combinations of types, shapes, parameters and data, from `conformance cover`.\n"


def main(args: Namespace) -> int:
    settings, operators = shared.prepare(args)
    for name in args.op:
        if name not in operators:
            raise UsageError(f"unknown operator {name!r}; {suggest(name, operators)}")
        if not operators[name].generate:
            raise UsageError(f"{name} has no generator; write it as a formula, or add `generate`")
    paths, output = shared.case_files(settings), Path(args.output)
    outfile.check(output, [*paths, *map(Path, settings.operators)])
    stated = select(files.load(paths, operators), Selection(), operators)
    documents, count = [], 0
    for name in dict.fromkeys(args.op):
        own = [case for case in stated if case.op == name]
        known = set(map(digest, own))
        cases = {digest(case): case for case in choose(operators[name], own, args.effort)}
        lines = [_line(case, key) for key, case in cases.items() if key not in known]
        documents += [f"op: {name}\ncases:\n{''.join(lines)}"] if lines else []
        count += len(lines)
    if not count:
        raise UsageError("no case was found that the definition judges sharply; raise --effort")
    outfile.write(output, OPENING + "---\n".join(documents))
    print(printable(f"Wrote {count} cases to {output}."))
    return 0


def _line(case: Case, key: str) -> str:
    draft = to_draft(case)
    del draft["op"]
    return f"  - {flow({'name': f'mix-{key[:6]}', **draft})}\n"
