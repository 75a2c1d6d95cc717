"""The worker: loads an adapter and calls its functions, one request at a time."""

import importlib.util
import inspect
import platform
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import IO, Any

import numpy as np

from conformance.arrays import with_strides
from conformance.workers import wire
from conformance.workers.wire import Meta

# Slips in the adapter, or exhaustion: never the right way to refuse a call.
NEVER_A_REFUSAL = (NameError, AttributeError, ImportError, MemoryError)
# After these the process, or its device, may be in any state.
TAINTING = (OSError, SystemError, MemoryError)
MAX_ERROR = 2000


class WrongReturn(Exception):
    failure_kind = "type"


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
        exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
        facts = _set_up(module, setup)
        functions = {
            name: _signature(function)
            for name in setup["functions"]
            if callable(function := getattr(module, name, None))
        }
    except BaseException as error:
        where = "" if isinstance(error, ImportError) else _place(error, path)
        return None, {"error": f"{type(error).__name__}: {error}{where}"}
    facts |= {"python": platform.python_version(), "numpy": np.__version__}
    return module, {"facts": facts, "functions": functions}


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
    parameters = inspect.signature(function).parameters.values()
    named = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    return {
        "names": [p.name for p in named],
        "required": [p.name for p in named if p.default is p.empty],
        "open": any(p.kind is p.VAR_KEYWORD for p in parameters),
    }


def _place(error: BaseException, path: Path) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    return f"\n(raised at {path.name}:{frames[-1].lineno})" if frames else ""


def serve(module: ModuleType, stream: IO[bytes]) -> None:
    while True:
        request, body = wire.receive(stream)
        first, data = _call(module, request, body)
        if request["repeat"] and first["status"] == "returned":
            second, more = _call(module, request, body)
            if (second, more) != (first, data):
                first |= {"second": second, "split": len(data)}
                data += more
        for printed in (sys.stdout, sys.stderr):
            if not printed.closed:
                printed.flush()
        wire.send(stream, first, data)


def _call(module: ModuleType, request: Meta, body: bytes) -> tuple[Meta, bytes]:
    arguments = wire.unpack(request["arguments"], body)
    for name, strides in request["inputs"].items():
        if strides:
            arguments[name] = with_strides(arguments[name], strides)
    before = {name: arguments[name].tobytes() for name in request["inputs"]}
    try:
        result, extras = _with_extras(getattr(module, request["function"])(**arguments))
        value, data = wire.pack(_arrays(result))
    except NotImplementedError as error:
        reason = str(error) or "the adapter raises NotImplementedError"
        return {"status": "unsupported", "error": reason[:MAX_ERROR]}, b""
    except Exception as error:
        status = "error" if isinstance(error, NEVER_A_REFUSAL) else "refused"
        return {
            "status": str(getattr(error, "failure_kind", status)),
            "error": f"{type(error).__name__}: {error}"[:MAX_ERROR],
            "classes": [each.__name__ for each in type(error).__mro__],
            "log": _place(error, Path(str(module.__file__))).strip(),
            "tainted": isinstance(error, TAINTING),
        }, b""
    changed = [name for name, bits in before.items() if arguments[name].tobytes() != bits]
    return {"status": "returned", "value": value, "changed": changed, **extras}, data


def _with_extras(value: Any) -> tuple[Any, Meta]:
    """An adapter may wrap its result in a namespace that says more about the call."""
    if not isinstance(value, SimpleNamespace):
        return value, {}
    stated = {"declared_shape": None, "facts": {}, **vars(value)}
    if stated.keys() != {"result", "declared_shape", "facts"}:
        raise WrongReturn(
            "a namespace holds `result` and, optionally, `declared_shape` and `facts`"
        )
    try:
        extras: Meta = {"facts": {str(key): str(fact) for key, fact in stated["facts"].items()}}
        if (shape := stated["declared_shape"]) is not None:
            extras["declared_shape"] = [-1 if n is None else int(n) for n in shape]
    except (TypeError, ValueError, AttributeError, OverflowError):  # must not pass for a refusal
        raise WrongReturn(
            "`facts` must be a dict, and `declared_shape` a list of lengths"
        ) from None
    return stated["result"], extras


def _arrays(value: Any) -> Any:
    """What an adapter returned, as NumPy arrays: one, or a tuple or mapping of them."""
    if isinstance(value, dict):
        return {key: _array(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [None if item is None else _array(item) for item in value]
    return value if isinstance(value, str) else _array(value)


def _array(value: Any) -> Any:
    if not hasattr(value, "__array__"):
        raise WrongReturn(f"the adapter returned {type(value).__name__}, not a NumPy array")
    array = np.asarray(value)
    if array.dtype.kind not in "biufc" and array.dtype.name != "bfloat16":
        raise WrongReturn(f"the adapter returned an array of {array.dtype}, not of numbers")
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))
