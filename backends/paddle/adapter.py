"""PaddlePaddle in eager mode. One function serves forward and, given `dout`, the gradient."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import paddle
import paddle_kernels
import paddle_repro
from paddle_tensors import Array, argument, run, use_device

repro_source = paddle_repro.source


def setup(device: str = "cpu") -> dict[str, str]:
    paddle.disable_signal_handler()  # Paddle's handler can hang after a segfault
    chosen = use_device(device)
    return {"version": paddle.__version__, "commit": paddle.version.commit, "device": chosen}


@cache
def _parameters(target: Callable[..., Any]) -> set[str]:
    return set(inspect.signature(target).parameters)


def _arguments(target: Callable[..., Any], params: dict[str, Any]) -> dict[str, Any]:
    """Not every release, or layer, has every flag. Leaving out one that is off changes nothing."""
    for name in params.keys() - _parameters(target):
        if params[name]:
            raise NotImplementedError(f"{target.__name__} has no parameter {name}")
    return {name: argument(params[name]) for name in params.keys() & _parameters(target)}


def _through(
    function: str,
    layer: str,
    via: str,
    arrays: list[Array],
    dout: Array | None,
    params: dict[str, Any],
) -> Array:
    if via == "layer":
        kind = getattr(paddle.nn, layer)
        return run(kind(**_arguments(kind, params)), arrays, dout)
    target = getattr(paddle.nn.functional, function)
    return run(lambda *tensors: target(*tensors, **_arguments(target, params)), arrays, dout)


def interpolate(x: Array, via: str, dout: Array | None = None, **params: Any) -> Array:
    return _through("interpolate", "Upsample", via, [x], dout, params)


def _unpool(dims: int) -> Callable[..., Array]:
    def unpool(
        x: Array, indices: Array, via: str, dout: Array | None = None, **params: Any
    ) -> Array:
        return _through(f"max_unpool{dims}d", f"MaxUnPool{dims}D", via, [x, indices], dout, params)

    return unpool


def reshape(x: Array, shape: Any, dout: Array | None = None) -> Array:
    return run(lambda tensor: paddle.reshape(tensor, argument(shape)), [x], dout)


def _operator(kernel: Callable[..., Any], name: str) -> Callable[..., Any]:
    def operator(X: Array, dout: Array | None = None, **params: Any) -> Any:
        return kernel(name, X, dout, params)

    return operator


interpolate_grad = interpolate
reshape_grad = reshape
max_unpool1d = max_unpool1d_grad = _unpool(1)
max_unpool2d = max_unpool2d_grad = _unpool(2)
max_unpool3d = max_unpool3d_grad = _unpool(3)
op_nearest_interp = op_nearest_interp_grad = _operator(paddle_kernels.interp, "nearest")
op_linear_interp = op_linear_interp_grad = _operator(paddle_kernels.interp, "linear")
op_bilinear_interp = op_bilinear_interp_grad = _operator(paddle_kernels.interp, "bilinear")
op_bicubic_interp = op_bicubic_interp_grad = _operator(paddle_kernels.interp, "bicubic")
op_trilinear_interp = op_trilinear_interp_grad = _operator(paddle_kernels.interp, "trilinear")
op_reshape = op_reshape_grad = _operator(paddle_kernels.reshape, "reshape")
op_reshape2 = op_reshape2_grad = _operator(paddle_kernels.reshape, "reshape2")
