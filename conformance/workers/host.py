"""The host: passes each request to a worker, and survives whatever the worker does.

Requests come on standard input and replies go to standard output. When the input closes, the
runner has gone, however it went, and the host takes its worker down with it.
"""

import contextlib
import ctypes
import faulthandler
import os
import re
import resource
import select
import shutil
import signal
import socket
import sys
import time
import traceback
from collections import deque
from types import ModuleType
from typing import IO, NoReturn, cast

from conformance.arrays import dtype_named
from conformance.workers import serve, wire
from conformance.workers.wire import Meta

LOG_TAIL = 2000
CASES_BEFORE = 10


class Worker:
    """One forked process, with its own process group."""

    def __init__(self, setup: Meta, module: ModuleType | None, runner: tuple[int, int]) -> None:
        self.runner = runner[0]
        self.socket, theirs = socket.socketpair()
        self.output, printed = os.pipe()
        self.log = b""
        self.history: deque[str] = deque(maxlen=CASES_BEFORE)
        self.calls = 0
        self.pid = os.fork()
        if self.pid == 0:
            for descriptor in (*runner, self.socket.detach(), self.output):
                os.close(descriptor)
            _work(setup, module, theirs, printed)
        theirs.close()
        os.close(printed)
        self.stream = cast(IO[bytes], self.socket.makefile("rwb"))

    def ask(self, request: Meta | None, body: bytes, timeout: float) -> tuple[Meta, bytes]:
        """The worker's next message, or how it failed. A failed worker is stopped."""
        self.log = b""
        self.socket.settimeout(timeout)
        try:
            if request:
                wire.send(self.stream, request, body)
            self._wait(time.monotonic() + timeout)
            return wire.receive(self.stream)
        except TimeoutError:
            self.stop()
            failure = {"status": "timeout", "error": f"no answer within {timeout:g} s"}
        except (EOFError, OSError, ValueError, OverflowError, MemoryError):
            failure = {"status": "crash", "error": self.stop()}
        return {**failure, "log": self.log.decode(errors="replace")}, b""

    def _wait(self, deadline: float) -> None:
        watched = [self.socket.fileno(), self.output, self.runner]
        while time.monotonic() < deadline:
            ready = select.select(watched, [], [], 0.2)[0]
            if self.runner in ready:  # the runner sends nothing while it waits, so it has gone
                self.stop()
                _leave()
            if self.output in ready and not self._drain():
                watched.remove(self.output)
            if self.socket.fileno() in ready:
                return
            # A process that the worker started may hold the socket open after the worker's death.
            if not ready and os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                raise EOFError
        raise TimeoutError

    def _drain(self) -> bool:
        data = os.read(self.output, 1 << 20)
        self.log = (self.log + data[-LOG_TAIL:])[-LOG_TAIL:]
        return bool(data)

    def stop(self) -> str:
        """Kill the worker and all that it started, and say how it ended."""
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(OSError):
                kill(self.pid, signal.SIGKILL)
        code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        if select.select([self.output], [], [], 0)[0]:
            self._drain()
        os.close(self.output)
        with contextlib.suppress(OSError):
            self.stream.close()
        self.socket.close()
        names = {-each.value: each.name for each in signal.Signals}
        return f"killed by {names.get(code, -code)}" if code < 0 else f"exited with status {code}"


def _work(setup: Meta, module: ModuleType | None, link: socket.socket, printed: int) -> NoReturn:
    code = 1
    try:
        os.setpgid(0, 0)
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG: die with the host
        os.dup2(printed, 1)
        os.dup2(printed, 2)
        stream = cast(IO[bytes], link.makefile("rwb"))
        module, hello = (module, {}) if module else serve.load(setup)
        faulthandler.enable(all_threads=False)
        wire.send(stream, hello)
        if module:
            serve.serve(module, stream)
    except SystemExit as stop:
        code = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except EOFError:
        code = 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)


class Host:
    def __init__(self, setup: Meta, runner: tuple[int, int]) -> None:
        self.setup, self.runner = setup, runner
        self.module: ModuleType | None = None
        self.worker: Worker | None = None

    def start(self) -> Meta:
        """What the adapter says of itself, or an `error`."""
        if self.setup["fork"]:
            self.module, hello = serve.load(self.setup)
            return hello
        return self._start_worker()

    def _start_worker(self) -> Meta:
        worker = Worker(self.setup, self.module, self.runner)
        hello = worker.ask(None, b"", self.setup["start_timeout"])[0]
        if "error" not in hello:
            self.worker = worker
        elif "status" not in hello:
            worker.stop()
        return hello

    def retire(self) -> None:
        if self.worker:
            self.worker.stop()
        self.worker = None

    def answer(self, request: Meta, body: bytes) -> tuple[Meta, bytes]:
        """A crash, or a hang after other cases, counts only if a fresh worker repeats it."""
        if "ml_dtypes" not in sys.modules and "bfloat16" in str(request["arguments"]):
            with contextlib.suppress(ImportError):
                dtype_named("bfloat16")  # loaded here once, not in every worker
                self.retire()
        if request["trust"] == "none":
            self.retire()
            answer = self._attempt(request, body)
            self.retire()
            return answer
        before = list(self.worker.history) if self.worker else []
        first, data = self._attempt(request, body)
        if not _is_gone(first) or (first["status"] == "timeout" and not before):
            return first, data
        again, data = self._attempt(request, body)
        if not _is_gone(again):
            cases = ", ".join(dict.fromkeys(before)) or "none"
            again["incident"] = f"{first['error']}, but not again alone; cases before it: {cases}"
        return again, data

    def _attempt(self, request: Meta, body: bytes) -> tuple[Meta, bytes]:
        if not self.worker and "error" in (hello := self._start_worker()):
            return {"status": "crash", "error": f"no worker could start: {hello['error']}"}, b""
        assert self.worker
        reply, data = self.worker.ask(request, body, self.setup["timeout"])
        self.worker.history.extend(filter(None, [request["case"]]))
        self.worker.calls += 1
        spent = self.worker.calls == self.setup["calls_per_worker"]
        misled = request["trust"] == "invalid" and reply["status"] == "returned"
        if _is_gone(reply):
            self.worker = None
            reply = _as_refusal(reply, self.setup["refusal_log"])
        elif spent or misled or reply.get("tainted"):
            self.retire()
        return reply, data


def _is_gone(reply: Meta) -> bool:
    """Whether the worker died or hung. An adapter that reports a board's crash lives on."""
    return reply["status"] in ("crash", "timeout") and "classes" not in reply


def _as_refusal(reply: Meta, pattern: str) -> Meta:
    """Some runtimes refuse by logging a line and then aborting or exiting."""
    deliberate = reply["error"].startswith(("killed by SIGABRT", "exited with"))
    said = re.search(pattern, reply["log"]) if pattern and deliberate else None
    return {"status": "refused", "error": said[said.lastindex or 0].strip()} if said else reply


def _leave() -> NoReturn:
    shutil.rmtree(os.environ[wire.SCRATCH], ignore_errors=True)
    os._exit(0)  # a runtime's own shutdown can be slow, or hang


def main() -> None:
    runner = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what an adapter prints must not reach the protocol
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with open(runner[0], "rb") as requests, open(runner[1], "wb") as replies:
        host = Host(wire.receive(requests)[0], runner)
        try:
            wire.send(replies, host.start())
            while True:
                wire.send(replies, *host.answer(*wire.receive(requests)))
        except (EOFError, BrokenPipeError):
            host.retire()
            _leave()
