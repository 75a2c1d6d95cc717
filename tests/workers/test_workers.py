"""Whatever a kernel does costs one case, and no process is left behind."""

import itertools
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import LINEAR_CASES, Project, linear_adapter, wait_for

HANG = "import signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(600)"
HANGS_AFTER_SEGFAULT = (
    "import os, signal, time; signal.signal(signal.SIGSEGV, lambda *_: time.sleep(600)); "
    "os.kill(os.getpid(), signal.SIGSEGV)"
)
FLOOD = "import os; [os.write(1, b'x' * 99999) and None for _ in iter(int, 1)]"
FORKS = ("false", "true")


def assert_costs_one_case(project, misdeed, verdict, words, fork):
    project.write("k.py", linear_adapter(f"if size == [7]: {misdeed}\nreturn linear(x, size[0])"))
    options = ["--timeout", "3" if verdict == "timeout" else "60", "--option", f"k.fork={fork}"]
    done = project.run("cases.yaml", "-b", "k.py", *options, exits=int(verdict != "pass"))
    assert list(done.verdicts.values()) == ["pass", verdict, "pass", "pass"]
    assert words in done.output
    assert len(done.output) < 5000


@pytest.mark.parametrize("fork", FORKS)
@pytest.mark.parametrize(
    ("misdeed", "verdict", "words"),
    [
        ("import ctypes; ctypes.string_at(0)", "crash", "SIGSEGV"),
        ("import os; os.abort()", "crash", "SIGABRT"),
        ("import os; os._exit(0)", "crash", "exited with status 0"),
        ("raise SystemExit(3)", "crash", "exited with status 3"),
        ("print('x' * 30_000_000)", "pass", "holds"),
        ("input()", "rejected", "EOFError"),
    ],
    ids=["segfault", "abort", "_exit", "exit", "noisy", "reads"],
)
def test_a_misdeed_costs_that_one_case(project, misdeed, verdict, words, fork):
    assert_costs_one_case(project, misdeed, verdict, words, fork)


def test_a_call_that_never_ends_costs_that_one_case(tmp_path):
    """The runs are side by side, since they mostly wait."""
    misdeeds = {HANG: "no answer within 3 s", HANGS_AFTER_SEGFAULT: "no answer", FLOOD: "xxx"}
    runs = []
    with ThreadPoolExecutor(len(misdeeds) * len(FORKS)) as pool:
        for misdeed, fork in itertools.product(misdeeds, FORKS):
            project = Project(tmp_path / str(len(runs)))
            project.write("cases.yaml", LINEAR_CASES)
            words = misdeeds[misdeed]
            runs.append(
                pool.submit(assert_costs_one_case, project, misdeed, "timeout", words, fork)
            )
    for run in runs:
        run.result()


def test_a_worker_that_accepted_an_invalid_case_is_not_used_again(project):
    project.write(
        "cases.yaml",
        """
        op: interpolate
        cases:
          - {name: invalid, x: [1, 1, 4], mode: linear, size: [0], expect: {error: true}}
          - {name: next, x: [1, 1, 4], mode: linear, size: [3]}
        """,
    )
    body = "if size == [0]: globals()['linear'] = lambda x, m: x\nreturn linear(x, size[0])"
    project.write("k.py", linear_adapter(body))
    done = project.run("cases.yaml", "-b", "k.py", exits=1)
    assert done.verdicts == {"invalid": "accepted", "next": "pass"}


def test_results_do_not_depend_on_the_number_of_processes(project):
    project.write("k.py", linear_adapter("return linear(x, size[0], shift=size[0] % 2 / 2)"))
    runs = [project.run("cases.yaml", "-b", "k.py", "-n", n, exits=1).cases for n in (1, 3)]
    assert list(runs[0].items()) == list(runs[1].items())


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize(
    "stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda s: s.name
)
@pytest.mark.parametrize(
    "command",
    [
        ["conformance", "run", "-n", "1", "-b"],
        ["conformance", "run", "-n", "2", "-b"],
        ["pytest", "--backend"],
    ],
    ids=["one-job", "two-jobs", "pytest"],
)
def test_stopping_the_run_leaves_no_process_behind(project, command, stop):
    body = f"""
        import os, subprocess
        child = subprocess.Popen(["sleep", "600"])
        with open("pids", "a") as file:
            print(os.getpid(), os.getppid(), child.pid, file=file)
        {HANG}
    """
    project.write("k.py", linear_adapter(body))
    pids = project.path / "pids"
    runner = subprocess.Popen(
        [sys.executable, "-m", *command, "k.py", "cases.yaml"],
        cwd=project.path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_for(lambda: pids.exists() and pids.read_text().count("\n") >= 1 + ("2" in command))
        (os.killpg if stop == signal.SIGINT else os.kill)(runner.pid, stop)  # as Ctrl-C does
        output = runner.communicate(timeout=120)[0]  # ends only when every job has
    finally:
        runner.kill()
    assert runner.returncode not in (0, 1)
    assert b"Traceback" not in output
    wait_for(lambda: not any(map(alive, Path(pids).read_text().split())))
