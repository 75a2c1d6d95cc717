"""ONNX Runtime's CPU provider, on a small model for each call."""

from functools import partial

import onnx_graphs
import onnx_table
import onnxruntime
from foreign_calls import resize_functions
from onnx_opsets import following_opset
from onnx_sessions import execute, quieten


def setup() -> dict[str, str]:
    quieten()
    return {"version": onnxruntime.__version__, "device": "cpu"}


def deploy_model(path: str) -> object:
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    return partial(session.run, None)


globals().update(following_opset(resize_functions(partial(onnx_graphs.resize, execute))))
globals().update(onnx_table.functions(execute))
users_functions = partial(onnx_table.users_functions, execute)
