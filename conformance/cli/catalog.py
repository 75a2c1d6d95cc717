"""What can be said of an operator without a case. `conformance ops` and the manual show it."""

import json
from collections import defaultdict

from conformance.arrays import DTYPES, FLOATS, INTEGERS
from conformance.ops import features, storage
from conformance.ops.families import families
from conformance.ops.formula import FIRST_REPEATED
from conformance.ops.notes import paragraphs
from conformance.ops.operator import Cause, Operator, Param, Slot
from conformance.ops.registry import Operators
from conformance.runner.proof import trivial

OWN = "your own"
NO_DEFINITION = "It has no definition in words. Give its function a docstring."
TYPE_GROUPS = {"floats": FLOATS, "integers": INTEGERS, "complex": ("complex64", "complex128")}
_COMMON = {
    (each.name, each.text) for each in (FIRST_REPEATED, *storage.CAUSES, *storage.ARITHMETIC_CAUSES)
}


def by_family(operators: Operators) -> dict[str, list[Operator]]:
    """A user's operator is among their own, even where it overrides a shipped one."""
    shipped = {name: op for name, op in operators.items() if not op.source}
    found = {
        family: [shipped[name] for name in names if name in shipped]
        for family, names in families(()).items()
    }
    found[OWN] = [op for _, op in sorted(operators.items()) if op.source]
    return {family: members for family, members in found.items() if members}


def definition(op: Operator) -> list[str]:
    return paragraphs(op) or [NO_DEFINITION]


def spelt(default: object) -> str:
    """As a case file would state it."""
    return default if isinstance(default, str) else json.dumps(default, default=str)


def signature(op: Operator) -> str:
    def argument(name: str) -> str:
        if slot := op.inputs.get(name):
            return f"{name}=null" if slot.optional and not slot.number else name
        return name if op.params[name].required else f"{name}={spelt(op.params[name].default)}"

    names = dict.fromkeys((*op.order, *op.inputs, *op.params))
    return f"{op.name}({', '.join(map(argument, names))})"


def _types(dtypes: tuple[str, ...]) -> str:
    if set(dtypes) == set(DTYPES):
        return "any type"
    whole = {word: group for word, group in TYPE_GROUPS.items() if set(group) <= set(dtypes)}
    return ", ".join([*whole, *(k for k in dtypes if not any(k in g for g in whole.values()))])


def of_input(slot: Slot) -> str:
    facts = [
        "a list" * slot.many,
        _types(slot.dtypes) or slot.dtype,
        slot.axes and f"axes [{', '.join(slot.axes.split())}]",
        "may be a number" if slot.number else "optional" * slot.optional,
        slot.derive and "made if a case leaves it out",
    ]
    return "; ".join(filter(None, facts)) or "of the case's type"


def of_param(param: Param) -> str:
    tensor = {"whole": "a tensor", "each": "a list of tensors", "optional": "may be a tensor"}
    facts = [
        "required" if param.required else f"default {spelt(param.default)}",
        param.kind != "any" and param.kind,
        param.spellings and f"words: {', '.join(param.spellings)}",
        tensor.get(param.tensor or ""),
    ]
    return "; ".join(each for each in facts if each)


def differentiable(op: Operator, operators: Operators) -> list[str]:
    """The inputs that can get a gradient. None does if the result is an index or a truth value."""
    if not op.gradient:
        return []
    states_type = "dtype" in op.params and op.params["dtype"].required  # as a cast does
    if op.douts and not states_type and (small := trivial(op, operators)):
        is_float = small.call.data.dtype.name in FLOATS
        if is_float and small.forms and not op.douts(small.call):
            return []
    return [
        name
        for name, slot in op.inputs.items()
        if slot.differentiable
        and set(slot.dtypes or [slot.dtype or "float32"]).difference(INTEGERS, ["bool"])
    ]


def own_features(op: Operator, operators: Operators) -> dict[str, str]:
    """Those of a small call, with their meanings. The general ones are left out."""
    small = trivial(op, operators)
    return {k: features.meaning(k, op.inputs) for k in op.features(small.call)} if small else {}


def is_common(cause: Cause) -> bool:
    """Whether it is of precision or storage, and so of nearly every operator."""
    return (cause.name, cause.text) in _COMMON


def causes(operators: Operators) -> dict[tuple[str, str], list[str]]:
    """For each name and text, the operators that have it."""
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, op in sorted(operators.items()):
        for key in dict.fromkeys((cause.name, cause.text) for cause in op.causes):
            found[key].append(name)
    return found
