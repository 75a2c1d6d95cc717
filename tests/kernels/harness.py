"""The product's own judging, on kernels in this process, so that they can share their cases."""

import importlib
import inspect
import itertools
import re
import zlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from support import gate

from conformance.arrays import fingerprint, flattened, grouped, slot_of, with_strides
from conformance.judge.checks import returned_arrays
from conformance.judge.ratchet import Ratchet
from conformance.ops.registry import load_operators
from conformance.runner.backend_session import BackendSession
from conformance.runner.binding import function_name
from conformance.runner.prepared_case import PreparedCase
from conformance.suite.cases import from_draft
from conformance.values import Outcome
from conformance.workers.backend import Backend
from kernels import plain
from kernels.plain_formulas import each

OPERATORS = load_operators(())
# By name, from each module `honest*.py`. Those named `plain...` are the bases of the mutants.
HONEST = {
    name: kernel
    for path in sorted(Path(__file__).parent.glob("honest*.py"))
    for name, kernel in importlib.import_module(f"kernels.{path.stem}").HONEST.items()
}


def has_kernel(kernel, name):
    """A step of a family may have the name of another family's operator."""
    return hasattr(kernel, getattr(kernel, "PREFIX", "") + name)


def functions(kernel):
    """What an adapter file with this kernel would define."""
    names = [function_name(op, grad) for op in OPERATORS.values() for grad in (False, True)]
    return {name: getattr(kernel, name) for name in names if has_kernel(kernel, name)}


@cache
def varied():
    """The gate with one point of every matrix first, then a second of each, and so on."""
    groups = defaultdict(list)
    for case in sorted(gate(), key=lambda case: zlib.crc32(case.id.encode())):
        groups[case.op, case.source].append(case)
    turns = [(turn, case) for group in groups.values() for turn, case in enumerate(group)]
    return [case for _, case in sorted(turns, key=lambda pair: pair[0])]


@cache
def _cases_for(base, valid):
    cases = [case for case in varied() if has_kernel(base, case.op)]
    return [case for case in cases if not case.expect.error] if valid else cases


def likely_first(mutant):
    """The cases that a mutant may be given, with those first that are likeliest to fail it."""
    cases = _cases_for(mutant.base, mutant.for_diagnosis)
    ops = {draft["op"] for draft in mutant.cases} if mutant.for_diagnosis else ()
    near = re.compile("|".join(map(re.escape, mutant.near.split("|"))))
    for is_near, is_own in itertools.product((True, False), repeat=2):
        for case in cases:
            if (case.op in ops) == is_own and bool(near.search(case.id)) == is_near:
                yield case


@cache
def _without_causes(op):
    return replace(OPERATORS[op], causes=())


def prepared(case):
    """Without causes: naming them is slow, and with no ledger it cannot change a verdict."""
    return PreparedCase(case, _without_causes(case.op))


def drafted(draft):
    """The prepared case of a draft, with causes."""
    made = PreparedCase(from_draft(draft, OPERATORS), OPERATORS[draft["op"]])
    made.check_file()
    return made


def _bits(value):
    return fingerprint(returned_arrays(Outcome("returned", value)))


class Signatures(Mapping):
    """Each is read when it is first asked for, since a mutant is asked for few."""

    def __init__(self, functions):
        self.functions, self.read = functions, {}

    def __getitem__(self, name):
        if name not in self.read:
            names = [*inspect.signature(self.functions[name]).parameters]
            self.read[name] = {"names": names, "open": "params" in names, "may_be_helper": False}
        return self.read[name]

    def __iter__(self):
        return iter(self.functions)

    def __len__(self):
        return len(self.functions)


class Caller:
    """Stands in for the client of a worker."""

    def __init__(self, kernel, repeat):
        self.functions, self.repeat = functions(kernel), repeat
        self.signatures = Signatures(self.functions)

    def call_all(self, requests):
        return [self.call(*vars(request).values()) for request in requests]

    def call(self, name, arguments, strides, case, trust, *_):
        def once():
            given = flattened({key: arguments[key] for key in map(slot_of, strides)})
            views = {key: with_strides(given[key], layout) for key, layout in strides.items()}
            value = self.functions[name](**arguments | grouped(views))
            value = each(np.array, list(value) if isinstance(value, tuple) else value)
            return value, [key for key in views if views[key].tobytes() != given[key].tobytes()]

        try:
            value, changed = once()
        except Exception as error:
            # A slip in a mutant's own code must not pass for a kill.
            if trust == "usual" and not isinstance(error, plain.Refused):
                error.args = (*error.args, case)
                raise
            return Outcome("refused", error=f"{type(error).__name__}: {error}")
        second = None
        if self.repeat and _bits(again := once()[0]) != _bits(value):
            second = Outcome("returned", again)
        return Outcome("returned", value, changed=tuple(changed), second=second)


class LocalSession(BackendSession):
    """A BackendSession without a worker or a ledger."""

    def __init__(self, name, kernel, repeat=False):
        self.backend, self.ratchet = Backend(name, name, Path(name)), Ratchet([], (), {})
        self.threaded = self.streaks = self._triage = None
        self._crashes = defaultdict(list)
        self.client = Caller(kernel, repeat)

    def takes(self, case):
        return case.op in self.client.functions

    def failures(self, prepared):
        return [failure for finding in self.examine(prepared) for failure in finding.failures]
