"""`interpolate`, as Paddle's Python API offers it: parameters and validity."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.ops.allowed import Allowed, Exact
from conformance.ops.arguments import passed_as, per_axis, plain, require_reals
from conformance.ops.notes import joined
from conformance.ops.operator import (
    Call,
    Cause,
    Disputed,
    Invalid,
    Operator,
    Param,
    Unjudged,
    once_per_call,
    require,
)
from conformance.ops.resize import describe, generate, overrun, reference, text
from conformance.ops.resize.causes import causes
from conformance.ops.resize.plan import FAMILIES, Resize

RANKS = {
    "nearest": (3, 4, 5),
    "linear": (3,),
    "bilinear": (4,),
    "bicubic": (4,),
    "trilinear": (5,),
    "area": (3, 4, 5),
}
LAYOUTS = {3: ("NCW", "NWC"), 4: ("NCHW", "NHWC"), 5: ("NCDHW", "NDHWC")}

SHARED_RULES = {
    "rank": "the input's rank does not fit the mode",
    "input-empty": "a spatial axis of the input is empty",
    "no-size": "there is neither a size nor a scale",
    "size-length": "the size does not have one length for each spatial axis",
    "size-positive": "a size is not positive",
    "scale-length": "the scale does not have one value for each spatial axis",
    "scale-positive": "a scale is not a positive number",
    "output-empty": "a scale leaves no output",
}
# No call breaks these, but a ledger may name them.
DISPUTED = {
    "size-and-scale": "a size may come with a scale",
    "corners-with-nearest": "align_corners may come with nearest",
}
RULES = {
    **SHARED_RULES,
    **{rule: f"never: it is left open whether {text}" for rule, text in DISPUTED.items()},
    "mode": "the mode is unknown",
    "data-format": "data_format does not fit the input's rank",
    "recompute-with-size": "recompute_scale_factor comes with a size",
    "align-mode": "align_mode is neither 0 nor 1",
    "antialias-mode": "antialias comes with a mode other than bilinear or bicubic",
}


def check_input(x: Array, channels_last: bool) -> None:
    require(0 not in (x.shape[1:-1] if channels_last else x.shape[2:]), "input-empty")
    if x.shape[-1 if channels_last else 1] == 0:
        raise Unjudged("an input without channels is not defined")
    if x.dtype.kind in "bc":
        raise Unjudged(f"resizing {x.dtype} is not defined")


def read_size(argument: Any, dims: int) -> tuple[int, ...]:
    size = per_axis(argument, dims)
    if size is None:
        raise Invalid("size-length")
    require_reals(size)
    require(all(0 < m < math.inf for m in size), "size-positive")
    return tuple(map(int, size))


def read_scales(argument: Any, dims: int) -> tuple[float, ...]:
    scales = per_axis(argument, dims)
    if scales is None:
        raise Invalid("scale-length")
    require_reals(scales)
    require(all(0 < scale < math.inf for scale in scales), "scale-positive")
    return tuple(map(float, scales))


@once_per_call
def read(call: Call) -> Resize:
    x, params = call.inputs["x"], call.params
    mode, size, scale = params["mode"], params["size"], params["scale_factor"]
    require(mode in RANKS, "mode")
    require(x.ndim in RANKS[mode], "rank")
    require(params["data_format"] in (None, *LAYOUTS[x.ndim]), "data-format")
    require(size is not None or scale is not None, "no-size")
    require(size is None or not params["recompute_scale_factor"], "recompute-with-size")
    require(params["align_mode"] in (0, 1), "align-mode")
    require(not params["antialias"] or mode in ("bilinear", "bicubic"), "antialias-mode")
    channels_last = params["data_format"] == LAYOUTS[x.ndim][1]
    check_input(x, channels_last)
    if size is not None and scale is not None:
        read_size(size, x.ndim - 2)  # which would win, and must be valid by any reading
        raise Disputed(f"it is disputed whether {DISPUTED['size-and-scale']}")
    listed = isinstance(scale, list)
    resize = Resize(
        x.shape,
        x.dtype,
        FAMILIES.get(mode, mode),
        channels_last,
        None if size is None else read_size(size, x.ndim - 2),
        None if scale is None else read_scales(scale, x.ndim - 2),
        params["align_corners"] and mode != "area",
        params["align_mode"],
        bool(params["recompute_scale_factor"]),
        params["antialias"],
        tuple(k for k, each in enumerate(scale) if passed_as(each) == "tensor") if listed else (),
    )
    if params["align_corners"] and mode == "nearest":
        raise Disputed(f"it is disputed whether {DISPUTED['corners-with-nearest']}")
    return resize


UNREAD = Cause(
    "empty-input-size-unread",
    "on an empty input, returns without reading a size that comes as a tensor",
    lambda call: call["x"].size == 0 and passed_as(call["size"]) == "tensor",
    variants=("empty", "scalar"),  # what an output with no shape comes back as
    only="forward",
    shapes=True,
)


def shapeless(call: Call) -> Allowed:
    if call.causes[UNREAD.name] == "empty":
        return Exact(np.empty(0, call.data.dtype))
    return overrun.or_anything(Exact(np.zeros((), call.data.dtype)), np.array(True))


def _forward(call: Call) -> Allowed:
    resize = read(call)
    return shapeless(call) if UNREAD.name in call.causes else reference.forward(resize, call)


def _optional(call: Call) -> str | None:
    if call["mode"] == "nearest" and call["x"].ndim == 3:
        return "nearest on a 3-D input"
    if call["mode"] == "area" and call["size"] is None:
        return "area with a scale"
    if isinstance(plain(call["size"]), int):
        return "one size for all axes"
    return None


def _restates(call: Call) -> Iterator[str]:
    if call["data_format"] in LAYOUTS.get(call["x"].ndim, ())[:1]:
        yield "data_format"
    if not call["recompute_scale_factor"]:
        yield "recompute_scale_factor"


def _features(call: Call) -> Mapping[str, Any]:
    forms = {"size_as": passed_as(call["size"]), "scale_as": passed_as(call["scale_factor"])}
    try:
        return {**forms, **describe.features(read(call))}
    except (Invalid, Unjudged):
        return {**forms, "empty": not call["x"].size}


INTERPOLATE = Operator(
    "interpolate",
    _forward,
    definition=joined(text.INTERPOLATE, text.FILTERS, text.MORE_FILTERS, text.BOUND),
    params={
        "size": Param(None, "integers"),
        "scale_factor": Param(None, "numbers"),
        "mode": Param("nearest", "text", spellings=tuple(RANKS)),
        "align_corners": Param(False, "flag"),
        "align_mode": Param(0, "integer"),
        "data_format": Param(None, "text", spellings=sum(LAYOUTS.values(), ())),
        "recompute_scale_factor": Param(None, "flag"),
        "antialias": Param(False, "flag"),
    },
    gradient=lambda call, dout: reference.gradient(read(call), call, dout),
    has_choice=lambda call: reference.has_choice(read(call)),
    rules=RULES,
    causes=(*causes(read), UNREAD),
    generate=lambda rng: generate.interpolate(rng, RANKS, LAYOUTS),
    optional=_optional,
    restates=_restates,
    working_bytes=(0, 0),
    tabled=True,
    resolved=describe.RESOLVED,
    resolve=lambda call: describe.resolve(
        read(call), ("size", "recompute_scale_factor"), ("scale_factor",), "data_format"
    ),
    features=_features,
    trace=lambda call, index, is_gradient, name: describe.trace(read(call), index, is_gradient),
    smaller=generate.smaller,
    trivial=lambda: {"x": [1, 1, 2, 2], "size": [4, 4]},
    sweep=generate.sweep,
)
