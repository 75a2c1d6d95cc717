"""Writing cases' calls to a folder, for a board without Python.

The backend that judges such a folder knows its format, so its writer runs here as an adapter does.
"""

import contextlib
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conformance import outfile, shipped
from conformance.errors import UsageError
from conformance.ops.registry import Operators
from conformance.runner import memory
from conformance.runner.binding import Unsupported, bind, function_name
from conformance.runner.prepared_case import PreparedCase
from conformance.runner.settings import Settings
from conformance.values import Case
from conformance.workers.backend import Backend
from conformance.workers.client import Client

READER = "outputs"
WRITER = shipped.BACKENDS / READER / "outputs_writer.py"


@dataclass
class Exported:
    cases: int = 0
    records: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)  # cases, by reason


@contextlib.contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """A place to write, whose content moves into `folder`, new or empty, if all goes well.

    It lies inside the folder, which may be a mount point that nothing can be renamed to.
    """
    with outfile.writing(folder):
        if (folder.exists() or folder.is_symlink()) and not folder.is_dir():
            raise UsageError(f"{folder} is not a folder; name a new one")
        if folder.is_dir() and any(folder.iterdir()):
            raise UsageError(f"{folder} is not empty; name a new folder")
        made = [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        partial = Path(tempfile.mkdtemp(".partial", "export.", folder))
    try:
        yield partial.absolute()
        if list(folder.iterdir()) != [folder / partial.name]:
            raise UsageError(f"something else wrote to {folder} during the export")
        for entry in sorted(partial.iterdir(), key=Path.is_file):  # the manifest last
            entry.rename(folder / entry.name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
        for each in made:
            with contextlib.suppress(OSError):  # which spares any that is not empty
                each.rmdir()


def export(
    cases: Sequence[Case],
    folder: Path,
    operators: Operators,
    settings: Settings,
    generic: bool = False,
) -> Exported:
    """Nothing is finished when no case can be exported.

    `generic`: whether operators that have a function of their own are also asked for by name.
    """
    functions = [function_name(op, grad) for op in operators.values() for grad in (False, True)]
    options = {"path": str(folder), "generic": generic}
    backend = Backend("export", "export", WRITER, options=options, repeat=False)
    exported = Exported()
    with contextlib.closing(Client(backend, functions, (), settings.timeout)) as writer:
        writer.start()
        for case in cases:
            try:
                if case.is_graph:
                    raise Unsupported("a board runs single calls, and no graph or model")
                if reason := memory.lacking(case, operators[case.op]):
                    raise Unsupported(reason.removeprefix("not run: "))
                prepared = PreparedCase(case, operators[case.op])
                prepared.check_file()
                exported.records += _records(prepared, writer)
                exported.cases += 1
            except Unsupported as unsupported:
                exported.left_out[str(unsupported)] += 1
            except MemoryError:
                exported.left_out["the reference does not fit in memory"] += 1
        if exported.cases:
            _call(writer, "finish", {"path": str(folder), "records": exported.records})
    return exported


def _records(prepared: PreparedCase, writer: Client) -> list[str]:
    records = []
    for question in filter(
        None, [prepared.forward if prepared.case.forward else None, prepared.gradient]
    ):
        name = function_name(prepared.op, question.dout is not None)
        if name not in writer.signatures:
            raise Unsupported(f"the C header has no function for {prepared.op.name}")
        records.append(_call(writer, name, bind(prepared.case, question, writer.signatures[name])))
    return records


def _call(writer: Client, function: str, arguments: Mapping[str, Any]) -> str:
    outcome = writer.call(function, arguments, {}, function)
    if outcome.status == "unsupported":
        raise Unsupported(outcome.error)
    if outcome.status != "returned":
        raise UsageError(f"the export cannot be written: {outcome.error}")
    if outcome.incident or outcome.first_try:  # it may have left half a file
        raise UsageError("the export cannot be written: its writer was killed; try again")
    return outcome.value
