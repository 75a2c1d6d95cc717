"""The tensors of a graph as arrays without values, which the functions for single calls accept.

What a function does to one in NumPy becomes a node. What cannot become one is refused.
"""

from typing import Any

import numpy as np
from onnx import helper
from onnx_graphs import OPSET, Execute, Graph, Unknown

_NODES = {
    np.add: "Add",
    np.subtract: "Sub",
    np.multiply: "Mul",
    np.less: "Less",
    np.where: "Where",
}
_READ_NO_VALUES = (np.ndim, np.shape, np.size, np.zeros_like)


def _refuse(*_: Any) -> Any:
    raise NotImplementedError("its ONNX nodes need the values of a tensor that the graph computes")


class Traced(Unknown):
    execute: Execute  # records a model, and gives its outputs as Traced
    _name = ""  # a view that NumPy makes has none

    @staticmethod
    def of(execute: Execute, name: str, shape: Any, dtype: Any) -> "Traced":
        traced = np.broadcast_to(np.zeros((), dtype), shape).view(Traced)
        traced.execute, traced._name = execute, name
        return traced

    @property
    def name(self) -> str:
        return self._name or _refuse()

    def _then(self, op: str, *inputs: Any, **attributes: Any) -> Any:
        if not self._name:
            _refuse()
        graph = Graph(inputs[0])
        graph.then(op, *map(graph.feed, inputs[1:]), **attributes)
        return self.execute(graph.model(OPSET), graph.feeds)

    def copy(self, *_: Any) -> Any:
        return self

    def astype(self, dtype: Any) -> Any:  # type: ignore[override]
        to = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        return self if self.dtype == dtype else self._then("Cast", self, to=to)

    def reshape(self, *shape: Any) -> Any:  # type: ignore[override]
        shape = np.asarray(self).reshape(*shape).shape
        lengths = np.array(shape, np.int64)
        return self if shape == self.shape else self._then("Reshape", self, lengths)

    def squeeze(self, axis: Any = None) -> Any:
        return self.reshape(np.asarray(self).squeeze(axis).shape)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **keywords: Any) -> Any:
        return self.__array_function__(
            ufunc if method == "__call__" else None, (), inputs, keywords
        )

    def __array_function__(self, function: Any, types: Any, inputs: Any, keywords: Any) -> Any:
        if function in _READ_NO_VALUES:
            return function(np.asarray(self), *inputs[1:], **keywords)
        if function is np.moveaxis:
            order = np.moveaxis(np.empty(range(self.ndim)), *inputs[1:]).shape
            return self._then("Transpose", self, perm=list(order))
        if function not in _NODES or keywords:
            _refuse()
        dtype = np.int64 if function is np.where else self.dtype  # of a plain integer
        arrays = [np.array(each, dtype) if type(each) is int else each for each in inputs]
        return self._then(_NODES[function], *arrays)

    item = tolist = __bool__ = __int__ = __float__ = __index__ = __iter__ = _refuse
