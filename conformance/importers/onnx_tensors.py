"""Laying out a node's tensors as an operator of ours has them. No element is computed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.importers.found import Found, Operand
from conformance.importers.nodes import Node
from conformance.ops.operator import Operator

# Code for a kind of node. It gives None to leave the node to a row.
Reading = Callable[[Node], Found | None]
Shape = Sequence[int]


@dataclass(frozen=True)
class Rearranged(Found):
    """A call whose output holds the node's elements in another shape or order."""

    arrange: Callable[[Array], Array] = field(kw_only=True)  # from the node's output to ours


def regrouped(op: str, arguments: Mapping[str, Any], ours: Shape, theirs: Shape) -> Found:
    """Where only the shapes of the outputs differ."""
    return Rearranged(
        op, arguments, arrange=lambda a: a.reshape(ours), restore=lambda a: a.reshape(theirs)
    )


def flag(node: Node, name: str, default: int = 0) -> bool:
    return bool(node.given(name, default=default))


def single(node: Node, name: str, default: Any = None) -> Any:
    """A number, which may come as a tensor of one element."""
    (number,) = np.ravel(np.array(node.plain(name, default=default), object))
    return number


def axis_of(stated: int, rank: int) -> int:
    """From the front. One that is not there is an IndexError, as for any malformed node."""
    return range(rank)[stated]


def reshaped(tensor: Operand, *shape: int) -> Operand:
    tensor.known_shape("an input")
    return replace(tensor, shape=shape)


def moved(tensor: Operand, move: Callable[[Array], Array]) -> Operand:
    """`move` is NumPy's, and gives a view."""
    shape = tensor.known_shape("an input")
    tensor = replace(tensor, moves=(*tensor.moves, lambda array: move(array.reshape(shape))))
    if tensor.values is None:
        return replace(tensor, shape=move(np.broadcast_to(False, shape)).shape)
    array = move(np.array(tensor.values, object).reshape(shape))
    return replace(tensor, shape=array.shape, values=array.ravel().tolist())


def broadcast(tensor: Operand, shape: Sequence[int]) -> Operand:
    return moved(tensor, lambda array: np.broadcast_to(array, shape))


def with_inputs(found: Found, op: Operator, change: Callable[[str, Operand], Operand]) -> Found:
    """`change` gets the name of each input that is a tensor, and the tensor."""

    def changed(name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [changed(name, item) for item in value]
        return change(name, value) if isinstance(value, Operand) else value

    stated = found.arguments.items()
    return replace(found, arguments={k: changed(k, v) if k in op.inputs else v for k, v in stated})
