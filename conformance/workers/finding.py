"""From BACKEND arguments to backends."""

import importlib.machinery
import importlib.util
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from conformance import shipped
from conformance.errors import UsageError, suggest
from conformance.workers.backend import Backend, is_program, no_interpreter, with_option
from conformance.workers.environment import VERSION
from conformance.workers.manifest import (
    MANIFEST,
    from_folder,
    loader_of,
    shipped_names,
    through_loader,
)
from conformance.workers.placing import placed
from conformance.yamlfile import scalar

FIRST_NAMES = ("reference", "paddle", "paddle-gpu")  # these have always come before a folder
ENTRY_POINTS = "conformance.backends"


def find_backends(specs: Sequence[str], options: Sequence[str] = ()) -> list[Backend]:
    backends: dict[str, Backend] = {}
    for backend in map(_find, dict.fromkeys(specs)):
        if backends.setdefault(backend.name, backend) is not backend:
            raise UsageError(f"two backends are named {backend.name!r}; write LABEL={backend.spec}")
    for option in options:
        target, equals, value = option.partition("=")
        # A label may have dots, as a version has, and so may a key. The longest label counts.
        fitting = [
            k for each in backends.values() for k in each.names if target.startswith(f"{k}.")
        ]
        label = max(fitting, key=len, default=target.rpartition(".")[0])
        key = target[len(label) + 1 :]
        if not equals or not label:
            raise UsageError(f"--option {option}: write LABEL.KEY=VALUE")
        named = [each for each in backends.values() if label in each.names]
        if not named:
            raise UsageError(f"--option {option}: no such backend; {suggest(label, backends)}")
        for backend in named:
            backend = with_option(backend, key, scalar(value), f"--option {option}")
            backends[backend.name] = replace(backend, stated=(*backend.stated, f"{key}={value}"))
    return list(map(placed, backends.values()))


def split_label(text: str) -> tuple[str | None, str]:
    match = re.fullmatch(r"([\w.@+-]+)=(.+)", text)
    return (match[1], match[2]) if match and not os.path.exists(text) else (None, text)


def known_names() -> list[str]:
    return list(dict.fromkeys([*shipped_names(), *_installed()]))


def by_name(name: str, spec: str) -> Backend:
    if name in shipped_names():
        return from_folder(shipped.BACKENDS / name, spec)
    module = _installed()[name]
    path = _module_path(module)
    if path is None:
        raise UsageError(f"the entry point {name!r} names {module}, which is not installed")
    is_package = path.name == "__init__.py"
    if is_package and (path.parent / MANIFEST).is_file():
        return replace(from_folder(path.parent, spec), name=name, package=module)
    return Backend(name, spec, path, package=module if is_package else module.rpartition(".")[0])


@cache
def _installed() -> Mapping[str, str]:
    from importlib.metadata import entry_points  # late: it is slow to load

    return {point.name: point.module for point in entry_points(group=ENTRY_POINTS)}


def _module_path(module: str) -> Path | None:
    """Found without an import, since a runtime must load in a worker and nowhere else."""
    top, *parts = module.split(".")
    spec = importlib.util.find_spec(top)
    for part in parts:
        places = spec and spec.submodule_search_locations
        spec = importlib.machinery.PathFinder.find_spec(part, places) if places else None
    return Path(spec.origin) if spec and spec.origin else None


def _find(text: str) -> Backend:
    label, spec = split_label(text)
    name, colon, argument = spec.partition(":")
    if colon and not os.path.exists(spec) and name in known_names():
        backend = _with_argument(by_name(name, spec), argument)
    else:
        where, _, suffix = (spec, "", "") if os.path.exists(spec) else spec.partition("@")
        backend = _with_interpreter(_located(where, spec), suffix)
        if backend.argument:
            raise UsageError(f"{spec}: write {where}:{backend.argument}")
    return replace(backend, name=label or backend.name, labelled=bool(label))


def _located(where: str, spec: str) -> Backend:
    path, is_file = Path(where), os.path.isfile(where)
    # A folder of the user's keeps its name when a later release ships a backend of that name.
    if where not in FIRST_NAMES and os.path.isfile(path / MANIFEST):
        return from_folder(path.resolve(), spec)
    if where in shipped_names():
        return by_name(where, spec)
    if is_file and path.suffix == ".py":
        return Backend(path.stem, spec, path.resolve())
    if is_file and loader_of(path):
        return through_loader(Backend(path.name.partition(".")[0], spec, path.absolute()))
    if where in _installed():
        return by_name(where, spec)
    if os.sep in where or path.suffix == ".py" or loader_of(path):
        raise UsageError(
            f"{where}: no such adapter (a .py file, a .so library, or a folder with {MANIFEST})"
        )
    raise UsageError(f"unknown backend {where!r}; {suggest(where, known_names())}")


def _with_argument(backend: Backend, argument: str) -> Backend:
    if not backend.argument:
        raise UsageError(f"{backend.spec}: {backend.name} takes nothing after a colon")
    if not os.path.exists(argument):
        raise UsageError(f"{backend.spec}: {argument}: no such file or folder")
    return replace(backend, options={**backend.options, "path": os.path.abspath(argument)})


def _with_interpreter(backend: Backend, suffix: str) -> Backend:
    """`suffix` is what follows the @: a version, an interpreter, or nothing."""
    recipe = backend.recipe
    if not suffix:
        own = recipe.environment(recipe.default) if recipe and recipe.default else None
        return replace(backend, environment=own)
    # An absolute path may be one of another host, which only the options can tell.
    if os.path.isabs(suffix) or is_program(suffix):
        return replace(backend, python=os.path.abspath(suffix))  # a venv's link must stay one
    if recipe and VERSION.fullmatch(suffix):
        name = f"{backend.name}@{suffix}"
        return replace(backend, name=name, environment=recipe.environment(suffix))
    raise no_interpreter(backend, suffix)
