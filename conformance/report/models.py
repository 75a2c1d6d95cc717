"""The answer on a model, for one screen."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from conformance.report.failures import backend_of, cause_lines, rerun_line, symptom_lines
from conformance.report.layout import field, first_few, printable
from conformance.report.phrases import titled
from conformance.values import Failure, Result

MOST_FAULTS = 6


def model_lines(header: Mapping[str, Any], result: Result) -> Iterator[str]:
    backend = backend_of(header, result.backend)
    yield f"{printable(result.case)}  {titled(backend)}  {result.verdict}"
    if not result.graph:
        yield field("why", result.reason)
        return
    yield from (field(label, text) for label, text in overview(result))
    groups = fault_groups(result)
    for group in groups[:MOST_FAULTS]:
        yield ""
        yield from _fault_lines(header, result, group)
    if rest := groups[MOST_FAULTS:]:
        names = [name for group in rest for each in group for name in each.nodes]
        yield f"\n{field('more', ', '.join(first_few(names)))}"
    if new := [each for each in result.failures if not each.entries]:
        yield f"\n{rerun_line(header, result, new[0])}"


def overview(result: Result) -> Iterator[tuple[str, str]]:
    """What was run, whether the outputs hold, and what was not judged."""
    account, judged, total = result.graph, result.coverage["judged"], result.coverage["total"]
    yield "ran", _how(account)
    outputs = sorted(account.get("outputs", ()), key=lambda each: each["state"] == "holds")
    for line in first_few(list(map(_output, outputs))):
        yield "output", line
    if not outputs:
        yield "output", f"none: {account.get('problem', '')}"
    wrong = f"{len(result.nodes)} at fault" if result.nodes else "none at fault"
    yield "nodes", f"{judged} of {total} judged, {wrong}"
    unjudged = [f"{_names(names)}: {why}" for why, names in account.get("unjudged", {}).items()]
    for line in first_few(unjudged):
        yield "", f"not judged: {line}"
    if unjudged and outputs and not account.get("whole"):
        yield "", "even outputs that hold say nothing of those nodes"
    for cause, names in account.get("slight", {}).items():
        yield "slight", f"{cause} in {_names(names)}; here no larger than the tensor's rounding"
    if names := account.get("followed"):
        yield "ties", f"rounding tipped a near tie in {_names(names)}; that choice was followed"
    if names := account.get("coarse"):
        yield "coarse", f"{_names(names)}: within bounds, but with far more rounding than is usual"
    if account.get("unfinished"):
        yield "", "there may be more faults that need several nodes; mend these first"


def _names(names: Sequence[str]) -> str:
    return ", ".join(first_few(names))


def _how(account: Mapping[str, Any]) -> str:
    first, *others = (
        ", ".join(f"{name} {shape}" for name, shape in each.items()) or "no input"
        for each in account["shapes"]
    )
    if not account.get("whole"):
        hint = "to check a deployment, name its runtime with -b"
        return f"node by node, on {first}; this backend rewrites no graph ({hint})"
    none = "; it took no second shape that was tried" * bool(account.get("dynamic"))
    return f"as deployed, twice on {first}{f', then on {others[0]}' if others else none}"


def _output(output: Mapping[str, Any]) -> str:
    name, error, allowed = output["name"], float(output["error"]), float(output["allowed"])
    if output["state"] == "open":
        return f"{name} is not judged: {output.get('why', '')}"
    said = f"{name} {'holds' if output['state'] == 'holds' else 'is wrong'}"
    if not 0 < allowed < math.inf or error == math.inf:
        return f"{said}: {error**2:.2%} of its elements differ" if 0 < error <= 1 else said
    return f"{said}: off by {error:.1e} of its size (rounding, statistically: up to {allowed:.1e})"


def fault_groups(result: Result) -> list[list[Failure]]:
    """Single nodes of one operator with one cause are told once. What is new comes first."""
    groups: dict[object, list[Failure]] = {}
    for each in result.failures:
        alike = each.operators, each.kind, each.causes or each.pin, each.entries
        groups.setdefault(alike if len(each.nodes) == 1 else id(each), []).append(each)
    return sorted(
        groups.values(), key=lambda g: (bool(g[0].entries), -max(f.share or 0 for f in g))
    )


def _fault_lines(
    header: Mapping[str, Any], result: Result, group: Sequence[Failure]
) -> Iterator[str]:
    worst = max(group, key=lambda each: each.share or 0)
    yield from symptom_lines(
        result, worst, located=not worst.causes, why=cause_lines(header, worst)
    )
    if others := [each.nodes[0] for each in group if each is not worst]:
        yield field("also", _names(others))
    for source in worst.entries:
        entry = backend_of(header, result.backend)["ledger"][source]
        yield field("known", f"{entry['title']}: {entry['reason']}")
