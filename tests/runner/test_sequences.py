"""Every crash and hang fails, also one that needs earlier calls or that a device reports."""

import shlex

import pytest
from commands import command
from hypothesis import given
from hypothesis import strategies as st

from conformance.runner.sequence import _shortest

CASES = """
op: reshape
cases:
  - {name: n, shape: [-1], matrix: {x: [[1], [2], [3], [4], [5], [6], [7], [8]]}}
"""
GOOD = "def reshape(x, shape):\n    return x.reshape(shape)\n"
POISONED = """
import os, time
seen = set()

def reshape(x, shape):
    seen.add(x.shape)
    if x.shape == (7,) and {{(2,), (5,)}} <= seen:
        {}
    return x.reshape(shape)
"""
FAULT = "OSError('(External) CUDA error(700), an illegal memory access was encountered.')"
BEFORE = ["reshape/n[x=[2]]", "reshape/n[x=[5]]"]


@pytest.fixture
def project(project):
    project.write("cases.yaml", CASES)
    project.write("good.py", GOOD)
    project.write("k.py", POISONED.format("os.abort()"))
    return project


@pytest.mark.parametrize(
    ("misdeed", "kind"),
    [("os.abort()", "crash"), (f"raise {FAULT}", "crash"), ("time.sleep(600)", "timeout")],
    ids=["abort", "device", "hang"],
)
def test_it_fails_with_the_fewest_calls_that_bring_it_back(project, misdeed, kind):
    project.write("k.py", POISONED.format(misdeed))
    timeout = "1" if kind == "timeout" else "60"
    done = project.run("cases.yaml", "-b", "k.py", "--timeout", timeout, exits=1)
    assert list(done.verdicts.values()) == [*["pass"] * 6, kind, "pass"]
    (failure,) = done.cases["n[x=[7]]"]["failures"]
    assert (failure["check"], failure["after"]) == ("sequence", BEFORE)
    assert f"comes back after 2 calls after {', '.join(BEFORE)}" in done.words


def test_the_printed_command_brings_it_back(project):
    done = command(project.path, "run", "cases.yaml", "-b", "k.py", exits=1)
    (line,) = (line for line in done.stdout.splitlines() if line.startswith("  rerun"))
    assert "2 pass, 1 fail" in command(project.path, *shlex.split(line)[2:], exits=1).words


def test_one_that_never_comes_back_fails_and_says_so(project):
    project.write(
        "k.py", POISONED.format("os.path.exists('once') or os.mkdir('once') or os.abort()")
    )
    done = command(project.path, "run", "cases.yaml", "-b", "k.py", exits=1)
    assert "no sequence repeats it" in done.words


def test_pytest_diff_and_regress_fail_too(project):
    assert "1 failed, 7 passed" in project.pytest("cases.yaml", "--backend", "k.py", exits=1).words
    for other in ("good.py", "k.py"):
        assert (
            "They disagree"
            in command(project.path, "diff", "k.py", other, "cases.yaml", exits=1).words
        )
    command(project.path, "run", "cases.yaml", "-b", "good.py", "--out", "old.jsonl", exits=0)
    command(project.path, "run", "cases.yaml", "-b", "k.py", "--out", "new.jsonl", exits=1)
    assert (
        "1 newly failing"
        in command(project.path, "regress", "old.jsonl", "new.jsonl", exits=1).words
    )


def test_once_accepted_it_is_known_and_excuses_no_crash_of_one_call(project):
    run = ["run", "cases.yaml", "-b", "k.py"]
    command(project.path, *run, "--out", "run.jsonl", exits=1)
    command(project.path, "accept", "run.jsonl", "--known", "known.yaml", exits=0)
    assert "7 pass, 1 known" in command(project.path, *run, "--known", "known.yaml", exits=0).words
    project.write("k.py", POISONED.format("os.abort()").replace("set()", "{(2,), (5,)}"))
    command(project.path, *run, "--known", "known.yaml", exits=1)


@pytest.mark.parametrize("other", ["os.abort()", "raise NotImplementedError"])
def test_diff_fails_on_a_crash_whatever_the_other_side_does(project, other):
    for name, misdeed in (("a.py", "os.abort()"), ("b.py", other)):
        project.write(name, POISONED.format(misdeed).replace("set()", "{(2,), (5,)}"))
    done = command(project.path, "diff", "a.py", "b.py", "cases.yaml", exits=1)
    assert "They disagree on 1 case" in done.words


def test_a_kill_from_outside_is_no_verdict(project):
    project.write("k.py", POISONED.format("os.kill(os.getpid(), 9)"))
    done = command(project.path, "run", "cases.yaml", "-b", "k.py", exits=0)
    assert "killed by SIGKILL, from outside" in done.words
    assert "8 pass, 0 fail" in done.words


def test_a_worker_that_dies_once_it_has_answered_has_crashed(project):
    project.write(
        "k.py",
        """
        import os, sys

        def reshape(x, shape):
            server = sys._getframe(2).f_locals["self"]
            send = server._send
            if x.size == 8:
                server._send = lambda *message: (send(*message), os.abort())
            return x.reshape(shape)
        """,
    )
    assert project.run("cases.yaml", "-b", "k.py", exits=1).verdicts["n[x=[8]]"] == "crash"


@pytest.mark.parametrize(
    ("error", "verdict"),
    [
        (FAULT, "crash"),
        ("RuntimeError('CUDA error: device-side assert triggered')", "crash"),
        ("RuntimeError('HIP error: unspecified launch failure')", "crash"),
        ("RuntimeError('CUDA out of memory. Tried to allocate 4 EiB')", "error"),
        ("OSError('Invalid dimension to be accessed')", "pass"),
        ("ValueError('the CUDA kernel needs a shape that fits')", "pass"),
    ],
)
def test_a_fault_of_the_device_is_no_refusal(project, error, verdict):
    project.write(
        "cases.yaml", "op: reshape\ncases: [{name: a, x: [3], shape: [2], expect: {error: true}}]"
    )
    project.write(
        "k.py",
        f"def reshape(x, shape):\n    if x.size == 3: raise {error}\n    return x.reshape(shape)",
    )
    done = project.run("cases.yaml", "-b", "k.py", exits=int(verdict != "pass"))
    assert done.verdicts == {"a": verdict}


@given(
    st.integers(0, 200).flatmap(
        lambda n: st.tuples(st.just(n), st.sets(st.integers(0, n), max_size=4))
    )
)
def test_the_search_ends_at_just_the_calls_that_are_needed(drawn):
    last, needed = drawn
    found = _shortest(list(range(last + 1)), needed.issubset, float("inf"))
    assert found == (sorted(needed), True)
