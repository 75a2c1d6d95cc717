"""The adapter behind `conformance export`: it writes each call down, and answers none."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from c_operations import Operation, generic_function, may_be_kernel
from c_requests import Request, adapter_functions
from outputs_manifest import (
    FIRST_LINES,
    INPUTS,
    MANIFEST,
    OUTPUTS,
    input_file,
    little_endian,
    record_of,
)

_ask: Callable[[Any], str] | None = None


def setup(path: str, generic: bool = False) -> None:
    """`generic`: whether resizing, unpooling and reshaping are also asked for by name."""
    global _ask
    for name in (INPUTS, OUTPUTS):
        (Path(path) / name).mkdir(exist_ok=True)
    _ask = partial(_write, Path(path))
    if not generic:
        globals().update(adapter_functions(_ask))


def __getattr__(name: str) -> Callable[..., Any]:
    if not (_ask and may_be_kernel(name)):
        raise AttributeError(name)
    return generic_function(_ask, name)


def _write(folder: Path, request: Request | Operation) -> str:
    for array in request.inputs.values():
        path = folder / input_file(array)
        if not path.exists() or path.stat().st_size != array.nbytes:  # a killed writer leaves half
            path.write_bytes(little_endian(array))
    return record_of(request).text


def finish(path: str, records: list[str]) -> str:
    first = FIRST_LINES[any("\noperator " in record for record in records)]
    text = f"{first}\n{''.join(records)}end {len(records)}\n"
    (Path(path) / MANIFEST).write_bytes(text.encode("ascii"))
    return MANIFEST
