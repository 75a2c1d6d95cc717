"""Cases that are built when they are asked for, so that a large matrix takes no memory."""

import itertools
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conformance.values import Case


@dataclass(frozen=True)
class Points(Sequence[Case]):
    """Points of one matrix, by their numbers."""

    build: Callable[[int], Case]
    numbers: Sequence[int]
    tags: frozenset[str]  # that any of them has

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(map(self.build, self.numbers[place]))
        return self.build(self.numbers[place])

    def __iter__(self) -> Iterator[Case]:
        return map(self.build, self.numbers)


class Cases(Sequence[Case]):
    """Lists of cases, and Points, end to end."""

    def __init__(self, blocks: Iterable[Sequence[Case]]) -> None:
        self.blocks = [block for block in blocks if block]
        self._starts = [0, *itertools.accumulate(map(len, self.blocks))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        place = range(len(self))[place]
        block = bisect_right(self._starts, place) - 1
        return self.blocks[block][place - self._starts[block]]

    def __iter__(self) -> Iterator[Case]:
        return itertools.chain.from_iterable(self.blocks)


def kept(cases: Sequence[Case], wanted: Callable[[Case], object], tag: str = "") -> Sequence[Case]:
    """The cases that are wanted. Given a `tag`, those without it all are."""
    if isinstance(cases, Cases):
        return Cases(kept(block, wanted, tag) for block in cases.blocks)
    if not isinstance(cases, Points):
        return list(filter(wanted, cases))
    if tag and tag not in cases.tags:
        return cases
    return replace(cases, numbers=array("q", itertools.compress(cases.numbers, map(wanted, cases))))
