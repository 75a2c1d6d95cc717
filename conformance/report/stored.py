"""A run's results on a shelf, in any order and by backend."""

import sys
from array import array
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from conformance.report.counts import Counts, has_screen
from conformance.report.shelf import Picked, Shelf
from conformance.values import Result


class Stored(Picked[Result]):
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
        return {name: Stored(self._values, places) for name, places in found.items()}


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
