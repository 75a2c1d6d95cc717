"""What qualifies a backend's results: its notes, limits, facts and overridden tolerances."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from conformance.report.counts import Counts, counted
from conformance.report.phrases import by_count, cases, with_device
from conformance.report.view import Profile
from conformance.values import Run


def profiles(run: Run) -> dict[str, Profile]:
    counts, limited = counted(run.results), untested(run)
    return {
        each["name"]: Profile(with_device(each), each, list(_remarks(each, counts, limited)))
        for each in run.header["backends"]
    }


def untested(run: Run) -> Counter[tuple[str, str]]:
    """How many cases each declared limit left out, by backend and reason."""
    limits = {(each["name"], why) for each in run.header["backends"] for why in each["limits"]}
    found = ((each.backend, each.reason) for each in (run.results if limits else ()))
    return Counter(filter(limits.__contains__, found))


def _remarks(
    backend: Mapping[str, Any], counts: Counts, limited: Counter[tuple[str, str]]
) -> Iterator[tuple[str, str]]:
    if backend["labelled"] and backend["spec"] != backend["name"]:
        yield "is", backend["spec"]
    yield from (("note", note) for note in backend["notes"])
    if backend["options"]:
        yield "options", " ".join(backend["options"])
    name = backend["name"]
    if overrides := {
        k[2]: n for k, n in counts.gaps.items() if k[:2] == (name, "limits overridden")
    }:
        yield "bounds", f"overridden: {by_count(overrides)}"
    if facts := {fact: n for (own, fact), n in counts.facts.items() if own == name}:
        yield "facts", by_count(facts)
    for reason in backend["limits"]:
        yield "limit", f"{reason} ({cases(limited[name, reason])} untested)"
