"""Reading a case whose `op` is `graph` or `model`."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from conformance.arrays import flattened
from conformance.errors import Faults, UsageError, suggest
from conformance.ops.registry import Operators
from conformance.suite import fields
from conformance.suite.ids import case_id
from conformance.suite.keys import STRUCTURE
from conformance.suite.models import inputs_in, model_file
from conformance.suite.spelling import respelt_input
from conformance.values import GRAPH, GRAPHS, MODEL, Case, Input, StatedNode
from conformance.yamlfile import Map, as_known, listed

KEYS = {
    GRAPH: ("inputs", "nodes", "outputs", "dtype", "saved_as", "tolerance", "tags"),
    MODEL: ("inputs", "file", "tolerance", "tags"),
}
NOT_OF_A_NODE = ("grad", "dout", "expect", "tolerance", "tags", "via", "saved_as", *STRUCTURE[1:])
_NAME = re.compile(r"[^\s.\[\]]+")
_WORD = "one word, with no dot or bracket"
_PLACE = re.compile(r"\[\d+\]$")


def is_graph(stated: Map, operators: Operators) -> bool:
    """Unless a user's operator has that name."""
    name = str(stated.get("op"))
    return as_known(name, GRAPHS) in GRAPHS and name not in operators


def graph_case(stated: Map, point: Map, operators: Operators, call: Callable[[Map], Case]) -> Case:
    """`call` reads the case of one operator. A key `NODE.KEY` sets that key of a node."""
    op = as_known(stated["op"], GRAPHS)
    dotted = [key for key in stated if "." in key and op == GRAPH]
    stated.allow(["op", *STRUCTURE, *KEYS[op], *dotted])
    dtype = fields.word(stated, "dtype", "float32")
    inputs = _inputs(stated, dtype, op == MODEL)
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
        path = fields.beside(stated, "a model", os.path.exists)
        try:
            return replace(case, model=model_file(path))
        except UsageError as error:
            raise stated.error("file", str(error)) from None
    nodes = _nodes(stated, dotted, [*inputs], dtype, operators, call)
    outputs = fields.words(stated, "outputs")
    for word in outputs:
        if (name := _PLACE.sub("", word)) not in (names := [node.name for node in nodes]):
            raise stated.error("outputs", f"{name!r} is no node; {suggest(name, names)}")
    _check_read(stated, nodes)
    return replace(case, nodes=nodes, outputs=tuple(dict.fromkeys(outputs)))


def _inputs(stated: Map, dtype: str, of_model: bool) -> dict[str, Input]:
    if of_model and isinstance(file := stated.get("inputs"), str):
        whole = stated.replaced({"file": file})
        whole.lines["file"] = stated.lines.get("inputs", stated.line)
        return {name or "--input": spec for name, spec in _in_file(whole, "").items()}
    given, faults, inputs = fields.mapping(stated, "inputs"), Faults(), dict[str, Input]()
    given = given.replaced({name: respelt_input(value) for name, value in given.items()})
    for name, spec in given.items():
        with faults:
            if not (of_model or _NAME.fullmatch(name)):
                raise given.error(name, f"an input's name must be {_WORD}, not {name!r}")
            if isinstance(spec, str) and spec.lower().endswith((".npy", ".npz")):
                raise given.error(name, f"for a file, write `{name}: {{file: {spec}}}`")
            if of_model and isinstance(spec, Map) and spec.keys() == {"file"}:
                inputs |= _in_file(spec, name)
            elif (
                of_model and isinstance(spec, Map) and (extra := spec.keys() & {"dtype", "strides"})
            ):
                raise spec.error(min(extra), f"the model decides its input's {min(extra)}; drop it")
            else:
                inputs[name] = fields.read_input(given, name, dtype, False)
    faults.check()
    return inputs


def _in_file(spec: Map, name: str) -> dict[str, Input]:
    path = fields.beside(spec, "a readable .npy or .npz file")
    try:
        return inputs_in(path, name)
    except UsageError as error:
        raise spec.error("file", str(error)) from None


def _check_read(stated: Map, nodes: Sequence[StatedNode]) -> None:
    """It is enough that another point of the matrix reads an input."""
    read = {word for node in nodes for word in node.reads.values()}
    if "matrix" in stated or "together" in stated:
        slots = [
            {k: v for k, v in each.items() if k not in ("name", "op")} for each in stated["nodes"]
        ]
        read.update(_words([slots, stated.get("matrix"), stated.get("together")]))
    for name in (given := fields.mapping(stated, "inputs")):
        if name not in read and f"{name}[0]" not in read:
            raise given.error(name, f"no node reads the input {name!r}; read it, or drop it")


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words(each)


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
        if key.partition(".")[2] == "name":
            raise stated.error(key, "a node's name cannot vary; drop this key")
    for item in items:
        name = item.get("name")
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise item.error("name", f"a node needs a `name`: {_WORD}")
        if name in names:
            raise item.error("name", f"{name!r} is the name of an input or an earlier node too")
        own = {key.partition(".")[2]: key for key in dotted if key.startswith(f"{name}.")}
        whole = item.replaced({short: stated[key] for short, key in own.items()})
        whole.lines |= {short: stated.lines.get(key, item.line) for short, key in own.items()}
        with faults:
            nodes.append(_node(whole, names, known, dtype, operators, call))
        names.append(name)
    faults.check()
    return tuple(nodes)


def _node(
    item: Map,
    names: list[str],
    every: list[str],
    dtype: str,
    operators: Operators,
    call: Callable[[Map], Case],
) -> StatedNode:
    """It may read `names`. `every` has those of all the nodes."""
    if item.get("op") is None or is_graph(item, operators):
        raise item.error("op", "a node needs an `op` that is an operator, such as relu")
    for key in item.keys() & set(NOT_OF_A_NODE):
        raise item.error(key, f"a node has no `{key}`; drop it")
    op = operators.get(as_known(str(item.get("op")), operators))
    slots = {k: item[k] for k in op.inputs if k in item} if op else {}
    for key, value in slots.items():
        if isinstance(value, str) and value not in names:
            slots[key] = value = respelt_input(value)  # a number or a shape in quotes
        if isinstance(value, str) and op and op.inputs[key].many:
            slots[key] = [value]
    listed_only = {
        k: v for k, v in slots.items() if isinstance(v, str) or (op and op.inputs[k].many)
    }
    reads = {k: word for k, word in flattened(listed_only).items() if isinstance(word, str)}
    for slot, word in reads.items():
        if (name := _PLACE.sub("", word)) not in names:
            fault = f"is no input or earlier node; {suggest(name, names)}"
            if name in every:
                fault = "is this node or a later one; a node reads only what stands before it"
            raise item.error(slot.partition("[")[0], f"{name!r} {fault}")

    def shaped(value: Any) -> Any:
        """A word's shape is not known yet, so any stands for it."""
        return [1] if isinstance(value, str) else value

    stand_ins = {
        key: shaped(value) if isinstance(value, str) else list(map(shaped, listed(value)))
        for key, value in listed_only.items()
    }
    usual = {"dtype": dtype} if op and op.inputs and "dtype" not in item else {}
    return StatedNode(item["name"], call(item.replaced({**stand_ins, **usual})), reads)
