"""What the page's script reads. Each case and each text is stored once, and then counted to."""

import json
import shlex
import statistics
from array import array
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from conformance.report.baseline import DIGEST
from conformance.report.failures import explain_command
from conformance.report.families import family_of
from conformance.report.layout import printable
from conformance.report.page.graphs import graphs_of
from conformance.report.page.statuses import described, gradient_status
from conformance.report.scope import Scopes
from conformance.report.shelf import Shelf
from conformance.report.sweep import lengths_of
from conformance.report.view import Point, Topic, View
from conformance.values import Result

EXTRA_EXAMPLES = 1000  # beyond the smallest of each topic, operator and check
LONGEST_MAP = 1024
MOST_VALUES = 16  # a feature with more gives the grid no rows
NO_MARK = b" "


class Numbering(dict[Any, int]):
    """Gives each thing its place in the order of first use."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


class _Cases:
    """The cases in the order of first use. Two that share an id differ in their digest."""

    def __init__(self) -> None:
        self.stored: Shelf[tuple[str, int, list[int]]] = Shelf()
        self.ops, self.features = Numbering(), Numbering()
        self.sweeps: dict[str, list[int]] = {}  # by mode: input length, output length, case, ...
        self._places: dict[str, int] = {}  # of the first case with each id
        self._digests = array("q")  # their hashes, by place
        self._namesakes: dict[tuple[str, int], int] = {}
        self._uses: Counter[str] = Counter()
        self._unfit: set[str] = {"grad"}  # gradients are counted by themselves

    def add(self, result: Result) -> int:
        place = self._places.setdefault(result.case, len(self.stored))
        digest = hash(result.digest[:DIGEST])
        if place < len(self.stored) and self._digests[place] != digest:
            place = self._namesakes.setdefault((result.case, digest), len(self.stored))
        if place == len(self.stored):
            self._digests.append(digest)
            features = list(self._numbered(result.features))
            self.stored.append((printable(result.case), self.ops[result.op], features))
            if (found := lengths_of(result.case)) and max(found[1:]) <= LONGEST_MAP:
                self.sweeps.setdefault(printable(found[0]), []).extend((*found[1:], place))
        return place

    def place(self, result: Result) -> int:
        """A point may hold the old run's result, whose digest is not the row's."""
        key = result.case, hash(result.digest[:DIGEST])
        return self._namesakes.get(key, self._places[result.case])

    def _numbered(self, features: Mapping[str, Any]) -> Iterator[int]:
        for key, value in features.items():
            if value is not None and key != "op":
                self._uses[key] += 1
                if not isinstance(value, str | bool) and key != "rank":
                    self._unfit.add(key)
                yield self.features[key, _spelt(value)]

    def keys(self) -> list[str]:
        """The features that take a few plain values, those of the most cases first."""
        values = Counter(key for key, _ in self.features if key not in self._unfit)
        return [key for key, _ in self._uses.most_common() if 1 < values[key] <= MOST_VALUES]


def _spelt(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def page_data(view: View) -> dict[str, Any]:
    cases, texts = _Cases(), Numbering()
    columns = {name: place for place, name in enumerate(view.columns)}
    letters = {status: ord("a") + place for place, status in enumerate(view.statuses)}
    marks = [(bytearray(), bytearray()) for _ in columns]
    graphs, timings = [], []
    for row in view.rows:
        at, column = cases.add(row.result), columns[row.column]
        for own, status in zip(
            marks[column], (row.status, gradient_status(view, row)), strict=True
        ):
            if status:
                own += NO_MARK * (at + 1 - len(own))
                own[at] = letters[status]
        where = {"at": at, "column": column}
        graphs += [where | each for each in graphs_of(view, row)]
        timings += [where | _timing(each) for each in row.timings]
    headers = [run.header for run in view.sides.values()]
    family, scopes, shown = family_of(*headers), Scopes(view.rows), _examples(view.topics)
    topics = [
        {
            "column": columns[topic.column],
            "status": view.statuses.index(topic.first.status),
            "title": printable(topic.first.name.title),
            "text": printable(topic.first.name.text),
            "variant": printable(topic.first.name.variant),
            "blamed": printable(topic.first.blamed),
            "scope": printable(scopes.of(topic)),
            # Four numbers for each: its case, check, message and command.
            "points": [
                number
                for each in topic.points
                for number in (
                    cases.place(each.result),
                    *map(texts.__getitem__, (each.aspect, each.detail, _command(view, each))),
                )
            ],
            "examples": {place: _example(topic.points[place]) for place in places},
        }
        for topic, places in zip(view.topics, shown, strict=True)
    ]
    return {
        "comparison": len(view.sides) > 1,
        "statuses": list(described(view.statuses)),
        "columns": [
            {
                "name": printable(column),
                "cases": own[0].ljust(len(cases.stored)).decode(),
                "gradients": own[1].ljust(len(cases.stored)).decode(),
                "remarks": [
                    printable(f"{each.backend['name']}: {text}")
                    for each in profiles
                    for label, text in each.remarks
                    if label in ("note", "bounds")
                ],
            }
            for (column, profiles), own in zip(view.columns.items(), marks, strict=True)
        ],
        "ops": [[printable(op), printable(family(op))] for op in cases.ops],
        "keys": list(map(printable, cases.keys())),
        "features": [list(map(printable, each)) for each in cases.features],
        "cases": cases.stored,
        "topics": topics,
        "texts": list(map(printable, texts)),
        "sweeps": list(cases.sweeps.items()),
        "graphs": graphs,
        "timings": timings,
        "timed": _timed(headers[0]),
    }


def _command(view: View, point: Point) -> str:
    """With `''` for the case's id where that is its third word, so that many cases share it."""
    if not point.failure:
        return ""
    command = explain_command(view.header_of(point), point.result, point.failure)
    start = f"conformance explain {shlex.quote(point.result.case)} "
    return (
        f"conformance explain '' {command[len(start) :]}" if command.startswith(start) else command
    )


def _examples(topics: Sequence[Topic]) -> list[list[int]]:
    """The points of each topic to show in full. All would make the page ten times as large."""
    shown: list[list[int]] = [[] for _ in topics]
    extras = []
    for number, topic in enumerate(topics):
        ranks: Counter[tuple[str, str]] = Counter()
        for place, point in enumerate(topic.points):
            if point.failure:
                kind = point.result.op, point.aspect
                if ranks[kind]:
                    extras.append((point.status.tone != "fail", ranks[kind], number, place))
                else:
                    shown[number].append(place)
                ranks[kind] += 1
    for *_, number, place in sorted(extras)[:EXTRA_EXAMPLES]:
        shown[number].append(place)
    return shown


def _example(point: Point) -> dict[str, Any]:
    assert point.failure
    found = {
        "call": printable(point.result.call),
        "region": printable(point.failure.region),
        "log": "\n".join(map(printable, point.failure.log.splitlines()[-12:])),
        "sample": point.failure.sample,
    }
    return {key: value for key, value in found.items() if value}


def _timed(header: Mapping[str, Any]) -> dict[str, Any] | None:
    if not ("timing" in header and "diff" in header):
        return None
    return {key: printable(header["diff"][key]) for key in "ab"} | {
        "limit": header["timing"]["slower"]
    }


def _timing(timing: Mapping[str, Any]) -> dict[str, Any]:
    found = {key: timing[key] for key in ("direction", "verdict")}
    if "reason" in timing:
        return found | {"reason": printable(timing["reason"])}
    found["seconds"] = list(map(statistics.median, timing["seconds"]))
    return found | {key: timing[key] for key in ("shapes", "ratio", "interval")}
