"""Departures in the precision and the sums of a resize."""

import math

import numpy as np


class Float32Coordinates:
    def real(self, value):
        return np.float32(value)


class Float16Coordinates:
    def real(self, value):
        return np.float16(value)


class FractionDropped:
    def fraction(self, c):
        return 0


class FixedPointWeights:
    """OpenCV's coefficients for bytes."""

    def taps(self, axis, i):
        return [(j, np.rint(w * 2048) / 2048) for j, w in super().taps(axis, i)]


class CubicFromTable:
    """TensorFlow's table."""

    def fraction(self, c):
        return np.rint(super().fraction(c) * 1024) / 1024


class HalfAccumulation:
    def add(self, total, term):
        return total.astype(self.x.dtype) + term.astype(self.x.dtype)

    def resample(self, x, axes):
        if self.mode != "area":
            return super().resample(x, axes)
        y = np.zeros((*x.shape[:2], *(axis.m for axis in axes)), x.dtype)
        counts = np.zeros(y.shape[2:], int)
        for out, source, _ in self.terms(axes):
            y[(..., *out)] += x[(..., *source)]
            counts[out] += 1
        return y / counts.astype(x.dtype)


class IntegerTruncation:
    def whole(self, y):
        return np.trunc(y)


class IntegerPasses:
    def resample(self, x, axes):
        for position, axis in reversed(list(enumerate(axes, 2))):
            rows = np.moveaxis(x, position, -1)
            passed = super().resample(rows.reshape(1, -1, axis.n), [axis])
            x = np.moveaxis(self.store(passed).reshape(*rows.shape[:-1], -1), -1, position)
        return x


class IntegerWraps:
    def saturate(self, y):
        return y.astype(np.int64)


class GradientOverwrites:
    def scatter(self, total, term):
        return term


class Float32Reciprocal:
    def adjoint(self, dout, axes):
        dx = np.zeros((*dout.shape[:2], *(axis.n for axis in axes)))
        for out, source, _ in self.terms(axes):
            count = math.prod(map(len, map(self.window, axes, out)))
            dx[(..., *source)] += dout[(..., *out)] * np.reciprocal(np.float32(count))
        return dx
