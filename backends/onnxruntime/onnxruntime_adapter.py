"""ONNX Runtime's CPU provider, on a small model for each call."""

import ctypes
import re
from functools import lru_cache, partial
from typing import Any

import numpy as np
import onnx_graphs
import onnxruntime
from foreign_calls import Array, resize_functions
from onnx import helper

_NO_KERNEL = re.compile(
    r"Could not find an implementation|Type .tensor\(\w+\). of input \w+ \(x\)"
    r"|MLDataType for: \S+ is not currently registered"
)


def setup() -> dict[str, str]:
    onnxruntime.set_default_logger_severity(4)
    onnxruntime.disable_telemetry_events()
    return {"version": onnxruntime.__version__, "device": "cpu"}


@lru_cache(maxsize=16)
def _session(model: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _execute(model: bytes, feeds: dict[str, Array]) -> Array:
    dtype = feeds["x"].dtype
    try:
        session = _session(model)
    except Exception as error:
        if _NO_KERNEL.search(str(error)):
            raise NotImplementedError(f"no {dtype} kernel") from error
        raise
    if dtype.name != "bfloat16":
        return session.run(None, feeds)[0]
    # The binding converts only NumPy's own types, so bfloat16 goes in and out as bits.
    arrays = {name: array.copy() for name, array in feeds.items()}
    values = {
        name: onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(
            array.view(f"u{array.itemsize}"), helper.np_dtype_to_tensor_dtype(array.dtype)
        )
        for name, array in arrays.items()
    }
    (out,) = session.run_with_ort_values(None, values)
    size = out.tensor_size_in_bytes()
    bits = ctypes.string_at(out.data_ptr(), size) if size else b""
    return np.frombuffer(bits, dtype).reshape(out.shape())


globals().update(resize_functions(partial(onnx_graphs.resize, _execute)))
globals().update(onnx_graphs.copying_functions(_execute))
