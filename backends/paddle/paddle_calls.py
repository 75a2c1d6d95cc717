"""Each operator as a call of Paddle. Every path (eager, static, exported) runs the same calls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import paddle
import paddle_kernels
import paddle_pooling
import paddle_sampling
from paddle_api import Api, Params, named
from paddle_tensors import Array, listed


@dataclass(frozen=True)
class Job:
    """`apply(tensors, params)` makes the call, once a path has turned the arrays into tensors."""

    op: str
    via: str
    apply: Callable[[list[Any], Params], Any]
    arrays: list[Array]
    params: Params
    dout: Array | None  # of the first output; given when gradients are wanted
    wanted: tuple[int, ...] = (0,)  # the places of the arrays whose gradient is taken


def _interpolate(via: str, params: Params, rank: int) -> tuple[str, Params]:
    if params["data_format"] is None and paddle.__version__.startswith("2."):
        since = {3: "NCW", 5: "NCDHW"}.get(rank, "NCHW")  # what None means in later releases
        params = {**params, "data_format": since}
    return named("interpolate", "Upsample")(via, params, rank)


APIS = {
    "interpolate": Api(_interpolate),
    **{
        f"max_unpool{dims}d": Api(
            named(f"max_unpool{dims}d", f"MaxUnPool{dims}D"), ("x", "indices")
        )
        for dims in (1, 2, 3)
    },
    **paddle_pooling.APIS,
    **paddle_sampling.APIS,
}


def _reshape(tensors: list[Any], params: Params) -> Any:
    return paddle.reshape(tensors[0], params["shape"])


def functions(run: Callable[[Job], Any], gradients: bool = True) -> dict[str, Callable[..., Any]]:
    """An adapter's functions by name. One serves forward and, given `dout`, the gradient."""

    def front_end(op: str, api: Api) -> Callable[..., Any]:
        def function(
            via: str, dout: Array | None = None, wanted: Sequence[str] = ("x",), **params: Any
        ) -> Any:
            arrays = [params.pop(name) for name in api.inputs]
            names = [name for name in api.differentiable if name in wanted]
            places = tuple(map(api.inputs.index, names))
            result = run(Job(op, via, partial(api.apply, via), arrays, params, dout, places))
            if dout is None or places == (0,):
                return result
            return dict(zip(names, listed(getattr(result, "result", result)), strict=True))

        return function

    def reshape(x: Array, shape: Any, dout: Array | None = None) -> Any:
        return run(Job("reshape", "function", _reshape, [x], {"shape": shape}, dout))

    def operator(op: str, apply: Callable[[list[Any], Params], Any]) -> Callable[..., Any]:
        def function(X: Array, dout: Array | None = None, **params: Any) -> Any:
            return run(Job(op, "function", apply, [X], params, dout))

        return function

    found = {op: front_end(op, api) for op, api in APIS.items()} | {"reshape": reshape}
    found |= {op: operator(op, apply) for op, apply in paddle_kernels.OPERATORS.items()}
    return found | {f"{name}_grad": each for name, each in found.items() if gradients}
