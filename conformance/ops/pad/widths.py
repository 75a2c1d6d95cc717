"""From the forms of `pad` to a pair of widths for every axis, and which calls are valid."""

from conformance.ops.arguments import plain, require_integers
from conformance.ops.operator import Call, Unjudged, require
from conformance.ops.shapes import LAYOUTS, require_indexable

MODES = ("constant", "reflect", "replicate", "circular")
Widths = list[tuple[int, int]]  # before and after, by axis

RULES = {
    "mode": "the mode is unknown",
    "rank": "this form of pad needs an input of rank 3, 4 or 5",
    "data-format": "data_format does not fit the rank",
    "pad-length": "pad has a length that fits none of its forms",
    "reflect-too-wide": "a reflected width is not below the length of its axis",
    "nothing-to-copy": "an empty axis is padded with its own elements",
    "output-negative": "negative widths remove more than there is",
}


def is_spatial(call: Call) -> bool:
    """Whether `pad` is for the spatial axes, and not for any that it reaches."""
    pad = call["pad"]
    listed = call["mode"] == "constant" and isinstance(pad, list)
    return not listed or len(pad) == 2 * (call.data.ndim - 2)


def channels_last(call: Call) -> bool:
    return is_spatial(call) and call["data_format"] in LAYOUTS.get(call.data.ndim, ())[1:]


def _axes(call: Call, count: int) -> list[int]:
    """The axes that `count` numbers are for, in their order."""
    rank = call.data.ndim
    if not is_spatial(call):
        require(count % 2 == 0 and count <= 2 * rank, "pad-length")
        from_left = count == 2 * rank and call["pad_from_left_axis"]
        return list(range(rank) if from_left else reversed(range(rank)))[: count // 2]
    if count == 0:
        raise Unjudged("no widths at all are defined only for a list in constant mode")
    require(rank in LAYOUTS, "rank")
    require(call["data_format"] in (None, *LAYOUTS[rank]), "data-format")
    require(count == 2 * (rank - 2), "pad-length")
    last = rank - 1 - (channels_last(call) and "layout-ignored" not in call.causes)
    return [last - k for k in range(rank - 2)]


def stated(call: Call) -> list[int]:
    """The numbers of `pad`. A lone one is for both sides of every spatial axis."""
    numbers = plain(call["pad"])
    if not isinstance(numbers, list):
        return [numbers] * 2 * max(call.data.ndim - 2, 1)
    require(not any(isinstance(each, list) for each in numbers), "pad-length")
    return numbers


def widths(call: Call) -> Widths:
    require(call["mode"] in MODES, "mode")
    numbers, causes = stated(call), call.causes
    axes = _axes(call, len(numbers))
    require_integers(numbers)
    if "negative-pad-ignored" in causes:
        numbers = [max(each, 0) for each in numbers]
    pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
    if "starts-then-ends" in causes:
        pairs = list(zip(numbers[: len(axes)], numbers[len(axes) :], strict=True))
    if "sides-swapped" in causes:
        pairs = [(after, before) for before, after in pairs]
    by_axis = dict(zip(axes[::-1] if "pad-axes-reversed" in causes else axes, pairs, strict=True))
    for axis, pair in by_axis.items():
        _require_fit(call["mode"], call.data.shape[axis], *pair)
    for axis, pair in by_axis.items():
        _require_defined(call["mode"], call.data.shape[axis], *pair)
    found = [by_axis.get(axis, (0, 0)) for axis in range(call.data.ndim)]
    return [*found[:1:-1], *found[:2]] if "pairs-read-as-spatial" in causes else found


def _require_fit(mode: str, n: int, before: int, after: int) -> None:
    require(n + before + after >= 0, "output-negative")
    if mode != "constant" and max(before, after) > 0:
        require(n > 0, "nothing-to-copy")
        require(mode != "reflect" or max(before, after) < n, "reflect-too-wide")


def _require_defined(mode: str, n: int, before: int, after: int) -> None:
    """Nothing says whether cropping comes before padding, so the two orders must agree."""
    kept, grows = n + min(before, 0) + min(after, 0), max(before, after, 0)
    if kept < (mode != "constant"):
        raise Unjudged("an axis that keeps none of its elements has nothing to pad")
    if kept < n and ((mode == "reflect" and grows >= kept) or (mode == "circular" and grows)):
        raise Unjudged("the padding reads elements that a negative width removes")


def output_shape(call: Call) -> tuple[int, ...]:
    axes = zip(call.data.shape, widths(call), strict=True)
    return require_indexable(tuple(n + sum(pair) for n, pair in axes))
