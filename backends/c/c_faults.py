"""Running native code so that a touch of a guard page is an exception, and not a crash.

A signal handler cannot unwind C, so the code runs on a thread of its own. The handler reports the
address and never returns, and the caller's thread raises.
"""

import contextlib
import ctypes
import os
import queue
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from c_memory import Buffer, make_readable

_SA_SIGINFO = 4
SECONDS_AFTER_A_READ = 1.0


class MemoryFault(OSError):
    """An OSError, so that the worker is replaced: its kernel may be stopped halfway."""

    def __init__(self, buffer: Buffer, address: int, wrote: bool) -> None:
        inside = buffer.holds(address)
        verb = "wrote to" if inside else "wrote" if wrote else "read"
        super().__init__(f"{verb} {buffer.place(address)}")
        self.failure_kind = "changed-input" if inside else "overrun"


# Linux's layouts of siginfo_t and struct sigaction.
class _Info(ctypes.Structure):
    _fields_ = (("numbers", ctypes.c_int * 3), ("address", ctypes.c_size_t))


_Handler = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.POINTER(_Info), ctypes.c_void_p)


class _Action(ctypes.Structure):
    _fields_ = (
        ("handler", _Handler),
        ("mask", ctypes.c_char * 128),
        ("flags", ctypes.c_int),
        ("restorer", ctypes.c_void_p),
    )


_libc = ctypes.CDLL(None)


class _Thread:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], Any]] = queue.SimpleQueue()
        self._events: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        self._buffers: Sequence[Buffer] = ()
        self._culprits: list[int] = []  # the threads that have faulted, in order
        self._ours, self._usual = _Action(_Handler(self._on_fault), flags=_SA_SIGINFO), _Action()
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            try:
                self._events.put(("returned", job()))
            except Exception as error:
                self._events.put(("raised", error))

    def _on_fault(self, number: int, info: Any, context: Any) -> None:
        address, thread = info.contents.address, threading.get_ident()
        if not self._culprits and not any(each.surrounds(address) for each in self._buffers):
            _libc.sigaction(number, ctypes.byref(self._usual), None)
            signal.pthread_kill(thread, number)
            return
        self._culprits.append(thread)
        if thread == self._culprits[0]:
            self._events.put(("fault", address))
            if self._culprits.count(thread) == 1:
                # Let the instruction try again on a readable page: only a write faults twice.
                make_readable(address)
                return
        threading.Event().wait()

    @contextlib.contextmanager
    def _watching(self, buffers: Sequence[Buffer]) -> Iterator[None]:
        self._buffers = buffers
        _libc.sigaction(signal.SIGSEGV, ctypes.byref(self._ours), ctypes.byref(self._usual))
        yield
        # Not after a fault: the kernel's other threads may yet follow it into the guard.
        _libc.sigaction(signal.SIGSEGV, ctypes.byref(self._usual), None)

    def run(self, job: Callable[[], Any], buffers: Sequence[Buffer]) -> Any:
        with self._watching(buffers) if buffers else contextlib.nullcontext():
            self._jobs.put(job)
            event, value = self._events.get()
            if event == "fault":
                _thread.cache_clear()
                buffer = next(each for each in buffers if each.surrounds(value))
                raise MemoryFault(buffer, value, self._faults_again(value))
        if event == "raised":
            raise value
        return value

    def _faults_again(self, address: int) -> bool:
        try:
            return self._events.get(timeout=SECONDS_AFTER_A_READ) == ("fault", address)
        except queue.Empty:
            return False


@cache
def _thread(process: int) -> _Thread:
    """One for each process, since a thread does not survive a fork."""
    return _Thread()


def run_native(job: Callable[[], Any], buffers: Sequence[Buffer] = ()) -> Any:
    """What `job` returns. Raises MemoryFault if it touches what `buffers` forbid."""
    return _thread(os.getpid()).run(job, buffers)
