"""A failure as lines for a terminal: what is wrong, why, and the command that repeats it."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from conformance.report.groups import COMPARED, Group, condition, usual_region
from conformance.report.layout import MOST_LINES, WIDTH, clipped, field, printable
from conformance.report.merge import selection_of
from conformance.report.phrases import titled
from conformance.values import Failure, Result


def _backend(header: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return next(each for each in header["backends"] if each["name"] == name)


def failure_lines(
    header: Mapping[str, Any], result: Result, failure: Failure, causes: Sequence[str]
) -> Iterator[str]:
    """What failed and why, without the command that repeats it."""
    backend = _backend(header, result.backend)
    yield f"{printable(result.case)}  {titled(backend)}  {printable(failure.kind)}"
    for cause in causes:
        yield field("cause", f"{cause}: {header['causes'].get(cause, '')}")
    if not causes and failure.kind in COMPARED and failure.kind != "dtype":
        yield field("cause", "none in the catalogue reproduces this output")
    yield from symptom_lines(result, failure, located=not causes)


def symptom_lines(result: Result, failure: Failure, located: bool = False) -> Iterator[str]:
    label = "worst" if failure.region else "problem"
    yield field(label, failure.message + (" (in the gradient)" * _hides_gradient(failure)))
    if failure.region and located:
        yield field("where", failure.region)
    lines = [line for line in failure.log.splitlines() if line.strip()]
    cut = next((n + 3 for n, line in enumerate(lines) if line.startswith("Fatal Python")), None)
    for line in lines[:cut][-MOST_LINES:]:
        yield f"  log     {clipped(line.strip(), WIDTH - 10)}"
    if result.override:
        yield field("limits", f"overridden: {result.override}")


def _hides_gradient(failure: Failure) -> bool:
    return failure.check.startswith("gradient") and failure.kind != "gradient"


def again(header: Mapping[str, Any], result: Result) -> str:
    return f"  again   {printable(explain_command(header, result))}"


def explain_command(header: Mapping[str, Any], result: Result) -> str:
    backend = _backend(header, result.backend)
    selection = selection_of(header, backend)
    words = ["conformance", "explain", result.case]
    if result.source and not result.source.startswith("shipped:"):
        words.append(result.source.rpartition(":")[0])
    words += [
        "-b",
        f"{backend['name']}={backend['spec']}" if backend["labelled"] else backend["spec"],
    ]
    for option in backend["options"]:
        words += ["--option", f"{backend['name']}.{option}"]
    for path in selection.get("operators", ()):
        words += ["--operator", path]
    return shlex.join(words)


def describe_result(header: Mapping[str, Any], result: Result) -> str:
    lines = [
        line
        for failure in result.failures
        if not failure.entries
        for line in failure_lines(header, result, failure, failure.causes)
    ]
    return "\n".join([*lines, again(header, result)])


def group_lines(group: Group, results: Sequence[Result]) -> Iterator[str]:
    """What the group's cases have in common."""
    if group.cases == 1:
        return
    ops = ", ".join(dict.fromkeys(result.op for result, _ in group.members))
    kinds = " and ".join(dict.fromkeys(failure.kind for _, failure in group.members))
    yield field("cases", f"{group.cases} like this: {ops}; {kinds}")
    if not group.causes and (words := usual_region(group)):
        yield field("mostly", words)
    if not group.members[0][1].rule and (words := condition(group, results)):
        yield field("only", words)
