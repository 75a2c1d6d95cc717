"""A run's results on a shelf, in any order and by backend."""

import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from conformance.report.counts import Counts, has_screen
from conformance.report.shelf import Shelf
from conformance.values import Result


class Stored(Sequence[Result]):
    """The results at these `places` of the shelf."""

    def __init__(self, shelf: Shelf[Result], places: Sequence[int]) -> None:
        self._shelf, self._places = shelf, places

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return Stored(self._shelf, self._places[place])
        return self._shelf[self._places[place]]

    def __iter__(self) -> Iterator[Result]:
        return map(self._shelf.__getitem__, self._places)

    @cached_property
    def counts(self) -> Counts:
        counts = Counts()
        for each in self:
            counts.add(_slim(each) if each.verdict == "fail" and not has_screen(each) else each)
        return counts

    def by_backend(self) -> dict[str, "Stored"]:
        found: dict[str, array[int]] = {}
        for place, each in zip(self._places, self, strict=True):
            found.setdefault(each.backend, array("q")).append(place)
        return {name: Stored(self._shelf, places) for name, places in found.items()}


def stored(results: Iterable[Result]) -> Stored:
    if isinstance(results, Stored):
        return results
    shelf: Shelf[Result] = Shelf()
    for each in results:
        shelf.append(each)
    return Stored(shelf, range(len(shelf)))


def _slim(result: Result) -> Result:
    """The counts keep it in memory, as those of `run` do: with no pictures, and shared keys."""
    return replace(
        result,
        failures=tuple(replace(each, sample={}) for each in result.failures),
        features={sys.intern(key): value for key, value in result.features.items()},
    )
