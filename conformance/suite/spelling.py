"""A case as people type it, respelt as a clean file has it. What is unclear is left to be refused.

This comes before the matrix is expanded, so that ids and exclusions see one spelling.
"""

import re
from collections.abc import Callable
from typing import Any

from conformance.arrays import dtype_meant
from conformance.ops.operator import Param
from conformance.ops.registry import Operators
from conformance.suite.fields import TIERS, TOLERANCES, WORDS
from conformance.yamlfile import Map, as_known, listed, scalar

Respell = Callable[[Any], Any]
_SWITCHES = {"on": True, "off": False, "y": True, "n": False}
_GROUPED = re.compile(r"[-+]?\d+(_\d+)+(\.\d*)?|0x[0-9a-f]{1,16}", re.I | re.A)


def respelt(case: Map, operators: Operators) -> Map:
    case = _everywhere(case, {"op": lambda word: as_known(word, operators)})
    named = [operators[name] for name in _stated(case, "op") if str(name) in operators]
    params = {name: _argument(param) for op in named for name, param in op.params.items()}
    inputs = [name for op in named for name in op.inputs]
    return _everywhere(
        case,
        {
            **params,
            **{key: respelt_input for name in inputs for key in (name, name.lower())},
            **{name: _input_or(params[name]) for name in params if name in inputs},
            **_RESERVED,
            "grad": _each(lambda word: _grad(as_known(word, [*inputs, "only"]), inputs)),
            "params": _within(params),
        },
    )


def _stated(case: Map, key: str) -> list[Any]:
    """Every value that a point of the case may have for this key."""
    owners = [case, case.get("matrix"), *listed(case.get("together"))]
    return [each for owner in owners if isinstance(owner, Map) for each in listed(owner.get(key))]


def _everywhere(case: Map, ways: dict[str, Respell]) -> Map:
    """In the case itself, and wherever its matrix states the same keys."""
    row = _within(ways)
    axes = {key: _each(ways[key]) for key in ways} if "matrix" in case else {}
    structure = {"matrix": _within(axes), "together": _each(row), "exclude": _each(row)}
    return _within({**ways, **structure})(case)


def _within(ways: dict[str, Respell]) -> Respell:
    def respell(value: Any) -> Any:
        if not isinstance(value, Map):
            return value
        return value.replaced({key: ways[key](item) for key, item in value.items() if key in ways})

    return respell


def _each(way: Respell) -> Respell:
    return lambda value: list(map(way, value)) if isinstance(value, list) else way(value)


def _numbers(value: Any) -> Any:
    """JSON has to quote `nan`, and people quote more."""
    if isinstance(value, list):
        return [item if type(item) in (int, float) else _numbers(item) for item in value]
    if isinstance(value, Map):
        return _TENSOR(value)
    if not isinstance(value, str):
        return value
    text = value.strip().replace("\N{MINUS SIGN}", "-")
    if _GROUPED.fullmatch(text):
        return int(text, 16) if "x" in text.lower() else scalar(text.replace("_", ""))
    return meant if type(meant := scalar(text)) in (int, float, list) else value


def _integers(value: Any) -> Any:
    """`1e3` and `4.0` are integers where nothing else can be meant."""
    return _each(lambda n: int(n) if type(n) is float and n.is_integer() else n)(_numbers(value))


def _flag(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    meant = _SWITCHES.get(value.strip().lower(), scalar(value.strip()))
    return meant if isinstance(meant, bool) else value


def _grad(value: Any, inputs: list[str]) -> Any:
    """`y` means yes, unless an input has that name."""
    return value if value in inputs else _flag(value)


def _word(key: str) -> Respell:
    return lambda word: as_known(word, WORDS[key])


def _argument(param: Param) -> Respell:
    """One of any kind may be text, so a number in quotes stays text there."""
    return _KINDS.get(param.kind) or (lambda value: as_known(value, param.spellings))


def respelt_input(value: Any) -> Any:
    if isinstance(value, list) and value and all(isinstance(item, list | Map) for item in value):
        return list(map(respelt_input, value))
    return _INPUT(value) if isinstance(value, Map) else _integers(value)


def _input_or(argument: Respell) -> Respell:
    """For a name that is an input and a parameter, of one operator or of two in a matrix."""

    def respell(value: Any) -> Any:
        is_input = isinstance(value, Map) and "tensor" not in value
        return respelt_input(value) if is_input else argument(value)

    return respell


def tags(value: Any) -> Any:
    """`smoke, slow` is two, and so is `('smoke', 'slow')`."""
    if isinstance(value, str) and "," in value:
        value = [word for each in value.split(",") if (word := each.strip(" ()'\""))]
    return _each(lambda word: as_known(word, TIERS))(value)


_KINDS: dict[str, Respell] = {
    "flag": _flag,
    "integer": _integers,
    "integers": _integers,
    "number": _numbers,
    "numbers": _numbers,
}
_TENSOR = _within({"tensor": _numbers, "dtype": dtype_meant, "const": _flag})
_INPUT = _within(
    {
        "shape": _integers,
        "values": _numbers,
        "fill": lambda value: _numbers(_word("fill")(value)),
        "dtype": dtype_meant,
        "strides": _word("strides"),
    }
)
_RESERVED: dict[str, Respell] = {
    "dtype": dtype_meant,
    "via": _word("via"),
    "saved_as": _within({"opset": _integers}),
    "cover": _word("cover"),
    "dout": respelt_input,
    "tags": tags,
    "expect": _within({"shape": _integers, "values": _numbers, "error": _flag}),
    "tolerance": _within(dict.fromkeys(TOLERANCES, _numbers)),
}
