"""Small ONNX models, written node by node."""

import numpy as np


class Chain:
    """Each node reads the one before it. It is named after its kind and its place."""

    def __init__(self, shape):
        import onnx  # late: the tests are also collected where it is absent

        self.onnx = onnx
        self.shape, self.last = shape, "x"
        self.nodes, self.weights = [], []
        self.rng = np.random.default_rng(0)

    def weight(self, value, dtype=np.float32):
        name = f"w{len(self.weights)}"
        self.weights.append(self.onnx.numpy_helper.from_array(np.array(value, dtype), name))
        return name

    def random(self, *shape, terms=1):
        return self.weight(self.rng.normal(size=shape) / terms**0.5)

    def then(self, op, *inputs, **attributes):
        name = f"{op}{len(self.nodes)}"
        self.nodes.append(
            self.onnx.helper.make_node(
                op, [self.last, *inputs], [f"{name}.out"], name, **attributes
            )
        )
        self.last = f"{name}.out"
        return self

    def blocks(self, count, channels=4):
        """Of three nodes: Conv, LeakyRelu and an Add of the block's input."""
        for _ in range(count):
            before, weight = self.last, self.random(channels, channels, 3, 3, terms=90 * channels)
            self.then("Conv", weight, pads=[1] * 4).then("LeakyRelu", alpha=0.1).then("Add", before)
        return self

    def save(self, path):
        graph = self.onnx.helper.make_graph(
            self.nodes,
            "chain",
            [self.onnx.helper.make_tensor_value_info("x", self.onnx.TensorProto.FLOAT, self.shape)],
            [self.onnx.helper.make_empty_tensor_value_info(self.last)],
            self.weights,
        )
        opsets = [self.onnx.helper.make_opsetid("", 13)]
        self.onnx.save(self.onnx.helper.make_model(graph, opset_imports=opsets, ir_version=8), path)
        return path
