"""`paddle.inference` as it comes, which is with oneDNN on. Each result says whether that ran."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

os.environ["ONEDNN_VERBOSE"] = "1"  # read once, when the library loads

import paddle_predictor
from paddle_eager import on_the_device
from paddle_model import printed

# A reorder alone only changes the layout for a kernel of Paddle's own.
_COMPUTED = re.compile(r",exec,cpu,(?!reorder)")

deploy_graph = paddle_predictor.deploy_graph
deploy_passes = paddle_predictor.deploy_passes
deploy_source = paddle_predictor.deploy_source


def setup(device: str = "cpu", format: str = "json", **options: Any) -> dict[str, str]:
    return paddle_predictor.setup(device, format, True, options)


def _watched(run: Callable[[Any], Any], given: Any) -> SimpleNamespace:
    with printed(1) as text:
        result = run(given)
        ran = _COMPUTED.search(text())
    return SimpleNamespace(result=result, facts={"oneDNN": "ran" if ran else "did not run"})


def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[[Any], SimpleNamespace]:
    with printed(1):  # folding constants runs kernels too
        return partial(_watched, paddle_predictor.deploy_model(path, without))


globals().update(
    paddle_predictor.adapter_functions(partial(_watched, on_the_device(paddle_predictor.run)))
)
