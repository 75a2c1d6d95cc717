"""A failure as lines for a terminal: what is wrong, why, and the command that repeats it."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from conformance.report.aspects import named_nodes
from conformance.report.groups import COMPARED, Group, condition, usual_region
from conformance.report.layout import MOST_LINES, WIDTH, clipped, field, first_few, printable
from conformance.report.merge import selection_of
from conformance.report.phrases import titled
from conformance.values import CUT_SHORT, LOST, MODEL, NOT_SOUGHT, PROOF, Failure, Result

_UNSOUGHT = {
    NOT_SOUGHT: "not sought, since failures like it had none; `explain` seeks it",
    CUT_SHORT: "none by itself, and the search among combinations was cut short; `explain` goes on",
}


def backend_of(header: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return next(each for each in header["backends"] if each["name"] == name)


def failure_lines(
    header: Mapping[str, Any], result: Result, failure: Failure, causes: Sequence[str]
) -> Iterator[str]:
    """What failed and why, without the command that repeats it."""
    backend = backend_of(header, result.backend)
    yield f"{printable(result.case)}  {titled(backend)}  {printable(failure.kind)}"
    why = cause_lines(header, replace(failure, causes=tuple(causes)))
    yield from symptom_lines(result, failure, not causes, why)
    if titles := dict.fromkeys(backend["ledger"][each]["title"] for each in failure.unmeasured):
        said = "fits, but was not measured to hold for this check of such a case"
        yield field("ledger", f"{' + '.join(titles)} {said}")
    if failure.kind == LOST:
        yield field("ledger", "if the loss is meant, `conformance accept` lets it through")


def cause_lines(header: Mapping[str, Any], failure: Failure) -> Iterator[str]:
    for cause in failure.causes:
        yield field("cause", f"{cause}: {header['causes'].get(cause, '')}")
    sought = len(failure.nodes) < 2 and not {"cause", "cut"} & dict(failure.remarks).keys()
    if not failure.causes and failure.diagnosis:
        yield field("cause", _UNSOUGHT.get(failure.diagnosis, _UNSOUGHT[NOT_SOUGHT]))
    elif not failure.causes and sought and failure.kind in COMPARED and failure.kind != "dtype":
        yield field("cause", "none in the catalogue reproduces this output")


def node_lines(failure: Failure) -> Iterator[str]:
    """Of a graph's fault."""
    if lowered := dict(failure.remarks).get("lowered"):
        yield field("fault", lowered)
    elif failure.nodes:
        together = ", which fail only together" * (len(failure.nodes) > 1)
        yield field("fault", named_nodes(failure) + together)
    if failure.share is not None:
        yield field("share", f"{failure.share:.0%} of the outputs' squared error")


def symptom_lines(
    result: Result, failure: Failure, located: bool = False, why: Iterable[str] = ()
) -> Iterator[str]:
    yield from node_lines(failure)
    yield from why
    label = "worst" if failure.region else "problem"
    yield field(label, failure.message + (" (in the gradient)" * _hides_gradient(failure)))
    if failure.threads:
        yield field(
            "needs", f"several threads: it had {failure.threads}, and does not fail so with one"
        )
    if failure.after:
        yield field("after", ", ".join(first_few(failure.after)))
    if failure.region and located:
        yield field("where", failure.region)
    lines = [line for line in failure.log.splitlines() if line.strip()]
    cut = next((n + 3 for n, line in enumerate(lines) if line.startswith("Fatal Python")), None)
    for line in lines[:cut][-MOST_LINES:]:
        yield f"  log     {clipped(line.strip(), WIDTH - 10)}"
    for label, text in failure.remarks:
        if label != "lowered":
            yield field(label, f"it holds without {text}" if label == "pass" else text)
    if result.override:
        yield field("limits", f"overridden: {result.override}")


def _hides_gradient(failure: Failure) -> bool:
    return failure.check.startswith("gradient") and failure.kind != "gradient"


def rerun_line(header: Mapping[str, Any], result: Result, failure: Failure) -> str:
    return f"  rerun   {printable(explain_command(header, result, failure))}"


def explain_command(header: Mapping[str, Any], result: Result, failure: Failure) -> str:
    """`explain` takes one case that the backend supports, so the rest are for `run`."""
    backend = backend_of(header, result.backend)
    selection = selection_of(header, backend)
    words = ["conformance", "explain", result.case]
    paths = [result.source.rpartition(":")[0]] * (not result.source.startswith("shipped:"))
    if failure.after or failure.kind == LOST:
        ids = [each for each in (*failure.after, result.case) if not each.endswith(f"/{PROOF}")]
        words = ["conformance", "run", "-n", "1"]
        words += [word for each in dict.fromkeys(ids) for word in ("--id", each)]
        paths = selection.get("paths", paths)
    words += filter(None, paths)
    if result.source.endswith(":1") and [result.case] == list(map(_id_of, paths)):
        words.remove(result.case)
        for key in ("inputs", "shapes"):
            words += [w for each in selection.get(key, ()) for w in (f"--{key[:-1]}", each)]
    words += [
        "-b",
        f"{backend['name']}={backend['spec']}" if backend["labelled"] else backend["spec"],
    ]
    for option in backend["options"]:
        words += ["--option", f"{backend['name']}.{option}"]
    for path in selection.get("operators", ()):
        words += ["--operator", path]
    return shlex.join(words)


def _id_of(model: str) -> str:
    path = PurePath(model)
    return "" if path.suffix in (".yaml", ".yml") else f"{MODEL}/{path.stem}"


def describe_result(header: Mapping[str, Any], result: Result) -> str:
    failures = [failure for failure in result.failures if not failure.entries]
    lines = [line for each in failures for line in failure_lines(header, result, each, each.causes)]
    return "\n".join([*lines, rerun_line(header, result, failures[0])])


def first_failure(results: Iterable[Result]) -> str:
    """One line, for the moment at which it is met."""
    result = next(each for each in results if each.verdict == "fail")
    failure = next(each for each in result.failures if not each.entries)
    said = " + ".join(failure.causes) or clipped(failure.message, WIDTH)
    return printable(f"first failure: {result.case} on {result.backend}: {failure.kind}: {said}")


def group_lines(group: Group, results: Sequence[Result]) -> Iterator[str]:
    """What the group's cases have in common."""
    if group.cases == 1:
        return
    ops = ", ".join(dict.fromkeys(result.op for result, _ in group.members))
    kinds = " and ".join(dict.fromkeys(failure.kind for _, failure in group.members))
    yield field("cases", f"{group.cases} like this: {ops}; {kinds}")
    if not group.causes and (unsought := {r.case for r, each in group.members if each.diagnosis}):
        yield field(
            "causes", f"not sought in full for {len(unsought)} of them; --thorough does that"
        )
    if not group.causes and (words := usual_region(group)):
        yield field("mostly", words)
    if not group.members[0][1].rule and (words := condition(group, results)):
        yield field("only", words)
