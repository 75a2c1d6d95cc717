"""Any operator through conformance_find(), in a library and on a board."""

import re
import subprocess

import pytest
from support import OPERATORS, ROOT, Project

import conformance

HERE, EXAMPLE = ROOT / "tests/backends/c", ROOT / "examples/c"
RELEASE = "b780f38"
STRICT = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
UNLIKE = """
cases:
  - {name: list, op: concat, x: [[2, 3], [2, 0], [2, 1]], axis: {tensor: -1}, grad: true}
  - {name: long-list, op: concat, x: [MANY], grad: true}
  - {name: douts, op: split, x: [2, 6], num_or_sections: [1, -1, 2], axis: 1, grad: true}
  - {name: number, op: pow, x: [4], y: 3.0}
  - {name: tensor, op: pow, x: {values: [2, 3]}, y: [2], grad: true}
  - {name: no-input, op: full, shape: [2, 2], fill_value: -.inf, dtype: null}
  - {name: two-outputs, op: topk, x: [7], k: 3}
  - {name: by-data, op: nonzero, x: {values: [0, 2, 0, 5]}}
  - {name: none-found, op: nonzero, x: {values: [0, 0]}}
  - {name: impossible, op: nonzero, x: {values: [101, 1]}}
  - {name: undeclared, op: nonzero, x: {values: [103, 1]}}
  - {name: one-more, op: nonzero, x: {values: [104, 1]}}
  - {name: miscounted, op: nonzero, x: {values: [105, 1]}}
  - {name: refused, op: gather, x: [3], index: {values: [3]}, expect: {error: true}}
  - {name: accepted, op: gather, x: [3], index: {values: [9]}, expect: {error: true}}
  - {name: no-infer, op: topk, x: [2], k: 3, expect: {error: true}}
  - {name: absent, op: relu, x: [2]}
  - {name: absent-invalid, op: softmax, x: [2], axis: 5, expect: {error: true}}
  - {name: by-name, op: reshape, x: [2, 3], shape: [6]}
  - {name: declined, op: reshape, x: [2, 3], shape: [6], dtype: int8}
  - {name: no-form, op: full, shape: [1], fill_value: 9223372036854775808}
""".replace("MANY", ", ".join(["[1]"] * 70))
VERDICTS = {
    **dict.fromkeys(["list", "long-list", "douts", "number", "tensor", "no-input"], "pass"),
    **dict.fromkeys(["two-outputs", "by-data", "none-found", "refused", "by-name"], "pass"),
    **dict.fromkeys(["no-infer", "absent", "absent-invalid", "declined", "no-form"], "unsupported"),
    **{"impossible": "error", "undeclared": "error", "one-more": "type", "miscounted": "shape"},
    "accepted": "accepted",
}
TOPK = "op: topk, k: 2, x: {values: [%d, 1, 2]}"
SLIPS = {
    TOPK % 101: ("uncleared", "old contents of the output out (float32 [2]), at [0]"),
    TOPK % 102: ("unwritten", "written to the output indices (int64 [2]), at [1] (1 of 2"),
    TOPK % 103: ("overrun", "wrote past the end of the output indices (int64 [2])"),
    TOPK % 104: ("overrun", "read before the start of the input x (float32 [3])"),
    TOPK % 105: ("changed-input", "wrote to the input x (float32 [3]), at [1]"),
    TOPK % 106: ("overrun", "read past the end of the attribute k (int64 [])"),
    TOPK % 107: ("changed-input", "wrote to the attribute k"),
    "op: full, shape: [3], fill_value: 13": ("overrun", "wrote past the end of the output out"),
    "op: nonzero, x: {values: [102]}": ("error", "declared outputs of 8796093022208 bytes"),
    "op: nonzero, x: {values: [106]}": ("overrun", "read past the end of the input x"),
}
ODD_ATTRIBUTES = """
cases:
  - {name: spaces, op: einsum, operands: [[2, 3], [3]], equation: "ij, j -> i"}
  - {name: no-word, op: einsum, operands: [[]], equation: ""}
  - {name: none, op: adaptive_avg_pool2d, x: [1, 1, 4, 3], output_size: [2, null]}
  - {name: pairs, op: max_pool2d, x: [1, 1, 4, 4], kernel_size: 3,
     padding: [[0, 0], [0, 0], [1, 0], [0, 1]]}
  - {name: empty, op: sum, x: [2, 3], axis: []}
  - {name: tensors, op: tile, x: [2, 3], repeat_times: [{tensor: [2]}, 1]}
  - {name: extremes, op: clip, x: [4], min: -.inf, max: 4.9e-324, dtype: float64}
"""
OLD = """
cases:
  - {name: up, op: interpolate, x: [1, 2, 3, 3], mode: bilinear, size: [4, 5], grad: true}
  - {name: unpool, op: max_unpool2d, x: [1, 2, 2, 2], kernel_size: 2, grad: true}
  - {name: in-place, op: op_reshape2, x: [2, 3], shape: [6], inplace: true}
"""
NEW = "{op: softmax, cases: [{name: new, x: [2, 3]}]}"


def build(project, output, *arguments, root=ROOT):
    shared = ["-shared", "-fPIC"] * output.endswith(".so")
    command = ["cc", *STRICT, *shared, "-I", root / "backends/c", *arguments, "-lm", "-o", output]
    subprocess.run(command, cwd=project.path, check=True)


def on_board(project, *selection, exits):
    project.conformance("export", *selection, "--generic", "-o", "out", exits=0)
    subprocess.run(["./board", "out"], cwd=project.path, check=True)
    return project.run(*selection, "-b", "outputs:out", "-n", 1, exits=exits)


def results(project):
    return {line["case"]: line for line in project.lines() if "case" in line}


@pytest.mark.parametrize("place", ["library", "board"])
def test_unlike_operators(project, place):
    project.write("cases.yaml", UNLIKE)
    if place == "board":
        build(project, "board", EXAMPLE / "board.c", HERE / "unlike.c")
        done = on_board(project, "cases.yaml", exits=1)
    else:
        build(project, "k.so", HERE / "unlike.c")
        done = project.run("cases.yaml", "-b", "./k.so", "-n", 1, exits=1)
    assert done.verdicts == VERDICTS
    gradients = [done.cases[name]["checks"]["gradient"] for name in ("list", "douts", "tensor")]
    assert gradients == ["pass", "pass", "unsupported"]
    assert done.cases["no-infer"]["reason"] == "an invalid or open call needs topk_infer()"
    assert done.cases["no-form"]["reason"] == "the C header has no form for this fill_value"


def test_each_slip_is_named_with_its_buffer(project):
    build(project, "k.so", HERE / "unlike.c")
    cases = [f"{{name: n{place}, {case}}}" for place, case in enumerate(SLIPS)]
    project.write("cases.yaml", f"cases: [{', '.join(cases)}]")
    done = project.run("cases.yaml", "-b", "./k.so", "-n", 1, exits=1)
    for place, (kind, words) in enumerate(SLIPS.values()):
        (failure,) = done.cases[f"n{place}"]["failures"]
        assert failure["kind"] == kind and words in failure["message"], failure


@pytest.fixture(scope="module")
def one_of_each(tmp_path_factory):
    """The arguments that select a valid case of each operator, and attributes of every form."""
    smoke = [case for case in conformance.load_cases(tags=["smoke"]) if not case.is_graph]
    valid = [case for case in smoke if not case.expect.error and case.via == "function"]
    chosen = {case.op: case for case in sorted(valid, key=lambda case: bool(case.grad))}
    odd = Project(tmp_path_factory.mktemp("odd")).write("odd.yaml", ODD_ATTRIBUTES)
    cases = [*chosen.values(), *conformance.load_cases(odd)]
    files = {case.source.rpartition(":")[0] for case in cases}
    return [*sorted(files), *(f"--id={case.id}" for case in cases)]


def test_a_library_is_told_enough_to_compute_every_operator(project, one_of_each):
    build(project, "libforward.so", f'-DSCRIPT="{HERE / "forward.py"}"', HERE / "forward.c")
    project.run(*one_of_each, "-b", "./libforward.so", "-n", 1, exits=0)
    lines = results(project).values()
    assert {line["verdict"] for line in lines} == {"pass"}
    assert {line["op"] for line in lines} == set(OPERATORS)
    assert {line["checks"].get("gradient", "pass") for line in lines} == {"pass"}


def test_a_board_is_told_the_same_as_a_library(project, one_of_each):
    build(project, "k.so", HERE / "digest.c")
    build(project, "board", EXAMPLE / "board.c", HERE / "digest.c")
    project.run(*one_of_each, "-b", "./k.so", "-n", 1, exits=2)
    seen = {case: line["reason"] for case, line in results(project).items()}
    assert all(re.fullmatch(r"saw \d+", each) for each in seen.values())
    on_board(project, *one_of_each, exits=2)
    assert {case: line["reason"] for case, line in results(project).items()} == seen


def test_a_graph_runs_node_by_node_through_the_example(project):
    build(project, "k.so", *(each for each in EXAMPLE.glob("*.c") if each.name != "board.c"))
    project.write(
        "net.yaml",
        """
        cases:
          - name: net
            op: graph
            inputs: {image: [1, 3, 6, 6]}
            nodes:
              - {name: stem, op: conv2d, x: image, weight: [4, 3, 3, 3], bias: [4], stride: 2}
              - {name: act, op: relu, x: stem}
              - {name: flat, op: reshape, x: act, shape: [1, -1]}
              - {name: odds, op: softmax, x: flat}
        """,
    )
    line = project.run("net.yaml", "-b", "./k.so", exits=0).cases["net"]
    assert (line["verdict"], line["coverage"]) == ("pass", {"judged": 3, "total": 4})


def test_a_library_of_abi_1_may_have_a_helper_called_find(project):
    source = """
        #include <stdlib.h>
        #include <string.h>
        typedef struct { void *data, *shape; long long count; int rank, dtype, size; } tensor;
        typedef struct { char *message; tensor *input, *output; } call;
        int conformance_abi(void) { return 1; }
        int conformance_find(void) { abort(); }
        int conformance_reshape(call *c) {
            memcpy(c->output->data, c->input->data, c->input->count * c->input->size);
            return 0;
        }
    """
    build(project, "k.so", project.write("k.c", source))
    project.write("old.yaml", "{op: reshape, cases: [{name: old, x: [2, 3], shape: [6]}]}")
    done = project.run("old.yaml", project.write("new.yaml", NEW), "-b", "./k.so", exits=0)
    assert done.verdicts == {"old": "pass", "new": "unsupported"}


def test_the_releases_kernels_exports_and_board_runner(project):
    archive = ["git", "archive", RELEASE, "conformance", "backends", "examples/c"]
    found = subprocess.run(archive, cwd=ROOT, capture_output=True)
    if found.returncode:
        pytest.skip("this copy has no history")
    old = Project(project.path / "release")
    old.path.mkdir()
    subprocess.run(["tar", "-x"], input=found.stdout, cwd=old.path, check=True)
    kernels = [each for each in old.path.glob("examples/c/*.c") if each.name != "board.c"]
    build(project, "old.so", *kernels, root=old.path)
    build(project, "old-board", old.path / "examples/c/board.c", *kernels, root=old.path)
    build(project, "new-board", EXAMPLE / "board.c", "./old.so", f"-Wl,-rpath,{project.path}")
    files = [project.write("old.yaml", OLD), project.write("new.yaml", NEW)]
    verdicts = {"up": "pass", "unpool": "pass", "in-place": "pass", "new": "unsupported"}
    assert project.run(*files, "-b", "./old.so", "-n", 1, exits=0).verdicts == verdicts

    def board(name, folder):
        return subprocess.run([f"./{name}", folder], cwd=project.path, capture_output=True)

    assert old.python("-c", "import conformance; print(conformance)").words.count("release/")
    old.conformance("export", files[0], "-o", "../theirs", exits=0)
    project.conformance("export", files[0], "-o", "same", exits=0)
    project.conformance("export", *files, "-o", "ours", exits=0)
    theirs, same = ((project.path / name / "manifest.txt") for name in ("theirs", "same"))
    assert theirs.read_bytes() == same.read_bytes()
    refusal = board("old-board", "ours")
    assert refusal.returncode == 2 and b"unknown format: rebuild this program" in refusal.stderr
    assert not (project.path / "ours/results.txt").exists()
    for name, folder in (("old-board", "theirs"), ("new-board", "ours")):
        assert board(name, folder).returncode == 0
        assert project.run(*files, "-b", f"outputs:{folder}", "-n", 1, exits=0).verdicts == verdicts
