"""The speed targets, each a ratio within one run: `python benchmarks/speed [ROW...]`.

Needs Paddle and PyTorch, and a machine that is otherwise idle. docs/performance.md has the method.
"""

import os
import sys
import tempfile
from pathlib import Path

for _name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[_name] = "1"

import commands  # noqa: E402
import kernels  # noqa: E402
import models  # noqa: E402
import one_kernel  # noqa: E402
import red  # noqa: E402
import report_memory  # noqa: E402
import slowdowns  # noqa: E402

ROWS = {
    "many": commands.many_cases,
    "gate": commands.against_release,
    "pytest": commands.under_pytest,
    "red": red.wrong_kernel,
    "workers": red.workers_started,
    "judge": kernels.judging,
    "heavy": kernels.heavy_calls,
    "forward": kernels.forward,
    "memory": commands.peak_memory,
    "scaling": commands.scaling,
    "reports": report_memory.peaks,
    "model": models.real_model,
    "model-memory": models.peak_memory,
    "model-scaling": models.scaling,
    "slowdown": slowdowns.detection,
    "kernel": one_kernel.start_to_exit,
    "help": commands.start_up,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - ROWS.keys():
        sys.exit(f"unknown row {min(unknown)!r}; there are {', '.join(ROWS)}")
    missed = False
    print("| work | measured | baseline | ratio | target |\n| --- | --- | --- | --- | --- |")
    for name in names or ROWS:
        with tempfile.TemporaryDirectory() as folder:
            for work, ours, baseline, unit, target in ROWS[name](Path(folder)):
                ratio = ours / baseline
                missed |= ratio > target
                figures = f"{ours:.3g} {unit} | {baseline:.3g} {unit} | {ratio:.2f}"
                verdict = f"{target:g}" + ", missed" * (ratio > target)
                print(f"| {work} | {figures} | {verdict} |", flush=True)
    return int(missed)


sys.exit(main(sys.argv[1:]))
