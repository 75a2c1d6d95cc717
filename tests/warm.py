"""`python -m conformance` in a fork of an interpreter that has already imported the command.

The imports are most of what a short command costs. A fork has its own folder, environment, streams
and exit status, and shares nothing with the test's process or with another command.
"""

import atexit
import contextlib
import gc
import importlib
import itertools
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache

TIMEOUT = 600
IMPORTED = ("run", "list", "accept", "explain", "diff", "regress", "report", "export", "search")
# Variables that start so may be read as the interpreter starts, or by the imports.
READ_EARLY = ("PYTHON", "LANG", "LC_", "LD_", "NPY_", "OMP_", "OPENBLAS_", "CONFORMANCE_REFERENCE")
VARIABLES = dict(os.environ)
# Two interpreters take turns, so that an output that depends on the hash seed differs on a rerun.
TURNS = itertools.cycle(range(2))


def suits(folder):
    """Whether a fresh interpreter in that folder would import the same, in the same way."""
    changed = {name for name, _ in VARIABLES.items() ^ os.environ.items()}
    shadows = any(path.stem in sys.modules for path in folder.iterdir())
    return not shadows and not any(name.startswith(READ_EARLY) for name in changed)


def run(folder, args):
    """As `subprocess.run`, with the output captured as text."""
    server = _server(next(TURNS))
    request = {"folder": str(folder), "args": args, "variables": dict(os.environ)}
    readers, writers = zip(os.pipe(), os.pipe(), strict=True)
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            socket.send_fds(server, [b"."], [theirs.fileno(), *writers])
        for each in writers:
            os.close(each)
        ours.sendall(json.dumps(request).encode())
        ours.shutdown(socket.SHUT_WR)
        with ThreadPoolExecutor() as pool:
            stdout, stderr = pool.map(_read, readers)
        return subprocess.CompletedProcess(args, int(ours.recv(16)), stdout, stderr)


def _read(descriptor):
    with open(descriptor) as stream:
        return stream.read()


@cache
def _server(turn):
    ours, theirs = socket.socketpair()
    with theirs:
        # Python sets its streams up by their kind, and those of a fork are pipes.
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([sys.executable, __file__], stdin=theirs, env=VARIABLES, **pipes)
    atexit.register(process.communicate)
    atexit.register(ours.close)
    return ours


def _serve():
    """Returns only in a fork, with the descriptors of one request."""
    with socket.socket(fileno=os.dup(0)) as requests:
        while descriptors := socket.recv_fds(requests, 1, 3)[1]:
            if not os.fork():
                _fork_and_report(*descriptors)
                return descriptors
            for each in descriptors:
                os.close(each)
            _reap(os.WNOHANG)
    _reap(0)
    sys.exit()


def _reap(options):
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def _fork_and_report(reply, *streams):
    """Returns in the fork. This process stays behind, to send its exit status."""
    if child := os.fork():
        for each in streams:
            os.close(each)
        try:
            os.write(reply, b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        finally:
            os._exit(0)


def _main():
    del sys.path[0]
    for name in IMPORTED:
        importlib.import_module(f"conformance.cli.{name}")
    importlib.import_module("conformance.ops.registry").shipped_operators()
    gc.freeze()
    source, *streams = _serve()
    request = json.loads(_read(source))
    for number, each in enumerate([os.open(os.devnull, os.O_RDONLY), *streams]):
        os.dup2(each, number)
        os.close(each)
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["variables"])
    sys.path.insert(0, os.getcwd())
    sys.argv[1:] = request["args"]
    signal.alarm(TIMEOUT)
    runpy.run_module("conformance", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _main()
