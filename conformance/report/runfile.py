"""Run files: JSON Lines with a header, one line for each result, and a footer."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert

from conformance import maxima
from conformance.errors import UsageError
from conformance.report import baseline, schema
from conformance.report.jsonlines import CutShort, json_lines
from conformance.values import Result, Run

FORMAT = 1
USUAL_GROWTH = 100  # how many times its length a line of a baseline may stand for
_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False)
_ALWAYS = ("kind", "causes", "checks")


def to_line(result: Result) -> dict[str, Any]:
    line = {key: value for key, value in vars(result).items() if value or key in _ALWAYS}
    line["features"] = _finite(dict(result.features))
    if result.coverage:
        line |= {"nodes": result.nodes, "graph": _finite(dict(result.graph))}
    if result.failures:
        line["failures"] = [
            {k: v for k, v in vars(failure).items() if v or (k == "share" and v is not None)}
            for failure in result.failures
        ]
    return line


def encoded(line: Mapping[str, Any]) -> str:
    return _ENCODER.encode(line) + "\n"


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity, so an argument that is one becomes text."""
    if isinstance(value, dict):
        return {
            k: _finite(v) if isinstance(v, (float, list, tuple, dict)) else v
            for k, v in value.items()
        }
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def from_line(line: Mapping[str, Any]) -> Result:
    return schema.result_of(line)


def read_run(path: Path) -> Run:
    results: list[Result] = []
    header, footer = read_each(path, results.append)
    return Run(header, tuple(results), footer)


def read_each(
    path: Path, keep: Callable[[Result], None]
) -> tuple[Mapping[str, Any], Mapping[str, Any] | None]:
    """The header and the footer. Each result goes to `keep` as it is read."""
    reader = _Reader(keep)
    try:
        for number, length, line in json_lines(path):
            try:
                reader.take(line, length, f"{path}:{number}")
            except ValidationError as error:
                raise UsageError(f"{path}:{number}: not a line of a run file: {error}") from None
            except UnicodeEncodeError:  # msgspec's, where it looks for a key or a fixed word
                raise UsageError(f"{path}:{number}: holds half a surrogate pair") from None
    except CutShort as error:
        if not reader.header:
            raise UsageError(f"{error}; it is no run file, or its run did not finish") from None
        if reader.footer:
            raise
    if not reader.header:
        raise UsageError(f"{path}:1: the run file is empty, so its run did not finish")
    return reader.header, reader.footer


class _Reader:
    def __init__(self, keep: Callable[[Result], None]) -> None:
        self.header: Mapping[str, Any] = {}
        self.footer: Mapping[str, Any] | None = None
        self._keep, self._count = keep, 0
        self._ledgers: schema.Ledgers = {}
        self._excess = 0  # bytes that a baseline stands for, beyond the usual growth

    def take(self, line: Any, length: int, where: str) -> None:
        if not isinstance(line, dict):
            raise ValidationError("it must be a mapping")
        if not self.header:
            self.header = _header(line, where)
            self._ledgers = {each["name"]: each["ledger"] for each in self.header["backends"]}
        elif "format" in line:
            raise UsageError(f"{where}: a second run starts here; name the files one by one")
        elif "case" in line:
            self._add(self._result(line))
        elif "digests" in line and "compact" in self.header:
            for each in self._family(line, length, where):
                self._add(each)
        elif line.get("complete") or line.get("stopped"):
            schema.check_footer(line, self._ledgers)
            self.footer = line
            if (stated := line["results"]) != self._count:
                raise UsageError(f"{where}: the file holds {self._count} results of {stated}")

    def _add(self, result: Result) -> None:
        self._keep(result)
        self._count += 1

    def _result(self, line: dict[str, Any]) -> Result:
        if self.footer:
            raise ValidationError("it is a result after the end of the run")
        result = from_line(line)
        schema.check_names(result, self._ledgers)
        return result

    def _family(self, line: Mapping[str, Any], length: int, where: str) -> Iterator[Result]:
        """The results of a baseline's line, with a digest in the place of each matrix point."""
        shared, digests = baseline.expand(line)
        self._excess += len(digests) * (length - len(line["digests"])) - USUAL_GROWTH * length
        if self._excess > maxima.most("file-size"):
            grown = f"the baseline expands by {self._excess} bytes more than is usual"
            raise UsageError(f"{where}: {maxima.past('file-size', grown)}")
        first = self._result(shared)
        return (replace(first, case=f"{first.case}[#{each}]", digest=each) for each in digests)


def _header(line: Mapping[str, Any], where: str) -> Mapping[str, Any]:
    if convert(line, schema.Format).format != FORMAT:
        raise UsageError(f"{where}: format {line['format']} needs a newer opconform")
    return schema.header_of(baseline.expand_header(line) if "compact" in line else line)
