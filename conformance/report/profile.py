"""What qualifies a backend's results: its notes, limits, facts and overridden tolerances."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from conformance.report.phrases import by_count, cases, with_device
from conformance.report.view import Profile
from conformance.values import Result, Run


def profiles(run: Run) -> dict[str, Profile]:
    own: dict[str, list[Result]] = {each["name"]: [] for each in run.header["backends"]}
    for result in run.results:
        own[result.backend].append(result)
    return {
        each["name"]: Profile(with_device(each), each, list(_remarks(each, own[each["name"]])))
        for each in run.header["backends"]
    }


def _remarks(backend: Mapping[str, Any], results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    if backend["labelled"] and backend["spec"] != backend["name"]:
        yield "is", backend["spec"]
    yield from (("note", note) for note in backend["notes"])
    if backend["options"]:
        yield "options", " ".join(backend["options"])
    if overrides := Counter(each.override for each in results if each.override):
        yield "bounds", f"overridden: {by_count(overrides)}"
    if facts := Counter(f"{key} {fact}" for each in results for key, fact in each.facts.items()):
        yield "facts", by_count(facts)
    reasons = Counter(each.reason for each in results)
    for reason in backend["limits"]:
        yield "limit", f"{reason} ({cases(reasons[reason])} untested)"
