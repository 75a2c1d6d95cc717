"""Finding operators: the shipped ones, entry points, and files that the user names."""

import importlib
import importlib.metadata
import os
import pkgutil
import runpy
import sys
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import conformance.ops
from conformance import shipped
from conformance.errors import UsageError
from conformance.ops.operator import Operator
from conformance.ops.vetting import vetted

Operators = Mapping[str, Operator]
ENTRY_POINTS = "conformance.operators"


def load_operators(files: Iterable[Path | str] = ()) -> Operators:
    found: list[Operator] = []
    for module in pkgutil.iter_modules(conformance.ops.__path__, "conformance.ops."):
        names = vars(importlib.import_module(module.name))
        gives_way = names.get("GIVES_WAY", False)
        found += [replace(op, gives_way=gives_way) for op in names.get("OPERATORS", ())]
    sources: dict[str, str] = {}  # of the operators that are not ours
    for point in importlib.metadata.entry_points(group=ENTRY_POINTS):
        try:
            loaded = point.load()
        except Exception as error:
            raise UsageError(f"the entry point {point.value} failed to load: {error!r}") from None
        offered = _operators_in(getattr(loaded, "__dict__", {}) | {"": loaded})
        if not offered:
            raise UsageError(f"the entry point {point.value} is no Operator, and holds none")
        found += offered
        sources |= {each.name: f"the entry point {point.value}" for each in offered}
    for file in dict.fromkeys(Path(each).resolve() for each in files):
        offered = _from_file(file)
        found += offered
        sources |= {each.name: str(file) for each in offered}

    operators: dict[str, Operator] = {}
    replaced = {op.name: op for op in found if op.gives_way and op.name in sources}
    for operator in found:
        if replaced.get(operator.name) is operator:
            continue
        if operators.setdefault(operator.name, operator) is not operator:
            where = sources.get(operator.name, "conformance")
            raise UsageError(f"{where}: two operators are named {operator.name!r}; rename yours")
    return operators | {
        name: replace(vetted(operators[name], source), replaces=replaced.get(name))
        for name, source in sources.items()
    }


def meant_in(path: Path, operators: Operators) -> Operators:
    """The operators as a file means them: in a shipped one, no user's has taken a name."""
    taken = {name: op.replaces for name, op in operators.items() if op.replaces}
    folders = (shipped.CASES, shipped.BACKENDS)
    if taken and any(map(path.resolve().is_relative_to, folders)):
        return {**operators, **taken}
    return operators


def _operators_in(namespace: Mapping[str, object]) -> list[Operator]:
    return [value for value in namespace.values() if isinstance(value, Operator)]


def _from_file(path: Path) -> list[Operator]:
    if not os.path.isfile(path):
        raise UsageError(f"{path}: no such operator file")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the modules beside it, which hide no others
    try:
        operators = _operators_in(runpy.run_path(str(path)))
    except (Exception, SystemExit):
        raise UsageError(f"{path} failed to load:\n{traceback.format_exc(limit=-1)}") from None
    if not operators:
        raise UsageError(f"{path} defines no Operator at its top level")
    return operators
