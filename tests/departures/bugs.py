"""Bugs that no cause describes. Each changes a step of a right kernel, as a departure does."""

import numpy as np


class LastColumnUnwritten:
    def forward(self):
        y = super().forward()
        y[..., -1] = 0
        return y


class ChannelsReversed:
    def load(self, x):
        return x[:, ::-1].copy()


class FirstImageForAll:
    def load(self, x):
        return np.broadcast_to(x[:1], x.shape).copy()


class OneElementOff:
    def forward(self):
        y = super().forward()
        y.flat[y.size // 2] += 0.001
        return y


class GainTooHigh:
    def store(self, y):
        return super().store(y * 1.0005)


class GradientHalved:
    def backward(self, dout):
        return super().backward(dout) / 2


class WeightsSwapped:
    def fraction(self, c):
        return 1 - super().fraction(c)


class QuarterPixelShift:
    def coordinate(self, axis, i):
        return super().coordinate(axis, i) + 0.25


class CubicAMinusOne:
    cubic_a = -1


class BorderWraps:
    def border(self, axis, taps):
        return [(j % axis.n, w) for j, w in taps]


class WindowOneShort:
    def window(self, axis, i):
        return super().window(axis, i)[1:]


class SizeTwoTooLong:
    def scaled(self, n, scale):
        return super().scaled(n, scale) + 2


class IndicesMirrored:
    def target(self, source):
        *rest, column = super().target(source)
        return (*rest, -1 - column)
