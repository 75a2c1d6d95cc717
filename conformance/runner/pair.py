"""Judging a case on two backends, and holding their outputs against each other."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from conformance.arrays import fingerprint
from conformance.judge.checks import Finding, returned_arrays, seek_causes
from conformance.judge.distance import apart
from conformance.runner.backend_session import BackendSession
from conformance.runner.prepared_case import PreparedCase
from conformance.values import Result


def judge_pair(
    prepared: PreparedCase, sessions: Sequence[BackendSession], examined: Iterable[list[Finding]]
) -> list[Result]:
    findings = list(examined)
    versus: dict[str, dict[str, Any]] = {}
    # Each is asked forward first, so findings in the same place answer the same question.
    for pair in zip(*findings, strict=False):
        if found := _versus(pair):
            if not found["close"] and versus.get("forward", {}).get("open"):
                found["open"] = True  # each gradient follows its own forward result
            versus[pair[0].question.direction] = found
        # Of outputs that differ, a shared cause decides whether they are wrong alike.
        compared = [pair] * (not found.get("close", True)) + [[each.threaded for each in pair]]
        for calls in (own for own in compared if all(each and each.failures for each in own)):
            for finding in filter(None, calls):
                seek_causes(finding)
    a, b = (
        session.conclude(prepared, own) for session, own in zip(sessions, findings, strict=True)
    )
    return [a, replace(b, versus=versus)]


def _versus(pair: Sequence[Finding]) -> dict[str, Any]:
    a, b = pair
    found: dict[str, Any] = {}
    if a.arrays and b.arrays:
        found = apart(a.arrays, b.arrays, [each.answers for each in pair if each.answers])
    elif all(map(_has_no_right_answer, pair)) and (one := _answer(a)) != (other := _answer(b)):
        found = {"close": False, "message": f"{one} against {other}"}
    if found and not found["close"] and a.open_because and b.open_because:
        found["open"] = True
    return found


def _has_no_right_answer(finding: Finding) -> bool:
    """Whether it is of a call that is left open, or that it should have refused."""
    return bool(finding.open_because) or any(each.kind == "accepted" for each in finding.failures)


def _answer(finding: Finding) -> str:
    assert finding.outcome
    arrays = returned_arrays(finding.outcome)[:1]  # further outputs may be left out
    return f"shape {list(arrays[0].shape)}, digest {fingerprint(arrays)}" if arrays else "a refusal"
