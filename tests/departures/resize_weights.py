"""Departures in which pixels a resize weighs, and by how much."""

import math

import numpy as np

from departures.resize import normalised


class AntialiasIgnored:
    def taps(self, axis, i):
        self.antialias = False
        return super().taps(axis, i)


class AntialiasAlways:
    def taps(self, axis, i):
        self.antialias = True
        return super().taps(axis, i)


class CubicAMinusHalf:
    cubic_a = -0.5


class CubicAMinusThreeQuarters:
    antialias_a = -0.75


class RunsPastTheEnd:
    def border(self, axis, taps):
        return [(max(j, 0), w) for j, w in taps]

    def read(self, x, source):
        memory = np.append(x, np.full(x.size, 123, x.dtype))
        planes = np.arange(x.size).reshape(x.shape)[(..., *[0] * self.rank)]
        return memory[planes + np.dot(source, x.strides[2:]) // x.itemsize]


class BorderZero:
    def border(self, axis, taps):
        return [(j, w) for j, w in taps if 0 <= j < axis.n]


class BorderReflects:
    def border(self, axis, taps):
        last = axis.n - 1
        return [(last - abs(last - abs(j)), w) for j, w in taps]


class BorderRepeats:
    def filter_border(self, axis, taps):
        return self.border(axis, normalised(taps))


class BorderRenormalised:
    """ONNX's exclude_outside."""

    def border(self, axis, taps):
        return normalised([(j, w) for j, w in taps if 0 <= j < axis.n])


class BorderExtrapolates:
    def linear(self, axis, c):
        j = int(np.clip(np.floor(c), 0, axis.n - 2))
        return [(j, j + 1 - c), (j + 1, c - j)]


class CubicCoordinateClamped:
    def cubic(self, axis, c):
        return super().cubic(axis, np.clip(c, 0, axis.n - 1))


class AreaFractional:
    """OpenCV's INTER_AREA, when it shrinks."""

    def window(self, axis, i):
        start, end = i * axis.n / axis.m, (i + 1) * axis.n / axis.m
        return [(j, min(j + 1, end) - max(j, start)) for j, _ in super().window(axis, i)]


class AreaBoxFilter:
    """Pillow's BOX."""

    def window(self, axis, i):
        ratio = axis.n / axis.m
        centre, reach = (i + 0.5) * ratio, max(ratio, 1) / 2
        return [(j, 1) for j in range(axis.n) if -reach < j + 0.5 - centre <= reach]


class AreaFloorsEnd:
    def window(self, axis, i):
        start, end = i * axis.n // axis.m, (i + 1) * axis.n // axis.m
        return [(j, 1) for j in range(start, max(end, start + 1))]


class AreaEndInFloat32:
    def window(self, axis, i):
        end = int(np.ceil(np.float32((i + 1) * axis.n) / np.float32(axis.m)))
        return [(j, 1) for j in range(i * axis.n // axis.m, min(end, axis.n))]


class AreaTwoTaps:
    """OpenCV's INTER_AREA, when it enlarges."""

    def window(self, axis, i):
        if all(each.m <= each.n for each in self.axes()):
            return super().window(axis, i)
        j = i * axis.n // axis.m
        overlap = min(((j + 1) * axis.m - i * axis.n) / axis.n, 1)
        return self.border(axis, [(j, overlap), (j + 1, 1 - overlap)])


class FilterWidthFromSizes:
    def filter_width(self, axis):
        return max(axis.n / axis.m, 1)


class FirstRowRepeated:
    def forward(self):
        y = super().forward()
        return y[:, :, [0] * y.shape[2]] if y.shape[3] == 1 else y


class AreaEvenSteps:
    """An ordinary average pooling, as paddle2onnx writes it."""

    def window(self, axis, i):
        stride = axis.n // axis.m
        return [(i * stride + k, 1) for k in range(axis.n - (axis.m - 1) * stride)]


class AreaIndexOverflows:
    def window(self, axis, i):
        start, end = (np.float32((k * axis.n + 2**31) % 2**32 - 2**31) for k in (i, i + 1))
        span = range(math.floor(start / np.float32(axis.m)), math.ceil(end / np.float32(axis.m)))
        return [(j % axis.n, 1) for j in span] or [(0, 1)]
