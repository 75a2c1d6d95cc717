"""Judging a case on two backends, and holding their outputs against each other."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from conformance.arrays import fingerprint
from conformance.judge.apart import apart
from conformance.judge.checks import Finding, returned_arrays
from conformance.runner.bench import Bench
from conformance.runner.trial import Trial
from conformance.values import Result


def judge_pair(
    trial: Trial, benches: Sequence[Bench], examined: Iterable[list[Finding]]
) -> list[Result]:
    findings = list(examined)
    a, b = (bench.conclude(trial, own) for bench, own in zip(benches, findings, strict=True))
    versus = {}
    # Each is asked forward first, so findings in the same place answer the same question.
    for pair in zip(*findings, strict=False):
        if found := _versus(trial, benches, pair):
            versus[pair[0].question.direction] = found
    return [a, replace(b, versus=versus)]


def _versus(trial: Trial, benches: Sequence[Bench], pair: Sequence[Finding]) -> dict[str, Any]:
    a, b = pair
    if a.arrays and b.arrays:
        posed = (trial.posed(a.question, bench.backend)[1] for bench in benches)
        return apart(a.arrays, b.arrays, [each.answers for each in posed if each.answers])
    if trial.expected.open_because and a.passed and b.passed:
        one, other = map(_answer, pair)
        if one != other:
            return {"close": False, "open": True, "message": f"{one} against {other}"}
    return {}


def _answer(finding: Finding) -> str:
    assert finding.outcome
    arrays = returned_arrays(finding.outcome)[:1]  # further outputs may be left out
    return f"shape {list(arrays[0].shape)}, digest {fingerprint(arrays)}" if arrays else "a refusal"
