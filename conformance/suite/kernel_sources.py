"""From a C++ source file to the kernels that a change to it may reach."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

HEADERS = (".h", ".hpp", ".cuh")
COMPILED = (".cc", ".cpp", ".cu", ".kps")

_INCLUDE = re.compile(r'#[ \t]*include[ \t]*["<]([^">\n]+)')
_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*")|//.*|/\*(?s:.*?)\*/')
_DEFINE = re.compile(r"#[ \t]*define[ \t]+(\w+)(?:\(([^)]*)\))?(.*)")
_PASTE = re.compile(r"\s*##\s*")
_NESTING = 4  # of macros that use macros


class Unplaced(Exception):
    """Why the kernels of a file cannot be told."""


@dataclass(frozen=True)
class Source:
    text: str
    layout: Mapping[str, Any]

    @cached_property
    def registrations(self) -> list[tuple[str, str]]:
        """Each kernel's name, and the other arguments."""
        if not re.search(macro := self.layout["registration"], self.text):
            return []
        return re.findall(rf"\b(?:{macro})\s*\(\s*(\w+)\s*,([^)]*)", _expanded(self.text, macro))

    @property
    def kernels(self) -> set[str]:
        return {name for name, _ in self.registrations}

    @property
    def functions(self) -> set[str]:
        """Those that it registers, which other kernels may call without a dispatch."""
        arguments = " ".join(each for _, each in self.registrations)
        return set(re.findall(self.layout["function"], arguments))


def read_source(path: Path, layout: Mapping[str, Any]) -> Source:
    try:
        return Source(path.read_text("latin-1"), layout)
    except OSError as error:
        raise Unplaced(f"{path} cannot be read: {error.strerror}") from None


def _expanded(text: str, registration: str) -> str:
    """Without comments, and with the uses of its own registering macros written out."""
    text = _COMMENT.sub(lambda match: match[1] or " ", text.replace("\\\n", " "))
    defined = _DEFINE.findall(text)
    text, wanted = _DEFINE.sub("", text), registration
    chosen: list[tuple[str, str, str]] = []
    for _ in range(_NESTING):
        chosen += [each for each in defined if each not in chosen and re.search(wanted, each[2])]
        wanted = "|".join([registration, *(name for name, _, _ in chosen)])
    for name in reversed(dict.fromkeys(name for name, _, _ in chosen)):
        use = re.compile(rf"\b{name}\b(?:\s*\(([^)]*)\))?")
        # Under `#if`, a macro may have several definitions.
        written = [
            _substituted(body, parameters, arguments)
            for arguments in use.findall(text)
            for own, parameters, body in chosen
            if own == name
        ]
        text = "\n".join([use.sub("", text), *written])
    return text


def _substituted(body: str, parameters: str, arguments: str) -> str:
    names, values = (map(str.strip, each.split(",")) for each in (parameters, arguments))
    given = dict(zip(names, values, strict=False))
    return _PASTE.sub("", re.sub(r"\w+", lambda word: given.get(word[0], word[0]), body))


def root_of(path: Path, layout: Mapping[str, Any]) -> Path | None:
    """The folder that includes are relative to, if the file lies in the tree of kernels."""
    parts = Path(layout["tree"]).parts
    inside = (each for each in path.parents if each.parts[-len(parts) :] == parts)
    return next((each.parents[len(parts) - 1] for each in inside), None)


class Tree:
    """The kernels' sources. Files go by their paths from the root."""

    def __init__(self, root: Path, layout: Mapping[str, Any]) -> None:
        self._layout = layout
        self._sources = {
            os.path.relpath(path, root): read_source(path, layout)
            for folder, _, names in os.walk(root / layout["tree"])
            for name in names
            if name.endswith(HEADERS + COMPILED) and (path := Path(folder, name)).exists()
        }
        self._includes = {name: set(self._included(name)) for name in self._sources}
        self._includers, self._headers = defaultdict(set), defaultdict(set)
        for name, source in self._sources.items():
            for included in self._includes[name]:
                self._includers[included].add(name)
            if name.endswith(HEADERS):
                for word in (_stem(name), *re.findall(layout["function"], source.text)):
                    self._headers[word].add(name)

    def _included(self, name: str) -> Iterator[str]:
        for stated in _INCLUDE.findall(self._sources[name].text):
            if stated not in self._sources:
                stated = os.path.normpath(os.path.join(os.path.dirname(name), stated))
            if stated in self._sources:
                yield stated

    def kernels(self, start: str) -> set[str]:
        """Those of this file and of the files that use it, however indirectly.

        One device's code is not followed into another's.
        """
        if start not in self._sources:
            raise Unplaced("it lies behind a link, so its users cannot be found")
        devices = [set(each) for each in self._layout["devices"]]
        own = [each for each in devices if not each.isdisjoint(Path(start).parts)]
        foreign = set[str]().union(*(each for each in devices if own and each not in own))
        found, waiting = {start}, [start]
        while waiting:
            for user in self._users(waiting.pop()) - found:
                if foreign.isdisjoint(user.split(os.sep)):
                    found.add(user)
                    waiting.append(user)
        return set[str]().union(*(self._sources[name].kernels for name in found))

    def _users(self, name: str) -> set[str]:
        """What includes it. What is compiled is also used through the headers that declare it."""
        if name.endswith(HEADERS):
            return self._includers[name]
        source = self._sources[name]
        headers = set[str]().union(*(self._headers[w] for w in (_stem(name), *source.functions)))
        if not source.kernels and headers.isdisjoint(self._includes[name]):
            headers |= self._includes[name]
        return self._includers[name] | headers


def _stem(name: str) -> str:
    return os.path.basename(name).partition(".")[0]
