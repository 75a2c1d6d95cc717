"""Reading a backend's folder."""

from dataclasses import replace
from pathlib import Path

from conformance import shipped
from conformance.errors import UsageError
from conformance.workers.backend import Backend, with_option
from conformance.workers.environment import read_recipe
from conformance.workers.limits import read_limits
from conformance.yamlfile import Map, read_documents

MANIFEST = "backend.yaml"
LEDGER = "ledger.yaml"
_TEXTS = ("about", "install", "note", "argument")
_MAPPINGS = ("options", "environment", "proof")


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in shipped.BACKENDS.glob(f"*/{MANIFEST}"))


def from_folder(folder: Path, spec: str) -> Backend:
    manifest = (read_documents(folder / MANIFEST) or [Map(folder / MANIFEST, 1)])[0]
    if not isinstance(manifest, Map):
        raise UsageError(f"{folder / MANIFEST}:1: must be a mapping")
    manifest.allow((*_TEXTS, *_MAPPINGS, "adapter", "ledgers", "limits"))
    for key in _MAPPINGS:
        if not isinstance(manifest.get(key, Map()), Map):
            raise manifest.error(key, f"`{key}` must be a mapping")
    about, install, note, argument = (str(manifest.get(key, "")).strip() for key in _TEXTS)
    backend = Backend(
        folder.name,
        spec,
        (folder / str(manifest.get("adapter") or "adapter.py")).resolve(),
        ledger=folder / LEDGER if (folder / LEDGER).is_file() else None,
        borrowed=_borrowed(manifest, folder),
        about=about,
        install=install,
        note=note,
        argument=argument,
        recipe=read_recipe(manifest["environment"]) if "environment" in manifest else None,
        proof=manifest.get("proof"),
        limits=read_limits(manifest),
    )
    options = manifest.get("options", Map())
    for key, value in options.items():
        backend = with_option(backend, key, value, options.at(key))
    return through_loader(backend)


def _borrowed(manifest: Map, folder: Path) -> tuple[Path, ...]:
    stated = manifest.get("ledgers") or []
    names = stated if isinstance(stated, list) else [stated]
    paths = tuple((folder / str(name)).resolve() for name in names)
    for name, path in zip(names, paths, strict=True):
        if not path.is_file():
            raise manifest.error("ledgers", f"{name}: no such file")
    return paths


def through_loader(backend: Backend) -> Backend:
    """An adapter that is no Python file is loaded by the shipped backend that takes its kind."""
    if backend.adapter.suffix == ".py" or not (name := loader_of(backend.adapter)):
        return backend
    loader = from_folder(shipped.BACKENDS / name, backend.spec)
    options = {**loader.options, **backend.options, "path": str(backend.adapter)}
    return replace(backend, adapter=loader.adapter, options=options)


def loader_of(path: Path) -> str | None:
    """The shipped backend whose `argument` has one of this file's suffixes, as LIBRARY.so has."""
    for name in shipped_names():
        manifest = read_documents(shipped.BACKENDS / name / MANIFEST)[0]
        if Path(manifest.get("argument", "")).suffix in path.suffixes:
            return name
    return None
