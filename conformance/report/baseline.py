"""The compact form of a run file, for a repository: a line for the like cases of each family.

It keeps what `regress` needs to tell one verdict from another, and nothing that changes by itself.
"""

import json
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, convert

from conformance.report.aspects import gist, is_output
from conformance.values import MISFITS, STAGES, Failure, Result, Run

DIGEST = 10  # characters
_KEPT = ("name", "version", "commit", "device", "python", "numpy", "options", "notes", "limits")
_LOCAL = ("paths", "operators", "inputs", "shard")
_PASSED = dict.fromkeys(STAGES, "pass")


# Only what expanding needs. The rest is checked as in any run file.
class _Backend(Struct):
    ledger: list[str]


class _Header(Struct):
    backends: list[_Backend]


class _Family(Struct):
    cases: str
    digests: Annotated[str, Meta(pattern=r"\S")]
    checks: dict[str, Any] = {}
    failures: list[dict[str, Any]] = []


def render(run: Run) -> str:
    backends = {each["name"]: each for each in run.header["backends"]}
    families: dict[str, list[str]] = {}
    for result in run.results:
        line = json.dumps(_line(result, backends[result.backend]["ledger"]), separators=(",", ":"))
        families.setdefault(line, []).append(result.digest[:DIGEST])
    selection = {k: v for k, v in run.header["selection"].items() if k not in _LOCAL}
    header = {"format": run.header["format"], "compact": True, "selection": selection}
    lines = [
        {**header, "backends": list(map(_backend, backends.values()))},
        *(
            {**json.loads(line), "digests": " ".join(sorted(families[line]))}
            for line in sorted(families)
        ),
    ]
    if run.footer:
        lines.append({"complete": True, "results": len(run.results), "exit": run.footer["exit"]})
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def _backend(backend: Mapping[str, Any]) -> dict[str, Any]:
    titles = sorted({entry["title"] for entry in backend["ledger"].values()})
    return {**{key: backend[key] for key in _KEPT if backend.get(key)}, "ledger": titles}


def _line(result: Result, ledger: Mapping[str, Any]) -> dict[str, Any]:
    checks = dict(result.checks)
    if checks.items() >= _PASSED.items():
        checks = {"forward": "pass"} | {k: v for k, v in checks.items() if k not in STAGES}
    line = {
        "cases": result.case.split("[")[0],
        "backend": result.backend,
        "verdict": result.verdict,
        "checks": checks,
        "failures": [_failure(failure, ledger) for failure in result.failures],
        "reason": result.reason,
        "override": result.override,
        "facts": result.facts,
        "origin": result.origin,
        "nodes": result.nodes,
        "coverage": result.coverage,
        # Without it, an untested gradient would not count as one.
        "features": result.features.get("grad") and "gradient" not in checks and {"grad": True},
    }
    return {key: value for key, value in line.items() if value}


def _failure(failure: Failure, ledger: Mapping[str, Any]) -> dict[str, Any]:
    line: dict[str, Any] = {"check": failure.check, "kind": failure.kind, "rule": failure.rule}
    if failure.causes:
        line |= {"causes": failure.causes, "other_causes": failure.other_causes}
    elif failure.kind in MISFITS:
        line["message"] = failure.message
    elif failure.kind not in ("accepted", "crash"):
        line["pin"] = failure.pin if is_output(failure) else gist(failure.pin)
    if (failure.causes or failure.diagnosis) and not (failure.entries or failure.nodes):
        line["pin"] = failure.pin  # this run or a later one may not seek its cause in full
    line["diagnosis"] = "" if failure.causes and failure.entries else failure.diagnosis
    line |= {"nodes": failure.nodes, "operators": failure.operators}
    line["entries"] = list(dict.fromkeys(ledger[source]["title"] for source in failure.entries))
    return {key: value for key, value in line.items() if value}


def expand_header(line: Mapping[str, Any]) -> dict[str, Any]:
    """The header of a full run file."""
    convert(line, _Header)
    backends = [
        {**each, "ledger": {title: {"title": title, "reason": ""} for title in each["ledger"]}}
        for each in line["backends"]
    ]
    return {**line, "backends": backends}


def expand(line: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """A line of a full run file that stands for all these cases, and their digests."""
    family = convert(line, _Family)
    checks = dict(family.checks)
    if checks.get("forward") == "pass":
        del checks["forward"]
        checks = _PASSED | checks
    failures = [{"message": each.get("pin", ""), **each} for each in family.failures]
    first = min(failures, key=lambda each: bool(each.get("entries")), default={})
    digests = family.digests.split()
    shared = {**line, "checks": checks, "failures": failures, "digest": digests[0]}
    shared |= {"case": family.cases, "op": family.cases.partition("/")[0]}
    return {**shared, "kind": first.get("kind"), "causes": first.get("causes", [])}, digests
