"""Paddle's nodes as calls of ours. Only one that departs from the general rule has a reader."""

import math
import re
from dataclasses import replace
from functools import partial
from typing import Any

from conformance.importers import paddle_images
from conformance.importers.found import Found, Operand, expressible
from conformance.importers.nodes import Node, Translation, each_axis, numbers
from conformance.importers.paddle_arguments import call_of, read_as
from conformance.importers.paddle_fields import BINARY, KINDS, field_of, in_our_words
from conformance.importers.paddle_types import number_in
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators

_BOOKKEEPING = re.compile(
    r"op_\w+|stop_gradient|struct_name|persistable|origin_id"
    r"|use_(cudnn|mkldnn|onednn)|(mkldnn|onednn)_data_type|with_quant_attr|is_test"
)


def table(operators: Operators) -> dict[str, Translation]:
    own = {name: partial(_by_name, op) for name, op in operators.items() if op.source}
    return {**own, **{f"{name}_": each for name, each in own.items()}, **TABLE}


def data_slots(kind: str, operators: Operators) -> list[str]:
    """The fields that are inputs of the case, so that their values need not be known."""
    if kind in KINDS:
        return [each.name for each in KINDS[kind].fields if each.is_data]
    return list(operators[kind.removesuffix("_")].inputs)


def wanted_of(kind: str, slot: str, operators: Operators) -> str | None:
    """What a case needs of a node's input: its `shape`, its `values`, or nothing."""
    if kind not in KINDS:
        names = data_slots(kind, operators)
        return "shape" if slot in (*names, *map(str.capitalize, names)) else "values"
    field = field_of(kind, slot)
    return ("shape" if field.is_data else "values") if field else None


def _by_name(op: Operator, node: Node) -> Found:
    """For a user's operator. Every field is passed on, so one that it lacks leaves the node out."""
    old = {name.capitalize(): name for name in op.inputs}
    fields = {old.get(k, k): v for k, v in node.fields.items() if not _BOOKKEEPING.fullmatch(k)}
    return call_of(op, fields)


def _reshaped(node: Node, name: str, *shape: int) -> Operand:
    return replace(node.given(name), shape=shape)


def _layout(node: Node, last: str = "NHWC") -> str | None:
    """Paddle has many words for the channels first, which is our default."""
    return last if node.given("data_format", default="") in ("NLC", "NHWC", "NDHWC") else None


def _broadcast(op: str, node: Node) -> Found:
    """An old program may say at which axis the lower rank is aligned."""
    if (axis := node.given("axis", default=-1)) == -1:
        return read_as(op, node, "axis")
    shapes = {name: node.shape(name) for name in "xy"}
    rank = max(map(len, shapes.values()))
    expressible(0 <= axis < rank, "its axis is none of its inputs'")
    aligned = {k: _reshaped(node, k, *s, *[1] * (rank - len(s) - axis)) for k, s in shapes.items()}
    return read_as(op, node, "axis", **aligned)


def _prelu(node: Node) -> Found:
    expressible(node.given("mode") != "element", "prelu with a slope for each element")
    weight = _reshaped(node, "weight", math.prod(node.shape("weight")))
    return read_as("prelu", node, "mode", weight=weight, data_format=_layout(node))


def _split(node: Node) -> Found:
    sections = node.given("num", default=0) or node.plain("sections")
    return read_as("split", node, "num", "sections", num_or_sections=sections)


def _expand_as(node: Node) -> Found:
    shape = node.shape("y") if "y" in node.fields else node.plain("target_shape")
    return read_as("expand", node, "y", "target_shape", shape=list(shape))


def _as_matrix(node: Node, name: str, axis: int) -> list[int]:
    return [math.prod(node.shape(name)[:axis]), math.prod(node.shape(name)[axis:])]


def _flatten_to_matrix(node: Node) -> Found:
    return read_as("reshape", node, "axis", shape=_as_matrix(node, "x", node.given("axis")))


def _product_of_matrices(node: Node) -> Found:
    shapes = {name: _as_matrix(node, name, node.given(f"{name}_num_col_dims")) for name in "xy"}
    return Found("matmul", {name: _reshaped(node, name, *each) for name, each in shapes.items()})


def _full(node: Node) -> Found:
    value = node.given("fill_value")
    if not isinstance(value, Operand):
        value = number_in(node.given("str_value", default="") or value)
    return read_as("full", node, "str_value", fill_value=value)


def _arange(node: Node) -> Found:
    dtype = node.given("dtype") if "dtype" in node.fields else node.given("start").dtype
    return read_as("arange", node, dtype=dtype)


def _embedding(node: Node) -> Found:
    padding = node.given("padding_idx", default=-1)
    return read_as("embedding", node, padding_idx=None if padding == -1 else padding)


def _set_value(node: Node) -> Found:
    """The value fits the slice after that has lost and gained axes of length 1. Ours keeps all."""
    value, rank = node.given("value_tensor", "values"), len(node.shape("x"))
    if not isinstance(value, Operand):
        value = Operand(tuple(node.plain("shape")), node.given("x").dtype, numbers(value, "value"))
    lost, gained = (node.plain(name, default=[]) for name in ("decrease_axes", "none_axes"))
    places = [(axis, 1) for axis in range(rank) if axis not in lost] + [(k, 0) for k in gained]
    # From the last axis, as it broadcasts.
    stated = value.known_shape("value")
    lengths = dict(zip(sorted(places, reverse=True), reversed(stated), strict=False))
    shape = tuple(lengths.get((axis, 1), 1) for axis in range(rank))
    expressible(math.prod(shape) == math.prod(stated), "its value does not fit the slice")
    used = "value_tensor", "values", "shape", "decrease_axes", "none_axes"
    return read_as("slice_scatter", node, *used, value=replace(value, shape=shape))


def _roi_align(node: Node) -> Found:
    sizes = "pooled_height", "pooled_width"
    size, aligned = list(map(node.given, sizes)), node.given("aligned", default=False)
    counts = node.given("boxes_num", default=None)
    if counts is None and node.shape("x")[0] == 1:  # all the boxes are of the one image
        counts = Operand(
            (1,), "int32", [node.shape("boxes")[0]] if node.given("x").tensor else None
        )
    return read_as("roi_align", node, *sizes, output_size=size, aligned=aligned, boxes_num=counts)


def _conv(op: str, dims: int, node: Node) -> Found:
    lists = {"strides": "stride", "paddings": "padding", "dilations": "dilation"}
    window = {ours: each_axis(node.plain(name), dims) for name, ours in lists.items()}
    if (algorithm := node.given("padding_algorithm", default="EXPLICIT")) != "EXPLICIT":
        window["padding"] = algorithm
    layout = _layout(node, "NHWC" if dims == 2 else "NDHWC")
    return read_as(op, node, *lists, "padding_algorithm", **window, data_format=layout)


def _attention(node: Node) -> Found:
    square = node.shape("query")[1] == node.shape("key")[1]
    expressible(square or not node.given("is_causal"), "a causal mask that starts at the last key")
    training = not node.given("is_test")
    return read_as("scaled_dot_product_attention", node, "is_test", training=training)


def _layer_norm(node: Node) -> Found:
    shape = list(node.shape("x")[node.given("begin_norm_axis") :])
    return read_as("layer_norm", node, "begin_norm_axis", normalized_shape=shape)


def _batch_norm(node: Node) -> Found:
    flags = "is_test", "trainable_statistics", "use_global_stats"
    testing, trainable, frozen = (node.given(name, default=False) for name in flags)
    training = not (frozen or (testing and not trainable))
    used = flags if training else (*flags, "momentum")
    return read_as("batch_norm", node, *used, training=training, data_format=_layout(node))


def _dropout(node: Node) -> Found:
    mode = node.given("mode", default="downgrade_in_infer").replace("downgrade", "downscale")
    return read_as("dropout", node, "is_test", training=not node.given("is_test"), mode=mode)


def _is(op: str, **fixed: Any) -> Translation:
    return partial(read_as, op, **fixed)


_READERS: dict[str, Translation] = {
    **paddle_images.READERS,
    **{op: partial(_broadcast, op.removeprefix("elementwise_")) for op in BINARY.split()},
    "swish": _is("silu"),
    "prelu": _prelu,
    "mean_all": _is("mean"),
    "p_norm": _is("norm"),
    "frobenius_norm": _is("norm", p="fro"),
    "argsort": lambda node: read_as("sort" if [*node.outputs] == ["out"] else "argsort", node),
    "flatten2": _flatten_to_matrix,
    **dict.fromkeys(("split", "split_with_num"), _split),
    "expand_as": _expand_as,
    "tril_triu": lambda node: read_as("tril" if node.given("lower") else "triu", node, "lower"),
    "full_with_tensor": _full,
    "fill_zeros_like": _is("full_like", fill_value=0),
    "arange": _arange,
    "shape64": _is("shape"),
    # The front end has broadcast their indices already.
    **{op: _is(op, broadcast=False) for op in ("take_along_axis", "put_along_axis")},
    "embedding": _embedding,
    **dict.fromkeys(("set_value", "set_value_with_tensor", "old_set_value"), _set_value),
    "roi_align": _roi_align,
    "mul": _product_of_matrices,
    "linear_v2": _is("linear"),
    **dict.fromkeys(("conv2d", "depthwise_conv2d"), partial(_conv, "conv2d", 2)),
    "conv3d": partial(_conv, "conv3d", 3),
    **dict.fromkeys(
        ("conv2d_transpose", "depthwise_conv2d_transpose"), partial(_conv, "conv2d_transpose", 2)
    ),
    "flash_attn": _attention,
    "layer_norm": _layer_norm,
    **dict.fromkeys(("batch_norm", "sync_batch_norm"), _batch_norm),
    "group_norm": lambda node: read_as("group_norm", node, data_format=_layout(node)),
    "dropout": _dropout,
    "cross_entropy_with_softmax": _is("cross_entropy", reduction="none"),
    "bce_loss": _is("binary_cross_entropy", reduction="none"),
    "sigmoid_cross_entropy_with_logits": _is("binary_cross_entropy_with_logits", reduction="none"),
}


def reader_of(kernel: str) -> Translation:
    return _READERS.get(kernel, _is(kernel))


def _read(node: Node) -> Found:
    return reader_of(KINDS[node.kind].name)(in_our_words(node))


TABLE: dict[str, Translation] = dict.fromkeys(KINDS, _read)
