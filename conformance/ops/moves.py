"""Joining and splitting."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from conformance import maxima
from conformance.arrays import DTYPES
from conformance.errors import UsageError
from conformance.numerics import array
from conformance.numerics.array import Bounded, deferred
from conformance.ops.arguments import require_integers
from conformance.ops.formula import operator
from conformance.ops.move_arguments import require_rank
from conformance.ops.operator import Param, Unjudged, require
from conformance.ops.signature import Axis, Tensor

AXIS = Axis("x", default=0, tensor=True)


@operator(x=Tensor(rank=(1, 5), dtypes=DTYPES, many=True), axis=AXIS, copies=True)
def concat(x: list[Bounded], axis: int) -> Bounded:
    """The inputs, joined along the axis.

    Open: inputs of different types.
    """
    return array.concat(x, axis)


@operator(
    x=Tensor(rank=(0, 4), dtypes=DTYPES, many=True), axis=Axis("x", default=0, added=1), copies=True
)
def stack(x: list[Bounded], axis: int) -> Bounded:
    """The inputs, joined along a new axis.

    Open: inputs of different types, and a result of more than 9 axes.
    """
    shape = x[0].shape
    require(all(each.shape == shape for each in x), "shapes")
    require_rank(len(shape) + 1)
    return array.concat([each.reshape(*shape[:axis], 1, *shape[axis:]) for each in x], axis)


@operator(
    x=Tensor(rank=(1, 5), dtypes=DTYPES),
    num_or_sections=Param(
        None, "integers", required=True, examples=(1, 2, 3, 4, [1, -1], [2, -1, 1], [-1, 0, 3])
    ),
    axis=AXIS,
    copies=True,
    rules={
        "sections": "the sections do not add up to the axis, or their number does not divide it"
    },
)
def split(x: Bounded, num_or_sections: Any, axis: int) -> list[Bounded]:
    """A list of equal parts of `x` along the axis, or of parts with the stated lengths.

    One section may be -1, for the rest. It leaves the call open if nothing is left for it.
    """
    length, sections = x.shape[axis], num_or_sections
    if not isinstance(sections, list):
        require_integers([sections])
        require(sections > 0 and length % sections == 0, "sections")
        if sections > maxima.most("sections"):
            raise UsageError(maxima.past("sections", f"a split into {sections} equal parts"))
        sections = [length // sections] * sections
    require(all(type(n) is int for n in sections), "sections")
    require(sections and sections.count(-1) <= 1 and min(sections) >= -1, "sections")
    if -1 in sections and sum(sections) + 1 == length:
        raise Unjudged("it is not defined whether -1 may stand for an empty section")
    sections = [length - sum(sections) - 1 if n == -1 else n for n in sections]
    require(sum(sections) == length and min(sections) >= 0, "sections")
    ends = pairwise([0, *accumulate(sections)])
    return [x.take(deferred((b - a,), np.arange, a, b), axis) for a, b in ends]
