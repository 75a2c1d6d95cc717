"""Making a failing case as small and as plain as it can be while it fails the same way."""

import itertools
import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from conformance.arrays import flattened, grouped, slot_of
from conformance.hunt.probe import Probed, try_draft
from conformance.ops.drafts import spelt_out
from conformance.ops.operator import Draft, Operator
from conformance.ops.registry import Operators
from conformance.report.groups import COMPARED, symptom
from conformance.runner.backend_session import THREADS, BackendSession
from conformance.suite.drafts import RESERVED, to_draft
from conformance.values import Failure

EVERY_LENGTH_UP_TO = 40  # a bug may need one remainder of a vector width, so skip none of these
LITERAL_UP_TO = 64
ROUND_NUMBERS = (2, 0.5, 1.5, 0.75, 1.1, 0.7, 2.3)


def shrink(
    start: Probed, failure: Failure, operators: Operators, session: BackendSession, seconds: float
) -> tuple[Probed, Failure]:
    """The smallest case found within `seconds`."""
    best, seen, deadline = (start, failure), set(), time.monotonic() + seconds
    name = start.result.case.partition("/")[2].split("[")[0]
    improved = True
    while improved:
        improved = False
        draft = to_draft(best[0].prepared.case)
        draft.pop("tags", None)
        draft |= {"tags": [THREADS]} if failure.threads else {}
        lists = {
            name: draft.pop(name) for name, slot in start.prepared.op.inputs.items() if slot.many
        }
        draft |= flattened(lists)
        for simpler in _simpler(draft, best[0], best[1]):
            if time.monotonic() >= deadline:
                return best
            if (key := repr(sorted(simpler.items()))) in seen or simpler == draft:
                continue
            seen.add(key)
            probed = try_draft(grouped(simpler), operators, session, name)
            same = probed and _same_failure(probed, start, failure)
            if probed and same and _weight(probed) < _weight(best[0]):
                best, improved = (probed, same), True
                break
    return best


def _same_failure(probed: Probed, start: Probed, wanted: Failure) -> Failure | None:
    for failure in probed.result.failures:
        if _standing(probed, failure) != _standing(start, wanted):
            continue
        if wanted.causes:
            if wanted.causes in failure.candidates:
                return failure
        # So small a case may fit some cause by chance. It would then tell of another bug.
        elif not failure.causes and symptom(probed.result, failure) == symptom(
            start.result, wanted
        ):
            return failure
    return None


def _standing(probed: Probed, failure: Failure) -> tuple[object, ...]:
    """An entry may be unmeasured only in this type, so such a failure keeps its type."""
    unmeasured = bool(failure.unmeasured) and probed.prepared.case.dtype
    return failure.kind, bool(failure.entries), unmeasured


def _weight(probed: Probed) -> tuple[int, ...]:
    """What shrinking lowers: elements, then keys, then seeded inputs, then characters."""
    prepared = probed.prepared
    outputs = (prepared.expected.answers or {}).values()
    arrays = [*prepared.call.inputs.values(), *(each.value for each in outputs)]
    draft = to_draft(prepared.case)
    specs = [*prepared.case.inputs.values(), *[prepared.case.dout] * bool(prepared.case.grad)]
    unreadable = sum(spec.values is None and spec.fill not in ("arange", "ones") for spec in specs)
    size = sum(max(array.size, 1) + sum(array.shape) for array in arrays)
    return size, len(draft.keys() - {"dout"}), unreadable, len(repr(draft))


def _simpler(draft: Draft, probed: Probed, failure: Failure) -> Iterator[Draft]:
    op = probed.prepared.op
    if "grad" in draft and not failure.check.startswith("gradient"):
        yield {key: value for key, value in draft.items() if key not in ("grad", "dout")}
    needed = [name for name, slot in op.inputs.items() if not slot.optional]
    for key in sorted(draft.keys() - {"op", "grad", *needed}):
        yield {name: value for name, value in draft.items() if name != key}
    yield from op.smaller(draft)
    inputs = {name: spelt_out(draft[name]) for name in probed.prepared.case.inputs if name in draft}
    yield from _together(draft, inputs, op)
    for name, stated in inputs.items():
        if op.inputs[slot_of(name)].derive:
            yield {key: value for key, value in draft.items() if key != name}
        for key in sorted(stated.keys() - {"shape"}):
            yield {**draft, name: {k: v for k, v in stated.items() if k != key}}
        for shape in _smaller(stated.get("shape")):
            yield _with_shape(draft, inputs, stated["shape"], shape)
    for name in _parameters(draft, op):
        for value in _smaller(draft[name]):
            yield {**draft, name: value}
    yield from _both_halved(draft, inputs, op)
    yield from _readable(draft, inputs, probed, failure)


def _parameters(draft: Draft, op: Operator) -> list[str]:
    stated = [name for name in op.params if name in draft and name not in RESERVED]
    return [k for k in stated if k not in op.inputs or isinstance(draft[k], int | float)]


def _together(draft: Draft, inputs: dict[str, Draft], op: Operator) -> Iterator[Draft]:
    """Drop an axis of several inputs at once, or lower a length wherever it comes."""
    if not op.order:  # an operator without a signature has its own ways
        return
    shapes = {name: stated["shape"] for name, stated in inputs.items() if "shape" in stated}

    def reshaped(change: Callable[[list[int]], list[int]]) -> Draft:
        new = {name: change(shape) for name, shape in shapes.items()}
        return draft | {name: _resized(inputs[name], new[name]) for name in new}

    rank = max(map(len, shapes.values()), default=0)
    yield reshaped(lambda shape: shape[len(shape) == rank :])
    for old in sorted({n for shape in shapes.values() for n in shape}, reverse=True):
        for new in _smaller(old):
            lowered = partial(_lowered, old, new)
            yield reshaped(lowered)
            yield reshaped(lowered) | {
                name: lowered(draft[name]) for name in _parameters(draft, op)
            }


def _lowered(old: int, new: int, value: Any) -> Any:
    if isinstance(value, list):
        return [_lowered(old, new, item) for item in value]
    return new if type(value) is int and value == old else value


def _resized(stated: Draft, shape: list[int]) -> Draft:
    """Stated values are cut short."""
    kept = {key: value for key, value in stated.items() if key != "file"} | {"shape": shape}
    return kept | ({"values": stated["values"][: math.prod(shape)]} if "values" in stated else {})


def _with_shape(draft: Draft, inputs: dict[str, Draft], old: list[int], new: list[int]) -> Draft:
    """Inputs that have the same shape keep having it."""
    return draft | {
        name: _resized(stated, new)
        for name, stated in inputs.items()
        if stated.get("shape", old if "values" in stated else None) == old
    }


def _smaller(value: Any) -> Iterator[Any]:
    if isinstance(value, dict) and "tensor" in value:
        yield value["tensor"]
        yield from ({**value, "tensor": each} for each in _smaller(value["tensor"]))
    elif isinstance(value, list):
        tries = [
            [[*value[:place], each, *value[place + 1 :]] for each in _smaller(item)]
            for place, item in enumerate(value)
        ]
        yield from filter(None, itertools.chain(*itertools.zip_longest(*tries)))
    elif type(value) is int and value > 1:
        yield from range(1, min(value, EVERY_LENGTH_UP_TO))
        steps = {value // 16, value // 2, value - value // 8, value - 32, value - 1}
        yield from sorted(step for step in steps if EVERY_LENGTH_UP_TO <= step < value)
    elif type(value) is float:
        yield from ROUND_NUMBERS
        yield round(value, 2)


def _both_halved(draft: Draft, inputs: dict[str, Draft], op: Operator) -> Iterator[Draft]:
    """Shorten an axis of the input along with a size, which keeps their ratio."""
    shape = next(iter(inputs.values()), {}).get("shape", [])
    for name in _parameters(draft, op):
        sizes = draft[name] if isinstance(draft[name], list) else []
        for (axis, n), (place, m) in itertools.product(enumerate(shape), enumerate(sizes)):
            if type(m) is int and min(n, m) > 1:
                for a, b in ((1, 1), (n // 2, m // 2), (n - 1, m - 1)):
                    shorter = _with_shape(
                        draft, inputs, shape, [*shape[:axis], a, *shape[axis + 1 :]]
                    )
                    yield {**shorter, name: [*sizes[:place], b, *sizes[place + 1 :]]}


def _readable(
    draft: Draft, inputs: dict[str, Draft], probed: Probed, failure: Failure
) -> Iterator[Draft]:
    """Values that one can compute with on paper."""
    for name, stated in inputs.items():
        count = math.prod(stated.get("shape", ()))
        slot = probed.prepared.op.inputs[slot_of(name)]
        if slot.derive or slot.draw or "values" in stated or not count:
            continue
        kept = {key: value for key, value in stated.items() if key not in ("fill", "file")}
        if count > LITERAL_UP_TO or failure.kind not in COMPARED:
            yield {**draft, name: {**kept, "fill": "arange"}}
            continue
        for values in (range(1, count + 1), ((k * k * 7 + 3) % 10 for k in range(count))):
            yield {**draft, name: {**kept, "values": list(values)}}
        actual = probed.prepared.call.inputs[name]
        if actual.dtype.kind != "c":
            numbers = actual.astype(float) if actual.dtype.kind == "V" else actual
            exact = numbers.ravel().tolist()
            for near in ([round(value, 1) for value in exact], exact):
                yield {**draft, name: {**kept, "values": near}}
    if "grad" in draft and "dout" not in draft:
        for fill in ("ones", "arange"):
            yield {**draft, "dout": {"fill": fill}}
