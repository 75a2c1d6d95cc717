"""pytest's run file. It grows as tests report, so that a kill leaves what was judged."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from conformance import outfile
from conformance.report.runfile import encoded, to_line
from conformance.report.runwriter import RunWriter
from conformance.values import Result, Run


class Journal:
    def __init__(self, path: Path) -> None:
        self._path, self._writer = path, RunWriter(path)
        self._lines: dict[tuple[str, str], str] = {}
        self._grows = False
        self._is_stream = outfile.is_stream(path)  # which cannot be written again
        self.wants_header = not self._is_stream

    def begin(self, header: Mapping[str, Any]) -> None:
        self.wants_header = False
        self._writer.write(header)
        self._writer.write_text("".join(self._lines.values()))
        self._grows = True

    def add(self, result: Result) -> None:
        key, line = (result.case, result.backend), encoded(to_line(result))
        is_new, self._lines[key] = key not in self._lines, line
        if is_new and self._grows:
            self._grows = False  # for good, if this leaves half a line
            self._writer.write_text(line)
            self._grows = True

    def end(self, run: Run) -> None:
        """Write it again, in an order that does not depend on the workers' pace."""
        if self._is_stream:
            self._write(run, self._writer)
            return
        final = RunWriter(self._path)
        try:
            self._write(run, final)
        except BaseException:
            final.withdraw()
            raise
        self._writer.withdraw()
        self._writer = final

    def _write(self, run: Run, writer: RunWriter) -> None:
        writer.write(run.header)
        writer.write_text("".join(self._lines[each.case, each.backend] for each in run.results))
        if run.footer:
            writer.write(run.footer)

    def close(self) -> str:
        return self._writer.close()
