"""A valid request in words and figures: features, resolved arguments, an element's taps."""

import math
from collections.abc import Mapping
from operator import gt, truediv
from typing import Any

from conformance.ops.allowed import Index
from conformance.ops.operator import Resolved
from conformance.ops.resize.coordinates import coordinates
from conformance.ops.resize.plan import Resize, plan
from conformance.ops.resize.taps import adjoint_taps, taps

RESOLVED = ("out_shape", "ratios", "channels_last")
SHOWN_TAPS = 8
_LENGTHS = [(f"in_{letter}", f"out_{letter}") for letter in "whd"]


def features(resize: Resize) -> Mapping[str, Any]:
    lengths = [axis[:2] for axis in plan(resize, {}).axes.values()]
    ins, outs = zip(*lengths, strict=True)
    found = {
        "batch": resize.shape[0],
        "channels": resize.shape[-1 if resize.channels_last else 1],
        "channels_last": resize.channels_last,
        "empty": 0 in resize.shape,
        "shrinks": any(map(gt, ins, outs)),
        "shrink": math.prod(ins) / math.prod(outs),
        "axis_shrink": max(map(truediv, ins, outs)),
        "axis_growth": max(map(truediv, outs, ins)),
    }
    for (inner, outer), (n, m) in zip(_LENGTHS, reversed(lengths), strict=False):
        found[inner], found[outer] = n, m
    return found


def resolve(
    resize: Resize, sizes: tuple[str, ...], scales: tuple[str, ...], layout: str
) -> Mapping[str, Resolved]:
    """The resolved arguments. `sizes`, `scales` and `layout` name the operator's parameters."""
    planned = plan(resize, {})
    axes = planned.axes.values()
    # A scale that sets the ratio says more than the output's shape does.
    shape_says_all = planned == plan(resize, {"ratio-from-sizes": True}) or all(
        axis.ratio[0] * axis.m == axis.ratio[1] * axis.n for axis in axes
    )
    return {
        "out_shape": Resolved(list(planned.out_shape), sizes + scales * shape_says_all),
        "ratios": Resolved([axis.ratio[0] / axis.ratio[1] for axis in axes], scales),
        "channels_last": Resolved(resize.channels_last, (layout,)),
    }


def trace(resize: Resize, index: Index, is_gradient: bool) -> list[str]:
    lines = []
    for place, axis in plan(resize, {}).axes.items():
        i, table = index[place], adjoint_taps(axis) if is_gradient else taps(axis)
        own = (table.target == i) & ((table.weight != 0) | (table.most_move == 1))
        pairs = [
            f"{source} (at a tie)" if weight == 0 else f"{source} (weight {weight:.6g})"
            for source, weight in zip(
                table.source[own], table.weight[own].astype(float), strict=True
            )
        ]
        listed = ", ".join(pairs[:SHOWN_TAPS]) + ", ..." * (len(pairs) > SHOWN_TAPS)
        line = f"axis {place} ({axis.n} -> {axis.m}): "
        if is_gradient:
            lines.append(f"{line}input {i} sums outputs {listed or 'none'}")
        elif axis.family == "area":
            lines.append(f"{line}output {i} averages {listed}")
        else:
            coordinate = float(coordinates(axis)[0][i])
            lines.append(f"{line}output {i} samples coordinate {coordinate:.9g}, taps {listed}")
    return lines
