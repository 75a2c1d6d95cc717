"""What an output may be, element by element.

Each kind gives `value` (the reference's own answer) and `excess(actual)`: the error of each
element as a fraction of its bound, so above 1 is outside. `actual` has the shape and type of
`value`; nothing here broadcasts.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property, reduce
from typing import Any, Protocol

import numpy as np

from conformance.arrays import Array, DType, finfo, is_float
from conformance.numerics.rounding import ANYTHING, FINITE, NAN, classify, wider
from conformance.values import Tolerance

Index = tuple[int, ...]


class Allowed(Protocol):
    @property
    def value(self) -> Array: ...
    def excess(self, actual: Array) -> Array: ...
    def describe(self, index: Index) -> str: ...
    def within(self, tolerance: Tolerance) -> "Allowed": ...
    def stored_as(self, dtype: DType) -> "Allowed": ...


def show(number: Any) -> str:
    """The shortest text that identifies an element in its own type."""
    return str(np.float32(number) if number.dtype.name == "bfloat16" else number)


def _same_bits(a: Array, b: Array) -> Array:
    bits = f"u{a.itemsize}" if a.itemsize <= 8 else f"V{a.itemsize}"
    return a.view(bits) == b.view(bits)


@dataclass(frozen=True)
class Exact:
    """These bits and no others, NaN and -0.0 included."""

    value: Array

    def excess(self, actual: Array) -> Array:
        return np.where(_same_bits(actual, self.value), 0.0, np.inf)

    def describe(self, index: Index) -> str:
        return f"exactly {show(self.value[index])}"

    def within(self, tolerance: Tolerance) -> "Allowed":
        if self.value.dtype.kind in "bc":
            return self
        return Interval(self.value, 0.0, self.value.dtype).within(tolerance)

    def stored_as(self, dtype: DType) -> "Allowed":
        return Exact(self.value.astype(dtype))


@dataclass(frozen=True)
class Interval:
    """`exact ± radius`, stored as `dtype`. Where `exact` is not finite, just that is allowed.

    A radius of 0 leaves the sign of a zero free, as a gradient that copies should.
    """

    exact: Array
    radius: Array | float
    dtype: DType
    above: Array | None = None  # the radius upwards, where that differs
    kinds: Array | None = None  # which of FINITE, NAN, PLUS_INF and MINUS_INF each may be
    middle: Array | None = None  # what finite results are measured from, if not `exact`

    @cached_property
    def value(self) -> Array:
        dtype = np.dtype(self.dtype)
        with np.errstate(all="ignore"):
            return np.asarray(np.rint(self.exact) if dtype.kind in "biu" else self.exact).astype(
                dtype
            )

    def excess(self, actual: Array) -> Array:
        wide = np.clongdouble if actual.dtype.kind == "c" else wider(actual.dtype)
        with np.errstate(all="ignore"):
            got, exact = actual.astype(wide), np.asarray(self.exact, wide)
            error = got - (exact if self.middle is None else self.middle)
            bound = self.radius
            if self.above is not None:
                bound = np.where(error > 0, self.above, self.radius)
            excess = np.where((error == 0) | (bound == np.inf), 0.0, np.abs(error / bound))
            excess = excess.astype(np.float64)
        if self.kinds is None and np.isfinite(error).all():
            return np.where(np.isnan(excess), np.inf, excess)
        kind = classify(got)
        fits = kind & (classify(exact) if self.kinds is None else self.kinds) != 0
        excess = np.where(kind == FINITE, excess, 0.0)
        return np.where(fits & ~np.isnan(excess), excess, np.inf)

    def describe(self, index: Index) -> str:
        exact = np.asarray(self.exact)[index]
        if not np.isfinite(exact):
            return show(exact)
        below = np.broadcast_to(self.radius, self.value.shape)[index]
        if self.above is None:
            # Rounded to its type, the exact value may lie outside, or be the very one that failed.
            shown = self.value[index] if abs(self.value[index] - exact) <= below else exact
            return (
                f"{show(shown)} ± {np.format_float_scientific(below, 0, trim='-') if below else 0}"
            )
        low, high = float(exact - below), float(exact + self.above[index])
        return f"{low:.9g}" if low == high else f"{low:.9g} to {high:.9g}"

    def within(self, tolerance: Tolerance) -> "Allowed":
        dtype = self.value.dtype
        if dtype.kind == "c":
            return self
        middle = np.asarray(self.exact if self.middle is None else self.middle, wider(dtype))
        size = np.abs(middle)
        spacing: Array | float = 1.0
        if is_float(dtype):
            info = finfo(dtype)
            exponent = np.frexp(np.maximum(size, float(info.smallest_normal)))[1]
            spacing = np.ldexp(1.0, exponent - 1 - info.nmant)
        with np.errstate(invalid="ignore"):
            radius = tolerance.atol + tolerance.rtol * size + tolerance.ulps * spacing
        if self.kinds is not None:  # what is not defined stays so
            radius = np.where((self.kinds == ANYTHING) & (self.radius == np.inf), np.inf, radius)
        # Around the stored answer, so that a tolerance of zero means "correctly rounded".
        stored = self.value.astype(wider(dtype))
        middle = np.where(np.isfinite(stored), stored, middle)
        return replace(self, radius=radius, above=None, middle=middle)

    def stored_as(self, dtype: DType) -> "Allowed":
        return replace(self, dtype=dtype)


@dataclass(frozen=True)
class Open(Interval):
    """An option of AnyOf that allows every value of `kinds`, which is 0 for most elements."""

    def describe(self, index: Index) -> str:
        assert self.kinds is not None
        said = {0: f"exactly {show(self.value[index])}", NAN: "any NaN"}
        return said.get(int(self.kinds[index]), "anything")

    def within(self, tolerance: Tolerance) -> Allowed:
        return self


def opened(value: Array, kinds: Array) -> Open:
    radius, middle = np.where(kinds > NAN, np.inf, 0), np.zeros(value.shape)
    return Open(value, radius, value.dtype, kinds=kinds, middle=middle)


def arranged(interval: Interval, arrange: Callable[[Array], Array]) -> Interval:
    """The interval with its elements laid out anew."""
    parts = {each.name: getattr(interval, each.name) for each in fields(interval)}
    arrays: dict[str, Any] = {k: arrange(v) for k, v in parts.items() if isinstance(v, np.ndarray)}
    return replace(interval, **arrays)


@dataclass(frozen=True)
class AnyOf:
    """Each element may follow any one of the options. The first is the reference's answer."""

    options: tuple["Allowed", ...]

    @property
    def value(self) -> Array:
        return self.options[0].value

    def excess(self, actual: Array) -> Array:
        return np.asarray(reduce(np.minimum, (each.excess(actual) for each in self.options)))

    def describe(self, index: Index) -> str:
        return " or ".join(list(dict.fromkeys(each.describe(index) for each in self.options))[:4])

    def within(self, tolerance: Tolerance) -> "Allowed":
        return AnyOf(tuple(each.within(tolerance) for each in self.options))

    def stored_as(self, dtype: DType) -> "Allowed":
        return AnyOf(tuple(each.stored_as(dtype) for each in self.options))


@dataclass(frozen=True)
class Scattered:
    """Zeros, with `items` at flat `positions`. Where positions repeat, any one item may win."""

    shape: tuple[int, ...]
    positions: Array
    items: Array

    @cached_property
    def value(self) -> Array:
        return next(self._layers())

    @property
    def options(self) -> tuple[Exact, ...]:
        """The same as whole arrays: as many as the most items that share a position."""
        return tuple(map(Exact, self._layers()))

    def _layers(self) -> Iterator[Array]:
        out = np.zeros(self.shape, self.items.dtype)
        left = np.arange(len(self.positions))[::-1]
        while True:
            places, last = np.unique(self.positions[left], return_index=True)
            out.reshape(-1)[places] = self.items[left[last]]
            yield out
            if not len(left := np.delete(left, last)):
                return
            out = out.copy()

    def excess(self, actual: Array) -> Array:
        excess = Exact(self.value).excess(actual).ravel()
        excess[self.positions[_same_bits(actual.ravel()[self.positions], self.items)]] = 0
        return excess.reshape(self.shape)

    def describe(self, index: Index) -> str:
        rivals = self.items[self.positions == np.ravel_multi_index(index, self.shape)]
        return "exactly " + (" or ".join(map(show, rivals[:4])) or "0")

    def within(self, tolerance: Tolerance) -> "Allowed":
        return AnyOf(self.options).within(tolerance)

    def stored_as(self, dtype: DType) -> "Allowed":
        return replace(self, items=self.items.astype(dtype))


@dataclass(frozen=True)
class Widened(AnyOf):
    """A result of a narrower type, converted to `dtype`: it has no bits that the first lacks."""

    dtype: DType
    saturates: bool = False  # whether an infinity comes back as the narrow type's largest number

    @property
    def value(self) -> Array:
        with np.errstate(all="ignore"):
            return super().value.astype(self.dtype)

    def excess(self, actual: Array) -> Array:
        with np.errstate(all="ignore"):
            narrowed = actual.astype(super().value.dtype)
            whole = _same_bits(narrowed.astype(actual.dtype), actual)
            excess = super().excess(narrowed)
            if self.saturates:
                largest = np.abs(narrowed) == finfo(narrowed.dtype).max
                excess = np.minimum(
                    excess, super().excess(np.where(largest, narrowed * np.inf, narrowed))
                )
        if self.dtype.kind == "i":  # x86 converts what is out of range to the least integer
            least = np.iinfo(self.dtype).min
            excess = np.where((actual == least) & (np.abs(super().value) >= -least), 0, excess)
        return np.where(whole, excess, np.inf)

    def within(self, tolerance: Tolerance) -> "Allowed":
        return replace(self, options=(super().within(tolerance),))

    def stored_as(self, dtype: DType) -> "Allowed":
        return replace(self, dtype=dtype)
