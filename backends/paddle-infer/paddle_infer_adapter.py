"""`paddle.inference` with oneDNN off."""

from typing import Any

import paddle_predictor
from paddle_eager import on_the_device

deploy_model = paddle_predictor.deploy_model
deploy_graph = paddle_predictor.deploy_graph
deploy_passes = paddle_predictor.deploy_passes
deploy_source = paddle_predictor.deploy_source


def setup(device: str = "cpu", format: str = "json", **options: Any) -> dict[str, str]:
    return paddle_predictor.setup(device, format, False, options)


globals().update(paddle_predictor.adapter_functions(on_the_device(paddle_predictor.run)))
