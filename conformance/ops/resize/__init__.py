"""Resizing: `interpolate`, and the `op_*_interp` operators beneath it.

api, kernels    a call -> a Resize, or Invalid
plan            a Resize -> one Axis for each spatial axis
taps            an Axis -> which inputs each output reads, with what weight
windows         an area Axis -> its windows, as kernels that round find them
bounds          taps and data -> the allowed interval
quick           the same through the Cython kernels in compiled/
reference       the forward map and its adjoint, from those pieces
"""

from conformance.ops.resize.api import INTERPOLATE
from conformance.ops.resize.kernels import KERNELS

OPERATORS = (INTERPOLATE, *KERNELS)
