"""ONNX's products, convolutions and attention."""

import math
from functools import partial
from string import ascii_lowercase
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.importers.found import Found, expressible
from conformance.importers.nodes import Node, each_axis
from conformance.importers.onnx_tensors import (
    Reading,
    Rearranged,
    broadcast,
    flag,
    moved,
    reshaped,
)
from conformance.importers.onnx_windows import padding_of, pads_of


def _gemm(node: Node) -> Found:
    x, y, beta = node.given("A"), node.given("B"), node.given("beta", default=1)
    swaps_x, swaps_y = flag(node, "transA") and len(node.shape("A")) > 1, flag(node, "transB")
    biased = "C" in node.fields and beta != 0
    plain = node.given("alpha", default=1) == 1 and (beta == 1 or not biased)
    expressible(plain, "Gemm with an alpha or a beta other than 1")
    if not biased:
        return Found("matmul", {"x": x, "y": y, "transpose_x": swaps_x, "transpose_y": swaps_y})
    expressible(math.prod(node.shape("C")[:-1]) == 1, "Gemm with a C that differs between rows")
    swapped = partial(moved, move=lambda array: array.swapaxes(-1, -2))
    x, weight = swapped(x) if swaps_x else x, swapped(y) if swaps_y else y
    bias = reshaped(node.given("C"), math.prod(node.shape("C")))
    bias = broadcast(bias, weight.known_shape("B")[1:])
    return Found("linear", {"x": x, "weight": weight, "bias": bias})


def _einsum(node: Node) -> Found:
    """ONNX tells `a` from `A`, and we do not. The letters keep their order."""
    equation = node.given("equation")
    if equation != equation.lower():
        letters = sorted(set(filter(str.isalpha, equation)))
        expressible(len(letters) <= len(ascii_lowercase), "an equation of more than 26 letters")
        equation = equation.translate(dict(zip(map(ord, letters), ascii_lowercase, strict=False)))
    return Found("einsum", {"operands": node.given("Inputs"), "equation": equation})


def _windows(node: Node) -> tuple[list[tuple[int, int, int]], list[int]]:
    """For each axis its length, the kernel's reach and the stride; and the dilations."""
    lengths, kernel = node.shape("X")[2:], list(node.shape("W")[2:])
    expressible(1 <= len(lengths) <= 3, "convolution is defined for one to three axes")
    expressible(node.plain("kernel_shape", default=kernel) == kernel, "kernel_shape is not W's")
    strides, gaps = (node.plain(k, default=[1] * len(lengths)) for k in ("strides", "dilations"))
    reaches = [(k - 1) * gap + 1 for k, gap in zip(kernel, gaps, strict=True)]
    return list(zip(lengths, reaches, strides, strict=True)), gaps


def _convolution(
    node: Node, strides: list[int], pads: list[tuple[int, int]], gaps: list[int]
) -> dict[str, Any]:
    return {
        "x": node.given("X"),
        "weight": node.given("W"),
        "bias": node.given("B", default=None),
        "stride": each_axis(strides, len(pads)),
        "padding": padding_of(pads),
        "dilation": each_axis(gaps, len(pads)),
        "groups": node.given("group", default=1),
    }


def _conv(node: Node) -> Found:
    windows, gaps = _windows(node)
    strides = [stride for _, _, stride in windows]
    return Found(f"conv{len(gaps)}d", _convolution(node, strides, pads_of(node, windows), gaps))


def _conv_transpose(node: Node) -> Found:
    windows, gaps = _windows(node)
    expressible(len(gaps) < 3, "a transposed convolution over three axes")
    strides, rule = [s for _, _, s in windows], node.given("auto_pad", default="NOTSET")
    added = node.plain("output_padding", default=[0] * len(gaps))
    same = [n * s for n, _, s in windows] if rule.startswith("SAME") else None
    if sizes := node.plain("output_shape", default=same):
        axes = zip(windows, added, sizes[-len(gaps) :], strict=True)
        totals = [(n - 1) * s + k + more - m for (n, k, s), more, m in axes]
        # What the windows do not reach of a longer output lies at its end.
        added = [more - min(total, 0) for more, total in zip(added, totals, strict=True)]
        totals = [max(total, 0) for total in totals]
        fronts = [(total + (rule != "SAME_UPPER")) // 2 for total in totals]
        pads = [(front, total - front) for front, total in zip(fronts, totals, strict=True)]
    else:
        pads = pads_of(node, windows)
    if len(gaps) == 2:
        arguments = _convolution(node, strides, pads, gaps)
        return Found("conv2d_transpose", {**arguments, "output_padding": each_axis(added, 2)})
    as_plane = partial(np.expand_dims, axis=2)  # a line is a plane of one row
    arguments = _convolution(node, [1, *strides], [(0, 0), *pads], [1, *gaps])
    arguments |= {name: moved(arguments[name], as_plane) for name in ("x", "weight")}
    arguments["output_padding"] = each_axis([0, *added], 2)
    return Rearranged("conv2d_transpose", arguments, arrange=as_plane, restore=lambda a: a[:, :, 0])


def _attention(node: Node) -> Found:
    cached = node.fields.keys() & {"past_key", "past_value", "nonpad_kv_seqlen"}
    expressible(not cached, "Attention with a cache, or with a length for each sample")
    for name in ("softcap", "softmax_precision", "left_window_size", "right_window_size"):
        usual = node.defaults.get(name)
        expressible(node.given(name, default=usual) == usual, f"Attention with this {name}")
    causal, mask = flag(node, "is_causal"), node.given("attn_mask", default=None)
    expressible(not (causal and mask), "Attention that is causal and has a mask")
    short = mask and node.shape("attn_mask")[-1] != node.shape("K")[-2]  # ONNX pads it
    expressible(not short, "Attention with a mask that is shorter than the keys")

    def heads_last(count: str, array: Array) -> Array:
        if array.ndim == 4:
            return array.swapaxes(1, 2)
        return array.reshape(*array.shape[:2], node.given(count), -1)

    of_query, of_keys = partial(heads_last, "q_num_heads"), partial(heads_last, "kv_num_heads")
    arguments = {
        "query": moved(node.given("Q"), of_query),
        "key": moved(node.given("K"), of_keys),
        "value": moved(node.given("V"), of_keys),
        "attn_mask": mask,
        "is_causal": causal,
        "scale": node.given("scale", default=None),
    }

    def restore(out: Array) -> Array:
        return out.swapaxes(1, 2) if len(node.shape("Q")) == 4 else out.reshape(*out.shape[:2], -1)

    return Rearranged("scaled_dot_product_attention", arguments, arrange=of_query, restore=restore)


CODE: dict[str, Reading] = {
    "Attention": _attention,
    "Conv": _conv,
    "ConvTranspose": _conv_transpose,
    "Einsum": _einsum,
    "Gemm": _gemm,
}
