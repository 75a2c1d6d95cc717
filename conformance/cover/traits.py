"""What may lead a kernel down another path, as traits with weights."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from conformance.arrays import slot_of
from conformance.cover.calls import Valid
from conformance.cover.data import Data
from conformance.ops.operator import Operator
from conformance.suite.drafts import stated
from conformance.suite.inputs import hollow_call
from conformance.values import Case

Trait = tuple[str, str]  # what it is about, and what holds of that
Traits = dict[Trait, float]
Shape = Sequence[int]
# Vectors, tiles and tables have these lengths. The half types count exactly to 256 and to 2,048.
BLOCKS = {4: 1, 8: 1, 16: 1, 32: 1, 64: 1, 128: 0.7, 256: 1.5, 512: 0.5, 1024: 1.5, 2048: 1.5}
BLOCKS |= {4096: 1.7, 8192: 0.5, 32768: 1, 65536: 1}
TYPES = {"float32": 3, "float16": 2.3, "bfloat16": 1.7, "float64": 1.5, "int64": 1.5, "int32": 1}
EMPTY = "empty"
VALUES = "every kind of value"  # these count by themselves, and not in pairs


def _length(about: str, length: int, weight: float) -> Traits:
    """A length that leaves a tail stands for every shorter block too."""
    if length <= 1:
        return {(about, str(length)): weight}
    found = {(about, "> 1"): 2 * weight}
    if length % 8:
        return found | {(about, f"> {n}"): weight * BLOCKS[n] for n in BLOCKS if length > n}
    return found | {(about, f"whole {n}"): weight for n in (8, 32, 64, 256) if length % n == 0}


def _shape(name: str, shape: Shape, weight: float, roles_matter: float = 1) -> Traits:
    rank = len(shape)
    found: Traits = {(name, f"rank {min(rank, 6)}"): 4 * weight}
    found |= {(name, f"rank > {n}"): 3 * weight for n in (2, 4, 6) if rank > n}
    found |= _length(f"{name} size", math.prod(shape), weight)
    roles = {"last": shape[-1:], "rows": shape[:-1], "first": shape[:-1][:1]}
    roles |= {"second": shape[1:-1][:1], "plane": shape[2:] if rank > 3 else ()}
    roles |= {"last but one": shape[1:-1][-1:]}
    for role, lengths in roles.items():
        share = roles_matter * (2 if role == "last" else 1.3 if role == "rows" else 0.8)
        found |= _length(f"{name} {role}", math.prod(lengths), weight * share) if lengths else {}
    if rank > 1 and min(shape) > 1:
        found[name, "square" if shape[-1] == shape[-2] else "oblong"] = 4 * weight
        found |= {(name, f"all > {n}"): 4 * weight for n in (1, 4, 16, 63) if min(shape) > n}
        found |= {(name, "all whole"): 6 * weight} if not any(n % 8 for n in shape) else {}
    return found


def _beside(name: str, shape: Shape, first: Shape) -> Traits:
    """How an input broadcasts against the first."""
    pairs = itertools.zip_longest(shape[::-1], first[::-1], fillvalue=1)
    kinds = [
        "same" if n == m else "spread" if n == 1 else "spreads" if m == 1 else "other"
        for n, m in pairs
        if n * m != 1
    ]
    runs = [kind for kind, _ in itertools.groupby(kinds)]
    ranks = (len(shape) > len(first)) - (len(shape) < len(first))
    words = [f"rank {ranks}", *runs, *(f"runs > {n}" for n in range(1, 6) if len(runs) > n)]
    words += [f"inner {runs[0]}", f"outer {runs[-1]}"] if runs else []
    words += ["alike"] if tuple(shape) == tuple(first) else []
    words += ["size alone"] * (math.prod(shape) == math.prod(first) and set(runs) != {"same"})
    words += ["single"] * (math.prod(shape) == 1) + ["to a single"] * (math.prod(first) == 1)
    return {(f"{name} beside", word): 0.9 for word in words}


def _axes(name: str, value: Any, shape: Shape) -> Traits:
    rank, listed = len(shape), value if isinstance(value, list) else [value]
    if not (rank and listed and all(type(n) is int and -rank <= n < rank for n in listed)):
        return {}
    axes = sorted(n % rank for n in listed)
    words = ["last" if n == rank - 1 else "middle" if n else "first" for n in axes]
    words += ["negative"] * (min(listed) < 0) + ["apart"] * (axes[-1] - axes[0] >= len(axes))
    words += ["unsorted"] * (axes != [n % rank for n in listed])
    found: Traits = {(name, word): 1.2 for word in words}
    found |= {(name, "longest"): 2} if max(shape[n] for n in axes) == max(shape) > 32 else {}
    found |= _length(f"{name} along", math.prod(shape[n] for n in axes), 0.8)
    found |= _length(f"{name} outer", math.prod(shape[: axes[0]]), 0.3)
    return found | _length(f"{name} inner", math.prod(shape[axes[-1] + 1 :]), 0.4)


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield "tensor"
    elif isinstance(value, list):
        yield from (f"count > {n}" for n in (0, 1, 2, 4) if len(value) > n)
        yield from ["uneven"] * any(each != value[0] for each in value)
        for each in value:
            yield from _words(each)
    elif type(value) not in (int, float) or not math.isfinite(value):
        yield str(value)
    else:
        size = abs(value)
        yield "negative" if value < 0 else "positive" if value else "zero"
        yield from [str(value)] * (size in (1, 2, 3, 4, 5))
        yield from ["fraction"] * (value % 1 != 0)
        yield from (f"> {n}" for n in (1, 4, 16, 64, 256, 2**31) if size > n)
        yield from (f"< {n}" for n in (1e-3, 1e-6) if 0 < size < n)


def of_call(call: Valid, op: Operator, is_elementwise: bool) -> Traits:
    """A call without elements shows only that it is handled."""
    case = call.case
    found: Traits = {}
    shapes = {name: spec.shape for name, spec in case.inputs.items() if spec.shape is not None}
    first = next(iter(shapes.values()), call.outputs[0])
    if 0 in first or 0 in call.outputs[0]:
        return {(EMPTY, f"{first[:1] == (0,)} {0 in call.outputs[0]}"): 2}
    roles_matter = 0.3 if is_elementwise or "axis" in op.params else 1
    features = op.features(hollow_call(case, op))
    slots = {slot_of(name): shape for name, shape in shapes.items()}
    for place, (name, shape) in enumerate(slots.items()):
        found |= _shape(name, shape, 0.12 if place else 0.25, roles_matter)
        if place and "broadcast" not in features and len(shape) > 3 and shape[-1] == shape[-2] < 8:
            found[name, f"window {shape[-1]}, of one channel {shape[1] == 1}"] = 1.3
        if own := getattr(case.inputs.get(name), "dtype", None):
            found[name, "own type" if own == case.dtype else own] = 1
    for name, shape in list(shapes.items())[1:]:
        found |= _beside(slot_of(name), shape, first)
        found |= {(slot_of(name), "one is empty"): 1} if 0 in shape else {}
    if call.outputs[0] != first or not shapes:
        found |= _shape("out", call.outputs[0], 0.12 if shapes else 0.2, roles_matter)
    for name, slot in op.inputs.items():
        if slot.optional:
            found[name, f"given {name in slots}"] = 1.5
        if slot.many:
            found |= _length(f"{name} count", len(shapes), 1.2)
            found[name, f"odd count {len(shapes) % 2}"] = 1
    for name, default in op.defaults.items():
        value = stated(case.params.get(name, default))
        words = list(dict.fromkeys(_words(value)))
        along = _axes(name, value, first) if name in ("axis", "axes") else {}
        if op.params[name].spellings or not isinstance(value, str):
            words = [word for word in words if "count" in word] if along else words
            weight = 0.5 if name == "dtype" and shapes else 1.8 / (len(words) or 1) ** 0.8
            weight = max(weight, 0.9) if op.params[name].required and name != "dtype" else weight
            found |= along | {(name, word): weight for word in words}
        found[name, f"default {value == default}"] = 1.5
    counts = [name for name, value in case.params.items() if type(value) is int and value > 1]
    for name, value in features.items():
        if name in op.params or name.startswith("has_") or name.endswith(("_rank", "_count")):
            continue
        if type(value) is int:
            found |= _length(name, value, 0.4) | ({(name, str(value)): 1} if value < 8 else {})
            if value == 1:  # paths of their own, such as depthwise: one channel in many groups
                found |= {(f"{name} 1", count): 0.6 for count in counts}
        elif value is True:
            found[name, "holds"] = 1
    return found


def of_data(data: Data) -> Traits:
    found: Traits = {("dtype", data.dtype): TYPES.get(data.dtype, 0.7)}
    for place, (name, own) in enumerate(data.inputs.items()):
        found[name, f"fill {own.get('fill')}"] = 0.45 if place else 0.9
        weight = 0.5 if name == "dout" else 0.85
        found[name, own.get("strides", "in order")] = weight * (0.8 if "strides" in own else 1.3)
    if fill := next(iter(data.inputs.values()), {}).get("fill"):
        weight = TYPES.get(data.dtype, 0.7) ** 0.5
        if fill in ("mixed", "finite"):
            found[VALUES, data.dtype] = 7 * weight
            found |= {(VALUES, f"{data.dtype} gradient"): 5 * weight} if data.grad else {}
            seconds = [own.get("fill") for own in data.inputs.values()][1:2]
            found |= {(VALUES, f"{data.dtype} twice"): 4 * weight} if seconds == [fill] else {}
    if data.grad and data.dtype in ("float16", "bfloat16"):  # where a long sum may stall
        is_positive = data.inputs["dout"].get("fill") in ("ones", "positive")
        found |= {("half gradient", "of one sign"): 1.8} if is_positive else {}
    return found | {("grad", name): 4.5 / math.sqrt(len(data.grad)) for name in data.grad}


def data_of(case: Case) -> Data:
    inputs: dict[str, dict[str, Any]] = {}
    for name, spec in {**case.inputs, **({"dout": case.dout} if case.grad else {})}.items():
        own = inputs.setdefault(slot_of(name), {})
        own["fill"] = "values" if spec.values is not None or spec.file else spec.fill
        own |= {"strides": spec.strides} if spec.strides else {}
    return Data(case.dtype, inputs, case.grad)
