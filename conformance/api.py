"""The public functions: load cases, run them, and check one array."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from conformance import maxima, shipped
from conformance.errors import UsageError
from conformance.judge.checks import examine
from conformance.judge.ratchet import Ratchet
from conformance.ops.operator import Call, Operator
from conformance.ops.registry import Operators, load_operators
from conformance.report.origins import origin_line
from conformance.runner import gate
from conformance.runner.prepared_case import PreparedCase
from conformance.runner.result import result_of
from conformance.runner.run_log import run_cases
from conformance.runner.settings import DEFAULT_BACKEND, Settings
from conformance.suite import files, models
from conformance.suite.ids import digest
from conformance.suite.inputs import make_call
from conformance.suite.select import Selection, kernel_notes, selected
from conformance.values import Case, Outcome, Result, Run
from conformance.workers.backend import Backend

Text = str | PathLike[str]
Texts = Text | Iterable[Text]


def load_cases(
    *paths: Texts,
    k: Texts = (),
    where: Texts = (),
    tags: Texts = (),
    ids: Texts = (),
    kernels: Texts = (),
    operators: Texts = (),
    max: Texts = (),
    inputs: Texts = (),
    shapes: Any = (),
) -> list[Case]:
    """The selected cases of these files, folders and models, or of the shipped suite.

    The keywords are the options of `conformance list`. Each takes one value or several. A dict
    stands for KEY=VALUE, as in `where={"mode": "area"}` or `shapes={"x": (1, 3, 48, 320)}`.
    """
    maxima.use(_texts(max))
    known = load_operators(_texts(operators))
    found = files.find([e for path in paths for e in _texts(path)] if paths else [shipped.PREFIX])
    given = {"inputs": _input_options(inputs), "shapes": _shape_options(shapes)}
    models.check_wanted(given, found)
    selection = Selection(
        _texts(k), _texts(where), _texts(tags), _texts(ids), None, _texts(kernels)
    )
    cases = files.load_for(selection, found, known, given["inputs"], given["shapes"])
    chosen = list(selected(cases, selection, known))
    for note in kernel_notes(chosen, selection, known):
        print(note, file=sys.stderr)
    return chosen


def run(
    cases: Case | Iterable[Case],
    backends: Texts = DEFAULT_BACKEND,
    *,
    options: Texts = (),
    known: Texts = (),
    operators: Texts = (),
    timeout: float = Settings.timeout,
    jobs: int = Settings.jobs,
    out: Text | None = None,
    max_failures: int = 0,
    thorough: bool = False,
) -> Run:
    """Judge backends on these cases, in supervised workers, as `conformance run` does.

    Their ledgers apply, but stale entries are not looked for. Only this takes a graph or a model.
    """
    cases = [cases] if isinstance(cases, Case | str | PathLike) else list(cases)
    settings = Settings(
        backends=_texts(backends),
        options=_texts(options),
        known=_texts(known),
        operators=_texts(operators),
        timeout=timeout,
        jobs=jobs,
        max_failures=max_failures,
        thorough=thorough,
    )
    loaded = load_operators(settings.operators)
    for case in cases:
        _check_case(case, loaded)
    if not cases or not settings.backends:
        raise UsageError("a run needs a case and a backend")
    if not 0 < timeout < 1e9 or min(jobs, max_failures) < 0:
        raise UsageError("timeout must be a positive number, and jobs and max_failures 0 or more")
    if len({case.id for case in cases}) < len(cases):
        raise UsageError("\n".join(files.name_clashes(cases)))
    footer = partial(gate.footer, settings=settings, whole_files=None, required=())
    done = run_cases(cases, settings, loaded, {}, footer, fspath(out) if out else None, quiet=True)
    if line := origin_line(done):
        print(line, file=sys.stderr)
    return replace(done, results=tuple(done.results))


def call_of(case: Case, *, operators: Texts = ()) -> Call:
    """The case's arrays and arguments, with the defaults filled in.

    The arrays are the caller's own.
    """
    return make_call(case, _operator(case, load_operators(_texts(operators))))


def check(case: Case, output: Any, *, operators: Texts = ()) -> Result:
    """Judge the forward output of a case, in this process. No ledger is read.

    It takes what `numpy.asarray` does. Several outputs are a tuple, or a mapping by name.
    An invalid case fails as `accepted`.
    """
    op = _operator(case, load_operators(_texts(operators)))
    prepared = PreparedCase(replace(case, forward=True, grad=()), op)
    prepared.check_file()
    backend = Backend("array", "array", Path())
    question, expected = prepared.posed(prepared.forward, backend)
    is_list = "out[0]" in (expected.answers or {})
    finding = examine(question, expected, Outcome("returned", _arrays(output, is_list)))
    return replace(
        result_of(prepared, [finding], backend, Ratchet([], (), {})), digest=digest(case)
    )


def _texts(value: Texts) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={each}" for key, each in value.items()]
    return [fspath(each) for each in ([value] if isinstance(value, str | PathLike) else value)]


def _input_options(inputs: Any) -> list[str]:
    listed = inputs.values() if isinstance(inputs, Mapping) else inputs
    listed = [inputs] if isinstance(inputs, str | PathLike | np.ndarray) else listed
    if not all(isinstance(each, str | PathLike) for each in listed):
        raise UsageError("`inputs` names files; write each array with numpy.save")
    return _texts(inputs)


def _shape_options(shapes: Any) -> list[str]:
    """A shape may also be its lengths."""
    if isinstance(shapes, list | tuple) and any(isinstance(each, int) for each in shapes):
        return [str(shapes)]
    return _texts(shapes)


def _check_case(case: Case, operators: Operators) -> None:
    if not isinstance(case, Case):
        raise UsageError(f"{case!r:.80} is not a case; get cases from load_cases")
    for call in [node.case for node in case.nodes] if case.is_graph else [case]:
        if call.op not in operators:
            raise UsageError(f"{case.id}: pass the file that defines {call.op} as `operators`")


def _operator(case: Case, operators: Operators) -> Operator:
    _check_case(case, operators)
    if case.is_graph:
        raise UsageError(f"{case.id} is a {case.op}, and no single call; judge it with `run`")
    return operators[case.op]


def _arrays(output: Any, is_list: bool) -> Any:
    if isinstance(output, Mapping):
        return {name: np.asarray(each, order="C") for name, each in output.items()}
    if isinstance(output, tuple) or (is_list and isinstance(output, list)):
        return [np.asarray(each, order="C") for each in output]
    return np.asarray(output, order="C")
