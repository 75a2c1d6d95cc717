"""Random calls of a formula, drawn from its signature."""

import math
import random
from collections.abc import Callable, Container, Iterator
from typing import Any

from conformance.arrays import FLOATS, INTEGERS, flattened, grouped, slot_of
from conformance.ops import drafts
from conformance.ops.operator import Draft, Param
from conformance.ops.signature import Axis, Drawn, Indices, Signature, Tensor, factor

TRIES = 60
UNCHECKED = 0.04  # the share of calls that are taken as they come, valid or not
LONGEST = (300, 40, 14, 9, 5)  # by rank, from 1
EMPTY = 0.03  # the share of inputs that have no element
Shapes = dict[str, list[int]]
IsValid = Callable[[Shapes, Draft], bool]
Adjust = Callable[[random.Random, Shapes, Draft], None]


def generate(
    signature: Signature, is_valid: IsValid, adjust: Adjust | None, rng: random.Random
) -> Draft:
    unchecked = rng.random() < UNCHECKED
    calls = enumerate(_calls(signature, adjust, rng, signature.params, drafts.sizes(rng)))
    shapes, params = next(call for k, call in calls if unchecked or k == TRIES or is_valid(*call))
    dtype = drafts.dtype(rng, _types(signature), usual_type(signature))
    drawn = {
        name: _input(rng, signature.tensors[slot_of(name)], shape) for name, shape in shapes.items()
    }
    if not drawn:  # then `dtype` is the parameter
        return {"params": params}
    has_data = not all(slot.dtype in INTEGERS for slot in signature.slots.values())
    gradient = drafts.gradient(rng, has_data and dtype in FLOATS)
    return {**grouped(drawn), "params": params, "dtype": dtype, **gradient}


def _input(rng: random.Random, tensor: Tensor, shape: list[int]) -> Any:
    if isinstance(tensor, Indices):
        return drafts.indices(rng, shape, tensor.dtypes, tensor.wraps)
    return shape if isinstance(tensor, Drawn) or tensor.fill else drafts.data(rng, shape)


def trivial(signature: Signature, is_valid: IsValid, adjust: Adjust | None) -> Draft:
    """A small call, with defaults where there are any."""
    required = [name for name, param in signature.params.items() if param.required]
    calls = enumerate(_calls(signature, adjust, random.Random(0), required, range(1, 500)))
    shapes, params = next(call for k, call in calls if k == 10 * TRIES or is_valid(*call))
    dtype = {"dtype": usual_type(signature)} if shapes else {}
    return {**grouped(shapes), "params": params, **dtype}


def _types(signature: Signature) -> tuple[str, ...]:
    """Of the inputs that have the case's type."""
    tensors = (each for name, each in signature.tensors.items() if not signature.slots[name].dtype)
    return next((each.dtypes for each in tensors), ("float32",))


def usual_type(signature: Signature) -> str:
    types = _types(signature)
    return next((name for name in ("float32", "int32") if name in types), types[0])


def _calls(
    signature: Signature,
    adjust: Adjust | None,
    rng: random.Random,
    varied: Container[str],
    sizes: range,
) -> Iterator[tuple[Shapes, Draft]]:
    while True:
        params = {
            name: _argument(rng, param) if name in varied else param.default
            for name, param in signature.params.items()
        }
        shapes = _Shapes(rng, params).of(signature)
        params |= dict.fromkeys(shapes.keys() & params.keys())  # a tensor, and so no number
        for name, axis in signature.axes.items():
            own = [shape for key, shape in shapes.items() if slot_of(key) == axis.of]
            params[name] = _axis(rng, axis, own) if name in varied else axis.default
        if adjust:
            adjust(rng, shapes, params)
        for name, layout in signature.layouts.items():
            if params[name] == layout.words[1] and len(shapes[layout.of]) > 1:
                batch, channels, *rest = shapes[layout.of]
                shapes[layout.of] = [batch, *rest, channels]
        if all(math.prod(shape) in sizes for shape in shapes.values()):
            yield shapes, params


def _argument(rng: random.Random, param: Param) -> Any:
    examples = param.examples or param.spellings or ((False, True) if param.kind == "flag" else ())
    if param.required and not examples:
        return rng.randint(1, 4)
    usual = not param.required and rng.random() < 0.4
    return param.default if usual or not examples else rng.choice(examples)


def _axis(rng: random.Random, axis: Axis, shapes: list[list[int]]) -> Any:
    """The inputs of a list differ in length along it."""
    if axis.optional and rng.random() < 0.25:
        return None
    rank = (len(shapes[0]) if shapes else 0) + axis.added
    places = rng.sample(range(rank), rng.randint(1, rank) if axis.several else 1) if rank else [0]
    for shape in shapes[1:] if rank and not axis.added else ():
        shape[places[0]] = rng.randint(0, 9)
    places = [each - max(rank, 1) * (rng.random() < 0.4) for each in places]
    if rng.random() < 0.02:
        return rank + 1
    return rng.choice([None, places, places[0]]) if axis.several else places[0]


class _Shapes:
    """Inputs without named axes often reuse each other's lengths, so that some calls fit."""

    def __init__(self, rng: random.Random, params: Draft) -> None:
        self.rng, self.params = rng, params
        self.named: dict[str, Any] = {}
        self.drawn: list[int] = []

    def of(self, signature: Signature) -> Shapes:
        shapes: Shapes = {}
        for name, tensor in signature.tensors.items():
            is_number = bool(tensor.numbers) and self.params[name] is not None
            if not (is_number or (tensor.optional and self.rng.random() < 0.4)):
                shape = self._named(tensor.axes.split()) if tensor.axes else self._free(tensor)
                copies = [list(shape) for _ in range(drafts.inputs(self.rng))]
                shapes |= flattened({name: copies}) if tensor.many else {name: shape}
        return shapes

    def _length(self, rank: int) -> int:
        if self.rng.random() < EMPTY / rank:
            return 0
        return drafts.length(self.rng, LONGEST[min(rank, len(LONGEST)) - 1])

    def _free(self, tensor: Tensor) -> list[int]:
        rng, rank, earlier = self.rng, drafts.rank(self.rng, *tensor.rank), list(self.drawn)
        if tensor.broadcasts and earlier and rng.random() < 0.9:
            kept = earlier[rng.choice([0, rng.randint(0, len(earlier))]) :]
            return [1 if rng.random() < 0.2 else self._length(3) if n == 1 else n for n in kept]
        reused = (rng.choice(earlier) if earlier and rng.random() < 0.7 else 0 for _ in range(rank))
        self.drawn = [n or self._length(rank) for n in reused]
        return list(self.drawn)

    def _named(self, tokens: list[str]) -> list[int]:
        shape: list[int] = []
        for token in tokens:
            if token[0] not in ".*":
                shape.append(math.prod(self._factor(k, len(tokens)) for k in token.split("*")))
                continue
            run = [self._length(3) for _ in range(self.rng.randint(token != "...", 2))]
            shape += self.named.setdefault(token, run)
            if token != "...":
                self.params[token[1:]] = self.named[token]
        return shape

    def _factor(self, name: str, rank: int) -> int:
        if isinstance(known := factor(name, self.params), int):
            return known
        return int(self.named.setdefault(name, self._length(rank)))
