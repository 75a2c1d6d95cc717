"""Spreading cases over processes. Each lane has a Runner; results keep the cases' order."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from conformance.errors import UsageError
from conformance.ops.registry import Operators
from conformance.report.counts import Batch, counted
from conformance.report.runfile import encoded, to_line
from conformance.runner.runner import Judge, Runner
from conformance.runner.settings import Settings
from conformance.values import Case

CASES_PER_LANE = 300  # fewer do not repay a runtime's start-up
MOST_LANES = 16
CHUNK = 256
AHEAD = 32  # chunks for each lane that may wait for an earlier one

Started = tuple[list[dict[str, Any]], Iterator[Batch]]
Work = Callable[[Runner, slice], Batch]


def lane_count(settings: Settings, cases: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = settings.jobs or min(cores or 1, MOST_LANES, cases // CASES_PER_LANE + 1)
    return min(wanted, cases, *(each.workers or wanted for each in settings.find_backends()))


@contextmanager
def running(
    cases: Sequence[Case], settings: Settings, operators: Operators, judge: Judge, lines: bool
) -> Iterator[Started]:
    """Start the backends, and give their descriptions and the results as they come.

    With `lines`, a batch also holds its part of the run file.
    """

    def work(runner: Runner, chunk: slice) -> Batch:
        results = [each for own in runner.judge_all(cases[chunk], None, judge) for each in own]
        text = "".join(encoded(to_line(each)) for each in results) if lines else ""
        return Batch(counted(results), pickle.dumps(results), text)

    count = lane_count(settings, len(cases))
    chunks = _chunks(len(cases), max(count, 1))
    with ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        stack.callback(gc.unfreeze)
        gc.freeze()  # what is loaded by now lasts, and need not be scanned, or copied by a fork
        gc.set_threshold(20_000)
        if count <= 1:
            runner = stack.enter_context(Runner(settings, operators))
            yield _describe(runner), (work(runner, chunk) for chunk in chunks)
            return
        links = []
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            lane = multiprocessing.get_context("fork").Process(
                target=_lane, args=(theirs, settings, operators, work)
            )
            lane.start()
            stack.callback(_stop, lane)
            theirs.close()
            links.append(ours)
        described = [_receive(link) for link in links]
        yield described[0], _gather(links, chunks)


def _chunks(total: int, lanes: int) -> list[slice]:
    """Small at the start, so that an interrupted run has results, and at the end, for balance."""
    chunks, start = [], 0
    while start < total:
        size = max(min(CHUNK, start // 4, (total - start) // (4 * lanes)), 1)
        chunks.append(slice(start, start := start + size))
    return chunks


def _describe(runner: Runner) -> list[dict[str, Any]]:
    runner.launch()
    return [runner.bench(name).describe() for name in runner.backends]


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


def _gather(links: list[Connection], chunks: Sequence[slice]) -> Iterator[Batch]:
    idle: list[Any] = list(links)
    busy: dict[Any, int] = {}
    done: dict[int, Batch] = {}
    sent = 0
    for number in range(len(chunks)):
        while True:
            while idle and sent < min(len(chunks), number + AHEAD * len(links)):
                idle[-1].send(chunks[sent])
                busy[idle.pop()], sent = sent, sent + 1
            if number in done:
                break
            ready: Any
            for ready in wait(list(busy)):
                done[busy.pop(ready)] = _receive(ready)
                idle.append(ready)
        yield done.pop(number)


def _lane(link: Connection, settings: Settings, operators: Operators, work: Work) -> None:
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
                link.send(work(runner, link.recv()))
        except UsageError as error:
            link.send(error)
        except Exception:
            link.send(RuntimeError(traceback.format_exc()))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
