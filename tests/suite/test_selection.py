"""-k, --where, --tag, --id and --shard."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import OPERATORS, shipped_cases

from conformance.errors import UsageError
from conformance.suite import files
from conformance.suite.keywords import compile_keywords
from conformance.suite.select import Selection, select, selected

CASES = """
op: interpolate
cases:
  - {name: one, x: [1, 1, 2, 2], size: [3, 3], tags: [smoke]}
  - {name: two, x: [1, 1, 2, 2], size: [3, 4], mode: bilinear, matrix: {dtype: [float32, float64]}}
  - {name: big, x: {shape: [1, 1, 2, 2], fill: 0}, scale_factor: 2.0, tags: [heavy]}
"""
SINGLE, DOUBLE = "two[dtype=float32]", "two[dtype=float64]"


def listed(project, *args):
    project.write("cases.yaml", CASES)
    output = project.conformance("list", "cases.yaml", *args, exits=0).stdout
    return [line.removeprefix("interpolate/") for line in output.splitlines()]


@pytest.mark.parametrize(
    ("args", "names"),
    [
        ([], ["one", SINGLE, DOUBLE]),
        (["-k", "BILINEAR"], [SINGLE, DOUBLE]),
        (["-k", "nearest or (two and not float32)"], ["one", DOUBLE]),
        (["--where", "mode=nearest"], ["one"]),
        (["--where", "size=[3, 4]", "--where", "dtype=float64"], [DOUBLE]),
        (["--tag", "smoke"], ["one"]),
        (["--tag", "heavy", "--where", "scale_factor=2"], ["big"]),
        (["--tag", "heavy", "--where", "fill=0"], ["big"]),
        (["--id", f"interpolate/{DOUBLE}", "--id", "interpolate/big"], [DOUBLE, "big"]),
        (["--id", "interpolate/two"], [SINGLE, DOUBLE]),
    ],
)
def test_selections(project, args, names):
    assert listed(project, *args) == names


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["-k", "bicubic"], "matches none of the 4 cases"),
        (["-k", "a and"], "expected a word, found the end"),
        (["--where", "mood=area"], "did you mean 'mode'"),
        (["--id", "interpolate/one", "--id", "interpolate/twoo"], "did you mean 'interpolate/two'"),
        (["--shard", "0/2"], "I from 1 to N"),
        (["nowhere"], "no such file"),
    ],
)
def test_a_selection_that_cannot_be_meant_is_exit_2(project, args, words):
    project.write("cases.yaml", CASES)
    assert words in project.conformance("run", "cases.yaml", *args, exits=2).output


def test_shards_part_the_cases_and_shipped_adds_to_ones_own(project):
    def ids(*args):
        return project.conformance(
            "list", "cases.yaml", "shipped:reshape", *args, exits=0
        ).stdout.split()

    whole, parts = ids(), [ids("--shard", f"{k}/3") for k in (1, 2, 3)]
    assert sorted(name for part in parts for name in part) == sorted(whole)
    assert min(map(len, parts)) > len(whole) / 4
    assert {"interpolate/a[size=[3]]", "reshape/by-hand"} <= set(whole)


@pytest.mark.parametrize(
    "selection",
    [
        Selection(ids=["reshape/by-hand", "bitwise_not/threads"]),
        Selection(where=["op=Relu", "op=graph", "dtype=float32"]),
        Selection(tags=["smoke", "heavy", "threads"]),
        Selection(tags=["smoke"], kernels=["softmax"]),
    ],
)
def test_leaving_shipped_cases_unread_loses_none_that_is_selected(selection):
    whole, part = shipped_cases(), files.load_for(selection, files.find(["shipped:"]), OPERATORS)
    assert len(part) < len(whole) / 2
    ids = [[case.id for case in select(each, selection, OPERATORS)] for each in (part, whole)]
    assert ids[0] == ids[1] != []
    assert all(case.id.startswith(f"{case.op.lower()}/") for case in whole)


@pytest.mark.parametrize(
    "selection", [Selection(ids=["reshap/by-hand"]), Selection(where=["op=reshape", "rank=99"])]
)
def test_an_error_about_the_selection_speaks_of_all_the_shipped_cases(selection):
    paths, said = files.find(["shipped:reshape"]), []
    for cases in (files.load_for(selection, paths, OPERATORS), files.load(paths, OPERATORS)):
        with pytest.raises(UsageError, match=r"mean 'reshape/by-hand'|none of the") as error:
            selected(cases, selection, OPERATORS)
        said.append(str(error.value))
    assert said[0] == said[1]


@given(st.lists(st.sampled_from(["a", "b", "and", "or", "not", "(", ")"]), min_size=1, max_size=7))
def test_keywords_mean_what_python_means(tokens):
    expression = " ".join(tokens)
    try:
        matches = compile_keywords(expression)
    except UsageError:
        # Python also has calls, and the empty tuple.
        if not re.search(r"[ab)] \(|\( \)", expression):
            with pytest.raises(SyntaxError):
                compile(expression, "-k", "eval")
        return
    for text in ("", "a", "b", "ab"):
        assert matches(text) == eval(expression, {"a": "a" in text, "b": "b" in text})


@pytest.mark.parametrize(
    ("before", "after"), [("(", ")"), ("not not ", ""), ("(c or a and ", ")"), ("", " and a")]
)
def test_keywords_may_be_of_any_depth_and_length(before, after):
    matches = compile_keywords(before * 5000 + "b" + after * 5000)
    assert (matches("ab"), matches("a")) == (True, False)


def test_operators_are_in_lower_case_only():
    assert [compile_keywords("not OR")(text) for text in ("floor", "ceil")] == [False, True]
