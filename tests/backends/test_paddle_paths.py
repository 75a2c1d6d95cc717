"""Paddle's graph paths, and a device other than the CPU: the fake one that Paddle ships."""

import importlib.util
import subprocess
from pathlib import Path

import pytest

PLUGIN = """
#include <string>
#include <vector>
#include "paddle/phi/backends/custom/fake_cpu_device.h"
void InitPlugin(CustomRuntimeParams *params) {
  InitFakeCPUDevice(params);
  params->pir_default_passes = nullptr;  // it names a pass that it does not have
}
"""
CASES = """
cases:
  - {op: reshape, name: on-the-device, x: [2, 3], shape: [3, 2]}
  - {op: interpolate, name: cpu-only, x: [1, 1, 2, 3], size: [4, 5], mode: bilinear, grad: true}
  - {op: max_unpool2d, name: cpu-only-too, x: [1, 1, 2, 2], kernel_size: 2}
"""


@pytest.fixture(scope="module")
def plugins(tmp_path_factory):
    """The device has memory and views, but no kernel that computes."""
    folder = tmp_path_factory.mktemp("plugins")
    include = Path(importlib.util.find_spec("paddle").origin).parent / "include"
    build = ["c++", "-std=c++17", "-shared", "-fPIC", f"-I{include}", "-x", "c++", "-"]
    subprocess.run([*build, "-o", folder / "libfake.so"], input=PLUGIN, text=True, check=True)
    return folder


@pytest.fixture
def device(project, plugins, monkeypatch):
    monkeypatch.setenv("CUSTOM_DEVICE_ROOT", str(plugins))
    project.write("cases.yaml", CASES)
    return project


@pytest.mark.parametrize("backend", ["paddle", "paddle-static", "paddle-jit", "paddle-infer"])
def test_a_fall_back_to_the_cpu_is_no_pass(device, backend):
    done = device.run("cases.yaml", "-b", backend, "--option", f"{backend}.device=FakeCPU", exits=0)
    assert list(done.verdicts.values()) == ["pass", "unsupported", "unsupported"]
    assert done.cases["cpu-only"]["reason"] == "no float32 kernel on FakeCPU"
    assert "on FakeCPU" in done.stdout.splitlines()[0]


def test_a_graph_that_would_fall_back_to_the_cpu_is_no_pass(device):
    device.write(
        "cases.yaml",
        """
        cases:
          - {name: moved, op: graph, inputs: {x: [6]}, nodes: [{name: a, op: reshape, x: x, shape: [2, 3]}]}
          - {name: computed, op: graph, inputs: {x: [6]}, nodes: [{name: a, op: relu, x: x}]}
        """,  # noqa: E501
    )
    option = "--option", "paddle-onednn.device=FakeCPU"
    done = device.run("cases.yaml", "-b", "paddle-onednn", *option, exits=0)
    assert done.verdicts == {"moved": "pass", "computed": "unsupported"}


def test_a_model_is_saved_without_an_input_that_it_does_not_read(project):
    project.write("cases.yaml", "cases: [{op: var, name: constant, x: [], unbiased: false}]")
    assert project.run("cases.yaml", "-b", "paddle-infer", exits=0).verdicts["constant"] == "pass"


def test_a_zero_keeps_its_sign_after_a_negative_zero(project):
    project.write(
        "cases.yaml",
        """
        cases:
          - {op: full_like, name: negative, x: [2], fill_value: -0.0}
          - {op: full_like, name: plain, x: [3], fill_value: 0.0}
        """,
    )
    done = project.run("cases.yaml", "-b", "paddle-static", "-n", "1", exits=0)
    assert done.verdicts["plain"] == "pass"
    assert done.cases["negative"]["causes"] == ["value-zero-sign-lost"]


@pytest.mark.parametrize(
    ("backend", "causes"),
    [
        (
            "paddle-infer",
            {
                "scale/epsilon": "unit-scale-dropped",
                "sqrt/huge": "estimate-square-flushed",
                "batch_norm/training-on-paper": "training-ignored",
            },
        ),
        (
            "paddle-onednn",
            {
                "log_softmax/on-paper": "log-from-biased-table",
                "multiply/integers[dtype=int8]": "bytes-saturate",
                "prelu/every-axis-fits[data_format=NHWC]": "channels-moved-last",
                "max/infinite-rows": "starts-from-finite",
            },
        ),
        ("paddle-jit", {"batch_norm/optional[weight=[3]]": "affine-gradient-lost"}),
    ],
)
def test_a_slip_of_a_graph_path_gets_its_cause(project, monkeypatch, backend, causes):
    monkeypatch.setenv("ONEDNN_MAX_CPU_ISA", "AVX2")  # as the ledgers were measured
    done = project.run(*(f"--id={case}" for case in causes), "-b", backend, "-n", "1", exits=0)
    assert {line["case"]: line["causes"][0] for line in done.cases.values()} == causes


def test_a_result_that_lies_on_the_cpu_fails(device):
    device.write("lax/backend.yaml", "{extends: paddle, options: {device: FakeCPU}}")
    device.write(
        "lax/adapter.py",
        """
        import paddle, paddle_calls, paddle_device, paddle_eager

        setup = paddle_device.setup

        def on_cpu(job):
            paddle.set_device("cpu" if job.op == "interpolate" else "FakeCPU")
            return paddle_eager.run(job)

        globals().update(paddle_calls.functions(on_cpu))
        """,
    )
    assert device.run("cases.yaml", "-b", "./lax", exits=1).verdicts["cpu-only"] == "device"


def test_a_device_that_is_not_there_is_exit_2(device):
    done = device.conformance("run", "cases.yaml", "--option", "paddle.device=FakeCPU:3", exits=2)
    assert "there is no FakeCPU:3; Paddle finds 1" in done.stderr
