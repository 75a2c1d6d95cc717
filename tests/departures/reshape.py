"""A right reshape kernel, and its departures."""

import numpy as np

from departures.kernel import Kernel


class Reshape(Kernel):
    ShapeTensor = Shape = None
    order = "C"

    def sources(self):
        return [self.ShapeTensor, self.Shape, self.shape]

    def zero(self, position, rank):
        return self.x.shape[position] if self.x.size else 0

    def forward(self):
        asked = np.ravel(next(each for each in self.sources() if each is not None))
        shape = [n or self.zero(position, len(asked)) for position, n in enumerate(asked)]
        return self.store(self.x.reshape(shape, order=self.order))

    def backward(self, dout):
        return self.load(dout).reshape(self.x.shape, order=self.order)


class ColumnMajor:
    order = "F"


class ZeroCopiesWhenEmpty:
    def zero(self, position, rank):
        return self.x.shape[position]


class ZeroCountsFromRight:
    def zero(self, position, rank):
        return self.x.shape[position - rank]


class GradientKeepsShape:
    def backward(self, dout):
        return self.load(dout)


class ShapeTensorIgnored:
    def sources(self):
        return [self.Shape, self.shape]


class ShapeInputIgnored:
    def sources(self):
        return [self.ShapeTensor, self.shape]
