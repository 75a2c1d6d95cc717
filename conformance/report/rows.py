"""A view's rows on a shelf, and the topics of their points."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

import numpy as np

from conformance.report.shelf import Picked, Shelf
from conformance.report.view import Point, Row, Status, Topic

_LARGEST = 2**60  # of a case's size


class Rows(Sequence[Row]):
    """They may be read many times. Each time a row and its points are copies."""

    def __init__(self, rows: Iterable[Row], statuses: Sequence[Status]) -> None:
        self.tally: Counter[Status] = Counter()
        self._statuses = statuses  # a status is equal only to itself, so its place is stored
        self._shelf: Shelf[tuple[Any, ...]] = Shelf()
        self._points = _Points(self)
        self._topics: dict[tuple[Any, ...], tuple[array[int], array[int]]] = {}  # points, sizes
        for row in rows:
            self._add(row)

    def _add(self, row: Row) -> None:
        for place, each in enumerate(row.points):
            key = row.column, each.status, each.blamed, each.name.title, each.name.variant
            points, sizes = self._topics.setdefault(key, (array("q"), array("q")))
            points.append(self._points.add(len(self), place))
            sizes.append(_size(each))
        number = self._statuses.index
        own = [vars(each) | {"status": number(each.status)} for each in row.points]
        self._shelf.append((row.column, number(row.status), row.sides, own, row.timings))
        self.tally[row.status] += 1

    def __len__(self) -> int:
        return len(self._shelf)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return Picked(self, range(len(self))[place])
        column, status, sides, own, timings = self._shelf[place]
        points = (Point(**each | {"status": self._statuses[each["status"]]}) for each in own)
        return Row(column, self._statuses[status], sides, tuple(points), timings)

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def topics(self) -> list[Topic]:
        """The worst status first, and then the largest."""
        topics = [Topic(key[0], self._smallest_first(*own)) for key, own in self._topics.items()]
        number = self._statuses.index
        return sorted(topics, key=lambda t: (number(t.first.status), -t.cases, t.first.name.title))

    def _smallest_first(self, points: Sequence[int], sizes: Sequence[int]) -> Sequence[Point]:
        """The first is the same in whatever order the cases came."""
        order = np.argsort(sizes, kind="stable")
        tied = takewhile(lambda k: sizes[k] == sizes[order[0]], order)
        first = min(tied, key=lambda k: self._points[points[k]].result.case)
        ranked = np.asarray(points)[np.r_[first, order[order != first]]]
        return Picked(self._points, array("q", ranked.tobytes()))


class _Points(Sequence[Point]):
    """Those of all rows, one after another."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows, self._row_of, self._place_of = rows, array("q"), array("q")

    def add(self, row: int, place: int) -> int:
        self._row_of.append(row)
        self._place_of.append(place)
        return len(self) - 1

    def __len__(self) -> int:
        return len(self._row_of)

    def __getitem__(self, number: Any) -> Any:
        return self._rows[self._row_of[number]].points[self._place_of[number]]


def _size(point: Point) -> int:
    """A case with a picture, if there is one, is the better example, and then a forward call."""
    drawn = bool(point.failure and point.failure.sample)
    size = sum(n for n in point.result.features.values() if type(n) is int)
    rank = 2 * (not drawn) + (point.aspect != "forward")
    return rank * _LARGEST + min(max(size, 0), _LARGEST - 1)
