"""A name for each failure of a run: its causes, its ledger entry, or else its symptom."""

from conformance.report.aspects import gist, is_output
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
        own: dict[str, list[tuple[str, Failure]]] = {}
        for result in sorted((r for r in run.results if r.failures), key=lambda r: r.case):
            own.setdefault(result.backend, []).extend((result.case, f) for f in result.failures)
        self._chosen: dict[tuple[str, ...], tuple[str, ...]] = {}
        for backend, members in own.items():
            chosen = choose_causes([failure for _, failure in members])
            for (case, failure), causes in zip(members, chosen, strict=True):
                self._chosen[(backend, case, failure.check, *failure.nodes)] = causes

    def by_cause(self, result: Result, failure: Failure) -> Name:
        if causes := self._chosen[(result.backend, result.case, failure.check, *failure.nodes)]:
            return Name(" + ".join(causes), "; ".join(self._texts.get(c, "") for c in causes))
        return self.by_ledger(result, failure) if failure.entries else by_symptom(result, failure)

    def by_ledger(self, result: Result, failure: Failure) -> Name:
        """Of entries that share a title, the first speaks for all."""
        ledger = self._ledgers[result.backend]
        titles = dict.fromkeys(ledger[source]["title"] for source in failure.entries)
        reasons = (next(e["reason"] for e in ledger.values() if e["title"] == t) for t in titles)
        return Name(" + ".join(titles), " ".join(reasons))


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
