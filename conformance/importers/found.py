"""What a source yields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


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

    def known_shape(self, name: str) -> tuple[int, ...]:
        if self.shape is None:
            raise Inexpressible(f"the shape of {name} is not known: {self.unknown}")
        return self.shape

    def known_values(self, name: str) -> Any:
        if self.values is None:
            raise Inexpressible(f"{name} is a tensor, and {self.unknown}")
        return self.values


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


@dataclass(frozen=True)
class LeftOut:
    place: str
    reason: str
