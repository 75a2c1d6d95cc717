"""On real Paddle. The shipped cases themselves run as tests beside these."""

import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest
from commands import command
from support import ROOT

# Paddle's own adapter, with one more bug: the last element of each result is a little off.
WITH_A_NEW_BUG = f"""
import sys
sys.path += {[str(ROOT / "backends" / each) for each in ("paddle", "shared")]!r}
import adapter
from adapter import setup

def interpolate(x, via, dout=None, **params):
    out = adapter.interpolate(x, via, dout, **params).copy()
    if out.size:
        out.flat[-1] += {{"float64": 1e-9, "float32": 1e-3, "uint8": 9}}.get(out.dtype.name, 99)
    return out

interpolate_grad = interpolate
"""


def test_the_gate_ends_in_one_screen_and_leads_to_the_known_divergences(project):
    done = project.run("--tag", "smoke", exits=0)
    assert "conformance report --show-known run.jsonl" in done.stdout
    known = command(project.path, "report", "--show-known", "run.jsonl", exits=0).stdout
    for name, title in {
        "recomputed-channels-last[mode=bilinear,via=function]": "recompute-ignores-layout",
        "area-channels-last": "layout-ignored",
        "unit-output[mode=bilinear]": "unit-size-ratio-zero",
        "float64-accuracy[mode=bilinear]": "float32-coordinates",
        "negative-index": "negative-unpool-index",
    }.items():
        assert done.cases[name]["verdict"] == "known"
        assert title in known
    assert max(map(len, (done.stdout + known).splitlines())) <= 100
    assert len(done.stdout.splitlines()) <= 24


def test_paddles_bugs_plus_a_new_one_fail_under_paddles_ledger(project):
    select = ["shipped:interpolate", "--tag", "smoke"]
    known = {
        name
        for name, line in project.run(*select, exits=0).cases.items()
        if line["verdict"] == "known" and line["causes"]
    }
    project.write("worse.py", WITH_A_NEW_BUG)
    ledger = ["--known", ROOT / "backends/paddle/ledger.yaml", "--option", "worse.fork=true"]
    select += [f"--id=interpolate/{name}" for name in known]
    cases = project.run(*select, "-b", "worse.py", *ledger, exits=1).cases
    assert len(known) > 20
    assert {name for name in known if cases[name]["verdict"] != "fail"} == set()


@pytest.mark.parametrize(
    "case",
    [
        "interpolate/area-channels-last",
        "interpolate/half-gradient-sum[dtype=bfloat16,mode=linear,size=[4096],x={values:[[[1]]]}]",
        "max_unpool2d/negative-index",
        "op_linear_interp/overridden-scale",
    ],
)
def test_the_script_for_a_bug_report_is_plain_paddle(project, case):
    project.conformance("explain", case, "--repro", "bug.py", exits=0)
    script = (project.path / "bug.py").read_text()
    assert "version 3.3.1" in script
    assert "adapter" not in script
    assert "WRONG" in project.python("bug.py", exits=1).stderr


def test_paddle_gpu_on_a_cpu_build_is_exit_2_with_the_reason(project):
    asked = project.python("-c", "import paddle; print(paddle.is_compiled_with_cuda())", exits=0)
    if "True" in asked.stdout:
        pytest.skip("this is a GPU build")
    assert (
        "is a CPU build"
        in project.conformance("run", "cases.yaml", "-b", "paddle-gpu", exits=2).output
    )


def test_without_paddle_the_exit_is_2_and_the_message_says_what_to_do(project):
    venv.create(project.path / "bare")
    python = project.path / "bare/bin/python"
    asked = [python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"]
    site = Path(subprocess.check_output(asked, text=True).strip())
    for each in Path(sysconfig.get_path("purelib")).glob("numpy*"):
        (site / each.name).symlink_to(each)
    output = project.conformance("run", "cases.yaml", "-b", f"paddle@{python}", exits=2).output
    assert "No module named 'paddle'" in output
    assert "pip install paddlepaddle" in output
