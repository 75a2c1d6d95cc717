"""A formula's value without its bounds, as a plain kernel computes it in the data's own type."""

from functools import partial

import numpy as np

from conformance.arrays import Array
from conformance.numerics import rearranging, reductions, sums
from conformance.numerics.array import Bounded
from conformance.numerics.elementwise import Function
from conformance.numerics.enclosure import Enclosure, hull


def unbounded(array: Bounded, done: dict[Bounded, Array]) -> Array:
    if array not in done:
        with np.errstate(all="ignore"):
            value = _computed(array, done) if array.size else np.empty(array.shape)
            value = np.asarray(value, array.dtype)
        done[array] = value if value.shape == array.shape else np.broadcast_to(value, array.shape)
    return done[array]


def _computed(array: Bounded, done: dict[Bounded, Array]) -> Array:
    compute, how = array.compute, array.arithmetic
    if compute is hull:  # the first of the honest formulas
        return unbounded(array.operands[0], done)
    if compute is rearranging.only_error:
        return np.zeros((), array.dtype)
    values = [unbounded(each, done) for each in array.operands]
    if how.rounds:
        wide = [each.astype(np.float32) if how.storage else each for each in values]
        if isinstance(compute, Function):
            return np.asarray(compute.exact(*wide))
        if compute in _PLAIN:
            return np.asarray(_PLAIN[compute](*wide))
        if isinstance(compute, partial) and compute.func is reductions.sum_over:
            return np.asarray(wide[0].sum(compute.args[0], keepdims=True))
    copies = (Enclosure(a.arithmetic, v) for a, v in zip(array.operands, values, strict=True))
    return compute(*copies).value


_PLAIN: dict[object, np.ufunc] = {
    sums.add: np.add,
    sums.matmul: np.matmul,
    reductions.mean: np.divide,
}
