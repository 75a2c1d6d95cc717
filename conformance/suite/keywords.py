"""The `-k` language: words joined by `and`, `or`, `not` and parentheses, as in pytest."""

import re
from collections.abc import Callable

from conformance.errors import UsageError

Matcher = Callable[[str], bool]


def compile_keywords(expression: str) -> Matcher:
    """A test of lower-case text. A word matches wherever it occurs in it."""
    tokens = re.findall(r"[()]|[^\s()]+", expression)[::-1]

    def fault(wanted: str) -> UsageError:
        found = repr(tokens[-1]) if tokens else "the end"
        return UsageError(f"-k {expression!r}: expected {wanted}, found {found}")

    def accept(token: str) -> bool:
        return bool(tokens and tokens[-1] == token and tokens.pop())

    def joined(word: str, part: Callable[[], Matcher]) -> Matcher:
        parts, combine = [part()], any if word == "or" else all
        while accept(word):
            parts.append(part())
        return lambda text: combine(matches(text) for matches in parts)

    def either() -> Matcher:
        return joined("or", lambda: joined("and", single))

    def single() -> Matcher:
        if accept("not"):
            inner = single()
            return lambda text: not inner(text)
        if accept("("):
            inner = either()
            if not accept(")"):
                raise fault("')'")
            return inner
        if not tokens or tokens[-1] in ("and", "or", ")"):
            raise fault("a word")
        word = tokens.pop().lower()
        return lambda text: word in text

    if not tokens:
        return lambda text: True
    try:
        matcher = either()
    except RecursionError:
        raise UsageError("-k: the expression is nested too deeply") from None
    if tokens:
        raise fault("'and' or 'or'")
    return matcher
