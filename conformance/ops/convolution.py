"""Convolutions of one to three axes, and the transposed one."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from conformance.numerics import transforms
from conformance.numerics.array import Bounded, deferred, either, like
from conformance.numerics.gradients import constant, gradients, with_gradient
from conformance.ops import windows
from conformance.ops.arguments import per_axis, require_integers
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.notes import joined
from conformance.ops.operator import (
    Call,
    Cause,
    Disputed,
    Draft,
    Invalid,
    Operator,
    Param,
    Unjudged,
    require,
)
from conformance.ops.shapes import LAYOUTS
from conformance.ops.signature import Layout, Tensor, is_finite

CORRELATION = "The correlation of `x`, padded with zeros, with `weight`, plus `bias`."
TRANSPOSED = """
The gradient that `conv2d` gives its input, for `x` as `dout`, plus `bias`.

`output_padding` and `output_size` lengthen the least such input at its end. A kernel may pad `dout`
with zeros, so NaN or infinity in `x` may make the weight's gradient NaN at any tap.

Open: `SAME` with a stride, whose size Paddle does not document; both `output_size` and
`output_padding`; and an `output_size` a whole stride above the least, which Paddle documents and
refuses.
"""
CONVOLVED = """
A kernel of `t` taps has the length `k = (t - 1) * dilation + 1`. The products may be added in any
order. No channels, an empty plane, a weight that is not finite and inputs of different types are
open.

Bound: a backend that declares Winograd or FFT convolution gets a wider one, at strides and
dilations of 1. For `d` axes and `c` planes of the filter that are not zero, it adds
`gain * (roundings + c)u` times the sum over the planes of `|x| * |w|`. A half type adds four of
its own roundoffs, times the same gain and sum.

                     gain          roundings        |x|        |w|
    winograd-2/4/6   (4/30/40)^d   d(2m + 10)       largest    sum of magnitudes
    fft              2^(d/2)       21 log2(N) + 4   Euclidean  Euclidean

Winograd is F(m, 3), for kernels of length 3 or 1 along each axis. Along each axis, `N` has the
lengths of input, output and kernel together, and at least 256. For the weight's gradient, `c`
counts the elements of `dout`. A plane that meets NaN, infinity or norms within 2^40 of overflow may
be anything.
"""

RULES = {**windows.RULES, "groups-positive": "groups is below 1"}
CAUSES = (
    Cause("same-drops-dilation", "takes the dilation as 1 under SAME padding", windows.is_same),
    windows.SAME_PADS_FRONT,
    Cause("kernel-flipped", "convolves where it should correlate"),
)


def _require_defined(x: Bounded, weight: Bounded, groups: int) -> None:
    require(groups > 0, "groups-positive")
    if not weight.size or 0 in x.shape[1:]:
        raise Unjudged("a convolution without channels, or of an empty plane, is not defined")


def _correlated(
    x: Bounded, filters: Bounded, bias: Bounded | None, tables: Sequence[Bounded], call: Call
) -> Bounded:
    """`filters` has the groups first. A table says what each tap reads for each output."""
    if not is_finite(call["weight"]):  # a kernel may multiply it by zeros that it inserts
        raise Unjudged("a weight that is not finite is not defined")
    batch, (groups, count, channels, *kernel) = x.shape[0], filters.shape
    lengths = [table.shape[1] for table in tables]
    terms, places = channels * math.prod(kernel), math.prod(lengths)
    # Axis by axis, since one table for the plane would be as large as its patches.
    patches, at = x, x.ndim - 1
    for done, table in enumerate(reversed(tables)):
        patches = patches.take(table, at)
        others = [axis for axis in range(patches.ndim) if axis != at]
        patches = patches.transpose(*others[: 2 + done], at, *others[2 + done :])
    factors = filters.transpose(0, 1, 2, *range(filters.ndim - 1, 2, -1))
    y = factors.reshape(groups, count, terms) @ patches.reshape(batch, groups, terms, places)
    if call.algorithms:
        spans = list(map(sum, zip(x.shape[2:], lengths, kernel, strict=True)))
        methods = [transforms.method(name, kernel, spans) for name in call.algorithms]
        planes = x.reshape(batch, groups, channels, math.prod(x.shape[2:])).swapaxes(0, 1)
        taps = filters.reshape(groups, count, channels, math.prod(kernel))
        y = y + transforms.slack(planes, taps, places, methods).swapaxes(0, 1)
    y = y.reshape(batch, groups * count, *lengths)
    return y if bias is None else y + bias.reshape(groups * count, *[1] * len(kernel))


def _algorithms(call: Call) -> list[str]:
    kernel = call["weight"].shape[2:]
    steps = (per_axis(call[name], len(kernel)) for name in ("stride", "dilation"))
    if any(each != (1,) * len(kernel) for each in steps):
        return []
    return [*(transforms.WINOGRAD if set(kernel) - {1} == {3} else ()), transforms.FFT]


def _operator(name: str, dims: int, formula: Callable[..., Bounded], **stated: Any) -> Operator:
    """With the signature of a convolution, but for what is `stated`."""
    lengths, kernel = (" ".join(f"{of}_{k}" for k in "dhw"[-dims:]) for of in ("in", "kernel"))
    sides = [1, 0, 2, 1, 0, 2][: 2 * dims]
    signature: dict[str, Any] = {
        "x": Tensor(f"batch groups*group_channels {lengths}"),
        "weight": Tensor(f"groups*group_filters group_channels {kernel}"),
        "bias": Tensor("groups*group_filters", optional=True),
        "stride": Param(1, "integers", examples=(2, 3, [1, 2, 1][:dims], [2, 1, 3][:dims])),
        "padding": Param(
            0, spellings=windows.PADDINGS, examples=(1, 2, [0, 1, 2][:dims], sides, "SAME", "VALID")
        ),
        "dilation": Param(1, "integers", examples=(2, [1, 3, 2][:dims])),
        "groups": Param(1, "integer", examples=(2, 3, 8)),
        "data_format": Layout("x", LAYOUTS[dims + 2]),
        "rules": RULES,
        "causes": CAUSES,
    }
    op = operator(**signature | stated)(formula)

    def features(call: Call) -> Mapping[str, Any]:
        empty = 0 in call["x"].shape[1:] or not call["weight"].size
        return {**op.features(call), "empty_plane": empty}

    words = TRANSPOSED if formula is _transposed else CORRELATION
    definition = joined(words, windows.SLIDING, CONVOLVED)
    return replace(op, name=name, definition=definition, algorithms=_algorithms, features=features)


def _convolution(
    x: Bounded,
    weight: Bounded,
    bias: Bounded | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: int,
    data_format: str,
    call: Call,
) -> Bounded:
    _require_defined(x, weight, groups)
    (filters, channels, *kernel), causes = weight.shape, call.causes
    dilation = 1 if "same-drops-dilation" in causes else dilation
    last = data_format.endswith("C")
    axes = windows.sliding(x.shape[2:], kernel, stride, padding, dilation, last, False, causes)
    tables = [
        deferred((taps, axis.m), windows.dilated_taps, axis, "kernel-flipped" in causes)
        for taps, axis in zip(kernel, axes, strict=True)
    ]
    grouped = weight.reshape(groups, filters // groups, channels, *kernel)
    return _correlated(x, grouped, bias, tables, call)


def _lengthened(axes: Sequence[windows.Sliding], padding: Any, size: Any) -> list[windows.Sliding]:
    """By `output_padding`, or to `output_size`."""
    if (stated := per_axis(padding if size is None else size, len(axes))) is None:
        raise Invalid("output-padding" if size is None else "output-size")
    require_integers(stated)
    pairs = list(zip(axes, stated, strict=True))
    if size is None:
        require(
            all(0 <= n < max(axis.stride, axis.dilation) for axis, n in pairs), "output-padding"
        )
        return [replace(axis, n=axis.n + n) for axis, n in pairs]
    if padding != 0:
        raise Unjudged("output_size beside output_padding is not defined")
    require(all(0 <= n - axis.n <= axis.stride for axis, n in pairs), "output-size")
    if any(n - axis.n == axis.stride for axis, n in pairs):
        raise Disputed("an output_size a whole stride above the least is documented, and refused")
    return [replace(axis, n=n) for axis, n in pairs]


def _transposed(
    x: Bounded,
    weight: Bounded,
    bias: Bounded | None,
    stride: Any,
    padding: Any,
    output_padding: Any,
    dilation: Any,
    groups: int,
    output_size: Any,
    data_format: str,
    call: Call,
) -> Bounded:
    _require_defined(x, weight, groups)
    (channels, filters, *kernel), causes = weight.shape, call.causes
    dilation = 1 if "same-drops-dilation" in causes else dilation
    last = data_format.endswith("C")
    axes = windows.transposed(x.shape[2:], kernel, stride, padding, dilation, last, causes)
    if "output-padding-ignored" not in causes:
        axes = _lengthened(axes, output_padding, output_size)
    require(min(axis.n for axis in axes) > 0, "output-empty")
    tables = [
        deferred((taps, axis.n), windows.dilated_readers, axis, "kernel-flipped" in causes)
        for taps, axis in zip(kernel, axes, strict=True)
    ]
    grouped = weight.reshape(groups, channels // groups, filters, *kernel)
    y = _correlated(x, grouped.swapaxes(1, 2), bias, tables, call)
    if is_finite(call["x"]):
        return y

    def from_padded(dout: Bounded) -> Bounded:
        """A kernel may pad `dout` with zeros, which an infinity or a NaN in `x` turns into NaN."""
        reads = [
            deferred((taps, axis.m), windows.dilated_taps, axis, "kernel-flipped" in causes)
            for taps, axis in zip(kernel, axes, strict=True)
        ]
        return gradients([(_correlated(dout, grouped, None, reads, call), x)], [weight])[0]

    fixed = _correlated(x, constant(grouped).swapaxes(1, 2), bias, tables, call)
    return either(y, fixed + with_gradient(like(y, 0).broadcast_to(*y.shape), weight, from_padded))


def _short_kernel(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shapes["weight"][2:] = [rng.choice([1, 2, 3, 3, 4, 5]) for _ in shapes["weight"][2:]]


def _reachable_size(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    _short_kernel(rng, shapes, params)
    if params["output_padding"] == 0 and params["stride"] != 1 and rng.random() < 0.4:
        window = params["stride"], params["padding"], params["dilation"]
        try:
            axes = windows.transposed(shapes["x"][2:], shapes["weight"][2:], *window, False, ())
        except Unjudged:
            return
        params["output_size"] = [axis.n + rng.randrange(axis.stride) for axis in axes]


conv1d = _operator("conv1d", 1, _convolution, adjust=_short_kernel)
conv2d = _operator("conv2d", 2, _convolution)
conv3d = _operator("conv3d", 3, _convolution, adjust=_short_kernel)
conv2d_transpose = _operator(
    "conv2d_transpose",
    2,
    _transposed,
    weight=Tensor("groups*group_channels group_filters kernel_h kernel_w"),
    output_padding=Param(0, "integers", examples=(0, 1, [0, 1], [1, 0], 2)),
    output_size=Param(None, "integers"),
    rules={
        **RULES,
        "output-padding": "output_padding is negative, or not below the stride or the dilation",
        "output-size": "output_size is not within a stride above the least size",
    },
    causes=(
        *CAUSES,
        Cause(
            "output-padding-ignored",
            "returns the least size, whatever output_padding and output_size say",
            lambda call: call["output_padding"] != 0 or call["output_size"] is not None,
            only="forward",
        ),
    ),
    shaped_by=("output_padding", "output_size"),
    adjust=_reachable_size,
)
