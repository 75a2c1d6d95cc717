"""The rows of a gate that fails: on a wrong kernel, and on a runtime that has no ledger."""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from kernels import Row

import conformance
from conformance.ops.registry import load_operators
from conformance.runner import gate
from conformance.runner.compared import ComparedBackends
from conformance.runner.run_log import run_cases
from conformance.runner.sequence import Sequences
from conformance.workers import client
from conformance.workers.connection import Connection
from conformance.workers.finding import find_backends
from conformance.workers.hosting import Hosting

FAULTS = {"constant": "wrong with no cause", "half-pixel-unshifted": "wrong by a known cause"}


def _cost(folder: Path, fault: str) -> tuple[float, float]:
    """The CPU seconds of all its processes, and the peak of the largest in MB."""
    adapter = Path(__file__).with_name("resizing.py")
    command = [sys.executable, "-m", "conformance", "run", "shipped:interpolate", "-n", "1"]
    command += ["--where", "op=interpolate", "-b", str(adapter), "--out", "run.jsonl"]
    command += ["--option", f"resizing.fault={fault}"]
    variables = {**os.environ, "CONFORMANCE_CACHE": str(folder / fault)}
    with (folder / f"{fault}.txt").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != (fault != "right"):
        sys.exit(
            f"{command} ended with {process.returncode}:\n{Path(log.name).read_text()[-2000:]}"
        )
    return used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6


def wrong_kernel(folder: Path) -> Iterator[Row]:
    right = _cost(folder, "right")
    for fault, words in FAULTS.items():
        seconds, peak = _cost(folder, fault)
        yield f"the resize cases on a kernel that is {words}", seconds, right[0], "s", 3
        yield "its memory", peak, right[1], "MB", 2


def workers_started(folder: Path) -> Iterator[Row]:
    """The suite treats Paddle as a backend without `fork`. Its host forks all the same, which
    changes no count and spares an import for each worker.
    """
    cases, starts = conformance.load_cases(), Counter[bool]()
    state = {"crashed": False, "searching": False}
    hello, blame, search, hosting = (
        Connection.hello,
        client._blame,
        Sequences.failure,
        Hosting.__init__,
    )

    def counting(host: Connection) -> Any:
        starts[any(state.values())] += 1
        state["crashed"] = False
        return hello(host)

    def blaming(*arguments: Any) -> Any:
        state["crashed"] = True
        return blame(*arguments)

    def searching(*arguments: Any) -> Any:
        state["searching"] = True
        failure = search(*arguments)
        state.update(crashed=True, searching=False)
        return failure

    def forking(own: Hosting, backend: Any, setup: Any) -> None:
        hosting(own, backend, {**setup, "fork": not backend.threads})

    paddle = replace(find_backends(["paddle"])[0], ledgers=(), borrowed=(), fork=False)
    settings = ComparedBackends(jobs=1, found=[paddle])
    footer = partial(gate.footer, settings=settings, whole_files=None, required=())
    with (
        patch.object(Connection, "hello", counting),
        patch.object(client, "_blame", blaming),
        patch.object(Sequences, "failure", searching),
        patch.object(Hosting, "__init__", forking),
    ):
        out = str(folder / "run.jsonl")
        run = run_cases(cases, settings, load_operators(), {}, footer, out, quiet=True)
    if run.stopped:
        sys.exit(f"the gate stopped early, since {run.stopped}")
    work = f"workers started for {len(cases):,} cases, besides {starts[True]} after crashes"
    yield work, starts[False], len(cases) / 200, "workers", 1
