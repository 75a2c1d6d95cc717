"""Reading case files: ids, inputs, and errors that name the line."""

import random
import re
from itertools import combinations, compress

import numpy as np
import pytest
from commands import command
from hypothesis import given
from hypothesis import strategies as st
from support import OPERATORS, prepare

from conformance import Operator, Param
from conformance.arrays import DTYPES, dtype_named, fingerprint
from conformance.errors import UsageError
from conformance.runner.prepared_case import PreparedCase
from conformance.seeded import SEARCHED, filled
from conformance.suite import files
from conformance.suite.cases import from_draft
from conformance.suite.drafts import case_file, to_draft
from conformance.suite.ids import digest
from conformance.suite.pairs import pairwise

HEAD = "op: interpolate\ncases:\n  - name: a\n    x: [1, 1, 4, 4]\n"


def load(tmp_path, text, name="c.yaml", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return files.load([tmp_path / name], OPERATORS)


def test_ids_have_sorted_keys_no_spaces_and_one_spelling(tmp_path):
    matrix = "{size: [[1, 2], {tensor: [4, 9]}], align_corners: [False], mode: [Bilinear]}"
    assert [case.id for case in load(tmp_path, f"{HEAD}    matrix: {matrix}")] == [
        "interpolate/a[align_corners=false,mode=bilinear,size=[1,2]]",
        "interpolate/a[align_corners=false,mode=bilinear,size={tensor:[4,9]}]",
    ]


def test_together_and_exclude(tmp_path):
    text = (
        f"{HEAD}    matrix: {{mode: [nearest, area]}}\n"
        "    together: [{size: [2, 2]}, {scale_factor: 2, dtype: float64}]\n"
        "    exclude: [{mode: area, scale_factor: 2}]\n"
    )
    assert [case.id.split("/a")[1] for case in load(tmp_path, text)] == [
        "[mode=nearest,size=[2,2]]",
        "[dtype=float64,mode=nearest,scale_factor=2]",
        "[mode=area,size=[2,2]]",
    ]


def chosen(sizes, kept=None):
    every = list(np.ndindex(*sizes))
    return [every[n] for n in pairwise(sizes, np.ones(len(every), bool) if kept is None else kept)]


@given(st.lists(st.integers(1, 4), min_size=3, max_size=5), st.integers(0, 99))
def test_pairwise_takes_the_first_best_point_until_it_holds_every_pair(sizes, seed):
    every = list(np.ndindex(*sizes))
    kept = np.random.default_rng(seed).random(len(every)) < 0.8
    left = {c: set(combinations(enumerate(c), 2)) for c in compress(every, kept)}
    greedy = []
    while any(left.values()):
        greedy.append(best := max(left, key=lambda choice: len(left[choice])))
        left = {choice: pairs - left[best] for choice, pairs in left.items()}
    assert chosen(sizes, kept) == sorted(greedy)


def test_pairwise_is_far_smaller_and_never_changes():
    assert chosen([2, 2, 2]) == [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]
    assert len(chosen([4, 4, 4, 4, 4])) <= 32
    assert len(chosen([10] * 5)) <= 200


@pytest.mark.parametrize(
    ("rest", "line", "words"),
    [
        ("    sise: [2, 2]", 5, "did you mean 'size'"),
        ("    size: [2, 2]\n    size: [3, 3]", 6, "stated twice"),
        ("    size: [2.5, 2]", 5, "size must be an integer, a list of integers"),
        ("    align_corners: maybe", 5, "true or false"),
        ("    dtype: flaot32", 5, "did you mean 'float32'"),
        ("    op: interpolat", 5, "did you mean 'interpolate'"),
        ("    matrix:\n      size: []", 6, "must be a list with a value"),
        ("    matrix:\n      name: [b]", 6, "cannot vary"),
        ("    matrix:\n      mood: [area]", 6, "did you mean 'mode'"),
        ("    matrix: {mode: [area]}\n    exclude: [{mode: aera}]", 6, "no point with mode=aera"),
        ("    matrix: {mode: [area, area]}", 3, "a matrix value is repeated"),
        ("  - name: a\n    x: [1]", 5, "is also at"),
        ("  - name: b\n    x: {shape: [2, 2], values: [1, 2, 3]}", 6, "3 values do not fill"),
        ("  - name: b\n    x: {values: [300], dtype: uint8}", 6, "300 is not a value of uint8"),
        ("  - name: b\n    x: {file: missing.npy}", 6, "not a readable .npy"),
        ("  - name: b\n    x: [2, -1]", 6, "must be a shape"),
        ("  - name: b", 5, "needs the input 'x'"),
        ("  - x: [1]", 5, "needs a name"),
        ("    expect: {error: true, shape: [1]}", 5, "has no shape"),
        ("    expect: {error: Valueerror}", 5, "did you mean 'ValueError'"),
        ("    expect: {error: must be 4-D}", 5, "a class's name"),
        ("  - name: b\n    x: [[1, 2], [3, 4]]", 6, "write `x: {values: [...]}`"),
        ("    dout: {fill: ones}", 5, "add `grad: true`"),
        ("    gradient: true", 5, "did you mean 'grad'"),
        ("    grad: sometimes", 5, "grad must be"),
        ("\tsize: [2, 2]", 5, "spaces, not tabs"),
        ("    mode: !!python/object/apply:os.getcwd []", 5, "has no meaning here"),
        ("    size: &loop [*loop]", 5, "refer to themselves"),
        ("    size: " + "[" * 200, 5, "nested 101 deep"),
        ("format: 2", 5, "needs a newer opconform"),
        ("    size:[2, 2]\n    mode: area", 5, "with a colon and a space"),
        ("    size = [2, 2]\n    mode: area", 5, "with a colon and a space"),
        ("    expect: {error:true}", 5, "write `error: VALUE`"),
        ("    size\uff1a[2, 2]\n    mode: area", 5, "a full-width colon"),
        ("  \xa0\xa0size: [2, 2]", 5, "a no-break"),
        ("    size:\xa0[2, 2]\n    mode: area", 5, "a no-break"),
        ("```", 5, "a Markdown fence"),
        ("    // a note\n    mode: area", 5, "starts with #"),
        ("<<<<<<< HEAD\n    size: [2, 2]", 5, "merge conflict"),
        ("    size: [2, 2\n    mode: area", 6, "close the bracket that opens on line 5"),
        ("    mode: 'area\n", 5, "close the quote that opens on line 5"),
        ("   size: [2, 2]", 5, "indented like its neighbours"),
        ("    size: &usual [2, 2]\n    scale_factor: *usaul", 6, "did you mean 'usual'"),
        ("    mode: a\x07", 5, "U+0007"),
        ("    scale_factor: 0,5", 5, "must be a number"),
        ("    align_corners: 1", 5, "true or false"),
        ("    size: {tensor: [2.0, 2.0]}", 5, "must be an integer"),
        ("    matrix: {mode: area}", 5, "write [area]"),
        ("defaults: &unused {dtype: float64}", 5, "unknown key 'defaults'"),
        ("    dtype: float", 5, "'float16' or 'float32' or 'float64'"),
        ("    dtype: [int8, int16]", 5, "put the key under `matrix`"),
        ("    align_mode: [0, 1]", 5, "put the key under `matrix`"),
        ("    tolerance: 1e-5", 5, "with any of rtol, atol, ulps"),
        ("more: [&a 1, *a]", 5, "unknown key 'more'"),
        ("dtype: &a int8\nanchors: *a", 5, "unknown key 'dtype'"),
        ("    size: (2, 2]", 5, "must be an integer"),
        ("    size: [2,\n\t2]\n    mode: area\n   grad: true", 8, "indented like"),
        ("  - &b {name: b, x: [1]}\n  - {<<: *b}", 5, "needs a name of its own"),
        ("---\n- name: b", 6, "a case file is a mapping"),
        ("  - name: b\n    x: {file: .}", 6, "no such file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_names_the_file_the_line_and_the_cause(tmp_path, rest, line, words):
    with pytest.raises(UsageError) as raised:
        load(tmp_path, HEAD + rest)
    assert str(raised.value).startswith(f"{tmp_path / 'c.yaml'}:{line}: ")
    assert words in str(raised.value)


def test_the_faults_of_all_cases_come_at_once(tmp_path):
    with pytest.raises(UsageError, match=r"(?s)c.yaml:5.*sise.*c.yaml:8.*mood"):
        load(tmp_path, HEAD + "    sise: 1\n  - name: b\n    x: [1]\n    mood: 1")


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("", "the call is invalid: there is neither a size nor a scale"),
        ("    size: [2, 2]\n    expect: {error: true}", "expects an error, but the call is valid"),
        ("    size: [2, 2]\n    expect: {shape: [1, 1, 2, 3]}", "the reference gives [1, 1, 2, 2]"),
        ("    size: [1, 1]\n    expect: {values: [5]}", "it expects 5 at [0, 0, 0, 0]"),
    ],
)
def test_a_file_that_disagrees_with_the_reference_stops_the_run(project, rest, words):
    project.write("cases.yaml", HEAD + rest)
    output = project.conformance("run", "cases.yaml", "-b", "reference", exits=2).output
    assert "cases.yaml:3: interpolate/a" in output
    assert words in output


def test_literal_values_check_the_reference_to_1e_4():
    def check(third):
        x = {"values": [[[0, 1]]]}
        expect = {"values": [0, third, 2 / 3, 1]}
        prepare(x=x, mode="linear", size=[4], align_corners=True, expect=expect).check_file()

    check(0.3333)
    with pytest.raises(UsageError):
        check(0.333)


def test_every_fault_of_a_case_and_of_its_file_comes_at_once_in_order(tmp_path):
    text = """op: interpolate
tag: [a]
cases:
  - name: a
    x: {shape: [2, 2], values: [1, 2, 3]}
    dtype: flaot32
    sise: 1
    mode: area
    mode: nearest
    matrix:
      align_mode: []
      align_corners: [true, maybe]
      scale_factor: [2, big]
    tolerance: {rtol: -1}
  - 7
---
cases: {}
"""
    with pytest.raises(UsageError) as raised:
        load(tmp_path, text)
    lines = [int(each.split(":")[1]) for each in str(raised.value).splitlines()]
    assert lines == [2, 3, 5, 6, 7, 9, 11, 12, 13, 14, 17]


def test_each_line_with_a_tab_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"c.yaml:5: .*tab.*\n.*c.yaml:7: .*tab"):
        load(tmp_path, HEAD + "\tsize: [2, 2]\n    mode: area\n\tgrad: true")


@pytest.mark.parametrize("text", ["", "\n\n", "# cases\n", "---\n---\n", "\ufeff"])
def test_an_empty_file_is_refused(tmp_path, text):
    with pytest.raises(UsageError, match=r"c.yaml:1: the file is empty"):
        load(tmp_path, text)


@pytest.mark.parametrize("words", [(), ("mean", "none")])
def test_a_text_parameter_may_be_the_word_none(tmp_path, words):
    op = Operator("loss", print, params={"reduction": Param("mean", "text", spellings=words)})
    path = tmp_path / "c.yaml"
    path.write_text("cases: [{op: loss, name: a, x: [1], matrix: {reduction: [none, no, None]}}]")
    found = [case.params for case in files.load([path], {"loss": op})]
    assert found == [{"reduction": "none"}, {"reduction": "no"}, {}]


CLEAN = HEAD + "    scale_factor: [0.5, 2.0]\n    mode: bilinear\n    align_corners: true\n"


def test_the_digest_follows_the_content_and_not_the_name(tmp_path):
    usual = digest(load(tmp_path, CLEAN)[0])
    assert usual == "627663bf0d68e55a"  # run files store it, so it must not change
    assert digest(load(tmp_path, CLEAN.replace("name: a", "name: b"))[0]) == usual
    assert digest(load(tmp_path, CLEAN.replace("0.5", "0.6"))[0]) != usual


def test_an_input_from_a_file_keeps_its_type_and_is_never_unpickled(tmp_path):
    text = "op: reshape\ncases: [{name: a, x: {file: x.npy}, shape: [-1]}]"
    np.save(tmp_path / "x.npy", np.arange(6, dtype=np.int16).reshape(2, 3))
    (case,) = load(tmp_path, text)
    x = PreparedCase(case, OPERATORS["reshape"]).call["x"]
    assert (x.dtype, x.tolist()) == (np.int16, [[0, 1, 2], [3, 4, 5]])
    np.save(tmp_path / "x.npy", np.array([{}]), allow_pickle=True)
    with pytest.raises(UsageError, match="not a readable"):
        load(tmp_path, text)


def test_tensor_arguments():
    call = prepare(
        x=[1], size=[{"tensor": 3}], scale_factor={"tensor": [2, 0.5], "const": True}
    ).call
    assert (call["size"][0].dtype, call["size"][0].shape) == (np.int32, ())
    assert (call["scale_factor"].dtype, call["scale_factor"].flags.writeable) == (np.float32, False)


def test_seeded_values_never_change():
    def of(fills):
        return fingerprint([filled("x", (3, 50), dtype_named(t), f) for t in DTYPES for f in fills])

    released = [fill for fill in SEARCHED if fill not in ("sparse", "integers")]
    assert of(SEARCHED) == "5c399c7e8f099584"
    assert of(released) == "2be3a3c124a27844"


def test_seeded_values_depend_on_the_input_alone():
    x = prepare(x=[1, 1, 3, 4], size=[2, 2]).call["x"]
    assert (x == prepare("reshape", x=[1, 1, 3, 4], shape=[-1]).call["x"]).all()
    assert len(np.unique(x)) == 12


@pytest.mark.parametrize("op", OPERATORS)
def test_a_written_case_reads_back_the_same(tmp_path, op):
    rng = random.Random(0)
    cases = [from_draft({"op": op, **OPERATORS[op].generate(rng)}, OPERATORS) for _ in range(60)]
    text = case_file(("", {"name": f"n{k}", **to_draft(case)}) for k, case in enumerate(cases))
    assert list(map(digest, load(tmp_path, text))) == list(map(digest, cases))


def test_minus_zero_is_not_the_default_zero():
    values = [
        prepare("pad", x=[1, 1, 2], pad=[1, 1], value=each).call["value"] for each in (0.0, -0.0)
    ]
    assert np.signbit(values).tolist() == [False, True]


def test_every_disagreement_with_the_reference_comes_at_once_with_a_likely_fix(project):
    text = "    size: [2, 2]\n    mode: bilinar\n    matrix: {dtype: [float32, float64]}\n"
    text += "  - {name: b, x: [1, 1, 2], size: [2]}\n  - {name: c, x: [2], size: [2]}\n"
    project.write("cases.yaml", HEAD + text)
    for jobs in (1, 2):
        done = command(project.path, "run", "cases.yaml", "-b", "reference", "-n", jobs, exits=2)
        first, second = done.output.splitlines()
        assert re.search(r"cases.yaml:3: .*mode is 'bilinar'; did you mean 'bilinear'", first)
        assert re.search(r"cases.yaml:9: .*x is \[2\]", second)
