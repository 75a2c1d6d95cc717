"""A mapping that knows where in a file each of its keys stands."""

from collections.abc import Collection, Iterable
from typing import Any

from conformance.errors import UsageError, misspelt, suggest


class Map(dict[str, Any]):
    """A mapping from a file, with the line of each key."""

    anchored: frozenset[str] = frozenset()  # a document's keys with an anchor that another uses

    def __init__(self, path: object = "", line: int = 0) -> None:
        super().__init__()
        self.path, self.line = path, line
        self.lines: dict[str, int] = {}

    def at(self, key: str | None = None) -> str:
        return f"{self.path}:{self.lines.get(key or '', self.line)}"

    def take(self, other: "Map", keys: Iterable[str] | None = None) -> "Map":
        """Copy keys from another mapping of the same file, with their lines."""
        if keys is None and len(other.lines) == len(other):
            self.update(other)
            self.lines.update(other.lines)
            return self
        for key in other if keys is None else keys:
            self[key] = other[key]
            self.lines[key] = other.lines.get(key, other.line)
        return self

    def replaced(self, values: dict[str, Any]) -> "Map":
        """A copy with these values. Aliases share a mapping, so none is changed in place."""
        copy = Map(self.path, self.line).take(self)
        copy.update(values)
        return copy

    def error(self, key: str | None, message: str) -> UsageError:
        return UsageError(f"{self.at(key)}: {message}")

    def allow(self, keys: Iterable[str]) -> None:
        """Refuse any key but these."""
        keys = list(keys)
        if self.keys() <= set(keys):
            return
        faults = [
            f"{self.at(key)}: unknown key {key!r}; {_fix(key, keys)}"
            for key in self
            if key not in keys
        ]
        if faults:
            raise UsageError("\n".join(faults))

    def holders(self, own: Collection[str], inner: Collection[str]) -> list[str]:
        """The document's keys that are there only to define anchors.

        One of the `inner` keys would seem to hold for every item, so it is not among them.
        """
        return [key for key in self.anchored if key not in inner and not misspelt(key, own)]

    def require_format(self, newest: int) -> None:
        stated = self.get("format", newest)
        if str(stated).removesuffix(".0") not in map(str, range(1, newest + 1)):
            message = f"format {stated!r} is not one that this release reads (it reads {newest})"
            raise self.error("format", f"{message}; a newer format needs a newer opconform")


def _fix(key: str, keys: list[str]) -> str:
    for mark in ":=":
        if (before := key.partition(mark)[0].strip()) != key and before in keys:
            return f"write `{before}: VALUE`, with a colon and a space"
    return suggest(key, keys)


def as_maps(value: Any, path: str) -> Any:
    """Plain data, as if it had been read from a file."""
    if isinstance(value, dict):
        mapping = Map(path)
        mapping.update({key: as_maps(item, path) for key, item in value.items()})
        return mapping
    if isinstance(value, list | tuple):
        return [as_maps(item, path) for item in value]
    return value


def listed(value: Any) -> list[Any]:
    """Where a list is wanted, one value stands for a list of it."""
    return value if isinstance(value, list) else [value]
