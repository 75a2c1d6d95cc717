"""Causes that any operator can have: slips in reading an array, before any arithmetic."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import Array, finfo, is_float
from conformance.ops.allowed import Allowed, Exact, Interval, Widened
from conformance.ops.operator import Call, Cause, Unjudged

NARROWED = "narrowed-to-32-bits"
SATURATING = "saturating"  # a variant: what is out of range becomes the nearest that is not


def _subnormal(array: Array) -> Array:
    return (np.abs(array) < finfo(array.dtype).smallest_normal) & (array != 0)


def holds_subnormal(array: Array) -> bool:
    return is_float(array.dtype) and bool(_subnormal(array).any())


def _holds_negative_zero(call: Call) -> bool:
    """Or a number that flushing would make one."""
    x = call.data
    return is_float(x.dtype) and bool((np.signbit(x) & ((x == 0) | _subnormal(x))).any())


CAUSES = (
    Cause(
        "strides-ignored",
        "reads a strided input as if it were contiguous",
        lambda call: any(not array.flags.c_contiguous for array in call.inputs.values()),
    ),
    Cause(
        "integers-through-float",
        "converts integers to floating point and back, losing low bits",
        lambda call: call.data.dtype.kind == "i" and call.data.dtype.itemsize >= 4,
        variants=(np.float64, np.float32, SATURATING),
    ),
    Cause(
        "subnormals-flushed",
        "treats subnormal inputs as zero",
        lambda call: any(map(holds_subnormal, call.inputs.values())),
    ),
    Cause(
        "negative-zero-lost",
        "turns -0.0 into 0.0, as adding to a zeroed output does",
        _holds_negative_zero,
        only="forward",
    ),
    Cause(
        NARROWED,
        "converts float64 and int64 to 32 bits, computes, and converts back",
        lambda call: call.data.dtype in (np.float64, np.int64),
        variants=("plain", SATURATING),
        only="forward",
    ),
)


def in_its_width(forward: Callable[[Call], Allowed], call: Call) -> Allowed:
    """The forward result, in the width that a kernel with the call's causes computes in."""
    x = call.data
    if NARROWED not in call.causes or x.dtype not in (np.float64, np.int64):
        return forward(call)
    x = as_read(x, replace(call, causes={k: True for k in call.causes if k == "strides-ignored"}))
    if saturates := call.causes[NARROWED] == SATURATING and is_float(x.dtype):
        x = np.clip(x, -np.finfo(np.float32).max, np.finfo(np.float32).max)
    narrow = np.array(x, f"{x.dtype.kind}4", order="C")
    inputs = {**call.inputs, next(iter(call.inputs)): narrow}
    return Widened((forward(replace(call, inputs=inputs)),), x.dtype, saturates)


def _through_float(array: Array, variant: Any) -> Array:
    if variant != SATURATING:
        return array.astype(variant).astype(array.dtype)
    past_largest = np.float32(np.iinfo(array.dtype).max)
    return np.minimum(array.astype(np.float32), np.nextafter(past_largest, np.float32(0))).astype(
        array.dtype
    )


def as_read(array: Array, call: Call) -> Array:
    """The array as a kernel with the call's causes sees it."""
    causes = call.causes
    if not causes:
        return array
    if "strides-ignored" in causes and array.base is not None and not array.flags.c_contiguous:
        array = array.base.reshape(-1)[: array.size].reshape(array.shape)
    if "integers-through-float" in causes and array.dtype.kind == "i":
        array = _through_float(array, causes["integers-through-float"])
    if "subnormals-flushed" in causes and is_float(array.dtype):
        array = np.where(_subnormal(array), array * np.zeros((), array.dtype), array)
    if "negative-zero-lost" in causes and is_float(array.dtype):
        array = np.where(array == 0, np.zeros((), array.dtype), array)
    return array


def upstream(dout: Array, call: Call, out_shape: tuple[int, ...]) -> Array:
    """`dout` as it is read, if it is a gradient of that output."""
    if dout.shape != out_shape:  # a cause has changed the shape
        raise Unjudged("a dout of another shape than the output is not defined")
    if dout.dtype != call.data.dtype:
        raise Unjudged("a dout of another type than the output is not defined")
    return as_read(dout, call)


def as_gradient(copy: Exact) -> Allowed:
    """A gradient that copies. It may be added to zeros, so the sign of a zero is free."""
    if not is_float(copy.value.dtype):
        return copy
    return Interval(copy.value, 0.0, copy.value.dtype)
