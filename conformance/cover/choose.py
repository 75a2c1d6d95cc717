"""Few cases that hold many pairs of traits, chosen greedily for what they add and cost."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.arrays import Array
from conformance.cover import data, sharpness, traits
from conformance.cover.calls import Valid, calls, valid
from conformance.cover.traits import EMPTY, VALUES, Trait, Traits
from conformance.errors import UsageError
from conformance.ops.operator import Operator
from conformance.suite.cases import from_draft
from conformance.values import Case

ROUNDS = 5  # calls from each template
DATA = 600  # kinds of data to choose from
SAMPLE = 250  # elements that a fill needs to show what it has

# Costs and budgets are counted in small cases.
LEAST, SHARE = 13, 0.33  # an operator's budget, and more for each unit of its traits' weight
SIMPLE = 0.62  # of that for an elementwise operator, and its root for one without a gradient
ELEMENTS = 8000  # that cost as much as a small case
DEAREST = 7  # but for the large cases
LARGE, FOR_A_LARGE = 2**16, 38  # their elements, and the budget for which there is one

ALONE = 12  # the worth of a trait by itself, against that of a pair
AGAIN = 0.15  # what is left of a pair's worth once a case has it: a third trait may yet matter
STATED = 0.25  # the same for the cases that there are, which may be blunt
DOUBT = 0.1  # what a trait loses with each blunt case, while no chosen case has it
MISSES = 7  # for each unit of the budget
BLUNT = 40  # so many blunt cases before the first show that all are, as those of `full`


class Worth:
    """Of each pair of traits, as far as no case has it yet."""

    def __init__(self, known: Sequence[Traits]) -> None:
        weights: dict[Trait, float] = {}
        for each in known:
            weights |= each
        self.places = {trait: place for place, trait in enumerate(weights)}
        own = np.array(list(weights.values()), np.float32)
        about = np.array([trait[0] for trait in weights])
        self.weight = float(own[about != VALUES].sum())
        paired, alone = own * (about != VALUES), own * np.where(about == VALUES, 4 * ALONE, ALONE)
        self.pairs = np.outer(paired, paired) * (about[:, None] != about) + np.diag(alone)
        self.pairs = self.pairs.astype(np.float32)

    def rows(self, some: Sequence[Traits]) -> Array:
        rows = np.zeros((len(some), len(self.places)), np.float32)
        for row, each in zip(rows, some, strict=True):
            row[[self.places[trait] for trait in each if trait in self.places]] = 1
        return rows

    def lessen(self, some: Sequence[Traits], factor: float) -> None:
        rows = self.rows(some)
        self.pairs[rows.T @ rows > 0] *= factor

    def doubt(self, some: Traits) -> None:
        """No telling case may be able to have these."""
        scale = 1 - DOUBT * self.rows([some])[0]
        self.pairs *= np.outer(scale, scale)

    def gains(self, calls: Array, kinds: Array, live: Array, clear: Array) -> Array:
        """For each call with each kind of data, by how `live` the one is and `clear` the other."""
        of_calls, of_kinds = calls @ self.pairs, kinds @ self.pairs
        of_shapes = (of_calls * calls).sum(1)[:, None] + 2 * live[:, None] * (of_calls @ kinds.T)
        return np.asarray(clear * of_shapes + np.outer(live, (of_kinds * kinds).sum(1)))


def _is_live(found: Traits) -> bool:
    return all(about != EMPTY for about, _ in found)


def _is_elementwise(op: Operator, pool: Sequence[Valid]) -> bool:
    """Elsewhere a huge value or a NaN hides the others, so that mixed data test no shape."""
    for call in pool:
        try:
            shape = np.broadcast_shapes(*(each.shape or () for each in call.case.inputs.values()))
        except ValueError:
            return False
        if shape != call.outputs[0]:
            return False
    return not any(name == "axis" or name.startswith("eps") for name in op.params)


class Candidates:
    """Every call with every kind of data: the rows and the columns of a table."""

    def __init__(self, op: Operator, stated: Sequence[Case]) -> None:
        self.op, self.calls = op, list(calls(op, stated, ROUNDS))
        if not self.calls:
            raise UsageError(f"the generator of {op.name} gives no valid call")
        rng, dtypes = random.Random(op.name), sorted({call.case.dtype for call in self.calls})
        dtypes += [each for each in dtypes for _ in range(int(traits.TYPES.get(each, 0)))]
        self.kinds = [data.drawn(op, dtypes, rng) for _ in range(DATA)]
        self.is_elementwise = _is_elementwise(op, self.calls)
        self.of_calls = [traits.of_call(call, op, self.is_elementwise) for call in self.calls]
        self.of_kinds = list(map(traits.of_data, self.kinds))
        self.worth = Worth([*self.of_calls, *self.of_kinds])
        old = filter(None, (valid(case, op, {}) for case in stated if not case.expect.error))
        self.worth.lessen([self._traits(call, call.case) for call in old], STATED)
        self.seen: Traits = {}

        largest = np.array([call.largest for call in self.calls])
        self.live = np.minimum(largest / SAMPLE, 1) ** 0.3 * [*map(_is_live, self.of_calls)]
        hides = np.array([kind.is_mixed and not self.is_elementwise for kind in self.kinds])
        self.clear = np.where(hides, 0.2, 1)
        self.large = np.outer(largest > LARGE, ~hides)
        self.costs = np.outer(  # in small cases
            [1 + call.elements / ELEMENTS for call in self.calls],
            [1.8 if kind.grad else 1 for kind in self.kinds],
        )
        is_idle = [[("axis along", "1") in each] for each in self.of_calls]
        self.appeal = self.costs**-0.45 * np.where(is_idle, 0.5, 1)
        self._rows = self.worth.rows(self.of_calls), self.worth.rows(self.of_kinds)
        self.update()

    @property
    def budget(self) -> float:
        has_gradient = any(kind.grad for kind in self.kinds)
        simplicity = self.is_elementwise + (not has_gradient) / 2
        return float((LEAST + SHARE * self.worth.weight) * SIMPLE**simplicity)

    def update(self) -> None:
        self.gains = self.worth.gains(*self._rows, self.live, self.clear)

    def best(self, is_large: bool) -> tuple[int, int]:
        """One that has not been tried."""
        wanted = self.large / np.sqrt(self.costs) if is_large else self.costs <= DEAREST
        row, column = divmod(int((self.gains * self.appeal * wanted).argmax()), len(self.kinds))
        self.appeal[row, column] = 0
        return row, column

    def take(self, row: int, case: Case) -> None:
        self.appeal[row] *= 0.5
        self.seen |= (own := self._traits(self.calls[row], case))
        self.worth.lessen([own], AGAIN)
        self.update()

    def pass_over(self, row: int, column: int) -> None:
        """Either the call or the data may be at fault."""
        self.appeal[row] *= 0.93
        self.appeal[:, column] *= 0.7
        own = self.of_calls[row] | self.of_kinds[column]
        self.worth.doubt({trait: 1 for trait in own if trait not in self.seen})

    def _traits(self, call: Valid, case: Case) -> Traits:
        found, kind = traits.of_call(call, self.op, self.is_elementwise), traits.data_of(case)
        if _is_live(found):
            shows_shapes = self.is_elementwise or not kind.is_mixed
            found = (found if shows_shapes else {}) | traits.of_data(kind)
        return {k: v for k, v in found.items() if k[0] != VALUES or call.largest >= SAMPLE}


def choose(op: Operator, stated: Sequence[Case], effort: float = 1) -> Iterator[Case]:
    """Cases to add to those that are `stated`. The more traits an operator has, the more."""
    table = Candidates(op, stated)
    budget = effort * table.budget
    large_ones = min(round(budget / FOR_A_LARGE), 2) * bool(table.large.any())
    chosen, blunt, misses, most_misses = 0, 0, 0, MISSES * budget
    while budget >= 1 and misses < most_misses:
        row, column = table.best(chosen < large_ones and misses < most_misses / 5)
        case = _case(table.calls[row], table.kinds[column], op)
        found = sharpness.answers(case, op) if case else []
        is_judged = bool(found) and all(map(sharpness.is_narrow, found))
        is_exempt = not table.live[row] or blunt >= BLUNT
        if case and is_judged and (is_exempt or sharpness.is_telling(found[0])):
            yield case
            table.take(row, case)
            chosen, budget = chosen + 1, budget - min(table.costs[row, column], DEAREST - 1)
        else:
            table.pass_over(row, column)
            misses, blunt = misses + 1, blunt + (is_judged and not chosen)
            if misses % 4 == 0:  # it takes longer than a miss
                table.update()


def _case(call: Valid, kind: data.Data, op: Operator) -> Case | None:
    try:
        case = from_draft(data.given(call.draft, kind, op), {op.name: op})
    except UsageError:
        return None
    return replace(case, params={k: v for k, v in case.params.items() if v != op.defaults[k]})
