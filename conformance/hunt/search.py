"""Random cases until the time is up, keeping one smallest example of each new failure."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from conformance.hunt.probe import Verdict, try_draft
from conformance.hunt.shrink import shrink
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.report.groups import Group, group_failures
from conformance.runner.bench import Bench
from conformance.runner.binding import function_name
from conformance.values import Failure, Result

# Once something is found, the last part of the time goes to shrinking it.
SHARE_FOR_SHRINKING = 0.25


@dataclass(frozen=True)
class Find:
    group: Group
    verdict: Verdict  # of the smallest example
    failure: Failure


@dataclass(frozen=True)
class Haul:
    verdicts: Counter[str]
    results: list[Result]
    finds: list[Find]


def searchable(operators: Sequence[Operator], bench: Bench) -> list[Operator]:
    offered = bench.client.signatures
    return [op for op in operators if op.generate and function_name(op, False) in offered]


def search(
    chosen: Sequence[Operator],
    operators: Operators,
    bench: Bench,
    seconds: float,
    count: int | None,
    seed: int,
    progress: Callable[[Counter[str]], None] = lambda verdicts: None,
) -> Haul:
    """The n-th case depends on the seed and the operators alone, never on the clock."""
    start = time.monotonic()
    rng = random.Random(seed)
    # An operator with more rules and parameters has more corners to look into.
    weights = [(len(op.rules) + len(op.params) + 1) ** 3 for op in chosen]
    verdicts: Counter[str] = Counter()
    results: list[Result] = []
    failing: dict[str, Verdict] = {}
    while len(results) != count:
        if time.monotonic() - start > seconds * (1 - SHARE_FOR_SHRINKING * bool(failing)):
            break
        (op,) = rng.choices(chosen, weights)
        assert op.generate
        draft = {"op": op.name, **op.generate(rng)}
        verdict = try_draft(draft, operators, bench, f"found-{seed}-{len(results)}")
        if verdict:
            results.append(verdict.result)
            verdicts[verdict.result.verdict] += 1
            if verdict.result.verdict == "fail":
                failing[verdict.result.case] = verdict
            progress(verdicts)

    finds: list[Find] = []
    groups = group_failures(results)
    for group in groups:
        result, failure = group.example
        failure = replace(failure, causes=group.causes)
        share = (start + seconds - time.monotonic()) / (len(groups) - len(finds))
        finds.append(Find(group, *shrink(failing[result.case], failure, operators, bench, share)))
    return Haul(verdicts, results, finds)
