"""Finding the smallest sets of causes under which the reference gives a backend's output."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from conformance.judge.compare import Arrays, fits
from conformance.judge.question import Question
from conformance.ops.operator import Cause, Invalid, Unjudged

MOST_CAUSES = 3
CauseSets = tuple[tuple[str, ...], ...]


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


def diagnose(question: Question, arrays: Arrays, among: Collection[str] | None = None) -> CauseSets:
    """Every smallest set that reproduces all of `arrays`; sets from `among` may be of any size."""
    causes = [cause for cause in applicable(question) if among is None or cause.name in among]
    for size in range(1, (MOST_CAUSES if among is None else len(causes)) + 1):
        found = [each for each in _sets(causes, size) if _reproduces(question, each, arrays)]
        if found:
            return tuple(tuple(cause.name for cause in each) for each in found)
    return ()


def _sets(causes: Sequence[Cause], size: int) -> Iterator[tuple[Cause, ...]]:
    for chosen in itertools.combinations(causes, size):
        if len({cause.group or cause.name for cause in chosen}) == size:
            yield chosen


def _reproduces(question: Question, causes: Iterable[Cause], arrays: Arrays) -> bool:
    switches = [[(cause.name, variant) for variant in cause.variants] for cause in causes]
    for switched in itertools.product(*switches):
        try:
            if fits(question.allowed(dict(switched)), arrays):
                return True
        except (Invalid, Unjudged):
            continue
    return False
