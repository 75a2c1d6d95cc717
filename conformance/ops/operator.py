"""What an operator is made of."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from conformance.arrays import INTEGERS, Array, DType, flattened, grouped
from conformance.ops.allowed import Allowed, Index

T = TypeVar("T")
Draft = dict[str, Any]  # a case as a case file would state it
Form = tuple[tuple[int, ...], DType]  # of an array
_NO_DATA = np.empty(0, np.float32)


class Invalid(Exception):
    """The call breaks a validity rule, so a backend must refuse it."""

    def __init__(self, rule: str) -> None:
        super().__init__(rule)
        self.rule = rule


class Unjudged(Exception):
    """The definition leaves this call open: any answer will do, but not a crash."""


class Disputed(Unjudged):
    """Paddle's code refuses the call, and its documentation allows it."""


def require(holds: object, rule: str) -> None:
    """Makes the call invalid by this rule, unless the condition holds."""
    if not holds:
        raise Invalid(rule)


@dataclass(frozen=True)
class Call:
    """Arguments by name, with defaults filled in and tensors as arrays: `call["x"]`.

    `causes` maps each cause that is switched on to its variant.
    """

    inputs: Mapping[str, Array]
    params: Mapping[str, Any]
    causes: Mapping[str, Any] = field(default_factory=dict)  # switched on, with their variants
    compiled: bool = field(default=True, kw_only=True)  # private: whether Cython may do the work
    # Private: the backend's forward outputs, where they settle a choice that the definition leaves.
    returned: Mapping[str, Array] | None = field(default=None, kw_only=True)
    absent: tuple[str, ...] = field(default=(), kw_only=True)  # private: optional inputs
    algorithms: tuple[str, ...] = field(default=(), kw_only=True)  # private: those declared

    def __getitem__(self, name: str) -> Any:
        if name in self.inputs:
            return self.inputs[name]
        return self.params[name] if name in self.params else self.operands[name]

    @property
    def operands(self) -> dict[str, Any]:
        """The inputs as an adapter gets them: arrays, lists of them, numbers, or None."""
        return {**grouped(self.inputs), **{name: self.params.get(name) for name in self.absent}}

    @property
    def data(self) -> Array:
        """The first input that is neither an index nor a mask. It is empty if there is none."""
        return next(iter(self.inputs.values()), _NO_DATA)


@dataclass(frozen=True)
class Param:
    """A parameter. `kind` is flag, text, integer, number, integers, numbers or any.

    `spellings` is a tuple of the words that it takes, which a case may then type in any case. Other
    words still reach the definition. For a formula, `search` draws from `examples`, and with
    `tensor="optional"` one number may be a tensor.
    """

    default: Any = None
    kind: str = "any"
    _: KW_ONLY
    required: bool = False
    spellings: tuple[str, ...] = ()
    # Always a tensor: "whole", or "each" element. "optional": one number that may be a tensor.
    tensor: str | None = None
    examples: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Slot:
    """An input. Without `dtype` it has the case's.

    `derive(call)` makes one that a case leaves out. `call[name]` is None for an absent `optional`
    one, and a list for `many`.
    """

    dtype: str | None = None
    derive: Callable[[Call], Array] | None = None
    _: KW_ONLY
    optional: bool = False
    many: bool = False
    number: bool = False  # whether the parameter of the same name may stand in its place
    differentiable: bool = True
    fill: str | None = None  # where a case states neither values nor a fill
    dtypes: tuple[str, ...] = ()  # private: those that a formula takes
    axes: str = ""  # private: the lengths that a formula names
    # Valid values for a stated shape, where seeded ones would not be.
    draw: Callable[[Call, tuple[int, ...]], Array] | None = None


@dataclass(frozen=True)
class Cause:
    """A named departure from the definition, switched on through `Call.causes`.

    `applies(call)` says when to try it. Causes of one `group` exclude each other. `variants` are
    exact emulations, of which any one may reproduce the output. `only` is forward or gradient.
    """

    name: str
    text: str
    applies: Callable[[Call], object] = lambda call: True
    _: KW_ONLY
    group: str | None = None
    variants: tuple[Any, ...] = (True,)
    only: str | None = None
    shapes: bool = False  # private: whether it may explain the shape that a graph declares
    tiles: bool = False  # private: whether it can be tried on arrays of any size
    blurs: bool = False  # private: not named where its interval is too wide to say anything
    rare: bool = False  # private: tried only by itself, and when no other cause fits
    precision: str = ""  # private: the type that a kernel with this cause computes in


@dataclass(frozen=True)
class Resolved:
    """An argument that a front end would work out, and the parameters that it stands in for."""

    value: Any
    replaces: tuple[str, ...]


@dataclass(frozen=True)
class Operator:
    """`forward(call)` says what each output element may be, or raises Invalid.

    The rest is optional. `gradient(call, dout)` is like `forward`, and either returns a dict by
    name for several results. `inputs` is `{"x": Slot()}` by default. `generate(rng)` returns a case
    for `search`. `definition` is the text that `conformance ops` shows, and by default the
    docstring of `forward`.
    """

    name: str
    forward: Callable[[Call], Allowed | Mapping[str, Allowed]]
    _: KW_ONLY
    inputs: Mapping[str, Slot] = field(default_factory=lambda: {"x": Slot()})
    params: Mapping[str, Param] = field(default_factory=dict)
    gradient: Callable[[Call, Any], Allowed | Mapping[str, Allowed]] | None = None
    rules: Mapping[str, str] = field(default_factory=dict)
    causes: Sequence[Cause] = ()
    generate: Callable[[random.Random], Draft] | None = None
    runtimes: Mapping[str, str] = field(default_factory=dict)  # a row for each runtime's table
    definition: str = ""

    # Private to the shipped operators.
    optional: Callable[[Call], str | None] = lambda call: None  # why a backend may refuse
    has_choice: Callable[[Call], object] = lambda call: False  # whether `Call.returned` may matter
    partly_open: Callable[[Call], str | None] = lambda call: None  # why, of a valid call's result
    readings: tuple[str, ...] = ()  # causes whose output shape such a call may have instead
    # Honest ways with a wider error that could serve a call, if the backend declares them.
    algorithms: Callable[[Call], Sequence[str]] = lambda call: ()
    shape_outputs: tuple[str, ...] = ()  # carry only a shape, and may be left out
    restates: Callable[[Call], Iterable[str]] = lambda call: ()  # defaults in other words
    resolved: tuple[str, ...] = ()
    resolve: Callable[[Call], Mapping[str, Resolved]] = lambda call: {}
    features: Callable[[Call], Mapping[str, Any]] = lambda call: {}
    # Where an element comes from, given its index, whether it is of a gradient, and of which.
    trace: Callable[[Call, Index, bool, str], list[str]] = lambda call, index, gradient, name: []
    smaller: Callable[[Draft], Iterable[Draft]] = lambda draft: ()
    working_bytes: tuple[int, int] = (200, 200)  # the reference's, per input and output element
    memory: Callable[[Call, bool], int] | None = None  # in their place: with a gradient or without
    tabled: bool = False  # whether it also keeps a table for each axis
    douts: Callable[[Call], Form | list[Form]] | None = None  # unless of the first output alone
    plain: Callable[[Call], Mapping[str, Array]] | None = None  # some allowed outputs, quickly
    jumps: bool = False  # whether a float result may jump when an input moves a little
    order: tuple[str, ...] = ()  # of the arguments, unless the inputs come first
    formula: Callable[..., Any] | None = None  # the function that it is made of
    source: str = ""  # where a user's operator comes from
    trivial: Callable[[], Draft] | None = None  # a call that proves a backend's set-up
    sweep: Callable[[int, int, int], Mapping[str, Draft]] | None = None

    @cached_property
    def defaults(self) -> Mapping[str, Any]:
        return {name: param.default for name, param in self.params.items()}

    @cached_property
    def cause_names(self) -> frozenset[str]:
        return frozenset(cause.name for cause in self.causes)

    @cached_property
    def data_first(self) -> list[str]:
        """The inputs, with indices and masks last."""
        return sorted(self.inputs, key=lambda name: self.inputs[name].dtype in (*INTEGERS, "bool"))

    def call(self, arguments: Mapping[str, Any], compiled: bool = True) -> Call:
        """From the arguments that an adapter gets."""
        absent = tuple(k for k in self.inputs if not isinstance(arguments[k], np.ndarray | list))
        operands = {name: arguments[name] for name in self.data_first if name not in absent}
        params = {name: None if name in operands else arguments[name] for name in self.params}
        return Call(flattened(operands), params, compiled=compiled, absent=absent)


def once_per_call(read: Callable[..., T]) -> Callable[..., T]:
    """The definition, the features and every cause start from the same reading of a call.

    The call is the last argument.
    """

    def remembered(*arguments: Any) -> T:
        kept: dict[Any, T] = vars(arguments[-1])
        if key not in kept:
            kept[key] = read(*arguments)
        return kept[key]

    key = f"_read_{id(remembered)}"
    return remembered
