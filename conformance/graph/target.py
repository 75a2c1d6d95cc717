"""What is asked of a backend, and what is found of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.graph.structure import Node, Part, Step, Tensors
from conformance.judge.checks import Finding, error_pin
from conformance.judge.question import Question
from conformance.values import Failure, Outcome, Tolerance


class Target(ABC):
    """One backend, with one graph."""

    whole: bool  # whether it takes several nodes at once, and so may rewrite them
    precision: str | None
    tolerance: Tolerance | None

    @abstractmethod
    def run(
        self, part: Part | None, runs: Sequence[Tensors], without: Sequence[str] = ()
    ) -> Outcome:
        """Load a part or the whole, `without` these passes, and feed it from each of `runs`.

        The value is a list, with the outputs of each run by name.
        """

    @abstractmethod
    def question(self, step: Step, tensors: Tensors) -> Question:
        """With what the backend declares."""

    def passes(self, part: Part, tensors: Tensors) -> Sequence[str]:
        return ()


@dataclass(frozen=True)
class Output:
    name: str
    state: str  # holds, wrong or open
    error: float = 0.0  # RMS, relative to the output's own
    allowed: float = 0.0
    why: str = ""  # it is open


@dataclass(frozen=True)
class Fault:
    """A node that is wrong, or nodes that are wrong only together."""

    nodes: Sequence[Node]  # none, if the graph could not be cut down
    failure: Failure
    runs: Sequence[Tensors] = ()  # the inputs on which just these nodes show it
    finding: Finding | None = None  # of a single node
    step: Step | None = None
    example: Node | None = None  # of many nodes that each show it alone, the one that `runs` feed
    slight: bool = False  # whether it is no larger than the usual rounding of the whole tensor
    outputs: Sequence[Output] = ()  # of these nodes, when they are deployed by themselves


def refusal(outcome: Outcome) -> Failure:
    """Of a run that gave no outputs."""
    kind, pin = (
        {"refused": "rejected"}.get(outcome.status, outcome.status),
        error_pin(outcome.error),
    )
    return Failure("refusal", kind, pin, pin, log=outcome.log)
