"""The operator level: `op_nearest_interp` and its siblings, with five sources of size."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from conformance.ops.allowed import Allowed
from conformance.ops.arguments import plain
from conformance.ops.notes import joined
from conformance.ops.operator import (
    Call,
    Cause,
    Invalid,
    Operator,
    Param,
    Slot,
    Unjudged,
    once_per_call,
    require,
)
from conformance.ops.resize import api, describe, generate, reference
from conformance.ops.resize.causes import causes, overridden_scale_overruns
from conformance.ops.resize.plan import FAMILIES, Causes, Resize, plan
from conformance.ops.resize.text import BOUND, FILTERS, OPERATOR
from conformance.ops.shapes import empty, require_indexable

RANKS = {"nearest": (4, 5), "linear": (3,), "bilinear": (4,), "bicubic": (4,), "trilinear": (5,)}
LENGTHS = ("out_d", "out_h", "out_w")
SIZES, SCALES = ("SizeTensor", "OutSize"), ("Scale", "scale")
MOST_MISREAD = 2**22  # elements

# In order of precedence, each with the cause of passing it over. The `out_*` attributes come last.
SOURCES = {
    "SizeTensor": "size-tensor-ignored",
    "OutSize": "out-size-ignored",
    "Scale": "scale-tensor-ignored",
    "scale": "scale-attribute-ignored",
}


def _present(source: str, call: Call) -> bool:
    absent: tuple[Any, ...] = (None, [], 0) if source == "scale" else (None, [])
    return plain(call[source]) not in absent and SOURCES[source] not in call.causes


def _read(mode: str, call: Call) -> Resize:
    x, dims = call["X"], call["X"].ndim - 2
    require(x.ndim in RANKS[mode], "rank")
    if call["data_layout"] not in ("NCHW", "NHWC") or call["align_mode"] not in (0, 1):
        raise Unjudged("the operator defines only the layouts NCHW and NHWC, and align_mode 0, 1")
    channels_last = call["data_layout"] == "NHWC"
    api.check_input(x, channels_last)

    size = next((call[name] for name in SIZES if _present(name, call)), None)
    scale = next((plain(call[name]) for name in SCALES if _present(name, call)), None)
    if _present("Scale", call) and isinstance(scale, list) and len(scale) == 1:
        scale = scale[0]  # a tensor of one element scales every axis
    if size is None and scale is None:
        size = [call[name] for name in LENGTHS[-dims:]]
        if call.causes and not any(size):  # every source was passed over, and these were not set
            return _resize(mode, call, tuple(size), None)
        require(max(size) > 0, "no-size")
    try:
        scales = None if scale is None else api.read_scales(scale, dims)
    except Invalid:
        if size is None:
            raise
        raise Unjudged("an overridden scale that is itself invalid is not defined") from None
    return _resize(mode, call, None if size is None else api.read_size(size, dims), scales)


def _resize(
    mode: str, call: Call, size: tuple[int, ...] | None, scales: tuple[float, ...] | None
) -> Resize:
    x, family, channels_last = call["X"], FAMILIES.get(mode, mode), call["data_layout"] == "NHWC"
    flags = call["align_corners"], call["align_mode"]
    return Resize(x.shape, x.dtype, family, channels_last, size, scales, *flags)


_READERS = {mode: once_per_call(partial(_read, mode)) for mode in RANKS}
UNREAD = replace(
    api.UNREAD,
    applies=lambda call: call["X"].size == 0 and any(_present(source, call) for source in SIZES),
)


def _require_modest(misread: Resize, right: Resize, switched: Causes) -> None:
    """An overridden source may ask for any size, and only the right one had its memory checked."""
    asked, usual = (math.prod(plan(each, switched).out_shape) for each in (misread, right))
    if asked > max(usual, MOST_MISREAD):
        raise Unjudged("the source that this cause falls back on asks for too large an output")


def _forward(mode: str, call: Call) -> Allowed:
    resize, x = _READERS[mode](call), call["X"]
    if not call.causes.keys().isdisjoint(SOURCES.values()):
        _require_modest(resize, _READERS[mode](replace(call, causes={})), call.causes)
    if UNREAD.name not in call.causes:
        return reference.forward(resize, call)
    if not _present("SizeTensor", call):
        return api.shapeless(call)
    lengths = [max(call[name], 0) for name in LENGTHS[2 - x.ndim :]]
    shape = (
        [x.shape[0], *lengths, x.shape[-1]] if resize.channels_last else [*x.shape[:2], *lengths]
    )
    return empty(require_indexable(tuple(shape)), x.dtype)


def _features(mode: str, call: Call) -> Mapping[str, Any]:
    present = [source for source in SOURCES if _present(source, call)]
    found: dict[str, Any] = {
        "size_from": (present or ["out_w"])[0],
        "size_sources": "+".join(present),
    }
    try:
        resize = _READERS[mode](call)
        found["overruns"] = overridden_scale_overruns(resize)
        return {**found, **describe.features(resize)}
    except (Invalid, Unjudged):
        return {**found, "empty": not call["X"].size}


def _restates(call: Call) -> Iterator[str]:
    yield from (source for source in SOURCES if not _present(source, call))
    yield from (name for name in LENGTHS if call[name] <= 0)


def _operator(mode: str) -> Operator:
    read, dims = _READERS[mode], RANKS[mode][0] - 2
    text = "passes over {} as a source of the size"
    passed_over = [
        Cause(cause, text.format(source), partial(_present, source), shapes=True)
        for source, cause in SOURCES.items()
    ]
    return Operator(
        f"op_{mode}_interp",
        partial(_forward, mode),
        definition=joined(
            f"Paddle's operator beneath `interpolate` in the mode `{mode}`.",
            OPERATOR,
            FILTERS,
            BOUND,
        ),
        inputs={"X": Slot()},
        params={
            "SizeTensor": Param(None, "integers", tensor="each"),
            "OutSize": Param(None, "integers", tensor="whole"),
            "Scale": Param(None, "numbers", tensor="whole"),
            "scale": Param(None, "numbers"),
            **{name: Param(0, "integer") for name in LENGTHS},
            "align_corners": Param(True, "flag"),
            "align_mode": Param(1, "integer"),
            "data_layout": Param("NCHW", "text", spellings=("NCHW", "NHWC")),
        },
        gradient=lambda call, dout: reference.gradient(read(call), call, dout),
        has_choice=lambda call: reference.has_choice(read(call)),
        rules=api.SHARED_RULES,
        causes=(*causes(read), UNREAD, *passed_over),
        generate=lambda rng: generate.operator_level(rng, RANKS[mode]),
        restates=_restates,
        working_bytes=(0, 0),
        tabled=True,
        resolved=describe.RESOLVED,
        resolve=lambda call: describe.resolve(read(call), SIZES + LENGTHS, SCALES, "data_layout"),
        features=partial(_features, mode),
        trace=lambda call, index, is_gradient, name: describe.trace(read(call), index, is_gradient),
        trivial=lambda: {"X": [1, 1, *[2] * dims], **dict.fromkeys(LENGTHS[-dims:], 4)},
    )


OPERATORS = tuple(map(_operator, RANKS))
