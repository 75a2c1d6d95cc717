"""A view as CSV: a row for each case and backend, or pair of backends."""

import csv
import io
from collections import Counter
from collections.abc import Iterable

from conformance.report import timings
from conformance.report.graphs import coverage_of
from conformance.report.layout import printable
from conformance.report.phrases import cases
from conformance.report.view import View
from conformance.values import Result, Run

_SHARED = ("case", "op", "digest", "status", "cause", "detail")
_EACH = (
    *("backend", "version", "verdict", "kind", "causes", "checks", "worst", "reason", "limit"),
    *("override", "facts", "notes"),
)
_OF_GRAPHS = ("nodes", "coverage")  # only in a table that has a graph or a model


def render(view: View) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    sides = list(map(_Side, view.sides.values()))
    has_graphs = any(each and each.coverage for row in view.rows for each in row.sides)
    keys = [*_EACH, *_OF_GRAPHS * has_graphs]
    has_times = any(row.timings for row in view.rows)
    of_sides = [f"{role}_{key}".lstrip("_") for role in view.sides for key in keys]
    writer.writerow([*_SHARED, *of_sides, *timings.COLUMNS * has_times])
    for row in view.rows:
        result = row.result
        cells = [result.case, result.op, result.digest, row.status.label]
        cells.append(_joined(point.name.title for point in row.points))
        cells.append(_joined(point.detail for point in row.points))
        for side, each in zip(sides, row.sides, strict=True):
            cells += side.cells(each)[: len(keys)] if each else [""] * len(keys)
        if has_times:
            cells += timings.cells_of(row.timings)
        writer.writerow(map(_as_text, cells))
    return out.getvalue()


class _Side:
    def __init__(self, run: Run) -> None:
        self.backends = {each["name"]: each for each in run.header["backends"]}
        self.reasons = Counter((each.backend, each.reason) for each in run.results)

    def cells(self, result: Result) -> list[str]:
        backend = self.backends[result.backend]
        count = self.reasons[result.backend, result.reason]
        return [
            result.backend,
            backend.get("version", ""),
            result.verdict,
            result.kind or "",
            " ".join(result.causes),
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
