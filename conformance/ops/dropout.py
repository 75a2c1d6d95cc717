"""Dropout, where it draws no random number."""

import random
from collections.abc import Container
from typing import Any

from conformance.numerics.array import Bounded, either, like
from conformance.ops.causes import TRAINING_IGNORED
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.operator import Cause, Draft, Param, Unjudged, require
from conformance.ops.signature import Tensor

UPSCALE, DOWNSCALE = MODES = ("upscale_in_train", "downscale_in_infer")


def _not_random(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    params["training"] = params["training"] and params["p"] in (0, 1)


@operator(
    x=Tensor(),
    p=Param(0.5, "number", examples=(0.0, 0.1, 0.75, 1.0), tensor="optional"),
    axis=Param(None, "integers", examples=(None, 0, [0, 1])),
    training=Param(True, "flag"),
    inplace=Param(False, "flag", examples=(False,)),
    mode=Param(UPSCALE, "text", spellings=MODES),
    rules={
        "probability": "p is not from 0 to 1",
        "mode": "the mode is not one that the operator has",
    },
    causes=[
        Cause(
            "modes-swapped",
            "scales in inference under upscale_in_train, and not under downscale_in_infer",
            lambda call: not call["training"],
        ),
        TRAINING_IGNORED,
    ],
    adjust=_not_random,
)
def dropout(
    x: Bounded,
    p: float,
    axis: Any,
    training: bool,
    inplace: bool,
    mode: str,
    causes: Container[str],
) -> Bounded:
    """In inference, the bits of `x`, or `x * (1 - p)` in the mode `downscale_in_infer`.

    In training it is `x` for a `p` of 0, and zeros for a `p` of 1.

    Open: a call that draws random numbers, is in place, or has an axis that is negative or past the
    rank.
    """
    require(0 <= p <= 1, "probability")
    require(mode in MODES, "mode")
    axes = axis if isinstance(axis, list) else [] if axis is None else [axis]
    if not all(type(each) is int and 0 <= each < x.ndim for each in axes):
        raise Unjudged("an axis below 0, or one that the input lacks, is not defined")
    if inplace:
        raise Unjudged("a call in place is not defined")
    if training and 0 < p < 1:
        raise Unjudged("which elements are dropped is random")
    training = training and TRAINING_IGNORED.name not in causes
    if training and p == 1:
        return either(like(x, 0).broadcast_to(*x.shape), x * 0)
    if training or (mode == UPSCALE) != ("modes-swapped" in causes):
        return x
    return either(x * (1 - like(x, p)), x * (1 - p))
