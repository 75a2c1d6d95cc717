"""From the mapping that states one case to Cases."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from conformance.arrays import FLOATS, slot_of
from conformance.errors import Faults, suggest
from conformance.ops.operator import Operator, Slot
from conformance.ops.registry import Operators
from conformance.suite import arguments, fields
from conformance.suite.drafts import RESERVED
from conformance.suite.graphs import graph_case, is_graph
from conformance.suite.ids import case_id
from conformance.suite.lazy import Points
from conformance.suite.matrix import Matrix
from conformance.suite.spelling import respelt
from conformance.suite.variants import Variants
from conformance.values import GRAPHS, Case, Input
from conformance.yamlfile import Map, as_maps

MOST_KEPT = 1000  # points of a matrix; a larger one's are built when they are needed


def expand(stated: Map, operators: Operators) -> Sequence[Case]:
    """One case for each point of the matrix. Of a large one, each value is checked at once."""
    faults, stated = Faults(), respelt(stated, operators)
    if not isinstance(name := stated.get("name"), str) or not name.strip():
        faults.add(stated.error("name", "a case needs a name; add `name: WORDS`"))
    cases: Sequence[Case] = ()
    with faults:
        cases = _points(Matrix(stated, faults), operators, faults)
    faults.check()
    return cases


def _points(matrix: Matrix, operators: Operators, faults: Faults) -> Sequence[Case]:
    stated, tags = matrix.case, fields.words(matrix.case, "tags")

    def read(number: int) -> Case:
        point = matrix.point(number)
        merged = Map(stated.path, stated.line).take(stated).take(point)
        merged["tags"] = [*tags, *fields.words(point, "tags")]
        return _any_case(merged, point, operators)

    if len(matrix.numbers) == 1:
        return [read(matrix.numbers[0])]
    if len(matrix.numbers) > MOST_KEPT and matrix.repeats_a_value():
        raise stated.error("matrix", "a matrix value is repeated; keep one")
    build = read if is_graph(stated, operators) else Variants(matrix, read, operators).build
    cases = []
    for number in matrix.samples() if len(matrix.numbers) > MOST_KEPT else matrix.numbers:
        with faults:
            cases.append(build(number))
    if len(matrix.numbers) > MOST_KEPT:
        return Points(build, matrix.numbers, frozenset(tag for c in cases for tag in c.tags))
    return cases


def from_draft(draft: Mapping[str, Any], operators: Operators, name: str = "draft") -> Case:
    stated = as_maps({**draft, "name": name}, "generated")
    return _any_case(stated, Map(), operators)


def _any_case(stated: Map, point: Map, operators: Operators) -> Case:
    def call(own: Map) -> Case:
        own = respelt(own, operators)
        return _build(own, Map(), _operator(own, operators))

    if is_graph(stated, operators):
        return graph_case(stated, point, operators, call)
    return _build(stated, point, _operator(stated, operators))


def _operator(stated: Map, operators: Operators) -> Operator:
    name = stated.get("op")
    if name is None:
        raise stated.error(None, "no operator: state `op` in the case or at the top of the file")
    if str(name) not in operators:
        near = suggest(name, sorted([*operators, *GRAPHS]))
        hint = f"{near} (an operator of your own needs --operator FILE)"
        raise stated.error("op", f"unknown operator {name!r}; {hint}")
    return operators[name]


def _build(stated: Map, point: Map, op: Operator) -> Case:
    keys = {name: name if name in stated else name.lower() for name in op.inputs}  # `x` for `X`
    faults, dtype = Faults(), "float32"
    inputs: dict[str, Input] = {}
    with faults:
        stated.allow([*RESERVED, *keys.values(), *op.params])
        _require_keys(stated, op, keys)  # not beside an unknown key, which may be the one meant
    with faults:
        dtype = fields.word(stated, "dtype", dtype) if op.inputs else dtype
    for name in op.data_first:
        slot = op.inputs[name]
        if slot.number and not isinstance(stated.get(name), list | Map):
            continue
        if stated.get(keys[name]) is not None:
            with faults:
                inputs |= _inputs(stated, keys[name], name, slot, slot.dtype or dtype)
        elif not slot.optional:
            inputs[name] = Input()
    with faults:
        params = _params(stated, op, inputs, faults)
    with faults:
        grad = _grad(stated, op, inputs, dtype)
    with faults:
        via = fields.word(stated, "via", "function")
    with faults:
        saved_as = fields.read_saved_as(stated)
    with faults:
        dout = fields.read_input(stated, "dout", dtype, True) if stated.get("dout") else Input()
    with faults:
        expect = fields.read_expect(stated)
    with faults:
        tolerance = fields.read_tolerance(stated)
    faults.check()
    return Case(
        id=case_id(op.name, stated.get("name", ""), point),
        op=op.name,
        inputs=inputs,
        params=params,
        dtype=dtype,
        via=via,
        saved_as=saved_as,
        forward=stated.get("grad") != "only",
        grad=grad,
        dout=dout,
        expect=expect,
        tolerance=tolerance,
        tags=tuple(dict.fromkeys(fields.words(stated, "tags"))),
        source=stated.at("name"),
    )


def _inputs(stated: Map, key: str, name: str, slot: Slot, dtype: str) -> dict[str, Input]:
    if not slot.many:
        return {name: fields.read_input(stated, key, dtype, slot.derive is not None)}
    items = stated[key]
    if (
        not items
        or not isinstance(items, list)
        or not all(isinstance(i, list | Map) for i in items)
    ):
        raise stated.error(key, f"{key} must be a list of inputs, such as [[2, 3], [4, 3]]")
    return {
        f"{name}[{place}]": fields.read_input(stated.replaced({key: item}), key, dtype, False)
        for place, item in enumerate(items)
    }


def _require_keys(stated: Map, op: Operator, keys: Mapping[str, str]) -> None:
    matrix, nested = fields.mapping(stated, "matrix"), fields.mapping(stated, "params")
    lacking = [
        f"the input {name!r}, such as `{name}: {[[2, 3], [4, 3]] if slot.many else [2, 3, 8, 8]}`"
        for name, slot in op.inputs.items()
        if stated.get(keys[name]) is None and nested.get(name) is None
        if slot.number or not (slot.derive or slot.optional)
        if keys[name] in stated or keys[name] not in matrix  # an empty axis is reported as that
    ]
    lacking += [
        f"the parameter {name!r}"
        for name, param in op.params.items()
        if param.required and name not in nested
        if _is_reserved(name, op) or (name not in stated and name not in matrix)
    ]
    if lacking:
        raise stated.error(None, f"{op.name} needs {' and '.join(lacking)}")


def _is_reserved(name: str, op: Operator) -> bool:
    """Without an input, `dtype` can only mean the parameter."""
    return name in RESERVED and (name != "dtype" or bool(op.inputs))


def _params(stated: Map, op: Operator, inputs: Container[str], faults: Faults) -> dict[str, Any]:
    nested = fields.mapping(stated, "params", tuple(op.params))
    params = {}
    for name, param in op.params.items():
        if name in inputs and nested.get(name) is None:
            continue
        direct = name in stated and not _is_reserved(name, op)
        if direct and name in nested:
            faults.add(nested.error(name, f"{name!r} is in `params` and beside it; keep one"))
        elif direct or name in nested:
            with faults:
                value = arguments.read_argument(stated if direct else nested, name, param)
                if arguments.is_stated(value, param):
                    params[name] = value
    return params


def _grad(stated: Map, op: Operator, inputs: Mapping[str, Input], dtype: str) -> tuple[str, ...]:
    """The inputs whose gradient is checked. Integers and bool have none."""
    asked = stated.get("grad")
    if stated.get("dout") and not stated.keys() & {"grad", "together"}:  # another row may ask
        raise stated.error("dout", "`dout` is for a gradient; add `grad: true`, or drop it")
    if not asked:
        return ()
    if op.gradient is None:
        raise stated.error("grad", f"{op.name} defines no gradient; drop `grad`")
    if asked is True or asked == "only":
        names = tuple(name for name, slot in op.inputs.items() if slot.differentiable)
    elif isinstance(asked, list) or str(asked) in op.inputs:
        names = fields.words(stated, "grad")
    else:
        raise stated.error("grad", f"grad must be true, only, or a list of inputs, not {asked!r}")
    for name in names:
        if name not in op.inputs:
            raise stated.error("grad", f"{name!r} is not an input; {suggest(name, op.inputs)}")
        if not op.inputs[name].differentiable:
            raise stated.error("grad", f"{name} has no gradient; drop it from `grad`")
    types = {slot_of(k): v.dtype or op.inputs[slot_of(k)].dtype or dtype for k, v in inputs.items()}
    if names and all(op.inputs[name].optional and name not in types for name in names):
        raise stated.error("grad", f"the case has no {names[0]}; state it, or change `grad`")
    names = tuple(name for name in names if types.get(name, "").startswith((*FLOATS, "complex")))
    if asked == "only" and not names:
        raise stated.error("grad", "`grad: only` needs a floating-point input")
    return names
