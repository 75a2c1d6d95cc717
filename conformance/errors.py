"""The error that ends a command with exit 2."""

import difflib
from collections.abc import Collection, Iterable


class UsageError(Exception):
    """The call, a file or the set-up is wrong. The message says where, and what to do."""


def suggest(word: object, choices: Iterable[str]) -> str:
    """The likely fix for a misspelt word, or else the choices."""
    by_lower = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(str(word).lower(), by_lower, n=1, cutoff=0.7)
    if close:
        return f"did you mean {by_lower[close[0]]!r}?"
    return "choose from " + ", ".join(by_lower.values()) if by_lower else "there is none"


def misspelt(word: str, known: Collection[str], cutoff: float = 0.85) -> str | None:
    """Where unknown words are allowed: the known one that this is too near to be meant as new."""
    close = difflib.get_close_matches(word, list(known), n=1, cutoff=cutoff)
    return close[0] if close and word not in known else None
