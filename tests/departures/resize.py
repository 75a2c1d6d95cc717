"""A right resizing kernel that visits one output pixel at a time, as CPU kernels do."""

import itertools
import math
from collections import namedtuple

import numpy as np

from departures.kernel import Kernel

Axis = namedtuple("Axis", "n m scale")  # input length, output length, the scale if one counts


def keys(t, a):
    t = abs(t)
    if t <= 1:
        return ((a + 2) * t - (a + 3)) * t * t + 1
    return ((a * t - 5 * a) * t + 8 * a) * t - 4 * a if t < 2 else 0 * t


def normalised(taps):
    total = sum(w for _, w in taps)
    return [(j, w / total) for j, w in taps]


class Resize(Kernel):
    recompute_scale_factor = antialias = False
    cubic_a, antialias_a = -0.75, -0.5
    sources = ("SizeTensor", "OutSize", "Scale", "scale")

    def __init__(self, op, **arguments):
        super().__init__(op, **arguments)
        self.rank = self.x.ndim - 2
        self.work = np.float64 if self.x.itemsize == 8 else np.float32
        if op != "interpolate":
            self.mode, self.data_format = op.split("_")[1], self.data_layout
            self.size, self.scale_factor = self.first_source()

    # Shapes

    def first_source(self):
        for name in self.sources:
            if (value := getattr(self, name)) is not None:
                return (value, None) if "Size" in name else (None, value)
        return [self.out_d, self.out_h, self.out_w][-self.rank :], None

    def channel_axis(self):
        return -1 if (self.data_format or "").endswith("C") else 1

    def lengths(self):
        return np.moveaxis(self.x, self.channel_axis(), 1).shape[2:]

    def per_axis(self, value):
        return np.broadcast_to(np.ravel(value), self.rank).tolist()

    def scaled(self, n, scale):
        return math.floor(n * scale)

    def axes(self):
        if self.size is not None:
            sizes, scales = self.per_axis(self.size), [None] * self.rank
        else:
            scales = self.per_axis(self.scale_factor)
            sizes = map(self.scaled, self.lengths(), scales)
        return list(map(Axis, self.lengths(), sizes, scales))

    # Coordinates

    def real(self, value):
        return self.work(value)

    def ratio(self, axis):
        if self.align_corners:
            return self.real((axis.n - 1) / (axis.m - 1) if axis.m > 1 else 0)
        if axis.scale and not self.recompute_scale_factor:
            return self.real(1 / axis.scale)
        return self.real(axis.n / axis.m)

    def centred(self):
        if self.mode == "nearest" or self.align_corners:
            return False
        return self.mode == "bicubic" or self.align_mode == 0

    def coordinate(self, axis, i):
        shift = self.real(0.5 if self.centred() else 0)
        return self.ratio(axis) * (self.real(i) + shift) - shift

    # Taps: the (index, weight) pairs of output `i` along one axis

    def taps(self, axis, i):
        if self.mode == "area":
            return normalised(self.window(axis, i))
        if self.antialias:
            return self.filter_border(axis, self.filter(axis, i))
        c = self.work(self.coordinate(axis, i))
        if self.mode == "nearest":
            return self.border(axis, [(self.nearest(c), 1)])
        return self.border(axis, (self.cubic if self.mode == "bicubic" else self.linear)(axis, c))

    def nearest(self, c):
        return math.floor(c + 0.5 if self.align_corners else c)

    def fraction(self, c):
        return c - np.floor(c)

    def linear(self, axis, c):
        j, t = math.floor(c), self.fraction(c)
        return [(j, 1 - t), (j + 1, t)]

    def cubic(self, axis, c):
        j, t = math.floor(c), self.fraction(c)
        return [(j + k, keys(t - k, self.cubic_a)) for k in (-1, 0, 1, 2)]

    def border(self, axis, taps):
        return [(min(max(j, 0), axis.n - 1), w) for j, w in taps]

    def window(self, axis, i):
        return [(j, 1) for j in range(i * axis.n // axis.m, -(-(i + 1) * axis.n // axis.m))]

    def filter_width(self, axis):
        return max(float(self.ratio(axis)), 1)

    def filter(self, axis, i):
        ratio, cubic = float(self.ratio(axis)), self.mode == "bicubic"
        centre, width = ratio * (i + 0.5), self.filter_width(axis)
        reach = width * (2 if cubic else 1)
        span = range(math.floor(centre - reach + 0.5), math.floor(centre + reach + 0.5))
        offsets = {j: abs(j + 0.5 - centre) / width for j in span}
        return [(j, keys(t, self.antialias_a) if cubic else 1 - t) for j, t in offsets.items()]

    def filter_border(self, axis, taps):
        return normalised([(j, w) for j, w in taps if 0 <= j < axis.n])

    # Sums

    def terms(self, axes):
        """(output position, input position, weight), in row-major order."""
        tables = [[self.taps(axis, i) for i in range(axis.m)] for axis in axes]
        for out in np.ndindex(*(axis.m for axis in axes)):
            for taps in itertools.product(*map(list.__getitem__, tables, out)):
                source, weights = zip(*taps, strict=True)
                yield out, source, self.work(math.prod(weights))

    def read(self, x, source):
        return x[(..., *source)]

    def add(self, total, term):
        return total + term

    def resample(self, x, axes):
        copies = self.mode == "nearest"
        y = np.zeros((*x.shape[:2], *(axis.m for axis in axes)), x.dtype if copies else self.work)
        for out, source, weight in self.terms(axes):
            at, value = (..., *out), self.read(x, source)
            y[at] = value if copies else self.add(y[at], weight * value.astype(self.work))
        return y

    def scatter(self, total, term):
        return self.add(total, term)

    def adjoint(self, dout, axes):
        dx = np.zeros((*dout.shape[:2], *(axis.n for axis in axes)), self.work)
        for out, source, weight in self.terms(axes):
            at = (..., *source)
            dx[at] = self.scatter(dx[at], weight * dout[(..., *out)].astype(self.work))
        return dx

    def store(self, y):
        if y.dtype.kind == "f" and self.x.dtype.kind in "iu":
            y = self.saturate(self.whole(y))
        return super().store(y)

    def whole(self, y):
        return np.floor(y + 0.5)

    def saturate(self, y):
        return np.clip(y, np.iinfo(self.x.dtype).min, np.iinfo(self.x.dtype).max)

    def forward(self):
        y = self.resample(np.moveaxis(self.x, self.channel_axis(), 1), self.axes())
        return self.store(np.moveaxis(y, 1, self.channel_axis()))

    def backward(self, dout):
        dx = self.adjoint(np.moveaxis(self.load(dout), self.channel_axis(), 1), self.axes())
        return np.moveaxis(dx, 1, self.channel_axis()).astype(self.x.dtype)
