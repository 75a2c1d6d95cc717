"""How much of the outputs' error a fault accounts for."""

import math
from collections.abc import Sequence

from conformance.graph.deployed import Deployment, Trial
from conformance.graph.distance import relative_error
from conformance.graph.reference import Misfit, Reference
from conformance.graph.structure import Node, Tensors


def share_of(
    nodes: Sequence[Node], deployment: Deployment, reference: Reference, trial: Trial
) -> float | None:
    """The part of the squared error that goes when the reference computes these nodes.

    The backend runs what comes before them, and then what comes after. None if it cannot.
    """
    graph, target = deployment.evaluation.graph, deployment.target
    later = graph.after(nodes)
    waiting = {*nodes, *later}
    tensors = reference.values.new_child()

    def run(some: Sequence[Node]) -> bool:
        outcome = target.run(graph.part(some, [tensors]), [tensors])
        tensors.update(outcome.value[0] if outcome.status == "returned" else {})
        return outcome.status == "returned"

    if (earlier := [node for node in graph.nodes if node not in waiting]) and not run(earlier):
        return None
    try:
        mended = deployment.evaluation.run(nodes, tensors).values
    except Misfit:
        return None
    tensors.update({k: mended[k] for node in nodes for k in node.outputs if k in mended})
    if later and not run(later):
        return None

    def error(got: Tensors) -> float:
        pairs = trial.rounding.items()
        return sum(relative_error(got[k], reference.values[k], each) ** 2 for k, each in pairs)

    before, after = error(trial.outcome.value[0]), error(tensors)
    if not math.isfinite(after):
        return None
    return round(max(1 - after / before, 0.0), 3) if before else None
