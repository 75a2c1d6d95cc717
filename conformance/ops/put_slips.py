"""Causes in the gradient of put_along_axis, for a kernel that works it out from the output."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.numerics.array import OUTSIDE, Bounded, bounded
from conformance.numerics.functions import where
from conformance.numerics.gradients import constant
from conformance.numerics.places import flat, stray
from conformance.ops.allowed import Allowed, Interval, arranged
from conformance.ops.operator import Call, Cause, Operator
from conformance.ops.positions import has_negative
from conformance.ops.tiles import whole
from conformance.ops.writes import Writes


def has_spare_values(call: Call) -> bool:
    is_given = "values" in call.inputs and not call["broadcast"]
    return is_given and call["values"].shape != call["indices"].shape


DIVIDES = Cause(
    "gradient-divides-by-factor",
    "divides the product by a factor to get its gradient, which is NaN for a factor of 0",
    lambda call: call["reduce"] in ("mul", "multiply"),
    only="gradient",
)
KEEPS_NEGATIVE = Cause(
    "gradient-keeps-negative-index",
    "counts a negative index from the front in the gradient, and so leaves its row",
    has_negative,
    only="gradient",
)
INDEX_SHAPE = Cause(
    "gradient-has-index-shape",
    "gives values that are longer than the index a gradient of the index's shape",
    has_spare_values,
    only="gradient",
)
EXCLUDED_TIES = Cause(
    "excluded-self-ties",
    "counts the input's element among the equal extremes, though include_self is off",
    lambda call: call["reduce"] in ("amin", "amax") and not call["include_self"],
    only="gradient",
)
CAUSES = (DIVIDES, KEEPS_NEGATIVE, INDEX_SHAPE, EXCLUDED_TIES)


def from_output(y: Bounded, arr: Bounded, items: Bounded, places: Array, call: Call) -> Bounded:
    """`y`, with the gradients of such a kernel. A place before the array holds anything."""
    y, arr, inside = flat(y), flat(arr), places >= 0
    places, reduce, counts_self = (
        np.where(inside, places, OUTSIDE),
        call["reduce"],
        call["include_self"],
    )
    writes = Writes(arr.size + 1, items.size, lambda: places % (arr.size + 1))
    hits, out = writes.hits[:-1], y.whole().wide

    def of(slopes: Any) -> Bounded:
        return bounded(np.asarray(slopes, np.intp)).astype(arr.dtype)

    def share(dout: Bounded, is_arr: bool) -> Bounded:
        at = np.arange(arr.size) if is_arr else places
        if reduce in ("mul", "multiply"):
            return (dout * y).take(at, 0) / (arr if is_arr else items)
        if reduce in ("amin", "amax"):
            own, wins = arr.whole().wide == out, inside & (items.whole().wide == out[places])
            ties = np.maximum(own + np.bincount(places[wins], minlength=arr.size), 1)
            return where(bounded(own if is_arr else wins), (dout / of(ties)).take(at, 0), 0)
        if reduce == "assign":
            is_last = writes.last()[places] == np.arange(items.size)
            return where(bounded(np.array(False) if is_arr else is_last), dout.take(at, 0), 0)
        count = np.maximum(hits + counts_self, 1)
        return (dout / of(count) if reduce == "mean" else dout).take(at, 0)

    def of_arr(dout: Bounded, _: Bounded) -> Bounded:
        return where(bounded(hits > 0), share(dout, True) if counts_self else 0, dout)

    made = constant(y)
    made.rules = [(arr, of_arr), (items, lambda dout, _: stray(share(dout, False), ~inside))]
    return made


def with_index_shape(op: Operator) -> Operator:
    """Under INDEX_SHAPE, the gradient of `values` is only its first elements."""

    def gradient(call: Call, dout: Array) -> Allowed | Mapping[str, Allowed]:
        assert op.gradient
        found = op.gradient(call, dout)
        if not (INDEX_SHAPE.name in call.causes and has_spare_values(call)):
            return found
        assert isinstance(found, Mapping)
        own, index = whole(found["values"]), call["indices"]
        assert isinstance(own, Interval)

        def cut(array: Array) -> Array:
            full = np.broadcast_to(array, call["values"].shape)
            return full.ravel()[: index.size].reshape(index.shape)

        return {**found, "values": arranged(own, cut)}

    return replace(op, gradient=gradient)
