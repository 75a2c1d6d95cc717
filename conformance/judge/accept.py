"""Turning a run's failures into ledger entries, each as narrow as it can be."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from conformance import outfile
from conformance.errors import UsageError
from conformance.judge.entry import TEXTS, Entry, read_entry
from conformance.judge.excuse import PINNED_BY_OUTPUT
from conformance.judge.ledger import FORMAT, read_ledger
from conformance.values import Failure, Result
from conformance.versions import parse_version
from conformance.yamlfile import as_maps, read_documents, tidied

Stated = dict[str, Any]
Blamed = tuple[Result, Failure, tuple[str, ...]]  # with the causes chosen for it
NOT_DIAGNOSED = "Accepted without a diagnosis."


def entries_for(
    blamed: Sequence[Blamed], header: Mapping[str, Any], reason: str | None
) -> list[Stated]:
    """One entry for each cause, each error, and each operator's unexplained outputs."""
    found: dict[tuple[str, ...], Stated] = {}
    for result, failure, causes in blamed:
        scope = {"op": result.op, "kind": failure.kind}
        key: tuple[str, ...] = (result.backend, result.op, failure.kind)
        for cause in causes:
            entry = found.setdefault((result.backend, result.op, cause), {"cause": cause, **scope})
            kinds = entry["kind"] if isinstance(entry["kind"], list) else [entry["kind"]]
            if failure.kind not in kinds:
                entry["kind"] = [*kinds, failure.kind]
            entry.setdefault("example", result.case)
        if causes:
            continue
        scope["check"] = "gradient" if failure.check.startswith("gradient") else "forward"
        key = (*key, scope["check"])
        if failure.kind == "accepted":
            entry = found.setdefault((*key, failure.rule), {"rule": failure.rule, **scope})
        elif failure.kind in PINNED_BY_OUTPUT:
            entry = found.setdefault(key, {**scope, "outputs": {}})
            entry["outputs"][result.case] = f"sha:{failure.pin}"
            continue
        else:
            error = " ".join(failure.pin.split()).replace("*", "\\*")
            error = "no answer within *" if failure.kind == "timeout" else error
            entry = found.setdefault((*key, error), {"error": error, **scope})
        if result.case not in entry.setdefault("cases", []):
            entry["cases"].append(result.case)

    backends = {each["name"]: each for each in header["backends"]}
    for (name, *_), entry in found.items():
        described = header["causes"].get(entry.get("cause"))
        entry["reason"] = reason or (
            described[0].upper() + described[1:] + "." if described else NOT_DIAGNOSED
        )
        entry["backend"] = name if backends[name]["labelled"] else name.partition("@")[0]
        version = parse_version(backends[name].get("version"))
        if version and any(version.release):
            entry["versions"] = f">={version}"
    return list(found.values())


def add_entries(path: Path, entries: Sequence[Stated]) -> list[Entry]:
    """Append to the ledger, keeping its comments. The file changes whole or not at all."""
    with outfile.writing(path):
        if outfile.is_stream(path):  # reading it might never end
            raise UsageError(f"{path}: is not a plain file; name one, such as known.yaml")
    with outfile.locked(path):
        return _add(path, entries)


def _add(path: Path, entries: Sequence[Stated]) -> list[Entry]:
    before = read_ledger(path, None).entries if path.exists() else ()
    present = [replace(entry, source="", reason="") for entry in before]
    entries = [
        stated
        for stated in entries
        if replace(read_entry(as_maps(stated, "")), source="", reason="") not in present
    ]
    if path.exists() and not entries:
        return []
    is_json = path.suffix.lower() == ".json"
    text = _extended_json(path, entries) if is_json else _extended_yaml(path, entries)
    with outfile.Partial(path) as partial:
        assert partial.path
        partial.write(text)
        added = read_ledger(partial.path, None).entries[len(before) :]
        partial.commit()
    return list(added)


def _extended_yaml(path: Path, entries: Sequence[Stated]) -> str:
    text = tidied(path, TEXTS) if path.exists() else ""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    try:
        documents = [each for each in yaml.load_all(text) if each is not None]
    except YAMLError as error:
        raise UsageError(f"{path}: cannot be edited: {error}") from None
    out = io.StringIO()
    if not documents:  # a new file, or one with nothing but comments
        out.write(text + "\n" * (text[-1:] not in "\n"))
        documents = [CommentedMap(format=FORMAT)]
    if not documents[-1].get("known"):
        documents[-1]["known"] = CommentedSeq()
    documents[-1]["known"].extend(entries)
    yaml.dump_all(documents, out)
    return out.getvalue()


def _extended_json(path: Path, entries: Sequence[Stated]) -> str:
    documents = read_documents(path, "", TEXTS) if path.exists() else []
    if len(documents) > 1:
        raise UsageError(f"{path}: cannot be edited: JSON holds one document; name it .yaml")
    document: Stated = documents[0] if documents else {"format": FORMAT}
    known = [*(document.get("known") or ()), *entries]
    return json.dumps({**document, "known": known}, indent=2, ensure_ascii=False) + "\n"
