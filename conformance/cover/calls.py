"""Valid calls of an operator, without data, whose shapes and numbers reach past the usual."""

import copy
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.arrays import grouped, slot_of
from conformance.errors import UsageError
from conformance.ops.drafts import Reach, spelt_out
from conformance.ops.operator import Draft, Invalid, Operator, Unjudged
from conformance.ops.tiles import form
from conformance.suite.cases import from_draft
from conformance.suite.drafts import RESERVED, to_draft
from conformance.suite.inputs import hollow_call
from conformance.values import Case

SHORT = (1, 2, 2, 3, 3, 5)
# Each is just past a power of two, and leaves a tail after vectors of any width.
LONG = (19, 37, 71, 135, 263, 519, 1031, 2055, 4103, 8199, 32775, 65543, 70001)
COUNTS = (1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 17, 33, 67, 131, 300, 1031)
MOST_ELEMENTS = 150_000
PATIENCE = 200
TEMPLATES: list[dict[str, Any]] = [
    {},
    {"lengths": SHORT},
    {"lengths": (1, 1, 1, 2, 5, 19)},
    {"lengths": (2, 3, 5, 7, 9, 11)},
    {"lengths": (2, 3, 7, 11, 19, 21, 37)},
    {"lengths": (2, 19, 37, 43)},
    {"lengths": (1, 5, 7, 8, 9, 19)},
    {"lengths": (1, 1, 7, 9, 11)},
    {"lengths": (67, 71)},
    {"lengths": (3, 43, 47, 263), "elements": MOST_ELEMENTS},
    {"lengths": (1, 2, 65543), "elements": MOST_ELEMENTS},
    {"lengths": (1, 2, 3, 37, 71, 75)},
    {"lengths": (2, 3, 71, 135, 263)},
    {"lengths": (1, 2, 4, 8, 16, 32)},
    {"lengths": (8, 16)},
    {"lengths": (1, 2, 64, 128)},
    {"lengths": (1, 2, 3, 256, 1024)},
    *({"lengths": (length,)} for length in (2, 3, 4)),
    {"lengths": (2, 2, 3), "more_axes": 2},
    {"lengths": (1, 2, 2, 3, 19), "more_axes": 2},
    *({"lengths": (1, 2, 3, 5), "inputs": count} for count in (10, 35, 131)),
    *({"lengths": (1, 2, 2, 3, n, n), "elements": min(10 * n, MOST_ELEMENTS)} for n in LONG[3:]),
]


@dataclass(frozen=True)
class Valid:
    """A valid call. `outputs` are the shapes that it gives."""

    draft: Draft
    case: Case
    outputs: list[tuple[int, ...]]
    elements: int  # a measure of the reference's work

    @property
    def largest(self) -> int:
        shapes = [each.shape or () for each in self.case.inputs.values()]
        return max(map(math.prod, [*shapes, *self.outputs]))


def valid(case: Case, op: Operator, draft: Draft) -> Valid | None:
    """By its shapes and parameters alone."""
    call = hollow_call(case, op)
    elements = sum(each.size for each in call.inputs.values())
    if elements > 2 * MOST_ELEMENTS:
        return None
    try:
        if op.memory:
            elements = max(elements, op.memory(call, False) // 100)
            outputs = [tuple(op.resolve(call)["out_shape"].value)]
        else:
            found = op.forward(call)
            outputs = [
                form(a)[0] for a in (found.values() if isinstance(found, Mapping) else [found])
            ]
        if op.optional(call) or op.partly_open(call):
            return None
    except (Invalid, Unjudged, UsageError, MemoryError):
        return None
    elements = max(elements, *map(math.prod, outputs))
    return Valid(draft, case, outputs, elements) if elements <= 2 * MOST_ELEMENTS else None


def _checked(draft: Draft, op: Operator) -> Valid | None:
    try:
        return valid(from_draft(draft, {op.name: op}), op, draft)
    except UsageError:
        return None


def inputs_of(draft: Draft, op: Operator) -> dict[str, Draft]:
    """Each as a mapping, and those of a list by their places."""
    found: dict[str, Draft] = {}
    for name, slot in op.inputs.items():
        if isinstance(stated := draft.get(name), list | dict):
            items = enumerate(stated) if slot.many else ()
            found |= {f"{name}[{k}]": dict(spelt_out(each)) for k, each in items}
            found |= {} if slot.many else {name: dict(spelt_out(stated))}
    return found


def _bare(draft: Draft, op: Operator) -> Draft:
    """Without what `data.py` chooses."""
    inputs = {
        name: {key: each[key] for key in each if key in ("shape", "dtype")}
        for name, each in inputs_of(draft, op).items()
    }
    for name, each in inputs.items():
        if (
            each.get("dtype") == draft.get("dtype", "float32")
            and not op.inputs[slot_of(name)].dtype
        ):
            del each["dtype"]
    params = {key: draft[key] for key in draft if key in op.params.keys() - {*RESERVED, *inputs}}
    dtype = {"dtype": draft.get("dtype", "float32")} if op.inputs else {}
    return {"op": op.name, **grouped(inputs), **dtype, "params": params | draft.get("params", {})}


def _stretched(draft: Draft, op: Operator, rng: random.Random) -> Draft:
    """With one length changed: alone, or wherever it comes again, or with its multiples."""
    draft = copy.deepcopy(draft)
    shapes = [each["shape"] for each in inputs_of(draft, op).values() if each.get("shape")]
    lists = [each for each in draft["params"].values() if isinstance(each, list)]
    places = [(each, k) for each in shapes or lists for k, n in enumerate(each) if type(n) is int]
    if not places:
        return draft
    owner, at = rng.choice(places)
    old, new = owner[at], rng.choice((1, 3, 4, 5, 7, 8, 16, 64, *LONG, *LONG[:5]))
    share, multiples = rng.choice([0, 0.6, 1, 1]), rng.random() < 0.3
    for each in shapes + lists * (rng.random() < 0.5):
        for k, n in enumerate(each):
            if type(n) is int and old > 0 and n > 0 and (n % old == 0 if multiples else n == old):
                each[k] = n // old * new if rng.random() < share else n
    owner[at] = new
    return draft


def _other_number(value: Any, rng: random.Random, lengths: list[int]) -> Any:
    """Of the same kind and sign."""
    if isinstance(value, list) and value:
        at = rng.randrange(len(value))
        return [_other_number(n, rng, lengths) if k == at else n for k, n in enumerate(value)]
    if type(value) is int:
        size = rng.choice(COUNTS) if rng.random() < 0.6 else rng.choice(lengths) - rng.randint(0, 1)
        return -size if value < 0 else size
    if type(value) is float:
        return float(f"{value * rng.choice([0.003, 0.37, 3.3, 40]):.3g}")
    return value


def _retuned(draft: Draft, op: Operator, rng: random.Random) -> Draft:
    """With another number for one parameter, or that number as a tensor."""
    params = draft["params"]
    names = [name for name, value in params.items() if type(value) in (int, float, list)]
    if not names:
        return draft
    name = rng.choice(names)
    if op.params[name].tensor == "optional" and rng.random() < 0.15:
        return {**draft, "params": {**params, name: {"tensor": params[name]}}}
    lengths = [n for each in inputs_of(draft, op).values() for n in each.get("shape", ())]
    return {**draft, "params": {**params, name: _other_number(params[name], rng, lengths or [1])}}


def _evened(draft: Draft, op: Operator, rng: random.Random) -> Draft:
    """As models have it: with a square input, and some parameters at their defaults."""
    draft = copy.deepcopy(draft)
    shapes = [each.get("shape", ()) for each in inputs_of(draft, op).values()]
    if planes := [shape for shape in shapes if len(shape) > 1]:
        shape = rng.choice(planes[1:] or planes)
        shape[-2:] = [rng.choice([*shape[-2:], rng.choice([1, 3, 3, 4, 5, 7])])] * 2
    for name in list(draft["params"]):
        if not op.params[name].required and name not in op.inputs and rng.random() < 0.4:
            del draft["params"][name]
    return draft


def _reworded(draft: Draft, op: Operator, rng: random.Random) -> Draft:
    """With another of its examples, words or flags for one parameter."""
    others = [
        {name: value}
        for name, param in op.params.items()
        for value in param.examples or param.spellings or (False, True) * (param.kind == "flag")
        if name not in op.inputs
    ]
    return {**draft, "params": draft["params"] | rng.choice(others)} if others else draft


def _multiplied(draft: Draft, op: Operator, rng: random.Random) -> Draft:
    """With many groups or parts: a count grows, and with it a length wherever that comes."""
    draft = copy.deepcopy(draft)
    params, factor = draft["params"], rng.choice([3, 9, 35, 67])
    names = [name for name in params if type(params[name]) in (int, list) and name != "axis"]
    shapes = [each["shape"] for each in inputs_of(draft, op).values() if each.get("shape")]
    if names and shapes:
        name, old = rng.choice(names), rng.choice(shapes[0])
        if isinstance(params[name], list):
            params[name] = [rng.randint(1, 5) for _ in range(factor)]
            new = sum(params[name])
        else:
            params[name], new = params[name] * factor, old * factor
        for shape in shapes:
            shape[:] = [new if n == old else n for n in shape]
    return draft


def _broadcast(draft: Draft, op: Operator, rng: random.Random) -> Draft:
    """With one input spread over another's shape."""
    inputs = inputs_of(draft, op)
    if len(inputs) < 2:
        return draft
    whole = max((each.get("shape", []) for each in inputs.values()), key=math.prod)
    share, spread = rng.choice([0, 0.3, 0.5, 0.7, 1]), rng.choice(list(inputs))
    for name in inputs if rng.random() < 0.5 else ():
        inputs[name]["shape"] = list(whole)
    kept = whole[rng.choice([0, rng.randint(0, len(whole))]) :]
    inputs[spread]["shape"] = [1 if rng.random() < share else n for n in kept]
    return {**draft, **grouped(inputs)}


CHANGES = (
    _stretched,
    _stretched,
    _stretched,
    _retuned,
    _reworded,
    _evened,
    _multiplied,
    _broadcast,
)


def _changed(found: Valid, op: Operator, rng: random.Random) -> Iterator[Valid]:
    yield found
    for change in rng.choices(CHANGES, k=6):
        draft = change(found.draft, op, rng)
        if draft != found.draft and (changed := _checked(draft, op)):
            yield (found := changed)


def calls(op: Operator, stated: Sequence[Case], rounds: int) -> Iterator[Valid]:
    """Calls of the operator's generator from each template, and changes to those.

    The stated cases are changed too, since they know the paths that only this operator has.
    """
    assert op.generate
    rng, has_list = random.Random(op.name), any(slot.many for slot in op.inputs.values())
    for template in TEMPLATES * rounds:
        if "inputs" in template and not has_list:
            continue
        reach = Reach(rng.getrandbits(64))
        vars(reach).update({"patience": PATIENCE, "elements": MOST_ELEMENTS // 4, **template})
        if found := _checked(_bare(op.generate(reach), op), op):
            yield from _changed(found, op, rng)
    for case in rng.choices(stated, k=20 * rounds) if stated else ():
        if found := _checked(_bare(to_draft(case), op), op):
            yield from _changed(found, op, rng)
