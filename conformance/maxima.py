"""The most that an input may ask for. `--max NAME=N` lifts each, for the whole process."""

from collections.abc import Iterable

from conformance.errors import UsageError, suggest

USUAL = {
    "file-size": 64 << 20,  # bytes of a file that is parsed whole, or of one line of another
    "nesting": 100,
    "aliases": 1_000_000,  # values that aliases may add to a file
    "points": 1_000_000,  # of one matrix
    "elements": 2**40,  # of one tensor
    "sections": 2**16,  # equal parts of one split
}
CEILINGS = {"nesting": 200, "points": 2**62, "elements": 2**58}  # Python's stack, and int64
_UNITS = {"k": 1 << 10, "m": 1 << 20, "g": 1 << 30}

_current = dict(USUAL)


def most(name: str) -> int:
    return _current[name]


def past(name: str, what: str) -> str:
    """The message for an input that asks for more. `what` is how much, as "2000000 points"."""
    return f"{what}, past the limit of {most(name)}; `--max {name}=N` lifts it"


def use(stated: Iterable[str]) -> None:
    """Set the maxima to the usual ones, changed by each NAME=N."""
    changes = dict(map(_parse, stated))
    _current.update(USUAL, **changes)


def _parse(text: str) -> tuple[str, int]:
    name, _, number = (part.strip().lower() for part in text.partition("="))
    if name not in USUAL:
        raise UsageError(f"--max {text}: unknown limit {name!r}; {suggest(name, USUAL)}")
    unit = _UNITS.get(number[-1:], 1)
    try:
        value = int(float(number[:-1] if unit > 1 else number) * unit)
    except (ValueError, OverflowError):
        value = 0
    if value < 1:
        raise UsageError(f"--max {text}: needs a positive number, such as {name}=5e6 or {name}=8M")
    if value > CEILINGS.get(name, value):
        raise UsageError(f"--max {text}: {name} can be lifted to {CEILINGS[name]} at most")
    return name, value
