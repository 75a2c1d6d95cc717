"""max_unpool1d, max_unpool2d and max_unpool3d: scatter each value to its index."""

import math
import random
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from conformance.arrays import FLOATS, Array, is_float, roundoff
from conformance.ops import drafts, storage
from conformance.ops.allowed import Allowed, Exact, Index, Interval, Scattered, wider
from conformance.ops.arguments import per_axis, plain
from conformance.ops.operator import (
    Call,
    Cause,
    Draft,
    Invalid,
    Operator,
    Param,
    Resolved,
    Slot,
    Unjudged,
    require,
)
from conformance.seeded import words

LAYOUTS = {1: "NCL", 2: "NCHW", 3: "NCDHW"}
WINDOW = ("kernel_size", "stride", "padding")

RULES = {
    "rank": "the input's rank does not fit the operator",
    "data-format": "data_format is not the channels-first one",
    "window-length": "kernel_size, stride or padding has the wrong length",
    "output-size-length": "output_size is neither the spatial shape nor the whole shape",
    "output-size-range": "output_size is a stride or more away from the default",
    "output-empty": "an output length is not positive",
    "indices-shape": "indices do not have the shape of x",
    "indices-dtype": "indices are neither int32 nor int64",
    "index-negative": "an index is below 0",
    "index-past-end": "an index is past the end of its channel",
}


def _padded(call: Call) -> bool:
    return bool(np.any(plain(call["padding"])))


def _sized(call: Call) -> bool:
    return call["output_size"] is not None


def _repeats(call: Call) -> bool:
    indices = call["indices"]
    channels = indices.reshape(math.prod(indices.shape[:2]), math.prod(indices.shape[2:]))
    return bool((np.diff(np.sort(channels)) == 0).any())


CAUSES = (
    Cause("padding-ignored", "leaves padding out of the output length", _padded, group="pad"),
    Cause("padding-counted-once", "subtracts padding once, not twice", _padded, group="pad"),
    Cause("stride-ignored", "takes kernel_size as the stride", lambda call: call["stride"]),
    Cause("output-size-ignored", "returns the default size", _sized, group="size"),
    Cause(
        "indices-in-default-shape",
        "reads indices as positions in the default size, then pads to output_size, as ONNX does",
        _sized,
        group="size",
    ),
    Cause("indices-span-tensor", "reads indices as positions in the whole tensor, as ONNX does"),
    Cause("indices-column-major", "reads indices in Fortran order", lambda c: c.data.ndim > 3),
    Cause("duplicates-summed", "adds the values that share an index", _repeats, only="forward"),
    Cause(
        "gradient-to-last-duplicate",
        "gives the gradient to only the last of the values that share an index",
        _repeats,
        only="gradient",
    ),
    *storage.CAUSES,
)


def _window(call: Call, dims: int) -> list[tuple[int, ...]]:
    """The kernel, stride and padding of each axis."""
    stated = {name: call[name] for name in WINDOW}
    if stated["stride"] is None or "stride-ignored" in call.causes:
        stated["stride"] = stated["kernel_size"]
    kernel, stride, padding = (per_axis(value, dims) for value in stated.values())
    if kernel is None or stride is None or padding is None:
        raise Invalid("window-length")
    if min(kernel + stride) <= 0 or min(padding) < 0:
        raise Unjudged("an empty window, a stride below 1 and negative padding are not defined")
    return list(zip(kernel, stride, padding, strict=True))


def _default_lengths(call: Call, dims: int) -> list[int]:
    pads = 2 - 2 * ("padding-ignored" in call.causes) - ("padding-counted-once" in call.causes)
    axes = zip(call.data.shape[2:], _window(call, dims), strict=True)
    return [(n - 1) * stride + kernel - pads * padding for n, (kernel, stride, padding) in axes]


def output_shape(dims: int, call: Call) -> tuple[int, ...]:
    x = call.data
    require(x.ndim == dims + 2, "rank")
    require(call["data_format"] == LAYOUTS[dims], "data-format")
    lengths = _default_lengths(call, dims)
    if 0 in x.shape[2:]:
        raise Unjudged("an empty spatial axis is not defined")
    if _sized(call) and "output-size-ignored" not in call.causes:
        size = plain(call["output_size"])
        require(isinstance(size, list) and len(size) in (dims, dims + 2), "output-size-length")
        if len(size) > dims and tuple(size[:2]) != x.shape[:2]:
            raise Unjudged("output_size with another batch or channel count is not defined")
        axes = zip(size[-dims:], lengths, _window(call, dims), strict=True)
        require(all(abs(m - usual) < step for m, usual, (_, step, _) in axes), "output-size-range")
        lengths = size[-dims:]
    require(min(lengths) > 0, "output-empty")
    return (*x.shape[:2], *lengths)


def _positions(dims: int, call: Call, shape: tuple[int, ...]) -> Array:
    """For each element of x, its flat position in the whole output."""
    indices, lengths = call["indices"], shape[2:]
    require(indices.shape == call.data.shape, "indices-shape")
    require(indices.dtype in (np.int32, np.int64), "indices-dtype")
    require((indices >= 0).all(), "index-negative")
    require((indices < math.prod(lengths)).all(), "index-past-end")
    if "strides-ignored" in call.causes:
        indices = storage.as_read(indices, call)
    flat = indices.reshape(math.prod(shape[:2]), math.prod(indices.shape[2:])).astype(np.int64)
    if call.causes.keys() & {"indices-column-major", "indices-in-default-shape"}:
        default = "indices-in-default-shape" in call.causes
        frame = _default_lengths(call, dims) if default else list(lengths)
        require(min(frame) > 0 and (flat < math.prod(frame)).all(), "index-past-end")
        order: Any = "F" if "indices-column-major" in call.causes else "C"
        places = np.unravel_index(flat.ravel(), frame, order=order)
        require(all((i < m).all() for i, m in zip(places, lengths, strict=True)), "index-past-end")
        flat = np.ravel_multi_index(places, lengths).reshape(flat.shape)
    if "indices-span-tensor" not in call.causes:
        flat = flat + np.arange(len(flat))[:, None] * math.prod(lengths)
    return flat.ravel()


def forward(dims: int, call: Call) -> Allowed:
    shape = output_shape(dims, call)
    positions, x = _positions(dims, call, shape), storage.as_read(call.data, call).ravel()
    if "duplicates-summed" in call.causes:
        return _summed(x, positions, shape)
    return Scattered(shape, positions, x)


def _summed(x: Array, positions: Array, shape: tuple[int, ...]) -> Allowed:
    def total(terms: Array) -> Array:
        out = np.zeros(math.prod(shape), terms.dtype)
        np.add.at(out, positions, terms)
        return out.reshape(shape)

    if not is_float(x.dtype):
        return Exact(total(x))
    terms = x.astype(wider(x.dtype))
    additions = np.maximum(total(np.ones_like(terms)) - 1, 0)
    return Interval(total(terms), additions * roundoff(x.dtype) * total(abs(terms)), x.dtype)


def gradient(dims: int, call: Call, dout: Array) -> Allowed:
    require(dout.shape == output_shape(dims, call), "output-size-range")
    positions = _positions(dims, call, dout.shape)
    dx = storage.as_read(dout, call).ravel()[positions]
    if "gradient-to-last-duplicate" in call.causes:
        order = np.argsort(positions, kind="stable")
        dx[order[:-1][np.diff(positions[order]) == 0]] = 0
    return storage.as_gradient(Exact(dx.reshape(call.data.shape)))


def pooling_indices(dims: int, call: Call) -> Array:
    """The indices that max pooling finds in a seeded array of the output's shape."""
    x = call.data
    try:
        shape = output_shape(dims, call)
    except (Invalid, Unjudged):
        return np.zeros(x.shape, np.int64)
    windows = np.zeros((1,) * 2 * dims, np.int64)  # axes: the input's, then the kernel's
    for axis, (kernel, stride, padding) in enumerate(_window(call, dims)):
        n, m = x.shape[2 + axis], shape[2 + axis]
        places = np.clip(np.arange(n)[:, None] * stride - padding + np.arange(kernel), 0, m - 1)
        others = [each for each in range(2 * dims) if each not in (axis, dims + axis)]
        windows = windows * m + np.expand_dims(places, others)
    windows = windows.reshape(math.prod(x.shape[2:]), -1)
    image = words(f"pooled|{','.join(map(str, shape))}", math.prod(shape))
    best = image.reshape(math.prod(shape[:2]), math.prod(shape[2:]))[:, windows].argmax(-1)
    return windows[np.arange(len(windows)), best].reshape(x.shape)


def _restates(dims: int, call: Call) -> Iterator[str]:
    if per_axis(call["padding"], dims) == (0,) * dims:
        yield "padding"
    if (stride := per_axis(call["stride"], dims)) and stride == per_axis(call["kernel_size"], dims):
        yield "stride"


def _resolve(dims: int, call: Call) -> Mapping[str, Resolved]:
    return {"out_shape": Resolved(list(output_shape(dims, call)), (*WINDOW, "output_size"))}


def _features(dims: int, call: Call) -> Mapping[str, Any]:
    x, size = call.data, plain(call["output_size"])
    whole = isinstance(size, list) and len(size) > dims
    return {
        **dict(zip(("batch", "channels"), x.shape, strict=False)),
        **dict(zip(("in_w", "in_h", "in_d"), reversed(x.shape[2:]), strict=False)),
        "empty": not x.size,
        "indices_dtype": call["indices"].dtype.name,
        "output_size_as": None if size is None else "whole" if whole else "spatial",
    }


def _trace(dims: int, call: Call, index: Index, is_gradient: bool) -> list[str]:
    indices, shape = call["indices"], output_shape(dims, call)
    if is_gradient:
        place = [*index[:2], *map(int, np.unravel_index(indices[index], shape[2:]))]
        return [f"indices{list(index)} is {indices[index]}: a copy of dout{place}"]
    position = np.ravel_multi_index(index[2:], shape[2:])
    sources = [
        f"x{[*index[:2], *at]}" for at in np.argwhere(indices[index[:2]] == position).tolist()
    ]
    found = f"the index of {', '.join(sources[:8])}" if sources else "no element's index, so 0"
    return [f"position {position} of its channel: {found}"]


def _smaller(draft: Draft) -> Iterator[Draft]:
    """Keep one element of stated indices, or move output_size along with the input."""
    x = draft["x"] if isinstance(draft["x"], dict) else {"shape": draft["x"]}
    indices, ones = draft.get("indices"), [1] * len(x.get("shape", ()))
    if isinstance(indices, dict) and len(indices.get("values", ())) > 1:
        for value in dict.fromkeys([min(indices["values"]), max(indices["values"])]):
            one = {**indices, "shape": ones, "values": [value]}
            yield {**draft, "x": ones, "indices": one}
    if isinstance(size := draft.get("output_size"), list) and indices is None:
        for m in range(1, 6):
            lengths = [1] * (len(size) - len(ones) + 2) + [m] * (len(ones) - 2)
            yield {**draft, "x": ones, "output_size": lengths}


def _generate(dims: int, rng: random.Random) -> Draft:
    def each(low: int, high: int) -> list[int]:
        return [rng.randint(low, high) for _ in range(dims)]

    shape = [rng.choice([1, 1, 1, 2, 2, 3, 0]), drafts.length(rng, 20 // dims)]
    shape += [drafts.length(rng, (40, 20, 6)[dims - 1]) for _ in range(dims)]
    kernel = each(1, 4)
    stride = each(1, 4) if rng.random() < 0.5 else kernel
    padding = [rng.randint(0, k // 2) if rng.random() < 0.4 else 0 for k in kernel]
    dtype = drafts.dtype(rng, (*FLOATS, "int64"))
    draft = {"x": drafts.data(rng, shape), "dtype": dtype, **drafts.gradient(rng, dtype in FLOATS)}
    draft |= {"kernel_size": kernel, "stride": stride, "padding": padding}
    axes = zip(shape[2:], kernel, stride, padding, strict=True)
    lengths = [(n - 1) * s + k - 2 * p for n, k, s, p in axes]
    if rng.random() < 0.3:
        lengths = [m + rng.randint(1 - s, s) for m, s in zip(lengths, stride, strict=True)]
        draft["output_size"] = rng.choice([[], shape[:2]]) + lengths
    indices: Draft = {"dtype": rng.choice(["int32", "int64"])}
    if rng.random() < 0.4 and 0 < math.prod(shape) <= 200:
        count = max(math.prod(lengths), 1)
        values = [rng.randrange(count) for _ in range(math.prod(shape))]
        if rng.random() < 0.3:
            values[rng.randrange(len(values))] = rng.choice([-1, count, count + 9, -(2**30)])
        indices |= {"shape": shape, "values": values}
    return {**draft, "indices": indices, "via": rng.choice(["function"] * 9 + ["layer"])}


OPERATORS = tuple(
    Operator(
        f"max_unpool{dims}d",
        partial(forward, dims),
        inputs={"x": Slot(), "indices": Slot("int32", partial(pooling_indices, dims))},
        params={
            "kernel_size": Param(None, "integers", required=True),
            "stride": Param(None, "integers"),
            "padding": Param(0, "integers"),
            "data_format": Param(layout, "text", spellings=(layout,)),
            "output_size": Param(None, "integers"),
        },
        gradient=partial(gradient, dims),
        rules=RULES,
        causes=CAUSES,
        generate=partial(_generate, dims),
        restates=partial(_restates, dims),
        resolved=("out_shape",),
        resolve=partial(_resolve, dims),
        features=partial(_features, dims),
        trace=partial(_trace, dims),
        smaller=_smaller,
    )
    for dims, layout in LAYOUTS.items()
)
