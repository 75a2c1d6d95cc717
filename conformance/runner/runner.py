"""The backends of a run, in one process."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from types import TracebackType

from conformance.ops.registry import Operators
from conformance.runner.bench import Bench
from conformance.runner.settings import Settings
from conformance.runner.trial import Trial
from conformance.suite.drafts import flow, to_draft
from conformance.suite.ids import digest
from conformance.values import Case, Result

Judge = Callable[[Trial, Sequence[Bench]], list[Result]]
LONGEST_CALL = 400


def each_alone(trial: Trial, benches: Sequence[Bench]) -> list[Result]:
    return [bench.judge(trial) for bench in benches]


def _with_call(case: Case, results: list[Result]) -> list[Result]:
    """A failure's line states its case, so that a report needs no case file."""
    if not any(each.failures for each in results):
        return results
    call = flow({key: value for key, value in to_draft(case).items() if key != "tags"})
    call = call if len(call) <= LONGEST_CALL else call[:LONGEST_CALL] + " ..."
    return [replace(each, call=call) if each.failures else each for each in results]


class Runner:
    """Starts each backend when it is first needed, and stops them all on `close`."""

    def __init__(self, settings: Settings, operators: Operators) -> None:
        self.settings, self.operators = settings, operators
        self.backends = {backend.name: backend for backend in settings.find_backends()}
        self._benches: dict[str, Bench] = {}

    def bench(self, name: str) -> Bench:
        if name not in self._benches:
            self._benches[name] = Bench(self.backends[name], self.operators, self.settings)
        return self._benches[name]

    def judge(self, case: Case, names: Sequence[str] | None = None) -> list[Result]:
        """One result for each backend. Raises UsageError when the case file is at fault."""
        return self.attempt(case, names or list(self.backends), each_alone)

    def attempt(self, case: Case, names: Sequence[str], judge: Judge) -> list[Result]:
        try:
            trial = Trial(case, self.operators[case.op])
            trial.check_file()
            return _with_call(case, judge(trial, list(map(self.bench, names))))
        except MemoryError:
            reason = "the reference does not fit in memory"
            return [
                Result(case.id, name, case.op, digest(case), "skipped", reason=reason)
                for name in names
            ]

    def close(self) -> None:
        while self._benches:
            self._benches.popitem()[1].close()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()
