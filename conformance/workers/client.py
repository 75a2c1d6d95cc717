"""The runner's end of a backend: turns requests into Outcomes, whatever befalls the workers."""

import io
import itertools
import os
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conformance.arrays import Array
from conformance.errors import UsageError
from conformance.values import Outcome
from conformance.workers import wire
from conformance.workers.backend import Backend
from conformance.workers.connection import Connection, Replies, Worker
from conformance.workers.hosting import TRIES, Hosting
from conformance.workers.link import ASK_BFLOAT16, ASK_MEMORY, CHUNK, STRETCH, Lost
from conformance.workers.processes import FROM_OUTSIDE
from conformance.workers.scratch import NO_ROOM

TRUST = ("usual", "invalid", "none")
KILLS = 5  # of its worker or host, before a call is taken to be their cause


@dataclass(frozen=True)
class Request:
    """`inputs` gives each input's strides. `trust` is usual, invalid (a worker that answers gets no
    usual call again) or none (the call gets a worker to itself).
    """

    function: str
    arguments: Mapping[str, Any]
    inputs: Mapping[str, str | None]
    case: str
    trust: str = "usual"
    stretch: int = 1  # of the timeout, for a large call
    origin: Any = None  # from which the caller can make it again; kept in its worker's history
    repeat: bool = True  # whether the worker may make it twice


@dataclass(slots=True)
class _Call:
    """A request that has no outcome yet."""

    request: Request
    head: bytes
    large: list[Array]  # arrays that follow the head
    bfloat16: bool
    alone: bool  # whether it is sent with no other
    first_try: Outcome | None = None  # a crash or hang that a fresh worker is yet to confirm
    incident: str = ""  # a kill from outside
    kills: int = 0  # of a worker that was at this call, or of a host that had no other
    drops: int = 0  # of a link that had no other

    def concluded(self, outcome: Outcome) -> Outcome:
        if self.first_try or self.incident:
            return replace(outcome, incident=self.incident, first_try=self.first_try)
        return outcome


class Client:
    """`functions` are the names to look for in the adapter; `operators`, the user's files."""

    def __init__(
        self,
        backend: Backend,
        functions: Sequence[str],
        operators: Sequence[str],
        timeout: float,
        definitions: Mapping[str, Any] | None = None,
    ) -> None:
        self.backend = backend
        self.facts: Mapping[str, str] = {}
        self.signatures: Mapping[str, dict[str, Any]] = {}
        setup = {
            "adapter": str(backend.adapter),
            "imports": list(map(str, backend.import_folders)),
            "package": backend.package,
            "options": dict(backend.options),
            "fork": backend.fork,
            "functions": list(functions),
            "operators": [os.path.abspath(path) for path in operators],
            "definitions": definitions or {},
            "timeout": timeout,
        }
        self._hosting = Hosting(backend, setup)

    def launch(self) -> None:
        """Let a local runtime load while the caller does other work. `start` reports any fault."""
        self._hosting.launch()

    def start(self) -> None:
        self._hosting.started()
        hello, remote = self._hosting.hello, self.backend.remote
        self.facts = hello["facts"] | ({"host": remote.host} if remote else {})
        self.signatures = hello["functions"]

    def close(self) -> None:
        self._hosting.close()

    def free_memory(self) -> int | None:
        """The bytes available on a remote host; None for a local one."""
        if not self.backend.remote:
            return None
        for _ in range(TRIES):
            try:
                return self._hosting.started().ask(ASK_MEMORY)
            except Lost as lost:
                self._hosting.drop(lost)
        raise self._hosting.link_error(f"was lost {TRIES} times in a row")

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
            host = self._hosting.started()
            try:
                yield from self._advance(host, calls)
            except Lost as lost:
                yield from self._recover(host, calls, lost)

    def retire_workers(self) -> None:
        """The next call goes to a fresh one."""
        host = self._hosting.started()
        try:
            while host.workers:
                host.retire()
        except Lost as lost:
            self._hosting.drop(lost)

    def _encode(self, request: Request) -> _Call:
        trust, backend = request.trust, self.backend
        repeat = backend.repeat and request.repeat and trust == "usual"
        # Without a fork, a worker is too dear to replace before a valid call needs that.
        call = request.function, dict(request.inputs), trust == "invalid" and backend.fork, repeat
        message, table = wire.pack_request(call, request.arguments)
        bfloat16 = False
        for _, dtype, _, _ in table:
            bfloat16 |= dtype == "bfloat16"
        # A refusal is read from the log, which must then hold nothing of other calls.
        logged = backend.refusal_log or backend.unsupported_log
        alone = trust == "none" or request.stretch > 1 or bool(message[2] or logged)
        return _Call(request, wire.head(message), message[2], bfloat16, alone)

    def _advance(self, host: Connection, calls: deque[_Call]) -> Iterator[Outcome]:
        """Give a worker some of the calls, and take those that it answers off the queue."""
        if calls[0].bfloat16 and not self._has_bfloat16(host):
            calls.popleft()
            yield Outcome(
                "unsupported", error="bfloat16 needs ml_dtypes, which its Python lacks; install it"
            )
            return
        if not self._has_worker(host, calls[0]):
            self.close()  # no case is to blame: the backend starts again, or the run ends
            return
        worker, apart = host.workers[-1], calls[0].request.trust == "none"
        if (stretch := calls[0].request.stretch) > 1:
            host.link.send_json(STRETCH, stretch)
        replies = host.feed(self._heads(host, calls), calls[0].large)
        stream = io.BufferedReader(replies, 1 << 16)
        for _ in range(host.owed):
            try:
                outcome, flags = _receive(stream)
            except (EOFError, ValueError) as error:
                yield from _blame(calls, self._failure(host, replies, error), worker)
                return
            self._check_disk(outcome.second or outcome)
            worker.calls += 1
            spent = apart or flags & wire.LAST or worker.calls == self.backend.calls_per_worker
            faults = (each for each in (outcome, outcome.second) if each and each.status == "crash")
            crash = next(faults, None)  # of its device, which the process has survived
            if spent or host.owed == 1:
                if late := replies.finish():  # it died after its reply, as when it freed an input
                    host.workers.pop()
                    if late["status"] == "crash" and late["error"] not in FROM_OUTSIDE:
                        crash = crash or (None if apart else Outcome(**late))
                elif spent:
                    host.retire()
            host.owed = 0 if spent else host.owed - 1
            if crash:
                yield from _blame(calls, crash, worker)
                return
            call = calls.popleft()
            worker.history.append(call.request.origin)
            worker.suspect |= call.request.trust == "invalid" and outcome.status == "returned"
            yield call.concluded(outcome)
            del outcome  # which may be large, and must not live beside the next
            if spent or host.closed:  # as it is if the caller made another call meanwhile
                return

    def _has_bfloat16(self, host: Connection) -> bool:
        if host.has_bfloat16 is None:
            host.has_bfloat16 = host.ask(ASK_BFLOAT16)
            while host.workers and self.backend.fork:  # each would load it again, which is slow
                host.retire()
        return bool(host.has_bfloat16)

    def _has_worker(self, host: Connection, call: _Call) -> bool:
        """Get one ready that may take the call."""
        if host.workers:
            worker, trust = host.workers[-1], call.request.trust
            again = call.first_try or call.incident or (worker.suspect and trust == "usual")
            if not (worker.calls and (again or trust == "none")):
                return True
            # A forked worker holds no device, so it may wait beside one that has a call to itself.
            if again or not self.backend.fork:
                host.retire()
        return "error" not in host.start_worker()

    def _heads(self, host: Connection, calls: deque[_Call]) -> list[bytes]:
        """Of the calls that can go together."""
        first, most = calls[0], self.backend.calls_per_worker
        heads, room = [first.head], CHUNK - wire.COUNT.size - len(first.head)
        end = 1 if first.alone else most and most - host.workers[-1].calls
        doubtful = first.request.trust == "invalid" and not self.backend.fork
        for call in itertools.islice(calls, 1, end):
            room -= len(call.head)
            if call.alone or room < 0 or (call.bfloat16 and not host.has_bfloat16):
                break
            if doubtful and call.request.trust == "usual":
                break
            doubtful |= call.request.trust == "invalid" and not self.backend.fork
            heads.append(call.head)
        return heads

    def _failure(self, host: Connection, replies: Replies, error: Exception) -> Outcome:
        """How the worker ended, whose replies have stopped short."""
        failure = replies.finish() if isinstance(error, EOFError) else None
        if not failure:
            self.close()
            return Outcome("crash", error="wrote to the file of the worker's replies")
        host.workers.pop()
        host.owed = 0
        self._check_disk(outcome := Outcome(**failure))
        return _as_logged(outcome, self.backend)

    def _check_disk(self, outcome: Outcome) -> None:
        if outcome.status == NO_ROOM:
            raise UsageError(f"{self.backend.name}: a file cannot be written: {outcome.error}")

    def _recover(self, host: Connection, calls: deque[_Call], lost: Lost) -> Iterator[Outcome]:
        """Replies may have gone with the host, so each call that it had now goes by itself."""
        first, known = calls[0], host.owed <= 1
        for call in itertools.islice(calls, host.owed):
            call.alone = True
        if self._hosting.drop(lost):  # a lost link is never a verdict
            first.drops += known
            if first.drops == TRIES:
                case = first.request.case or "the proof"
                raise self._hosting.link_error(f"was lost {TRIES} times during {case}") from None
            return
        first.kills += known
        if first.kills == KILLS:
            calls.popleft()
            yield Outcome("crash", error="the worker's host was killed")


def _blame(calls: deque[_Call], failure: Outcome, worker: Worker) -> Iterator[Outcome]:
    """A fresh worker tells whether a crash or hang after other calls is this call's alone.

    A kill may have nothing to do with the call, so it must be repeated more often.
    """
    call, is_kill = calls[0], failure.error in FROM_OUTSIDE
    if is_kill:
        call.kills += 1
        confirmed = call.kills == KILLS
    else:
        confirmed = not worker.history
    if failure.status in ("refused", "unsupported"):
        yield calls.popleft().concluded(failure)
    elif confirmed:
        calls.popleft()
        yield failure
    elif is_kill:
        call.incident, call.alone = f"its worker was {failure.error}, from outside", True
    else:
        call.first_try, call.alone = replace(failure, before=tuple(worker.history)), True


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
        declared_shape=None if declared is None else tuple(declared),
        facts=reply.get("facts", {}),
    )


# With these words the C library aborts, whatever the runtime has logged before.
_HEAP_FAULT = re.compile(r"double free|corrupted|(malloc|free|munmap_chunk)\(\): ")


def _as_logged(failure: Outcome, backend: Backend) -> Outcome:
    """Some runtimes refuse by logging a line and then aborting or exiting."""
    deliberate = failure.error.startswith(("killed by SIGABRT", "exited with"))
    if not deliberate or _HEAP_FAULT.search(failure.log):
        return failure
    patterns = {"unsupported": backend.unsupported_log, "refused": backend.refusal_log}
    for status, pattern in patterns.items():
        if pattern and (said := re.search(pattern, failure.log)):
            return Outcome(status, error=said[said.lastindex or 0].strip())
    return failure
