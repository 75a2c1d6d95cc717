"""A call in a static program."""

from types import SimpleNamespace
from typing import Any

import paddle
import paddle_graph
from paddle_calls import Job
from paddle_eager import on_the_device


@paddle_graph.reused
def _compiled(job: Job) -> tuple[paddle_graph.Graph, Any]:
    executor = paddle.static.Executor(paddle.framework._current_expected_place())
    return paddle_graph.build(job), executor


@on_the_device
def run(job: Job) -> SimpleNamespace:
    graph, executor = _compiled(job)
    result = paddle_graph.execute(graph, executor, job)
    return SimpleNamespace(result=result, declared_shape=graph.declared_shape)
