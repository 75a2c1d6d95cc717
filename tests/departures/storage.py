"""Departures in how elements are read and written, which any operator can have."""

import numpy as np


class StridesIgnored:
    def load(self, x):
        packed = np.empty(x.shape, x.dtype).strides
        return np.lib.stride_tricks.as_strided(x, strides=packed).copy()


class IntegersThroughFloat:
    def load(self, x):
        return x.astype(np.float32 if x.itemsize == 4 else np.float64).astype(x.dtype)


class SubnormalsFlushed:
    def load(self, x):
        return np.where(np.abs(x) < np.finfo(x.dtype).tiny, np.copysign(0, x), x)


class NegativeZeroLost:
    def store(self, y):
        return np.zeros(y.shape, self.x.dtype) + super().store(y)


class NarrowedTo32Bits:
    def __init__(self, op, **arguments):
        name = "X" if op.startswith("op_") else "x"
        self.wide = arguments[name].dtype
        narrow = arguments[name].astype(np.float32 if self.wide.kind == "f" else np.int32)
        super().__init__(op, **{**arguments, name: narrow})

    def forward(self):
        return super().forward().astype(self.wide)
