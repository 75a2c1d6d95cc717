"""Resizing: `interpolate`, and the `op_*_interp` operators beneath it.

api             a call of `interpolate` -> a Resize, or Invalid
operator_level  the same for the operators beneath
plan            a Resize -> one Axis for each spatial axis
taps            an Axis -> which inputs each output reads, with what weight
windows         an area Axis -> its windows, as kernels that round find them
bounds          taps and data -> the allowed interval
quick           the same through the Cython kernels in compiled/
reference       the forward map and its adjoint, from those pieces
text            the definitions in words
"""

from conformance.ops.resize import operator_level
from conformance.ops.resize.api import INTERPOLATE

OPERATORS = (INTERPOLATE, *operator_level.OPERATORS)
