"""Where a call is made: the path of its layer, its line in the program, or both."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from typing import Any

_HERE = os.path.dirname(__file__)


def place(paddle: Any) -> str:
    """`Net.decoder.up` within one of Paddle's layers, `Net.decoder@net.py:12` or `train.py:7`.

    In a unit test, the test's class comes first.
    """
    import unittest  # whose `assertRaises` makes calls for a test

    folders = (os.path.dirname(each.__file__ or "") + os.sep for each in (paddle, unittest))
    libraries = (*folders, _HERE, "<")
    layers: list[Any] = []  # from the inside out
    line = test = ""
    for file, number, owner in _callers():
        if not line and not layers and not file.startswith(libraries):
            line = f"{os.path.basename(file)}:{number}"
        if isinstance(owner, paddle.nn.Layer) and not any(owner is each for each in layers):
            layers.append(owner)
        if isinstance(owner, unittest.TestCase):
            test = type(owner).__name__
    path = ".".join(filter(None, [test, _path(layers[::-1])]))
    return "@".join(filter(None, [path, line]))


def _callers() -> Iterator[tuple[str, int, Any]]:
    """The file, the line and the `self` of each caller, as the program states them."""
    origins = sys.modules.get("paddle.jit.dy2static.origin_info")
    rewritten = getattr(origins, "global_origin_info_map", {})
    frame: Any = sys._getframe()
    while frame:
        code, file, number = frame.f_code, frame.f_code.co_filename, frame.f_lineno
        owner = frame.f_locals.get("self") if code.co_varnames[:1] == ("self",) else None
        if code.co_name == "step" and "OpcodeExecutor" in str(type(owner).__mro__):
            yield _simulated(owner)
        elif origin := rewritten.get((file, number)):  # by to_static, into a file of its own
            yield origin.location.filepath, origin.location.lineno, owner
        else:
            yield file, number, owner
        frame = frame.f_back


def _simulated(executor: Any) -> tuple[str, int, Any]:
    """Without `full_graph`, to_static steps through a function's bytecode and makes no frame."""
    frame = getattr(executor, "vframe", None)
    code, names = (frame.code, frame.locals) if frame else (executor._code, executor._locals)
    return code.co_filename, executor._current_line, getattr(names.get("self"), "value", None)


def _path(layers: list[Any]) -> str:
    parts = [type(layer).__name__ for layer in layers[:1]]
    for outer, inner in zip(layers, layers[1:]):  # noqa: B905, RUF007
        parts.append(_within(outer, inner) or type(inner).__name__)
    return ".".join(parts)


def _within(outer: Any, inner: Any) -> str | None:
    """The shortest path, which may lead through lists of layers that are never called."""
    queue, seen = [("", outer)], {id(outer)}
    for prefix, layer in queue:
        for name, child in layer.named_children():
            if child is inner:
                return f"{prefix}{name}"
            if id(child) not in seen:
                seen.add(id(child))
                queue.append((f"{prefix}{name}.", child))
    return None
