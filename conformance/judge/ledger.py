"""Ledgers: the files that list known divergences."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from conformance.errors import UsageError, misspelt, suggest
from conformance.ops.registry import Operators
from conformance.values import KINDS
from conformance.yamlfile import Map, read_documents

FORMAT = 1
PINS = ("cause", "rule", "error", "outputs")
_KEYS: tuple[str, ...] = (
    *PINS,
    "name",
    "kind",
    "check",
    "op",
    "where",
    "cases",
    "example",
    "backend",
)
_KEYS += ("reason", "link", "versions", "when")


@dataclass(frozen=True)
class Entry:
    """One known divergence, held by exactly one of `cause`, `rule`, `error` and `outputs`."""

    source: str  # FILE:LINE
    reason: str
    name: str = ""
    link: str = ""
    cause: str = ""
    rule: str = ""
    errors: tuple[str, ...] = ()
    outputs: Mapping[str, str] = field(default_factory=dict)  # a digest for each case id
    kinds: tuple[str, ...] = ()
    check: str = ""  # forward or gradient
    ops: tuple[str, ...] = ()
    where: Mapping[str, list[Any]] = field(default_factory=dict)
    cases: tuple[str, ...] = ()
    example: str = ""
    backends: tuple[str, ...] = ()
    versions: SpecifierSet | None = None
    when: Mapping[str, SpecifierSet | None] = field(default_factory=dict)  # of NumPy, Python

    @property
    def title(self) -> str:
        return self.name or self.cause or self.rule or next(iter(self.errors), "unexplained output")


@dataclass(frozen=True)
class Ledger:
    path: Path
    entries: tuple[Entry, ...]
    latest: Version | None = None  # the newest release that it was measured on
    device: str = ""  # the only one that it speaks of

    def holds_on(self, facts: Mapping[str, str]) -> bool:
        """`gpu` stands for `gpu:1 (its model)` too."""
        device = facts.get("device", self.device)
        return not self.device or self.device in (device, re.split("[: ]", device)[0])

    def inherits(self, version: str | None) -> bool:
        """Whether this is a source build or a newer release than the ledger has seen."""
        parsed = parse_version(version)
        return bool(parsed and self.latest and (not any(parsed.release) or parsed > self.latest))

    def entries_for(self, names: Sequence[str], facts: Mapping[str, str]) -> list[Entry]:
        own = parse_version(facts.get("version"))
        if own and not any(own.release):
            own = Version("9999")  # a source build is newer than any release
        versions = [own, self.latest] if self.inherits(facts.get("version")) else [own]
        return [
            entry
            for entry in self.entries
            if self.holds_on(facts)
            if not entry.backends or set(names) & set(entry.backends)
            if any(_within(version, entry.versions) for version in versions)
            if all(_within(parse_version(facts.get(key)), entry.when[key]) for key in entry.when)
        ]


def _within(version: Version | None, versions: SpecifierSet | None) -> bool:
    return not versions or (version is not None and versions.contains(version, prereleases=True))


def parse_version(text: str | None) -> Version | None:
    try:
        return Version(Version(text or "").public)
    except InvalidVersion:
        return None


def read_ledger(path: Path, operators: Operators | None) -> Ledger:
    """With `operators`, the names of causes and rules are checked too."""
    entries, faults, latest, device = [], [], None, ""
    for document in read_documents(path):
        if not isinstance(document, Map) or not isinstance(document.get("known") or [], list):
            raise UsageError(f"{path}:1: a ledger is a mapping with a list of entries as `known`")
        document.require_format(FORMAT)
        document.allow(("format", "latest", "device", "known"))
        device = str(document.get("device") or device)
        if "latest" in document and not (latest := parse_version(str(document["latest"]))):
            raise document.error("latest", "latest must be a version such as 3.3.1")
        for stated in document.get("known") or []:
            try:
                if not isinstance(stated, Map):
                    raise document.error("known", f"each entry must be a mapping, not {stated!r}")
                entries.append(read_entry(stated))
                if operators:
                    _check_names(stated, entries[-1], operators)
            except UsageError as error:
                faults.append(str(error))
    if faults:
        raise UsageError("\n".join(faults))
    return Ledger(path, tuple(entries), latest, device)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def read_entry(stated: Map) -> Entry:
    def texts(key: str) -> tuple[str, ...]:
        return tuple(map(str, _listed(stated[key]))) if stated.get(key) is not None else ()

    def text(key: str) -> str:
        if isinstance(stated.get(key), list | dict):
            raise stated.error(key, f"{key} must be one piece of text (quote it if it holds ': ')")
        return " ".join("".join(texts(key)).split())

    stated.allow(_KEYS)
    if sum(bool(stated.get(pin)) for pin in PINS) != 1:
        raise stated.error(None, "an entry needs exactly one of " + ", ".join(PINS))
    if not text("reason"):
        raise stated.error(None, "an entry needs a reason")
    if "error" in stated and not (stated.get("cases") or stated.get("where") or stated.get("op")):
        raise stated.error(
            "error", "an error needs `cases`, `op` or `where` to say for which calls"
        )
    if text("check") not in ("", "forward", "gradient"):
        raise stated.error("check", "check must be forward or gradient")
    for key in ("where", "outputs", "when"):
        if not isinstance(stated.get(key, {}), dict):
            raise stated.error(key, f"{key} must be a mapping")
    return Entry(
        stated.at(),
        text("reason"),
        text("name"),
        text("link"),
        text("cause"),
        text("rule"),
        tuple(" ".join(error.split()) for error in texts("error")),
        outputs={case: str(pin) for case, pin in stated.get("outputs", {}).items()},
        kinds=texts("kind"),
        check=text("check"),
        ops=texts("op"),
        where={key: _listed(value) for key, value in stated.get("where", {}).items()},
        cases=texts("cases"),
        example=text("example"),
        backends=texts("backend"),
        versions=_versions(stated, "versions"),
        when={key: _versions(stated["when"], key) for key in stated.get("when", {})},
    )


def _versions(stated: Map, key: str) -> SpecifierSet | None:
    text = str(stated.get(key) or "")
    try:
        return SpecifierSet(f"=={text}" if parse_version(text) else text) if text else None
    except InvalidSpecifier:
        raise stated.error(
            key, f'{key} must be a version, or a range such as ">=3.0,<3.3"'
        ) from None


def _check_names(stated: Map, entry: Entry, operators: Operators) -> None:
    for key, words, known in (("op", entry.ops, operators), ("kind", entry.kinds, KINDS)):
        for word in words:
            if meant := misspelt(word, known):
                raise stated.error(key, f"unknown {key} {word!r}; did you mean {meant!r}?")
    if not set(entry.ops) <= operators.keys():
        return  # of an operator that this run has not loaded
    scope = [operators[name] for name in entry.ops or operators]
    causes = dict.fromkeys(cause.name for op in scope for cause in op.causes)
    if entry.cause and entry.cause not in causes:
        raise stated.error(
            "cause", f"unknown cause {entry.cause!r}; {suggest(entry.cause, causes)}"
        )
    rules = dict.fromkeys(rule for op in scope for rule in op.rules)
    if entry.rule and rules and entry.rule not in rules:
        raise stated.error("rule", f"unknown rule {entry.rule!r}; {suggest(entry.rule, rules)}")
