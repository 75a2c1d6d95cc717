"""`conformance diff --time`. The adapters replace the clock, so that every time is known."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from commands import command
from support import OPERATORS, Project

import conformance
from conformance import stopwatch
from conformance.runner.timed_calls import real_shapes

CLOCK = """
import os, time
import numpy as np
from conformance import is_timing, timed

_now = [0.0]
time.perf_counter = lambda: _now[0]

def _taking(milliseconds, result=None):
    _now[0] += milliseconds / 1000
    return result
"""
KERNELS = """
def relu(x, case_id):
    deed = case_id.split("/")[1]
    if NEW and deed == "lacking": raise NotImplementedError("no kernel")
    if NEW and deed == "crashing" and is_timing(): os._exit(3)
    _taking(50 * NEW)  # a conversion
    cost = {"slower": 3, "faster": 1, "wrong": 9}.get(deed, 2) if NEW else 2
    return timed(lambda: _taking(cost, np.maximum(x, 0) + np.float32(NEW and deed == "wrong")))

def relu_grad(x, dout, case_id):
    return _taking(4, dout * (x > 0) + np.float32(NEW and case_id == "relu/wrong-gradient"))

def reshape(x, shape):
    return x.reshape(shape)
"""
NAMES = ("same", "slower", "faster", "wrong", "wrong-gradient", "lacking", "crashing")
CASES = "cases:\n" + "".join(
    f"  - {{name: {name}, op: relu, x: [2, 3], grad: true}}\n" for name in NAMES
)
CASES += "  - {name: invalid, op: reshape, x: [2, 3], shape: [5], expect: {error: true}}\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("timing"))
    for new, name in enumerate(("old.py", "new.py")):
        project.write(name, f"NEW = {new}\n{CLOCK}{KERNELS}")
    project.write("cases.yaml", CASES)
    return project.path


def diff(folder, *more, exits):
    return command(folder, "diff", "old.py", "new.py", "cases.yaml", "--time", *more, exits=exits)


@pytest.fixture(scope="module")
def shown(folder):
    return diff(folder, "--out", "run.jsonl", exits=1)


def lines_of(folder):
    return list(map(json.loads, (folder / "run.jsonl").read_text().splitlines()))


def test_only_right_results_are_timed_and_only_their_marked_call(folder, shown):
    timings = {(t["case"], t["direction"]): t for t in lines_of(folder)[-1]["timings"]}
    said = {key: each.get("ratio") or each["reason"] for key, each in timings.items()}
    assert said.pop(("relu/crashing", "forward")).startswith("new: exited")
    assert said == {
        **{(f"relu/{name}", "gradient"): 1 for name in ("same", "slower", "faster", "crashing")},
        ("relu/same", "forward"): 1,
        ("relu/slower", "forward"): 1.5,
        ("relu/faster", "forward"): 0.5,
        ("relu/wrong", "forward"): "wrong on new",
        ("relu/wrong", "gradient"): "wrong on new",
        ("relu/wrong-gradient", "forward"): 1,
        ("relu/wrong-gradient", "gradient"): "wrong on new",
        ("relu/lacking", "forward"): "unsupported on new",
        ("relu/lacking", "gradient"): "unsupported on new",
        ("reshape/invalid", "forward"): "the call is invalid",
    }
    slower = timings["relu/slower", "forward"]
    assert (slower["verdict"], slower["seconds"]) == ("slower", [[0.002] * 12, [0.003] * 12])
    assert timings["relu/same", "gradient"]["seconds"] == [[0.004] * 6] * 2
    assert "relu/slower 2x3 forward 2 ms 3 ms 1.50 (1.50-1.50)" in shown.words
    assert "1 slower, 1 failed, 1 faster, 6 no slower, 6 not timed." in shown.words


def test_every_format_has_the_times(folder, shown):
    def report(name):
        return command(folder, "report", "run.jsonl", "--format", name, exits=1).stdout

    assert report("table") == shown.stdout
    for name in ("markdown", "html"):
        assert "1.50 (1.50-1.50)" in report(name)
        assert "wrong on new" in report(name)
    rows = {row["case"]: row for row in csv.DictReader(io.StringIO(report("csv")))}
    keys = "status", "shapes", "forward_b_seconds", "forward_ratio", "gradient_time"
    wanted = ["new is slower", "2x3", "0.003", "1.5", "no slower"]
    assert [rows["relu/slower"][key] for key in keys] == wanted
    assert rows["relu/wrong"]["forward_not_timed"] == "wrong on new"
    tests = {each.get("name"): each for each in ElementTree.XML(report("junit")).iter("testcase")}
    assert "3 ms on new against 2 ms on old" in tests["relu/slower"].find("failure").text
    assert "gradient time: no slower" in tests["relu/same"].find("system-out").text


@pytest.mark.parametrize(
    ("name", "more", "code", "words"),
    [
        ("slower", [], 1, "Some calls take over 1.2 times as long on new"),
        ("slower", ["--slower", "1.6"], 0, "No call is shown to take over 1.6 times"),
        ("crashing", [], 2, "Some calls failed when they were repeated"),
        ("lacking", [], 2, "No call was timed"),
    ],
)
def test_the_exit_code(folder, name, more, code, words):
    assert words in diff(folder, "--id", f"relu/{name}", *more, exits=code).words


def test_one_slow_process_is_no_slowdown(project):
    """The first to be timed is slow for all its life, as is any fork of it."""
    source = """
_SLOW = not os.path.exists("timed")

def relu(x):
    if is_timing() and NEW: open("timed", "w").close()
    return _taking(9 if NEW and _SLOW else 2, np.maximum(x, 0))
"""
    for new, name in enumerate(("old.py", "new.py")):
        project.write(name, f"NEW = {new}\n{CLOCK}{source}")
    project.write("cases.yaml", "{op: relu, cases: [{name: a, x: [2]}]}")
    done = diff(project.path, "--option", "new.fork=true", exits=0)
    assert "1.00 (1.00-1.00)" in done.words
    assert "round 9:" in done.words


def test_bad_input(folder, shown):
    pair = "diff", "old.py", "new.py"
    assert "needs --time" in command(folder, *pair, "--slower", "2", exits=2).words
    assert "must be 1 or more" in diff(folder, "--slower", "0.2", exits=2).words
    *lines, footer = lines_of(folder)
    del footer["timings"][0]["interval"]
    (folder / "bad.jsonl").write_text("\n".join(map(json.dumps, [*lines, footer])))
    assert "must have its figures" in command(folder, "report", "bad.jsonl", exits=2).words


def test_without_cases_the_shapes_are_those_of_real_models(folder):
    heavy = conformance.load_cases(tags=["heavy"])
    left = {case.id for case in heavy} - {case.id for case in real_shapes(heavy, OPERATORS)}
    assert {each for each in left if "past-int32" not in each} == {
        "pixel_shuffle/factor-negative",
        "pow/negative-power-of-an-integer",
    }
    assert {case.id for case in heavy if "past-int32" in case.id} <= left
    done = command(folder, "diff", "old.py", "old.py", "--time", "--where", "op=relu", exits=0)
    assert "relu/resnet-stem 1x64x112x112 gradient" in done.words
    assert "They agree: 1 agree" in done.words


def test_a_turn_warms_up_waits_for_the_device_and_leaves_out_the_preparation(monkeypatch):
    now, queued, costs = [0.0], [], iter([1.0, 0.004, 0.002, 0.003])
    monkeypatch.setattr(stopwatch.time, "perf_counter", lambda: now[0])

    def wait():
        now[0] += sum(queued)
        queued.clear()

    def function():
        return conformance.timed(
            lambda _: queued.append(next(costs)), lambda: queued.append(7), wait
        )

    assert stopwatch.measure(function) == (pytest.approx(0.002), True)
    assert conformance.timed(lambda given: given + 1, lambda: 1, pytest.fail) == 2
