"""The error along a graph, for its plot: a bounded choice of nodes, each with what it reads."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from conformance.graph.distance import ratio, short
from conformance.graph.nodes import Drift
from conformance.graph.structure import Graph, Node
from conformance.graph.verdict import Verdict

MOST_PLOTTED = 400  # a longer graph is cut into so many lengths, and each gives its worst node
MOST_NEAR = 200  # faulty nodes and their neighbours, besides those
MOST_OF_A_FAULT = 12
MOST_NEIGHBOURS = 4  # on each side of a node
MOST_OUTPUTS = 32
MOST_STARTS = 64


def trace_of(graph: Graph, verdict: Verdict, whole: bool) -> list[dict[str, Any]]:
    """In graph order. `whole`: whether the backend deploys graphs."""
    places = {node: place for place, node in enumerate(graph.nodes)}
    makers = {name: node for node in graph.nodes for name in node.outputs}
    outputs = sorted(verdict.outputs, key=lambda each: each.state != "wrong")
    measured = {
        "deployed": outputs,
        "alone": [each for fault in verdict.faults for each in fault.outputs],
    }
    figures: dict[Node, dict[str, tuple[float, float]]] = {
        node: {"exposed": (each.error, each.allowed)} for node, each in verdict.drifts.items()
    }
    kept = {*_worst(graph.nodes, verdict.drifts), *islice(_near(graph, verdict, makers), MOST_NEAR)}
    for way, own in measured.items():
        judged = (each for each in own if each.state != "open" and each.name in makers)
        for each in reversed(list(islice(judged, MOST_OUTPUTS))):
            kept.add(node := makers[each.name])
            figures.setdefault(node, {})[way] = each.error, each.allowed
    starts = {node for node, each in verdict.drifts.items() if each.starts and whole}
    kept.update(sorted(starts, key=places.__getitem__)[:MOST_STARTS])

    def entry(node: Node) -> dict[str, Any]:
        optional = {
            "reads": sorted({places[makers[name]] for name in node.inputs if name in makers}),
            "inputs": [name for name in node.inputs if name in graph.inputs],
            "outputs": [name for name in node.outputs if name in graph.outputs],
            "starts": node in starts,
            **{way: list(map(short, pair)) for way, pair in figures.get(node, {}).items()},
        }
        named = {"at": places[node], "name": node.name, "kind": node.kind}
        return named | {key: value for key, value in optional.items() if value}

    return [entry(node) for node in graph.nodes if node in kept]


def _worst(nodes: Sequence[Node], drifts: Mapping[Node, Drift]) -> Iterator[Node]:
    def times(node: Node) -> float:
        return ratio(drifts[node].error, drifts[node].allowed) if node in drifts else -1

    length = math.ceil(len(nodes) / MOST_PLOTTED) or 1
    return (max(nodes[k : k + length], key=times) for k in range(0, len(nodes), length))


def _near(graph: Graph, verdict: Verdict, makers: Mapping[str, Node]) -> Iterator[Node]:
    """Each fault's first node, and then its others and the neighbours, the worst fault first."""
    faults = sorted(verdict.faults, key=lambda each: -(each.failure.share or 0))
    groups = [each.nodes[:MOST_OF_A_FAULT] for each in faults]
    yield from (node for group in groups[: MOST_NEAR // 2] for node in group[:1])
    for group in groups:
        yield from group[1:]
        for node in group:
            yield from islice(filter(None, map(makers.get, node.inputs)), MOST_NEIGHBOURS)
            readers = chain.from_iterable(graph.readers.get(name, ()) for name in node.outputs)
            yield from islice(readers, MOST_NEIGHBOURS)
