"""Judging the cases of the next tests along with this one's, since a batch costs less.

An xdist worker is not told which tests it will get. They come in runs, so it looks the further
ahead the longer the present run has been, and what it judges in vain stays a small share.
"""

import gc
import itertools
import time
from collections.abc import Sequence

import pytest

from conformance.errors import UsageError
from conformance.runner.runner import Runner
from conformance.runner.stopping import Stopped
from conformance.suite.select import HEAVY
from conformance.testing.items import CaseItem
from conformance.values import Result

MOST = 64  # tests
SHARE = 4  # of the run so far, one part in this many
SECONDS = 0.25  # for a batch, at the last one's pace


class Batcher:
    def __init__(self, runner: Runner, items: Sequence[pytest.Item]) -> None:
        self._runner, self._items = runner, items
        self._places = {item: place for place, item in enumerate(items)}
        self._judged: dict[tuple[str, str], Result] = {}
        self._next = self._run = 0
        self._affordable = MOST
        self._failed = False

    @property
    def holds_failures(self) -> bool:
        """Whether a later test is already known to fail."""
        return any(each.verdict == "fail" for each in self._judged.values())

    def judge(self, item: CaseItem) -> Result | None:
        """None once the runner has stopped."""
        place, key = self._places.get(item, len(self._items)), (item.case.id, item.backend)
        self._run, self._next = self._run + 1 if place == self._next else 0, place + 1
        if key not in self._judged and not (self._failed or self._runner.stopped):
            self._judged.clear()
            self._judge_from(place)
        if key in self._judged or self._runner.stopped:
            return self._judged.pop(key, None)
        return self._runner.judge(item.case, [item.backend])[0]

    def _judge_from(self, place: int) -> None:
        count = max(min(self._run // SHARE, self._affordable), len(self._runner.backends))
        items = self._startable(self._items[place : place + count])
        by_case = [list(own) for _, own in itertools.groupby(items, lambda item: item.case.id)]
        if not by_case:
            return
        # A case's backends share its expectation. Only the cases that run on the same ones go.
        names, groups = next(itertools.groupby(by_case, lambda own: [i.backend for i in own]))
        cases, start = [own[0].case for own in groups], time.monotonic()
        collects = gc.isenabled()
        gc.disable()  # or it would scan all of pytest's items again and again
        try:
            for results in self._runner.judge_all(cases, names):
                self._judged |= {(each.case, each.backend): each for each in results}
        except Stopped:
            pass  # the tests of the cases that it left out are skipped
        except UsageError:
            self._failed = True  # the test whose fault it is will meet it again
        finally:
            if collects:
                gc.enable()
        pace = (time.monotonic() - start) / (len(cases) * len(names))
        self._affordable = min(MOST, int(SECONDS / max(pace, 1e-6)))

    def _startable(self, items: Sequence[pytest.Item]) -> list[CaseItem]:
        """Up to the first that is not ours to start early."""
        found: list[CaseItem] = []
        for item in items:
            if not isinstance(item, CaseItem) or HEAVY in item.case.tags or item.has_active_mark():
                break
            if item.case.model and found and found[0].case is not item.case:
                break  # a model takes long, which its own test should show
            found.append(item)
        return found
