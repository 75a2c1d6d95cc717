"""Pooling in PyTorch."""

from foreign_calls import Functions

FUNCTIONS: Functions = {}
