"""ONNX Runtime with the faults that BUGS names. A test copies this file, and sets the default."""

import os
from pathlib import Path

import onnx
import onnxruntime

BUGS = os.environ.get("BUGS", "").split()
SWAPS = {"Tanh": "Softsign", "Sigmoid": "HardSigmoid", "Softmax": "LogSoftmax"}


def deploy_model(path):
    model = onnx.load(path)
    shown = {each.name for each in model.graph.output}
    hidden = {n.output[0] for n in model.graph.node if n.op_type == "Relu"} - shown
    for node in model.graph.node:
        if node.op_type in BUGS:
            node.op_type = SWAPS[node.op_type]
        elif node.op_type == "Neg" and node.input[0] in hidden:
            if "crash" in BUGS:
                os.abort()
            if "fusion" in BUGS:
                node.op_type = "Identity"
    if "refusal" in BUGS:
        raise RuntimeError("no licence")
    if "format" in BUGS:
        raise NotImplementedError("reads no ONNX")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    return lambda feeds: session.run(None, feeds)


def deploy_source():
    return Path(__file__).read_text()
