"""Write backends/paddle/dispatch.json, which `--kernel` selects by: `python scripts/dispatch.py`.

Every small shipped case, and calls drawn from each operator's generator, run on eager Paddle with
its kernel log on. Run it again after adding an operator, or for a new release of Paddle.
"""

import inspect
import json
import math
import os
import random
import re
import resource
import signal
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from conformance import shipped
from conformance.errors import UsageError
from conformance.ops.registry import shipped_operators
from conformance.runner import memory
from conformance.suite import files
from conformance.suite.cases import from_draft
from conformance.suite.dispatch import TABLE, Trait, Traits, spelt, traits
from conformance.suite.inputs import make_array, make_call
from conformance.suite.select import Selection, select
from conformance.values import Case

FOLDER = shipped.BACKENDS / "paddle"
OPERATORS = shipped_operators()
DRAWN = 200  # calls for each operator
CHANCE = 1e-4  # the most that a trait may owe to luck, and still rule a kernel out
GRADIENT, FORWARD = "_grad", ("grad", "false")
SOURCES = {
    "tree": "paddle/phi/kernels",
    "registration": r"PD_(?:REGISTER_\w*KERNEL|CUSTOM_KERNEL_REGISTER|BUILD_PHI_KERNEL)\w*",
    "function": r"[A-Z]\w*Kernel",
    "devices": [["cpu", "onednn"], ["gpu", "gpudnn", "kps"], ["xpu"]],
}

# Paddle's source files that log a dispatch, at level 6.
LOGGERS = ("api*", "*_api", "*_api_*", "data_transform", "*operator", "interpreter_util")
_MARK = "\ntraced case "
_ENDED = "\ntraced to its end\n"
_KERNEL = re.compile(r"\] (\w+) (?:API )?kernel: |kernel name: (\w+)")
_ASKED = re.compile(r"\] (\w+) API kernel key")
_UNLOGGED = {"Trans2Contiguous": "contiguous"}  # called without a look-up


@dataclass(frozen=True)
class Trace:
    case: Case
    kernels: frozenset[str]
    asked: frozenset[str]  # Paddle's operators, which are logged even if they lack the kernel
    ended: bool  # else it was refused or crashed, and says nothing of what is not reached


@cache
def adapter() -> ModuleType:
    os.environ["OMP_NUM_THREADS"] = "1"  # a pool survives no fork
    sys.path[:0] = [str(FOLDER), str(shipped.BACKENDS / "shared")]
    module = __import__("adapter")
    module.setup()
    return module


def trace(cases: Sequence[Case]) -> list[Trace]:
    """In a child process, and in a new one after each crash."""
    adapter()
    logs: list[str] = []
    while len(logs) < len(cases):
        with tempfile.TemporaryFile() as log:
            if not (child := os.fork()):
                try:
                    _call_all(cases[len(logs) :], log.fileno())
                finally:
                    os._exit(0)
            os.waitpid(child, 0)
            log.seek(0)
            if not (more := log.read().decode(errors="replace").split(_MARK)[1:]):
                raise RuntimeError("Paddle's log cannot be switched on; it needs Paddle 3.3")
            logs += more
    return list(map(_read, cases, logs))


def _call_all(cases: Sequence[Case], log: int) -> None:
    os.dup2(log, 1)
    os.dup2(log, 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (2**32, 2**32))
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    sys.modules["paddle"].base.core.set_vlog_level(dict.fromkeys(LOGGERS, 6))
    for case in cases:
        os.write(2, _MARK.encode())
        signal.setitimer(signal.ITIMER_PROF, 1)  # ends a call that hangs
        with suppress(Exception):
            _call(case)
            os.write(2, _ENDED.encode())


def _call(case: Case) -> None:
    op = OPERATORS[case.op]
    function, call = getattr(adapter(), op.name), make_call(case, op)
    arguments = {**call.params, **call.operands}
    arguments = {key: _writable(value) for key, value in arguments.items()}
    takes = inspect.signature(function).parameters
    arguments |= {"via": case.via} if "via" in takes else {}
    result = function(**arguments)
    if case.grad:
        first = result[0] if isinstance(result, tuple) else result
        forms = op.douts(call) if op.douts else (first.shape, first.dtype)
        douts = [
            _writable(make_array(case, "dout", case.dout, shape, np.dtype(dtype).name))
            for shape, dtype in (forms if isinstance(forms, list) else [forms])
        ]
        arguments |= {"wanted": case.grad} if "wanted" in takes else {}
        function(**arguments, dout=douts if isinstance(forms, list) else douts[0])


def _writable(value: Any) -> Any:
    """The adapter writes its inputs back."""
    if isinstance(value, list):
        return list(map(_writable, value))
    is_shared = isinstance(value, np.ndarray) and value.flags.c_contiguous
    return value.copy() if is_shared else value


def _read(case: Case, log: str) -> Trace:
    kernels = {first or second for first, second in _KERNEL.findall(log)}
    kernels |= {kernel for sign, kernel in _UNLOGGED.items() if sign in log}
    ended = _ENDED in log and bool(kernels)
    return Trace(case, frozenset(kernels), frozenset(_ASKED.findall(log)), ended)


def shipped_cases(every: int = 1) -> list[Case]:
    cases = select(files.load(files.find([shipped.PREFIX]), OPERATORS), Selection(), OPERATORS)
    return list(filter(is_small, cases[::every]))


def is_small(case: Case) -> bool:
    return not case.is_graph and not memory.need(case, OPERATORS[case.op]).judge


def drawn_cases(count: int, seed: int = 0) -> Iterator[Case]:
    for op in OPERATORS.values():
        rng = random.Random(f"{op.name} {seed}")
        for _ in range(count if op.generate else 0):
            assert op.generate
            with suppress(UsageError):
                if is_small(case := from_draft({"op": op.name, **op.generate(rng)}, OPERATORS)):
                    yield case


def reach_of(traces: Sequence[Trace], registered: set[str]) -> dict[str, Any]:
    """Of one operator. Calls that have the same traits count once."""
    reached: dict[Traits, set[str]] = {}
    ended = set()
    for each in traces:
        own = traits(each.case, OPERATORS[each.case.op])
        # A type that has no kernel here may have one in another build.
        wanted = frozenset() if each.ended else each.asked & registered
        reached.setdefault(own, set()).update(each.kernels, wanted)
        ended |= {own} if each.ended else set()
    unless: dict[str, set[Trait]] = {}
    for kernel in sorted(set[str]().union(*reached.values())):
        hits = {own for own in reached if kernel in reached[own]}
        sure = set[Trait]()
        if kernel.endswith(GRADIENT) and not any(FORWARD in own for own in hits):
            # Fewer calls take a gradient, so those that reach its forward kernel count too.
            forward = kernel.removesuffix(GRADIENT)
            hits |= {own for own in reached if forward in reached[own]}
            sure = {FORWARD}
        unless[kernel] = sure | _ruling_out(hits, ended - hits)
    stated = {kernel: spelt(own) for kernel, own in unless.items()}
    return {"seen": spelt(set[Trait]().union(*reached)) if ended else "", "unless": stated}


def _ruling_out(hits: set[Traits], misses: set[Traits]) -> set[Trait]:
    """Traits that no hit has, and too many misses have for that to be luck. The commonest first,
    so that one which only goes along with another is left with nothing to explain.
    """
    possible, found = set[Trait]().union(*hits), set[Trait]()
    while counts := Counter(trait for own in misses for trait in own - possible):
        trait, total = max(sorted(counts), key=counts.__getitem__), len(hits) + len(misses)
        if math.comb(total - counts[trait], len(hits)) / math.comb(total, len(hits)) > CHANCE:
            break
        found.add(trait)
        misses = {own for own in misses if trait not in own}
    return found


def table_text(traces: Sequence[Trace], registered: set[str], version: str) -> str:
    """JSON, with a line for each operator."""
    by_op: Mapping[str, list[Trace]] = {name: [] for name in sorted(OPERATORS)}
    for each in traces:
        by_op[each.case.op].append(each)
    registered = registered.union(*(each.kernels for each in traces))
    head = {
        "about": "Which kernels each operator dispatches. scripts/dispatch.py writes this file.",
        "runtime": f"Paddle {version} (CPU build)",
        "sources": SOURCES,
    }
    names = map(json.dumps, textwrap.wrap(" ".join(sorted(registered)), 400))
    rows = (f'"{name}": {json.dumps(reach_of(own, registered))}' for name, own in by_op.items())
    parts = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
    parts += ['"registered": [\n' + ",\n".join(names) + "]"]
    parts += ['"operators": {\n' + ",\n".join(rows) + "}"]
    return "{" + ",\n".join(parts) + "}\n"


def main(path: Path = FOLDER / TABLE) -> None:
    traces = trace([*shipped_cases(), *drawn_cases(DRAWN)])
    paddle = sys.modules["paddle"]
    registered = set(paddle.base.core._get_registered_phi_kernels("all"))
    path.write_text(table_text(traces, registered, paddle.__version__))
    print(f"{len(traces)} calls, {sum(each.ended for each in traces)} traced to their end: {path}")


if __name__ == "__main__":
    main()
