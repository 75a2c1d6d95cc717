"""Running a script with the recorder in it, and reading what that logs."""

import hashlib
import json
import os
import signal
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from conformance.arrays import flattened, slot_of
from conformance.errors import UsageError
from conformance.importers.binding import bind, functions, input_words
from conformance.importers.collection import CaseCollection, Entry
from conformance.importers.found import (
    Found,
    Inexpressible,
    LeftOut,
    Operand,
    check_statable,
    expressible,
)
from conformance.importers.paddle_kernels import (
    KERNELS,
    bind_kernel,
    bind_old,
    family,
    old_operators,
)
from conformance.importers.paddle_nodes import data_slots
from conformance.importers.paddle_types import dtype_of, is_shape, static
from conformance.ops.registry import Operators

HOOK = Path(__file__).parent / "hook"
_PASSED_ON = ("SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2")
_LOG_LOST = b'{"place": "the log", "fault": "its file was removed, so later calls are missing"}'
_DIRECT, _IN_GRAPH = "_C_ops.", "pd_op."  # before the name of a kernel
_DAMAGED = "a line of its log is damaged"
_SYMBOLIC = "a static graph learns that only when it runs; import the saved model"


class Recording:
    """A folder that the recorder reads its orders from and appends its calls to."""

    def __init__(self, folder: Path, operators: Operators, scale_down: bool) -> None:
        self._folder, self._log = folder, folder / "calls.jsonl"
        self._functions = functions(operators)
        self._old = old_operators(operators)
        self._fresh = partial(CaseCollection, operators, scale_down)
        self._lines: dict[str, Any] = {}  # the distinct calls, by their marks
        self._became: dict[str, Entry | LeftOut] = {}
        self._made: Counter[str] = Counter()  # how often each was
        self._ran: Counter[str] = Counter()  # all other kernels
        self._running: set[str] = set()  # processes that may have made more calls than they told
        self._checked: dict[
            str, set[str]
        ] = {}  # a test's inputs whose gradients any check asks for
        self._offset, self._backward = 0, False
        self._outdated = False  # whether a call that became a case has since got gradients
        self.collection = self._fresh()
        orders: dict[str, Any] = {
            _DIRECT + name: {"inputs": data_slots(name, operators), "order": order}
            for name, order in KERNELS.items()
        }
        for name, each in self._functions.items():
            op = operators[each.op]
            orders[name] = {"inputs": input_words(each, op), "order": each.order, "own": op.source}
        (folder / "functions.json").write_text(json.dumps({"functions": orders, "old": self._old}))
        self._log.touch()

    def run(self, command: Sequence[str], meanwhile: Callable[[], None]) -> int:
        """The exit code, or minus the signal. The script has our streams and our other files."""
        path = os.pathsep.join(filter(None, [str(HOOK), os.environ.get("PYTHONPATH")]))
        env = {**os.environ, "PYTHONPATH": path, "CONFORMANCE_RECORDING": str(self._folder)}
        try:
            child = subprocess.Popen(command, env=env, close_fds=False)
        except OSError as error:
            raise UsageError(f"{command[0]}: cannot be run: {error.strerror}") from None
        with _signals_passed_to(child):
            while True:
                with suppress(subprocess.TimeoutExpired):
                    return child.wait(timeout=1)
                meanwhile()

    def catch_up(self) -> bool:
        """Take in what was logged since the last time, and say whether there was any."""
        try:
            with self._log.open("rb") as log:
                log.seek(self._offset)
                *whole, _ = log.read().split(b"\n")
            self._offset += sum(len(text) + 1 for text in whole)
        except FileNotFoundError:  # temporary files were cleared during a long run
            whole = [_LOG_LOST] * (_mark(_LOG_LOST) not in self._lines)
        for text in whole:
            self._take(text)
        if self._outdated:
            self.collection, self._became, self._outdated = self._fresh(), {}, False
        for mark, line in islice(self._lines.items(), len(self._became), None):
            self._became[mark] = self.collection.add(line["place"], partial(self._found, line))
        self._count()
        return bool(whole)

    def _take(self, text: bytes) -> None:
        line = _parsed(text)
        if "backward" in line:
            self._outdated |= not self._backward
            self._backward = True
        elif "process" in line:
            self._made.update(line["again"])
            self._ran.update(line["ran"])
            (self._running.discard if line["whole"] else self._running.add)(line["process"])
        else:
            self._lines.setdefault(_mark(text), line)
            self._made[_mark(text)] += 1
            if "checked" in line:  # the checks of one class become one case
                call, asked = _without_checked(line), set(line["checked"])
                self._outdated |= not asked <= self._checked.get(call, asked)
                self._checked.setdefault(call, set()).update(asked)

    def _count(self) -> None:
        """A call that only builds a node stands for one run of a node of its kind, if any ran."""
        ran = self._ran.copy()
        nodes = [name for name in ran if name.startswith(_IN_GRAPH)]
        for each in self._became.values():
            each.count = 0
        for mark, line in self._lines.items():
            if not line.get("builds"):
                self._became[mark].count += self._made[mark]
                continue
            function = self._functions.get(line["function"])
            kind = family(function.op if function else line["function"].removeprefix(_DIRECT))
            alike = (name for name in nodes if family(name.removeprefix(_IN_GRAPH)) == kind)
            if node := next((name for name in alike if ran[name]), None):
                ran[node] -= 1
                self._became[mark].count += 1
        self.collection.others = Counter()
        for name, count in sorted((+ran).items()):
            self.collection.others[name.removeprefix(_IN_GRAPH)] += count
        lost = any("fault" in line for line in self._lines.values())
        self.collection.at_least = lost or bool(self._running)

    def _found(self, line: dict[str, Any]) -> Found:
        if "fault" in line:
            raise Inexpressible(f"the recorder failed: {line['fault']}")
        check_statable("an argument", [line["args"], line["kwargs"], line.get("old")])
        found = self._old_call(line) if "old" in line else self._call(line)
        op = self.collection.operators[found.op]
        operands = flattened(found.arguments).items()
        trained = {slot_of(name) for name, each in operands if getattr(each, "grad", False)}
        grad = [name for name, slot in op.inputs.items() if name in trained and slot.differentiable]
        has_gradients = op.gradient and (self._backward or "checked" in line)
        return replace(found, grad=grad) if has_gradients else found

    def _call(self, line: dict[str, Any]) -> Found:
        name, kernel = line["function"], line["function"].removeprefix(_DIRECT)
        known = name in self._functions or kernel in KERNELS
        expressible(known, f"the recorder failed: {_DAMAGED}")
        args = _decoded(line["args"])
        kwargs = {key: _decoded(value) for key, value in line["kwargs"].items()}
        if function := self._functions.get(name):
            order = tuple(line["order"]) or function.order
            return bind(replace(function, order=order), args, kwargs)
        return bind_kernel(kernel, args, kwargs)

    def _old_call(self, line: dict[str, Any]) -> Found:
        """Of `_legacy_C_ops`, or a test's check, which has its arrays under `old`."""
        expressible(line["function"] in self._old, f"the recorder failed: {_DAMAGED}")
        checked = self._checked.get(_without_checked(line), ())
        fields = {key: _decoded(value) for key, value in (line["kwargs"] | line["old"]).items()}
        fields |= {slot: _trained(fields[slot]) for slot in checked if slot in fields}
        return bind_old(line["function"], fields, self.collection.operators)


def _without_checked(line: dict[str, Any]) -> str:
    return repr([line[key] for key in ("place", "function", "kwargs", "old")])


def _trained(value: Any) -> Any:
    if isinstance(value, list):
        return [_trained(each) for each in value]
    return replace(value, grad=True) if isinstance(value, Operand) else value


def _mark(text: bytes) -> str:
    """How the recorder refers to a line that it has logged."""
    return hashlib.sha256(text).hexdigest()[:16]


def _parsed(text: bytes) -> Any:
    """Any process of the program may have been killed in the middle of a line."""
    with suppress(ValueError, RecursionError):
        match line := json.loads(text):
            case {"backward": True}:
                return {"backward": True}
            case {"process": str(name), "again": dict(again), "ran": dict(ran), "whole": whole}:
                counts = [*again.values(), *ran.values()]
                if all(type(count) is int and 0 <= count < 2**48 for count in counts):
                    return {"process": name, "again": again, "ran": ran, "whole": whole}
            case {"place": str(place), "fault": fault}:
                return {"place": place, "fault": fault}
            case {
                "place": str(),
                "function": str(),
                "order": list(order),
                "args": list(),
                "kwargs": dict(),
            } if _are_names(order) and _is_sound_check(line):
                return {key: line[key] for key in line.keys() - {"backward", "process"}}
    return {"place": "the log", "fault": _DAMAGED}


def _are_names(names: object) -> bool:
    return isinstance(names, list) and all(isinstance(name, str) for name in names)


def _is_sound_check(line: dict[str, Any]) -> bool:
    arrays = line.get("old", None if "checked" in line else {})
    return isinstance(arrays, dict) and _are_names(line.get("checked", []))


def _decoded(value: Any) -> Any:
    match value:
        case list():
            return [_decoded(item) for item in value]
        case {"subscript": list(items)}:
            return tuple(... if item == "..." else _decoded(item) for item in items)
        case {"slice": [_, _, _] as parts}:
            return slice(*_decoded(parts))
        case {"withheld": name}:
            raise Inexpressible(f"{name} is a tensor, and may be taken from the data")
        case {"type": name}:
            raise Inexpressible(f"a case cannot hold this argument of type {name}")
        case {"shape": lengths, "dtype": str(dtype), "eager": eager} if is_shape(lengths):
            unknown = "it is large enough to be data" if eager else _SYMBOLIC
            values, grad = value.get("values"), value.get("grad", False)
            return Operand(static(lengths), dtype_of(dtype), values, grad=grad, unknown=unknown)
        case dict():
            raise Inexpressible(f"the recorder failed: {_DAMAGED}")
    return value


@contextmanager
def _signals_passed_to(child: "subprocess.Popen[bytes]") -> Iterator[None]:
    def pass_on(number: int, frame: object) -> None:
        from_keyboard = number in (signal.SIGINT, signal.SIGQUIT) and _in_foreground()
        if not from_keyboard:  # which the script gets by itself
            child.send_signal(number)

    before = {name: signal.signal(getattr(signal, name), pass_on) for name in _PASSED_ON}
    try:
        yield
    finally:
        for name, handler in before.items():
            signal.signal(getattr(signal, name), handler)


def _in_foreground() -> bool:
    for stream in (0, 1, 2):
        with suppress(OSError):
            return os.tcgetpgrp(stream) == os.getpgrp()
    return False
