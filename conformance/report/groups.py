"""Thousands of failures as a few rows: one for each cause, error or unexplained kind."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from conformance.report.conditions import separate
from conformance.values import LOST, PROOF, Failure, Result

Member = tuple[Result, Failure]
COMPARED = ("shape", "dtype", "values", "gradient")


@dataclass(frozen=True)
class Group:
    backend: str
    causes: tuple[str, ...]
    members: tuple[Member, ...]

    @property
    def cases(self) -> int:
        return len({result.case for result, _ in self.members})

    @property
    def example(self) -> Member:
        """The member with the smallest input, of those whose cause is known or was sought."""

        def size(member: Member) -> tuple[bool, int]:
            numbers = [n for n in member[0].features.values() if type(n) is int]
            after_proof = any(each.endswith(PROOF) for each in member[1].after)
            unsought = bool(member[1].diagnosis) and not self.causes
            return unsought, sum(numbers) + 1000 * (member[1].check == "gradient" or after_proof)

        return min(self.members, key=size)


def choose_causes(failures: Sequence[Failure]) -> list[tuple[str, ...]]:
    """For each failure one of its sets of causes, so that few causes explain them all."""
    options = Counter(failure.candidates for failure in failures if failure.causes)
    # A cause that some failure cannot do without is certain. Then take what explains the most.
    certain = {cause for sets in options for cause in set(sets[0]).intersection(*sets)}
    ranked = sorted(options, key=lambda sets: (-options[sets], sets))  # whatever the cases' order
    while left := [sets for sets in ranked if not any(map(certain.issuperset, sets))]:
        votes: Counter[frozenset[str]] = Counter()
        for sets in left:
            for each in sets:
                votes[frozenset(each) - certain] += options[sets]
        certain |= votes.most_common(1)[0][0]  # on a tie, the first in the catalogue
    return [next(filter(certain.issuperset, each.candidates), ()) for each in failures]


def group_failures(results: Iterable[Result]) -> list[Group]:
    """The failures that no ledger excuses, largest group first."""
    by_backend: dict[str, list[Member]] = {}
    for result in results:
        by_backend.setdefault(result.backend, []).extend((result, f) for f in result.failures)
    found: dict[tuple[str, tuple[str, ...], object], list[Member]] = {}
    for backend, members in by_backend.items():
        chosen = choose_causes([failure for _, failure in members])
        for (result, failure), causes in zip(members, chosen, strict=True):
            if not failure.entries:
                kind = None if causes else symptom(result, failure)
                key = (backend, causes, (kind, bool(failure.threads)))
                found.setdefault(key, []).append((result, failure))
    groups = [Group(key[0], key[1], tuple(members)) for key, members in found.items()]
    return sorted(groups, key=lambda group: -group.cases)


def symptom(result: Result, failure: Failure) -> tuple[str, str, str]:
    """What failures without a cause must share to count as the same."""
    op = "+".join(failure.operators) or result.op
    if failure.kind in COMPARED:
        return op, failure.kind, ""
    detail = failure.pin if failure.kind == LOST else failure.rule or without_numbers(failure.pin)
    return op, failure.kind, detail


def without_numbers(error: str) -> str:
    """Brackets go too. Only a line's first is tried, or a long error would take quadratic time."""
    return re.sub(r"-?\d+", "#", re.sub(r"(?m)^([^\[\n]*)\[.*\]", r"\1#", error))


def condition(group: Group, results: Iterable[Result]) -> str:
    """What the group's cases have in common that the passing cases have not."""
    ops = {result.op for result, _ in group.members}
    checks = {failure.check for _, failure in group.members}
    passing = [
        result.features
        for result in results
        if result.backend == group.backend and result.op in ops and result.verdict == "pass"
        if any(result.checks.get(check) == "pass" for check in checks) or not checks & set(COMPARED)
        if not result.features.get("empty")
    ]
    return separate([result.features for result, _ in group.members], passing)


def usual_region(group: Group) -> str:
    """Where the errors lie in most of the group's cases."""
    located = [failure.region for _, failure in group.members if failure.region]
    parts = Counter(
        re.sub(r"(first|last) \d+", r"\1", part)
        for region in located
        for part in region.split(", ")
    )
    return ", ".join(part for part, count in parts.most_common(2) if count > len(located) / 2)
