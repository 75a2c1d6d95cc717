"""How far a tensor lies from the reference's, beside how far honest rounding moves it."""

import math
from dataclasses import dataclass

import numpy as np

from conformance.arrays import Array, finfo, is_float, roundoff
from conformance.numerics.rounding import classify, is_half

# A runtime may err so many times more than our own kernels do. See docs/whole-models.md.
MARGIN, HALF_MARGIN = 32, 6
MASK, GAP = 2.0**12, 64  # an element so large, and so many times above all others, is a mask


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


def short(number: float) -> float:
    return float(f"{number:.3g}")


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
def levels(right: Array) -> Array | float:
    """A factor for each element that brings masks, such as -1e9, down to the size of the rest.

    They would hide any error of the others.
    """
    if not is_float(right.dtype) or -MASK < right.min(initial=0) <= right.max(initial=0) < MASK:
        return 1.0
    sizes = np.nan_to_num(np.abs(right).astype(np.float64), nan=0, posinf=0)
    masks = sizes >= MASK
    rest = sizes.max(initial=0, where=~masks)
    if not 0 < GAP * rest < sizes.min(initial=np.inf, where=masks) < np.inf:
        return 1.0
    return np.where(masks, rest / sizes, 1)


def _levelled(array: Array, right: Array) -> Array:
    factors = levels(right)
    return array * factors if np.ndim(factors) else array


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
    return spread(_levelled(gap, right))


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
    def allowed(self) -> float:
        """The most `relative_error` that it explains."""
        return ratio(self.bound.rms, self.size.rms)

    @property
    def says_nothing(self) -> bool:
        return self.bound.rms > max(self.size.rms, 2.0**-100)


def rounding_of(right: Array, moved: Spread, coarse: bool = False) -> Rounding:
    """No less than storing `right` does. `coarse`: whether a half type had a part in it."""
    if right.dtype.kind in "biu":
        return Rounding(Spread(), Spread(), 1)
    real = right.dtype if is_float(right.dtype) else right.real.dtype
    size, least = spread(_levelled(right, right)), float(finfo(real).smallest_normal)
    stored = size * roundoff(real) | Spread(least, least)
    return Rounding(size, moved | stored, HALF_MARGIN if coarse or is_half(real) else MARGIN)


def relative_error(got: Array, right: Array, rounding: Rounding) -> float:
    """Of integers, the root of the share that differ."""
    if right.dtype.kind in "biu" and got.shape == right.shape:
        return math.sqrt(np.count_nonzero(got != right) / max(got.size, 1))
    return ratio(apart(got, right).rms, rounding.size.rms)


def has_numbers(array: Array) -> bool:
    """Whatever a kernel does to NaN, it mostly gives NaN."""
    return not (
        array.size and is_float(array.dtype) and np.isnan(array.flat[0]) and np.isnan(array).all()
    )


def dithered(array: Array, sample: int) -> Array:
    """With the last bit of about half its elements changed.

    Another bit of each element decides, so equal elements stay equal, and whole numbers whole.
    """
    if not is_float(array.dtype):
        return array
    bits = array.view(f"u{array.itemsize}")
    return np.asarray(bits ^ (bits >> (1 + sample) & 1)).view(array.dtype)
