"""Kernels with one bug each. The suite must fail every one."""

from kernels.mutants import arithmetic, front_end, gradients, memory, reshape, sampling, unpool
from kernels.mutants.registry import MUTANTS

__all__ = [
    "MUTANTS",
    "arithmetic",
    "front_end",
    "gradients",
    "memory",
    "reshape",
    "sampling",
    "unpool",
]
