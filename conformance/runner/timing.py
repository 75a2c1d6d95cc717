"""Timing two backends in turns. One process works at a time.

A process may be slower than another of the same build for all its life, through where its code and
data happen to lie. A fork inherits that, so each round starts both backends anew.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from conformance.judge.slowdown import Estimate, estimate
from conformance.ops.registry import Operators
from conformance.runner.backend_session import client_for
from conformance.runner.binding import Unsupported
from conformance.runner.settings import Settings
from conformance.runner.timed_calls import TimedCall
from conformance.values import FAILED, NOT_TIMED
from conformance.workers.client import Client, Request
from conformance.workers.timing import PADDING

MOST_PADDING = 1 << 16  # bytes

Start = Callable[[], AbstractContextManager[Sequence[Client]]]  # gives A and B for a round


@contextmanager
def fresh_processes(settings: Settings, operators: Operators) -> Iterator[list[Client]]:
    clients = [client_for(each, operators, settings) for each in settings.find_backends()]
    with ExitStack() as stack:
        for client in clients:
            stack.callback(client.close)
            client.launch()
        for client in clients:
            client.start()
        yield clients


@dataclass
class _Timing:
    call: TimedCall
    reason: str  # why it is not timed
    failed: bool = False
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    marked: list[bool] = field(default_factory=lambda: [False, False])
    found: Estimate | None = None

    def take_turns(self, clients: Sequence[Client], first: int) -> None:
        assert self.call.make
        ask = self.call.make()
        for side in (first, 1 - first):
            client = clients[side]
            try:
                (outcome,) = client.call_all([_padded(ask(client))])
            except Unsupported as error:
                self.reason = f"{client.backend.name}: {error}"
                return
            if outcome.status != "returned":
                self.reason = f"{client.backend.name}: {outcome.error}"
                self.failed = outcome.status != "unsupported"
                return
            self.seconds[side].append(_rounded(outcome.value[0]))
            self.marked[side] = bool(outcome.value[1])

    def stated(self) -> dict[str, Any]:
        """As the run file has it."""
        call, found = self.call, self.found
        line = {"case": call.case.id, "op": call.case.op, "direction": call.direction}
        if self.reason or not found:
            return {**line, "verdict": FAILED if self.failed else NOT_TIMED, "reason": self.reason}
        return {
            **line,
            "verdict": found.verdict,
            "shapes": list(map(list, call.shapes)),
            "seconds": list(self.seconds),
            "marked": self.marked,
            "ratio": _rounded(found.ratio),
            "interval": [_rounded(found.low), _rounded(found.high)],
        }


def time_calls(
    calls: Sequence[TimedCall], start: Start, limit: float, tell: Callable[[str], None]
) -> list[dict[str, Any]]:
    """Rounds go on for the calls that are not settled. `tell` gets a line for each round."""
    timings = [_Timing(call, call.reason) for call in calls]
    waiting = [each for each in timings if not each.reason]
    tested, rounds = len(waiting), 0
    while waiting:
        rounds += 1
        tell(f"timing round {rounds}: {len(waiting)} of {tested} calls")
        with start() as clients:
            for each in waiting:
                each.take_turns(clients, first=rounds % 2)
        for each in (each for each in waiting if not each.reason):
            ratios = [b / a for a, b in zip(*each.seconds, strict=True)]
            each.found = estimate(ratios, limit, tested)
        waiting = [each for each in waiting if not each.reason and not _is_settled(each.found)]
    return [each.stated() for each in timings]


def _padded(request: Request) -> Request:
    """Or the inputs could be aligned well in one build and badly in the other, in every round."""
    padding = np.zeros(random.randrange(MOST_PADDING), np.uint8)
    return replace(request, arguments={PADDING: padding, **request.arguments})


def _is_settled(found: Estimate | None) -> bool:
    return bool(found and found.settled)


def _rounded(number: float) -> float:
    return float(f"{number:.4g}")
