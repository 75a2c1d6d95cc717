"""`--kernel`: by name, and by source file."""

import pytest
from commands import command
from support import OPERATORS, linear_adapter, shipped_cases

import conformance
from conformance.suite import files
from conformance.suite.dispatch import shipped_tables
from conformance.suite.kernel_sources import Source, Tree
from conformance.suite.select import Selection, select

(TABLE,) = shipped_tables()
CASES = """
cases:
  - {name: bilinear, op: interpolate, x: [1, 1, 2, 2], size: [3, 3], mode: bilinear}
  - {name: backward, op: interpolate, x: [1, 1, 2, 2], size: [3, 3], mode: bilinear, grad: true}
  - {name: nearest, op: interpolate, x: [1, 1, 2, 2], size: [3, 3]}
  - {name: area, op: interpolate, x: [1, 1, 2, 2], size: [3, 3], mode: area}
  - {name: direct, op: op_bilinear_interp, X: [1, 1, 2, 2], out_h: 3, out_w: 3}
  - {name: plain, op: softmax, x: [2, 3]}
  - {name: widened, op: softmax, x: [2, 3], params: {dtype: float64}}
  - {name: total, op: sum, x: [2, 3]}
  - name: chain
    op: graph
    inputs: {image: [1, 1, 2, 2]}
    nodes:
      - {name: up, op: interpolate, x: image, size: [3, 3], mode: bilinear}
      - {name: out, op: relu, x: up}
"""
EVERY = {"bilinear", "backward", "nearest", "area", "direct", "plain", "widened", "total", "chain"}
KERNELS = "paddle/phi/kernels"


def registering(name, function, *included):
    lines = [f'#include "{KERNELS}/{each}"\n' for each in included]
    return (
        "".join(lines) + f"PD_REGISTER_KERNEL(\n  {name}, CPU, ANY, phi::{function}, float) {{}}\n"
    )


TREE = {
    "funcs/rows.h": "void Rows();",
    "funcs/rows.cc": f'#include "{KERNELS}/funcs/rows.h"',
    "funcs/unused.h": "",
    "impl/softmax_impl.h": '#include "../funcs/rows.h"',
    "cpu/softmax_kernel.cc": registering("softmax", "SoftmaxKernel", "impl/softmax_impl.h"),
    "total.h": "void SumRawKernel();",
    "cpu/raw.cc": registering("sum_raw", "SumRawKernel"),
    "total.cc": registering("sum", "SumKernel", "total.h"),
    "gpu/nearest.cu": registering("nearest_interp", "NearestKernel", "total.h"),
    "cpu/erfinv.cc": registering("erfinv", "ErfinvKernel"),
    "cpu/novel.cc": registering("softmax", "AKernel") + registering("novel", "NovelKernel"),
}


@pytest.fixture
def listed(project):
    project.write("cases.yaml", CASES)
    for name, text in TREE.items():
        project.write(f"{KERNELS}/{name}", text)
    project.write("plugin/pool.cc", "PD_REGISTER_PLUGIN_KERNEL(pool2d, npu, ANY, F, float) {}")
    project.write("plugin/pool.h", "")

    def run(*words, exits=0, more=()):
        options = [f"--kernel={each}" for each in words]
        done = command(project.path, "list", "cases.yaml", *options, *more, exits=exits)
        return {line.partition("/")[2] for line in done.stdout.split()}, done.words

    return run


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["bilinear_interp"], {"bilinear", "backward", "direct", "chain"}),
        (["bilinear_interp_grad"], {"backward"}),
        (["pool2d", "relu"], {"area", "chain"}),
        (["softmax"], {"plain", "widened"}),
        ([f"{KERNELS}/cpu/softmax_kernel.cc"], {"plain", "widened"}),
        ([f"{KERNELS}/funcs/rows.h"], {"plain", "widened"}),
        ([f"{KERNELS}/funcs/rows.cc"], {"plain", "widened"}),
        ([f"{KERNELS}/cpu/raw.cc"], {"total"}),
        ([f"{KERNELS}/total.h"], {"total", "nearest"}),
        (["plugin/pool.cc"], {"area"}),
    ],
)
def test_what_a_name_or_a_file_selects(listed, words, names):
    assert listed(*words)[0] == names


def test_a_helper_is_found_and_a_call_of_a_new_kind_may_need_one(listed, project):
    assert listed("cast")[0] & {"plain", "widened"} == {"widened"}
    project.write("cases.yaml", "{op: relu, cases: [{name: deep, x: [1, 1, 1, 1, 1, 1, 1, 1, 2]}]}")
    assert listed("transpose")[0] == {"deep"}
    assert "none of these cases reaches softmax" in listed("softmax", exits=2)[1]


@pytest.mark.parametrize(
    ("file", "why"),
    [
        ("gone.cc", "there is no such file"),
        ("cases.yaml", "no C++ source"),
        ("plugin/pool.h", "is a header, and does not lie in"),
        (f"{KERNELS}/funcs/unused.h", "neither it nor a file that uses it"),
        (f"{KERNELS}/cpu/novel.cc", "it registers novel"),
    ],
)
def test_a_file_that_cannot_be_placed_selects_everything(listed, file, why):
    names, words = listed("softmax", file)
    assert names == EVERY
    assert "cannot be placed, so every case is selected" in words
    assert why in words


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("bilinear_intrep", "did you mean 'bilinear_interp'"),
        ("", "has no kernel of this name"),
        ("erfinv", "no case reaches this kernel"),
        (f"{KERNELS}/cpu/erfinv.cc", "no case reaches its kernels (erfinv)"),
    ],
)
def test_what_no_case_answers_for_is_an_error_even_beside_others(listed, word, message):
    assert message in listed("softmax", word, exits=2)[1]


def test_a_users_operator_is_in_doubt(listed, project):
    source = "from conformance.formulas import Tensor, operator\n@operator(x=Tensor())\n"
    project.write("op.py", f"{source}def twice(x):\n    return x + x\n")
    project.write("cases.yaml", f"{CASES}  - {{name: own, op: twice, x: [2]}}\n")
    names, words = listed("softmax", more=["--operator", "op.py"])
    assert names == {"plain", "widened", "own"}
    assert "the kernels of twice are not known" in words


def test_a_fault_in_a_users_case_of_another_operator_is_reported(listed, project):
    project.write("cases.yaml", f"{CASES}  - {{name: slip, op: relu, x: [2], axsi: 1}}\n")
    assert "unknown key 'axsi'" in listed("softmax", exits=2)[1]


def test_registrations_through_macros():
    text = """
    // PD_REGISTER_KERNEL(commented, CPU, F)
    const char* text = "/*";
    #define ONE(name, kind) \\
      PD_REGISTER_KERNEL(name, CPU, ANY, phi::kind##Kernel, float) {} \\
      PD_REGISTER_KERNEL(name##_raw, CPU, ANY, phi::kind##RawKernel, float) {}
    #define BOTH(a, b) ONE(a, First) ONE(b, Second)
    #define UNUSED(name) PD_REGISTER_KERNEL(never, CPU, F)
    BOTH(up, down)
    /* PD_REGISTER_KERNEL(hidden, CPU, F) */
    PD_REGISTER_KERNEL_FOR_ALL_BACKEND_DTYPE(any, ANY, phi::AnyKernel) {}
    PD_CUSTOM_KERNEL_REGISTER(custom, card, ANY, phi::CustomKernel, float) {}
    """
    source = Source(text, TABLE.sources)
    assert source.kernels == {"up", "up_raw", "down", "down_raw", "any", "custom"}
    assert {"FirstKernel", "SecondRawKernel", "AnyKernel"} <= source.functions


def test_headers_that_include_each_other(project):
    project.write(f"{KERNELS}/a.h", '#include "b.h"')
    project.write(f"{KERNELS}/b.h", '#include "a.h"')
    project.write(f"{KERNELS}/c.cc", registering("relu", "ReluKernel", "b.h"))
    assert Tree(project.path, TABLE.sources).kernels(f"{KERNELS}/a.h") == {"relu"}


def test_leaving_other_operators_unread_loses_no_case():
    paths = files.find(["shipped:"])
    whole = shipped_cases()
    for kernel in ("softmax", "relu", "bicubic_interp_grad"):
        selection = Selection(kernels=[kernel])
        part = files.load(paths, OPERATORS, needed=selection.needed(OPERATORS))
        assert 0 < len(part) < len(whole)
        ids = [[case.id for case in select(each, selection, OPERATORS)] for each in (part, whole)]
        assert ids[0] == ids[1]


def test_run_diff_pytest_and_python_select_alike(project):
    project.write("k.py", linear_adapter())
    project.write("relu.yaml", "{op: relu, cases: [{name: r, x: [2]}]}")
    project.write("k.cc", registering("linear_interp", "LinearKernel"))
    paths = ["cases.yaml", "relu.yaml"]
    wanted = conformance.load_cases(
        [project.path / each for each in paths], kernels="linear_interp"
    )
    ids = sorted(case.id for case in wanted)
    assert [each.partition("/")[0] for each in ids] == ["interpolate"] * 4
    options = [*paths, "--kernel", "k.cc", "--out", "run.jsonl"]
    for start in (
        lambda: command(project.path, "run", "-b", "./k.py", *options, exits=0),
        lambda: command(project.path, "diff", "./k.py", "./k.py", *options, exits=0),
        lambda: project.pytest("--backend", "./k.py", *options, exits=0),
    ):
        assert "k.cc: selects linear_interp" in start().output
        header, *results, _ = project.lines()
        assert sorted({each["case"] for each in results}) == ids
        assert header["selection"]["kernels"] == ["k.cc"]
    done = project.pytest("--backend", "./k.py", *paths, "--kernel", "erfinv", exits=2)
    assert "no case reaches this kernel" in done.output
