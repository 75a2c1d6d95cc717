"""Reading a backend's folder."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from conformance import shipped
from conformance.workers.backend import Backend, with_option
from conformance.workers.environment import read_recipe
from conformance.workers.limits import read_limits
from conformance.yamlfile import Map, read_documents

MANIFEST = "backend.yaml"
LEDGERS = ("ledger.yaml", "ledger.yml", "ledgers/*.yaml", "ledgers/*.yml")
KEYS = {
    "about": "One line for the list of `conformance backends`.",
    "description": "Paragraphs for `conformance backends NAME`.",
    "note": "A warning that every run shows.",
    "install": "What to do when it cannot start.",
    "adapter": "The path of a Python file or a C library. The default is `adapter.py`.",
    "options": "Its options, as a mapping.",
    "proof": "A case, written as in a case file, that it must pass before a run.",
    "limits": "The calls that it does not take. Each has a `reason`, and `op`, `where` or "
    "`unless`.",
    "environment": "How to build NAME@VERSION: a range for `python`, and `packages` with "
    "`{version}` in them. `except` maps ranges of versions to other recipes. With `default`, the "
    "plain name runs in that version's environment.",
    "extends": "A shipped backend or a folder. Its keys are the defaults, its limits and ledgers "
    "apply too, and its modules can be imported.",
    "judge": "`numpy` has the NumPy reference judge it, and not the compiled one.",
    "argument": "Makes it NAME:PATH, and `setup` gets `path`. The value is the word for PATH in "
    "messages.",
}
_TEXTS = ("about", "description", "install", "note", "argument", "judge")
_MAPPINGS = ("options", "environment", "proof")


def shipped_names() -> list[str]:
    return list(_shipped(shipped.BACKENDS))


@cache
def _shipped(root: Path) -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in root.glob(f"*/{MANIFEST}")))


def _read(folder: Path) -> Map:
    path = folder / MANIFEST
    documents = read_documents(path, "a manifest is a mapping", (*_TEXTS, "versions", "latest"))
    return documents[0] if documents else Map(path, 1)


_read_once = cache(_read)


def _manifest(folder: Path) -> Map:
    """A user's manifest may change while this process lives; a shipped one does not."""
    return (_read_once if folder.parent == shipped.BACKENDS else _read)(folder)


def from_folder(folder: Path, spec: str, above: tuple[Path, ...] = ()) -> Backend:
    """`above`: the folders that extend this one."""
    manifest = _manifest(folder)
    manifest.allow(tuple(KEYS))
    for key in _MAPPINGS:
        if not isinstance(manifest.get(key, Map()), Map):
            raise manifest.error(key, f"`{key}` must be a mapping")
    for key in ("adapter", "extends"):
        if not _is_a_path(str(manifest.get(key, ""))):
            raise manifest.error(key, f"`{key}` must be a name or a path")
    if manifest.get("judge", "numpy") != "numpy":
        raise manifest.error("judge", "`judge` can only be numpy")
    base = _base(manifest, folder, spec, above)
    texts: dict[str, Any] = {key: str(manifest[key]).strip() for key in _TEXTS if key in manifest}
    adapter = folder / str(manifest.get("adapter") or "adapter.py")
    backend = replace(
        base,
        **texts,
        name=folder.name,
        adapter=adapter.resolve() if "adapter" in manifest or adapter.exists() else base.adapter,
        ledgers=tuple(path for pattern in LEDGERS for path in sorted(folder.glob(pattern))),
        recipe=read_recipe(manifest["environment"]) if "environment" in manifest else base.recipe,
        proof=manifest.get("proof", base.proof),
        limits=(*read_limits(manifest), *base.limits),
    )
    options = manifest.get("options", Map())
    for key in sorted(options, key=lambda key: key == "device"):  # last, since it overrules `fork`
        backend = with_option(backend, key, options[key], options.at(key))
    return through_loader(backend)


def _is_a_path(text: str) -> bool:
    return "\0" not in text and all(len(os.fsencode(part)) < 256 for part in text.split("/"))


def _base(manifest: Map, folder: Path, spec: str, above: tuple[Path, ...]) -> Backend:
    """What a manifest starts from: nothing, or the backend that it extends, by name or path."""
    if "extends" not in manifest:
        return Backend(folder.name, spec, folder / "adapter.py")
    name = str(manifest["extends"])
    parent = (shipped.BACKENDS / name if name in shipped_names() else folder / name).resolve()
    if not (parent / MANIFEST).is_file():
        raise manifest.error(
            "extends", f"{name}: no such shipped backend, or folder with {MANIFEST}"
        )
    if parent in (folder, *above):
        raise manifest.error("extends", f"{name} leads back to this backend")
    base = from_folder(parent, spec, (folder, *above))
    borrowed = (*base.ledgers, *base.borrowed)
    return replace(base, imports=(parent, *base.imports), borrowed=borrowed)


def through_loader(backend: Backend) -> Backend:
    """An adapter that is no Python file is loaded by the shipped backend that takes its kind."""
    if backend.adapter.suffix == ".py" or not (name := loader_of(backend.adapter)):
        return backend
    loader = from_folder(shipped.BACKENDS / name, backend.spec)
    options = {**loader.options, **backend.options, "path": str(backend.adapter)}
    return replace(backend, adapter=loader.adapter, options=options)


def loader_of(path: Path) -> str | None:
    """The shipped backend whose `argument` has one of this file's suffixes, as LIBRARY.so has."""
    for name in shipped_names() if path.suffixes else ():
        manifest = _manifest(shipped.BACKENDS / name)
        if Path(manifest.get("argument", "")).suffix in path.suffixes:
            return name
    return None
