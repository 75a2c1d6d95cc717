"""Exact emulations of kernels that hold intermediate results in too narrow a type."""

import math
from dataclasses import replace

import numpy as np

from conformance.arrays import Array, DType, finfo
from conformance.ops.resize.bounds import apply, count_terms
from conformance.ops.resize.integers import SNAP
from conformance.ops.resize.taps import Tables, Taps, fixed_point

BY_AXIS = "by axis"


def half_sums(x: Array, tables: Tables, variant: object, divide_last: bool = False) -> Array:
    """Sums held in the type of `x`: of rounded terms, or BY_AXIS of unrounded ones."""
    if variant != BY_AXIS:
        return _half_sums(x, tables, x.dtype, divide_last).astype(np.float64)
    for axis, taps in tables.items():
        x = _half_sums(x, {axis: taps}, np.dtype(np.float32), divide_last=False)
    return x.astype(np.float64)


def _terms(x: Array, tables: Tables) -> tuple[Array, Array, Array]:
    """For each term, in row-major order of its source: its target, weight, and what it reads."""
    planes = np.moveaxis(x, list(tables), range(-len(tables), 0))
    target = source = np.zeros(1, np.intp)
    weight = np.ones(1)
    for axis, taps in tables.items():
        used = taps.weight != 0
        target = np.add.outer(target * taps.length, taps.target[used]).ravel()
        source = np.add.outer(source * x.shape[axis], taps.source[used]).ravel()
        weight = np.multiply.outer(weight, taps.weight[used]).ravel()
    order = np.argsort(source, kind="stable")
    read = planes.reshape(math.prod(planes.shape[: -len(tables)]), -1).T[source[order]]
    return target[order], weight[order, None], read


def _zeros(x: Array, tables: Tables, read: Array) -> Array:
    return np.zeros((math.prod(taps.length for taps in tables.values()), read.shape[1]), x.dtype)


def _as_output(sums: Array, x: Array, tables: Tables) -> Array:
    outer = [n for axis, n in enumerate(x.shape) if axis not in tables]
    out = sums.T.reshape(*outer, *(taps.length for taps in tables.values()))
    return np.moveaxis(out, range(-len(tables), 0), list(tables))


def _half_sums(x: Array, tables: Tables, term_type: DType, divide_last: bool) -> Array:
    """Add the terms one by one, rounding every sum."""
    target, weight, read = _terms(x, tables)
    sums = _zeros(x, tables, read)
    terms = read if divide_last else (read.astype(np.float64) * weight).astype(term_type)
    np.add.at(sums, target, terms)
    if divide_last:
        sums = sums / np.bincount(target).astype(x.dtype)[:, None]
    return _as_output(sums, x, tables)


def _truncated(values: Array, half: DType) -> Array:
    narrow = values.astype(np.float32)
    nearest = narrow.astype(half)
    too_far = np.abs(nearest.astype(np.float32)) > np.abs(narrow)
    return (nearest.view(np.uint16) - too_far).view(half)


def truncated_sums(x: Array, tables: Tables) -> Array:
    """Add the terms one by one, cutting each term and each sum down to the type of `x`."""
    target, weight, read = _terms(x, tables)
    sums = _zeros(x, tables, read).astype(np.float32)
    terms = _truncated(read.astype(np.float64) * weight, x.dtype).astype(np.float32)
    order, counts = np.argsort(target, kind="stable"), np.bincount(target, minlength=len(sums))
    turn = np.arange(len(order)) - (np.cumsum(counts) - counts)[target[order]]
    turns = np.zeros((counts.max(), *sums.shape), np.float32)
    turns[turn, target[order]] = terms[order]
    # Short of an overflow, truncating is clearing the low bits.
    info, bits = finfo(x.dtype), sums.view(np.int32)
    in_range, mask = np.abs(turns).sum(axis=0).max() < float(info.max), -1 << (23 - info.nmant)
    for term in turns:
        sums += term
        if in_range:
            bits &= mask
        else:
            sums[...] = _truncated(sums, x.dtype)
    return _as_output(sums, x, tables).astype(np.float64)


def _merged(taps: Taps) -> Taps:
    """With the taps that the border sends to one input summed. Only weights and moves hold."""
    starts = np.flatnonzero(taps.distinct)
    weight, moves = (np.add.reduceat(each, starts, -1) for each in (taps.weight, taps.moves))
    return replace(
        taps, target=taps.target[starts], source=taps.source[starts], weight=weight, moves=moves
    )


def _fractional_bits(taps: Taps, weight_type: str) -> Array | int:
    """Pillow keeps 22; others as many as let the largest weight fit int16."""
    if weight_type in ("int32", "float"):
        return 22 if weight_type == "int32" else 52
    largest = np.zeros(taps.length)
    np.maximum.at(largest, taps.target, taps.weight)
    largest = largest[taps.target] if weight_type == "int16-per-output" else largest.max()
    return np.minimum(np.ceil(np.log2((2**15 - 0.5) / largest)) - 1, 22)


def integer_passes(x: Array, tables: Tables, variant: tuple[str, str]) -> tuple[Array, Array]:
    """The least and the most that rounding and clipping after each axis gives."""
    (weight_type, first), limits = variant, np.iinfo(x.dtype)
    low = high = x.astype(np.float64)
    for axis, taps in sorted(tables.items(), key=lambda item: item[0], reverse=first == "width"):
        taps = _merged(taps)
        bits = _fractional_bits(taps, weight_type)
        weight = fixed_point(taps.weight, bits)
        moves = fixed_point(taps.weight + taps.moves, bits) - weight
        one = {axis: replace(taps, weight=weight, moves=moves)}
        middle = apply((low + high) / 2, one, lambda taps: taps.weight)
        radius = apply((high - low) / 2, one, lambda taps: np.abs(taps.weight))
        radius += apply(np.abs(high), one, lambda taps: taps.most_move)
        if weight_type == "float":  # sums are rounded, so an exact half may go either way
            radius += SNAP
        low, high = (
            np.clip(np.floor(middle + sign * radius + 0.5), limits.min, limits.max)
            for sign in (-1, 1)
        )
    return low, high


def with_nan_of_next_planes(x: Array, tables: Tables) -> Array:
    """`x`, with NaN wherever the next sample, the next channel or both is not finite."""
    reached = ~np.isfinite(x)
    for axis in set(range(x.ndim)) - tables.keys():
        reached |= reached.take(np.arange(x.shape[axis]) + 1, axis, mode="clip")
    return np.where(reached, np.full((), np.nan, x.dtype), x)


def float32_reciprocals(dout: Array, tables: Tables) -> Array:
    """An output or its gradient, scaled as if each window's `1/count` were rounded to float32."""
    counts = count_terms(tables, dout.ndim)
    return dout * (counts * (1 / counts).astype(np.float32))
