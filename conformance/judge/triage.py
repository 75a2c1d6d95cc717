"""Which failures of a run get a search for their cause, so that red is about as quick as green.

No verdict depends on this. A ledger's causes are tried on every failure, and one that a ledger
excuses is searched whatever came before it.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from conformance.judge.checks import Finding, diagnosed, with_causes
from conformance.judge.diagnose import WORK, CauseSets, confirm, is_large
from conformance.values import CONFIRMED, NOT_SOUGHT, Failure

# The first failures that no ledger excuses are all searched, until so many have a cause, or none.
FIRST_EXPLAINED, FIRST_FRUITLESS = 32, 6
FRUITLESS = 2  # searches in one group that find nothing, after which it is rationed
AGAIN = 500  # failures of such a group, for each further search
KEPT = 16  # of an operator's diagnoses, the last that held

Traits = set[tuple[str, Any]]


@dataclass
class _Group:
    """The failures of one operator and check that have no cause."""

    fruitless: int = 0
    passed_over: int = 0
    traits: Traits = field(default_factory=set)  # of those that were searched

    def allowance(self, traits: Traits) -> int | None:
        """The work for one more: all, none beyond the single causes, or no search."""
        self.passed_over += self.fruitless >= FRUITLESS
        if self.passed_over % AGAIN == 0:
            return WORK
        return None if traits <= self.traits else 0


class Triage:
    """Of one backend, in one process."""

    def __init__(self) -> None:
        self._explained = self._fruitless = 0
        self._found: dict[str, list[CauseSets]] = {}
        self._groups: dict[tuple[str, str, bool], _Group] = defaultdict(_Group)

    def settle(
        self,
        failure: Failure,
        finding: Finding,
        features: Mapping[str, Any],
        excuse: Callable[[Failure], Failure],
    ) -> Failure:
        """The failure as `excuse` leaves it, with as much of a diagnosis as it is worth."""
        if failure.diagnosis != NOT_SOUGHT:
            return excuse(failure)
        # A search of a large failure may be cut short, and must not use up the small ones' turns.
        large = is_large(finding.question, finding.arrays or {})
        group = self._groups[finding.question.op.name, failure.check, large]
        traits, work = set() if large else _traits(finding, features), WORK
        rationed = self._explained >= FIRST_EXPLAINED or self._fruitless >= FIRST_FRUITLESS
        if rationed and not (judged := excuse(failure)).entries:
            judged = judged if judged.causes else self._confirmed(judged, finding)
            if judged.causes or (allowed := group.allowance(traits)) is None:
                return judged
            work = allowed
        judged = excuse(diagnosed(failure, finding, work))
        if judged.entries:
            return judged
        if judged.causes:
            self._explained += 1
            self._keep(finding, judged.candidates)
            return judged
        self._fruitless += 1
        group.fruitless += 1
        group.traits |= traits
        return self._confirmed(judged, finding) if judged.diagnosis and not rationed else judged

    def _confirmed(self, failure: Failure, finding: Finding) -> Failure:
        for sets in self._found.get(finding.question.op.name, ()):
            if holding := confirm(finding.question, finding.arrays or {}, sets):
                self._keep(finding, sets)
                return replace(with_causes(failure, finding, holding), diagnosis=CONFIRMED)
        return failure

    def _keep(self, finding: Finding, sets: CauseSets) -> None:
        name = finding.question.op.name
        others = [each for each in self._found.get(name, ()) if each != sets]
        self._found[name] = [sets, *others][:KEPT]


def _traits(finding: Finding, features: Mapping[str, Any]) -> Traits:
    """The type, the words and the flags: another value may mean another kernel."""
    keys = ("dtype", *finding.question.op.params)
    return {(key, features[key]) for key in keys if type(features.get(key)) in (str, bool)}
