"""Random cases until the time is up, keeping one smallest example of each unexplained failure."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from conformance.hunt.graph_probe import ProbedGraph, cut_out, try_graph
from conformance.hunt.probe import Probed, try_draft
from conformance.hunt.random_graphs import random_graph
from conformance.hunt.shrink import shrink
from conformance.judge.ratchet import Ratchet
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.report.groups import COMPARED, Group, Member, group_failures
from conformance.runner.backend_session import BackendSession
from conformance.runner.binding import function_name
from conformance.suite.cases import from_draft
from conformance.values import GRAPH, Failure, Result
from conformance.workers.deploying import GRAPH_HOOK

# Once there is a lead, the last part of the time goes to shrinking it.
SHARE_FOR_SHRINKING = 0.25
MOST_PARTS = 8
MOST_MISSES = 100
SHARE_OF_GRAPHS = 0.03  # of the cases; each takes as long as several calls


@dataclass(frozen=True)
class Find:
    group: Group
    probed: Probed | ProbedGraph  # of the smallest example
    failure: Failure


@dataclass(frozen=True)
class Unmeasured:
    """The failures that entries of one title fit, in cases unlike those that were measured."""

    title: str
    example: Find  # its group has them all
    new_types: tuple[str, ...]  # in which the measurement has no entry of that title


@dataclass(frozen=True)
class SearchResult:
    verdicts: Counter[str]
    results: list[Result]
    unexplained: list[Find]
    unmeasured: list[Unmeasured]


Example = Callable[[Group, float], Find]  # a group's smallest case, shrunk for so many seconds


def searchable(
    names: Sequence[str], operators: Operators, session: BackendSession
) -> list[Operator]:
    """Of those named, or else of all. Graphs come unasked only where something may be fused."""
    offered = session.client.signatures
    chosen = [operators[name] for name in names or operators if name in operators]
    chosen = [op for op in chosen if op.generate and function_name(op, False) in offered]
    if GRAPH not in operators and (GRAPH in names if names else GRAPH_HOOK in offered):
        chosen.append(replace(operators[GRAPH], generate=random_graph))
    return chosen


def _weights(chosen: Sequence[Operator]) -> list[float]:
    """An operator with more rules and parameters has more corners to look into."""
    weights = [(len(op.rules) + len(op.params) + 1) ** 3 for op in chosen]
    of_graphs = sum(weights) * SHARE_OF_GRAPHS / (1 - SHARE_OF_GRAPHS)
    pairs = zip(chosen, weights, strict=True)
    return [of_graphs if op.generate is random_graph else weight for op, weight in pairs]


def search(
    chosen: Sequence[Operator],
    operators: Operators,
    session: BackendSession,
    seconds: float,
    count: int | None,
    seed: int,
    progress: Callable[[Counter[str]], None] = lambda verdicts: None,
) -> SearchResult:
    """The n-th case depends on the seed and the operators alone, never on the clock."""
    start = time.monotonic()
    rng = random.Random(seed)
    weights = _weights(chosen)
    verdicts: Counter[str] = Counter()
    results: list[Result] = []
    failing: dict[str, Probed | ProbedGraph] = {}
    misses, has_lead = 0, False
    while len(results) != count:
        if time.monotonic() - start > seconds * (1 - SHARE_FOR_SHRINKING * has_lead):
            break
        (op,) = rng.choices(chosen, weights)
        assert op.generate
        draft = {"op": op.name, **op.generate(rng)}
        attempt = try_graph if op.generate is random_graph else try_draft
        probed = attempt(draft, operators, session, f"found-{seed}-{len(results)}")
        if not probed and not results:  # a generator that never gives a case has a slip in it
            misses += 1
            if misses == MOST_MISSES:
                from_draft(draft, operators)
        if probed:
            result = probed.result
            results.append(result)
            is_lead = any(_is_lead((result, each), session.ratchet) for each in result.failures)
            verdicts["known" if result.verdict == "fail" and not is_lead else result.verdict] += 1
            has_lead |= is_lead
            if result.verdict == "fail":
                failing[result.case] = probed
            progress(verdicts)

    def example(group: Group, seconds: float) -> Find:
        result, failure = group.example
        failure = replace(failure, causes=group.causes)
        if isinstance(probed := failing[result.case], ProbedGraph):
            return Find(group, *cut_out(probed, failure, operators, session))
        return Find(group, *shrink(probed, failure, operators, session, seconds))

    groups, deadline = group_failures(results), start + seconds
    unexplained = _unexplained(groups, example, deadline)
    unmeasured = _unmeasured(groups, session.ratchet, example, deadline)
    return SearchResult(verdicts, results, unexplained, unmeasured)


def _is_lead(member: Member, ratchet: Ratchet) -> bool:
    """Whether no entry fits the failure, or only one that was never seen in its type."""
    failure = member[1]
    fitting = _titles(failure, ratchet)
    return not failure.entries and (
        not fitting or any(_new_type(member, title, ratchet) for title in fitting)
    )


def _titles(failure: Failure, ratchet: Ratchet) -> set[str]:
    return {entry.title for entry in ratchet.entries if entry.source in failure.unmeasured}


def _new_type(member: Member, title: str, ratchet: Ratchet) -> str:
    dtype, seen = str(member[0].features.get("dtype", "")), ratchet.types_seen.get(title)
    return dtype if seen is not None and dtype not in seen else ""


def _unexplained(groups: Sequence[Group], example: Example, deadline: float) -> list[Find]:
    leads = [
        (group, part)
        for group in groups
        if (members := tuple(each for each in group.members if not each[1].unmeasured))
        for part in _parts(replace(group, members=members))
    ]
    finds: dict[object, Find] = {}
    for place, (group, part) in enumerate(leads):
        find = example(part, (deadline - time.monotonic()) / (len(leads) - place))
        key = (id(group), _flavour(find.probed.result))
        members = (*finds[key].group.members, *part.members) if key in finds else part.members
        finds[key] = replace(finds.get(key, find), group=replace(part, members=members))
    return list(finds.values())


def _unmeasured(
    groups: Sequence[Group], ratchet: Ratchet, example: Example, deadline: float
) -> list[Unmeasured]:
    """Those in a new type come first, and only they are shrunk."""
    by_title: dict[str, list[Member]] = {}
    for member in (member for group in groups for member in group.members):
        for title in sorted(_titles(member[1], ratchet)):
            by_title.setdefault(title, []).append(member)
    spread = {
        title: [each for each in members if _new_type(each, title, ratchet)]
        for title, members in by_title.items()
    }
    left, found = sum(map(bool, spread.values())), []
    for title in sorted(by_title, key=lambda title: (not spread[title], -len(by_title[title]))):
        group = Group(groups[0].backend, (), tuple(spread[title] or by_title[title]))
        group = replace(group, causes=group.example[1].causes)
        find = example(group, (deadline - time.monotonic()) / left if left > 0 else 0)
        find = replace(find, group=replace(group, members=tuple(by_title[title])))
        types = {_new_type(each, title, ratchet) for each in spread[title]}
        found.append(Unmeasured(title, find, tuple(sorted(types))))
        left -= 1
    return found


def _flavour(result: Result) -> tuple[object, ...]:
    """A case's words, such as its mode and its type."""
    return tuple(value for value in result.features.values() if isinstance(value, str))


def _parts(group: Group) -> list[Group]:
    """Wrong outputs without a cause may be of several bugs, so each flavour is shrunk apart."""
    if group.causes or group.members[0][1].kind not in COMPARED:
        return [group]
    parts: dict[object, list[Member]] = {}
    for member in group.members:
        parts.setdefault(_flavour(member[0]), []).append(member)
    largest = sorted(parts.values(), key=len, reverse=True)
    kept = [*largest[: MOST_PARTS - 1], [m for rest in largest[MOST_PARTS - 1 :] for m in rest]]
    return [replace(group, members=tuple(members)) for members in kept if members]
