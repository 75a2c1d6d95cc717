"""Small random graphs of the operators that optimisers fuse.

Most lengths of a graph are equal, so that a rewrite which takes the wrong axis still fits.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from conformance.ops.operator import Draft
from conformance.values import GRAPH

Shape = list[int]
Drawn = tuple[Draft, Shape]  # a node without its name, and the shape of its output
NUMBERS = (0, 1, 1, -1, 2, 0.5, -0.25, 3, 6)
ACTIVATIONS: tuple[Draft, ...] = (
    *({"op": op} for op in ("relu", "relu", "relu", "relu6", "sigmoid", "tanh", "abs")),
    *({"op": op} for op in ("gelu", "silu", "hardswish", "hardsigmoid")),
    {"op": "gelu", "approximate": True},
    {"op": "hardsigmoid", "slope": 0.25, "offset": 0.4},
    {"op": "leaky_relu", "negative_slope": 0.2},
    {"op": "leaky_relu", "negative_slope": 2},
    {"op": "clip", "min": 0, "max": 6},
    {"op": "clip", "min": -0.5, "max": 0.25},
)


@dataclass
class _Growing:
    """A graph so far. Each method draws a node that reads a tensor of this shape as `x`."""

    rng: Random
    inputs: dict[str, Shape]
    made: dict[str, Shape] = field(default_factory=dict)

    def _operand(self, shape: Shape) -> str | Shape:
        """A constant, a new input, or a second reading of an earlier tensor."""
        earlier = [name for name, each in (self.inputs | self.made).items() if each == shape]
        if earlier and self.rng.random() < 0.5:
            return self.rng.choice(earlier)
        if shape and self.rng.random() < 0.3:
            self.inputs[name := f"x{len(self.inputs)}"] = shape
            return name
        return shape

    def _maybe(self, **keys: object) -> Draft:
        return {key: value for key, value in keys.items() if self.rng.random() < 0.5}

    def conv(self, shape: Shape) -> Drawn:
        rng, (batch, channels, *plane) = self.rng, shape
        kernel, groups = rng.choice((1, 3)), rng.choice((1, 1, channels))
        padding = rng.choice((0, 1)) if min(plane) >= kernel else 1
        turned = padding < kernel and rng.random() < 0.2
        growth = kernel - 1 - 2 * padding
        node = {
            "op": "conv2d_transpose" if turned else "conv2d",
            "weight": [channels, channels // groups, kernel, kernel],
            **self._maybe(bias=[channels]),
            "padding": padding,
            "groups": groups,
        }
        return node, [batch, channels, *(n + growth if turned else n - growth for n in plane)]

    def pad(self, shape: Shape) -> Drawn:
        left, right, top, bottom = pad = [self.rng.choice((0, 1, 1)) for _ in range(4)]
        how = self.rng.choice(({}, {}, {}, {"value": 0.5}, {"mode": "replicate"}))
        plane = [shape[2] + top + bottom, shape[3] + left + right]
        return {"op": "pad", "pad": pad, **how}, [*shape[:2], *plane]

    def pool(self, shape: Shape) -> Drawn:
        kernel, stride = min(self.rng.choice((2, 3)), *shape[2:]), self.rng.choice((1, 2))
        padding = self.rng.randint(0, kernel // 2)
        node = self.rng.choice(
            ({"op": "max_pool2d"}, {"op": "avg_pool2d", **self._maybe(exclusive=False)})
        )
        plane = [(n + 2 * padding - kernel) // stride + 1 for n in shape[2:]]
        window = {"kernel_size": kernel, "stride": stride, "padding": padding}
        return node | window, [*shape[:2], *plane]

    def batch_norm(self, shape: Shape) -> Drawn:
        node: Draft = {key: [shape[1]] for key in ("running_mean", "weight", "bias")}
        variance = {"shape": [shape[1]], "fill": "positive"}
        return {"op": "batch_norm", **node, "running_var": variance, "epsilon": 5e-4}, shape

    def layer_norm(self, shape: Shape) -> Drawn:
        normed = shape[-self.rng.choice((1, 1, 2)) :]
        affine = {key: [math.prod(normed)] for key in ("weight", "bias")}
        return {"op": "layer_norm", "normalized_shape": normed, **affine, "epsilon": 5e-4}, shape

    def activation(self, shape: Shape) -> Drawn:
        return self.rng.choice(ACTIVATIONS), shape

    def scale(self, shape: Shape) -> Drawn:
        shift = self._maybe(bias=self.rng.choice(NUMBERS), bias_after_scale=False)
        return {"op": "scale", "scale": self.rng.choice(NUMBERS[1:]), **shift}, shape

    def binary(self, shape: Shape) -> Drawn:
        rng, axis = self.rng, self.rng.choice((1, self.rng.randrange(len(shape))))
        along = [n if place == axis else 1 for place, n in enumerate(shape)]
        other = rng.choice((shape, shape, along, along[axis:], shape[-1:], [1], []))
        op = rng.choice(("add", "add", "add", "multiply", "multiply", "subtract", "maximum"))
        if math.prod(other) == 1:
            number = {"shape": other, "fill": rng.choice(NUMBERS[1:])}
            return {"op": rng.choice((op, op, "divide")), "y": number}, shape
        return {"op": op, rng.choice("yyx"): self._operand(other)}, shape

    def matmul(self, shape: Shape) -> Drawn:
        flags = {key: True for key in ("transpose_x", "transpose_y") if self.rng.random() < 0.25}
        rows, inner = shape[:-3:-1] if "transpose_x" in flags else shape[-2:]
        other = self._operand([*self.rng.choice(([], shape[:-2])), inner, inner])
        return {"op": "matmul", "y": other, **flags}, [*shape[:-2], rows, inner]

    def linear(self, shape: Shape) -> Drawn:
        return {"op": "linear", "weight": shape[-1:] * 2, "bias": shape[-1:]}, shape

    def transpose(self, shape: Shape) -> Drawn:
        axes = list(range(len(shape)))
        perm = self.rng.choice(([*axes[:-2], *axes[:-3:-1]], self.rng.sample(axes, len(axes))))
        return {"op": "transpose", "perm": perm}, [shape[axis] for axis in perm]

    def reshape(self, shape: Shape) -> Drawn:
        place = self.rng.randrange(len(shape) - 1)
        merged = [*shape[:place], shape[place] * shape[place + 1], *shape[place + 2 :]]
        options = [shape[::-1], merged, [*shape[:place], 1, *shape[place:]]]
        new = self.rng.choice([each for each in options if 2 <= len(each) <= 4])
        return {"op": "reshape", "shape": new}, new

    def softmax(self, shape: Shape) -> Drawn:
        return {"op": "softmax", "axis": self.rng.choice((-1, -1, 1, -2))}, shape

    def mean(self, shape: Shape) -> Drawn:
        axis = self.rng.randrange(1, len(shape))
        node = {"op": self.rng.choice(("mean", "sum")), "axis": axis, "keepdim": True}
        return node, [*shape[:axis], 1, *shape[axis + 1 :]]

    def concat(self, shape: Shape) -> Drawn:
        axis = self.rng.choice((1, len(shape) - 1))
        node = {"op": "concat", "x": [self._operand(shape)], "axis": axis}
        return node, [*shape[:axis], 2 * shape[axis], *shape[axis + 1 :]]


# For each kind of node, those that are fused with it when they follow. The first is for the start.
FOLLOWERS = {
    "": "conv conv conv matmul matmul linear pad pad transpose binary scale",
    "conv": "batch_norm binary binary activation activation scale conv",
    "pad": "conv pool pool",
    "pool": "conv activation scale",
    "batch_norm": "activation binary scale",
    "layer_norm": "linear binary activation",
    "activation": "binary activation scale conv pool",
    "scale": "scale matmul activation binary conv softmax",
    "binary": "activation binary scale layer_norm conv softmax",
    "matmul": "binary binary scale activation transpose",
    "linear": "activation binary scale reshape batch_norm",
    "transpose": "matmul matmul transpose reshape softmax mean",
    "reshape": "transpose matmul linear reshape",
    "softmax": "matmul transpose",
    "mean": "binary reshape",
    "concat": "activation conv",
}
OF_IMAGES = ("conv", "pad", "pool")


def random_graph(rng: Random) -> Draft:
    """Mostly a chain. A node may also read an earlier tensor, and an inner one may be an output."""
    kind, length = rng.choice(FOLLOWERS[""].split()), rng.choice((2, 3, 4, 4, 8))
    rank = 4 if kind in OF_IMAGES else rng.randint(2, 4)
    shape = [rng.choice((1, 2, length)), *[length] * (rank - 1)]
    graph, last, nodes = _Growing(rng, {"x0": shape}), "x0", []
    for number in range(rng.randint(2, 6)):
        draw: Callable[[Shape], Drawn] = getattr(graph, kind)
        node, shape = draw(shape)
        nodes.append({"name": f"n{number}", **_reading(node, last)})
        graph.made[last := f"n{number}"] = shape
        kinds = FOLLOWERS[kind].split() if rng.random() < 0.8 else [*filter(None, FOLLOWERS)]
        kind = rng.choice([each for each in kinds if len(shape) == 4 or each not in OF_IMAGES])
    draft: Draft = {"op": GRAPH, "inputs": graph.inputs, "nodes": nodes}
    if rng.random() < 0.15:
        draft["outputs"] = [last, rng.choice(nodes[:-1])["name"]]
    if rng.random() < 0.3:  # optimisers have other passes for older files
        draft["saved_as"] = {"format": "pdmodel", "opset": 17}
    return draft


def _reading(node: Draft, tensor: str) -> Draft:
    """With the tensor in the place that the node has left for it."""
    if node["op"] == "concat":
        return node | {"x": [tensor, *node["x"]]}
    return {"op": node["op"], "y" if "x" in node else "x": tensor, **node}
