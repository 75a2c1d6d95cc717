"""The public Python interface."""

import numpy as np
import pytest
from commands import adapter
from support import LINEAR

import conformance

KERNELS = {}
exec(LINEAR, KERNELS)


def test_the_public_names_are_these():
    operators = {
        "AnyOf",
        "Call",
        "Cause",
        "Exact",
        "Interval",
        "Invalid",
        "Operator",
        "Param",
        "Slot",
    }
    values = {"Case", "Failure", "Result", "Run", "UsageError"}
    assert set(conformance.__all__) == operators | values | {
        "call_of",
        "check",
        "is_timing",
        "load_cases",
        "run",
        "timed",
    }
    assert [
        getattr(conformance, name).__name__ for name in conformance.__all__
    ] == conformance.__all__


def test_cases_are_loaded_and_selected(project):
    path = project.path / "cases.yaml"
    assert len(conformance.load_cases(path)) == 4
    (case,) = conformance.load_cases(str(path), "shipped:reshape", k="linear", where="size=[7]")
    assert (case.id, case.op, case.tags) == ("interpolate/a[size=[7]]", "interpolate", ("quick",))
    assert conformance.load_cases([path], where={"size": [7]}) == [case]
    with pytest.raises(conformance.UsageError, match="matches none"):
        conformance.load_cases(path, tags=["smoke"])


def test_one_array_is_checked_and_its_cause_named(project):
    (case,) = conformance.load_cases(project.path / "cases.yaml", where="size=[7]")
    call = conformance.call_of(case)
    assert (call["x"].shape, call["size"], call["align_corners"]) == ((1, 2, 5), [7], False)
    right, shifted = (KERNELS["linear"](call["x"], 7, shift) for shift in (0.5, 0))
    call["x"][...] = 0  # the caller's own copy

    passed = conformance.check(case, np.asfortranarray(right))
    assert (passed.verdict, passed.failures) == ("pass", ())
    assert 0 <= passed.worst["forward"] <= 1
    failed = conformance.check(case, shifted)
    assert (failed.verdict, failed.kind) == ("fail", "values")
    assert failed.causes == ("asymmetric-coordinates",)
    wrong = [right[0], right.astype(np.float64), (right, right), None, "text"]
    assert [conformance.check(case, each).kind for each in wrong[:2]] == ["shape", "dtype"]
    assert {conformance.check(case, each).verdict for each in wrong} == {"fail"}


def test_check_knows_tolerances_invalid_calls_and_several_outputs(project):
    path = project.write(
        "more.yaml",
        """
        cases:
          - {name: a, op: reshape, x: {values: [1, 2]}, shape: [2], tolerance: {atol: 0.5}}
          - {name: b, op: reshape, x: [2], shape: [3], expect: {error: true}}
          - {name: c, op: max_pool1d, x: {values: [[[1, 2]]]}, kernel_size: 2, return_mask: true}
        """,
    )
    loose, invalid, pooled = conformance.load_cases(path)
    near, far = (conformance.check(loose, np.float32([1, x])) for x in (2.4, 2.6))
    assert (near.verdict, near.override, far.verdict) == ("pass", "atol=0.5", "fail")
    assert conformance.check(invalid, np.zeros(3)).kind == "accepted"
    masks = [np.int32([[[place]]]) for place in (1, 0)]
    verdicts = [conformance.check(pooled, (np.float32([[[2]]]), mask)).verdict for mask in masks]
    assert verdicts == ["pass", "fail"]


def test_a_run_gives_the_commands_results_and_its_run_file(project):
    cases = conformance.load_cases(project.path / "cases.yaml")
    kernel = project.write("k.py", adapter(shift=0))
    done = conformance.run(cases, [kernel, "reference"], out=project.path / "api.jsonl")
    assert not done.holds
    project.run("cases.yaml", "-b", "k.py", "-b", "reference", exits=1)

    def verdicts(name):
        return [(x["case"], x["backend"], x["verdict"]) for x in project.lines(name) if "case" in x]

    found = [(each.case, each.backend, each.verdict) for each in done.results]
    assert found == verdicts("api.jsonl") == verdicts("run.jsonl")
    known = project.write("known.yaml", "known: [{cause: asymmetric-coordinates, reason: Old.}]")
    assert conformance.run(cases, kernel, known=known).holds


def test_nothing_goes_green_by_default(project):
    cases = conformance.load_cases(project.path / "cases.yaml")
    assert not conformance.run(cases, project.write("k.py", "def reshape(x, shape): ...")).holds
    for wrong in ([], cases * 2, ["cases.yaml"]):
        with pytest.raises(conformance.UsageError):
            conformance.run(wrong, "reference")


def test_an_operator_of_ones_own(project):
    text = (
        "from conformance import Exact, Operator\nOP = Operator('minus', lambda c: Exact(-c['x']))"
    )
    mine = project.write("mine.py", text)
    path = project.write("minus.yaml", "cases: [{op: minus, name: a, x: [3]}]")
    (case,) = conformance.load_cases(path, operators=mine)
    x = conformance.call_of(case, operators=mine)["x"]
    assert [conformance.check(case, y, operators=mine).verdict for y in (-x, x)] == ["pass", "fail"]
    assert conformance.run(
        [case], project.write("k.py", "minus = lambda x: -x"), operators=mine
    ).holds
    with pytest.raises(conformance.UsageError, match="`operators`"):
        conformance.check(case, x)
