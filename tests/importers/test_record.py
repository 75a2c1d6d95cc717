"""`conformance record`, on real Paddle. A script that needs none does without, which is quicker."""

import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter

import pytest
import yaml
from commands import command
from importing import OWN, drafts_in
from support import OPERATORS

from conformance.importers.binding import functions

SCRIPT = """
import inspect, json, os, signal, sys, threading, time, traceback, warnings
import numpy as np
import paddle
from paddle import nn
from paddle.nn.functional import interpolate as resize
from paddle.tensor.manipulation import reshape

F = nn.functional


class Net(nn.Layer):
    def __init__(self, kernel):
        super().__init__()
        self.blocks = nn.LayerList([nn.Sequential(nn.SELU(), nn.MaxPool2D(kernel))])

    def forward(self, x):
        return F.pad(self.blocks[0](x), [1, 0, 0, 2])  # in-net


def by_position(function):
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD]


class Whole(Net): ...
class Stepped(Net): ...


x = paddle.to_tensor(np.full([1, 4, 12, 12], 0.731731, 'f'))
for _ in range(3):
    resize(x, size=paddle.to_tensor([5, 7]), mode="area")  # alias
resize(x, size=paddle.to_tensor([5, 7]), mode="area")  # again
reshape(x, [np.int64(2), -1], name="731731")  # module
x.astype("bfloat16").reshape(4, 144)  # method
x.tan().reshape_([-1])  # in-place
F.grid_sample(x, paddle.rand([1, 2, 2, 2]), "nearest")  # grid
F.max_unpool2d(*F.max_pool2d(x, 4, None, 0, True), 4)  # unpool
thread = threading.Thread(target=lambda: F.pixel_shuffle(x, 2))  # thread
thread.start(), thread.join()
Net(2)(x)
paddle.jit.to_static(Whole(3), full_graph=True)(x)
paddle.jit.to_static(Stepped(6), full_graph=False)(x)
leaf = paddle.rand([1, 1, 4])
leaf.stop_gradient = False
with paddle.no_grad():
    F.avg_pool1d(leaf, 4)  # no-grad
F.avg_pool1d(leaf, 2).sum().backward()  # trained
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    F.zeropad2d(x, [1, 2, 3, 4])  # deprecated
F.pad(x, [1, 0, 0, 0], value=x.amin())
F.pad(x, [1, 0, 0, 0], "constant", x.amax())
x.clip(max=x.amax())
frames = []
for data, shape in ((x, [7]), (x, x), (x.numpy(), [-1])):
    try:
        reshape(data, shape)  # refused
    except Exception as error:
        frames += [frame.filename for frame in traceback.extract_tb(error.__traceback__)]

homes = vars(paddle.vision.ops) | vars(paddle) | {k: v for k, v in vars(F).items() if callable(v)}
found = {name: homes.get(name) for name in sys.argv[1:]}
orders = {name: by_position(each) for name, each in found.items() if each}
print(json.dumps({"orders": orders, "frames": frames, "warned": caught[0].filename}), flush=True)
while not os.path.exists("out.yaml"):  # they are on disk even if `record` itself is killed
    time.sleep(0.05)
paddle.disable_signal_handler()
F.pixel_unshuffle(x, 3)  # last
os.kill(os.getpid(), signal.SIGSEGV)
"""


def at(comment):
    lines = SCRIPT.lstrip("\n").splitlines()
    return f"net.py:{next(n for n, text in enumerate(lines, 1) if text.endswith(f'# {comment}'))}"


def test_every_way_to_call_is_recorded_up_to_a_crash(project):
    project.write("net.py", SCRIPT)
    known = functions(OPERATORS)
    done = project.python("-m", "conformance", "record", "-o", "out.yaml", "net.py", *known)
    assert done.returncode == -signal.SIGSEGV, done.output
    x = {"x": [1, 4, 12, 12]}
    layers = {}
    for net, kernel in {"Net": 2, "Whole": 3, "Stepped": 6}.items():
        layers[f"max_pool2d/{net}.blocks.0.1"] = {**x, "kernel_size": kernel}
        pooled = [1, 4, 12 // kernel, 12 // kernel]
        layers[f"pad/{net}@{at('in-net')}"] = {"x": pooled, "pad": [1, 0, 0, 2]}
    size = {"tensor": [5, 7], "dtype": "int64"}
    assert drafts_in(project.path / "out.yaml") == {
        f"interpolate/{at('alias')}": {**x, "size": size, "mode": "area"},
        f"reshape/{at('module')}": {**x, "shape": [2, -1]},
        f"cast/{at('method')}": {**x, "params": {"dtype": "bfloat16"}},
        f"reshape/{at('method')}": {**x, "shape": [4, 144], "dtype": "bfloat16"},
        f"reshape/{at('in-place')}": {**x, "shape": [-1]},
        f"grid_sample/{at('grid')}": {**x, "grid": [1, 2, 2, 2], "mode": "nearest"},
        f"max_pool2d/{at('unpool')}": {**x, "kernel_size": 4, "return_mask": True},
        f"max_unpool2d/{at('unpool')}": {"x": [1, 4, 3, 3], "kernel_size": 4},
        f"pixel_shuffle/{at('thread')}": {**x, "upscale_factor": 2},
        **layers,
        f"avg_pool1d/{at('no-grad')}": {"x": [1, 1, 4], "kernel_size": 4},
        f"avg_pool1d/{at('trained')}": {"x": [1, 1, 4], "kernel_size": 2, "grad": ["x"]},
        f"sum/{at('trained')}": {"x": [1, 1, 2], "grad": ["x"]},
        f"pad/{at('deprecated')}": {**x, "pad": [1, 2, 3, 4]},
        f"reshape/{at('refused')}": {**x, "shape": [7], "expect": {"error": True}},
        f"pixel_unshuffle/{at('last')}": {**x, "downscale_factor": 3},
    }
    text = (project.path / "out.yaml").read_text()
    assert f"# The same call as {at('again')}." in text
    assert "shape is a tensor, and it is large enough to be data" in text
    assert "Left out (2): value is a tensor, and may be taken from the data" in text
    assert "Left out (1): max is a tensor, and may be taken from the data" in text
    assert "argument of type ndarray" in text
    assert "7317" not in text.partition("\n")[2]
    assert "  at_least: true\n" in text  # what ran just before the crash was never told

    seen = json.loads(done.stdout)
    assert seen["warned"].endswith("net.py")
    assert seen["frames"]
    assert all(file.endswith("net.py") or "/paddle/" in file for file in seen["frames"])
    # A call list is bound without Paddle, by these orders.
    assert seen["orders"].keys() >= {
        name for name in OPERATORS if not name.startswith(("op_", "onnx_"))
    }
    for name, order in seen["orders"].items():
        stated = list(known[name].order)
        if name.endswith("_"):  # which has no `out`
            order, stated = (
                [k for k in each if k not in ("out", "name")] for each in (order, stated)
            )
        assert order[: len(stated)] == stated[: len(order)], name


def recorded(project, script, *options):
    """The summary, the file's `stands_for`, and the count of each other operator."""
    project.write("net.py", script)
    done = project.conformance("record", "-o", "out.yaml", *options, "net.py", exits=0)
    text = (project.path / "out.yaml").read_text()
    others = yaml.safe_load(
        text.partition("# Of other operators")[2].partition("\n")[2].replace("#", "")
    )
    return done.stderr, yaml.safe_load(text)["stands_for"], others


def test_every_call_of_three_networks_is_covered(project):
    said, share, others = recorded(
        project,
        """
        import paddle

        for name in ("resnet18", "mobilenet_v3_small", "shufflenet_v2_x0_25"):
            net = getattr(paddle.vision.models, name)()
            net.eval()
            net(paddle.randn([1, 3, 32, 32]))
        """,
    )
    counts = Counter()
    for name, count in share["counts"].items():
        counts[name.partition("/")[0]] += count
    assert (counts["conv2d"], counts["batch_norm"]) == (20 + 52 + 56, 20 + 34 + 56)
    assert f"cover {counts.total()} of {counts.total()} calls." in said
    assert not others
    drafts_in(project.path / "out.yaml")


SPELLINGS = """
import multiprocessing, threading
import paddle
from paddle import _C_ops, _legacy_C_ops

F, compat = paddle.nn.functional, paddle.compat.nn.functional
x, row = paddle.rand([1, 4, 6, 6]), paddle.rand([1, 4, 6])
for _ in range(3):
    F.max_pool1d(row, 2)  # three kernels, and one call
    x @ x
compat.pad(x, [1, 2])
compat.pad(x, [1, 2, 0, 1], "reflect")
out, indices = _C_ops.max_pool2d_with_index(x, [2, 2], [2, 2], [0, 0], False, False, False)
_C_ops.unpool(out, indices, [2, 2], [2, 2], [0, 0], [6, 6], "NCHW")
_C_ops.pool2d(x, [3, 3], [1, 1], [1, 1], False, False, "NCHW", "avg", False, False, "EXPLICIT")
_C_ops.bilinear_interp(x, None, None, None, "NCHW", -1, 9, 8, [], "bilinear", False, 1)
_C_ops.sinh(x), paddle.add_n([x, x]), _legacy_C_ops.asinh(x)
thread = threading.Thread(target=lambda: x.tan())
thread.start(), thread.join()
child = multiprocessing.get_context("fork").Process(target=lambda: x.cosh())
child.start(), child.join()


def graph(x):
    return F.pixel_shuffle(x.atan(), 2)


paddle.jit.to_static(graph, full_graph=True)(x)
paddle.enable_static()
F.pixel_unshuffle(paddle.static.data("x", [1, 1, 2, 2]).asin(), 2)  # never run
"""


def test_each_spelling_counts_once_and_ours_become_cases(project):
    said, share, others = recorded(project, SPELLINGS)
    once = ("sinh", "asinh", "tan", "cosh", "atan")
    assert others == dict.fromkeys(once, 1)
    assert "13 cases cover 16 of 21 calls; 5 of other operators. From a graph, and not seen" in said
    drafts, x = drafts_in(project.path / "out.yaml"), {"x": [1, 4, 6, 6]}
    assert list(zip(share["counts"].values(), drafts.values(), strict=True)) == [
        (3, {"x": [1, 4, 6], "kernel_size": 2}),
        (3, {**x, "y": x["x"]}),
        (1, {**x, "pad": [0, 0, 0, 0, 0, 0, 1, 2]}),
        (1, {**x, "axis": [0]}),
        (1, {"x": [1, 1, 4, 6, 6], "pad": [1, 2, 0, 1, 0, 0], "mode": "reflect"}),
        (1, {"x": [1, 1, 4, 7, 9], "axis": [0]}),
        (1, {**x, "kernel_size": 2, "return_mask": True}),
        (1, {"x": [1, 4, 3, 3], "kernel_size": 2, "output_size": [6, 6]}),
        (1, {**x, "kernel_size": 3, "stride": 1, "padding": 1, "exclusive": False}),
        (1, {**x, "size": [9, 8], "mode": "bilinear", "align_mode": 1}),
        (1, {"inputs": [x["x"]] * 2}),
        (1, {**x, "upscale_factor": 2}),
        (0, {"x": [1, 1, 2, 2], "downscale_factor": 2}),
    ]


FORMULAS = """
import paddle

F, x, w = paddle.nn.functional, paddle.rand([1, 2, 3, 3]), paddle.rand([3])
w.stop_gradient = False
F.conv2d(x, paddle.rand([2, 1, 1, 1]), paddle.rand([2]), groups=2)
F.layer_norm(x, 3, None, w)
x.softmax()  # PyTorch's, along axis 1
paddle.concat(x.split([1, -1], 1), dim=2)
F.sigmoid(x + w).sum(0, paddle.float64).backward()
F.linear(x, paddle.rand([3, 3]), w)
x + x.numpy(), paddle.add(x, x, alpha=2), paddle.matmul(x, x, out=paddle.empty([1]))
def twice(a):
    return (a + a).tan()
for whole in (True, False):
    paddle.jit.to_static(twice, full_graph=whole)(x)
"""


def test_optional_inputs_lists_and_a_users_operator(project):
    said, _, others = recorded(project, FORMULAS, "--operator", project.write("own.py", OWN))
    x = {"x": [1, 2, 3, 3]}
    assert list(drafts_in(project.path / "out.yaml", own=True).values()) == [
        {**x, "weight": [2, 1, 1, 1], "bias": [2], "groups": 2},
        {**x, "normalized_shape": 3, "bias": [3], "grad": ["bias"]},
        {**x, "axis": 1},
        {**x, "num_or_sections": [1, -1], "axis": 1},
        {"x": [[1, 1, 3, 3]] * 2, "axis": 2},
        {**x, "y": [3], "grad": ["y"]},
        {**x, "grad": ["x"]},
        {**x, "axis": 0, "params": {"dtype": "float64"}, "grad": ["x"]},
        {**x, "weight": [3, 3], "bias": [3], "grad": ["bias"]},
        {**x, "y": x["x"]},
    ]
    assert others == {"tan": 2}
    assert "10 cases cover 11 of 16 calls; 3 left out; 2 of other operators." in said
    assert all(each in said for each in ("of type ndarray", "parameter alpha", "parameter out"))


PYTHON = """
import threading
import numpy as np
import paddle

threading.Thread(target=threading.Event().wait, daemon=True).start()  # as a data loader has
F, x = paddle.nn.functional, paddle.rand([4, 6])
ids, line = paddle.to_tensor([[3], [1], [3], [1]]), paddle.to_tensor([0.731731, 0.731731])
x.stop_gradient = False
(2 - x).sum().backward()
x / np.float32(4), x**2, -x, x > 0, ids * 0.5
x[1:3], x[..., :: paddle.to_tensor(-2)], x[None], x[ids]
x.detach()[0] = 1.5
x.astype(paddle.int32), x.argmax(dim=1, keepdim=True), x.clone()
paddle.arange(paddle.to_tensor(3), dtype=np.int32), paddle.zeros(2, 3, device=x.place)
paddle.meshgrid(line, line), paddle.einsum("i,j->ij", line, line), line.index_select(0, ids[1])
x.masked_fill(x > 0, line[0])
F.cross_entropy(x, ids), x.var(), x.norm()
assert {x: 1}[x]
"""


def test_pythons_operators_and_functions_of_many_kernels(project):
    said, _, others = recorded(project, PYTHON)
    drafts = drafts_in(project.path / "out.yaml")
    x, trained = {"x": [4, 6]}, {"x": [4, 6], "grad": ["x"]}
    row = {"axes": [0], "starts": [0], "ends": [1]}
    assert [(name.partition("/")[0], draft) for name, draft in drafts.items()] == [
        ("scale", {**trained, "scale": -1, "bias": 2}),
        ("sum", trained),
        ("divide", {**trained, "y": {"shape": [], "values": [4.0]}}),
        ("pow", {**trained, "y": 2}),
        ("scale", {**trained, "scale": -1}),
        ("greater_than", {**x, "y": {"shape": [], "values": [0.0]}}),
        ("scale", {"x": [4, 1], "scale": 0.5}),
        ("slice", {"input": [4, 6], "axes": [0], "starts": [1], "ends": [3], "grad": ["input"]}),
        ("strided_slice", {**trained, "axes": [1], "starts": [5], "ends": [-7], "strides": [-2]}),
        ("unsqueeze", {**trained, "axis": [0]}),
        ("slice_scatter", {**x, "value": {"shape": [], "values": [1.5]}, **row, "strides": [1]}),
        ("cast", {"x": {"shape": [4, 6], "fill": "wide"}, "params": {"dtype": "int32"}}),
        ("argmax", {**x, "axis": 1, "keepdim": True}),
        ("assign", trained),
        ("arange", {"start": {"tensor": 3, "dtype": "int64"}, "params": {"dtype": "int32"}}),
        ("full", {"shape": [2, 3], "fill_value": 0}),
        ("meshgrid", {"x": [[2], [2]]}),
        ("einsum", {"operands": [[2], [2]], "equation": "i,j->ij"}),
        ("slice", {"input": [4, 1], "axes": [0], "starts": [1], "ends": [2], "dtype": "int64"}),
        ("index_select", {"x": [2], "index": [1]}),
        ("slice", {"input": [2], **row}),
        ("masked_fill", {**trained, "value": [], "mask": [4, 6]}),
        ("cross_entropy", {"input": [4, 6], "label": [4, 1], "grad": ["input"]}),
        ("var", trained),
        ("norm", trained),
    ]
    assert others == {"scale": 1}  # which is its own gradient's kernel
    assert "a subscript with a tensor" in said
    assert "7317" not in (project.path / "out.yaml").read_text().partition("\n")[2]


@pytest.mark.parametrize(
    "ending",
    [
        "with paddle.amp.debugging.collect_operator_stats(): x.cosh()",
        "paddle.jit.save(paddle.nn.SELU(), 'm', [x]); from paddle import inference as i; "
        "i.create_predictor(i.Config('m.json', 'm.pdiparams')).run([x])",
    ],
    ids=["statistics", "predictor"],
)
def test_a_total_that_may_miss_calls_says_so(project, ending):
    script = f"import paddle\nx = paddle.rand([2]).tan()\nx.reshape([-1]).tan()\n{ending}"
    said, share, others = recorded(project, script)
    assert "1 case covers 1 of at least" in said
    assert share["at_least"]
    assert others["tan"] == 2
    assert others.keys() & {"cosh", "Predictor.run"}


def test_the_script_runs_as_it_would_have(project, monkeypatch):
    project.write("site/sitecustomize.py", "MINE = True")
    monkeypatch.setenv("PYTHONPATH", str(project.path / "site"), prepend=os.pathsep)
    project.write(
        "tools/echo.py",
        """
        import sitecustomize, sys

        print(__name__, sys.argv, sys.path, sitecustomize.MINE, sys.stdin.read())
        print("to stderr", file=sys.stderr)
        sys.exit(2)
        """,
    )
    words = ["tools/echo.py", "-o", "x", "--git", "--", "--help"]
    plain = project.python(*words, input="typed", exits=2)
    record = ["-m", "conformance", "record", "-o", "out.yaml", "--python", sys.executable]
    done = project.python(*record, *words, input="typed", exits=2)
    assert done.stdout == plain.stdout
    assert done.stderr.startswith(f"{plain.stderr}conformance: No case was recorded")
    assert not (project.path / "out.yaml").exists()


def test_closed_streams_and_a_lost_log_change_neither_output_nor_code(project):
    project.write(
        "tidy.py",
        """
        import os, shutil

        shutil.rmtree(os.environ["CONFORMANCE_RECORDING"])
        print("done")
        raise SystemExit(3)
        """,
    )
    for closed, stream, words in (("2", "stdout", "done"), ("1", "stderr", "calls are missing")):
        line = f'"$0" -m conformance record -o out.yaml tidy.py {closed}>&-'
        done = subprocess.run(
            ["sh", "-c", line, sys.executable], cwd=project.path, capture_output=True, text=True
        )
        assert done.returncode == 3, done.stderr
        assert getattr(done, stream).endswith(f"{words}\n")


def test_a_signal_reaches_the_script_and_a_kill_is_passed_back(project):
    project.write(
        "waits.py",
        """
        import os, signal, time

        signal.signal(signal.SIGTERM, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        print("ready", flush=True)
        time.sleep(60)
        """,
    )
    words = [sys.executable, "-m", "conformance", "record", "-o", "out.yaml", "waits.py"]
    with subprocess.Popen(words, cwd=project.path, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        time.sleep(0.1)
        process.terminate()
        assert process.wait(30) == -signal.SIGKILL


def test_nothing_runs_if_the_call_is_wrong(project):
    project.write("touch.py", "open('touched', 'w')")
    for args, words in {
        "-o cases.yaml touch.py": "cases.yaml: was not written by `import` or `record`",
        "-o touch.py touch.py": "would be lost",
        "-o out.yaml absent.py": "absent.py: no such script",
        "-o out.yaml --python absent touch.py": "--python absent: no such interpreter",
        "-o out.yaml": "name the script",
    }.items():
        assert words in command(project.path, "record", *args.split(), exits=2).words
    assert not (project.path / "touched").exists()
