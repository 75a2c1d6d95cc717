"""How a case is named, and the digest of what it holds."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from conformance.suite.drafts import to_draft
from conformance.values import Case, Input

_SORTED = json.JSONEncoder(sort_keys=True, check_circular=False)
_UNSAFE = re.compile(r"[\s\x00-\x1f%,=:\[\]{}]")


def spell(value: Any) -> str:
    """The one spelling of a value in an id: flow YAML with sorted keys and no spaces."""
    if type(value) is int:
        return str(value)
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}:{spell(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(spell, value)) + "]"
    if isinstance(value, str):
        return _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", value)
    return json.dumps(value) if value is None or isinstance(value, bool) else repr(value)


def case_id(op: str, name: str, point: Mapping[str, Any]) -> str:
    return joined_id(op, name, spelt_point(point))


def spelt_point(point: Mapping[str, Any]) -> dict[str, str]:
    return {key: spell(value) for key, value in point.items() if key != "op"}


def joined_id(op: str, name: str, spelt: Mapping[str, str]) -> str:
    keys = ",".join([f"{key}={spelt[key]}" for key in sorted(spelt)])
    return f"{op}/{name}[{keys}]" if spelt else f"{op}/{name}"


def digest(case: Case) -> str:
    """Of everything but the name, the tags and the place of the case and of its data files."""
    draft = to_draft(_by_content(case))
    draft.pop("tags", None)
    return hashlib.sha256(_SORTED.encode(draft).encode()).hexdigest()[:16]


def _by_content(case: Case) -> Case:
    """With a digest in the place of each file's name."""

    def held(spec: Input) -> Input:
        return replace(spec, file=_content(spec.file)) if spec.file else spec

    if not case.is_graph and not any(spec.file for spec in (*case.inputs.values(), case.dout)):
        return case
    weights = case.model and case.model.with_suffix(".pdiparams")
    return replace(
        case,
        inputs={name: held(spec) for name, spec in case.inputs.items()},
        dout=held(case.dout),
        nodes=tuple(replace(node, case=_by_content(node.case)) for node in case.nodes),
        model=case.model and _content(case.model, *filter(Path.is_file, filter(None, [weights]))),
    )


def _content(*files: Path) -> Path:
    found = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            while piece := stream.read(2**22):
                found.update(piece)
    return Path(found.hexdigest())
