"""Sorting, the first k of a sorted line, and the place of the very first."""

import math
import random
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from conformance.arrays import Array, finfo
from conformance.numerics.array import Bounded, Shape, bounded
from conformance.numerics.functions import exactly
from conformance.numerics.gradients import gradients, with_gradient
from conformance.ops import ties
from conformance.ops.extremes import ORDERED
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.notes import joined, noted
from conformance.ops.operator import Call, Cause, Draft, Operator, Param, Unjudged, require
from conformance.ops.orders import come_first, differ_only_in_ties, stable_order, tie_keys
from conformance.ops.reducing import SCALAR_AS_VECTOR, reduced, worked_out
from conformance.ops.signature import Axis

ORDER = """
Equal elements may come in any order, unless `stable` is set. No index may repeat, no zero may
change its sign, and each element of `dout` goes whole to one of them. NaN may count as the largest
or the least of a line, but every NaN must be at one end. The gradient within a line that holds NaN
is open.
"""
PLACE = """
Without `axis`, the input is flattened. Of equal elements any one will do, and NaN may count as the
largest or the least.

Open: an empty axis with an empty result, and an axis longer than `dtype` can count.
"""

INDEX_TYPES = ("int64", "int32")
STABLE_IGNORED = Cause(
    "stable-ignored", "puts equal elements in any order", lambda call: call["stable"]
)
STARTS_FROM_FINITE = Cause(
    "starts-from-finite",
    "starts its search from the last finite number, which then cannot beat an infinity",
    lambda call: np.isinf(call.data).any(),
)


@dataclass(frozen=True)
class Ranking:
    """The first `count` elements of each line of `x` along `axis`. With None, all are one line."""

    x: Bounded
    axis: int | None
    count: int
    descending: bool
    order: str = "sorted"  # or "stable", or "any"

    @cached_property
    def lines(self) -> Bounded:
        x, axis = self.x, self.axis
        if axis is None or not x.ndim:
            return x.reshape(1, x.size, 1)
        return x.reshape(math.prod(x.shape[:axis]), x.shape[axis], math.prod(x.shape[axis + 1 :]))

    @cached_property
    def index(self) -> Bounded:
        def first(lines: Array) -> Array:
            return stable_order(lines, self.descending)[:, : self.count]

        outer, _, inner = self.lines.shape
        return worked_out((outer, self.count, inner), np.int64, first, self.lines)

    @property
    def shape(self) -> Shape:
        return tuple(
            self.count if self.axis in (k, None) else n for k, n in enumerate(self.x.shape)
        )

    def at(self, index: Bounded) -> Bounded:
        """The elements at these places of their lines."""
        outer, length, inner = self.lines.shape

        def flat(places: Array) -> Array:
            starts = np.arange(outer)[:, None, None] * length
            return np.asarray((starts + places) * inner + np.arange(inner))

        places = worked_out(index.shape, np.intp, flat, index)
        return self.x.reshape(self.x.size).take(places, 0).reshape(*self.shape)

    def _choice(self, y: Bounded, others: str, are_indices: bool) -> ties.Choice:
        given = self.lines, self.descending, self.order, are_indices
        return ties.choice(y, others, come_first, *given)

    def indices(self, shape: Shape, dtype: str = "int64") -> ties.Choice:
        others = "the unused place of an equal element"
        if self.order != "sorted":
            others = "NaN at the other end" if self.order == "stable" else "these in another order"
        return self._choice(self.index.astype(dtype).reshape(*shape), others, True)

    def values(self) -> ties.Choice:
        copy = self.at(self.index)

        def gradient(dout: Bounded) -> Bounded:
            given = self.lines, self.index, self.descending, self.order
            keys = worked_out(self.lines.shape, np.float64, tie_keys, *given)
            (dx,) = gradients([(copy, dout)], [self.x])
            return ties.choice(dx, "that of an equal element", differ_only_in_ties, dx, keys)

        others = "these in another order" if self.order == "any" else "NaN at the other end"
        return self._choice(with_gradient(copy, self.x, gradient), others, False)


def _sorted(x: Bounded, axis: int, descending: bool, stable: bool, causes: Any) -> Ranking:
    order = "stable" if stable and STABLE_IGNORED.name not in causes else "sorted"
    return Ranking(x, axis, x.shape[axis] if x.ndim else 1, descending, order)


@noted(ORDER)
@operator(x=ORDERED, axis=Axis("x", -1), causes=[STABLE_IGNORED], copies=True)
def sort(
    x: Bounded, axis: int, causes: Container[str], descending: bool = False, stable: bool = False
) -> Bounded:
    """The elements in order along the axis."""
    return _sorted(x, axis, descending, stable, causes).values()


@noted(ORDER)
@operator(x=ORDERED, axis=Axis("x", -1), causes=[STABLE_IGNORED], copies=True)
def argsort(
    x: Bounded, axis: int, causes: Container[str], descending: bool = False, stable: bool = False
) -> Bounded:
    """The int64 places of the elements in order along the axis."""
    return _sorted(x, axis, descending, stable, causes).indices(x.shape)


def _fit_k(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shape, axis = shapes["x"], -1 if params["axis"] is None else params["axis"]
    length = shape[axis] if -len(shape) <= axis < len(shape) else 1
    params["k"] = rng.choice([1, length, min(params["k"], length), rng.randint(0, length + 1)])


@noted(ORDER)
@operator(
    x=ORDERED,
    k=Param(None, "integer", required=True, tensor="optional"),
    axis=Axis("x", optional=True),
    rules={"k-range": "k is negative, or more than the length of the axis"},
    causes=[
        Cause("sorted-ignored", "gives the right elements in any order", only="forward"),
        Cause("largest-ignored", "always takes the largest", lambda call: not call["largest"]),
    ],
    copies=True,
    shaped_by=("k",),
    adjust=_fit_k,
    has_choice=lambda call: True,
    may_refuse=lambda call: None if np.all(call["k"]) else "k is 0",
)
def topk(
    x: Bounded, k: int, axis: int | None, call: Call, largest: bool = True, sorted: bool = True
) -> dict[str, Bounded]:
    """The first `k` elements in order along the axis, as `out`, and their `indices`.

    Without `axis` it is the last. Without `sorted`, they may come in any order. The values and the
    gradient must follow the indices that the backend returned.

    Optional: a `k` of 0.

    Open: a `k` of 0 for an input of rank 0.
    """
    axis = max(x.ndim - 1, 0) if axis is None else axis
    require(0 <= k <= (x.shape[axis] if x.ndim else 1), "k-range")
    if not (x.ndim or k):
        raise Unjudged("no elements of an input of rank 0 are not defined")
    order = "sorted" if sorted and "sorted-ignored" not in call.causes else "any"
    ranking = Ranking(x, axis, k, largest or "largest-ignored" in call.causes, order)
    values, indices = ranking.values(), ranking.indices(ranking.shape)
    out, places = (ties.returned(call, name, ranking.shape) for name in ("out", "indices"))
    if out is not None and places is not None and values.allows(out) and indices.allows(places):
        # Each is right by itself, so the values and the gradient must follow the indices.
        return {"out": ranking.at(bounded(places.reshape(ranking.index.shape))), "indices": indices}
    return {"out": values, "indices": indices}


def _place_of_first(name: str, descending: bool) -> Operator:
    def formula(
        x: Bounded, axis: int | None, keepdim: bool = False, *, dtype: str, causes: Container[str]
    ) -> Bounded:
        require(dtype in INDEX_TYPES, "dtype")
        if STARTS_FROM_FINITE.name in causes:
            start, bound = (-1, np.maximum) if descending else (1, np.minimum)
            x = exactly(bound, x.dtype, x, start * float(finfo(x.dtype).max))
        ranking = Ranking(x, axis, 1, descending)
        outer, length, inner = ranking.lines.shape
        if not (length or outer * inner):
            raise Unjudged("an empty axis with an empty result is not defined")
        require(length, "axis-empty")
        if length > np.iinfo(dtype).max:
            raise Unjudged(f"an axis longer than {dtype} can count is not defined")
        axes = range(x.ndim) if axis is None else [axis]
        shape = reduced(ranking.index.reshape(*ranking.shape), axes, keepdim, causes).shape
        return ranking.indices(shape, dtype)

    formula.__name__ = name
    extreme = "largest" if descending else "least"
    formula.__doc__ = joined(f"The place of the {extreme} element along the axis.", PLACE)
    return operator(
        x=ORDERED,
        axis=Axis("x", optional=True, tensor=True),
        dtype=Param("int64", "text", spellings=INDEX_TYPES),
        rules={"axis-empty": "there is no element to choose from"},
        causes=[SCALAR_AS_VECTOR, STARTS_FROM_FINITE],
        copies=True,
    )(formula)


argmax = _place_of_first("argmax", descending=True)
argmin = _place_of_first("argmin", descending=False)
