"""explain, search and sweep."""

import pytest
import yaml
from support import ROOT, linear_adapter

from conformance.report.conditions import separate
from conformance.report.sweep import region

# The reference as a kernel, with a hook through which a test spoils its results.
SPOILT = """
import numpy as np
from conformance.ops.operator import Call
from conformance.ops.registry import load_operators

OP = load_operators()["interpolate"]

def interpolate(x, **params):
    out = OP.forward(Call({"x": x}, params)).value.copy()
    last = str(params["data_format"]).endswith("C")
    channels, width = out.shape[-1 if last else 1], out.shape[-2 if last else -1]
    if %s:
        (out[..., -1, :] if last else out[..., -1])[...] = 0
    return out
"""
THREE_CONDITIONS = 'params["mode"] == "bicubic" and channels % 4 == 3 and width % 16 == 5'


def smallest(output):
    return yaml.safe_load(output.split("the same way:")[1].split("\n\n")[1])["cases"][0]


def test_explain_gives_the_cause_the_taps_and_a_small_readable_case(project):
    project.write("k.py", linear_adapter("return linear(x, size[0], shift=0)"))
    done = project.conformance(
        "explain", "interpolate/a[size=[9]]", "cases.yaml", "-b", "k.py", exits=0
    )
    assert "asymmetric-coordinates: samples at ratio * i" in done.output
    assert "samples coordinate 0.5, taps 0 (weight 0.5), 1 (weight 0.5)" in done.words
    case = smallest(done.output)
    assert (case["x"], case["size"]) == ({"shape": [1, 1, 2], "values": [1, 2]}, [1])


@pytest.mark.parametrize(
    ("case", "bug", "mended"),
    [
        ("size: [7]", "return linear(x, size[0], 0)", None),
        ("size: [7], dtype: bfloat16", "return linear(x, size[0], 0)", None),
        ("size: [7], dtype: uint8", "return linear(x, size[0], 0)", None),
        ("size: [7], x: {shape: [1, 9, 40], fill: special}",
         "return linear(np.nan_to_num(x), size[0])", None),
        ("size: [7], x: {shape: [1, 2, 5], strides: sliced}",
         "return linear(x if x.flags.c_contiguous else x * 0, size[0])", None),
        ("size: [7]", "return linear(x, size[0] + 1)", None),
        ("size: [7]", "raise ValueError", None),
        ("size: [7]", "import os; os.abort()", None),
        ("size: [7]", "out = linear(x, size[0]); x += 1; return out", None),
        ("size: [0], expect: {error: true}", "return x", "raise ValueError"),
    ],
)  # fmt: skip
def test_the_script_fails_while_the_bug_is_there(project, case, bug, mended):
    x = "" if "x:" in case else "x: [1, 2, 5], "
    project.write("cases.yaml", f"op: interpolate\ncases: [{{name: a, {x}mode: linear, {case}}}]")
    project.write("k.py", linear_adapter(bug))
    project.conformance(
        "explain", "interpolate/a", "cases.yaml", "-b", "k.py", "--repro", "bug.py", exits=0
    )
    assert "import conformance" not in (project.path / "bug.py").read_text()
    assert project.python("-B", "bug.py").returncode != 0
    project.write("k.py", linear_adapter(*filter(None, [mended])))
    project.python("-B", "bug.py", exits=0)


def test_a_case_name_cannot_become_code_in_the_script(project):
    name = "a\nopen('ran', 'w')\r\"\"\""
    case = {"name": name, "x": [1, 1, 2], "mode": "linear", "size": [3]}
    project.write("cases.yaml", yaml.dump({"op": "interpolate", "cases": [case]}))
    project.write("k.py", linear_adapter("return linear(x, size[0], 0)"))
    options = ["cases.yaml", "-b", "k.py", "--repro", "bug.py"]
    project.conformance("explain", f"interpolate/{name}", *options, exits=0)
    assert "WRONG" in project.python("bug.py", exits=1).output
    assert not (project.path / "ran").exists()


def test_without_a_cause_the_report_says_where_and_when(project):
    project.write("k.py", SPOILT % "last and channels > 8")
    done = project.run(
        "-b", "k.py", "-k", "channels-first or channels-last", "--where", "mode=bicubic", exits=1
    )
    assert "none in the catalogue reproduces" in done.output
    assert "mostly the last of axis 2" in done.words
    assert "only" in done.words
    assert "channels > 8" in done.words
    assert "data_format=NHWC" in done.words


def test_search_finds_and_shrinks_a_bug_that_needs_three_conditions(project):
    project.write("k.py", SPOILT % THREE_CONDITIONS)
    options = ["--option", "k.fork=true", "--seconds", "600", "--count", "1500", "-o", "found.yaml"]
    project.conformance("search", "-b", "k.py", *options, exits=1)
    cases = yaml.safe_load((project.path / "found.yaml").read_text())["cases"]
    case = min(cases, key=lambda case: len(str(case)))
    shape = case["x"]["shape"] if isinstance(case["x"], dict) else case["x"]
    assert (case["mode"], shape, case["size"]) == ("bicubic", [1, 3, 1, 1], [1, 5])
    assert len(project.run("found.yaml", "-b", "k.py", exits=1).cases) == len(cases)
    project.run("found.yaml", "-b", "reference", exits=0)


def test_search_finds_nothing_in_an_honest_kernel(project):
    options = ["--option", "plain.fork=true", "--seconds", "600", "--count", "1500"]
    done = project.conformance("search", "-b", ROOT / "tests/kernels/plain.py", *options, exits=0)
    assert "gave 1500 cases" in done.output
    assert "0 unexplained; 0 known" in done.output.splitlines()[-1]


def test_search_passes_over_what_the_ledger_explains(project):
    body = """
        if not isinstance(size, list) or x.dtype != np.float32:
            raise NotImplementedError
        if x.ndim != 3 or len(size) != 1 or size[0] < 1 or not x.shape[2]:
            raise ValueError
        return linear(x, int(size[0]), shift=0)
    """
    project.write("k.py", linear_adapter(body))
    project.write("known.yaml", "known: [{cause: asymmetric-coordinates, reason: Not mended yet}]")
    search = ["search", "-b", "k.py", "--seconds", "600", "--count", "600"]
    assert "asymmetric-coordinates" in project.conformance(*search, exits=1).output
    assert " known" in project.conformance(*search, "--known", "known.yaml", exits=0).output


# It flushes subnormals in some types, and may have a second bug at one rank.
FLUSHING = """
import numpy as np

def neg(x):
    if x.dtype.name not in ("float32", "float64"):
        raise NotImplementedError
    y = np.array(-x)
    if x.dtype.name in %r:
        y[np.abs(y) < np.finfo(y.dtype).smallest_normal] *= 0
    return y + 1 if x.ndim == %d else y
"""


@pytest.mark.parametrize(
    ("types", "spoilt_rank", "exits", "counts"),
    [
        (["float32"], -1, 0, (0, 1, 0)),
        (["float32", "float64"], -1, 1, (0, 1, 1)),
        (["float32"], 2, 1, (1, 1, 0)),
    ],
)
def test_search_tells_known_bugs_in_unmeasured_cases_from_new_ones(
    project, types, spoilt_rank, exits, counts
):
    project.write("k.py", FLUSHING % (types, spoilt_rank))
    project.write("c.yaml", "cases: [{op: neg, name: tiny, x: {shape: [9], fill: tiny}}]")
    project.conformance("run", "c.yaml", "-b", "k.py", "--out", "run.jsonl", exits=1)
    project.conformance("accept", "run.jsonl", "--known", "known.yaml", "--reason", "Old", exits=0)
    ledger = yaml.safe_load((project.path / "known.yaml").read_text())
    del ledger["known"][0]["where"]  # so that only the measurement narrows it
    project.write("known.yaml", yaml.safe_dump(ledger))

    backend = ["-b", "k.py", "--known", "known.yaml"]
    options = ["--op", "neg", "--seconds", "600", "--count", "1200", "-o", "found.yaml"]
    done = project.conformance("search", *backend, *options, exits=exits)
    last = "{} unexplained; {} known but not measured in such cases, {} of them in a new type."
    assert done.output.splitlines()[-1].endswith(last.format(*counts))
    in_full, _ = done.output.split("known, but not measured in such cases")
    assert ("none in the catalogue" in in_full) == (spoilt_rank > 0)
    assert ("was never measured in float64" in in_full) == ("float64" in types)
    assert ("subnormals-flushed" in in_full) == ("float64" in types)
    assert len(project.run("found.yaml", *backend, exits=1).cases) == sum(counts[:2])


def test_sweep_summarises_the_failing_region(project):
    project.write("k.py", SPOILT % "width % 4 == 1 and width > x.shape[-1]")
    done = project.conformance("sweep", "-b", "k.py", "--up-to", "10", "-k", "area", exits=1)
    assert "area 88 0 12 0" in done.words
    assert "area, values: m % 4 = 1, m > n (12 fail; cause: none found)" in done.output


def test_a_region_without_a_simple_form_says_so():
    every = {(n, m) for n in range(1, 11) for m in range(1, 11)}
    assert region({(3, 1), (4, 1), (7, 1), (9, 1)}, every).startswith("50% of m = 1, n > 2: 3->1")
    assert region(every, every) == "all"


def test_the_separating_condition_is_the_simplest_one():
    cases = [
        {"mode": mode, "channels": channels, "out_w": width}
        for mode in ("a", "b")
        for channels in range(1, 20)
        for width in range(1, 40)
    ]

    def condition(fails):
        return separate([c for c in cases if fails(c)], [c for c in cases if not fails(c)])

    assert condition(lambda c: c["mode"] == "a" and c["channels"] > 8) == "mode=a and channels > 8"
    found = condition(
        lambda c: c["mode"] == "b" and c["channels"] % 4 == 3 and c["out_w"] % 16 == 5
    )
    assert set(found.split(" and ")) == {"mode=b", "channels % 4 = 3", "out_w % 16 = 5"}
