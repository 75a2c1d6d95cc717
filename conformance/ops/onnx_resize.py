"""ONNX's Resize, for the conventions that `interpolate` lacks."""

import math
import random
from collections.abc import Container
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, Array
from conformance.numerics.array import OUTSIDE, Bounded, bounded, like
from conformance.numerics.enclosure import Enclosure
from conformance.numerics.functions import where
from conformance.ops import onnx_axes
from conformance.ops.domains import open_where
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.onnx_axes import CROP, LEGACY, POLICIES, ROUNDINGS, RULES, UNIT, Line
from conformance.ops.operator import Cause, Draft, Param, Unjudged, require
from conformance.ops.signature import Tensor, compact
from conformance.ops.ties import choice

MODES = ("nearest", "linear", "cubic")
FLOAT32_TIES = Cause(
    "tie-in-float32",
    "divides by the scale in float32, and so can miss a tie",
    lambda call: call["mode"] == "nearest",
)


def _draw_target(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shape = shapes["x"]
    axes = sorted(
        rng.sample(range(len(shape)), rng.randint(1, min(len(shape), 2))) if shape else []
    )
    crops = params["coordinate_transformation_mode"] == CROP
    params |= {"axes": axes, "sizes": [rng.randint(1, 24) for _ in axes]}
    if crops:
        params["roi"] = [rng.choice([0.0, 0.3, -0.2]) for _ in axes]
        params["roi"] += [rng.choice([1.0, 0.8, 1.3]) for _ in axes]
    elif params["keep_aspect_ratio_policy"] == "stretch" and rng.random() < 0.5:
        params |= {"sizes": None, "scales": [rng.choice([0.5, 0.6, 1.5, 2, 2.7]) for _ in axes]}


def _listed(value: Any) -> list[Any]:
    values = [] if value is None else value if isinstance(value, list) else [value]
    if any(np.size(each) != 1 for each in values):
        raise Unjudged("only a flat list of numbers is defined as this argument")
    return [np.asarray(each).item() for each in values]


def _lines(
    shape: tuple[int, ...], axes: Any, sizes: Any, scales: Any, roi: Any, rule: str, policy: str
) -> dict[int, Line]:
    """Of the axes that change."""
    axes, sizes, scales, roi = map(_listed, (axes, sizes, scales, roi))
    require(all(-len(shape) <= axis < len(shape) for axis in axes), "axis")
    axes = [axis % len(shape) for axis in axes] or list(range(len(shape)))
    require(bool(sizes) != bool(scales) and len(sizes or scales) == len(axes), "target")
    if rule == CROP and not roi:
        raise Unjudged("cropping without a region is not defined")
    require(rule != CROP or len(roi) == 2 * len(axes), "roi")
    if len(set(axes)) < len(axes) or 0 in shape:
        raise Unjudged("an axis that is named twice, and an empty input, are not defined")
    ends = onnx_axes.as_float32(roi if rule == CROP else [0] * len(axes) + [1] * len(axes))
    spans = list(zip(ends[: len(axes)], ends[len(axes) :], strict=True))
    if scales and (policy != "stretch" or any(end - start != 1 for start, end in spans)):
        raise Unjudged("scales beside a policy, or beside a region to crop, are not defined")
    lengths = [shape[axis] for axis in axes]
    targets = (
        onnx_axes.by_scales(lengths, scales)
        if scales
        else onnx_axes.by_sizes(lengths, sizes, policy)
    )
    if not all(0 < m <= onnx_axes.LONGEST for m, _ in targets):
        raise Unjudged("an output that is empty, or longer than 2^20 on an axis, is not defined")
    found = zip(axes, targets, spans, strict=True)
    lines = {axis: Line(shape[axis], *target, rule, span) for axis, target, span in found}
    return {axis: line for axis, line in lines.items() if not line.is_kept}


def _is_among(got: Array, *copies: Array) -> Array:
    return np.asarray(np.any([(got == c) | (got != got) & (c != c) for c in copies], axis=0))


def _copies(
    x: Bounded, lines: dict[int, Line], rounding: str, causes: Container[str]
) -> list[Bounded]:
    """The right one, and then those that a rounded coordinate may lead to."""
    ways = []
    for line in lines.values():
        index, other = line.nearest(rounding)
        if FLOAT32_TIES.name in causes:
            index, other = line.nearest_in_float32(rounding), index
        ways.append([index, other] if (index != other).any() else [index])
    copies = []
    for indices in product(*ways):
        y = x
        for axis, index in zip(lines, indices, strict=True):
            y = y.take(index, axis)
        copies.append(y)
    return copies


def _filter(distance: Array, a: float | None) -> Array:
    """The tent, or Keys' cubic with this `a`."""
    if a is None:
        return np.asarray(np.maximum(1 - distance, 0))
    inner = ((a + 2) * distance - (a + 3)) * distance**2 + 1
    outer = a * (distance - 1) * (distance - 2) ** 2
    return np.select([distance <= 1, distance < 2], [inner, outer], 0)


def _reach(line: Line, a: float | None, antialias: bool) -> tuple[float, int]:
    """How much the filter is widened, and its number of taps."""
    width = float(max(1 / line.scale, Fraction(1))) if antialias else 1.0
    return width, 2 * math.ceil(width * (1 if a is None else 2)) + 2


def _filtered(
    x: Bounded, axis: int, line: Line, a: float | None, antialias: bool, excludes: bool, terms: int
) -> Bounded:
    """`terms` is the length of the sum of a kernel that takes all the axes at once."""
    how, (width, taps) = x.arithmetic, _reach(line, a, antialias)
    places = np.floor(line.coordinates)[:, None] + np.arange(1 - taps // 2, 1 + taps // 2)
    distance = np.abs(places - line.coordinates[:, None]) / width
    moved = line.error[:, None] / width + 4 * UNIT * distance
    counts = distance < (1 if a is None else 2) + moved
    if excludes:
        counts &= (places >= 0) & (places < line.n)
    slope, roundings = (1, 2) if a is None else (2 + abs(a), 16 + 96 * abs(a))
    value = _filter(distance, a) * counts
    error = (slope * moved + roundings * UNIT + terms * how.unit * np.abs(value)) * counts
    shape = (line.m, taps, *[1] * (x.ndim - axis - 1))
    found = Enclosure(how, value.reshape(shape).astype(how.wide), error.reshape(shape))
    weights = Bounded(shape, how, lambda: found)
    if excludes or width > 1:
        weights = weights / weights.sum(1)
    index = np.where(counts, np.clip(places, 0, line.n - 1), OUTSIDE)
    y = (x.take(index, axis) * weights).sum(axis + 1)
    return y.reshape(*x.shape[:axis], line.m, *x.shape[axis + 1 :])


def _extrapolated(y: Bounded, lines: dict[int, Line], value: float) -> Bounded:
    for axis, line in lines.items():
        if line.rule == CROP and (outside := line.outside()).any():
            mask = bounded(outside.reshape(-1, *[1] * (y.ndim - axis - 1)))
            y = where(mask, like(y, float(np.float32(value))), y)
    return y


@open_where(
    lambda call: call["mode"] != "nearest" and not np.isfinite(compact(call.data)).all(),
    "which taps of weight 0 are read is not defined, and they would bring in NaN",
)
@operator(
    x=Tensor(rank=(1, 4), dtypes=DTYPES, differentiable=False),
    sizes=Param(None, "integers"),
    scales=Param(None, "numbers"),
    roi=Param(None, "numbers"),
    axes=Param(None, "integers"),
    mode=Param("nearest", "text", spellings=MODES),
    coordinate_transformation_mode=Param(RULES[0], "text", spellings=RULES),
    nearest_mode=Param(ROUNDINGS[0], "text", spellings=ROUNDINGS),
    cubic_coeff_a=Param(-0.75, "number", examples=(-0.5, -1.0)),
    exclude_outside=Param(False, "flag"),
    antialias=Param(False, "flag"),
    extrapolation_value=Param(0.0, "number", examples=(10.0,)),
    keep_aspect_ratio_policy=Param(POLICIES[0], "text", spellings=POLICIES),
    rules={
        "axis": "the input has no such axis",
        "target": "not just one of sizes and scales is given, with a number for each axis",
        "target-positive": "a size is negative, or a scale is not positive",
        "roi": "roi does not have a start and an end for each axis",
        "word": "a mode or a policy is not one that the operator has",
    },
    causes=[
        FLOAT32_TIES,
        Cause("antialias-ignored", "does not antialias", lambda call: call["antialias"]),
        Cause(
            "outside-not-excluded",
            "repeats the edge in spite of exclude_outside",
            lambda call: call["exclude_outside"],
        ),
        Cause(
            "policy-ignored",
            "stretches to the sizes, whatever keep_aspect_ratio_policy says",
            lambda call: call["keep_aspect_ratio_policy"] != "stretch",
        ),
    ],
    adjust=_draw_target,
)
def onnx_resize(
    x: Bounded,
    sizes: Any,
    scales: Any,
    roi: Any,
    axes: Any,
    mode: str,
    coordinate_transformation_mode: str,
    nearest_mode: str,
    cubic_coeff_a: float,
    exclude_outside: bool,
    antialias: bool,
    extrapolation_value: float,
    keep_aspect_ratio_policy: str,
    causes: Container[str],
) -> Bounded:
    """ONNX's Resize, with its names and defaults, for conventions that `interpolate` lacks.

    `sizes` or `scales` has a number for each of `axes`, which are by default all. `roi` lists their
    starts and then their ends. Scales and `roi` are rounded to float32. An axis of length `n` gets
    the length `m = floor(n * scale)`, or the scale `m / n`. The policy `not_larger` or
    `not_smaller` gives every axis the least or the largest of those scales, and rounds its length
    half up. Output `i` samples:

        half_pixel            (i + 0.5) / scale - 0.5
        pytorch_half_pixel    the same, or 0 if m is 1
        half_pixel_symmetric  the same as half_pixel, plus (n - m / scale) / 2
        asymmetric            i / scale
        tf_half_pixel_for_nn  (i + 0.5) / scale
        align_corners         i * (n - 1) / (m - 1), or 0 if m is 1
        tf_crop_and_resize    m even steps from start * (n - 1) to end * (n - 1), or their
                              middle; outside the input it reads extrapolation_value

    `nearest` copies the element that `nearest_mode` rounds to, within the input. `linear` is the
    tent, and `cubic` is Keys' cubic. `antialias` widens them by `1 / scale` on an axis that
    shrinks. The edge is repeated, unless `exclude_outside` drops those taps. The weights add up to
    1.

    A coordinate exactly on a tie binds, since `nearest_mode` says which way it goes. Within
    rounding of a tie, either neighbour passes. So it does on a tie whose coordinate has a rounded
    offset: in a crop, and in `half_pixel_symmetric` with a fractional length.

    Open: an empty input or output; an output axis longer than 2^20; an axis that is named twice; a
    scale or `roi` that is not finite; a length that differs if `n * scale` is taken in float32;
    scales beside a policy or a crop; a crop without `roi`, or with an inner sample within rounding
    of the edge; a filter of other than finite floating-point data; a `cubic_coeff_a` outside [-2,
    0]; `nearest` with `antialias`, or with `exclude_outside` where the nearest place is outside;
    and `tf_half_pixel_for_nn` with a filter, or where it would shift an axis of scale 1.

    Bound: with the `u` of float32, a coordinate `c` may be off by `4u(|c| + 1)`, and by `8un` more
    with a rounded offset. A weight is off by that times the filter's slope, and by the roundings of
    its polynomial. The rest is a sum of products, in any order.
    """
    rule, policy = coordinate_transformation_mode, keep_aspect_ratio_policy
    known = mode in MODES and rule in RULES and nearest_mode in ROUNDINGS and policy in POLICIES
    require(known, "word")
    policy = "stretch" if "policy-ignored" in causes else policy
    lines = _lines(x.shape, axes, sizes, scales, roi, rule, policy)
    shifts = "ceil" in nearest_mode and any(line.scale == 1 for line in lines.values())
    if rule == LEGACY and (mode != "nearest" or shifts):
        raise Unjudged(f"{LEGACY} is defined for nearest, where it moves no axis that is kept")
    if mode == "nearest":
        if antialias:
            raise Unjudged("antialias is not defined for nearest")
        if exclude_outside and any(each.leaves_input(nearest_mode) for each in lines.values()):
            raise Unjudged("exclude_outside leaves no weight where the nearest place is outside")
        copies = _copies(x, lines, nearest_mode, causes)
        y, *others = (_extrapolated(each, lines, extrapolation_value) for each in copies)
        return choice(y, "a neighbour, near a tie", _is_among, y, *others) if others else y
    if not x.arithmetic.rounds or x.dtype.kind == "c" or not -2 <= cubic_coeff_a <= 0:
        raise Unjudged("a filter is defined for real numbers, and a cubic_coeff_a from -2 to 0")
    a = float(np.float32(cubic_coeff_a)) if mode == "cubic" else None
    antialias = antialias and "antialias-ignored" not in causes
    exclude_outside = exclude_outside and "outside-not-excluded" not in causes
    terms = math.prod(_reach(line, a, antialias)[1] for line in lines.values())
    for axis, line in lines.items():
        x = _filtered(x, axis, line, a, antialias, exclude_outside, terms)
    return _extrapolated(x, lines, extrapolation_value)
