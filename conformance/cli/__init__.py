"""The `conformance` command. Each subcommand is a module, imported only when it runs."""

import contextlib
import errno
import importlib
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence

from conformance import maxima
from conformance.cli.parser import build_parser
from conformance.errors import UsageError

GIT_ABORT = 128
_STORAGE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)
_PATHS = (errno.ENAMETOOLONG, errno.EACCES)  # even asking whether a file exists raises these


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    # After `record`, the word may be the script's own.
    if "record" in words[:1] or not any(word.partition("=")[0] == "--git" for word in words):
        return _main(words)
    # `git bisect run` would take exit 2 for a bad commit, and go on.
    try:
        code = _main(words)
    except SystemExit as stop:
        code = 2 if stop.code else 0
    return GIT_ABORT if code == 2 else code


def _main(argv: Sequence[str]) -> int:
    parser = build_parser()
    args, rest = parser.parse_known_args(argv)
    args.typed = [*argv]
    if rest and args.command == "regress" and args.new is None and not rest[0].startswith("-"):
        args.new = rest.pop(0)  # it stood after an option
    if rest and (not hasattr(args, "paths") or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:  # paths may stand after options too
        args.paths = [*args.paths, *rest]
    # A stream that was closed at the start is None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        with _stops_as_interrupts():
            maxima.use(getattr(args, "max", ()))
            code = importlib.import_module(f"conformance.cli.{args.command}").main(args)
            sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return _end(130, "interrupted")
    except BrokenPipeError:
        return _end(141, "")
    except Exception as error:
        return _end(2, _told(error))  # exit 1 would read as a verdict


@contextlib.contextmanager
def _stops_as_interrupts() -> Iterator[None]:
    stops = [signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        stops.append(signal.SIGHUP)
    with contextlib.ExitStack() as stack:
        for each in stops:
            stack.callback(signal.signal, each, signal.signal(each, signal.default_int_handler))
        yield


def _told(error: Exception) -> str:
    import traceback

    from conformance.report.layout import printable

    if isinstance(error, OSError) and error.errno in _STORAGE:
        error = UsageError(f"{error.filename or 'the output'}: {error.strerror}")
    elif isinstance(error, OSError) and error.errno in _PATHS and error.filename:
        error = UsageError(f"{error.filename}: {error.strerror}")
    elif isinstance(error, FileNotFoundError) and "temporary directory" in str(error):
        error = UsageError(f"{error.strerror}; set TMPDIR to a folder that has room")
    if isinstance(error, UsageError):
        return "error: " + "\n".join(map(printable, str(error).splitlines()))
    return traceback.format_exc().rstrip()


def _end(code: int, message: str) -> int:
    """Whatever has become of the streams: Python's own last flush would change the exit code."""
    for stream, text in ((sys.stdout, ""), (sys.stderr, message and f"{message}\n")):
        try:
            stream.write(text)
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return code
