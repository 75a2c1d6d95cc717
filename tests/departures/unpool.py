"""A right unpooling kernel, and its departures."""

import numpy as np

from departures.kernel import Kernel


class Unpool(Kernel):
    def step(self):
        return self.kernel_size if self.stride is None else self.stride

    def margin(self):
        return 2 * np.array(self.padding)

    def default_size(self):
        lengths = np.array(self.x.shape[2:])
        return tuple((lengths - 1) * self.step() + self.kernel_size - self.margin())

    def size(self):
        return tuple(
            self.output_size[2 - self.x.ndim :] if self.output_size else self.default_size()
        )

    def target(self, source):
        """The place in the output of the input's element at `source`."""
        return (*source[:2], *np.unravel_index(self.indices[source], self.size()))

    def merge(self, old, new):
        return new

    def forward(self):
        y = np.zeros((*self.x.shape[:2], *self.size()), self.x.dtype)
        for source in np.ndindex(self.x.shape):
            target = self.target(source)
            y[target] = self.merge(y[target], self.x[source])
        return self.store(y)

    def backward(self, dout):
        dout, dx = self.load(dout), np.zeros_like(self.x)
        for source in np.ndindex(dx.shape):
            dx[source] = dout[self.target(source)]
        return dx


class PaddingIgnored:
    def margin(self):
        return 0


class PaddingCountedOnce:
    def margin(self):
        return np.array(self.padding)


class StrideIgnored:
    def step(self):
        return self.kernel_size


class OutputSizeIgnored:
    def size(self):
        return self.default_size()


class IndicesInDefaultShape:
    def target(self, source):
        return (*source[:2], *np.unravel_index(self.indices[source], self.default_size()))


class IndicesSpanTensor:
    def target(self, source):
        return np.unravel_index(self.indices[source], (*self.x.shape[:2], *self.size()))


class IndicesColumnMajor:
    def target(self, source):
        return (*source[:2], *np.unravel_index(self.indices[source], self.size(), order="F"))


class DuplicatesSummed:
    def merge(self, old, new):
        return old + new


class GradientToLastDuplicate:
    def backward(self, dout):
        dx = np.zeros_like(self.x)
        winners = {self.target(source): source for source in np.ndindex(dx.shape)}
        for target, source in winners.items():
            dx[source] = dout[target]
        return dx
