"""How an operator is reached in Paddle: as a function, and as a layer."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import paddle
from paddle_tensors import Missing
from rows import flat

Params = dict[str, Any]
# From `via`, the parameters and the input's rank: a layer's or function's name and keywords.
Spell = Callable[[str, Params, int], tuple[str, Params]]


@dataclass(frozen=True)
class Api:
    spell: Spell
    inputs: tuple[str, ...] = ("x",)

    def apply(self, via: str, tensors: dict[str, Any], params: Params) -> Any:
        name, keywords = self.spell(via, params, rank_of(tensors))
        if via == "layer":
            return target(via, name)(**keywords)(*tensors.values())
        if lacking := tensors.keys() - defaults(via, name).keys():
            raise Missing(f"{name} has no parameter {min(lacking)}")
        return target(via, name)(**tensors, **keywords)


def rank_of(operands: dict[str, Any]) -> int:
    tensors = flat(operands)
    return len(tensors[0].shape) if tensors else 0


def home(via: str, name: str) -> Any:
    functional = paddle.nn.functional
    if via == "layer":
        return paddle.nn
    return functional if callable(getattr(functional, name, None)) else paddle


def target(via: str, name: str) -> Callable[..., Any]:
    if not callable(found := getattr(home(via, name), name, None)):
        raise Missing(f"this release has no {name}")
    return found


@cache
def defaults(via: str, name: str) -> Params:
    """Each parameter with its default."""
    parameters = inspect.signature(target(via, name)).parameters
    return {key: each.default for key, each in parameters.items()}


def has_function(name: str, names: list[str]) -> bool:
    """Whether it takes all these arguments, and needs no other."""
    try:
        has = defaults("function", name)
    except (Missing, ValueError):
        return False
    needed = {key for key in has if has[key] is inspect.Parameter.empty} - {"args", "kwargs"}
    return needed <= set(names) <= has.keys()


def taken(via: str, name: str, params: Params, **idle: Any) -> Params:
    """Not every release, or layer, has every parameter. One that changes nothing is left out.

    That is one that is off, or that has its value in `idle`. That value is the default of the
    newest release, which an older one may spell in another way.
    """
    has = defaults(via, name).keys()
    if not idle and has >= params.keys():
        return dict(params)
    given = {key: value for key, value in params.items() if key not in idle or value != idle[key]}
    for key in sorted(given.keys() - has):
        if key in idle or given[key]:
            raise Missing(f"{name} has no parameter {key}")
    return {key: value for key, value in given.items() if key in has}


def named(function: str, layer: str | None = None, **idle: Any) -> Spell:
    """For a function and a layer that take the operator's parameters as they are."""

    def spell(via: str, params: Params, rank: int) -> tuple[str, Params]:
        name = layer if via == "layer" else function
        if name is None:
            raise Missing(f"{function} has no layer")
        return name, taken(via, name, params, **idle)

    return spell
