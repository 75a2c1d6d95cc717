"""From the parser's events to plain data, within the maxima."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from conformance import maxima
from conformance.errors import Faults, UsageError, suggest
from conformance.yamlfile.maps import Map, listed
from conformance.yamlfile.words import scalar

_STANDARD = "tag:yaml.org,2002:"
_TYPED = {_STANDARD + name for name in ("int", "float", "bool", "null")}
_TUPLE = _STANDARD + "python/tuple"  # what `yaml.dump` makes of one
_CHARACTERS = 32  # of a text, that count as one more value


@dataclass(frozen=True)
class _Anchor:
    value: Any  # of a scalar, its event, since the alias may stand where text is wanted
    size: int  # in values
    height: int
    under: str  # the document's key


class Builder:
    def __init__(self, path: Path, texts: Collection[str], faults: Faults) -> None:
        self.path, self.texts, self.faults = path, texts, faults
        self.events: Iterator[Any] = iter(())
        self.anchors: dict[str, _Anchor | None] = {}  # None until its value ends
        self.under = ""
        self.used: set[str] = set()
        self.size = self.aliased = self.deepest = 0

    def documents(self, events: Iterable[yaml.Event], wanted: str) -> list[Map]:
        self.events, documents = iter(events), []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                self.anchors, self.used = {}, set()
                document = self.value(start := next(self.events), 0, False)
                if isinstance(document, Map):
                    document.anchored = frozenset(self.used)
                    documents.append(document)
                elif document is not None:
                    raise self.error(start, wanted)
        return documents

    def value(self, event: Any, depth: int, as_text: bool) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth, as_text)
        if (tag := event.tag) and tag != _TUPLE and (_STANDARD not in tag or "python/" in tag):
            name = tag.replace(_STANDARD, "!!")
            fix = "remove it, or put the value in quotes"
            self.faults.add(self.error(event, f"the YAML tag {name!r} has no meaning here; {fix}"))
        if not isinstance(event, yaml.ScalarEvent):
            return self.collection(event, depth, as_text)
        self.size += (size := 1 + len(event.value) // _CHARACTERS)
        if event.anchor:
            self.anchors[event.anchor] = _Anchor(event, size, 0, self.under)
        return _scalar(event, as_text)

    def collection(self, start: Any, depth: int, as_text: bool) -> Any:
        size, deepest, self.deepest = self.size, self.deepest, 0
        self.size += 1
        self.reach(start, depth + 1)
        if start.anchor:
            self.anchors[start.anchor] = None
        value: Any
        if isinstance(start, yaml.MappingStartEvent):
            value = self.mapping(start, depth + 1, as_text)
        else:
            value = [self.value(event, depth + 1, as_text) for event in self.members()]
        if start.anchor:
            height = self.deepest - depth
            self.anchors[start.anchor] = _Anchor(value, self.size - size, height, self.under)
        self.deepest = max(deepest, self.deepest)
        return value

    def members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, start: Any, depth: int, as_text: bool) -> Map:
        own, merged = Map(self.path), Map(self.path, start.start_mark.line + 1)
        for event in self.members():
            key = self.value(event, depth, True)
            key = event.value if isinstance(event, yaml.ScalarEvent) else key
            if not isinstance(key, str):
                raise self.error(event, "a key must be a word; remove the brackets around it")
            self.under = key if depth == 1 else self.under
            stated = next(self.events)
            value = self.value(stated, depth, as_text or key in self.texts)
            if key == "name" and not isinstance(value, list | Map):
                value = self.spelt(stated)  # even `None` is a name
            if key == "<<":
                self.merge(merged, value, event)
            elif key in own:
                message = f"{key!r} is stated twice (line {own.lines[key]} too); keep one"
                self.faults.add(self.error(event, message))
            else:
                own[key], own.lines[key] = value, event.start_mark.line + 1
        return merged.take(own)

    def spelt(self, event: Any) -> str:
        """The text of a scalar, or of an alias of one."""
        anchor = self.anchors[event.anchor] if isinstance(event, yaml.AliasEvent) else None
        return (anchor.value if anchor else event).value

    def merge(self, merged: Map, sources: Any, event: Any) -> None:
        for source in reversed(listed(sources)):
            if isinstance(source, Map):
                merged.take(source)
            else:
                self.faults.add(self.error(event, "'<<' merges mappings only, as in `<<: *usual`"))

    def alias(self, event: Any, depth: int, as_text: bool) -> Any:
        if event.anchor not in self.anchors:
            near = suggest(event.anchor, self.anchors)
            fix = near if near.startswith("did") else "define it above, in the same document"
            raise self.error(event, f"*{event.anchor} has no anchor &{event.anchor}; {fix}")
        if (anchor := self.anchors[event.anchor]) is None:
            raise self.error(event, f"aliases cannot refer to themselves, as *{event.anchor} does")
        self.size += anchor.size
        self.aliased += anchor.size
        if self.aliased > maxima.most("aliases"):
            raise self.error(event, maxima.past("aliases", f"aliases add {self.aliased} values"))
        self.reach(event, depth + anchor.height)
        self.used |= {anchor.under} - {self.under}
        is_scalar = isinstance(anchor.value, yaml.ScalarEvent)
        return _scalar(anchor.value, as_text) if is_scalar else anchor.value

    def reach(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > maxima.most("nesting"):
            raise self.error(event, maxima.past("nesting", f"nested {depth} deep"))

    def error(self, event: Any, message: str) -> UsageError:
        return UsageError(f"{self.path}:{event.start_mark.line + 1}: {message}")


def _scalar(event: Any, as_text: bool) -> Any:
    if event.tag == _STANDARD + "str" or (event.style and event.tag not in _TYPED):
        return event.value
    value = scalar(event.value)
    if as_text and (value is not None or event.value == "none"):
        return event.value
    if event.tag == _STANDARD + "float" and type(value) is int:
        return float(event.value)
    return value
