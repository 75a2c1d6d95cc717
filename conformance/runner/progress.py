"""What a run says on standard error while it lasts."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from conformance.report.counts import Counts

FIRST_PAUSE, LONGEST_PAUSE = 10.0, 60.0  # seconds between two lines, where there is no terminal


class Progress:
    def __init__(self, total: int, bar: Any = None) -> None:
        self._total, self._bar = total, bar
        self._done = self._failed = 0
        self._start = time.monotonic()

    def add(self, counts: Counts) -> None:
        self._done += counts.verdicts.total()
        self._failed += counts.totals["fail"]
        if self._bar is not None:
            self._bar.update(counts.verdicts.total())

    def say(self, text: str) -> None:
        with suppress(OSError, ValueError):  # nobody may be listening, which must not end the run
            if self._bar is not None:
                self._bar.write(text, file=sys.stderr)
            else:
                print(text, file=sys.stderr, flush=True)

    def report_until(self, ended: threading.Event) -> None:
        """By the clock, so that a line also comes while a call hangs."""
        pause = FIRST_PAUSE
        while not ended.wait(pause):
            seconds = time.monotonic() - self._start
            self.say(f"{self._done} of {self._total} after {seconds:.0f} s, {self._failed} failing")
            pause = min(2 * pause, LONGEST_PAUSE)


@contextmanager
def shown(total: int, lines: bool) -> Iterator[Progress]:
    """A bar on a terminal. Elsewhere, with `lines`, a line now and then."""
    if sys.stderr.isatty():
        from tqdm import tqdm

        with tqdm(total=total, unit=" cases", leave=False) as bar:
            yield Progress(total, bar)
        return
    progress, ended = Progress(total), threading.Event()
    if lines:
        threading.Thread(target=progress.report_until, args=(ended,), daemon=True).start()
    try:
        yield progress
    finally:
        ended.set()
