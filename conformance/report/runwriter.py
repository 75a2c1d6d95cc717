"""Writing a run file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from conformance import outfile
from conformance.errors import UsageError
from conformance.report.runfile import encoded
from conformance.sniff import is_model
from conformance.textfile import skim


def is_handwritten(path: Path) -> bool:
    if is_model(path) or path.suffix in (".npz", ".data", ".onnx_data"):  # or its weights or inputs
        return True
    if path.suffix == ".json":
        start = skim(path).partition('"backends"')[0]
        return '"cases"' in start or '"known"' in start
    if path.name in ("manifest.txt", "results.txt") and path.with_name("manifest.txt").exists():
        return True  # of an export
    return ".so" in path.suffixes or path.suffix in (".yaml", ".yml", ".py", ".toml", ".npy")


def _may_be_finished(path: Path) -> bool:
    if outfile.is_stream(path) or not path.is_file():
        return False
    last = b"{}"
    try:
        with path.open("rb") as file:
            for line in file:
                last = line.strip() or last
        footer = json.loads(last)
    except (OSError, ValueError, RecursionError):
        return True
    return not isinstance(footer, dict) or bool(footer.get("complete"))


class RunWriter:
    """Only a run with a footer replaces an earlier file, and only a whole run a finished one."""

    def __init__(self, path: Path) -> None:
        self.finished = self._stopped = self.written = self._closed = False
        outfile.make_folder(path)
        outfile.check(path)
        with outfile.writing(path):
            if path.is_file() and not outfile.is_stream(path) and is_handwritten(path):
                raise UsageError(
                    f"{path}: is not a run file, and would be lost; choose another name"
                )
        self._partial = outfile.Partial(path)

    def write(self, line: Mapping[str, Any]) -> None:
        self.write_text(encoded(line))
        self.finished = bool(line.get("complete"))
        self._stopped = bool(line.get("stopped"))

    def write_text(self, lines: str) -> None:
        self._partial.write(lines)
        if not self.written:
            self.written = True
            self._partial.claim()  # so that it is found there even after a SIGKILL

    def withdraw(self) -> None:
        self._closed = True
        self._partial.withdraw()

    def close(self) -> str:
        """For an unfinished run, the words that say where it is."""
        if self._closed or not self.written:
            self.withdraw()
            return ""
        self._closed = True
        if not self.finished and (not self._stopped or _may_be_finished(self._partial.target)):
            return f"the unfinished run is in {self._partial.leave()}"
        try:
            self._partial.commit()
        except UsageError as error:
            raise UsageError(f"{error}; the run is in {self._partial.leave()}") from None
        return ""
