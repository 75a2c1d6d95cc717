"""Running a script with the recorder in it, and reading what that logs."""

import json
import os
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from conformance.errors import UsageError
from conformance.importers.binding import bind, functions
from conformance.importers.found import Found, Inexpressible, Operand, check_statable, expressible
from conformance.importers.harvest import Harvest
from conformance.importers.paddle_types import dtype_of, is_shape, static
from conformance.ops.registry import Operators

HOOK = Path(__file__).parent / "hook"
_PASSED_ON = ("SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2")
_LOG_LOST = b'{"place": "the log", "fault": "its file was removed, so later calls are missing"}'
_DAMAGED = "a line of its log is damaged"
_SYMBOLIC = "a static graph learns that only when it runs; import the saved model"


class Recording:
    """A folder that the recorder reads its orders from and appends its calls to."""

    def __init__(self, folder: Path, operators: Operators, scale_down: bool) -> None:
        self._folder, self._log = folder, folder / "calls.jsonl"
        self._functions = functions(operators)
        self._fresh = partial(Harvest, operators, scale_down)
        self._lines: dict[bytes, Any] = {}
        self._offset, self._backward = 0, False
        self.harvest = self._fresh()
        inputs = {name: list(operators[each.op].inputs) for name, each in self._functions.items()}
        (folder / "functions.json").write_text(json.dumps(inputs))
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
            whole = [_LOG_LOST]
        new = {text: _parsed(text) for text in whole if text not in self._lines}
        self._lines |= new
        if not self._backward and any("backward" in line for line in new.values()):
            # Only now is it known that the calls so far have gradients.
            self._backward, self.harvest, new = True, self._fresh(), self._lines
        for line in new.values():
            if "place" in line:
                self.harvest.add(line["place"], partial(self._found, line))
        return bool(new)

    def _found(self, line: dict[str, Any]) -> Found:
        if "fault" in line:
            raise Inexpressible(f"the recorder failed: {line['fault']}")
        expressible(line["function"] in self._functions, f"the recorder failed: {_DAMAGED}")
        check_statable("an argument", [line["args"], line["kwargs"]])
        function = self._functions[line["function"]]
        function = replace(function, order=tuple(line["order"]) or function.order)
        kwargs = {key: _decoded(value) for key, value in line["kwargs"].items()}
        found = bind(function, _decoded(line["args"]), kwargs)
        op = self.harvest.operators[function.op]
        grad = [name for name in op.inputs if getattr(found.arguments.get(name), "grad", False)]
        return replace(found, grad=grad) if self._backward and op.gradient else found


def _parsed(text: bytes) -> Any:
    """Any process of the program may have been killed in the middle of a line."""
    with suppress(ValueError, RecursionError):
        match line := json.loads(text):
            case {"backward": True}:
                return {"backward": True}
            case {"place": str(), "fault": _}:
                return line
            case {
                "place": str(),
                "function": str(),
                "order": list(order),
                "args": list(),
                "kwargs": dict(),
            } if all(isinstance(name, str) for name in order):
                return line
    return {"place": "the log", "fault": _DAMAGED}


def _decoded(value: Any) -> Any:
    match value:
        case list():
            return [_decoded(item) for item in value]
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
