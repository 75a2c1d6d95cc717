"""Which failures of a run get a search for their cause, so that red is about as quick as green.

No verdict depends on this. A ledger's causes are tried on every failure, and one that a ledger
excuses is searched whatever came before it.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Any

from conformance.judge.checks import Finding, diagnosed, with_causes
from conformance.judge.diagnose import WORK, CauseSets, confirm, is_large
from conformance.values import CONFIRMED, NOT_SOUGHT, Failure

FIRST = 32  # failures that no ledger excuses, which are all searched
FRUITLESS = 3  # searches of one group that find nothing, after which only a new kind of call is
AGAIN = 200  # and one in so many of the rest
KEPT = 16  # of an operator's diagnoses, the last that held


class Triage:
    """Of one backend, in one process."""

    def __init__(self) -> None:
        self._failures = 0
        self._found: dict[str, list[CauseSets]] = {}
        self._groups: dict[Hashable, _Group] = {}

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
        group = self._group(failure, finding)
        if self._failures >= FIRST and not (judged := excuse(failure)).entries:
            judged = judged if judged.causes else self._confirmed(judged, finding)
            if judged.causes or not group.admits(_traits(finding, features)):
                return judged
        judged = excuse(diagnosed(failure, finding, WORK))
        if judged.entries:
            return judged
        self._failures += 1
        if judged.causes:
            self._keep(finding, judged.candidates)
            return judged
        group.fruitless += 1
        group.traits |= _traits(finding, features)
        return self._confirmed(judged, finding) if judged.diagnosis else judged

    def _group(self, failure: Failure, finding: Finding) -> "_Group":
        """Large failures have one of their own, since a search of those may be cut short."""
        question = finding.question
        key = question.op.name, failure.check, is_large(question, finding.arrays or {})
        return self._groups.setdefault(key, _Group())

    def _confirmed(self, failure: Failure, finding: Finding) -> Failure:
        earlier = self._found.get(finding.question.op.name, ())
        for place, sets in enumerate(earlier):
            if holding := confirm(finding.question, finding.arrays or {}, sets):
                self._keep(finding, earlier[place])
                return replace(with_causes(failure, finding, holding), diagnosis=CONFIRMED)
        return failure

    def _keep(self, finding: Finding, sets: CauseSets) -> None:
        name = finding.question.op.name
        others = [each for each in self._found.get(name, ()) if each != sets]
        self._found[name] = [sets, *others][:KEPT]


class _Group:
    """What the searches that found nothing were of."""

    def __init__(self) -> None:
        self.fruitless = self._passed_over = 0
        self.traits: set[tuple[str, Any]] = set()

    def admits(self, traits: set[tuple[str, Any]]) -> bool:
        if self.fruitless < FRUITLESS or not traits <= self.traits:
            return True
        self._passed_over += 1
        return self._passed_over % AGAIN == 0


def _traits(finding: Finding, features: Mapping[str, Any]) -> set[tuple[str, Any]]:
    """The type, the words and the flags: another value may mean another kernel."""
    keys = ("dtype", *finding.question.op.params)
    return {(key, features[key]) for key in keys if type(features.get(key)) in (str, bool)}
