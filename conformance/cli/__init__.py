"""The `conformance` command. Each subcommand is a module, imported only when it runs."""

import importlib
import os
import signal
import sys
from collections.abc import Sequence

from conformance.cli.parser import build_parser
from conformance.errors import UsageError

GIT_ABORT = 128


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
    if rest and (not hasattr(args, "paths") or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:  # paths may stand after options too
        args.paths = [*args.paths, *rest]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        code = importlib.import_module(f"conformance.cli.{args.command}").main(args)
        sys.stdout.flush()
        return code
    except UsageError as error:
        from conformance.report.terminal import printable

        lines = map(printable, str(error).splitlines())
        print("error:", "\n".join(lines), file=sys.stderr)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception:
        import traceback

        traceback.print_exc()  # exit 1 would read as a verdict
    return 2
