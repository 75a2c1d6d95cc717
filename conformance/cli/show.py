"""Where a report goes: standard output, or a file that is replaced whole."""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from conformance import outfile
from conformance.errors import UsageError
from conformance.report.layout import printable
from conformance.report.runwriter import is_handwritten
from conformance.textfile import skim

PIECES = 256  # in one write


def check_target(output: str | None, inputs: Iterable[Path], format_name: str) -> None:
    if output is None:
        return
    path = Path(output)
    outfile.make_folder(path)
    outfile.check(path, inputs)
    with outfile.writing(path):
        is_file = path.is_file() and not outfile.is_stream(path)
        if is_file and (is_handwritten(path) or is_a_run(path, format_name)):
            raise UsageError(f"{output}: is not a report, and would be lost; choose another name")


def is_a_run(path: Path, format_name: str = "") -> bool:
    start = skim(path, whole=False)[:96].replace(" ", "")
    replaceable = format_name == "baseline" and '"compact"' in start
    return start.startswith('{"format":') and not replaceable


def show(
    text: Iterable[str], conclusion: str, output: str | None, format_name: str, origin: str
) -> None:
    pieces = iter([text] if isinstance(text, str) else text)
    if output is None:
        if format_name != "table" and hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, as the formats declare
        sys.stdout.writelines(pieces)
        return
    with outfile.Partial(Path(output)) as partial:
        while some := list(islice(pieces, PIECES)):
            partial.write("".join(some))
        partial.commit()
    if not outfile.is_stream(Path(output)):
        print(printable(f"Wrote {output}. {conclusion}") + (origin and f"\n{origin}"))
