"""The interpreter that has Paddle."""

import os
import shutil
import sys

from conformance.errors import UsageError


def interpreter(stated: str | None) -> str:
    found = shutil.which(stated or sys.executable)
    if found is None:
        raise UsageError(f"--python {stated}: no such interpreter")
    return os.path.abspath(found)  # a venv's link must stay one
