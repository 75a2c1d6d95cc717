"""The memory of `diff`, `regress` and `report`, against that of `run` for as many results."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from commands import small_cases, write_cases
from kernels import Row

RESULTS = 100_000
FORMATS = ("table", "markdown", "junit", "csv", "baseline", "html")
# The command, and then the kernel's high-water mark. With one job, all but the workers is in it.
WATCHED = """
import sys
from pathlib import Path
from conformance.cli import main
code = main(sys.argv[1:])
Path("status.txt").write_text(Path("/proc/self/status").read_text())
sys.exit(code)
"""


def _peak(folder: Path, *words: object) -> float:
    """In MB. A gate that fails is as good as any."""
    command = [sys.executable, "-c", WATCHED, *map(str, words)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        sys.exit(f"{words} failed:\n{done.stderr[-2000:]}")
    return int((folder / "status.txt").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def _commands(folder: Path, cases: Path, half: Path, backends: tuple[str, str]) -> dict[str, float]:
    """`regress` reads two whole runs, so twice the results that `run` made."""
    options = [word for each in backends for word in ("--option", f"{each}.repeat=false")]
    run = ["run", cases, "-b", backends[0], "-n", 1, *options[:2], "--out", "old.jsonl"]
    diff = ["diff", *backends, half, "-n", 1, *options, "--out", "diff.jsonl"]
    found = {"`run`": _peak(folder, *run), "`diff`": _peak(folder, *diff)}
    shutil.copy(folder / "old.jsonl", folder / "new.jsonl")
    found["`regress`"] = _peak(folder, "regress", "old.jsonl", "new.jsonl")
    for name in FORMATS:
        report = ["report", "old.jsonl", "--format", name, "-o", f"report.{name}"]
        found[f"`report --format {name}`"] = _peak(folder, *report)
    return found


def peaks(
    folder: Path, results: int = RESULTS, backends: tuple[str, str] = ("paddle", "torch")
) -> Iterator[Row]:
    two = write_cases(folder / "two.json", x=[1, 1, 2, 2], matrix={"size": [[3, 3], [4, 4]]})
    idle = _commands(folder, two, two, backends)
    full = _commands(
        folder, small_cases(folder, results), small_cases(folder, results // 2), backends
    )
    whole = full.pop("`run`")
    for command, peak in full.items():
        work = f"{command}, {results:,} results"
        yield f"{work}, peak memory", peak, whole, "MB", 3
        yield f"{work}, less two cases", peak - idle[command], whole - idle["`run`"], "MB", 3
