"""One trivial case before a run, so that a broken set-up reads as one error."""

from typing import TYPE_CHECKING

from conformance.errors import UsageError
from conformance.ops.registry import Operators
from conformance.runner.trial import Trial
from conformance.suite.cases import expand, from_draft
from conformance.yamlfile import Map

if TYPE_CHECKING:
    from conformance.runner.bench import Bench

NAME = "proof"
# Without a proof of its own, a backend's wrong answers and refusals are verdicts like any other.
SET_UP_ERRORS = ("ImportError", "ModuleNotFoundError", "OSError", "FileNotFoundError")


def prove(bench: "Bench", operators: Operators) -> None:
    backend = bench.backend
    if (
        fault := _stated_fault(bench, operators)
        if backend.proof
        else _usual_fault(bench, operators)
    ):
        lines = [f"the backend {backend.name} cannot start: {fault}", backend.install]
        raise UsageError("\n".join(filter(None, lines)))


def _stated_fault(bench: "Bench", operators: Operators) -> str | None:
    assert bench.backend.proof
    stated = Map(bench.backend.proof.path, bench.backend.proof.line).take(bench.backend.proof)
    stated["name"] = NAME
    case = next(expand(stated, operators))
    trial = Trial(case, operators[case.op])
    for finding in bench.examine(trial):
        if finding.unsupported:
            return f"it does not take a trivial {case.op}: {finding.unsupported}"
        for failure in finding.failures:
            said = f"{failure.kind}: {failure.message}\n{failure.log}".strip()
            return f"it fails a trivial {case.op}: {said}"
    return None


def _usual_fault(bench: "Bench", operators: Operators) -> str | None:
    for op in operators.values():
        if op.trivial is None or op.name not in bench.client.signatures:
            continue
        trial = Trial(from_draft({"op": op.name, **op.trivial}, operators, NAME), op)
        (finding,) = bench.examine(trial)
        for failure in finding.failures:
            if failure.message.partition(":")[0] in SET_UP_ERRORS:
                return f"it fails a trivial {op.name}: {failure.message}"
        if not finding.unsupported:
            break
    return None
