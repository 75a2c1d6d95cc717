"""From the mapping that states one case to Cases."""

from collections.abc import Mapping, Sequence
from typing import Any

from conformance.arrays import DTYPES, FLOATS
from conformance.errors import suggest
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.suite import fields
from conformance.suite.drafts import RESERVED
from conformance.suite.ids import joined_id, spell
from conformance.suite.lazy import Points
from conformance.suite.matrix import Matrix
from conformance.suite.variants import Variants
from conformance.values import Case, Input
from conformance.yamlfile import Map, as_maps

MOST_KEPT = 1000  # points of a matrix; a larger one's are built when they are needed


def expand(stated: Map, operators: Operators) -> Sequence[Case]:
    """One case for each point of the matrix. Of a large one, each value is checked at once."""
    name = stated.get("name")
    if not isinstance(name, str) or not name.strip():
        raise stated.error("name", "a case needs a name")
    matrix, tags = Matrix(stated), fields.words(stated, "tags")

    def read(number: int) -> tuple[Case, dict[str, str]]:
        point = matrix.point(number)
        merged = Map(stated.path, stated.line).take(stated).take(point)
        merged["tags"] = [*tags, *fields.words(point, "tags")]
        return _build(merged, point, _operator(merged, operators))

    if len(matrix.numbers) == 1:
        return [read(matrix.numbers[0])[0]]
    build = Variants(matrix, read, operators).build
    if len(matrix.numbers) > MOST_KEPT:
        ids, found = set(), set[str]()
        for case in map(build, samples := matrix.samples()):
            ids.add(case.id)
            found.update(case.tags)
        if len(ids) == len(samples):  # else all are built, and the clash is reported
            return Points(build, matrix.numbers, frozenset(found))
    return list(map(build, matrix.numbers))


def from_draft(draft: Mapping[str, Any], operators: Operators, name: str = "draft") -> Case:
    stated = as_maps({**draft, "name": name}, "generated")
    return _build(stated, Map(), _operator(stated, operators))[0]


def _operator(stated: Map, operators: Operators) -> Operator:
    name = stated.get("op")
    if name is None:
        raise stated.error(None, "no operator: state `op` in the case or at the top of the file")
    if str(name) not in operators:
        hint = f"{suggest(name, operators)} (an operator of your own needs --operator FILE)"
        raise stated.error("op", f"unknown operator {name!r}; {hint}")
    return operators[name]


def _build(stated: Map, point: Map, op: Operator) -> tuple[Case, dict[str, str]]:
    """With the spelling of each key of the point."""
    keys = {name: name if name in stated else name.lower() for name in op.inputs}  # `x` for `X`
    stated.allow([*RESERVED, *keys.values(), *op.params])
    dtype = fields.word(stated, "dtype", DTYPES, "float32")
    inputs = {}
    for name, slot in op.inputs.items():
        if stated.get(keys[name]) is not None:
            derived = slot.derive is not None
            inputs[name] = fields.read_input(stated, keys[name], slot.dtype or dtype, derived)
        elif slot.derive:
            inputs[name] = Input()
        else:
            raise stated.error(None, f"{op.name} needs the input {name!r}, such as [2, 3, 8, 8]")
    params = _params(stated, op)
    grad = _grad(stated, op, inputs, dtype)
    spelt = {
        key: spell(params[key] if isinstance(params.get(key), str) else point[key])
        for key in point
        if key != "op"
    }
    case = Case(
        id=joined_id(op.name, stated["name"], spelt),
        op=op.name,
        inputs=inputs,
        params=params,
        dtype=dtype,
        via=fields.word(stated, "via", ("function", "layer"), "function"),
        forward=stated.get("grad") != "only",
        grad=grad,
        dout=fields.read_input(stated, "dout", dtype, True) if stated.get("dout") else Input(),
        expect=fields.read_expect(stated),
        tolerance=fields.read_tolerance(stated),
        tags=tuple(dict.fromkeys(fields.words(stated, "tags"))),
        source=stated.at("name"),
    )
    return case, spelt


def _params(stated: Map, op: Operator) -> dict[str, Any]:
    nested = fields.mapping(stated, "params", tuple(op.params))
    params = {}
    for name, param in op.params.items():
        direct = name in stated and name not in RESERVED
        if direct and name in nested:
            raise nested.error(name, f"{name!r} is stated both in `params` and beside it")
        if direct or name in nested:
            value = fields.read_argument(stated if direct else nested, name, param)
            if fields.is_stated(value, param):
                params[name] = value
        elif param.required:
            raise stated.error(None, f"{op.name} needs the parameter {name!r}")
    return params


def _grad(stated: Map, op: Operator, inputs: Mapping[str, Input], dtype: str) -> tuple[str, ...]:
    """The inputs whose gradient is checked. Integers and bool have none."""
    asked = stated.get("grad")
    if not asked:
        return ()
    if op.gradient is None:
        raise stated.error("grad", f"{op.name} defines no gradient")
    if asked is True or asked == "only":
        names = tuple(inputs)
    elif isinstance(asked, list):
        names = fields.words(stated, "grad")
    else:
        raise stated.error("grad", f"grad must be true, only, or a list of inputs, not {asked!r}")
    for name in names:
        if name not in inputs:
            raise stated.error("grad", f"{name!r} is not an input; {suggest(name, inputs)}")
    types = {name: inputs[name].dtype or op.inputs[name].dtype or dtype for name in names}
    names = tuple(name for name in names if types[name].startswith((*FLOATS, "complex")))
    if asked == "only" and not names:
        raise stated.error("grad", "`grad: only` needs a floating-point input")
    return names
