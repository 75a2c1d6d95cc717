"""The order in which cases run. A finished run's file has the order of the case files again."""

import itertools
from array import array
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.suite.lazy import Cases, Points
from conformance.values import Case
from conformance.workers.backend import Backend


@dataclass(frozen=True)
class Reordered(Sequence[Case]):
    cases: Sequence[Case]
    parts: Sequence[Sequence[int]]  # of places in `cases`, each ascending
    places: Sequence[int]  # the parts, end to end

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self.cases[each] for each in self.places[place]]
        return self.cases[self.places[place]]


def in_running_order(cases: Sequence[Case], backends: Sequence[Backend]) -> Sequence[Case]:
    """A worker that has answered an invalid call gets no valid one again. So where workers are not
    forked, invalid calls go last, and one worker may serve the whole run.
    """
    if all(backend.fork for backend in backends):
        return cases
    candidates = _candidates(cases, lambda first: bool(first.expect.error))
    late = array("q", (place for place, case in candidates if case.expect.error))
    if not late or late[0] == len(cases) - len(late):
        return cases
    rest = array("q", itertools.filterfalse(set(late).__contains__, range(len(cases))))
    return Reordered(cases, (rest, late), rest + late)


def with_ids(cases: Sequence[Case], ids: Collection[str]) -> Iterator[Case]:
    families = set(map(_family, ids))
    candidates = _candidates(cases, lambda first: _family(first.id) in families) if ids else ()
    return (case for _, case in candidates if case.id in ids)


def _candidates(
    cases: Sequence[Case], may_hold: Callable[[Case], bool]
) -> Iterator[tuple[int, Case]]:
    """A large matrix is expanded only if its first point says that it may hold what is sought."""
    start = 0
    for block in cases.blocks if isinstance(cases, Cases) else [cases]:
        if not isinstance(block, Points) or may_hold(block[0]):
            yield from enumerate(block, start)
        start += len(block)


def _family(case: str) -> str:
    return case.partition("[")[0]
