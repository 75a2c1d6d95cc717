"""Operators that read elements by an index or a mask."""

import math
import random
from collections.abc import Container
from dataclasses import dataclass, replace

import numpy as np

from conformance.arrays import DTYPES, FLOATS, Array
from conformance.numerics.array import OUTSIDE, Bounded, deferred, either
from conformance.numerics.functions import exactly, where
from conformance.numerics.gradients import with_gradient
from conformance.numerics.places import flat, later
from conformance.ops import positions
from conformance.ops.arguments import plain
from conformance.ops.formula import operator
from conformance.ops.generator import Shapes
from conformance.ops.notes import noted
from conformance.ops.operator import Call, Cause, Draft, Param, Unjudged, require
from conformance.ops.positions import COLUMN, INDEX, Positions, from_front, indexed, with_length
from conformance.ops.signature import Axis, Indices, Tensor, compact

DATA = Tensor(rank=(1, 4), dtypes=DTYPES)
CAUSES = (positions.NEGATIVE_CLAMPED, positions.HALF_SUMS)
SKIPS_AXIS = Cause(
    "scalar-index-skips-axis",
    "takes the next axis as 1 long in the gradient, where the index has rank 0",
    lambda call: not call["index"].ndim,
    only="gradient",
)
FIRST_DOUT = Cause(
    "first-dout-for-all",
    "takes dout from the first place along the axes before `axis`, for every place",
    only="gradient",
)
ADDS_COUNT = Cause(
    "negative-index-adds-count",
    "adds the number of indices to a negative one in the gradient, not the length of the axis",
    positions.has_negative,
    only="gradient",
)
SHORT_INDEX = Cause(
    "short-index-flattened",
    "flattens the axes on each side of `axis`, though the index is shorter along them",
    lambda call: not call["broadcast"],
)
COLUMNS = Cause(
    "tuple-of-columns", "gives each part of a tuple the shape [n, 1]", lambda call: call["as_tuple"]
)
MOST_INFERRED = 2**28  # elements of an output whose length the data sets


def _slices(x: Bounded, index: Array, axis: int, causes: Container[str]) -> Bounded:
    return x.take(deferred(index.shape, from_front, index, x.shape[axis], causes), axis)


def _elements(x: Bounded, index: Array, axis: int, causes: Container[str]) -> Bounded:
    def places() -> Array:
        return positions.places_along(x.shape, from_front(index, x.shape[axis], causes), axis)

    return flat(x).take(deferred(index.shape, places), 0)


@noted(INDEX, COLUMN)
@indexed("shapes")
@operator(
    x=DATA,
    index=Positions(of="x", along="axis", rank=(0, 1), wraps=True),
    axis=Axis("x", default=0, tensor=True),
    causes=[*CAUSES, SKIPS_AXIS, FIRST_DOUT],
    copies=True,
)
def gather(x: Bounded, index: Array, axis: int, causes: Container[str]) -> Bounded:
    """The slices of `x` at these positions of the axis. An index of rank 0 drops the axis."""
    positions.require_no_column(index)
    require(index.ndim <= 1, "rank")
    y = _slices(x, index, axis, causes)
    skips = SKIPS_AXIS.name in causes and not index.ndim and 0 < axis < x.ndim - 1
    if not (y.size and (skips or FIRST_DOUT.name in causes)):
        return y
    outer, inner = math.prod(x.shape[:axis]), math.prod(x.shape[axis + 1 + skips :])

    def gradient(dout: Bounded) -> Bounded:
        every = np.arange(outer * x.shape[axis] * inner).reshape(outer, x.shape[axis], inner)
        places = every[:, index].ravel()
        read = places.size // outer if FIRST_DOUT.name in causes else places.size
        terms = flat(dout).take(np.arange(places.size) % read, 0)
        return terms.scatter(places, x.size, 0).reshape(*x.shape)

    return with_gradient(y, x, gradient)


@noted(INDEX, COLUMN)
@indexed("shapes")
@operator(
    x=DATA,
    index=Positions(of="x", along="axis", rank=(1, 1), wraps=True),
    axis=Axis("x", default=0),
    causes=[*CAUSES, ADDS_COUNT],
    copies=True,
)
def index_select(x: Bounded, index: Array, axis: int, causes: Container[str]) -> Bounded:
    """The slices of `x` along the axis, at the positions in a vector."""
    positions.require_no_column(index)
    require(index.ndim == 1, "rank")
    y = _slices(x, index, axis, causes)
    if not (y.size and ADDS_COUNT.name in causes):
        return y

    def gradient(dout: Bounded) -> Bounded:
        rows = from_front(index, index.size, ()).reshape(-1, *[1] * (x.ndim - 1 - axis))
        places = positions.places_along(x.shape, np.broadcast_to(rows, y.shape), axis).ravel()
        inside = np.where((places >= 0) & (places < x.size), places, OUTSIDE)
        return flat(dout).scatter(inside, x.size, 0).reshape(*x.shape)

    return with_gradient(y, x, gradient)


@dataclass(frozen=True)
class Coordinates(Indices):
    """Along the last axis: a position on each of the first axes of the input."""

    def draw(self, call: Call, stream: Array) -> Array:
        depth = stream.shape[-1] if stream.ndim else 1
        lengths = [max(n, 1) for n in call[self.of].shape[:depth]]
        return stream % np.array(lengths if len(lengths) == depth else 1, np.uint64)

    def are_valid(self, call: Call, positions: Array) -> bool:
        shape, depth = call[self.of].shape, positions.shape[-1]
        require(depth <= len(shape), "shapes")
        lengths, stated = np.array(shape[:depth], np.int64), compact(positions)
        valid = bool(((stated >= -lengths) & (stated < lengths)).all())
        if not valid and 0 in shape[depth:]:
            raise Unjudged("an index out of range is not defined where the slices are empty")
        return valid


def _fit_depth(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    shapes["index"][-1] = rng.randint(rng.random() < 0.97, len(shapes["x"]))


@noted(INDEX)
@indexed()
@operator(
    x=DATA,
    index=Coordinates(of="x", rank=(1, 3), wraps=True),
    causes=CAUSES,
    copies=True,
    adjust=_fit_depth,
)
def gather_nd(x: Bounded, index: Array, causes: Container[str]) -> Bounded:
    """The slices of `x` at the coordinates in the last axis of `index`."""
    lengths, rest = x.shape[: index.shape[-1]], x.shape[index.shape[-1] :]

    def places() -> Array:
        steps = np.array([math.prod(lengths[k + 1 :]) for k in range(len(lengths))], np.intp)
        return np.asarray(from_front(index, np.array(lengths, np.intp), causes) @ steps)

    return x.reshape(math.prod(lengths), *rest).take(deferred(index.shape[:-1], places), 0)


@noted(INDEX)
@indexed()
@operator(
    x=Tensor("batch length", dtypes=(*FLOATS, "int32", "int64", "complex64", "complex128")),
    index=Positions("batch count", of="x", along=1, wraps=True),
    causes=[*CAUSES, positions.INDEX_STRIDES],
    copies=True,
)
def index_sample(x: Bounded, index: Array, causes: Container[str]) -> Bounded:
    """`x[i, index[i, j]]`, for matrices `x` and `index`."""
    if positions.INDEX_STRIDES.name in causes and index.base is not None:
        index = index.base.reshape(-1)[: index.size].reshape(index.shape)
        require(bool(((index >= -x.shape[1]) & (index < x.shape[1])).all()), "index")
    return _elements(x, index, 1, causes)


def fit_indices(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    """Mostly the shape of `arr`, and shorter where the call allows that."""
    shape, axis = shapes["arr"], params["axis"]
    axis = axis % len(shape) if type(axis) is int else 0
    shorter = [1 if params["broadcast"] else rng.randint(min(n, 1), n) for n in shape]
    lengths = [m if rng.random() < 0.25 else n for m, n in zip(shorter, shape, strict=True)]
    shapes["indices"] = list(with_length(lengths, axis, rng.randint(0, 12) or rng.randint(0, 3)))


def _around(shape: tuple[int, ...], axis: int) -> tuple[int, int, int]:
    return math.prod(shape[:axis]), shape[axis], math.prod(shape[axis + 1 :])


ALONG_TYPES = (*FLOATS, "uint8", "int16", "int32", "int64")


@noted(INDEX)
@indexed()
@operator(
    arr=Tensor(rank=(1, 4), dtypes=ALONG_TYPES),
    indices=Positions(of="arr", along="axis", rank=(1, 4), wraps=True),
    axis=Axis("arr"),
    causes=[*CAUSES, SHORT_INDEX],
    copies=True,
    adjust=fit_indices,
)
def take_along_axis(
    arr: Bounded, indices: Array, axis: int, causes: Container[str], broadcast: bool = True
) -> Bounded:
    """For each index, one element of `arr` along the axis.

    On the other axes both inputs broadcast. Without `broadcast`, the index may be shorter there.
    """
    require(indices.ndim == arr.ndim, "rank")
    own = with_length(arr.shape, axis, indices.shape[axis])
    if not broadcast:
        require(positions.fits_within(indices.shape, own), "shapes")
        if SHORT_INDEX.name in causes:
            rows = indices.reshape(_around(indices.shape, axis))
            found = _elements(arr.reshape(*_around(arr.shape, axis)), rows, 1, causes)
            return found.reshape(*indices.shape)
        return _elements(arr, indices, axis, causes)
    pairs = list(zip(own, indices.shape, strict=True))
    require(all(n == m or 1 in (n, m) for n, m in pairs), "shapes")
    shape = tuple(m if n == 1 else n for n, m in pairs)
    arr = arr.broadcast_to(*with_length(shape, axis, arr.shape[axis]))
    return _elements(arr, positions.spread(indices, shape), axis, causes)


def _fit_padding(rng: random.Random, shapes: Shapes, params: Draft) -> None:
    if params["padding_idx"] is not None:
        params["padding_idx"] = rng.randint(-shapes["weight"][0], shapes["weight"][0])


def _no_sparse_gradient(dout: Bounded) -> Bounded:
    raise Unjudged("a sparse gradient is no array, and is not defined")


@indexed("shapes")
@operator(
    x=Positions(of="weight", rank=(0, 3)),
    weight=Tensor("vocabulary width", dtypes=(*FLOATS, "int8", "complex64", "complex128")),
    padding_idx=Param(None, "integer", examples=(0,)),
    max_norm=Param(None, "number"),
    sparse=Param(False, "flag", examples=(False,)),
    rules={"padding-index": "padding_idx is no row of the weight"},
    causes=[
        Cause(
            "padding-row-read",
            "gives the weight's own row for padding_idx, not zeros",
            lambda call: call["padding_idx"] is not None,
            only="forward",
        ),
        Cause(
            "padding-row-times-zero",
            "multiplies the weight's row for padding_idx by 0, which keeps its signs and NaN",
            lambda call: call["padding_idx"] is not None,
            only="forward",
        ),
        positions.HALF_SUMS,
    ],
    copies=True,
    adjust=_fit_padding,
)
def embedding(
    x: Array,
    weight: Bounded,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    sparse: bool = False,
    scale_grad_by_freq: bool = False,
    causes: Container[str] = (),
) -> Bounded:
    """The rows of `weight` that the ids in `x` name.

    An id may not be negative. The padding id gives zeros, and passes no gradient. Repeated ids add
    up in the gradient, which `scale_grad_by_freq` divides by how often the id comes.

    Open: `max_norm`, which changes the weight in place; the gradient of a `sparse` embedding; a
    scaled gradient that is sparse or complex; and `padding_idx` for a weight without rows.
    """
    rows = weight.shape[0]
    if max_norm is not None or (sparse and scale_grad_by_freq):
        raise Unjudged("max_norm, and a sparse gradient that is scaled, are not defined")
    if padding_idx is not None and not rows:
        raise Unjudged("padding_idx is not defined for a weight without rows")
    require(padding_idx is None or -rows <= padding_idx < rows, "padding-index")
    padded = padding_idx is not None and "padding-row-read" not in causes
    padding = (padding_idx or 0) % rows if padded else OUTSIDE
    ids = deferred(x.shape, lambda: np.where(x == padding, OUTSIDE, x))
    if sparse:
        weight = with_gradient(weight, weight, _no_sparse_gradient)
    y = weight.take(ids, 0)
    if "padding-row-times-zero" in causes:
        kept = deferred(x.shape, np.not_equal, x, padding).reshape(*x.shape, 1)
        return weight.take(x, 0) * kept.astype(weight.dtype)
    if not (scale_grad_by_freq and weight.arithmetic.rounds):
        return y

    def gradient(dout: Bounded) -> Bounded:
        """A kernel may divide each term, or their sum."""
        if weight.dtype.kind == "c":
            raise Unjudged("a complex gradient that is scaled is not defined")
        counts = np.maximum(np.bincount(x.ravel(), minlength=rows), 1)[:, None]
        count = later(counts.shape, np.intp, lambda: counts).astype(weight.dtype)
        terms, places = dout.reshape(x.size, weight.shape[1]), ids.whole().value
        each = terms * (1 / count).take(x.ravel(), 0)
        return either(terms.scatter(places, rows, 0) / count, each.scatter(places, rows, 0))

    return with_gradient(y, weight, gradient)


@dataclass(frozen=True)
class Classes(Indices):
    """Below the parameter `along`, unless that is -1."""

    def length(self, call: Call) -> int:
        stated = np.ravel(plain(call[str(self.along)])).tolist()[0]
        return min(stated, 2**31) if type(stated) is int and stated > 0 else 7

    def are_valid(self, call: Call, positions: Array) -> bool:
        return bool(compact(positions).min(initial=0) >= 0)


@operator(
    x=Classes(of="x", along="num_classes", rank=(0, 3)),
    num_classes=Param(-1, "integer", tensor="optional", examples=(1, 2, 5, 17, 100)),
    rules={"classes": "num_classes is neither positive nor -1"},
    copies=True,
)
def one_hot(x: Array, num_classes: int) -> Bounded:
    """For each id, a float32 row of zeros with a 1 at that position.

    An id may not be negative. A `num_classes` of -1 is one more than the largest id.

    Optional: an input of rank 0.

    Open: more than 2^31 - 1 classes; with -1 classes, no ids or a result above 2^28 elements.
    """
    if not x.size and num_classes < 1:
        raise Unjudged("no ids and no classes are not defined")
    require(num_classes > 0 or num_classes == -1, "classes")
    needed = int(compact(x).max(initial=0)) + 1
    if num_classes == -1 and needed * x.size > MOST_INFERRED:
        raise Unjudged("more than 2^28 elements are not defined without num_classes")
    count = needed if num_classes == -1 else num_classes
    require(needed <= count, "index")
    if count > np.iinfo(np.int32).max:
        raise Unjudged("more classes than int32 holds are not defined")
    ids = later((*x.shape, 1), np.int64, lambda: x[..., None])
    return exactly(np.equal, np.float32, ids, later((count,), np.int64, lambda: np.arange(count)))


def _without_rank(call: Call) -> str | None:
    return None if call["x"].ndim else "the documentation asks for ids of rank 1 or more"


one_hot = replace(one_hot, optional=_without_rank)


def _count(flags: Array, size: int) -> int:
    """Of the elements that are not zero, once `flags` is broadcast to `size` elements."""
    flags = compact(flags)
    return int(np.count_nonzero(flags != 0)) * size // max(flags.size, 1)


@operator(
    x=Tensor(dtypes=DTYPES, differentiable=False, fill="integers"), causes=[COLUMNS], copies=True
)
def nonzero(x: Bounded, causes: Container[str], as_tuple: bool = False) -> Bounded | list[Bounded]:
    """The int64 coordinates of the elements that are not 0, in row-major order.

    NaN counts, and -0.0 does not. `as_tuple` gives one vector for each axis, and is open at rank 0.
    """
    if as_tuple and not x.ndim:
        raise Unjudged("a tuple for an input of rank 0 is not defined")
    values = x.whole().value
    shape = (_count(values, x.size), x.ndim)
    found = later(shape, np.int64, lambda: np.argwhere(values != 0), x)
    places = [[axis] if COLUMNS.name in causes else axis for axis in range(x.ndim)]
    return [found.take(each, 1) for each in places] if as_tuple else found


@operator(
    x=Tensor(dtypes=DTYPES, broadcasts=True),
    mask=Tensor(dtypes=("bool",), broadcasts=True),
    causes=[positions.HALF_SUMS],
    copies=True,
)
def masked_select(x: Bounded, mask: Bounded) -> Bounded:
    """The elements of `x` where the mask is true, in row-major order, after both broadcast."""
    flags, shape = mask.whole().value, where(mask, x, x).shape
    count = _count(flags, math.prod(shape))
    places = deferred((count,), lambda: np.flatnonzero(np.broadcast_to(flags, shape)))
    return flat(x.broadcast_to(*shape)).take(places, 0)
