"""What a definition leaves to a kernel: the choice among ties. It is made once, for all outputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from conformance.arrays import Array, DType, finfo, is_float
from conformance.numerics.array import Bounded
from conformance.numerics.rounding import ANYTHING, FINITE, NAN, classify, wider
from conformance.ops.allowed import Allowed, AnyOf, Exact, Index, Interval, show
from conformance.ops.operator import Call, Cause
from conformance.values import Tolerance

CHOICES_DISAGREE = Cause(
    "choices-disagree",
    "picks one element for its output, and another for its mask or gradient",
    lambda call: call.returned,
    tiles=True,
)


def returned(call: Call, name: str, shape: tuple[int, ...]) -> Array | None:
    """The backend's forward output, if the answer must agree with it and it has `shape`."""
    if not call.returned or CHOICES_DISAGREE.name in call.causes:
        return None
    return call.returned[name] if call.returned[name].shape == shape else None


def same(a: Array, b: Array) -> Array:
    """Where one may be a copy of the other."""
    return np.asarray((a == b) | (a != a) & (b != b))


@dataclass(frozen=True)
class Positions(AnyOf):
    """Indices, which no tolerance loosens."""

    def within(self, tolerance: Tolerance) -> Allowed:
        return self


@dataclass(frozen=True)
class Free:
    """Any answer of which `test(answer, *arguments)` holds, element by element.

    The test may use nothing but NumPy, since a failure's script holds a copy of its source.
    """

    answer: Bounded  # the reference's
    dtype: DType
    others: str  # what else is allowed, in words
    test: Callable[..., Array]
    given: Sequence[Any]

    @cached_property
    def value(self) -> Array:
        return self.answer.whole().value.astype(self.dtype)

    @property
    def arguments(self) -> list[Any]:
        return [each.whole().value if isinstance(each, Bounded) else each for each in self.given]

    @np.errstate(all="ignore")
    def excess(self, actual: Array) -> Array:
        right = self.test(actual, *self.arguments) if actual.size else np.ones(actual.shape, bool)
        return np.where(right, 0.0, np.inf)

    def describe(self, index: Index) -> str:
        return f"{show(self.value[index])}, or {self.others}"

    def within(self, tolerance: Tolerance) -> Allowed:
        """No tolerance loosens an index."""
        return AnyOf((Exact(self.value).within(tolerance), self)) if is_float(self.dtype) else self

    def stored_as(self, dtype: DType) -> Allowed:
        return replace(self, dtype=dtype)


@dataclass(eq=False)
class Choice(Bounded):
    free: Free = field(kw_only=True)

    def allows(self, given: Array) -> bool:
        return given.dtype == self.dtype and not self.free.excess(given).any()


def choice(y: Bounded, others: str, test: Callable[..., Array], *given: Any) -> Choice:
    """`y` is the reference's answer, and a kernel may give any other that passes the test.

    `test(got, *given)` says which elements are right. It may use only NumPy, since a failure's
    script holds a copy of it. `others` says in words what else is allowed. This must be the last
    step of an output or of a gradient: any further step sees only `y`.
    """
    free = Free(y, y.dtype, others, test, given)
    return Choice(y.shape, y.arithmetic, lambda a: a, [y], [(y, lambda g, _: g)], free=free)


@dataclass(frozen=True)
class Shared(Interval):
    """A gradient with ties. Each element has its range, and those of a group have a total."""

    groups: Array = field(kw_only=True)  # of each element; -1 where it shares with none
    totals: Interval = field(kw_only=True)  # by group
    split_from: Array = field(kw_only=True)  # between these, a term that is whole would be split
    split_to: Array = field(kw_only=True)

    @property
    def ranges(self) -> Interval:
        """Without the totals, which say nothing of a part."""
        return Interval(*(getattr(self, each.name) for each in fields(Interval)))

    def excess(self, actual: Array) -> Array:
        members, sums = self.groups >= 0, np.zeros(self.totals.exact.shape, wider(actual.dtype))
        with np.errstate(all="ignore"):
            wide = actual.astype(sums.dtype)
            np.add.at(sums, self.groups[members], wide[members])
        together = np.append(self.totals.excess(sums), 0)[self.groups]
        together[(self.split_from < wide) & (wide < self.split_to)] = np.inf
        return np.asarray(np.maximum(super().excess(actual), together))

    def describe(self, index: Index) -> str:
        alone, group = super().describe(index), self.groups[index]
        if self.split_from[index] < self.split_to[index]:
            alone = alone.replace(" to ", " or ")
        if group < 0:
            return alone
        count, total = np.count_nonzero(self.groups == group), self.totals.exact[group]
        return f"{alone}, and {float(total):.9g} in all for the {count} that tie"

    def within(self, tolerance: Tolerance) -> Allowed:
        """A tolerance is about rounding, so the choice among ties stays."""
        return AnyOf((self.ranges.within(tolerance), self))


def linked(term: Array, target: Array, targets: int) -> Array:
    """For each target, the first of those that it is linked to by terms that may go to both."""
    labels = np.arange(targets)
    while True:
        least = np.full(term.max(initial=0) + 1, targets)
        np.minimum.at(least, term, labels[target])
        lower = labels.copy()
        np.minimum.at(lower, target, least[term])
        if (lower == labels).all():
            return labels
        labels = lower[lower]


def given_once(
    ranges: Interval, labels: Array, held: Array, error: Array, single: Array | bool = False
) -> Shared:
    """`ranges`, where the `held` elements of one label must also sum to the reference's total.

    `labels` are flat positions. `error` is each element's rounding, whichever terms it gets. An
    element with a `single` tied term gets all of it or none.
    """
    exact, above = ranges.exact, ranges.radius if ranges.above is None else ranges.above
    wild = ~np.isfinite(exact) | (False if ranges.kinds is None else ranges.kinds != FINITE)
    held = np.broadcast_to(held, exact.shape)
    counts = np.bincount(labels[held], minlength=labels.size)
    groups = np.where(held, (np.cumsum(counts > 0) - 1)[labels], -1)
    # Both the kernel's elements and the reference's are summed here, in the wider type.
    adding = counts[labels] * finfo(exact.dtype).eps * (np.abs(exact) + ranges.radius + above)
    total, slack = np.zeros((2, np.count_nonzero(counts)), exact.dtype)
    np.add.at(total, groups[held], exact[held])
    np.add.at(slack, groups[held], np.where(wild, np.inf, error + adding)[held])
    # A term that is not finite must show in some element. A sum that may overflow is free.
    kinds = np.select(
        [~np.isfinite(total), slack == np.inf], [classify(total) | NAN, ANYTHING], FINITE
    )
    totals = Interval(total, slack, exact.dtype, kinds=kinds)
    low = np.where(single & ~wild, exact - ranges.radius + 2 * error, np.inf)
    high = exact + above - 2 * error
    parts = (getattr(ranges, each.name) for each in fields(Interval))
    return Shared(*parts, groups=groups, totals=totals, split_from=low, split_to=high)
