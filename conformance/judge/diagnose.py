"""Finding the smallest sets of causes under which the reference gives a backend's output."""

import itertools
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.arrays import Array
from conformance.judge.compare import Arrays, fits
from conformance.judge.declared import Shape, admits
from conformance.judge.question import Answers, Question
from conformance.numerics.array import TILE, boxes
from conformance.numerics.rounding import wider
from conformance.ops.allowed import Allowed, Interval
from conformance.ops.operator import Cause, Invalid, Unjudged
from conformance.ops.tiles import Width, divisible, form, part_of, parts, whole

MOST_CAUSES = 4
BEAM = 3
FEW, MANY = 8, 2000  # elements
MEASURED = 2**16  # of a larger output, only so many elements say how near a cause comes
KEPT = 2**14  # up to this, what a cause gives is kept in case its distance is needed
CauseSets = tuple[tuple[str, ...], ...]
Chosen = tuple[int, ...]  # places in the list of causes, in order
Distance = tuple[float, float]  # of the shapes, then of the values
FITS: Distance = (-1, -1)

# Work is counted, not timed, so that a search ends at the same place on any machine.
TRIAL = 2**16  # for one variant of one set of causes, however small the call
WHOLE, TABLED = 4, 400  # more for each element of untiled work, and each index of a tabled axis
WORK = 2000 * TRIAL  # for the combinations of one failure in a run


class Budget:
    """For sets of several causes. Each single cause is tried whatever it costs."""

    def __init__(self, question: Question, arrays: Arrays, work: float = math.inf) -> None:
        self._trials = work / _cost(question, arrays)
        self.ran_out = False

    def covers(self, trials: int) -> bool:
        self.ran_out |= trials > self._trials
        return trials <= self._trials

    def pays_for(self, sets: Iterable[Sequence[Cause]]) -> bool:
        """For all or for none, since the sets of one size are rivals."""
        trials = sum(math.prod(len(c.variants) for c in each) for each in sets if len(each) > 1)
        if covered := self.covers(trials):
            self._trials -= trials
        return covered


def _cost(question: Question, arrays: Arrays) -> int:
    shapes = [each.shape for each in (*question.arrays.values(), *arrays.values())]
    elements = max(map(math.prod, shapes), default=0)
    if not question.op.tabled:
        return TRIAL + WHOLE * elements
    longest = max((length for shape in shapes if all(shape) for length in shape), default=0)
    return TRIAL + min(elements, TILE) + TABLED * longest  # a wrong cause ends at its first tile


def is_large(question: Question, arrays: Arrays) -> bool:
    return _cost(question, arrays) > 4 * TRIAL


def applicable(
    question: Question, rare: bool = False, among: Collection[str] | None = None
) -> list[Cause]:
    call = replace(question.call, inputs=question.arrays) if question.douts else question.call

    def applies(cause: Cause) -> bool:
        if (question.cramped and not cause.tiles) or cause.rare > rare:
            return False
        try:
            return cause.only in (None, question.direction) and bool(cause.applies(call))
        except (Invalid, Unjudged):
            return False

    with np.errstate(all="ignore"):
        return [c for c in question.op.causes if (among is None or c.name in among) and applies(c)]


def diagnose(
    question: Question, answers: Answers, arrays: Arrays, budget: Budget | None = None
) -> CauseSets:
    """The smallest sets of causes that reproduce all of `arrays`, as far as is quick to find."""
    rare = [cause.name for cause in question.op.causes if cause.rare]
    found = _usual(question, answers, arrays, budget or Budget(question, arrays))
    return found or exhaust(question, arrays, rare, most=1)


def confirm(question: Question, arrays: Arrays, sets: CauseSets) -> CauseSets:
    """Those of another failure's sets that reproduce this one, less the causes it does not need."""
    causes = applicable(question, True, {name for each in sets for name in each})
    tried = dict.fromkeys(tuple(c.name for c in causes if c.name in each) for each in sets)
    found = [
        least
        for each in tried
        if each and reproduces(question, each, arrays)
        for least in (len(each) > 1 and exhaust(question, arrays, each, len(each) - 1)) or [each]
    ]
    return tuple(dict.fromkeys(each for each in found if len(each) == min(map(len, found))))


def _usual(question: Question, answers: Answers, arrays: Arrays, budget: Budget) -> CauseSets:
    found = _descend(question, arrays, {(): _distance(answers, arrays)}, budget)
    if not found and (shape := _wrong_shape(question, answers, arrays)) is not None:
        # A size from the wrong source is no nearer for one source more, so start from the shape.
        names = [cause.name for cause in applicable(question)]
        seeds = [tuple(map(names.index, each)) for each in give_shape(question, shape)]
        found = _from_seeds(question, arrays, seeds, budget)
    if found and len(found[0]) > 2:  # the way down may have taken a cause that is not needed
        found = exhaust(question, arrays, found[0], len(found[0]) - 1) or found
    if found and len(found[0]) != 2:
        return found
    # The descent can miss pairs: among copies, or a handful of elements, being nearer says little.
    # Causes with variants are about precision, where it says a lot, and are slow to try.
    plain = [cause.name for cause in applicable(question) if len(cause.variants) == 1]
    blind = all(
        size <= FEW or (size <= MANY and not isinstance(whole(each), Interval))
        for each in answers.values()
        for size in [math.prod(form(each)[0])]
    )
    if set(found[0]) <= set(plain) if found else blind:
        more = exhaust(question, arrays, plain, 2, budget)
        return (*more, *(each for each in found if each not in more))
    return found


def _wrong_shape(question: Question, answers: Answers, arrays: Arrays) -> Shape | None:
    name = next(iter(answers))
    wrong = question.dout is None and arrays[name].shape != form(answers[name])[0]
    return arrays[name].shape if wrong else None


def _from_seeds(
    question: Question, arrays: Arrays, seeds: Sequence[Chosen], budget: Budget
) -> CauseSets:
    causes = applicable(question)
    if not budget.pays_for([causes[k] for k in seed] for seed in seeds):
        return ()
    beam = {
        seed: _attempt(question, [causes[k] for k in seed], arrays)
        for seed in seeds
        if len(seed) > 1  # the descent has tried the others
    }
    found = [tuple(causes[k].name for k in seed) for seed in beam if beam[seed] == FITS]
    return tuple(found) or _descend(question, arrays, beam, budget)


def give_shape(question: Question, shape: Shape, among: Collection[str] | None = None) -> CauseSets:
    """The smallest sets of causes, of all or of those `among`, whose first output has `shape`."""

    def gives(causes: Sequence[Cause]) -> bool:
        outputs = (next(iter(answers.values())) for answers in _variants(question, causes))
        return any(admits(shape, form(output)[0]) for output in outputs)

    causes = [cause for cause in applicable(question, among=among) if cause.shapes]
    return _smallest(causes, MOST_CAUSES, gives)


def _descend(
    question: Question, arrays: Arrays, beam: dict[Chosen, Distance], budget: Budget
) -> CauseSets:
    """Every single cause is tried. A set grows only from the few that came nearer the output."""
    causes = applicable(question)
    for _ in range(MOST_CAUSES):
        grown = {parent: list(_grown(parent, causes)) for parent in beam}
        sets = sorted({chosen for each in grown.values() for chosen in each})
        if not budget.pays_for([causes[k] for k in chosen] for chosen in sets):
            break
        misses = {chosen: _misses(question, [causes[k] for k in chosen], arrays) for chosen in sets}
        if found := [chosen for chosen in sets if misses[chosen] is None]:
            return tuple(tuple(causes[k].name for k in chosen) for chosen in found)
        if not sets or not budget.covers(len(causes) - 1):  # so the distances would be of no use
            break
        tried = {chosen: _nearest(misses.pop(chosen) or (), arrays) for chosen in sets}
        nearer = {
            chosen: tried[chosen]
            for parent, before in beam.items()
            for chosen in grown[parent]
            if tried[chosen] < before
        }
        beam = dict(sorted(nearer.items(), key=lambda item: item[1])[:BEAM])
    return ()


def exhaust(
    question: Question,
    arrays: Arrays,
    among: Collection[str] | None = None,
    most: int = MOST_CAUSES,
    budget: Budget | None = None,
) -> CauseSets:
    """Try every set of up to `most` causes, of all or of those `among`, smallest sets first."""
    causes = applicable(question, among is not None, among)
    return _smallest(causes, most, lambda each: _misses(question, each, arrays) is None, budget)


def reproduces(question: Question, names: Collection[str], arrays: Arrays) -> bool:
    causes = [cause for cause in question.op.causes if cause.name in names]
    return _misses(question, causes, arrays) is None


def admitting_algorithms(question: Question, arrays: Arrays) -> list[str]:
    """Those under which the arrays would pass, by an interval that still says something."""

    def admits_arrays(name: str) -> bool:
        answers = question.by_algorithms((name,)).allowed()
        return fits(answers, arrays) and not any(map(_says_nothing, answers.values()))

    if question.cramped or question.tolerance:
        return []
    return list(filter(admits_arrays, question.op.algorithms(question.call)))


def _smallest(
    causes: Sequence[Cause],
    most: int,
    holds: Callable[[Sequence[Cause]], bool],
    budget: Budget | None = None,
) -> CauseSets:
    sets: set[Chosen] = {()}
    for _ in range(most):
        sets = {chosen for parent in sets for chosen in _grown(parent, causes)}
        listed = [[causes[k] for k in chosen] for chosen in sorted(sets)]
        if budget and not budget.pays_for(listed):
            break
        if found := list(filter(holds, listed)):
            return tuple(tuple(cause.name for cause in each) for each in found)
    return ()


def _grown(parent: Chosen, causes: Sequence[Cause]) -> Iterator[Chosen]:
    taken = {causes[k].group or causes[k].name for k in parent}
    for k, cause in enumerate(causes):
        if (cause.group or cause.name) not in taken:
            yield tuple(sorted((*parent, k)))


def _variants(question: Question, causes: Sequence[Cause]) -> Iterator[Answers]:
    switches = [[(cause.name, variant) for variant in cause.variants] for cause in causes]
    for switched in itertools.product(*switches):
        try:
            yield question.allowed(dict(switched))
        except (Invalid, Unjudged, MemoryError):
            continue


def _misses(
    question: Question, causes: Sequence[Cause], arrays: Arrays
) -> Iterable[Answers] | None:
    """None when some choice of variants reproduces the whole output; else what each gives."""
    kept = []
    blurs = any(cause.blurs for cause in causes)
    for answers in _variants(question, causes):
        if fits(answers, arrays) and not (blurs and _fits_anything(answers, arrays)):
            return None
        kept += [answers] * (question.elements <= KEPT)
    return kept or _variants(question, causes)


def _fits_anything(answers: Answers, arrays: Arrays) -> bool:
    """NaN and infinity are foretold even by a wide interval, so only the numbers count."""
    return any(_says_nothing(answers[name], np.isfinite(each)) for name, each in arrays.items())


def _says_nothing(allowed: Allowed, among: Array | None = None) -> bool:
    width = Width()
    for box, part in parts(allowed):
        width.note(part, True if among is None else among[box])
    return width.says_nothing


def _nearest(misses: Iterable[Answers], arrays: Arrays) -> Distance:
    return min((_distance(each, arrays) for each in misses), default=(math.inf, math.inf))


def _attempt(question: Question, causes: Sequence[Cause], arrays: Arrays) -> Distance:
    misses = _misses(question, causes, arrays)
    return FITS if misses is None else _nearest(misses, arrays)


def _distance(answers: Answers, arrays: Arrays) -> Distance:
    shapes = values = 0.0
    for name, got in arrays.items():
        allowed = answers[name]
        if got.shape != (shape := form(allowed)[0]):
            pairs = itertools.zip_longest(got.shape, shape, fillvalue=0)
            shapes += 1 + sum(abs(m - n) for m, n in pairs)
            continue
        if got.size > 4 * MEASURED and divisible(allowed):
            box = next(boxes(shape, MEASURED))
            got, allowed = got[box], part_of(allowed, box)
        right = allowed.value
        with np.errstate(all="ignore"):
            wide = wider(got.dtype)
            # The root keeps a few large errors from outweighing many elements that come right.
            errors = np.sqrt(np.abs(got.real.astype(wide) - right.real.astype(wide)))
        values += float(errors[np.isfinite(errors)].sum())
    return shapes, values
