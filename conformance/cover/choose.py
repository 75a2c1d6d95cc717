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

ROUNDS = 5
DATA = 600  # kinds of data to choose from
LEAST, SHARE = 13, 0.33  # the budget in small cases, and more for each unit of the traits' weight
SIMPLE = 0.62  # of that for an elementwise operator, and its root for one without a gradient
SAMPLE = 250  # elements that a fill needs to show what it has
ALONE = 12  # the worth of a trait by itself, against that of a pair
AGAIN = 0.15  # what is left of a pair's worth once a case has it: a third trait may yet matter
STATED = 0.25  # the same for the cases that there are, which may be blunt
ELEMENTS = 8000  # that cost as much as one small case
LARGE = 2**16  # elements. One case in so much of the budget has more, whatever it costs:
FOR_A_LARGE = 38
MISSES = 7  # for each unit of the budget
DOUBT = 0.1  # what a trait loses with each blunt case, while no chosen case has it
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


def _traits(call: Valid, case: Case, op: Operator, is_elementwise: bool) -> Traits:
    found, kind = traits.of_call(call, op, is_elementwise), traits.data_of(case)
    if _is_live(found):
        found = (found if is_elementwise or not kind.is_mixed else {}) | traits.of_data(kind)
    return {k: v for k, v in found.items() if k[0] != VALUES or call.largest >= SAMPLE}


def _cost(elements: Array | int, has_gradient: Array | bool) -> Array:
    """In small cases."""
    return np.asarray((1 + elements / ELEMENTS) * (1 + 0.8 * has_gradient))


def choose(op: Operator, stated: Sequence[Case], effort: float = 1) -> Iterator[Case]:
    """Cases to add to those that are `stated`. The more traits an operator has, the more."""
    pool = list(calls(op, stated, ROUNDS))
    if not pool:
        raise UsageError(f"the generator of {op.name} gives no valid call")
    rng = random.Random(op.name)
    dtypes = sorted({call.case.dtype for call in pool})
    dtypes += [each for each in dtypes for _ in range(int(traits.TYPES.get(each, 0)))]
    kinds = [data.drawn(op, dtypes, rng) for _ in range(DATA)]
    alone = _is_elementwise(op, pool)
    of_calls = [traits.of_call(call, op, alone) for call in pool]
    of_kinds = list(map(traits.of_data, kinds))
    worth = Worth([*of_calls, *of_kinds])
    budget = effort * (LEAST + SHARE * worth.weight)
    budget *= SIMPLE ** (alone + (not any(kind.grad for kind in kinds)) / 2)
    old = (valid(case, op, {}) for case in stated if not case.expect.error)
    worth.lessen([_traits(call, call.case, op, alone) for call in old if call], STATED)

    samples = np.array([min(call.largest / SAMPLE, 1) ** 0.3 for call in pool], np.float32)
    live = samples * np.array([*map(_is_live, of_calls)])
    clear = np.array([0.2 if kind.is_mixed and not alone else 1 for kind in kinds], np.float32)
    rows = worth.rows(of_calls), worth.rows(of_kinds), live, clear
    elements = np.array([call.elements for call in pool])[:, None]
    costs = _cost(elements, np.array([bool(kind.grad) for kind in kinds]))
    is_idle = np.array([("axis along", "1") in each for each in of_calls])[:, None]
    appeal, gains = costs**-0.45 * np.where(is_idle, 0.5, 1), worth.gains(*rows)
    large = np.array([call.largest for call in pool])[:, None] > LARGE
    chosen, blunt, misses = 0, 0, MISSES * budget
    large_ones = round(budget / FOR_A_LARGE) * large.any()
    seen: Traits = {}
    large_until = misses * 0.8
    while budget >= 1 and misses > 0:
        if chosen < min(large_ones, 2) and misses > large_until:
            scores = gains * appeal * large * (clear == 1) / np.sqrt(costs)
        else:
            scores = gains * appeal * (costs <= 7)
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        call, appeal[row, column] = pool[row], 0
        case = _case(call, kinds[column], op)
        found = sharpness.answers(case, op) if case else []
        is_judged = bool(found) and all(map(sharpness.is_narrow, found))
        is_exempt = not rows[2][row] or blunt >= BLUNT
        if case and is_judged and (is_exempt or sharpness.is_telling(found[0])):
            yield case
            appeal[row] *= 0.5
            chosen, budget = chosen + 1, budget - min(float(costs[row, column]), 6)
            seen |= (own := _traits(call, case, op, alone))
            worth.lessen([own], AGAIN)
            gains = worth.gains(*rows)
        else:  # either may be at fault
            appeal[row] *= 0.93
            appeal[:, column] *= 0.7
            misses, blunt = misses - 1, blunt + (is_judged and not chosen)
            worth.doubt({k: 1 for k in of_calls[row] | of_kinds[column] if k not in seen})
            gains = gains if int(misses) % 4 else worth.gains(*rows)


def _case(call: Valid, kind: data.Data, op: Operator) -> Case | None:
    try:
        case = from_draft(data.given(call.draft, kind, op), {op.name: op})
    except UsageError:
        return None
    return replace(case, params={k: v for k, v in case.params.items() if v != op.defaults[k]})
