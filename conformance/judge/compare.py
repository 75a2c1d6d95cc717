"""Comparing arrays with what is allowed: shape, then type, then values."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from conformance.arrays import Array, flattened
from conformance.judge.blame import blamed
from conformance.judge.question import Answers, Question
from conformance.ops.allowed import Allowed, Index, show
from conformance.ops.tiles import Width, form, parts, worst

Arrays = Mapping[str, Array]
INT32_END = 2**31
PAST_INT32 = "only past element 2^31 where a 32-bit index overflows"


@dataclass(frozen=True)
class Difference:
    kind: str  # shape, dtype or values
    output: str
    message: str
    index: Index | None = None
    region: str = ""
    errors: tuple[float, ...] = ()


def name_arrays(question: Question, answers: Answers, value: Any) -> Arrays | None:
    """What an adapter returned, by name; None when that is not one array for each answer."""
    if not isinstance(value, dict):
        items = value if isinstance(value, list) else [value]
        nested = any(isinstance(item, list) for item in items)
        names, op = list(answers), question.op
        if question.dout is not None:
            is_flat = op.inputs[op.data_first[0]].many and not nested
            names = list(question.call.inputs if is_flat else op.data_first)
        if len(items) > len(names):
            return None
        value = dict(zip(names, items, strict=False))
    value = flattened(value)
    found = {name: value[name] for name in answers if isinstance(value.get(name), np.ndarray)}
    for name in found.keys() & set(question.op.shape_outputs):
        found[name] = np.zeros(found[name].shape, form(answers[name])[1])
    return None if answers.keys() - found.keys() - set(question.op.shape_outputs) else found


def fits(answers: Answers, arrays: Arrays) -> bool:
    return all(
        form(answers[name]) == (array.shape, array.dtype) and worst(answers[name], array) <= 1
        for name, array in arrays.items()
    )


def compare(
    answers: Answers, arrays: Arrays, widths: Mapping[str, Width] | None = None
) -> tuple[Difference | None, float | None]:
    """The first difference, and the worst error as a fraction of its bound."""
    for place, kind in enumerate(("shape", "dtype")):
        for name, array in arrays.items():
            got: Any = getattr(array, kind)
            right: Any = form(answers[name])[place]
            if got != right:
                got, right = (list(got), list(right)) if kind == "shape" else (got, right)
                return Difference(kind, name, f"got {got}, should be {right}"), None
    most = 0.0
    for name, array in arrays.items():
        if (excess := worst(answers[name], array, widths[name] if widths else None)) > 1:
            difference, excess = _survey(name, answers[name], array)
            if difference:
                return difference, excess
        most = max(most, excess)
    return None, most


def _survey(name: str, allowed: Allowed, array: Array) -> tuple[Difference | None, float]:
    """The worst element, how many are outside, and where they lie."""
    most, shown, count, index, first = 0.0, 0.0, 0, (), None
    total = signed = 0.0
    hits = [np.zeros(length, bool) for length in array.shape]
    for box, part in parts(allowed):
        excess = part.excess(array[box])
        with np.errstate(all="ignore"):
            total += float(excess.sum())
            signed += float(np.where(array[box] < part.value, -excess, excess).sum())
        spans = [slice(0, None)] * array.ndim if box is ... else box
        most = max(most, float(excess.max(initial=0)))
        excess = blamed(part, array[box], excess)
        if (largest := float(excess.max(initial=0))) > shown:
            shown, index = largest, _placed(excess.argmax(), excess.shape, spans)
        if largest > 1:
            wrong = excess > 1
            count += int(np.count_nonzero(wrong))
            first = first or _placed(wrong.argmax(), wrong.shape, spans)
            for axis, span in enumerate(spans):
                hits[axis][span] |= wrong.any(tuple(k for k in range(array.ndim) if k != axis))
    if first is None:
        return None, most
    message = (
        f"{list(index)}  got {show(array[index])}  allowed {allowed.describe(index)}"
        f"   ({count} of {array.size} outside)"
    )
    where = _region(hits, count / array.size)
    if array.size > INT32_END and np.ravel_multi_index(first, array.shape) >= INT32_END:
        where = PAST_INT32
    errors = tuple(float(f"{each:.9g}") for each in (most, total / array.size, signed / array.size))
    return Difference("values", name, message, index, where, errors * (total < math.inf)), most


def _placed(flat: Any, shape: Index, spans: Sequence[slice]) -> Any:
    index = np.unravel_index(flat, shape)
    return tuple(span.start + int(i) for span, i in zip(spans, index, strict=True))


def _region(hits: Sequence[Array], share: float) -> str:
    """Where the wrong elements lie, such as "the last 3 of axis 1"."""
    found = [
        f"{words} of axis {axis}"
        for axis, each in enumerate(hits)
        if not each.all() and (words := _stretch(np.flatnonzero(each), len(each)))
    ]
    spread = "everywhere" if share == 1 else "most elements" if share > 0.5 else "scattered"
    return ", ".join(found) or spread


def _stretch(hits: Array, length: int) -> str:
    count, steps = len(hits), set(np.unique(np.diff(hits))[:3])
    many = f" {count}" if count > 1 else ""
    if steps <= {1}:
        if hits[0] == 0 or hits[-1] == length - 1:
            return f"the {'first' if hits[0] == 0 else 'last'}{many}"
        return f"{hits[0]} to {hits[-1]}" if many else f"index {hits[0]}"
    if (np.minimum(hits, length - 1 - hits) < max(length // 8, 1)).all():
        return "both ends"
    if len(steps) == 1 and count > 2:
        return f"one in {steps.pop()} from {hits[0]}"
    return ""
