"""What a ledger needs to accept a run: entries, each as narrow as it can be, and measurements."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from conformance.judge.amend import Stated
from conformance.judge.entry import device_kind, read_entry
from conformance.judge.excuse import PINNED_BY_OUTPUT
from conformance.judge.ledger import Ledger
from conformance.judge.measured import Measurement
from conformance.judge.measuring import measure, selecting
from conformance.judge.ratchet import Layer, holding
from conformance.ops.registry import Operators
from conformance.values import LOST, Failure, Result, Run
from conformance.versions import parse_version
from conformance.yamlfile import as_maps, listed

Blamed = tuple[Result, Failure, tuple[str, ...]]  # with the causes chosen for it
NOT_DIAGNOSED = "Accepted without a diagnosis."
NO_SEARCH = "Accepted without a full search for a cause."


class Acceptance:
    """One entry for each cause and check, each error, and each operator's unexplained outputs.

    A cause belongs to an operator, so each fault of a graph is pinned by its symptom.
    """

    def __init__(
        self, run: Run, blamed: Sequence[Blamed], operators: Operators, reason: str | None
    ) -> None:
        self._run, self._operators = run, operators
        self._backends = {each["name"]: each for each in run.header["backends"]}
        self._varying = {
            (r.backend, r.op, direction) for r in run.results for direction in r.varied
        }
        self._found: dict[tuple[str, ...], Stated] = {}
        self._unsought: set[int] = set()  # the ids of entries that a cause might replace
        needed = {
            (result.backend, result.case, failure.check, failure.nodes): [
                self._by_cause(result, failure, cause) for cause in causes if not result.coverage
            ]
            or [self._by_symptom(result, failure)]
            for result, failure, causes in blamed
            if failure.kind != LOST  # which the measurement alone lets through
        }
        for (name, *_), entry in self._found.items():
            self._complete(entry, self._backends[name], reason)
        self.entries = list(self._found.values())
        titles = {id(each): read_entry(as_maps(each, "")).title for each in self.entries}
        self._titles = {key: [titles[id(each)] for each in own] for key, own in needed.items()}

    def _entry(self, result: Result, failure: Failure, key: tuple[str, ...], **pin: Any) -> Stated:
        scope = {"op": result.op, "check": failure.direction, "kind": failure.kind}
        scope |= {"needs": failure.needs} if failure.needs else {}
        key = (result.backend, result.op, failure.direction, failure.needs, *key)
        if failure.nodes:  # an entry pins one output of a case, and a graph may have more faults
            what = " + ".join(failure.causes) or failure.kind
            scope["name"] = f"{what} at {', '.join(failure.nodes[:5])}"
            key = (*key, scope["name"], *failure.nodes)
        return self._found.setdefault(key, {**pin, **scope})

    def _by_cause(self, result: Result, failure: Failure, cause: str) -> Stated:
        entry = self._entry(result, failure, ("cause", cause), cause=cause)
        if failure.kind not in (kinds := listed(entry["kind"])):
            entry["kind"] = [*kinds, failure.kind]
        features = selecting(result, self._operators)
        seen = entry.get("where", {key: [] for key in features})
        entry["where"] = {
            key: list(dict.fromkeys([*values, features[key]]))
            for key, values in seen.items()
            if key in features
        }
        entry.setdefault("example", result.case)
        return entry

    def _by_symptom(self, result: Result, failure: Failure) -> Stated:
        if failure.kind == "accepted":
            entry = self._entry(result, failure, ("rule", failure.rule), rule=failure.rule)
        elif failure.kind in PINNED_BY_OUTPUT:
            entry = self._entry(result, failure, ("outputs", failure.kind))
            if failure.diagnosis and not failure.causes:
                self._unsought.add(id(entry))
            entry.setdefault("outputs", {})[result.case] = self._pin(result, failure)
            return entry
        else:
            error = " ".join(failure.pin.split()).replace("*", "\\*")
            error = "no answer within *" if failure.kind == "timeout" else error
            entry = self._entry(result, failure, (failure.kind, error), error=error)
        if failure.needs == "sequence":  # which case meets that depends on their order
            types = entry.setdefault("where", {"dtype": []})["dtype"]
            types += {result.features.get("dtype")}.difference(types)
        else:
            entry["cases"] = list(dict.fromkeys([*entry.get("cases", ()), result.case]))
        return entry

    def _pin(self, result: Result, failure: Failure) -> str:
        """The bits; or the errors, where a kernel's last bits differ from call to call."""
        varies = (result.backend, result.op, failure.direction) in self._varying
        if varies and failure.errors:
            return "errors:" + "/".join(map(repr, failure.errors))
        return f"sha:{failure.pin}"

    def _complete(self, entry: Stated, backend: Mapping[str, Any], reason: str | None) -> None:
        described = self._run.header["causes"].get(entry.get("cause"))
        unexplained = NO_SEARCH if id(entry) in self._unsought else NOT_DIAGNOSED
        entry["reason"] = reason or (
            described[0].upper() + described[1:] + "." if described else unexplained
        )
        entry["backend"] = _name_of(backend)
        if device := device_kind(backend):
            entry["device"] = device
        version = parse_version(backend.get("version"))
        if version and any(version.release):
            entry["versions"] = f">={version}"

    def measurements(self, ledger: Ledger) -> list[Measurement]:
        found = []
        for name, backend in self._backends.items():
            results = [each for each in self._run.results if each.backend == name]
            base = next(iter(holding(Layer([ledger]), [_name_of(backend)], backend)), None)
            # An entry of this file that the run has not met may be for cases that did not run.
            unmet = {entry.title for entry in ledger.entries}
            bound = {entry["title"] for entry in backend["ledger"].values()} - unmet
            measured = measure(backend, results, self._titles_of, bound, self._operators, base)
            found.append(replace(measured, backend=_name_of(backend)))
        return found

    def _titles_of(self, result: Result, failure: Failure) -> list[str]:
        ledger = self._backends[result.backend]["ledger"]
        titles = [ledger[source]["title"] for source in failure.entries]
        return titles or self._titles[result.backend, result.case, failure.check, failure.nodes]


def _name_of(backend: Mapping[str, Any]) -> str:
    return backend["name"] if backend["labelled"] else backend["name"].partition("@")[0]
