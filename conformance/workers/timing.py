"""In the worker: one turn of timing, of an operator's function or of a deployed model."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from conformance.stopwatch import measure
from conformance.workers.deploying import MODEL_HOOK, model_path

if TYPE_CHECKING:
    from types import ModuleType

    from conformance.arrays import Array

# Names that no operator and no parameter can have.
TIME_CALL, TIME_MODEL, FUNCTION = "(time call)", "(time model)", "(function)"


def functions(module: ModuleType) -> dict[str, Any]:
    """Each gives the seconds, and whether the adapter marked its runtime's call."""
    return {TIME_CALL: partial(_call, module), TIME_MODEL: partial(_model, module)}


def _call(module: ModuleType, /, **arguments: Any) -> Array:
    function = getattr(module, arguments.pop(FUNCTION))
    return np.array(measure(partial(function, **arguments)))


def _model(module: ModuleType, saved: dict[str, Any], feeds: dict[str, Array]) -> Array:
    feeds = {name: np.require(each, requirements="W") for name, each in feeds.items()}
    with model_path(module, saved) as path:
        return np.array(measure(partial(getattr(module, MODEL_HOOK)(path), feeds)))
