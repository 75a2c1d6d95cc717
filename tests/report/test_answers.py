"""Reports say what is so: the right reason, cause, count and picture, in every format."""

import csv
import gc
import io
import tracemalloc
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from commands import PASSED, failure, result, run_of, save, unsupported
from support import prepare

from conformance.judge.checks import examine
from conformance.judge.compare import compare
from conformance.judge.distance import apart
from conformance.judge.sample import sample
from conformance.ops.allowed import AnyOf, Exact, Interval
from conformance.report import baseline, shelf
from conformance.report.conditions import separate
from conformance.report.diff import diff_view
from conformance.report.formats import pieces_of
from conformance.report.groups import condition, group_failures
from conformance.report.merge import merge
from conformance.report.page.statuses import gradient_status
from conformance.report.regress import regress_view
from conformance.report.sweep import summary
from conformance.report.verdicts import run_view
from conformance.values import Outcome

FORMATS = ("table", "markdown", "html", "junit", "csv")
DIFF = {"a": "j", "b": "k", "exact": False}
LEDGER = {
    "a:1": {"title": "rank", "reason": "It unpools."},
    "a:2": {"title": "rank", "reason": "It pools."},
    "a:3": {"title": "y", "reason": "It does y."},
}
GRAD = {"features": {"grad": True}}


def text_of(view, name):
    return "".join(pieces_of(view, name))


def accepting(name, source, **more):
    return result(name, failure("refusal", kind="accepted", entries=(source,)), **more)


def views(*results, **header):
    """Of these results on k: the run, its diff with a right j, and its regression from one."""
    right = [result(each.case[3:], backend="j") for each in results]
    stated = {"facts": {"ledger": LEDGER}, **header}
    run = run_of(*results, **stated)
    old = run_of(*(replace(each, backend="k") for each in right), **stated)
    runs = [replace(each, header=merged(each)) for each in (old, run)]
    return (
        run_view(run),
        diff_view(run_of(*right, *results, diff=DIFF, **stated)),
        regress_view(*runs),
    )


def merged(run):
    return {**run.header, "backends": [{**each, "run": {}} for each in run.header["backends"]]}


def rows_of(view, title):
    (table,) = (each for each in view.tables if each.title.startswith(title))
    return table.rows


def csv_rows(view):
    return list(csv.DictReader(io.StringIO(text_of(view, "csv"))))


@pytest.mark.parametrize("name", FORMATS[1:4])
def test_the_reason_is_that_of_the_entry_that_matched(name):
    for view in views(accepting("a", "a:2")):
        text = text_of(view, name)
        assert "It pools." in text
        assert "unpools" not in text


def test_entries_with_one_title_keep_their_own_reasons():
    for view in views(accepting("a", "a:1"), accepting("b", "a:2"), accepting("c", "a:2")):
        found = [(t.first.name.text, t.cases) for t in view.topics]
        assert found == [("It pools.", 2), ("It unpools.", 1)]


def test_one_ledger_does_not_speak_for_both_sides():
    both = accepting("a", "a:1", backend="j"), accepting("a", "a:2")
    (topic,) = diff_view(run_of(*both, diff=DIFF, facts={"ledger": LEDGER})).topics
    assert (topic.first.blamed, topic.first.name.text) == ("both", "j: It unpools. / k: It pools.")


def test_every_view_names_the_ledgers_cause_where_another_fits_too():
    tiny = failure(causes=["x"], other_causes=(("y",),), entries=("a:3",))
    for view in views(result("a", tiny), causes={"x": "does x", "y": "does y"}):
        assert [t.first.name.title for t in view.topics] == ["y"]
        (row,) = csv_rows(view)
        assert [row[key] for key in row if key.endswith("causes")][-1] == "y"


@pytest.mark.parametrize("step", [1, -1])
def test_every_view_names_the_cause_that_the_terminal_does(step):
    results = [
        result("a", failure(causes=["x"], other_causes=(("y",),))),
        result("b", failure(causes=["y"], other_causes=(("x",),))),
        result("c", failure(causes=["y"], entries=("a:3",))),
    ][::step]
    (group,) = group_failures(each for each in results if each.verdict == "fail")
    for view in views(*results):
        named = {row.result.case: row.points[0].name.title for row in view.rows}
        assert (named["op/a"],) == (named["op/b"],) == group.causes == ("x",)


LACKING = [
    *(result(name, gradient="unsupported", reason="no grad", **GRAD) for name in "abc"),
    unsupported("only", "no grad", **GRAD),
    result(
        "open",
        verdict="open",
        checks={**PASSED, "values": "open", "gradient": "unsupported"},
        reason="no grad",
        **GRAD,
    ),
]


def test_untested_cases_and_gradients_are_counted_apart():
    run, diff, _ = views(*LACKING)
    assert rows_of(run, "Totals") == [["k", "", 3, 0, 0, 1, 1, "0 of 5"]]
    assert sorted(row[1:3] for row in rows_of(run, "Cases not")) == [
        ["open", 1],
        ["unsupported", 1],
    ]
    assert rows_of(run, "Gradients not") == [["k", "unsupported", 4, "no grad"]]
    assert rows_of(diff, "Cases not") == [["k", "no grad", 1]]
    assert rows_of(diff, "Gradients not") == [["k", "no grad", 4]]


def test_a_wrong_gradient_outranks_drift_and_ties():
    wrong = failure("gradient", entries=("known.yaml:3",))
    runs = [run_of(result("a", wrong, outputs={"forward": bits})) for bits in "12"]
    view = regress_view(*(replace(each, header=merged(each)) for each in runs))
    assert {each.status.label for each in view.rows[0].points} == {"drift", "failing as before"}
    assert view.rows[0].status.label == "failing as before"
    tie = {"forward": {"close": False, "message": "1 against 2"}}
    pair = result("a", wrong, backend="j"), result("a", wrong, versus=tie)
    assert diff_view(run_of(*pair, diff=DIFF)).rows[0].status.label == "both wrong alike"
    assert diff_view(run_of(*pair, diff={**DIFF, "exact": True})).exit == 1


def test_a_gradient_that_a_wrong_shape_hides_is_no_lost_coverage():
    now = result("a", failure("shape"), gradient="skipped", reason="no output", **GRAD)
    runs = run_of(result("a", gradient="pass", **GRAD)), run_of(now)
    view = regress_view(*(replace(each, header=merged(each)) for each in runs))
    assert gradient_status(view, view.rows[0]).label == "hidden by a failure"


def test_a_baseline_counts_the_gradients_that_its_run_does(tmp_path):
    run = run_of(result("a", gradient="pass", **GRAD), unsupported("b", **GRAD))
    (path := tmp_path / "base.jsonl").write_text(baseline.render(run))
    assert "gradients 50%" in run_view(merge([path])).conclusion


def test_an_untested_gradient_is_no_pass_in_junit_or_csv():
    for view in views(LACKING[0]):
        root = ElementTree.fromstring(text_of(view, "junit").encode())
        tests = {each.get("name"): each.find("skipped") is None for each in root.iter("testcase")}
        assert tests == {"op/a": True, "op/a (gradient)": False}
        assert (root.get("tests"), root.get("skipped")) == ("2", "1")
        assert csv_rows(view)[0]["cause"] == "gradient not judged: no grad"


def test_a_graph_that_is_judged_in_part_says_so():
    graph = replace(result(coverage={"judged": 2, "total": 5}), op="graph")
    for view in views(graph):
        assert "| pass | 2 of 5 |" in text_of(view, "markdown")
        root = ElementTree.fromstring(text_of(view, "junit").encode())
        (skipped,) = root.iter("skipped")
        assert skipped.get("message") == "judged only in part: 2 of 5 nodes"


def test_a_time_says_whose_it_is():
    timing = {"case": "op/a", "op": "op", "direction": "forward", "verdict": "slower"}
    timing |= {"shapes": [[4]], "seconds": [[1], [3]], "ratio": 3, "interval": [2, 4]}
    run = run_of(result(backend="j"), result(), diff=DIFF, timing={"slower": 1.2})
    view = diff_view(replace(run, footer={**run.footer, "timings": [timing]}))
    for name in ("table", "markdown", "junit", "csv"):
        assert "3 s on k against 1 s on j" in text_of(view, name)


def test_a_lost_gradient_is_no_lost_case():
    old = run_of(result("a", gradient="pass"), result("only", gradient="pass"))
    runs = (replace(each, header=merged(each)) for each in (old, run_of(LACKING[0], LACKING[3])))
    lost = [row[:2] for row in rows_of(regress_view(*runs), "Coverage lost")]
    assert lost == [["unsupported", 1], ["unsupported gradient", 1]]


def test_an_untested_gradient_does_not_narrow_a_condition_or_a_sweep():
    def swept(n, *failures, gradient="pass"):
        features = {"mode": "ab"[n > 3], "n": n % 2}
        return result(f"sweep a {n}->1", *failures, gradient=gradient, features=features)

    results = [swept(n, failure("gradient")) for n in (1, 2, 3)]
    results += [swept(n, gradient="unsupported") for n in (4, 5)]
    assert condition(group_failures(results)[0], results) == ""
    assert "a, gradient: all (3 fail" in summary(run_of(*results, selection={"sweep": {}}))


def test_the_numbers_after_a_count_add_up_to_it():
    tie = {"forward": {"close": False, "message": "[0]  5.0 against nan   (1 of 2 differ)"}}
    results = result("b", versus=tie), result("c"), unsupported("d")
    view = views(result("a", failure()), *results)[1]
    assert view.conclusion.startswith("They disagree on 1 case: 1 j is right. Besides: 1 both are")
    view = views(*results)[1]
    assert "1 case, and neither is to blame: 1 both are right. Besides: 1 agree," in view.conclusion
    assert rows_of(view, "Disagreements") == []
    for name in ("html", "junit", "csv"):
        assert "[0]  5.0 on j against nan on k   (1 of 2 differ)" in text_of(view, name)


def test_what_is_open_on_one_side_is_not_called_right():
    apart = {"forward": {"close": False, "message": "1 against 2"}}
    unsure = result(
        verdict="open", checks={**PASSED, "values": "open"}, versus=apart, reason="wide"
    )
    view = views(unsure)[1]
    assert view.rows[0].status.label == "open, with different answers"
    assert 'skipped="1"' in text_of(view, "junit")


@pytest.mark.parametrize(
    ("a", "b", "counts"),
    [
        ([5, 1], [np.nan, 1], "1 of 2 differ, 1 with a NaN or an infinity"),
        ([-3.4028235e38], [-np.inf], "1 of 1 differ, 1 with a NaN or an infinity"),
        ([5, 1], [np.nan, 3], "2 of 2 differ, 1 with a NaN or an infinity, the others by up to 2"),
        ([1], [1 + 2**-23], "1 of 1 differ, by up to 1 ULP"),
        ([0], [-0.0], "1 of 1 differ, by up to 1 ULP"),
    ],
)
def test_ulps_are_counted_only_where_they_mean_something(a, b, counts):
    a, b = np.float32(a), np.float32(b)
    allowed = {"out": Interval(a, 1e-6, a.dtype)}
    assert apart({"out": a}, {"out": b}, [allowed])["message"].endswith(f"({counts})")


def test_zeros_of_two_signs_are_no_distance_apart():
    a, b = ({"out": np.float32([each])} for each in (0.0, -0.0))
    assert apart(a, b, [{"out": Exact(a["out"])}])["message"].endswith("in the sign of a zero)")


def test_neither_is_nearer_where_each_follows_its_own_choice():
    a, b = ({"out": np.float32(each)} for each in ([1, 0], [0, 1]))
    own = [{"out": Interval(each["out"], 1e-6, np.float32)} for each in (a, b)]
    assert "nearer" not in apart(a, b, own)
    assert apart(a, b, own[:1] * 2)["nearer"] == 0


@pytest.mark.parametrize(
    ("wrong", "words"), [(9, "everywhere"), (5, "most elements"), (3, "scattered")]
)
def test_everywhere_means_every_element(wrong, words):
    got = np.zeros(9, np.float32)
    got[[0, 4, 8, 1, 2, 3, 5, 6, 7][:wrong]] = 1
    allowed = {"out": Exact(np.zeros((3, 3), np.float32))}
    assert compare(allowed, {"out": got.reshape(3, 3)})[0].region == words


def test_a_picture_of_ties_frames_just_the_elements_with_an_error():
    """The first window takes the other of its tied maxima, and the second loses its gradient."""
    x = {"shape": [1, 1, 4], "values": [7, 7, 5, 5]}
    case = prepare("max_pool1d", x=x, kernel_size=2, grad=True, dout={"values": [9, 1]})
    question = case.gradient
    expected = replace(case.expected, answers=question.allowed())
    (right,) = expected.answers.values()
    got = right.value[..., [1, 0, 2, 3]] * np.float32([1, 1, 0, 0])
    (found,) = examine(question, expected, Outcome("returned", got), seek=False).failures
    assert sorted(found.sample["error"]) == [-1, 0, 0, 0]
    assert found.sample["outside"] == "".join("01"[bool(each)] for each in found.sample["error"])
    assert found.sample["error"][found.index[2]] == -1
    assert "(1 of 4 outside)" in found.message


def test_a_picture_shows_no_error_in_a_right_nan_or_another_right_choice():
    options = Exact(np.float32([np.nan, 1, 2])), Exact(np.float32([np.nan, 100, 2]))
    found = sample(AnyOf(options), np.float32([np.nan, 100, 3]), (2,))
    assert (found["error"], found["outside"]) == ([0, 0, 1], "001")


def test_a_condition_states_the_range_that_the_cases_leave_open():
    def cases(mode, *counts):
        return [{"mode": mode, "channels": each} for each in counts]

    failing, passing = cases("a", 257, 300, 512), cases("a", 1, 2, 3, 4, 64, 65)
    assert separate(failing, passing) == "channels >= 257 (no such case has channels 66 to 256)"
    assert separate(failing, [*passing, *cases("a", 256)]) == "channels > 256"
    assert separate(passing, failing) == "channels <= 65 (no such case has channels 66 to 256)"
    found = separate(failing, [*passing, *cases("b", 256, 257, 300, 512)])
    assert found.endswith("(no such case has channels 66 to 256)")


def test_operators_go_by_family_with_the_worst_first():
    def of(op, *failures):
        return replace(result(op, *failures), op=op)

    known = failure(entries=("a:3",))
    results = of("abs"), of("exp"), of("add", known), of("sum"), of("var", failure()), of("own")
    families = {"unary": ["abs", "exp"], "binary": ["add", "sub"], "reductions": ["sum", "var"]}
    assert rows_of(views(*results, families=families)[0], "Cases that pass") == [
        ["reductions", "all 2", "1/2, 1 fail"],
        ["", "var", "0/1, 1 fail"],
        ["binary", "add", "0/1"],
        ["own", "own", "1/1"],
        ["unary", "all 2", "2/2"],
    ]


def test_a_shelf_reads_back_between_writes_and_from_disk(monkeypatch):
    monkeypatch.setattr(shelf, "IN_MEMORY", 100)
    kept = shelf.Shelf()
    for k in range(50):
        kept.append([k] * k)
        assert kept[k // 2] == [k // 2] * (k // 2)
    assert list(kept) == list(kept[:]) == [[k] * k for k in range(50)]


@pytest.mark.parametrize(
    ("kind", "name"), [("run", "junit"), ("diff", "csv"), ("regress", "table")]
)
def test_memory_hardly_grows_with_the_results(tmp_path, monkeypatch, kind, name):
    monkeypatch.setattr(shelf, "IN_MEMORY", 1)

    def held(count):
        known = failure(entries=("known.yaml:3",))
        results = [result(f"a{k}", known, backend=b) for k in range(count // 2) for b in "jk"]
        path = save(tmp_path / "run.jsonl", run_of(*results, diff=DIFF))
        make = {"run": run_view, "diff": diff_view, "regress": lambda r: regress_view(r, r)}
        tracemalloc.start()
        try:
            view = make[kind](merge([path]))
            pieces = iter(pieces_of(view, name))
            assert next(pieces)
            assert Counter(row.status for row in view.rows) == view.rows.tally
            gc.collect()
            return tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    held(2)  # what is imported on first use
    assert held(210) - held(10) < 200 * 300  # bytes; a result in memory takes several times that
