"""`conformance explain` for a graph or a model."""

import tempfile
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from conformance import outfile
from conformance.cli.explain import check_ran, show_smallest
from conformance.errors import UsageError
from conformance.graph.target import Fault
from conformance.hunt import probe
from conformance.hunt.graph_repro import node_case, write_small_model
from conformance.hunt.repro import how_to_run
from conformance.importers.model_graphs import ModelGraph
from conformance.report.failures import failure_lines
from conformance.report.layout import WIDTH, first_few, printable
from conformance.report.models import model_lines
from conformance.report.terminal import note_lines
from conformance.runner.backend_session import BackendSession
from conformance.runner.graph_result import sorted_out
from conformance.runner.graphs import Judged, prepared_graph
from conformance.runner.prepared_case import PreparedCase
from conformance.values import Case, Failure


def explain(
    case: Case, session: BackendSession, header: Mapping[str, Any], repro: str | None
) -> None:
    with prepared_graph(case, session.operators) as prepared:
        if repro and isinstance(prepared.graph, ModelGraph):
            outfile.check(Path(repro), prepared.graph.files)
        judged = prepared.judge(session)
        result = judged.result
        check_ran(result)
        lines = model_lines(header, result)
        print("\n".join(each for each in lines if not each.startswith("\n  rerun")), flush=True)
        if not result.failures:
            return
        # What is new comes first, and then what does the most harm.
        fault, failure = min(
            zip(sorted_out(case, judged.verdict)[0], result.failures, strict=True),
            key=lambda pair: (bool(pair[1].entries), -(pair[1].share or 0)),
        )
        print()
        if judged.target.whole:
            _small_model(judged, fault, failure, header, repro)
        else:
            _single_call(judged, fault, header, repro)


def _say(text: str) -> None:
    print(textwrap.fill(printable(text), WIDTH, break_on_hyphens=False, break_long_words=False))


def _names(fault: Fault) -> str:
    return ", ".join(
        first_few([n.name for n in ([fault.example] if fault.example else fault.nodes)])
    )


def _small_model(
    judged: Judged, fault: Fault, failure: Failure, header: Mapping[str, Any], repro: str | None
) -> None:
    model = f"a model of just {_names(fault)}" if fault.nodes else "a copy of the whole model"
    held = f"{model}, its inputs, and the expected outputs with their bounds"
    share = "a part" if fault.nodes else "all"
    private = f" These files hold {share} of your weights and data; mind where you send them."
    private *= bool(judged.target.case.model)
    if not repro:
        _say(f"--repro FILE writes a script that shows it, and beside that {held}.{private}")
        return
    if outfile.is_stream(Path(repro)):
        raise UsageError(f"{repro}: the script needs files beside it; name a file")
    lines = [*failure_lines(header, judged.result, failure, failure.causes), *note_lines(header)]
    folder = write_small_model(judged, fault, Path(repro), lines)
    _say(f"Wrote {repro}, which exits non-zero while the bug is there.")
    _say(f"It reads {folder.name}/ beside it: {held}.{private}")
    print(printable(how_to_run(repro, judged.target.session)))


def _single_call(
    judged: Judged, fault: Fault, header: Mapping[str, Any], repro: str | None
) -> None:
    target = judged.target
    with tempfile.TemporaryDirectory() as folder:
        if step := fault.step:
            case = node_case(target.case, step, fault.runs[0], Path(folder))
            probed = probe.judge(PreparedCase(case, step.op), target.session)
            if failures := probed.result.failures:
                _say(f"The node {_names(fault)} fails as a case of its own too.")
                failure = min(failures, key=lambda each: bool(each.entries))
                show_smallest(probed, failure, target.session, header, repro, target.case)
                return
    lacking = "No single call shows this fault, so there is no script."
    if repro:
        raise UsageError(f"{repro} is not written. {lacking}")
    print(lacking)
