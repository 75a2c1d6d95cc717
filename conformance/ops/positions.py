"""What the operators that read or write by index share."""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.ops import storage
from conformance.ops.causes import HALF_ACCUMULATION
from conformance.ops.operator import Call, Cause, Operator, Unjudged
from conformance.ops.shapes import FARTHEST
from conformance.ops.signature import Indices, compact

INDEX = """
An index that a case states as a shape gets valid positions. A negative one counts from the end, as
in ONNX and Paddle 3. Paddle does not document that, so such a call is optional. Repeated indices
add up in a gradient, in any order. An index out of range is open where the slices have no elements.
"""
COLUMN = "An index of shape [n, 1] is open: Paddle takes it, and its documentation rules it out."

# Repeated indices make the gradient of a copy a sum.
HALF_SUMS = next(each for each in storage.ARITHMETIC_CAUSES if each.name == HALF_ACCUMULATION.name)


def _indices(call: Call) -> Array:
    """An embedding's are `x`."""
    return next(call.inputs[name] for name in ("index", "indices", "x") if name in call.inputs)


def has_negative(call: Call) -> bool:
    index = _indices(call)
    return index.dtype.kind == "i" and bool(compact(index).min(initial=0) < 0)


NEGATIVE_CLAMPED = Cause("negative-index-clamped", "takes a negative index as 0", has_negative)
INDEX_STRIDES = Cause(
    "index-strides-ignored",
    "reads a strided index as if it were contiguous",
    lambda call: not _indices(call).flags.c_contiguous and _indices(call).base is not None,
    only="forward",
)


@dataclass(frozen=True)
class Positions(Indices):
    """A wrong one is no fault where its slice has no elements, since nothing is read."""

    def are_valid(self, call: Call, positions: Array) -> bool:
        if super().are_valid(call, positions):
            return True
        if call[self.of].shape.count(0) > (self.length(call) == 0):
            raise Unjudged("an index out of range is not defined where the slices are empty")
        return False


def from_front(index: Array, length: Any, causes: Container[str]) -> Array:
    index = index.astype(np.intp)
    return np.where(index < 0, 0 if NEGATIVE_CLAMPED.name in causes else index + length, index)


def places_along(shape: Sequence[int], index: Array, axis: int) -> Array:
    """Flat places in `shape`: each element's own, but for its position along the axis."""
    own: list[Array] = list(np.indices(index.shape, sparse=True))
    own[axis] = index
    return np.asarray(sum(each * math.prod(shape[k + 1 :]) for k, each in enumerate(own)))


def with_length(shape: Sequence[int], axis: int, length: int) -> tuple[int, ...]:
    return (*shape[:axis], length, *shape[axis + 1 :])


def fits_within(inner: Sequence[int], outer: Sequence[int]) -> bool:
    return len(inner) == len(outer) and all(a <= b for a, b in zip(inner, outer, strict=True))


def spread(index: Array, shape: tuple[int, ...]) -> Array:
    if math.prod(filter(None, shape)) > FARTHEST:
        raise Unjudged("an index that broadcasts to more than 2^58 elements is not defined")
    return np.broadcast_to(index, shape)


def require_no_column(index: Array) -> None:
    if index.ndim == 2 and index.shape[1] == 1:
        raise Unjudged("Paddle takes an index of shape [n, 1], which its documentation rules out")


def indexed(*lacks: str, **more: Callable[[Call], bool]) -> Callable[[Operator], Operator]:
    """Adds an index's features and `more`, and drops the rules that the operator `lacks`."""

    def finish(op: Operator) -> Operator:
        def features(call: Call) -> Mapping[str, Any]:
            own = {"negative_index": has_negative(call), "index_dtype": _indices(call).dtype.name}
            return {**op.features(call), **own, **{name: more[name](call) for name in more}}

        def optional(call: Call) -> str | None:
            return "a negative index is not documented" if has_negative(call) else None

        rules = {name: text for name, text in op.rules.items() if name not in lacks}
        return replace(op, features=features, optional=optional, rules=rules)

    return finish
