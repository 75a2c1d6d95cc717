"""Tiny ONNX models, and adapters that get them wrong."""

from pathlib import Path

import numpy as np

# Names are a user's text, which must not become code or markup.
X, BEND = "x'\"\\\n{0}", "bend <b>\nimport os'"
WEIGHTS = np.random.default_rng(0).normal(size=(24, 24)).astype(np.float32)
DATA = np.random.default_rng(1).normal(size=(12, 24)).astype(np.float32)


def save_model(path, nodes, inputs, weights=(), opset=17, **options):
    """`inputs` has each one's shape, or its type and shape. The output is `y`."""
    import onnx  # late: the tests are also collected where it is absent
    from onnx import TensorProto, helper, numpy_helper

    typed = {k: v if isinstance(v, tuple) else (TensorProto.FLOAT, v) for k, v in inputs.items()}
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info(name, *each) for name, each in typed.items()],
        [helper.make_empty_tensor_value_info("y")],
        [numpy_helper.from_array(array, name) for name, array in dict(weights).items()],
    )
    imports = [helper.make_opsetid("", opset), helper.make_opsetid("com.microsoft", 1)]
    onnx.save(helper.make_model(graph, opset_imports=imports, ir_version=8), path, **options)


def node(kind, inputs, output, name=None, **more):
    from onnx import helper

    return helper.make_node(kind, inputs, [output], name or output, **more)


def save_net(path, x="x", bend="bend", **options):
    nodes = [
        node("MatMul", [x, "w"], "mix"),
        node("Tanh", ["mix"], "bent", bend),
        node("Relu", ["bent"], "cut"),
        node("Neg", ["cut"], "flip"),
        node("Sigmoid", ["flip"], "y", "gate"),
    ]
    save_model(path, nodes, {x: ["n", 24]}, {"w": WEIGHTS}, **options)


def write_adapter(folder, name, bugs=""):
    text = Path(__file__).with_name("miswired.py").read_text()
    (folder / f"{name}.py").write_text(text.replace('"BUGS", ""', f'"BUGS", "{bugs}"'))
