"""Telling case files from other YAML and JSON by their text, so that a broken one still counts."""

import re
from pathlib import Path

from conformance.errors import UsageError
from conformance.yamlfile import read_text

SUFFIXES = (".yaml", ".yml", ".json")

_KEY = r"""(?:^|[\s{,])["']?%s["']?\s*[:\uff1a]"""
_CASES = re.compile(_KEY % "cases?", re.I)
_OP = re.compile(_KEY % "op" + r"""[\s\["']*(?:&\S+\s+["']?)?([\w.-]*)""")
_LEDGER = re.compile(r"""(?m)(?:^|[{,])[ \t-]*["']?known["']?\s*:""")
_UNREADABLE = "cases:"  # so that the reader says what is wrong


def _text(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        return ""
    try:
        text = read_text(path)
    except UsageError:
        text = _roughly(path)
    text = re.sub(r"(?m)(^|\s)#.*", "", text)
    return "" if _LEDGER.search(text) else text


def _roughly(path: Path) -> str:
    try:
        with path.open(encoding="latin-1") as file:
            return file.read(1 << 20).replace("\0", "")
    except OSError:
        return _UNREADABLE


def resembles_cases(path: Path) -> bool:
    """For a folder that the user said holds cases: either key is enough."""
    text = _text(path)
    return bool(_CASES.search(text) or _OP.search(text))


def operators_named(path: Path) -> set[str]:
    """For a folder that may hold anything: the operators of a file that has both keys."""
    text = _text(path)
    return set(_OP.findall(text)) if _CASES.search(text) else set()


def lacks_operator(path: Path) -> bool:
    """Whether this has a case file's usual keys, but for `op`."""
    text = _text(path)
    usual = all(re.search(_KEY % key, text) for key in ("cases", "name", "[xX]"))
    return usual and not _OP.search(text)
