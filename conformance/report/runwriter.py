"""Writing a run file."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from conformance.errors import UsageError
from conformance.report.runfile import encoded


def is_handwritten(path: Path) -> bool:
    if path.suffix == ".json":
        return b'"cases"' in path.read_bytes().partition(b'"backends"')[0]
    if path.name in ("manifest.txt", "results.txt") and path.with_name("manifest.txt").exists():
        return True  # of an export
    return ".so" in path.suffixes or path.suffix in (".yaml", ".yml", ".py", ".toml", ".npy")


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
            if path.exists() and is_handwritten(path):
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
        self.write_text(encoded(line))
        self.finished = bool(line.get("complete"))

    def write_text(self, lines: str) -> None:
        with self._errors():
            self.stream.write(lines)
            self.stream.flush()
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
