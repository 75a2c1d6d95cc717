"""Each operator as a call of Paddle. Every path (eager, static, exported) runs the same calls."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import paddle
import paddle_kernels
from paddle_tensors import Array, Missing

Params = dict[str, Any]


@dataclass(frozen=True)
class Job:
    """`apply(tensors, params)` makes the call, once a path has turned the arrays into tensors."""

    op: str
    via: str
    apply: Callable[[list[Any], Params], Any]
    arrays: list[Array]
    params: Params
    dout: Array | None  # given when the gradient of the first input is wanted


@cache
def _parameters(target: Callable[..., Any]) -> set[str]:
    return set(inspect.signature(target).parameters)


def _taken(target: Callable[..., Any], params: Params, rank: int) -> Params:
    """Not every release, or layer, has every flag. Leaving out one that is off changes nothing."""
    for name in params.keys() - _parameters(target):
        if params[name]:
            raise Missing(f"{target.__name__} has no parameter {name}")
    taken = {name: params[name] for name in params.keys() & _parameters(target)}
    if taken["data_format"] is None and paddle.__version__.startswith("2."):
        taken["data_format"] = {3: "NCW", 5: "NCDHW"}.get(rank, "NCHW")  # what None means since
    return taken


def _front_end(function: str, layer: str, via: str, tensors: list[Any], params: Params) -> Any:
    rank = len(tensors[0].shape)
    if via == "layer":
        kind = getattr(paddle.nn, layer)
        return kind(**_taken(kind, params, rank))(*tensors)
    target = getattr(paddle.nn.functional, function)
    return target(*tensors, **_taken(target, params, rank))


def _reshape(tensors: list[Any], params: Params) -> Any:
    return paddle.reshape(tensors[0], params["shape"])


def functions(run: Callable[[Job], Any], gradients: bool = True) -> dict[str, Callable[..., Any]]:
    """An adapter's functions by name. One serves forward and, given `dout`, the gradient."""

    def interpolate(x: Array, via: str, dout: Array | None = None, **params: Any) -> Any:
        apply = partial(_front_end, "interpolate", "Upsample", via)
        return run(Job("interpolate", via, apply, [x], params, dout))

    def unpool(dims: int) -> Callable[..., Any]:
        def function(
            x: Array, indices: Array, via: str, dout: Array | None = None, **params: Any
        ) -> Any:
            apply = partial(_front_end, f"max_unpool{dims}d", f"MaxUnPool{dims}D", via)
            return run(Job(f"max_unpool{dims}d", via, apply, [x, indices], params, dout))

        return function

    def reshape(x: Array, shape: Any, dout: Array | None = None) -> Any:
        return run(Job("reshape", "function", _reshape, [x], {"shape": shape}, dout))

    def operator(op: str, apply: Callable[[list[Any], Params], Any]) -> Callable[..., Any]:
        def function(X: Array, dout: Array | None = None, **params: Any) -> Any:
            return run(Job(op, "function", apply, [X], params, dout))

        return function

    found: dict[str, Callable[..., Any]] = {"interpolate": interpolate, "reshape": reshape}
    found |= {f"max_unpool{dims}d": unpool(dims) for dims in (1, 2, 3)}
    found |= {op: operator(op, apply) for op, apply in paddle_kernels.OPERATORS.items()}
    return found | {f"{name}_grad": each for name, each in found.items() if gradients}
