"""`conformance record` on unit tests like Paddle's, with a stand-in for its `OpTest`."""

import json

import pytest
import yaml
from importing import OWN, drafts_in
from support import OPERATORS

from conformance.importers.recording import Recording

OP_TEST = """
import inspect, unittest
import paddle

class OpTest(unittest.TestCase):
    python_api = None

    def check_output(self):
        self.check_output_with_place("cpu")

    def check_output_with_place(self, place):
        paddle.ones([2]).tan().reshape([1, 2])  # the check's own work
        if self.python_api:
            names = inspect.getfullargspec(self.python_api).args
            x = paddle.to_tensor(self.inputs["X"], stop_gradient=False)
            out = self.python_api(x, *(self.attrs[k] for k in names if k in self.attrs))
            paddle.grad(out, x)
            self.assertEqual(out.shape, self.shape)

    def check_grad(self, inputs_to_check, output_names):
        self.check_grad_with_place("cpu", inputs_to_check, output_names)

    def check_grad_with_place(self, place, inputs_to_check, output_names):
        self.check_output()

class DeviceOpTest(OpTest):
    def check_output_with_place(self, place):
        paddle.ones([3]).exp()
"""
TESTS = """
import unittest
import numpy as np
import paddle
from op_test import DeviceOpTest, OpTest
from paddle import _C_ops, _legacy_C_ops

def data(*shape, dtype="float32"):
    return np.full(shape, 0.731731).astype(dtype)

class Forward:
    def test_output(self):
        self.check_output()

class TestConv(Forward, OpTest):
    op_type, attrs = "conv2d", {"strides": [2, 2], "use_cudnn": False, "groups": None}
    inputs = {"Input": data(1, 2, 5, 5, dtype="float64"), "Filter": data(3, 2, 3, 3, dtype="d")}

    def test_input(self):
        self.check_grad(["Input"], "Output")

    def test_filter(self):
        self.check_grad_with_place("cpu", inputs_to_check={"Filter"}, output_names="Output")

class TestResize(Forward, DeviceOpTest):
    op_type, attrs = "bilinear_interp_v2", {"out_h": 3, "out_w": 3}
    inputs = {"X": data(1, 1, 2, 2), "OutSize": np.array([5, 4], "int32")}

class TestOldResize(Forward, OpTest):
    op_type, inputs = "nearest_interp", {"X": data(1, 1, 3, 3)}
    attrs = {"scale": 1.5, "interp_method": "nearest", "align_corners": False}

class TestReshape(Forward, OpTest):
    op_type = "reshape2"
    inputs = {"X": data(6, dtype="uint16"), "ShapeTensor": [(k, np.array([k])) for k in (3, 2)]}

class TestAddN(OpTest):
    op_type, inputs = "sum", {"X": [("x0", data(2)), ("x1", data(2))]}

    def test_gradient(self):
        self.check_grad(["x1"], "Out")

class TestSum(Forward, OpTest):
    op_type, inputs = "reduce_sum", {"X": data(2, 3)}

class TestByFunction(Forward, OpTest):
    op_type, inputs, attrs = "pixel_shuffle", {"X": data(1, 4, 1, 1)}, {"upscale_factor": 2}
    python_api, shape = staticmethod(paddle.nn.functional.pixel_shuffle), [1, 1, 2, 2]

class TestWrong(TestByFunction):
    shape = [7]

class TestOwn(Forward, OpTest):
    op_type, inputs = "softsign", {"X": data(3)}

class TestOther(Forward, OpTest):
    op_type, inputs = "sinh", {"X": data(2)}

class TestLod(Forward, OpTest):
    op_type, inputs = "softmax", {"X": (data(2, 3), [[1, 1]])}

class TestFused(TestConv):
    attrs, test_input, test_filter = {"fuse_activation": "relu"}, None, None

class TestClip(Forward, OpTest):
    op_type, inputs, attrs = "clip", {"X": data(2), "Min": data(1)}, {"max": 3.0}

class TestOdd(Forward, OpTest):
    op_type, inputs = "relu", [1]

class TestDirect(unittest.TestCase):
    def test_calls(self):
        x = paddle.to_tensor(data(2, 3), stop_gradient=False)
        _C_ops.softmax(x, 0)
        _legacy_C_ops.reshape2(x, None, "shape", [3, 2])
        _legacy_C_ops.reduce_max(_legacy_C_ops.relu_(x.detach()))
        self.assertRaises(ValueError, paddle.reshape, x, [4])

if __name__ == "__main__":
    unittest.main()
"""
SOFTSIGN = """
@operator(x=Tensor())
def softsign(x):
    return x / (1 + abs(x))
"""


def direct(words):
    lines = TESTS.lstrip("\n").splitlines()
    return f"TestDirect@test_ops.py:{next(n for n, text in enumerate(lines, 1) if words in text)}"


@pytest.mark.parametrize("runner", [[], ["-m", "pytest", "--disable-plugin-autoload"]], ids=len)
def test_each_class_becomes_a_case_and_keeps_its_result(project, runner):
    project.write("op_test.py", OP_TEST)
    own, tests = project.write("own.py", OWN + SOFTSIGN), project.write("test_ops.py", TESTS)
    words = ["record", "-o", "out.yaml", "--operator", own, "--", *runner, tests.name]
    done = project.python("-m", "conformance", *words, exits=1)
    assert ("1 failed, 16 passed" if runner else "FAILED (failures=1)") in done.output
    assert "!= [7]" in done.output
    assert "conformance_recorder" not in done.output

    x, conv = {"x": [2, 3]}, {"x": [1, 2, 5, 5], "weight": [3, 2, 3, 3], "dtype": "float64"}
    size = {"tensor": [5, 4]}
    shape = [{"tensor": [n], "dtype": "int64"} for n in (3, 2)]
    assert drafts_in(project.path / "out.yaml", own=True) == {
        "conv2d/TestConv": {**conv, "stride": 2, "grad": ["x", "weight"]},
        "interpolate/TestResize": {
            **{"x": [1, 1, 2, 2], "size": size, "mode": "bilinear"},
            **{"align_corners": True, "align_mode": 1},
        },
        "interpolate/TestOldResize": {"x": [1, 1, 3, 3], "size": [4, 4]},
        "reshape/TestReshape": {"x": [6], "shape": shape, "dtype": "bfloat16"},
        "add_n/TestAddN": {"inputs": [[2], [2]], "grad": ["inputs"]},
        "sum/TestSum": {**x, "axis": [0]},
        "pixel_shuffle/TestByFunction": {"x": [1, 4, 1, 1], "upscale_factor": 2},
        "softsign/TestOwn": {"x": [3]},
        f"softmax/{direct('_C_ops.softmax')}": {**x, "axis": 0},
        f"reshape/{direct('.reshape2')}": {**x, "shape": [3, 2]},
        f"relu/{direct('relu_')}": x,
        f"max/{direct('reduce_max')}": {**x, "axis": [0]},
        f"reshape/{direct('assertRaises')}": {**x, "shape": [4], "expect": {"error": True}},
    }
    text = (project.path / "out.yaml").read_text()
    assert yaml.safe_load(text)["stands_for"]["counts"]["conv2d/TestConv~out"] == 3
    assert "13 cases cover 16 of at least 21 calls; 4 left out; 1 of other operators." in text
    assert "of type LoD tensor\n#   TestLod" in text
    assert "fused with another operator\n#   TestFused" in text
    assert "the recorder failed: AttributeError\n#   TestOdd" in text
    assert "Min is a tensor, and may be taken from the data\n#   TestClip" in text
    assert "#   sinh: 1" in text
    assert "7317" not in text.partition("\n")[2]


def test_a_later_check_adds_its_gradient_and_a_damaged_one_is_listed(tmp_path):
    recording = Recording(tmp_path, OPERATORS, scale_down=False)
    tensor = {"shape": [2], "dtype": "float32", "eager": True}
    line = {"place": "TestAdd", "function": "elementwise_add", "order": [], "args": []}
    line |= {"kwargs": {}, "old": {"X": tensor, "Y": tensor}}
    for checked, grad in (([], None), (["Y"], ["y"]), (["X"], ["x", "y"]), (7, ["x", "y"])):
        with (tmp_path / "calls.jsonl").open("a") as log:
            print(json.dumps({**line, "checked": checked}), file=log)
        recording.catch_up()
        (entry,) = recording.collection.entries
        assert entry.draft.get("grad") == grad
    assert entry.count == 3
    assert [each.place for each in recording.collection.left_out] == ["the log"]
