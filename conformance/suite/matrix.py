"""The points of a case's matrix."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from conformance.errors import suggest
from conformance.suite import fields
from conformance.suite.ids import spell
from conformance.yamlfile import Map

MAX_POINTS = 1_000_000
STRUCTURE = ("name", "matrix", "together", "cover", "exclude")
Choice = tuple[int, ...]  # one index for each axis


def points(case: Map) -> Iterator[Map]:
    """For each point, the keys that it sets. Without a matrix there is one, and it sets none."""
    axes = _axes(case)
    sizes = [len(axis) for axis in axes]
    if math.prod(sizes) > MAX_POINTS:
        raise case.error("matrix", f"the matrix has over {MAX_POINTS} points; split the case")
    excluded = _exclusions(case, axes)

    def point(choice: Choice) -> Map:
        merged = Map(case.path, case.line)
        for axis, index in zip(axes, choice, strict=True):
            merged.take(axis[index])
        return merged

    def wanted(choice: Choice) -> bool:
        return not any(rule(point(choice)) for rule in excluded)

    choices = list(filter(wanted, itertools.product(*map(range, sizes))))
    if not choices:
        raise case.error("exclude", "exclude leaves no point of the matrix")
    if fields.word(case, "cover", ("all", "pairs")) == "pairs" and len(axes) > 2:
        choices = pairwise(choices)
    return map(point, choices)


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
