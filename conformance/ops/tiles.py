"""What is allowed, a part at a time, so that judging a large output takes little memory."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from conformance.arrays import Array, DType, finfo
from conformance.numerics.array import TILE, Box, boxes
from conformance.numerics.rounding import FINITE
from conformance.ops.allowed import Allowed, AnyOf, Exact, Index, Interval, Scattered, Widened
from conformance.ops.ties import Free, Shared
from conformance.values import Tolerance


@dataclass
class Tiled:
    """Worked out only where, and when, it is needed. `part(None)` is the whole."""

    shape: tuple[int, ...]
    dtype: DType
    part: Callable[[Box | None], Allowed]
    reads: int = 0  # input elements, where they outnumber the output's
    scan: Callable[[Array], float | None] | None = None  # a quicker `worst`, which may decline
    quickest: Callable[[], Array] | None = None  # some output that is allowed

    @cached_property
    def whole(self) -> Allowed:
        return self.part(None)

    @cached_property
    def value(self) -> Array:
        if _tiles(self) <= 1:
            return self.whole.value
        value = np.empty(self.shape, self.dtype)
        for box, each in parts(self):
            value[box] = each.value
        return value

    def excess(self, actual: Array) -> Array:
        return self.whole.excess(actual)

    def describe(self, index: Index) -> str:
        """From the tile that was judged, since tied elements are judged together."""
        if _tiles(self) <= 1:
            return self.whole.describe(index)
        for box in _tiling(self):
            inside = tuple(i - span.start for i, span in zip(index, box, strict=True))
            if all(span.start <= i < span.stop for i, span in zip(index, box, strict=True)):
                return self.part(box).describe(inside)
        raise IndexError(index)

    def within(self, tolerance: Tolerance) -> "Tiled":
        return Tiled(self.shape, self.dtype, lambda b: self.part(b).within(tolerance), self.reads)

    def stored_as(self, dtype: DType) -> "Tiled":
        return Tiled(self.shape, dtype, lambda b: self.part(b).stored_as(dtype), self.reads)


def whole(allowed: Allowed) -> Allowed:
    return allowed.whole if isinstance(allowed, Tiled) else allowed


def form(allowed: Allowed) -> tuple[tuple[int, ...], DType]:
    """The output's shape and type, without working out its values."""
    if isinstance(allowed, Tiled):
        return allowed.shape, allowed.dtype
    if type(allowed) is Scattered:
        return allowed.shape, allowed.items.dtype
    if isinstance(allowed, Free):
        return allowed.answer.shape, allowed.dtype
    if type(allowed) is AnyOf:
        return form(allowed.options[0])
    return allowed.value.shape, allowed.value.dtype


def divisible(allowed: Allowed) -> bool:
    if type(allowed) is AnyOf:
        return all(map(divisible, allowed.options))
    return type(allowed) in (Tiled, Exact, Interval, Scattered)


def part_of(allowed: Any, box: Box) -> Allowed:
    """Of what is `divisible`."""
    if isinstance(allowed, Tiled):
        return allowed.part(box) if _tiles(allowed) > 1 else part_of(allowed.whole, box)
    if isinstance(allowed, AnyOf):
        return AnyOf(tuple(part_of(each, box) for each in allowed.options))
    if isinstance(allowed, Scattered):
        return _scattered_part(allowed, box)
    if isinstance(allowed, Shared):
        allowed = allowed.ranges
    shape = allowed.value.shape
    arrays = {key: item for key, item in vars(allowed).items() if key != "dtype" and np.ndim(item)}
    if isinstance(allowed, Interval):
        arrays.pop("value", None)
    return replace(allowed, **{k: np.broadcast_to(v, shape)[box] for k, v in arrays.items()})


def _scattered_part(allowed: Scattered, box: Box) -> Scattered:
    shape = tuple(each.stop - each.start for each in box)
    ends = [(each.start, each.stop - 1) for each in box]
    first, last = np.ravel_multi_index(ends, allowed.shape)
    (near,) = np.nonzero((allowed.positions >= first) & (allowed.positions <= last))
    index = np.array(np.unravel_index(allowed.positions[near], allowed.shape))
    index -= np.array(ends)[:, :1]
    inside = ((index >= 0) & (index < np.array(shape)[:, None])).all(axis=0)
    positions = np.ravel_multi_index(tuple(index[:, inside]), shape)
    return Scattered(shape, np.asarray(positions), allowed.items[near[inside]])


def _tiles(allowed: Allowed) -> int:
    size = math.prod(form(allowed)[0])
    if isinstance(allowed, Scattered):  # each part looks at every item
        return min(-(-size // TILE), 64 + size // max(len(allowed.items), 1))
    return -(-max(size, allowed.reads if isinstance(allowed, Tiled) else 0) // TILE)


def _tiling(allowed: Allowed) -> Iterator[Box]:
    shape = form(allowed)[0]
    return boxes(shape, math.prod(shape) // _tiles(allowed) + 1)


def is_one_part(allowed: Allowed) -> bool:
    return _tiles(allowed) <= 1 or not divisible(allowed)


def parts(allowed: Allowed) -> Iterator[tuple[Any, Allowed]]:
    """Each part with its box, which is `...` when there is only one."""
    if is_one_part(allowed):
        yield ..., whole(allowed)
        return
    for box in _tiling(allowed):
        yield box, part_of(allowed, box)


@dataclass
class Width:
    """Of the parts of one output that it has been shown: the widest radius, and their scale."""

    radius: Any = 0.0
    scale: Any = 0.0

    @property
    def says_nothing(self) -> bool:
        return bool(self.radius and 2 * self.radius >= self.scale)

    def note(self, part: Allowed, among: Array | bool = True) -> None:
        if isinstance(part, Widened) or type(part) is AnyOf:
            for each in part.options:
                self.note(whole(each), among)
        elif type(part) is Interval and part.above is None and part.value.dtype.kind not in "biu":
            sizes, finite = np.abs(part.exact), np.isfinite(part.exact)
            free = part.kinds is not None and (part.kinds & FINITE > 0) & (part.radius == np.inf)
            radius = np.where((finite | free) & among, part.radius, 0).max(initial=0)
            self.scale = max(self.scale, np.where(finite, sizes, 0).max(initial=0))
            if radius > finfo(part.value.dtype).smallest_normal:  # less is only an underflow
                self.radius = max(self.radius, radius)


def worst(allowed: Allowed, actual: Array, width: Width | None = None) -> float:
    """The largest excess; or, as soon as one is above 1, that one or infinity."""
    found = allowed.scan(actual) if isinstance(allowed, Tiled) and allowed.scan else None
    if found is not None:
        return found
    most = 0.0
    for box, each in parts(allowed):
        if width:
            width.note(each)
        got, first = actual[box], each.options[0] if type(each) is AnyOf else each
        if type(first) in (Exact, Scattered) and got.tobytes() == first.value.tobytes():
            continue
        most = max(most, float(each.excess(got).max(initial=0)))
        if most > 1:
            break
    return most
