"""results.txt: what the board says of each call. docs/c-kernels.md has the format."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from c_operations import MAX_RANK, Form
from outputs_manifest import MANIFEST, read_lines

from conformance.arrays import DTYPES
from conformance.errors import UsageError

RESULTS = "results.txt"
FACTS = ("version", "commit", "device")
STATUSES = ("ok", "refused", "unsupported", "failed", "crashed", "timeout", "started")


@dataclass(frozen=True)
class Said:
    status: str
    message: str = ""
    forms: tuple[Form, ...] = ()  # of the outputs


def read_results(folder: Path, keys: Collection[str]) -> tuple[dict[str, str], dict[str, Said]]:
    """What the board says of itself, and of each call by its key."""
    facts: dict[str, str] = {}
    answers: dict[str, Said] = {}
    hint = "the board writes it; copy it back with the outputs"
    for place, (key, *words) in read_lines(folder, RESULTS, hint):
        if key in FACTS:
            facts[key] = " ".join(words)
        elif key not in keys:
            raise UsageError(
                f"{place}: {MANIFEST} has no call {key[:40]}. These results are of another "
                "export; run this one on the board"
            )
        elif key in answers and answers[key].status != "started":
            raise UsageError(f"{place}: a second result for {key}; start from an empty {RESULTS}")
        else:
            answers[key] = _said(place, words)
    return facts, answers


def _said(place: str, words: list[str]) -> Said:
    match words:
        case ["ok", *rest] if forms := _forms(rest):
            return Said("ok", forms=forms)
        case ["ok", *_]:
            raise UsageError(
                f"{place}: write `KEY ok DTYPE RANK LENGTH...`, as in `ok float32 1 6`"
            )
        case [status, *message] if status in STATUSES:
            return Said(status, " ".join(message))
    raise UsageError(f"{place}: the key must be followed by one of {', '.join(STATUSES)}")


def _forms(words: list[str]) -> tuple[Form, ...]:
    """None at all, unless every word belongs to one."""
    forms: list[Form] = []
    at = 0
    while at < len(words):
        dtype, *rank = words[at : at + 2]
        if dtype not in DTYPES or not rank or rank[0] not in map(str, range(MAX_RANK + 1)):
            return ()
        start, at = at + 2, at + 2 + int(rank[0])
        if at > len(words) or not all(n.isdecimal() and len(n) < 19 for n in words[start:at]):
            return ()
        forms.append((dtype, tuple(map(int, words[start:at]))))
    return tuple(forms)
