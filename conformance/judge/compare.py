"""Comparing arrays with what is allowed: shape, then type, then values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.judge.question import Answers, Question
from conformance.ops.allowed import Index, show

Arrays = Mapping[str, Array]


@dataclass(frozen=True)
class Difference:
    kind: str  # shape, dtype or values
    output: str
    message: str
    index: Index | None = None
    region: str = ""


def name_arrays(question: Question, answers: Answers, value: Any) -> Arrays | None:
    """What an adapter returned, by name; None when that is not one array for each answer."""
    names = list(answers if question.dout is None else question.call.inputs)
    if not isinstance(value, dict):
        items = value if isinstance(value, list) else [value]
        if len(items) > len(names):
            return None
        value = dict(zip(names, items, strict=False))
    found = {name: value[name] for name in answers if isinstance(value.get(name), np.ndarray)}
    for name in found.keys() & set(question.op.shape_outputs):
        found[name] = np.zeros(found[name].shape, answers[name].value.dtype)
    return None if answers.keys() - found.keys() - set(question.op.shape_outputs) else found


def fits(answers: Answers, arrays: Arrays) -> bool:
    return all(
        (answers[name].value.shape, answers[name].value.dtype) == (array.shape, array.dtype)
        and (answers[name].excess(array) <= 1).all()
        for name, array in arrays.items()
    )


def compare(answers: Answers, arrays: Arrays) -> tuple[Difference | None, float | None]:
    """The first difference, and the worst error as a fraction of its bound."""
    for kind in ("shape", "dtype"):
        for name, array in arrays.items():
            got, right = getattr(array, kind), getattr(answers[name].value, kind)
            if got != right:
                got, right = (list(got), list(right)) if kind == "shape" else (got, right)
                return Difference(kind, name, f"got {got}, should be {right}"), None
    worst = 0.0
    for name, array in arrays.items():
        excess = answers[name].excess(array)
        worst = max(worst, float(excess.max(initial=0)))
        if worst > 1:
            index = tuple(map(int, np.unravel_index(excess.argmax(), excess.shape)))
            message = (
                f"{list(index)}  got {show(array[index])}  allowed {answers[name].describe(index)}"
                f"   ({np.count_nonzero(excess > 1)} of {excess.size} outside)"
            )
            return Difference("values", name, message, index, region(excess > 1)), worst
    return None, worst


def region(wrong: Array) -> str:
    """Where the wrong elements lie, such as "the last 3 of axis 1"."""
    parts = []
    for axis, length in enumerate(wrong.shape):
        others = tuple(each for each in range(wrong.ndim) if each != axis)
        hits = np.flatnonzero(wrong.any(axis=others)).tolist()
        if len(hits) < length and (words := _stretch(hits, length)):
            parts.append(f"{words} of axis {axis}")
    if parts:
        return ", ".join(parts)
    return "everywhere" if wrong.mean() > 0.5 else "scattered"


def _stretch(hits: list[int], length: int) -> str:
    count, steps = len(hits), set(np.diff(hits))
    many = f" {count}" if count > 1 else ""
    if steps <= {1}:
        if hits[0] == 0 or hits[-1] == length - 1:
            return f"the {'first' if hits[0] == 0 else 'last'}{many}"
        return f"{hits[0]} to {hits[-1]}" if many else f"index {hits[0]}"
    if all(min(hit, length - 1 - hit) < max(length // 8, 1) for hit in hits):
        return "both ends"
    if len(steps) == 1 and count > 2:
        return f"one in {steps.pop()} from {hits[0]}"
    return ""
