"""Cases that are worth splitting also run with several threads, and the rest with one."""

import subprocess
import sys

import pytest
from commands import command
from support import OPERATORS, gate

import conformance

CASES = """
op: reshape
cases:
  - {name: small, x: [7], shape: [-1]}
  - {name: tagged, x: [7], shape: [1, -1], tags: [threads]}
  - {name: large, x: [37, 41], shape: [-1]}
"""
# Each thread copies an equal share, and nobody the remainder.
KERNEL = """
#include <omp.h>
void copy(const float *x, float *y, long count) {
#pragma omp parallel
  {
    long share = count / omp_get_num_threads(), first = share * omp_get_thread_num();
    for (long k = first; k < first + share; k++) y[k] = x[k];
  }
}
"""
ADAPTER = """
import ctypes, pathlib
import numpy as np
library = ctypes.CDLL(str(pathlib.Path(__file__).with_name("kernel.so")))

def reshape(x, out_shape):
    y = np.zeros(out_shape, x.dtype)
    library.copy(*(ctypes.c_void_p(each.ctypes.data) for each in (x, y)), ctypes.c_long(x.size))
    return y
"""
SPLIT = """
import os

def reshape(x, out_shape):
    if os.environ["CONFORMANCE_THREADS"] != "1":
        {}
    return {}
"""


@pytest.fixture
def project(project):
    project.write("cases.yaml", CASES)
    return project


def test_a_real_openmp_kernel_that_loses_its_tail_fails_and_is_explained(project, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    project.write("kernel.c", KERNEL)
    project.write("k.py", ADAPTER)
    build = ["cc", "-fopenmp", "-shared", "-fPIC", "kernel.c", "-o", "kernel.so"]
    subprocess.run(build, cwd=project.path, check=True)
    done = project.run("cases.yaml", "-b", "k.py", exits=1)
    assert done.verdicts == {"small": "pass", "tagged": "values", "large": "values"}
    assert "needs several threads: it had 3" in done.words
    assert "2 cases also ran with 3" in done.words
    explain = ["explain", "reshape/large", "cases.yaml", "-b", "k.py", "--repro", "bug.py"]
    assert "tags: [threads]" in command(project.path, *explain, exits=0).words
    script = subprocess.run([sys.executable, "bug.py"], cwd=project.path, capture_output=True)
    assert b"WRONG" in script.stderr


@pytest.mark.parametrize(
    ("misdeed", "verdict"),
    [
        ("os.abort()", "crash"),
        ("raise NotImplementedError", "rejected"),
        ("y = x.reshape(out_shape).copy(); x[...] = 0; return y", "changed-input"),
        ("pass", "pass"),
    ],
)
def test_every_check_holds_with_threads_too(project, misdeed, verdict):
    project.write("k.py", SPLIT.format(misdeed, "x.reshape(out_shape)"))
    done = project.run("cases.yaml", "-b", "k.py", exits=int(verdict != "pass"))
    assert done.verdicts == {"small": "pass", "tagged": verdict, "large": verdict}


def test_a_known_failure_does_not_hide_one_that_needs_threads(project):
    column_major = "x.reshape(out_shape, order='F')"
    project.write("known.yaml", "known: [{cause: column-major, reason: Old}]")
    run = ["cases.yaml", "-b", "k.py", "--known", "known.yaml"]
    project.write("k.py", SPLIT.format("pass", column_major))
    assert project.run(*run, exits=0).cases["large"]["verdict"] == "known"
    project.write("k.py", SPLIT.format("x = x + 1", column_major))
    assert project.run(*run, exits=1).cases["large"]["failures"][-1]["threads"] == 3


@pytest.mark.parametrize("misdeed", ["os.abort()", "x = x + 1", "x = x.T"])
@pytest.mark.parametrize("alone", ["x.reshape(out_shape)", "x.reshape(out_shape) * 2"])
def test_what_is_accepted_with_threads_is_not_excused_with_one(project, misdeed, alone):
    run = ["run", "cases.yaml", "-b", "k.py", "--id", "reshape/large"]
    project.write("k.py", text := SPLIT.format(misdeed, alone))
    command(project.path, *run, "--out", "run.jsonl", exits=1)
    command(project.path, "accept", "run.jsonl", "--known", "known.yaml", exits=0)
    assert "1 known" in command(project.path, *run, "--known", "known.yaml", exits=0).words
    project.write("k.py", text.replace('!= "1"', ""))
    command(project.path, *run, "--known", "known.yaml", exits=1)


def test_a_backend_that_takes_one_process_gets_its_threads_in_turns(project):
    lock = "import fcntl\nfcntl.flock(held := open('lock', 'w'), fcntl.LOCK_EX | fcntl.LOCK_NB)\n"
    project.write("k.py", lock + SPLIT.format("x = x + 1", "x.reshape(out_shape)"))
    run = ["run", "cases.yaml", "-b", "k.py"]
    assert "set workers=1" in command(project.path, *run, exits=2).words
    assert "1 pass, 2 fail" in command(project.path, *run, "--option", "k.workers=1", exits=1).words


TIES = """
import os
import numpy as np

def picked(x, last):
    several = os.environ["CONFORMANCE_THREADS"] != "1"
    return np.array([[[0, 2]]], np.int32) + (last and several)

def max_pool1d(x, kernel_size, return_mask):
    return x[..., ::2], picked(x, {})

def max_pool1d_grad(x, dout, kernel_size, return_mask):
    np.put_along_axis(dx := np.zeros_like(x), picked(x, {}), dout, -1)
    return dx
"""


@pytest.mark.parametrize(("mask", "gradient"), [(True, True), (True, False), (False, True)])
def test_a_gradient_follows_the_choice_that_was_made_with_as_many_threads(project, mask, gradient):
    case = "x: {values: [[[1, 1, 2, 2]]]}, kernel_size: 2, return_mask: true, grad: true"
    project.write("cases.yaml", f"{{op: max_pool1d, tags: threads, cases: [{{name: a, {case}}}]}}")
    project.write("k.py", TIES.format(mask, gradient))
    command(project.path, "run", "cases.yaml", "-b", "k.py", exits=int(mask != gradient))


def test_the_gate_splits_a_case_of_every_operator_and_few_of_the_rest():
    tagged = conformance.load_cases(tags="threads")
    assert {case.op for case in tagged} == OPERATORS.keys()
    differentiated = {case.op for case in gate() if case.grad}
    assert {case.op for case in tagged if case.grad} == differentiated
    assert len(tagged) < len(gate()) / 50
