"""A run that fails: what it spends on causes, when it stops, and in which order it runs."""

import json
import threading

import numpy as np
import pytest
from commands import adapter, command, failure, result, run_of, save
from support import OPERATORS, linear_adapter, prepare

from conformance.judge import checks, triage
from conformance.judge.diagnose import WORK, confirm
from conformance.report.counts import counted
from conformance.runner import progress, stopping
from conformance.runner.order import with_ids
from conformance.suite import files
from conformance.values import Outcome

SIZES = [size for size in range(2, 63) if size != 5]
MANY = f"""
op: interpolate
cases:
  - {{name: a, x: [1, 2, 5], mode: linear, matrix: {{size: {[[size] for size in SIZES]}}}}}
"""
UNEXPLAINED = "return linear(x, size[0]) + np.float32(3)"
# Unexplained in the first cases, which use up the searches, and then `asymmetric-coordinates`.
TWO_BUGS = (
    "return linear(x, size[0]) + np.float32(3) if size[0] < 40 else linear(x, size[0], shift=0)"
)
LEDGER = "known:\n  - {cause: asymmetric-coordinates, reason: It is old.}\n"
LOG = "open('calls.txt', 'a').write(f'{os.getpid()} {size[0]}\\n')\n"
CRASH, HANG = "os.kill(os.getpid(), 11)", "time.sleep(60)"


@pytest.fixture(autouse=True)
def own_cache(project, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(project.path / "cache"))


def kernel(project, body, cases=MANY):
    project.write("k.py", "import os, time\n" + linear_adapter(body))
    if cases:
        project.write("cases.yaml", cases)


def run(project, *args, exits=1, out="run.jsonl"):
    words = ["run", "cases.yaml", "-b", "k.py", "--option", "k.repeat=false", "--out", out]
    done = command(project.path, *words, *args, exits=exits)
    _, *done.results, done.footer = project.lines(out)
    done.failures = [each for line in done.results for each in line.get("failures", ())]
    return done


def calls(project):
    """The worker and the size of each, without the proof."""
    lines = (project.path / "calls.txt").read_text().splitlines()
    (project.path / "calls.txt").unlink()
    return [tuple(map(int, line.split())) for line in lines]


def test_a_cause_that_was_found_is_confirmed_on_the_rest(project):
    kernel(project, "return linear(x, size[0], shift=0)")
    done = run(project)
    assert all("asymmetric-coordinates" in each["causes"] for each in done.failures)
    searched = [each for each in done.failures if "diagnosis" not in each]
    assert len(searched) == triage.FIRST_EXPLAINED < len(done.failures) == len(SIZES)
    assert "first failure: interpolate/a[size=[2]] on k: values: asymmetric" in done.output


def test_a_cause_that_was_not_sought_is_said_to_be(project):
    kernel(project, UNEXPLAINED)
    done = run(project)
    unsought = sum(each.get("diagnosis") == "not-sought" for each in done.failures)
    assert unsought == len(SIZES) - triage.FIRST_FRUITLESS
    assert f"not sought in full for {unsought} of them" in done.words
    report = command(project.path, "report", "run.jsonl", "--format", "markdown", exits=1)
    assert "undiagnosed" in report.words


def test_a_ledger_is_confirmed_on_every_case_whatever_came_before(project):
    kernel(project, TWO_BUGS)
    project.write("known.yaml", LEDGER)
    spared = run(project, "--known", "known.yaml").results
    thorough = run(project, "--known", "known.yaml", "--thorough").results
    known = [each for each in thorough if each["verdict"] == "known"]
    assert len(known) == sum(size >= 40 for size in SIZES)
    assert known == [each for each in spared if each["verdict"] == "known"]
    assert [each["checks"] for each in spared] == [each["checks"] for each in thorough]
    assert not any("diagnosis" in each["failures"][0] for each in thorough)


def test_the_other_commands_take_a_failure_whose_cause_was_not_sought(project):
    kernel(project, TWO_BUGS)
    run(project, "--thorough", out="all.jsonl")
    assert run(project).failures[-1]["diagnosis"] == "not-sought"
    for name in ("all", "run"):
        words = ["report", f"{name}.jsonl", "--format", "baseline", "-o", f"{name}-base.jsonl"]
        command(project.path, *words, exits=(0, 1))
    for old, new in [("all", "run"), ("run", "all"), ("all-base", "run"), ("run-base", "all")]:
        command(project.path, "regress", f"{old}.jsonl", f"{new}.jsonl", exits=0)
    accepted = command(project.path, "accept", "run.jsonl", "--known", "k.yaml", exits=0)
    assert "accept a --thorough run" in accepted.words
    assert "without a full search" in (project.path / "k.yaml").read_text()
    run(project, "--known", "k.yaml", exits=0)


def test_a_diff_seeks_the_cause_that_decides_it(project):
    """Two kernels are wrong alike by one cause, though they settle its ties differently."""
    nearest = """
        import numpy as np
        def interpolate(x, size, mode):
            if x.shape[-1] == 5:
                return np.full((*x.shape[:-1], size[0]), 9, x.dtype)
            places = (np.arange(size[0]) + 0.5) * x.shape[-1] / size[0] + {}
            return x[..., places.astype(int)]
    """
    project.write("a.py", nearest.format(1e-9))
    project.write("b.py", nearest.format(-1e-9))
    cases = MANY.replace("linear", "nearest").rstrip()
    project.write("cases.yaml", cases + "\n  - {name: b, x: [1, 1, 14], mode: nearest, size: [41]}")
    words = ["diff", "a.py", "b.py", "cases.yaml", "--out", "run.jsonl"]
    command(project.path, *words, exits=0)
    *_, before, a, b, _ = project.lines()
    assert before["failures"][0]["diagnosis"] == "not-sought"
    assert a["outputs"] != b["outputs"]
    assert a["causes"] == b["causes"] != []


@pytest.mark.parametrize(("errors", "code"), [((90.5, 40.0, 1.0), 0), ((300.0, 40.0, 1.0), 2)])
def test_regress_lets_rounding_through_where_a_cause_was_not_sought(tmp_path, errors, code):
    was = failure(causes=["c"], pin="1", errors=(90.0, 40.0, 1.0))
    save(tmp_path / "old.jsonl", run_of(result("a", was)))
    now = failure(pin="2", errors=errors, diagnosis="not-sought")
    save(tmp_path / "new.jsonl", run_of(result("a", now)))
    command(tmp_path, "regress", "old.jsonl", "new.jsonl", exits=code)


def test_a_baseline_without_digests_asks_for_a_thorough_run(project):
    kernel(project, TWO_BUGS)
    run(project, "--thorough", out="all.jsonl")
    run(project)
    command(project.path, "report", "all.jsonl", "--format", "baseline", "-o", "b", exits=(0, 1))
    lines = project.lines("b")
    for each in (each for line in lines for each in line.get("failures", ()) if "causes" in each):
        del each["pin"]
    project.write("b", "\n".join(map(json.dumps, lines)))
    said = command(project.path, "regress", "b", "run.jsonl", exits=2).words
    assert "Cannot tell without --thorough: 23 undecided" in said
    command(project.path, "regress", "b", "all.jsonl", exits=0)


UNSOUGHT, CAUSED = {"diagnosis": "not-sought"}, {"causes": ["c"]}
SHAPE = {"check": "shape", "message": "is [2]"}


@pytest.mark.parametrize(
    ("was", "now", "code"),
    [
        (CAUSED, {**UNSOUGHT, "pin": "1"}, 0),
        (CAUSED, UNSOUGHT, 2),
        (UNSOUGHT, CAUSED, 2),
        (UNSOUGHT, UNSOUGHT, 2),
        ({}, UNSOUGHT, 1),
        (CAUSED, {"diagnosis": "cut-short"}, 1),
        ({"causes": ["c", "d"]}, {"diagnosis": "cut-short"}, 2),
        ({**CAUSED, "entries": ("known.yaml:3",)}, UNSOUGHT, 1),
        (CAUSED, {"causes": ["d"], "diagnosis": "confirmed"}, 2),
        ({"causes": ["d"], "diagnosis": "confirmed"}, CAUSED, 2),
        (SHAPE | UNSOUGHT, SHAPE | CAUSED | {"pin": "1"}, 0),
        (SHAPE | UNSOUGHT, SHAPE | CAUSED, 2),
        (SHAPE, SHAPE | UNSOUGHT, 0),
        (SHAPE | UNSOUGHT, SHAPE | UNSOUGHT | {"message": "is [3]"}, 1),
    ],
)
def test_regress_concludes_only_what_a_rationed_search_shows(tmp_path, was, now, code):
    save(tmp_path / "old.jsonl", run_of(result("a", failure(**{"pin": "1", **was}))))
    save(tmp_path / "new.jsonl", run_of(result("a", failure(**{"pin": "2", **now}))))
    command(tmp_path, "report", "old.jsonl", "--format", "baseline", "-o", "b", exits=(0, 1))
    for old in ("old.jsonl", "b"):
        said = command(tmp_path, "regress", old, "new.jsonl", exits=code).words
        assert ("Run again with --thorough" in said) == (code == 2)


def test_regress_takes_a_lone_file_only_if_it_is_a_diff(tmp_path):
    save(tmp_path / "run.jsonl", run_of(result()))
    assert "NEW is required" in command(tmp_path, "regress", "run.jsonl", exits=2).words
    command(tmp_path, "regress", "run.jsonl", "--format", "markdown", "run.jsonl", exits=0)


@pytest.mark.parametrize(("backend", "code"), [("k", 0), ("k-b", 0), ("other", 1)])
def test_a_change_between_the_sides_of_a_diff_can_be_allowed(tmp_path, backend, code):
    sides = result(backend="k-a"), result("a", failure(**CAUSED), backend="k-b")
    save(tmp_path / "d.jsonl", run_of(*sides, diff={"a": "k-a", "b": "k-b", "exact": False}))
    (tmp_path / "ok.yaml").write_text(f"known: [{{cause: c, backend: {backend}, reason: Meant.}}]")
    command(tmp_path, "regress", "d.jsonl", "--allow", "ok.yaml", exits=code)


def test_a_long_axis_gets_single_causes_alone(monkeypatch):
    case = prepare(x=[1, 1, 30001], mode="linear", size=[31])
    wrong = Outcome("returned", np.full((1, 1, 31), 0.123, np.float32))
    finding = checks.examine(case.forward, case.expected, wrong, seek=False)
    tried, allowed = [], type(case.forward).allowed
    monkeypatch.setattr(
        type(case.forward), "allowed", lambda q, causes: tried.append(causes) or allowed(q, causes)
    )
    assert checks.diagnosed(finding.failures[0], finding, WORK).diagnosis == "cut-short"
    assert set(map(len, tried)) == {1}


def test_a_confirmed_set_keeps_only_the_causes_that_it_needs():
    case = prepare(x=[1, 1, 5], mode="linear", size=[3])
    arrays = {"out": case.forward.allowed({"asymmetric-coordinates": True})["out"].value}
    sets = (("asymmetric-coordinates", "border-zero"), ("aligned-corners",))
    assert confirm(case.forward, arrays, sets) == (("asymmetric-coordinates",),)


@pytest.mark.parametrize("jobs", [1, 2])
def test_max_failures_ends_the_run_and_its_file_says_so(project, jobs):
    kernel(project, "return linear(x, size[0], 0.5 * (size[0] < 40))")
    done = run(project, "--max-failures", 3, "-n", jobs)
    assert len(done.failures) == 3
    assert done.results[-1]["case"] == "interpolate/a[size=[42]]"
    assert done.footer["stopped"] == "it reached --max-failures 3"
    assert done.footer["exit"] == 1
    assert not done.footer["complete"]
    for words in (["report"], ["regress", "run.jsonl"], ["accept", "--known", "k.yaml"]):
        assert "--max-failures 3" in command(project.path, *words, "run.jsonl", exits=2).words


def test_max_failures_at_the_last_case_is_a_whole_run(project):
    kernel(project, UNEXPLAINED, cases=None)
    assert run(project, "--max-failures", 4).footer["complete"]


def test_max_failures_must_be_a_count(project):
    assert "positive integer" in project.conformance("run", "--max-failures", "0", exits=2).words


def test_hangs_in_the_middle_of_a_batch_stop_the_run(project):
    kernel(project, f"if size[0] >= 40: {HANG}\nreturn linear(x, size[0])")
    done = run(project, "--timeout", 0.5)
    assert [each["kind"] for each in done.failures] == ["timeout"] * 3
    assert "k hung on 3 valid calls of interpolate in a row" in done.footer["stopped"]
    assert done.footer["stopped"] in done.words


@pytest.fixture
def few_crashes(monkeypatch):
    monkeypatch.setitem(stopping.MOST_IN_A_ROW, "crash", 3)


def test_a_gradient_that_always_crashes_stops_the_run(project, few_crashes):
    project.write("k.py", "import os\n" + adapter().replace("weights =", f"{CRASH}; weights ="))
    project.write("cases.yaml", MANY.replace("mode:", "grad: true, mode:"))
    done = run(project, "--option", "k.fork=true")
    assert "crashed on 3 valid calls of interpolate_grad" in done.footer["stopped"]
    assert len(done.failures) == len(done.results) == 3


@pytest.mark.parametrize("why", ["known", "thorough", "invalid", "apart"])
def test_other_crashes_do_not(project, few_crashes, why):
    cases = MANY.replace(str([[size] for size in SIZES]), str([[n] for n in range(21, 29)]))
    if why == "invalid":
        cases = cases.replace("mode:", "expect: {error: true}, mode:").replace("[2", "[-2")
        cases += "  - {name: valid, x: [1, 2, 5], mode: linear, size: [3]}\n"
    crashes = "abs(size[0]) > 20" + " and size[0] % 3" * (why == "apart")
    kernel(project, f"if {crashes}: {CRASH}\nreturn linear(x, size[0])", cases)
    entry = "{error: killed by SIGSEGV, op: interpolate, reason: It is old.}"
    project.write("known.yaml", f"known:\n  - {entry}\n")
    more = {"known": ["--known", "known.yaml"], "thorough": ["--thorough"]}.get(why, [])
    done = run(project, "--option", "k.fork=true", *more, exits=int(why != "known"))
    assert done.footer["complete"]
    assert sum(each["kind"] == "crash" for each in done.failures) > 3


def test_what_failed_last_time_gets_a_preview_and_the_run_is_the_same(project):
    kernel(project, LOG + "return linear(x, size[0], 0.5 * (size[0] != 50))")
    first = run(project).results
    usual = [size for _, size in calls(project)]
    again, made = run(project), calls(project)
    assert again.results == first
    assert "preview's first failure: interpolate/a[size=[50]]" in again.output
    early, proper = made[: -len(usual)], made[-len(usual) :]
    assert [size for _, size in proper] == usual
    assert early[-1][1] == 50
    assert early[-1][0] not in {worker for worker, _ in proper}
    assert len(run(project, "--max-failures", 1, out="short.jsonl").results) == 1
    kernel(project, "return linear(x, size[0])")
    run(project, exits=0)
    assert not list((project.path / "cache").rglob("*.json"))


@pytest.mark.parametrize("more", [(), ("--max-failures", 1)])
def test_a_failure_that_needs_an_earlier_call_is_found_in_every_run(project, more):
    spoilt = "if size[0] == 3: os.spoilt = True\n"
    kernel(project, spoilt + "return linear(x, size[0]) + (size[0] == 50 and 'spoilt' in vars(os))")
    first = run(project, *more).results
    assert run(project, *more).results == first


def test_a_stopped_run_is_left_beside_a_finished_one_and_replaces_a_stopped_one(project):
    kernel(project, UNEXPLAINED, cases=None)
    for count in (1, 2):
        assert len(run(project, "--max-failures", count).results) == count
    assert not list(project.path.glob("*.partial"))
    whole = run(project)
    stopped = run(project, "--max-failures", 1)
    assert (stopped.results, stopped.footer) == (whole.results, whole.footer)
    (beside,) = project.path.glob("run.jsonl.*.partial")
    assert f"the unfinished run is in {beside}" in stopped.output
    assert project.lines(beside.name)[-1]["stopped"]


@pytest.mark.parametrize("text", ["", "[1]", '[{}, "no/such-case"]', "[" * 10**5, None])
def test_a_broken_memory_is_harmless(project, text):
    kernel(project, "return linear(x, size[0], 0.5 * (size[0] != 8))", cases=None)
    first = run(project).results
    (memory,) = (project.path / "cache").rglob("*.json")
    if text is None:
        memory.unlink()
        memory.mkdir()
    else:
        memory.write_text(text)
    assert run(project).results == first


def test_scattered_hangs_are_not_gathered_into_a_stop(project):
    kernel(project, f"if size[0] % 20 == 0: {HANG}\nreturn linear(x, size[0])")
    for _ in range(2):
        assert run(project, "--timeout", 0.5, "--option", "k.fork=true").footer["complete"]


def test_invalid_calls_that_are_answered_share_the_last_worker(project):
    case = "  - {{name: c{0}, x: [1, 2, 5], mode: linear, size: [{1}]{2}}}\n"
    stated = [(n, n, "") if n % 2 else (n, -n, ", expect: {error: true}") for n in range(7, 27)]
    cases = "op: interpolate\ncases:\n" + "".join(case.format(*each) for each in stated)
    kernel(project, LOG + "return linear(x, abs(size[0]))", cases)
    done = run(project)
    assert len({worker for worker, _ in calls(project)}) == 1
    assert [each["case"] for each in done.results] == [f"interpolate/c{n}" for n in range(7, 27)]
    assert [each["kind"] for each in done.results] == [None, "accepted"] * 10


def test_progress_is_a_line_where_there_is_no_terminal(monkeypatch, capsys):
    shown, ended, pauses = progress.Progress(9), threading.Event(), []
    shown.add(counted([result("a"), result("b", failure())]))
    monkeypatch.setattr(ended, "wait", lambda pause: pauses.append(pause) or len(pauses) > 4)
    shown.report_until(ended)
    assert pauses == [10, 20, 40, 60, 60]
    lines = capsys.readouterr().err.splitlines()
    assert [line.startswith("2 of 9") and line.endswith("1 failing") for line in lines] == [
        True
    ] * 4


@pytest.mark.parametrize("workers", [(), ("-n", "1")])
@pytest.mark.parametrize(
    ("body", "option", "reason"),
    [
        (UNEXPLAINED, ("--max-failures", "2"), "--max-failures 2"),
        (f"if size[0] >= 30: {HANG}\nreturn linear(x, size[0])", ("--timeout", "0.5"), "hung on 3"),
    ],
    ids=["failures", "hangs"],
)
def test_pytest_stops_too(project, workers, body, option, reason):
    kernel(project, body)
    words = ["cases.yaml", "--backend", "k.py", "--out", "run.jsonl", *option, *workers]
    assert reason in project.pytest(*words, exits=1).words
    _, *results, footer = project.lines()
    assert reason in footer["stopped"], json.dumps(footer)
    assert 2 <= sum(each["verdict"] == "fail" for each in results) < 10


def test_a_case_is_found_in_a_large_matrix(project):
    matrix = f"matrix: {{x: {[[1, 1, n] for n in range(2, 22)]}, size:"
    path = project.write(
        "cases.yaml", MANY.replace("x: [1, 2, 5], ", "").replace("matrix: {size:", matrix)
    )
    cases = files.load([path], OPERATORS)
    ids = [case.id for case in cases]
    assert len(ids) > 1000
    assert not list(with_ids(cases, {"interpolate/gone[size=[2]]"}))
    assert [case.id for case in with_ids(cases, {ids[1100], ids[3]})] == [ids[3], ids[1100]]
