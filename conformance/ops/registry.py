"""Finding operators: the shipped ones, entry points, and files that the user names."""

import importlib
import importlib.metadata
import pkgutil
import runpy
import traceback
from collections.abc import Iterable, Mapping
from pathlib import Path

import conformance.ops
from conformance.errors import UsageError
from conformance.ops.operator import Operator

Operators = Mapping[str, Operator]
ENTRY_POINTS = "conformance.operators"


def load_operators(files: Iterable[Path | str] = ()) -> Operators:
    found: list[Operator] = []
    for module in pkgutil.iter_modules(conformance.ops.__path__, "conformance.ops."):
        found += getattr(importlib.import_module(module.name), "OPERATORS", ())
    for point in importlib.metadata.entry_points(group=ENTRY_POINTS):
        try:
            loaded = point.load()
        except Exception as error:
            raise UsageError(f"the entry point {point.value} failed to load: {error!r}") from None
        found += [loaded] if isinstance(loaded, Operator) else _operators_in(vars(loaded))
    for file in files:
        found += _from_file(Path(file))

    operators: dict[str, Operator] = {}
    for operator in found:
        if operators.setdefault(operator.name, operator) is not operator:
            raise UsageError(f"two operators are named {operator.name!r}; rename yours")
    return operators


def _operators_in(namespace: Mapping[str, object]) -> list[Operator]:
    return [value for value in namespace.values() if isinstance(value, Operator)]


def _from_file(path: Path) -> list[Operator]:
    if not path.is_file():
        raise UsageError(f"{path}: no such operator file")
    try:
        operators = _operators_in(runpy.run_path(str(path)))
    except Exception:
        raise UsageError(f"{path} failed to load:\n{traceback.format_exc(limit=-1)}") from None
    if not operators:
        raise UsageError(f"{path} defines no Operator at its top level")
    return operators
