"""From a file's bytes to its text."""

import codecs
from pathlib import Path

from conformance import maxima
from conformance.errors import UsageError


def read_text(path: Path) -> str:
    """A file's text, in UTF-8 or UTF-16, with or without a byte order mark."""
    data = _read_bytes(path)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise UsageError(f"{path}:{line}: is not UTF-8; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(path: Path) -> bytes:
    most, data = maxima.most("file-size"), bytearray()
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            # A pipe states no size, and may have no end.
            while size <= most and (more := file.read(1 << 20)):
                data += more
                size = max(size, len(data))
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None
    if size > most:
        raise UsageError(f"{path}:1: {maxima.past('file-size', f'holds {size} bytes')}")
    return bytes(data)
