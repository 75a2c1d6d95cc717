"""The facts of a whole run: its header, its footer, and whether the gate holds."""

import datetime
import hashlib
import os
import platform
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import conformance
from conformance import shipped
from conformance.errors import UsageError
from conformance.judge.entry import Entry
from conformance.judge.excuse import in_scope
from conformance.judge.ledger import read_ledger
from conformance.ops.families import families
from conformance.ops.registry import Operators
from conformance.ops.resize import compiled
from conformance.report.counts import counted
from conformance.report.runfile import FORMAT
from conformance.runner.settings import Settings
from conformance.suite.files import find
from conformance.suite.select import Selection, select
from conformance.values import Case, Result


def header(
    backends: Sequence[Mapping[str, Any]], selection: Mapping[str, Any], operators: Operators
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "started": datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="seconds"),
        "versions": {
            "conformance": conformance.__version__,
            "python": platform.python_version(),
            "numpy": np.__version__,
            "reference": compiled.chosen(),
        },
        "machine": {"platform": platform.platform(), "cores": os.cpu_count()},
        "selection": {key: value for key, value in selection.items() if value},
        "backends": list(backends),
        "causes": {cause.name: cause.text for op in operators.values() for cause in op.causes},
        "families": families(operators),
    }


def suite_digest(files: Iterable[Path]) -> str:
    """Of what the case files hold, wherever they lie. Shards of one run agree on it."""
    digests = sorted(hashlib.sha256(file.read_bytes()).digest() for file in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def required(
    cases: Sequence[Case],
    settings: Settings,
    operators: Operators,
    given: Mapping[str, Any],
    narrowed: bool,
) -> list[str]:
    """The ids that `--require` selects. `given` holds the command line's options."""
    # What the project requires of its gate does not bind a part of it that is run by hand.
    may_select_none = given.get("shard") or (narrowed and not given.get("require"))
    ids: dict[str, None] = {}
    for text in settings.require:
        chosen = select(cases, Selection(keywords=[text]), operators, heavy=True)
        if not chosen and not may_select_none:
            raise UsageError(f"--require {text!r} matches none of the cases that are to run")
        ids |= dict.fromkeys(case.id for case in chosen)
    return list(ids)


def footer(
    backends: Sequence[Mapping[str, Any]],
    results: Sequence[Result],
    settings: Settings,
    whole_files: Collection[Path] | None,
    required: Iterable[str],
) -> dict[str, Any]:
    """`whole_files`: the files that ran, or None after a selection. `required`: case ids."""
    counts, required = counted(results), dict.fromkeys(required)
    unmet = [
        {"case": each.case, "backend": each.backend} | ({"check": _unmet(each)} if each.ran else {})
        for each in (results if required else ())
        if each.case in required
        if not each.ran or _unmet(each)
    ]
    stale = [] if whole_files is None else _stale(backends, results, settings, whole_files)
    killed = any(each.incident for each in counts.notable)
    code = counts.exit(failed=bool(unmet or (settings.strict and (stale or killed))))
    return {"complete": True, "results": len(results), "exit": code, "stale": stale, "unmet": unmet}


def stopped_footer(results: Sequence[Result], reason: str) -> dict[str, Any]:
    """To a reader that does not know `stopped`, the run is unfinished."""
    return {"complete": False, "stopped": reason, "results": len(results), "exit": 1}


def _unmet(result: Result) -> str:
    """What was not judged of a case that ran."""
    if result.has_unjudged_nodes:
        return "nodes"
    return "gradient" * (result.state("gradient") in ("unsupported", "skipped"))


def _stale(
    backends: Sequence[Mapping[str, Any]],
    results: Sequence[Result],
    settings: Settings,
    files: Collection[Path],
) -> list[str]:
    """The entries that had their chance to excuse something, and did not.

    Not those of an installed package, which the user cannot edit.
    """
    suite = {file.resolve() for file in find([shipped.PREFIX])}
    ran = suite & {file.resolve() for file in files}
    if ran and ran != suite:
        return []
    paths = list(map(Path, settings.known))
    if ran:  # a backend's own ledger answers to the shipped suite
        own = [
            path for each in settings.find_backends() if not each.package for path in each.ledgers
        ]
        paths += [path for path in own if not path.is_relative_to(shipped.BACKENDS)]
    used = {source for _, sources in counted(results).excused for source in sources}
    stale = []
    for path in dict.fromkeys(paths):
        for entry in read_ledger(path, None).entries:
            names = {each["name"] for each in backends if entry.source in each["ledger"]}
            if names and entry.source not in used:
                theirs = [each for each in results if each.backend in names]
                stale += [entry.source] * _had_its_chance(entry, theirs)
    return stale


def _had_its_chance(entry: Entry, results: Sequence[Result]) -> bool:
    if named := {*entry.cases, *entry.outputs, entry.example} - {""}:
        return named <= {name for each in results for name in (each.case, each.case.split("[")[0])}
    own = [each for each in results if not entry.ops or each.op in entry.ops]
    if entry.ops and own and entry.where.keys() - {key for each in own for key in each.features}:
        return True  # a misspelt key, which no case will ever have
    return any(each.judged and in_scope(entry, each.case, each.features) for each in results)
