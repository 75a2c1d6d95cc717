"""Activations that are made of pieces."""

import math
import random
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.numerics.array import Bounded, either, like
from conformance.numerics.functions import exp, expm1, maximum, minimum, where
from conformance.numerics.gradients import constant
from conformance.ops.causes import LAYOUT_IGNORED
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.kinks import (
    ALL_DIGITS,
    AT_INFINITY,
    FINITE_ARGUMENTS,
    GRADIENT_OVERFLOWS,
    PIECES,
    PRODUCT_OVERFLOWS,
    between,
    clipped,
    is_nan,
    masked,
    or_nan,
    piecewise,
    piecewise_gradient,
    require_numbers,
    with_slope,
)
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Draft, Param, Unjudged, require
from conformance.ops.signature import RULES, Tensor

CHANNELS_FIRST, CHANNELS_LAST = ("NC", "NCL", "NCHW", "NCDHW"), ("NLC", "NHWC", "NDHWC")
LAYOUTS = CHANNELS_FIRST + CHANNELS_LAST
NAN_DROPPED = Cause(
    "nan-dropped",
    "takes a maximum or minimum that returns its other operand for a NaN",
    lambda call: not np.isfinite(call["x"]).all(),
    only="forward",
)
NAN_TO_AN_END = replace(NAN_DROPPED, variants=(-math.inf, math.inf))
MAXIMUM_FOR_CHOICE = Cause(
    "maximum-for-choice",
    "takes max(x, slope * x), which is wrong for a slope above 1",
    only="forward",
)


def _as_clipped(x: Bounded, causes: Mapping[str, Any]) -> Bounded:
    """The end at which a dropped NaN lands depends on which end is clipped first."""
    return where(is_nan(x), causes["nan-dropped"], x) if "nan-dropped" in causes else x


@noted(PIECES)
@operator(x=Tensor(), causes=[replace(NAN_DROPPED, variants=(-math.inf,))])
def relu(x: Bounded, causes: Mapping[str, Any]) -> Bounded:
    """`max(x, 0)`, which passes a NaN on."""
    return with_slope(maximum(_as_clipped(x, causes), 0), x, piecewise(x, [0], [0, 1]))


@noted(PIECES)
@operator(x=Tensor(), causes=[NAN_TO_AN_END])
def relu6(x: Bounded, causes: Mapping[str, Any]) -> Bounded:
    """`min(max(x, 0), 6)`, which passes a NaN on."""
    return with_slope(clipped(_as_clipped(x, causes), 0, 6), x, piecewise(x, [0, 6], [0, 1, 0]))


@noted(PIECES, FINITE_ARGUMENTS)
@operator(
    x=Tensor(),
    negative_slope=Param(0.01, "number", examples=(0.0, 0.1, 0.2, 1.0, 2.5, -0.5)),
    causes=[NAN_DROPPED, MAXIMUM_FOR_CHOICE],
)
def leaky_relu(x: Bounded, negative_slope: float, causes: Container[str]) -> Bounded:
    """`negative_slope * x` below 0, else `x`.

    With a slope of 0, -inf may give 0 or NaN.
    """
    require_numbers(negative_slope)
    leak = x * negative_slope
    if "nan-dropped" in causes:
        leak = where(leak == leak, leak, x)
    elif negative_slope == 0:  # this is relu, which a kernel may run in its place
        leak = or_nan(like(x, 0), x, np.isneginf)
    y = maximum(x, leak) if "maximum-for-choice" in causes else where(x < 0, leak, x)
    return with_slope(y, x, piecewise(x, [0], [negative_slope, 1]))


def _fit_weight(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    axis = -1 if params["data_format"] in CHANNELS_LAST else 1
    per_channel = len(shapes["x"]) > 1 and rng.random() < 0.75
    if rng.random() < 0.95:
        shapes["weight"] = [shapes["x"][axis]] if per_channel else rng.choice([[], [1]])


def _along_channels(weight: Bounded, x: Bounded, last: bool) -> Bounded:
    require(x.ndim > 1 and weight.size == x.shape[-1 if last else 1], "shapes")
    return weight if last else weight.reshape(weight.size, *[1] * (x.ndim - 2))


@noted(PIECES)
@operator(
    x=Tensor(),
    weight=Tensor(rank=(0, 1)),
    data_format=Param("NCHW", "text", spellings=LAYOUTS),
    rules={"data-format": RULES["data-format"]},
    causes=[
        replace(LAYOUT_IGNORED, applies=lambda call: call["data_format"] in CHANNELS_LAST),
        Cause(
            "channels-moved-last",
            "takes channels-last data as channels-first, and then moves the result's channels last",
            lambda call: call["data_format"] in CHANNELS_LAST and call["x"].ndim > 2,
            only="forward",
            shapes=True,
        ),
        Cause(
            "first-weight-only",
            "gives every channel the first one's weight",
            lambda call: call["weight"].size > 1,
        ),
        MAXIMUM_FOR_CHOICE,
    ],
    adjust=_fit_weight,
)
def prelu(x: Bounded, weight: Bounded, data_format: str, causes: Container[str]) -> Bounded:
    """`weight * x` below 0, else `x`, with one weight for all of `x` or for each channel.

    At any rank, the channels are axis 1 for NC, NCL, NCHW and NCDHW, and the last axis for NLC,
    NHWC and NDHWC. Beside a weight that is not finite, a positive `x` may give `x` or NaN.

    Open: an unknown `data_format` beside a shared weight.
    """
    require(weight.ndim < 2, "shapes")
    if "channels-moved-last" in causes:
        x = x.transpose(0, *range(2, x.ndim), 1)
    if "first-weight-only" in causes:
        weight = weight.take([0], 0)
    if weight.size != 1:
        require(data_format in LAYOUTS, "data-format")
        last = data_format in CHANNELS_LAST and "layout-ignored" not in causes
        weight = _along_channels(weight, x, last)
    elif data_format in LAYOUTS:
        weight = weight.reshape()
    else:
        raise Unjudged("an unknown data_format beside a shared weight is not defined")
    # The two differ only where a weight that is not finite meets a 0.
    negative = minimum(x, 0)
    y = either(where(x < 0, x * weight, x), maximum(x, 0) + weight * negative)
    y = constant(maximum(x, x * weight) if "maximum-for-choice" in causes else y)
    y.rules = [
        (x, lambda dout, _: piecewise_gradient(dout, x, piecewise(x, [0], [weight, 1]))),
        (weight, lambda dout, _: masked(dout, either(negative, where(x < 0, x, 0)))),
    ]
    return y


@noted(ALL_DIGITS, PIECES, FINITE_ARGUMENTS)
@operator(
    x=Tensor(),
    alpha=Param(1.0, "number", examples=(0.0, 0.2, 1.6732632, -0.5)),
    causes=[Cause("elu-cancels", "subtracts 1 from exp(x), which loses small results")],
)
def elu(x: Bounded, alpha: float, causes: Container[str]) -> Bounded:
    """`x` above 0, else `alpha * expm1(x)`.

    The gradient may be taken from the output, as `y + alpha`, so it is held to an absolute error.
    """
    require_numbers(alpha)
    negative = minimum(x, 0)
    curve = alpha * (exp(negative) - 1 if "elu-cancels" in causes else expm1(negative))
    slope = either(alpha * exp(negative), curve + alpha)
    return with_slope(where(x > 0, x, curve), x, piecewise(x, [0], [slope, 1]))


@noted(PIECES, FINITE_ARGUMENTS)
@operator(
    x=Tensor(),
    slope=Param(0.1666667, "number", examples=(0.2, 0.2, 0.125, 0.5)),
    offset=Param(0.5, "number", examples=(0.5, 0.25, 0.6)),
    causes=[
        NAN_TO_AN_END,
        Cause("slope-fixed", "takes the slope as 1/6 or 1/5 in every call", variants=(1 / 6, 0.2)),
    ],
)
def hardsigmoid(x: Bounded, slope: float, offset: float, causes: Mapping[str, Any]) -> Bounded:
    """`slope * x + offset`, clipped to [0, 1].

    The default slope may be taken as 1/6. Paddle's code clips the line, and its documentation cuts
    it at -3 and 3. Where these differ, as from 2.5 to 3 for a slope of 0.2, either passes.
    """
    require_numbers(slope, offset)
    slope, read = causes.get("slope-fixed", slope), _as_clipped(x, causes)
    line, rise = read * slope + offset, like(x, slope)
    if math.isclose(slope, 1 / 6, rel_tol=1e-6):  # the default is a sixth, to seven digits
        line, rise = either(line, (read + 6 * offset) / 6), either(rise, like(x, 1) / 6)
    # Paddle's code clips the line. Its documentation cuts it at -3 and 3, whatever the slope.
    y = either(clipped(line, 0, 1), where(read <= -3, 0, where(read >= 3, 1, line)))
    slopes = piecewise(line, [0, 1], [0, rise, 0]), piecewise(x, [-3, 3], [0, rise, 0])
    return with_slope(y, x, between(*slopes))


@noted(ALL_DIGITS, AT_INFINITY, PIECES)
@operator(x=Tensor(), causes=[PRODUCT_OVERFLOWS, GRADIENT_OVERFLOWS])
def hardswish(x: Bounded, causes: Container[str]) -> Bounded:
    """0 up to -3, `x` from 3, and `x * (x + 3) / 6` between."""
    line, sixfold = x / 6 + 0.5, clipped(x + 3, 0, 6)
    y = maximum(x, -3) * either(sixfold / 6, clipped(line, 0, 1))
    if "product-overflows" in causes:
        y = x * sixfold / 6
    middle = either((2 * x + 3) / 6, x / 3 + 0.5)
    slope = or_nan(piecewise(line, [0, 1], [0, middle, 1]), x, np.isinf)
    if "gradient-overflows" in causes:
        slope = slope + 2 * x * 0
    return with_slope(or_nan(y, x, np.isneginf), x, slope)
