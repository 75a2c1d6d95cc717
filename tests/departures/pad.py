"""A right kernel for pad, its departures, and cases that show them."""

import numpy as np

from departures import bugs, cases
from departures.kernel import Kernel

OPS = ("pad",)


class Pad(Kernel):
    def pairs(self):
        return list(zip(self.pad[::2], self.pad[1::2], strict=True))

    def channels_last(self):
        return self.data_format in ("NLC", "NHWC", "NDHWC")

    def axes(self):
        rank, count = self.x.ndim, len(self.pad) // 2
        if count == rank and self.pad_from_left_axis:
            return list(range(rank))
        last = rank - 1 - (count == rank - 2 and self.channels_last())
        return list(range(last, last - count, -1))

    def widths(self):
        stated = dict(zip(self.axes(), self.pairs(), strict=True))
        return [stated.get(axis, (0, 0)) for axis in range(self.x.ndim)]

    def beyond(self, i, n):
        """The index that a place outside the axis copies, or None."""
        mirrored = -i if i < 0 else 2 * n - 2 - i
        return {"reflect": mirrored, "replicate": 0 if i < 0 else n - 1, "circular": i % n}.get(
            self.mode
        )

    def sources(self):
        """By axis, what each output copies."""
        return [
            [i if 0 <= i < n else self.beyond(i, n) for i in range(-before, n + after)]
            for n, (before, after) in zip(self.x.shape, self.widths(), strict=True)
        ]

    def copies(self):
        sources = self.sources()
        for target in np.ndindex(*map(len, sources)):
            if None not in (
                source := tuple(each[i] for each, i in zip(sources, target, strict=True))
            ):
                yield target, source

    def filled(self, shape):
        return np.full(shape, self.value, self.x.dtype)

    def forward(self):
        y = self.filled(tuple(map(len, self.sources())))
        for target, source in self.copies():
            y[target] = self.x[source]
        return self.store(y)

    def sum_type(self):
        return np.float64

    def terms(self):
        return self.copies()

    def backward(self, dout):
        dout, dx = self.load(dout), np.zeros(self.x.shape, self.sum_type())
        for target, source in self.terms():
            dx[source] += dout[target]
        return dx.astype(self.x.dtype)


class LayoutIgnored:
    def channels_last(self):
        return False


class PadAxesReversed:
    def axes(self):
        return super().axes()[::-1]


class StartsThenEnds:
    def pairs(self):
        return list(zip(*np.reshape(self.pad, (2, -1)), strict=True))


class PairsReadAsSpatial:
    def widths(self):
        first, second, *rest = super().widths()
        return [second, first, *rest][::-1]


class SidesSwapped:
    def pairs(self):
        return [pair[::-1] for pair in super().pairs()]


class NegativePadIgnored:
    def pairs(self):
        return np.maximum(super().pairs(), 0).tolist()


class PadsWithConstant:
    def beyond(self, i, n):
        return None


class PadsWithEdge:
    def beyond(self, i, n):
        return min(max(i, 0), n - 1)


class ReflectRepeatsEdge:
    def beyond(self, i, n):
        return -1 - i if i < 0 else 2 * n - 1 - i


class ValueIgnored:
    def filled(self, shape):
        return np.zeros(shape, self.x.dtype)


class ValueInFloat32:
    def filled(self, shape):
        return np.full(shape, self.value, np.float32).astype(self.x.dtype)


class ValueSetBytewise:
    def filled(self, shape):
        y = np.empty(shape, self.x.dtype)
        y.view(np.int8).fill(int(self.value))
        return y


class GradientSkipsPadding:
    def terms(self):
        starts = [before for before, _ in self.widths()]
        return [(t, s) for t, s in self.copies() if tuple(np.subtract(t, starts)) == s]


class HalfAccumulation:
    def sum_type(self):
        return self.x.dtype


def pad(mode="constant", **rest):
    return {"op": "pad", "x": [1, 2, 4, 5], "pad": [1, 3, 2, 0], "mode": mode, "grad": True, **rest}


KERNEL = Pad
CASES = {
    "layout-ignored": [pad(data_format="NHWC"), pad("replicate", data_format="NHWC")],
    "pad-axes-reversed": [pad(), pad("reflect"), pad(x=[3, 4])],
    "starts-then-ends": [pad(), pad("circular")],
    "pairs-read-as-spatial": [pad(pad=[0, 1, 0, 0, 2, 1, 1, 3])],
    "sides-swapped": [pad(), pad("reflect")],
    "negative-pad-ignored": [pad(pad=[-1, 2, 0, -2])],
    "pads-with-constant": [pad("reflect"), pad("replicate", value=2)],
    "pads-with-edge": [pad("reflect"), pad("circular")],
    "reflect-repeats-edge": [pad("reflect")],
    "value-ignored": [pad(value=1.5)],
    "value-in-float32": [pad(value=0.1, dtype="float64"), pad(value=2**24 + 1, dtype="int32")],
    "value-set-bytewise": [pad(value=1.5), pad(value=-2)],
    "gradient-skips-padding": [pad("reflect"), pad("circular")],
    "half-accumulation": [
        pad("replicate", x=[1, 1, 1], pad=[0, 300], dtype="bfloat16", dout={"fill": "ones"})
    ],
    **cases.storage([1, 2, 4, 5], pad()),
}
BUGS = [(bugs.LastColumnUnwritten, pad("reflect")), (bugs.GradientHalved, pad("replicate"))]
