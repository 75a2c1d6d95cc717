"""Finding the smallest sets of causes under which the reference gives a backend's output."""

import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.judge.compare import Arrays, fits
from conformance.judge.question import Answers, Question
from conformance.ops.allowed import Interval, wider
from conformance.ops.operator import Cause, Invalid, Unjudged

MOST_CAUSES = 4
BEAM = 3
FEW, MANY = 8, 2000  # elements
CauseSets = tuple[tuple[str, ...], ...]
Chosen = tuple[int, ...]  # places in the list of causes, in order
Distance = tuple[float, float]  # of the shapes, then of the values
FITS: Distance = (-1, -1)


def applicable(question: Question) -> list[Cause]:
    call = question.call
    if question.dout is not None:
        call = replace(call, inputs={**call.inputs, "dout": question.dout})

    def applies(cause: Cause) -> bool:
        try:
            return cause.only in (None, question.direction) and bool(cause.applies(call))
        except (Invalid, Unjudged):
            return False

    return list(filter(applies, question.op.causes))


def diagnose(question: Question, answers: Answers, arrays: Arrays) -> CauseSets:
    """The smallest sets of causes that reproduce all of `arrays`, as far as is quick to find."""
    found = _descend(question, answers, arrays)
    if found and len(found[0]) != 2:
        return found
    # The descent can miss pairs: among copies, or a handful of elements, being nearer says little.
    # Causes with variants are about precision, where it says a lot, and are slow to try.
    plain = [cause.name for cause in applicable(question) if len(cause.variants) == 1]
    blind = all(
        each.value.size <= (FEW if isinstance(each, Interval) else MANY)
        for each in answers.values()
    )
    if set(found[0]) <= set(plain) if found else blind:
        more = exhaust(question, arrays, plain, most=2)
        return (*more, *(each for each in found if each not in more))
    return found


def _descend(question: Question, answers: Answers, arrays: Arrays) -> CauseSets:
    """Every single cause is tried. A set grows only from the few that came nearer the output."""
    causes = applicable(question)
    beam: dict[Chosen, Distance] = {(): _distance(answers, arrays)}
    for _ in range(MOST_CAUSES):
        tried: dict[Chosen, Distance] = {}
        nearer: dict[Chosen, Distance] = {}
        for parent, before in beam.items():
            for chosen in _grown(parent, causes):
                if chosen not in tried:
                    tried[chosen] = _attempt(question, [causes[k] for k in chosen], arrays)
                if tried[chosen] < before:
                    nearer[chosen] = tried[chosen]
        if found := sorted(chosen for chosen in tried if tried[chosen] == FITS):
            return tuple(tuple(causes[k].name for k in chosen) for chosen in found)
        beam = dict(sorted(nearer.items(), key=lambda item: item[1])[:BEAM])
    return ()


def exhaust(
    question: Question,
    arrays: Arrays,
    among: Collection[str] | None = None,
    most: int = MOST_CAUSES,
) -> CauseSets:
    """Try every set of up to `most` causes, of all or of those `among`, smallest sets first."""
    causes = [cause for cause in applicable(question) if among is None or cause.name in among]
    sets: set[Chosen] = {()}
    for _ in range(most):
        sets = {chosen for parent in sets for chosen in _grown(parent, causes)}
        listed = ([causes[k] for k in chosen] for chosen in sorted(sets))
        if found := [each for each in listed if _attempt(question, each, arrays) == FITS]:
            return tuple(tuple(cause.name for cause in each) for each in found)
    return ()


def _grown(parent: Chosen, causes: Sequence[Cause]) -> Iterator[Chosen]:
    taken = {causes[k].group or causes[k].name for k in parent}
    for k, cause in enumerate(causes):
        if (cause.group or cause.name) not in taken:
            yield tuple(sorted((*parent, k)))


def _attempt(question: Question, causes: Sequence[Cause], arrays: Arrays) -> Distance:
    """FITS when some choice of variants reproduces the whole output; else how near one comes."""
    switches = [[(cause.name, variant) for variant in cause.variants] for cause in causes]
    nearest = (math.inf, math.inf)
    for switched in itertools.product(*switches):
        try:
            answers = question.allowed(dict(switched))
        except (Invalid, Unjudged, MemoryError):
            continue
        if fits(answers, arrays):
            return FITS
        nearest = min(nearest, _distance(answers, arrays))
    return nearest


def _distance(answers: Answers, arrays: Arrays) -> Distance:
    shapes = values = 0.0
    for name, got in arrays.items():
        right = answers[name].value
        if got.shape != right.shape:
            pairs = itertools.zip_longest(got.shape, right.shape, fillvalue=0)
            shapes += 1 + sum(abs(m - n) for m, n in pairs)
            continue
        with np.errstate(all="ignore"):
            wide = wider(got.dtype)
            # The root keeps a few large errors from outweighing many elements that come right.
            errors = np.sqrt(np.abs(got.real.astype(wide) - right.real.astype(wide)))
        values += float(errors[np.isfinite(errors)].sum())
    return shapes, values
