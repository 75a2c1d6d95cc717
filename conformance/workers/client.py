"""The runner's end of a backend: turns requests into Outcomes, whatever befalls the workers."""

import contextlib
import io
import itertools
import os
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from conformance.arrays import Array
from conformance.errors import UsageError
from conformance.values import Outcome
from conformance.workers import link as frames
from conformance.workers import wire
from conformance.workers.backend import Backend
from conformance.workers.connection import Connection, Replies
from conformance.workers.link import Lost
from conformance.workers.starting import Local, prepare

START_TIMEOUT = 300.0
CASES_BEFORE = 10
GRACE = 1.0


@dataclass(frozen=True)
class Request:
    """`inputs` gives each input's strides. `trust` is usual, invalid (a worker that answers is
    retired) or none (the call gets a worker to itself).
    """

    function: str
    arguments: Mapping[str, Any]
    inputs: Mapping[str, str | None]
    case: str
    trust: str = "usual"


@dataclass(slots=True)
class _Call:
    """A request that has no outcome yet."""

    request: Request
    head: bytes
    large: list[Array]  # arrays that follow the head
    bfloat16: bool
    alone: bool  # whether it is sent with no other
    incident: str = ""  # what it did to a worker, if a fresh one is yet to confirm that
    losses: int = 0  # of the host, while it had only this call


@dataclass
class _Worker:
    history: deque[str] = field(default_factory=lambda: deque(maxlen=CASES_BEFORE))
    calls: int = 0


class Client:
    """`functions` are the names to look for in the adapter; `operators`, the user's files."""

    def __init__(
        self, backend: Backend, functions: Sequence[str], operators: Sequence[str], timeout: float
    ) -> None:
        self.backend = backend
        self.facts: Mapping[str, str] = {}
        self.signatures: Mapping[str, dict[str, Any]] = {}
        self._host: Connection | None = None
        self._started = False
        self._workers: list[_Worker] = []  # as the host has them
        self._fed = 0  # calls that the host has been sent and has not answered
        self._bfloat16: bool | None = None
        self._setup = {
            "adapter": str(backend.adapter),
            "imports": list(map(str, backend.imports)),
            "package": backend.package,
            "options": dict(backend.options),
            "fork": backend.fork,
            "functions": list(functions),
            "operators": [os.path.abspath(path) for path in operators],
            "timeout": timeout,
            "start_timeout": max(START_TIMEOUT, timeout),
            "patience": None,
        }

    def launch(self) -> None:
        """Let the runtime load while the caller does other work. `start` reports any fault."""
        environment = self.backend.environment
        if not self._host and (not environment or environment.built):
            with contextlib.suppress(OSError):
                self._host = Local(self.backend, self._setup)

    def start(self) -> None:
        if self._started:
            return
        prepare(self.backend)
        host = None
        try:
            host = self._host = self._host or Local(self.backend, self._setup)
            host.link.patience = START_TIMEOUT + 5
            hello = self._hello()
            host.link.patience = None
        except (Lost, OSError) as error:
            self.close()
            hello = {"error": str(error) or "its process ended", "log": host and host.printed}
        if "error" in hello:
            self.close()
            lines = [hello["error"], (hello.get("log") or "").strip(), self.backend.install]
            said = "\n".join(filter(None, lines))
            raise UsageError(f"the backend {self.backend.name} cannot start: {said}")
        self.facts, self.signatures, self._started = hello["facts"], hello["functions"], True

    def free_memory(self) -> int | None:
        """The bytes available on a remote host; None for a local one."""
        return None

    def call(
        self,
        function: str,
        arguments: Mapping[str, Any],
        inputs: Mapping[str, str | None],
        case: str,
        trust: str = "usual",
    ) -> Outcome:
        (outcome,) = self.call_all([Request(function, arguments, inputs, case, trust)])
        return outcome

    def call_all(self, requests: Sequence[Request]) -> Iterator[Outcome]:
        """One outcome for each request, in order. A large one is read only when it is asked for."""
        calls = deque(map(self._encode, requests))
        while calls:
            if self._fed:  # replies that nobody took are in the way
                self.close()
            self.start()
            try:
                yield from self._advance(calls)
            except Lost:
                yield from self._recover(calls)

    def close(self) -> None:
        host, self._host = self._host, None
        loading = self.backend.fork and not self._started  # so it has no worker, and cannot hear
        self._started, self._workers, self._fed, self._bfloat16 = False, [], 0, None
        if host:
            host.close(0 if loading else GRACE)

    def _encode(self, request: Request) -> _Call:
        trust, backend = request.trust, self.backend
        repeat = backend.repeat and trust == "usual"
        call = request.function, dict(request.inputs), trust == "invalid", repeat
        message, table = wire.pack_request(call, request.arguments)
        bfloat16 = False
        for _, dtype, _, _ in table:
            bfloat16 |= dtype == "bfloat16"
        # A refusal is read from the log, which must then hold nothing of other calls.
        alone = trust == "none" or bool(message[2] or backend.refusal_log)
        return _Call(request, wire.head(message), message[2], bfloat16, alone)

    def _advance(self, calls: deque[_Call]) -> Iterator[Outcome]:
        """Give a worker some of the calls, and take those that it answers off the queue."""
        apart = calls[0].request.trust == "none"
        if obstacle := self._obstacle(calls[0], apart):
            calls.popleft()
            yield obstacle
            return
        worker, replies = self._workers[-1], self._feed(calls)
        stream = io.BufferedReader(replies, 1 << 16)
        for place in range(self._fed):
            try:
                outcome, flags = _receive(stream)
            except (EOFError, ValueError) as error:
                yield from self._blame(calls, self._failure(replies, error), worker, place)
                return
            worker.calls += 1
            spent = apart or flags & wire.LAST or worker.calls == self.backend.calls_per_worker
            if spent or self._fed == 1:
                if replies.finish():
                    self._workers.pop()
                elif spent:
                    self._retire()
            self._fed = 0 if spent else self._fed - 1
            call = calls.popleft()
            if call.request.case:
                worker.history.append(call.request.case)
            yield replace(outcome, incident=call.incident) if call.incident else outcome
            del outcome  # which may be large, and must not live beside the next
            if spent:
                return

    def _obstacle(self, call: _Call, apart: bool) -> Outcome | None:
        """Get a worker ready for the call, or say why none can take it."""
        assert self._host
        if call.bfloat16 and self._bfloat16 is None:
            self._bfloat16 = self._host.ask(frames.ASK_BFLOAT16)
        if call.bfloat16 and not self._bfloat16:
            return Outcome("unsupported", error="bfloat16 needs ml_dtypes, which its Python lacks")
        fresh = apart or call.incident
        # A forked worker holds no device, so it may wait beside one that has a call to itself.
        if fresh and self._workers and self._workers[-1].calls and not self.backend.fork:
            self._retire()
        if not self._workers or (fresh and self._workers[-1].calls):
            self._host.link.send(frames.START)
            if "error" in (hello := self._hello()):
                return Outcome("crash", error=f"no worker could start: {hello['error']}")
        return None

    def _hello(self) -> dict[str, Any]:
        """What a new worker says of its adapter, or an `error`."""
        assert self._host
        replies, hello = Replies(self._host.link), {"error": "it wrote over its own replies"}
        stream = io.BufferedReader(replies)
        with contextlib.suppress(EOFError, ValueError):
            hello = wire.unpack_reply(wire.receive(stream)[0], stream)
        if failure := replies.finish():
            return failure
        self._workers.append(_Worker())
        if "error" in hello:
            self._retire()
        return hello

    def _retire(self) -> None:
        assert self._host
        self._workers.pop()
        self._host.link.send(frames.RETIRE)

    def _feed(self, calls: deque[_Call]) -> Replies:
        """Several calls must fit the host's buffer: it replies only once it has read them all."""
        assert self._host
        first, most = calls[0], self.backend.calls_per_worker
        heads = [first.head]
        room = frames.CHUNK - wire.COUNT.size - len(first.head)
        end = 1 if first.alone else most and most - self._workers[-1].calls
        for call in itertools.islice(calls, 1, end):
            room -= len(call.head)
            if call.alone or room < 0 or (call.bfloat16 and not self._bfloat16):
                break
            heads.append(call.head)
        self._fed = len(heads)
        data = wire.COUNT.pack(len(heads)) + b"".join(heads)
        size = sum(array.nbytes for array in first.large)
        self._host.link.send_long(frames.FEED, data, wire.pieces(first.large), size)
        return Replies(self._host.link)

    def _failure(self, replies: Replies, error: Exception) -> Outcome:
        """How the worker ended, whose replies have stopped short."""
        failure = replies.finish() if isinstance(error, EOFError) else None
        if not failure:
            self.close()
            return Outcome("crash", error="wrote to the file of the worker's replies")
        self._workers.pop()
        self._fed = 0
        return _as_refusal(Outcome(**failure), self.backend.refusal_log)

    def _blame(
        self, calls: deque[_Call], failure: Outcome, worker: _Worker, place: int
    ) -> Iterator[Outcome]:
        """A crash, or a hang after other cases, counts only if a fresh worker repeats it."""
        call = calls[0]
        if failure.status == "refused":
            yield replace(failure, incident=calls.popleft().incident)
        elif (
            call.incident
            or call.request.trust == "none"
            or (failure.status == "timeout" and not worker.history and not place)
        ):
            calls.popleft()
            yield failure
        else:
            cases = ", ".join(dict.fromkeys(worker.history)) or "none"
            call.incident = f"{failure.error}, but not again alone; cases before it: {cases}"
            call.alone = True

    def _recover(self, calls: deque[_Call]) -> Iterator[Outcome]:
        """Replies may have gone with the host, so each call that it had now goes by itself."""
        calls[0].losses += self._fed <= 1
        for call in itertools.islice(calls, self._fed):
            call.alone = True
        self.close()
        if calls[0].losses == 2:
            calls.popleft()
            yield Outcome("crash", error="the worker's host was killed")


def _receive(stream: "io.BufferedReader[Any]") -> tuple[Outcome, int]:
    """With the flags of its last message."""
    message, flags = wire.receive(stream)
    reply, second = wire.unpack_reply(message, stream), None
    if flags & wire.MORE:
        message, flags = wire.receive(stream)
        again = wire.unpack_reply(message, stream)
        second = None if isinstance(again, dict) and not again else _outcome(again, None)
    return _outcome(reply, second), flags


def _outcome(reply: Array | dict[str, Any], second: Outcome | None) -> Outcome:
    if not isinstance(reply, dict):
        return Outcome("returned", reply, second=second)
    declared = reply.get("declared_shape")
    return Outcome(
        reply["status"],
        reply.get("value"),
        reply.get("error", ""),
        tuple(reply.get("classes", ())),
        reply.get("log", ""),
        tuple(reply.get("changed", ())),
        second,
        "",
        None if declared is None else tuple(declared),
        reply.get("facts", {}),
    )


def _as_refusal(failure: Outcome, pattern: str) -> Outcome:
    """Some runtimes refuse by logging a line and then aborting or exiting."""
    deliberate = failure.error.startswith(("killed by SIGABRT", "exited with"))
    said = re.search(pattern, failure.log) if pattern and deliberate else None
    return Outcome("refused", error=said[said.lastindex or 0].strip()) if said else failure
