"""pixel_shuffle and pixel_unshuffle: trade channels for blocks of pixels, and back."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from conformance.arrays import DTYPES
from conformance.numerics.array import Bounded
from conformance.ops.formula import operator
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Operator, Param, require
from conformance.ops.signature import Layout, Tensor

BLOCKS = """
With the factor `r`, in both layouts:

    deep[n, (c*r + i)*r + j, h, w] = wide[n, c, h*r + i, w*r + j]

`pixel_shuffle` makes `wide` from `deep`, and `pixel_unshuffle` is its inverse and its gradient.
"""

UP, DOWN = "upscale_factor", "downscale_factor"
RULES = {
    "factor-positive": "the factor is below 1",
    "indivisible": "the channels, or the height and width, do not divide into whole blocks",
}


def _features(call: Call) -> Mapping[str, Any]:
    last = call["data_format"] == "NHWC"
    names = ("in_h", "in_w", "channels") if last else ("channels", "in_h", "in_w")
    lengths = dict(zip(("batch", *names), call.data.shape, strict=False))
    return {**lengths, "channels_last": last, "empty": not call.data.size}


def _shuffling(factor: str, axes: str) -> Callable[[Callable[..., Bounded]], Operator]:
    def blocks(call: Call) -> bool:
        return bool(call[factor] > 1)

    params: Any = {factor: Param(None, "integer", required=True, examples=(1, 2, 2, 3, 3, 4, 5))}
    define = operator(
        x=Tensor(axes, dtypes=DTYPES, rule="indivisible"),
        **params,
        data_format=Layout("x"),
        rules=RULES,
        causes=[
            Cause(
                "offset-major-channels",
                "orders the channels by offset and then by plane, as TensorFlow and ONNX's DCR do",
                blocks,
            ),
            Cause("block-transposed", "counts the offsets of a block down its columns", blocks),
            Cause(
                "empty-input-returned", "returns an empty input as it is", lambda c: not c.data.size
            ),
        ],
        copies=True,
        shaped_by=(factor,),
    )
    return lambda formula: replace(define(formula), features=_features)


def _deep(causes: Mapping[str, Any]) -> str:
    """deep[n, (c*r + i)*r + j, h, w] is wide[n, c, h*r + i, w*r + j]."""
    offsets = "ji" if "block-transposed" in causes else "ij"
    return f"n{offsets}chw" if "offset-major-channels" in causes else f"nc{offsets}hw"


@noted(BLOCKS)
@_shuffling(UP, f"batch {UP}*{UP}*planes in_h in_w")
def pixel_shuffle(x: Bounded, upscale_factor: int, causes: Mapping[str, Any]) -> Bounded:
    """Trades channels for blocks of pixels."""
    (n, c, h, w), r, deep = x.shape, upscale_factor, _deep(causes)
    require(r > 0, "factor-positive")
    lengths = {"n": n, "c": c // (r * r), "h": h, "w": w, "i": r, "j": r}
    blocks = x.reshape(*(lengths[axis] for axis in deep)).transpose(*map(deep.index, "nchiwj"))
    return x if "empty-input-returned" in causes else blocks.reshape(n, c // (r * r), h * r, w * r)


@noted(BLOCKS)
@_shuffling(DOWN, f"batch channels {DOWN}*out_h {DOWN}*out_w")
def pixel_unshuffle(x: Bounded, downscale_factor: int, causes: Mapping[str, Any]) -> Bounded:
    """Trades blocks of pixels for channels."""
    (n, c, h, w), r = x.shape, downscale_factor
    require(r > 0, "factor-positive")
    blocks = x.reshape(n, c, h // r, r, w // r, r).transpose(*map("nchiwj".index, _deep(causes)))
    return x if "empty-input-returned" in causes else blocks.reshape(n, c * r * r, h // r, w // r)
