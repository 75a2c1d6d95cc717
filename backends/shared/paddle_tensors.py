"""Between NumPy and Paddle: tensors with their strides, arguments, and errors."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import paddle
from paddle_device import chosen

Array = np.ndarray[Any, Any]
_PLAIN = {type(None), bool, int, float, str}
_NO_KERNEL = re.compile(
    r"NotFound(?s:.*)(kernel with key|not have kernel|no kernels which are|has no kernel for)"
    r"|kernel output args \(0\) defs|\(InvalidType\) Check data type"  # how the new IR says it
)
_NOT_BUILT = re.compile(r"The kernel `(\w+)` is not registered")


def storable(array: Array) -> Array:
    return array.view(np.uint16) if array.dtype.type.__name__ == "bfloat16" else array


def to_tensor(array: Array) -> Any:
    if array.flags.c_contiguous or array.base is None:
        return paddle.to_tensor(storable(array))
    base = paddle.to_tensor(storable(array.base).reshape(-1))
    strides = [step // array.itemsize for step in array.strides]
    return paddle.as_strided(base, list(array.shape), strides).detach()


def from_stored(array: Array) -> Array:
    if array.dtype.type is not np.uint16:
        return array
    import ml_dtypes

    return array.view(ml_dtypes.bfloat16)


def returned(arrays: Iterable[Array]) -> Any:
    """As an adapter returns them: one array, or a tuple of several."""
    first, *others = map(from_stored, arrays)
    return (first, *others) if others else first


def converted(value: Any, convert: Callable[[Array], Any]) -> Any:
    """Parameters, with each array in them converted."""
    if isinstance(value, dict):
        return {k: v if type(v) in _PLAIN else converted(v, convert) for k, v in value.items()}
    if isinstance(value, list):
        return [item if type(item) in _PLAIN else converted(item, convert) for item in value]
    return convert(value) if isinstance(value, np.ndarray) else value


class Missing(NotImplementedError):
    """What this release or path does not have, as opposed to what Paddle refuses."""


@contextmanager
def translated_errors(dtype: str) -> Iterator[None]:
    """A missing kernel is unsupported. Paddle's own NotImplementedError is a refusal."""
    try:
        yield
    except Missing:
        raise
    except Exception as error:
        if _NO_KERNEL.search(str(error)):
            where = "" if chosen()[0] == "cpu" else f" on {chosen()[0]}"
            raise Missing(f"no {dtype} kernel{where}") from error
        if absent := _NOT_BUILT.search(str(error)):
            raise Missing(f"this build has no {absent[1]} kernel") from error
        if isinstance(error, NotImplementedError):
            raise RuntimeError(f"NotImplementedError: {_gist(error)}") from error
        if _gist(error) != str(error):
            error.args = (_gist(error),)
        raise


def _gist(error: Exception) -> str:
    """An error from a graph opens with the stack that built the operator."""
    found = re.search(r"^\s*(?:\w+Error: |(?=\(\w+\) ))(.*)", str(error), re.M | re.S)
    return found[1] if found and str(error).lstrip().startswith("In ") else str(error)
