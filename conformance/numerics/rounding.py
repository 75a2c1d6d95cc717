"""The figures that every interval is made of. docs/bounds.md derives them."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from conformance.arrays import Array, DType, finfo, is_float, roundoff, working_type

FINITE, NAN, PLUS_INF, MINUS_INF = 1, 2, 4, 8
ANYTHING = FINITE | NAN | PLUS_INF | MINUS_INF
HALF_ROUNDINGS = 4
ROUNDINGS: dict[str, Any] = {
    "nearest": np.rint,
    "away": lambda scaled: np.trunc(scaled + np.copysign(0.5, scaled)),
    "truncated": np.trunc,
}


def classify(array: Array) -> Array:
    """FINITE, NAN, PLUS_INF or MINUS_INF for each element."""
    kinds = np.where(np.isnan(array), NAN, FINITE)  # `np.select` takes five times as long
    kinds[array == np.inf], kinds[array == -np.inf] = PLUS_INF, MINUS_INF
    return kinds


def wider(dtype: DType) -> type[np.floating[Any]]:
    """The type in which results of `dtype` are computed and compared."""
    return np.longdouble if dtype.itemsize == 8 else np.float64


def is_half(dtype: DType) -> bool:
    return dtype.itemsize == 2 and is_float(dtype)


@cache
def unit(dtype: DType) -> float:
    """The roundoff of a kernel's working type, and that of the reference."""
    return roundoff(working_type(dtype)) + roundoff(np.dtype(wider(dtype)))


def half_allowance(dtype: DType) -> float:
    """What float16 and bfloat16 may add to the relative error of float32."""
    return HALF_ROUNDINGS * roundoff(dtype) if is_half(dtype) else 0.0


@dataclass(frozen=True)
class Cut:
    """A rounding to so many significant bits."""

    digits: int
    rounding: str = "nearest"
    lowest: int = -126  # the exponent below which the bits run out

    def __call__(self, array: Array) -> Array:
        wide = array.astype(np.float64)
        shift = self.digits - np.maximum(np.frexp(wide)[1], self.lowest + 1)
        cut = np.ldexp(ROUNDINGS[self.rounding](np.ldexp(wide, shift)), -shift)
        return np.asarray(cut).astype(array.dtype)


@dataclass(frozen=True)
class Arithmetic:
    """How a kernel computes on one type. Every field after the first is a departure."""

    dtype: DType
    flushes: bool = False  # subnormal results
    factors: Cut | None = None  # of the operands of matrix products
    narrow_sums: bool = False  # in order, in the data's own type
    truncates: bool = False  # each elementwise result of a half type, and each plain number
    float32_numbers: bool = False  # the formula's plain numbers, such as an epsilon

    @cached_property
    def rounds(self) -> bool:
        return self.dtype.kind not in "biu"

    @cached_property
    def real(self) -> DType:
        return np.dtype(f"f{self.dtype.itemsize // 2}") if self.dtype.kind == "c" else self.dtype

    @cached_property
    def wide(self) -> DType:
        return np.result_type(wider(self.real), *[self.dtype] * (self.dtype.kind == "c"))

    @cached_property
    def complex_factor(self) -> int:
        """A complex product is within sqrt(5) roundoffs, and a sum of k within 2k sqrt(2)."""
        return 3 if self.dtype.kind == "c" else 1

    @cached_property
    def unit(self) -> float:
        return unit(self.real) * self.complex_factor

    @cached_property
    def storage(self) -> float:
        """What storing a result in a half type adds to its relative error."""
        return roundoff(self.dtype) if is_half(self.dtype) else 0.0

    @cached_property
    def working(self) -> Any:
        return finfo(working_type(self.real))

    @cached_property
    def least(self) -> Any:
        """What an underflow may lose, in both parts of a complex number."""
        info = finfo(self.real)
        least = wider(self.real)(info.smallest_normal if self.flushes else info.smallest_subnormal)
        return least * (2 if self.dtype.kind == "c" else 1)
