"""Copies that repeat their input, so that the gradient is a sum."""

import random
from collections.abc import Container
from itertools import chain
from typing import Any

from conformance.arrays import DTYPES
from conformance.numerics.array import Bounded
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.move_arguments import LIST, LISTS, integers, require_rank, with_lists
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Draft, Param, require
from conformance.ops.shapes import require_indexable
from conformance.ops.signature import Tensor

SUMMED = "An element's gradient is the sum over its copies, in any order."

DOCUMENTED_RANK = 6
DATA = Tensor(rank=(0, 4), dtypes=DTYPES)


def _draw_target(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    target = [rng.randint(1, 4) for _ in range(rng.randint(0, 2))] + shapes["x"]
    shapes["x"] = [rng.choice([1, length]) for length in shapes["x"]]
    for axis in range(-len(shapes["x"]), 0):
        target[axis] = -1 if rng.random() < 0.2 else target[axis]
    params["shape"] = target


@noted(SUMMED, LISTS)
@with_lists("shape")
@operator(
    x=DATA,
    shape=LIST,
    adjust=_draw_target,
    shaped_by=("shape",),
    rules={"target": "the input does not broadcast to the shape"},
)
def expand(x: Bounded, shape: Any) -> Bounded:
    """`x`, broadcast to the shape, in which -1 keeps a length.

    Open: a result of more than 6 axes.
    """
    added = len(integers(shape)) - x.ndim
    require(added >= 0, "target")
    pairs = list(zip(x.shape, shape[added:], strict=True))
    require(all(old == 1 or new in (old, -1) for old, new in pairs), "target")
    lengths = [*shape[:added], *(old if new == -1 else new for old, new in pairs)]
    require(min(lengths, default=0) >= 0, "target")
    require_rank(len(lengths), DOCUMENTED_RANK)
    return x.broadcast_to(*lengths)


def _draw_repeats(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    counts = [0, *[1, 1, 2, 3] * 10]
    params["repeat_times"] = [rng.choice(counts) for _ in range(rng.randint(1, 4))]


@noted(SUMMED, LISTS)
@with_lists("repeat_times")
@operator(
    x=DATA,
    repeat_times=LIST,
    adjust=_draw_repeats,
    rules={"count-negative": "a number of repeats is negative"},
    causes=[Cause("elements-repeated", "repeats each element in its place, not the whole axis")],
)
def tile(x: Bounded, repeat_times: Any, causes: Container[str]) -> Bounded:
    """`x` with each axis repeated whole.

    The shorter of the shape and the list gets 1s in front.

    Open: a result of more than 6 axes.
    """
    require(min(integers(repeat_times), default=0) >= 0, "count-negative")
    rank = max(x.ndim, len(repeat_times))
    require_rank(rank, DOCUMENTED_RANK)
    lengths = [1] * (rank - x.ndim) + list(x.shape)
    pairs = list(zip([1] * (rank - len(repeat_times)) + repeat_times, lengths, strict=True))
    order = -1 if "elements-repeated" in causes else 1
    single = x.reshape(*chain(*((1, n)[::order] for n in lengths)))
    repeated = single.broadcast_to(*chain(*(pair[::order] for pair in pairs)))
    require_indexable(repeated.shape)
    return repeated.reshape(*(count * n for count, n in pairs))


def _draw_vectors(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    for name, shape in shapes.items():
        shapes[name] = [length and rng.randint(1, 9) for length in shape]


@noted(SUMMED)
@operator(
    x=Tensor(rank=(0, 1), dtypes=DTYPES, many=True),
    indexing=Param("ij", "text", spellings=("ij", "xy")),
    adjust=_draw_vectors,
    rules={"shapes": "an input has more than one axis", "indexing": "indexing is not ij or xy"},
    causes=[Cause("indexing-swapped", "takes ij as xy, and xy as ij")],
)
def meshgrid(x: list[Bounded], indexing: str, causes: Container[str]) -> list[Bounded]:
    """Each vector or scalar, broadcast along the axes of the others.

    The `indexing` `xy` swaps the first two axes.

    Open: a result of more than 9 axes.
    """
    require(indexing in ("ij", "xy"), "indexing")
    require(all(each.ndim < 2 for each in x), "shapes")
    require_rank(len(x))
    axes = list(range(len(x)))
    if (indexing == "xy") != ("indexing-swapped" in causes):
        axes[:2] = reversed(axes[:2])
    shape = [x[place].size for place in axes]
    return [
        each.reshape(*(each.size if place == own else 1 for place in axes)).broadcast_to(*shape)
        for own, each in enumerate(x)
    ]
