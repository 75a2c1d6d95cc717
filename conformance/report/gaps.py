"""What was not judged, with whole cases kept apart from the gradients of cases that ran."""

from collections.abc import Iterator

from conformance.values import Result

CASE = "case"
LEFT_OPEN = "the definition leaves the result open"


def gaps(result: Result) -> Iterator[tuple[str, str, str]]:
    """For each gap: CASE, `forward` or `gradient`; its verdict; and why.

    `forward` is the result of a case that has its verdict from another check.
    """
    if result.gap == "gradient" and result.state("forward") == "open":
        # A result has one reason, and here that is the gradient's.
        yield "forward" if result.judged else CASE, "open", LEFT_OPEN
    if result.reason:
        part = result.gap if result.judged or result.gap == "gradient" else CASE
        yield part, result.unjudged, result.reason


def aspect_of(part: str) -> str:
    return "forward" if part == CASE else part
