"""What a Winograd or FFT convolution may add to the error.

Winograd computes A'[(Gw) * (B'x)] along each axis, at the first m + 1 of the points 0, ±1, ±2, ±1/2
and at infinity. A row of n terms rounds a term at most n + 1 times. The rows have 3, m + 2 and
m + 2 terms, which makes 2m + 10. Each rounding is relative to at most |A'|[(|G||w|) * (|B'||x|)],
which is within gain * sum|w| * max|x|. The gain is the largest sum over t of
|A'[i, t]| |G[t, j]| sum|B'[t]|, rounded up.

An FFT of N points errs by at most 7u log2(N) of its Euclidean norm (Higham, Accuracy and Stability
of Numerical Algorithms, theorem 24.2). By Cauchy's inequality, each of the three transforms then
adds 7u log2(N) |x| |w| to an output. The complex product and the scaling add 4. The gain covers
tiles that overlap.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from conformance.arrays import Array, finfo
from conformance.numerics.array import Bounded
from conformance.numerics.enclosure import Enclosure, kinds_of, unknown
from conformance.numerics.rounding import FINITE, HALF_ROUNDINGS

FFT = "fft"
# The outputs of a tile along one axis, and how far the three transforms magnify an error there.
WINOGRAD = {"winograd-2": (2, 4), "winograd-4": (4, 30), "winograd-6": (6, 40)}
BUTTERFLY = 7  # roundoffs for each stage of a transform
LONGEST_TILE = 256  # a short axis may be padded to this
UNDERFLOW = 2**12  # least normal numbers, which every element is taken to be larger by
HEADROOM = 2.0**-40  # of the largest number: beyond it a transform may overflow


@dataclass(frozen=True)
class Method:
    """An output errs by `gain * (roundings + terms)` roundoffs of the planes' norms, multiplied."""

    gain: float
    roundings: int
    data_norm: float
    filter_norm: float


def method(name: str, kernel: Sequence[int], spans: Sequence[int]) -> Method:
    """`spans` are lengths at which a circular convolution does not wrap."""
    if name == FFT:
        stages = sum(math.ceil(math.log2(max(span, LONGEST_TILE))) for span in spans)
        return Method(2 ** (len(spans) / 2), 3 * BUTTERFLY * stages + 4, 2, 2)
    (tile, gain), axes = WINOGRAD[name], sum(taps > 1 for taps in kernel)
    return Method(gain**axes, axes * (2 * tile + 10), math.inf, 1)


def slack(data: Bounded, filters: Bounded, places: int, methods: Sequence[Method]) -> Bounded:
    """Zeros with the methods' error as their radius, to be added to a convolution.

    The axes are (group, image, channel, place), (group, filter, channel, tap) and, of the result,
    (group, image, filter, place). Both gradients are convolutions too, and get their own.
    """

    def zeros(a: Bounded, b: Bounded, length: int, by_tile: bool = False) -> Bounded:
        shape = (*a.shape[:2], b.shape[1], length)
        return Bounded(shape, a.arithmetic, partial(_zeros, shape, methods, by_tile), [a, b])

    def of_data(g: Bounded, y: Bounded) -> Bounded:
        return zeros(g, filters.swapaxes(1, 2), data.shape[3])

    def of_filters(g: Bounded, y: Bounded) -> Bounded:
        return zeros(data.swapaxes(1, 2), g.swapaxes(1, 2), filters.shape[3], True).swapaxes(1, 2)

    made = zeros(data, filters, places)
    made.rules = [(data, of_data), (filters, of_filters)]
    return made


def _norms(planes: Enclosure, order: float) -> Array:
    floor = UNDERFLOW * float(finfo(planes.arithmetic.real).smallest_normal)
    sizes = np.where(kinds_of(planes) == FINITE, planes.magnitude + floor, np.inf)
    return np.asarray(np.linalg.norm(sizes, order, axis=-1))


def _zeros(
    shape: tuple[int, ...],
    methods: Sequence[Method],
    by_tile: bool,
    data: Enclosure,
    filters: Enclosure,
) -> Enclosure:
    """A term is a plane of the filter that is not zero or, `by_tile`, at most an element of one."""
    how, used = data.arithmetic, filters.magnitude != 0
    terms = (used.sum(-1) if by_tile else used.any(-1)).sum(-1)[:, None]
    floor = UNDERFLOW * float(finfo(how.real).smallest_normal)
    radius, overflows = np.zeros(shape[:3], how.wide), np.zeros(shape[:3], bool)
    for each in methods:
        a, b = _norms(data, each.data_norm), _norms(filters, each.filter_norm).swapaxes(1, 2)
        relative = (each.roundings + terms) * how.unit + HALF_ROUNDINGS * how.storage
        radius = np.fmax(radius, each.gain * relative * (a @ b + terms * floor))
        overflows |= ~((a + 1) @ (b + 1) <= HEADROOM * how.working.max)
    made = Enclosure(how, np.zeros(shape, how.wide), np.where(overflows, 0, radius)[..., None])
    return unknown(made, np.broadcast_to(overflows[..., None], shape))
