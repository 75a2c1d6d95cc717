"""Reading run files: as people save them, as crashes leave them, and when they are damaged."""

import codecs
import json
import time
from dataclasses import fields, replace

import pytest
from commands import command, failure, result, run_of, save

from conformance import maxima
from conformance.errors import UsageError
from conformance.report import baseline
from conformance.report.merge import merge
from conformance.report.runfile import read_run
from conformance.report.terminal import summary

SAMPLE = {"shape": [2], "start": [0], "size": [2], "outside": "01"}
SAMPLE |= {"expected": [1.0, 2.0], "actual": [1.0, "nan"], "error": [0, "nan"]}
WRONG = failure(
    causes=["x"],
    other_causes=(("y", "z"),),
    **dict.fromkeys(("rule", "output", "region", "log"), "text"),
    index=(1,),
    entries=("known.yaml:3",),
    stray=True,
    unmeasured=("known.yaml:3",),
    errors=(7.25, 1.0, -1.0),
    threads=3,
    after=("op/a",),
    sample=SAMPLE,
    nodes=("a",),
    operators=("Relu",),
    share=0.5,
    remarks=(("pass", "fuse"),),
    diagnosis="confirmed",
)
FULL = result(
    "b",
    WRONG,
    **dict.fromkeys(("reason", "override", "incident", "source", "call"), "text"),
    origin={"source": "m", "unit": "node", "total": 9, "at_least": True, "file": "f", "count": 1},
    threads=3,
    varied=("gradient",),
    mended=("old bug",),
    worst={"forward": 2.5},
    outputs={"forward": "00"},
    features={"size": [3]},
    facts={"kernel": "slow"},
    versus={"forward": {"close": False, "message": "apart", "ulps": 3}},
    nodes=("a",),
    coverage={"judged": 1, "total": 2},
    graph={"shapes": [{"x": [2]}], "unjudged": {"no kernel": ["b"]}},
)
RUN = run_of(result("é名"), FULL, result("名"))


@pytest.fixture
def path(tmp_path):
    return save(tmp_path / "run.jsonl", RUN)


@pytest.fixture
def text(path):
    """As an editor would save it, with no escapes."""
    lines = map(json.loads, path.read_text().splitlines())
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


@pytest.fixture
def lift():
    yield lambda *stated: maxima.use(stated)
    maxima.use([])


def refusal(path):
    with pytest.raises(UsageError) as caught:
        read_run(path)
    return str(caught.value).removeprefix(f"{path}:").replace(" not a line of a run file:", "")


def test_every_field_comes_back(path):
    assert all(getattr(each, field.name) for each in (FULL, WRONG) for field in fields(each))
    assert read_run(path) == RUN


@pytest.mark.parametrize("words", ["", "no file caf\udce9.npy"], ids=["none", "undecoded"])
def test_an_error_comes_back_whatever_its_words(path, words):
    run = run_of(result("a", failure("refusal", kind="rejected", message=words, pin=words)))
    assert read_run(save(path, run)) == run


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(path, text, mark, encoding, newline):
    path.write_bytes(mark + text.replace("\n", newline).encode(encoding))
    assert read_run(path) == RUN


@pytest.mark.parametrize("padding", [b"", b"\0" * 4095], ids=["bare", "padded"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_at_any_byte_is_unfinished(path, text, encoding, padding):
    lines = text.splitlines(keepends=True)
    data, start = text.encode(encoding), len("".join(lines[:3]).encode(encoding))
    for end in range(start, len(text[:-2].encode(encoding))):
        path.write_bytes(data[:end] + padding)
        run = read_run(path)
        assert run.footer is None
        assert run.results in (RUN.results[:2], RUN.results)


def test_half_a_line_is_unfinished_even_with_a_newline_after_it(path, text):
    path.write_text(text[: text.rindex("名")] + "\r\n", encoding="utf-16")
    assert "did not finish: 1 pass, 1 known" in command(path.parent, "report", path, exits=2).output


@pytest.mark.parametrize("data", [b"", b"\0" * 100, b'{"format": 1, "sel', b'{"format": 1\0\0'])
def test_a_file_cut_within_its_header_says_so(path, data):
    path.write_bytes(data)
    assert "did not finish" in refusal(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "1: format 2 needs a newer opconform"),
        ('"format": 1', '"format": "1"', "1: Expected `int`, got `str` - at `$.format`"),
        ('"notes": []', '"notes": [3]', "1: Expected `str`, got `int` - at `$.backends[0].notes"),
        ('"title": "old bug", ', "", "1: Object missing required field `title` - at `$.backends"),
        ('"backends": [', '"backends": [{"name": "k"}, ', "1: `backends` has one name twice"),
        ('"selection": {}', '"selection": {"shard": "3/2"}', "1: `shard` must be I/N with I"),
        ('"causes": {}', '"diff": {"a": "k", "b": "j", "exact": true}', "1: `diff` must name two"),
        ('"values": "pass"', '"values": []', "2: Expected `str`, got `array` - at `$.checks["),
        ('"backend": "k"', '"backend": "j"', "2: it names the backend 'j', which the header lacks"),
        ('"verdict": "pass"', '"verdict": "fail"', "2: it has the verdict fail and 0 `failures`"),
        ('"verdict": "known"', '"verdict": "pass"', "3: it has the verdict pass and 1 `failures`"),
        ('"check": "values"', '"check": "inputs"', "3: `checks` lacks 'inputs', which failed"),
        ('["known.yaml:3"]', '["other:1"]', "3: it names a ledger entry that the header lacks"),
        ('"size": [2]', '"size": [2, 1000000000]', "3: `sample` has not as many elements"),
        ("[1.0, 2.0]", "[1.0, null]", "3: Expected `int | float | str`, got `null` - at `$.fail"),
        ('"close": false, ', "", "3: Object missing required field `close` - at `$.versus["),
        ("2.5", '"2.5"', "3: Expected `float`, got `str` - at `$.worst["),
        ("2.5", "NaN", "3: holds a number that is NaN or too large"),
        ("2.5", "1e999", "3: holds a number that is NaN or too large"),
        pytest.param("[3]", "9" * 400, "3: holds a number that is NaN or too large", id="digits"),
        ("é", "\udce9", "2: is not UTF-8"),
        ('"verdict": "pass"', r'"verdict": "\udce9"', "2: holds half a surrogate pair"),
        ('{"case"', '\0\0{"case"', "2: is not JSON at column 1"),
        ('"exit": 0', '"exit": 7', "5: Invalid enum value 7 - at `$.exit`"),
        ('"exit": 0', '"exit": 0, "stale": ["other:1"]', "5: `stale` names a ledger entry"),
        ('"results": 3', '"results": 4', "5: the file holds 3 results of 4"),
        ('"exit": 0}', '"exit": 0}\n{"case": "op/c"}', "6: it is a result after the end"),
        ('"exit": 0}', '"exit": 0}\n{"format": 1}', "6: a second run starts here"),
        ('"exit": 0}', '"exit": 0}\n{"form', "6: is not JSON"),
    ],
)
def test_damage_is_named_with_its_line(path, text, old, new, message):
    assert old in text
    path.write_bytes(text.replace(old, new, 1).encode(errors="surrogateescape"))
    assert refusal(path).startswith(message)


def test_what_a_later_release_may_add_is_passed_over(path, text):
    text = text.replace('"verdict"', '"new": [1], "verdict"').replace("\n", '\n{"note": 1}\n', 1)
    path.write_text(text, encoding="utf-8")
    assert read_run(path) == RUN


def test_the_size_limit_is_on_a_line_and_not_on_the_file(path, lift):
    longest = max(map(len, path.read_bytes().splitlines(keepends=True)))
    lift(f"file-size={longest}")
    assert read_run(path) == RUN
    lift(f"file-size={longest - 1}")
    assert refusal(path).startswith("3: the line has too many bytes")
    assert "--max file-size=N" in refusal(path)


@pytest.mark.parametrize("depth", [101, 100_000])
def test_the_nesting_limit_is_on_a_line(path, text, lift, depth):
    def nested(depth):
        value = "[" * (depth - 2) + "]" * (depth - 2)  # within the line and its features
        path.write_text(text.replace("[3]", value), encoding="utf-8")
        return path

    assert read_run(nested(100)).footer
    assert refusal(nested(depth)).startswith("3: nested too deeply, past the limit of 100; `--max")
    lift("nesting=101")
    assert read_run(nested(101)).footer


def test_a_baseline_expands_only_so_far(path, lift):
    def saved(cases, reason):
        results = [result(f"a[{k}]", digest=f"{k:010}", reason=reason) for k in range(cases)]
        path.write_text(baseline.render(run_of(*results)))
        return path

    lift("file-size=64k")
    assert len(read_run(saved(5000, "no gradient")).results) == 5000
    assert refusal(saved(500, "x" * 5000)).startswith("2: the baseline expands by")
    lift()
    assert len(read_run(path).results) == 500


def test_a_baseline_keeps_the_kind_of_the_failure_that_no_ledger_excuses(path):
    path.write_text(baseline.render(run_of(result("a", WRONG, failure("gradient", ["y"])))))
    (found,) = read_run(path).results
    assert (found.kind, found.causes) == ("gradient", ("y",))


def test_a_gate_never_holds_with_a_failing_case(path):
    run = run_of(result("a", failure()))
    save(path, replace(run, footer={**run.footer, "exit": 0}))
    assert "The gate fails" in command(path.parent, "report", path, exits=1).output


@pytest.mark.parametrize("lengths", ["0->1", "1->0", "1->" + "9" * 5000], ids=lambda text: text[:4])
def test_lengths_that_no_sweep_has_are_only_a_name(path, lengths):
    results = (
        result(f"sweep a {lengths}", failure(), digest="1"),
        result("sweep a 2->2", digest="2"),
    )
    save(path, run_of(*results, selection={"sweep": {}}))
    assert "op k 1 0 1 0" in command(path.parent, "report", path, exits=1).words


def test_a_sweep_counts_the_cases_that_it_skipped(path):
    skipped = result("sweep a 1->2", digest="2", verdict="skipped", checks={}, reason="too large")
    save(path, run_of(result("sweep a 1->1", digest="1"), skipped, selection={"sweep": {}}))
    assert "a 1 0 0 0 1" in command(path.parent, "report", path, exits=0).words


@pytest.mark.parametrize("character", "[.")
def test_a_long_error_takes_no_long_time(path, character):
    save(path, run_of(result("a", failure("refusal", kind="rejected", pin=character * 300_000))))
    start = time.process_time()
    for name in ("table", "markdown"):
        command(path.parent, "report", path, "--format", name, exits=1)
    assert time.process_time() - start < 10


def test_an_adapter_may_state_a_fact_called_run(path):
    run = run_of(result("a", failure()), facts={"run": "nightly"})
    assert "conformance explain op/a -b k" in summary(run)
    assert summary(merge([save(path, run)])) == summary(run)


def test_a_backend_may_be_called_neither(path):
    results = result(backend="neither"), result("a", failure(), backend="k")
    save(path, run_of(*results, diff={"a": "neither", "b": "k", "exact": False}))
    assert "on 1 case: 1 neither is right." in command(path.parent, "report", path, exits=1).words
