"""In the worker: a model through an adapter's `deploy_*` hooks."""

from __future__ import annotations

import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from types import ModuleType

    from conformance.arrays import Array

DEPLOY_HOOKS = MODEL_HOOK, GRAPH_HOOK, PASSES_HOOK, SOURCE_HOOK = (
    "deploy_model",
    "deploy_graph",
    "deploy_passes",
    "deploy_source",
)
RUN, PASSES, FILES, SOURCE = "(run)", "(passes)", "(files)", "(source)"


def functions(module: ModuleType) -> dict[str, Any]:
    """Under names that no operator can have."""
    named: dict[str, Any] = {RUN: _run, PASSES: _passes, FILES: _files, SOURCE: _source}
    return {name: partial(each, module) for name, each in named.items()}


@contextmanager
def model_path(module: ModuleType, saved: dict[str, Any]) -> Iterator[str]:
    """Its path. Of several files, the first is the model."""
    if "path" in saved:
        yield saved["path"]
        return
    with tempfile.TemporaryDirectory() as folder:
        if "graph" in saved:
            yield str(getattr(module, GRAPH_HOOK)(folder, **saved["graph"]))
            return
        for name, data in saved["files"].items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data.data)
        yield str(Path(folder, next(iter(saved.pop("files")))))


def _run(
    module: ModuleType, saved: dict[str, Any], runs: list[dict[str, Array]], without: Sequence[str]
) -> SimpleNamespace:
    outputs: dict[str, list[Array]] = {}
    facts: dict[str, str] = {}
    with model_path(module, saved) as path:
        run = getattr(module, MODEL_HOOK)(path, **({"without": without} if without else {}))
        for number, feeds in enumerate(runs):
            found = run({name: np.require(each, requirements="W") for name, each in feeds.items()})
            if isinstance(found, SimpleNamespace):
                found, facts = found.result, getattr(found, "facts", {})
            # A runtime may write the next run's outputs to the same memory.
            outputs[str(number)] = list(map(_numbers, found))
    return SimpleNamespace(result=outputs, facts=facts)


def _numbers(output: Any) -> Array:
    """A copy. A sequence, a map or text is not judged, and an empty array stands for it."""
    array = np.empty(0) if isinstance(output, (list, dict)) else np.array(output)
    return np.empty(0) if array.dtype.kind in "OSU" else array


def _passes(module: ModuleType, saved: dict[str, Any]) -> str:
    with model_path(module, saved) as path:
        return "\n".join(getattr(module, PASSES_HOOK)(path))


def _files(module: ModuleType, saved: dict[str, Any]) -> dict[str, Array]:
    """Those that the adapter writes for a graph, the model first."""
    with model_path(module, saved) as path:
        files = sorted(Path(path).parent.iterdir(), key=lambda each: each != Path(path))
        return {each.name: np.fromfile(each, np.uint8) for each in files if each.is_file()}


def _source(module: ModuleType) -> str:
    return str(getattr(module, SOURCE_HOOK)())
