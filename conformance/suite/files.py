"""Finding and reading case files."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from conformance import shipped
from conformance.errors import UsageError
from conformance.ops.registry import Operators, meant_in
from conformance.sniff import SUFFIXES, resembles_cases
from conformance.suite import fields
from conformance.suite.cases import expand
from conformance.suite.lazy import Cases, Points, kept
from conformance.values import Case
from conformance.yamlfile import Map, read_documents

FORMAT = 1
MAX_FAULTS = 20


def find(paths: Iterable[str]) -> list[Path]:
    """The files that the PATH arguments stand for, each once."""
    found: dict[Path, Path] = {}
    for stated in paths:
        path = shipped.expand(stated)
        if not path.exists():
            raise UsageError(f"{stated}: no such file or folder")
        files = list(_walk(path)) if path.is_dir() else [path]
        if not files:
            raise UsageError(f"{stated}: holds no case file ({', '.join(SUFFIXES)})")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".") and not Path(parent, name, "pyvenv.cfg").exists()
        )
        yield from filter(resembles_cases, (Path(parent, name) for name in sorted(names)))


def load(files: Iterable[Path], operators: Operators) -> Sequence[Case]:
    """The cases of all the files. Every fault in them is reported at once."""
    blocks: list[Sequence[Case]] = []
    names: list[str] = []
    faults: list[str] = []
    for path in files:
        meant = meant_in(path, operators)
        try:
            for stated in _stated_cases(path):
                try:
                    block = expand(stated, meant)
                    if meant is not operators:
                        block = kept(block, lambda case: not operators[case.op].replaces)
                    blocks.append(block)
                    names.append(stated["name"].partition("[")[0])
                except UsageError as error:
                    faults.append(str(error))
        except UsageError as error:
            faults.append(str(error))
    uses = Counter(names)
    may_clash = (
        block
        for block, name in zip(blocks, names, strict=True)
        if uses[name] > 1 or not isinstance(block, Points)
    )
    faults = list(dict.fromkeys(faults + name_clashes(Cases(may_clash))))
    if len(faults) > MAX_FAULTS:
        faults[MAX_FAULTS:] = [f"and {len(faults) - MAX_FAULTS} more"]
    if faults:
        raise UsageError("\n".join(faults))
    return Cases(blocks)


def name_clashes(cases: Iterable[Case]) -> list[str]:
    first: dict[str, Case] = {}
    faults = {}
    for case in cases:
        other = first.setdefault(case.id, case)
        if other is not case:
            fix = "rename one" if other.source != case.source else "a matrix value is repeated"
            faults[case.source] = f"{case.source}: {case.id} is also at {other.source}; {fix}"
    return list(faults.values())


def _stated_cases(path: Path) -> Iterator[Map]:
    documents = read_documents(path)
    if not documents:
        raise UsageError(f"{path}:1: the file is empty; it needs `op` and `cases`")
    for document in documents:
        if not isinstance(document, Map):
            raise UsageError(f"{path}:1: a case file is a mapping with `op` and `cases`")
        document.require_format(FORMAT)
        document.allow(("format", "op", "tags", "cases", "anchors"))
        listed = document.get("cases")
        if not isinstance(listed, list) or not listed:
            raise document.error("cases", "`cases` must be a list with a case in it")
        for case in listed:
            if not isinstance(case, Map):
                raise document.error("cases", f"each case must be a mapping, not {case!r}")
            stated = Map(path, case.line).take(document, document.keys() & {"op"}).take(case)
            stated["tags"] = [*fields.words(document, "tags"), *fields.words(case, "tags")]
            stated.lines.setdefault("tags", case.line)
            yield stated
