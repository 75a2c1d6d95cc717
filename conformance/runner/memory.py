"""Whether a case fits the memory at hand, decided before any of its arrays is made."""

import contextlib
import fcntl
import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.arrays import dtype_named
from conformance.errors import UsageError
from conformance.ops.operator import Call, Operator
from conformance.seeded import UNSEEDED
from conformance.suite.inputs import hollow_call
from conformance.values import Case, Tensor
from conformance.workers.memory import available

ASSURED = 2**26  # bytes that any machine is taken to have
SHARED = 2**29  # bytes past which cases take turns
WORKER_COPIES = 3  # of inputs and outputs: the adapter's, the runtime's, and one in passing
WHOLE_BYTES = 200  # for each element, where NumPy works on whole arrays
TAP_BYTES = 400  # for each index of the longest axis
_CGROUP = Path("/sys/fs/cgroup")


@dataclass(frozen=True)
class Need:
    """Estimates, in bytes."""

    judge: int = 0
    worker: int = 0
    whole: int = 0  # more, for work that is not done tile by tile


def need(case: Case, op: Operator) -> Need:
    """Nothing, for a case that is plainly small. A graph's nodes are admitted one by one."""
    if case.is_graph:
        return Need()
    shapes = [spec.shape for spec in case.inputs.values() if spec.shape is not None]
    count = sum(map(math.prod, shapes))
    rank = len(shapes[0]) if shapes else 0
    growth = math.prod([_growth(value, max(rank - 2, 1)) for value in case.params.values()])
    is_small = 0 < count < 2**15 and count * growth < 2**22 and len(shapes) == 1
    if not op.memory and (is_small or not shapes):  # a formula may grow by itself, as diag does
        return Need()
    specs = case.inputs.values()
    itemsize = max((dtype_named(spec.dtype or case.dtype).itemsize for spec in specs), default=8)
    call = hollow_call(case, op)
    resolved = _out_shape(case, call, op)
    out_shape = next(iter(shapes), ()) if resolved is None else resolved
    out_count = math.prod(out_shape)
    stored = (count * (1 + any(spec.strides for spec in specs)) + out_count) * itemsize
    seeded = count * any(spec.fill not in UNSEEDED for spec in specs)
    if case.grad:
        stored, seeded = 2 * stored, max(seeded, out_count * (case.dout.fill not in UNSEEDED))
    per_input, per_output = op.working_bytes
    working = count * per_input + out_count * per_output
    if op.memory and resolved is not None:
        working = op.memory(call, bool(case.grad))
    working = max(8 * seeded, working)
    if op.tabled:
        working += TAP_BYTES * max([*out_shape[1:], *shapes[0][1:], 1])
    found = Need(stored + working, WORKER_COPIES * stored, WHOLE_BYTES * max(count, out_count))
    return found if found.judge + found.worker > ASSURED or found.whole > SHARED else Need()


def _growth(argument: Any, axes: int) -> float:
    """By about how much it could multiply the number of elements, as a size or a scale."""
    if type(argument) is Tensor:
        argument = argument.value
    if type(argument) is list:
        return math.prod([_growth(each, axes if len(argument) == 1 else 1) for each in argument])
    return min(argument, 2**22) ** axes if type(argument) in (int, float) and argument > 1 else 1


def _out_shape(case: Case, call: Call, op: Operator) -> tuple[int, ...] | None:
    try:
        return tuple(op.resolve(call)["out_shape"].value)
    except UsageError as past_a_limit:
        raise UsageError(f"{case.source}: {case.id}: {past_a_limit}") from None
    except Exception:  # an invalid call, or an operator that cannot tell
        return None


def free_memory() -> int:
    """What the machine has free, or what a container's limit leaves."""
    with contextlib.suppress(OSError, ValueError):
        limit = int((_CGROUP / "memory.max").read_text())
        figures = dict(map(str.split, (_CGROUP / "memory.stat").read_text().splitlines()))
        return min(available(), limit - int(figures["anon"]))
    return available()


def shortfall(wanted: int, free: int, where: str = "") -> str:
    """Why the case is not run, or nothing."""
    if wanted <= free:
        return ""
    return f"not run: it needs about {wanted / 2**30:.1f} GiB of memory{where}, more than is free"


def lacking(case: Case, op: Operator) -> str:
    """The shortfall for one case on one local backend."""
    needed = need(case, op)
    return shortfall(needed.judge + needed.worker, free_memory()) if needed.judge else ""


def require(case: Case, op: Operator) -> None:
    """For a command that is about this one case."""
    if reason := lacking(case, op):
        raise UsageError(f"{case.id}: {reason}")


@contextlib.contextmanager
def turn(wanted: int) -> Iterator[None]:
    """One large case at a time among this installation's processes, or each would count on the
    same free memory.
    """
    descriptor = os.open(__file__, os.O_RDONLY)
    try:
        if SHARED < wanted < os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
            with contextlib.suppress(OSError):  # a file system without locks
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
