"""Judging cases that no file states."""

from dataclasses import dataclass, replace

from conformance.errors import BrokenOperator, UsageError
from conformance.judge.checks import Finding
from conformance.ops.operator import Draft
from conformance.ops.registry import Operators
from conformance.runner.backend_session import BackendSession
from conformance.runner.prepared_case import PreparedCase
from conformance.suite.cases import from_draft
from conformance.values import Case, Expect, Failure, Result


@dataclass(frozen=True)
class Probed:
    """A Result, with the arrays behind it."""

    prepared: PreparedCase
    findings: list[Finding]
    result: Result

    @property
    def case(self) -> Case:
        return self.prepared.case

    def finding_of(self, failure: Failure) -> Finding:
        found = next(each for each in self.findings if each.question.direction == failure.direction)
        return found.calls[-1 if failure.threads else 0]


def judge(prepared: PreparedCase, session: BackendSession) -> Probed:
    """A case that is unsupported is just that here, whatever a ledger saw."""
    findings = session.examine(prepared)
    return Probed(prepared, findings, session.conclude(prepared, findings, coverage=False))


def try_draft(
    draft: Draft, operators: Operators, session: BackendSession, name: str
) -> Probed | None:
    """Its result, with an error expected if the call is invalid. None if the draft is no case."""
    try:
        case = from_draft(draft, operators, name)
        prepared = PreparedCase(case, operators[case.op])
        error = (case.expect.error or True) if prepared.expected.rule else False
        prepared.case = replace(case, expect=Expect(error=error))
        prepared.check_file()
    except BrokenOperator:
        raise
    except UsageError:
        return None
    return judge(prepared, session)
