"""Reading a shipped ledger, but of its measurements only the rows that a run asks for.

A script writes those in one layout, so they can be found without parsing the rest. A file in any
other layout is read whole.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conformance.judge.entry import TEXTS
from conformance.judge.ledger import Ledger, read_ledger
from conformance.judge.measured import LazyRows, Row, read_row
from conformance.ops.registry import shipped_operators
from conformance.textfile import read_text
from conformance.yamlfile import read_documents

_CHECKS = "\n    checks:\n"
_ROWS = re.compile(
    r"(?:      - \{op: (\w+), .*\n(?: {8}.*\n)*)(?:      - \{op: \1, .*\n| {8}.*\n)*"
)


def read_shipped(path: Path) -> Ledger:
    head, *blocks = read_text(path).split(_CHECKS)
    split = list(map(_split, blocks))
    if blocks and all(not rest or rest.startswith("  - ") for _, rest in split):
        text = "\n".join([head, *(rest.removesuffix("\n") for _, rest in split)])
        ledger = read_ledger(path, shipped_operators(), text)
        if len(ledger.measurements) == len(split) and not ledger.entries:
            pairs = zip(ledger.measurements, split, strict=True)
            measurements = (replace(each, rows=_lazy(path, texts)) for each, (texts, _) in pairs)
            return replace(ledger, measurements=tuple(measurements))
    return read_ledger(path, shipped_operators())


def _split(block: str) -> tuple[dict[str, str], str]:
    """The text of each operator's rows, and what follows the rows."""
    texts: dict[str, str] = {}
    place = 0
    while match := _ROWS.match(block, place):
        texts[match[1]], place = texts.get(match[1], "") + match[0], match.end()
    return texts, block[place:]


def _lazy(path: Path, texts: dict[str, str]) -> LazyRows:
    def read(op: str) -> Sequence[Row]:
        if op not in texts:
            return ()
        (document,) = read_documents(path, "", TEXTS, text=f"checks:\n{texts[op]}")
        return tuple(map(read_row, document["checks"]))

    return LazyRows(texts, read)
