"""Reading YAML and JSON as plain data that remembers its line numbers."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from conformance.errors import UsageError, suggest

MAX_NESTING = 100
MAX_ALIASED = 1_000_000  # values that aliases may add to a file

_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|\.?(nan|inf|infinity))", re.I | re.A)
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "null": None, "none": None}
_TUPLE = re.compile(r"\(([-+\d.eE,\s]*)\)")


class Map(dict[str, Any]):
    """A mapping from a file, with the line of each key."""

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

    def error(self, key: str | None, message: str) -> UsageError:
        return UsageError(f"{self.at(key)}: {message}")

    def allow(self, keys: Iterable[str]) -> None:
        """Refuse any key but these."""
        keys = list(keys)
        if self.keys() <= set(keys):
            return
        faults = [
            f"{self.at(key)}: unknown key {key!r}; {suggest(key, keys)}"
            for key in self
            if key not in keys
        ]
        if faults:
            raise UsageError("\n".join(faults))

    def require_format(self, newest: int) -> None:
        stated = self.get("format", newest)
        if type(stated) is not int or not 1 <= stated <= newest:
            message = f"format {stated!r} is not one that this release reads (it reads {newest})"
            raise self.error("format", f"{message}; a newer format needs a newer opconform")


def as_maps(value: Any, path: str) -> Any:
    """Plain data, as if it had been read from a file."""
    if isinstance(value, dict):
        mapping = Map(path)
        mapping.update({key: as_maps(item, path) for key, item in value.items()})
        return mapping
    if isinstance(value, list | tuple):
        return [as_maps(item, path) for item in value]
    return value


def read_text(path: Path) -> str:
    """A file's text, in UTF-8 or UTF-16, with or without a byte order mark."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}: is not UTF-8; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_documents(path: Path) -> list[Any]:
    """The file's documents, less the empty ones. Nothing in it is ever executed."""
    text = read_text(path)
    if path.suffix.lower() == ".json":
        text = text.replace("\t", " ")  # JSON may be indented with tabs; YAML may not
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        _check_nesting(path, yaml.parse(text, loader))
        nodes = list(yaml.compose_all(text, loader))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line if mark else 0
        tabbed = "\t" in "".join(text.split("\n")[line : line + 1])
        hint = "; indent with spaces, not tabs" if tabbed else ""
        raise UsageError(f"{path}:{line + 1}: not valid YAML: {error.problem}{hint}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise UsageError(f"{path}:{line}: holds a control character") from None
    builder = _Builder(path, len(text) + MAX_ALIASED)
    documents = [builder.build(node, 0) for node in nodes]
    return [document for document in documents if document is not None]


def _check_nesting(path: Path, events: Iterable[yaml.Event]) -> None:
    depth = 0  # checked on the events, because libyaml's composer would overflow the C stack
    for event in events:
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_NESTING and event.start_mark:
            line = event.start_mark.line + 1
            raise UsageError(f"{path}:{line}: nested more than {MAX_NESTING} deep")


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


class _Builder:
    # Keys whose values are text even when they look like numbers: `name: 1.10`.
    TEXT_KEYS = ("name", "versions", "latest")

    def __init__(self, path: Path, budget: int) -> None:
        self.path, self.budget = path, budget

    def build(self, node: yaml.Node, depth: int) -> Any:
        self.budget -= 1
        if self.budget < 0 or depth > MAX_NESTING:
            raise self.error(node, f"aliases refer to themselves or add over {MAX_ALIASED} values")
        if not node.tag.startswith("tag:yaml.org,2002:") or "python/" in node.tag:
            raise self.error(node, f"the YAML tag {node.tag!r} has no meaning here; remove it")
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else scalar(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, depth + 1) for item in node.value]
        return self.mapping(node, depth + 1)

    def mapping(self, node: yaml.Node, depth: int) -> Map:
        own, merged = Map(self.path), Map(self.path, node.start_mark.line + 1)
        for key_node, value_node in node.value:
            key, value = key_node.value, self.build(value_node, depth)
            if not isinstance(key, str):
                raise self.error(key_node, "a key must be a word")
            if key in own:
                raise self.error(key_node, f"{key!r} is stated twice (line {own.lines[key]} too)")
            if key == "<<":
                for source in reversed(value if isinstance(value, list) else [value]):
                    if not isinstance(source, Map):
                        raise self.error(key_node, "'<<' merges mappings only")
                    merged.take(source)
                continue
            as_text = key in self.TEXT_KEYS and isinstance(value_node, yaml.ScalarNode)
            own[key] = value_node.value if as_text else value
            own.lines[key] = key_node.start_mark.line + 1
        return merged.take(own)

    def error(self, node: yaml.Node, message: str) -> UsageError:
        return UsageError(f"{self.path}:{node.start_mark.line + 1}: {message}")
