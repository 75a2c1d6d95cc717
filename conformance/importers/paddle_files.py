"""What is asked of a Paddle model's file, in either format."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from conformance.graph.structure import Port
from conformance.importers.paddle_units import Unit


@dataclass(frozen=True)
class Excerpt:
    """Some units of a model, and what a model of just these starts from and gives."""

    inputs: Mapping[str, Port]
    weights: Mapping[str, Port]
    units: Sequence[Unit]
    outputs: Sequence[str]


class ModelFile(ABC):
    """Reading a malformed one raises ValueError, LookupError, TypeError or AttributeError."""

    places: int  # operators in its main block
    weights: Mapping[str, Port]
    variables: Mapping[str, str]  # the weight that each holds, as the child process names them

    @abstractmethod
    def written(self, excerpt: Excerpt) -> bytes:
        """In the file's own version, with the attributes of each operator untouched."""
