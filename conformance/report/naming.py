"""A name for each failure of a run: its causes, its ledger entry, or else its symptom."""

from collections.abc import Sequence

from conformance.report.aspects import gist, is_output
from conformance.report.counts import counted, has_screen
from conformance.report.groups import choose_causes
from conformance.report.layout import first_few
from conformance.report.view import Name
from conformance.values import LOST, Failure, Result, Run

NO_CAUSE = "no cause in the catalogue reproduces the output"
NO_SEARCH = "no cause was sought in full; run with --thorough, or explain a case"
_SYMPTOMS = {
    "accepted": "accepts an invalid call",
    "rejected": "refuses a valid call",
    LOST: "coverage lost",
}


class Names:
    def __init__(self, run: Run) -> None:
        self._texts = run.header["causes"]
        self._ledgers = {each["name"]: each["ledger"] for each in run.header["backends"]}
        # The same failures as the summary of `run` weighs, so that both name the same causes.
        own: dict[str, list[Failure]] = {}
        for result in counted(run.results).notable:
            own.setdefault(result.backend, []).extend(() if has_screen(result) else result.failures)
        self._chosen = {
            (backend, failure.candidates): causes
            for backend, failures in own.items()
            for failure, causes in zip(failures, choose_causes(failures), strict=True)
        }

    def causes(self, result: Result, failure: Failure) -> tuple[str, ...]:
        """Of the sets that reproduce it, the ledger's, or that which explains most others too."""
        if failure.entries:
            titles = set(self.titles(result, failure))
            return next(
                (each for each in failure.candidates if set(each) == titles), failure.causes
            )
        if has_screen(result):
            return failure.causes
        return self._chosen.get((result.backend, failure.candidates), failure.causes)

    def titles(self, result: Result, failure: Failure) -> list[str]:
        ledger = self._ledgers[result.backend]
        return list(dict.fromkeys(ledger[source]["title"] for source in failure.entries))

    def of(self, result: Result, failure: Failure) -> Name:
        """As `run` calls it. A cause keeps the catalogue's words, which hold of any backend."""
        if not failure.entries:
            return self.by_cause(result, failure)
        titles = self.titles(result, failure)
        if failure.causes and self._texts.keys() >= set(titles):
            return self._named(titles)
        return self.by_ledger(result, failure)

    def by_cause(self, result: Result, failure: Failure) -> Name:
        if causes := self.causes(result, failure):
            return self._named(causes)
        return self.by_ledger(result, failure) if failure.entries else by_symptom(result, failure)

    def by_ledger(self, result: Result, failure: Failure) -> Name:
        """Entries that share a title and differ in their reasons are topics of their own."""
        ledger = self._ledgers[result.backend]
        text = " ".join(dict.fromkeys(ledger[source]["reason"] for source in failure.entries))
        return Name(" + ".join(self.titles(result, failure)), text, text)

    def _named(self, causes: Sequence[str]) -> Name:
        return Name(" + ".join(causes), "; ".join(self._texts.get(each, "") for each in causes))


def by_symptom(result: Result, failure: Failure) -> Name:
    operators = " + ".join(first_few(failure.operators))
    if is_output(failure) and len(failure.nodes) > 1:
        mend = "".join(f"; it holds without {v}" for k, v in failure.remarks if k == "pass")
        text = f"{operators} fail only together{mend}"
        return Name(f"wrong {failure.kind} of several nodes", text, operators)
    if is_output(failure) and failure.diagnosis and not failure.causes:
        return Name(f"wrong {failure.kind}, undiagnosed", NO_SEARCH, operators or result.op)
    if is_output(failure):
        return Name(f"wrong {failure.kind}, unexplained", NO_CAUSE, operators or result.op)
    title = _SYMPTOMS.get(failure.kind, failure.kind)
    if failure.kind == "accepted":
        return Name(title, failure.rule, failure.rule)
    return Name(title, failure.message, gist(failure.pin))
