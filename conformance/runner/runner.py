"""The backends of a run, in one process."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from types import TracebackType

from conformance import shipped
from conformance.judge.checks import Finding
from conformance.ops.registry import Operators
from conformance.runner import memory
from conformance.runner.backend_session import BackendSession, client_for
from conformance.runner.prepared_case import PreparedCase
from conformance.runner.settings import Settings
from conformance.runner.stopping import Stopped
from conformance.suite.drafts import flow, to_draft
from conformance.suite.ids import digest
from conformance.suite.select import facets
from conformance.values import Case, Result
from conformance.workers.client import Client

# From a case, the sessions, and what each of them found.
Judge = Callable[[PreparedCase, Sequence[BackendSession], Iterable[list[Finding]]], list[Result]]
LONGEST_CALL = 400
BATCH, BATCH_ELEMENTS = 128, 2**18


def each_alone(
    prepared: PreparedCase, sessions: Sequence[BackendSession], findings: Iterable[list[Finding]]
) -> list[Result]:
    return list(map(lambda session, own: session.conclude(prepared, own), sessions, findings))


def _with_call(case: Case, results: list[Result]) -> list[Result]:
    """A failure's line states its case, so that a report needs no case file."""
    if not any(each.failures for each in results):
        return results
    call = flow({key: value for key, value in to_draft(case).items() if key != "tags"})
    call = call if len(call) <= LONGEST_CALL else call[:LONGEST_CALL] + " ..."
    return [replace(each, call=call) if each.failures else each for each in results]


class Runner:
    """Starts each backend when it is first needed, and stops them all on `close`.

    `sparing` is for a run of many cases: see `BackendSession`.
    """

    def __init__(self, settings: Settings, operators: Operators, sparing: bool = False) -> None:
        self.settings, self.operators, self._sparing = settings, operators, sparing
        self.backends = {backend.name: backend for backend in settings.find_backends()}
        self._launched: dict[str, Client] = {}
        self._threaded: dict[str, Client] = {}
        self._sessions: dict[str, BackendSession] = {}

    def launch(self) -> None:
        """Let the runtimes load while the caller does other work."""
        for name in self.backends.keys() - self._sessions.keys() - self._launched.keys():
            self._launched[name] = client_for(self.backends[name], self.operators, self.settings)
            self._launched[name].launch()

    def launch_threaded(self) -> None:
        """Their workers with several threads too. One that may be forked holds no device."""
        for name, backend in self.backends.items():
            if (several := backend.threaded) and backend.fork and not backend.workers:
                self._threaded[name] = client_for(several, self.operators, self.settings)
                self._threaded[name].launch()

    def session(self, name: str) -> BackendSession:
        if name not in self._sessions:
            backend = self.backends[name]
            clients = self._launched.get(name), self._threaded.get(name)
            self._sessions[name] = BackendSession(
                backend, self.operators, self.settings, *clients, self._sparing
            )
        return self._sessions[name]

    def judge(self, case: Case, names: Sequence[str] | None = None) -> list[Result]:
        """One result for each backend. Raises UsageError when the case file is at fault."""
        (results,) = self.judge_all([case], names)
        return results

    def judge_all(
        self, cases: Iterable[Case], names: Sequence[str] | None = None, judge: Judge = each_alone
    ) -> Iterator[list[Result]]:
        """The same for each case, in order. Small cases go to the workers together.

        Raises Stopped if cases are left out, since a backend is stuck.
        """
        sessions = list(map(self.session, names or self.backends))
        left = 0

        def until_stopped() -> Iterator[Case]:
            nonlocal left
            for case in cases:
                left += 1
                if self.stopped:
                    return
                yield case

        for results in filter(None, self._judged(until_stopped(), sessions, judge)):
            left -= 1
            yield results
        if left:
            raise Stopped(self.stopped)

    @property
    def stopped(self) -> str:
        for session in self._sessions.values():
            if session.stopped:
                return session.stopped
        return ""

    def _judged(
        self, cases: Iterable[Case], sessions: Sequence[BackendSession], judge: Judge
    ) -> Iterator[list[Result]]:
        batch: list[PreparedCase] = []
        elements = 0
        for case in cases:
            need = memory.need(case, self.operators[case.op])
            if need.judge or case.is_graph or len(batch) == BATCH or elements > BATCH_ELEMENTS:
                yield from self._together(batch, sessions, judge)
                batch, elements = [], 0
                if self.stopped:
                    return
            if case.is_graph:
                yield _with_call(case, self._graph(case, sessions, judge is not each_alone))
                continue
            if need.judge:
                yield self._large(case, need, sessions, judge)
                continue
            try:
                batch.append(self._prepare(case))
                elements += batch[-1].elements
            except MemoryError:
                yield from self._together(batch, sessions, judge)
                batch, elements = [], 0
                yield self._skipped(case, sessions)
        yield from self._together(batch, sessions, judge)

    def _graph(self, case: Case, sessions: Sequence[BackendSession], paired: bool) -> list[Result]:
        from conformance.runner import graphs  # late: most runs have none, and it is slow to load

        results = graphs.results_of(case, self.operators, sessions, paired)
        for session, result in zip(sessions, results, strict=True):
            if session.streaks:
                session.streaks.note_graph(result)
        return results

    def _prepare(self, case: Case) -> PreparedCase:
        prepared = PreparedCase(case, self.operators[case.op])
        prepared.check_file()
        return prepared

    def _together(
        self,
        prepared_cases: Sequence[PreparedCase],
        sessions: Sequence[BackendSession],
        judge: Judge,
    ) -> list[list[Result]]:
        try:
            found: dict[PreparedCase, list[list[Finding]]] = {each: [] for each in prepared_cases}
            for session in sessions:  # one that stops leaves fewer for the next
                pairs = zip(found.items(), session.examine_all(list(found)), strict=True)
                found = {prepared: [*before, own] for (prepared, before), own in pairs if own}
            return [
                _with_call(prepared.case, judge(prepared, sessions, findings))
                for prepared, findings in found.items()
            ]
        except MemoryError:
            for session in sessions:
                session.close()  # it may be in the middle of a reply
        if len(prepared_cases) == 1:
            return [self._skipped(prepared_cases[0].case, sessions)]
        return [own for each in prepared_cases for own in self._together([each], sessions, judge)]

    def _large(
        self, case: Case, need: memory.Need, sessions: Sequence[BackendSession], judge: Judge
    ) -> list[Result]:
        """One backend after another, so that no output need be kept."""
        with memory.turn(need.judge + need.worker):
            remote = [free for each in sessions if (free := each.client.free_memory()) is not None]
            here = need.judge if judge is each_alone else len(sessions) * need.judge + need.whole
            here += need.worker * (len(remote) < len(sessions))
            reason = memory.shortfall(here, memory.free_memory())
            if remote and not reason:
                reason = memory.shortfall(need.worker, min(remote), " on the remote host")
            if reason:
                return self._skipped(case, sessions, reason)
            try:
                prepared = self._prepare(case)
                findings = (session.examine(prepared) for session in sessions)
                return _with_call(case, judge(prepared, sessions, findings))
            except MemoryError:
                for session in sessions:
                    session.close()
        return self._skipped(case, sessions)

    def _skipped(
        self,
        case: Case,
        sessions: Sequence[BackendSession],
        reason: str = "the reference does not fit in memory",
    ) -> list[Result]:
        result = Result(case.id, "", case.op, digest(case), "skipped", reason=reason)
        result = replace(result, origin=case.origin)
        known = facets(case, self.operators[case.op])
        result = replace(result, features=known, source=shipped.contract(case.source))
        return [replace(result, backend=session.backend.name) for session in sessions]

    def close(self) -> None:
        self._sessions, started = {}, list(self._sessions.values())
        self._launched, launched = {}, [*self._launched.values(), *self._threaded.values()]
        self._threaded = {}
        for session in started:
            session.close()
        for client in launched:
            client.close()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()
