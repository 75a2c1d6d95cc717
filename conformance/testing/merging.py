"""The controller's side of a pytest run: what the tests report, made into one run."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from conformance import shipped
from conformance.report.runfile import from_line
from conformance.runner.gate import suite_digest
from conformance.runner.ledgers import ledger_paths
from conformance.runner.settings import Settings
from conformance.runner.stopping import enough_failures
from conformance.values import Result
from conformance.workers.backend import Backend


def ledger_facts(backend: Backend, settings: Settings) -> dict[str, list[str]]:
    """For the controller to hold a worker's ledgers against its own."""
    paths = ledger_paths(backend, settings)
    digests = [suite_digest([path]) if path.is_file() else "" for path in paths]
    return {"paths": list(map(str, paths)), "digests": digests}


class ResultMerger:
    def __init__(self, backends: Mapping[str, Backend], settings: Settings) -> None:
        self._own, self._settings = backends, settings
        self.collected: dict[str, Any] = {}
        self.described: dict[str, Mapping[str, Any]] = {}
        self.machines: dict[str, None] = {}
        self.required: dict[str, None] = {}
        self.errors: dict[str, None] = {}
        self.stopped = ""  # why the run is to end early
        self.failures = 0
        self._results: dict[tuple[str, str], Result] = {}
        self._ledgers: dict[object, dict[str, str]] = {}  # by worker: our path for each of its own

    @property
    def results(self) -> Sequence[Result]:
        return [self._results[key] for key in sorted(self._results)]

    def record(self, message: Mapping[str, Any], worker: object = None) -> Result | None:
        """Returns the message's result, if that is the first for its case and backend."""
        if "error" in message:
            self.errors[message["error"]] = None
        self.stopped = self.stopped or message.get("stopped", "")
        if "collected" in message:
            self._add_collection(message["collected"])
        if "backend" in message:
            self._add_backend(message["backend"], message["ledgers"], worker)
        if "result" not in message:
            return None
        result = self._with_our_ledgers(from_line(json.loads(message["result"])), worker)
        if "required" in message:
            self.required[result.case] = None
        # A test may run twice, as under `--dist each`. Its case still has one verdict.
        earlier = self._results.get((result.case, result.backend))
        if not earlier or earlier.verdict != "fail":
            self._results[result.case, result.backend] = result
            self.failures += result.verdict == "fail"
            if 0 < self._settings.max_failures <= self.failures:
                self.stopped = self.stopped or enough_failures(self._settings.max_failures)
        return None if earlier else result

    def _add_collection(self, collected: Mapping[str, Any]) -> None:
        if self.collected and self.collected["suite"] != collected["suite"]:
            self.errors["the workers' case files differ; give them all the same checkout"] = None
        self.collected = dict(collected)
        self.machines[collected["machine"]] = None

    def _add_backend(
        self, facts: Mapping[str, Any], ledgers: Mapping[str, Any], worker: object
    ) -> None:
        name = facts["name"]
        if name not in self._own:
            self.errors[f"a worker runs the backend {name}, so its settings are not these"] = None
            return
        ours = ledger_facts(self._own[name], self._settings)
        if ledgers["digests"] != ours["digests"]:
            self.errors[f"a worker's ledgers for {name} differ from those here"] = None
        moved = self._ledgers.setdefault(worker, {})
        moved |= {a: b for a, b in zip(ledgers["paths"], ours["paths"], strict=False) if a != b}
        entries = {_source(source, moved): entry for source, entry in facts["ledger"].items()}
        facts = {**facts, "ledger": entries, "spec": self._own[name].spec}
        first = self.described.setdefault(name, facts)
        for key in ("version", "commit", "device"):
            one, other = (re.sub(r":\d+", "", str(each.get(key))) for each in (first, facts))
            if one != other:
                self.errors[f"{name} has {key} {one} on one worker and {other} on another"] = None

    def _with_our_ledgers(self, result: Result, worker: object) -> Result:
        if not (result.failures and (moved := self._ledgers.get(worker))):
            return result
        failures = tuple(
            replace(each, entries=tuple(_source(source, moved) for source in each.entries))
            for each in result.failures
        )
        return replace(result, failures=failures)

    def whole_files(self) -> list[Path] | None:
        files = self.collected["files"]
        return files and list(map(shipped.expand, files))


def _source(source: str, moved: Mapping[str, str]) -> str:
    path, _, line = source.rpartition(":")
    return f"{moved.get(path, path)}:{line}"
