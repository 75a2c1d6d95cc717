"""Files that commands write: beside their target first, so an earlier one is never damaged."""

import contextlib
import errno
import fcntl
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from conformance.errors import UsageError

_NAME = 60  # characters of the target's name, so that a suffix fits after any


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's error into one that names the target."""
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None


def is_stream(path: Path) -> bool:
    """A device or a pipe. /dev/stdout may lead to a file, which is not ours to replace."""
    special = not path.is_file() or str(path.parent) in ("/dev", "/dev/fd", "/proc/self/fd")
    return path.exists() and special and not path.is_dir()


def make_folder(path: Path) -> None:
    """The one that is to hold this file."""
    with writing(path), contextlib.suppress(FileExistsError):  # `check` says that better
        Path(os.path.realpath(path)).parent.mkdir(parents=True, exist_ok=True)


def check(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Before the work, so that none is lost to a wrong path, and no input to a slip."""
    with writing(path):
        for each in inputs:
            same = each.exists() and path.exists() and path.samefile(each)
            if same or os.path.realpath(each) == os.path.realpath(path):
                raise UsageError(f"{path}: this command also uses that file; choose another name")
        if path.is_fifo() or (is_stream(path) and path.is_file()):
            return  # a reader would take the probe's end for the output's
        with Partial(path) as probe:
            probe.write("\n" * bool(probe.path))  # /dev/full refuses even nothing


def write(path: Path, text: str) -> None:
    """Whole or not at all."""
    with Partial(path) as partial:
        partial.write(text)
        partial.commit()


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """For reading a file and then replacing it. The folder holds the lock, since that stays."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # a file system without locks
            folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
            stack.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield


class Partial:
    """What is to become the target. A stream is written directly, and then `path` is None."""

    def __init__(self, target: Path) -> None:
        self.target, self._real = target, Path(os.path.realpath(target))
        self.path: Path | None = None
        with writing(target):
            with contextlib.suppress(FileNotFoundError):
                target.stat()  # `exists` hides a link that leads to itself
            if target.is_dir():
                raise UsageError(f"{target}: is a folder; name a file")
            if target.exists() and not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            if is_stream(target):
                self._file = open(os.dup(1) if _is_stdout(target) else target, "ab", 0)  # noqa: SIM115
                return
            # Not the process id, which runs in two containers may share.
            name = f"{self._real.name[:_NAME]}.{os.urandom(4).hex()}.partial"
            self.path = self._real.with_name(name)
            self._file = self.path.open("xb", 0)

    def write(self, text: str) -> None:
        data = memoryview(text.encode(errors="backslashreplace"))
        with writing(self.target):
            while data := data[self._file.write(data) :]:
                pass

    def claim(self) -> None:
        """Appear under the target's name already, if that is free."""
        if self.path:
            with contextlib.suppress(OSError):
                os.link(self.path, self._real)

    def withdraw(self) -> None:
        """Discard it, with the name that it claimed."""
        with contextlib.suppress(OSError):
            if self.path and self.path.samefile(self._real):
                self._real.unlink()
        self.discard()

    def commit(self) -> None:
        with writing(self.target):
            if self.path:
                os.fsync(self._file.fileno())  # some file systems only now find that they are full
                with contextlib.suppress(OSError):
                    shutil.copymode(self._real, self.path)
                self.path.replace(self._real)
        self.discard()  # a rename onto another name of the same file leaves both

    def leave(self) -> Path:
        """Stop, keep what is written, and say where. It replaces no other file."""
        self._file.close()
        with contextlib.suppress(OSError):
            if self.path and not self._real.exists():
                self.path.rename(self._real)
                self.path = None
            elif self.path and self.path.samefile(self._real):
                self.discard()
        return self.path or self.target

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._file.close()
        if self.path:
            self.path.unlink(missing_ok=True)
            self.path = None

    def __enter__(self) -> "Partial":
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()


def _is_stdout(path: Path) -> bool:
    """If it is a file, a second opening would write over the first."""
    with contextlib.suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(1))
    return False
