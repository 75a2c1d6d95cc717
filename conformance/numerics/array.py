"""The bounded array: a formula's value, worked out only where and when it is asked for.

Building one costs no arithmetic, so a formula also tells a call's validity, shapes and memory.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from conformance.arrays import Array, DType
from conformance.numerics import elementwise, reductions, sums
from conformance.numerics.elementwise import Function
from conformance.numerics.enclosure import Enclosure, hull, joined
from conformance.numerics.rounding import Arithmetic
from conformance.numerics.taking import OUTSIDE as OUTSIDE
from conformance.numerics.taking import taken
from conformance.numerics.truncation import truncated, truncating

Shape = tuple[int, ...]
Box = tuple[slice, ...]  # a start and a stop for every axis
Axes = int | Sequence[int] | None
# From the gradient of a result, and that result, to the gradient of one operand.
Rule = Callable[["Bounded", "Bounded"], "Bounded"]
TILE = 2**18  # elements


class Mismatch(ValueError):
    """The operands' shapes do not fit together."""


class Undefined(TypeError):
    """A primitive has no definition for the operands' types."""


@dataclass(eq=False)
class Bounded:
    """Reductions keep their axes, with length 1."""

    shape: Shape
    arithmetic: Arithmetic
    compute: Callable[..., Enclosure]  # from those of the operands
    operands: Sequence["Bounded"] = ()
    rules: Sequence[tuple["Bounded", Rule]] = ()
    elementwise: bool = False
    alternatives: bool = False  # whether a kernel follows just one of the rules
    moves: bool = False  # whether it only copies its operands' elements
    _kept: Enclosure | None = field(default=None, init=False, repr=False)

    __array_ufunc__ = None  # NumPy's functions would drop the bounds

    @property
    def dtype(self) -> DType:
        return self.arithmetic.dtype

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_tiled(self) -> bool:
        """Whether it is worked out anew for each tile, and never kept."""
        return self.elementwise and self.size > TILE

    def whole(self) -> Enclosure:
        if not self.size:  # the arrays that it is made from may be too long to exist
            return Enclosure(self.arithmetic, np.empty(self.shape, self.dtype))
        if self.is_tiled:
            tiles = [self.part(box).moved(np.ravel) for box in boxes(self.shape, TILE)]
            return joined(tiles, 0).moved(lambda array: array.reshape(self.shape))
        if self._kept is None:
            with np.errstate(all="ignore"):
                self._kept = self.compute(*(each.whole() for each in self.operands))
        return self._kept

    def part(self, box: Box, done: "dict[Bounded, Enclosure] | None" = None) -> Enclosure:
        """`box` lies in a shape that this one broadcasts to."""
        done = {} if done is None else done
        if self not in done and self.is_tiled:
            with np.errstate(all="ignore"):
                done[self] = self.compute(*(each.part(box, done) for each in self.operands))
        elif self not in done:
            spans = zip(box[len(box) - self.ndim :], self.shape, strict=True)
            own: Any = (*(span if n > 1 else slice(None) for span, n in spans), ...)
            done[self] = self.whole().moved(lambda array: array[own])
        return done[self]

    def __bool__(self) -> bool:
        raise TypeError("a bounded array has no truth value; choose elements with `where`")

    def __neg__(self) -> "Bounded":
        return apply(elementwise.NEGATIVE, [self], lambda g, y: -g)

    def __abs__(self) -> "Bounded":
        return apply(
            elementwise.ABSOLUTE, [self], lambda g, y: _masked(g, apply(elementwise.SIGN, [self]))
        )

    def __add__(self, other: "Operand") -> "Bounded":
        return apply(sums.add, [self, other], lambda g, y: g, lambda g, y: g)

    def __sub__(self, other: "Operand") -> "Bounded":
        return self + -like(self, other)

    def __rsub__(self, other: float) -> "Bounded":
        return -self + other

    def __mul__(self, other: "Operand") -> "Bounded":
        b = like(self, other)
        return apply(
            elementwise.MULTIPLY, [self, b], lambda g, y: g * b.conj(), lambda g, y: g * self.conj()
        )

    def __truediv__(self, other: "Operand") -> "Bounded":
        b = like(self, other)
        return apply(elementwise.DIVIDE, [self, b], lambda g, y: g / b, lambda g, y: -(g * y / b))

    def __rtruediv__(self, other: float) -> "Bounded":
        return like(self, other) / self

    __radd__, __rmul__ = __add__, __mul__

    def __gt__(self, other: "Operand") -> "Bounded":
        """1 or 0 in the operands' type, and either where their bounds overlap."""
        return apply(elementwise.GREATER, [self, other])

    def __ge__(self, other: "Operand") -> "Bounded":
        return apply(elementwise.NO_LESS, [self, other])

    def __lt__(self, other: "Operand") -> "Bounded":
        return like(self, other) > self

    def __le__(self, other: "Operand") -> "Bounded":
        return like(self, other) >= self

    def __eq__(self, other: Any) -> Any:
        return (self >= other) * (self <= other)

    def __ne__(self, other: Any) -> Any:
        return (self == other) < 1

    __hash__ = object.__hash__

    def __matmul__(self, other: "Bounded") -> "Bounded":
        """Of matrices, or of stacks of them that broadcast."""
        if min(self.ndim, other.ndim) < 2 or self.shape[-1] != other.shape[-2]:
            raise Mismatch
        shape = (*_broadcast(self.shape[:-2], other.shape[:-2]), self.shape[-2], other.shape[-1])
        rules: list[tuple[Bounded, Rule]] = [
            (self, lambda g, y: g @ other.conj().swapaxes(-1, -2)),
            (other, lambda g, y: self.conj().swapaxes(-1, -2) @ g),
        ]
        return Bounded(shape, _shared([self, other]), sums.matmul, [self, other], rules)

    def conj(self) -> "Bounded":
        return (
            apply(elementwise.CONJUGATE, [self], lambda g, y: g.conj())
            if self.dtype.kind == "c"
            else self
        )

    def astype(self, dtype: Any) -> "Bounded":
        how = replace(self.arithmetic, dtype=np.dtype(dtype))
        if how == self.arithmetic:
            return self
        if self.dtype.kind == "c" or (self.arithmetic.rounds and not how.rounds):
            raise Undefined(f"a conversion from {self.dtype} to {how.dtype} is not defined")
        return Bounded(
            self.shape, how, partial(elementwise.cast, how), [self], [(self, _same)], True
        )

    def _moved(self, shape: Shape, move: Callable[[Array], Array], back: Rule) -> "Bounded":
        how, rules = self.arithmetic, [(self, back)]
        return Bounded(shape, how, lambda a: a.moved(move), [self], rules, moves=True)

    def reshape(self, *shape: int | Sequence[int]) -> "Bounded":
        lengths = _unpacked(shape)
        if math.prod(lengths) != self.size or min(lengths, default=0) < 0:
            raise Mismatch
        old = self.shape
        return self._moved(lengths, lambda a: a.reshape(lengths), lambda g, y: g.reshape(*old))

    def transpose(self, *axes: int | Sequence[int]) -> "Bounded":
        order = _unpacked(axes)
        shape, back = tuple(self.shape[axis] for axis in order), np.argsort(order).tolist()
        return self._moved(shape, lambda a: a.transpose(order), lambda g, y: g.transpose(*back))

    def swapaxes(self, first: int, second: int) -> "Bounded":
        order = list(range(self.ndim))
        order[first], order[second] = order[second], order[first]
        return self.transpose(*order)

    def broadcast_to(self, *shape: int | Sequence[int]) -> "Bounded":
        lengths = _unpacked(shape)
        if _broadcast(self.shape, lengths) != lengths:
            raise Mismatch
        return self._moved(lengths, lambda a: np.broadcast_to(a, lengths), _same)

    def take(self, index: Any, axis: int) -> "Bounded":
        """As NumPy's, but that OUTSIDE reads as zero. The index may be `deferred`."""
        index = index if isinstance(index, Bounded) else bounded(np.asarray(index, np.intp))
        axis %= self.ndim
        shape = (*self.shape[:axis], *index.shape, *self.shape[axis + 1 :])
        flat, length = (*self.shape[:axis], index.size, *self.shape[axis + 1 :]), self.shape[axis]
        if not self.size and length:  # the axis may be too long for a table
            return self.reshape(*shape)

        def move(array: Array) -> Array:
            return taken(array, index.whole().value, axis)

        def back(g: Bounded, y: Bounded) -> Bounded:
            return g.reshape(*flat).scatter(index.whole().value, length, axis)

        return self._moved(shape, move, back)

    def scatter(self, index: Any, length: int, axis: int) -> "Bounded":
        """The transpose of `take`: each slice is added to zeros at its index."""
        index, axis = np.ravel(index), axis % self.ndim
        (kept,) = np.nonzero(index != OUTSIDE)
        sources = np.full(length, OUTSIDE)
        sources[index[kept]] = kept
        if np.count_nonzero(sources != OUTSIDE) == len(kept):
            return self.take(sources, axis)
        shape = (*self.shape[:axis], length, *self.shape[axis + 1 :])
        total = partial(sums.summed, partial(reductions.scattered, index, length, axis))
        return Bounded(
            shape, self.arithmetic, total, [self], [(self, lambda g, y: g.take(index, axis))]
        )

    def _axes(self, axes: Axes) -> Shape:
        listed = range(self.ndim) if axes is None else np.ravel(axes).tolist()
        return tuple(sorted({axis % self.ndim for axis in listed if self.ndim}))

    def _reduced(self, axes: Axes, reduce: Callable[..., Enclosure], back: Rule) -> "Bounded":
        own = self._axes(axes)
        shape = tuple(1 if axis in own else n for axis, n in enumerate(self.shape))
        return Bounded(shape, self.arithmetic, partial(reduce, own), [self], [(self, back)])

    def sum(self, axes: Axes = None) -> "Bounded":
        shape = self.shape
        return self._reduced(axes, reductions.sum_over, lambda g, y: g.broadcast_to(*shape))

    def mean(self, axes: Axes = None) -> "Bounded":
        if self.dtype.kind not in "fV":
            raise Undefined(f"a mean is not defined for {self.dtype}")
        total = self.sum(axes)
        count = like(self, self.size // max(total.size, 1))
        return apply(reductions.mean, [total, count], lambda g, y: g / count)

    def max(self, axes: Axes = None) -> "Bounded":
        """Equal elements may share the gradient in any way."""
        compute = partial(reductions.shares, self._axes(axes))
        shares = Bounded(self.shape, self.arithmetic, compute, [self])
        return self._reduced(axes, reductions.largest, lambda g, y: _masked(g, shares))


Operand = Bounded | float


def bounded(array: Array, arithmetic: Arithmetic | None = None) -> Bounded:
    """An input. `arithmetic` may be of another type, and lends its departures."""
    how = replace(arithmetic, dtype=array.dtype) if arithmetic else Arithmetic(array.dtype)
    return Bounded(array.shape, how, lambda: Enclosure(how, array), moves=True)


def deferred(shape: Shape, make: Callable[..., Array], *arguments: Any) -> Bounded:
    """An index that is made only when it is read, since a call may be too large to run."""
    how = Arithmetic(np.dtype(np.intp))
    return Bounded(shape, how, lambda: Enclosure(how, make(*arguments)))


def like(model: Bounded, number: Operand) -> Bounded:
    """A plain number, which a kernel may hold in its working type or in the data's."""
    if isinstance(number, Bounded):
        return number
    how = model.arithmetic
    with np.errstate(invalid="ignore"):
        if not how.rounds and np.array(number).astype(how.dtype) != number:
            raise Undefined(f"{how.dtype} cannot hold {number}")

    def compute() -> Enclosure:
        stated = np.float32(number) if how.float32_numbers else number
        if not how.rounds:
            return Enclosure(how, np.array(stated).astype(how.dtype))
        value = np.array(stated, how.wide)
        value = truncated(value, how.dtype) if how.truncates and how.storage else value
        stored = value.astype(how.dtype)
        if stored == value or np.isnan(value):
            return Enclosure(how, stored)
        held = stored if np.isfinite(stored) else value.astype(how.working.dtype)
        return Enclosure(how, value, np.asarray(np.abs(held.astype(how.wide) - value)))

    return Bounded((), how, compute)


def apply(function: Callable[..., Enclosure], given: Sequence[Operand], *rules: Rule) -> Bounded:
    """An elementwise primitive, with a rule for each operand that has a gradient."""
    model = next(each for each in given if isinstance(each, Bounded))
    operands = [like(model, each) for each in given]
    how = _shared(operands)
    if isinstance(function, Function) and how.dtype.kind.replace("V", "f") not in function.kinds:
        raise Undefined(f"this arithmetic is not defined for {how.dtype}")
    if how.truncates and how.storage:
        function = partial(truncating, function)
    shape = _broadcast(*(each.shape for each in operands))
    return Bounded(shape, how, function, operands, list(zip(operands, rules, strict=False)), True)


def either(first: Bounded, *others: Bounded) -> Bounded:
    """Honest formulas of one thing. A kernel may follow any of them, forward and backward."""
    made = apply(hull, [first, *others], *[_same] * (1 + len(others)))
    made.alternatives = True
    return made


def concat(parts: Sequence[Bounded], axis: int) -> Bounded:
    axis %= max(parts[0].ndim, 1)
    if (
        len({(a.ndim, *a.shape[:axis], *a.shape[axis + 1 :]) for a in parts}) > 1
        or not parts[0].ndim
    ):
        raise Mismatch
    ends = list(itertools.accumulate(each.shape[axis] for each in parts))
    shape = (*parts[0].shape[:axis], ends[-1], *parts[0].shape[axis + 1 :])

    def back(start: int, end: int) -> Rule:
        return lambda g, y: g.take(deferred((end - start,), np.arange, start, end), axis)

    rules = list(zip(parts, map(back, [0, *ends], ends), strict=False))
    return Bounded(
        shape, _shared(parts), lambda *found: joined(found, axis), parts, rules, moves=True
    )


def boxes(shape: Shape, most: int) -> Iterator[Box]:
    """Boxes of at most `most` elements that cover the shape, in row-major order."""
    steps = []
    for length in reversed(shape):
        steps.append(max(min(length, most), 1))
        most //= length
    spans = [
        [slice(start, min(start + step, length)) for start in range(0, length, step)]
        for length, step in zip(shape, reversed(steps), strict=True)
    ]
    return itertools.product(*spans)


def _unpacked(given: tuple[Any, ...]) -> Shape:
    """As NumPy takes a shape: number by number, or as one sequence."""
    return tuple(given[0]) if len(given) == 1 and isinstance(given[0], tuple | list) else given


def _same(g: Bounded, y: Bounded) -> Bounded:
    return g


def _masked(g: Bounded, factor: Bounded) -> Bounded:
    """Where `factor` is 0 or NaN, a kernel may multiply by it, or pass nothing on."""
    return either(g * factor, apply(elementwise.MASK, [g, factor]))


def _shared(operands: Iterable[Bounded]) -> Arithmetic:
    first, *others = operands
    if any(each.dtype != first.dtype for each in others):
        raise Undefined("operands of different types are not defined")
    return first.arithmetic


def _broadcast(*shapes: Shape) -> Shape:
    """NumPy's own refuses a shape that is too large to allocate."""
    if len(distinct := set(shapes) - {()}) == 1:
        return distinct.pop()
    axes = [set(each) - {1} for each in itertools.zip_longest(*map(reversed, shapes), fillvalue=1)]
    if any(len(each) > 1 for each in axes):
        raise Mismatch
    return tuple(min(each, default=1) for each in reversed(axes))
