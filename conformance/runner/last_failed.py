"""The cases that failed last time, kept in the user's cache. They are what a preview runs."""

import contextlib
import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from conformance.report.counts import counted
from conformance.values import Result
from conformance.workers.backend import Backend
from conformance.workers.environment import cache_folder

MOST_KEPT = 20_000  # cases in a file
MOST_FILES = 100


class LastFailed:
    """For one folder and one list of backends."""

    def __init__(self, folder: Path, backends: Sequence[Backend]) -> None:
        key = json.dumps([str(folder), *([each.name, each.spec] for each in backends)])
        self._path: Path | None = None
        self.ids: list[str] = []
        with contextlib.suppress(OSError, ValueError, RuntimeError):  # the last: there is no home
            name = hashlib.sha256(key.encode()).hexdigest()[:24]
            self._path = cache_folder() / "last-failed" / f"{name}.json"
            if self._path.is_file() and isinstance(
                read := json.loads(self._path.read_text()), list
            ):
                self.ids = [each for each in read if isinstance(each, str)]

    def update(self, results: Sequence[Result]) -> None:
        """What did not run is remembered as it was."""
        failed = [each.case for each in counted(results).notable if each.verdict == "fail"]
        if not (self._path and (failed or self.ids)):
            return
        left = dict.fromkeys(self.ids)
        for result in results if left else ():
            left.pop(result.case, None)
        with contextlib.suppress(OSError):
            _write(self._path, list(dict.fromkeys([*failed, *left]))[:MOST_KEPT])


def _write(path: Path, ids: list[str]) -> None:
    if not ids:
        path.unlink()
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    try:
        partial.write_text(json.dumps(ids))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    for old in sorted(path.parent.glob("*.json"), key=os.path.getmtime)[:-MOST_FILES]:
        old.unlink()
