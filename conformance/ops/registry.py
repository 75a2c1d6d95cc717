"""Finding operators: the shipped ones, entry points, and files that the user names."""

import importlib
import importlib.metadata
import os
import pkgutil
import runpy
import sys
import traceback
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import conformance.ops
from conformance.errors import UsageError
from conformance.ops.operator import Operator
from conformance.ops.user_operators import checked
from conformance.values import GRAPHS

Operators = Mapping[str, Operator]
ENTRY_POINTS = "conformance.operators"


class _Registry(dict[str, Operator]):
    """A graph or a model is a case too. What stands for its operator is not listed."""

    def __missing__(self, name: str) -> Operator:
        if name not in GRAPHS:
            raise KeyError(name)
        return Operator(name, lambda call: {}, inputs={})


def operators_of(module: str) -> list[Operator]:
    names = vars(importlib.import_module(f"conformance.ops.{module}"))
    return names.get("OPERATORS") or _operators_in(names)


@cache
def shipped_operators() -> Operators:
    modules = pkgutil.iter_modules(conformance.ops.__path__)
    return _Registry({op.name: op for module in modules for op in operators_of(module.name)})


def load_operators(files: Iterable[Path | str] = ()) -> Operators:
    """A user's operator overrides a shipped one of the same name."""
    found: list[tuple[Operator, str]] = []
    for point in importlib.metadata.entry_points(group=ENTRY_POINTS):
        try:
            loaded = point.load()
        except Exception as error:
            raise UsageError(f"the entry point {point.value} failed to load: {error!r}") from None
        offered = _operators_in(getattr(loaded, "__dict__", {}) | {"": loaded})
        if not offered:
            raise UsageError(f"the entry point {point.value} is no Operator, and holds none")
        found += [(op, f"the entry point {point.value}") for op in offered]
    for file in dict.fromkeys(Path(each).resolve() for each in files):
        found += [(op, str(file)) for op in _from_file(file)]
    own: dict[str, Operator] = {}
    for op, source in found:
        if own.setdefault(op.name, op) is not op:
            raise UsageError(f"{source}: two operators are named {op.name!r}; rename one")
    return _Registry(shipped_operators(), **{op.name: checked(op, source) for op, source in found})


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
