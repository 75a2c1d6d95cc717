"""Whether a case could tell a wrong kernel from a right one."""

import numpy as np

from conformance.cover.calls import MOST_ELEMENTS
from conformance.errors import UsageError
from conformance.judge.question import Answers
from conformance.ops.operator import Invalid, Operator, Unjudged
from conformance.ops.tiles import Width, parts
from conformance.runner.prepared_case import PreparedCase
from conformance.values import Case

WIDEST = 1 / 8  # of an interval's radius, against the largest result
FINITE = 1 / 3  # the least share of a result


def answers(case: Case, op: Operator) -> list[Answers]:
    """Forward, then backward. There are none if the definition leaves any of it open."""
    try:
        prepared = PreparedCase(case, op)
        expected = prepared.expected
        if expected.answers is None or expected.optional or expected.open_because:
            return []
        if prepared.elements > 2 * MOST_ELEMENTS:  # its data may decide its size
            return []
        if not case.grad:
            return [expected.answers]
        return [expected.answers, prepared.gradient.allowed()] if prepared.gradient else []
    except (Invalid, Unjudged, UsageError):
        return []


def is_narrow(found: Answers) -> bool:
    for allowed in found.values():
        width = Width()
        for _, part in parts(allowed):
            width.note(part)
        if width.radius > WIDEST * width.scale:
            return False
    return True


@np.errstate(all="ignore")
def is_telling(found: Answers) -> bool:
    """Results that are mostly NaN or infinite, or all alike, would hide most faults."""
    values = [each.value.ravel() for each in found.values()]
    if any(np.isfinite(each).sum() < FINITE * each.size for each in values):
        return False
    return any(
        (each != each[0]).any() if each.size > 2 else each.any() or each.dtype == bool
        for each in values
    )
