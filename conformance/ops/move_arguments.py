"""The lists of axes and lengths that moves and makers take: how they are read and drawn."""

import contextlib
import random
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import Any

from conformance.ops import drafts
from conformance.ops.arguments import plain
from conformance.ops.operator import Call, Cause, Draft, Invalid, Operator, Param, Unjudged, require

LISTS = """
A list of integers may be a tensor, or hold tensors. It leaves the call open if it is not flat, or
if int64 cannot hold one of its numbers.
"""

MOST_AXES = 9  # of a tensor in Paddle
INT32 = range(-(2**31), 2**31)
INT64 = range(-(2**63), 2**63)
LIST = Param(None, "integers", required=True)
NO_SUCH_AXIS = {"axis": "the input has no such axis"}


def _stated_integers(call: Call) -> list[int]:
    values = map(plain, call.params.values())
    lists = (value if isinstance(value, list) else [value] for value in values)
    return [each for listed in lists for each in listed if type(each) is int]


def past_int32(call: Call) -> bool:
    return any(each not in INT32 for each in _stated_integers(call))


IN_INT32 = Cause("argument-in-int32", "keeps the low 32 bits of an argument", past_int32)


def integers(stated: Any, causes: Container[str] = (), *, lone: bool = False) -> list[int]:
    """A flat list. With `lone`, one number stands for a list of it."""
    listed = [stated] if lone and not isinstance(stated, list) else stated
    if not isinstance(listed, list) or any(type(each) is not int for each in listed):
        raise Unjudged("only a flat list of integers is defined as this argument")
    if any(each not in INT64 for each in listed):
        raise Unjudged("an argument that int64 cannot hold is not defined")
    if IN_INT32.name in causes:
        return [(each + 2**31) % 2**32 - 2**31 for each in listed]
    return listed


def distinct_axes(axes: list[int], rank: int) -> list[int]:
    """Counted from the front."""
    require(all(-rank <= axis < rank for axis in axes), "axis")
    found = [axis % rank for axis in axes]
    if len(set(found)) < len(found):
        raise Unjudged("an axis that is named twice is not defined")
    return found


def require_rank(rank: int, most: int = MOST_AXES) -> None:
    if rank > most:
        raise Unjudged(f"a result of more than {most} axes is not defined")


def some_axes(rng: random.Random, rank: int) -> list[int]:
    """In any order, and some counted from the back."""
    axes = rng.sample(range(rank), rng.randint(min(rank, 1), rank))
    return [axis - rank * (rng.random() < 0.3) for axis in axes]


def with_lists(*tensors: str) -> Callable[[Operator], Operator]:
    """Adds the features of such lists. A random call may pass the named ones as tensors."""

    def extend(op: Operator) -> Operator:
        def generate(rng: random.Random) -> Draft:
            assert op.generate
            draft = op.generate(rng)
            for name in tensors:
                stated = draft["params"][name]
                if isinstance(stated, list) and all(each in INT32 for each in stated):
                    draft["params"][name] = drafts.passed(rng, stated)
            return draft

        def features(call: Call) -> Mapping[str, Any]:
            found = {**op.features(call), "past_int32": past_int32(call)}
            with contextlib.suppress(Invalid, Unjudged):
                found["empty_output"] = 0 in op.resolve(call)["out_shape"].value
            return found

        return replace(op, generate=generate, features=features)

    return extend


def may_refuse(holds: Callable[[Call], object], why: str) -> Callable[[Operator], Operator]:
    """A backend may refuse a valid call for which this holds. An answer must be right."""
    return lambda op: replace(op, optional=lambda call: why if holds(call) else None)
