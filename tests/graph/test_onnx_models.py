"""The ONNX reader against ONNX's own node tests, and on models of every form."""

import importlib
import warnings

import numpy as np
import pytest
from support import OPERATORS

from conformance.graph.reference import Evaluation
from conformance.importers.model_graphs import open_model
from conformance.runner.runner import Runner
from conformance.runner.settings import Settings
from conformance.suite.models import model_case

pytestmark = pytest.mark.runtimes
onnx = pytest.importorskip("onnx")
helper, from_array = onnx.helper, onnx.numpy_helper.from_array
node = helper.make_node

# Those with several outputs, another layout or another type than our operator has.
KINDS = """
    Identity Constant Gemm Dropout Max Sum Expand Split TopK Shape Size Gather ScatterND NonZero
    Compress ConvTranspose LayerNormalization BatchNormalization MaxUnpool Softmax Pow Div Where
    Flatten Slice ReduceSum CumSum Clip
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def node_tests():
    from onnx.backend.test.case import node as generated

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for kind in KINDS:
            name = {"BatchNormalization": "batch_normalization"}.get(kind, kind.lower())
            importlib.import_module(f"{generated.__name__}.{name}")
    return [test for test in generated._NodeTestCases if len(test.model.graph.node) == 1]


def evaluated(path, feeds):
    graph = open_model(path, OPERATORS, lambda size: None)
    return Evaluation(graph, lambda node, tensors: None).run(graph.nodes, feeds)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("fed", [True, False])
def test_a_node_agrees_with_its_test_or_has_no_definition(tmp_path, node_tests, kind, fed):
    agreed = 0
    for test in (each for each in node_tests if each.model.graph.node[0].op_type == kind):
        inputs, outputs = test.data_sets[0]
        if not all(isinstance(each, np.ndarray | np.generic) for each in (*inputs, *outputs)):
            continue
        model = onnx.load_model_from_string(test.model.SerializeToString())
        feeds = {k.name: np.asarray(v) for k, v in zip(model.graph.input, inputs, strict=True)}
        if not fed:
            model.graph.initializer.extend(from_array(v, k) for k, v in feeds.items())
            del model.graph.input[:]
        onnx.save(model, tmp_path / "m.onnx")
        reference = evaluated(tmp_path / "m.onnx", feeds if fed else {})
        if not reference.unjudged:
            agreed += 1
            for port, wanted in zip(model.graph.output, outputs, strict=True):
                got = reference.values[port.name]
                assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype), test.name
                np.testing.assert_allclose(got, wanted, 1e-3, 1e-5, err_msg=test.name)
    assert agreed or kind == "LayerNormalization"  # whose tests all read its statistics


def saved(path, nodes, outputs=("y",), weights=(), opset=17, ir=8, **more):
    x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [2, 4])
    listed = [helper.make_tensor_value_info(k.name, k.data_type, k.dims) for k in weights]
    ends = list(map(helper.make_empty_tensor_value_info, outputs))
    graph = helper.make_graph(nodes, "g", [x, *listed * (ir < 4)], ends, weights)
    graph.sparse_initializer.extend(more.pop("sparse", ()))
    opsets = [helper.make_opsetid("", opset), helper.make_opsetid("own", 1)]
    functions = more.pop("functions", ())
    model = helper.make_model(graph, opset_imports=opsets, ir_version=ir, functions=functions)
    onnx.save(model, path, **more)
    return path


def constant(name, value, dtype=None):
    return node("Constant", [], [name], value=from_array(np.array(value, dtype)))


def body(nodes, inputs, outputs):
    shapes = {FLOAT: [2, 4], INT64: [], BOOL: []}

    def ports(types):
        return [helper.make_tensor_value_info(k, v, shapes[v]) for k, v in types.items()]

    return helper.make_graph(nodes, "body", ports(inputs), ports(outputs))


FLOAT, INT64, BOOL = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64, onnx.TensorProto.BOOL
START, END = node("Tanh", ["x"], ["a"]), node("Exp", ["b"], ["y"])
ADD, WEIGHT = node("Add", ["a", "w"], ["b"]), from_array(np.float32([1, 2, 3, 4]), "w")
SPARSE = helper.make_sparse_tensor(
    from_array(np.float32([5]), "w"), from_array(np.int64([[1, 2]])), [2, 4]
)
TWICE = helper.make_function(
    "own", "Twice", ["p"], ["q"], [node("Add", ["p", "p"], ["q"])], [helper.make_opsetid("", 17)]
)
BRANCHES = {
    f"{side}_branch": body([node(op, ["a"], [side])], {}, {side: FLOAT})
    for side, op in (("then", "Neg"), ("else", "Abs"))
}
STEP = body(
    [node("Add", ["v", "a"], ["next"]), node("Identity", ["on"], ["still"])],
    {"i": INT64, "on": BOOL, "v": FLOAT},
    {"still": BOOL, "next": FLOAT},
)
# What lies between START and END, how it is saved, and how many of its nodes are not judged.
FORMS = {
    "floats": ([node("Constant", [], ["w"], value_floats=[1.0, 2, 3, 4]), ADD], {}, 0),
    "sparse constant": ([node("Constant", [], ["w"], sparse_value=SPARSE), ADD], {}, 0),
    "sparse weight": ([ADD], {"sparse": [SPARSE]}, 0),
    "external": (
        [ADD],
        {"weights": [WEIGHT], "save_as_external_data": True, "size_threshold": 0},
        0,
    ),
    "old": ([ADD], {"weights": [WEIGHT], "ir": 3, "opset": 7}, 0),
    "function": ([node("Twice", ["a"], ["b"], domain="own")], {"functions": [TWICE]}, 0),
    "unused mask": ([node("Dropout", ["a"], ["b", "mask"])], {}, 0),
    "three": ([node("Max", ["a", "x", "a"], ["b"])], {}, 1),
    "scaled": ([node("Gemm", ["a", "x"], ["b"], transB=1, alpha=0.5)], {}, 1),
    "branch": ([constant("c", True), node("If", ["c"], ["b"], **BRANCHES)], {}, 1),
    "loop": (
        [constant("n", 3), constant("c", True), node("Loop", ["n", "c", "x"], ["b"], body=STEP)],
        {},
        1,
    ),
    "sequence": (
        [
            node("SplitToSequence", ["a"], ["rows"]),
            constant("one", 1),
            node("SequenceAt", ["rows", "one"], ["row"]),
            node("Neg", ["row"], ["other"]),
            node("SequenceInsert", ["rows", "other"], ["more"]),
            node("ConcatFromSequence", ["more"], ["b"], axis=0),
        ],
        {},
        4,
    ),
    "text": (
        [
            node("Cast", ["a"], ["text"], to=onnx.TensorProto.STRING),
            node("Cast", ["text"], ["b"], to=FLOAT),
        ],
        {},
        2,
    ),
    "mean of integers": (
        [
            constant("w", [-3, -4, -4]),
            node("ReduceMean", ["w"], ["mean"]),
            node("Cast", ["mean"], ["b"], to=FLOAT),
        ],
        {},
        1,
    ),
}


@pytest.fixture(scope="module")
def judge():
    with Runner(Settings(backends=["onnxruntime"]), OPERATORS) as runner:
        yield lambda path: next(iter(runner.judge(model_case(path, [], []))))


@pytest.mark.parametrize("form", FORMS)
def test_no_form_of_a_model_is_a_false_alarm(tmp_path, judge, form):
    nodes, how, unjudged = FORMS[form]
    result = judge(saved(tmp_path / "m.onnx", [START, *nodes, END], **how))
    assert result.verdict == "pass", result
    assert result.coverage["total"] - result.coverage["judged"] == unjudged


@pytest.mark.parametrize(
    "nodes",
    [
        [node("SplitToSequence", ["a"], ["z"])],
        [node("Cast", ["a"], ["z"], to=onnx.TensorProto.STRING)],
        [node("RandomNormalLike", ["a"], ["noise"], seed=1.0), node("Neg", ["noise"], ["z"])],
        [constant("p", 0.5, "f"), constant("on", True), node("Dropout", ["a", "p", "on"], ["z"])],
    ],
)
def test_an_output_that_cannot_be_compared_leaves_the_others_judged(tmp_path, judge, nodes):
    result = judge(saved(tmp_path / "m.onnx", [START, *nodes], outputs=("z", "a")))
    assert (result.verdict, result.coverage["judged"]) == ("pass", 1)
    assert judge(saved(tmp_path / "n.onnx", [START, *nodes], outputs=["z"])).verdict == "open"
