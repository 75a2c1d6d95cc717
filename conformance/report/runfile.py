"""Run files: JSON Lines with a header, one line for each result, and a closing mark."""

import contextlib
import json
import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

from conformance.errors import UsageError
from conformance.values import VERDICTS, Failure, Result, Run
from conformance.yamlfile import read_text

FORMAT = 1
_ALWAYS = ("kind", "causes", "checks")


def to_line(result: Result) -> dict[str, Any]:
    line = {key: value for key, value in vars(result).items() if value or key in _ALWAYS}
    line["features"] = _finite(dict(result.features))
    if result.failures:
        line["failures"] = [
            {key: value for key, value in vars(failure).items() if value}
            for failure in result.failures
        ]
    return line


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity, so an argument that is one becomes text."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def from_line(line: Mapping[str, Any]) -> Result:
    def tupled(value: Any) -> Any:
        return tuple(map(tupled, value)) if isinstance(value, list | tuple) else value

    def build(kind: type, stated: Mapping[str, Any]) -> Any:
        return kind(**{f.name: tupled(stated[f.name]) for f in fields(kind) if f.name in stated})

    failures = [build(Failure, each) for each in line.get("failures", ())]
    return build(Result, {**line, "failures": failures})


def read_run(path: Path) -> Run:
    lines = read_text(path).split("\n")
    header: Any = None
    results, footer = [], None
    for number, text in enumerate(lines, 1):
        if not text.strip():
            continue
        try:
            line = json.loads(text)
            if header is None:
                header = _header(line, f"{path}:{number}")
            elif "case" in line:
                results.append(from_line(line))
                VERDICTS.index(results[-1].verdict)
            elif line.get("complete"):
                footer = line
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            if header is None or number < len(lines):  # a killed run may end in half a line
                raise UsageError(f"{path}:{number}: not a line of a run file") from None
    if header is None:
        raise UsageError(f"{path}:1: the run file is empty")
    if footer and footer.get("results") != len(results):
        raise UsageError(f"{path}: holds {len(results)} results of {footer.get('results')}")
    return Run(header, tuple(results), footer)


def _header(line: Mapping[str, Any], where: str) -> Mapping[str, Any]:
    if line["format"] != FORMAT:
        raise UsageError(f"{where}: format {line['format']!r} needs a newer opconform")
    return {**line, "backends": [{"name": each["name"], **each} for each in line["backends"]]}


def _is_handwritten(path: Path) -> bool:
    if path.suffix == ".json":
        return b'"cases"' in path.read_bytes().partition(b'"backends"')[0]
    return path.suffix in (".yaml", ".yml", ".py", ".toml")


class RunWriter:
    """Writes beside the target and renames at the end, so an earlier run is never damaged."""

    def __init__(self, path: Path) -> None:
        self.path, self.finished, self.written = path, False, False
        self.partial: Path | None = None
        self.stream: IO[str]
        with self._errors():
            if path.exists() and not path.is_file():
                self.stream = path.open("w")  # a device or a pipe
                return
            if path.exists() and _is_handwritten(path):
                raise UsageError(
                    f"{path}: is not a run file, and would be lost; choose another name"
                )
            self.path = path.resolve() if path.is_symlink() else path
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.partial = self.path.with_name(f"{self.path.name}.{os.getpid()}.partial")
            self.stream = self.partial.open("w")

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UsageError(f"{self.path}: cannot be written: {error.strerror}") from None

    def write(self, line: Mapping[str, Any]) -> None:
        with self._errors():
            self.stream.write(json.dumps(line, separators=(",", ":"), allow_nan=False) + "\n")
            if line.get("complete"):
                self.stream.flush()
                self.finished = True
        self.written = True

    def close(self) -> Path | None:
        """Where the run now is. An unfinished one takes the target's name only if that is free."""
        with contextlib.suppress(OSError):
            self.stream.close()
        if self.partial is None:
            return self.path
        with self._errors():
            if not self.written:
                self.partial.unlink()
                return None
            if self.finished or not self.path.exists():
                return self.partial.replace(self.path)
        return self.partial
