"""What every format promises: users' text stays text, it fits, and no remark is lost."""

import csv
import html
import io
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from commands import command, failure, result, run_of, save, unsupported
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import Project, prepare

from conformance.judge.checks import examine
from conformance.report import markdown
from conformance.report.diff import diff_view
from conformance.report.formats import pieces_of
from conformance.report.layout import printable, width_of
from conformance.report.verdicts import run_view
from conformance.report.view import Table
from conformance.values import Outcome

FORMATS = ("table", "markdown", "html", "junit", "csv")
NAME = "</script><b>a|b\nc\x1b[2J&amp;`*x*`"
ERROR = "=1+1|<img src=x>\x1b[31m [a](b) \\| \x00]]>"
GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
VIEWS = {
    "report": ["report", "new.jsonl"],
    "diff": ["report", "diff.jsonl"],
    "regress": ["regress", "old.jsonl", "new.jsonl"],
}


def text_of(view, name):
    return "".join(pieces_of(view, name))


def markdown_texts(text):
    """Each cell and paragraph as it is shown, which must hold no markup but our own bold."""
    texts = []
    for token in (each for each in GITHUB.parse(text) if each.type in ("inline", "html_block")):
        assert {child.type for child in token.children} <= {"text", "strong_open", "strong_close"}
        texts.append("".join(child.content for child in token.children).replace("\u200b", ""))
    return texts


def read(name, text):
    """The text that a reader of this format gets."""
    if name == "markdown":
        return "\n".join(markdown_texts(text))
    if name == "junit":
        nodes = ElementTree.fromstring(text.encode()).iter()
        return "\n".join(f"{' '.join(each.attrib.values())} {each.text}" for each in nodes)
    if name == "csv":
        rows = list(csv.reader(io.StringIO(text)))
        assert len({len(row) for row in rows}) == 1
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
        return "\n".join(cell for row in rows for cell in row)
    if name == "html":
        assert text.count("<script") == text.count("</script") == 2
        assert not re.search("<img|<b>", text)
        page, data = re.match(r'(?s)(.*)<script id="data"[^>]*>(.*?)</script>', text).groups()
        data = json.loads(data)
        return "\n".join(
            [html.unescape(page), *data["texts"], *(case[0] for case in data["cases"])]
        )
    return " ".join(text.split())


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """A backend with a note, a limit, facts and a tolerance, and text that asks for trouble."""
    project = Project(tmp_path_factory.mktemp("formats"))
    cases = [
        {"name": NAME, "x": [2], "shape": [2]},
        {"name": "fine", "x": [3], "shape": [3]},
        {"name": "wide", "x": [3], "shape": [3], "matrix": {"dtype": ["float64", "int32"]}},
    ]
    project.write("cases.json", json.dumps({"op": "reshape", "cases": cases}))
    project.write(
        "npu/backend.yaml",
        """
        note: A model, not the hardware.
        limits: [{unless: {dtype: float32}, reason: float32 only}]
        options: {atol: 0.5}
        """,
    )
    project.write(
        "npu/adapter.py",
        f"""
        from types import SimpleNamespace

        def reshape(x, shape):
            if x.size == 2:
                raise type({ERROR[:4]!r}, (Exception,), {{}})({ERROR[4:]!r})
            return SimpleNamespace(result=x, facts={{"kernel": "fallback"}})
        """,
    )
    command(project.path, "run", "cases.json", "-b", "reference", "--out", "old.jsonl", exits=0)
    command(project.path, "run", "cases.json", "-b", "./npu", "--out", "new.jsonl", exits=1)
    command(
        project.path, "diff", "reference", "./npu", "cases.json", "--out", "diff.jsonl", exits=1
    )
    return project.path


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", FORMATS)
def test_text_stays_text_and_a_backends_remarks_go_with_it(runs, view, name):
    text = command(runs, *VIEWS[view], "--format", name, exits=1).stdout
    assert text.replace("\n", "").isprintable()
    shown = read(name, text)
    for words in (
        NAME,
        f"{ERROR[:4]}: {ERROR[4:]}",
        "A model, not the hardware.",
        "kernel fallback",
        "atol=0.5",
    ):
        assert printable(words) in shown
    assert re.search(
        r"float32 only \(2 cases untested|2 cases not judged: float32 only|only\ndeclared, 2 cases",
        shown,
    )


@given(
    st.text(st.sampled_from("\\`*_[]()<>&|~#!@=-+:;$ \n\x1bab1é") | st.characters(), max_size=20)
)
def test_any_text_is_one_markdown_cell(text):
    shown = markdown_texts(markdown.table(Table("t", ["a", "b"], [[text, "end"]])))
    assert shown == ["t", "a", "b", printable(text).strip(), "end"]


def crowd(backends, topics, text):
    results = [
        result(f"{k}", failure(causes=[f"{k}{text}"], message=text), backend=f"{text[:60]}{b}")
        for b in range(backends)
        for k in range(topics)
    ]
    return run_of(*results, facts={"notes": [f"a note {text}"]})


@pytest.mark.parametrize(("backends", "topics"), [(1, 100), (20, 10), (200, 1)])
def test_markdown_fits_a_comment_and_keeps_the_notes(backends, topics):
    text = markdown.render(run_view(crowd(backends, topics, "<漢" * (300 if topics > 10 else 30))))
    assert 65_536 / 3 < len(text.encode()) <= 65_536
    assert "more rows are left out" in text
    assert text.count("a note") >= min(backends, 20)


@settings(max_examples=25)
@given(st.integers(1, 30), st.text("a 漢-", min_size=1, max_size=5), st.integers(1, 60))
def test_a_diff_ends_in_one_screen(topics, text, times):
    run = crowd(2, topics, text * times)
    a, b = (each["name"] for each in run.header["backends"])
    results = [result(r.case[3:], backend=b) if r.backend == b else r for r in run.results]
    run = run_of(*results, diff={"a": a, "b": b, "exact": False})
    screen = text_of(diff_view(run), "table").partition("Disagreements:\n")[2]
    rows = screen.partition("\n\n")[0].splitlines()
    assert len(rows) == 2 + min(topics, 18)
    assert topics <= 18 or re.search(rf"{topics - 17} more +{topics - 17}", rows[-1])
    assert max(map(width_of, rows)) <= 100


def test_junit_counts_and_is_never_green_by_default(tmp_path):
    known = failure(entries=("known.yaml:3",))
    run = run_of(result(), result("b", failure()), result("c", known), unsupported("d"))

    def counts(run, exits):
        done = command(
            tmp_path, "report", save(tmp_path / "run", run), "--format", "junit", exits=exits
        )
        root = ElementTree.fromstring(done.stdout.encode())
        return [int(root.get(key)) for key in ("tests", "failures", "errors", "skipped")]

    assert counts(run, 1) == [4, 1, 0, 2]
    assert counts(replace(run_of(result()), footer=None), 2) == [2, 0, 1, 0]
    assert counts(run_of(unsupported()), 2) == [2, 0, 1, 1]
    unmet = {**run_of(result()).footer, "exit": 1, "unmet": [{"case": "op/b", "backend": "k"}]}
    assert counts(replace(run_of(result()), footer=unmet), 1) == [2, 1, 0, 0]


def test_report_prints_what_run_and_sweep_printed(project):
    for args in (["run", "cases.yaml"], ["sweep", "--up-to", 2, "-k", "area"]):
        done = command(project.path, *args, "-b", "reference", "--out", "run.jsonl", exits=0)
        assert command(project.path, "report", "run.jsonl", exits=0).stdout == done.stdout
    assert not [line for line in project.lines() if {"call", "failures", "versus"} & line.keys()]


@given(
    st.lists(st.integers(1, 20), max_size=4),
    st.sampled_from(["float32", "bfloat16", "int64", "complex64"]),
    st.integers(0, 10**6),
)
def test_a_sample_is_small_and_shows_the_wrong_element(shape, dtype, place):
    case = prepare("reshape", x={"shape": shape, "fill": "ones"}, shape=shape, dtype=dtype)
    wrong = np.array(case.call.data)
    wrong.flat[place % wrong.size] = 3
    (found,) = examine(case.forward, case.expected, Outcome("returned", wrong)).failures
    sample = json.loads(json.dumps(found.sample, allow_nan=False))
    at = (
        np.ravel_multi_index(np.subtract(found.index, sample["start"]).astype(int), sample["size"])
        if shape
        else 0
    )
    assert [sample[key][at] for key in ("expected", "actual", "error", "outside")] == [1, 3, 2, "1"]
    assert sample["outside"].count("1") == 1
    assert len(sample["outside"]) <= 64
