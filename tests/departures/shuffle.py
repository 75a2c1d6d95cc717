"""A right kernel for pixel shuffling, its departures, and cases that show them."""

import numpy as np

from departures import bugs, cases
from departures.kernel import Kernel

OPS = ("pixel_shuffle", "pixel_unshuffle")


class Shuffle(Kernel):
    def channel_axis(self):
        return 3 if self.data_format == "NHWC" else 1

    def channel(self, plane, planes, i, j, r):
        return (plane * r + i) * r + j

    def move(self, array, to_space):
        r = self.upscale_factor if self.op == OPS[0] else self.downscale_factor
        array = np.moveaxis(array, self.channel_axis(), 1)
        n, c, h, w = array.shape
        shape = (n, c // r**2, h * r, w * r) if to_space else (n, c * r**2, h // r, w // r)
        out = np.zeros(shape, array.dtype)
        wide = out if to_space else array
        for place in np.ndindex(wide.shape):
            sample, plane, row, column = place
            channel = self.channel(plane, wide.shape[1], row % r, column % r, r)
            deep = (sample, channel, row // r, column // r)
            out[place if to_space else deep] = array[deep if to_space else place]
        return np.moveaxis(out, 1, self.channel_axis())

    def forward(self):
        return self.store(self.move(self.x, self.op == OPS[0]))

    def backward(self, dout):
        return self.move(self.load(dout), self.op != OPS[0])


class LayoutIgnored:
    def channel_axis(self):
        return 1


class OffsetMajorChannels:
    def channel(self, plane, planes, i, j, r):
        return (i * r + j) * planes + plane


class BlockTransposed:
    def channel(self, plane, planes, i, j, r):
        return super().channel(plane, planes, j, i, r)


class EmptyInputReturned:
    def forward(self):
        return super().forward() if self.x.size else self.x


UP = {"op": OPS[0], "x": [1, 8, 2, 4], "upscale_factor": 2, "grad": True}
DOWN = {"op": OPS[1], "x": [1, 8, 2, 4], "downscale_factor": 2, "grad": True}
KERNEL = Shuffle
CASES = {
    "layout-ignored": [{**case, "data_format": "NHWC"} for case in (UP, DOWN)],
    "offset-major-channels": [UP, DOWN],
    "block-transposed": [UP, DOWN],
    "empty-input-returned": [{**case, "x": [0, 4, 2, 2]} for case in (UP, DOWN)],
    **cases.storage([1, 8, 2, 4], UP),
}
BUGS = [(bugs.ChannelsReversed, UP)]
