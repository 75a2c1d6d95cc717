"""What a run, a diff and a regression have in common, and what every format renders."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from conformance.report.origins import origin_line
from conformance.values import Failure, Result, Run


@dataclass(frozen=True, eq=False)  # a label may hold a backend's name, which may be any word
class Status:
    """`tone` is fail (it fails the gate), known, note, pass or skip."""

    label: str
    tone: str


@dataclass(frozen=True)
class Name:
    """Why a point is as it is. Points with one title and one `variant` form a topic."""

    title: str
    text: str = ""
    variant: str = ""


@dataclass(frozen=True)
class Point:
    """One thing to be said of one check of a case.

    With a skip tone it tells what was not judged: the gradient alone, if that is its `aspect`.
    """

    status: Status
    aspect: str
    name: Name
    detail: str
    result: Result
    failure: Failure | None = None
    side: int = 0  # which of the view's runs `result` is from
    blamed: str = ""  # in a diff: the backend that this is about

    @property
    def is_untested_gradient(self) -> bool:
        return self.aspect == "gradient" and self.status.tone == "skip"


@dataclass(frozen=True)
class Row:
    """One case on one backend, or on one pair of them."""

    column: str
    status: Status
    sides: tuple[Result | None, ...]
    points: tuple[Point, ...] = ()
    timings: Sequence[Mapping[str, Any]] = ()  # of `diff --time`, as the run file has them

    @property
    def result(self) -> Result:
        return next(each for each in reversed(self.sides) if each)


@dataclass(frozen=True)
class Topic:
    """Points with one cause, the smallest case first."""

    column: str
    points: Sequence[Point]

    @cached_property
    def first(self) -> Point:
        return self.points[0]

    @cached_property
    def cases(self) -> int:
        return count_cases(self.points)

    @cached_property
    def checks(self) -> str:
        return ", ".join(sorted({point.aspect for point in self.points}))


@dataclass(frozen=True)
class Table:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]
    # On a terminal:
    lines: int = 1  # that a cell may take
    most: int = 18  # rows; with its heading and a conclusion, so many fit 24 lines
    minor: bool = False  # whether its first rows are enough for a comment on a pull request


@dataclass(frozen=True)
class Profile:
    """A backend, and all that qualifies its results."""

    title: str
    backend: Mapping[str, Any]
    remarks: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class View:
    title: str
    conclusion: str
    exit: int
    sides: Mapping[str, Run]  # by role: "" alone, "a" and "b", or "old" and "new"
    columns: Mapping[str, Sequence[Profile]]
    statuses: Sequence[Status]  # the worst first
    rows: Sequence[Row]
    topics: Sequence[Topic]
    tables: Sequence[Table]
    warnings: Sequence[str] = ()

    @property
    def profiles(self) -> list[Profile]:
        return [profile for profiles in self.columns.values() for profile in profiles]

    @property
    def origin(self) -> str:
        """The share of a model that was judged; of a regression, in the new run."""
        return origin_line(list(self.sides.values())[-1])

    def header_of(self, point: Point) -> Mapping[str, Any]:
        return list(self.sides.values())[point.side].header


def count_cases(points: Iterable[Point]) -> int:
    """By the hashes of their ids, which take a twentieth of the memory."""
    return len(np.unique(np.fromiter((hash(each.result.case) for each in points), np.int64)))


def worst(points: Iterable[Point], statuses: Sequence[Status], usual: Status) -> Status:
    return min([usual, *(point.status for point in points)], key=statuses.index)
