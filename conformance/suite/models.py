"""A model file as a case, with its inputs from the command line."""

import math
import os
import re
from collections.abc import Sequence
from pathlib import Path

from conformance import maxima
from conformance.errors import UsageError
from conformance.suite import fields
from conformance.values import MODEL, Case, Input
from conformance.yamlfile import as_maps

_WEIGHTS = (".pdiparams", ".pdparams", ".pt", ".pth", ".safetensors", ".pkl", ".nb", ".tflite")
_PADDLE_JSON = re.compile(rb'\s*\{\s*"(base_code|program)"')


def is_model(path: Path) -> bool:
    """A `.json` may be a case file too. Weights count, so that they get a word on what is wrong."""
    suffix = path.suffix.lower()
    if suffix == ".json" and os.access(path, os.R_OK) and path.is_file():
        with path.open("rb") as file:
            return bool(_PADDLE_JSON.match(file.read(256)))
    return suffix in (".onnx", ".pdmodel", *_WEIGHTS)


def within(folder: Path) -> list[Path]:
    """The folder's one model, if it has any."""
    files = (each for each in sorted(folder.iterdir()) if each.suffix.lower() not in _WEIGHTS)
    if len(found := list(filter(is_model, files))) > 1:
        names = ", ".join(each.name for each in found)
        raise UsageError(f"{folder}: holds several models ({names}); name one")
    return found


def model_file(path: Path) -> Path:
    if path.is_dir():
        if not (found := within(path)):
            raise UsageError(f"{path}: holds no model (.onnx, or Paddle's .json or .pdmodel)")
        return found[0]
    if path.suffix.lower() not in (".onnx", ".pdmodel", ".json"):
        near = [
            each
            for end in (".json", ".pdmodel", ".onnx")
            if (each := path.with_suffix(end)).is_file()
        ]
        fix = f"did you mean {near[0]}?" if near else "name an .onnx, or Paddle's .json or .pdmodel"
        raise UsageError(f"{path}: is no model that can be read; {fix}")
    return path


def model_case(path: Path, inputs: Sequence[str], shapes: Sequence[str]) -> Case:
    """An option without a name keeps its own words as one, until the model is read."""
    stated: dict[str, Input] = {}
    for flag, option in [
        *(("--shape", each) for each in shapes),
        *(("--input", i) for i in inputs),
    ]:
        is_file = flag == "--input" and os.path.isfile(option)
        name, _, text = ("", "", option) if is_file else option.partition("=")
        name, text = (name, text) if text else ("", name)
        spec = _data(text, option, name) if flag == "--input" else Input(read_lengths(text, option))
        other = stated.get(name := name or f"{flag} {option}")
        if other and (other.file or not spec.file or other.shape != spec.shape):
            raise UsageError(f"{flag} {option}: {name} is given twice; keep one")
        stated[name] = spec
    return Case(
        f"{MODEL}/{path.stem}", MODEL, stated, {}, source=f"{path}:1", model=model_file(path)
    )


def _data(file: str, option: str, name: str) -> Input:
    if not os.path.isfile(file):
        raise UsageError(f"--input {option}: no such file")
    if file.lower().endswith(".npz"):
        if name:
            raise UsageError(f"--input {option}: an .npz names its own inputs; drop `{name}=`")
        return Input(file=Path(file).resolve())
    try:
        return fields.read_input(as_maps({"x": {"file": file}}, "./"), "x", "float32", False)
    except UsageError as error:
        raise UsageError(f"--input {option}: {str(error).partition(': ')[2]}") from None


def read_lengths(text: str, option: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,xX]+", text.strip().strip("[]()"))
    if not all(re.fullmatch(r"[0-9]{1,18}", word) for word in words):
        raise UsageError(f"--shape {option}: write lengths such as 1,3,224,224")
    if math.prod(filter(None, map(int, words))) > maxima.most("elements"):
        raise UsageError(f"--shape {option}: {maxima.past('elements', 'has too many elements')}")
    return tuple(map(int, words))
