"""A backend's ledgers as a ratchet: worse than what was measured fails, and better is reported."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from conformance.judge.checks import OPTIONAL, Finding
from conformance.judge.entry import Entry, on_device
from conformance.judge.excuse import excuse, in_scope, may_crash
from conformance.judge.ledger import Ledger
from conformance.judge.measured import Measurement, Row
from conformance.values import DIRECTIONS, GRAPH, LOST, Failure, Result
from conformance.versions import recency

PASSED = ("pass", "refuses", "open")
COMPARED = ("varies", "values", "gradient", "unsupported")  # no earlier failure hid the values
NOT_ANSWERED = ("unsupported", "skipped", "rejected")


@dataclass(frozen=True)
class Layer:
    """Ledgers that were measured together: a file of the user's, or a backend's folder."""

    ledgers: Sequence[Ledger]
    borrowed: bool = False  # whether the backend only extends that folder
    shipped: bool = False
    extended: Sequence[Ledger] = ()  # whose entries its measurements stand for, in place of theirs


class Ratchet:
    """The nearest layer comes first. Its measurements also bind the entries of those after it."""

    def __init__(
        self, layers: Sequence[Layer], names: Sequence[str], facts: Mapping[str, str]
    ) -> None:
        self._layers = layers
        self._measured = [holding(layer, names, facts) for layer in layers]
        depths = {
            entry.source: (entry, depth)
            for depth, layer in enumerate(layers)
            for ledger in (*layer.ledgers, *layer.extended)
            for entry in ledger.entries_for(names, facts)
        }
        self.entries = [entry for entry, _ in depths.values()]
        self._depths = {source: depth for source, (_, depth) in depths.items()}
        self._titles = {entry.title for entry in self.entries}

    @cached_property
    def types_seen(self) -> Mapping[str, set[str]]:
        """For each title that is bound, the types in which it was measured, in any operator."""
        measurements = [each for layer in self._measured for each in layer]
        seen = {title: set[str]() for each in measurements for title in each.entries}
        for row in (row for each in measurements for row in each.rows):
            for title in seen.keys() & set(row.why):
                seen[title].update(row.where.get("dtype", ()))
        return {
            entry.title: seen[title]
            for entry in self.entries
            for title in (replace(entry, name="").title, entry.title)  # it may be named since
            if title in seen
        }

    def excuse(
        self,
        failure: Failure,
        finding: Finding,
        case: str,
        digest: str,
        features: Mapping[str, Any],
    ) -> Failure:
        """The failure, with the entries that excuse it, or with those that only fit it."""
        fitting = excuse(failure, finding, case, features, self.entries)
        if not fitting.entries:
            return fitting
        by_chance = may_crash(self.entries, case, features, failure.rule)

        def holds(entry: Entry) -> bool:
            return self._was_measured(entry, failure, digest, features, by_chance)

        if all(holds(entry) for entry in self.entries if entry.source in fitting.entries):
            return fitting
        found = excuse(failure, finding, case, features, list(filter(holds, self.entries)))
        return (
            found
            if found.entries
            else replace(fitting, entries=(), stray=False, unmeasured=fitting.entries)
        )

    def _was_measured(
        self,
        entry: Entry,
        failure: Failure,
        digest: str,
        features: Mapping[str, Any],
        by_chance: bool,
    ) -> bool:
        """Not if this very check passed. Else if the entry was seen with its type and features.

        What corrupts memory, or returns stray memory, may pass by chance.
        """
        if entry.outputs or entry.stray or entry.needs == "sequence":
            return True
        op, check = features["op"], failure.aspect
        above, title = self._measured[: self._depths[entry.source] + 1], entry.title
        if not any(title in each.entries for layer in above for each in layer):
            title = replace(entry, name="").title  # it may have got its name since
        layers = [[each for each in layer if title in each.entries] for layer in above]
        for layer in layers:
            if seen := [rows for each in layer if (rows := each.of_case(op, digest))]:
                found = {_found(rows, failure) for rows in seen}
                if found <= set(PASSED) and not by_chance:
                    return False
                if found - set(COMPARED):
                    return True  # once the first fault is mended, one behind it may show
                break
        return bool(entry.cases or not layers[-1]) or any(
            title in row.why and row.covers(features)
            for layer in layers
            for each in layer
            for row in each.of_check(op, check)
        )

    def passed(self, op: str, digest: str) -> bool:
        """Whether the forward call of this very case did, when it was last measured."""
        for layer in self._measured:
            if seen := [rows for each in layer if (rows := each.of_case(op, digest))]:
                return all("forward" in rows and rows["forward"].found in PASSED for rows in seen)
        return False

    def losses(self, result: Result, declared: bool, users: bool) -> list[Failure]:
        """The failure of a case or a gradient that is unsupported, if it was not so when measured.

        `declared`: whether a limit says so, as a backend may of one that it extends.
        `users`: whether the operator is a user's, which no shipped ledger has measured.
        """
        whole = result.gap == "forward"
        layers = [
            measured
            for layer, measured in zip(self._layers, self._measured, strict=True)
            if not (declared and layer.borrowed) and not (users and layer.shipped)
        ]
        for layer in layers:
            if any(cases := [each.of_case(result.op, result.digest) for each in layer]):
                checks = DIRECTIONS if whole else ["gradient"]
                if not all(_was_answered(rows, checks) for rows in cases):
                    return []
                return [_loss(result, "it was judged")]
        if result.op == GRAPH:  # one graph says nothing of another's operators
            return []
        rows = [
            row
            for layer in layers
            for each in layer
            for row in each.of_check(result.op, result.gap)
        ]
        like = [row for row in rows if row.where and row.covers(result.features)]
        gaps = [row.why[0] for row in like if row.found == "unsupported" and row.why]
        if (
            any(result.reason in row.why for row in rows)
            or not all(reason.startswith(OPTIONAL) for reason in gaps)
            or result.reason.startswith(OPTIONAL)
            or all(row.found in NOT_ANSWERED for row in like)
        ):
            return []
        return [_loss(result, "cases of its type and features were judged")]

    def mended(self, result: Result) -> tuple[str, ...]:
        """The titles of the entries that it needed when it was measured, and passes without."""
        for layer in self._measured:
            if layer and (rows := layer[0].of_case(result.op, result.digest)):
                titles = tuple(dict.fromkeys(self._mended(result, rows)))
                return titles if titles and not self._by_chance(result, rows) else ()
        return ()

    def _mended(self, result: Result, rows: Mapping[str, Row]) -> Iterator[str]:
        for check, row in rows.items():
            unseen = "sequence" in check or ("threads" in check and not result.threads)
            if row.why and row.found != "unsupported" and not (result.failures or unseen):
                direction = "gradient" if check.startswith("gradient") else "forward"
                if result.state(direction) == "pass":
                    yield from self._titles.intersection(row.why)

    def _by_chance(self, result: Result, rows: Mapping[str, Row]) -> bool:
        """Whether it read stray memory, or corrupted some, and so may pass with the bug there."""
        stray = (entry for entry in self.entries if entry.is_stray(result.case))
        if any(in_scope(entry, result.case, result.features) for entry in stray):
            return True
        answered = result.checks.keys() - {"refusal"}
        return bool(answered) and may_crash(self.entries, result.case, result.features, "")


def _found(rows: Mapping[str, Row], failure: Failure) -> str:
    """A check beside the answer has a row only where it failed."""
    if failure.aspect in rows:
        return rows[failure.aspect].found
    found = rows[failure.direction].found if failure.direction in rows else "unsupported"
    if found in ("values", "gradient"):
        return "skipped"  # what a wrong answer does when it is repeated is a matter of chance
    return "pass" if found == "varies" else found


def _was_answered(rows: Mapping[str, Row], checks: Sequence[str]) -> bool:
    return any(check in rows and rows[check].found not in NOT_ANSWERED for check in checks)


def _loss(result: Result, when: str) -> Failure:
    check = "coverage" if result.gap == "forward" else "gradient-coverage"
    message = f"coverage lost: {result.reason}; {when} when the ledger was measured"
    return Failure(check, LOST, message, result.reason)


def holding(layer: Layer, names: Sequence[str], facts: Mapping[str, str]) -> list[Measurement]:
    """That of this version or the newest before it; and the next, for a release between the two.

    A version before the first is held to that one, but for an old release of a shipped backend.
    """
    own = recency(facts.get("version"))
    found = sorted(
        (
            each
            for ledger in layer.ledgers
            for each in ledger.measurements
            if each.backend in ("", *names) and on_device(each.device, facts)
        ),
        key=lambda each: recency(each.version),
    )
    before = [each for each in found if not each.version or recency(each.version) <= own]
    after = [each for each in found if each not in before]
    if recency(before[-1].version) == own if before else layer.shipped:
        return before[-1:]
    return [*before[-1:], *after[:1]]
