"""Whether shipped cases could be of some operators, told without the cost of expanding them."""

import re
from collections.abc import Iterator, Set
from typing import Any

from conformance.values import MODEL


def in_text(text: str, operators: Set[str]) -> bool:
    words = set(re.findall(r"\w+", text))
    return MODEL in words or not words.isdisjoint(operators)


def in_case(stated: Any, operators: Set[str]) -> bool:
    return any(name == MODEL or name in operators for name in _named(stated, False))


def _named(value: Any, is_op: bool) -> Iterator[str]:
    """The words under any `op` or `NODE.op`: of the case, its matrix, or its nodes."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _named(each, key.rpartition(".")[2] == "op")
    elif isinstance(value, list):
        for each in value:
            if not isinstance(each, int | float):
                yield from _named(each, is_op)
    elif is_op:
        yield str(value)
