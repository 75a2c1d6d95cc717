"""Counts the kernels that Paddle runs, by its own operator statistics.

They are kept where a kernel is chosen, so they see layers, tensor methods, `_C_ops` and the nodes
of a running graph alike, each once. They leave out the kernels of gradients.
"""

from __future__ import annotations

import re
import threading
from collections import Counter
from typing import Any

FLAG = "FLAGS_low_precision_op_list"
IN_GRAPH = "pd_op."  # how Paddle's executor names a kernel
# Constants, the filling of weights, and what carries tensors in and out of a graph.
_PLUMBING = re.compile(
    r"full|full_int_array|empty|assign_value|gaussian|truncated_gaussian_random|uniform"
    r"|data|feed|fetch|shadow_\w+|memcpy\w*"
)
# What the recorded functions are made of, besides each other. Any other kernel in such a call is
# another thread's, if there is one.
_PARTS = re.compile(
    r"\w+_interp|interp_antialias|(max_|un)?pool\w*|pad(3d)?|reshape|grid_sample|pixel_\w+"
    r"|(un)?squeeze|cast|concat|slice|transpose|assign|add|scale|depthwise_conv2d|split_with_num"
    r"|\w+_norm|\w*cross_entropy\w*|bce_loss|elementwise_\w+|div_scale|set_value\w*|linear_v2"
    r"|depthwise_conv2d_transpose|label_smooth|index_(put|elementwise_\w+)|diagonal|mean_all"
)


class Kernels:
    def __init__(self, paddle: Any, recorded: set[str], own: set[str]) -> None:
        self._paddle, self._core = paddle, paddle.framework.core
        self._recorded = recorded  # in another thread, these are counted as they are called
        self._own = own  # what may be made of anything: a user's operator, or a test's check
        self._new_name = getattr(self._core, "_get_phi_kernel_name", str)
        self._lock = threading.RLock()
        self._read: dict[str, str] = {}
        self._ran: Counter[str] = Counter()
        self._within: list[str] = []  # the recorded calls under way, in any thread
        self.missed = False  # whether any kernel may have run uncounted
        paddle.set_flags({FLAG: 1})

    def forked(self) -> None:
        """What has run so far is the parent's to tell."""
        self._lock, self._within = threading.RLock(), []
        self.take()

    def catch_up(self, cleared: bool = False) -> None:
        """The statistics are never cleared here: Paddle has no lock on adding a name to them."""
        with self._lock:
            if not self._paddle.get_flags(FLAG)[FLAG]:  # the program switched them off
                self.missed = True
                self._paddle.set_flags({FLAG: 1})
            now = self._core.get_low_precision_op_list()
            within = {each.strip("_") for each in self._within}
            alone = threading.active_count() == 1
            for stated, text in now.items() - self._read.items():
                name = stated.rpartition(".")[2]
                if name == stated:  # the name that it had before PHI
                    name = self._new_name(name).replace("legacy_", "")
                name = name.rstrip("_")
                is_part = within and (alone or name in self._recorded or _PARTS.fullmatch(name))
                if not is_part and self._own & within:
                    self.missed = True  # it may be another thread's
                elif not (is_part or _PLUMBING.fullmatch(name)):
                    count = _total(text) - _total(self._read.get(stated, "0"))
                    self._ran[IN_GRAPH * stated.startswith(IN_GRAPH) + name] += max(count, 0)
            self._read = {} if cleared else now

    def enter(self, name: str) -> None:
        """A recorded call counts once, whichever kernels it is made of."""
        with self._lock:
            self.catch_up()
            self._within.append(name)

    def leave(self, name: str) -> None:
        with self._lock:
            self.catch_up()
            if name in self._within:  # but for a fork in between
                self._within.remove(name)

    def add(self, name: str) -> None:
        """For an operator that the statistics miss."""
        with self._lock:
            self._ran[name] += 1

    def miss(self, name: str) -> None:
        """For a call that runs an unknown number of kernels, which the statistics do not see."""
        self.add(name)
        self.missed = True

    def take(self) -> dict[str, int]:
        """What has run since the last time."""
        with self._lock:
            self.catch_up()
            ran, self._ran = self._ran, Counter()
        return dict(+ran)


def _total(text: str) -> int:
    """Paddle has a count for each of four types."""
    return sum(map(int, text.split(",")))
