"""Importing an adapter, and finding what it offers."""

from __future__ import annotations

import importlib.util
import inspect
import platform
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from conformance.workers import deploying, timing
from conformance.workers.kernels import USERS_HOOK, Misnamed, Names

if TYPE_CHECKING:
    from collections.abc import Callable

    from conformance.workers.wire import Meta

BY_POSITION: Meta = {"names": [], "required": ["arguments by position"], "open": False}


def load(setup: Meta) -> tuple[ModuleType | None, Meta]:
    """The adapter, and what it says of itself; or None, and why it cannot start."""
    path = Path(setup["adapter"])
    # Last, so that an adapter named torch.py hides nothing.
    sys.path += [str(path.parent), *setup["imports"]]
    loader = SourceFileLoader("conformance_adapter", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    if setup["package"]:  # so that its relative imports work
        module.__package__, module.__spec__ = setup["package"], None
    try:
        # From the source, never a cached .pyc, which an edit within the same second leaves stale.
        source = path.read_bytes()
        exec(compile(source, str(path), "exec"), vars(module))
        names = Names(module, path, source)
        names.check(["setup"])
        facts = _set_up(module, setup)  # which may define kernels
        if hook := getattr(module, USERS_HOOK, None):
            # In a copy, or an operator named `min` would replace that name in the adapter's code.
            own, module = vars(module), ModuleType(loader.name)
            vars(module).update(own, **_users_functions(hook, setup["definitions"]))
            names = Names(module, path, source)
        names.check(setup["functions"])
        functions = {
            name: {**_signature(getattr(module, name)), "may_be_helper": names.may_be_helper(name)}
            for name in names.offered(setup["functions"])
        }
    except Misnamed as error:
        return None, {"error": str(error), "installed": True}
    except BaseException as error:
        where = "" if isinstance(error, ImportError) else place(error, path)
        return None, {"error": f"{type(error).__name__}: {error}{where}"}
    vars(module).update(deploying.functions(module), **timing.functions(module))
    facts.update(python=platform.python_version(), numpy=np.__version__)
    return module, {"facts": facts, "functions": functions}


def _users_functions(hook: Callable[[Meta], Meta], definitions: Meta) -> Meta:
    try:
        return hook(definitions)
    except ValueError as error:  # a slip in a row
        raise Misnamed(str(error)) from None


def _set_up(module: ModuleType, setup: Meta) -> Meta:
    hook, options = getattr(module, "setup", lambda: None), dict(setup["options"])
    takes = _signature(hook)
    for key in options:
        if key not in takes["names"] and not takes["open"]:
            raise TypeError(f"it has no option {key!r}")
    if "operators" in takes["names"]:
        options["operators"] = setup["operators"]
    return {key: str(value) for key, value in (hook(**options) or {}).items()}


def _signature(function: Callable[..., Any]) -> Meta:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a compiled function may not tell
        return BY_POSITION
    if any(p.kind is p.POSITIONAL_ONLY and p.default is p.empty for p in parameters):
        return BY_POSITION
    named = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    return {
        "names": [p.name for p in named],
        "required": [p.name for p in named if p.default is p.empty],
        "open": any(p.kind is p.VAR_KEYWORD for p in parameters),
    }


def place(error: BaseException, path: Path) -> str:
    frames, name = traceback.walk_tb(error.__traceback__), str(path)  # which reads no source
    lines = [line for frame, line in frames if frame.f_code.co_filename == name]
    return f"\n(raised at {path.name}:{lines[-1]})" if lines else ""
