"""Where a report goes: standard output, or a file that is replaced whole."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from conformance.errors import UsageError
from conformance.report.runwriter import is_handwritten
from conformance.report.terminal import printable


def check_target(output: str | None, inputs: Iterable[Path], format_name: str) -> None:
    """Before the work, so that none is lost to a wrong path, and no input to a slip."""
    if output is None:
        return
    path = Path(output)
    if path.is_dir():
        raise UsageError(f"{output}: is a folder; name a file")
    for each in inputs:
        if each.resolve() == path.resolve() or (
            each.exists() and path.exists() and path.samefile(each)
        ):
            raise UsageError(f"{output}: this command also uses that file; choose another name")
    if _is_stream(path):
        return
    try:
        if path.is_file() and (is_handwritten(path) or _is_a_run(path, format_name)):
            raise UsageError(f"{output}: is not a report, and would be lost; choose another name")
        path.resolve().parent.mkdir(parents=True, exist_ok=True)
        _draft(path).touch()
        _draft(path).unlink()
    except OSError as error:
        raise UsageError(f"{output}: cannot be written: {error.strerror}") from None


def _is_stream(path: Path) -> bool:
    """A device or a pipe. /dev/stdout may lead to a file, which is not ours to replace."""
    return path.exists() and (not path.is_file() or str(path.parent) in ("/dev", "/dev/fd"))


def _is_a_run(path: Path, format_name: str) -> bool:
    with path.open("rb") as file:
        start = file.read(32).replace(b" ", b"")
    replaceable = format_name == "baseline" and b'"compact"' in start
    return start.startswith(b'{"format":') and not replaceable


def _draft(path: Path) -> Path:
    return path.resolve().with_name(f"{path.resolve().name}.{os.getpid()}.partial")


def show(text: str, conclusion: str, output: str | None, format_name: str) -> None:
    if output is None:
        if format_name != "table" and hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, as the formats declare
        sys.stdout.write(text)
        return
    path = Path(output)
    try:
        if _is_stream(path):
            with path.open("a", encoding="utf-8") as stream:
                stream.write(text)
            return
        try:
            _draft(path).write_text(text, encoding="utf-8")
            _draft(path).replace(path.resolve())
        finally:
            _draft(path).unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"{output}: cannot be written: {error.strerror}") from None
    print(printable(f"Wrote {output}. {conclusion}"))
