"""The cases that failed last time, kept in the user's cache. It only ever changes an order."""

import contextlib
import hashlib
import json
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from conformance.report.counts import counted
from conformance.values import Result
from conformance.workers.backend import Backend
from conformance.workers.environment import cache_folder

MOST_KEPT = 20_000  # cases in a file
MOST_FILES = 100
# Side by side, more of these would look like a backend that no longer answers.
MOST_MOVED = {"timeout": 1, "crash": 10}


class LastFailed:
    """For one folder and one list of backends."""

    def __init__(self, folder: Path, backends: Sequence[Backend]) -> None:
        key = json.dumps([str(folder), *([each.name, each.spec] for each in backends)])
        self._path: Path | None = None
        self._kinds: dict[str, str] = {}  # by case
        with contextlib.suppress(OSError, ValueError, RuntimeError):  # the last: there is no home
            name = hashlib.sha256(key.encode()).hexdigest()[:24]
            self._path = cache_folder() / "last-failed" / f"{name}.json"
            if self._path.is_file() and isinstance(
                read := json.loads(self._path.read_text()), dict
            ):
                self._kinds = {case: kind for case, kind in read.items() if isinstance(kind, str)}

    def to_run_first(self) -> set[str]:
        seen: Counter[str] = Counter()
        first = set()
        for case, kind in self._kinds.items():
            seen[kind] += 1
            if seen[kind] <= MOST_MOVED.get(kind, MOST_KEPT):
                first.add(case)
        return first

    def update(self, results: Sequence[Result]) -> None:
        """What did not run is remembered as it was."""
        failed = [each for each in counted(results).notable if each.verdict == "fail"]
        if not (self._path and (failed or self._kinds)):
            return
        kinds = dict(self._kinds)
        for result in results if kinds else ():
            kinds.pop(result.case, None)
        kinds = {each.case: _kind(each) for each in failed} | kinds
        # A crash that needs earlier calls would not show if its cases were taken out of turn.
        for result in failed:
            for failure in (each for each in result.failures if each.needs == "sequence"):
                for case in (result.case, *failure.after):
                    kinds.pop(case, None)
        with contextlib.suppress(OSError):
            _write(self._path, dict(list(kinds.items())[:MOST_KEPT]))


def _kind(result: Result) -> str:
    kinds = {each.kind for each in result.failures}
    return next((kind for kind in MOST_MOVED if kind in kinds), "")


def _write(path: Path, kinds: dict[str, str]) -> None:
    if not kinds:
        path.unlink()
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    try:
        partial.write_text(json.dumps(kinds))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    for old in sorted(path.parent.glob("*.json"), key=os.path.getmtime)[:-MOST_FILES]:
        old.unlink()
