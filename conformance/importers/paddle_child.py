"""The process in which Paddle reads a model, so that a file that crashes it is one error."""

import json
import os
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from conformance.arrays import Array, dtype_named
from conformance.errors import UsageError

SCRIPT = Path(__file__).parent / "children" / "paddle_reader.py"
SECONDS = 120  # to read a model and run it
_ANSWERS = (b'{"result":', b'{"error":')
# Takes a request, or None for the first answer, and the words for a failure.
Ask = Callable[[Any, str], Any]


def is_legacy(model: Path) -> bool:
    return model.suffix.lower() == ".pdmodel"


@contextmanager
def reading(model: Path, python: str) -> Iterator[Ask]:
    env = {**os.environ, "FLAGS_enable_pir_api": "0" if is_legacy(model) else "1"}
    with tempfile.TemporaryDirectory(prefix="conformance-") as folder:
        log = Path(folder, "log")
        try:
            with log.open("wb") as errors:
                child = subprocess.Popen(
                    [python, SCRIPT, model.absolute(), str(SECONDS)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    cwd=folder,
                    env=env,
                )
        except OSError as error:
            raise UsageError(f"{python}: cannot be run: {error.strerror}") from None

        def ask(request: Any, failure: str) -> Any:
            assert child.stdin and child.stdout
            if request is not None:
                with suppress(BrokenPipeError):
                    child.stdin.write(f"{json.dumps(request)}\n".encode())
                    child.stdin.flush()
            return result_in(child.stdout, f"{model}: {failure}", lambda: _death(child.wait(), log))

        try:
            yield ask
        finally:
            child.kill()
            with suppress(OSError, ValueError):
                child.communicate()


class Executor:
    """Runs small models in the format of `model`. Its process starts when it is first needed."""

    def __init__(self, model: Path, python: str) -> None:
        self._model, self._python, self._open = model, python, ExitStack()
        self._ask: Ask | None = None

    def run(self, files: Mapping[str, bytes], feeds: Mapping[str, Array]) -> list[Array] | None:
        """The model is the first file. None if Paddle refuses it or crashes."""
        half = dtype_named("bfloat16")  # which Paddle takes and gives as uint16
        with tempfile.TemporaryDirectory(prefix="conformance-") as folder:
            for name, data in files.items():
                Path(folder, name).write_bytes(data)
            arrays = Path(folder, "arrays.npz")
            np.savez(arrays, *(a.view(np.uint16) if a.dtype == half else a for a in feeds.values()))
            request = {"run": str(Path(folder, next(iter(files)))), "feeds": list(feeds)}
            try:
                if not self._ask:
                    self._ask = self._open.enter_context(reading(self._model, self._python))
                    self._ask(None, "")
                if not self._ask(request | {"arrays": str(arrays)}, ""):
                    return None
            except UsageError:
                self.close()
                return None
            with np.load(arrays, allow_pickle=False) as outputs:
                return [a.view(half) if a.dtype == np.uint16 else a for a in outputs.values()]

    def close(self) -> None:
        self._open.close()
        self._ask = None


def result_in(lines: Iterator[bytes], failure: str, death: Callable[[], str]) -> Any:
    """That of the next answer. `death` says why there is none."""
    # Paddle may have printed something while it was imported.
    line = next((each for each in lines if each.startswith(_ANSWERS)), b"")
    if not line.endswith(b"\n"):
        raise UsageError(f"{failure}: {_gist(death())}")
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        raise UsageError(f"{failure}: its answer is not valid JSON") from None
    if "error" in answer:
        raise UsageError(f"{failure}: {_gist(str(answer['error']))}")
    return answer["result"]


def _death(code: int, log: Path) -> str:
    if code == -signal.SIGALRM:
        return f"it was stopped after {SECONDS} seconds"
    if code < 0:
        names = {each.value: each.name for each in signal.Signals}
        return f"Paddle was killed by {names.get(-code, f'signal {-code}')}"
    last = (log.read_text(errors="replace").strip().splitlines() or [f"exit {code}"])[-1]
    if "No module named" in last:
        return f"{last}; `pip install 'opconform[paddle]'`, or name an interpreter with --python"
    return last


def _gist(error: str) -> str:
    """Paddle puts the Python stack of a saved operator before its message."""
    lines = [line.strip() for line in error.splitlines() if line.strip()]
    told = [line for line in lines if "Error: " in line]
    return (told[-1:] or lines or ["it gives no reason"])[0][:400]
