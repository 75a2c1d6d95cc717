"""Items written to flat places of an array, and what becomes of those that share a place."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from conformance.arrays import Array, finfo
from conformance.numerics.array import OUTSIDE, Bounded, bounded, concat, deferred, either
from conformance.numerics.functions import exactly, where
from conformance.numerics.gradients import with_gradient
from conformance.numerics.places import added_at, flat, later
from conformance.ops import storage
from conformance.ops.allowed import Allowed, Scattered
from conformance.ops.operator import Call, Cause, Operator, Unjudged
from conformance.ops.signature import is_hollow
from conformance.ops.tiles import form

MOST_RIVALS = 2**24  # elements of the table that lists the items of every place
LOSERS_GET_GRADIENT = Cause(
    "losers-get-gradient",
    "gives the gradient to every write of a place, not only to the one that won",
    only="gradient",
)


@dataclass(eq=False)
class Writes:
    """`count` items go to `size` places. `make` gives their places when they are needed."""

    size: int
    count: int
    make: Callable[[], Array]

    @cached_property
    def places(self) -> Array:
        return self.make().ravel() if self.count else np.empty(0, np.intp)

    @cached_property
    def hits(self) -> Array:
        return np.bincount(self.places, minlength=self.size)

    @property
    def touched(self) -> Bounded:
        return later((self.size,), bool, lambda: self.hits > 0)

    def last(self, among: Array | None = None) -> Array:
        """For each place, its last item, or OUTSIDE."""
        items = np.arange(self.count) if among is None else np.flatnonzero(among)
        found = np.full(self.size, OUTSIDE)
        np.maximum.at(found, self.places[items], items)
        return found


def assigned(base: Bounded, items: Bounded, writes: Writes, call: Call) -> Bounded:
    """The last item of a place wins. Its gradient follows the winner that a backend returned."""

    def gradient(dout: Bounded) -> Bounded:
        own, places = dout.take(writes.places, 0), writes.places
        if LOSERS_GET_GRADIENT.name in call.causes or writes.hits.max(initial=0) < 2:
            return own
        may_win = np.ones(writes.count, bool)
        if call.returned:
            returned, stated = call.returned["out"].ravel()[places], items.whole().value
            may_win = (returned == stated) | (returned != returned)
            may_win |= np.bincount(places, may_win, writes.size)[places] == 0
        last = writes.last(may_win)[places] == np.arange(writes.count)
        sure = may_win & (np.bincount(places, may_win, writes.size)[places] == 1)
        return either(*(where(bounded(each), own, 0) for each in (last, may_win, sure)))

    winners = with_gradient(items.take(deferred((writes.size,), writes.last), 0), items, gradient)
    return where(writes.touched, winners, flat(base))


def added(base: Bounded, items: Bounded, writes: Writes, include_self: bool) -> Bounded:
    total = added_at(items, deferred((writes.count,), lambda: writes.places), writes.size)
    return total + (flat(base) if include_self else where(writes.touched, 0, flat(base)))


def averaged(base: Bounded, items: Bounded, writes: Writes, include_self: bool) -> Bounded:
    if not base.arithmetic.rounds:
        raise Unjudged("it is not defined how a mean of integers is rounded")
    count = later((writes.size,), np.intp, lambda: np.maximum(writes.hits + include_self, 1))
    return added(base, items, writes, include_self) / count.astype(base.dtype)


def rivals(
    base: Bounded, items: Bounded, writes: Writes, include_self: bool, idle: float
) -> Bounded:
    """A row for each place: its own element if that counts, its items, and `idle` for the rest."""
    is_real = not is_hollow(base.whole().value)
    width = 1 + (int(writes.hits.max(initial=0)) if is_real else 1)
    if width > 2 and width * writes.size > MOST_RIVALS:
        raise Unjudged("so many writes to one place are not defined for this reduction")

    def sources() -> Array:
        table = np.full((writes.size, width), writes.size + writes.count)
        (counted,) = np.nonzero((writes.hits == 0) | include_self)
        table[counted, 0] = counted
        order = np.argsort(writes.places, kind="stable")
        places = writes.places[order]
        turns = np.arange(writes.count) - np.searchsorted(places, places)
        table[places, 1 + turns] = writes.size + order
        return table

    filler = bounded(np.full(1, idle, base.dtype), base.arithmetic)
    return concat([flat(base), items, filler], 0).take(deferred((writes.size, width), sources), 0)


def _product(table: Bounded) -> Bounded:
    """Of each row, by halves."""
    while (width := table.shape[1]) > 1:
        half = width // 2
        spans = ((0, half), (half, 2 * half), (2 * half, width))
        left, right, odd = (table.take(np.arange(*span), 1) for span in spans)
        table = concat([left * right, odd], 1)
    return table


def _require_in_range(table: Bounded) -> None:
    """Otherwise the order of three factors or more decides whether the product overflows."""
    sizes, info = np.abs(table.whole().wide), finfo(table.dtype)
    powers = np.log2(np.where(np.isfinite(sizes) & (sizes > 0), sizes, 1))
    large, small = (np.sum(side(powers, 0), 1) for side in (np.maximum, np.minimum))
    leaves = (large >= info.maxexp - 1) | (small <= info.minexp)
    if (leaves & ((sizes != 1).sum(1) > 2)).any():
        raise Unjudged("a product that overflows or underflows in some order is not defined")


def multiplied(base: Bounded, items: Bounded, writes: Writes, include_self: bool) -> Bounded:
    table = rivals(base, items, writes, include_self, 1)
    y = _product(table)
    if not base.arithmetic.rounds:
        return y
    if table.shape[1] > 2:
        _require_in_range(table)

    def by_division(dout: Bounded) -> Bounded:
        is_zero = exactly(np.equal, bool, table, 0)
        several = is_zero.astype(np.int32).sum(1) > 1
        of_zero = where(several.astype(bool), 0, _product(where(is_zero, 1, table)))
        divisor = where(is_zero, 1, table)
        return where(is_zero, dout * of_zero, either(dout * y / divisor, dout * (y / divisor)))

    return either(y, with_gradient(y, table, by_division))


def extreme(
    base: Bounded, items: Bounded, writes: Writes, include_self: bool, largest: bool, call: Call
) -> Bounded:
    """A cause may leave a NaN unwritten, and is judged all the same."""
    if base.arithmetic.rounds:
        table = rivals(base, items, writes, include_self, -np.inf if largest else np.inf)
        is_checked = not (call.causes or is_hollow(base.whole().value))
        if is_checked and np.isnan(table.whole().value).any():
            raise Unjudged("it is not defined whether NaN is the largest or the least")
        return table.max(1) if largest else -(-table).max(1)
    info = np.iinfo(base.dtype)
    table = rivals(base, items, writes, include_self, info.min if largest else info.max)
    if largest:
        return table.max(1)
    return exactly(np.invert, base.dtype, exactly(np.invert, base.dtype, table).max(1))


def racing(
    written: Callable[[Call], tuple[Bounded, Writes] | None],
) -> Callable[[Operator], Operator]:
    """Lets any one item of a place win. `written` gives those of a valid call that assigns."""

    def finish(op: Operator) -> Operator:
        def race(call: Call) -> tuple[Bounded, Writes] | None:
            found = written(call)
            return found if found and found[1].hits.max(initial=0) > 1 else None

        def forward(call: Call) -> Allowed | Mapping[str, Allowed]:
            answers = op.forward(call)
            if not (found := race(call)):
                return answers
            assert isinstance(answers, Mapping)
            (items, writes), out = found, answers["out"]
            places = np.concatenate([writes.places, np.arange(writes.size)])
            values = np.concatenate([items.whole().value, out.value.ravel()])
            return {"out": Scattered(form(out)[0], places, values)}

        return replace(op, forward=forward, has_choice=race)

    return finish


def read(call: Call, name: str) -> Bounded:
    return bounded(storage.as_read(call[name], call))
