"""The sparse matrix of one axis: which inputs each output reads, with what weight."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.ops.resize.coordinates import coordinates, emulated_cells, nearest_indices, stretch
from conformance.ops.resize.plan import Axis
from conformance.ops.resize.windows import EMULATED, SPANS

# The absolute error of a computed weight, in unit roundoffs.
# Linear: in a + t * (b - a), the difference and the product each cost u(|a| + |b|).
# Cubic: Horner's rule at x = 2 passes through 1.5, 2.25, 4.5, 1.5 and 3. The first two errors are
# later multiplied by 4 and the next two by 2: 15 + 12 + 3. Rounding x = 1 + t adds less than 2.
# Stretch: the roundings of an antialiasing filter's argument.
LINEAR_SLACK = 2
CUBIC_SLACK = 32
STRETCH_SLACK = 5


@dataclass(frozen=True)
class Taps:
    """One entry for each input that an output may read, sorted by `target`."""

    length: int
    target: Array
    source: Array
    weight: Array
    moves: Array  # (2, entries): the weight's change when the coordinate moves down, and up
    slack: Array
    sure: Array  # whether the weight stays clear of zero
    terms: Array  # for each target, the most entries that have weight at once
    together: bool = True  # whether a target's entries share one coordinate
    growth: float | None = None  # of the whole axis, when this is a part of one

    @cached_property
    def tables(self) -> dict[Any, Any]:
        """The same as the Cython kernels take it, kept by quick.py."""
        return {}

    @cached_property
    def certain(self) -> bool:
        return bool(self.sure.all())

    @cached_property
    def most_move(self) -> Array:
        return np.abs(self.moves).max(axis=0)

    @cached_property
    def distinct(self) -> Array:
        """False for an entry that a border has sent to the same input as the one before it."""
        return (np.diff(self.target, prepend=-1) | np.diff(self.source, prepend=-1)) != 0

    @cached_property
    def _starts(self) -> tuple[Array, Array]:
        return np.unique(self.target, return_index=True)

    def read(self, array: Array) -> Array:
        """What each entry reads, along the first axis."""
        return array[self.source]

    def total(self, weights: Array | None, read: Array) -> Array:
        """The weighted sum of each target's entries."""
        terms = read if weights is None else read * weights.reshape(-1, *[1] * (read.ndim - 1))
        targets, starts = self._starts
        if len(targets) == self.length:
            return np.add.reduceat(terms, starts)
        sums = np.zeros((self.length, *terms.shape[1:]), terms.dtype)
        sums[targets] = np.add.reduceat(terms, starts)
        return sums


Tables = Mapping[int, Taps]  # by axis


def shrinking_first(tables: Tables, shape: tuple[int, ...]) -> list[tuple[int, Taps]]:
    """In this order, no array on the way is larger than both the input and the output."""
    return sorted(
        tables.items(), key=lambda each: each[1].growth or each[1].length / shape[each[0]]
    )


def out_shape(tables: Tables, shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([tables[axis].length if axis in tables else n for axis, n in enumerate(shape)])


def cut(x: Array, tables: Tables, box: tuple[slice, ...] | None) -> tuple[Array, Tables]:
    """The part of the input, and the taps, that give a box of the output."""
    if box is None:
        return x, tables
    reads, found = list(box), {}
    for axis, whole in tables.items():
        span = box[axis]
        own = slice(*np.searchsorted(whole.target, (span.start, span.stop)))
        source = whole.source[own]
        first = source.min(initial=x.shape[axis] - 1)
        reads[axis] = slice(first, source.max(initial=first) + 1)
        found[axis] = Taps(
            span.stop - span.start,
            whole.target[own] - span.start,
            source - first,
            whole.weight[own],
            whole.moves[:, own],
            whole.slack[own],
            whole.sure[own],
            whole.terms[span],
            whole.together,
            whole.length / x.shape[axis],
        )
    return x[tuple(reads)], found


class _Remembered:
    """Many short axes, fewer long ones, and very few of those whose tables take megabytes."""

    def __init__(self, build: Callable[[Axis], Taps]) -> None:
        self.short, self.long, self.longest = (lru_cache(n)(build) for n in (4096, 128, 6))

    def __call__(self, axis: Axis) -> Taps:
        length = axis.n + axis.m
        return (self.short if length <= 128 else self.long if length <= 8192 else self.longest)(
            axis
        )


@_Remembered
def taps(axis: Axis) -> Taps:
    build = {"nearest": _nearest, "area": _area}.get(axis.family, _filtered)
    with np.errstate(all="ignore"):
        return build(axis)


@_Remembered
def adjoint_taps(axis: Axis) -> Taps:
    return transposed(taps(axis), axis.n)


def transposed(forward: Taps, length: int) -> Taps:
    order = np.argsort(forward.source, kind="stable")
    weighted = (forward.weight != 0) | (forward.most_move != 0)
    return Taps(
        length,
        forward.source[order],
        forward.target[order],
        forward.weight[order],
        forward.moves[:, order],
        forward.slack[order],
        forward.sure[order],
        np.bincount(forward.source[weighted], minlength=length),
        together=False,
    )


def _table(keep: Array, source: Array, weights: Array, slack: Array | float) -> Taps:
    """From dense windows. `weights` is (3, outputs, window): exact, moved down, moved up."""
    kept = weights[:, keep]
    slack = np.broadcast_to(slack, keep.shape)[keep]
    sure = np.abs(np.sign(kept).sum(axis=0)) == 3
    sure &= np.abs(kept).min(axis=0) > slack * np.finfo(np.float32).eps
    terms = ((weights != 0) & keep).sum(axis=2).max(axis=0)
    target = np.nonzero(keep)[0]
    return Taps(len(keep), target, source[keep], kept[0], kept[1:] - kept[0], slack, sure, terms)


def fixed_point(values: Array, bits: Array | int) -> Array:
    """Rounded to `bits` fractional bits, halves away from zero."""
    return np.trunc(values * 2**bits + np.copysign(0.5, values)) / 2**bits


def _fixed_weights(weights: Array, bits: int, halves: str) -> Array:
    """An exact half goes one way. Left to the coordinate's error, it would widen the interval."""
    scaled = weights[0] * 2**bits
    settled = np.rint(scaled) / 2**bits if halves == "even" else fixed_point(weights[0], bits)
    return np.where(scaled % 1 == 0.5, settled, fixed_point(weights, bits))


def _nearest(axis: Axis) -> Taps:
    chosen, other = nearest_indices(axis)
    tie = chosen != other
    usual = np.broadcast_to([1.0, 0.0], (axis.m, 2))
    weights = np.stack([usual, np.where(tie[:, None], 1 - usual, usual), usual])
    return _table(np.stack([tie | True, tie], 1), np.stack([chosen, other], 1), weights, 0)


def _emulated_area(axis: Axis) -> Taps:
    n, m, index = axis.n, axis.m, np.arange(axis.m)[:, None]
    source = index * n // m + np.arange(-1, n // m + 3)
    weight = EMULATED[axis.window](n, m, index, source)
    keep = (weight > 0) & (source >= 0) & (source < n)
    if axis.window == "two taps":  # it reads both, whatever their weight
        keep |= np.roll(weight > 0, 1, axis=1) & (np.cumsum(keep, axis=1) == 1) & (source < n)
    if axis.emulated:
        weight = weight.astype(axis.emulated.dtype)
        if axis.window == "two taps":
            weight = np.where(np.cumsum(keep, axis=1) == 1, 1 - np.roll(weight, -1, axis=1), weight)
    weight = weight.astype(np.longdouble if axis.double else np.float64)
    # The edges are found in float64, with two roundings on a magnitude of `index + 1`.
    slack = LINEAR_SLACK + 2 * (index + 1) * axis.double
    return _table(keep, source, np.stack([weight] * 3), slack)


def _spanned_area(axis: Axis) -> Taps:
    start, end = (edge[:, None] for edge in SPANS[axis.window](axis.n, axis.m))
    source = start + np.arange(max((end - start).max(), 1))
    keep = (source < end) & (source >= 0) & (source < axis.n)
    weight = keep / (end - start).astype(np.longdouble if axis.double else np.float64)
    return _table(keep, source, np.stack([weight] * 3), 0)


def _area(axis: Axis) -> Taps:
    if axis.window in SPANS:
        return _spanned_area(axis)
    if axis.window in EMULATED:
        return _emulated_area(axis)
    n, m = axis.n, axis.m
    start = np.arange(m)[:, None] * n  # in units of 1/m, so that all of this is exact
    source = start // m + np.arange(n // m + 2)
    cover = np.minimum(start + n, (source + 1) * m) - np.maximum(start, source * m)
    if axis.window == "outer":
        cover = np.sign(cover)
    elif axis.window == "inner":
        cover = source < np.maximum((start + n) // m, start // m + 1)
    elif axis.window == "box":
        offset, width = (2 * source + 1) * m - (2 * start + n), max(n, m)
        cover = (-width < offset) & (offset <= width)
    keep = (cover > 0) & (source < n)
    weight: Array = np.where(keep, cover, 0).astype(np.longdouble if axis.double else np.float64)
    weight /= weight.sum(axis=1, keepdims=True)
    if axis.emulated:
        weight = weight.astype(axis.emulated.dtype).astype(weight.dtype)
    # Fractional windows come from coordinates, whose error is an error of the end weights.
    slack = 4 * (source + 2) * min(m / n, 1) if axis.window == "fractional" else 0
    return _table(keep, source, np.stack([weight] * 3), slack)


def _filter(axis: Axis, offset: Array, piece: Array) -> Array:
    """The triangle, or Keys' cubic in factors that do not cancel.

    `piece` picks the polynomial. It is `offset`, unless a kernel's index and fraction disagree.
    """
    distance, a = np.where(piece < 0, -offset, offset), axis.cubic_a
    if axis.family == "linear":
        return np.where(np.abs(piece) < 1, 1 - distance, 0)
    near = (distance - 1) * ((a + 2) * distance**2 - distance - 1)
    far = a * (distance - 1) * (distance - 2) ** 2
    return np.where(np.abs(piece) <= 1, near, np.where(np.abs(piece) < 2, far, 0))


def _narrow_cubic(fraction: Array, a: float) -> Array:
    """The four weights by Horner's rule in the type of `fraction`. The last makes the sum 1."""
    far = fraction + 1
    first = ((a * far - 5 * a) * far + 8 * a) * far - 4 * a
    second, third = (((a + 2) * t - (a + 3)) * t * t + 1 for t in (fraction, 1 - fraction))
    return np.concatenate([first, second, third, 1 - first - second - third], axis=-1)


def _filtered(axis: Axis) -> Taps:
    """Linear and cubic taps: a filter around the coordinate, widened when antialiasing."""
    n, linear, width = axis.n, axis.family == "linear", stretch(axis)
    exact, error = coordinates(axis)
    moved = np.stack([exact, exact - error, exact + error])[:, :, None]
    if axis.fraction_bits:
        moved = fixed_point(moved, axis.fraction_bits)
    if axis.truncated_bits:
        moved = np.floor(moved * 2**axis.truncated_bits) / 2**axis.truncated_bits
    plain_linear = linear and not axis.antialias
    clamps = ("clamp", "repeat", "extrapolate") if plain_linear else ("clamp",)
    centres = anchors = np.clip(moved, 0, n - 1) if axis.border in clamps else moved
    if axis.emulated and not axis.antialias and axis.border == "repeat":
        anchors = emulated_cells(axis)[None, :, None].astype(exact.dtype) + 0.5
        if linear:  # past the end, such a kernel weighs the last element twice
            centres, anchors = np.maximum(moved, 0), np.maximum(anchors, 0.5)

    reach = (1 if linear else 2) * width + error[:, None]
    first = np.floor(anchors[0] - reach).astype(np.intp) + 1
    last = np.floor(anchors[0] + reach).astype(np.intp)
    if axis.border == "extrapolate":
        first = np.minimum(first, n - 2)
    source = first + np.arange((last - first).max() + 1)
    weights = _filter(axis, (source - centres) / width, (source - anchors) / width)
    if axis.border == "extrapolate" and n > 1:
        inward = np.where(moved < 0, 1, n - 2) == source
        weights += np.abs(moved - centres) * ((source == centres) * 1 - inward)
    if axis.emulated and axis.emulated.narrow_weights and plain_linear:
        weights = weights.astype(axis.emulated.dtype).astype(weights.dtype)
    if axis.emulated and axis.emulated.narrow_cubic and not linear and not axis.antialias:
        fraction = (centres - np.floor(centres)).astype(axis.emulated.dtype)
        weights = _narrow_cubic(fraction, axis.cubic_a).astype(weights.dtype)

    keep = source <= last
    if axis.border in ("zero", "renormalise") or (
        linear and axis.border in clamps and not axis.emulated
    ):
        keep &= (source >= 0) & (source < n)
    slack: Array | float = LINEAR_SLACK if linear else CUBIC_SLACK
    if axis.antialias or axis.border == "renormalise":
        weights, slack = _normalised(weights * keep, keep, slack + STRETCH_SLACK)
    if axis.weight_bits:
        weights = _fixed_weights(weights, *axis.weight_bits)
    if axis.border == "reflect":
        source = n - 1 - np.abs(source % max(2 * n - 2, 1) - (n - 1))
    return _table(keep, np.clip(source, 0, n - 1), weights, slack)


def _normalised(raw: Array, keep: Array, slack: Array | float) -> tuple[Array, Array]:
    """Weights divided by their sum, and their slack, which now includes that of the sum."""
    total = raw.sum(axis=2, keepdims=True)
    total[total == 0] = 1
    weights = raw / total
    of_sum = keep.sum(axis=1, keepdims=True) * (slack + np.abs(raw[0]).sum(axis=1, keepdims=True))
    return weights, (slack + np.abs(weights[0]) * of_sum) / np.abs(total[0])
