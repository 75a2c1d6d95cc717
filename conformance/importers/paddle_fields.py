"""What each of Paddle's kernels takes, and what it and its fields were called in old programs."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from conformance.importers.found import Operand, expressible
from conformance.importers.nodes import Node

MODES = ("nearest", "linear", "bilinear", "bicubic", "trilinear")

_UNARY = """
    abs assign bitwise_not ceil cos erf exp expm1 floor isfinite isinf isnan log log10 log1p log2
    logical_not mean_all reciprocal relu rsqrt sigmoid sign silu sin sqrt square tanh
"""
BINARY = """
    add bitwise_and bitwise_or divide elementwise_pow equal floor_divide greater_equal greater_than
    less_equal less_than logical_and logical_or maximum minimum multiply not_equal remainder
    subtract
"""
_LAYOUT = "data_format|data_layout"
_AXES = "axis|dim keepdim|keep_dim"
_CONV = "x|input weight|filter; strides paddings padding_algorithm"
_SLICES = "starts ends strides|steps axes decrease_axes none_axes"
_ROIS = "pooled_height pooled_width spatial_scale sampling_ratio aligned"

# A row is `data; arguments`, in the order of `paddle._C_ops`, and then `; arguments; data` that
# only old programs have. A field has our parameter's name, and after `|` its other names.
# `_name` has no effect on a case, and `name=VALUE` is a field of which we define only that value.
_ROWS = {
    _UNARY: "x",
    # Activations and arithmetic.
    "relu6": "x;; threshold=6",
    "hardswish": "x;; threshold=6 scale=6 offset=3",
    "swish": "x;; beta=1",
    "mish": "x; threshold|lambda=20",
    "gelu": "x; approximate",
    "elu": "x; alpha",
    "leaky_relu": "x; negative_slope|alpha",
    "hardsigmoid": "x; slope offset",
    "softplus": "x; beta threshold",
    "prelu": "x weight|alpha; data_format mode",
    "round": "x; decimals",
    "clip": "x; min max",
    "scale": "x; scale bias bias_after_scale",
    "cast": "x; dtype|out_dtype",
    "pow": "x; y|factor",
    BINARY: "x y;; axis",
    "swiglu bmm": "x y",
    "where": "condition x y",
    "masked_fill": "x mask value",
    "add_n": "inputs|x",
    # Reductions.
    "sum": "x; axis|dim dtype|out_dtype keepdim|keep_dim; reduce_all",
    "mean max min any all": f"x; {_AXES}; reduce_all",
    "prod logsumexp frobenius_norm": f"x; {_AXES} reduce_all",
    "var": f"x; {_AXES} _unbiased correction",
    "p_norm": "x; p|porder axis _epsilon keepdim reduce_all|asvector",
    "cumsum": "x; axis reduce_all|flatten exclusive=false reverse=false",
    "argmax argmin": "x; axis keepdim|keepdims reduce_all|flatten dtype",
    "argsort": "x; axis descending stable",
    "topk": "x; k axis largest sorted",
    # Moves and makers.
    "reshape": "x; shape",
    "transpose": "x; perm|axis",
    "flatten": "x; start_axis stop_axis",
    "squeeze unsqueeze": "x; axis|axes",
    "concat stack flip softmax log_softmax": "x; axis",
    "split": "x; sections axis; num",
    "split_with_num": "x; num axis",
    "slice": "input; axes starts ends _infer_flags _decrease_axis",
    "strided_slice": "x|input; axes starts ends strides",
    "roll": "x; shifts axis",
    "expand": "x; shape|expand_shapes",
    "expand_as": "x y; target_shape",
    "tile": "x; repeat_times|expand_times",
    "meshgrid": "x|inputs",
    "tril triu": "x; diagonal",
    "diag": "x; offset padding_value",
    "full_with_tensor": "; fill_value|value shape dtype; str_value",
    "full_like": "x; fill_value|value dtype _place",
    "arange": "; start end step dtype _place",
    "linspace": "; start stop num|number dtype _place",
    "shape shape64": "input",
    "numel": "x|input",
    # Indexing.
    "gather": "x index; axis",
    "index_select": "x index; axis|dim",
    "gather_nd index_sample": "x index",
    "take_along_axis": "arr|input indices|index; axis",
    "put_along_axis": "arr|input indices|index values|value; axis reduce include_self",
    "scatter": "x index|ids updates; overwrite",
    "embedding": "x|ids weight|w; padding_idx sparse",
    "one_hot": "x; num_classes|depth; allow_out_of_range=false",
    "nonzero": "x|condition",
    "masked_select": "x mask",
    "set_value": f"x; {_SLICES} shape values",
    "set_value_with_tensor": f"x values; {_SLICES}",
    "roi_align": f"x boxes|rois boxes_num|rois_num; {_ROIS}",
    # Products, norms and losses.
    "matmul": "x y; transpose_x|trans_x transpose_y|trans_y; alpha=1",
    "linear": "x weight bias",
    "linear_v2": "x|input weight bias; transpose_weight=false",
    "einsum": "operands|x; equation",
    "conv2d": f"{_CONV} dilations groups data_format;; bias",
    "depthwise_conv2d conv3d": f"{_CONV} groups dilations data_format;; bias",
    "conv2d_transpose depthwise_conv2d_transpose": "x|input weight|filter; strides paddings "
    "output_padding output_size padding_algorithm groups dilations data_format;; bias",
    "flash_attn": "query|q key|k value|v _fixed_seed_offset attn_mask; dropout_p|dropout "
    "is_causal|causal _return_softmax is_test _rng_name",
    "layer_norm": "x weight|scale bias; epsilon begin_norm_axis",
    "rms_norm": "input|x weight|scale; normalized_shape eps|epsilon",
    "batch_norm sync_batch_norm": "x running_mean|mean running_var|variance weight|scale bias; "
    f"is_test momentum epsilon {_LAYOUT} use_global_stats trainable_statistics",
    "group_norm": f"x weight|scale bias; epsilon num_groups|groups {_LAYOUT}",
    "instance_norm": "x weight|scale bias; eps|epsilon",
    "dropout": "x _seed_tensor; p|dropout_prob is_test mode|dropout_implementation _seed _fix_seed",
    "cross_entropy_with_softmax": "input|logits label; soft_label use_softmax "
    "_numeric_stable_mode ignore_index axis",
    "bce_loss": "input|x label",
    "sigmoid_cross_entropy_with_logits": "logit|x label pos_weight=null; normalize=false "
    "ignore_index=-100",
    # Images.
    " ".join(["interp_antialias", *(f"{mode}_interp" for mode in MODES)]): "x; out_size "
    f"size_tensor scale_tensor {_LAYOUT} out_d out_h out_w scale interp_method align_corners "
    "align_mode",
    "pool2d pool3d": "x; kernel_size|ksize strides paddings ceil_mode exclusive data_format "
    "pooling_type global_pooling adaptive padding_algorithm; dilations",
    "max_pool2d_with_index max_pool3d_with_index": "x; kernel_size|ksize strides paddings "
    "global_pooling adaptive ceil_mode; dilations",
    "unpool unpool3d": "x indices; ksize strides paddings|padding output_size data_format",
    "pad": "x; paddings value|pad_value",
    "pad3d": "x; paddings mode value|pad_value data_format",
    "grid_sample": "x grid; mode padding_mode align_corners",
    "pixel_shuffle": "x; upscale_factor data_format",
    "pixel_unshuffle": "x; downscale_factor data_format",
}
# Operators of old programs that no kernel of today stands for.
_OLD_ROWS = {
    "flatten2": "x; axis",
    "mul": "x y; x_num_col_dims y_num_col_dims",
    "tril_triu": "x; diagonal lower",
    "fill_zeros_like": "x",
    "old_set_value": f"x|input value_tensor; {_SLICES} shape "
    "values|bool_values|int32_values|int64_values|fp32_values|fp64_values",
    "pad2d": _ROWS["pad3d"],
}
_RENAMED = """
    arg_max:argmax arg_min:argmin diag_v2:diag elementwise_add:add elementwise_div:divide
    elementwise_floordiv:floor_divide elementwise_max:maximum elementwise_min:minimum
    elementwise_mod:remainder elementwise_mul:multiply elementwise_sub:subtract
    expand_as_v2:expand_as expand_v1:tile expand_v2:expand fill_any_like:full_like
    fill_constant:full_with_tensor flatten_contiguous_range:flatten grid_sampler:grid_sample
    hard_sigmoid:hardsigmoid hard_swish:hardswish isfinite_v2:isfinite isinf_v2:isinf isnan_v2:isnan
    lookup_table:embedding lookup_table_v2:embedding matmul_v2:matmul one_hot_v2:one_hot
    range:arange reduce_all:all reduce_any:any reduce_max:max reduce_mean:mean reduce_min:min
    reduce_prod:prod reduce_sum:sum reshape2:reshape size:numel
    softmax_with_cross_entropy:cross_entropy_with_softmax squeeze2:squeeze top_k:topk top_k_v2:topk
    transpose2:transpose unsqueeze2:unsqueeze where_index:nonzero
"""
# In an old program, these names meant other operators.
_REUSED = {
    "sum": "add_n",
    "flatten": "flatten2",
    "expand": "expand_v1",
    "set_value": "old_set_value",
}
_FUSED = re.compile(
    r"fuse_(activation|relu|brelu|with_relu|relu_before_depthwise_conv)|ResidualData"
    r"|fused_(reshape|transpose)_\w+"
)


@dataclass(frozen=True)
class Field:
    names: tuple[str, ...]
    is_data: bool  # whether only its shape matters, unless it is a constant
    only: str  # as JSON, the one value that it may have

    @property
    def name(self) -> str:
        return self.names[0]


@dataclass(frozen=True)
class Kernel:
    name: str
    fields: tuple[Field, ...]
    order: tuple[str, ...]


def _kernel(name: str, row: str) -> Kernel:
    data, arguments, old, old_data = map(str.split, f"{row};;;".split(";")[:4])
    fields = tuple(
        Field(tuple(names.split("|")), word in data + old_data, only)
        for word in (*data, *arguments, *old, *old_data)
        for names, _, only in [word.partition("=")]
    )
    return Kernel(name, fields, tuple(each.name for each in fields[: len(data + arguments)]))


def _kernels(rows: Mapping[str, str]) -> dict[str, Kernel]:
    return {name: _kernel(name, row) for names, row in rows.items() for name in names.split()}


_TODAY = _kernels(_ROWS)
CURRENT = _TODAY | {f"{name}_": each for name, each in _TODAY.items()}  # also in place
KINDS = {
    **CURRENT,
    **_kernels(_OLD_ROWS),
    **{old: _TODAY[new] for old, new in (pair.split(":") for pair in _RENAMED.split())},
    **{f"{mode}_interp_v{n}": _TODAY[f"{mode}_interp"] for mode in MODES for n in (1, 2)},
}


def old_kind(stated: str) -> str:
    """The kind of an operator that an old program, `_legacy_C_ops` or an `OpTest` names so."""
    return _REUSED.get(stated, stated + "_v1" * stated.endswith("_interp"))


@cache
def field_of(kind: str, stated: str) -> Field | None:
    """Old programs write `RoisNum` for `rois_num`, and pass `starts` as `StartsTensorList`."""
    known = {_letters(name): each for each in KINDS[kind].fields for name in each.names}
    letters = _letters(stated)
    found = known.get(letters) or known.get(re.sub("tensor(list)?$", "", letters))
    return None if found and found.name.startswith("_") else found


def argument_letters(kind: str) -> list[str]:
    """How `field_of` spells the fields whose values matter."""
    arguments = (each for each in KINDS[kind].fields if not each.is_data)
    return [_letters(name) for each in arguments for name in each.names if name[0] != "_"]


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def in_our_words(node: Node) -> Node:
    """With only the fields that matter to a case, under their first names."""
    fields: dict[str, Any] = {}
    # A tensor overrides the attribute that it stands in for.
    for stated, value in sorted(node.fields.items(), key=lambda item: _holds_tensor(item[1])):
        expressible(not (value and _FUSED.fullmatch(stated)), "it is fused with another operator")
        field = field_of(node.kind, stated)
        if field and field.only:
            reason = f"{node.kind} with a {field.name} other than {field.only}"
            expressible(value == json.loads(field.only), reason)
        elif field and (value != [] or field.name not in fields):
            fields[field.name] = value
    return replace(node, fields=fields)


def _holds_tensor(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return any(isinstance(each, Operand) for each in items)
