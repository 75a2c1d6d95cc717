"""The shapes of a model's inputs: those it declares, and those that `--shape` gives."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from conformance.errors import UsageError, suggest
from conformance.suite.models import read_lengths

Declared = Sequence[int | None] | None  # None for a length, or a rank, that is left open


def input_shapes(
    model: Path, declared: Mapping[str, Declared], options: Sequence[str]
) -> dict[str, tuple[int, ...]]:
    dynamic = [name for name, shape in declared.items() if shape is None or None in shape]
    given: dict[str, tuple[int, ...]] = {}
    for option in options:
        name, _, lengths = option.rpartition("=")
        if not name:
            if len(dynamic or declared) != 1:
                names = ", ".join(declared) or "none"
                raise UsageError(f"--shape {option}: write NAME={lengths}; the inputs are {names}")
            (name,) = dynamic or declared
        if name not in declared:
            raise UsageError(
                f"--shape {option}: {model} has no such input; {suggest(name, declared)}"
            )
        if name in given:
            raise UsageError(f"--shape {option}: {name} has a shape already")
        given[name], usual = read_lengths(lengths, option), declared[name]
        if usual is not None and not _fits(given[name], usual):
            raise UsageError(f"--shape {option}: {model} declares {name} as {_spelt(usual)}")
    if missing := [name for name in dynamic if name not in given]:
        wanted = " ".join(f"--shape {name}={_spelt(declared[name])}" for name in missing)
        raise UsageError(f"{model}: has dynamic inputs; give {wanted} with a length for each N")
    return {
        name: given.get(name, tuple(n or 0 for n in shape or ()))
        for name, shape in declared.items()
    }


def _fits(shape: Sequence[int], usual: Sequence[int | None]) -> bool:
    return len(shape) == len(usual) and all(
        m in (None, n) for n, m in zip(shape, usual, strict=True)
    )


def _spelt(shape: Declared) -> str:
    return "N,..." if shape is None else ",".join("N" if n is None else str(n) for n in shape)
