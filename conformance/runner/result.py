"""From a case's findings, and the ledgers, to its Result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from conformance import shipped
from conformance.arrays import fingerprint
from conformance.judge.checks import Finding
from conformance.judge.diagnose import admitting_algorithms
from conformance.judge.ratchet import Ratchet
from conformance.judge.triage import Triage
from conformance.runner.prepared_case import PreparedCase
from conformance.values import Failure, Result, Tolerance
from conformance.workers.backend import Backend


def result_of(
    prepared: PreparedCase,
    findings: list[Finding],
    backend: Backend,
    ratchet: Ratchet,
    coverage: bool = True,
    triage: Triage | None = None,
) -> Result:
    """`coverage`: whether to fail what the ledgers saw judged, and is now unsupported."""
    case, reason, incident = prepared.case, "", ""
    checks: dict[str, str] = {}
    facts: dict[str, str] = {}
    failures: list[Failure] = []
    worst, outputs = {}, {}
    for finding in findings:
        checks |= dict.fromkeys(finding.passed, "pass")
        if finding.open_because:
            checks["values" if "values" in finding.passed else finding.passed[0]] = "open"
        facts |= finding.facts
        reason = finding.unsupported or reason or finding.open_because
        incident = incident or finding.incident
        for call in finding.calls:
            for failure in call.failures:
                features = prepared.features
                excuse = partial(
                    ratchet.excuse,
                    finding=call,
                    case=case.id,
                    digest=prepared.digest,
                    features=features,
                )
                judged = (
                    triage.settle(failure, call, features, excuse) if triage else excuse(failure)
                )
                failures.append(hinted(judged, call))
        if finding.worst is not None:
            worst[finding.question.direction] = float(f"{min(finding.worst, 1e300):.4g}")
        if finding.arrays:
            outputs[finding.question.direction] = fingerprint(finding.arrays.values())
    verdict = "open" if findings[0].open_because else "pass" if checks else "unsupported"
    if len(findings) > 1 and findings[1].unsupported:
        checks["gradient"] = "unsupported"
    elif len(findings) == 1 and case.forward and not findings[0].unsupported and prepared.gradient:
        checks["gradient"], reason = "skipped", "the forward call gave no output of the right shape"
    result = Result(
        case.id,
        backend.name,
        case.op,
        prepared.digest,
        verdict,
        checks=checks,
        reason=reason,
        worst=worst,
        outputs=outputs,
        override=overrides(
            case.tolerance or backend.tolerance, backend, prepared.algorithms(backend)
        ),
        incident=incident,
        features=prepared.features,
        source=shipped.contract(case.source),
        facts=facts,
        origin=case.origin,
        threads=max(each.threads for each in findings),
        varied=tuple(
            each.question.direction for each in findings if any(c.varied for c in each.calls)
        ),
    )
    result = failing(result, failures)
    if coverage and findings[-1].unsupported:
        declared = any(limit.reason == reason for limit in backend.limits)
        result = failing(result, ratchet.losses(result, declared, bool(prepared.op.source)))
    mended = ratchet.mended(result)
    return replace(result, mended=mended) if mended else result


def hinted(failure: Failure, finding: Finding) -> Failure:
    """An algorithm is no cause: a wider bound admits an output, and does not reproduce it."""
    if failure.entries or failure.causes or failure.index is None or not finding.arrays:
        return failure
    if not (names := admitting_algorithms(finding.question, finding.arrays)):
        return failure
    hint = f"if the backend uses {' or '.join(names)}, declare that with the option `algorithms`"
    return replace(failure, message=f"{failure.message}; {hint}")


def failing(result: Result, more: list[Failure]) -> Result:
    if not more:
        return result
    failures = (*result.failures, *more)
    checks = {**result.checks, **{each.check: "known" if each.entries else "fail" for each in more}}
    first = min(failures, key=lambda each: bool(each.entries))
    verdict = "known" if first.entries else "fail"
    return replace(
        result,
        verdict=verdict,
        kind=first.kind,
        causes=first.causes,
        checks=checks,
        failures=failures,
    )


def overrides(tolerance: Tolerance | None, backend: Backend, algorithms: Sequence[str]) -> str:
    stated = {key: value for key, value in vars(tolerance).items() if value} if tolerance else {}
    if tolerance and not stated:
        stated = {"atol": 0}
    if backend.precision:
        stated["precision"] = backend.precision
    if algorithms:
        stated["algorithms"] = ",".join(algorithms)
    return " ".join(f"{key}={value}" for key, value in stated.items())
