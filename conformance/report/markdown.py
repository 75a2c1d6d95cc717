"""A view as GitHub's Markdown, short enough for a comment on a pull request."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from conformance.report.failures import explain_command
from conformance.report.graphs import graph_tables
from conformance.report.layout import clipped
from conformance.report.view import Profile, Table, View

LIMIT = 65_536  # characters in a comment; held in bytes, of which there are never fewer
WIDEST_CELL = 400
MOST_ROWS, MOST_COLUMNS = 2000, 32
MOST_EXAMPLES = 10
MOST_MINOR = 15


@lru_cache(maxsize=2**14, typed=True)  # the text is made several times, until it fits
def escaped(text: object) -> str:
    """Text that GitHub shows as it is, and that mentions no person or issue."""
    line = html.escape(clipped(text, WIDEST_CELL), quote=False)
    line = re.sub(r"[\\`*\[|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", line)
    return re.sub(r"(?<!\w)@(?=\w)|#(?=\d)", r"\g<0>&#8203;", line)


def table(stated: Table, most: int | None = None, level: int = 3) -> str:
    """Nothing when it has no rows."""
    if not stated.rows:
        return ""
    cut = ["..."] * (len(stated.headers) > MOST_COLUMNS)

    def line(cells: Sequence[Any]) -> str:
        return "| " + " | ".join([*map(escaped, cells[:MOST_COLUMNS]), *cut]) + " |"

    rule = ["--:" if isinstance(cell, int) else "---" for cell in stated.rows[0]]
    shown = stated.rows[:most]
    lines = [f"{'#' * level} {escaped(stated.title)}", ""]
    if shown:
        lines += [line(stated.headers), line(rule).replace("...", "---"), *map(line, shown), ""]
    if rest := len(stated.rows) - len(shown):
        said = f"{rest} more rows are" if rest > 1 else "One more row is"
        lines += [f"{said} left out; the HTML and CSV reports have all.", ""]
    return "\n".join(lines[:-1])


def about(profiles: Sequence[Profile]) -> Table:
    """Notes come first, so that they are the last to be left out."""
    rows = [[each.title, *remark] for each in profiles for remark in each.remarks or [("", "")]]
    rows.sort(key=lambda row: row[1] == "limit")
    return Table("Backends", ["backend", "", "remark"], rows)


def _examples(view: View) -> Table:
    points = [topic.first for topic in view.topics if topic.first.status.tone == "fail"]
    rows = [
        [
            each.name.title,
            each.result.case,
            each.detail,
            explain_command(view.header_of(each), each.result, each.failure)
            if each.failure
            else "",
        ]
        for each in points[:MOST_EXAMPLES]
    ]
    return Table("The smallest cases", ["cause", "case", "seen", "rerun"], rows)


def render(view: View) -> str:
    opening = [f"## {escaped(view.title)}", f"**{escaped(view.conclusion)}**", escaped(view.origin)]
    warnings = Table("Warnings", ["warning"], [[each] for each in view.warnings])
    backends, tables = about(view.profiles), [*graph_tables(view), *view.tables, _examples(view)]
    tables.sort(key=lambda each: each.minor)

    def text(most: int, most_backends: int) -> str:
        parts = [table(warnings, min(most, MOST_EXAMPLES))]
        parts += [table(each, min(most, MOST_MINOR) if each.minor else most) for each in tables]
        parts.append(table(backends, most_backends))
        return "\n\n".join(filter(None, [*opening, *parts])) + "\n"

    def largest(render: Callable[[int], str], rows: int, limit: int) -> int:
        """The most rows with which the text stays within the limit."""
        counts = range(1, min(rows, MOST_ROWS) + 1)
        return bisect_right(counts, limit, key=lambda count: len(render(count).encode()))

    # What qualifies a backend has first claim on half the room, and then on what is left over.
    claimed = largest(lambda count: table(backends, count), len(backends.rows), LIMIT // 2)
    longest = max(len(each.rows) for each in [warnings, *tables])
    most = largest(lambda count: text(count, claimed), longest, LIMIT)
    return text(most, largest(lambda count: text(most, count), len(backends.rows), LIMIT))
