"""Pooling of regions of interest.

A sample's error counts three roundings for each end of a box and two more for the sample. The size
has one, the two divisions have five each (2.5 ULPs), and products and sums three.
"""

import random
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.numerics.array import Bounded
from conformance.numerics.enclosure import Enclosure
from conformance.numerics.gradients import with_gradient
from conformance.numerics.regions import Side, Weights, as_samples
from conformance.numerics.rounding import FINITE, NAN
from conformance.ops.arguments import per_axis
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.operator import Call, Cause, Draft, Param, Unjudged, require
from conformance.ops.signature import Drawn, Indices, Tensor, compact, is_hollow

TYPES = ("float32", "float64")
MOST_SAMPLES = 2**12  # of a box along one axis
OTHER_ROUNDINGS = 12  # of a term: three products, a division or a reciprocal, and two weights


@dataclass(frozen=True)
class Boxes(Drawn):
    """Most lie in the image, some reach past it, and some are smaller than a pixel."""

    def draw(self, call: Call, stream: Array) -> Array:
        shares = (stream % np.uint64(2**12) + np.uint64(1)) / 2**12
        if stream.shape[1:] != (4,) or call["x"].ndim != 4:
            return shares
        corner = shares[:, :2] * 1.125 - 0.25
        boxes = np.concatenate([corner, corner + shares[:, 2:] * 0.75], 1)
        scale = call["spatial_scale"] if 2**-20 < call["spatial_scale"] < 2**20 else 1
        return np.asarray(boxes * np.tile(call["x"].shape[:1:-1], 2) / scale)


@dataclass(frozen=True)
class Counts(Indices):
    """How many rows of the input `of` each image has."""

    def draw(self, call: Call, stream: Array) -> Array:
        total = self.length(call)
        ends = np.sort(stream.ravel() % np.uint64(total + 1)).astype(np.int64)
        ends[-1:] = total
        return np.diff(ends, prepend=0).reshape(stream.shape)

    def are_valid(self, call: Call, positions: Array) -> bool:
        if not is_hollow(positions):
            counts = positions.tolist()
            require(min(counts, default=0) >= 0 and sum(counts) == self.length(call), "box-count")
        return True


def _fit_boxes(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    batch = rng.randint(1, 3)
    shapes["x"][:2], shapes["boxes_num"] = [batch, rng.randint(1, 5)], [batch]
    shapes["boxes"][0] = rng.randint(0, 9)


def _require_defined(boxes: Array, scale: float, ratio: int, aligned: bool) -> None:
    if not 0 < scale < 2**64 or not np.isfinite(compact(boxes)).all():
        raise Unjudged("a box that is not finite, and a scale out of (0, 2^64), are not defined")
    if is_hollow(boxes):
        return
    sizes = (boxes[:, 2:].astype(np.longdouble) - boxes[:, :2]) * scale
    if np.abs(boxes).max(initial=0) > 2**24 / scale:
        raise Unjudged("a box more than 2^24 pixels away is not defined")
    if ratio <= 0 and aligned and (sizes < 0).any():
        raise Unjudged("the number of samples of a box that ends before it starts is not defined")
    if (ratio if ratio > 0 else sizes.max(initial=0)) > MOST_SAMPLES:
        raise Unjudged(f"more than {MOST_SAMPLES} samples along an axis are not defined")


@operator(
    x=Tensor("batch channels in_h in_w", dtypes=TYPES),
    boxes=Boxes("box_count 4", dtypes=TYPES),
    boxes_num=Counts("batch", of="boxes", dtypes=("int32",)),
    output_size=Param(None, "integers", required=True, examples=(1, 2, 7, [2, 3], [5, 1])),
    spatial_scale=Param(1.0, "number", examples=(0.5, 0.0625, 0.3)),
    sampling_ratio=Param(-1, "integer", examples=(0, 1, 2, 3)),
    rules={
        "box-count": "boxes_num has a negative count, or does not add up to the number of boxes",
        "output-size": "output_size is not one or two positive integers",
    },
    causes=[
        Cause(
            "first-image-only",
            "takes every box from the first image",
            lambda call: call["boxes_num"][1:].any(),
        ),
        Cause(
            "small-boxes-widened",
            "widens an aligned box to one pixel, as only the legacy mode should",
            lambda call: call["aligned"],
        ),
        Cause(
            "boxes-not-shifted",
            "leaves out the half pixel of an aligned box",
            lambda call: call["aligned"],
        ),
    ],
    adjust=_fit_boxes,
)
def roi_align(
    x: Bounded,
    boxes: Array,
    boxes_num: Array,
    output_size: Any,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = True,
    causes: Container[str] = (),
) -> Bounded:
    """For each bin of each box, the mean of bilinear samples of `x`.

    A box is `[x1, y1, x2, y2]` times `spatial_scale`, and `boxes_num` counts those of each image.
    An aligned box is moved by -0.5, and any other is at least one pixel wide and high. A bin has
    `sampling_ratio` samples along each axis or, if that is not positive, its size rounded up. A
    sample from -1 to the image's length is moved into the image, and one farther out is 0. A bin
    without samples may be 0 or NaN.

    Open: a box that is not finite, of another type or 2^24 pixels away; a scale outside (0, 2^64);
    an empty plane; more than 2^31 - 1 bins or 4,096 samples along an axis; and an aligned box that
    ends before it starts, unless `sampling_ratio` is positive.

    Bound: that of the two products `Wy @ x @ Wx`, whose weights are means over a bin's samples. A
    sample is off by at most `d = u * (5M + 14S)`, where `M` is the box's farther end plus 1 and `S`
    its size. So a weight is off by `d` in every pixel within `1 + d` of the sample, and by
    `(n + 12)u` of itself for a sum of `n` terms. Within `d` of -1 or of the length, a sample may
    count or not. Where a bin's rounded size is close to an integer, both numbers of samples pass.
    The sum may overflow before it is divided.
    """
    bins = per_axis(output_size, 2) or (0, 0)
    require(all(type(n) is int and n > 0 for n in bins), "output-size")
    (batch, channels, height, width), count, how = x.shape, len(boxes), x.arithmetic
    if boxes.dtype != x.dtype or not height * width:
        raise Unjudged("boxes of another type, and an empty plane, are not defined")
    if max(bins) > np.iinfo(np.int32).max:
        raise Unjudged("an output_size that int32 does not hold is not defined")
    _require_defined(boxes, spatial_scale, sampling_ratio, aligned)
    scale = float(np.float32(spatial_scale)) if how.float32_numbers else spatial_scale
    shift = 0.5 * (aligned and "boxes-not-shifted" not in causes)
    widens = not aligned or "small-boxes-widened" in causes

    @cache
    def weights(axis: int) -> list[Weights]:
        sides = (Side(how, box[1 - axis], box[3 - axis], scale, shift, widens) for box in boxes)
        return [each.weights(x.shape[2 + axis], bins[axis], sampling_ratio) for each in sides]

    def terms(backward: bool) -> Array:
        """For each box, the most that a kernel adds up for one element."""
        pairs = list(zip(weights(0), weights(1), strict=True))
        if backward:
            return np.bincount(images(), [a.visits * b.visits for a, b in pairs])[images()]
        return np.array([4 * a.samples * b.samples for a, b in pairs])

    @cache
    def images() -> Array:
        return np.repeat(np.arange(batch), boxes_num) * ("first-image-only" not in causes)

    def finished(total: Bounded, source: Bounded, backward: bool) -> Bounded:
        def compute(a: Enclosure, b: Enclosure) -> Enclosure:
            most = int(terms(backward).max(initial=0)) if count else 0
            return as_samples(a, b, most, 1 if backward else most // 4)

        return Bounded(total.shape, how, compute, [total, source])

    def rows(backward: bool) -> Enclosure:
        """Over the rows of all the images. They bear the roundings of a kernel's whole sum."""
        roundings = np.expm1((terms(backward) + OTHER_ROUNDINGS) * how.unit)
        value, error = np.zeros((2, count, bins[0], batch, height), how.wide)
        for k, (each, image) in enumerate(zip(weights(0), images(), strict=True)):
            value[k, :, image] = each.value
            error[k, :, image] = each.error + roundings[k] * (each.value + each.error)
        return Enclosure(how, value.reshape(-1, batch * height), error.reshape(-1, batch * height))

    def columns(backward: bool) -> Enclosure:
        """A mean of no samples may be 0 or NaN."""
        value = np.stack([each.value.T for each in weights(1)])
        error = np.stack([each.error.T for each in weights(1)])
        bare = np.array(
            [a.is_bare or b.is_bare for a, b in zip(*map(weights, (0, 1)), strict=True)]
        )
        if backward or not bare.any():
            return Enclosure(how, value, error)
        return Enclosure(how, value, error, np.where(bare, FINITE | NAN, FINITE)[:, None, None])

    def factors(backward: bool) -> tuple[Bounded, Bounded]:
        left = Bounded((count * bins[0], batch * height), how, lambda: rows(backward))
        return left, Bounded((count, width, bins[1]), how, lambda: columns(backward))

    def gradient(dout: Bounded) -> Bounded:
        left, right = (each.swapaxes(-1, -2) for each in factors(True))
        spread = left @ (dout @ right).reshape(channels, count * bins[0], width)
        return finished(spread, dout, True).reshape(channels, batch, height, width).swapaxes(0, 1)

    left, right = factors(False)
    planes = x.swapaxes(0, 1).reshape(channels, batch * height, width)
    y = (left @ planes).reshape(channels, count, bins[0], width) @ right
    return with_gradient(finished(y, x, False), x, gradient).swapaxes(0, 1)


roi_align = replace(roi_align, rules={k: v for k, v in roi_align.rules.items() if k != "index"})
