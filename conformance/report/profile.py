"""What qualifies a backend's results: its notes, limits, facts and overridden tolerances."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from conformance.report.terminal import titled
from conformance.report.view import Profile
from conformance.values import Result, Run

MOST_LISTED = 5


def profiles(run: Run) -> dict[str, Profile]:
    own: dict[str, list[Result]] = {each["name"]: [] for each in run.header["backends"]}
    for result in run.results:
        own[result.backend].append(result)
    return {
        each["name"]: Profile(_title(each), each, list(_remarks(each, own[each["name"]])))
        for each in run.header["backends"]
    }


def _title(backend: Mapping[str, Any]) -> str:
    device = f" on {backend['device']}" if "device" in backend else ""
    commit = f", commit {backend['commit'][:10]}" if "commit" in backend else ""
    return titled(backend) + device + commit


def _remarks(backend: Mapping[str, Any], results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    if backend["labelled"] and backend["spec"] != backend["name"]:
        yield "is", backend["spec"]
    yield from (("note", note) for note in backend["notes"])
    if backend["options"]:
        yield "options", " ".join(backend["options"])
    if overrides := Counter(each.override for each in results if each.override):
        yield "bounds", f"overridden: {_listed(overrides)}"
    if facts := Counter(f"{key} {fact}" for each in results for key, fact in each.facts.items()):
        yield "facts", _listed(facts)
    reasons = Counter(each.reason for each in results)
    for reason in backend["limits"]:
        yield "limit", f"{reason} ({cases(reasons[reason])} untested)"


def _listed(counts: Counter[str]) -> str:
    ranked = sorted(counts, key=lambda text: (-counts[text], text))
    more = [f"and {len(ranked) - MOST_LISTED} more"] * (len(ranked) > MOST_LISTED)
    return "; ".join(
        [*(f"{text} in {cases(counts[text])}" for text in ranked[:MOST_LISTED]), *more]
    )


def cases(count: int) -> str:
    return f"{count} case{'s' * (count != 1)}"
