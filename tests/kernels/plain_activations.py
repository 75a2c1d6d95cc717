"""Plain kernels for the activations. A gradient is `dout` times a slope."""

import math

import numpy as np

from kernels.family import Family

LAYOUTS = ("NC", "NCL", "NCHW", "NCDHW", "NLC", "NHWC", "NDHWC")
ROOT_TWO_OVER_PI = math.sqrt(2 / math.pi)


def elementwise(function, x):
    return np.vectorize(function, [np.float64])(x).astype(x.dtype)


class Activations(Family):
    family = "activations"

    # Pieces

    def clamp(self, x, low, high):
        return np.clip(x, low, high)

    def passed(self, inside, dout):
        return np.where(inside, dout, 0)

    def op_relu(self, c):
        return self.clamp(c.x, 0, np.inf)

    def op_relu_grad(self, c):
        return self.passed(c.x > 0, c.dout)

    def op_relu6(self, c):
        return self.clamp(c.x, 0, 6)

    def op_relu6_grad(self, c):
        return self.passed((c.x > 0) & (c.x < 6), c.dout)

    def leak(self, x, slope):
        return np.where(x > 0, x, x * slope)

    def leak_grad(self, x, slope, dout):
        return np.where(x > 0, dout, dout * slope)

    def op_leaky_relu(self, c):
        return self.leak(c.x, c.negative_slope)

    def op_leaky_relu_grad(self, c):
        return self.leak_grad(c.x, c.negative_slope, c.dout)

    def channel_axis(self, c):
        return 1 if c.data_format[1] == "C" else c.x.ndim - 1

    def weights(self, c):
        """With the rank of x."""
        self.require("shapes", c.weight.ndim < 2)
        shape = [1] * c.x.ndim
        if c.weight.size != 1:
            self.require("data-format", c.data_format in LAYOUTS)
            axis = self.channel_axis(c)
            self.require("shapes", c.x.ndim > 1 and c.x.shape[axis] == c.weight.size)
            shape[axis] = c.weight.size
        return c.weight.reshape(shape)

    def total(self, c, terms, axes):
        return terms.sum(axes)

    def op_prelu(self, c):
        return self.leak(c.x, self.weights(c))

    def op_prelu_grad(self, c):
        weights = self.weights(c)
        axes = tuple(axis for axis, n in enumerate(weights.shape) if n == 1)
        total = self.total(c, np.where(c.x > 0, 0, c.x * c.dout), axes)
        return {"x": self.leak_grad(c.x, weights, c.dout), "weight": total.reshape(c.weight.shape)}

    def expm1(self, x):
        return np.expm1(x)

    def op_elu(self, c):
        return np.where(c.x > 0, c.x, c.alpha * self.expm1(c.x))

    def op_elu_grad(self, c):
        return np.where(c.x > 0, c.dout, c.dout * (c.alpha * np.exp(c.x)))

    def op_hardsigmoid(self, c):
        return self.clamp(c.x * c.slope + c.offset, 0, 1)

    def op_hardsigmoid_grad(self, c):
        line = c.x * c.slope + c.offset
        return self.passed((line > 0) & (line < 1), c.dout * c.slope)

    def op_hardswish(self, c):
        return c.x * (np.clip(c.x + 3, 0, 6) / 6)

    def op_hardswish_grad(self, c):
        slope = np.clip(c.x, -3, 3) / 3 + 0.5
        return np.where(c.x >= 3, c.dout, self.passed(c.x > -3, c.dout * slope))

    # Curves

    def logistic(self, x):
        return 1 / (1 + np.exp(-x))

    def swish_slope(self, x):
        gate = self.logistic(x)
        return gate * (1 + x * (1 - gate))

    def op_silu(self, c):
        return c.x * self.logistic(c.x)

    def op_silu_grad(self, c):
        return c.dout * self.swish_slope(c.x)

    def halves(self, c):
        if c.y is not None:
            self.require("shapes", c.x.shape == c.y.shape)
            return c.x, c.y
        self.require("halves", c.x.ndim and c.x.shape[-1] % 2 == 0)
        return np.split(c.x, 2, -1)

    def op_swiglu(self, c):
        x, y = self.halves(c)
        return x * self.logistic(x) * y

    def op_swiglu_grad(self, c):
        x, y = self.halves(c)
        dx, dy = c.dout * y * self.swish_slope(x), c.dout * (x * self.logistic(x))
        return np.concatenate([dx, dy], -1) if c.y is None else {"x": dx, "y": dy}

    def by_tanh(self, c):
        self.require("approximate", c.approximate in (False, True, "none", "tanh"))
        return c.approximate in (True, "tanh")

    def erf(self, x):
        return elementwise(math.erf, x)

    def normal(self, c):
        """The distribution and its density, or their approximations."""
        x = np.clip(c.x, -40, 40)  # where the density is 0
        if not self.by_tanh(c):
            return 0.5 * (1 + self.erf(x * 0.5**0.5)), ROOT_TWO_OVER_PI / 2 * np.exp(-x * x / 2)
        t = np.tanh(ROOT_TWO_OVER_PI * x * (1 + 0.044715 * x * x))
        return 0.5 * (1 + t), ROOT_TWO_OVER_PI / 2 * (1 - t * t) * (1 + 0.134145 * x * x)

    def op_gelu(self, c):
        return c.x * self.normal(c)[0]

    def op_gelu_grad(self, c):
        below, density = self.normal(c)
        return c.dout * (below + c.x * density)

    def soft(self, x):
        return np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x)))

    def is_linear(self, c):
        return c.beta * c.x > c.threshold

    def op_softplus(self, c):
        return np.where(self.is_linear(c), c.x, self.soft(c.beta * c.x) / c.beta)

    def op_softplus_grad(self, c):
        return np.where(self.is_linear(c), c.dout, c.dout * self.logistic(c.beta * c.x))

    def op_mish(self, c):
        return c.x * np.tanh(self.soft(c.x))

    def op_mish_grad(self, c):
        gate = np.tanh(self.soft(c.x))
        return c.dout * (gate + c.x * (1 - gate * gate) * self.logistic(c.x))
