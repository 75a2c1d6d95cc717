"""Why a run ends before its last case: enough failures, or a backend that no longer answers."""

from collections import Counter
from collections.abc import Sequence

from conformance.values import Result

# In a row. A crash is over at once, and a real fault may crash a whole matrix of cases.
MOST_IN_A_ROW = {"timeout": 3, "crash": 50}
_DID = {"timeout": "hung", "crash": "crashed"}


class Stopped(Exception):
    """Raised once the results that show the reason have been handed over."""


class Streaks:
    """A backend's crashes and hangs on valid calls, since it last answered one."""

    def __init__(self, backend: str) -> None:
        self.reason = ""
        self._backend = backend
        # By function, and under "" for all: a gradient may hang while its forward call answers.
        self._counts: dict[tuple[str, int], Counter[str]] = {}

    def answered(self, function: str, threads: int = 0) -> None:
        """Also for a crash or hang that a ledger knows."""
        if self._counts:
            self._counts.pop((function, threads), None)
            self._counts.pop(("", threads), None)

    def failed(self, kind: str, function: str, threads: int = 0) -> None:
        for name in (function, ""):
            counts = self._counts.setdefault((name, threads), Counter())
            counts[kind] += 1
            if counts[kind] >= MOST_IN_A_ROW[kind] and not self.reason:
                calls = f"{counts[kind]} valid calls{f' of {name}' * bool(name)}"
                calls += f" with {threads} threads" * bool(threads)
                self.reason = (
                    f"{self._backend} {_DID[kind]} on {calls} in a row (--thorough goes on)"
                )

    def note_graph(self, result: Result) -> None:
        kinds = [each.kind for each in result.failures if each.kind in _DID and not each.entries]
        if kinds:
            self.failed(kinds[0], result.op)
        elif result.ran:
            self.answered(result.op)


def up_to_failure(results: Sequence[Result], count: int) -> Sequence[Result]:
    """As far as the case of that failure, on all its backends."""
    last = [each for each in results if each.verdict == "fail"][count - 1].case
    return results[: max(place for place, each in enumerate(results) if each.case == last) + 1]


def enough_failures(count: int) -> str:
    return f"it reached --max-failures {count}"
