"""Loading an ONNX model in ONNX Runtime. It needs nothing else, so that a script can hold it."""

import ctypes
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import onnxruntime

# Attributes of SessionOptions, config entries (their keys have dots), and the two lists below.
OPTIONS: dict[str, Any] = {"providers": ["CPUExecutionProvider"], "disabled_optimizers": []}
THREADS = int(os.environ.get("CONFORMANCE_THREADS", "1"))


def session_options() -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = THREADS, 1
    for key, value in {"session.intra_op.allow_spinning": "0", **OPTIONS}.items():
        if "." in key:
            options.add_session_config_entry(key, value)
        elif hasattr(options, key):
            members = getattr(type(getattr(options, key)), "__members__", None)
            setattr(options, key, members[value] if members else value)
    return options


def load(model: str | bytes, without: Sequence[str] = ()) -> Any:
    onnxruntime.disable_telemetry_events()
    providers, disabled = OPTIONS["providers"], {*OPTIONS["disabled_optimizers"], *without}
    session = onnxruntime.InferenceSession(
        model, session_options(), providers=providers, disabled_optimizers=disabled
    )
    if providers[0] not in session.get_providers():  # it falls back to the CPU
        raise RuntimeError(f"{providers[0]} did not start")
    return session


def _once(call: Callable[[], Any]) -> Any:
    return call()


def run(session: Any, feeds: dict[str, Any], timed: Callable[..., Any] = _once) -> list[Any]:
    types = {each.type for each in (*session.get_inputs(), *session.get_outputs())}
    if "tensor(bfloat16)" not in types:
        return list(timed(lambda: session.run(None, feeds)))
    # The binding converts only NumPy's own types, so bfloat16 goes in and out as bits.
    arrays = {name: array.copy() for name, array in feeds.items()}
    values = {name: _to_value(array) for name, array in arrays.items()}
    return list(map(_from_value, timed(lambda: session.run_with_ort_values(None, values))))


def _to_value(array: Any) -> Any:
    if array.dtype.name != "bfloat16":
        return onnxruntime.OrtValue.ortvalue_from_numpy(array)
    return onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(array.view(np.uint16), 16)


def _from_value(value: Any) -> Any:
    if value.data_type() != "tensor(bfloat16)":
        return value.numpy()
    from ml_dtypes import bfloat16

    size = value.tensor_size_in_bytes()
    bits = ctypes.string_at(value.data_ptr(), size) if size else b""
    return np.frombuffer(bits, bfloat16).reshape(value.shape())


def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[[dict[str, Any]], list[Any]]:
    """`without` names optimisers to leave out."""
    return partial(run, load(str(path), without))
