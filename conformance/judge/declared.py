"""The shape that a graph declares for its output, which later layers are built on."""

import itertools
from collections.abc import Sequence

from conformance.judge.diagnose import CauseSets, applicable
from conformance.judge.question import Question
from conformance.ops.operator import Cause, Invalid, Unjudged

KIND = "declared-shape"
MOST_CAUSES = 3
Shape = tuple[int, ...]  # with -1 for a length that is left open


def admits(declared: Shape, shape: Shape) -> bool:
    return len(declared) == len(shape) and all(
        n in (-1, m) for n, m in zip(declared, shape, strict=True)
    )


def diagnose(question: Question, declared: Shape, among: Sequence[str] | None = None) -> CauseSets:
    """The smallest sets of causes, of all or of those `among`, that give this shape."""
    causes = [each for each in applicable(question) if among is None or each.name in among]
    # Only a cause that can change a shape matters, and none of those has many variants.
    causes = [each for each in causes if each.shapes]
    for count in range(1, MOST_CAUSES + 1):
        sets = itertools.combinations(causes, count)
        if found := [each for each in sets if _gives(question, each, declared)]:
            return tuple(tuple(cause.name for cause in each) for each in found)
    return ()


def _gives(question: Question, causes: Sequence[Cause], declared: Shape) -> bool:
    if len({cause.group or cause.name for cause in causes}) < len(causes):
        return False
    for switched in itertools.product(*([(c.name, v) for v in c.variants] for c in causes)):
        try:
            if admits(declared, next(iter(question.allowed(dict(switched)).values())).value.shape):
                return True
        except (Invalid, Unjudged, MemoryError):
            continue
    return False
