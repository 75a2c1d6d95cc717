"""A view's rows, with their results on a shelf, and the topics of their points."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

from conformance.report.shelf import Shelf
from conformance.report.view import Point, Row, Status, Topic
from conformance.values import Failure, Result

_LARGEST = 2**60  # of a case's size


class _ShelvedPoint(Point):
    """It holds what it shares with other points, and reads the rest from its row's record."""

    __slots__ = ("_place", "_record", "_shelf")
    _place: int
    _record: int
    _shelf: Shelf[Any]

    def __init__(self, **held: Any) -> None:
        for key, value in held.items():
            object.__setattr__(self, key, value)

    @property
    def detail(self) -> str:
        return self._shelf[self._record][1][self._place][0]

    @property
    def result(self) -> Result:
        return self._shelf[self._record][1][self._place][1]

    @property
    def failure(self) -> Failure | None:
        return self._shelf[self._record][1][self._place][2]


class Rows(Sequence[Row]):
    """They may be read many times. A row is then a copy, but its points are the same objects."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.tally: Counter[Status] = Counter()
        self._shelf: Shelf[Any] = Shelf()
        self._heads: list[tuple[str, Status]] = []
        self._points: list[Point] = []
        self._starts, self._sizes = array("q", [0]), array("q")
        self._shared: dict[Any, Any] = {}
        for row in rows:
            self._add(row)

    def _add(self, row: Row) -> None:
        record = len(self._shelf)
        own = [(each.detail, each.result, each.failure) for each in row.points]
        self._shelf.append((row.sides, own, row.timings))
        self._heads.append(self._share((row.column, row.status)))
        self.tally[row.status] += 1
        for place, each in enumerate(row.points):
            keys = ("status", "aspect", "name", "side", "blamed")
            held = {key: self._share(getattr(each, key)) for key in keys}
            self._points.append(
                _ShelvedPoint(**held, _shelf=self._shelf, _record=record, _place=place)
            )
            self._sizes.append(_size(each))
        self._starts.append(len(self._points))

    def _share(self, value: Any) -> Any:
        return self._shared.setdefault(value, value)

    def __len__(self) -> int:
        return len(self._heads)

    def __getitem__(self, place: Any) -> Any:
        place = range(len(self))[place]
        if isinstance(place, range):
            return [self[each] for each in place]
        sides, _, timings = self._shelf[place]
        points = tuple(self._points[self._starts[place] : self._starts[place + 1]])
        return Row(*self._heads[place], sides, points, timings)

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def topics(self, statuses: Sequence[Status]) -> list[Topic]:
        """The worst status first, and then the largest."""
        found: dict[tuple[Any, ...], array[int]] = {}
        for row, (column, _) in enumerate(self._heads):
            for place in range(self._starts[row], self._starts[row + 1]):
                each = self._points[place]
                found.setdefault((column, *_topic_of(each)), array("q")).append(place)
        topics = [Topic(key[0], self._smallest_first(places)) for key, places in found.items()]
        return sorted(
            topics, key=lambda t: (statuses.index(t.first.status), -t.cases, t.first.name.title)
        )

    def _smallest_first(self, places: Iterable[int]) -> tuple[Point, ...]:
        """The first is the same in whatever order the cases came."""
        ranked = sorted(places, key=self._sizes.__getitem__)
        tied = takewhile(lambda place: self._sizes[place] == self._sizes[ranked[0]], ranked)
        first = min(tied, key=lambda place: self._points[place].result.case)
        return (self._points[first], *(self._points[place] for place in ranked if place != first))


def _topic_of(point: Point) -> tuple[Status, str, str, str]:
    return point.status, point.blamed, point.name.title, point.name.variant


def _size(point: Point) -> int:
    """A case with a picture, if there is one, is the better example, and then a forward call."""
    drawn = bool(point.failure and point.failure.sample)
    size = sum(n for n in point.result.features.values() if type(n) is int)
    rank = 2 * (not drawn) + (point.aspect != "forward")
    return rank * _LARGEST + min(max(size, 0), _LARGEST - 1)
