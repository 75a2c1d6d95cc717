"""Deciding whether ledger entries excuse a failure."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from conformance.judge import declared
from conformance.judge.checks import OTHER_VALUES, Finding
from conformance.judge.diagnose import exhaust, give_shape
from conformance.judge.entry import Entry
from conformance.values import CONFIRMED, MISFITS, Failure, errors_agree

REPRODUCIBLE = ("shape", "values", "gradient")
PINNED_BY_OUTPUT = (*REPRODUCIBLE, "dtype", "accepted")
# In place of a digest, for an output whose last bits differ from run to run:
_ERRORS = re.compile("errors:N/N/N".replace("N", r"(-?\d+\.?\d*(?:e[-+]?\d+)?)"))


def in_scope(entry: Entry, case: str, features: Mapping[str, Any]) -> bool:
    return (
        (not entry.ops or features["op"] in entry.ops)
        and (not entry.cases or case in entry.cases or case.split("[")[0] in entry.cases)
        and all(key in features and features[key] in entry.where[key] for key in entry.where)
    )


def excuse(
    failure: Failure,
    finding: Finding,
    case: str,
    features: Mapping[str, Any],
    entries: Sequence[Entry],
) -> Failure:
    """The failure, with the entries that excuse it, if any do."""
    kinds = {failure.kind}
    if failure.pin in OTHER_VALUES.values():  # stray memory may differ from call to call
        kinds.add(finding.check_name("values"))
    scoped = [
        entry
        for entry in entries
        if entry.check in ("", failure.direction) and entry.needs in ("", failure.needs)
        if (not entry.kinds or kinds.intersection(entry.kinds)) and in_scope(entry, case, features)
    ]
    for entry in scoped:
        if pins(entry, failure, case):
            return replace(failure, entries=(entry.source,), stray=entry.is_stray(case))

    by_cause = {entry.cause: entry.source for entry in reversed(scoped) if entry.cause}
    if not by_cause or failure.kind not in (*REPRODUCIBLE, declared.KIND) or not finding.arrays:
        return failure
    listed = [each for each in failure.candidates if by_cause.keys() >= set(each)]
    # The ledger's causes may reproduce the output together, though a smaller set does too.
    if not listed and failure.kind == declared.KIND:
        assert finding.declared_shape is not None
        listed = list(give_shape(finding.question, finding.declared_shape, by_cause))
    elif not listed:
        listed = list(exhaust(finding.question, finding.arrays, by_cause, len(by_cause)))
    if not listed:
        return failure
    excusing = tuple(by_cause[cause] for cause in listed[0])
    if failure.diagnosis and not failure.causes:
        failure = replace(failure, diagnosis=CONFIRMED)
    # Several sets may reproduce a tiny output. The ledger's is the one that the backend has.
    first, *others = sorted(failure.candidates or listed[:1], key=lambda each: each != listed[0])
    return replace(failure, entries=excusing, causes=first, other_causes=tuple(others))


def pins(entry: Entry, failure: Failure, case: str) -> bool:
    if entry.rule:
        return entry.rule == failure.rule and failure.kind in (entry.kinds or ("accepted",))
    if entry.is_stray(case) and failure.pin in OTHER_VALUES.values():
        return True
    if failure.kind not in PINNED_BY_OUTPUT:
        return _has_error(entry, failure.pin)
    if failure.kind in MISFITS and failure.kind in entry.kinds and entry.errors:
        return _has_error(entry, failure.message)
    if entry.is_stray(case):
        return bool(failure.region) or failure.kind == "accepted"  # only values have a region
    if failure.errors and (pinned := _ERRORS.fullmatch(entry.outputs.get(case, ""))):
        return errors_agree(failure.errors, map(float, pinned.groups()))
    return entry.outputs.get(case) == f"sha:{failure.pin}"


def _has_error(entry: Entry, text: str) -> bool:
    return any(_matches(error, " ".join(text.split())) for error in entry.errors)


def _matches(pattern: str, text: str) -> bool:
    r"""`*` stands for any text, and `\*` for a star."""
    first, *parts = (part.replace("\\*", "*") for part in re.split(r"(?<!\\)\*", pattern))
    if not parts:
        return text == first
    # Each part is taken where it first comes. A regular expression would try every later place too.
    start = len(first)
    for part in parts[:-1]:
        if (start := text.find(part, start)) < 0:
            return False
        start += len(part)
    return text.startswith(first) and text.endswith(parts[-1], start)


def may_crash(entries: Sequence[Entry], case: str, features: Mapping[str, Any], rule: str) -> bool:
    """Whether a ledger knows this case to corrupt memory, crash or not."""
    return any(
        "crash" in entry.kinds and entry.rule in ("", rule) and in_scope(entry, case, features)
        for entry in entries
        if not entry.needs  # such a case is sound by itself
    )
