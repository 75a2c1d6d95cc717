"""`conformance explain`."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from conformance import outfile
from conformance.cli import shared
from conformance.errors import UsageError
from conformance.hunt import probe, repro
from conformance.hunt.shrink import shrink
from conformance.judge.diagnose import exhaust
from conformance.judge.excuse import REPRODUCIBLE
from conformance.report.failures import failure_lines, symptom_lines
from conformance.report.layout import field, printable
from conformance.report.phrases import titled
from conformance.report.terminal import note_lines
from conformance.runner import gate, memory
from conformance.runner.backend_session import BackendSession
from conformance.runner.prepared_case import PreparedCase
from conformance.runner.runner import Runner
from conformance.suite.drafts import case_file, to_draft
from conformance.suite.models import files_of
from conformance.values import Case, Failure, Result

SECONDS_TO_SHRINK = 60


def main(args: Namespace) -> int:
    args = shared.path_for_id(args)
    settings, operators = shared.prepare(args)
    case = shared.only_case(args, settings, operators)
    shared.check_output(args.repro, settings, [*shared.case_files(settings), *files_of(case)])
    with Runner(settings, operators) as runner:
        if not case.is_graph:
            memory.require(case, operators[case.op])
            prepared = PreparedCase(case, operators[case.op])
            prepared.check_file()
        session = runner.session(shared.only_backend(runner))
        header = gate.header([session.describe()], {}, operators)
        if notes := note_lines(header):
            print("\n".join([titled(header["backends"][0]), *notes]), end="\n\n")
        if case.is_graph:
            from conformance.cli import explain_graph  # late: it is slow to load

            explain_graph.explain(case, session, header, args.repro)
        else:
            _explain(probe.judge(prepared, session), session, header, args.repro)
    return 0


def check_ran(result: Result) -> None:
    if not result.ran:
        raise UsageError(f"{result.case} is unsupported on {result.backend}: {result.reason}")


def _explain(
    probed: probe.Probed, session: BackendSession, header: Mapping[str, Any], script: str | None
) -> None:
    result = probed.result
    check_ran(result)
    if result.verdict == "open":
        print(printable(f"{result.case} is open, so it neither passes nor fails: {result.reason}."))
    elif not result.failures:
        gap = f", but its gradient was not judged: {result.reason}" * bool(result.reason)
        print(printable(f"{result.case} passes on {titled(header['backends'][0])}{gap}."))
    else:
        failures = [_diagnosed(probed, failure) for failure in result.failures]
        failures.sort(key=lambda failure: bool(failure.entries))
        for failure in failures:
            print("\n".join(_account(header, probed, failure)), end="\n\n", flush=True)
        show_smallest(probed, failures[0], session, header, script)


def show_smallest(
    probed: probe.Probed,
    first: Failure,
    session: BackendSession,
    header: Mapping[str, Any],
    script: str | None,
    graph: Case | None = None,
) -> None:
    """And its script. `graph` is the case that `probed` is a node of, and has its data from."""
    small, failure = shrink(probed, first, session.operators, session, SECONDS_TO_SHRINK)
    failure, case = replace(failure, causes=first.causes), small.prepared.case
    inputs = case.inputs.values() if graph else ()
    too_long = any(spec.file for spec in inputs)
    if too_long:
        print("It needs the values that it has in the graph, which are too many to print.\n")
    else:
        print("The smallest case that fails the same way:\n")
        print(case_file([("", {"name": "smallest", **to_draft(case)})]))
    print("\n".join([*symptom_lines(small.result, failure), *_trace(small, failure)]))

    story = [*failure_lines(header, small.result, failure, failure.causes), *note_lines(header)]
    text = repro.script(small, failure, session, story)
    if script:
        outfile.write(Path(script), text)
        print(printable(f"Wrote {script}, which exits non-zero while the bug is there."))
        print(printable(repro.how_to_run(script, session)))
    elif too_long:
        print("\n--repro FILE writes a script that shows it.")
    else:
        print(f"\nA script that shows it (--repro FILE saves it):\n\n{text}")
    if graph and graph.model and (too_long or any(spec.values for spec in inputs)):
        print("The script may hold a part of your weights and data; mind where you send it.")


def _diagnosed(probed: probe.Probed, failure: Failure) -> Failure:
    """For one case there is time to try every set of causes."""
    finding = probed.finding_of(failure)
    if failure.causes or failure.kind not in REPRODUCIBLE or not finding.arrays:
        return failure
    found = exhaust(finding.question, finding.arrays, most=3)
    return replace(failure, causes=found[0], other_causes=found[1:]) if found else failure


def _account(header: Mapping[str, Any], probed: probe.Probed, failure: Failure) -> Iterator[str]:
    yield from failure_lines(header, probed.result, failure, failure.causes)
    yield from _trace(probed, failure)
    if failure.other_causes:
        yield field("also", "fits this case: " + "; ".join(map(" + ".join, failure.other_causes)))
    for source in failure.entries:
        entry = header["backends"][0]["ledger"][source]
        yield field("known", f"{entry['reason']} {entry['link']}")


def _trace(probed: probe.Probed, failure: Failure) -> list[str]:
    if not failure.region:
        return []
    prepared, index = probed.prepared, failure.index or ()
    lines = prepared.op.trace(prepared.call, index, failure.direction == "gradient", failure.output)
    return [field("source", line) for line in lines]
