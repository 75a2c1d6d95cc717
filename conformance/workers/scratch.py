"""The folder for an adapter's files, which lasts as long as the host; and a disk that is full."""

from __future__ import annotations

import errno
import os

SCRATCH = "CONFORMANCE_SCRATCH"  # the variable that names it
NO_ROOM = "no-room"  # the status of a call that met a full disk, which is no verdict
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def full_disk(error: Exception | None = None) -> dict[str, str] | None:
    """What to say in place of a call's failure, if a full disk may be its cause.

    A runtime that saves a model may not notice, and then fails to load what it wrote.
    """
    if not _says_full(error):
        error = _probe(os.environ.get(SCRATCH, ""))
    return {"status": NO_ROOM, "error": str(error)} if _says_full(error) else None


def _says_full(error: Exception | None) -> bool:
    return isinstance(error, OSError) and error.errno in _FULL


def _probe(folder: str) -> OSError | None:
    try:
        if not os.statvfs(folder).f_bavail and os.listdir(folder):
            with open(os.path.join(folder, ".probe"), "wb", 0) as file:  # root has a reserve
                file.write(b".")
    except OSError as error:
        return OSError(error.errno, error.strerror, folder)
    return None
