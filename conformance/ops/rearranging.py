"""The same elements under other axes."""

import math
import random
from collections.abc import Container
from typing import Any

import numpy as np

from conformance.arrays import DTYPES
from conformance.numerics.array import Bounded
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.move_arguments import (
    LIST,
    LISTS,
    NO_SUCH_AXIS,
    integers,
    require_rank,
    with_lists,
)
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Draft, Unjudged, require
from conformance.ops.signature import Axis, Tensor

ANY = Tensor(dtypes=DTYPES)


@operator(x=ANY, copies=True)
def assign(x: Bounded) -> Bounded:
    """A copy of `x`, with the same bits."""
    return x


def _draw_perm(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    rank = len(shapes["x"])
    params["perm"] = [axis - rank * (rng.random() < 0.1) for axis in rng.sample(range(rank), rank)]


@operator(
    x=ANY,
    perm=LIST,
    copies=True,
    adjust=_draw_perm,
    rules={"perm": "perm does not name each axis of the input once"},
    causes=[
        Cause(
            "perm-inverted",
            "sends axis i to place perm[i], where it should take axis perm[i] for place i",
            lambda call: call.data.ndim > 2,
        )
    ],
)
def transpose(x: Bounded, perm: Any, causes: Container[str]) -> Bounded:
    """`x` with its axes reordered: axis `i` of the result is axis `perm[i]` of `x`."""
    order = [axis + x.ndim * (axis < 0) for axis in integers(perm)]
    require(sorted(order) == list(range(x.ndim)), "perm")
    return x.transpose(*(np.argsort(order).tolist() if "perm-inverted" in causes else order))


@operator(
    x=ANY,
    start_axis=Axis("x", default=0),
    stop_axis=Axis("x", default=-1),
    copies=True,
    rules={"axes-order": "start_axis comes after stop_axis"},
)
def flatten(x: Bounded, start_axis: int, stop_axis: int) -> Bounded:
    """`x` with `start_axis`, `stop_axis` and all the axes between them as one.

    An input of rank 0 has the axes 0 and -1, and gets the shape [1].
    """
    require(start_axis <= stop_axis, "axes-order")
    merged = math.prod(x.shape[start_axis : stop_axis + 1])
    return x.reshape(*x.shape[:start_axis], merged, *x.shape[stop_axis + 1 :])


def _draw_ones(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shapes["x"] = [rng.choice([1, length]) for length in shapes["x"]]


@with_lists("axis")
@operator(x=ANY, axis=Axis("x", several=True), copies=True, adjust=_draw_ones)
def squeeze(x: Bounded, axis: tuple[int, ...], call: Call) -> Bounded:
    """`x` without those of the stated axes that have length 1.

    `null` and `[]` are all the axes. An input of rank 0 has the axes 0 and -1.

    Open: an empty tensor as the axes, and an axis that is named twice.
    """
    if isinstance(call["axis"], np.ndarray) and not call["axis"].size:
        raise Unjudged("it is not defined whether an empty tensor stands for all the axes")
    return x.reshape(*(n for place, n in enumerate(x.shape) if n != 1 or place not in axis))


def _draw_new_axes(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    count = rng.randint(1, 3)
    axes = sorted(rng.sample(range(len(shapes["x"]) + count), count))
    params["axis"] = rng.choice([axes, rng.randint(-len(shapes["x"]) - 1, len(shapes["x"]))])


def _one_by_one(shape: tuple[int, ...], axes: list[int]) -> list[int] | None:
    """Each axis is inserted into the result so far. None if there is no such place."""
    lengths = list(shape)
    for axis in axes:
        if not -len(lengths) - 1 <= axis <= len(lengths):
            return None
        lengths.insert(axis % (len(lengths) + 1), 1)
    return lengths


def _as_in_the_result(shape: tuple[int, ...], axes: list[int]) -> list[int] | None:
    rank = len(shape) + len(axes)
    places = {axis % rank for axis in axes if -rank <= axis < rank}
    return _one_by_one(shape, sorted(places)) if len(places) == len(axes) else None


@noted(LISTS)
@with_lists("axis")
@operator(x=ANY, axis=LIST, copies=True, adjust=_draw_new_axes, rules=NO_SUCH_AXIS)
def unsqueeze(x: Bounded, axis: Any) -> Bounded:
    """`x` with a length of 1 at each of the stated axes of the result.

    Open: an axis that is named twice, a result of more than 9 axes, and axes such as [2, 0], which
    Paddle's code inserts in turn and its documentation places in the result.
    """
    axes = integers(axis, lone=True)
    require_rank(x.ndim + len(axes))
    lengths = _as_in_the_result(x.shape, axes)
    if lengths != _one_by_one(x.shape, axes):
        raise Unjudged(
            "it is disputed whether these axes are inserted in turn, or are the result's"
        )
    require(lengths is not None, "axis")
    return x.reshape(*lengths or ())
