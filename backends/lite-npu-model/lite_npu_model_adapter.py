"""A model of how Paddle-Lite's NPU bridge converts an operator. It is not the hardware.

The bridge hands the NPU a size and `align_corners`, and nothing else. Paddle's CPU kernels stand
in for the NPU's.
"""

from functools import partial
from typing import Any

import numpy as np
import paddle

Array = np.ndarray[Any, Any]
MOST_SHRINK = 7
TOO_SMALL = "the bridge refuses a bilinear output of a seventh of the input's area or less"


def setup() -> dict[str, str]:
    paddle.disable_signal_handler()
    paddle.set_device("cpu")
    return {"device": "a model of the NPU", "paddle": paddle.__version__}


def _size(mode: str, x: Array, out_size: Array | None, scale: Any, stated: list[int]) -> list[int]:
    """OutSize, else a positive scale, else the attributes. SizeTensor and Scale are not read."""
    if out_size is not None and out_size.flags.writeable:  # computed in the graph, so unchecked
        return list(out_size.reshape(-1).tolist())
    scales = set(np.ravel(scale or 0).tolist())
    if out_size is not None:
        if out_size.shape != (2,):
            raise ValueError("a constant OutSize must be 1-D with two elements")
        stated = out_size.tolist()
    elif len(scales) > 1:
        raise NotImplementedError("the bridge reads one scale for both axes")
    elif (factor := np.float32(scales.pop())) > 0:
        stated = [int(np.float32(n) * factor) for n in x.shape[2:]]
    if min(stated) <= 0:
        raise NotImplementedError("the bridge finds no positive size in OutSize, scale or out_h/w")
    if mode == "bilinear" and x.shape[2] * x.shape[3] >= MOST_SHRINK * stated[0] * stated[1]:
        raise NotImplementedError(TOO_SMALL)
    return stated


def _resize(mode: str, x: Array, size: list[int], align_corners: bool) -> Array:
    height, width = size
    kernel = getattr(paddle._C_ops, f"{mode}_interp")
    attributes = ["NCHW", 0, height, width, [], mode, align_corners, 1]
    return kernel(paddle.to_tensor(x), None, None, None, *attributes).numpy()


def _operator(mode: str, X: Array, **params: Any) -> Array:
    stated = [params["out_h"], params["out_w"]]
    size = _size(mode, X, params["OutSize"], params["scale"], stated)
    return _resize(mode, X, size, params["align_corners"])


op_nearest_interp = partial(_operator, "nearest")
op_bilinear_interp = partial(_operator, "bilinear")


def interpolate(
    x: Array, out_shape: list[int], channels_last: bool, via: str, **params: Any
) -> Array:
    """The operator that the front end writes for this call. Only known lengths reach out_h/w."""
    size, scale, mode = params["size"], params["scale_factor"], params["mode"]
    stated = out_shape[1:3] if channels_last else out_shape[2:]
    if params["recompute_scale_factor"]:
        scale = None
    elif isinstance(scale, np.ndarray):  # it becomes the input Scale
        scale, stated = None, [-1, -1]
    elif isinstance(scale, list):
        scale = [float(np.ravel(each)[0]) for each in scale]
    if isinstance(size, list) and any(isinstance(each, np.ndarray) for each in size):
        stated = [-1, -1]  # it becomes the input SizeTensor
    out_size = size if isinstance(size, np.ndarray) else None
    return _resize(mode, x, _size(mode, x, out_size, scale, stated), params["align_corners"])


def reshape(x: Array, shape: Any) -> Array:
    lengths = shape.tolist() if isinstance(shape, np.ndarray) else shape
    return paddle.reshape(paddle.to_tensor(x), lengths).numpy()


def op_reshape(X: Array, Shape: Array | None, shape: list[int], inplace: bool) -> Array:
    return reshape(X, shape if Shape is None else Shape)


op_reshape2 = op_reshape  # the bridge makes no XShape
