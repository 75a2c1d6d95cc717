"""The backends that are not Paddle, on the real runtimes."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.runtimes

NEAREST_SCALE = "interpolate/by-hand-nearest-scale"
KEPT_AXIS = "interpolate/scale-looks-whole[mode=bilinear,scale_factor=[1.1,1.6]]"
ONE_WIDE = "antialias=true,data_format=NCHW,mode=bilinear,size=[4,1],x=[1,2,5,6]"
SPECIAL_1D = "dtype=float32,mode=linear,size=[57],x={fill:special,shape:[2,3,40]}"
ANTIALIASED = "interpolate/align-mode-without-effect[antialias=true,mode=bilinear,size=[3,4]]"
AREA = "interpolate/align-mode-without-effect[mode=area,size=[3,4]]"
DIVERGENCES = {
    "torch": {
        NEAREST_SCALE: "doubled-length-shortcut",
        KEPT_AXIS: "same-length-axis-copied",
        f"interpolate/unit-output-2d[{ONE_WIDE}]": "first-row-repeated",
    },
    "onnxruntime": {
        "interpolate/ties-from-scale[scale_factor={tensor:0.7}]": "size-in-float32",
        "interpolate/types-smoke[dtype=uint8,mode=bilinear]": "integer-truncation",
        f"interpolate/values-1d-3d[{SPECIAL_1D}]": "nan-crosses-planes",
    },
    "openvino": {
        ANTIALIASED: "antialias-ignored",
        "interpolate/types-smoke[dtype=float64,mode=nearest]": "narrowed-to-32-bits",
    },
    "opencv": {
        ANTIALIASED: "antialias-ignored",
        AREA: "area-fractional",
        "interpolate/area-smoke[size=[3,6],x=[1,2,7,4]]": "area-two-taps",
    },
    "pillow": {
        AREA: "area-box-filter",
        "interpolate/align-mode-without-effect[mode=nearest,size=[3,4]]": "nearest-samples-centres",
    },
}
# The real PyTorch, but with a device that fails once and then for good, as CUDA does.
FAILING_DEVICE = """
import sys
sys.path.append({folder!r})
import torch_tensors
broken = []

def kernel(tensor, shape):
    if shape == [6] or broken:
        broken.append(True)
        raise RuntimeError("CUDA error: device-side assert triggered")
    return tensor.reshape(shape)

def reshape(x, shape):
    return torch_tensors.run(lambda tensor: kernel(tensor, shape), [x])
"""


def cause_on_line(entry):
    """The cause of the ledger entry at FILE:LINE."""
    path, line = entry.rsplit(":", 1)
    return Path(path).read_text().splitlines()[int(line) - 1].split("cause: ")[1]


@pytest.mark.parametrize("backend", DIVERGENCES)
def test_shipped_cases_show_the_known_divergences(project, backend):
    wanted = DIVERGENCES[backend]
    project.run("-b", backend, "-n", 1, *(f"--id={case}" for case in wanted), exits=0)
    found = {
        line["case"]: [cause_on_line(entry) for entry in line["failures"][0]["entries"]]
        for line in project.lines()
        if line.get("verdict") == "known"
    }
    assert found == {case: [cause] for case, cause in wanted.items()}


def test_torch_cuda_refuses_to_start_without_a_gpu(project, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    done = project.conformance("run", "-b", "torch-cuda", "--tag", "smoke", "-n", 1, exits=2)
    assert "is a CPU build" in done.words or "there is no GPU 0" in done.words


def test_a_device_error_costs_only_its_own_case(project):
    folder = Path(__file__).parents[1] / "backends" / "torch"
    project.write("failing.py", FAILING_DEVICE.format(folder=str(folder)))
    cases = """
    op: reshape
    cases:
      - {name: breaks, x: [2, 3], shape: [6]}
      - {name: later, x: [2, 3], shape: [3, 2]}
    """
    done = project.run(project.write("cases.yaml", cases), "-b", "failing.py", "-n", 1, exits=1)
    assert done.verdicts == {"breaks": "rejected", "later": "pass"}
