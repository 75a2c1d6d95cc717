"""A view as CSV: a row for each case and backend, or pair of backends."""

import csv
import io
from collections.abc import Iterable, Iterator

from conformance.report import timings
from conformance.report.graphs import coverage_of, has_graphs
from conformance.report.layout import printable
from conformance.report.naming import Names
from conformance.report.phrases import cases
from conformance.report.profile import untested
from conformance.report.view import Point, View
from conformance.values import Result, Run

_SHARED = ("case", "op", "digest", "status", "cause", "detail")
_EACH = (
    *("backend", "version", "verdict", "kind", "causes", "checks", "worst", "reason", "limit"),
    *("override", "facts", "notes"),
)
_OF_GRAPHS = ("nodes", "coverage")  # only in a table that has a graph or a model


def render(view: View) -> Iterator[str]:
    for cells in _table(view):
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerow(cells)
        yield out.getvalue()


def _table(view: View) -> Iterator[Iterable[str]]:
    sides = list(map(_Side, view.sides.values()))
    keys = [*_EACH, *_OF_GRAPHS * has_graphs(view)]
    has_times = "a" in view.sides and bool((view.sides["a"].footer or {}).get("timings"))
    of_sides = [f"{role}_{key}".lstrip("_") for role in view.sides for key in keys]
    yield [*_SHARED, *of_sides, *timings.COLUMNS * has_times]
    for row in view.rows:
        result = row.result
        cells = [result.case, result.op, result.digest, row.status.label]
        cells.append(_joined(map(_cause, row.points)))
        cells.append(_joined(map(_detail, row.points)))
        for side, each in zip(sides, row.sides, strict=True):
            cells += side.cells(each)[: len(keys)] if each else [""] * len(keys)
        if has_times:
            cells += timings.cells_of(row.timings)
        yield map(_as_text, cells)


def _detail(point: Point) -> str:
    return point.detail and "gradient: " * (point.aspect == "gradient") + point.detail


def _cause(point: Point) -> str:
    return "gradient not judged: " * point.is_untested_gradient + point.name.title


class _Side:
    def __init__(self, run: Run) -> None:
        self.backends = {each["name"]: each for each in run.header["backends"]}
        self.reasons = untested(run)
        self.names = Names(run)

    def cells(self, result: Result) -> list[str]:
        backend = self.backends[result.backend]
        count = self.reasons[result.backend, result.reason]
        first = min(result.failures, key=lambda each: bool(each.entries), default=None)
        return [
            result.backend,
            backend.get("version", ""),
            result.verdict,
            result.kind or "",
            " ".join(self.names.causes(result, first) if first else ()),
            " ".join(f"{check}={outcome}" for check, outcome in result.checks.items()),
            str(max(result.worst.values(), default="")),
            result.reason,
            f"declared, {cases(count)}" if result.reason in backend["limits"] else "",
            result.override,
            _joined(f"{key} {fact}" for key, fact in result.facts.items()),
            _joined(backend["notes"]),
            _joined(result.nodes),
            coverage_of(result),
        ]


def _joined(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, texts)))


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that opens with one of these as a formula, unless a quote leads."""
    text = printable(cell)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
