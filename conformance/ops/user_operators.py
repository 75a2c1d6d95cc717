"""Checks on an operator that is not ours, so that a slip in it is named where it is made."""

import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from conformance.errors import BrokenOperator, UsageError, suggest
from conformance.ops.operator import Call, Cause, Invalid, Operator, Param, Slot, Unjudged

WORKING_BYTES = (16, 32)  # a guess: a float64 input, result and radius, with temporaries
KINDS = ("flag", "text", "integer", "number", "integers", "numbers", "any")
RUNTIMES = ("torch", "onnx")
_FRAMES = 4
_PACKAGE = f"{Path(__file__).parents[1]}/"


def checked(op: Operator, source: str) -> Operator:
    if fault := _fault(op):
        raise UsageError(f"{source}: the operator {op.name!r}: {fault}")
    gradient = op.gradient and _answering(op.gradient, f"{source}: gradient of {op.name}")
    forward = _answering(op.forward, f"{source}: forward of {op.name}")
    drawing = _blamed(f"{source}: {op.name}", lambda: "a random call")
    return replace(
        op,
        forward=forward,
        gradient=gradient,
        generate=op.generate and drawing(op.generate),
        trivial=op.trivial and drawing(op.trivial),
        definition=op.definition or _docstring(op),
        working_bytes=WORKING_BYTES,
        source=source,
    )


def _docstring(op: Operator) -> str:
    return (inspect.isfunction(op.forward) and inspect.getdoc(op.forward)) or ""


def _fault(op: Operator) -> str | None:
    if not str(op.name).isidentifier():
        return "its name must be one that an adapter's function can have"
    for field, kind in (("inputs", Slot), ("params", Param)):
        stated: object = getattr(op, field)
        if not isinstance(stated, Mapping) or not all(isinstance(v, kind) for v in stated.values()):
            return f"{field} must map each name to a {kind.__name__}"
    for name, param in op.params.items():
        if param.kind not in KINDS:
            return f"{name} has the unknown kind {param.kind!r}; {suggest(param.kind, KINDS)}"
        words: object = param.spellings
        if not isinstance(words, list | tuple) or not all(isinstance(w, str) for w in words):
            return f"the spellings of {name} must be a tuple of words"
    for runtime in op.runtimes.keys() - RUNTIMES:
        return f"`runtimes` has no row for {runtime!r}; {suggest(runtime, RUNTIMES)}"
    definition: object = op.definition
    if not isinstance(definition, str):
        return "definition must be a text"
    causes: object = op.causes
    if not isinstance(causes, list | tuple) or not all(isinstance(c, Cause) for c in causes):
        return "causes must be a list of Cause"
    return None


def users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [each for each in frames if not each.filename.startswith(_PACKAGE)]


@contextmanager
def _blamed(what: str, on: Callable[[], str]) -> Iterator[None]:
    try:
        yield
    except (Invalid, Unjudged, MemoryError):
        raise
    except Exception as error:
        frames = users_frames(error) or traceback.extract_tb(error.__traceback__)
        lines = "".join(traceback.format_list(frames[:_FRAMES]))
        raise BrokenOperator(f"{what} raised {error!r} on {on()}\n{lines}") from error


def _answering(function: Callable[..., Any], what: str) -> Callable[..., Any]:
    def answer(call: Call, *more: Any) -> Any:
        with _blamed(what, lambda: _shown(call)):
            found = function(call, *more)
        for each in found.values() if isinstance(found, Mapping) else [found]:
            if not hasattr(each, "excess"):
                fix = "wrap it in Exact, Interval or AnyOf"
                fix = "return several as a dict by name" if isinstance(each, tuple | list) else fix
                raise BrokenOperator(f"{what} returned {type(each).__name__}; {fix}")
        return found

    return answer


def _shown(call: Call) -> str:
    inputs = [f"{name}={each.dtype}{list(each.shape)}" for name, each in call.inputs.items()]
    params = [f"{name}={each!r}" for name, each in call.params.items()]
    return ", ".join([*inputs, *params, *(f"the cause {name}" for name in call.causes)])
