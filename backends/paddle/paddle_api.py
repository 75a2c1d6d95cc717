"""How an operator is reached in `paddle.nn`: as a function, and as a layer."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import paddle
from paddle_tensors import Missing

Params = dict[str, Any]
# From `via`, the parameters and the input's rank: a layer's or function's name and keywords.
Spell = Callable[[str, Params, int], tuple[str, Params]]


@dataclass(frozen=True)
class Api:
    spell: Spell
    inputs: tuple[str, ...] = ("x",)
    differentiable: tuple[str, ...] = ("x",)

    def apply(self, via: str, tensors: list[Any], params: Params) -> Any:
        name, keywords = self.spell(via, params, len(tensors[0].shape))
        if via == "layer":
            return target(via, name)(**keywords)(*tensors)
        return target(via, name)(*tensors, **keywords)


def target(via: str, name: str) -> Callable[..., Any]:
    found = getattr(paddle.nn if via == "layer" else paddle.nn.functional, name, None)
    if found is None:
        raise Missing(f"this release has no {name}")
    return found


@cache
def defaults(via: str, name: str) -> Params:
    """Each parameter with its default."""
    parameters = inspect.signature(target(via, name)).parameters
    return {key: each.default for key, each in parameters.items()}


def taken(via: str, name: str, params: Params, **idle: Any) -> Params:
    """Not every release, or layer, has every parameter. One that changes nothing is left out.

    That is one that is off, or that has its value in `idle`.
    """
    has = defaults(via, name).keys()
    for key in params.keys() - has:
        if params[key] != idle[key] if key in idle else params[key]:
            raise Missing(f"{name} has no parameter {key}")
    return {key: value for key, value in params.items() if key in has}


def named(function: str, layer: str | None, **idle: Any) -> Spell:
    """For a function and a layer that take the operator's parameters as they are."""

    def spell(via: str, params: Params, rank: int) -> tuple[str, Params]:
        name = layer if via == "layer" else function
        if name is None:
            raise Missing(f"{function} has no layer")
        return name, taken(via, name, params, **idle)

    return spell
