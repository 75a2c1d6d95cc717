"""A ledger's measurements: what each check of each case came to, on one version and device."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any
from urllib.parse import quote

from conformance.yamlfile import Map, listed

DIGEST = 8  # characters of a case's
KEYS = ("backend", "version", "device", "entries", "checks")
ROW_KEYS = ("op", "check", "found", "why", "where", "cases")
Scope = Mapping[str, frozenset[str]]  # for each feature, the values that were seen


@dataclass(frozen=True)
class Row:
    """Cases of one operator and type whose check came to the same."""

    op: str
    check: str  # forward, gradient, or one beside the answer
    found: str  # pass, varies, refuses, open, unsupported, skipped, or a kind of failure
    why: tuple[str, ...] = ()  # the titles of the entries that excuse it, or why it is unsupported
    where: Scope = field(default_factory=dict, hash=False)
    cases: frozenset[str] = frozenset()

    def covers(self, features: Mapping[str, Any]) -> bool:
        return all(spelt(features.get(key)) in seen for key, seen in self.where.items())


class LazyRows:
    """Rows that are read when their operator is first asked for."""

    def __init__(self, operators: Iterable[str], read: Callable[[str], Sequence[Row]]) -> None:
        self._operators, self.of = list(operators), cache(read)

    def __iter__(self) -> Iterator[Row]:
        return (row for op in self._operators for row in self.of(op))


@dataclass(frozen=True)
class Measurement:
    backend: str  # none in a backend's own folder
    version: str
    device: str
    entries: frozenset[str]  # the titles of those that it binds
    rows: tuple[Row, ...] | LazyRows

    @cached_property
    def _by_case(self) -> dict[str, dict[str, dict[str, Row]]]:
        """By operator, once it is asked for; then by digest, and by check."""
        return {}

    def _of(self, op: str) -> Iterable[Row]:
        if isinstance(self.rows, LazyRows):
            return self.rows.of(op)
        return (row for row in self.rows if row.op == op)

    def of_case(self, op: str, digest: str) -> Mapping[str, Row]:
        if op not in self._by_case:
            found: dict[str, dict[str, Row]] = {}
            for row in self._of(op):
                for each in row.cases:
                    found.setdefault(each, {})[row.check] = row
            self._by_case[op] = found
        return self._by_case[op].get(digest[:DIGEST], {})

    def of_check(self, op: str, check: str) -> Iterable[Row]:
        return (row for row in self._of(op) if row.check == check)


def spelt(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else quote(str(value), safe="")


def read_measurement(stated: Map) -> Measurement:
    stated.allow(KEYS)
    rows = stated.get("checks") or []
    if not isinstance(rows, list) or not all(isinstance(each, Map) for each in rows):
        raise stated.error("checks", "`checks` must be a list of mappings, as `accept` writes it")
    backend, version, device = (_text(stated, key) for key in KEYS[:3])
    titles = frozenset(_texts(stated, "entries"))
    return Measurement(backend, version, device, titles, tuple(map(read_row, rows)))


def read_row(stated: Map) -> Row:
    stated.allow(ROW_KEYS)
    op, check, found = (_text(stated, key) for key in ROW_KEYS[:3])
    if not (op and check and found):
        raise stated.error(None, "a measured check needs `op`, `check` and `found`")
    pairs = [each.partition("=") for each in _text(stated, "where").split()]
    if not all(key and equals for key, equals, _ in pairs):
        raise stated.error("where", "`where` must be text such as `dtype=float32 rank=3|4`")
    cases = frozenset(_text(stated, "cases").split())
    if any(len(each) != DIGEST for each in cases):
        raise stated.error("cases", f"`cases` must be digests of {DIGEST} characters")
    where = {key: frozenset(values.split("|")) for key, _, values in pairs}
    return Row(op, check, found, _texts(stated, "why"), where, cases)


def _text(stated: Map, key: str) -> str:
    if not isinstance(text := stated.get(key) or "", str):
        raise stated.error(key, f"{key} must be one piece of text")
    return text


def _texts(stated: Map, key: str) -> tuple[str, ...]:
    texts = listed(stated.get(key) or [])
    if not all(isinstance(each, str) for each in texts):
        raise stated.error(key, f"{key} must be text or a list of texts")
    return tuple(texts)


def stated_measurement(measurement: Measurement) -> dict[str, Any]:
    """As a ledger states it."""
    stated = {
        **vars(measurement),
        "entries": sorted(measurement.entries),
        "checks": list(map(_stated_row, measurement.rows)),
    }
    return {key: stated[key] for key in KEYS if stated[key]}


def _stated_row(row: Row) -> dict[str, Any]:
    where = " ".join(f"{key}={'|'.join(sorted(row.where[key]))}" for key in sorted(row.where))
    stated = {
        **vars(row),
        "why": list(row.why),
        "where": where,
        "cases": " ".join(sorted(row.cases)),
    }
    return {key: stated[key] for key in ROW_KEYS if stated[key]}
