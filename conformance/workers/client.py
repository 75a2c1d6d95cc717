"""The runner's end of a backend: starts its host, and turns calls into Outcomes."""

import contextlib
import os
import select
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from conformance.errors import UsageError
from conformance.values import Outcome
from conformance.workers import wire
from conformance.workers.backend import Backend
from conformance.workers.wire import Meta

START_TIMEOUT = 300.0
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

# Imports this package by its path, so that another interpreter sees none of our other packages.
_BOOT = """
import importlib.util, sys
sys.path[:] = [entry for entry in sys.path if entry]
spec = importlib.util.spec_from_file_location("conformance", sys.argv.pop())
sys.modules["conformance"] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
from conformance.workers.host import main
main()
"""


def prepare(backend: Backend) -> None:
    """Build the backend's environment, if it has one that is not built."""
    try:
        if backend.environment:
            backend.environment.build()
    except UsageError as error:
        raise UsageError(f"the backend {backend.name} cannot start: {error}") from None


class Client:
    """`functions` are the names to look for in the adapter; `operators`, the user's files."""

    def __init__(
        self, backend: Backend, functions: Sequence[str], operators: Sequence[str], timeout: float
    ) -> None:
        self.backend = backend
        self.facts: Mapping[str, str] = {}
        self.signatures: Mapping[str, Meta] = {}
        self._host: subprocess.Popen[bytes] | None = None
        self._scratch = ""
        self._setup = {
            "adapter": str(backend.adapter),
            "imports": list(map(str, backend.imports)),
            "package": backend.package,
            "calls_per_worker": backend.calls_per_worker,
            "refusal_log": backend.refusal_log,
            "options": dict(backend.options),
            "fork": backend.fork,
            "functions": list(functions),
            "operators": [os.path.abspath(path) for path in operators],
            "timeout": timeout,
            "start_timeout": max(START_TIMEOUT, timeout),
        }

    def start(self) -> None:
        package = Path(__file__).parents[1] / "__init__.py"
        python, variables = self.backend.python, ONE_THREAD | dict(os.environ)
        if environment := self.backend.environment:
            prepare(self.backend)
            python = str(environment.python)
            variables.pop("PYTHONPATH", None)  # it may lead to another build of the runtime
        self._scratch = variables[wire.SCRATCH] = tempfile.mkdtemp(prefix="conformance-")
        with tempfile.TemporaryFile() as log:
            try:
                self._host = subprocess.Popen(
                    [python, "-c", _BOOT, str(package)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    env=variables,
                    start_new_session=True,  # Ctrl-C is for the runner, which then closes this
                )
                hello = self._exchange(self._setup, b"", START_TIMEOUT + 5)[0]
            except (EOFError, OSError) as error:
                log.seek(max(log.seek(0, os.SEEK_END) - 2000, 0))
                printed = log.read().decode(errors="replace")
                hello = {"error": str(error) or "its process ended", "log": printed}
        if "error" in hello:
            self.close()
            lines = [hello["error"], hello.get("log", "").strip(), self.backend.install]
            said = "\n".join(filter(None, lines))
            raise UsageError(f"the backend {self.backend.name} cannot start: {said}")
        self.facts, self.signatures = hello["facts"], hello["functions"]

    def call(
        self,
        function: str,
        arguments: Mapping[str, Any],
        inputs: Mapping[str, str | None],
        case: str,
        trust: str = "usual",
    ) -> Outcome:
        """`inputs` gives each input's strides. `trust` is usual, invalid (a worker that answers
        is retired) or none (the call gets a worker to itself).
        """
        tree, body = wire.pack(dict(arguments))
        request = {"function": function, "arguments": tree, "inputs": inputs, "case": case}
        request |= {"trust": trust, "repeat": self.backend.repeat and trust == "usual"}
        for _ in range(2):
            if self._host is None:
                self.start()
            try:
                return _outcome(*self._exchange(request, body))
            except (EOFError, OSError):
                self.close()
        return Outcome("crash", error="the worker's host was killed")

    def _exchange(
        self, meta: Meta, body: bytes, timeout: float | None = None
    ) -> tuple[Meta, bytes]:
        assert self._host and self._host.stdin and self._host.stdout
        wire.send(self._host.stdin, meta, body)
        if timeout and not select.select([self._host.stdout], [], [], timeout)[0]:
            raise TimeoutError(f"it did not load within {timeout:g} s")
        return wire.receive(self._host.stdout)

    def close(self) -> None:
        host, self._host = self._host, None
        if host:
            _end(host)
        shutil.rmtree(self._scratch, ignore_errors=True)


def _end(host: subprocess.Popen[bytes]) -> None:
    assert host.stdin and host.stdout
    for stream in (host.stdout, host.stdin):
        with contextlib.suppress(OSError):
            stream.close()
    with contextlib.suppress(subprocess.TimeoutExpired):
        host.wait(1)
    if host.returncode is None:
        os.killpg(host.pid, signal.SIGKILL)
        host.wait()


def _outcome(reply: Meta, body: bytes) -> Outcome:
    second, declared = reply.get("second"), reply.get("declared_shape")
    return Outcome(
        reply["status"],
        wire.unpack(reply.get("value"), body),
        reply.get("error", ""),
        tuple(reply.get("classes", ())),
        reply.get("log", ""),
        tuple(reply.get("changed", ())),
        _outcome(second, body[reply["split"] :]) if second else None,
        reply.get("incident", ""),
        None if declared is None else tuple(declared),
        reply.get("facts", {}),
    )
