"""ONNX Runtime with faults planted in the nodes that a plan names. It takes only whole models.

The plan is a JSON file, read at each load: a list of {nodes, fault, size}. A fault of several nodes
spoils the last one's output, and only if all are there and the others' outputs are not exposed.
`before` scales that node's input too. `when` keeps a fault to a later run, or one of another shape.
"""

import json
import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

__all__ = []
PASSES = ["fold", "fuse", "prune"]
VALUE_FAULTS = ("scaled", "offset", "tail", "shifted", "clipped", "rounded")
_options = {}


def setup(plan="", lowered=False):
    _options.update(plan=plan, lowered=lowered)
    onnxruntime.set_default_logger_severity(4)
    return {"version": onnxruntime.__version__, "device": "cpu"}


class _Writer:
    def __init__(self, graph):
        self.graph, self.nodes = graph, []

    def constant(self, value, dtype=np.float32):
        name = f"planted{len(self.graph.initializer)}c"
        self.graph.initializer.append(numpy_helper.from_array(np.array(value, dtype), name))
        return name

    def __call__(self, op, *inputs, **attributes):
        name = f"planted{len(self.nodes)}"
        self.nodes.append(helper.make_node(op, inputs, [name], **attributes))
        return name

    def cut(self, flat, start, end):
        return self("Slice", flat, *(self.constant([each], np.int64) for each in (start, end)))

    def rounded(self, name, digits):
        """By arithmetic, since two casts may be optimised away, and old opsets lack bfloat16."""
        large = self("Mul", name, self.constant(2 ** (24 - digits) + 1))
        return self("Sub", large, self("Sub", large, name))


def _spoilt(add, y, fault, size):
    if fault == "scaled":
        return add("Mul", y, add.constant(1 + size))
    if fault == "offset":
        return add(
            "Add", y, add("Mul", add("ReduceMean", add("Abs", y), keepdims=0), add.constant(size))
        )
    if fault == "clipped":
        return add("Min", y, add("Mul", add("ReduceMax", y, keepdims=0), add.constant(1 - size)))
    if fault == "rounded":
        return add.rounded(y, 11)
    if fault == "nan":
        return add("Mul", y, add.constant(np.nan))
    flat = add("Reshape", y, add.constant([-1], np.int64))
    if fault == "flat":
        return flat
    most, last = add.cut(flat, 0, -1), add.cut(flat, -1, 2**62)
    parts = {"tail": [most, add("Mul", last, add.constant(0))], "shifted": [last, most]}[fault]
    return add("Reshape", add("Concat", *parts, axis=0), add("Shape", y))


def _active(graph, without):
    plan = json.loads(Path(_options["plan"]).read_text()) if _options["plan"] else []
    nodes, exposed = {node.name: node for node in graph.node}, {out.name for out in graph.output}
    for each in plan:
        *inner, last = each["nodes"]
        hidden = all(name in nodes and nodes[name].output[0] not in exposed for name in inner)
        if last in nodes and hidden and not (inner and "fuse" in without):
            yield each


def _planted(model, faults):
    graph, add = model.graph, _Writer(model.graph)
    inferred = onnx.shape_inference.infer_shapes(model).graph if _options["lowered"] else None
    floats = inferred and {
        each.name
        for each in (*inferred.value_info, *inferred.output)
        if each.type.tensor_type.elem_type == TensorProto.FLOAT
    }
    for node in list(graph.node):
        lowers = floats and node.op_type != "Constant" and node.output[0] in floats
        if lowers and node.op_type in ("Conv", "MatMul"):
            node.input[:2] = [add.rounded(each, 8) for each in node.input[:2]]
        if before := node.name in faults and faults[node.name][2]:
            node.input[0] = _spoilt(add, node.input[0], "scaled", before)
        add.nodes.append(node)
        if lowers or node.name in faults:
            name = node.output[0]
            y = node.output[0] = f"{name}.right"
            y = add.rounded(y, 8) if lowers else y
            y = _spoilt(add, y, *faults[node.name][:2]) if node.name in faults else y
            add.nodes.append(helper.make_node("Identity", [y], [name]))
    nodes = [onnx.NodeProto.FromString(each.SerializeToString()) for each in add.nodes]
    del graph.node[:], graph.value_info[:]
    graph.node.extend(nodes)
    for out in graph.output:
        out.ClearField("type")
    return model


def _session(path, faults):
    model = _planted(onnx.load(path), faults)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def deploy_model(path, without=()):
    active = list(_active(onnx.load(path).graph, without))
    kinds = {each["fault"] for each in active}
    if "crash" in kinds:
        os.abort()
    if "refuse" in kinds:
        raise RuntimeError("no kernel for this node")
    sessions, seen = {}, []

    def run(feeds):
        shapes = [each.shape for each in feeds.values()]
        now = {"again": bool(seen), "reshaped": bool(seen) and shapes != seen[0], None: True}
        seen.append(shapes)
        faults = {
            each["nodes"][-1]: (each["fault"], each.get("size", 0.01), each.get("before"))
            for each in active
            if now[each.get("when")]
        }
        if (key := str(faults)) not in sessions:
            sessions[key] = _session(path, faults)
        facts = {"full precision": "lowered=false"} if _options["lowered"] else {}
        return SimpleNamespace(result=sessions[key].run(None, feeds), facts=facts)

    return run


def deploy_passes(path):
    return PASSES
