"""Users' text made safe to print, and fitted to a terminal of 100 columns."""

import textwrap
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from tabulate import tabulate

WIDTH, HEIGHT = 100, 24
HEADER_PADDING = 2  # that tabulate adds
MOST_LINES = 5


def printable(text: object) -> str:
    """Users' text on one line, with no character that a terminal would obey."""
    line = str(text)
    if line.isprintable():
        return line
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def width_of(line: str) -> int:
    wide = 0 if line.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in line)
    return len(line) + wide


def clipped(text: object, width: int) -> str:
    line = printable(text)
    if width_of(line) <= width:
        return line
    ends = list(accumulate(map(width_of, line[:width])))
    return line[: bisect_right(ends, width - 3)] + "..."


def table(rows: Sequence[Sequence[Any]], headers: Sequence[str]) -> str:
    align = ["right" if isinstance(cell, int) else "left" for cell in rows[0]]
    head, *cells = _fitted([[printable(cell) for cell in row] for row in (headers, *rows)])
    return tabulate(cells, head, disable_numparse=True, colalign=align)


def wrapped_table(rows: Sequence[Sequence[Any]], headers: Sequence[str]) -> str:
    """The last column takes as many lines as it needs."""
    columns = list(zip([f"{each}  " for each in headers], *rows, strict=True))[:-1]
    taken = sum(max(width_of(printable(cell)) for cell in column) + 2 for column in columns)
    room, lines = max(WIDTH - taken, WIDTH // 2), []
    for *cells, last in rows:
        text = printable(last)
        first, *rest = textwrap.wrap(text, room // (1 + (width_of(text) > len(text)))) or [""]
        lines += [[*cells, first], *([*[""] * len(cells), line] for line in rest)]
    return table(lines, headers)


def _fitted(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """The rows, header first, with the widest columns clipped until the table fits."""
    padding = [HEADER_PADDING] + [0] * (len(rows) - 1)
    widths = [
        max(width_of(cell) + pad for cell, pad in zip(column, padding, strict=True))
        for column in zip(*rows, strict=True)
    ]
    widths = [min(width, WIDTH) for width in widths]
    while sum(widths) + 2 * (len(widths) - 1) > WIDTH:
        widths[widths.index(max(widths))] -= 1
    return [
        [clipped(cell, width - pad) for cell, width in zip(row, widths, strict=True)]
        for row, pad in zip(rows, padding, strict=True)
    ]


def field(label: str, text: object) -> str:
    return textwrap.fill(
        printable(text),
        WIDTH,
        initial_indent=f"  {label:<8}",
        subsequent_indent=" " * 10,
        break_on_hyphens=False,
    )


def first_few(lines: Sequence[str]) -> list[str]:
    more = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], *[f"and {more} more"] * (more > 0)]
