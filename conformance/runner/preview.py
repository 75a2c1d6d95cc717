"""A quick look at the cases that failed last time, before the run proper.

A call may leave state that spoils a later one, so the order can change a verdict. The preview
therefore has workers of its own, and what passes in it counts for nothing.
"""

from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice

from conformance.errors import UsageError
from conformance.ops.registry import Operators
from conformance.report.counts import batch_of
from conformance.report.failures import first_failure
from conformance.runner import progress
from conformance.runner.order import in_running_order, with_ids
from conformance.runner.process_pool import Started, running
from conformance.runner.runner import each_alone
from conformance.runner.settings import Settings
from conformance.values import Case, Result

MOST_CASES = 100


def preview(
    cases: Sequence[Case], ids: Collection[str], settings: Settings, operators: Operators
) -> Started | None:
    """Prints its first failure. If it reaches `max_failures`, it gives what the run ends with."""
    chosen = list(islice(with_ids(cases, set(ids)), MOST_CASES))
    if len(chosen) in (0, len(cases)):
        return None
    results: list[Result] = []
    failed = 0
    with suppress(UsageError), ExitStack() as stack:  # the run proper tells of such an error
        ordered = in_running_order(chosen, settings.find_backends())
        started = running(ordered, replace(settings, jobs=1), operators, each_alone, False)
        backends, batches = stack.enter_context(started)
        shown = stack.enter_context(progress.shown(len(chosen) * len(backends), True))
        for batch in batches:
            results += batch.results
            shown.add(batch.counts)
            if batch.counts.totals["fail"] and not failed:
                shown.say(f"preview's {first_failure(batch.counts.notable)}")
            failed += batch.counts.totals["fail"]
            if 0 < settings.max_failures <= failed:
                return backends, iter([batch_of(results, False)])
            if batch.stopped or (failed and not settings.max_failures):
                break
    return None
