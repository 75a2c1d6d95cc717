"""The ways a padding departs from the definition."""

import numpy as np

from conformance.ops import storage
from conformance.ops.operator import Call, Cause
from conformance.ops.pad.widths import channels_last, stated


def _copies(call: Call) -> bool:
    return call["mode"] != "constant"


def _several_axes(call: Call) -> bool:
    return len(stated(call)) > 2


def _loses_bits(call: Call) -> bool:
    return not _copies(call) and float(np.float32(call["value"])) != call["value"]


CAUSES = (
    Cause("layout-ignored", "treats channels-last data as channels-first", channels_last),
    Cause("pad-axes-reversed", "gives the pairs to their axes in reverse order", _several_axes),
    Cause(
        "starts-then-ends",
        "reads the list as all the starts and then all the ends, as ONNX lists them",
        _several_axes,
    ),
    Cause("sides-swapped", "pads after where it should pad before"),
    Cause(
        "negative-pad-ignored",
        "takes a negative width as 0",
        lambda call: min(stated(call), default=0) < 0,
    ),
    Cause("pads-with-constant", "pads with the value, whatever the mode", _copies, group="mode"),
    Cause(
        "pads-with-edge",
        "repeats the edge where it should reflect or wrap",
        lambda call: call["mode"] in ("reflect", "circular"),
        group="mode",
    ),
    Cause(
        "reflect-repeats-edge",
        "mirrors about the end of the axis, so that the edge comes twice",
        lambda call: call["mode"] == "reflect",
        group="mode",
    ),
    Cause(
        "value-ignored",
        "pads with zeros, whatever the value",
        lambda call: call["value"] != 0,
        group="value",
        only="forward",
    ),
    Cause(
        "value-in-float32",
        "rounds the value to float32 for data of a wider type",
        _loses_bits,
        group="value",
        only="forward",
    ),
    Cause(
        "gradient-skips-padding",
        "drops the gradient of the copies in the padding",
        _copies,
        only="gradient",
    ),
    Cause(
        "half-accumulation",
        "rounds every partial sum to float16 or bfloat16",
        lambda call: _copies(call) and call.data.itemsize == 2,
        only="gradient",
    ),
    *storage.CAUSES,
)
