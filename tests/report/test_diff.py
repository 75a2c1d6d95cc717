"""`conformance diff`: who is right, in every way that two backends can differ."""

import csv
import io
import sys

import numpy as np
import pytest
from commands import GRADIENT_CASES, adapter, command
from hypothesis import given
from hypothesis import strategies as st
from support import LINEAR, Project

from conformance.arrays import FLOATS, INTEGERS, dtype_named
from conformance.judge.distance import ulps

# Each case names what the two sides do with it.
ADAPTER = (
    LINEAR
    + """
import os

def interpolate(x, size, mode, case_id):
    deed = case_id.split("/")[1].split(".")[SIDE]
    if deed == "crash": os._exit(3)
    if deed == "lacks": raise NotImplementedError("no kernel")
    if deed == "refuse": raise ValueError(f"no, says side {SIDE}")
    if deed == "accept": return x + SIDE
    if mode == "nearest":
        index = np.arange(22) * 26 // 22
        index[11] -= deed == "low"
        return x[..., index]
    out = linear(x, size[0], 0 if deed.startswith("shifted") else 0.5)
    if deed.endswith("ulp"): out = np.nextafter(out, np.float32(9))
    if deed.startswith("plus"): out = out + np.float32(deed[4:])
    if deed == "writes": x[...] = 0
    return out[..., :-1] if deed.endswith("short") else out

def reshape(x, shape):
    if SIDE: raise ValueError
    return x
"""
)
VALID = {
    "right.right": ("agree", "agree"),
    "right.ulp": ("agree", "both are right"),
    "right.shifted": ("a is right",) * 2,
    "shifted.right": ("b is right",) * 2,
    "shifted.shifted": ("both wrong alike",) * 2,
    "shifted.shifted-ulp": ("both wrong alike", "neither is right"),
    "plus1.plus1": ("both wrong alike",) * 2,
    "plus1.plus2": ("neither is right",) * 2,
    "plus1.shifted": ("neither is right",) * 2,
    "short.short": ("both wrong alike",) * 2,
    "short.shifted-short": ("neither is right",) * 2,
    "right.short": ("a is right",) * 2,
    "right.refuse": ("a is right",) * 2,
    "crash.right": ("b is right",) * 2,
    "crash.refuse": ("neither is right",) * 2,
    "refuse.refuse": ("both wrong alike",) * 2,
    "writes.right": ("b is right",) * 2,
    "lacks.shifted": ("not compared",) * 2,
}
INVALID = {"accept.refuse": ("b is right",) * 2, "accept.accept": ("both wrong alike",) * 2}
OTHERS = {"low.high": ("both are right",) * 2, "open": ("open, with different answers",) * 2}
LINE = "  - {{name: {}, x: [1, 2, 5], mode: linear, size: [{}], expect: {{{}}}}}\n"
CASES = (
    "op: interpolate\ncases:\n"
    + "".join(LINE.format(name, 7, "") for name in VALID)
    + "".join(LINE.format(name, 0, "error: true") for name in INVALID)
    + "  - {name: low.high, x: [1, 1, 1, 26], mode: nearest, size: [1, 22]}\n"
    + "  - {name: open, op: reshape, x: [0, 3], shape: [0, -1]}\n"
)


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("diff"))
    project.write("cases.yaml", CASES)
    for side, name in enumerate("ab"):
        project.write(f"{name}.py", f"SIDE = {side}\n{ADAPTER}")
    return project.path


def statuses(done):
    rows = csv.DictReader(io.StringIO(done.stdout))
    return {row["case"].split("/")[1]: row["status"] for row in rows}


@pytest.mark.parametrize("exact", [False, True])
def test_who_is_right(pair, exact):
    args = ["diff", "a.py", "b.py", "cases.yaml", "--format", "csv", *["--exact"] * exact]
    expected = {name: each[exact] for name, each in (VALID | INVALID | OTHERS).items()}
    assert statuses(command(pair, *args, exits=1)) == expected


def test_the_run_file_gives_the_same_diff_whatever_the_lanes_and_shards(pair):
    diff = ["diff", "a.py", "b.py", "cases.yaml", "-k", "not crash"]
    done = command(pair, *diff, "--out", "diff.jsonl", exits=1)
    assert command(pair, "report", "diff.jsonl", exits=1).stdout == done.stdout
    assert "a b asymmetric-coordinates 1" in done.words
    assert "both tie 1" in done.words
    assert max(len(line) for line in done.stdout.splitlines() if "rerun" not in line) <= 100

    Project(pair).conformance(*diff, "-n", 2, "--shard", "1/2", "--out", "parts/1.jsonl", exits=1)
    command(pair, *diff, "--shard", "2/2", "--out", "parts/2.jsonl", exits=1)
    whole, merged = (
        statuses(command(pair, "report", run, "--format", "csv", exits=1))
        for run in ("diff.jsonl", "parts")
    )
    assert merged == whole


@pytest.mark.parametrize(
    ("selection", "exits", "words"),
    [
        (
            ["-k", "right.ulp or shifted.shifted"],
            0,
            "They agree: 2 both wrong alike, 1 agree. 100%",
        ),
        (["-k", "right.right or lacks"], 0, "They agree: 1 agree, 1 not compared. 50% judged"),
        (["-k", "low or right.right"], 0, "They differ on 1 case, and neither is to blame"),
        (["-k", "accept.accept"], 0, "They differ on 1 case"),
        (["-k", "open"], 0, "to blame: 1 open, with different answers. 0% judged"),
        (["-k", "open", "--exact"], 1, "They disagree on 1 case"),
        (["-k", "right.ulp", "--exact"], 1, "rounding 1 up to 1 ULP apart"),
        (["-k", "lacks"], 2, "No case was judged on both"),
    ],
)
def test_exit_codes(pair, selection, exits, words):
    assert (
        words in command(pair, "diff", "a.py", "b.py", "cases.yaml", *selection, exits=exits).words
    )


def test_builds_of_one_name_need_no_labels_and_a_ledger_hides_nothing(project):
    project.write("cases.yaml", GRADIENT_CASES)
    project.write("old/k.py", adapter())
    project.write("new/k.py", adapter(gradient_shift=0))
    project.write("known.yaml", "known: [{cause: asymmetric-coordinates, backend: k, reason: r}]")
    project.write("pyproject.toml", '[tool.conformance]\nknown = ["known.yaml"]')
    args = ["diff", "old/k.py", f"new/k.py@{sys.executable}", "cases.yaml", "--out", "run.jsonl"]
    done = command(project.path, *args, "--option", "k.atol=1e-5", exits=1)
    assert "k-a k-b asymmetric-coordinates 3" in done.words
    assert "gradient: k-a is right" in done.words
    assert done.words.count("overridden: atol=1e-05 in 3 cases") == 2
    assert {line["verdict"] for line in project.lines() if "case" in line} == {"pass", "known"}

    twice = ["diff", "new/k.py", "new/k.py", "cases.yaml", "--exact"]
    assert "They agree bit for bit" in command(project.path, *twice, exits=0).words
    assert "no such backend" in command(project.path, *twice, "--option", "j.x=1", exits=2).words


@pytest.mark.parametrize("target", ["cases.yaml", "k.py", "k.py/page.html", "run.jsonl", "."])
def test_where_the_report_goes_is_checked_first(project, target):
    project.write("k.py", "open('started', 'w')")
    args = ["diff", "k.py", "reference", "cases.yaml", "--out", "run.jsonl", "-o", target]
    assert f"error: {target}: " in command(project.path, *args, exits=2).output
    assert not (project.path / "started").exists()


@given(st.sampled_from(FLOATS), st.floats(-1000, 1000), st.integers(0, 9))
def test_ulps_counts_steps_between_floats(name, start, steps):
    dtype = dtype_named(name)
    first = last = np.array([start]).astype(dtype)
    for _ in range(steps):
        last = np.nextafter(last, np.array([np.inf]).astype(dtype))
    past_zero = int(np.signbit(first[0]) != np.signbit(last[0]))  # -0.0 and 0.0 are two values
    assert ulps(first, last)[0] == ulps(last, first)[0] == steps + past_zero


@pytest.mark.parametrize("name", INTEGERS)
def test_ulps_spans_a_whole_integer_type(name):
    info = np.iinfo(name)
    assert ulps(np.array(info.min, name), np.array(info.max, name)) == info.max - info.min


MEAN_TAKEN = """
import numpy as np

def instance_norm(x, bias, eps):
    planes = x.reshape(*x.shape[:2], -1)
    centred = planes - ({}) / np.float32(planes.shape[2])
    unit = centred / np.sqrt((centred**2).mean(2, keepdims=True) + np.float32(eps))
    return (unit + bias[:, None]).reshape(x.shape)
"""


def test_of_two_honest_sums_the_far_nearer_is_named(project):
    project.write("running.py", MEAN_TAKEN.format("planes.cumsum(2)[..., -1:]"))
    project.write("pairwise.py", MEAN_TAKEN.format("planes.sum(2, keepdims=True)"))
    case = "shipped:norms", "--id", "instance_norm/large-constant-plane"
    for sides in (("running.py", "pairwise.py"), ("pairwise.py", "running.py")):
        done = project.conformance("diff", *sides, *case, exits=0)
        assert "pairwise is far nearer" in done.words
        assert "They differ on 1 case, and neither is to blame: 1 both are right" in done.words
