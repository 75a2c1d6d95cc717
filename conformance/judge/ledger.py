"""Ledgers: the files that list known divergences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from conformance.errors import Faults
from conformance.judge.entry import KEYS, TEXTS, Entry, on_device, read_entry
from conformance.judge.measured import Measurement, read_measurement
from conformance.ops.registry import Operators
from conformance.versions import parse_version, recency
from conformance.yamlfile import Map, read_documents

FORMAT = 1
FILE_KEYS = ("format", "latest", "device", "known", "measured", "anchors", "$schema")
_WANTED = "a ledger is a mapping with a list of entries as `known`"


@dataclass(frozen=True)
class Ledger:
    path: Path
    entries: tuple[Entry, ...]
    latest: Version | None = None  # the newest release that it was measured on
    device: str = ""  # the only one that it speaks of
    measurements: tuple[Measurement, ...] = ()

    def holds_on(self, facts: Mapping[str, str]) -> bool:
        return on_device(self.device, facts)

    def inherits(self, version: str | None) -> bool:
        """Whether this is a source build or a newer release than the ledger has seen."""
        parsed = parse_version(version)
        return bool(parsed and self.latest and (not any(parsed.release) or parsed > self.latest))

    def others(self, names: Sequence[str]) -> str:
        """Whom the entries name, if none is for this backend, as after it was renamed."""
        if any(entry.is_for(names) for entry in self.entries):
            return ""
        return ", ".join(sorted({name for entry in self.entries for name in entry.backends}))

    def entries_for(self, names: Sequence[str], facts: Mapping[str, str]) -> list[Entry]:
        own = parse_version(facts.get("version")) and recency(facts.get("version"))
        versions = [own, self.latest] if self.inherits(facts.get("version")) else [own]
        return [
            entry
            for entry in self.entries
            if self.holds_on(facts) and on_device(entry.device, facts)
            if entry.is_for(names)
            if any(_within(version, entry.versions) for version in versions)
            if all(_within(parse_version(facts.get(key)), entry.when[key]) for key in entry.when)
        ]


def _within(version: Version | None, versions: SpecifierSet | None) -> bool:
    return not versions or (version is not None and version in versions)


def read_ledger(path: Path, operators: Operators | None, text: str | None = None) -> Ledger:
    """With `operators`, the names of causes and rules are checked too. `text` is a part of it."""
    entries, faults, heading = [], Faults(), Map(path, 1)
    measurements = []
    for document in read_documents(path, _WANTED, TEXTS, faults, text):
        with faults:
            measurements += _measurements(document)
        with faults:
            for stated in _stated_entries(document, heading, faults):
                with faults:
                    if not isinstance(stated, Map):
                        message = f"each entry must be a mapping with a `reason`, not {stated!r}"
                        raise document.error("known", message)
                    entries.append(read_entry(stated, operators))
    if "latest" in heading and not parse_version(str(heading["latest"])):
        faults.add(heading.error("latest", "latest must be a version such as 3.3.1"))
    if not isinstance(heading.get("device", ""), str):
        faults.add(heading.error("device", "device must be one word, such as cpu"))
    faults.check()
    latest = parse_version(heading.get("latest"))
    return Ledger(path, tuple(entries), latest, heading.get("device", ""), tuple(measurements))


def _measurements(document: Map) -> list[Measurement]:
    stated = document.get("measured") or []
    if not isinstance(stated, list) or not all(isinstance(each, Map) for each in stated):
        raise document.error(
            "measured", "`measured` must be a list of mappings, as `accept` writes it"
        )
    return list(map(read_measurement, stated))


def _stated_entries(document: Map, heading: Map, faults: Faults) -> list[object]:
    """What the document says of the whole file goes to `heading`."""
    document.require_format(FORMAT)
    with faults:
        document.allow([*FILE_KEYS, *document.holders(FILE_KEYS, KEYS)])
    for key in (key for key in ("latest", "device") if document.get(key) is not None):
        stated = (str(each).lower() for each in (heading.get(key, document[key]), document[key]))
        if len({parse_version(each) or each for each in stated}) > 1:
            message = f"{key} holds for the whole file, and line {heading.lines[key]} has another"
            faults.add(document.error(key, f"{message}; put the documents in two files"))
        heading.take(document, [key])
    if not isinstance(document.get("known") or [], list):
        raise document.error("known", "`known` must be a list, with a `-` before each entry")
    return document.get("known") or []
