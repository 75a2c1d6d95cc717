"""Frames between the client and the host, which take turns, so that no full buffer stalls both.

Over a network, each end beats while it waits, and gives the other up after a silence.
"""

from __future__ import annotations

import contextlib
import json
import os
import select
import socket
import struct
import time
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable

CHUNK = 1 << 20  # the most that the host holds of what it relays

# To the host. It answers START and FEED with DATA and then a NOTE, and the questions with a NOTE.
SETUP, START, FEED, RETIRE, ASK_BFLOAT16, ASK_MEMORY, STRETCH = range(1, 8)
DATA, NOTE = 8, 9
_BEAT = b"\0"
_HEAD = struct.Struct("<BQ")
_BEATS_PER_SILENCE = 8


class Lost(Exception):
    """The other end has gone."""


class Silent(Lost):
    """It has said nothing for too long."""


def channel() -> tuple[int, int]:
    """A socket pair, since large pipes come out of a small allowance for each user."""
    ends = socket.socketpair()
    for end in ends:
        end.setblocking(True)
        with contextlib.suppress(OSError):
            end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, CHUNK)
    return ends[0].detach(), ends[1].detach()


class Link:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self.incoming, self.outgoing = incoming, outgoing
        os.set_blocking(incoming, False)
        os.set_blocking(outgoing, False)
        self.patience: float | None = None  # the longest silence, in seconds
        self._pulse: float | None = None  # seconds between beats
        self._held = bytearray()
        self._heard = self._beaten = time.monotonic()

    def beat_within(self, patience: float) -> None:
        """Keep the other end, which has that patience, from giving this one up."""
        self._pulse = patience / _BEATS_PER_SILENCE

    def send(self, kind: int, data: bytes | memoryview = b"") -> None:
        self.write(_HEAD.pack(kind, len(data)) + data)

    def send_json(self, kind: int, value: Any) -> None:
        self.send(kind, json.dumps(value).encode())

    def send_long(self, kind: int, data: bytes, more: Iterable[memoryview], size: int) -> None:
        """`size` is that of `more`."""
        self.write(_HEAD.pack(kind, len(data) + size) + data)
        for piece in more:
            self.write(piece)

    def write(self, data: bytes | memoryview) -> None:
        rest = memoryview(data)
        while rest:
            self._heard = time.monotonic()
            try:
                rest = rest[os.write(self.outgoing, rest) :]
            except BlockingIOError:
                while not self._wait(writing=True):
                    pass
            except OSError:
                raise Lost from None

    def next(self) -> tuple[int, int]:
        """The kind and size of the next frame, whose content must then be read."""
        while True:
            while self._held.startswith(_BEAT):
                del self._held[0]
            if len(self._held) >= _HEAD.size:
                kind, size = _HEAD.unpack_from(self._held)
                del self._held[: _HEAD.size]
                self._heard = time.monotonic()
                return kind, size
            self._fill()

    def skip_past(self, mark: bytes) -> None:
        while mark not in self._held:
            del self._held[: -len(mark)]
            self._fill()
        del self._held[: self._held.index(mark) + len(mark)]

    def read(self, size: int) -> bytearray:
        data = bytearray(size)
        self.read_all(memoryview(data))
        return data

    def read_all(self, view: memoryview) -> None:
        while view:
            view = view[self.readinto(view) :]
        self._heard = time.monotonic()

    def readinto(self, view: memoryview) -> int:
        if not self._held:
            with contextlib.suppress(OSError):
                if count := os.readv(self.incoming, [view]):
                    self.beat()
                    return count
            self._fill()
        count = min(len(view), len(self._held))
        view[:count] = self._held[:count]
        del self._held[:count]
        return count

    def _fill(self) -> None:
        self._heard, before = time.monotonic(), len(self._held)
        while len(self._held) == before:
            self.beat()
            self._wait(writing=False)

    def _wait(self, writing: bool) -> bool:
        """Whether there is room to write."""
        poll = select.poll()
        poll.register(self.incoming, select.POLLIN)
        if writing:
            poll.register(self.outgoing, select.POLLOUT)
        seconds = self._pulse or self.patience
        ready = dict(poll.poll(seconds and 1000 * seconds))
        if self.outgoing in ready:
            return True
        self.listen(self.incoming in ready)
        return False

    def listen(self, readable: bool) -> None:
        """Take in what has come, or see whether the silence has been too long."""
        if not readable:
            if self.patience and time.monotonic() - self._heard > self.patience:
                raise Silent(f"it was silent for {self.patience:g} s")
            return
        try:
            data = os.read(self.incoming, 1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            raise Lost
        self._held += data
        self._heard = time.monotonic()

    def beat(self) -> None:
        """Only between frames."""
        if self._pulse and time.monotonic() - self._beaten >= self._pulse:
            self._beaten = time.monotonic()
            with contextlib.suppress(OSError):
                os.write(self.outgoing, _BEAT)
