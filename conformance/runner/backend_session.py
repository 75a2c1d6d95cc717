"""One backend, started and with its ledgers: a PreparedCase goes in, a Result comes out."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from conformance import shipped
from conformance.arrays import grouped, slot_of
from conformance.judge.checks import Expected, Finding, examine
from conformance.judge.entry import device_kind
from conformance.judge.excuse import may_crash
from conformance.judge.ledger import read_ledger
from conformance.judge.question import Question
from conformance.judge.ratchet import Ratchet
from conformance.judge.shipped_ledger import read_shipped
from conformance.judge.threads import needing_threads, repeats, with_threads
from conformance.judge.triage import Triage
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.runner.binding import Unsupported, bind, check_signature, function_name
from conformance.runner.ledgers import layers, ledger_notes, ledger_paths
from conformance.runner.names import check_names
from conformance.runner.prepared_case import PreparedCase
from conformance.runner.proof import prove
from conformance.runner.result import result_of
from conformance.runner.sequence import Sent, Sequences
from conformance.runner.settings import Settings
from conformance.runner.stopping import MOST_IN_A_ROW, Streaks
from conformance.values import PROOF, Case, Outcome, Result
from conformance.workers.backend import Backend
from conformance.workers.client import TRUST, Client, Request
from conformance.workers.deploying import DEPLOY_HOOKS
from conformance.workers.kernels import USERS_HOOK

REPRO_HOOK = "repro_source"
THREADS = "threads"  # cases with this tag are also run with several threads, whatever their size
TIMED = 2**27  # a call gets the timeout once more for every so many elements
SPLIT = range(2**10, TIMED)  # cases with so many elements are also run with several threads
PROCESSORS = ("", "cpu", "x86")  # as an adapter may name its device


def _functions(operators: Operators) -> dict[str, tuple[Operator, bool]]:
    pairs = [(op, gradient) for op in operators.values() for gradient in (False, True)]
    return {function_name(*pair): pair for pair in pairs}


def client_for(backend: Backend, operators: Operators, settings: Settings) -> Client:
    names = [*_functions(operators), REPRO_HOOK, USERS_HOOK, *DEPLOY_HOOKS]
    own = definitions([op for op in operators.values() if op.source])
    return Client(backend, names, settings.operators, settings.timeout, own)


def may_need_threads(case: Case) -> bool:
    """As far as its stated inputs tell."""
    sizes = (math.prod(spec.shape or ()) for spec in case.inputs.values())
    return THREADS in case.tags or any(size in SPLIT for size in sizes)


def definitions(operators: Sequence[Operator]) -> dict[str, Any]:
    """What an adapter needs to reach a user's operator by its name, or by its row."""
    return {
        op.name: {"inputs": [*op.inputs], "params": [*op.params], "runtimes": {**op.runtimes}}
        for op in operators
    }


@dataclass(frozen=True, slots=True)
class Asked:
    prepared: PreparedCase
    question: Question
    expected: Expected
    request: Request


class BackendSession:
    """If `sparing`, it rations the search for causes, and gives up on a backend that is stuck."""

    def __init__(
        self,
        backend: Backend,
        operators: Operators,
        settings: Settings,
        client: Client | None = None,
        threaded: Client | None = None,
        sparing: bool = False,
    ) -> None:
        self._triage = Triage() if sparing else None
        self.streaks: Streaks | None = None
        self.backend, functions = backend, _functions(operators)
        self.client = client or client_for(backend, operators, settings)
        several = backend.threaded  # which, unless it is launched, starts when it is first called
        self.threaded = threaded or (client_for(several, operators, settings) if several else None)
        self.operators, self._sequences = operators, Sequences(settings.timeout)
        try:
            self.client.launch()
            self.ledgers = [
                read_shipped(path) if shipped.holds(path) else read_ledger(path, operators)
                for path in ledger_paths(backend, settings)
            ]
            check_names(backend.limits, self.ledgers, operators)
            self.client.start()
            for name in self.client.signatures.keys() & functions.keys():
                check_signature(*functions[name], self.client.signatures[name], backend.adapter)
            self.ratchet = Ratchet(layers(backend, self.ledgers), backend.names, self.client.facts)
            self.entries = self.ratchet.entries
            self._crashes = {
                op: [e for e in self.entries if "crash" in e.kinds and op in (e.ops or [op])]
                for op in operators
            }
            prove(backend, self.examine, self.client.signatures, operators)
        except BaseException:
            self.close()
            raise
        if sparing:  # the proof is no part of one
            self.streaks = Streaks(backend.name)

    @property
    def stopped(self) -> str:
        """Why it makes no more calls."""
        return self.streaks.reason if self.streaks else ""

    def close(self) -> None:
        for client in filter(None, (self.client, self.threaded)):
            client.close()

    def describe(self) -> dict[str, Any]:
        """The backend, as the header of a run file has it."""
        backend = self.backend
        notes = [backend.note] if backend.note else []
        notes += ledger_notes(backend, self.ledgers, self.client.facts)
        entries = {
            entry.source: {"title": entry.title, "reason": entry.reason, "link": entry.link}
            for entry in self.entries
        }
        return {
            **self.client.facts,
            "name": backend.name,
            "spec": backend.spec,
            "labelled": backend.labelled,
            "options": list(backend.stated),
            "notes": list(dict.fromkeys(notes)),
            "limits": list(dict.fromkeys(limit.reason for limit in backend.limits)),
            "ledger": entries,
        }

    def examine(self, prepared: PreparedCase) -> list[Finding]:
        return self.examine_all([prepared])[0]

    def examine_all(self, batch: Sequence[PreparedCase]) -> list[list[Finding]]:
        """For each case, its forward call and then its gradient. Nothing, if a stop came first."""
        found: dict[PreparedCase, list[Finding]] = {prepared: [] for prepared in batch}
        for limit in self.backend.limits:
            for prepared in batch:
                if not found[prepared] and limit.covers(prepared.features):
                    found[prepared].append(Finding(prepared.forward, unsupported=limit.reason))
        self._ask([(t, t.forward) for t in batch if t.case.forward and not found[t]], found)
        sound = [
            prepared
            for prepared in batch
            if prepared.case.grad and _is_sound(prepared, found[prepared])
        ]
        sound = [prepared for prepared in sound if prepared.gradient]
        if self.stopped:  # the cases that show why are finished all the same
            for prepared in sound:
                if not any(each.threaded and each.threaded.failures for each in found[prepared]):
                    found[prepared].clear()
            sound = [prepared for prepared in sound if found[prepared]]
        self._ask([(t, t.gradient_after(found[t])) for t in sound], found)
        return list(found.values())

    def _ask(
        self,
        questions: Sequence[tuple[PreparedCase, Question]],
        found: Mapping[PreparedCase, list[Finding]],
    ) -> None:
        asked = []
        for prepared, question in questions:
            try:
                asked.append(self._pose(prepared, question))
            except Unsupported as unsupported:
                found[prepared].append(Finding(question, unsupported=str(unsupported)))
        if not self.backend.fork:  # those that may cost a worker go last, and together
            asked.sort(key=lambda each: TRUST.index(each.request.trust))
        finishing = bool(self.stopped)
        outcomes = self._call(self.client, asked, finishing)
        asked, unmade = asked[: len(outcomes)], asked[len(outcomes) :]
        findings = [self._examine(self.client, *pair) for pair in zip(asked, outcomes, strict=True)]
        if self.threaded:
            unmade += self._ask_with_threads(self.threaded, asked, findings, found, finishing)
        for each, finding in zip(asked, findings, strict=True):
            found[each.prepared].append(finding)
        for each in unmade:
            found[each.prepared].clear()

    def _call(self, client: Client, asked: Sequence[Asked], finishing: bool) -> list[Outcome]:
        """One for each, or as far as a stop, unless the cases are `finishing` after one."""
        outcomes: list[Outcome] = []
        if self.stopped and not finishing:
            return outcomes
        for outcome in client.call_all([each.request for each in asked]):
            each = asked[len(outcomes)]
            outcomes.append(outcome)
            if not self.streaks or each.expected.answers is None or outcome.status == "unsupported":
                continue
            where = each.request.function, client.backend.threads
            if outcome.status not in MOST_IN_A_ROW or self._is_known(each, outcome, where[1]):
                self.streaks.answered(*where)
                continue
            self.streaks.failed(outcome.status, *where)
            if self.stopped and not finishing:
                break
        return outcomes

    def _is_known(self, asked: Asked, outcome: Outcome, threads: int) -> bool:
        """Whether a ledger excuses this crash or hang."""
        prepared, finding = asked.prepared, examine(asked.question, asked.expected, outcome)
        (failure,) = finding.failures
        failure = with_threads(failure, threads) if threads else failure
        case = prepared.case.id, prepared.digest, prepared.features
        return bool(self.ratchet.excuse(failure, finding, *case).entries)

    def _examine(self, client: Client, asked: Asked, outcome: Outcome) -> Finding:
        question, expected = asked.question, asked.expected
        first = next(iter(question.op.data_first), "")
        if partial := _is_of_first_input(asked, outcome, first):
            answers = {k: v for k, v in (expected.answers or {}).items() if slot_of(k) == first}
            question, expected = (
                replace(question, wanted=(first,)),
                replace(expected, answers=answers),
            )
        if partial and not expected.answers:
            finding = Finding(question)
        else:
            finding = examine(question, expected, outcome, seek=not self._triage)
        if partial:
            finding.unsupported = f"{asked.request.function}() gives only the gradient of {first}"
        if crash := outcome.first_try:
            check = finding.side_check("sequence")
            failure = self._sequences.failure(check, crash, asked.request, client, self._remake)
            finding.failures.append(failure)
        return finding

    def _ask_with_threads(
        self,
        client: Client,
        asked: Sequence[Asked],
        findings: Sequence[Finding],
        earlier: Mapping[PreparedCase, list[Finding]],
        finishing: bool,
    ) -> list[Asked]:
        """Calls that are worth splitting are made again. `earlier` has the forward calls.

        Returns those that a stop left unmade.
        """
        pairs = [
            (each, finding)
            for each, finding in zip(asked, findings, strict=True)
            if finding.arrays and each.request.trust == "usual"
            if each.prepared.elements in SPLIT or THREADS in each.prepared.case.tags
        ]
        # What may hold a device takes turns with its other worker.
        alone = self.backend.workers or device_kind(self.client.facts) not in PROCESSORS
        if pairs and alone:
            self.client.close()
        outcomes = self._call(client, [each for each, _ in pairs], finishing)
        for (each, first), outcome in zip(pairs, outcomes, strict=False):
            first.threads = client.backend.threads
            # Among ties, a gradient follows the forward call that had as many threads.
            forward = [found.threaded for found in earlier[each.prepared] if found.threaded]
            if forward or not repeats(first, outcome):
                own = (
                    self._pose(each.prepared, each.prepared.gradient_after(forward))
                    if forward
                    else each
                )
                first.threaded = self._examine(client, own, outcome)
                first.threaded.failures = needing_threads(first.threaded, first, first.threads)
        if alone:
            client.close()
        return [each for each, _ in pairs[len(outcomes) :]]

    def _pose(self, prepared: PreparedCase, question: Question) -> Asked:
        name, arguments = self._bind(prepared.case, question)
        question, expected = prepared.posed(question, self.backend)
        case = prepared.case
        strides = {
            key: case.inputs.get(key, case.dout).strides
            for key in question.arrays
            if slot_of(key) in arguments
        }
        trust = "usual" if expected.answers is not None else "invalid"
        if may_crash(self._crashes[case.op], case.id, prepared.features, expected.rule):
            trust = "none"
        label = "" if case.id.endswith(f"/{PROOF}") else case.id  # the proof is no case of the run
        sent = Sent(
            case, grouped({k: (a.shape, a.dtype) for k, a in question.douts.items()}).get("dout")
        )
        request = Request(
            name, arguments, strides, label, trust, 1 + prepared.elements // TIMED, sent
        )
        return Asked(prepared, question, expected, request)

    def _remake(self, sent: Sent) -> Request:
        prepared = PreparedCase(sent.case, self.operators[sent.case.op])
        question = prepared.gradient_from(sent.douts) if sent.douts else prepared.forward
        return self._pose(prepared, question).request

    def _bind(self, case: Case, question: Question) -> tuple[str, dict[str, Any]]:
        name = function_name(question.op, question.dout is not None)
        if name not in self.client.signatures:
            raise Unsupported(f"the adapter has no {name}()")
        return name, bind(case, question, self.client.signatures[name])

    def judge(self, prepared: PreparedCase) -> Result:
        return self.conclude(prepared, self.examine(prepared))

    def conclude(
        self, prepared: PreparedCase, findings: list[Finding], coverage: bool = True
    ) -> Result:
        return result_of(prepared, findings, self.backend, self.ratchet, coverage, self._triage)


def _is_sound(prepared: PreparedCase, findings: Sequence[Finding]) -> bool:
    """An upstream gradient only fits an output of the right shape."""
    return bool(findings or not prepared.case.forward) and all(
        not each.unsupported and ("shape" in each.passed or prepared.expected.rule)
        for each in findings
    )


def _is_of_first_input(asked: Asked, outcome: Outcome, first: str) -> bool:
    """Whether a gradient function without `wanted` has left out those of the other inputs."""
    question, value = asked.question, outcome.value
    if not (asked.expected.answers and set(question.wanted) - {first}):
        return False
    given = len(value) if isinstance(value, list) else isinstance(value, np.ndarray)
    own = sum(slot_of(name) == first for name in question.call.inputs)
    return 0 < own == given and "wanted" not in asked.request.arguments
