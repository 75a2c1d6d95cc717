"""The family of each operator of a run."""

from collections.abc import Callable, Mapping
from typing import Any


def family_of(*headers: Mapping[str, Any]) -> Callable[[str], str]:
    """An operator that no header places, as in a run file of release 0.1.0, stands alone."""
    found = {
        op: family
        for header in headers
        for family, ops in header.get("families", {}).items()
        for op in ops
    }
    return lambda op: found.get(op, op)


def merged(*headers: Mapping[str, Any]) -> dict[str, list[str]]:
    """The `families` of a header that stands for all these."""
    found: dict[str, dict[str, None]] = {}
    for header in headers:
        for family, ops in header.get("families", {}).items():
            found.setdefault(family, {}).update(dict.fromkeys(ops))
    return {family: list(ops) for family, ops in found.items()}
