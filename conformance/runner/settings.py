"""What a run is asked to do: options, over those in `[tool.conformance]`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from conformance import maxima, shipped
from conformance.errors import Faults, UsageError, suggest
from conformance.runner.project import find_project
from conformance.workers.backend import Backend
from conformance.workers.finding import find_backends, split_label
from conformance.workers.manifest import MANIFEST

DEFAULT_BACKEND = "paddle"


@dataclass(frozen=True)
class Settings:
    """Each field is a key of `[tool.conformance]`."""

    paths: Sequence[str] = ()
    backends: Sequence[str] = (DEFAULT_BACKEND,)
    options: Sequence[str] = ()
    known: Sequence[str] = ()
    operators: Sequence[str] = ()
    require: Sequence[str] = ()
    inputs: Sequence[str] = ()
    shapes: Sequence[str] = ()
    max: Sequence[str] = ()
    timeout: float = 60.0
    jobs: int = 0  # 0: as many as are worth starting
    strict: bool = False
    thorough: bool = False
    max_failures: int = 0  # 0: any number

    def find_backends(self) -> list[Backend]:
        return find_backends(self.backends, self.options)


def settings_for(given: Mapping[str, Any], start: Path) -> Settings:
    """Options, ledgers, operators and maxima add to the project's; the rest replace its values.

    The maxima take effect here, before any file that they bound is read.
    """
    project = project_settings(start)
    changes = {f.name: given[f.name] for f in fields(Settings) if given.get(f.name)}
    if changes.keys() & {"inputs", "shapes"}:  # together they state a model's inputs
        project = replace(project, inputs=(), shapes=())
    merged = replace(project, **changes)
    merged = replace(merged, max=[*project.max, *changes.get("max", ())])
    maxima.use(merged.max)
    # The project's options may be for backends that this run does not use.
    labels = {name for backend in find_backends(merged.backends) for name in backend.names}
    usable = [each for each in project.options if each.split("=")[0].rpartition(".")[0] in labels]
    return replace(
        merged,
        options=[*usable, *changes.get("options", ())],
        known=[*project.known, *changes.get("known", ())],
        operators=[*project.operators, *changes.get("operators", ())],
    )


def project_settings(start: Path) -> Settings:
    project = find_project(start)
    if project is None:
        return Settings()
    values, faults = {}, Faults()
    for key, value in project.table.items():
        with faults:
            values[key] = _checked(project.at(key), key, value)
    faults.check()
    for key in values.keys() & {"paths", "known", "operators", "backends", "inputs"}:
        values[key] = [_beside(project.path.parent, item, key) for item in values[key]]
    return Settings(**values)


def _checked(place: str, key: str, value: Any) -> Any:
    usual = vars(Settings())
    where = f"{place}: [tool.conformance]"
    if key not in usual:
        raise UsageError(f"{where} has the unknown key {key!r}; {suggest(key, usual)}")
    if isinstance(usual[key], tuple):
        value = [value] if isinstance(value, str) else value
        fits = isinstance(value, list) and all(isinstance(item, str) for item in value)
        wanted = "a list of strings"
    elif isinstance(usual[key], bool):
        fits, wanted = isinstance(value, bool), "true or false"
    else:
        fits = type(value) in (int, type(usual[key])) and 0 < value < 1e9
        wanted = "a positive number"
    if not fits:
        raise UsageError(f"{where}: {key} must be {wanted}, not {value!r}")
    return value


def _beside(folder: Path, item: str, key: str) -> str:
    """Paths in pyproject.toml are relative to it."""
    if key == "inputs" and "=" in item and not os.path.isfile(folder / item):
        name, _, file = item.partition("=")
        return f"{name}={folder / file}"
    if key != "backends":
        return item if item.startswith(shipped.PREFIX) else str(folder / item)
    label, spec = split_label(item)
    if os.path.isfile(folder / spec) or ("/" in spec and os.path.isfile(folder / spec / MANIFEST)):
        spec = str(folder / spec)
    elif (parts := spec.partition(":"))[2] and os.path.exists(folder / parts[2]):
        spec = f"{parts[0]}:{folder / parts[2]}"
    return f"{label}={spec}" if label else spec
