"""Bugs of OpenVINO and of the ONNX export, in the operators that are formulas."""

import math

import numpy as np

from kernels.mutants.registry import departure
from kernels.plain_activations import Activations
from kernels.plain_binary import Binary
from kernels.plain_formulas import Formulas
from kernels.plain_indexing import Indexing
from kernels.plain_moves import Moves
from kernels.plain_norms import Norms
from kernels.plain_unary import Unary

HALVES = {"op": "add", "dtype": "bfloat16", "x": {"values": [256, 258]}, "y": {"values": [1.5, 1]}}
WHOLE = {"op": "floor_divide", "x": {"values": [41, 6]}, "y": {"values": [41, 4]}}
BOXES = {"op": "roi_align", "x": [2, 1, 5, 5], "boxes": [3, 4], "boxes_num": {"values": [1, 2]}}
PUT = {"op": "put_along_axis", "arr": [4], "indices": {"values": [1, 3, 1]}, "values": [3]}
PADDED = {"op": "embedding", "weight": {"values": [[math.nan, -1], [2, 3]]}, "padding_idx": 0}
LOSS = {"op": "cross_entropy", "input": [2, 3], "label": {"values": [1, 2]}, "reduction": "sum"}


def at(op, *values, **params):
    return {"op": op, "x": {"values": list(values)}, **params}


def _oddly_rounded(c, y):
    if c.type.name != "bfloat16":
        return y
    bits = np.asarray(y).view(np.uint32)
    rounds_up = (bits >> 15) % 4 == 3
    return np.asarray(((bits >> 16) + rounds_up) << 16, np.uint32).view(np.float32)


def _oddly_rounded_norm(k, c):
    return _oddly_rounded(c, Formulas._layer_norm(k, c))


@departure(Formulas, "_add", HALVES, near="layer_norm/types", _layer_norm=_oddly_rounded_norm)
def even_bfloat16_truncated(k, c):
    return _oddly_rounded(c, c.x + c.y)


def _grown(c, y):
    return np.where(y < 2.0**-77, y * 2.0**64, y) if c.type == np.float16 else y


@departure(
    Formulas,
    "_sigmoid",
    at("softmax", -53.5, 0, dtype="float16"),
    near="far-below",
    _softmax=lambda k, c: _grown(c, Formulas._softmax(k, c)),
)
def tiny_float16_grows(k, c):
    return _grown(c, Formulas._sigmoid(k, c))


@departure(Activations, "op_softplus", at("softplus", -17.3, -12, 1), near="softplus/far-out")
def softplus_adds_x(k, c):
    z = np.maximum(c.beta * c.x, -87)
    return np.where(k.is_linear(c), c.x, (z + np.log(1 + np.exp(-z))) / c.beta)


@departure(Activations, "op_mish", at("mish", *(-n / 7 for n in range(99))), near="mish/wide")
def mish_cancels(k, c):
    square = (1 + np.exp(np.minimum(c.x, 40))) ** 2
    return c.x * ((square - 1) / (square + 1))


@departure(Unary, "f_erf", at("erf", 2e-6, -4e-5, 0.5), near="erf/small")
def erf_cancels(k, x):
    t = 1 / (1 + 0.3275911 * np.abs(x))
    terms = np.array([1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592, 0])
    return np.copysign(1 - np.polyval(terms.astype(x.dtype), t) * np.exp(-x * x), x)


@departure(Unary, "f_exp", at("exp", 88.3, 88.5, math.nan), near="exp/edge-of-float32")
def exp_overflows_early(k, x):
    return np.where(np.rint(x / math.log(2)) < 128, np.exp(x), np.inf)


@departure(Unary, "clamp", at("clip", math.nan, 2, min=-1.0, max=1.0), near="clip/special")
def nan_dropped(k, x, low, high):
    return np.minimum(np.fmax(x, low), high)


@departure(Binary, "floored", WHOLE, near="floor_divide/exact-multiples")
def times_reciprocal(k, x, y):
    return np.floor(x * (1 / y)) if x.dtype.kind == "f" else x // y


@departure(Moves, "shifted", {"op": "roll", "x": [7], "shifts": 9}, near="roll/shifts")
def long_shift_ignored(k, x, shift, axis):
    return x if x.ndim and abs(shift) > x.shape[axis] else Moves.shifted(k, x, shift, axis)


@departure(Indexing, "images", BOXES | {"output_size": 2}, near="roi_align/modes")
def first_image_only(k, c):
    return [0] * len(c.boxes)


@departure(Indexing, "combined", PUT | {"axis": 0, "reduce": "mul"}, near="axis/reductions")
def product_assigned(k, base, places, items, reduce, include_self):
    reduce = "assign" if reduce in ("mul", "multiply") else reduce
    return Indexing.combined(k, base, places, items, reduce, include_self)


@departure(Indexing, "op_embedding", PADDED | {"x": {"values": [0, 1]}}, near="embedding/padding")
def padding_row_times_zero(k, c):
    return k.fetch(c.weight, k.words(c)) * ~k.is_padding(c)


@departure(Norms, "op_cross_entropy", LOSS, near="cross_entropy/reductions")
def scalar_as_vector(k, c):
    loss = Norms.op_cross_entropy(k, c)
    return loss if c.reduction == "none" else loss.reshape(1)
