"""The same call with several threads, held against what it gave with one."""

from dataclasses import replace

from conformance.arrays import fingerprint
from conformance.judge.checks import Finding, error_pin, returned_arrays, seek_causes
from conformance.judge.distance import apart
from conformance.values import Failure, Outcome


def repeats(first: Finding, outcome: Outcome) -> bool:
    """Whether the outcome holds nothing that the first call has not shown."""
    assert first.outcome
    if outcome.status != "returned" or outcome.second or outcome.first_try:
        return False
    before, now = (
        (fingerprint(returned_arrays(each)), each.changed, each.declared_shape)
        for each in (first.outcome, outcome)
    )
    return before == now


def needing_threads(second: Finding, first: Finding, threads: int) -> list[Failure]:
    """The second's failures that one thread does not show, as checks of their own."""
    assert first.arrays and first.answers
    rounding = apart(first.arrays, second.arrays or {}, [first.answers]).get("close", True)
    if second.failures and not all(each.region and rounding for each in first.failures):
        seek_causes(first)  # only a shared cause can show that the two are one fault
        seek_causes(second)
    failures = list(second.failures)
    if second.unsupported:  # but it took the call with one thread
        error = error_pin(second.unsupported)
        failures.append(Failure(second.check_name("refusal"), "rejected", error, error))

    def is_shown(failure: Failure) -> bool:
        return any(
            (each.check, each.kind) == (failure.check, failure.kind)
            and (
                each.pin == failure.pin
                or set(each.candidates) & set(failure.candidates)
                or (each.region and rounding)
            )
            for each in first.failures
        )

    return [with_threads(each, threads) for each in failures if not is_shown(each)]


def with_threads(failure: Failure, threads: int) -> Failure:
    return replace(failure, check=f"{failure.aspect}-threads", threads=threads)
