"""The tables of operators, features, causes and budgets, and the names that define an operator."""

import inspect
import re
from collections import defaultdict
from collections.abc import Collection

from tables import code, show

import conformance
from conformance import formulas
from conformance.cli import catalog
from conformance.numerics.elementwise import DIVIDE, MULTIPLY
from conformance.numerics.functions import ULPS
from conformance.ops import features
from conformance.ops.registry import shipped_operators

OPERATORS = shipped_operators()
FAMILIES = {k: [op.name for op in ops] for k, ops in catalog.by_family(OPERATORS).items()}
MOST_NAMED = 40
# The parameters after these are private.
LAST_PUBLIC = {
    "Operator": "definition",
    "Call": "causes",
    "Slot": "many",
    "Cause": "only",
    "Interval": "dtype",
    "Tensor": "fill",
}


def _stem(name: str) -> str:
    """What an operator shares with those that differ only in their rank or mode."""
    return re.sub(r"[123](?=d$)|(?<=^op_)\w+(?=_interp$)", "*", name)


def _which(names: Collection[str]) -> str:
    """A whole family stands for its operators, and `max_pool*d` for all three."""
    if len(names) > MOST_NAMED:
        return "all" if len(names) == len(OPERATORS) else f"{len(names)} operators"
    whole = [family for family, members in FAMILIES.items() if set(members) <= set(names)]
    rest = sorted(set(names).difference(*(FAMILIES[family] for family in whole)))
    lacking = {_stem(name) for name in OPERATORS if name not in names}
    short = dict.fromkeys(name if _stem(name) in lacking else _stem(name) for name in rest)
    return ", ".join([*whole, *(f"`{name}`" for name in short)])


def definitions() -> None:
    for family, names in FAMILIES.items():
        print(f"\n### {family.capitalize()}")
        ops = [OPERATORS[name] for name in names]
        rows = [(f"`{catalog.signature(op)}`", catalog.definition(op)[0]) for op in ops]
        show(["operator", "result"], rows)


def feature_meanings() -> None:
    having: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, op in OPERATORS.items():
        for feature in catalog.own_features(op, OPERATORS).items():
            having[feature].append(name)
    rows = [
        (code(names.split()), text, "all, yours too") for names, text in features.GENERAL.items()
    ]
    rows += [(f"`{name}`", text, _which(ops)) for (name, text), ops in sorted(having.items())]
    show(["feature", "value", "operators"], rows)


def causes() -> None:
    found = sorted(catalog.causes(OPERATORS).items())
    rows = [(f"`{name}`", text.replace("*", "\\*"), _which(ops)) for (name, text), ops in found]
    show(["cause", "the kernel", "operators or families"], rows)


def budgets() -> None:
    alike: dict[object, list[str]] = defaultdict(list)
    for name, ulps in {"a * b": MULTIPLY.ulps, "a / b": DIVIDE.ulps, **ULPS}.items():
        alike[ulps].append(name)
    rows = sorted(alike.items(), key=lambda each: float(str(each[0])))
    show(["ULPs", "primitives"], [(ulps, code(names)) for ulps, names in rows])


def _arguments(name: str, item: object) -> str:
    if not callable(item) or (isinstance(item, type) and issubclass(item, Exception)):
        return ""
    found: list[str] = []
    for each in inspect.signature(item).parameters.values():
        if each.kind == each.KEYWORD_ONLY and not any(word[0] == "*" for word in found):
            found.append("*")
        found.append(
            "*" * (each.kind == each.VAR_POSITIONAL)
            + "**" * (each.kind == each.VAR_KEYWORD)
            + each.name
        )
        if each.name == LAST_PUBLIC.get(name):
            break
    return f"({', '.join(found)})"


def reference(names: str) -> None:
    """As `help` shows them."""
    items = {k: getattr(formulas, k, None) or getattr(conformance, k) for k in names.split()}
    rows = [(f"`{k}{_arguments(k, item)}`", inspect.getdoc(item)) for k, item in items.items()]
    show(["name", "use"], rows)
