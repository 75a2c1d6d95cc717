"""The windows of pooling and convolution: from arguments to spans, and to tables of positions."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.ops.arguments import per_axis, plain, require_integers
from conformance.ops.operator import Call, Cause, Invalid, Unjudged, require
from conformance.ops.shapes import require_reachable

SLIDING = """
With kernel `k` and stride `s`, a spatial axis of length `n` has
`floor((before + n + after - k) / s) + 1` windows, and window `i` starts at `i*s - before`.
`padding` is a number, one for each axis, two for each axis (`[top, bottom, left, right]`), a pair
for every axis of the tensor, or a word. `VALID` is none. `SAME` is the least that gives `ceil(n/s)`
windows, with an odd element at the end. Negative padding is open.
"""

Spans = tuple[Array, Array]  # where each window starts, and where it ends (exclusive)
Pads = list[tuple[int, int]]  # before and after, for each spatial axis
PADDINGS = ("SAME", "VALID")
RULES = {
    "window-length": "kernel_size, stride or dilation has the wrong length",
    "window-positive": "a kernel length, a stride or a dilation is below 1",
    "padding-form": "padding has none of the documented forms",
    "padding-not-spatial": "the batch or the channels are padded",
    "output-empty": "no window fits in the padded input",
}


def is_same(call: Call) -> bool:
    return isinstance(call["padding"], str) and call["padding"] == "SAME"


SAME_PADS_FRONT = Cause(
    "same-pads-front", "puts the odd element of SAME padding first", is_same, group="same"
)


@dataclass(frozen=True)
class Sliding:
    """`m` windows of one length, a stride apart, over `n` inputs and their padding."""

    n: int
    m: int
    kernel: int  # from its first tap to its last
    stride: int
    before: int
    after: int
    dilation: int = 1

    def reach(self) -> Spans:
        start = np.arange(self.m) * self.stride - self.before
        return start, start + self.kernel

    @property
    def overhang(self) -> int:
        """How far the last window passes the end of the padding, as ceil_mode lets it."""
        return max((self.m - 1) * self.stride + self.kernel - self.before - self.n - self.after, 0)

    @property
    def starts_past_input(self) -> bool:
        """Whether the last window does."""
        return (self.m - 1) * self.stride >= self.before + self.n

    @property
    def has_empty(self) -> bool:
        """Whether some window holds no input."""
        return self.before >= self.kernel or self.starts_past_input


@dataclass(frozen=True)
class Adaptive:
    """`m` windows that cover `n` inputs. `rule` names a cause that places them otherwise."""

    n: int
    m: int
    rule: str = ""

    def reach(self) -> Spans:
        n, m, i = self.n, self.m, np.arange(self.m)
        start, end = i * n // m, -(-(i + 1) * n // m)
        if self.rule == "adaptive-floors-end":
            return start, np.maximum((i + 1) * n // m, start + 1)
        if self.rule == "adaptive-even-steps":
            return i * (n // m), n - (m - 1 - i) * (n // m)
        if self.rule == "adaptive-ends-in-float32":
            edges = (np.arange(m + 1) * n).astype(np.float32) / np.float32(m)
            return np.floor(edges[:-1]).astype(np.intp), np.ceil(edges[1:]).astype(np.intp)
        return start, end


Axis = Sliding | Adaptive
Table = Callable[[Axis], Array]


def all_integers(values: Any) -> bool:
    return isinstance(values, list | tuple) and all(type(value) is int for value in values)


def sliding(
    lengths: Sequence[int],
    kernel_size: Any,
    stride: Any,
    padding: Any,
    dilation: Any,
    channels_last: bool,
    ceil: bool,
    causes: Container[str],
) -> tuple[Sliding, ...]:
    """From the arguments as they are stated. Without a stride, the windows lie side by side."""
    dims, padding = len(lengths), plain(padding)
    stride = kernel_size if stride is None else stride
    reaches, steps, gaps = _window(dims, kernel_size, stride, dilation)
    windows = list(zip(lengths, reaches, steps, strict=True))
    if padding == "SAME" and "same-padding-ignored" not in causes:
        pads = [_same(*window, causes) for window in windows]
        ceil = ceil and "ceil-mode-after-same" in causes
    elif padding in PADDINGS:
        require(padding == "SAME" or not ceil, "valid-with-ceil")
        pads = [(0, 0)] * dims
    else:
        pads = _explicit(padding, dims, channels_last)
    if min(map(min, pads)) < 0 and padding != "SAME":
        raise Unjudged("negative padding is not defined")
    ceil = ceil and "ceil-mode-ignored" not in causes
    axes = zip(windows, pads, gaps, strict=True)
    return tuple(
        Sliding(n, _count(n, reach, step, *pad, ceil, causes), reach, step, *pad, gap)
        for (n, reach, step), pad, gap in axes
    )


def _window(dims: int, kernel_size: Any, stride: Any, dilation: Any) -> list[Sequence[int]]:
    """For each axis: the span from the first tap to the last, the stride, and the dilation."""
    kernel, steps, gaps = (per_axis(each, dims) for each in (kernel_size, stride, dilation))
    if kernel is None or steps is None or gaps is None:
        raise Invalid("window-length")
    require_integers(kernel + steps + gaps)
    require(min(kernel + steps + gaps) > 0, "window-positive")
    return [[(taps - 1) * gap + 1 for taps, gap in zip(kernel, gaps, strict=True)], steps, gaps]


def transposed(
    counts: Sequence[int],
    kernel_size: Any,
    stride: Any,
    padding: Any,
    dilation: Any,
    channels_last: bool,
    causes: Container[str],
) -> list[Sliding]:
    """So many windows, over the shortest input that has them. Its length may be below 1."""
    dims, padding = len(counts), plain(padding)
    reaches, steps, gaps = _window(dims, kernel_size, stride, dilation)
    if padding != "SAME":
        pads = _explicit(0 if padding == "VALID" else padding, dims, channels_last)
    elif max(steps) == 1:
        pads = [_same(m, reach, 1, causes) for m, reach in zip(counts, reaches, strict=True)]
    else:
        raise Unjudged("SAME padding with a stride is not defined for a transposed convolution")
    if min(map(min, pads)) < 0:
        raise Unjudged("negative padding is not defined")
    axes = []
    for m, reach, step, pad, gap in zip(counts, reaches, steps, pads, gaps, strict=True):
        require_reachable(m * step + reach + gap + sum(pad))
        axes.append(Sliding((m - 1) * step + reach - sum(pad), m, reach, step, *pad, gap))
    return axes


def _same(n: int, kernel: int, stride: int, causes: Container[str]) -> tuple[int, int]:
    """As little padding as gives ceil(n / stride) windows. An odd one goes at the end."""
    total = (n - 1) // stride * stride + kernel - n
    if "same-crops" not in causes:
        total = max(total, 0)
    before = int((total + ("same-pads-front" in causes)) / 2)
    return before, total - before


def _explicit(padding: Any, dims: int, channels_last: bool) -> Pads:
    if type(padding) is int:
        return [(padding, padding)] * dims
    if all_integers(padding):
        require(len(padding) in (dims, 2 * dims), "padding-form")
        step = len(padding) // dims
        return list(zip(padding[::step], padding[step - 1 :: step], strict=True))
    require(isinstance(padding, list) and len(padding) == dims + 2, "padding-form")
    require(all(all_integers(pair) and len(pair) == 2 for pair in padding), "padding-form")
    pairs = [(before, after) for before, after in padding]
    others = [pairs.pop(-1 if channels_last else 1), pairs.pop(0)]
    require(others == [(0, 0)] * 2, "padding-not-spatial")
    return pairs


def _count(
    n: int, kernel: int, stride: int, before: int, after: int, ceil: bool, causes: Container[str]
) -> int:
    room = before + n + after - kernel
    m = (room + (stride - 1) * ceil) // stride + 1
    if m < 1 and "same-padding-ignored" in causes:
        # The call is valid, so such a kernel goes on, with a division that rounds towards zero.
        m = int((room + (stride - 1) * ceil) / stride) + 1
        require(m >= 0, "output-empty")
        return m
    if ceil and "last-window-dropped" in causes and (m - 1) * stride >= before + n:
        m -= 1
    require(m > 0, "output-empty")
    require_reachable(before + n + after + stride)
    return m


@lru_cache(512)
def spans(axis: Axis) -> Spans:
    """The inputs of each window: its reach, less the padding."""
    start, end = (np.minimum(np.maximum(edge, 0), axis.n) for edge in axis.reach())
    return start, end


def counts(axis: Axis) -> Array:
    start, end = spans(axis)
    return np.asarray(end - start)


def _table(start: Array, end: Array) -> Array:
    places = start + np.arange((end - start).max(initial=1))[:, None]
    return np.where(places < end, places, -1)


@lru_cache(512)
def taps(axis: Axis) -> Array:
    """A column for each window, of the inputs in it. -1 fills the shorter columns."""
    return _table(*spans(axis))


def dilated_taps(axis: Sliding, flipped: bool) -> Array:
    """The same with a row for each tap of the kernel, and -1 in the padding."""
    places = (
        axis.reach()[0] + np.arange(0, axis.kernel, axis.dilation)[:: -1 if flipped else 1, None]
    )
    return np.where((places >= 0) & (places < axis.n), places, -1)


def dilated_readers(axis: Sliding, flipped: bool) -> Array:
    """For each tap and each input, the window that reads it with that tap, or -1."""
    offsets = np.arange(0, axis.kernel, axis.dilation)[:: -1 if flipped else 1, None]
    window, rest = np.divmod(np.arange(axis.n) + axis.before - offsets, axis.stride)
    return np.where((rest == 0) & (window >= 0) & (window < axis.m), window, -1)


@lru_cache(512)
def readers(axis: Axis) -> Array:
    """The transpose of `taps`: a column for each input, of the windows that hold it."""
    (start, end), inputs = spans(axis), np.arange(axis.n)
    return _table(np.searchsorted(end, inputs, "right"), np.searchsorted(start, inputs, "right"))


def outer(factors: list[Array]) -> Array:
    """The product over all axes, for each element of a plane."""
    return np.asarray(reduce(np.multiply.outer, factors))


def flat(tables: list[Array], lengths: tuple[int, ...]) -> Array:
    """The axes' tables as one for a plane of these lengths, all in row-major order."""
    table = tables[0]
    for inner, length in zip(tables[1:], lengths[1:], strict=True):
        a, b = table[:, None, :, None], inner[None, :, None, :]
        both = np.where((a < 0) | (b < 0), -1, a * length + b)
        table = both.reshape(len(table) * len(inner), table.shape[1] * inner.shape[1])
    return table
