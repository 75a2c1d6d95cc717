"""A saved Paddle inference model: `.json`, or the older `.pdmodel`."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, Array, dtype_named
from conformance.errors import UsageError
from conformance.importers import paddle_child
from conformance.importers.collection import CaseCollection
from conformance.importers.found import Operand
from conformance.importers.nodes import Node, translated
from conformance.importers.paddle_fields import old_kind
from conformance.importers.paddle_flow import (
    FEEDS,
    Flow,
    Stored,
    is_constant,
    is_node,
    needless,
    read_by,
    tensors,
)
from conformance.importers.paddle_nodes import table, wanted_of
from conformance.importers.paddle_pure import is_pure
from conformance.importers.paddle_types import dtype_of, is_shape, number_in, static
from conformance.importers.paddle_units import feed_name
from conformance.importers.shapes import input_shapes
from conformance.ops.registry import Operators
from conformance.textfile import read_text

# Nodes that compute nothing, and so do not count. Nor do constants.
_PLUMBING = (*FEEDS, "fetch", "builtin.", "cf.")
_MOST_VALUES = 64
_BY_DATA = "it may depend on the data"


def read(path: Path, collection: CaseCollection, options: Sequence[str], python: str) -> None:
    if path.suffix.lower() == ".json":
        check_json(path)
    with paddle_child.reading(path, python) as ask:
        read_graph(path, collection, options, ask)


def read_graph(
    path: Path, collection: CaseCollection, options: Sequence[str], ask: paddle_child.Ask
) -> None:
    nodes = described(path, ask)
    fed = {feed_name(node): node["outputs"][0] for node in nodes if node["kind"] in FEEDS}
    declared = {name: [n if n >= 0 else None for n in fed[name]["shape"]] for name in fed}
    shapes = input_shapes(path, declared, options)
    translations = table(collection.operators)
    graph = _Graph(nodes, {fed[name]["id"]: shapes[name] for name in shapes}, collection.operators)
    if request := graph.request(shapes):
        answers = ask(request, "Paddle cannot run this model on these shapes")
        try:
            graph.take(request, answers)
        except (TypeError, ValueError):
            raise UsageError(f"{path}: its run did not give what was asked for") from None

    collection.unit = "node"
    seen: Counter[str] = Counter()
    for index, stored in enumerate(nodes):
        kind = stored["kind"]
        if is_constant(stored):
            continue
        if kind in translations:
            name = stored["name"] or f"{kind}_{seen[kind]}"
            seen[kind] += 1
            collection.add(name, partial(translated, translations[kind], graph.node(index)))
        elif not any(kind.startswith(each) if "." in each else kind == each for each in _PLUMBING):
            collection.pass_over(kind)
    for entry in collection.entries:
        entry.draft["saved_as"] = {"format": "pdmodel" if paddle_child.is_legacy(path) else "json"}


def check_json(path: Path) -> Any:
    """Paddle's own messages have no line, and it crashes on some files."""
    try:
        document = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise UsageError(f"{path}:1: not valid JSON: it is too deep or too large") from None
    if not isinstance(document, dict) or not {"base_code", "program"} <= document.keys():
        raise UsageError(f"{path}:1: is not a Paddle model, which has `base_code` and `program`")
    return document


def described(path: Path, ask: paddle_child.Ask) -> list[Stored]:
    nodes = ask(None, "Paddle cannot read this model")
    if not isinstance(nodes, list):
        raise UsageError(f"{path}: Paddle found no nodes in it")
    for number, node in enumerate(nodes, 1):
        if not is_node(node):
            kind = f" ({node['kind']})" if isinstance(node, dict) and "kind" in node else ""
            raise UsageError(f"{path}: node {number}{kind} is malformed, or lacks its output")
    if paddle_child.is_legacy(path):
        return [{**node, "kind": old_kind(node["kind"])} for node in nodes]
    return nodes


class _Graph:
    """The operands of the nodes that we translate: as stored, and then as measured."""

    def __init__(
        self, nodes: Sequence[Stored], fed: dict[str, tuple[int, ...]], operators: Operators
    ) -> None:
        self._nodes, self._flow, self._fed = nodes, Flow(nodes), fed
        self._impure = next((node["kind"] for node in nodes if not is_pure(node["kind"])), None)
        self._constants = _constants(nodes)
        self._used = read_by(nodes)
        kinds = table(operators)
        self._wanted = {
            (index, slot): wanted_of(node["kind"], slot, operators)
            for index, node in enumerate(nodes)
            if node["kind"] in kinds
            for slot in node["inputs"]
        }
        self._operands = {
            (index, slot): [self._stored(each, what == "shape", nodes[index]) for each in listed]
            for (index, slot), what in self._wanted.items()
            for listed in [tensors(nodes[index]["inputs"][slot])]
        }

    def _stored(self, tensor: Stored, is_data: bool, node: Stored) -> Operand:
        name, dtype = tensor["id"], dtype_of(tensor["dtype"])
        shape = self._fed[name] if name in self._fed else static(tensor["shape"])
        operand = Operand(shape, dtype, unknown="")
        if (values := self._constants.get(name)) is not None:
            return replace(operand, values=values, const=True)
        if name in (self._flow.shaped_by_data if is_data else self._flow.from_data):
            return replace(operand, unknown=_BY_DATA)
        if node["nested"]:
            return replace(operand, unknown="it lies within a branch or a loop")
        if self._impure is not None:
            why = f"the model is not run, since {self._impure!r} is not a known pure operator"
            return replace(operand, unknown=why)
        return operand

    def request(self, shapes: dict[str, tuple[int, ...]]) -> dict[str, Any] | None:
        """What only a run can tell, or None if the file tells all that can be known."""
        probes, wanted = [], set()
        for (index, slot), operands in self._operands.items():
            what = self._wanted[index, slot]
            lacking = what and any(getattr(each, what) is None for each in operands)
            if lacking and not any(each.unknown for each in operands):
                probes.append((index, slot, what))
                wanted |= {each["id"] for each in tensors(self._nodes[index]["inputs"][slot])}
        if not probes or self._impure is not None:
            return None
        remove = needless(self._nodes, wanted)
        feeds = {
            feed_name(node): (shapes[feed_name(node)], _fed_as(node["outputs"][0]["dtype"]))
            for index, node in enumerate(self._nodes)
            if node["kind"] in FEEDS and index not in remove
        }
        return {"probes": probes, "remove": remove, "feeds": feeds}

    def take(self, request: dict[str, Any], answers: list[Any]) -> None:
        for (index, slot, what), answer in zip(request["probes"], answers, strict=True):
            listed = isinstance(self._nodes[index]["inputs"][slot], list)
            measured = answer if listed else [answer]
            if what == "shape" and not all(map(is_shape, measured)):
                raise ValueError(measured)
            self._operands[index, slot] = [
                replace(each, shape=tuple(got)) if what == "shape" else replace(each, values=got)
                for each, got in zip(self._operands[index, slot], measured, strict=True)
            ]

    def node(self, index: int) -> Node:
        stored, fields = self._nodes[index], dict(self._nodes[index]["attributes"])
        for slot, listed in stored["inputs"].items():
            operands = self._operands[index, slot]
            why = next((each.unknown for each in operands if each.unknown), _BY_DATA)
            operands = [replace(each, unknown=why) for each in operands]
            fields[slot] = operands if isinstance(listed, list) else operands[0]
        used = (each for each in stored["outputs"] if each["id"] in self._used)
        return Node(stored["kind"], fields, [str(each.get("slot")).lower() for each in used])


def _fed_as(dtype: str) -> str:
    return "uint16" if dtype_of(dtype) == "bfloat16" else dtype_of(dtype)  # as Paddle takes it


def _constants(nodes: Sequence[Stored]) -> dict[str, Any]:
    """The values of the small ones that nothing writes to afterwards."""
    writes = Counter(each["id"] for node in nodes for each in node["outputs"])
    for node in nodes:
        if node["kind"].endswith("_") and node["inputs"]:  # in place
            writes.update(each["id"] for each in tensors(next(iter(node["inputs"].values()))))
    made = {node["outputs"][0]["id"]: node for node in nodes if is_constant(node)}
    return {name: _values(node) for name, node in made.items() if writes[name] == 1}


def _values(node: Stored) -> Any:
    if node["kind"] == "full_int_array":
        return node["attributes"].get("value")
    is_small = math.prod(abs(n) or 1 for n in node["outputs"][0]["shape"]) <= _MOST_VALUES
    array = constant_of(node) if is_small else None
    return None if array is None else array.tolist()


@np.errstate(all="ignore")
def constant_of(node: Stored) -> Array | None:
    """None if the node does not state it plainly."""
    stated, out = node["attributes"], node["outputs"][0]
    dtype, shape = dtype_of(out["dtype"]), static(out["shape"])
    if dtype not in DTYPES or "complex" in dtype or shape is None:
        return None
    try:
        if node["kind"] == "full_int_array":
            array = np.array(stated["value"])
        elif node["kind"].startswith("assign_value"):  # old programs have a list for each type
            values = next(each for key, each in stated.items() if key.endswith("values") and each)
            array = np.reshape(values, shape)
        else:
            array = np.full(shape, number_in(stated.get("str_value") or stated["value"]))
        return array.astype(dtype_named(dtype))
    except (KeyError, TypeError, ValueError, OverflowError, StopIteration):
        return None
