"""Large matrices, large cases and large runs."""

import json
import random
import tracemalloc

import numpy as np
import pytest
from commands import command
from support import OPERATORS, linear_adapter, prepare

from conformance.errors import UsageError
from conformance.judge.checks import examine
from conformance.judge.compare import PAST_INT32, compare
from conformance.ops.allowed import Exact, Interval
from conformance.ops.tiles import part_of
from conformance.runner import memory
from conformance.seeded import PERIOD, filled
from conformance.suite import cases, files
from conformance.suite.cases import from_draft
from conformance.suite.select import Selection, select
from conformance.values import Outcome

AXES = {
    "x": [[1, 2, n, 5] for n in range(1, 7)],
    "size": [[3, 4], {"tensor": [5, 6]}, [7, {"tensor": 2}], None],
    "mode": ["nearest", "Bilinear", "area"],
    "align_mode": [0, 1],
    "dtype": ["float32", "uint8"],
    "data_format": ["nchw", "NHWC", None],
    "tags": [["heavy"], ["other"]],
}


def load(folder, *listed):
    path = folder / "cases.json"
    path.write_text(json.dumps({"op": "interpolate", "cases": listed}))
    return files.load([path], OPERATORS)


def test_a_large_matrix_gives_the_cases_that_one_point_at_a_time_would(tmp_path):
    lazy = load(tmp_path, {"name": "m", "matrix": AXES})
    assert len(lazy) == 1728 > cases.MOST_KEPT
    for place in random.Random(0).sample(range(len(lazy)), 60):
        index = np.unravel_index(place, [len(values) for values in AXES.values()])
        point = {key: [AXES[key][k]] for key, k in zip(AXES, index, strict=True)}
        (alone,) = load(tmp_path, {"name": "m", "matrix": point})
        assert (lazy[place], list(lazy[place].params)) == (alone, list(alone.params))
    assert len(select(lazy, Selection(), OPERATORS)) == 864
    shards = [select(lazy, Selection(shard=f"{k}/3"), OPERATORS, heavy=True) for k in (1, 2, 3)]
    assert sorted(case.id for shard in shards for case in shard) == sorted(c.id for c in lazy)
    assert max(map(len, shards)) < 1.15 * min(map(len, shards))


def test_a_large_matrix_takes_no_memory_for_its_points(tmp_path):
    matrix = {"x": [[1, 1, n] for n in range(1, 1001)], "size": [[m] for m in range(1, 1001)]}
    tracemalloc.start()
    chosen = select(load(tmp_path, {"name": "m", "matrix": matrix}), Selection(), OPERATORS)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 5 * len(chosen) == 5_000_000
    assert chosen[-1].id == "interpolate/m[size=[1000],x=[1,1,1000]]"


@pytest.mark.parametrize(
    ("listed", "words"),
    [
        ([{"matrix": {**AXES, "align_mode": [0, "one"]}}], "align_mode must be an integer"),
        ([{"matrix": {**AXES, "mode": ["area", "nearest", "AREA"]}}], "value is repeated"),
        ([{"matrix": AXES}, {"matrix": AXES}], "comes twice: a matrix value is repeated"),
    ],
)
def test_a_fault_in_a_large_matrix_is_found_at_once(tmp_path, listed, words):
    with pytest.raises(UsageError, match=words):
        load(tmp_path, *({"name": "m", **each} for each in listed))


@pytest.mark.parametrize(
    "case",
    [
        "{x: [1, 1, 2], mode: linear, size: [400000000000]}",
        "{x: [1, 1, 2], mode: linear, scale_factor: {tensor: 1e11}}",
        "{x: [1, 1, 1, 1, 1], size: [9000, 9000, 9000], dtype: float64}",
        "{x: [1000, 1000, 500000], mode: linear, size: [2]}",
        "{op: pad, x: [1, 1, 2, 2], pad: [0, 900000, 0, 900000]}",
    ],
)
def test_a_case_that_does_not_fit_is_not_started(project, case):
    project.write("k.py", linear_adapter("assert size == [3]\nreturn linear(x, size[0])"))
    small = "{name: small, x: [1, 1, 2], mode: linear, size: [3]}"
    project.write("c.yaml", f"op: interpolate\ncases: [{small}, {{name: large, {case[1:]}]")
    done = command(project.path, "run", "c.yaml", "-b", "./k.py", "--out", "run.jsonl", exits=2)
    assert [line["verdict"] for line in project.lines()[1:-1]] == ["pass", "skipped"]
    assert "1 0 not run: it needs about" in done.words
    assert "1 skipped" in done.words
    assert "Memory was too short for 1 case" in done.words


@pytest.mark.parametrize(
    "draft",
    [
        {"x": [1, 3, 700, 700], "size": [2000, 2000], "mode": "bilinear"},
        {"x": [1, 3, 2000, 2000], "size": [300, 300], "mode": "area", "grad": True},
        {"op": "max_unpool2d", "x": [1, 16, 200, 200], "kernel_size": 2},
        {"op": "avg_pool2d", "x": [1, 16, 200, 200], "kernel_size": 3},
    ],
)
def test_the_estimate_covers_what_the_judge_takes(project, draft):
    draft = {"op": "interpolate", **draft}
    project.write("c.json", json.dumps({"cases": [{"name": "a", **draft}]}))
    tracemalloc.start()
    done = command(project.path, "run", "c.json", "-b", "reference-cython", "-n", "1", exits=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "1 pass" in done.words
    need = memory.need(from_draft(draft, OPERATORS), OPERATORS[draft["op"]])
    assert need.judge > 0 and peak < need.judge + memory.ASSURED


def test_the_cycle_repeats_only_after_its_period():
    values = filled("x", (3, PERIOD), np.dtype(np.float32), "cycle")
    assert (values == values[0]).all()
    for overflow in (2**16, 2**31, 2**32):
        assert (np.roll(values[0], overflow % PERIOD) != values[0]).mean() > 0.99


def test_errors_that_start_at_the_limit_of_int32_say_so(monkeypatch):
    monkeypatch.setattr("conformance.judge.compare.INT32_END", 100)
    right = np.arange(120).reshape(4, 30)
    regions = [
        compare({"out": Exact(right)}, {"out": np.where(right < start, right, -1)})[0].region
        for start in (100, 90)
    ]
    assert regions == [PAST_INT32, "the last of axis 0"]


def test_explain_refuses_a_case_that_does_not_fit(project):
    project.write(
        "c.yaml", "{op: interpolate, cases: [{name: a, x: [1, 1, 2], size: [99999999999]}]}"
    )
    for name in ("explain", "bisect"):
        words = [name, "interpolate/a", "c.yaml", "-b", "reference"] + ["paddle"] * (
            name == "bisect"
        )
        assert "it needs about" in command(project.path, *words, exits=2).words


@pytest.mark.parametrize("shape", [[40000], [40000, 1]])
def test_a_large_invalid_call_has_an_estimate(shape):
    case = from_draft({"op": "interpolate", "x": shape, "size": [8]}, OPERATORS)
    assert memory.need(case, OPERATORS["interpolate"]).worker < memory.ASSURED


def test_causes_that_memory_leaves_untried_are_owned_up_to(monkeypatch):
    draft = {"x": [1, 1, 400_000], "size": [400_000], "dtype": "float64"}
    found = []
    for free in (2**40, 0):
        monkeypatch.setattr(memory, "free_memory", lambda free=free: free)
        case = prepare(**draft)
        narrowed = Outcome("returned", case.call.data.astype(np.float32).astype(np.float64))
        found += examine(case.forward, case.expected, narrowed).failures
    assert [each.causes for each in found] == [("narrowed-to-32-bits",), ()]
    assert "too short to try every cause" in found[1].message


def test_a_repeat_gets_a_large_input_in_its_own_shape(project):
    body = "assert x.ndim == 3\nout = linear(x, size[0])\nx.shape = (-1,)\nreturn out"
    project.write("k.py", linear_adapter(body))
    project.write(
        "c.yaml", "{op: interpolate, cases: [{name: a, x: [1, 600, 600], mode: linear, size: [3]}]}"
    )
    assert "1 pass" in command(project.path, "run", "c.yaml", "-b", "./k.py", exits=0).words


def test_an_interval_may_name_its_type_by_class():
    part = part_of(Interval(np.arange(4.0), 0.5, np.float32), (slice(1, 3),))
    assert part.value.tolist() == [1, 2]
