"""What an unquoted word means."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

_NUMBER = re.compile(r"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|\.?(nan|inf|infinity))", re.I | re.A)
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "null": None, "none": None}
_TUPLE = re.compile(r"\(([-+\d.eE,\s]*)\)")


def scalar(text: str) -> Any:
    """An unquoted word as people mean it: `1e-3` and `nan` are numbers, `010` is ten."""
    if text in ("", "~"):
        return None
    if _NUMBER.fullmatch(text):
        if text.lstrip("+-").isdigit() and len(text) < 300:
            return int(text)
        return float(re.sub(r"\.(?=[nNiI])", "", text))
    if inner := _TUPLE.fullmatch(text):
        return [scalar(part.strip()) for part in inner[1].split(",") if part.strip()]
    return _WORDS.get(text.lower(), text)


def as_known(word: Any, known: Collection[str]) -> Any:
    """The known word that this is, in whatever case it was typed. Anything else stays as it is."""
    if not isinstance(word, str) or word in known:
        return word
    plain = unicodedata.normalize("NFKC", word).strip().lower()  # full-width letters too
    return next((each for each in known if each.lower() == plain), word)
