"""What the page's script reads. Each case and each text is stored once, and then counted to."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from conformance.report.failures import explain_command
from conformance.report.layout import printable
from conformance.report.scope import Scopes
from conformance.report.sweep import lengths_of
from conformance.report.view import Point, Topic, View
from conformance.values import Result

EXTRA_EXAMPLES = 1000  # beyond the smallest of each topic, operator and check
LONGEST_MAP = 1024
MOST_VALUES = 16  # a feature with more is no row of the grid


class Numbering(dict[Any, int]):
    """Gives each thing its place in the order of first use."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


def _key(result: Result) -> tuple[str, str]:
    return result.case, result.digest


def page_data(view: View) -> dict[str, Any]:
    results = {_key(row.result): row.result for row in view.rows}
    places = {key: place for place, key in enumerate(results)}
    # A point may hold the old run's result, whose digest is not the row's.
    case_of = {case: place for (case, _), place in places.items()}
    statuses = {status: place for place, status in enumerate(view.statuses)}
    marks = {column: [" "] * len(places) for column in view.columns}
    for row in view.rows:
        marks[row.column][places[_key(row.result)]] = chr(ord("a") + statuses[row.status])

    texts, features, ops = Numbering(), Numbering(), Numbering()
    shown, scopes = set(_examples(view.topics)), Scopes(view.rows)
    keys = _feature_keys(list(results.values()))
    cases = [
        [
            printable(each.case),
            ops[each.op],
            [
                features[key, each.features[key]]
                for key in keys
                if each.features.get(key) is not None
            ],
        ]
        for each in results.values()
    ]
    topics = [
        {
            "column": list(view.columns).index(topic.column),
            "status": statuses[topic.first.status],
            "title": printable(topic.first.name.title),
            "text": printable(topic.first.name.text),
            "blamed": printable(topic.first.blamed),
            "scope": printable(scopes.of(topic)),
            "points": [
                [
                    places.get(_key(each.result), case_of[each.result.case]),
                    texts[each.aspect],
                    texts[each.detail],
                ]
                + ([_example(view, each)] if (number, place) in shown else [])
                for place, each in enumerate(topic.points)
            ],
        }
        for number, topic in enumerate(view.topics)
    ]
    return {
        "comparison": len(view.sides) > 1,
        "statuses": [[printable(each.label), each.tone] for each in view.statuses],
        "columns": [
            {
                "name": printable(column),
                "marks": "".join(marks[column]),
                "remarks": [
                    printable(f"{each.backend['name']}: {text}")
                    for each in profiles
                    for label, text in each.remarks
                    if label in ("note", "bounds")
                ],
            }
            for column, profiles in view.columns.items()
        ],
        "ops": list(map(printable, ops)),
        "keys": list(map(printable, keys)),
        "features": [[keys.index(key), _spelt(value)] for key, value in features],
        "cases": cases,
        "topics": topics,
        "texts": list(map(printable, texts)),
        "sweeps": _sweeps(list(results.values())),
    }


def _spelt(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else printable(value)


def _feature_keys(results: Sequence[Result]) -> list[str]:
    """The features that take a few plain values, those of the most cases first."""
    values: dict[str, set[Any]] = {}
    unfit = {"op"}
    sizes = Counter(each.op for each in results)
    for result in sorted(results, key=lambda each: -sizes[each.op]):
        for key, value in result.features.items():
            if isinstance(value, str | bool) or (key == "rank" and isinstance(value, int)):
                values.setdefault(key, set()).add(value)
            elif value is not None:
                unfit.add(key)
    keys = [key for key in values if key not in unfit and 1 < len(values[key]) <= MOST_VALUES]
    return sorted(keys, key=lambda key: all(isinstance(each, bool) for each in values[key]))


def _examples(topics: Sequence[Topic]) -> Iterator[tuple[int, int]]:
    """The points to show in full, by topic and place. All would make it ten times as large."""
    extras = []
    for number, topic in enumerate(topics):
        ranks: Counter[tuple[str, str]] = Counter()
        for place, point in (each for each in enumerate(topic.points) if each[1].failure):
            kind = point.result.op, point.aspect
            if ranks[kind]:
                extras.append((ranks[kind], (number, place)))
            else:
                yield number, place
            ranks[kind] += 1
    yield from (point for _, point in sorted(extras, key=lambda each: each[0])[:EXTRA_EXAMPLES])


def _example(view: View, point: Point) -> dict[str, Any]:
    assert point.failure
    return {
        "call": printable(point.result.call),
        "rerun": printable(explain_command(view.header_of(point), point.result, point.failure)),
        "region": printable(point.failure.region),
        "log": "\n".join(map(printable, point.failure.log.splitlines()[-12:])),
        "sample": point.failure.sample or None,
    }


def _sweeps(results: Sequence[Result]) -> list[tuple[str, list[int]]]:
    """For each mode, a flat list of input length, output length and case."""
    maps: dict[str, list[int]] = {}
    for place, result in enumerate(results):
        if (found := lengths_of(result.case)) and max(found[1:]) <= LONGEST_MAP:
            maps.setdefault(printable(found[0]), []).extend((*found[1:], place))
    return list(maps.items())
