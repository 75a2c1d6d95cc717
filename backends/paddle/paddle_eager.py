"""A call in eager mode."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import paddle
import paddle_device
from paddle_calls import Job
from paddle_kernels import RESHAPES
from paddle_tensors import (
    Array,
    Missing,
    converted,
    from_stored,
    returned,
    to_tensor,
    translated_errors,
)
from rows import listed

from conformance.stopwatch import is_timing


def to_array(tensor: Any) -> Array:
    paddle_device.check_place(tensor)
    return from_stored(tensor.numpy())


def backward(job: Job, call: Callable[[], Any], tensors: list[Any]) -> list[Any]:
    """The gradients of `call`, whose inputs come first in `tensors`, and its `douts` last."""
    wanted = [tensors[place] for place in job.wanted]
    for tensor in wanted:
        tensor.stop_gradient = False
    count = len(job.douts)
    gradients = paddle_device.timed(
        lambda outputs: paddle.grad(outputs, wanted, tensors[-count:]),
        prepare=lambda: listed(call())[:count],
    )
    if any(each is None for each in gradients):
        raise RuntimeError("paddle.grad returns None")
    return gradients


def run(job: Job) -> Any:
    """The outputs or, given `dout`, the gradients."""
    with translated_errors(job.dtype):
        tensors = [to_tensor(array) for array in job.arrays]
        call = partial(job.apply, tensors[:], converted(job.params, to_tensor))
        tensors += map(to_tensor, job.douts)
        outputs = backward(job, call, tensors) if job.douts else paddle_device.timed(call)
        result = returned(map(to_array, listed(outputs)))
    # Paddle worked on copies. Copying them back shows the judge what it did to its inputs.
    for array, tensor in zip([*job.arrays, *job.douts], tensors, strict=True):
        array[...] = from_stored(tensor.numpy()).reshape(array.shape)
    return result


def on_the_device(run_graph: Callable[[Job], Any]) -> Callable[[Job], Any]:
    """A graph falls back to the CPU whatever the flags say, so eager mode is asked first."""

    def checked(job: Job) -> Any:
        doubt = paddle_device.chosen()[0] != "cpu" and not is_timing() and not _runs_eagerly(job)
        with translated_errors(job.dtype):
            result = run_graph(job)
        if doubt:
            raise Missing("eager mode refuses it, so a fall-back to the CPU cannot be ruled out")
        return result

    return checked


def _runs_eagerly(job: Job) -> bool:
    arrays, douts = ([array.copy() for array in each] for each in (job.arrays, job.douts))
    job = replace(job, arrays=arrays, douts=douts)
    if job.op in RESHAPES:  # the same kernel, whichever input the shape comes from
        shape = list(douts[0].shape) if douts else [-1]
        job = replace(job, apply=lambda tensors, _: paddle.reshape(tensors[0], shape))
    try:
        run(job)
    except (Missing, paddle_device.WrongDevice):
        raise
    except Exception:
        return False
    return True
