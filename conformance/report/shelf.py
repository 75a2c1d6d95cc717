"""Values on disk in the place of a list, so that a report's memory does not grow with its run."""

import contextlib
import pickle
import tempfile
import weakref
from array import array
from collections.abc import Iterator, Sequence
from typing import IO, Any, TypeVar

from conformance.errors import UsageError

T = TypeVar("T")
IN_MEMORY = 2**20  # bytes; a small report needs no file


class Shelf(Sequence[T]):
    """A list that only grows. A value that is read again is a copy."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._offsets = array("q", [0])
        self._last: tuple[int, Any] = (-1, None)
        self._reading = False
        weakref.finalize(self, _close, self._file)

    def append(self, value: T) -> None:
        try:
            if self._reading:
                self._file.seek(self._offsets[-1])
            self._offsets.append(self._offsets[-1] + self._file.write(pickle.dumps(value)))
        except OSError as error:
            raise _no_room(error) from None
        self._reading = False

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, place: Any) -> Any:
        place = range(len(self))[place]
        if isinstance(place, range):
            return Picked(self, place)
        if place != self._last[0]:
            start, self._reading = self._offsets[place], True
            try:
                self._file.seek(start)  # which writes what is still buffered
            except OSError as error:
                raise _no_room(error) from None
            self._last = place, pickle.loads(self._file.read(self._offsets[place + 1] - start))
        return self._last[1]

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))


class Picked(Sequence[T]):
    """The values at these places, each read when it is asked for."""

    def __init__(self, values: Sequence[T], places: Sequence[int]) -> None:
        self._values, self._places = values, places

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return Picked(self._values, self._places[place])
        return self._values[self._places[place]]

    def __iter__(self) -> Iterator[T]:
        return map(self._values.__getitem__, self._places)


def _no_room(error: OSError) -> UsageError:
    return UsageError(f"{tempfile.gettempdir()}: cannot hold the results: {error.strerror}")


def _close(file: IO[bytes]) -> None:
    with contextlib.suppress(OSError):  # a full disk, which has been reported
        file.close()
