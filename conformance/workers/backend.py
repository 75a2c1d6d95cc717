"""From a BACKEND argument to what is needed to start it."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from conformance import shipped
from conformance.errors import UsageError, suggest
from conformance.values import Tolerance
from conformance.yamlfile import Map, read_documents, scalar

MANIFEST = "backend.yaml"
LEDGER = "ledger.yaml"
PRECISIONS = ("float16", "bfloat16", "float32")
_TEXTS = ("about", "install", "note", "adapter")


@dataclass(frozen=True)
class Backend:
    name: str
    spec: str  # as the user wrote it, less any label
    adapter: Path
    python: str = sys.executable
    ledger: Path | None = None
    about: str = ""
    install: str = ""  # what to do when it cannot start
    note: str = ""  # shown with every result
    labelled: bool = False
    stated: tuple[str, ...] = ()  # the user's KEY=VALUE options
    options: Mapping[str, Any] = field(default_factory=dict)  # for the adapter's setup()

    # Options that the engine itself understands.
    fork: bool = False
    repeat: bool = True
    error_classes: bool = False
    workers: int | None = None
    precision: str | None = None
    tolerance: Tolerance | None = None


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in shipped.BACKENDS.glob(f"*/{MANIFEST}"))


def find_backends(specs: Sequence[str], options: Sequence[str] = ()) -> list[Backend]:
    backends: dict[str, Backend] = {}
    for backend in map(_find, dict.fromkeys(specs)):
        if backends.setdefault(backend.name, backend) is not backend:
            raise UsageError(f"two backends are named {backend.name!r}; write LABEL={backend.spec}")
    for option in options:
        target, equals, value = option.partition("=")
        label, _, key = target.rpartition(".")
        if not equals or not label:
            raise UsageError(f"--option {option}: write LABEL.KEY=VALUE")
        if label not in backends:
            raise UsageError(f"--option {option}: no such backend; {suggest(label, backends)}")
        backend = _with_option(backends[label], key, scalar(value), f"--option {option}")
        backends[label] = replace(backend, stated=(*backend.stated, f"{key}={value}"))
    return list(backends.values())


def split_label(text: str) -> tuple[str | None, str]:
    match = re.fullmatch(r"([\w.@+-]+)=(.+)", text)
    return (match[1], match[2]) if match and not os.path.exists(text) else (None, text)


def _find(text: str) -> Backend:
    label, spec = split_label(text)
    where, python = spec, ""
    if "@" in spec and not os.path.exists(spec):
        where, python = spec.split("@", 1)
    names, path = shipped_names(), Path(where)
    if where in names:
        backend = _from_folder(shipped.BACKENDS / where, spec)
    elif (path / MANIFEST).is_file():
        backend = _from_folder(path.resolve(), spec)
    elif path.is_file() and path.suffix == ".py":
        backend = Backend(path.stem, spec, path.resolve())
    elif os.sep in where or path.suffix == ".py":
        raise UsageError(f"{where}: no such adapter (a .py file, or a folder with {MANIFEST})")
    else:
        raise UsageError(f"unknown backend {where!r}; {suggest(where, names)}")
    if python and not (os.path.isfile(python) and os.access(python, os.X_OK)):
        raise UsageError(
            f"{spec}: {python} is not an interpreter; install that version in an environment "
            f"of its own and write {where}@/path/to/python"
        )
    python = os.path.abspath(python) if python else sys.executable  # a venv's link must stay one
    return replace(backend, name=label or backend.name, labelled=bool(label), python=python)


def _from_folder(folder: Path, spec: str) -> Backend:
    documents = read_documents(folder / MANIFEST) or [Map(folder / MANIFEST, 1)]
    manifest = documents[0]
    if not isinstance(manifest, Map) or not isinstance(manifest.get("options", Map()), Map):
        raise UsageError(f"{folder / MANIFEST}:1: must be a mapping, and so must its `options`")
    manifest.allow((*_TEXTS, "options"))
    about, install, note, adapter = (str(manifest.get(key, "")).strip() for key in _TEXTS)
    ledger = folder / LEDGER if (folder / LEDGER).is_file() else None
    path = (folder / (adapter or "adapter.py")).resolve()
    backend = Backend(
        folder.name, spec, path, ledger=ledger, about=about, install=install, note=note
    )
    options = manifest.get("options", Map())
    for key, value in options.items():
        backend = _with_option(backend, key, value, options.at(key))
    return backend


def _with_option(backend: Backend, key: str, value: Any, where: str) -> Backend:
    def check(holds: bool, wanted: str) -> None:
        if not holds:
            raise UsageError(f"{where}: {key} must be {wanted}")

    if key in ("rtol", "atol", "ulps"):
        check(type(value) in (int, float) and 0 <= value < float("inf"), "a number, 0 or more")
        return replace(backend, tolerance=replace(backend.tolerance or Tolerance(), **{key: value}))
    if key in ("fork", "repeat", "error_classes"):
        check(isinstance(value, bool), "true or false")
    elif key == "workers":
        check(type(value) is int and value > 0, "a positive integer")
    elif key == "precision":
        check(value in PRECISIONS, "one of " + ", ".join(PRECISIONS))
    else:
        return replace(backend, options={**backend.options, key: value})
    return replace(backend, **{key: value})
