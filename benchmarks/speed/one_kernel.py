"""The row for the cases of one changed kernel."""

import sys
from collections.abc import Iterator
from pathlib import Path

from commands import CONFORMANCE, in_turns
from kernels import Row


def start_to_exit(folder: Path) -> Iterator[Row]:
    commands = [CONFORMANCE, "run", "--kernel", "softmax"], [sys.executable, "-c", "import paddle"]
    ours, theirs = in_turns(folder, *commands, rounds=7)
    yield "`run --kernel softmax` on Paddle, start to exit", ours, theirs, "s", 3
