"""Causes that any operator can have: how arrays are read, and in what precision they are used."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.arrays import Array, DType, dtype_named, finfo, is_float
from conformance.numerics.rounding import ROUNDINGS, Arithmetic, Cut, is_half
from conformance.ops import odd_rounding
from conformance.ops.allowed import Allowed, Exact, Interval, Widened
from conformance.ops.causes import HALF_ACCUMULATION
from conformance.ops.operator import Call, Cause, Unjudged
from conformance.ops.tiles import form

NARROWED = "narrowed-to-32-bits"
SATURATING = "saturating"  # a variant: what is out of range becomes the nearest that is not
IN_FLOAT32 = "integers-computed-in-float32"
FACTORS = "factors"  # a variant: only the operands of matrix products are cut
CUTS = {"tf32": Cut(11), "bfloat16": Cut(8), "float16": Cut(11, lowest=-14)}
NARROW_TYPES = {"narrowed-to-bfloat16": "bfloat16", "narrowed-to-float16": "float16"}


def _subnormal(array: Array) -> Array:
    return (np.abs(array) < finfo(array.dtype).smallest_normal) & (array != 0)


def holds_subnormal(array: Array) -> bool:
    return is_float(array.dtype) and bool(_subnormal(array).any())


def _holds_negative_zero(call: Call) -> bool:
    """Or a number that flushing would make one."""
    return any((np.signbit(x) & ((x == 0) | _subnormal(x))).any() for x in _floats(call))


def _floats(call: Call) -> list[Array]:
    return [array for array in call.inputs.values() if is_float(array.dtype)]


def _is_wide_float(call: Call) -> bool:
    return any(array.itemsize > 2 for array in _floats(call))


def _has_more_digits(call: Call) -> bool:
    """Than float32."""
    doubles = any(array.dtype == np.float64 for array in _floats(call))
    return doubles or call.data.dtype in (np.complex128, np.int32, np.int64)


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
    *(
        Cause(
            f"{name}-inputs",
            f"rounds or truncates its inputs to {name.replace('tf', 'TF')}, or only the factors",
            _is_wide_float,
            group="precision",
            variants=tuple(
                (replace(cut, rounding=way), of) for of in (FACTORS, "all") for way in ROUNDINGS
            ),
            rare=True,
            precision=name,
        )
        for name, cut in CUTS.items()
    ),
    *(
        Cause(
            name,
            f"converts to {dtype}, computes, and converts back",
            _is_wide_float,
            group="precision",
            only="forward",
            blurs=True,
            rare=True,
            precision=dtype,
        )
        for name, dtype in NARROW_TYPES.items()
    ),
)
HALF_TRUNCATION = Cause(
    "half-truncation",
    "cuts each float16 or bfloat16 result toward zero, and does not round it",
    lambda call: any(is_half(array.dtype) for array in _floats(call)),
    blurs=True,
)
# These act on a formula's primitives.
ARITHMETIC_CAUSES = (
    Cause(
        IN_FLOAT32,
        "converts integers to float32, computes, and converts back",
        lambda call: call.data.dtype.kind == "i",
        only="forward",
    ),
    replace(HALF_ACCUMULATION, applies=HALF_TRUNCATION.applies),
    HALF_TRUNCATION,
    odd_rounding.EVEN_TRUNCATED,
    odd_rounding.TINY_GROWS,
    Cause("results-flushed", "turns subnormal results into zero", _floats),
    Cause(
        "float32-constants",
        "holds a number such as epsilon in float32 for data that has more digits",
        _has_more_digits,
    ),
)


def _cut(call: Call) -> tuple[Cut | None, str]:
    stated = (call.causes.get(f"{name}-inputs") for name in CUTS)
    return next(filter(None, stated), (None, ""))


def arithmetic(call: Call) -> Arithmetic:
    """How a kernel with the call's causes computes, in whatever type."""
    causes, (cut, of) = call.causes, _cut(call)
    return Arithmetic(
        np.dtype(np.float32),
        flushes="results-flushed" in causes or "subnormals-flushed" in causes,
        factors=cut if of == FACTORS else None,
        narrow_sums=HALF_ACCUMULATION.name in causes,
        truncates=HALF_TRUNCATION.name in causes,
        float32_numbers="float32-constants" in causes,
    )


def _narrow_type(call: Call) -> DType | None:
    dtype = call.data.dtype
    if NARROWED in call.causes and dtype in (np.float64, np.int64):
        return np.dtype(f"{dtype.kind}4")
    if IN_FLOAT32 in call.causes and dtype.kind == "i":
        return np.dtype(np.float32)
    if odd_rounding.EVEN_TRUNCATED.name in call.causes and dtype.name == "bfloat16":
        return np.dtype(np.float32)
    named = [NARROW_TYPES[name] for name in NARROW_TYPES if name in call.causes]
    return dtype_named(named[0]) if named and _is_wide_float(call) else None


def in_its_width(forward: Callable[[Call], Any], call: Call) -> Any:
    """The forward result, in the width that a kernel with the call's causes computes in."""
    if not call.causes or (narrow := _narrow_type(call)) is None:
        return forward(call)
    dtype, strides = call.data.dtype, {k: True for k in call.causes if k == "strides-ignored"}
    saturates = call.causes.get(NARROWED) == SATURATING and is_float(dtype)

    def narrowed(array: Array) -> Array:
        array = as_read(array, replace(call, causes=strides))
        largest = finfo(narrow).max if saturates else None
        return np.array(np.clip(array, -largest, largest) if largest else array, narrow, order="C")

    def widened(each: Any) -> Allowed:
        if form(each)[1] != narrow:
            return each
        is_bfloat16 = dtype.name == "bfloat16" and narrow == np.float32
        return odd_rounding.allowed(each) if is_bfloat16 else Widened((each,), dtype, saturates)

    inputs = {k: narrowed(each) if each.dtype == dtype else each for k, each in call.inputs.items()}
    found = forward(replace(call, inputs=inputs))
    if isinstance(found, Mapping):
        return {name: widened(each) for name, each in found.items()}
    return widened(found)


def as_rounded(results: Mapping[str, Allowed], call: Call) -> Mapping[str, Allowed]:
    """The results as a kernel with the call's causes stores them."""
    if odd_rounding.TINY_GROWS.name not in call.causes:
        return results
    return {name: odd_rounding.grown(each) for name, each in results.items()}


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
    cut, of = _cut(call)
    return cut(array) if cut and of != FACTORS and is_float(array.dtype) else array


def upstream(dout: Array, call: Call, out_shape: tuple[int, ...], dtype: Any = None) -> Array:
    """`dout` as it is read, if it is a gradient of an output of that shape and the data's type."""
    if dout.shape != out_shape:  # a cause has changed the shape
        raise Unjudged("a dout of another shape than the output is not defined")
    if dout.dtype != (call.data.dtype if dtype is None else dtype):
        raise Unjudged("a dout of another type than the output is not defined")
    return as_read(dout, call)


def as_gradient(copy: Exact) -> Allowed:
    """A gradient that copies. It may be added to zeros, so the sign of a zero is free."""
    if not is_float(copy.value.dtype):
        return copy
    return Interval(copy.value, 0.0, copy.value.dtype)
