"""Paddle saves each call as a legacy model, and OpenVINO reads and runs that."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import openvino_deploy
import openvino_hooks
import paddle_device
import paddle_graph
import paddle_model
from paddle_calls import Job, functions
from paddle_tensors import Missing, returned, translated_errors

_PLACE = re.compile(r"(Exception from|Check .* failed at) \S+:\d+:|FrontEnd API failed with \w+:")
_LACKS = re.compile(  # an operator, or a type of one
    r"No creator found for \w+ node|\w+ (only )?supports (boolean|i32), .*"
    r"|Element type of data input must be boolean|logical operators must have boolean element type"
)

deploy_passes = openvino_hooks.deploy_passes
deploy_source = openvino_hooks.deploy_source


def setup(**options: Any) -> dict[str, str]:
    return paddle_device.setup() | {"openvino": openvino_hooks.configure(options)["version"]}


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:  # its messages open with lines that only say where it was raised
        if lacks := _LACKS.search(str(error)):
            raise Missing(lacks[0]) from error
        lines = [line for line in str(error).splitlines() if line and not _PLACE.fullmatch(line)]
        error.args = ("\n".join(lines),)
        raise


@paddle_graph.reused
def _compiled(job: Job) -> Any:
    with translated_errors(job.dtype):
        model = paddle_graph.save_for_others(job)
    return openvino_deploy.load(openvino_deploy.core().read_model(model), is_case=True)


@_plain_errors()
def _run(job: Job) -> Any:
    compiled, feeds = _compiled(job), paddle_graph.feeds(job)
    # Where it drops an operator that does nothing, it names the input after the output.
    fed = [
        feeds[next(iter(port.names & feeds.keys()), f"input{place}")]
        for place, port in enumerate(compiled.inputs)
    ]
    return returned(openvino_deploy.run(compiled.create_infer_request(), fed, paddle_device.timed))


@_plain_errors()
def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[..., Any]:
    if (suffix := Path(path).suffix) in (".onnx", ".json"):
        raise NotImplementedError(f"reads no {suffix} models, only .pdmodel")
    return _plain_errors()(openvino_deploy.deploy_model(path, without))


def deploy_graph(folder: str, saved_as: dict[str, Any], **graph: Any) -> Path:
    return paddle_model.write(folder, **graph, reader="others", stem=openvino_deploy.CASE_STEM)


globals().update(functions(_run, gradients=False))
