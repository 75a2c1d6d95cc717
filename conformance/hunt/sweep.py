"""The cases of a sweep: every pair of input and output length."""

from conformance.ops.registry import Operators
from conformance.suite.cases import from_draft
from conformance.suite.keywords import compile_keywords
from conformance.values import Case


def sweep_cases(
    operators: Operators, up_to: int, axis: int, dtype: str, keywords: str
) -> list[Case]:
    """Cases named `sweep LABEL N->M`."""
    matches, lengths = compile_keywords(keywords), range(1, up_to + 1)
    return [
        from_draft({"op": op.name, "dtype": dtype, **draft}, operators, f"sweep {label} {n}->{m}")
        for op in operators.values()
        if op.sweep
        for n in lengths
        for m in lengths
        for label, draft in op.sweep(n, m, axis).items()
        if matches(label.lower())
    ]
