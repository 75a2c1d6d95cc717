"""What differs between the surroundings of two runs."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

_NO_FACTS = ("name", "spec", "labelled", "ledger", "notes", "limits", "run")


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[list[str]]:
    """Rows of a fact and its two values. `old` and `new` are backends of merged headers."""
    for key in dict.fromkeys([*old, *new]):
        if key not in _NO_FACTS and old.get(key) != new.get(key):
            values = [_spelt(each.get(key)) for each in (old, new)]
            yield [key, *(value[:10] if key == "commit" else value for value in values)]
    before, after = (dict(_surroundings(each.get("run", {}))) for each in (old, new))
    # What only one side states, as a baseline leaves out the machine, is no difference.
    for key in before:
        if key in after and before[key] != after[key]:
            yield [key, _spelt(before[key]), _spelt(after[key])]


def _surroundings(header: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    yield from ((f"judge's {key}", value) for key, value in header.get("versions", {}).items())
    yield from header.get("machine", {}).items()
    yield "selection", header.get("selection")
    if "suite" in header:
        yield "case files", header["suite"]


def _spelt(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} {_spelt(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list):
        return " ".join(map(_spelt, value)) or "none"
    return value if isinstance(value, str) else "none" if value is None else json.dumps(value)
