"""A result taken apart, so that two of them can be compared check by check."""

import re

from conformance.report.groups import COMPARED, without_numbers
from conformance.report.layout import first_few
from conformance.values import (
    CUT_SHORT,
    DIRECTIONS,
    JUDGED,
    LOST,
    MISFITS,
    Failure,
    Result,
    errors_agree,
)

LONGEST_GIST = 160
_PATH = re.compile(r"(?<!\w)(?<!\.\.)\.*(/[^\s/:]+){2,}")  # tried once in a row of dots


def failed(result: Result) -> dict[str, Failure]:
    """By aspect. Lost coverage is left out, since it says nothing of the answer."""
    found = dict.fromkeys(each.aspect for each in result.failures if each.kind != LOST)
    return {aspect: faults(result, aspect)[0] for aspect in found}


def faults(result: Result, aspect: str) -> list[Failure]:
    """Only a graph has more than one. Those that are new come first."""
    own = (each for each in result.failures if each.aspect == aspect and each.kind != LOST)
    return sorted(own, key=lambda each: bool(each.entries))


def same_nodes(one: Failure, other: Failure) -> bool:
    """Which nodes a lowered precision shows in is partly chance, so there its cause decides."""
    if one.nodes == other.nodes:
        return True
    return not set(one.nodes).isdisjoint(other.nodes) and share_a_cause(one, other)


def seen(failure: Failure) -> str:
    """Its message, after the nodes that it is about."""
    return ": ".join(filter(None, [named_nodes(failure), failure.message]))


def named_nodes(failure: Failure) -> str:
    pairs = zip(failure.nodes, failure.operators, strict=False)
    return ", ".join(first_few([f"{name} ({op})" for name, op in pairs]))


def was_judged(result: Result, aspect: str) -> bool:
    """A call that is left open is judged too, though only for a crash."""
    if aspect in DIRECTIONS:
        return result.state(aspect) in (*JUDGED, "open")
    if aspect in result.checks:
        return True
    # A check beside the answer is listed only when it fails, and most need an answer.
    gradient = aspect.startswith("gradient")
    if "sequence" in aspect:
        return was_judged(result, DIRECTIONS[gradient])
    return aspect != "declared-shape" and _answered(result, gradient)


def _answered(result: Result, gradient: bool) -> bool:
    if not gradient:
        return "shape" in result.checks
    failure = failed(result).get("gradient")
    return was_judged(result, "gradient") and (not failure or failure.kind == "gradient")


def aspects(*results: Result) -> list[str]:
    """All on which these results may differ."""
    return list(dict.fromkeys([*DIRECTIONS, *(name for each in results for name in failed(each))]))


def gist(error: str) -> str:
    """An error less its paths and numbers, which change while the bug stays."""
    return _PATH.sub("#", without_numbers(error))[:LONGEST_GIST]


def share_a_cause(one: Failure, other: Failure) -> bool:
    return bool(set(map(frozenset, one.candidates)) & set(map(frozenset, other.candidates)))


def same_output(one: Failure, other: Failure) -> bool:
    """Whether two wrong outputs have the same bits, or the same cause."""
    if one.kind != other.kind:
        return False
    if one.kind in MISFITS and not (one.causes or other.causes):
        return one.message == other.message  # nothing is known of such an output's values
    if one.kind in MISFITS and (one.diagnosis or other.diagnosis) and not (one.pin and other.pin):
        return one.message == other.message or share_a_cause(one, other)  # a baseline has no more
    return _shown_alike(one, other)


def _shown_alike(one: Failure, other: Failure) -> bool:
    """Where a cause that they share may not have been sought, their errors speak for it."""
    if (one.pin and one.pin == other.pin) or share_a_cause(one, other):
        return True
    comparable = (one.diagnosis or other.diagnosis) and one.errors and other.errors
    return bool(comparable) and errors_agree(one.errors, other.errors)


def needs_a_search(one: Failure, other: Failure) -> bool:
    """Whether it takes a full search for causes to tell if two wrong outputs are the same.

    An unsought failure was tried against some causes, but its file does not say which: each
    process keeps its own, and only the last few.
    """
    if one.kind != other.kind or not (one.diagnosis or other.diagnosis):
        return False
    forms = {each.message for each in (one, other) if each.message != each.pin}
    if _shown_alike(one, other) or (one.kind in MISFITS and len(forms) > 1):
        return False
    searched, rationed = (other, one) if one.diagnosis else (one, other)
    if searched.diagnosis:
        return True
    tried = len(searched.causes) == 1 and rationed.diagnosis == CUT_SHORT and not rationed.causes
    return bool(searched.causes) and not tried


def is_output(failure: Failure) -> bool:
    """Whether it is about what was returned or declared, and not about an error."""
    return failure.kind in (*COMPARED, "declared-shape")
