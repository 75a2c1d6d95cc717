"""Judging one Outcome, in the order refusal, shape, type, values."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from conformance.arrays import Array, fingerprint, flattened
from conformance.judge import declared
from conformance.judge.compare import Arrays, compare, fits, name_arrays
from conformance.judge.diagnose import Budget, CauseSets, diagnose, give_shape, reproduces
from conformance.judge.distance import apart
from conformance.judge.question import Answers, Question
from conformance.judge.sample import sample
from conformance.ops.operator import Invalid, Unjudged
from conformance.ops.tiles import Width, form
from conformance.values import CUT_SHORT, NOT_SOUGHT, STAGES, Failure, Outcome

# Ledgers hold on to these words.
OPTIONAL = "refuses an optional call: "
TOO_WIDE = "the interval is too wide to say anything of the result"
OTHER_VALUES = {
    "forward": "the same call again gave other bits",
    "gradient": "the same call again gave another gradient, outside the interval",
}


@dataclass(frozen=True)
class Expected:
    """What the definition says of a question: answers, a broken rule, or neither (left open).

    Answers with `open_because` are left open in part.
    """

    answers: Answers | None = None
    rule: str = ""
    optional: str | None = None
    error_class: str | None = None
    open_because: str = ""
    disputed: bool = False  # whether it is open because some hold it to be invalid


@dataclass
class Finding:
    """How a backend did on one question."""

    question: Question
    passed: list[str] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    unsupported: str = ""
    open_because: str = ""  # why the last check that it passed is no pass
    arrays: Arrays | None = None
    worst: float | None = None
    incident: str = ""
    declared_shape: tuple[int, ...] | None = None
    facts: Mapping[str, str] = field(default_factory=dict)
    outcome: Outcome | None = None
    answers: Answers | None = None  # those of `question`, which may follow the backend's reading
    varied: bool = False  # whether the same call again gave other bits
    again: tuple[Question, Arrays] | None = None  # those bits, which a cause should also give
    threads: int = 0  # with how many it was also asked
    threaded: "Finding | None" = None  # of that call, with the failures that need the threads

    def check_name(self, stage: str) -> str:
        return stage if self.question.dout is None else "gradient"

    @property
    def calls(self) -> "list[Finding]":
        return [self, self.threaded] if self.threaded else [self]

    def side_check(self, name: str) -> str:
        return name if self.question.dout is None else f"gradient-{name}"


def error_pin(error: str) -> str:
    """An error's first line, less what differs from run to run."""
    return re.sub(r"\b0x[0-9a-f]{6,}\b", "0x", error.strip().split("\n")[0].strip())


def examine(question: Question, expected: Expected, outcome: Outcome, seek: bool = True) -> Finding:
    """Without `seek`, the causes of a wrong output are sought only where a check needs them."""
    finding = Finding(question, incident=outcome.incident, facts=outcome.facts, outcome=outcome)
    refusal = finding.check_name("refusal")
    if outcome.status == "unsupported":
        finding.unsupported = error_pin(outcome.error)
    elif outcome.status == "refused" and expected.optional:
        finding.unsupported = OPTIONAL + expected.optional
    elif kind := _refusal_fault(expected, outcome):
        pin, hint = error_pin(outcome.error), ""
        if kind == "error-class":
            hint = f"should raise {expected.error_class}, not "
        failure = Failure(refusal, kind, hint + pin, pin, expected.rule, log=outcome.log)
        finding.failures.append(failure)
    elif expected.rule and outcome.status == "returned":
        finding.failures.append(_accepted(finding, expected.rule, outcome))
    elif expected.answers is None:
        finding.passed.append(refusal)
    else:
        _examine_answer(finding, expected, outcome)
    if refusal in finding.passed and (expected.answers is None or "values" in finding.passed):
        finding.open_because = expected.open_because or finding.open_because
    if seek:
        seek_causes(finding)
    return finding


def seek_causes(finding: Finding) -> None:
    finding.failures = [diagnosed(each, finding) for each in finding.failures]


def diagnosed(failure: Failure, finding: Finding, work: float = math.inf) -> Failure:
    """After a search for its causes, if that is still to be made."""
    if failure.diagnosis != NOT_SOUGHT:
        return failure
    question, answers, arrays = finding.question, finding.answers, finding.arrays
    assert answers is not None and arrays is not None
    budget = Budget(question, arrays, work)
    if sets := diagnose(question, answers, arrays, budget):
        return replace(with_causes(failure, finding, sets), diagnosis="")
    message = failure.message + "; memory was too short to try every cause" * question.cramped
    return replace(failure, message=message, diagnosis=CUT_SHORT * budget.ran_out)


def with_causes(failure: Failure, finding: Finding, sets: CauseSets) -> Failure:
    """Those that also reproduce a second output, if any do."""
    if finding.again:
        question, arrays = finding.again
        sets = tuple(each for each in sets if reproduces(question, each, arrays)) or sets
    return replace(failure, causes=sets[0], other_causes=sets[1:])


def _refusal_fault(expected: Expected, outcome: Outcome) -> str | None:
    if outcome.status != "refused":
        return None if outcome.status == "returned" else outcome.status
    if expected.answers is not None:
        return "rejected"
    return "error-class" if expected.error_class not in (None, *outcome.classes) else None


def _accepted(finding: Finding, rule: str, outcome: Outcome) -> Failure:
    text = finding.question.op.rules.get(rule, rule)
    message = f"answered a call that it must refuse: {text}"
    pin = fingerprint(returned_arrays(outcome))
    return Failure(finding.check_name("refusal"), "accepted", message, pin, rule)


def returned_arrays(outcome: Outcome) -> list[Array]:
    value = outcome.value
    items = list(flattened(value).values()) if isinstance(value, dict) else value
    items = items if isinstance(items, list) else [items]
    return [item for item in items if hasattr(item, "dtype")]


def _examine_answer(finding: Finding, expected: Expected, outcome: Outcome) -> None:
    assert expected.answers is not None
    question, answers = finding.question, expected.answers
    finding.arrays = arrays = name_arrays(question, answers, outcome.value)
    if arrays is None:
        message = f"the adapter must return an array for {', '.join(answers)}"
        finding.failures.append(Failure(finding.check_name("shape"), "type", message, message))
        return
    if expected.open_because:
        question, answers = _reading(question, answers, arrays)
    finding.question, finding.answers = _strictest(question, answers, arrays)
    failure, finding.worst = _failure(finding, finding.answers, arrays)
    unrepeatable = None
    if outcome.second:
        failure, unrepeatable = _repeated(finding, question, answers, failure, outcome.second)
    if failure:
        finding.failures.append(failure)
        finding.open_because = ""
    if question.dout is None:
        finding.passed += STAGES[: STAGES.index(failure.check)] if failure else STAGES
    elif not failure:
        finding.passed.append("gradient")
    if outcome.changed:
        message = f"wrote to its input {', '.join(outcome.changed)}"
        finding.failures.append(
            Failure(finding.side_check("inputs"), "changed-input", message, message)
        )
    if unrepeatable:
        check = finding.side_check("repeat")
        finding.failures.append(Failure(check, "unrepeatable", unrepeatable, unrepeatable))
    if question.dout is None and outcome.declared_shape is not None:
        _examine_declared(finding, answers, outcome.declared_shape)


def _is_formed(answers: Answers, arrays: Arrays) -> bool:
    return all(form(answers[name]) == (each.shape, each.dtype) for name, each in arrays.items())


def _reading(question: Question, answers: Answers, arrays: Arrays) -> tuple[Question, Answers]:
    """Of a disputed call, the reading that has the backend's shape."""
    for cause in () if _is_formed(answers, arrays) else question.op.readings:
        other = replace(question, call=replace(question.call, causes={cause: True}))
        try:
            if _is_formed(found := other.allowed(), arrays):
                return other, found
        except (Invalid, Unjudged):
            continue
    return question, answers


def has_chosen(question: Question, answers: Answers, arrays: Arrays) -> bool:
    """Whether these forward outputs settle a choice, which the rest must then agree with."""
    return _is_formed(answers, arrays) and bool(question.op.has_choice(question.call))


def _strictest(question: Question, answers: Answers, arrays: Arrays) -> tuple[Question, Answers]:
    """Several outputs are held to each other's choices."""
    if question.dout is None and len(answers) > 1 and has_chosen(question, answers, arrays):
        question = question.following(arrays)
        return question, question.allowed()
    if len(answers) > 1 and (returned := question.call.returned) and _is_formed(answers, arrays):
        question = question.following({**returned, **{f"d{k}": a for k, a in arrays.items()}})
        return question, question.allowed()
    return question, answers


def _examine_declared(finding: Finding, answers: Answers, shape: tuple[int, ...]) -> None:
    """A wrong shape that is declared and then returned is one failure, not two."""
    finding.declared_shape = shape
    name = next(iter(answers))
    right, returned = form(answers[name])[0], (finding.arrays or {})[name].shape
    if declared.admits(shape, right) or declared.admits(shape, returned):
        finding.passed.append(declared.KIND)
    else:
        message = f"declares {list(shape)}, should be {list(right)}"
        first, *others = give_shape(finding.question, shape) or [()]
        finding.failures.append(
            Failure(declared.KIND, declared.KIND, message, message, "", first, tuple(others))
        )


def _failure(
    finding: Finding, answers: Answers, arrays: Arrays
) -> tuple[Failure | None, float | None]:
    widths = {name: Width() for name in arrays}
    difference, worst = compare(answers, arrays, widths)
    if difference is None:
        if not finding.question.tolerance and any(each.says_nothing for each in widths.values()):
            finding.open_because = TOO_WIDE
        return None, worst
    check = finding.check_name(difference.kind)
    label = difference.output if len(answers) > 1 else ""
    if check == "gradient" and difference.kind != "values":
        label += f" {difference.kind}"
    name, index = difference.output, difference.index
    failure = Failure(
        check,
        check,
        f"{label} {difference.message}".strip(),
        fingerprint(arrays.values()),
        output=name,
        index=index,
        region=difference.region,
        errors=difference.errors,
        sample={} if index is None else sample(answers[name], arrays[name], index),
        diagnosis=NOT_SOUGHT * (difference.kind != "dtype"),
    )
    return failure, worst


def _repeated(
    finding: Finding, question: Question, answers: Answers, failure: Failure | None, again: Outcome
) -> tuple[Failure | None, str]:
    """The failure of both outputs together, and what is wrong with the second beyond that.

    Additions and racing stores may come in any order, so the second may be anything that the
    definition allows, or a cause of the first.
    """
    first, second = finding.arrays or {}, name_arrays(question, answers, again.value)
    if second is None:
        return failure, f"the same call again failed: {error_pin(again.error)}"
    finding.varied = fingerprint(second.values()) != fingerprint(first.values())
    own, allowed = _strictest(question, answers, second)
    if not finding.varied or fits(allowed, second):
        return failure, ""
    if failure:
        finding.again = own, second
        if apart(first, second, [answers]).get("close", True):
            return failure, ""
        failure = diagnosed(failure, finding)
        if failure.causes and reproduces(own, failure.causes, second):
            return failure, ""
    else:  # a cause that is barely visible shows in one call, and not in the next
        later = Finding(own, arrays=second, answers=allowed)
        found, worst = _failure(later, allowed, second)
        found = found and diagnosed(found, later)
        if found and any(reproduces(finding.question, each, first) for each in found.candidates):
            finding.question, finding.answers = own, allowed
            finding.arrays, finding.worst = second, worst
            return found, ""
    before, after = ([(a.shape, a.dtype) for a in each.values()] for each in (first, second))
    if before != after:
        return failure, "the same call again gave another shape or type"
    return failure, OTHER_VALUES[question.direction]
