"""Driving the product as a user does, and judging in-process where that is quicker."""

import json
import subprocess
import sys
import textwrap
import time
from functools import cache
from pathlib import Path

import numpy as np
import warm

from conformance.judge.checks import examine
from conformance.ops.registry import load_operators
from conformance.runner.prepared_case import PreparedCase
from conformance.suite import files
from conformance.suite.cases import from_draft
from conformance.suite.select import Selection, select
from conformance.values import Outcome

ROOT = Path(__file__).parents[1]
OPERATORS = load_operators()


class Project:
    """A user's folder."""

    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return file

    def python(self, *args, exits=None, **options):
        command = [sys.executable, *map(str, args)]
        done = subprocess.run(
            command, cwd=self.path, capture_output=True, text=True, timeout=600, **options
        )
        return _checked(done, exits)

    def conformance(self, *args, exits):
        if warm.suits(self.path):
            done = _checked(warm.run(self.path, list(map(str, args))), exits)
        else:
            done = self.python("-m", "conformance", *args, exits=exits)
        assert "Traceback" not in done.output, done.output
        return done

    def pytest(self, *args, exits):
        unused = ("-p", "no:hypothesispytest", "-p", "no:anyio")  # they are slow to start
        return self.python("-m", "pytest", *unused, *args, exits=exits)

    def run(self, *args, exits):
        """`conformance run`; the result also has each case's line of the run file, by name."""
        done = self.conformance("run", *args, "--out", "run.jsonl", exits=exits)
        done.cases = {
            line["case"].split("/", 1)[1]: line for line in self.lines() if "case" in line
        }
        done.verdicts = {name: line["kind"] or line["verdict"] for name, line in done.cases.items()}
        return done

    def lines(self, name="run.jsonl"):
        return [json.loads(line) for line in (self.path / name).read_text().splitlines()]


def _checked(done, exits):
    done.output = done.stdout + done.stderr
    done.words = " ".join(done.output.split())
    assert exits is None or done.returncode == exits, done.output
    return done


@cache
def shipped_cases():
    """All of them, the heavy ones too. They take seconds to read, so the tests share them."""
    return tuple(files.load(files.find(["shipped:"]), OPERATORS))


@cache
def gate():
    """The default gate's cases."""
    return tuple(select(shipped_cases(), Selection(), OPERATORS))


def prepare(op="interpolate", **draft):
    return PreparedCase(from_draft({"op": op, **draft}, OPERATORS), OPERATORS[op])


def reference(op="interpolate", **draft):
    return next(iter(prepare(op, **draft).expected.answers.values())).value


def literal(array):
    array = np.asarray(array)
    return {"shape": list(array.shape), "values": array.ravel().tolist()}


def fault(case, value):
    """The kind of failure that returning `value` is, or None."""
    failures = examine(case.forward, case.expected, Outcome("returned", value)).failures
    return failures[0].kind if failures else None


# A small honest kernel, for tests to plant bugs in: `linear` on NCW, by size.
LINEAR = """
import numpy as np

def linear(x, m, shift=0.5):
    n = x.shape[-1]
    c = np.clip((np.arange(m) + shift) * n / m - shift, 0, n - 1)
    low = c.astype(int)
    t = c - low
    return (x[..., low] * (1 - t) + x[..., np.minimum(low + 1, n - 1)] * t).astype(x.dtype)
"""

LINEAR_CASES = """
op: interpolate
cases:
  - name: a
    x: [1, 2, 5]
    mode: linear
    tags: [quick]
    matrix: {size: [[3], [7], [8], [9]]}
"""


def linear_adapter(body="return linear(x, size[0])", signature="x, size, mode"):
    guard = "if mode != 'linear': raise NotImplementedError\n" * ("mode" in signature)
    body = textwrap.indent(guard + textwrap.dedent(body).strip("\n"), "    ")
    unused = "" if "linear(" in body else "\nHELPERS = [linear]  # and no kernel of that name\n"
    return f"{LINEAR}\ndef interpolate({signature}):\n{body}\n{unused}"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
