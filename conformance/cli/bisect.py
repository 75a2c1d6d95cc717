"""`conformance bisect`."""

import textwrap
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance import shipped
from conformance.cli import shared
from conformance.errors import UsageError
from conformance.hunt.bisect import Build, Change, changes, checks_of, judged, try_build
from conformance.judge.ledger import read_ledger
from conformance.ops.registry import load_operators
from conformance.report.aspects import failed, faults, named_nodes, was_judged
from conformance.report.graphs import coverage_of
from conformance.report.layout import WIDTH, clipped, field, first_few, printable, table
from conformance.runner import memory
from conformance.runner.compared import alone, check_options
from conformance.runner.prepared_case import PreparedCase
from conformance.runner.settings import settings_for
from conformance.sniff import SUFFIXES, is_model
from conformance.values import DIRECTIONS, Failure
from conformance.workers.manifest import MANIFEST
from conformance.workers.starting import check_interpreter

GIT_SKIP = 125


def main(args: Namespace) -> int:
    args = shared.path_for_id(args)
    specs = [word for word in args.builds if not _holds_cases(word)]
    given = {**vars(args), "paths": [*args.paths, *filter(_holds_cases, args.builds)]}
    if len(specs) != 1 if args.git else len(specs) < 2:
        raise UsageError("name two or more backends with -b, in order; or one, with --git")
    # With a backend that is always there, since the project's own may not be built.
    common = settings_for({**given, "backends": ["reference"], "options": ()}, Path.cwd())
    operators = load_operators(common.operators)
    for path in common.known:  # here, where a fault is not taken for a build that cannot start
        read_ledger(Path(path), operators)
    case = shared.only_case(args, common, operators)
    if not case.is_graph:
        memory.require(case, operators[case.op])
        PreparedCase(case, operators[case.op]).check_file()
    if args.check and not (case.grad if args.check == "gradient" else case.forward):
        raise UsageError(f"--check {args.check}: {case.id} has no such check")
    try:
        each_alone = [alone(spec, given, Path.cwd()) for spec in specs]
    except UsageError as error:
        if args.git and "no such" in str(error):  # this commit does not build the adapter
            print(printable(f"skip: {error}"))
            return GIT_SKIP
        raise
    backends = [each.find_backends()[0] for each in each_alone]
    check_options(args.options, backends)
    for backend in backends:  # here, where it is not taken for a build that cannot start
        check_interpreter(backend)

    builds = [
        try_build(spec, case, settings, operators)
        for spec, settings in zip(specs, each_alone, strict=True)
    ]
    for build in builds:
        if "it has no option" in build.problem:  # the call's fault, whichever commit this is
            raise UsageError(build.problem)
    checks = [each for each in checks_of(builds) if args.check in (None, each)]
    print(printable(case.id), _table(builds, checks), *_remarks(builds), sep="\n\n", end="\n\n")
    if args.git:
        stated = ["forward"] * case.forward + ["gradient"] * bool(case.grad)
        needed = [args.check] if args.check else stated
        return _for_git(builds[0], needed, checks, args.git)
    if all(len(judged(builds, aspect)) < 2 for aspect in checks):
        raise UsageError("fewer than two of these judged the case, so there is nothing to compare")
    found = changes(builds, checks)
    for line in map(_told, found) if found else ["The verdict is the same on all that judged it."]:
        print(textwrap.fill(printable(line), WIDTH, subsequent_indent="  ", break_on_hyphens=False))
    return int(not found)


def _holds_cases(word: str) -> bool:
    """`-b` takes several words, so a PATH that follows them is among them."""
    path = Path(word)
    folder = "/" in word and path.is_dir() and not (path / MANIFEST).exists()
    file = path.suffix in SUFFIXES or (":" not in word and is_model(path))
    return word.startswith(shipped.PREFIX) or file or folder


def _named(failures: Sequence[Failure]) -> str:
    named = [
        (" + ".join(each.causes) or each.kind) + f" at {named_nodes(each)}" * bool(each.nodes)
        for each in failures
    ]
    return "; ".join(first_few(named))


def _table(builds: Sequence[Build], checks: Sequence[str]) -> str:
    def cell(build: Build, aspect: str) -> str:
        if not build.result:
            return "cannot start"
        if not was_judged(build.result, aspect):
            return "not judged" if build.result.ran else build.result.unjudged
        failure = faults(build.result, aspect)
        return (
            f"fail: {_named(failure)}" if failure else "open" if _is_open(build, aspect) else "pass"
        )

    shown = checks or ["forward"]
    rows = [[each.spec, each.version, *(cell(each, name) for name in shown)] for each in builds]
    return table(rows, ["backend", "version", *shown])


def _is_open(build: Build, aspect: str) -> bool:
    return bool(build.result and aspect in DIRECTIONS and build.result.state(aspect) == "open")


def _remarks(builds: Sequence[Build]) -> Iterator[str]:
    for build in builds:
        remarks = [("note", note) for note in build.notes]
        remarks.append(
            ("why", build.result.reason if build.result else build.problem.split("\n")[0])
        )
        if result := build.result:
            remarks.append(("bounds", result.override and f"overridden: {result.override}"))
            remarks.append(("nodes", f"{coverage_of(result)} judged" * result.has_unjudged_nodes))
            remarks += [("facts", f"{key} {fact}") for key, fact in result.facts.items()]
        if lines := [field(label, clipped(text, 3 * WIDTH)) for label, text in remarks if text]:
            yield "\n".join([printable(build.spec), *lines])


def _told(change: Change) -> str:
    was, now = change.failures
    before, after = change.before.title, change.after.title
    if not was:
        line = f"broke: last good {before}, first bad {after} ({_named(now)})."
    elif not now:
        line = f"was mended: last bad {before} ({_named(was)}), first good {after}."
        if change.after.result and (left := failed(change.after.result)):
            line += f" Failing there: {', '.join(left)}."
    else:
        line = f"fails differently: {before} ({_named(was)}), then {after} ({_named(now)})."
    unsure = ", ".join(each.spec for each in change.between)
    return f"{change.aspect} {line}" + f" It may be in {unsure}, which gave no verdict." * bool(
        unsure
    )


def _for_git(build: Build, needed: Sequence[str], checks: Sequence[str], sought: str) -> int:
    """0 before the commit that is sought, 1 from it on."""
    failing = bool(build.result and failed(build.result).keys() & set(checks))
    if not failing and any(each not in checks or _is_open(build, each) for each in needed):
        print("skip: this build gave no verdict")
        return GIT_SKIP
    print("The case fails." if failing else "The case passes.")
    return int(failing == (sought == "broke"))
