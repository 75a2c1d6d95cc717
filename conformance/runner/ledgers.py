"""Which ledgers a backend has in a run, and what a report should say of them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from conformance import shipped
from conformance.judge.ledger import Ledger
from conformance.judge.ratchet import Layer, holding
from conformance.runner.settings import Settings
from conformance.workers.backend import Backend


def ledger_paths(backend: Backend, settings: Settings) -> list[Path]:
    """In an order that is the same on every machine."""
    return [*backend.ledgers, *backend.borrowed, *map(Path, settings.known)]


def layers(backend: Backend, ledgers: Sequence[Ledger]) -> list[Layer]:
    """Each of the user's files, the last first; then the backend's folder, and those it extends.

    A shipped folder answers for all that it extends, since it was measured with their entries.
    """
    count = len(backend.ledgers) + len(backend.borrowed)
    found = [Layer([each]) for each in reversed(ledgers[count:])]
    folders = [(folder, list(own)) for folder, own in groupby(ledgers[:count], _folder)]
    for place, (folder, own) in enumerate(folders):
        borrowed = bool(place or not backend.ledgers)
        if folder.parent == shipped.BACKENDS:
            extended = [each for _, rest in folders[place + 1 :] for each in rest]
            return [*found, Layer(own, borrowed, shipped=True, extended=extended)]
        found.append(Layer(own, borrowed))
    return found


def _folder(ledger: Ledger) -> Path:
    parent = ledger.path.parent
    return parent.parent if parent.name == "ledgers" else parent


def ledger_notes(
    backend: Backend, ledgers: Sequence[Ledger], facts: Mapping[str, str]
) -> Iterator[str]:
    version, names = facts.get("version"), backend.names
    measured = any(each.version == version for own in ledgers for each in own.measurements)
    for ledger in ledgers:
        is_ours = ledger.path.is_relative_to(shipped.BACKENDS)
        if not ledger.holds_on(facts):
            yield f"the ledger for the device {ledger.device} is not used on this one"
        elif ledger.inherits(version):
            latest = ledger.latest
            yield f"version {version} has no ledger of its own, and inherits that of {latest}"
        elif ledger.path in backend.ledgers and (others := ledger.others(names)):
            yield f"{ledger.path.name} is for the backend {others}, not {backend.name}"
        elif not version and any(entry.versions for entry in ledger.entries):
            yield "it states no version, so no ledger entry with `versions` holds"
        elif ledger.latest and not (measured or ledger.entries_for(names, facts)):
            yield f"version {version} was not measured, and may fail on the bugs of {ledger.latest}"
        elif ledger.measurements and not (is_ours or holding(Layer([ledger]), names, facts)):
            yield f"{ledger.path.name} has no measurement of {backend.name} on this device"
