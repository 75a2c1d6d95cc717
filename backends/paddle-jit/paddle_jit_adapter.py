"""`paddle.jit.to_static`, with the whole call as one graph, so nothing runs eagerly instead."""

from types import SimpleNamespace
from typing import Any

import paddle
import paddle_device
import paddle_graph
from paddle_calls import Job, functions
from paddle_eager import backward, on_the_device, to_array
from paddle_tensors import returned
from rows import listed

setup = paddle_device.setup


class NotTraced(Exception):
    failure_kind = "error"


@paddle_graph.reused
def _traced(job: Job) -> tuple[Any, list[list[int]]]:
    """The function, and the shape that it declares once it has been traced."""
    declared: list[list[int]] = []

    def forward(tensors: list[Any]) -> Any:
        if paddle.in_dynamic_mode():
            raise NotTraced("to_static ran the call eagerly")
        output = paddle_graph.with_arguments(job, tensors)
        declared.append(list(listed(output)[0].shape))
        return output

    # It has no control flow on tensors, so it is traced without a rewriting of its source.
    return paddle.jit.to_static(paddle.jit.not_to_static(forward), full_graph=True), declared


@on_the_device
def _run(job: Job) -> Any:
    function, declared = _traced(job)
    tensors = [paddle.to_tensor(array) for array in paddle_graph.feeds(job).values()]
    if not job.douts:
        outputs = paddle_device.timed(lambda: function(tensors))
        result = returned(map(to_array, listed(outputs)))
        return SimpleNamespace(result=result, declared_shape=declared[-1])
    gradients = backward(job, lambda: function(tensors[: -len(job.douts)]), tensors)
    return returned(map(to_array, gradients))


globals().update(functions(_run))
