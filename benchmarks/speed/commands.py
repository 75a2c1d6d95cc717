"""The rows that measure a command, from its start to its exit."""

import itertools
import json
import math
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from kernels import Row

from conformance import shipped

CONFORMANCE = str(Path(sys.executable).with_name("conformance"))
JOBS = ("-n", "2")
ROUNDS = 3
RELEASE = "b780f38"

UNCHECKED = """
import itertools, json, sys
import numpy as np, paddle
matrix = json.load(open(sys.argv[1]))["cases"][0]["matrix"]
inputs = {tuple(shape): np.random.rand(*shape).astype("float32") for shape in matrix["x"]}
for shape, size, mode in itertools.product(matrix["x"], matrix["size"], matrix["mode"]):
    x = paddle.to_tensor(inputs[tuple(shape)])
    paddle.nn.functional.interpolate(x, size=size, mode=mode).numpy()
"""
EMPTY_TESTS = """
import pytest

@pytest.mark.parametrize("number", range({}))
def test_nothing(number):
    pass
"""


def measure(command: Sequence[object], folder: Path, watch: bool = False) -> tuple[float, float]:
    """Seconds and, with `watch`, the summed peak memory in MB of the runner and its jobs."""
    start, peaks = time.perf_counter(), dict[int, float]()
    with (folder / "log.txt").open("w") as log:
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=log, stderr=log)
        while watch and process.poll() is None:
            peaks |= _peaks(process.pid)
            time.sleep(0.05)
        if process.wait():
            sys.exit(f"{command} failed:\n{Path(log.name).read_text()[-2000:]}")
    return time.perf_counter() - start, sum(peaks.values())


def _peaks(pid: int) -> dict[int, float]:
    """The kernel's high-water marks. A worker's host leads another session, and is left out."""
    found = {}
    try:
        for each in (pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())):
            if os.getsid(each) == os.getsid(pid):
                status = Path(f"/proc/{each}/status").read_text()
                found[each] = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    except (OSError, IndexError):  # it is just ending
        pass
    return found


def in_turns(folder: Path, *commands: Sequence[object], rounds: int = ROUNDS) -> list[float]:
    times = [[measure(command, folder)[0] for command in commands] for _ in range(rounds)]
    return [median(each) for each in zip(*times, strict=True)]


def write_cases(path: Path, **case: object) -> Path:
    path.write_text(json.dumps({"op": "interpolate", "cases": [{"name": "timed", **case}]}))
    return path


def small_cases(folder: Path, count: int) -> Path:
    """400 cases for each input shape: 100 sizes in 4 modes."""
    shapes = list(itertools.product((1, 2), range(1, 6), range(2, 15), range(2, 12)))
    random.Random(0).shuffle(shapes)
    matrix = {
        "x": shapes[: count // 400],
        "size": [[h, w] for h in range(2, 22, 2) for w in range(3, 23, 2)],
        "mode": ["nearest", "bilinear", "bicubic", "area"],
    }
    assert math.prod(map(len, matrix.values())) == count
    return write_cases(folder / f"{count}.json", matrix=matrix)


def many_cases(folder: Path) -> Iterator[Row]:
    cases = small_cases(folder, 50_000)
    ours, theirs = in_turns(
        folder, [CONFORMANCE, "run", cases, *JOBS], [sys.executable, "-c", UNCHECKED, cases]
    )
    yield "`run -n 2`, 50,000 small cases", ours, theirs, "s", 2.5


def against_release(folder: Path) -> Iterator[Row]:
    """Each side runs its own suite, from its own folder."""
    root, release = Path(__file__).parents[2], folder / "release"
    subprocess.run(["git", "clone", "--quiet", root, release], check=True)
    subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=release, check=True)
    measure([sys.executable, "hatch_build.py"], release)
    gate = [sys.executable, "-m", "conformance", "run"]
    ours, theirs = in_turns(folder, *(["env", "-C", each, *gate] for each in (root, release)))
    yield "the default gate, against the last release's", ours, theirs, "s", 3


def under_pytest(folder: Path) -> Iterator[Row]:
    count = len(subprocess.check_output([CONFORMANCE, "list"], cwd=folder).splitlines())
    (folder / "test_empty.py").write_text(EMPTY_TESTS.format(count))
    pytest = [sys.executable, "-m", "pytest", "-q", "-n", "auto"]
    ours, command, empty = in_turns(
        folder, [*pytest, shipped.PREFIX], [CONFORMANCE, "run", *JOBS], [*pytest, "test_empty.py"]
    )
    yield f"`pytest -n auto`, the suite's {count:,} cases", ours, command + empty, "s", 1.1


def peak_memory(folder: Path) -> Iterator[Row]:
    shape, size = [1, 4, 4000, 4000], [8000, 8000]
    cases = write_cases(folder / "large.json", x=shape, size=size, mode="bilinear")
    command = [CONFORMANCE, "run", cases, "-n", "1", "--require", "timed"]
    arrays = 4 * (math.prod(shape) + math.prod(shape[:2] + size)) / 1e9
    yield "the judge's peak, 1 GB output", measure(command, folder, True)[1] / 1000, arrays, "GB", 2


def scaling(folder: Path) -> Iterator[Row]:
    idle = write_cases(folder / "two.json", x=[1, 1, 2, 2], matrix={"size": [[3, 3], [4, 4]]})
    files = [idle, small_cases(folder, 50_000), small_cases(folder, 500_000)]
    start, usual, tenfold = (
        measure([CONFORMANCE, "run", each, *JOBS, "--out", "run.jsonl"], folder, True)
        for each in files
    )
    for place, (what, unit, target) in enumerate([("time", "s", 11), ("memory", "MB", 2)]):
        ours, theirs = tenfold[place] - start[place], usual[place] - start[place]
        yield f"500,000 cases against 50,000, {what}", ours, theirs, unit, target


def start_up(folder: Path) -> Iterator[Row]:
    commands = [CONFORMANCE, "--help"], [sys.executable, "-c", "import numpy"]
    ours, theirs = in_turns(folder, *commands, rounds=21)
    yield "`conformance --help`", 1000 * ours, 1000 * theirs, "ms", 1.5
