"""ONNX's softmax, norms and losses, where no row describes them."""

import math
from functools import partial

from conformance.importers.found import Found, Operand, expressible
from conformance.importers.nodes import Node
from conformance.importers.onnx_tensors import (
    Reading,
    broadcast,
    flag,
    regrouped,
    reshaped,
    single,
)

_LAYOUTS = {3: "NCL", 5: "NCDHW"}  # by rank


def _softmax(op: str, node: Node) -> Found | None:
    """Before opset 13 it took the axis and all later ones as one."""
    if node.version >= 13:
        return None
    shape, axis = node.shape("input"), node.given("axis", default=1)
    if set(shape[axis:][1:]) <= {1}:
        return None
    matrix = math.prod(shape[:axis]), math.prod(shape[axis:])
    arguments = {"x": reshaped(node.given("input"), *matrix)}
    return regrouped(op, arguments, matrix, shape)


def _epsilon(node: Node) -> float:
    expressible(node.given("stash_type", default=1) == 1, "statistics in other than float32")
    return float(node.given("epsilon", default=1e-5))


def _over_last_axes(node: Node, slot: str, shape: tuple[int, ...]) -> Operand:
    fits = math.prod(node.shape(slot)[: -len(shape)]) == 1
    expressible(fits, f"a {slot} that differs between samples")
    return broadcast(reshaped(node.given(slot), *node.shape(slot)[-len(shape) :]), shape)


def _layer_norm(node: Node) -> Found:
    shape = node.shape("X")[node.given("axis", default=-1) :]
    arguments = {"x": node.given("X"), "normalized_shape": list(shape), "epsilon": _epsilon(node)}
    for name, slot in {"weight": "Scale", "bias": "B"}.items():
        if slot in node.fields:
            arguments[name] = reshaped(_over_last_axes(node, slot, shape), math.prod(shape))
    return Found("layer_norm", arguments)


def _rms_norm(node: Node) -> Found:
    shape = node.shape("X")[node.given("axis", default=-1) :]
    inputs = {"input": node.given("X"), "weight": _over_last_axes(node, "scale", shape)}
    return Found("rms_norm", {**inputs, "normalized_shape": list(shape), "eps": _epsilon(node)})


def _layout(node: Node) -> str:
    return _LAYOUTS.get(len(node.shape("X")), "NCHW")


def _batch_norm(node: Node) -> Found:
    expressible(flag(node, "spatial", 1), "BatchNormalization with this spatial")
    older = node.version < 14 and len(node.outputs) > 1
    expressible(not older, "BatchNormalization in training, before opset 14")
    arguments = {
        "x": node.given("X"),
        "running_mean": node.given("input_mean", "mean"),
        "running_var": node.given("input_var", "var"),
        "weight": node.given("scale"),
        "bias": node.given("B"),
        "epsilon": _epsilon(node),
        "data_format": _layout(node),
    }
    if flag(node, "training_mode"):
        arguments |= {"training": True, "momentum": node.given("momentum", default=0.9)}
    return Found("batch_norm", arguments)


def _group_norm(node: Node) -> Found:
    groups, channels = node.given("num_groups"), node.shape("X")[1]
    arguments = {"x": node.given("X"), "num_groups": groups, "epsilon": _epsilon(node)}
    for name, slot in {"weight": "scale", "bias": "bias"}.items():
        arguments[name] = node.given(slot)
        if node.version < 21:  # which had one for each group
            spread = broadcast(reshaped(arguments[name], groups, 1), (groups, channels // groups))
            arguments[name] = reshaped(spread, channels)
    return Found("group_norm", {**arguments, "data_format": _layout(node)})


def _cross_entropy(node: Node) -> Found:
    arguments = {
        "input": node.given("scores"),
        "label": node.given("labels"),
        "weight": node.given("weights", default=None),
        "ignore_index": node.given("ignore_index", default=-100),
        "reduction": node.given("reduction", default="mean"),
        "axis": 1 if len(node.shape("scores")) > 2 else -1,
    }
    return Found("cross_entropy", arguments)


def _dropout(node: Node) -> Found:
    arguments = {"x": node.given("data"), "p": single(node, "ratio", 0.5)}
    return Found("dropout", {**arguments, "training": bool(single(node, "training_mode"))})


CODE: dict[str, Reading] = {
    "BatchNormalization": _batch_norm,
    "Dropout": _dropout,
    "GroupNormalization": _group_norm,
    "LayerNormalization": _layer_norm,
    "LogSoftmax": partial(_softmax, "log_softmax"),
    "RMSNormalization": _rms_norm,
    "Softmax": partial(_softmax, "softmax"),
    "SoftmaxCrossEntropyLoss": _cross_entropy,
}
