"""Whether a ledger lets a change through, from what a run file says of it."""

from collections.abc import Sequence

from conformance.judge.entry import Entry
from conformance.judge.excuse import in_scope, pins
from conformance.values import Failure, Result

LOST = ("unsupported", "missing")  # the kinds under which lost coverage is put to a ledger


def allowing(entries: Sequence[Entry], result: Result, now: Failure, was: Failure | None) -> str:
    """The reason of the entry that allows `now`, or nothing. The causes of `was` need no entry."""
    features = {**result.features, "op": result.op, "pattern": "+".join(now.operators)}
    scoped = [
        entry
        for entry in entries
        if entry.check in ("", now.direction) and in_scope(entry, result.case, features)
        if entry.needs in ("", now.needs)
        if now.kind in entry.kinds or not (entry.kinds or now.kind in LOST)
    ]
    for entry in scoped:
        if pins(entry, now, result.case):
            return entry.reason
    reasons = {entry.cause: entry.reason for entry in reversed(scoped) if entry.cause}
    earlier = (was.causes, *was.other_causes) if was else ((),)
    for causes in (now.causes, *now.other_causes):
        listed = [cause for cause in causes if cause in reasons]
        if listed and any(set(causes) <= {*listed, *before} for before in earlier):
            return reasons[listed[0]]
    return ""
