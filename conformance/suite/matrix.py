"""The points of a case's matrix."""

import itertools
import math
from array import array
from collections.abc import Callable, Sequence

from conformance.errors import suggest
from conformance.suite import fields
from conformance.suite.ids import spell
from conformance.yamlfile import Map

MAX_POINTS = 1_000_000
STRUCTURE = ("name", "matrix", "together", "cover", "exclude")
Choice = tuple[int, ...]  # one index for each axis


class Matrix:
    """Without `matrix` or `together` there is one point, and it sets no key."""

    def __init__(self, case: Map) -> None:
        self.case, self.axes = case, _axes(case)
        sizes = [len(axis) for axis in self.axes]
        if math.prod(sizes) > MAX_POINTS:
            raise case.error("matrix", f"the matrix has over {MAX_POINTS} points; split the case")
        self._strides = [math.prod(sizes[place + 1 :]) for place in range(len(sizes))]
        self.numbers: Sequence[int] = range(math.prod(sizes))
        if excluded := _exclusions(case, self.axes):
            wanted = (n for n in self.numbers if not any(rule(self.point(n)) for rule in excluded))
            self.numbers = array("q", wanted)
        if not self.numbers:
            raise case.error("exclude", "exclude leaves no point of the matrix")
        if fields.word(case, "cover", ("all", "pairs")) == "pairs" and len(sizes) > 2:
            numbered = {self.choice(number): number for number in self.numbers}
            self.numbers = [numbered[choice] for choice in pairwise(list(numbered))]

    def choice(self, number: int) -> Choice:
        pairs = zip(self._strides, self.axes, strict=True)
        return tuple([number // stride % len(axis) for stride, axis in pairs])

    def point(self, number: int) -> Map:
        """The keys that it sets."""
        merged = Map(self.case.path, self.case.line)
        for axis, index in zip(self.axes, self.choice(number), strict=True):
            merged.take(axis[index])
        return merged

    def samples(self) -> Sequence[int]:
        """Points that between them hold every value, and that are the same point twice if any are."""
        if not isinstance(self.numbers, range):
            return self.numbers
        pairs = zip(self._strides, self.axes, strict=True)
        return sorted({0, *(k * stride for stride, axis in pairs for k in range(len(axis)))})


def _axes(case: Map) -> list[list[Map]]:
    axes = []
    matrix = fields.mapping(case, "matrix")
    for key, values in matrix.items():
        if not isinstance(values, list) or not values:
            raise matrix.error(key, f"the matrix axis {key!r} must be a list with a value in it")
        axes.append([Map(case.path).take(matrix, [key]) for _ in values])
        for single, value in zip(axes[-1], values, strict=True):
            single[key] = value
    if "together" in case:
        rows = case["together"]
        if not isinstance(rows, list) or not rows or not all(isinstance(r, Map) for r in rows):
            raise case.error("together", "together must be a list of mappings")
        for row in rows:
            for key in row.keys() & matrix.keys():
                raise row.error(key, f"{key!r} is a matrix axis too; keep one")
        axes.append(rows)
    for single in itertools.chain(*axes):
        for key in single.keys() & set(STRUCTURE):
            raise single.error(key, f"{key!r} cannot vary within a case")
    return axes


def _exclusions(case: Map, axes: list[list[Map]]) -> list[Callable[[Map], bool]]:
    rules = case.get("exclude") or []
    rules = [rules] if isinstance(rules, Map) else rules
    if not isinstance(rules, list) or not all(isinstance(rule, Map) and rule for rule in rules):
        raise case.error("exclude", "exclude must be a list of mappings of matrix keys to values")
    taken: dict[str, set[str]] = {}
    for single in itertools.chain(*axes):
        for key, value in single.items():
            taken.setdefault(key, set()).add(spell(value))

    def matcher(rule: Map) -> Callable[[Map], bool]:
        for key, value in rule.items():
            if key not in taken:
                raise rule.error(key, f"{key!r} is not in the matrix; {suggest(key, taken)}")
            if spell(value) not in taken[key]:
                raise rule.error(key, f"the matrix has no point with {key}={spell(value)}")
        return lambda point: all(key in point and point[key] == rule[key] for key in rule)

    return [matcher(rule) for rule in rules]


def pairwise(choices: Sequence[Choice]) -> list[Choice]:
    """A subset that still holds every pair of values of two axes.

    Greedy and deterministic. Case ids depend on which subset this is, so it must not change.
    """
    pairs = {choice: set(itertools.combinations(enumerate(choice), 2)) for choice in choices}
    covered: set[object] = set()
    chosen = []
    for gain in range(max(map(len, pairs.values())), 0, -1):
        for choice in list(pairs):
            pairs[choice] -= covered
            if len(pairs[choice]) >= gain:
                chosen.append(choice)
                covered |= pairs.pop(choice)
            elif not pairs[choice]:
                del pairs[choice]
    return sorted(chosen)
