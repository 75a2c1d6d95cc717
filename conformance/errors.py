"""The error that ends a command with exit 2."""

import difflib
import re
from collections.abc import Collection, Iterable

MOST_FAULTS = 100
LONGEST_FAULT = 600  # characters; a message may quote a value of any size
_PLACE = re.compile(r"(.*?):(\d+): ")


class UsageError(Exception):
    """The call, a file or the set-up is wrong. The message says where, and what to do."""


class Disagreement(UsageError):
    """A case file and the reference disagree on a case."""


class BrokenOperator(UsageError):
    """A user's operator failed. Unlike a wrong case, that is never a reason to try another call."""


class Faults:
    """Gathers errors, so that they are reported at once. `with faults:` catches one and goes on."""

    def __init__(self) -> None:
        self.lines: dict[str, None] = {}

    def __bool__(self) -> bool:
        return bool(self.lines)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, UsageError):
            self.add(error)
        return isinstance(error, UsageError)

    def add(self, error: UsageError) -> None:
        self.lines.update(dict.fromkeys(str(error).split("\n")))

    def check(self) -> None:
        """Raise them, file by file and line by line."""
        if not self.lines:
            return
        files: dict[str, int] = {}

        def place(line: str) -> tuple[int, int]:
            match = _PLACE.match(line)
            file, number = (match[1], int(match[2][:9])) if match else (line, 0)
            return files.setdefault(file, len(files)), number

        lines = sorted(self.lines, key=place)
        more = [f"and {len(lines) - MOST_FAULTS} more"] * (len(lines) > MOST_FAULTS)
        raise UsageError("\n".join([*map(_shortened, lines[:MOST_FAULTS]), *more]))


def _shortened(line: str) -> str:
    half = LONGEST_FAULT // 2
    return line if len(line) <= LONGEST_FAULT + 5 else f"{line[:half]} ... {line[-half:]}"


def suggest(word: object, choices: Iterable[str]) -> str:
    """The likely fix for a misspelt word, or else the choices."""
    by_lower = {choice.lower(): choice for choice in choices}
    typed = str(word).lower()[:LONGEST_FAULT]
    close = difflib.get_close_matches(typed, by_lower, n=5, cutoff=0.7)
    close = close or [each for each in by_lower if _is_short_for(*sorted((each, typed), key=len))]
    if close:
        likeness = {each: difflib.SequenceMatcher(None, each, typed).ratio() for each in close}
        best = [by_lower[each] for each in sorted(close) if likeness[each] == likeness[close[0]]]
        return f"did you mean {' or '.join(map(repr, best))}?"
    return "choose from " + ", ".join(by_lower.values()) if by_lower else "there is none"


def _is_short_for(short: str, long: str) -> bool:
    return len(short) > 3 and long.startswith(short)


def misspelt(word: str, known: Collection[str], cutoff: float = 0.85) -> str | None:
    """Where unknown words are allowed: the known one that this is too near to be meant as new."""
    if word in known:
        return None
    swaps = (
        word[:k] + word[k + 1] + word[k] + word[k + 2 :] for k in range(min(len(word), 99) - 1)
    )
    close = difflib.get_close_matches(word, list(known), n=1, cutoff=cutoff)
    return next(iter([*(each for each in swaps if each in known), *close]), None)
