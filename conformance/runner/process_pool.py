"""Spreading cases over processes. Each job has a Runner; results keep the cases' order."""

import gc
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Any

from conformance.errors import UsageError
from conformance.ops.registry import Operators
from conformance.report.counts import Batch, batch_of
from conformance.runner.backend_session import may_need_threads
from conformance.runner.runner import Judge, Runner
from conformance.runner.settings import Settings
from conformance.runner.stopping import Stopped
from conformance.values import Case, Result
from conformance.workers.backend import Backend
from conformance.workers.processes import ending

CASES_PER_JOB = 300  # fewer do not repay a runtime's start-up
MOST_JOBS = 16
DEVICE_WORKERS = 2  # for a backend that is not on the CPU and states no `workers`
CHUNK = 256
KILLS = 20  # of one job, with no results between them, before the run ends
AHEAD = 32  # chunks for each job that may wait for an earlier one

_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

Started = tuple[list[dict[str, Any]], Iterator[Batch]]
Work = Callable[[Runner, slice], Batch]


def process_count(settings: Settings, cases: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = settings.jobs or min(cores or 1, MOST_JOBS, cases // CASES_PER_JOB + 1)
    return min(cases, most_processes(settings.find_backends(), wanted, stated=bool(settings.jobs)))


def most_processes(backends: Sequence[Backend], wanted: int, stated: bool = False) -> int:
    """`wanted`, held to what the backends' devices can take. Each process costs a context there.

    A number that the user `stated` gives way to `workers` alone.
    """

    def most(backend: Backend) -> int:
        return backend.workers or (wanted if backend.on_cpu or stated else DEVICE_WORKERS)

    return min([wanted, *map(most, backends)])


@contextmanager
def running(
    cases: Sequence[Case], settings: Settings, operators: Operators, judge: Judge, lines: bool
) -> Iterator[Started]:
    """Start the backends, and give their descriptions and the results as they come.

    With `lines`, a batch also holds its part of the run file.
    """

    def work(runner: Runner, chunk: slice) -> Batch:
        results: list[Result] = []
        with suppress(Stopped):
            for own in runner.judge_all(cases[chunk], None, judge):
                results += own
        return batch_of(results, lines, runner.stopped)

    count = process_count(settings, len(cases))
    chunks = _chunks(len(cases), max(count, 1))
    with ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        stack.callback(gc.unfreeze)
        gc.freeze()  # what is loaded by now lasts, and need not be scanned, or copied by a fork
        gc.set_threshold(20_000)
        if count <= 1:
            runner = stack.enter_context(Runner(settings, operators, not settings.thorough))
            if not settings.jobs and any(map(may_need_threads, cases[:CASES_PER_JOB])):
                runner.launch_threaded()  # on a core that would be idle
            yield _describe(runner), (work(runner, chunk) for chunk in chunks)
            return
        pool = [_Job(partial(_serve, settings, operators, work)) for _ in range(count)]
        for job in pool:
            stack.callback(job.stop)
            job.start()
        described = [job.description() for job in pool]
        yield described[0], _gather(pool, chunks)


def _chunks(total: int, pool: int) -> list[slice]:
    """Small at the start, so that an interrupted run has results, and at the end, for balance."""
    chunks, start = [], 0
    while start < total:
        size = max(min(CHUNK, start // 4, (total - start) // (4 * pool)), 1)
        chunks.append(slice(start, start := start + size))
    return chunks


def _describe(runner: Runner) -> list[dict[str, Any]]:
    runner.launch()
    return [runner.session(name).describe() for name in runner.backends]


class _Job:
    """A process that judges chunks. If it is killed, another takes its place and its chunk."""

    def __init__(self, serve: Callable[[Connection], None]) -> None:
        self._serve = serve
        self._chunk: slice | None = None
        self._kills = 0
        self._started = False

    def start(self) -> None:
        self._link, theirs = multiprocessing.Pipe()
        context = multiprocessing.get_context("fork")
        self._process = context.Process(target=self._serve, args=(theirs,))
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)  # until it has its own handlers
        try:
            self._process.start()
            self._started = True
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        theirs.close()

    def fileno(self) -> int:
        return self._link.fileno()

    def description(self) -> list[dict[str, Any]]:
        while (message := self.receive()) is None:
            pass
        return message

    def send(self, chunk: slice) -> None:
        self._chunk = chunk
        with suppress(OSError):  # it has died, as `receive` will find
            self._link.send(chunk)

    def receive(self) -> Any:
        """The backends' descriptions, which each process sends first; a Batch; or None."""
        try:
            message = self._link.recv()
        except (EOFError, OSError):
            self._replace()
            return None
        if isinstance(message, Exception):
            raise message
        if isinstance(message, Batch):
            self._kills = 0
        return message

    def _replace(self) -> None:
        self.stop()
        self._kills += 1
        if self._kills == KILLS:
            raise UsageError(
                f"a process of the run was lost {KILLS} times in a row "
                f"({ending(self._process.exitcode or 0)}; out of memory?); try a lower -n"
            )
        self.start()
        if self._chunk:
            self.send(self._chunk)

    def stop(self) -> None:
        if not self._started:
            return
        self._process.terminate()
        self._process.join(5)
        self._process.kill()
        self._process.join()
        self._link.close()
        self._started = False


def _gather(pool: Sequence[_Job], chunks: Sequence[slice]) -> Iterator[Batch]:
    idle = list(pool)
    busy: dict[Any, int] = {}
    done: dict[int, Batch] = {}
    sent = 0
    for number in range(len(chunks)):
        while True:
            while idle and sent < min(len(chunks), number + AHEAD * len(pool)):
                idle[-1].send(chunks[sent])
                busy[idle.pop()], sent = sent, sent + 1
            if number in done:
                break
            job: Any
            for job in wait(list(busy)):
                if isinstance(batch := job.receive(), Batch):
                    done[busy.pop(job)] = batch
                    idle.append(job)
        yield done.pop(number)


def _serve(settings: Settings, operators: Operators, work: Work, link: Connection) -> None:
    def leave(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise SystemExit

    for each in _STOPS:  # a terminal's signals are for the runner, which then stops this
        signal.signal(each, leave if each == signal.SIGTERM else lambda *_: None)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    runner = Runner(settings, operators, not settings.thorough)
    with suppress(ConnectionError), runner:  # the parent may be gone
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
