"""Whole models: the nodes of a graph saved as one, and what the adapters' hooks share."""

import contextlib
import ctypes
import inspect
import os
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import paddle
import paddle_graph
from paddle_calls import Job, functions
from paddle_tensors import Array, Missing, converted, storable, translated_errors
from rows import listed

Node = Mapping[str, Any]


def write(
    folder: str,
    nodes: Sequence[Node],
    tensors: Mapping[str, Array],
    inputs: Sequence[str],
    outputs: Sequence[str],
    reader: str,
    stem: str = "model",
) -> Path:
    """`reader` is json or pdmodel for Paddle's own formats, or else `others`."""
    legacy = paddle_graph.is_legacy(reader != "json", *(node["op"] for node in nodes))
    made = {*inputs, *(name for node in nodes for name in node["outputs"])}
    constants = {name: each for name, each in tensors.items() if name not in made}
    dtype = next((each.dtype.name for each in tensors.values()), "float32")
    paddle_graph.hold_plain_zero()
    with translated_errors(dtype), paddle.static.scope_guard(paddle.static.Scope()):
        with paddle_graph.static_mode(legacy), paddle_graph.legacy_types(dtype, reader == "others"):
            program = paddle.static.Program()
            with paddle.static.program_guard(program, paddle.static.Program()):
                values = {k: _weight(n, each) for n, (k, each) in enumerate(constants.items())}
                for name in inputs:
                    each = storable(tensors[name])
                    values[name] = paddle.static.data(name, each.shape, each.dtype)
                for node in nodes:
                    values.update(zip(node["outputs"], listed(call(_append, node, values))))  # noqa: B905
        fed, fetched = ([_value(values, k) for k in names] for names in (inputs, outputs))
        graph = paddle_graph.Graph(program, fed, fetched, [], legacy)
        save = paddle_graph.save_restated if reader == "others" else paddle_graph.save
        return save(graph, Path(folder, stem))


def _weight(number: int, array: Array) -> Any:
    name, array = f"constant_{number}.w_0", storable(array)
    if array.dtype.kind == "c":
        raise Missing("Paddle makes no complex weight")
    tensor = paddle.static.global_scope().var(name).get_tensor()
    tensor.set(np.array(array, order="C"), paddle.CPUPlace())
    unused = paddle.ParamAttr(name, paddle.nn.initializer.Constant())
    return paddle.create_parameter(list(array.shape), array.dtype.name, attr=unused)


def _value(values: Mapping[str, Any], name: str) -> Any:
    if name not in values:
        raise Missing(f"Paddle's function does not return the output {name}")
    return values[name]


def _append(job: Job) -> Any:
    return job.apply(job.arrays, converted(job.params, paddle.assign))


def call(run: Callable[[Job], Any], node: Node, values: Mapping[str, Any]) -> Any:
    """Give `run` the job that the node would be as a single case."""
    op, arguments = node["op"], node["arguments"]
    operands = {
        slot: [_value(values, k) for k in read] if isinstance(read, list) else _value(values, read)
        for slot, read in node["inputs"].items()
    }
    found = functions(run, gradients=False)
    if op not in found:  # an operator of the user's
        found = found["users_functions"]({op: {"inputs": operands, "params": arguments}})
        if not found[op]:
            raise Missing(f"Paddle has no function {op} of these parameters")
    takes_via = "via" in inspect.signature(found[op]).parameters
    return found[op](**operands, **arguments, **({"via": "function"} if takes_via else {}))


@contextlib.contextmanager
def translated() -> Iterator[None]:
    """As for a single call, but a model has many kernels, so Paddle's words say which it lacks."""
    try:
        with translated_errors("such"):
            yield
    except Missing as missing:
        if lines := re.findall(r".*kernel.*", str(missing.__cause__ or "")):
            missing.args = (lines[0].strip(),)
        raise


@contextlib.contextmanager
def printed(stream: int) -> Iterator[Callable[[], str]]:
    """Gives a function that tells what C code has written to this file descriptor since."""

    def text() -> str:
        ctypes.CDLL(None).fflush(None)
        log.seek(0)
        return log.read().decode(errors="replace")

    usual = os.dup(stream)
    with tempfile.TemporaryFile() as log:
        os.dup2(log.fileno(), stream)
        try:
            yield text
        finally:
            os.dup2(usual, stream)
            os.close(usual)


def logged_passes(load: Callable[[str], Any], reader: str, line: str) -> list[str]:
    """Those that a runtime logs as it loads a trivial model, since the real one may kill it.

    The last comes first: a fault also goes without an earlier pass that only prepares its pattern.
    """
    node = {"op": "add", "inputs": {"x": "x", "y": "y"}, "arguments": {}, "outputs": ["out"]}
    tensors = dict.fromkeys(["x", "y", "out"], np.ones(2, np.float32))
    with tempfile.TemporaryDirectory() as folder:
        model = write(folder, [node], tensors, ["x"], ["out"], reader)
        with printed(2) as text:
            load(str(model))
            return list(dict.fromkeys(re.findall(line, text())[::-1]))


def source_of(module: ModuleType) -> str:
    """Of a module that needs only its runtime, with its `SETTINGS` as they are now."""
    return f"{inspect.getsource(module)}\n\nSETTINGS.update({module.SETTINGS!r})\n"
