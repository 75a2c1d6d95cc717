"""Whether this checkout has changed anything that decides which kernels the gate fails."""

import os
import subprocess
from pathlib import Path

EVERYTHING = "CONFORMANCE_TEST_POWER"
DECISIVE = ("conformance", "cases", "tests/kernels", "tests/ops/test_power.py", "pyproject.toml")
INDIFFERENT = ("conformance/report/page", "conformance/importers", "conformance/hunt")


def may_differ(root=Path(__file__).parents[2]):
    """From `origin/main`, where CI ran them all. If Git cannot tell, it may."""

    def git(*words):
        return subprocess.check_output(["git", *words], cwd=root, stderr=subprocess.DEVNULL)

    paths = ["--", *DECISIVE, *(f":!{each}" for each in INDIFFERENT)]
    try:
        base = git("merge-base", "HEAD", "origin/main").strip()
        changed = git("diff", "--name-only", base, *paths)
        changed += git("ls-files", "--others", "--exclude-standard", *paths)
    except (OSError, subprocess.CalledProcessError):
        return True
    return bool(changed or os.environ.get(EVERYTHING))
