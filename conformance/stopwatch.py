"""How an adapter marks its runtime's call, so that `diff --time` times nothing else."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

LEAST_CALLS, MOST_CALLS = 3, 200  # after the one that warms up
LEAST_SECONDS, MOST_SECONDS = 0.005, 0.25
SHORTEST = 1e-9  # seconds, for a call that the clock does not see

_marked: list[float] | None = None  # while timing: the seconds of each marked call


def timed(
    call: Callable[..., Any],
    prepare: Callable[[], Any] | None = None,
    wait: Callable[[], object] | None = None,
) -> Any:
    """Return `call()`, or `call(prepare())`. Under `diff --time` this is done many times.

    `prepare` is not timed. `wait` returns when the device is idle, and is called only for timing.
    """
    global _marked
    if _marked is None:
        return call(prepare()) if prepare else call()
    marked, _marked = _marked, None  # a mark within this one is a plain call
    try:
        result, seconds = _repeated(call, prepare, wait)
    finally:
        _marked = marked
    marked.append(seconds)
    return result


def is_timing() -> bool:
    """Whether the result was judged earlier, so that an adapter can leave out its own checks."""
    return _marked is not None


def measure(function: Callable[[], Any]) -> tuple[float, bool]:
    """The seconds of the calls that it marks, or else its own; and whether it marked any."""
    global _marked
    marked = _marked = []
    try:
        function()
    finally:
        _marked = None
    return (sum(marked), True) if marked else (_repeated(function, None, None)[1], False)


def _repeated(
    call: Callable[..., Any], prepare: Callable[[], Any] | None, wait: Callable[[], object] | None
) -> tuple[Any, float]:
    """The last result and the shortest time, since other work can only lengthen a call."""
    times: list[float] = []
    while True:
        arguments = (prepare(),) if prepare else ()
        if wait:
            wait()
        start = time.perf_counter()
        result = call(*arguments)
        if wait:
            wait()
        times.append(time.perf_counter() - start)
        if _are_enough(warm := times[1:]):
            return result, max(min(warm), SHORTEST)
        del result, arguments  # here, so that freeing them is not timed


def _are_enough(times: list[float]) -> bool:
    count, total = len(times), sum(times)
    usual = count >= LEAST_CALLS and total >= LEAST_SECONDS
    return usual or count == MOST_CALLS or total >= MOST_SECONDS
