"""From a Case back to what a case file would state."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

import yaml

from conformance.arrays import grouped, place_of
from conformance.ops.operator import Draft
from conformance.suite.keys import RESERVED as RESERVED
from conformance.values import Case, Input, Tensor
from conformance.yamlfile import scalar

_DERIVED = Input()
_WORD = re.compile(r"\w[\w.-]*")  # has no meaning in YAML's syntax


def tensor_dtype(value: Any) -> str:
    numbers = value if isinstance(value, list) else [value]
    return "int32" if all(isinstance(number, int) for number in numbers) else "float32"


def stated(argument: Any) -> Any:
    """An argument as a case file states it."""
    if isinstance(argument, list):
        return [item if type(item) is int else stated(item) for item in argument]
    if not isinstance(argument, Tensor):
        return argument
    draft = {"tensor": argument.value}
    if argument.dtype != tensor_dtype(argument.value):
        draft["dtype"] = argument.dtype
    return {**draft, "const": True} if argument.const else draft


def _fields(value: object) -> Draft:
    return {
        key: list(item) if isinstance(item, tuple) else item
        for key, item in vars(value).items()
        if item is not None and item is not False
    }


def _input(spec: Input) -> Any:
    draft = _fields(spec)
    if spec.file:
        draft["file"] = str(spec.file)
    return draft["shape"] if list(draft) == ["shape"] else draft


def _graph(case: Case, inputs: Draft) -> Draft:
    nodes = []
    for node in case.nodes:
        nodes.append({"name": node.name, **to_draft(node.case)})
        for name, word in node.reads.items():
            holder, at = place_of(nodes[-1], name)
            holder[at] = word
    stated = {"file": case.model and str(case.model), "inputs": inputs, "nodes": nodes}
    return {key: value for key, value in {**stated, "outputs": [*case.outputs]}.items() if value}


def to_draft(case: Case) -> Draft:
    """The case without its name. Reading the draft gives the case again."""
    draft: Draft = {"op": case.op}
    inputs = {name: _input(spec) for name, spec in case.inputs.items() if spec != _DERIVED}
    draft |= _graph(case, inputs) if case.is_graph else grouped(inputs)
    for name, value in case.params.items():
        (draft.setdefault("params", {}) if name in RESERVED else draft)[name] = stated(value)
    optional = {
        "dtype": case.dtype != "float32" and case.dtype,
        "via": case.via != "function" and case.via,
        "saved_as": dict(case.saved_as),
        "grad": list(case.grad) if case.forward else "only",
        "dout": case.grad and _input(case.dout),
        "tolerance": case.tolerance and _fields(case.tolerance),
        "expect": _fields(case.expect),
        "tags": list(case.tags),
    }
    return draft | {key: value for key, value in optional.items() if value}


def flow(value: Any) -> str:
    """A value as one line of YAML, which a case file reads as that value again.

    PyYAML's dumper has other rules than our reader: it would leave `none` and `1e3` unquoted.
    """
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_text(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, str):
        return _text(value)
    return repr(value) if type(value) in (int, float) else json.dumps(value)


def _text(text: str) -> str:
    if _WORD.fullmatch(text) and scalar(text) == text:
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=math.inf).rstrip("\n")


def case_file(drafts: Iterable[tuple[str, Mapping[str, Any]]]) -> str:
    """The text of a case file, from each draft and a one-line comment on it."""
    lines = ["cases:"]
    for comment, draft in drafts:
        lines += [f"  # {' '.join(comment.split())}"] if comment else []
        for place, (key, value) in enumerate(draft.items()):
            lines.append(f"  {' ' if place else '-'} {key}: {flow(value)}")
    return "\n".join(lines) + "\n"
