"""One case on a row of versions or builds, and where its verdict changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from conformance.errors import UsageError
from conformance.ops.registry import Operators
from conformance.report.aspects import (
    aspects,
    faults,
    is_output,
    same_nodes,
    same_output,
    was_judged,
)
from conformance.runner.runner import Runner
from conformance.runner.settings import Settings
from conformance.values import Case, Failure, Result


@dataclass(frozen=True)
class Build:
    """What one version did with the case: a result, or why it gave none."""

    spec: str
    version: str = ""
    result: Result | None = None
    problem: str = ""
    notes: Sequence[str] = ()

    @property
    def title(self) -> str:
        return self.spec if self.spec.endswith(self.version) else f"{self.spec} {self.version}"


@dataclass(frozen=True)
class Change:
    aspect: str
    before: Build
    after: Build
    between: Sequence[Build]  # that could not say, and may hold the change

    @property
    def failures(self) -> tuple[Sequence[Failure], Sequence[Failure]]:
        assert self.before.result and self.after.result
        return faults(self.before.result, self.aspect), faults(self.after.result, self.aspect)


def try_build(spec: str, case: Case, settings: Settings, operators: Operators) -> Build:
    with Runner(settings, operators) as runner:
        try:
            about = runner.session(next(iter(runner.backends))).describe()
        except UsageError as error:
            return Build(spec, problem=str(error).partition("cannot start: ")[2] or str(error))
        (result,) = runner.judge(case)
        own = runner.backends[result.backend].note  # notes on ledgers mean nothing here
    return Build(spec, about.get("version", ""), result, notes=[own] if own else [])


def judged(builds: Sequence[Build], aspect: str) -> list[int]:
    return [k for k, each in enumerate(builds) if each.result and was_judged(each.result, aspect)]


def checks_of(builds: Sequence[Build]) -> list[str]:
    """Those that some build was judged on."""
    results = [each.result for each in builds if each.result]
    return [aspect for aspect in aspects(*results) if judged(builds, aspect)]


def changes(builds: Sequence[Build], checks: Sequence[str]) -> list[Change]:
    """Every change, in the builds' order. A known failure is a failure."""
    found = [each for aspect in checks for each in _changes(builds, aspect)]
    return [change for _, change in sorted(found, key=lambda each: each[0])]


def _changes(builds: Sequence[Build], aspect: str) -> Iterator[tuple[int, Change]]:
    places = judged(builds, aspect)
    for low, high in pairwise(places):
        change = Change(aspect, builds[low], builds[high], builds[low + 1 : high])
        was, now = change.failures
        if len(was) != len(now) or not all(any(_same(a, b) for a in was) for b in now):
            yield high, change


def _same(was: Failure, now: Failure) -> bool:
    """Without a cause, other wrong bits or other words in an error are still the same verdict."""
    if not same_nodes(was, now):
        return False
    explained = is_output(now) and (was.causes or now.causes)
    return same_output(was, now) if explained else was.kind == now.kind
