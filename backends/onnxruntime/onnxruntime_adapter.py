"""ONNX Runtime's CPU provider, on a small model for each call."""

from functools import partial
from typing import Any

import onnx_composing
import onnx_graphs
import onnx_table
import onnxruntime_hooks
from foreign_calls import resize_functions
from onnx_opsets import following_opset
from onnx_sessions import execute


def setup(**options: Any) -> dict[str, str]:
    return onnxruntime_hooks.configure(options)


globals().update(following_opset(resize_functions(partial(onnx_graphs.resize, execute))))
globals().update(onnx_table.functions(execute))
users_functions = partial(onnx_table.users_functions, execute)
deploy_graph = onnx_composing.deploy_graph
deploy_model = onnxruntime_hooks.deploy_model
deploy_passes = onnxruntime_hooks.deploy_passes
deploy_source = onnxruntime_hooks.deploy_source
