"""Reading a case whose `op` is `graph` or `model`."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from conformance.arrays import flattened
from conformance.errors import Faults, UsageError, suggest
from conformance.ops.registry import Operators
from conformance.suite import fields
from conformance.suite.ids import case_id
from conformance.suite.keys import STRUCTURE
from conformance.suite.models import model_file
from conformance.suite.spelling import respelt_input
from conformance.values import GRAPH, GRAPHS, MODEL, Case, Input, StatedNode
from conformance.yamlfile import Map, as_known, listed

KEYS = {
    GRAPH: ("inputs", "nodes", "outputs", "dtype", "saved_as", "tolerance", "tags"),
    MODEL: ("inputs", "file", "tolerance", "tags"),
}
NOT_OF_A_NODE = ("grad", "dout", "expect", "tolerance", "tags", "via", "saved_as", *STRUCTURE[1:])
_NAME = re.compile(r"[^\s.\[\]]+")
_PLACE = re.compile(r"\[\d+\]$")


def is_graph(stated: Map, operators: Operators) -> bool:
    """Unless a user's operator has that name."""
    name = str(stated.get("op"))
    return name.lower() in GRAPHS and name not in operators


def graph_case(stated: Map, point: Map, operators: Operators, call: Callable[[Map], Case]) -> Case:
    """`call` reads the case of one operator. A key `NODE.KEY` sets that key of a node."""
    op, faults = stated["op"].lower(), Faults()
    dotted = [key for key in stated if "." in key and op == GRAPH]
    stated.allow(["op", *STRUCTURE, *KEYS[op], *dotted])
    dtype, given = fields.word(stated, "dtype", "float32"), fields.mapping(stated, "inputs")
    given = given.replaced({name: respelt_input(value) for name, value in given.items()})
    inputs: dict[str, Input] = {}
    for name in given:
        with faults:
            inputs[name] = fields.read_input(given, name, dtype, False)
    faults.check()
    case = Case(
        case_id(op, stated.get("name", ""), point),
        op,
        inputs,
        {},
        dtype,
        saved_as=fields.read_saved_as(stated),
        tolerance=fields.read_tolerance(stated),
        tags=tuple(dict.fromkeys(fields.words(stated, "tags"))),
        source=stated.at("name"),
    )
    if op == MODEL:
        if not stated.get("file"):
            raise stated.error(None, "a model needs `file`, such as `file: model.onnx`")
        path = fields.beside(stated, "a model")
        try:
            return replace(case, model=model_file(path))
        except UsageError as error:
            raise stated.error("file", str(error)) from None
    nodes = _nodes(stated, dotted, [*inputs], dtype, operators, call)
    outputs = fields.words(stated, "outputs")
    for word in outputs:
        _check_word(stated, "outputs", word, [node.name for node in nodes])
    return replace(case, nodes=nodes, outputs=tuple(dict.fromkeys(outputs)))


def _nodes(
    stated: Map,
    dotted: Collection[str],
    names: list[str],
    dtype: str,
    operators: Operators,
    call: Callable[[Map], Case],
) -> tuple[StatedNode, ...]:
    items, faults, nodes = stated.get("nodes"), Faults(), []
    if not (items and isinstance(items, list) and all(isinstance(each, Map) for each in items)):
        message = "a graph needs `nodes`, a list such as [{name: a, op: relu, x: image}]"
        raise stated.error("nodes", message)
    known = [str(each.get("name")) for each in items]
    for key in dotted:
        if (owner := key.partition(".")[0]) not in known:
            raise stated.error(key, f"there is no node {owner!r}; {suggest(owner, known)}")
    for item in items:
        name = item.get("name")
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise item.error("name", "a node needs a `name`: one word, with no dot or bracket")
        if name in names:
            raise item.error("name", f"{name!r} is the name of an input or an earlier node too")
        own = {key.partition(".")[2]: stated[key] for key in dotted if key.startswith(f"{name}.")}
        with faults:
            nodes.append(_node(item.replaced(own), names, dtype, operators, call))
        names.append(name)
    faults.check()
    return tuple(nodes)


def _node(
    item: Map, names: list[str], dtype: str, operators: Operators, call: Callable[[Map], Case]
) -> StatedNode:
    for key in item.keys() & set(NOT_OF_A_NODE):
        raise item.error(key, f"a node has no `{key}`; drop it")
    op = operators.get(as_known(str(item.get("op")), operators))
    slots = {k: item[k] for k in op.inputs if k in item} if op else {}
    listed_only = {
        k: v for k, v in slots.items() if isinstance(v, str) or (op and op.inputs[k].many)
    }
    reads = {k: word for k, word in flattened(listed_only).items() if isinstance(word, str)}
    for slot, word in reads.items():
        _check_word(item, slot.partition("[")[0], word, names)

    def shaped(value: Any) -> Any:
        """A word's shape is not known yet, so any stands for it."""
        return [1] if isinstance(value, str) else value

    stand_ins = {
        key: shaped(value) if isinstance(value, str) else list(map(shaped, listed(value)))
        for key, value in listed_only.items()
    }
    usual = {"dtype": dtype} if op and op.inputs and "dtype" not in item else {}
    return StatedNode(item["name"], call(item.replaced({**stand_ins, **usual})), reads)


def _check_word(owner: Map, key: str, word: str, names: Collection[str]) -> None:
    if (name := _PLACE.sub("", word)) not in names:
        raise owner.error(key, f"{name!r} is no input or earlier node; {suggest(name, names)}")
