"""The ways an unpooling departs from the definition."""

import math

import numpy as np

from conformance.ops import storage
from conformance.ops.arguments import plain
from conformance.ops.operator import Call, Cause


def _padded(call: Call) -> bool:
    return bool(np.any(plain(call["padding"])))


def _sized(call: Call) -> bool:
    return call["output_size"] is not None


def _repeats(call: Call) -> bool:
    indices = call["indices"]
    channels = indices.reshape(math.prod(indices.shape[:2]), math.prod(indices.shape[2:]))
    return bool((np.diff(np.sort(channels)) == 0).any())


CAUSES = (
    Cause("padding-ignored", "leaves padding out of the output length", _padded, group="pad"),
    Cause("padding-counted-once", "subtracts padding once, not twice", _padded, group="pad"),
    Cause("stride-ignored", "takes kernel_size as the stride", lambda c: c["stride"] is not None),
    Cause("output-size-ignored", "returns the default size", _sized, group="size"),
    Cause(
        "indices-in-default-shape",
        "reads indices as positions in the default size, then pads to output_size, as ONNX does",
        _sized,
        group="size",
    ),
    Cause("indices-span-tensor", "reads indices as positions in the whole tensor, as ONNX does"),
    Cause("indices-column-major", "reads indices in Fortran order", lambda c: c.data.ndim > 3),
    Cause("duplicates-summed", "adds the values that share an index", _repeats, only="forward"),
    Cause(
        "gradient-to-last-duplicate",
        "gives the gradient to only the last of the values that share an index",
        _repeats,
        only="gradient",
    ),
    *storage.CAUSES,
)
