"""The tables of the shipped backends, and of what a manifest may say."""

from collections.abc import Mapping

from tables import code, show

from conformance.workers.backend import OPTIONS, Backend
from conformance.workers.finding import by_name
from conformance.workers.manifest import KEYS, shipped_names
from conformance.workers.starting import THREADS


def _shipped() -> list[Backend]:
    return [by_name(name, name) for name in shipped_names()]


def backends() -> None:
    show(["`-b`", "what runs", "options that it sets"], map(_row, _shipped()))


def _row(backend: Backend) -> list[str]:
    spec = ":".join(filter(None, [backend.name, backend.argument]))
    options = (
        key if key.endswith("_log") else f"{key}={str(value).lower()}"
        for key, value in backend.changed_options.items()
    )
    return [code([spec]), backend.about + (backend.note and f" **{backend.note}**"), code(options)]


def limits() -> None:
    rows = (
        (code([each.name]), "; ".join(dict.fromkeys(limit.reason for limit in each.limits)))
        for each in _shipped()
        if each.limits
    )
    show(["backend", "declared limits"], rows)


def _meanings(word: str, meanings: Mapping[str, str]) -> None:
    show([word, "meaning"], ((code([key]), text) for key, text in meanings.items()))


def keys() -> None:
    _meanings("key", KEYS)


def options() -> None:
    _meanings("option", OPTIONS)


def thread_variables() -> None:
    print(f"\n{code(THREADS)}\n")
