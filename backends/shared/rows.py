"""A row of a runtime's table, such as `softmax(x, dim=axis)`. It is parsed, and never executed.

An argument by position is an input, or a parameter that ONNX takes as one. One by keyword is a
parameter or a literal. `conformance import` loads this file too, so it imports no runtime.
"""

import ast
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Definitions = Mapping[str, Mapping[str, Any]]  # of the users' operators, by name


@dataclass(frozen=True)
class Row:
    target: str
    inputs: tuple[str, ...]
    params: Mapping[str, str]  # the operator's name for each of the target's
    literals: Mapping[str, Any]

    def keywords(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        return {**self.literals, **{key: arguments[name] for key, name in self.params.items()}}


def read_row(text: str) -> Row:
    try:
        call: Any = ast.parse(text.strip(), mode="eval").body
        values = {each.arg: each.value for each in call.keywords}
        params = {key: value.id for key, value in values.items() if isinstance(value, ast.Name)}
        literals = {key: ast.literal_eval(values[key]) for key in values.keys() - params.keys()}
        return Row(ast.unparse(call.func), tuple(each.id for each in call.args), params, literals)
    except (SyntaxError, AttributeError, ValueError):
        raise ValueError(f"{text!r} is not a row such as 'softmax(x, dim=axis)'") from None


def users_rows(definitions: Definitions, runtime: str) -> dict[str, Row | None]:
    """None for an operator that has no row for this runtime."""
    rows: dict[str, Row | None] = dict.fromkeys(definitions)
    for op, definition in definitions.items():
        if runtime in definition["runtimes"]:
            rows[op] = row = read_row(definition["runtimes"][runtime])
            placed = [*definition["inputs"], *(definition["params"] if runtime == "onnx" else ())]
            strays = set(row.inputs) - set(placed)
            if strays := strays | set(row.params.values()) - set(definition["params"]):
                raise ValueError(f"the {runtime} row of {op} has the unknown {min(strays)!r}")
    return rows


def taking(names: Sequence[str], function: Callable[..., Any]) -> Callable[..., Any]:
    """Gives it a signature, so that a case which sets any other parameter is unsupported."""
    kind = inspect.Parameter.KEYWORD_ONLY
    parameters = [inspect.Parameter(name, kind, default=None) for name in dict.fromkeys(names)]
    vars(function)["__signature__"] = inspect.Signature(parameters)
    return function


def listed(value: Any) -> list[Any]:
    """The arrays of an input or of a result, which may be a list of them, a number, or None."""
    if isinstance(value, (tuple, list)):
        return list(value)
    return [] if value is None or is_number(value) else [value]


def is_number(value: Any) -> bool:
    return type(value) in (bool, int, float)


def flat(operands: Mapping[str, Any]) -> list[Any]:
    return [each for value in operands.values() for each in listed(value)]


def regrouped(operands: Mapping[str, Any], items: Sequence[Any]) -> dict[str, Any]:
    """The inverse of `flat`, with these items in the arrays' places."""
    rest, found = iter(items), {}
    for name, value in operands.items():
        if isinstance(value, list):
            found[name] = [next(rest) for _ in value]
        elif value is not None:
            found[name] = value if is_number(value) else next(rest)
    return found


def places_of(operands: Mapping[str, Any], wanted: Sequence[str]) -> tuple[int, ...]:
    """Where `flat` puts the arrays of these inputs."""
    names = [name for name, value in operands.items() for _ in listed(value)]
    return tuple(place for place, name in enumerate(names) if name in wanted)


def as_gradients(operands: Mapping[str, Any], wanted: Sequence[str], found: Any) -> Any:
    """By name, unless only the first input's is wanted."""
    named = regrouped({k: v for k, v in operands.items() if k in wanted}, listed(found))
    return named[wanted[0]] if list(wanted) == list(operands)[:1] else named
