"""The options that the command and the pytest plugin share."""

import argparse
from typing import Any

Flags = dict[str, dict[str, Any]]


def positive(text: str) -> float:
    try:
        if 0 < float(text) < 1e9:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive integer")
    return int(text)


def _many(dest: str, metavar: str, text: str) -> dict[str, Any]:
    return {"dest": dest, "metavar": metavar, "action": "append", "default": [], "help": text}


MAXIMA: Flags = {
    "--max": _many(
        "max",
        "NAME=N",
        "lift a limit to N, such as 5e6 or 128M (K, M and G are powers of 1024): file-size "
        "(bytes of a text file, or of one line of a run file), nesting (levels of lists and "
        "mappings), aliases (values that YAML aliases add), points (of one matrix), elements (of "
        "one shape), sections (of one split)",
    ),
}
# Wherever cases are read or made.
OPERATORS: Flags = {
    "--operator": _many("operators", "FILE", "a Python file that defines operators of your own"),
    **MAXIMA,
}
INPUTS: Flags = {
    "--input": _many("inputs", "[NAME=]FILE", "a model's input as an .npy, or all as an .npz"),
    "--shape": _many("shapes", "[NAME=]N,N,...", "the shape of a model's input, for seeded data"),
}
SELECT: Flags = {
    "--where": _many(
        "where",
        "KEY=VALUE",
        "cases with this value of a parameter, defaults included, or of op, dtype, rank, via, "
        "grad, fill, strided, saved_as.opset or saved_as.format; repeat a key for alternatives",
    ),
    "--tag": _many("tags", "TAG", "cases with any tag given, such as smoke or heavy"),
    "--id": _many("ids", "ID", "the case with this id, or all the points of OP/NAME"),
    "--kernel": _many(
        "kernels", "NAME|FILE", "cases that reach any kernel given, or a source file's"
    ),
    "--shard": {
        "dest": "shard",
        "metavar": "I/N",
        "help": "part I of N, from 1, by a hash of the id",
    },
}
BACKENDS: Flags = {
    "--backend": _many(
        "backends",
        "BACKEND",
        "[LABEL=]NAME, NAME@VERSION, NAME@PYTHON or an adapter's path (default: paddle)",
    ),
    "--option": _many("options", "LABEL.KEY=VALUE", "a backend's device, precision, rtol, ..."),
    "--known": _many("known", "FILE", "a ledger, added to the backend's own"),
    "--timeout": {
        "dest": "timeout",
        "metavar": "SECONDS",
        "type": positive,
        "help": "for a call and its repeat, and as much again per 2^27 elements (default: 60)",
    },
}
SHOW_KNOWN = "--show-known"
SHOWING: Flags = {
    SHOW_KNOWN: {
        "dest": "show_known",
        "action": "store_true",
        "help": "print every operator, known divergence, limit and reason for not judging",
    },
}
GATE: Flags = {
    "--strict": {
        "dest": "strict",
        "action": "store_true",
        "help": "fail on stale entries of your ledgers, and on workers killed from outside",
    },
    "--require": _many(
        "require",
        "TEXT",
        "fail if a case that this -k text selects, or its gradient, is unsupported or skipped, "
        "or has a node that was not judged",
    ),
    "--max-failures": {
        "dest": "max_failures",
        "metavar": "N",
        "type": count,
        "help": "stop after N failures, with exit 1; known divergences do not count",
    },
    "--thorough": {
        "dest": "thorough",
        "action": "store_true",
        "help": "seek every failure's cause in full, and go on through any crashes and hangs",
    },
    "--out": {"dest": "out", "metavar": "RUN", "help": "write the run file"},
    **SHOWING,
}
