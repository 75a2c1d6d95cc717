"""Plain kernels for the functions of one input, and for clip, scale and cast."""

import math

import numpy as np

from kernels.family import Family

TYPES = ("float16", "bfloat16", "float32", "float64", "complex64", "complex128")
TYPES += ("bool", "uint8", "int8", "int16", "int32", "int64")
KEEP_INTEGERS = ("abs", "neg", "square", "sign")


def erf(x):
    return np.vectorize(math.erf, [x.dtype])(x)


# Each with its gradient, from the input, the result and dout.
FUNCTIONS = {
    "abs": (np.abs, lambda x, y, g: g * np.sign(x)),
    "neg": (np.negative, lambda x, y, g: -g),
    "square": (np.square, lambda x, y, g: 2 * g * np.conj(x)),
    "reciprocal": (np.reciprocal, lambda x, y, g: -g * y * y),
    "sqrt": (np.sqrt, lambda x, y, g: 0.5 * g / y),
    "rsqrt": (lambda x: 1 / np.sqrt(x), lambda x, y, g: -0.5 * g * y * y * y),
    "exp": (np.exp, lambda x, y, g: g * y),
    "expm1": (np.expm1, lambda x, y, g: g * np.exp(x)),
    "log": (np.log, lambda x, y, g: g / x),
    "log2": (np.log2, lambda x, y, g: g / (x * math.log(2))),
    "log10": (np.log10, lambda x, y, g: g / (x * math.log(10))),
    "log1p": (np.log1p, lambda x, y, g: g / (1 + x)),
    "sin": (np.sin, lambda x, y, g: g * np.cos(x)),
    "cos": (np.cos, lambda x, y, g: -g * np.sin(x)),
    "tanh": (np.tanh, lambda x, y, g: g * (1 - y * y)),
    "erf": (erf, lambda x, y, g: g * 2 / math.sqrt(math.pi) * np.exp(-x * x)),
    "floor": (np.floor, lambda x, y, g: np.zeros_like(x)),
    "ceil": (np.ceil, lambda x, y, g: np.zeros_like(x)),
    "sign": (np.sign, lambda x, y, g: np.zeros_like(x)),
}
TESTS = {
    "isnan": np.isnan,
    "isinf": np.isinf,
    "isfinite": np.isfinite,
    "logical_not": np.logical_not,
    "bitwise_not": np.invert,
}
ACTIVATIONS = {
    None: (lambda x: x, lambda y: 1),
    "relu": (lambda x: np.maximum(x, 0), lambda y: y > 0),
    "sigmoid": (lambda x: 1 / (1 + np.exp(-x)), lambda y: y * (1 - y)),
    "tanh": (np.tanh, lambda y: 1 - y * y),
}


def _steps(name, function, gradient=None):
    """`f_NAME(x)` computes, and `d_NAME(x, y, g)` gives the gradient."""

    def forward(k, c):
        promotes = gradient and name not in KEEP_INTEGERS and c.x.dtype.kind in "iu"
        return getattr(k, f"f_{name}")(k.promoted(c.x) if promotes else c.x)

    def backward(k, c):
        return getattr(k, f"d_{name}")(c.x, forward(k, c), c.dout)

    steps = {f"f_{name}": lambda k, x: function(x), f"op_{name}": forward}
    if gradient:
        steps |= {f"d_{name}": lambda k, *arrays: gradient(*arrays), f"op_{name}_grad": backward}
    return steps


_STEPS = [_steps(name, *pair) for name, pair in FUNCTIONS.items()]
_STEPS += [_steps(name, function) for name, function in TESTS.items()]
Tabled = type("Tabled", (Family,), {name: step for each in _STEPS for name, step in each.items()})


class Unary(Tabled):
    family = "unary"

    def read_params(self, params):
        def number(name, value):
            is_tensor = name in ("min", "max", "scale") and isinstance(value, np.ndarray)
            return self.number(value) if is_tensor else value

        return {name: number(name, value) for name, value in params.items()}

    def number(self, tensor):
        return tensor.item()

    def promoted(self, x):
        return x.astype(np.float32)

    # Rounding

    def nearest(self, x):
        return np.rint(x)

    def op_round(self, c):
        if c.x.dtype.kind in "iu":
            wrapped = np.vectorize(lambda n: round(int(n), c.decimals) % 2**64, [np.uint64])(c.x)
            return wrapped.astype(c.x.dtype)
        power = np.float64(10) ** abs(c.decimals)
        power = power.astype(c.x.real.dtype)
        if c.decimals < 0:
            return self.nearest(c.x / power) * power
        return self.nearest(c.x * power) / power

    def op_round_grad(self, c):
        return np.zeros_like(c.x)

    # Clipping

    def bounds(self, c, dtype):
        if dtype.kind == "f":
            return -np.inf if c.min is None else c.min, np.inf if c.max is None else c.max
        ends = np.iinfo(dtype)
        low = ends.min if c.min is None else max(c.min, ends.min)
        return low, ends.max if c.max is None else min(c.max, ends.max)

    def clamp(self, x, low, high):
        return np.minimum(np.maximum(x, low), high)

    def op_clip(self, c):
        fractional = c.x.dtype.kind in "iu" and float in (type(c.min), type(c.max))
        x = self.promoted(c.x) if fractional else c.x
        return self.clamp(x, *self.bounds(c, x.dtype))

    def op_clip_grad(self, c):
        low, high = self.bounds(c, c.x.dtype)
        return np.where((c.x >= low) & (c.x <= high), c.dout, 0)

    # Scaling

    def factors(self, c):
        return (int(c.scale), int(c.bias)) if c.x.dtype.kind in "iu" else (c.scale, c.bias)

    def affine(self, c, scale, bias):
        return c.x * scale + bias if c.bias_after_scale else (c.x + bias) * scale

    def activated(self, act, x):
        return ACTIVATIONS[act][0](x)

    def op_scale(self, c):
        return self.activated(c.act, self.affine(c, *self.factors(c)))

    def op_scale_grad(self, c):
        return c.dout * ACTIVATIONS[c.act][1](self.op_scale(c)) * self.factors(c)[0]

    # Casting

    def convert(self, x, dtype):
        return (x if dtype.kind in "bc" else x.real).astype(dtype)

    def op_cast(self, c):
        self.require("dtype", c.dtype in TYPES)
        c.type = np.dtype(c.dtype)
        return self.convert(c.x, c.type)

    def op_cast_grad(self, c):
        c.type = c.types[0]
        return self.convert(c.dout, c.type)
