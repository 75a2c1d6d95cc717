"""`conformance regress`: each kind of change, pairing, shards, `--allow` and baselines."""

import shutil
from dataclasses import replace

import pytest
from commands import GRADIENT_CASES, adapter, command, failure, result, run_of, save, unsupported
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, Project

from conformance.report import baseline
from conformance.report.aspects import gist
from conformance.report.merge import merge
from conformance.report.regress import regress_view

KNOWN = {"entries": ("known.yaml:3",)}
X, Y = failure(causes=["x"], pin="x"), failure(causes=["y"], pin="y")
GRADIENT = failure("gradient", ["x"])
CRASH = failure("refusal", kind="crash", pin="killed by SIGSEGV")


def refusal(text):
    return failure("refusal", kind="rejected", pin=text)


def passing(bits, error):
    return result(outputs={"forward": bits}, worst={"forward": error})


CHANGES = [
    (result(), result(), "unchanged"),
    (result(), result("a", X), "newly failing"),
    (result(), result("a", replace(X, **KNOWN)), "newly failing"),
    (result("a", X, gradient="pass"), result("a", X, GRADIENT), "newly failing"),
    (result("a", X), result("a", X, failure("inputs", kind="changed-input")), "newly failing"),
    (result(gradient="pass"), result("a", CRASH, gradient="skipped"), "newly failing"),
    (unsupported(), result("a", X), "newly judged and failing"),
    (unsupported(), result(), "newly judged and passing"),
    (unsupported(), unsupported(), "never judged"),
    (result("a", X), result(), "mended"),
    (result("a", X, GRADIENT), result("a", GRADIENT), "half mended"),
    (result("a", X), result("a", Y), "failing differently"),
    (result("a", X), result("a", CRASH), "failing differently"),
    (
        result("a", failure("shape", ["x"], "1", message="too long")),
        result("a", failure("shape", ["x", "y"], "2", message="too long")),
        "failing differently",
    ),
    (result("a", failure()), result("a", failure(pin="1")), "failing differently"),
    (result("a", refusal("no")), result("a", refusal("never")), "failing differently"),
    (result("a", failure()), result("a", failure()), "failing as before"),
    (result("a", X), result("a", replace(X, pin="2", **KNOWN)), "failing as before"),
    (result("a", X), result("a", replace(Y, other_causes=(("x",),))), "failing as before"),
    (
        result("a", refusal("no at /a/k.cc:1")),
        result("a", refusal("no at /b/k.cc:25")),
        "failing as before",
    ),
    (result("a", replace(X, **KNOWN)), result("a", replace(CRASH, **KNOWN)), "failing as before"),
    (result(), unsupported(), "coverage lost"),
    (result("a", X), unsupported(), "coverage lost"),
    (result(gradient="pass"), result(gradient="unsupported", reason="none"), "coverage lost"),
    (passing("1", 0.1), passing("2", 0.1), "drift"),
]
FAILING = ("newly failing", "newly judged and failing", "failing differently", "coverage lost")


def labels(old, new):
    return [row.status.label for row in regress_view(old, new).rows]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    """Takes results through a run file, or through a baseline."""
    path = tmp_path_factory.mktemp("runs") / "run.jsonl"

    def load(*results, compact=False):
        save(path, run_of(*results))
        if compact:
            path.write_text(baseline.render(merge([path])))
        return merge([path])

    return load


@pytest.mark.parametrize(("old", "new", "label"), CHANGES)
def test_each_change_has_its_name(loaded, old, new, label):
    view = regress_view(loaded(old), loaded(new))
    assert [row.status.label for row in view.rows] == [label]
    assert view.exit == (label in FAILING)


def test_drift_tells_a_larger_error_from_other_bits(loaded):
    for error, title in ((0.05, "the bits moved"), (0.5, "the error grew")):
        (topic,) = regress_view(loaded(passing("1", 0.1)), loaded(passing("2", error))).topics
        assert topic.first.name.title == title


def test_cases_pair_by_digest(loaded):
    old = loaded(
        result("a", X), result("b"), result("c"), result("twin", digest="c".ljust(16, "-"))
    )
    new = loaded(
        result("renamed", X, digest="a".ljust(16, "-")), result("b", digest="e" * 16), result("c")
    )
    assert labels(old, new) == [
        "failing as before",
        "newly judged and passing",
        "unchanged",
        "coverage lost",
    ]


def test_twins_pair_with_their_namesakes(loaded):
    run = loaded(result("a", X, digest="1"), result("b", digest="1"))
    assert labels(run, run) == ["failing as before", "unchanged"]


def test_several_backends_pair_by_name(tmp_path):
    save(tmp_path / "old", run_of(result(backend="j"), result(backend="k")))
    save(tmp_path / "new", run_of(result(backend="k"), result(backend="l")))
    save(tmp_path / "other", run_of(result(backend="m")))
    assert "j missing 1" in command(tmp_path, "regress", "old", "new", exits=1).words
    assert "share no backend" in command(tmp_path, "regress", "old", "other", exits=2).words


OUTCOMES = st.sampled_from([each for change in CHANGES for each in change[:2]])
SUITES = st.lists(st.tuples(OUTCOMES, OUTCOMES), min_size=1, max_size=5)


def numbered(results):
    return [replace(each, case=f"op/a[{k}]", digest=f"{k:-<16}") for k, each in enumerate(results)]


@given(SUITES)
def test_a_run_never_regresses_from_itself_and_a_baseline_stands_for_its_run(loaded, pairs):
    old, new = (numbered(each) for each in zip(*pairs, strict=True))
    assert regress_view(loaded(*old), loaded(*old)).exit == 0
    full = [each.replace("drift", "unchanged") for each in labels(loaded(*old), loaded(*new))]
    compact = loaded(*old, compact=True)
    assert labels(compact, loaded(*new)) == full
    assert sorted(labels(compact, loaded(*new, compact=True))) == sorted(full)


@given(st.text("ab1-[]/.: #", max_size=14))
def test_the_gist_of_a_gist_is_itself(error):
    assert gist(gist(error)) == gist(error)


@pytest.mark.parametrize(
    ("old", "new", "entry", "exits"),
    [
        (result(), result("a", X), "cause: x", 0),
        (result(), result("a", Y), "cause: x", 1),
        (result(), result("a", X), "cause: x, check: gradient", 1),
        (result(), result("a", X), "cause: x, backend: other", 1),
        (result(), result("a", failure(causes=["x", "y"])), "cause: y", 1),
        (result("a", X), result("a", failure(causes=["x", "y"], pin="1")), "cause: y", 0),
        (result(), result("a", refusal("no way")), "error: no *, op: op", 0),
        (result(), unsupported(), "error: no kernel, kind: unsupported, op: op", 0),
        (result(), unsupported(), "error: '*', op: op", 1),
        (result(), result("b"), "error: '*', kind: missing, cases: op/a", 0),
    ],
)
def test_allow_lets_through_what_it_names(tmp_path, old, new, entry, exits):
    save(tmp_path / "old", run_of(old))
    save(tmp_path / "new", run_of(new))
    (tmp_path / "meant.yaml").write_text(f"known: [{{{entry}, reason: On purpose}}]")
    done = command(tmp_path, "regress", "old", "new", "--allow", "meant.yaml", exits=exits)
    assert ("On purpose" in done.words) == (exits == 0)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """A kernel wrong in both directions, and a successor with only its forward result mended."""
    project = Project(tmp_path_factory.mktemp("regress"))
    project.write("cases.yaml", GRADIENT_CASES)
    project.write("one.py", adapter(0, 0))
    project.write("two.py", adapter(0.5, 0))
    run = ["run", "cases.yaml", "-b"]
    command(project.path, *run, "one.py", "--out", "one.jsonl", exits=1)
    for k in (1, 2):
        shard = ["--shard", f"{k}/2", "--option", "two.repeat=false"]
        command(project.path, *run, "two.py", *shard, "--out", f"two/{k}.jsonl", exits=1)
    return project.path


def test_a_file_against_a_folder_of_shards(runs):
    done = command(runs, "regress", "one.jsonl", "two", exits=0)
    assert "asymmetric-coordinates 3 forward interpolate (gradient still wrong)" in done.words
    assert "options none repeat=false" in done.words
    done = command(runs, "regress", "two", "one.jsonl", exits=1)
    assert "Something regressed: 3 newly failing." in done.words


def test_accept_writes_what_allow_takes(runs):
    command(runs, "accept", "one.jsonl", "--known", "meant.yaml", exits=0)
    done = command(runs, "regress", "two", "one.jsonl", "--allow", "meant.yaml", exits=0)
    assert "3 allowed" in done.words


def edited(old, new):
    def edit(folder):
        text = (folder / "2.jsonl").read_text()
        assert old in text
        (folder / "2.jsonl").write_text(text.replace(old, new))

    return edit


@pytest.mark.parametrize("use", [["report"], ["regress", "one.jsonl"]], ids=lambda use: use[0])
@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda folder: (folder / "2.jsonl").unlink(), "two: missing shard 2/2"),
        (lambda f: shutil.copy(f / "1.jsonl", f / "3.jsonl"), "3.jsonl:1: shard 1/2 is also in"),
        (edited('"shard":"2/2"', '"shard":"2/3"'), "differ in the number of shards"),
        (edited('"shard":', '"tags":["smoke"],"shard":'), "differ in selection"),
        (edited('"suite":"', '"suite":"0'), "differ in case files"),
        (edited('"name":"two"', '"name":"two","commit":"abc"'), "two has commit abc here"),
        (edited('"complete":true', '"complete":false'), "2.jsonl: the run did not finish"),
        (
            edited('"verdict":"fail"', '"verdict":"good"'),
            "2.jsonl:2: not a line of a run file: Invalid enum value 'good' - at `$.verdict`",
        ),
        (
            edited('"checks":{', '"checks":3,"c":{'),
            "2.jsonl:2: not a line of a run file: Expected `object`, got `int` - at `$.checks`",
        ),
        (
            edited('"notes":[]', '"notes":3'),
            "2.jsonl:1: not a line of a run file: Expected `array`, got `int` - at `$.backends",
        ),
        (
            edited('"digest"', '"hash"'),
            "2.jsonl:2: not a line of a run file: Object missing required field `digest`",
        ),
        (lambda folder: [each.unlink() for each in folder.iterdir()], "holds no run file"),
    ],
)
def test_shards_that_are_no_whole_run_are_exit_2(runs, tmp_path, use, damage, words):
    damage(shutil.copytree(runs / "two", tmp_path / "two"))
    assert words in command(runs, *use, tmp_path / "two", exits=2).words


def test_one_shard_compares_only_with_the_same_shard(runs):
    command(runs, "regress", "two/1.jsonl", "two/1.jsonl", exits=0)
    assert "missing shard" in command(runs, "regress", "one.jsonl", "two/1.jsonl", exits=2).words


def test_report_merges_backends_but_not_a_run_with_itself(runs):
    done = command(runs, "report", "one.jsonl", "two", exits=1)
    assert "interpolate one 0 0 3 0 interpolate two 0 0 3 0" in done.words
    assert "is also in" in command(runs, "report", "one.jsonl", "one.jsonl", exits=2).words


def test_a_run_file_of_the_first_release_still_serves(runs):
    first = ROOT / "tests/data/first-release.jsonl"
    assert "3 failing as before." in command(runs, "regress", first, "one.jsonl", exits=0).words
    for name in ("table", "markdown", "html", "junit", "csv", "baseline"):
        done = command(runs, "report", first, "--format", name, exits=1)
        assert "asymmetric-coordinates" in done.stdout


def test_no_report_takes_the_place_of_a_run_file(runs):
    before = (runs / "one.jsonl").read_bytes()
    command(runs, "regress", "one.jsonl", "two", "-o", "./one.jsonl", exits=2)
    command(runs, "report", "two", "--format", "baseline", "-o", "one.jsonl", exits=2)
    assert (runs / "one.jsonl").read_bytes() == before
    for _ in range(2):  # a baseline may replace a baseline
        command(runs, "report", "two", "--format", "baseline", "-o", "new/base.jsonl", exits=1)
    assert "drift is not seen" in command(runs, "regress", "new/base.jsonl", "two", exits=0).words


def test_another_ledgers_cause_for_the_same_output_is_no_change(project):
    words = "shipped:pool", "--id", "avg_pool2d/divisor-past-float16"
    project.write("own.yaml", "known: [{cause: half-accumulation, op: avg_pool2d, reason: Mine}]")
    command(project.path, "run", *words, "--out", "old.jsonl", exits=0)
    command(project.path, "report", "old.jsonl", "--format", "baseline", "-o", "b.jsonl", exits=0)
    command(project.path, "run", *words, "--known", "own.yaml", "--out", "new.jsonl", exits=0)
    done = command(project.path, "regress", "b.jsonl", "new.jsonl", exits=0)
    assert "1 failing as before" in done.words
