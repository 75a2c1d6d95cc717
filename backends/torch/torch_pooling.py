"""Pooling in PyTorch."""

from functools import partial
from typing import Any

import torch
from foreign_calls import Array
from foreign_pooling import Adaptive, Sliding, pooling_functions
from torch_tensors import in_layout, run


def _window(call: Sliding) -> dict[str, Any]:
    if call.word == "SAME" or call.before != call.after:
        raise NotImplementedError("PyTorch pads both ends alike, and has no SAME")
    arguments: dict[str, Any] = {
        "kernel_size": call.kernel,
        "stride": call.stride,
        "padding": call.before,
        "ceil_mode": call.ceil,
    }
    if not call.maximum:
        arguments["count_include_pad"] = not call.exclusive
    if call.divisor is not None:
        if call.divisor % 1:
            raise NotImplementedError("PyTorch's divisor_override is an integer")
        arguments["divisor_override"] = int(call.divisor)
    return arguments


def _pool(call: Sliding | Adaptive, via: str, dout: Array | None = None) -> Any:
    arguments: dict[str, Any] = (
        _window(call) if isinstance(call, Sliding) else {"output_size": call.size}
    )
    if call.maximum:
        arguments["return_indices"] = call.mask
    words = [*["adaptive"] * isinstance(call, Adaptive), "max" if call.maximum else "avg", "pool"]
    if via == "layer":
        pool = getattr(torch.nn, f"{''.join(map(str.title, words))}{call.dims}d")(**arguments)
    else:
        pool = partial(getattr(torch.nn.functional, f"{'_'.join(words)}{call.dims}d"), **arguments)
    return run(in_layout(pool, call.channels_last), [call.x], dout)


FUNCTIONS = pooling_functions(_pool, layers=True)
