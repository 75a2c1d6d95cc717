"""Paddle saves each call as a model, paddle2onnx exports it, and ONNX Runtime runs that."""

import importlib.metadata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import onnx
import onnx_sessions
import onnxruntime_hooks
import paddle_device
import paddle_graph
import paddle_model
import paddle_onnx_export
from paddle_calls import Job, functions
from paddle_tensors import from_stored, translated_errors


def setup(opset: int = 13, **options: Any) -> dict[str, str]:
    paddle_onnx_export.SETTINGS["opset"] = opset
    onnxruntime_hooks.configure(options)
    tools = {name: importlib.metadata.version(name) for name in ("paddle2onnx", "onnxruntime")}
    return paddle_device.setup() | tools


@paddle_graph.reused
def _exported(job: Job) -> bytes:
    with translated_errors(job.dtype):
        model = paddle_graph.save(paddle_graph.build(job))
    return paddle_onnx_export.exported(model)


def _run(job: Job) -> Any:
    model, feeds = _exported(job), paddle_graph.feeds(job)
    names = [each.name for each in onnx.load_from_string(model).graph.input]
    return onnx_sessions.execute(model, {name: from_stored(feeds[name]) for name in names})


@paddle_onnx_export.after_export
def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[..., Any]:
    try:
        return onnxruntime_hooks.deploy_model(path, without)
    except Exception as error:  # the exported file has another name each time
        error.args = (str(error).replace(path, "the export"),)
        raise


def deploy_graph(folder: str, saved_as: dict[str, Any], **graph: Any) -> Path:
    return paddle_model.write(folder, **graph, reader=saved_as.get("format", "json"))


def deploy_passes(path: str) -> list[str]:
    with paddle_onnx_export.as_onnx(path) as model:
        return onnxruntime_hooks.deploy_passes(model)


def deploy_source() -> str:
    parts = onnxruntime_hooks.deploy_source(), paddle_model.source_of(paddle_onnx_export)
    return "\n\n".join([*parts, "deploy_model = after_export(deploy_model)\n"])


globals().update(functions(_run, gradients=False))
