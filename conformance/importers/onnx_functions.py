"""The functions of an ONNX model, which are inlined so that their nodes are seen."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import onnx.inliner

from conformance import maxima
from conformance.errors import UsageError
from conformance.importers.onnx_protos import Proto, bodies, domain

_Key = tuple[str, str, str]


def inlined(model: Proto, path: Path) -> Proto:
    if not model.functions:
        return model
    # Functions that each call the next twice make a file of a kilobyte into gigabytes.
    if (added := _growth(model, path)) > maxima.most("file-size"):
        fault = maxima.past("file-size", f"inlining its functions would add {added} bytes")
        raise UsageError(f"{path}: {fault}")
    try:
        return onnx.inliner.inline_local_functions(model)
    except Exception as error:  # of whatever class its C++ raises
        raise UsageError(f"{path}: its functions cannot be inlined: {error}") from None


def _growth(model: Proto, path: Path) -> int:
    functions = {_key(each, each.name): each for each in model.functions}
    own = {key: each.ByteSize() for key, each in functions.items()}
    sizes: dict[_Key, int] = {}

    def called_by(nodes: Iterable[Proto], callers: tuple[_Key, ...]) -> int:
        keys = [key for key in _calls(nodes) if key in functions]
        for key in keys:
            if key in callers:
                raise UsageError(f"{path}: the function {key[1]} calls itself")
            if len(callers) >= maxima.most("nesting"):
                fault = maxima.past("nesting", f"the function {key[1]} is called too deep")
                raise UsageError(f"{path}: {fault}")
            if key not in sizes:
                sizes[key] = own[key] + called_by(functions[key].node, (*callers, key))
        return sum(sizes[key] for key in keys)

    return called_by(model.graph.node, ()) - sum(own.values())


def _calls(nodes: Iterable[Proto]) -> Iterator[_Key]:
    for node in nodes:
        yield _key(node, node.op_type)
        for body in bodies(node).values():
            yield from _calls(body.node)


def _key(proto: Proto, name: str) -> _Key:
    return domain(proto), name, getattr(proto, "overload", "")  # which older releases lack
