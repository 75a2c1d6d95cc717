"""Reshaping: validity, the output's shape, and the ways to depart from them."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from conformance.arrays import Array
from conformance.numerics.array import Bounded
from conformance.ops import storage
from conformance.ops.allowed import Allowed, Exact
from conformance.ops.arguments import passed_as, plain, require_integers
from conformance.ops.operator import Call, Cause, Invalid, Unjudged, require
from conformance.ops.shapes import empty, require_indexable

LENGTHS = """
One -1 in the shape is inferred. A 0 copies the input's length at that position, but is literal when
the input is empty.

Open: 0 together with -1 on an empty input, a rank above 9, and a shape that is not a flat list.
"""
XSHAPE = """
It also gives `XShape`, of the shape `[0, *X.shape]`, which an adapter may leave out. So an input of
rank 9 is open.
"""

MAX_RANK = 9
SOURCES = ("ShapeTensor", "Shape", "shape")  # at operator level, the first that is present counts

RULES = {
    "two-inferred": "the shape holds more than one -1",
    "negative-length": "the shape holds a negative length other than -1",
    "zero-past-rank": "a 0 stands past the input's rank",
    "element-count": "the shape does not hold the input's number of elements",
}

CAUSES = (
    Cause("column-major", "reads and writes the elements in Fortran order"),
    Cause(
        "zero-copies-when-empty",
        "copies the input's length for a 0 even when the input is empty",
        lambda call: call.data.size == 0,
        shapes=True,
    ),
    Cause(
        "zero-counts-from-right",
        "copies the length for a 0 from the axis at that distance from the end",
        lambda call: 0 in _requested(call, _source(call)),
    ),
    Cause("gradient-keeps-shape", "leaves the gradient in the output's shape", only="gradient"),
)
OPERATOR_CAUSES = (
    Cause("shape-tensor-ignored", "ignores ShapeTensor", lambda c: c["ShapeTensor"], shapes=True),
    Cause("shape-input-ignored", "ignores Shape", lambda c: c["Shape"] is not None, shapes=True),
)


def _source(call: Call) -> str:
    ignored = {"ShapeTensor": "shape-tensor-ignored", "Shape": "shape-input-ignored"}
    for name, cause in ignored.items():
        if call.params.get(name) is not None and cause not in call.causes:
            return name
    return "shape"


def _requested(call: Call, source: str) -> list[int]:
    shape = plain(call[source])
    if not isinstance(shape, list) or list in map(type, shape):
        raise Unjudged("a shape that is not a flat list is not defined")
    require_integers(shape)
    return shape


def output_shape(call: Call) -> tuple[int, ...]:
    source = _source(call)
    shape = _resolved(call, source)
    for overridden in SOURCES[SOURCES.index(source) + 1 :]:
        try:
            if plain(call.params.get(overridden)):
                _resolved(call, overridden)
        except Invalid:
            raise Unjudged("an overridden shape that is itself invalid is not defined") from None
    return shape


def _resolved(call: Call, source: str) -> tuple[int, ...]:
    x, shape = call.data, _requested(call, source)
    if max(x.ndim, len(shape)) > MAX_RANK:
        raise Unjudged(f"ranks above {MAX_RANK} are not defined")
    require(shape.count(-1) <= 1, "two-inferred")
    require(all(n >= -1 for n in shape), "negative-length")
    if x.size == 0 and 0 in shape and -1 in shape:
        raise Unjudged("0 together with -1 is ambiguous on an empty input")
    if x.size or "zero-copies-when-empty" in call.causes:
        shift = x.ndim - len(shape) if "zero-counts-from-right" in call.causes else 0
        zeros = [axis + shift for axis, n in enumerate(shape) if n == 0]
        require(all(0 <= axis < x.ndim for axis in zeros), "zero-past-rank")
        shape = [n or x.shape[axis + shift] for axis, n in enumerate(shape)]
    known = math.prod(n for n in shape if n != -1)
    shape = [x.size // max(known, 1) if n == -1 else n for n in shape]
    require(math.prod(shape) == x.size, "element-count")
    return require_indexable(tuple(shape))


def _reversed(x: Bounded) -> Bounded:
    return x.transpose(*reversed(range(x.ndim)))


def reshape(x: Bounded, call: Call) -> Bounded:
    """The elements of `x` in row-major order, in another shape."""
    if "column-major" in call.causes:
        return _reversed(_reversed(x).reshape(*reversed(output_shape(call))))
    return x.reshape(*output_shape(call))


def op_reshape(X: Bounded, call: Call) -> Bounded:
    """Paddle's operator beneath `reshape`.

    The shape is the first of `ShapeTensor`, `Shape` and `shape` that is present. An invalid one
    that is overridden leaves the call open.

    Optional: `inplace` on a strided input.
    """
    return reshape(X, call)


def with_xshape(forward: Callable[[Call], Any], call: Call) -> Mapping[str, Allowed]:
    x = call.data
    if x.ndim == MAX_RANK:
        raise Unjudged(f"XShape would have a rank above {MAX_RANK}")
    return {"Out": forward(call)["out"], "XShape": empty((0, *x.shape), x.dtype)}


def gradient(derived: Any, call: Call, dout: Array) -> Any:
    if "gradient-keeps-shape" in call.causes:
        return storage.as_gradient(Exact(storage.as_read(dout, call)))
    # Whatever shape a cause gives the output, dout has the input's elements.
    return derived(call, dout.reshape(output_shape(call)))


def optional(call: Call) -> str | None:
    strided = call["inplace"] and not call.data.flags.c_contiguous
    return "in place on a strided input" if strided else None


def features(call: Call) -> Mapping[str, Any]:
    source = _source(call)
    return {"shape_from": source, "shape_as": passed_as(call[source]), "empty": not call.data.size}
