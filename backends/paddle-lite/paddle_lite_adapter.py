"""Paddle writes each call as a legacy program, and Paddle-Lite runs it."""

import importlib.metadata
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import paddle_device
import paddle_graph
import paddle_kernels
import paddle_lite_deploy
import paddle_model
from paddle_calls import Job, functions
from paddle_tensors import returned, translated_errors

_settings = {"interp": "v2"}
deploy_model = paddle_lite_deploy.deploy_model


def setup(interp: str = "v2") -> dict[str, str]:
    if interp not in ("v1", "v2"):
        raise ValueError(f"interp must be v1 or v2, not {interp!r}")
    if int(np.__version__.split(".")[0]) >= 2:
        raise RuntimeError(f"Paddle-Lite returns garbage with NumPy {np.__version__}; it needs 1.x")
    _settings["interp"] = interp
    paddle_lite_deploy.SETTINGS["threads"] = paddle_device.THREADS
    paddle = paddle_device.setup()["version"]
    return {"version": importlib.metadata.version("paddlelite"), "device": "x86", "paddle": paddle}


@paddle_graph.reused
def _predictor(job: Job) -> Any:
    if _settings["interp"] == "v1" and job.op.endswith("_interp"):
        job = replace(job, apply=partial(paddle_kernels.interp_v1, job.op.split("_")[1]))
    with translated_errors(job.dtype):
        model = paddle_graph.save_for_others(job)
    return paddle_lite_deploy.predictor_for(model)


def _run(job: Job) -> Any:
    predictor, feeds = _predictor(job), paddle_graph.feeds(job)
    return returned(paddle_lite_deploy.run(predictor, feeds, paddle_device.timed))


def _load_aloud(path: str) -> None:
    os.putenv("GLOG_v", "1")  # read at every log line
    try:
        deploy_model(path)
    finally:
        os.putenv("GLOG_v", os.environ.get("GLOG_v", "0"))  # noqa: SIM112


def deploy_graph(folder: str, saved_as: dict[str, Any], **graph: Any) -> Path:
    return paddle_model.write(folder, **graph, reader="others")


def deploy_passes(path: str) -> list[str]:
    return paddle_model.logged_passes(_load_aloud, "others", r"== Finished running: (\w+)")


def deploy_source() -> str:
    return paddle_model.source_of(paddle_lite_deploy)


globals().update(functions(_run, gradients=False))
