"""Markdown tables, for the modules that generate a part of the manual."""

from collections.abc import Iterable, Sequence


def show(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The blank lines keep the table apart from the comments around it."""
    print()
    for row in (headers, ["---"] * len(headers), *rows):
        cells = (" ".join(str(cell).split()).replace("|", "\\|") for cell in row)
        print(f"| {' | '.join(cells)} |")
    print()


def code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)
