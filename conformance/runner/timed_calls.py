"""What `diff --time` times: the shapes of real models, and only what both backends got right."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conformance.arrays import Array, flattened, grouped, name_of, slot_of
from conformance.judge.question import Question
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.runner import memory
from conformance.runner.backend_session import TIMED
from conformance.runner.binding import Unsupported, bind, function_name
from conformance.runner.prepared_case import PreparedCase
from conformance.suite.inputs import make_array, make_call
from conformance.suite.lazy import kept
from conformance.suite.select import HEAVY
from conformance.values import DIRECTIONS, LOST, Case, Result
from conformance.workers.client import Client, Request
from conformance.workers.deploying import MODEL_HOOK
from conformance.workers.timing import FUNCTION, TIME_CALL, TIME_MODEL

LEAST_ELEMENTS = 1000  # a heavy case with fewer is heavy for a hang, or for a vast output
MOST_BYTES = 2**30  # in a worker
STRETCH = 4  # of the timeout, since a turn makes a slow call several times

Ask = Callable[[Client], Request]


@dataclass(frozen=True)
class TimedCall:
    """A case's forward call or gradient. `make` makes its inputs, anew for each round."""

    case: Case
    direction: str
    make: Callable[[], Ask] | None = None
    shapes: Sequence[Sequence[int]] = ()
    reason: str = ""  # why it is not timed


def real_shapes(cases: Sequence[Case], operators: Operators) -> Sequence[Case]:
    """The heavy cases that stand for the layers of real models."""

    def is_real(case: Case) -> bool:
        if HEAVY not in case.tags:
            return False
        elements = sum(math.prod(each.shape or ()) for each in case.inputs.values())
        large = elements >= LEAST_ELEMENTS or not case.inputs
        return large and memory.need(case, operators[case.op]).worker <= MOST_BYTES

    return kept(cases, is_real)


def timed_calls(
    cases: Iterable[Case], results: Iterable[Result], operators: Operators, remote: bool
) -> Iterator[TimedCall]:
    """`remote` says that a backend is on another machine, where a model's files must be sent."""
    reasons: dict[tuple[str, str], str] = {}
    for result in results:
        for direction in DIRECTIONS:
            if reason := _why_not(result, direction):
                key = result.case, direction
                reasons[key] = f"{reasons[key]}, {reason}" if key in reasons else reason
    for case in cases:
        for direction in [*["forward"] * case.forward, *["gradient"] * bool(case.grad)]:
            reason = "the call is invalid" if case.expect.error else ""
            if reason := reason or reasons.get((case.id, direction), ""):
                yield TimedCall(case, direction, reason=reason)
            elif case.model:
                yield _of_model(case, operators, remote)
            elif case.is_graph:
                yield TimedCall(case, direction, reason="a graph is timed only as a model file")
            else:
                yield _of_operator(case, operators[case.op], direction)


def _why_not(result: Result, direction: str) -> str:
    """A known failure is as wrong as any, and a gradient rests on its forward call."""
    wrong = {each.direction for each in result.failures if each.kind != LOST}
    if wrong & {"forward", direction}:
        return f"wrong on {result.backend}"
    if (state := result.state(direction) or result.verdict) != "pass" or not result.ran:
        return f"{state if state in ('open', 'skipped') else 'unsupported'} on {result.backend}"
    return ""


def _of_operator(case: Case, op: Operator, direction: str) -> TimedCall:
    forms: Mapping[str, Any] = {}
    if direction == "gradient":  # once, since it takes the reference
        gradient = PreparedCase(case, op).gradient
        if gradient is None:
            return TimedCall(case, direction, reason="it has no gradient")
        forms = {k: (a.shape, a.dtype) for k, a in flattened({"dout": gradient.dout}).items()}

    def make() -> Ask:
        question = Question(op, make_call(case, op))
        douts = {k: make_array(case, k, case.dout, s, name_of(t)) for k, (s, t) in forms.items()}
        if douts:
            question = replace(question, dout=grouped(douts)["dout"], wanted=case.grad)
        return lambda client: _request(case, question, client)

    shapes = [each.shape for each in case.inputs.values() if each.shape is not None]
    return TimedCall(case, direction, make, shapes)


def _request(case: Case, question: Question, client: Client) -> Request:
    name = function_name(question.op, question.dout is not None)
    arguments = {**bind(case, question, client.signatures[name]), FUNCTION: name}
    strides = {key: case.inputs.get(key, case.dout).strides for key in question.arrays}
    strides = {key: each for key, each in strides.items() if each and slot_of(key) in arguments}
    stretch = _stretch(question.arrays.values())
    return Request(TIME_CALL, arguments, strides, case.id, stretch=stretch, repeat=False)


def _of_model(case: Case, operators: Operators, remote: bool) -> TimedCall:
    from conformance.runner.graphs import prepared_graph  # late: it is slow to load

    with prepared_graph(case, operators) as prepared:
        feeds = {name: prepared.feeds[name] for name in prepared.graph.inputs}
        saved = prepared.graph.saved(None, prepared.feeds, remote)

    def ask(client: Client) -> Request:
        if MODEL_HOOK not in client.signatures:
            raise Unsupported("it runs a model only node by node")
        arguments = {"saved": saved, "feeds": feeds}
        stretch = _stretch(feeds.values())
        return Request(TIME_MODEL, arguments, {}, case.id, stretch=stretch, repeat=False)

    return TimedCall(case, "forward", lambda: ask, [each.shape for each in feeds.values()])


def _stretch(arrays: Iterable[Array]) -> int:
    return STRETCH * (1 + sum(each.size for each in arrays) // TIMED)
