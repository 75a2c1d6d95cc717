"""Making the arrays and arguments of a case."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from conformance.arrays import Array, dtype_named, slot_of, with_strides
from conformance.errors import UsageError
from conformance.ops.operator import Call, Operator
from conformance.seeded import FILLS, filled
from conformance.values import Case, Input, Tensor

SMALL = 2**13  # elements
_remembered = lru_cache(maxsize=512)(np.errstate(all="ignore")(filled))


def make_params(case: Case, op: Operator) -> dict[str, Any]:
    params = dict(op.defaults)
    for name, value in case.params.items():
        params[name] = _argument(value)
    return params


def make_call(
    case: Case, op: Operator, given: Mapping[str, Array] | None = None, prefix: str = ""
) -> Call:
    """A node of a graph is `given` some inputs, and seeds the others under a `prefix`."""
    params = make_params(case, op)
    inputs: dict[str, Array] = {}
    for name, spec in case.inputs.items():
        if given and name in given:
            inputs[name] = given[name]
            continue
        slot = op.inputs[slot_of(name)]
        dtype, unstated = slot.dtype or case.dtype, spec.fill is None and spec.values is None
        if spec.shape is None:
            assert slot.derive
            made = slot.derive(Call(inputs, params))
        elif slot.draw and unstated and not spec.file:
            made = slot.draw(Call(inputs, params), spec.shape)
        else:
            filled = replace(spec, fill=slot.fill) if slot.fill and unstated else spec
            inputs[name] = make_array(case, prefix + name, filled, spec.shape, dtype)
            continue
        if unstated:
            inputs[name] = with_strides(made.astype(dtype_named(spec.dtype or dtype)), spec.strides)
        else:
            inputs[name] = make_array(case, prefix + name, spec, made.shape, dtype)
    return Call(inputs, params, absent=absent_inputs(case, op))


def hollow_call(case: Case, op: Operator) -> Call:
    """The call with inputs of zeros that take no memory. A derived one has the first's shape."""
    inputs: dict[str, Array] = {}
    for name, spec in case.inputs.items():
        shape = next((a.shape for a in inputs.values()), ()) if spec.shape is None else spec.shape
        dtype = dtype_named(spec.dtype or op.inputs[slot_of(name)].dtype or case.dtype)
        inputs[name] = np.broadcast_to(np.zeros((), dtype), shape)
    return Call(inputs, make_params(case, op), absent=absent_inputs(case, op))


def absent_inputs(case: Case, op: Operator) -> tuple[str, ...]:
    if len(op.inputs) == 1 and case.inputs:
        return ()
    return tuple(name for name in op.inputs if name not in map(slot_of, case.inputs))


def make_array(case: Case, name: str, spec: Input, shape: tuple[int, ...], usual: str) -> Array:
    """`usual` is the input's type unless it states one."""
    dtype = dtype_named(spec.dtype or usual)
    count = math.prod(shape)
    if spec.shape not in (None, shape) or (spec.values is not None and len(spec.values) != count):
        raise UsageError(f"{case.source}: {name} must have the shape {list(shape)}")
    if count <= SMALL and spec.values is None and not spec.file and spec.fill in (None, *FILLS):
        return with_strides(_remembered(name, shape, dtype, spec.fill or "uniform"), spec.strides)
    with np.errstate(all="ignore"):
        if spec.file:
            array = np.load(spec.file, allow_pickle=False).astype(dtype, order="C")
        elif spec.values is not None:
            array = np.array(spec.values, dtype).reshape(shape)
        elif isinstance(spec.fill, int | float):
            array = np.full(shape, spec.fill, dtype)
        else:
            array = filled(name, shape, dtype, spec.fill or "uniform")
    return with_strides(array, spec.strides) if spec.strides or count <= SMALL else array


def _argument(value: Any) -> Any:
    if isinstance(value, list):
        return [item if type(item) is int else _argument(item) for item in value]
    if not isinstance(value, Tensor):
        return value
    with np.errstate(over="ignore"):
        array = np.array(value.value, dtype_named(value.dtype))
    array.flags.writeable = not value.const  # how a constant of the graph is told from a feed
    return array
