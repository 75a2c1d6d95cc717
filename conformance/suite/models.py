"""A model file as a case, with its inputs from the command line."""

import math
import os
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

from conformance import maxima
from conformance.errors import UsageError, suggest
from conformance.sniff import MODELS, WEIGHTS, is_model
from conformance.values import MODEL, Case, Input

LARGEST = 2**31  # bytes of a model file; a larger model keeps its weights in other files


def within(folder: Path) -> list[Path]:
    """The folder's one model, if it has any."""
    files = (each for each in sorted(folder.iterdir()) if each.suffix.lower() not in WEIGHTS)
    if len(found := list(filter(is_model, files))) > 1:
        names = ", ".join(each.name for each in found)
        raise UsageError(f"{folder}: holds several models ({names}); name one")
    return found


def model_file(path: Path) -> Path:
    if path.is_dir():
        if not (found := within(path)):
            raise UsageError(f"{path}: holds no model (.onnx, or Paddle's .json or .pdmodel)")
        return found[0]
    if path.suffix.lower() not in (*MODELS, ".json"):
        near = [
            each
            for end in (".json", ".pdmodel", ".onnx")
            if (each := path.with_suffix(end)).is_file()
        ]
        fix = f"did you mean {near[0]}?" if near else "name an .onnx, or Paddle's .json or .pdmodel"
        raise UsageError(f"{path}: is no model that can be read; {fix}")
    if not path.is_file():
        raise UsageError(f"{path}: is no plain file")
    if not (size := path.stat().st_size) or size > LARGEST:
        fault = "is larger than a model file can be (2 GiB)" if size else "is empty"
        raise UsageError(f"{path}: {fault}; save the model again")
    return path


def files_of(case: Case) -> list[Path]:
    """What a model's case reads, as far as that is known before the model is."""
    if not case.model:
        return []
    data = filter(None, (spec.file for spec in case.inputs.values()))
    return [case.model, case.model.with_suffix(".pdiparams"), *data]


def check_wanted(given: Mapping[str, Any], paths: Iterable[Path]) -> None:
    """`given` has the options, without a project's: those are for whichever run has a model."""
    if (given["inputs"] or given["shapes"]) and not any(map(is_model, paths)):
        raise UsageError("--input and --shape are for a model's inputs, and no PATH is a model")


def model_case(path: Path, inputs: Sequence[str], shapes: Sequence[str]) -> Case:
    """An input without a name goes by its flag, until the model is read."""
    model, stated = model_file(path), dict[str, Input]()
    options = [*(("--shape", each) for each in shapes), *(("--input", each) for each in inputs)]
    for flag, option in options:
        found = _data(option) if flag == "--input" else _seeded(option)
        for name, spec in found.items():
            other = stated.get(name or flag)
            if other and (other.file or not spec.file or other.shape != spec.shape):
                fault = (
                    f"{name} is given twice; keep one" if name else "each of several needs NAME="
                )
                raise UsageError(f"{flag} {option}: {fault}")
            stated[name or flag] = spec
    return Case(f"{MODEL}/{path.stem}", MODEL, stated, {}, source=f"{path}:1", model=model)


def split_option(option: str) -> tuple[str, str]:
    """`[NAME=]TEXT`."""
    name, equals, text = option.partition("=")
    return (name, text) if equals else ("", option)


def _seeded(option: str) -> dict[str, Input]:
    name, text = split_option(option)
    return {name: Input(read_lengths(text, option))}


def _data(option: str) -> dict[str, Input]:
    name, file = ("", option) if os.path.isfile(option) else split_option(option)
    if not os.path.isfile(file):
        raise UsageError(f"--input {option}: no such file")
    try:
        return inputs_in(Path(file), name)
    except UsageError as error:
        raise UsageError(f"--input {option}: {error}") from None


def inputs_in(file: Path, name: str = "") -> dict[str, Input]:
    """The array of an .npy; of an .npz, that of this name, or else all. Only headers are read."""
    try:
        with file.open("rb") as stream:
            if stream.read(2) != b"PK":
                stream.seek(0)
                return {name: _header(stream, file, file.stat().st_size)}
        with zipfile.ZipFile(file) as archive:
            members = {each.filename.removesuffix(".npy"): each for each in archive.infolist()}
            if not members or (name and name not in members):
                held = f"no array {name!r}; {suggest(name, members)}" if name else "no array"
                raise UsageError(f"{file.name} has {held}")
            found = {}
            for key in [name] if name else members:
                with archive.open(members[key]) as member:
                    found[key] = _header(member, file, members[key].file_size)
            return found
    except UsageError:
        raise
    except Exception as error:  # these readers let through whatever the file provokes
        fix = "write it with numpy.save or numpy.savez"
        raise UsageError(f"{file.name} is no readable .npy or .npz ({error}); {fix}") from None


def _header(stream: IO[bytes], file: Path, size: int) -> Input:
    first = np.lib.format.read_magic(stream) == (1, 0)
    read = np.lib.format.read_array_header_1_0 if first else np.lib.format.read_array_header_2_0
    shape, _, dtype = read(stream)
    if dtype.hasobject:
        raise UsageError(f"{file.name} holds pickled objects, which are never read; save numbers")
    if dtype.kind not in "biufc":
        raise UsageError(f"{file.name} holds {dtype}, not numbers")
    if min(shape, default=0) < 0 or math.prod(shape) * dtype.itemsize > size - stream.tell():
        raise UsageError(f"{file.name} is cut short: it lacks elements of its shape {list(shape)}")
    return Input(shape, file=file.resolve())


def read_lengths(text: str, option: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,xX]+", text.strip().strip("[]()"))
    if not all(re.fullmatch(r"[0-9]{1,18}", word) for word in words):
        raise UsageError(f"--shape {option}: write lengths such as 1,3,224,224")
    if math.prod(filter(None, map(int, words))) > maxima.most("elements"):
        raise UsageError(f"--shape {option}: {maxima.past('elements', 'has too many elements')}")
    return tuple(map(int, words))
