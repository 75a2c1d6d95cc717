"""The answers of a board, read from the folder that `conformance export` wrote."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from c_operations import Form, Operation, generic_function, may_be_kernel
from c_requests import Fault, Refused, Request, adapter_functions
from outputs_manifest import Record, inside, read_manifest, record_of
from outputs_results import RESULTS, Said, read_results

from conformance.arrays import Array, dtype_named
from conformance.stopwatch import is_timing

KINDS = {"failed": "error", "crashed": "crash", "timeout": "timeout"}
_ask: Callable[[Any], Any] | None = None


def setup(path: str) -> dict[str, str]:
    global _ask
    folder = Path(path)
    records = read_manifest(folder)
    facts, answers = read_results(folder, {record.key for record in records})
    exported = {record.identity: record for record in records}
    _ask = partial(_answer, folder, exported, answers)
    generic = {record.word("operator") for record in records}
    globals().update({k: v for k, v in adapter_functions(_ask).items() if k not in generic})
    return facts


def __getattr__(name: str) -> Callable[..., Any]:
    if not (_ask and may_be_kernel(name)):
        raise AttributeError(name)
    return generic_function(_ask, name)


def _answer(
    folder: Path,
    exported: Mapping[Any, Record],
    answers: Mapping[str, Said],
    request: Request | Operation,
) -> Array | list[Array]:
    if is_timing():
        raise NotImplementedError("a board's outputs hold no times")
    record = record_of(request)
    if record.identity not in exported:
        raise NotImplementedError("not exported")
    if record != exported[record.identity]:
        raise Fault("stale-output", "the export has other inputs or arguments; export it again")
    said = answers.get(record.key)
    if said is None:
        raise Fault("missing-output", f"{RESULTS} has no line for the call {record.key}")
    if said.status == "ok":
        outputs = [_output(folder, record.output_file(i), f) for i, f in enumerate(said.forms)]
        if isinstance(request, Operation):
            return outputs
        if outputs[1:]:
            raise Fault("broken-output", f"{RESULTS} lists {len(outputs)} outputs, and not one")
        return outputs[0]
    if said.status == "started":
        raise Fault("crash", "the board started this call, and never answered")
    message = said.message or "the board gives no reason"
    if said.status == "unsupported":
        raise NotImplementedError(message)
    raise Refused(message) if said.status == "refused" else Fault(KINDS[said.status], message)


def _output(folder: Path, name: str, form: Form) -> Array:
    path, dtype, shape = inside(folder, name), dtype_named(form[0]), form[1]
    if path is None:
        raise Fault("missing-output", f"{name} is a link that leads out of the folder")
    size = math.prod(shape) * dtype.itemsize
    try:
        if not path.is_file():
            raise Fault("missing-output", f"{name}: no such file")
        if (found := path.stat().st_size) != size:
            wanted = f"{form[0]} {list(shape)} takes {size}"
            raise Fault("broken-output", f"{name} has {found} bytes, but {wanted}")
        array = np.frombuffer(path.read_bytes(), dtype).reshape(shape)
    except (OSError, ValueError) as error:  # left alone, it would pass for a refusal
        raise Fault("broken-output", f"{name} cannot be read: {error}") from None
    return array if np.little_endian else array.byteswap()
