"""Every shipped backend that needs no GPU holds its ledger on the smoke tier, for real."""

import re
from pathlib import Path

import pytest
from support import OPERATORS

from conformance.workers.finding import by_name
from conformance.workers.manifest import shipped_names

pytestmark = pytest.mark.runtimes

NEED_A_GPU = ("paddle-gpu", "torch-cuda")
# The ledgers were measured with these kernels.
AVX2 = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2", "OPENCV_IPP": "avx2"}
# For these, a divergence that must show, so that a backend that tests nothing cannot pass.
SHOWS = {
    "paddle@2.6.2": "unit-size-ratio-zero",
    "paddle@3.0.0": "unit-size-ratio-zero",
    "paddle@3.1.1": "recompute-ignores-layout",
    "paddle@3.2.2": "recompute-ignores-layout",
    "paddle-static": "declares-the-attribute",
    "paddle-onednn": "resize-does-not-run",
    "paddle-onednn@3.2.2": "nearest-samples-centres",
    "paddle-lite": "layout-ignored",
    "paddle-onnx@3.2.2": "channels-last",
    "paddle-onnx": "channels-last",
    "paddle-openvino": "layout-ignored",
    "lite-npu-model": "not the hardware",
}
# The default tests run these, and those that take an argument.
ELSEWHERE = ("reference", "reference-cython", "paddle")
PLAIN = [
    name
    for name in shipped_names()
    if name not in (*NEED_A_GPU, *ELSEWHERE) and not by_name(name, name).argument
]
# On a CPU with AVX-512, those settings crash some of OpenVINO's kernels. Only these ran on one.
HAS_AVX512 = "avx512f" in Path("/proc/cpuinfo").read_text()
MEASURED_WITH_AVX512 = re.compile(
    r".*(interp|pool|pixel|reshape).*|pad|grid_sample"
    r"|sigmoid|softmax|layer_norm|add|sum|matmul|conv2d|concat|split"
)


def selection(backend):
    ops = filter(MEASURED_WITH_AVX512.fullmatch, OPERATORS)
    return [f"--where=op={op}" for op in ops] if HAS_AVX512 and "openvino" in backend else []


@pytest.mark.parametrize("backend", sorted({*PLAIN, *SHOWS}))
def test_the_gate_holds(project, backend, monkeypatch):
    for name, value in AVX2.items():
        monkeypatch.setenv(name, value)
    words = ["--tag", "smoke", "-b", backend, "-n", "1", "--show-known"]
    done = project.run(*words, *selection(backend), exits=0)
    assert sum(line["verdict"] == "pass" for line in done.cases.values()) > 20
    assert SHOWS.get(backend, "") in done.words
    for line in done.cases.values():
        assert line["verdict"] != "unsupported" or line["reason"]
        for failure in line.get("failures", ()):
            # Stray memory has no cause. It is all that an empty input can fill another shape with.
            conjured = failure["kind"] == "shape" and line["features"].get("empty")
            explained = failure.get("causes") or failure.get("stray") or conjured
            assert explained or failure["kind"] not in ("shape", "values", "gradient")


def test_the_listing_has_every_backend_and_builds_nothing(project, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(project.path / "cache"))
    listing = project.conformance("backends", exits=0)
    states = dict(line.split(": ", 1) for line in listing.stdout.splitlines() if line[0] != " ")
    assert list(states) == shipped_names()
    assert states["paddle-static"] == "ready, 3.3.1, cpu"
    assert states["paddle-lite"] == "not built"
    assert "`conformance run -b paddle-lite --tag smoke` installs paddlelite" in listing.words
    assert not (project.path / "cache").exists()
