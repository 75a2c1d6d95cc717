"""Judging a graph that no file states, and cutting it down to the nodes of one fault."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from conformance.arrays import name_of
from conformance.graph.structure import Graph, Tensors
from conformance.ops.operator import Draft
from conformance.ops.registry import Operators
from conformance.report.groups import symptom
from conformance.runner.backend_session import BackendSession
from conformance.runner.graph_result import of_pattern
from conformance.runner.graphs import prepared_graph
from conformance.suite.cases import from_draft
from conformance.suite.drafts import to_draft
from conformance.values import Case, Failure, Result


@dataclass(frozen=True)
class ProbedGraph:
    """A Result, with the graph and the reference's tensors."""

    case: Case
    graph: Graph
    values: Tensors
    result: Result


def try_graph(
    draft: Draft, operators: Operators, session: BackendSession, name: str
) -> ProbedGraph:
    """A fault of a pattern that a ledger knows counts as fitting that entry, but unmeasured."""
    case = from_draft(draft, operators, name)
    with prepared_graph(case, operators) as prepared:
        judged = prepared.judge(session)
    result = judged.result

    def fitted(failure: Failure) -> Failure:
        features = {**result.features, "pattern": "+".join(failure.operators)}
        known = () if failure.entries else of_pattern(failure, features, session)
        return replace(failure, unmeasured=failure.unmeasured or tuple(e.source for e in known))

    result = replace(result, failures=tuple(map(fitted, result.failures)))
    return ProbedGraph(case, prepared.graph, judged.reference.values, result)


def cut_out(
    start: ProbedGraph, failure: Failure, operators: Operators, session: BackendSession
) -> tuple[ProbedGraph, Failure]:
    """The fault's nodes as a case of their own, if they fail alike there."""
    for draft in _parts(start, failure):
        probed = try_graph(draft, operators, session, start.case.id.partition("/")[2])
        for each in probed.result.failures:
            if not each.entries and symptom(probed.result, each) == symptom(start.result, failure):
                return probed, each
    return start, failure


def _parts(start: ProbedGraph, failure: Failure) -> Iterator[Draft]:
    """What other nodes computed becomes an input: seeded, or else with the very values."""
    nodes = [node for node in start.graph.nodes if node.name in failure.nodes]
    if not 0 < len(nodes) < len(start.graph.nodes):
        return
    whole, part = to_draft(start.case), start.graph.part(nodes, [start.values])
    kept = [node for node in whole["nodes"] if node["name"] in failure.nodes]
    for literal in (False, True):
        inputs = {}
        for name in part.inputs:
            array = start.values[name]
            stated = {"shape": list(array.shape), "dtype": name_of(array.dtype)}
            stated |= {"values": array.ravel().tolist()}
            inputs[name] = whole["inputs"].get(name, stated if literal else list(array.shape))
        yield whole | {"inputs": inputs, "nodes": kept, "outputs": list(part.outputs)}
