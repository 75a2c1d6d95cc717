"""Checking the options that an adapter passes on to its runtime."""

import difflib
import re
from collections.abc import Sequence
from typing import Any


def words(value: Any) -> list[str]:
    """Of a list, or of words with commas between them."""
    return list(map(str, value)) if isinstance(value, list) else re.findall(r"[^,\s]+", str(value))


def require_among(word: str, known: Sequence[str], refusal: str) -> str:
    if word in known:
        return word
    lowered = {each.lower(): each for each in known}
    near = difflib.get_close_matches(word.lower(), lowered, 1)
    hint = f"did you mean {lowered[near[0]]!r}?" if near else f"it has {', '.join(sorted(known))}"
    raise ValueError(f"{refusal} {word!r}; {hint}")
