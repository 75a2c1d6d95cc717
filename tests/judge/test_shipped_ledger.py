"""A shipped ledger's rows are read by operator, and are those of the whole file."""

from dataclasses import replace

import pytest
from support import OPERATORS

from conformance import shipped
from conformance.judge.ledger import read_ledger
from conformance.judge.measured import LazyRows
from conformance.judge.shipped_ledger import read_shipped

MEASURED = sorted(shipped.BACKENDS.glob("*/ledgers/measured.yaml"))
ROW = "      - {op: abs, check: forward, found: pass, cases: 01234567}\n"
ENTRY = "{op: abs, kind: rejected, error: ValueError, reason: It does.}"
USUAL = f"measured:\n  - version: 1.0.0\n    checks:\n{ROW}"


def in_full(ledger):
    measurements = (replace(each, rows=tuple(each.rows)) for each in ledger.measurements)
    return replace(ledger, measurements=tuple(measurements))


@pytest.mark.parametrize("path", MEASURED, ids=lambda path: path.parts[-3])
def test_it_is_read_lazily_and_the_same(path):
    ledger = read_shipped(path)
    assert {type(each.rows) for each in ledger.measurements} == {LazyRows}
    assert in_full(ledger) == read_ledger(path, OPERATORS)


@pytest.mark.parametrize(
    "text",
    [
        f"{USUAL}      - {{check: gradient, op: abs, found: pass}}\n{ROW}",
        f"{USUAL}      # a remark\n{ROW.replace('abs', 'neg')}",
        f"{USUAL}    device: cpu\n",
        f"{USUAL}  - version: 2.0.0\n",
        f"{USUAL}  - version: 2.0.0\n    checks:\n{ROW}known: [{ENTRY}]\n",
        USUAL.rstrip(),
    ],
)
def test_another_layout_is_read_the_same(tmp_path, text):
    (path := tmp_path / "measured.yaml").write_text(text)
    assert in_full(read_shipped(path)) == read_ledger(path, OPERATORS)
