"""What a source yields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from conformance import maxima
from conformance.arrays import Array

_AROUND = 3  # levels of a case file that hold an argument


class Inexpressible(Exception):
    """No case says exactly this. The message is the reason, in words that other calls share."""


def expressible(holds: object, reason: str) -> None:
    if not holds:
        raise Inexpressible(reason)


@dataclass(frozen=True)
class Operand:
    """A tensor, as far as the source knows it."""

    shape: tuple[int, ...] | None
    dtype: str
    values: Any = None  # a number, or nested lists
    const: bool = False  # whether it is a constant of the graph
    grad: bool = False  # whether the program would take its gradient
    unknown: str = "the source does not hold its values"  # why the shape or the values are missing
    tensor: str = ""  # in a graph that is run: the one that it is made from
    moves: tuple[Callable[[Array], Array], ...] = field(default=(), compare=False)  # and how

    def known_shape(self, name: str) -> tuple[int, ...]:
        if self.shape is None:
            raise Inexpressible(f"the shape of {name} is not known: {self.unknown}")
        return self.shape

    def known_values(self, name: str) -> Any:
        if self.values is None:
            raise Inexpressible(f"{name} is a tensor, and {self.unknown}")
        return self.values


def check_statable(name: str, value: Any) -> None:
    """Refuse what a case file could not hold, before anything recurses into it or prints it."""
    level = [value]
    for _ in range(maxima.most("nesting") - _AROUND):
        wide = any(type(each) is int and each.bit_length() > 64 for each in level)
        expressible(not wide, f"{name} holds an integer of over 64 bits")
        if not (level := [member for each in level for member in _members(each)]):
            return
    raise Inexpressible(maxima.past("nesting", f"{name} would be nested deep in a case file"))


def _members(value: Any) -> Iterable[Any]:
    if isinstance(value, Operand):
        return value.shape, value.values
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list | tuple) else ()


@dataclass(frozen=True)
class Found:
    """One call of an operator of ours. Inputs are Operands, and so are tensor arguments."""

    op: str
    arguments: Mapping[str, Any]
    grad: Sequence[str] = ()
    # A graph's node is valid by its own standard. Where ours disagrees, it is another operator.
    valid: bool = False
    out_shape: tuple[int, ...] | None = None  # by that standard
    expect: Mapping[str, Any] = field(default_factory=dict)
    note: str = ""
    saved_as: Mapping[str, Any] = field(default_factory=dict)
    restore: Callable[[Array], Array] | None = None  # from an output of ours to the node's


@dataclass
class LeftOut:
    place: str
    reason: str
    count: int = 1  # of calls
