"""Finding and reading case files."""

import contextlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path

from conformance import shipped
from conformance.errors import Faults, UsageError, misspelt
from conformance.ops.registry import Operators, shipped_operators
from conformance.sniff import SUFFIXES, is_lost_link, is_model, outline
from conformance.suite import fields, mentions, models, origin, spelling
from conformance.suite.cases import MOST_KEPT, expand
from conformance.suite.drafts import RESERVED
from conformance.suite.lazy import Cases, Points, kept
from conformance.suite.select import Selection, selected
from conformance.textfile import skim
from conformance.values import Case
from conformance.yamlfile import Map, read_documents

FORMAT = 1
FILE_KEYS = ("format", "op", "tags", origin.KEY, "cases", "anchors", "$schema")
_WANTED = "a case file is a mapping with `op`, and a list under `cases`"


def find(paths: Iterable[str]) -> list[Path]:
    """The files that the PATH arguments stand for, each once."""
    found: dict[Path, Path] = {}
    for stated in paths:
        path = shipped.expand(stated)
        if not os.path.exists(path):
            raise UsageError(f"{stated}: no such file or folder{_among_shipped(stated)}")
        files = (list(_walk(path)) or models.within(path)) if path.is_dir() else [path]
        if not files:
            raise UsageError(f"{stated}: holds no case file ({', '.join(SUFFIXES)})")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _among_shipped(stated: str) -> str:
    if not stated.startswith(shipped.PREFIX):
        return ""
    folders = ", ".join(sorted(each.name for each in shipped.CASES.iterdir() if each.is_dir()))
    return f"; the folders are {folders}, and `--where op=NAME` selects an operator"


def _unreadable(error: OSError) -> None:
    raise UsageError(f"{error.filename}: cannot be read: {error.strerror}")


def _walk(folder: Path) -> Iterator[Path]:
    seen = {folder.resolve()}  # a link may lead back
    ours = folder.is_relative_to(shipped.CASES)
    for parent, folders, names in os.walk(folder, onerror=_unreadable, followlinks=True):
        inner, folders[:] = sorted(folders), []
        for name in inner:
            real = Path(parent, name).resolve()
            if not (name.startswith(".") or real in seen or os.path.exists(real / "pyvenv.cfg")):
                seen.add(real)
                folders.append(name)
        for path in (Path(parent, name) for name in sorted(names)):
            if is_lost_link(path):
                raise UsageError(lost_link(path))
            if (ours and path.suffix == ".yaml") or outline(path).resembles_cases:
                yield path


def lost_link(path: Path) -> str:
    return f"{path}: is a link to {os.readlink(path)}, which does not exist; mend or remove it"


def load_for(
    selection: Selection,
    files: Sequence[Path],
    operators: Operators,
    inputs: Sequence[str] = (),
    shapes: Sequence[str] = (),
) -> Sequence[Case]:
    """As `load`, where shipped cases that the selection rules out may be missing."""
    named, tags = selection.named_operators(), set(selection.tags)
    if (named or tags) and all(map(shipped.holds, files)):
        with contextlib.suppress(UsageError):  # its message is to be made from all the cases
            needed = named or selection.needed(operators)
            cases = load(files, operators, inputs, shapes, needed, tags)
            selected(cases, selection, operators)
            return cases
    return load(files, operators, inputs, shapes, selection.needed(operators))


def load(
    files: Iterable[Path],
    operators: Operators,
    inputs: Sequence[str] = (),
    shapes: Sequence[str] = (),
    needed: Set[str] | None = None,
    tags: Set[str] = frozenset(),
) -> Sequence[Case]:
    """The cases of all the files. Every fault in them is reported at once.

    `inputs` and `shapes` are the options for those that are models. Given the operators that are
    `needed`, or `tags`, other shipped cases may be left out. A user's files are always read whole.
    """
    blocks: list[Sequence[Case]] = []
    names: list[str] = []
    faults = Faults()
    overridden = {name for name, op in operators.items() if op.source}
    for path in files:
        if is_model(path):
            blocks.append([models.model_case(path, inputs, shapes)])
            names.append(path.stem)
            continue
        ours = shipped.holds(path)
        meant, only = (shipped_operators(), needed) if ours else (operators, None)
        if only is not None and not mentions.in_text(skim(path), only):
            continue
        for stated, share in _stated_cases(path, meant, faults):
            if only is not None and not mentions.in_case(stated, only):
                continue
            if ours and tags and not mentions.has_tag(stated, tags):
                continue
            with faults:
                block = expand(stated, meant)
                if overridden and meant is not operators:
                    block = kept(block, lambda case: case.op not in overridden)
                blocks.append(share.marked(block) if share else block)
                names.append(stated["name"].partition("[")[0])
    uses = Counter(names)
    suspects = [
        block
        for block, name in zip(blocks, names, strict=True)
        if uses[name] > 1 or not isinstance(block, Points)
    ]
    # A large matrix that was copied clashes in its first points, and need not be built whole.
    clashes = name_clashes(case for block in suspects for case in block[:MOST_KEPT])
    if not clashes and any(len(block) > MOST_KEPT for block in suspects):
        clashes = name_clashes(Cases(suspects))
    for clash in clashes:
        faults.add(UsageError(clash))
    faults.check()
    return Cases(blocks)


def name_clashes(cases: Iterable[Case]) -> list[str]:
    first: dict[str, str] = {}
    faults = {}
    for case in cases:
        if (other := first.get(case.id)) is None:
            first[case.id] = case.source
        elif other != case.source:
            fix = "import or record one to a file of another name" if case.origin else "rename one"
            fix = "name each in a case file, with `op: model`" if case.model else fix
            faults[case.source] = f"{case.source}: {case.id} is also at {other}; {fix}"
        else:
            why = "a matrix value is repeated, or " * ("[" in case.id)
            why += "a case that merges this one needs a name of its own"
            faults[case.source] = f"{case.source}: {case.id} comes twice: {why}"
    return list(faults.values())


def _text_keys(operators: Operators) -> set[str]:
    """Keys under which `2024`, `no` and `none` are words, as in `reduction: none`."""
    params = [each for op in operators.values() for each in op.params.items()]
    texts = [
        (name, {*map(str.lower, each.spellings)}) for name, each in params if each.kind == "text"
    ]
    free = {name for name, words in texts if not words or words & {"none", "no", "yes"}}
    others = {name for name, param in params if param.kind != "text"}
    others |= {name for op in operators.values() for name in op.inputs}
    return {"tags", "file"} | (free - others - {*RESERVED, *FILE_KEYS, *fields.INPUT_KEYS})


def _stated_cases(
    path: Path, operators: Operators, faults: Faults
) -> list[tuple[Map, origin.Origin | None]]:
    stated, inner = [], {*RESERVED, *(name for op in operators.values() for name in op.params)}
    with faults:
        if not (documents := read_documents(path, _WANTED, _text_keys(operators), faults)):
            raise UsageError(f"{path}:1: the file is empty; it needs `op` and `cases`")
        for document in documents:
            with faults:
                document.require_format(FORMAT)
                with faults:
                    document.allow([*FILE_KEYS, *document.holders(FILE_KEYS, inner)])
                share = None
                with faults:
                    share = origin.read_origin(document)
                if "cases" in document or not any(misspelt(key, ["cases"]) for key in document):
                    stated += [(case, share) for case in _cases_of(document, faults)]
    return stated


def _cases_of(document: Map, faults: Faults) -> list[Map]:
    """Each with what the document states for all of them."""
    if not isinstance(document.get("cases"), list) or not document["cases"]:
        raise document.error("cases", "`cases` must be a list, with a `-` before each case")
    stated = []
    for case in document["cases"]:
        with faults:
            if not isinstance(case, Map):
                message = f"each case must be a mapping such as {{name: a, x: [2]}}, not {case!r}"
                raise document.error("cases", message)
            whole = Map(case.path, case.line).take(document, document.keys() & {"op"}).take(case)
            whole.lines.setdefault("tags", case.line)
            stated.append(whole.replaced({"tags": [*_tags(document), *_tags(case)]}))
    return stated


def _tags(owner: Map) -> tuple[str, ...]:
    if "tags" not in owner:
        return ()
    return fields.words(owner.replaced({"tags": spelling.tags(owner["tags"])}), "tags")
