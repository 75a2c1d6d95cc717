"""A model file in `paddle.inference`. This needs only Paddle and NumPy."""

import json
import struct
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import paddle

# Each of `options` is a method of the predictor's Config, with its argument or a list of them.
SETTINGS: dict[str, Any] = {"device": ("cpu", 0), "threads": 1, "onednn": True, "options": {}}
PRECISIONS = paddle.inference.PrecisionType.__members__
# A handle refuses these, or silently converts them to int32.
NO_HANDLE = {"bfloat16", "int16", "complex64", "complex128"}


def configured(*files: str) -> Any:
    config = paddle.inference.Config()
    if len(files) == 2:
        config.set_model(*files)
    elif files:
        config.set_prog_file(*files)
    config.set_cpu_math_library_num_threads(SETTINGS["threads"])
    if not SETTINGS["onednn"]:  # else it is as the release has it
        (getattr(config, "disable_onednn", None) or config.disable_mkldnn)()
    kind, number = SETTINGS["device"]
    if kind == "gpu":
        config.enable_use_gpu(256, number)
    elif kind == "xpu":
        config.enable_xpu()
        config.set_xpu_device_id(number)
    elif kind != "cpu":
        config.enable_custom_device(kind, number)
    for name, value in SETTINGS["options"].items():
        _set(config, name, value)
    return config


def _set(config: Any, name: str, value: Any) -> None:
    if name.startswith("_") or not callable(method := getattr(config, name, None)):
        raise TypeError(f"it has no option {name!r}, nor has Paddle's Config such a method")
    signature = (method.__doc__ or name).strip().splitlines()[0]
    given = value if isinstance(value, list) else [value]
    if value is True and "," not in signature:  # a switch that takes no argument
        given = []
    try:
        method(*(PRECISIONS.get(each, each) if isinstance(each, str) else each for each in given))
    except TypeError:
        raise TypeError(f"the option {name} cannot be {value!r}: it is {signature}") from None


def require_format(path: str | Path) -> None:
    if Path(path).suffix.lower() == ".onnx":
        raise NotImplementedError("reads no ONNX models")
    if Path(path).suffix == ".json" and paddle.__version__.startswith("2."):
        raise NotImplementedError("reads no .json models before 3.0")


def predictor_for(path: str | Path, without: Sequence[str] = (), quiet: bool = True) -> Any:
    require_format(path)
    with tempfile.TemporaryDirectory() as folder:
        config = configured(*map(str, _files(Path(path), Path(folder))))
        if quiet:
            config.disable_glog_info()
        for name in without:
            config.delete_pass(name)
        return paddle.inference.create_predictor(config)


def _files(model: Path, folder: Path) -> list[Path]:
    weights = model.with_suffix(".pdiparams")
    if weights.exists() and weights.stat().st_size:
        return [model, weights]
    if model.suffix != ".json" or not paddle.__version__.startswith("3.0."):
        return [model]
    # That release loads no model without a weight, so a copy gets one that nothing reads.
    stored = json.loads(model.read_bytes())
    kind = {"#": "0.t_dtensor", "D": [{"#": "0.t_f32"}, [1], "NCHW", [], 0]}
    spare = {"#": "p", "A": [0, 1, 1, "spare"], "O": {"%": 2**30, "TT": kind}, "OA": [1, 0, 1]}
    stored["program"]["regions"][0]["blocks"][0]["ops"].insert(0, spare | {"DA": [], "QA": []})
    model, weights = folder / "model.json", folder / "model.pdiparams"
    model.write_text(json.dumps(stored))
    weights.write_bytes(struct.pack("<IQIi4Bf", 0, 0, 0, 4, 8, 5, 16, 1, 0))  # float32, [1]
    return [model, weights]


def _once(call: Callable[[], Any]) -> Any:
    return call()


def through_handles(
    predictor: Any, feeds: dict[str, Any], timed: Callable[..., Any] = _once
) -> list[Any]:
    for name in predictor.get_input_names():
        predictor.get_input_handle(name).copy_from_cpu(np.asarray(feeds[name], order="C"))
    timed(predictor.run)
    names = predictor.get_output_names()
    return [predictor.get_output_handle(name).copy_to_cpu() for name in names]


def through_tensors(
    predictor: Any, feeds: dict[str, Any], timed: Callable[..., Any] = _once
) -> list[Any]:
    tensors = [paddle.to_tensor(feeds[name]) for name in predictor.get_input_names()]
    return [each.numpy() for each in timed(lambda: predictor.run(tensors))]


def _run(predictor: Any, feeds: dict[str, Any]) -> list[Any]:
    if not (odd := NO_HANDLE.intersection(each.dtype.name for each in feeds.values())):
        try:
            return through_handles(predictor, feeds)
        except ValueError as error:  # a handle takes an output of such a type for float32
            if not (odd := {name for name in NO_HANDLE if f"data ({name})" in str(error)}):
                raise
    if paddle.__version__.startswith("2."):  # a run on tensors crashes
        raise NotImplementedError(f"the predictor takes no {min(odd)} input")
    if "bfloat16" not in odd:
        return through_tensors(predictor, feeds)
    from ml_dtypes import bfloat16

    bits = {k: v.view(np.uint16) if v.dtype == bfloat16 else v for k, v in feeds.items()}
    outputs = through_tensors(predictor, bits)
    return [each.view(bfloat16) if each.dtype == np.uint16 else each for each in outputs]


def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[[dict[str, Any]], list[Any]]:
    return partial(_run, predictor_for(path, without))
