"""ONNX's pooling, sampling and padding. Fields have the names of its schemas."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from conformance.importers.found import Found, Operand, expressible
from conformance.importers.nodes import Node, each_axis
from conformance.importers.onnx_tensors import (
    Reading,
)

_MOST_IMAGES = 4096


def _spatial(node: Node) -> tuple[int, ...]:
    lengths = node.shape("X")[2:]
    expressible(1 <= len(lengths) <= 3, "pooling is defined for one to three axes")
    return lengths


def _unpool(node: Node) -> Found:
    shape, dims = node.shape("X"), len(_spatial(node))
    kernel, strides = node.plain("kernel_shape"), node.plain("strides", default=[1] * dims)
    pads, size = (
        node.plain("pads", default=[0] * 2 * dims),
        node.plain("output_shape", default=None),
    )
    expressible(pads[:dims] == pads[dims:], "unpooling with uneven padding")
    indices = node.given("I")
    indices = replace(indices, tensor="")
    if indices.values is not None:  # ONNX counts through the tensor, and we within a channel
        axes = zip(shape[2:], kernel, strides, pads[:dims], strict=True)
        plane = math.prod(size[2:] if size else [(n - 1) * s + k - 2 * p for n, k, s, p in axes])
        flat = np.reshape(indices.values, (shape[0] * shape[1], -1))
        within = flat - plane * np.arange(len(flat))[:, None]
        indices = replace(indices, values=within.ravel().tolist())
    arguments = {
        "x": node.given("X"),
        "indices": indices,
        "kernel_size": each_axis(kernel, dims),
        "stride": each_axis(strides, dims),
        "padding": each_axis(pads[:dims], dims),
        "output_size": size and size[2:],
    }
    return Found(f"max_unpool{dims}d", arguments)


def _pool(kind: str, node: Node) -> Found:
    lengths, kernel = _spatial(node), node.plain("kernel_shape")
    dims = len(lengths)
    strides = node.plain("strides", default=[1] * dims)
    dilations = zip(node.plain("dilations", default=[1] * dims), kernel, strict=True)
    expressible(all(1 in pair for pair in dilations), "pooling with dilations")
    arguments: dict[str, Any] = {"x": node.given("X")}
    if kind == "avg":
        arguments["exclusive"] = not node.given("count_include_pad", default=0)
    elif "Indices" in node.outputs:
        expressible(not node.given("storage_order", default=0), "indices in column-major order")
        expressible(not node.given("X").tensor, "indices that count through the whole tensor")
        arguments["return_mask"] = True

    windows = list(zip(lengths, kernel, strides, strict=True))
    pads, ceil = pads_of(node, windows), bool(node.given("ceil_mode", default=0))
    # With ceil_mode, ONNX drops a last window that starts past the input, and we keep it.
    ours = [-((k - n - a - b) // s) + 1 for (n, k, s), (a, b) in zip(windows, pads, strict=True)]
    past = [(m - 1) * s >= n + a for m, (n, _, s), (a, _) in zip(ours, windows, pads, strict=True)]
    if ceil and node.given("auto_pad", default="NOTSET") == "VALID":
        # ONNX's formula for it rounds down, and its inference and its runtime round up.
        same = [
            m - gone == (n - k) // s + 1
            for m, gone, (n, k, s) in zip(ours, past, windows, strict=True)
        ]
        expressible(all(same), "auto_pad VALID with ceil_mode, which ONNX defines in two ways")
    if ceil and any(past):
        ceil = False
        for axis, ((n, k, s), (a, b)) in enumerate(zip(windows, pads, strict=True)):
            overhang = (ours[axis] - past[axis] - 1) * s + k - n - a - b
            # An overhang is the same as more padding, unless padding counts.
            fits = overhang <= 0 or arguments.get("exclusive", True)
            expressible(fits, "count_include_pad with a ceil_mode that drops a window")
            # Padding that only the dropped window reads would bring that window back.
            if overhang > 0 or overhang <= -s:
                pads[axis] = (a, max(b + overhang, 0))
    arguments |= {
        "kernel_size": each_axis(kernel, dims),
        "stride": each_axis(strides, dims),
        "padding": padding_of(pads),
        "ceil_mode": ceil,
    }
    return Found(f"{kind}_pool{dims}d", arguments)


def pads_of(node: Node, windows: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    rule, dims = node.given("auto_pad", default="NOTSET"), len(windows)
    pads = node.plain("pads", default=[0] * 2 * dims)
    expressible(rule in ("NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"), f"the auto_pad {rule}")
    expressible(rule != "VALID" or not any(pads), "auto_pad VALID together with pads")
    if not rule.startswith("SAME"):
        return list(zip(pads[:dims], pads[dims:], strict=True))
    totals = [max((n - 1) // s * s + k - n, 0) for n, k, s in windows]
    fronts = [(total + (rule == "SAME_LOWER")) // 2 for total in totals]
    return [(front, total - front) for front, total in zip(fronts, totals, strict=True)]


def padding_of(pads: list[tuple[int, int]]) -> Any:
    sides = [side for pair in pads for side in pair]
    return each_axis(sides[::2], len(pads)) if sides[::2] == sides[1::2] else sides


def _global_pool(kind: str, node: Node) -> Found:
    op = f"adaptive_{kind}_pool{len(_spatial(node))}d"
    return Found(op, {"x": node.given("X"), "output_size": 1})


def _grid_sample(node: Node) -> Found:
    mode = node.given("mode", default="linear")
    expressible("cubic" not in mode, "grid_sample has no cubic mode")
    arguments = {
        "x": node.given("X"),
        "grid": node.given("grid"),
        "mode": "bilinear" if mode == "linear" else mode,
        "padding_mode": node.given("padding_mode", default="zeros"),
        "align_corners": bool(node.given("align_corners", default=0)),
    }
    return Found("grid_sample", arguments)


def _pad(node: Node) -> Found:
    rank, pads = len(node.shape("data")), node.plain("pads", "paddings")
    axes = node.plain("axes", default=range(rank))
    expressible(len({axis % rank for axis in axes}) == len(axes), "an axis is padded twice")
    pairs = [(0, 0)] * rank
    for axis, before, after in zip(axes, pads[: len(axes)], pads[len(axes) :], strict=True):
        pairs[axis] = (before, after)
    mode, arguments = node.given("mode", default="constant"), {"x": node.given("data")}
    if mode == "constant":
        (value,) = np.ravel(node.plain("constant_value", "value", default=0.0)).tolist() or [0.0]
        arguments["value"] = value
    else:
        expressible(3 <= rank <= 5, f"padding by {mode} is defined for ranks 3 to 5")
        first = pairs[1] == (0, 0)
        fits = pairs[0] == (0, 0) and (first or pairs[-1] == (0, 0))
        expressible(fits, f"padding by {mode} is not defined for the batch or the channels")
        pairs = (pairs[2:] if first else pairs[1:-1])[::-1]
        arguments["mode"] = {"edge": "replicate", "wrap": "circular"}.get(mode, mode)
        arguments["data_format"] = None if first else ("NLC", "NHWC", "NDHWC")[rank - 3]
    return Found("pad", {**arguments, "pad": [side for pair in pairs for side in pair]})


def _blocks(op: str, factor: str, node: Node) -> Found:
    block = node.given("blocksize")
    channels = node.shape("input")[1] // (block**2 if op == "pixel_shuffle" else 1)
    # With one channel, or one pixel in a block, there is only one order.
    ordered = node.given("mode", default="DCR") == "CRD" or 1 in (channels, block)
    expressible(ordered, f"{node.kind} in the order DCR")
    return Found(op, {"x": node.given("input"), factor: block})


def _roi_align(node: Node) -> Found:
    expressible(node.given("mode", default="avg") == "avg", "RoiAlign by the maximum")
    batch, images = node.shape("X")[0], node.given("batch_indices").values
    if images is not None:
        expressible(images == sorted(images), "boxes that are not in the order of their images")
        expressible(batch <= _MOST_IMAGES, f"constant boxes of over {_MOST_IMAGES} images")
    counts = None if images is None else [images.count(image) for image in range(batch)]
    rule = node.given("coordinate_transformation_mode", default="half_pixel")
    arguments = {
        "x": node.given("X"),
        "boxes": node.given("rois"),
        "boxes_num": Operand((batch,), "int32", counts),
        "output_size": [node.given(f"output_{side}", default=1) for side in ("height", "width")],
        "spatial_scale": node.given("spatial_scale", default=1.0),
        "sampling_ratio": node.given("sampling_ratio", default=0) or -1,
        "aligned": node.version >= 16 and rule == "half_pixel",
    }
    return Found("roi_align", arguments)


CODE: dict[str, Reading] = {
    "MaxUnpool": _unpool,
    "MaxPool": partial(_pool, "max"),
    "AveragePool": partial(_pool, "avg"),
    "GlobalMaxPool": partial(_global_pool, "max"),
    "GlobalAveragePool": partial(_global_pool, "avg"),
    "GridSample": _grid_sample,
    "Pad": _pad,
    "DepthToSpace": partial(_blocks, "pixel_shuffle", "upscale_factor"),
    "SpaceToDepth": partial(_blocks, "pixel_unshuffle", "downscale_factor"),
    "RoiAlign": _roi_align,
}
