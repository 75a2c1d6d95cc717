"""The order in which cases run. A finished run's file has the order of the case files again."""

import itertools
from array import array
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.suite.lazy import Cases, Points
from conformance.values import Case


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


def in_running_order(
    cases: Sequence[Case], first: Collection[str], invalid_last: bool
) -> Sequence[Case]:
    """`first` holds ids. A worker that has answered an invalid call gets no valid one again, so
    with `invalid_last` one worker may serve the whole run.
    """
    if not (first or invalid_last):
        return cases
    early, late = array("q"), array("q")
    for place, case in _candidates(cases, {_family(each) for each in first}, invalid_last):
        if case.id in first:
            early.append(place)
        elif invalid_last and case.expect.error:
            late.append(place)
    if not (early or late):
        return cases
    rest = array("q", itertools.filterfalse({*early, *late}.__contains__, range(len(cases))))
    places = early + rest + late
    if all(place == each for place, each in enumerate(places)):
        return cases
    return Reordered(cases, (early, rest, late), places)


def _candidates(
    cases: Sequence[Case], families: Collection[str], invalid: bool
) -> Iterator[tuple[int, Case]]:
    """A large matrix is expanded only if its first point says that it may hold a case to move."""
    start = 0
    for block in cases.blocks if isinstance(cases, Cases) else [cases]:
        sample = block[0] if isinstance(block, Points) else None
        if not sample or _family(sample.id) in families or (invalid and sample.expect.error):
            yield from enumerate(block, start)
        start += len(block)


def _family(case: str) -> str:
    return case.partition("[")[0]
