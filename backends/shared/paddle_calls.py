"""Each operator as a call of Paddle. Every path (eager, static, exported) runs the same calls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import paddle
import paddle_kernels
from paddle_api import Api, Params, has_function, named
from paddle_table import APIS
from paddle_tensors import Array
from rows import Definitions, as_gradients, flat, listed, places_of, regrouped

from conformance.arrays import name_of


@dataclass(frozen=True)
class Job:
    """`apply(tensors, params)` makes the call, once a path has turned the arrays into tensors."""

    op: str
    form: str  # function or layer, and the inputs that are given
    apply: Callable[[list[Any], Params], Any]
    arrays: list[Array]
    params: Params
    douts: list[Array]  # of the first outputs; given when gradients are wanted
    wanted: tuple[int, ...] = (0,)  # the places of the arrays whose gradient is taken

    @property
    def dtype(self) -> str:
        """That of the data, which a table lists first."""
        if self.arrays:
            return name_of(self.arrays[0].dtype)
        return self.params.get("dtype") or "float32"


def _reshape(tensors: list[Any], params: Params) -> Any:
    return paddle.reshape(tensors[0], params["shape"])


def _front_end(run: Callable[[Job], Any], op: str, api: Api) -> Callable[..., Any]:
    """It serves forward and, given `dout`, the gradient."""

    def function(
        via: str, dout: Any = None, wanted: Sequence[str] = api.inputs[:1], **params: Any
    ) -> Any:
        operands = {name: params.pop(name) for name in api.inputs}

        def apply(tensors: list[Any], params: Params) -> Any:
            return api.apply(via, regrouped(operands, tensors), params)

        arrays, places = flat(operands), () if dout is None else places_of(operands, wanted)
        form = f"{via}{regrouped(operands, [...] * len(arrays))}"
        found = run(Job(op, form, apply, arrays, params, listed(dout), places))
        if dout is None:
            return found
        return as_gradients(operands, wanted, getattr(found, "result", found))

    return function


def _with_gradients(found: dict[str, Any], gradients: bool) -> dict[str, Any]:
    return found | {f"{name}_grad": each for name, each in found.items() if gradients}


def functions(run: Callable[[Job], Any], gradients: bool = True) -> dict[str, Callable[..., Any]]:
    """An adapter's functions by name."""

    def reshape(x: Array, shape: Any, dout: Array | None = None) -> Any:
        return run(Job("reshape", "function", _reshape, [x], {"shape": shape}, listed(dout)))

    def operator(op: str, apply: Callable[[list[Any], Params], Any]) -> Callable[..., Any]:
        def function(X: Array, dout: Array | None = None, **params: Any) -> Any:
            return run(Job(op, "function", apply, [X], params, listed(dout)))

        return function

    def users_functions(definitions: Definitions) -> dict[str, Any]:
        """Those that have the name and the parameters of a function of Paddle's."""
        found: dict[str, Any] = dict.fromkeys(definitions)
        for op, own in definitions.items():
            if has_function(op, [*own["inputs"], *own["params"]]):
                found[op] = _front_end(run, op, Api(named(op), tuple(own["inputs"])))
        return _with_gradients(found, gradients)

    found = {op: _front_end(run, op, api) for op, api in APIS.items()} | {"reshape": reshape}
    found |= {op: operator(op, apply) for op, apply in paddle_kernels.OPERATORS.items()}
    return _with_gradients(found, gradients) | {"users_functions": users_functions}
