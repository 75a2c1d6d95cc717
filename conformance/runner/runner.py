"""The backends of a run, in one process."""

from collections.abc import Sequence
from types import TracebackType

from conformance.ops.registry import Operators
from conformance.runner.bench import Bench
from conformance.runner.settings import Settings
from conformance.runner.trial import Trial
from conformance.suite.ids import digest
from conformance.values import Case, Result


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
        names = names or list(self.backends)
        try:
            trial = Trial(case, self.operators[case.op])
            trial.check_file()
            return [self.bench(name).judge(trial) for name in names]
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
