"""The kernel of forward.c: the reference, on nothing but what a conformance_operation holds."""

import ctypes
import traceback
from collections.abc import Mapping

import c_header as header
import numpy as np

from conformance.arrays import dtype_named, flattened, slot_of
from conformance.ops.registry import shipped_operators


def view(address, shape, dtype):
    size = int(np.prod(shape)) * dtype.itemsize
    return np.frombuffer((ctypes.c_char * size).from_address(address), dtype).reshape(shape)


def operands(pointers, count):
    found = {}
    for operand in (each.contents for each in pointers[:count]):
        tensor = operand.tensor.contents
        dtype = dtype_named(header.DTYPES[tensor.dtype - 1])
        array = view(tensor.data, tensor.shape[: tensor.rank], dtype)
        found.setdefault(operand.name.decode(), []).append(array)
    return found


def value(attribute, param):
    if attribute.word is not None:
        return attribute.word.decode()
    dtype = np.dtype(np.int64 if attribute.integers else np.float64)
    array = view(attribute.integers or attribute.numbers, attribute.shape[: attribute.rank], dtype)
    if isinstance(param.default, bool) or param.kind == "flag":
        return bool(array)
    if attribute.tensor_dtype and not array.ndim:
        return array.astype(dtype_named(header.DTYPES[attribute.tensor_dtype - 1]))
    return np.where(array == -(2**63), None, array.astype(object)).tolist()


def compute(call):
    name = call.name.decode()
    op = shipped_operators()[name.removesuffix("_grad")]
    arguments = dict.fromkeys([*op.inputs, *op.params])
    for attribute in (each.contents for each in call.attributes[: call.attribute_count]):
        if (key := attribute.name.decode()) in op.params:
            arguments[key] = value(attribute, op.params[key])
    inputs = operands(call.inputs, call.input_count)
    douts = [each.copy() for each in inputs.pop("dout", ())]
    for slot, arrays in inputs.items():
        copies = [each.copy() for each in arrays]
        arguments[slot] = copies if op.inputs[slot].many else copies[0]
    made = op.call(arguments)
    found = op.gradient(made, douts if douts[1:] else douts[0]) if douts else op.forward(made)
    if not isinstance(found, Mapping):
        found = {next(iter(made.inputs)) if douts else "out": found}
    outputs = operands(call.outputs, call.output_count)
    for key, allowed in flattened(found).items():
        if slot_of(key) in outputs:
            outputs[slot_of(key)].pop(0)[...] = allowed.value


@header.Kernel
def kernel(call):
    try:
        with np.errstate(all="ignore"):
            compute(call.contents)
    except Exception:
        traceback.print_exc()
        return header.FAILED
    return header.OK


pointer = ctypes.c_void_p.in_dll(ctypes.CDLL("./libforward.so"), "forwarded")
pointer.value = ctypes.cast(kernel, ctypes.c_void_p).value
