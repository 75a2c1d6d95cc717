"""Spreading cases over processes. Each lane has a Runner; results keep the cases' order."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from conformance.errors import UsageError
from conformance.ops.registry import Operators
from conformance.runner.runner import Judge, Runner, each_alone
from conformance.runner.settings import Settings
from conformance.values import Case, Result

CASES_PER_LANE = 300  # fewer do not repay a runtime's start-up
MOST_LANES = 16
CHUNK = 32

Started = tuple[list[dict[str, Any]], Iterator[Result]]


def lane_count(settings: Settings, cases: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = settings.jobs or min(cores or 1, MOST_LANES, cases // CASES_PER_LANE + 1)
    return min(wanted, cases, *(each.workers or wanted for each in settings.find_backends()))


@contextmanager
def running(
    cases: Sequence[Case], settings: Settings, operators: Operators, judge: Judge = each_alone
) -> Iterator[Started]:
    """Start the backends, and give their descriptions and the results as they come."""
    count = lane_count(settings, len(cases))
    with ExitStack() as stack:
        if count <= 1:
            runner = stack.enter_context(Runner(settings, operators))
            yield _describe(runner), _results(runner, cases, judge)
            return
        links = []
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            lane = multiprocessing.get_context("fork").Process(
                target=_lane, args=(theirs, cases, settings, operators, judge)
            )
            lane.start()
            stack.callback(_stop, lane)
            theirs.close()
            links.append(ours)
        described = [_receive(link) for link in links]
        yield described[0], _gather(links, len(cases))


def _describe(runner: Runner) -> list[dict[str, Any]]:
    return [runner.bench(name).describe() for name in runner.backends]


def _results(runner: Runner, cases: Sequence[Case], judge: Judge) -> Iterator[Result]:
    for case in cases:
        yield from runner.attempt(case, list(runner.backends), judge)


def _stop(lane: BaseProcess) -> None:
    lane.terminate()
    lane.join(5)
    lane.kill()
    lane.join()


def _receive(link: Connection) -> Any:
    try:
        message = link.recv()
    except (EOFError, OSError):
        raise UsageError(
            "a process of the run was killed (out of memory?); try a lower -n"
        ) from None
    if isinstance(message, Exception):
        raise message
    return message


def _gather(links: list[Connection], total: int) -> Iterator[Result]:
    size = max(min(CHUNK, total // (4 * len(links))), 1)
    chunks = [slice(start, start + size) for start in range(0, total, size)]
    waiting = iter(enumerate(chunks))
    busy: dict[Any, int] = {}
    done: dict[int, list[Result]] = {}

    def assign(link: Any) -> None:
        for number, chunk in waiting:
            link.send(chunk)
            busy[link] = number
            return

    for link in links:
        assign(link)
    for number in range(len(chunks)):
        while number not in done:
            ready: Any
            for ready in wait(list(busy)):
                done[busy.pop(ready)] = _receive(ready)
                assign(ready)
        yield from done.pop(number)


def _lane(
    link: Connection, cases: Sequence[Case], settings: Settings, operators: Operators, judge: Judge
) -> None:
    def leave(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise SystemExit

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with Runner(settings, operators) as runner:
        try:
            link.send(_describe(runner))
            while True:
                link.send(list(_results(runner, cases[link.recv()], judge)))
        except UsageError as error:
            link.send(error)
        except Exception:
            link.send(RuntimeError(traceback.format_exc()))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
