"""How often `diff --time` misses a kernel that is 1.5 times slower, or flags an unchanged one.

The command starts two processes for each round. Here the rounds draw on processes that are started
once, so two of one build still differ as they would there.
"""

import os
import random
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext
from pathlib import Path

from kernels import Row

from conformance import load_cases
from conformance.ops.registry import Operators, load_operators
from conformance.runner.backend_session import client_for
from conformance.runner.settings import Settings
from conformance.runner.timed_calls import TimedCall, timed_calls
from conformance.runner.timing import time_calls
from conformance.values import SLOWER
from conformance.workers.client import Client

PROCESSES = 12  # of each build
KERNELS = """
import numpy as np

def tanh(x):
    for _ in range({passes}):
        out = np.tanh(x)
    return out

def relu(x):
    return np.maximum(x, 0)

def matmul(x, y):
    return x @ y
"""
CASES = """
cases:
  - {name: short, op: tanh, x: [128, 512]}
  - {name: short, op: relu, x: [64, 56, 56]}
  - {name: short, op: matmul, x: [128, 128], y: [128, 128]}
"""


def detection(folder: Path) -> Iterator[Row]:
    operators = load_operators([])
    (folder / "cases.yaml").write_text(CASES)
    calls = list(timed_calls(load_cases(folder / "cases.yaml"), [], operators, remote=False))
    with ExitStack() as stack:
        old, same, slow = (_started(folder, passes, operators, stack) for passes in (2, 2, 3))
        # Every other core is kept busy, unless it already is.
        for _ in range((os.cpu_count() or 1) - 1 - int(os.getloadavg()[0])):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(busy.kill)
        missed = sum("tanh" not in _flagged(calls, old, slow, seed) for seed in range(20))
        yield (
            "`--time` misses one kernel of three that is 1.5 times slower",
            missed,
            20,
            "runs",
            0.05,
        )
        flagged = sum(bool(_flagged(calls, old, same, seed)) for seed in range(100))
        yield "`--time` flags any of three unchanged kernels", flagged, 100, "runs", 0.01


def _started(folder: Path, passes: int, operators: Operators, stack: ExitStack) -> list[Client]:
    adapter = folder / f"passes{passes}.py"
    adapter.write_text(KERNELS.format(passes=passes))
    settings = Settings(backends=[str(adapter)])
    (backend,) = settings.find_backends()
    clients = [client_for(backend, operators, settings) for _ in range(PROCESSES)]
    for client in clients:
        stack.callback(client.close)
        client.start()
    return clients


def _flagged(
    calls: Sequence[TimedCall], a: Sequence[Client], b: Sequence[Client], seed: int
) -> list[str]:
    def pairs() -> Iterator[tuple[Client, Client]]:
        shuffled = random.Random(seed).sample
        while True:
            yield from zip(shuffled(a, PROCESSES), shuffled(b, PROCESSES), strict=True)

    drawn = pairs()
    timings = time_calls(calls, lambda: nullcontext(next(drawn)), 1.2, lambda line: None)
    if untimed := [each["reason"] for each in timings if "reason" in each]:
        sys.exit(untimed[0])
    return [each["op"] for each in timings if each["verdict"] == SLOWER]
