"""Paddle's models as graphs, in both formats. Paddle itself runs the parts that are written."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from support import OPERATORS, Project

from conformance.errors import UsageError
from conformance.graph.reference import Evaluation
from conformance.importers import paddle_child
from conformance.importers.model_graphs import open_model
from conformance.importers.paddle_wire import encoded, fields
from conformance.runner.graph_targets import by_its_format

SAVE = """
import numpy as np
import paddle
from paddle import nn, static
from paddle.nn import functional as F


class Block(nn.Layer):
    def __init__(self):
        super().__init__()
        self.conv, self.norm = nn.Conv2D(2, 4, 3, padding=1, bias_attr=False), nn.BatchNorm2D(4)

    def forward(self, x):
        return F.relu(self.norm(self.norm(self.conv(x))))


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.block = Block()

    def forward(self, x):
        y = self.block(x)
        pooled, places = F.max_pool2d(y, 2, return_mask=True)
        left, right = paddle.split(pooled, 2, 1)
        rows = paddle.concat([right, left], 1).reshape([paddle.shape(x)[0], -1])
        return [rows * paddle.assign(np.arange(16, dtype="float32")), places, y[:, 1], F.selu(y)]


def old_op(kind, out, attrs={}, **inputs):
    block = static.default_main_program().current_block()
    out = out if out is not None else block.create_var(dtype="float32")
    block.append_op(type=kind, inputs=inputs, outputs={"Out": out}, attrs=attrs)
    return out


def odd(name, legacy):
    with static.program_guard(static.Program(), static.Program()):
        x, k = static.data("x", [2, 3, 4]), static.data("k", [1], "int64")
        y = x + 0.25
        before = y * 2
        after = old_op("relu", y, X=y) if legacy else paddle._C_ops.relu_(y)
        start = [paddle.full([1], 0, "int64"), y + 0.5]
        loop = static.nn.while_loop(lambda n, v: n < 2, lambda n, v: [n + 1, v * x], start)[1]
        if legacy:
            columns = {"x_num_col_dims": 2, "y_num_col_dims": 2}
            own = old_op("mul", None, columns, X=x, Y=x.reshape([2, 2, 6]))
        else:
            own = static.nn.cond(x.mean() > 0, lambda: x * 2, lambda: x - 1)
        last = x[k[0] - 1]
        loss = F.softmax_with_cross_entropy(x, F.softmax(x), soft_label=True)
        outputs = [before, after, loop, own, last, loss, paddle.argsort(x), paddle.sort(x, 1)]
        outputs += [paddle.shape(x) + 1, paddle.shape(x) * 2, paddle.full([2], 3.0)]
        static.save_inference_model(name, [x, k], outputs, static.Executor())
        shown = static.Print(x)
        static.save_inference_model(f"impure-{name}", [x], [shown], static.Executor())


def net(name):
    paddle.seed(0)
    model = Net()
    model.eval()
    paddle.jit.save(model, f"{name}/inference", [static.InputSpec([None, 2, 4, 4], name="x")])


net("json")
with paddle.pir_utils.DygraphOldIrGuard():
    net("pdmodel")
paddle.enable_static()
odd("odd-json", False)
with paddle.pir_utils.OldIrGuard():
    odd("odd-pdmodel", True)
"""
FORMATS = "json", "pdmodel"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("models"))
    project.python(project.write("save.py", SAVE), exits=0)
    return project.path


def opened(path, admit=lambda size: None):
    return open_model(path, OPERATORS, admit)


def values_of(graph):
    random = np.random.default_rng(0)
    feeds = {
        name: random.uniform(-1, 1, [n or 2 for n in port.shape]).astype(port.dtype)
        for name, port in graph.inputs.items()
    }
    return Evaluation(graph, partial(by_its_format, graph)).run(graph.nodes, feeds)


@pytest.fixture(scope="module", params=FORMATS)
def graphs(request, saved):
    """Both models of a format, which share one Paddle process."""
    end = request.param
    net, odd = opened(saved / end / f"inference.{end}"), opened(saved / f"odd-{end}.{end}")
    odd.executor = net.executor
    yield (net, values_of(net)), (odd, values_of(odd))
    net.close()


def assert_paddle_agrees(graph, values, nodes, exposed=()):
    part = graph.part(nodes, [values], exposed)
    outputs = graph.evaluate(part, {name: values[name] for name in part.inputs})
    for name, got in zip(part.outputs, outputs, strict=True):
        np.testing.assert_allclose(got, values[name], 1e-5, 1e-6, err_msg=name)
        assert (got.shape, got.dtype) == (values[name].shape, values[name].dtype), name
    return part


def test_nodes_leave_out_constants_plumbing_and_unused_outputs(graphs):
    (net, reference), _ = graphs
    names = [node.name for node in net.nodes]
    if net.files[0].suffix == ".json":
        norm = "Block.BatchNorm2D.batch_norm"
        assert names[:2] == ["Block.Conv2D.conv2d", norm] and names[2].startswith("Block.Batch")
    else:
        assert names[0].startswith("conv2d_") and names[0] == net.nodes[0].outputs[0]
    assert len(set(names)) == len(names)
    assert [len(node.outputs) for node in net.nodes[:6]] == [1, 1, 1, 1, 2, 2]
    assert [node.kind for node in reference.unjudged] == ["selu"]
    assert net.inputs["x"].shape == (None, 2, 4, 4)
    assert [each.suffix for each in net.files[1:]] == [".pdiparams"]


def test_each_node_alone_is_what_paddle_computes(graphs):
    for graph, reference in graphs:
        for node in graph.nodes:
            assert_paddle_agrees(graph, reference.values, [node], node.outputs)


def test_every_tensor_can_be_fetched_though_a_later_node_overwrites_it(graphs):
    for graph, reference in graphs:
        names = [name for node in graph.nodes for name in node.outputs]
        assert len(set(names)) == len(names)
        assert assert_paddle_agrees(graph, reference.values, graph.nodes, names).outputs == names


def test_work_in_place_is_followed_and_a_loop_is_one_node(graphs):
    _, (odd, reference) = graphs
    x = reference.values["x"]
    before, y, loop, _, last = (reference.values[name] for name in odd.outputs[:5])
    np.testing.assert_allclose([before, y], [2 * (x + 0.25), np.maximum(x + 0.25, 0)], 1e-6)
    np.testing.assert_allclose(loop, (y + 0.5) * x * x, 1e-5)
    assert np.array_equal(last, x[-1])
    assert {node.kind for node in reference.unjudged} - {"if"} == {"while"}


def test_a_part_holds_only_the_weights_that_it_needs(graphs):
    (net, reference), _ = graphs
    conv, relu = (net.written(net.part([net.nodes[k]], [reference.values])) for k in (0, 3))
    assert list(relu) == [f"part{net.files[0].suffix}"]
    assert 0 < len(conv["part.pdiparams"]) - 4 * 4 * 2 * 3 * 3 < 40


def test_what_is_computed_from_constants_becomes_a_weight(graphs):
    _, (odd, reference) = graphs
    node = next(each for each in odd.nodes if each.inputs and set(each.inputs) <= set(odd.fixed))
    assert not assert_paddle_agrees(odd, reference.values, [node]).inputs
    part = odd.part([odd.nodes[0]], [reference.values])
    folded = replace(part, inputs={}, folded={"x": reference.values["x"]})
    np.testing.assert_allclose(odd.evaluate(folded, {})[0], reference.values["x"] + 0.25)


@pytest.mark.parametrize("end", FORMATS)
def test_the_predictor_passes_on_a_folder(saved, project, end):
    done = project.conformance(
        "run", saved / end, "--shape", "1,2,4,4", "-b", "paddle-infer", exits=0
    )
    assert "none at fault" in done.words and "selu has no definition here" in done.words


def test_outputs_that_the_predictor_would_merge_are_kept_apart(saved):
    graph = opened(saved / "odd-json.json")
    twins = [node for node in graph.nodes if node.kind == "shape64"]
    model = json.loads(graph.written(graph.part(twins, [{}]))["part.json"])
    kinds = [op["#"] for op in model["program"]["regions"][0]["blocks"][0]["ops"]]
    assert kinds == ["1.data", "1.shape64", "1.shape64", *["1.assign", "1.fetch"] * 2]


def test_a_message_is_copied_bit_for_bit(saved):
    data = (saved / "pdmodel" / "inference.pdmodel").read_bytes()
    assert encoded(*fields(data)) == data


@pytest.mark.parametrize("end", FORMATS)
def test_an_impure_model_is_refused(saved, end):
    with pytest.raises(UsageError, match="is not run, since 'print' is not a known pure operator"):
        opened(saved / f"impure-odd-{end}.{end}")


@pytest.mark.parametrize("end", FORMATS)
@pytest.mark.parametrize(
    ("damaged", "change", "message"),
    [
        ("weights", None, r"its weights are not at \S+inference.pdiparams"),
        ("weights", lambda data: data[:-1], "pdiparams: is cut short"),
        ("weights", lambda data: b"", "pdiparams: is cut short"),
        ("weights", lambda data: b"\x80\x04" + data, "does not hold Paddle's weights"),
        ("weights", lambda data: data * 2, "holds more than the model's 5 weights"),
        ("weights", lambda data: data.replace(b"\x10\x04", b"\x10\x05"), r"\[5\] here and float32"),
        ("model", lambda data: data[: len(data) // 2], "is cut short|not valid JSON"),
        ("model", lambda data: b'{"base_code": 1, "program": []}', "is not a Paddle model"),
    ],
)
def test_damaged_files_are_named(saved, tmp_path, end, damaged, change, message):
    model = shutil.copytree(saved / end, tmp_path / end) / f"inference.{end}"
    file = model if damaged == "model" else model.with_suffix(".pdiparams")
    file.write_bytes(change(file.read_bytes())) if change else file.unlink()
    with pytest.raises(UsageError, match=message):
        opened(model)


def test_weights_are_admitted_before_they_are_read(saved):
    weights = (saved / "json" / "inference.pdiparams").stat().st_size

    def admit(size):
        if size == weights:
            raise UsageError("too large")

    with pytest.raises(UsageError, match="too large"):
        opened(saved / "json" / "inference.json", admit)


def test_a_crash_of_paddle_is_one_error(saved, project, monkeypatch):
    monkeypatch.setattr(paddle_child, "SCRIPT", project.write("child.py", "import os; os.abort()"))
    with pytest.raises(UsageError, match="cannot read this model: Paddle was killed by SIGABRT"):
        opened(saved / "odd-json.json")


def test_paddle_stays_out_of_the_judge(saved):
    code = f"""
import sys, pathlib
from conformance.importers.model_graphs import open_model
open_model(pathlib.Path({str(saved / "odd-json.json")!r}), {{}}, lambda size: None)
sys.exit("paddle" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
