"""How far a tensor lies from the reference's, beside how far honest rounding moves it."""

import math
from dataclasses import dataclass

import numpy as np

from conformance.arrays import Array, finfo, is_float, roundoff
from conformance.numerics.rounding import classify, is_half

# A runtime may err so many times more than our own kernels do. See docs/whole-models.md.
MARGIN, HALF_MARGIN = 32, 6


@dataclass(frozen=True)
class Spread:
    """Of a tensor, or of the difference of two."""

    rms: float = 0.0
    largest: float = 0.0

    def __or__(self, other: "Spread") -> "Spread":
        return Spread(max(self.rms, other.rms), max(self.largest, other.largest))

    def __mul__(self, factor: float) -> "Spread":
        return Spread(self.rms * factor, self.largest * factor)

    def over(self, other: "Spread") -> float:
        return max(ratio(self.rms, other.rms), ratio(self.largest, other.largest))


def ratio(a: float, b: float) -> float:
    return a / b if 0 < b < math.inf else math.inf if a and not b else 0.0


@np.errstate(all="ignore")
def spread(array: Array) -> Spread:
    """Of its finite elements."""
    flat = np.ravel(np.abs(array) if array.dtype.kind == "c" else array)
    flat = flat if flat.dtype in (np.float32, np.float64) else flat.astype(np.float64)
    largest = float(max(flat.max(initial=0), -flat.min(initial=0)))
    if not math.isfinite(largest):
        return spread(flat[np.isfinite(flat)])
    if not largest:
        return Spread()
    scale = 1.0 if 1e-12 < largest < 1e12 else largest  # or the squares would leave the range
    flat = flat if scale == 1 else flat.astype(np.float64) / scale
    return Spread(scale * math.sqrt(float(flat @ flat) / flat.size), largest)


@np.errstate(all="ignore")
def apart(got: Array, right: Array) -> Spread:
    """Infinite where only one is finite, or where integers differ at all."""
    if got.shape != right.shape:
        return Spread(math.inf, math.inf)
    if right.dtype.kind in "biu":
        return Spread() if np.array_equal(got, right) else Spread(math.inf, math.inf)
    gap = np.subtract(got, right, dtype=np.float32 if is_half(right.dtype) else None)
    if (
        not np.isfinite(gap.sum())
        and ((classify(got) != classify(right)) | (np.isinf(gap) & np.isfinite(right))).any()
    ):
        return Spread(math.inf, math.inf)
    return spread(gap)


@dataclass(frozen=True)
class Rounding:
    """What honest rounding does to one tensor."""

    size: Spread  # of the tensor itself
    moved: Spread
    margin: float

    @property
    def bound(self) -> Spread:
        return self.moved * self.margin

    @property
    def says_nothing(self) -> bool:
        return self.bound.rms > max(self.size.rms, 2.0**-100)


def rounding_of(right: Array, moved: Spread, coarse: bool = False) -> Rounding:
    """No less than storing `right` does. `coarse`: whether a half type had a part in it."""
    if right.dtype.kind in "biu":
        return Rounding(Spread(), Spread(), 1)
    real = right.dtype if is_float(right.dtype) else right.real.dtype
    size, least = spread(right), float(finfo(real).smallest_normal)
    stored = size * roundoff(real) | Spread(least, least)
    return Rounding(size, moved | stored, HALF_MARGIN if coarse or is_half(real) else MARGIN)


def dithered(array: Array, sample: int) -> Array:
    """With the last bit of about half its elements changed.

    Another bit of each element decides, so equal elements stay equal, and whole numbers whole.
    """
    if not is_float(array.dtype):
        return array
    bits = array.view(f"u{array.itemsize}")
    return np.asarray(bits ^ (bits >> (1 + sample) & 1)).view(array.dtype)
