"""A diff or a regression as text for a terminal, 100 columns wide."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from conformance.report.counts import has_screen
from conformance.report.failures import rerun_line
from conformance.report.layout import (
    HEADER_PADDING,
    WIDTH,
    clipped,
    field,
    first_few,
    printable,
    table,
    width_of,
)
from conformance.report.models import model_lines
from conformance.report.view import Table, View
from conformance.values import Result

MOST_EXAMPLES = 3
NARROWEST_LAST = 32


def render(view: View) -> str:
    # A diff ends in its main table, which is the first; a regression reads from the top.
    tables = view.tables[::-1] if "a" in view.sides else view.tables
    warnings = first_few(view.warnings)
    parts = [_backends(view), *_screens(view), *_examples(view), "\n".join(map(_filled, warnings))]
    parts += [*(_table(each) for each in tables if each.rows), _conclusion(view)]
    return "\n\n".join(filter(None, [*parts, view.origin])) + "\n"


def _filled(text: str) -> str:
    return textwrap.fill(printable(text), WIDTH, break_on_hyphens=False)


def _conclusion(view: View) -> str:
    """Its last sentence, which has the share that was judged, stays in one piece."""
    first, stop, last = view.conclusion.rpartition(". ")
    whole = _filled(view.conclusion)
    return (
        whole if whole.endswith(printable(last)) else f"{_filled(first + stop)}\n{printable(last)}"
    )


def _backends(view: View) -> str:
    return "\n".join(
        line
        for each in view.profiles
        for line in [printable(each.title), *(field(*remark) for remark in each.remarks)]
    )


def _screens(view: View) -> Iterator[str]:
    """In a diff, the answer on each model for each side."""
    for row in view.rows if "a" in view.sides else ():
        for each in filter(None, row.sides):
            if _has_screen(view, each):
                yield "\n".join(model_lines(view.sides["a"].header, each))


def _has_screen(view: View, result: Result) -> bool:
    return "a" in view.sides and has_screen(result)


def _examples(view: View) -> Iterator[str]:
    """The smallest case of the largest topics that fail the gate."""
    failing = [topic for topic in view.topics if topic.first.status.tone == "fail"]
    failing = [topic for topic in failing if not _has_screen(view, topic.first.result)]
    if "a" in view.sides:
        failing.sort(key=lambda topic: -topic.cases)
    for topic in failing[:MOST_EXAMPLES]:
        point = topic.first
        lines = [
            printable(f"{point.result.case}  {point.aspect}: {point.status.label}"),
            field("cause", clipped(f"{point.name.title}: {point.name.text}", 3 * WIDTH)),
        ]
        if point.detail != point.name.text:
            lines.append(field("seen", clipped(point.detail, 3 * WIDTH)))
        if point.failure:
            lines.append(rerun_line(view.header_of(point), point.result, point.failure))
        yield "\n".join(lines)


def _table(stated: Table) -> str:
    rows = [
        [cell if isinstance(cell, int) else printable(cell) for cell in row]
        for row in _shortened(stated)
    ]
    lines = list(_wrapped(rows, stated.headers, stated.lines))
    return f"{stated.title}:\n{table(lines, stated.headers)}"


def _shortened(stated: Table) -> Sequence[Sequence[Any]]:
    """The last rows are summed, so that the table is short and still accounts for every case.

    The column before `cases` names a row, and rows that agree in those before it are summed.
    """
    if len(stated.rows) <= stated.most or "cases" not in stated.headers:
        return stated.rows
    name = stated.headers.index("cases") - 1
    for kept in reversed(range(stated.most)):
        rest: dict[tuple[Any, ...], list[Sequence[Any]]] = {}
        for row in stated.rows[kept:]:
            rest.setdefault(tuple(row[:name]), []).append(row)
        if kept + len(rest) <= stated.most:
            break
    return [*stated.rows[:kept], *(_summed(rows, name) for rows in rest.values())]


def _summed(rows: Sequence[Sequence[Any]], name: int) -> Sequence[Any]:
    if len(rows) == 1:
        return rows[0]
    after = [""] * (len(rows[0]) - name - 2)
    if after:
        after[-1] = ", ".join(dict.fromkeys(row[name] for row in rows))
    return [*rows[0][:name], f"{len(rows)} more", sum(row[name + 1] for row in rows), *after]


def _wrapped(rows: Sequence[list[Any]], headers: Sequence[str], lines: int) -> Iterator[list[Any]]:
    """The last column takes the room that the others leave."""
    widths = [
        max(len(header) + HEADER_PADDING, *(width_of(str(row[k])) for row in rows))
        for k, header in enumerate(headers)
    ]
    *others, last = (min(width, WIDTH) for width in widths)
    room = WIDTH - 2 * len(others)
    while sum(others) + min(last, NARROWEST_LAST) > room:
        others[others.index(max(others))] -= 1
    widths = [*others, room - sum(others)]
    for row in rows:
        cells = [_lines(cell, width, lines) for cell, width in zip(row, widths, strict=True)]
        for k in range(max(map(len, cells))):
            yield [cell[k] if k < len(cell) else "" for cell in cells]


def _lines(cell: Any, width: int, most: int) -> list[Any]:
    if isinstance(cell, int):
        return [cell]
    if most == 1:
        return [clipped(cell, width)]
    return textwrap.wrap(
        cell, width, max_lines=most, placeholder=" ...", break_on_hyphens=False
    ) or [""]
