"""Seeded values: the same bits on every machine and NumPy version.

They come from SHAKE-128 through integer arithmetic and scaling by powers of two, all of it exact.
Changing anything here changes what stored digests mean.
"""

import hashlib
import math

import numpy as np

from conformance.arrays import Array, DType, finfo, is_float

SEARCHED: tuple[str, ...] = (  # the fills that random calls have
    "uniform",
    "positive",
    "arange",
    "zeros",
    "ones",
    "wide",
    "huge",
    "tiny",
    "special",
    "cycle",
    "sparse",
    "integers",
)
PATTERNS = ("offset", "negative", "near-one", "halves", "masked", "ends", "rare")
MIXED = ("uniform", "halves", "halves", "wide", "wide", "offset", "huge", "tiny")
FILLS = (*SEARCHED, *PATTERNS, "mixed", "finite")
SPARSE = 4  # elements that are not 0, in each slice along the first axis
UNSEEDED = ("zeros", "ones", "cycle")  # these need no more memory than the input itself
PERIOD = 1_000_003  # a prime, so that no wrapped index or wrong stride finds the same value
CHUNK = 2**20


def words(key: str, count: int) -> Array:
    """`count` 64-bit words that depend on `key` alone."""
    return np.frombuffer(hashlib.shake_128(key.encode()).digest(8 * count), "<u8")


def filled(name: str, shape: tuple[int, ...], dtype: DType, fill: str) -> Array:
    """The input `name`, filled in one of the ways in FILLS."""
    count = math.prod(shape)
    if fill in ("zeros", "ones"):
        return np.full(shape, int(fill == "ones"), dtype)
    if fill == "arange":
        with np.errstate(over="ignore"):
            return np.arange(count).astype(dtype).reshape(shape)
    if fill == "cycle":
        return np.resize(filled(name, (min(count, PERIOD),), dtype, "uniform"), shape)
    if fill == "sparse":
        return _sparse(name, shape, dtype)
    if dtype.kind == "c":
        parts = filled(name, (count, 2), np.dtype(f"f{dtype.itemsize // 2}"), fill)
        return parts.view(dtype).reshape(shape)
    stream = words(f"{name}|{','.join(map(str, shape))}|{dtype.name}|{fill}", count)
    if fill in ("mixed", "finite") and dtype.kind != "b":
        limits = _limits(dtype, fill == "finite")
        kinds = [filled(name, (count,), dtype, each) for each in MIXED]
        kinds += [limits[(stream >> np.uint64(8)) % np.uint64(len(limits))]] * 2
        chosen = (stream % np.uint64(len(kinds))).astype(np.intp)
        return np.stack(kinds)[chosen, np.arange(count)].reshape(shape)
    if fill in PATTERNS:
        return _pattern(stream.reshape(shape), dtype, fill)
    if dtype.kind == "b":
        return (stream & np.uint64(1)).astype(dtype).reshape(shape)
    if fill == "integers":  # so small that every partial sum is exact
        return ((stream % np.uint64(7)).astype(np.int8) - 3).astype(dtype).reshape(shape)
    make = _floats if is_float(dtype) else _integers
    out = np.empty(count, dtype)
    for start in range(0, count, CHUNK):
        out[start : start + CHUNK] = make(stream[start : start + CHUNK], dtype, fill)
    return out.reshape(shape)


def _sparse(name: str, shape: tuple[int, ...], dtype: DType) -> Array:
    """One in each quarter of a slice, so that every part of a long sum has some."""
    rows = shape[0] if len(shape) > 1 else 1
    out = np.zeros((rows, math.prod(shape) // max(rows, 1)), dtype)
    count = min(SPARSE, out.shape[1])
    ends = np.arange(count + 1) * out.shape[1] // max(count, 1)
    stream = words(f"{name}|{','.join(map(str, shape))}|sparse", rows * count).reshape(rows, count)
    places = ends[:-1] + (stream % np.diff(ends).astype(np.uint64)).astype(np.int64)
    np.put_along_axis(out, places, filled(name, places.shape, dtype, "uniform"), 1)
    return out.reshape(shape)


def _limits(dtype: DType, is_finite: bool) -> Array:
    """The ends of the type, and where narrower types stop being exact."""
    if not is_float(dtype):
        info = np.iinfo(dtype)
        sizes = [0, 1, 2**7, 2**8, 2**11 + 1, 2**16, 2**24 + 1, 2**31, 2**32, 2**53 + 1, info.max]
        numbers = [info.min, *sizes, *(-size for size in sizes)]
        return np.array([n for n in numbers if info.min <= n <= info.max], dtype)
    real = finfo(dtype)
    whole, most = 2.0**real.nmant, float(real.max)
    reals = [1, most, float(real.smallest_normal), whole + 1, whole / 2 + 1.5]
    reals += [] if is_finite else [0, 0, np.inf, np.nan]
    reals += [2.0**power for power in (-100, -40, -20, 17, 31, 40, 70) if abs(power) < real.maxexp]
    positive = np.array(reals).astype(dtype)
    bits = positive.view(f"u{dtype.itemsize}")
    return np.concatenate([bits, bits | bits.dtype.type(1 << 8 * dtype.itemsize - 1)]).view(dtype)


def _pattern(stream: Array, dtype: DType, fill: str) -> Array:
    """Data on which one element, or one stretch of the longest axis, decides a result."""
    shape, stream = stream.shape, stream.reshape(stream.shape or 1)
    if not stream.size:
        return np.zeros(shape, dtype)
    make = _float_pattern if is_float(dtype) else _integer_pattern
    values, least, rare = make(stream, dtype, fill)
    lines = np.moveaxis(values, int(np.argmax(stream.shape)), 0)
    if fill == "masked":
        lines[: len(lines) * 5 // 8] = least
    elif fill == "ends":
        lines[:-1] = np.ldexp(lines[:-1], -8) if is_float(dtype) else 0
    elif fill == "rare":
        places = stream.ravel()[: len(rare)] % np.uint64(stream.size)
        values.flat[places.astype(np.intp)] = rare[: len(places)]
        values.flat[-1] = 0
    return values.astype(dtype).reshape(shape)


def _float_pattern(stream: Array, dtype: DType, fill: str) -> tuple[Array, float, list[float]]:
    """The values in float64, where they are exact, then the least one and the rare ones."""
    digits = finfo(dtype).nmant + 1

    def steps(bits: int) -> Array:
        return np.ldexp((stream.view("<i8") >> (63 - bits)).astype(np.float64), -bits)

    values = steps(digits)
    if fill in ("offset", "negative"):
        power, spread = {8: (8, 6), 11: (8, 6), 24: (10, 0), 53: (26, 0)}[digits]
        values = 1.5 * 2.0**power + np.ldexp(steps(digits - 1 - power + spread), spread)
    elif fill == "near-one":
        values = np.where(stream & np.uint64(1), 1, -1) * (1 + np.ldexp(steps(digits - 6), -5))
    elif fill == "halves":
        values = 8 * steps(4)
    elif fill == "ends":
        values = 256 * values
    return -values if fill == "negative" else values, -np.inf, [np.nan, np.inf, -np.inf]


def _integer_pattern(stream: Array, dtype: DType, fill: str) -> tuple[Array, int, list[int]]:
    if dtype.kind == "b":
        coin = (stream & np.uint64(1)).astype(np.int64)
        return coin | (fill in ("offset", "near-one", "rare")), 0, [0]
    info = np.iinfo(dtype)
    values = (stream.view("<i8") >> 59) + 16 * (info.min == 0)
    if fill in ("offset", "negative"):
        values = values + (1 << (info.bits - 2))
    elif fill == "near-one":
        values = np.where((values & 1) | (info.min == 0), 1, -1)
    elif fill == "rare":
        values = values | 1
    return -values if fill == "negative" else values, info.min, [info.min, info.max]


def _floats(stream: Array, dtype: DType, fill: str) -> Array:
    info = finfo(dtype)
    digits = info.nmant + 1
    choice = (stream & np.uint64(0x3FF)).astype(np.int32)
    whole = stream.view("<i8") >> (63 - digits)
    values = np.ldexp(whole.astype(np.float64), -digits)  # in [-1, 1), and exact in dtype
    if fill == "positive":
        values = np.abs(values)
    elif fill == "wide":
        values = np.ldexp(values, choice % 27 - 13)
    elif fill == "huge":
        values = np.ldexp(np.maximum(values, 2.0**-digits - 1), info.maxexp - choice % 4)
    elif fill == "tiny":
        values = (whole >> 1) * float(info.smallest_subnormal)
    elif fill == "special":
        specials = np.array([np.nan, np.inf, -np.inf, -0.0, 0.0, float(info.smallest_subnormal)])
        values = np.where(choice % 48 < 6, specials[choice % 6], values)
    return values.astype(dtype)


def _integers(stream: Array, dtype: DType, fill: str) -> Array:
    info = np.iinfo(dtype)
    if fill == "tiny":
        return (stream % np.uint64(4)).astype(dtype)
    if fill in ("wide", "huge"):
        return stream.astype(dtype)
    values = (stream.view("<i8") >> 52).astype(dtype)  # 12 bits, or all that the type has
    if fill == "positive":
        return values & dtype.type(info.max)
    if fill == "special":
        specials = np.array([info.min, info.max, 0], dtype)
        choice = (stream % np.uint64(12)).astype(np.intp)
        return np.where(choice < 3, specials[choice % 3], values)
    return values
