"""Scaled dot-product attention, with the heads after the positions."""

import math
import random
from collections.abc import Container
from dataclasses import replace

import numpy as np

from conformance.arrays import FLOATS
from conformance.numerics.array import Bounded, bounded, either, like
from conformance.numerics.enclosure import ZERO, Enclosure
from conformance.numerics.functions import exactly, exp, maximum, sqrt, where
from conformance.numerics.gradients import constant, with_gradient
from conformance.numerics.rearranging import overflows
from conformance.numerics.rounding import NAN, classify
from conformance.ops import drafts
from conformance.ops.allowed import Index
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.linear import with_exact_cuts
from conformance.ops.operator import Call, Cause, Draft, Param, Unjudged, require
from conformance.ops.signature import Tensor, is_finite

CAUSES = (
    Cause("logits-clipped", "raises logits to 64 below the largest, so no result is 0"),
    Cause(
        "nan-clipped",
        "raises a NaN too, in each whole vector of eight logits",
        lambda call: call["key"].shape[-3] >= 8,
    ),
    Cause(
        "causal-mask-finite",
        "hides later keys by adding -10,000, which a larger logit outweighs",
        lambda call: call["is_causal"],
    ),
    Cause(
        "nan-row-as-hidden",
        "gives zeros for a query that holds NaN, as if all its keys were hidden",
        lambda call: np.isnan(call["query"]).any(),
        only="forward",
    ),
    Cause("zero-scale-ignored", "takes a scale of 0 for none", lambda call: call["scale"] == 0),
    Cause(
        "scale-root-in-float32",
        "scales queries and keys of float64 by a root that it takes in float32",
        lambda call: call.data.dtype == np.float64,
    ),
    Cause(
        "key-heads-tiled",
        "shares the keys' heads in turn, not among neighbours",
        lambda call: 1 < call["key"].shape[-2] < call["query"].shape[-2],
    ),
)


def _heads_first(x: Bounded, heads: int, causes: Container[str]) -> Bounded:
    """With a batch, and with each head as often as it is shared."""
    batch, length, own, width = x.shape if x.ndim == 4 else (1, *x.shape)
    x = x.reshape(batch, length, own, width).swapaxes(1, 2).reshape(batch, own, 1, length, width)
    x = x.broadcast_to(batch, own, heads // own, length, width)
    x = x.swapaxes(1, 2) if "key-heads-tiled" in causes else x
    return x.reshape(batch, heads, length, width)


def _logits(q: Bounded, k: Bounded, root: Bounded, scale: float) -> Bounded:
    """A kernel may put the whole scale on either factor or on the product, and overflow there."""
    a, b = (each + overflows(each, scale) if abs(scale) > 1 else each for each in (q, k))
    product = (a * (root if scale >= 0 else -root)) @ (b * root).swapaxes(2, 3)

    def reach(g: Bounded, other: Bounded) -> Bounded:
        return overflows(g.shape[3], scale, abs(g).max(3), abs(other).max(2))

    made = constant(product)
    made.rules = [
        (product, lambda g, _: g),
        (q, lambda g, _: reach(g, k)),
        (k, lambda g, _: reach(g.swapaxes(2, 3), q)),
    ]
    return made


def _causal(logits: Bounded, hidden: float) -> Bounded:
    how, length = logits.arithmetic, logits.shape[-1]

    def compute() -> Enclosure:
        return Enclosure(how, np.where(np.tri(length, dtype=bool), 0, hidden).astype(how.dtype))

    return Bounded((length, length), how, compute)


def _additive(mask: Bounded, logits: Bounded) -> Bounded:
    if mask.dtype == bool:
        return where(mask, like(logits, 0), -math.inf)
    # The least number hides a key as a quarter of it does, and that cannot overflow in a sum.
    low = -(2.0 ** (logits.arithmetic.working.maxexp - 3))
    raised = where(exactly(lambda a: np.isfinite(a) & (a < low), bool, mask), low, mask)
    return with_gradient(raised, mask, lambda dout: dout)


def _largest(logits: Bounded, skips_nan: bool) -> Bounded:
    """Of each row. It has no radius, since the same shift of a whole row cancels."""

    def compute(a: Enclosure) -> Enclosure:
        reduce = np.fmax.reduce if skips_nan else np.maximum.reduce
        value = reduce(a.wide, -1, keepdims=True, initial=-np.inf)
        value = np.where(np.isnan(a.wide[..., :1]).any(-1, keepdims=True), np.nan, value)
        kinds = None if np.isfinite(value).all() else classify(value)
        if skips_nan and a.kinds is not None:  # a first logit that may be NaN is not skipped
            first = np.broadcast_to(a.kinds, a.value.shape)[..., :1]
            kinds = classify(value) | NAN * (first & NAN).any(-1, keepdims=True)
        return Enclosure(a.arithmetic, value, ZERO, kinds)

    return Bounded((*logits.shape[:-1], 1), logits.arithmetic, compute, [logits])


def _attended(logits: Bounded, value: Bounded, is_masked: bool, causes: Container[str]) -> Bounded:
    """The softmax of the logits, times the values. A row without a key gives 0 or NaN."""
    largest = _largest(logits, "nan-clipped" in causes)
    is_blank = exactly(np.isneginf, bool, largest)
    if "nan-clipped" in causes:
        shifted, keys = logits - largest, logits.shape[-1]
        in_vector = bounded(np.arange(keys) < keys // 8 * 8)
        e = exp(where(in_vector, where(shifted > -64, shifted, -64), maximum(shifted, -64)))
        total = e.sum(-1)
    else:
        shifted = logits - where(is_blank, 0, largest)
        e = exp(maximum(shifted, -64) if "logits-clipped" in causes else shifted)
        total = either(where(is_blank, 1, e.sum(-1)), where(is_blank, math.nan, e.sum(-1)))
    weights = e / total
    out = either(weights @ value, e @ value / total)  # a blocked kernel divides last

    def of_logits(g: Bounded, y: Bounded) -> Bounded:
        slopes = g @ value.swapaxes(2, 3)
        found = weights * (slopes - either((slopes * weights).sum(-1), (g * out).sum(-1)))
        # A hidden key may be skipped, where a product with its weight of 0 would be NaN.
        return either(found, where(weights > 0, found, 0)) if is_masked else found

    made = constant(out)
    made.rules = [(logits, of_logits), (value, lambda g, y: weights.swapaxes(2, 3) @ g)]
    return made


def _fitting(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    batch = [drafts.length(rng, 3)] * (rng.random() < 0.85)
    queries, shared, width = (drafts.length(rng, most) for most in (20, 3, 17))
    keys = queries if params["is_causal"] else rng.choice([queries, 8, drafts.length(rng, 40)])
    heads = shared * (rng.choice([1, 1, 2, 3]) if params["enable_gqa"] else 1)
    shapes["query"], shapes["key"] = [*batch, queries, heads, width], [*batch, keys, shared, width]
    shapes["value"] = [*batch, keys, shared, rng.choice([width, width, drafts.length(rng, 9)])]
    if shapes.pop("attn_mask", None) is not None and not params["is_causal"]:
        whole = [*(batch or [1]), heads, queries, keys][rng.choice([0, 0, 1, 2]) :]
        shapes["attn_mask"] = [1 if rng.random() < 0.25 else n for n in whole]


@operator(
    query=Tensor("... query_length heads head_dim"),
    key=Tensor("... key_length key_heads head_dim"),
    value=Tensor("... key_length key_heads value_dim"),
    attn_mask=Tensor(dtypes=(*FLOATS, "bool"), optional=True),
    dropout_p=Param(0.0, "number", examples=(0.0, 0.0, 0.5)),
    backend=Param(None, "text"),
    scale=Param(None, "number", examples=(1.0, 0.3, -0.5, 8.0)),
    rules={
        "heads": "the keys' heads do not divide the query's or, without enable_gqa, equal them",
        "mask-shape": "the mask does not broadcast to (batch, heads, queries, keys)",
    },
    causes=CAUSES,
    adjust=_fitting,
)
def scaled_dot_product_attention(
    query: Bounded,
    key: Bounded,
    value: Bounded,
    attn_mask: Bounded | None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    training: bool = True,
    backend: str | None = None,
    scale: float | None = None,
    enable_gqa: bool = True,
    *,
    causes: Container[str],
) -> Bounded:
    """`softmax(scale * query @ key^T + mask) @ value` for each head.

    The inputs are (batch, position, head, width), or lack the batch. Neighbouring heads of the
    query share a head of the keys. The scale is `1 / sqrt(width)` unless it is given. A mask of
    bool hides a key where it is false, and one of floats is added. `is_causal` hides later keys,
    and the mask is then ignored. A query whose keys are all hidden may give 0 or NaN, but nothing
    of the values.

    A kernel may put the scale on the query, the keys, both or their product, and may overflow in
    any such grouping. It may divide by the sum before the values or after them. The gradient may
    take its row sums from the weights or, as flash attention does, from the output. A cut to TF32
    or a half type is named as a cause only if it is of the inputs.

    Open: dropout, a `backend`, a scale past 2^64, a batch of 1 that is broadcast, no heads or no
    width, and inputs of different types. So is causal attention with other than as many queries as
    keys, since the mask may begin at either corner. So is NaN or infinity in the query, keys or
    values of masked attention, since a kernel may skip what is hidden.
    """
    require(query.ndim == key.ndim == value.ndim <= 4, "rank")
    (queries, heads, width), (keys, shared, _) = query.shape[-3:], key.shape[-3:]
    if not (heads and shared and width):
        raise Unjudged("attention without heads, or with heads of no width, is not defined")
    require(heads % shared == 0 if enable_gqa else heads == shared, "heads")
    batches = {each.shape[:-3] for each in (query, key, value)}
    require(len(batches - {(1,)}) < 2, "shapes")
    if scale is None or (scale == 0 and "zero-scale-ignored" in causes):
        scale = width**-0.5
    if len(batches) > 1 or backend is not None or not abs(scale) < 2**64:
        raise Unjudged("a broadcast batch, a backend, and a scale past 2^64 are not defined")
    if not 0 <= dropout_p <= (0 if training else 1):
        raise Unjudged("dropout is not defined")
    if is_causal and queries != keys:
        raise Unjudged("where a causal mask that is not square begins is not defined")
    is_masked = is_causal or attn_mask is not None
    if is_masked and not all(is_finite(each.whole().value) for each in (query, key, value)):
        raise Unjudged("whether a mask hides NaN and infinity is not defined")

    q, k, v = (_heads_first(each, heads, causes) for each in (query, key, value))
    root = sqrt(like(q, abs(scale)))  # scaling both factors rounds more than any other way
    if "scale-root-in-float32" in causes:
        root = like(q, float(np.sqrt(np.float32(abs(scale)))))
    logits = _logits(q, k, root, scale)
    if is_causal:
        logits = logits + _causal(logits, -1e4 if "causal-mask-finite" in causes else -math.inf)
    elif attn_mask is not None:
        pairs = zip(reversed(attn_mask.shape), reversed(logits.shape), strict=False)
        require(attn_mask.ndim <= 4 and all(n in (1, m) for n, m in pairs), "mask-shape")
        logits = logits + _additive(attn_mask, logits)
    out = _attended(logits, v, is_masked, causes)
    if "nan-row-as-hidden" in causes:
        out = where(exactly(np.isnan, bool, q).max(3), 0, out)
    out = out.swapaxes(1, 2)
    return out.reshape(*query.shape[:-1], value.shape[-1])


def _generate(rng: random.Random) -> Draft:
    """A signature draws a mask of the data's type only."""
    assert scaled_dot_product_attention.generate
    draft = scaled_dot_product_attention.generate(rng)
    if "attn_mask" in draft and rng.random() < 0.5:
        draft["attn_mask"] = {"shape": draft["attn_mask"]["shape"], "dtype": "bool"}
    return draft


def _trace(call: Call, index: Index, is_gradient: bool, name: str = "") -> list[str]:
    """A formula's own trace widens every input, which would make 1 and 0 of a mask of bool."""
    inputs = {
        key: np.where(each, 0, -np.inf).astype(call.data.dtype) if each.dtype == bool else each
        for key, each in call.inputs.items()
    }
    call = replace(call, inputs=inputs)
    return scaled_dot_product_attention.trace(call, index, is_gradient, name)


OPERATORS = [
    with_exact_cuts(replace(scaled_dot_product_attention, generate=_generate, trace=_trace))
]
