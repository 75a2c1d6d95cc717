"""Evenly spaced numbers, by their step or by their count."""

import math
import random
from collections.abc import Container
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from conformance.arrays import FLOATS, Array, DType, is_float, working_type
from conformance.numerics.array import Bounded
from conformance.numerics.enclosure import Enclosure
from conformance.numerics.places import later
from conformance.numerics.progressions import between, by_step
from conformance.numerics.rounding import Arithmetic
from conformance.ops.arguments import plain
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.makers import (
    IN_FLOAT64,
    number,
    require_in_range,
    type_named,
    without_gradient,
)
from conformance.ops.move_arguments import may_refuse
from conformance.ops.notes import noted
from conformance.ops.operator import Cause, Draft, Param, Unjudged, require

RANGE = """
Half types may also be stored four times, and a step that underflows adds the least subnormal for
each index. The first element is only converted. A running sum has more roundings, and is a
divergence.

A range of bool, of complex numbers or of integers below 32 bits is open. So is one whose span
overflows its floating-point type, or with a number that the type cannot hold.
"""

TYPES = (*FLOATS, "int32", "int64")
DTYPE = Param(None, "text", spellings=TYPES)
REQUIRED = Param(None, "number", required=True, tensor="optional")
STARTS = (0, 0, 1, -5, 1000, 0.5, -0.3, 2**24, 2**40)
STEPS = (1, 2, 7, -1, -3, 0.25, 0.1, -0.7, 1e-3)


def _range_type(name: str) -> DType:
    dtype = type_named(name)
    if name not in TYPES:
        raise Unjudged(f"a range of {name} is not defined")
    return dtype


@np.errstate(all="ignore")
def _length(start: float, end: float, step: float, dtype: DType) -> int:
    """A kernel may divide in float64 or in its working type, and may round the arguments first."""
    length = math.ceil((Fraction(end) - Fraction(start)) / Fraction(step))
    if is_float(dtype):
        stated, working = np.array([start, end, step], np.float64), working_type(dtype)
        for rounded in (stated, stated.astype(working), stated.astype(dtype)):
            for first, last, stride in (rounded.astype(np.float64), rounded.astype(working)):
                if float(np.ceil((last - first) / stride)) != length:
                    raise Unjudged("a length that depends on rounding is not defined")
    return length


def _running_sum(start: float, step: float, count: int, dtype: DType) -> Bounded:
    def compute() -> Enclosure:
        terms = np.full(count, step, dtype)
        terms[0] = start
        return Enclosure(Arithmetic(dtype), np.add.accumulate(terms, dtype=dtype))

    return Bounded((count,), Arithmetic(dtype), compute)


def _bounds(start: Any, end: Any, step: Any) -> list[float]:
    stated = (0, start, step) if end is None else (start, end, step)
    return [number(plain(each)) for each in stated]


def _leads_away(start: float, end: float, step: float) -> bool:
    return end != start and (end > start) != (step > 0)


def _draw_range(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    start, step = rng.choice(STARTS), rng.choice(STEPS)
    span = step * (rng.randint(0, rng.choice([5, 50, 3000])) + rng.choice([0, 0.5]))
    end = start + (int(span) if isinstance(step, int) else span)
    params |= {"start": start, "end": end, "step": step}


@noted(RANGE)
@may_refuse(
    lambda call: _leads_away(*_bounds(call["start"], call["end"], call["step"])),
    "runtimes differ on whether a step away from the end gives nothing or an error",
)
@without_gradient
@operator(
    start=Param(0, "number", tensor="optional"),
    end=Param(None, "number", tensor="optional"),
    step=Param(1, "number", tensor="optional"),
    dtype=DTYPE,
    copies=True,
    adjust=_draw_range,
    rules={"step-zero": "the step is 0", "not-finite": "the start or the end is not finite"},
    causes=[
        Cause("step-accumulated", "adds the step to the last element, so rounding errors pile up"),
        Cause("length-overflows", "rounds the count up in the data's integer type, which wraps"),
        replace(IN_FLOAT64, shapes=True),
    ],
)
def arange(start: Any, end: Any, step: Any, dtype: str | None, causes: Container[str]) -> Bounded:
    """`start + i * step`, for as long as that is before `end`.

    By default it is int64 if all three are integers, and float32 otherwise.

    Optional: a step that leads away from the end, which gives an empty range.

    Open: a step that is not finite, and a length that depends on rounding, as from 0.1 to 0.4 by
    0.1.

    Bound: `5u * (|start| + i * |step|)`, for the arguments, the index, the products and two
    additions. Whole numbers are exact while the type holds every one of them.
    """
    start, end, step = numbers = _bounds(start, end, step)
    usual = "int64" if all(isinstance(each, int) for each in numbers) else "float32"
    own = _range_type(usual if dtype is None else dtype)
    require(step != 0, "step-zero")
    require(math.isfinite(start) and math.isfinite(end), "not-finite")
    if not math.isfinite(step):
        raise Unjudged("a step that is not finite is not defined")
    for each in (*numbers, *[abs(start) + abs(end - start)] * is_float(own)):
        require_in_range(each, own)
    if IN_FLOAT64.name in causes and not is_float(own):
        start, end, step = (int(float(each)) for each in numbers)
    length = 0 if _leads_away(start, end, step) else _length(start, end, step, own)
    if length and "length-overflows" in causes and not is_float(own):
        span, stride = np.array([end], own) - np.array([start], own), np.array([abs(step)], own)
        length = max(((abs(span) + stride - 1) // stride).item(), 0)
    make = _running_sum if "step-accumulated" in causes and is_float(own) else by_step
    return make(start, step, length, own)


def _from_both_ends(start: float, stop: float, step: float, count: int) -> Array:
    places = np.arange(count)
    return np.where(places < count // 2, start + step * places, stop - step * places[::-1])


def _draw_span(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    start, num = rng.choice(STARTS), rng.randint(0, rng.choice([5, 50, 3000]))
    stop = rng.choice([start + (num - 1) * rng.choice(STEPS), rng.choice(STARTS)])
    params |= {"start": start, "stop": stop, "num": num}


@noted(RANGE)
@without_gradient
@operator(
    start=REQUIRED,
    stop=REQUIRED,
    num=Param(None, "integer", required=True, tensor="optional"),
    dtype=DTYPE,
    copies=True,
    adjust=_draw_span,
    rules={"count-negative": "num is negative"},
    causes=[
        Cause("last-not-stop", "steps to the last element too, which then misses stop by rounding"),
        Cause(
            "span-overflows",
            "takes stop - start in int32, which wraps",
            lambda call: call["dtype"] == "int32",
        ),
        Cause("stop-excluded", "divides the span into num steps, and so ends before stop"),
    ],
)
def linspace(start: Any, stop: Any, num: int, dtype: str | None, causes: Container[str]) -> Bounded:
    """`start + i * (stop - start) / (num - 1)`. The ends are `start` and `stop` themselves.

    Open: integers whose step is not whole, or that reach past 2^53.

    Bound: `7u * (|start| + i * |step|)`, which is that of `arange` with a subtraction and a
    division. The second half may be counted back from `stop`.
    """
    start, stop, own = number(start), number(stop), _range_type(dtype or "float32")
    require(number(num) >= 0, "count-negative")
    reach = abs(start) + abs(stop - start)
    if not math.isfinite(reach):
        raise Unjudged("an end or a span that is not finite is not defined")
    for each in (start, stop, *[reach] * is_float(own)):
        require_in_range(each, own)
    if not is_float(own) and (reach > 2**53 or (stop - start) % max(num - 1, 1)):
        raise Unjudged("integers with a step that is not whole, or past 2^53, are not defined")
    if "span-overflows" in causes and num > 1:
        step = ((stop - start + 2**31) % 2**32 - 2**31) / (num - 1)
        return later((num,), own, lambda: _from_both_ends(start, stop, step, num).astype(own))
    if "stop-excluded" in causes:
        return by_step(start, (stop - start) / max(num, 1), num, own)
    return between(start, stop, num, own, pinned="last-not-stop" not in causes)
