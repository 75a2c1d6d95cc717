"""Wraps Paddle's functions once it is imported, and logs each new call before it is made.

How often each is made again, and which other kernels ran, is logged now and then, and at the end.

This runs inside the user's program, on any Python from 3.8, with the standard library alone.
Nothing here may print, raise or change a result.
"""

from __future__ import annotations

import atexit
import contextlib
import functools
import hashlib
import importlib.util
import inspect
import json
import numbers
import os
import re
import sys
import threading
import time
from collections import Counter
from typing import Any, Callable  # noqa: UP035

import conformance_counter
import conformance_old_operators as old
import conformance_places

FOLDER = "CONFORMANCE_RECORDING"  # holds `functions.json`, and gets `calls.jsonl`
MOST_VALUES = 64  # a larger tensor is data, whichever parameter it is passed to
# Often taken from the data, as `x.min()` is.
WITHHELD = re.compile("(value|fill_value|min|max)(tensor)?", re.IGNORECASE)
OP_TEST = "OpTest"  # what a check is called while it runs

_UNSEEN = "<frozen importlib._bootstrap: conformance record>"
_folder = os.environ.get(FOLDER, "")
_marks: dict[str, str] = {}  # of the lines that were logged
_again: list[str] = []  # the marks of the calls that were made again, and not yet told of
_thread = threading.local()
_kernels: Any = None
_process, _told = "", 0.0  # this one's name, and when it last logged its counts


class _Finder:
    """Steps in between the import of `paddle` and the first use of its names."""

    searching = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != "paddle" or self.searching:
            return None
        self.searching = True
        try:
            spec: Any = importlib.util.find_spec(name)
        finally:
            self.searching = False
        if spec and hasattr(spec.loader, "exec_module"):
            spec.loader.exec_module = _followed(spec.loader.exec_module)
        return spec


def wait_for_paddle() -> None:
    if _folder:
        sys.meta_path.insert(0, _Finder())


def _followed(execute: Callable[[Any], None]) -> Callable[[Any], None]:
    def exec_module(module: Any) -> None:
        execute(module)
        if module.__name__ == "paddle":
            try:
                _wrap_all(module)
            except Exception as error:
                _log({"place": "import paddle", "fault": repr(error)})

    return exec_module


def _wrap_all(paddle: Any) -> None:
    with open(os.path.join(_folder, "functions.json"), encoding="utf-8") as file:
        orders = json.load(file)
    wanted = orders["functions"]
    classes = [paddle.Tensor, paddle.static.Variable]
    classes += filter(None, [getattr(getattr(paddle, "pir", None), "Value", None)])
    note = functools.partial(_note, paddle, tuple(classes))
    owners = [paddle.nn.functional, paddle, paddle.vision.ops, paddle.incubate.nn.functional]
    wrappers: dict[int, Any] = {}
    for name, stated in wanted.items():
        kernel = name.partition("_C_ops.")[2]
        # Every other spelling, such as those of `paddle.compat`, comes through a kernel.
        if kernel and (function := getattr(paddle._C_ops, kernel, None)):
            noted = functools.partial(note, name, stated["inputs"], stated["order"])
            setattr(paddle._C_ops, kernel, _wrapper(function, noted, kernel))
        for owner in (*owners, *classes):
            function = getattr(owner, name, None)
            if id(function) not in wrappers and _is_meant(function, name, owner is paddle.Tensor):
                order = _order(function, stated["order"])
                noted = functools.partial(note, name, stated["inputs"], order)
                wrappers[id(function)] = _wrapper(function, noted, name)
    for function in (paddle.Tensor.backward, paddle.grad, paddle.autograd.backward):
        wrappers[id(function)] = _wrapper(function, lambda *_: _log_once({"backward": True}))

    # Paddle's modules import these functions from each other, under many names.
    modules = [each for name, each in list(sys.modules.items()) if name.split(".")[0] == "paddle"]
    for owner in (*modules, *classes):
        for name, value in list(getattr(owner, "__dict__", {}).items()):
            if id(value) in wrappers:
                setattr(owner, name, wrappers[id(value)])
            elif name == "paddle_api_list":  # the functions that to_static does not look into
                value += [wrappers[id(each)] for each in value if id(each) in wrappers]
    _start_counting(paddle, wanted)
    _wrap_legacy(paddle, note, orders["old"])
    _wrap_op_tests(functools.partial(_note_check, paddle, note, orders["old"]))


def _wrap_legacy(paddle: Any, note: Callable[..., None], known: dict[str, list[str]]) -> None:
    ops = paddle._legacy_C_ops
    slots = ops.get_core_ops_args_info()

    def noted(op_type: str, args: Any, kwargs: Any) -> None:
        fields = old.legacy_fields(slots[op_type], args)
        data = [slot for slot in slots[op_type] if not old.is_argument(slot, known[op_type])]
        note(op_type, data, [], (), {**old.defaults(paddle, op_type), **fields}, old={})

    def counted(name: str, args: Any, kwargs: Any) -> None:  # the statistics miss them
        if paddle.in_dynamic_mode():
            _kernels.add(name)

    for name, each in list(vars(ops).items()):
        if inspect.isbuiltin(each) and not name.startswith(("run_program", "get_core_ops")):
            op_type = name.rstrip("_")
            if op_type in known and op_type in slots:
                setattr(ops, name, _wrapper(each, functools.partial(noted, op_type), name))
            else:
                setattr(ops, name, _wrapper(each, functools.partial(counted, name)))


def _wrap_op_tests(note: Callable[..., None]) -> None:
    """A class is first seen as its tests are made, whichever runner makes them."""
    import unittest

    seen: set[type] = set()

    def made(args: Any, kwargs: Any) -> None:
        for base in set(old.op_test_bases(args[0])) - seen:
            seen.add(base)
            for name in old.CHECKS:
                if inspect.isfunction(check := vars(base).get(name)):
                    setattr(base, name, _wrapper(check, functools.partial(note, name), OP_TEST))

    unittest.TestCase.__init__ = _wrapper(unittest.TestCase.__init__, made)  # type: ignore[method-assign]


def _note_check(
    paddle: Any,
    note: Callable[..., None],
    known: dict[str, list[str]],
    check: str,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> None:
    """One call, however often and in however many ways the check then runs the operator."""
    place = OP_TEST
    try:
        test, place = args[0], type(args[0]).__name__
        if (op_type := test.op_type) not in known:
            _kernels.add(str(op_type))
            return
        attributes = {**old.defaults(paddle, op_type), **old.attributes(test)}
        arrays = old.arrays(test, known[op_type], MOST_VALUES, WITHHELD)
        checked = old.checked(test, check, args[1:], kwargs)
    except Exception as error:
        _log_once({"place": place, "fault": type(error).__name__})
        return
    note(op_type, [], [], (), attributes, old=arrays, checked=checked, place=place, builds=False)


def _is_meant(function: Any, name: str, is_eager: bool) -> bool:
    """`paddle.softmax` is PyTorch's, with other defaults. In a graph, `a + b` calls a kernel."""
    if inspect.isfunction(function):
        return "compat" not in function.__module__ and (is_eager or not name.startswith("__"))
    return is_eager and inspect.ismethoddescriptor(function)


def _start_counting(paddle: Any, wanted: dict[str, Any]) -> None:
    global _kernels
    own = {name for name in wanted if wanted[name].get("own")} | {OP_TEST}
    recorded = {name.rpartition(".")[2] for name in wanted}
    kernels, core = conformance_counter.Kernels(paddle, recorded, own), paddle.framework.core
    _kernels = kernels

    def before(owner: Any, name: str, action: Callable[[Any, Any], Any]) -> None:
        if function := getattr(owner, name, None):
            setattr(owner, name, _wrapper(function, action))

    def count(name: str, args: Any, kwargs: Any) -> None:
        if paddle.in_dynamic_mode():
            kernels.add(name or str(args[0] if args else "custom"))

    # The operators that the statistics miss.
    if "_C_ops.add_n" not in wanted:
        before(paddle._C_ops, "add_n", functools.partial(count, "add_n"))
    for owner in (paddle._C_ops, core.eager):
        before(owner, "_run_custom_op", functools.partial(count, ""))

    for predictor in ("PaddleInferPredictor", "AnalysisPredictor"):
        for name in ("run", "zero_copy_run"):
            before(getattr(core, predictor, None), name, lambda *_: kernels.miss("Predictor.run"))

    # The program may use the statistics too, and then clears them.
    before(core, "clear_low_precision_op_list", lambda *_: kernels.catch_up(cleared=True))

    before(os, "_exit", lambda *_: _log_counts(ended=True))  # as a forked process ends
    atexit.register(_log_counts, ended=True)
    os.register_at_fork(after_in_child=_begin)
    _begin()


def _begin() -> None:
    """A process that logs no end after this was killed, and its last counts are lost."""
    global _process
    _process = os.urandom(8).hex()
    _kernels.forked()
    _again.clear()
    _log_counts()


def _log_counts(ended: bool = False) -> None:
    global _told
    _told, again = time.monotonic(), _again[:]
    del _again[: len(again)]
    counts = {"again": Counter(again), "ran": _kernels.take()}
    _log({"process": _process, **counts, "whole": ended and not _kernels.missed})


def _order(function: Any, stated: list[str]) -> list[str]:
    """Releases differ in their parameters. Some functions hide theirs, or have other names."""
    if not inspect.isfunction(function):
        return stated
    parameters = inspect.signature(function).parameters.values()
    order = [each.name for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD]
    spread = any(each.kind == each.VAR_POSITIONAL for each in parameters)
    return order if not spread and order[:2] == stated[:2] else stated


def _wrapper(function: Any, note: Callable[[Any, Any], Any], whole: str = "") -> Any:
    """`whole` names a function whose calls are parts of it, and are neither noted nor counted."""
    core = sys.modules["paddle"].framework.core
    set_tracer = getattr(core, "set_eval_frame", lambda tracer: None)

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        inside = getattr(_thread, "inside", False)
        try:
            if not inside:
                _thread.inside = True
                tracer = set_tracer(None)  # or to_static would try to compile the recorder
                try:
                    if whole and _kernels:
                        _kernels.enter(whole)
                    note(args, kwargs)
                finally:
                    set_tracer(tracer)
                _thread.inside = bool(whole)
            return function(*args, **kwargs)
        except BaseException as error:
            if error.__traceback__:  # so that the script's traceback is the one it would have had
                error.__traceback__ = error.__traceback__.tb_next
            raise
        finally:
            _thread.inside = inside
            if whole and _kernels and not inside:
                tracer = set_tracer(None)
                _kernels.leave(whole)
                set_tracer(tracer)

    # Warnings and to_static both look past frames of this name, as they must past this one.
    wrapper.__code__ = wrapper.__code__.replace(co_filename=_UNSEEN)
    return _signed(functools.wraps(function)(wrapper), function)


def _signed(wrapper: Any, function: Any) -> Any:
    """`OpTest` orders a function's arguments by `getfullargspec`, which looks into no wrapper."""
    with contextlib.suppress(TypeError, ValueError):  # a built-in function has no signature
        own = inspect.signature(function, follow_wrapped=False)
        if any(each.kind == each.POSITIONAL_OR_KEYWORD for each in own.parameters.values()):
            wrapper.__signature__ = own
    return wrapper


def _note(
    paddle: Any,
    tensors: tuple[type, ...],
    name: str,
    inputs: list[str],
    order: list[str],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    **more: Any,
) -> None:
    def described(value: Any, key: str = "") -> Any:
        if key == "device" or key.startswith("_"):  # they have no effect on a case
            return None
        if isinstance(value, tensors):
            if WITHHELD.fullmatch(key) and key not in inputs and not reordered:
                return {"withheld": key}
            return _tensor(paddle, value, key in inputs or reordered)
        if key == "key" and name in ("__getitem__", "__setitem__"):
            return {"subscript": [item(v) for v in (value if type(value) is tuple else [value])]}
        if key in inputs and not (value is None or isinstance(value, numbers.Real)):
            many = isinstance(value, (list, tuple)) and all(isinstance(v, tensors) for v in value)
            return [described(v, key) for v in value] if many else {"type": type(value).__name__}
        if key.endswith("dtype") and not isinstance(value, (int, type(None))):
            return getattr(value, "__name__", str(value))
        if type(value).__module__ == "numpy" and getattr(value, "size", 0) <= MOST_VALUES:
            value = value.tolist()
        if isinstance(value, (list, tuple)) and len(value) <= MOST_VALUES:
            return [described(item) for item in value]
        plain = value is None or isinstance(value, (int, float, str))
        return value if plain else {"type": type(value).__name__}

    def item(value: Any) -> Any:
        if isinstance(value, slice):
            return {"slice": [described(each) for each in (value.start, value.stop, value.step)]}
        if value is None or isinstance(value, numbers.Integral):
            return described(value)
        return "..." if value is ... else []  # indices are data

    keys = [*order, *(order[-1:] or [""]) * len(args)]  # the last takes the rest, as in `einsum`
    # As in `gather(x, 1, index)`, where no place tells data from arguments.
    reordered = any(type(v) is int and keys[k] in inputs for k, v in enumerate(args[:2]))
    line: dict[str, Any] = {"place": name}
    with contextlib.suppress(Exception):  # to_static's private names may change; keep the call
        line["place"] = conformance_places.place(paddle) or name
    try:
        line.update(
            function=name,
            builds=not paddle.in_dynamic_mode(),
            order=order,
            args=[described(value, keys[k]) for k, value in enumerate(args)],
            kwargs={key: described(value, key) for key, value in kwargs.items() if key != "name"},
        )
    except Exception as error:
        line["fault"] = type(error).__name__  # its message may quote the data
    line.update(more)
    is_new = _log_once(line)
    if _kernels and (is_new or time.monotonic() > _told + 1):
        _log_counts()


def _tensor(paddle: Any, tensor: Any, is_input: bool) -> dict[str, Any]:
    described: dict[str, Any] = {"shape": list(tensor.shape), "dtype": str(tensor.dtype)}
    # Paddle makes the tensors of a graph pass for instances of Tensor, but not for subclasses.
    eager = described["eager"] = paddle.Tensor in type(tensor).__mro__
    if is_input:
        described["grad"] = not tensor.stop_gradient and paddle.is_grad_enabled()
    elif eager and len(tensor.shape) <= 1 and sum(tensor.shape) <= MOST_VALUES:
        half = "bf" in str(tensor.dtype).lower()  # NumPy would show its bits
        described["values"] = (tensor.astype("float32") if half else tensor).numpy().tolist()
    return described


def _log_once(line: dict[str, Any]) -> bool:
    """Whether it is new. If not, it is only counted."""
    text = json.dumps(line, default=lambda value: {"type": type(value).__name__})
    if text in _marks:
        _again.append(_marks[text])
        return False
    _marks[text] = hashlib.sha256(text.encode()).hexdigest()[:16]
    _write(text)
    return True


def _log(line: dict[str, Any]) -> None:
    _write(json.dumps(line))


def _write(text: str) -> None:
    """One write, at once, to a file opened anew: that survives a kill, a fork and a closed file."""
    try:
        log = os.open(os.path.join(_folder, "calls.jsonl"), os.O_WRONLY | os.O_APPEND)
        try:
            os.write(log, f"{text}\n".encode())
        finally:
            os.close(log)
    except OSError:
        pass  # the recording is over, and this process has outlived it
