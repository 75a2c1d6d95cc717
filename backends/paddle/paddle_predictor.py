"""`paddle.inference`: a call saved as a model and run by it, and the hooks for whole models."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import paddle
import paddle_deploy
import paddle_device
import paddle_graph
import paddle_model
from paddle_calls import Job, functions
from paddle_eager import on_the_device
from paddle_tensors import returned
from saving import following_saved_as, saved

FORMATS = ("json", "pdmodel")
_settings = {"format": "json"}


def setup(device: str, format: str, onednn: bool, options: dict[str, Any]) -> dict[str, str]:
    if format not in FORMATS:
        raise ValueError(f"format must be json or pdmodel, not {format!r}")
    _settings["format"] = format
    facts = paddle_device.setup(device)
    paddle_deploy.SETTINGS.update(
        device=paddle_device.chosen(), threads=paddle_device.THREADS, onednn=onednn, options=options
    )
    paddle_deploy.configured()  # a wrong option stops the run here
    return facts


def adapter_functions(run: Callable[[Job], Any]) -> dict[str, Any]:
    """A case that states the format of its model is saved in that one."""

    def following(found: dict[str, Any]) -> dict[str, Any]:
        return {name: each and following_saved_as(each) for name, each in found.items()}

    found = functions(run, gradients=False)
    users = found.pop("users_functions")
    return following(found) | {"users_functions": lambda definitions: following(users(definitions))}


def _format() -> str:
    return saved("format", _settings["format"])


@paddle_graph.reused
def _predictor(job: Job) -> Any:
    graph = paddle_graph.build(job, legacy=_format() == "pdmodel")
    return paddle_deploy.predictor_for(paddle_graph.save(graph))


def run(job: Job) -> Any:
    job = replace(job, form=f"{job.form} as {_format()}")  # each format has its own predictor
    predictor, feeds = _predictor(job), paddle_graph.feeds(job)
    # A run on tensors crashes in 2.x, and leaves a legacy model's outputs in oneDNN's layout.
    if paddle.__version__.startswith("2.") or _format() == "pdmodel":
        return returned(paddle_deploy.through_handles(predictor, feeds, paddle_device.timed))
    return returned(paddle_deploy.through_tensors(predictor, feeds, paddle_device.timed))


def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[..., Any]:
    paddle_deploy.require_format(path)  # any later NotImplementedError is Paddle's refusal
    with paddle_model.translated():
        return paddle_model.translated()(paddle_deploy.deploy_model(path, without))


def deploy_graph(folder: str, saved_as: dict[str, Any], **graph: Any) -> Path:
    for node in graph["nodes"] if paddle_device.chosen()[0] != "cpu" else ():
        paddle_model.call(on_the_device(lambda job: None), node, graph["tensors"])
    return paddle_model.write(folder, **graph, reader=saved_as.get("format", _settings["format"]))


def deploy_passes(path: str) -> list[str]:
    """Python has no list of those for a `.json`, so they are read from the predictor's log."""
    format = "json" if Path(path).suffix == ".json" else "pdmodel"
    load = partial(paddle_deploy.predictor_for, quiet=False)
    names = paddle_model.logged_passes(load, format, r"Running P?IR pass \[(\w+)\]")
    # Two of the new passes log a name that `delete_pass` does not know them by.
    return [name.replace("_mkldnn_", "_onednn_") if format == "json" else name for name in names]


def deploy_source() -> str:
    return paddle_model.source_of(paddle_deploy)
