"""The round trip through a board: export, the example's runner, and `-b outputs:DIR`."""

import codecs
import re
import shutil
import subprocess

import numpy as np
import pytest
from support import ROOT, Project

from conformance.cli import main

EXAMPLE = ROOT / "examples/c"
CASES = r"""
cases:
  - {name: up, op: interpolate, x: {values: [[[0, 4]]]}, mode: linear, size: [4]}
  - {name: last, op: interpolate, x: [1, 3, 4, 2], mode: bicubic, scale_factor: 1.6,
     data_format: NHWC, antialias: true, dtype: bfloat16, grad: true}
  - {name: corners, op: op_nearest_interp, x: [1, 1, 3, 4], out_h: 6, out_w: 6, dtype: uint8}
  - {name: unpool, op: max_unpool2d, x: [1, 2, 2, 2], kernel_size: 2, grad: true}
  - {name: bad-index, op: max_unpool1d, x: [1, 1, 1], indices: {values: [[[-1]]]}, kernel_size: 2,
     expect: {error: true}}
  - {name: in-place, op: op_reshape2, x: [2, 3], shape: [6], inplace: true}
  - {name: "../$(é) %s\nrun", op: reshape, x: [1], shape: [], dtype: complex64}
  - {name: layer, op: interpolate, x: [1, 1, 2, 2], size: [4, 4], via: layer}
  - name: flat
    op: reshape
    shape: [-1]
    matrix: {x: [[0], [2], [3], [4], [5], [6], [7], [8], [9], [10], [11], [12], [13], [14]]}
"""


def build_board(folder, *sources):
    command = ["cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-DSECONDS=1"]
    includes = ["-I", ROOT / "backends/c", "-I", EXAMPLE]
    subprocess.run([*command, *includes, *sources, "-lm", "-o", folder / "board"], check=True)
    return folder / "board"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def answered(tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("answered"))
    made.write("cases.yaml", CASES)
    made.said = made.conformance("export", "cases.yaml", "-o", "out", exits=0).stdout
    made.exported = contents(made.path / "out")
    subprocess.run([build_board(made.path, *EXAMPLE.glob("*.c")), made.path / "out"], check=True)
    return made


@pytest.fixture
def project(answered, tmp_path):
    """cases.yaml, and in out/ its export with the right answers."""
    shutil.copytree(answered.path, tmp_path, dirs_exist_ok=True)
    return Project(tmp_path)


@pytest.fixture
def error_of(project, monkeypatch, capsys):
    """What a command that ends with exit 2 says. It runs in this process, which is quicker."""
    monkeypatch.chdir(project.path)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments):
        assert main(arguments) == 2
        said = capsys.readouterr().err
        assert said.startswith("error: ")
        return said

    return run


def judge(project, exits):
    return project.run("cases.yaml", "-b", "outputs:out", exits=exits)


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(), count=1, flags=re.M)
    assert count
    path.write_text(text)


def test_the_round_trip_with_files_saved_on_windows(project, answered):
    assert "Wrote out (cases: 21, calls: 23)" in answered.said
    assert "1 left out: interpolate() has no parameter via" in answered.said
    for path in project.path.glob("out/*.txt"):
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    done = judge(project, exits=0)
    assert done.verdicts.pop("layer") == "unsupported"
    assert list(done.verdicts.values()) == ["pass"] * 21
    assert done.cases["last"]["checks"]["gradient"] == "pass"
    assert "outputs 1.0 on cpu" in done.stdout
    subprocess.run([project.path / "board", project.path / "out"], check=True)


def test_the_export_is_stable_plain_and_as_documented(project, answered):
    (project.path / "empty").mkdir()
    project.conformance("export", "cases.yaml", "-o", "empty", exits=0)
    assert contents(project.path / "empty") == answered.exported
    assert all(re.fullmatch(r"manifest.txt|inputs/\w+.bin", str(p)) for p in answered.exported)
    manifest = (project.path / "empty/manifest.txt").read_text("ascii")
    assert "\ncase reshape/../%24%28%C3%A9%29%20%25s%0Arun\n" in manifest
    assert manifest.count("\nrun\n") == 23
    shown = re.search(r"(?s)```text\n(.*?)end 1\n", (ROOT / "docs/c-kernels.md").read_text())[1]
    assert manifest.startswith(shown)
    first = project.path / "empty" / re.search(r"inputs/\S+", manifest)[0]
    assert np.fromfile(first, "<f4").tolist() == [0, 4]


def test_an_operators_record_is_as_documented_and_the_example_answers_it(project):
    case = "{name: edge, x: [1, 1, 5], weight: [2, 1, 3], stride: [2], padding: SAME}"
    project.write("conv.yaml", f"{{op: conv1d, cases: [{case}]}}")
    project.conformance("export", "conv.yaml", "-o", "conv", exits=0)
    shown = re.findall(r"(?s)```text\n(.*?)```", (ROOT / "docs/c-kernels.md").read_text())[1]
    assert (project.path / "conv/manifest.txt").read_text() == shown
    subprocess.run([project.path / "board", project.path / "conv"], check=True)
    assert project.run("conv.yaml", "-b", "outputs:conv", exits=0).verdicts == {"edge": "pass"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tensor x ../secret float32 0", "leads out of the folder"),
        ("integers axis - 1 999999999999 1", "numbers are missing"),
        ("integers axis - 1 2 1", "a word is missing"),
        ("integers axis - 0 9223372036854775808", "not a number in range"),
        ("numbers p - 0 half", "not a number"),
        ("word mode a%2", "not percent-encoded"),
        ("result out float32 2 4611686018427387904 4", "too large"),
        ("resolved word a b\nword c d", "before what is resolved"),
        ("text mode a", "unknown keyword"),
    ],
)
def test_the_board_stops_at_a_broken_record_of_an_operator(answered, tmp_path, line, words):
    record = f"conformance-export 2\ncall a\ncase b\noperator softmax\n{line}\nrun\nend 1\n"
    (tmp_path / "manifest.txt").write_text(record)
    done = subprocess.run([answered.path / "board", tmp_path], capture_output=True, text=True)
    assert done.returncode == 2 and words in done.stderr


def test_a_boards_bugs_are_named(project):
    resize = project.write("resize.c", (EXAMPLE / "resize.c").read_text())
    edit(resize, r"\(linear && call->align_mode == 1\)", "linear")
    reshape = project.write(
        "reshape.c",
        """
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        #include "conformance_kernels.h"
        int conformance_reshape(const conformance_call *call) {
            const conformance_tensor *x = call->input;
            if (x->count == 2) abort();
            if (x->count == 3) exit(0);
            if (x->count == 4) pause();
            if (x->count == 5) return conformance_say(call->message, CONFORMANCE_REFUSED, "a\\nb");
            if (x->count == 7) return CONFORMANCE_FAILED;
            if (x->count != 8) memmove(call->output->data, x->data, x->count * x->item_size);
            return CONFORMANCE_OK;
        }
        """,
    )
    kept = [EXAMPLE / name for name in ("board.c", "library.c", "elements.c")]
    subprocess.run([build_board(project.path, resize, reshape, *kept), "out"], cwd=project.path)
    done = judge(project, exits=1)
    assert done.cases["up"]["causes"] == ["asymmetric-coordinates"]
    assert done.cases["unpool"]["reason"] == "the board has no conformance_unpool()"
    kinds = [done.verdicts[f"flat[x=[{n}]]"] for n in range(2, 10)]
    assert kinds == ["crash", "crash", "timeout", "rejected", "pass", "error", "values", "pass"]


def test_what_does_not_come_back_whole_is_never_a_pass(project):
    out = project.path / "out"
    results, manifest = out / "results.txt", (out / "manifest.txt").read_text()
    keys = {int(n): key for key, n in re.findall(r"call (\w+)\ncase \S+x=\[(\d+)", manifest)}
    files = {n: out / f"outputs/{key}.bin" for n, key in keys.items()}
    files[2].unlink()
    files[3].write_bytes(files[3].read_bytes()[:-1])
    files[4].write_bytes(files[4].read_bytes() * 2)
    files[5].symlink_to(files[5].rename(project.path / "elsewhere.bin"))
    edit(results, rf"{keys[6]} started\n.*\n", "")
    edit(results, rf"{keys[7]} ok.*\n", "")
    edit(results, rf"{keys[8]} ok.*", f"{keys[8]} ok float32 2 2 4")
    edit(results, rf"{keys[9]} ok.*", f"{keys[9]} ok int32 1 9")
    edit(results, r"\w+ started\n\w+ refused.*\n", "")
    edit(project.path / "cases.yaml", r"\[\[\[0, 4\]\]\]", "[[[0, 5]]]")
    edit(project.path / "cases.yaml", "out_w: 6", "out_w: 6, align_corners: false")
    edit(project.path / "cases.yaml", "name: in-place", "name: new")
    done = judge(project, exits=1)
    assert [done.verdicts[f"flat[x=[{n}]]"] for n in range(2, 11)] == [
        *("missing-output", "broken-output", "broken-output", "missing-output", "missing-output"),
        *("crash", "shape", "dtype", "pass"),
    ]
    assert done.verdicts["bad-index"] == "missing-output"
    assert done.verdicts["up"] == done.verdicts["corners"] == "stale-output"
    assert (done.verdicts["new"], done.cases["new"]["reason"]) == ("unsupported", "not exported")


DAMAGE = {
    "later-format": ("manifest", "export 1", "export 3", "manifest.txt:1: it must open with"),
    "cut-short": ("manifest", r"^end.*\n", "", "has no `end` line"),
    "lost-call": ("manifest", r"(?s)^call.*?^run\n", "", "counts 23 calls, but holds 22"),
    "escape": ("manifest", "outputs/", "outputs/../../", "manifest.txt:12: outputs/../../"),
    "other-export": ("results", r"^\w+ started", "0123 started", "results.txt:3: manifest.txt has"),
    "twice": ("results", r"^(\w+) started", r"\1 crashed", "results.txt:4: a second result"),
    "cut-line": ("results", r" \d+\n\Z", "", "write `KEY ok DTYPE RANK"),
    "no-status": ("results", " started", " fine", "results.txt:3: the key must be followed"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_folder_is_one_error(project, error_of, name):
    file, pattern, replacement, words = DAMAGE[name]
    edit(project.path / f"out/{file}.txt", pattern, replacement)
    assert words in error_of("run", "cases.yaml", "-b", "outputs:out")
    if file == "manifest":
        assert subprocess.run(["./board", "out"]).returncode == 2


def test_the_board_reads_nothing_past_an_input_that_is_its_output(project):
    edit(project.path / "out/manifest.txt", r"(?s)^(inplace 1.*?^output \S+ float32 1) 6", r"\1 9")
    done = subprocess.run([project.path / "board", project.path / "out"], capture_output=True)
    assert done.returncode == 2 and b"the input's size" in done.stderr


def test_an_export_that_never_ran_is_one_error(project, error_of):
    (project.path / "out/results.txt").unlink()
    assert "results.txt: no such file" in error_of("run", "cases.yaml", "-b", "outputs:out")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["broken.yaml", "-o", "out"], "out is not empty"),
        (["broken.yaml", "-o", "cases.yaml"], "cases.yaml is not a folder"),
        (["broken.yaml", "-o", "cases.yaml/new"], "cannot be written"),
        (["cases.yaml", "wrong.yaml", "-o", "new/deeper"], "the call is invalid"),
        (["cases.yaml", "-k", "layer", "-o", "new"], "none of these cases can be exported"),
    ],
    ids=["full", "file", "unwritable", "halfway", "nothing"],
)
def test_an_export_that_fails_changes_nothing(project, error_of, arguments, words):
    project.write("broken.yaml", "{")  # never read, since the destination is checked first
    project.write("wrong.yaml", "{op: reshape, cases: [{name: wrong, x: [2], shape: [3]}]}")
    before = sorted(project.path.rglob("*")), contents(project.path)
    assert words in error_of("export", *arguments)
    assert (sorted(project.path.rglob("*")), contents(project.path)) == before
