"""Keeping a backend's host up: starting it, and starting it again when it or its link is lost."""

import contextlib
import itertools
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from conformance.errors import UsageError
from conformance.workers.backend import Backend, Remote
from conformance.workers.connection import Connection
from conformance.workers.link import Lost, Silent
from conformance.workers.processes import FROM_OUTSIDE, ending
from conformance.workers.starting import Local, prepare

if TYPE_CHECKING:
    from conformance.workers.ssh import Dialler

START_TIMEOUT = 300.0
GRACE = 5.0  # seconds for a host to leave by itself
TRIES = 3  # on a link, with no answer between them, before the run ends
KILLED_STARTS = 20  # in a row, before the run ends


class Hosting:
    def __init__(self, backend: Backend, setup: Mapping[str, Any]) -> None:
        self.backend = backend
        self.hello: dict[str, Any] = {}  # what the adapter says of itself
        self._setup = {**setup, "start_timeout": max(START_TIMEOUT, setup["timeout"])}
        self._host: Connection | None = None
        self._dialler: Dialler | None = None
        self._started = False

    def launch(self) -> None:
        environment = self.backend.environment
        if not (self._host or self.backend.remote) and (not environment or environment.built):
            with contextlib.suppress(OSError):
                self._host = Local(self.backend, self._setup)

    def started(self) -> Connection:
        if self._host and self._host.owed:  # replies that nobody took are in the way
            self.close()
        if not self._started:
            self.hello, self._started = self._start(), True
        assert self._host
        return self._host

    def _start(self) -> dict[str, Any]:
        prepare(self.backend)
        remote = self.backend.remote
        for _ in range(KILLED_STARTS):
            hello = self._start_remote(remote) if remote else self._start_local()
            if "error" not in hello:
                return hello
            self.close()
            if hello["error"] not in FROM_OUTSIDE:
                break
        advice = "" if hello.get("installed") else self.backend.install
        lines = [hello["error"], hello.get("log", "").strip(), advice]
        if self.backend.threads:  # and it has started with one thread
            lines[-1] = (
                "This is a second process, for threads. If there can be only one, set workers=1."
            )
        said = "\n".join(filter(None, lines))
        raise UsageError(f"the backend {self.backend.name} cannot start: {said}")

    def _start_local(self) -> dict[str, Any]:
        try:
            host = self._host = self._host or Local(self.backend, self._setup)
        except OSError as error:
            return {"error": str(error)}
        try:
            return _first_hello(host, None)
        except Lost as lost:
            self.drop(lost)
            return {"error": str(lost) or ending(host.process.returncode), "log": host.printed}

    def _start_remote(self, remote: Remote) -> dict[str, Any]:
        """A link that was up, or may yet come up, is tried again for as long as a silence lasts."""
        from conformance.workers.ssh import Dialler  # late: few runs need it

        dialler = self._dialler = self._dialler or Dialler(self.backend, remote, self._setup)
        deadline = time.monotonic() + remote.patience
        for attempt in itertools.count(1):
            host = self._host = dialler.dial()
            try:
                dialler.send_files(host)
                return _first_hello(host, remote.patience)
            except Lost as lost:
                self.drop(lost)
                said = host.printed or str(lost) or "the link closed"
            if not dialler.may_redial(host) or (attempt >= TRIES and time.monotonic() > deadline):
                break
            time.sleep(min(0.1 * 2**attempt, remote.patience / 8))
        if self.hello:
            raise self.link_error(f"was lost, and cannot be restored: {said}")
        return {"error": f"on {remote.host}: {said}"}

    def drop(self, lost: Lost) -> bool:
        """Close what is lost, and say whether that was only the link."""
        host = self._host
        self.close(at_once=isinstance(lost, Silent))
        return bool(host and self._dialler and not self._dialler.host_died(host))

    def link_error(self, what: str) -> UsageError:
        assert self.backend.remote
        return UsageError(
            f"the backend {self.backend.name}: the link to {self.backend.remote.host} {what}"
        )

    def close(self, at_once: bool = False) -> None:
        host, self._host, self._started = self._host, None, False
        if host:
            host.close(0 if at_once else GRACE)


def _first_hello(host: Connection, patience: float | None) -> dict[str, Any]:
    host.link.patience = START_TIMEOUT + 5  # a host that loads a runtime cannot beat
    hello = host.hello()
    host.link.patience = patience
    return hello
