"""The causes of faulty nodes: each one's, or a precision that is lowered throughout."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from conformance.graph.nodes import Doubt
from conformance.graph.structure import Graph
from conformance.graph.target import Fault
from conformance.judge.checks import Finding
from conformance.judge.diagnose import CauseSets, diagnose, exhaust, reproduces
from conformance.ops.storage import CUTS

DIAGNOSED = 3  # nodes of one operator; on the others, only the causes of those are tried
FEWEST_THROUGHOUT = 3


def with_causes(faults: Sequence[Fault]) -> list[Fault]:
    found: dict[str, list[CauseSets]] = {}
    named = {}
    for fault in sorted(faults, key=lambda each: sum(a.size for a in each.runs[0].values())):
        finding, failure = fault.finding, fault.failure
        if finding and finding.arrays and finding.answers:
            earlier = found.setdefault(finding.question.op.name, [])
            sets = _shared(finding, earlier)
            if not sets and len(earlier) < DIAGNOSED:
                earlier.append(sets := diagnose(finding.question, finding.answers, finding.arrays))
            elif not sets:
                remark = "cause", "not sought, but for those of the first nodes of this operator"
                failure = replace(failure, remarks=(*failure.remarks, remark))
            failure = replace(failure, causes=next(iter(sets), ()), other_causes=sets[1:])
        named[id(fault)] = replace(fault, failure=failure)
    return [named[id(fault)] for fault in faults]


def _shared(finding: Finding, earlier: Sequence[CauseSets]) -> CauseSets:
    tried = dict.fromkeys(each for sets in earlier for each in sets)
    return tuple(each for each in tried if reproduces(finding.question, each, finding.arrays or {}))


def throughout(graph: Graph, doubts: Sequence[Doubt]) -> Fault | None:
    """Where a lower precision reproduces a node, and most of its kind are as far off."""
    of_kind = Counter(node.kind for node in graph.nodes)
    by_kind: dict[str, list[Doubt]] = {}
    for doubt in sorted(doubts, key=lambda each: each.size):
        by_kind.setdefault(doubt.node.kind, []).append(doubt)
    if len(doubts) < FEWEST_THROUGHOUT:
        return None
    for kind, own in sorted(by_kind.items(), key=lambda item: -len(item[1])):
        if len(own) < 2 or 2 * len(own) <= of_kind[kind]:
            continue
        for doubt in [each for each in own if each.failure][:DIAGNOSED]:
            if fault := _lowered(doubt, doubts):
                return fault
    return None


def _lowered(example: Doubt, doubts: Sequence[Doubt]) -> Fault | None:
    finding, failure = example.finding, example.failure
    if not (finding and finding.arrays and failure):
        return None
    types = {each.name: each.precision for each in example.step.op.causes if each.precision}
    if not (sets := exhaust(finding.question, finding.arrays, types, most=1)):
        return None
    precision = types[sets[0][0]]
    most = 2.0 ** (24 - CUTS[precision].digits)
    nodes = [each.node for each in doubts if each.times <= most]
    if len(nodes) < FEWEST_THROUGHOUT:
        return None
    said = (
        f"the runtime computes in {precision} throughout: that reproduces {example.node.name}, "
        f"and {len(nodes) - 1} more nodes are off by no more than it explains"
    )
    failure = replace(failure, causes=sets[0], other_causes=sets[1:], remarks=(("lowered", said),))
    return Fault(nodes, failure, [example.inputs], finding, example.step, example.node)
