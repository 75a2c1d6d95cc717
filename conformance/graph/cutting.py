"""Cutting a graph down to the fewest nodes that still fail."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache

from conformance.graph.structure import Node

Nodes = tuple[Node, ...]
MOST_TRIED_SINGLY = 64


def cut_down(nodes: Sequence[Node], fails: Callable[[Nodes], bool]) -> Nodes:
    """`nodes` fail. So does the result, and it needs each of its nodes, unless it is large."""
    fails, order = cache(fails), {node: place for place, node in enumerate(nodes)}

    def fewest(ranked: Sequence[Node], low: int, high: int) -> Nodes:
        def first(count: int) -> Nodes:
            return tuple(sorted(ranked[:count], key=order.__getitem__))

        return first(bisect_left(range(high), True, low, key=lambda count: fails(first(count))))

    # The shortest start that fails ends in a node of the fault. The others mostly lie near that.
    near, count = _nearest_first(fewest(nodes, 1, len(nodes))), 1
    while count < len(near) and not fails(tuple(sorted(near[:count], key=order.__getitem__))):
        count *= 2
    kept = fewest(near, count // 2 + 1, min(count, len(near)))
    for node in reversed(near[: len(kept)]) if len(kept) <= MOST_TRIED_SINGLY else ():
        if (fewer := tuple(each for each in kept if each is not node)) and fails(fewer):
            kept = fewer
    return kept


def _nearest_first(nodes: Nodes) -> list[Node]:
    """From the last, along the tensors that they share."""
    touching: dict[str, list[Node]] = {}
    for node in nodes:
        for name in (*node.inputs, *node.outputs):
            touching.setdefault(name, []).append(node)
    found, seen = [nodes[-1]], {nodes[-1]}
    for node in found:
        for name in (*node.inputs, *node.outputs):
            new = [each for each in touching.pop(name, ()) if each not in seen]
            found += new
            seen.update(new)
    return [*found, *(node for node in reversed(nodes) if node not in seen)]
