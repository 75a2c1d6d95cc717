"""From a valid request to the length, ratio and convention of each axis."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from conformance.arrays import DType
from conformance.ops.operator import require
from conformance.ops.shapes import require_indexable

Causes = Mapping[str, Any]
FAMILIES = {"bilinear": "linear", "trilinear": "linear", "bicubic": "cubic"}


class Resize(NamedTuple):
    """A valid request, whichever way it was made. It has a size or scales; the size counts."""

    shape: tuple[int, ...]
    dtype: DType
    family: str  # nearest, linear, cubic or area
    channels_last: bool
    size: tuple[int, ...] | None
    scales: tuple[float, ...] | None
    align_corners: bool
    align_mode: int
    recompute: bool = False
    antialias: bool = False
    tensor_scales: tuple[int, ...] = ()  # the places of tensors in a list of scales

    @property
    def origin(self) -> str:
        """Where samples sit: at pixel `centres`, at `corners`, or `asymmetric` (from index 0)."""
        if self.antialias:
            return "centres"
        if self.align_corners:
            return "corners"
        centred = self.family == "cubic" or (self.family == "linear" and self.align_mode == 0)
        return "centres" if centred else "asymmetric"


@dataclass(frozen=True)
class Emulation:
    """One exact way to compute coordinates in a narrow type. coordinates.py has the formulas."""

    dtype: str
    formula: str
    index_formula: str | None = None  # where the index is computed apart from the fraction
    last_axis_formula: str | None = None  # where the innermost loop is written differently
    narrow_weights: bool = False  # whether `1 - t` is rounded too
    narrow_cubic: bool = False  # and every step of the cubic polynomials


class Axis(NamedTuple):
    """Everything that decides the taps of one axis."""

    n: int
    m: int
    ratio: tuple[float, float]  # a numerator and a denominator, so that it stays exact
    family: str
    origin: str
    double: bool = False  # whether coordinates are held to float64
    rounding: str = "floor"
    cubic_a: float = -0.75
    antialias: bool = False
    border: str = "repeat"
    window: str = "outer"
    emulated: Emulation | None = None
    weight_bits: tuple[int, str] | None = None  # and which way halves go: "up" or "even"
    fraction_bits: int | None = None
    truncated_bits: int | None = None  # of the coordinate
    width: tuple[int, int] | None = None  # of an antialiasing filter, where that is not the ratio
    stuck: bool = False  # whether every output samples where the first does


class Plan(NamedTuple):
    axes: Mapping[int, Axis]  # by position in the array
    out_shape: tuple[int, ...]


def plan(resize: Resize, causes: Causes) -> Plan:
    return _plan(resize, causes) if causes else _as_defined(resize)


@lru_cache(maxsize=1024)
def _as_defined(resize: Resize) -> Plan:
    return _plan(resize, {})


def _plan(resize: Resize, causes: Causes) -> Plan:
    first = 1 if resize.channels_last and "layout-ignored" not in causes else 2
    places = range(first, first + len(resize.shape) - 2)
    lengths = [resize.shape[place] for place in places]
    size, scales = resize.size, resize.scales
    if "axes-swapped" in causes:
        size, scales = size and size[::-1], scales and scales[::-1]
    if "area-turns-global" in causes:
        size = (1,) * len(lengths)
    if scales and "first-scale-for-all" in causes:
        scales = scales[:1] * len(scales)
    if size is None:
        assert scales
        if "empty-scale-shortened" in causes:
            tensors = resize.tensor_scales
            scales = tuple(_shortened(s, max(lengths), k in tensors) for k, s in enumerate(scales))
        measured = resize.shape[2:] if "recompute-ignores-layout" in causes else lengths
        size = tuple(_scaled(n, s, causes) for n, s in zip(measured, scales, strict=True))
        by_scale = not resize.recompute or "recompute-ignored" in causes
    else:
        by_scale = "overridden-scale-sets-ratio" in causes
    # A kernel that misreads its request may come to a length of 0, and not notice.
    require(min(size) > 0 or causes, "output-empty")
    if not by_scale or "ratio-from-sizes" in causes or resize.family == "area":
        scales = None

    copied = "same-size-copy" in causes and list(size) == lengths
    kind = resize._replace(shape=(), size=None, scales=None)
    make = partial(_axis, causes=causes) if causes else _axis_as_defined
    axes = {
        place: _copy(n) if copied else make(kind, n, m, scales[k] if scales else None)
        for k, (place, n, m) in enumerate(zip(places, lengths, size, strict=True))
    }
    if "depth-kept" in causes:
        axes[first] = _copy(lengths[0])
    last = axes[places[-1]]
    if "first-row-repeated" in causes and last.m == 1 and axes[first].m != axes[first].n:
        axes[first] = axes[first]._replace(stuck=True)
    if "area-two-taps" in causes and any(axis.m > axis.n for axis in axes.values()):
        axes = {place: axis._replace(window="two taps") for place, axis in axes.items()}
    if last.emulated and last.emulated.last_axis_formula:
        emulated = replace(last.emulated, formula=last.emulated.last_axis_formula)
        axes[places[-1]] = last._replace(emulated=emulated)
    shape = [axes[place].m if place in axes else n for place, n in enumerate(resize.shape)]
    return Plan(axes, require_indexable(tuple(shape)))


def _shortened(scale: float, longest: int, is_tensor: bool) -> float:
    if not is_tensor and len(str(scale)) <= 10:
        return scale
    steps = int(np.float32(scale) * np.float32(longest) if is_tensor else scale * longest)
    return float(np.float32(steps / longest))


def _scaled(n: int, scale: float, causes: Causes) -> int:
    product = float(np.float32(n) * np.float32(scale)) if "size-in-float32" in causes else n * scale
    product = min(product, 2.0**63)  # as far out of reach as any more, and not infinite
    if "size-rounds" in causes:
        return round(product) if causes["size-rounds"] == "even" else math.floor(product + 0.5)
    return math.ceil(product) if "size-ceils" in causes else math.floor(product)


def _copy(n: int) -> Axis:
    return Axis(n, n, (1, 1), "nearest", "asymmetric")


def _pick(causes: Causes, choices: Mapping[str, Any], usual: Any) -> Any:
    if choices.keys().isdisjoint(causes):
        return usual
    return next(choice for cause, choice in choices.items() if cause in causes)


_ORIGINS = {
    "asymmetric-coordinates": "asymmetric",
    "half-pixel-coordinates": "centres",
    "aligned-corners": "corners",
    "half-pixel-unshifted": "unshifted",
    "nearest-samples-centres": "unshifted",
    "half-pixel-symmetric": "symmetric",
}
_ROUNDINGS = {
    "nearest-floors": "floor",
    "nearest-samples-centres": "floor",
    "nearest-rounds": "half-up",
    "nearest-rounds-half-down": "half-down",
    "nearest-rounds-half-even": "half-even",
    "nearest-ceils": "ceil",
}
_BORDERS = {
    "border-repeats": "repeat",
    "border-zero": "zero",
    "border-renormalised": "renormalise",
    "border-reflects": "reflect",
    "border-extrapolates": "extrapolate",
    "cubic-coordinate-clamped": "clamp",
}
_CUBIC_A = {"cubic-a-minus-half": -0.5, "cubic-a-minus-three-quarters": -0.75}
_WINDOWS = (
    "area-fractional",
    "area-box-filter",
    "area-floors-end",
    "area-end-in-float32",
    "area-index-overflows",
)


@lru_cache(maxsize=4096)
def _axis_as_defined(resize: Resize, n: int, m: int, scale: float | None) -> Axis:
    return _axis(resize, n, m, scale, {})


def _axis(resize: Resize, n: int, m: int, scale: float | None, causes: Causes) -> Axis:
    if m == n and "same-length-axis-copied" in causes:
        return _copy(n)
    double = resize.dtype == np.float64
    if resize.family == "area":
        window = next((causes[cause] for cause in _WINDOWS if cause in causes), "outer")
        narrow = causes.get("float32-weights")
        return Axis(n, m, (n, m), "area", "asymmetric", double, window=window, emulated=narrow)

    origin = _pick(causes, _ORIGINS, resize.origin)
    aligned = origin == "corners" or (resize.align_corners and not _ORIGINS.keys() & causes.keys())
    ratio: tuple[float, float] = (n, m) if scale is None else (1, scale)
    if aligned:
        ratio = (n - 1, m - 1) if m > 1 else (0, 1)
    if m == 2 * n and "doubled-length-shortcut" in causes:
        ratio = (1, 2)
    if m == 1 and "unit-size-ratio-zero" in causes:
        ratio = (0, 1)
    if m == 1 and "unit-size-samples-first" in causes:
        origin = "asymmetric"

    antialias = resize.antialias != bool(causes.keys() & {"antialias-ignored", "antialias-always"})
    dropped = "fraction-dropped" in causes
    rounding = _pick(
        causes, _ROUNDINGS, "half-up" if resize.align_corners and not dropped else "floor"
    )
    if "nearest-ceils-when-shrinking" in causes:
        rounding = "ceil" if ratio[0] > ratio[1] else "floor"
    return Axis(
        n,
        m,
        ratio,
        "nearest" if dropped else resize.family,
        origin,
        double,
        rounding=rounding,
        cubic_a=_pick(causes, _CUBIC_A, -0.5 if antialias else -0.75),
        antialias=antialias,
        border=_pick(causes, _BORDERS, "renormalise" if antialias else "repeat"),
        emulated=_emulation(causes) if causes else None,
        weight_bits=causes.get("fixed-point-weights"),
        fraction_bits=causes.get("cubic-from-table"),
        truncated_bits=causes.get("fixed-point-coordinates"),
        width=(n, m) if "filter-width-from-sizes" in causes else None,
    )


def _emulation(causes: Causes) -> Emulation | None:
    """Some causes depend on the exact bits of the coordinates, and say how they are computed."""
    names: tuple[str, ...] = ("float32-coordinates", "float16-coordinates", "float32-weights")
    names += ("half-accumulation", "half-truncation")
    variants = [*map(causes.get, names), causes.get("runs-past-the-end", [None])[0]]
    return next((each for each in variants if isinstance(each, Emulation)), None)
