"""Which backend and which case of one run answers to which of another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from conformance.errors import UsageError
from conformance.report.stored import stored
from conformance.values import Result, Run


def pair_backends(old: Run, new: Run) -> list[tuple[str | None, str | None]]:
    """Two lone backends pair whatever their names. Others pair by name."""
    before, after = ([each["name"] for each in run.header["backends"]] for run in (old, new))
    if len(before) == len(after) == 1:
        return [(before[0], after[0])]
    if not set(before) & set(after):
        raise UsageError(
            f"the runs share no backend: {', '.join(before)} against {', '.join(after)}. "
            "Compare one backend at a time, or name them alike with -b LABEL=BACKEND"
        )
    return [
        (name if name in before else None, name if name in after else None)
        for name in dict.fromkeys([*after, *before])
    ]


def sides_of(diff: Run) -> tuple[Run, Run]:
    """Each as a run of its own."""
    header = {key: value for key, value in diff.header.items() if key not in ("diff", "timing")}

    def side(name: str) -> Run:
        backends = [each for each in header["backends"] if each["name"] == name]
        results = stored(replace(each, versus={}) for each in diff.results if each.backend == name)
        return Run({**header, "backends": backends}, results, diff.footer)

    return side(diff.header["diff"]["a"]), side(diff.header["diff"]["b"])


def pair_cases(
    old: Sequence[Result], new: Sequence[Result]
) -> Iterator[tuple[Result | None, Result | None]]:
    """By digest. Of twins, which share one, a case takes its namesake if there is one.

    A twin that is gone is no loss while another is left. A baseline keeps short digests.
    """
    length = min((len(each.digest) for each in chain(old, new)), default=0)
    # An index of 16 bytes for each result, where a dict would take ten times that.
    keys = np.fromiter((hash(each.digest[:length]) for each in old), np.int64, len(old))
    order = np.argsort(keys, kind="stable")
    keys, paired = keys[order], bytearray(len(old))
    for each in new:
        key, same = hash(each.digest[:length]), {}
        for place in order[keys.searchsorted(key) : keys.searchsorted(key, "right")].tolist():
            if (twin := old[place]).digest[:length] == each.digest[:length]:
                same[twin.case], paired[place] = twin, True
        namesakes = (same[case] for case in same if _family(case) == _family(each.case))
        yield same.get(each.case) or next(namesakes, None) or next(iter(same.values()), None), each
    yield from ((old[place], None) for place in range(len(old)) if not paired[place])


def _family(case: str) -> str:
    return case.split("[")[0]
