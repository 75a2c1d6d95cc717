"""Pooling as ONNX models."""

from foreign_calls import Functions
from onnx_graphs import Execute


def functions(execute: Execute) -> Functions:
    return {}
