"""Whether shipped cases could have some operators or tags, told without expanding them."""

import re
from collections.abc import Iterator, Set
from typing import Any

from conformance.values import MODEL


def in_text(text: str, operators: Set[str]) -> bool:
    words = set(re.findall(r"\w+", text))
    return MODEL in words or not words.isdisjoint(operators)


def in_case(stated: Any, operators: Set[str]) -> bool:
    return any(name == MODEL or name in operators for name in _named(stated, "op"))


def has_tag(stated: Any, tags: Set[str]) -> bool:
    return not tags.isdisjoint(_named(stated, "tags"))


def _named(value: Any, wanted: str, is_under: bool = False) -> Iterator[str]:
    """The words under any key `wanted` or `NODE.wanted`: of the case, its matrix, or its nodes."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _named(each, wanted, key.rpartition(".")[2] == wanted)
    elif isinstance(value, list):
        for each in value:
            if not isinstance(each, int | float):
                yield from _named(each, wanted, is_under)
    elif is_under:
        yield str(value)
