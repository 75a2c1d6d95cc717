"""JSON Lines of any size, as editors and shells save them and as crashes leave them."""

import codecs
import io
import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from conformance import maxima
from conformance.errors import UsageError

_UNDECODED = "\udcff"  # half a surrogate pair, which nothing that decodes can give
_MARKING = "conformance.jsonlines"
_BLANK = "\0 \t\n"  # after a crash, the blocks of a file that were not yet written read as NUL
_MOST_DIGITS = 308  # of an integer that a float can hold

codecs.register_error(_MARKING, lambda error: (_UNDECODED, error.end))


class CutShort(UsageError):
    """The last line is not JSON, as when its writer was killed."""


class _BadNumber(Exception):
    pass


def _integer(text: str) -> int:
    if len(text) > _MOST_DIGITS:
        raise _BadNumber
    return int(text)


def _real(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise _BadNumber
    return number


_DECODER = json.JSONDecoder(parse_int=_integer, parse_float=_real, parse_constant=_real)


def json_lines(path: Path) -> Iterator[tuple[int, int, Any]]:
    """The number, length and value of each line that is not blank."""
    lines = _lines(path)
    for number, text in lines:
        try:
            value = _DECODER.decode(text)
            deep = _too_deep(text, value)
        except RecursionError:
            deep = True
        except _BadNumber:
            raise UsageError(f"{path}:{number}: holds a number that is NaN or too large") from None
        except json.JSONDecodeError as error:
            fault = UsageError if next(lines, None) else CutShort
            raise fault(f"{path}:{number}: is not JSON at column {error.colno}") from None
        if deep:
            raise UsageError(f"{path}:{number}: {maxima.past('nesting', 'nested too deeply')}")
        if _UNDECODED in text:
            raise UsageError(f"{path}:{number}: is not UTF-8; save the file as UTF-8")
        yield number, len(text), value


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    most = maxima.most("file-size")
    try:
        with path.open("rb") as file:
            wide = file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            stream = io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", _MARKING)
            longest = min(most + 1, sys.maxsize)
            for number, line in enumerate(iter(lambda: stream.readline(longest), ""), 1):
                if len(line) > most:
                    too_long = maxima.past("file-size", "the line has too many bytes")
                    raise UsageError(f"{path}:{number}: {too_long}")
                if text := line.rstrip(_BLANK):
                    yield number, text
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None


def _too_deep(text: str, value: Any) -> bool:
    most = maxima.most("nesting")
    if text.count("[") + text.count("{") <= most:
        return False
    level = [value]
    for _ in range(most):
        level = [
            item
            for each in level
            if isinstance(each, list | dict)
            for item in (each.values() if isinstance(each, dict) else each)
        ]
    return any(isinstance(each, list | dict) for each in level)
