"""How much memory a host's machine can spare."""

from __future__ import annotations

import contextlib
import os
import re
from pathlib import Path


def available() -> int:
    """In bytes. Where the system does not say what is free, all that it has."""
    with contextlib.suppress(OSError):
        found = re.search(r"MemAvailable:\s*(\d+) kB", Path("/proc/meminfo").read_text())
        if found:
            return 1024 * int(found[1])
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
