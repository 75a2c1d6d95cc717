"""manifest.txt: the calls of an export, one record each. docs/c-kernels.md has the format."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import quote

import numpy as np
from c_operations import Attribute, Operation
from c_requests import Request

from conformance import textfile
from conformance.arrays import Array, name_of, slot_of
from conformance.errors import UsageError

MANIFEST, INPUTS, OUTPUTS = "manifest.txt", "inputs", "outputs"
# The second adds `operator` records. An export without any is still of the first.
FIRST_LINES = ("conformance-export 1", "conformance-export 2")


@dataclass(frozen=True)
class Record:
    key: str  # a digest of the lines, and through their file names of the inputs
    lines: tuple[str, ...]  # those between `call` and `run`

    def word(self, keyword: str) -> str | None:
        return next((line.split()[1] for line in self.lines if line.split()[0] == keyword), None)

    @property
    def identity(self) -> tuple[str | None, str | None]:
        return self.word("case"), self.word("function") or self.word("operator")

    def output_file(self, place: int) -> str:
        return self.word("output") or f"{OUTPUTS}/{self.key}.{place}.bin"

    @property
    def text(self) -> str:
        return "\n".join([f"call {self.key}", *self.lines, "run", ""])


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def little_endian(array: Array) -> bytes:
    return (array if np.little_endian else array.byteswap()).tobytes()


def input_file(array: Array) -> str:
    """Named by its content, since most cases share their inputs with others."""
    return f"{INPUTS}/{_digest(little_endian(array))}.bin"


def record_of(asked: Request | Operation) -> Record:
    case = _line("case", quote(asked.case, safe="/[]{}=,:+", errors="backslashreplace"))
    if isinstance(asked, Operation):
        lines = [case, *_operation_lines(asked)]
        return Record(_digest(_line(*lines).encode()), tuple(lines))
    lines = [
        case,
        _line("function", asked.function),
        *(_line(name, _stored(array)) for name, array in asked.inputs.items()),
        *(_line(*flag) for flag in asked.flags.items()),
    ]
    if asked.mode:
        lines += [_line("mode", asked.mode), _line("ratios", len(asked.ratios), *asked.ratios)]
    dtype, shape = name_of(asked.inputs["input"].dtype), asked.out_shape
    key = _digest(_line(*lines, *shape).encode())
    return Record(key, (*lines, _line("output", f"{OUTPUTS}/{key}.bin", dtype, len(shape), *shape)))


def _operation_lines(operation: Operation) -> Iterator[str]:
    yield _line("operator", _word(operation.name))
    for name, array in operation.inputs.items():
        yield _line("tensor", _word(slot_of(name)), _stored(array))
    for name, attribute in operation.attributes.items():
        yield _attribute_line(name, attribute)
    for name, attribute in operation.resolved.items():
        yield _line("resolved", _attribute_line(name, attribute))
    for name, (dtype, shape) in operation.outputs.items():
        yield _line("result", _word(slot_of(name)), dtype, len(shape), *shape)


def _attribute_line(name: str, attribute: Attribute) -> str:
    value = attribute.value
    if isinstance(value, str):
        return _line("word", _word(name), _word(value)).rstrip()
    kind, given = "integers" if value.dtype.kind == "i" else "numbers", attribute.tensor_dtype
    return _line(kind, _word(name), given or "-", value.ndim, *value.shape, *value.ravel().tolist())


def _line(*words: object) -> str:
    return " ".join(map(str, words))


def _word(text: str) -> str:
    return quote(text, safe=",>")


def _stored(array: Array) -> str:
    return _line(input_file(array), name_of(array.dtype), array.ndim, *array.shape)


def inside(folder: Path, name: str) -> Path | None:
    """The file of this name, unless the name, or a link on the way, leads out of the folder."""
    try:
        path = (folder / name).resolve()
    except (OSError, RuntimeError, ValueError):
        return None
    return path if path.is_relative_to(folder.resolve()) else None


def read_lines(folder: Path, name: str, hint: str) -> Iterator[tuple[str, list[str]]]:
    """The place and the words of each line that has any."""
    path = inside(folder, name)
    if path is None:
        raise UsageError(f"{folder / name} is a link that leads out of the folder")
    if not path.is_file():
        raise UsageError(f"{folder / name}: no such file; {hint}")
    for number, line in textfile.read_lines(path):
        # A kernel's message may be in any encoding, or cut short.
        if words := line.encode(errors="replace").decode().split():
            yield f"{folder / name}:{number}", words


def read_manifest(folder: Path) -> list[Record]:
    lines = read_lines(folder, MANIFEST, "name the folder that `conformance export` wrote")
    place, words = next(lines, (f"{folder / MANIFEST}:1", []))
    if " ".join(words) not in FIRST_LINES:
        raise UsageError(f"{place}: it must open with `{'` or `'.join(FIRST_LINES)}`; export again")
    records: list[Record] = []
    key, held = None, list[str]()
    for place, words in lines:
        match words:
            case ["end", count] if key is None:
                if count != str(len(records)):
                    raise UsageError(f"{place}: it counts {count} calls, but holds {len(records)}")
                return records
            case ["call", word] if key is None:
                key, held = word, []
            case ["run"] if key:
                records.append(Record(key, tuple(held)))
                if None in records[-1].identity:
                    raise UsageError(f"{place}: this call lacks its `case`, or what it calls")
                key = None
            case ["input" | "indices" | "output", name, *_] if _escapes(name):
                raise UsageError(f"{place}: {name} leads out of the folder")
            case ["tensor", _, name, *_] if _escapes(name):
                raise UsageError(f"{place}: {name} leads out of the folder")
            case [keyword, _, *_] if key and re.fullmatch(r"(?!call$|end$)[a-z_]+", keyword):
                held.append(" ".join(words))
            case _:
                raise UsageError(f"{place}: `{' '.join(words)[:60]}` does not belong here")
    raise UsageError(f"{place}: the file is cut short: it has no `end` line")


def _escapes(name: str) -> bool:
    return name.startswith("/") or (".." in name and ".." in PurePosixPath(name).parts)
