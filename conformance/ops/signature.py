"""A formula's signature: what its arguments may be, and what can be said of a call from that."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from conformance.arrays import DTYPES, FLOATS, Array, name_of, slot_of
from conformance.ops.arguments import plain, require_integers, require_reals
from conformance.ops.operator import Call, Param, Slot, Unjudged, require
from conformance.seeded import words

NUMBERS = tuple(name for name in DTYPES if name != "bool")
RULES = {
    "rank": "an input's rank does not fit the operator",
    "data-format": "the layout is not one that the operator has",
    "axis": "the input has no such axis",
    "shapes": "the inputs' shapes do not fit each other, or the arguments",
    "dtype": "dtype is not a type that the operator can give",
    "index": "an index is out of range",
}
_KINDS = {bool: "flag", int: "integer", float: "number", str: "text"}


@dataclass(frozen=True)
class Tensor:
    """An input. The formula gets a bounded array, None if it is absent, or a list if `many`.

    `axes` names its lengths, as in `"batch groups*channels h w"`. A name must have one value, and
    is a feature. A factor may be a parameter. A leading `...` is any further axes, and a last
    `*name` those that the parameter `name` lists.

    `rank` is the least that is valid and the most that `search` draws. A type outside `dtypes` is
    left open: these are `FLOATS` by default, or `INTEGERS`, `NUMBERS` or `DTYPES`. An input with
    one type always has it. With `numbers`, which `search` draws from, a plain number may stand in
    its place. `fill` serves where a case states no data.
    """

    axes: str = ""
    _: KW_ONLY
    rank: tuple[int, int] = (0, 5)
    dtypes: tuple[str, ...] = FLOATS
    optional: bool = False
    many: bool = False
    broadcasts: bool = False
    numbers: tuple[float, ...] = ()
    differentiable: bool = True
    fill: str | None = None
    rule: str = "shapes"  # which a call breaks when the lengths do not agree


@dataclass(frozen=True)
class Drawn(Tensor):
    """An input that seeded values would not suit. The formula gets it as a NumPy array."""

    def draw(self, call: Call, stream: Array) -> Array:
        """Its values, from seeded 64-bit words. `call` has only the inputs before it."""
        raise NotImplementedError


@dataclass(frozen=True)
class Indices(Drawn):
    """Positions along an axis of the input `of`. The formula gets a NumPy array.

    `along` is that axis, or the parameter that names it. With `wraps`, a negative position counts
    from the end. Where a case states no values, valid ones are drawn.
    """

    _: KW_ONLY
    of: str
    along: str | int = 0
    dtypes: tuple[str, ...] = ("int64", "int32")
    wraps: bool = False

    def length(self, call: Call) -> int:
        shape, stated = call[self.of].shape, call.params.get(str(self.along), self.along)
        axis = stated.item() if isinstance(stated, np.ndarray) else stated
        return int(shape[axis]) if type(axis) is int and -len(shape) <= axis < len(shape) else 0

    def draw(self, call: Call, stream: Array) -> Array:
        """Valid positions, from seeded 64-bit words."""
        return stream % np.uint64(max(self.length(call), 1))

    def are_valid(self, call: Call, positions: Array) -> bool:
        positions, length = compact(positions), self.length(call)
        return bool(((positions >= -length * self.wraps) & (positions < length)).all())


def compact(array: Array) -> Array:
    """A broadcast view without its repeats, since it may stand for an input too large to make."""
    spans: Any = (*(slice(None if step else 1) for step in array.strides), ...)
    return array[spans]


def is_finite(array: Array) -> bool:
    return bool(np.isfinite(compact(array)).all())


def is_hollow(array: Array) -> bool:
    """Whether it stands only for a shape, as when a call's memory is estimated."""
    return bool(array.size and array.ndim) and not any(array.strides)


@dataclass(frozen=True)
class Axis:
    """An axis of the input `of`. The formula gets it counted from the front.

    With `several` it is a tuple, and None and `[]` are all the axes. An `optional` one stays None.
    `added` counts the further axes of the result. With `tensor`, a single one may be a tensor.
    """

    of: str
    default: Any = None
    several: bool = False
    _: KW_ONLY
    optional: bool = False
    added: int = 0
    tensor: bool = False


@dataclass(frozen=True)
class Layout:
    """Channels first or last, for the input `of` and the outputs. The formula sees them first."""

    of: str
    words: tuple[str, str] = ("NCHW", "NHWC")


Spec = Tensor | Axis | Layout | Param


class Signature:
    def __init__(self, formula: Callable[..., Any], stated: Mapping[str, Spec]) -> None:
        self.takes = inspect.signature(formula).parameters
        own = {name: each for name, each in self.takes.items() if name not in ("causes", "call")}
        strays = [k for k, spec in stated.items() if k not in own and not isinstance(spec, Layout)]
        if strays and "call" not in self.takes:
            raise TypeError(f"{formula.__name__}() has no parameter {strays[0]}")
        self.specs = {name: stated.get(name) or _implied(own[name]) for name in own} | dict(stated)
        self.tensors = {k: v for k, v in self.specs.items() if isinstance(v, Tensor)}
        self.axes = {k: v for k, v in self.specs.items() if isinstance(v, Axis)}
        self.layouts = {k: v for k, v in self.specs.items() if isinstance(v, Layout)}
        self.slots = {
            name: replace(_slot(name, each), dtypes=each.dtypes, axes=each.axes)
            for name, each in self.tensors.items()
        }
        self.params = {
            name: _param(spec)
            for name, spec in self.specs.items()
            if not isinstance(spec, Tensor) or spec.numbers
        }

    @property
    def rules(self) -> dict[str, str]:
        tensors = self.tensors.values()
        has = {
            "rank": any(each.axes or each.rank[0] for each in tensors),
            "data-format": self.layouts,
            "axis": self.axes,
            "shapes": len(tensors) > 1 or any(each.many for each in tensors),
            "dtype": "dtype" in self.params,
            "index": any(isinstance(each, Indices) for each in tensors),
        }
        return {rule: text for rule, text in RULES.items() if has[rule]}

    def moved(self, call: Call) -> str:
        """The input whose channels are last, if there is one."""
        last = (each.of for name, each in self.layouts.items() if call[name] == each.words[1])
        return "" if "layout-ignored" in call.causes else next(last, "")

    def arguments(self, call: Call) -> dict[str, Any]:
        """The parameters of a valid call, as its formula gets them."""
        found = {name: plain(value) for name, value in call.params.items()}
        for name, param in self.params.items():
            if param.tensor == "optional" and isinstance(call.params[name], np.ndarray):
                found[name] = _single(call.params[name], param.kind)
        for name, array in call.inputs.items():
            require(_has_rank(self.tensors[slot_of(name)], array.ndim), "rank")
        for name, layout in self.layouts.items():
            require(found[name] in layout.words, "data-format")
        for name, axis in self.axes.items():
            if not (axis.optional and found[name] is None):
                found[name] = _axes(axis, found[name], _first(call, axis.of).ndim + axis.added)
        self.lengths(call)
        for name, array in call.inputs.items():
            tensor = self.tensors[slot_of(name)]
            if name_of(array.dtype) not in tensor.dtypes:
                raise Unjudged(f"{array.dtype} is not defined as {slot_of(name)}")
            if isinstance(tensor, Indices):
                require(tensor.are_valid(call, array), "index")
        return found | {"causes": call.causes, "call": call}

    def lengths(self, call: Call) -> dict[str, int]:
        """The named ones. Raises Invalid if they do not agree."""
        found: dict[str, int] = {}
        moved = self.moved(call)
        for name, array in call.inputs.items():
            tensor, shape = self.tensors[slot_of(name)], array.shape
            shape = (shape[0], shape[-1], *shape[1:-1]) if name == moved else shape
            if not (tokens := list(_tokens(tensor.axes, call))) and not tensor.axes:
                continue
            more = len(shape) - len(tokens)
            require(more == 0 or (more > 0 and tensor.axes.startswith("...")), tensor.rule)
            for factors, length in zip(tokens, shape[more:], strict=True):
                require(_agrees(factors, length, found), tensor.rule)
        return found


def _implied(parameter: inspect.Parameter) -> Param:
    if parameter.default is parameter.empty:
        return Param(required=True)
    return Param(parameter.default, _KINDS.get(type(parameter.default), "any"))


def _param(spec: Spec) -> Param:
    if isinstance(spec, Tensor):
        return Param(None, "number", examples=spec.numbers)
    if isinstance(spec, Layout):
        return Param(spec.words[0], "text", spellings=spec.words)
    if isinstance(spec, Axis):
        return Param(
            spec.default,
            "integers" if spec.several else "integer",
            required=spec.default is None and not (spec.several or spec.optional),
            tensor="optional" if spec.tensor and not spec.several else None,
        )
    return spec


def _slot(name: str, tensor: Tensor) -> Slot:
    if isinstance(tensor, Indices):
        return Slot(tensor.dtypes[0], optional=tensor.optional, draw=partial(_drawn, name, tensor))
    if isinstance(tensor, Drawn):
        return Slot(differentiable=False, draw=partial(_drawn, name, tensor))
    return Slot(
        tensor.dtypes[0] if len(tensor.dtypes) == 1 else None,  # as a mask is bool
        optional=tensor.optional or bool(tensor.numbers),
        many=tensor.many,
        number=bool(tensor.numbers),
        differentiable=tensor.differentiable,
        fill=tensor.fill,
    )


def _drawn(name: str, tensor: Drawn, call: Call, shape: tuple[int, ...]) -> Array:
    stream = words(f"{name}|{','.join(map(str, shape))}", math.prod(shape))
    return np.asarray(tensor.draw(call, stream.reshape(shape))).reshape(shape)


def _single(tensor: Array, kind: str) -> Any:
    (require_integers if kind == "integer" else require_reals)([number := tensor.item()])
    return number


def _first(call: Call, slot: str) -> Array:
    return call[slot][0] if isinstance(call[slot], list) else call[slot]


def _has_rank(tensor: Tensor, rank: int) -> bool:
    if not tensor.axes:
        return rank >= tensor.rank[0]
    fixed = [each for each in tensor.axes.split() if each[0] not in ".*"]
    return rank == len(fixed) or (rank > len(fixed) and len(fixed) < len(tensor.axes.split()))


def _integers(stated: Any, rule: str) -> list[int]:
    listed = list(stated) if isinstance(stated, list | tuple) else [stated]
    require(all(type(each) is int for each in listed), rule)
    return listed


def _axes(axis: Axis, stated: Any, rank: int) -> int | tuple[int, ...]:
    """An input of rank 0 has the axes 0 and -1."""
    if axis.several and stated in (None, []):
        return tuple(range(rank))
    listed, count = _integers(stated, "axis"), max(rank, 1)
    require(all(-count <= each < count for each in listed), "axis")
    found = tuple(each % count for each in listed)
    if len(set(found)) < len(found):
        raise Unjudged("an axis that is named twice is not defined")
    return found[:rank] if axis.several else found[0]


def _tokens(axes: str, call: Call) -> Iterator[list[str | int]]:
    """For each axis, its factors: numbers, and names of lengths."""
    for token in axes.removeprefix("...").split():
        if token.startswith("*"):
            for length in _integers(plain(call[token[1:]]), "shapes"):
                yield [length]
        else:
            yield [factor(name, call.params) for name in token.split("*")]


def factor(name: str, params: Mapping[str, Any]) -> str | int:
    """A parameter that is a list stands for its product."""
    if name in params:
        return math.prod(np.ravel(plain(params[name])).tolist())
    return int(name) if name.isdigit() else name


def _agrees(factors: list[str | int], length: int, found: dict[str, int]) -> bool:
    known = [found.get(each, each) if isinstance(each, str) else each for each in factors]
    product = math.prod(each for each in known if isinstance(each, int))
    if not (unknown := [each for each in known if isinstance(each, str)]):
        return length == product
    if any(isinstance(each, int) and each < 1 for each in known):  # for the formula to refuse
        return True
    found[unknown[0]] = length // product
    return length % product == 0
