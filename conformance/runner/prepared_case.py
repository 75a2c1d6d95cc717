"""A case made ready for any backend: its inputs, and what the definition says of them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from conformance.arrays import Array, flattened, grouped, name_of
from conformance.errors import Disagreement, suggest
from conformance.judge.checks import Expected, Finding, has_chosen
from conformance.judge.diagnose import KEPT
from conformance.judge.question import Answers, Question
from conformance.numerics.rounding import wider
from conformance.ops.allowed import Allowed, Interval, show
from conformance.ops.operator import Disputed, Form, Invalid, Operator, Unjudged
from conformance.ops.tiles import form
from conformance.ops.user_operators import users_frames
from conformance.runner import memory
from conformance.suite.ids import digest
from conformance.suite.inputs import make_array, make_call
from conformance.suite.select import facets
from conformance.values import Case
from conformance.workers.backend import Backend

LITERAL_TOLERANCE = 1e-4


class PreparedCase:
    def __init__(self, case: Case, op: Operator) -> None:
        self.case, self.op = case, op
        self.call = make_call(case, op)
        self.forward = Question(op, self.call)
        self.expected = self._ask(self.forward)
        self.forms = [form(each) for each in (self.expected.answers or {}).values()]
        sizes = [math.prod(shape) for shape, _ in self.forms]
        self.elements = max([*(each.size for each in self.call.inputs.values()), *sizes], default=0)
        if self.elements > KEPT:
            whole = memory.WHOLE_BYTES * self.elements
            cramped = whole > memory.ASSURED and whole > memory.free_memory()
            self.forward = replace(self.forward, elements=self.elements, cramped=cramped)
        self._asked = {("forward", None, None, (), True): self.expected}
        self.features = {**facets(case, op), **op.features(self.call)}

    @cached_property
    def digest(self) -> str:
        return digest(self.case)

    @cached_property
    def gradient(self) -> Question | None:
        """None when the case asks for no gradient, or has no output for one to start from."""
        case = self.case
        if not case.grad:
            return None
        if self.expected.answers is not None:
            forms = self.op.douts(self.call) if self.op.douts else self.forms[0]
            return self.gradient_from(forms) if forms else None
        try:
            shape = tuple(self.op.resolve(self.call)["out_shape"].value)
        except (Invalid, Unjudged, KeyError):
            return None
        return self.gradient_from((shape, self.call.data.dtype))

    def gradient_from(self, forms: Form | list[Form]) -> Question:
        """For an output of this form, or for several."""
        douts = {
            name: make_array(self.case, name, self.case.dout, shape, name_of(dtype))
            for name, (shape, dtype) in flattened({"dout": forms}).items()
        }
        return replace(self.forward, dout=grouped(douts)["dout"], wanted=self.case.grad)

    def gradient_after(self, findings: Sequence[Finding]) -> Question:
        """The gradient, by the reading and the choices that the backend's forward call shows."""
        gradient = self.gradient
        assert gradient
        for each in findings:
            if each.arrays and each.answers:
                if reading := each.question.call.causes:
                    if self.case.dout.values is None and not self.case.dout.file:
                        gradient = self.gradient_from(form(next(iter(each.answers.values()))))
                    gradient = replace(gradient, call=replace(gradient.call, causes=reading))
                if not each.varied and has_chosen(each.question, each.answers, each.arrays):
                    gradient = gradient.following(each.arrays)
        return gradient

    def algorithms(self, backend: Backend) -> tuple[str, ...]:
        """Those that the backend declares, and that could serve this call."""
        return tuple(name for name in backend.algorithms if name in self.op.algorithms(self.call))

    def posed(self, question: Question, backend: Backend) -> tuple[Question, Expected]:
        """The question with what the backend declares and any override, and what it must answer."""
        tolerance = self.case.tolerance or backend.tolerance
        if tolerance or backend.precision:
            question = replace(question, tolerance=tolerance, precision=backend.precision)
        if algorithms := self.algorithms(backend):
            question = question.by_algorithms(algorithms)
        if not (compiled := backend.judge != "numpy"):
            question = replace(question, call=replace(question.call, compiled=False))
        key: Any = (question.direction, tolerance, backend.precision, algorithms, compiled)
        if question.call.returned or question.call.causes:
            return question, self._ask(question)
        if key not in self._asked:
            self._asked[key] = self._ask(question)
        expected, error = self._asked[key], self.case.expect.error
        if backend.error_classes and isinstance(error, str) and expected.rule:
            expected = replace(expected, error_class=error)
        return question, expected

    def _ask(self, question: Question) -> Expected:
        try:
            answers, optional = question.allowed(), self.op.optional(self.call)
            in_part = self.op.partly_open(self.call)
            if question.dout is None:
                return Expected(answers, optional=optional, open_because=in_part or "")
            # Without a forward call, `dout` may not have the shape of the backend's reading.
            return Expected(answers, optional=optional or (None if self.case.forward else in_part))
        except Invalid as invalid:
            return Expected(rule=invalid.rule)
        except Unjudged as unjudged:
            return Expected(open_because=str(unjudged), disputed=isinstance(unjudged, Disputed))

    def check_file(self) -> None:
        """Stop the run if the case file and the reference disagree."""
        if fault := self._fault():
            raise Disagreement(f"{self.case.source}: {self.case.id}: {fault}")

    def _fault(self) -> str | None:
        expect, expected = self.case.expect, self.expected
        if expected.rule and not expect.error:
            text = self.op.rules.get(expected.rule, expected.rule)
            fix = f"Mend it{self._hint()}, or add `expect: {{error: true}}`"
            return f"the call is invalid{self._place()}: {text}. {fix}"
        if not self.case.forward and self.gradient is None:
            return "`grad: only` needs a call whose output shape is defined"
        if expected.answers is None:
            stated = replace(expect, error=False) if expected.disputed else expect
            if expected.open_because and any(vars(stated).values()):
                return f"nothing can be expected here: {expected.open_because}"
            return None
        if expect.error:
            return "it expects an error, but the call is valid"
        return self._literal_fault(expected.answers)

    def _place(self) -> str:
        """Where a user's operator found it so, since the slip may be there."""
        try:
            self.forward.allowed()
        except Invalid as invalid:
            for frame in reversed(users_frames(invalid.__context__ or invalid)):
                if frame.filename == self.op.source:
                    return f" by {frame.filename}:{frame.lineno}"
        return ""

    def _hint(self) -> str:
        """A word that the operator does not list, or else the inputs' shapes."""
        for name, value in self.case.params.items():
            words = self.op.params[name].spellings
            if words and isinstance(value, str) and value not in words:
                return f" ({name} is {value!r}; {suggest(value, words)})"
        shapes = (f"{name} is {list(each.shape)}" for name, each in self.call.inputs.items())
        return f" ({', '.join(shapes)})"

    def _literal_fault(self, answers: Answers) -> str | None:
        expect, allowed = self.case.expect, next(iter(answers.values()))
        if expect.shape not in (None, shape := self.forms[0][0]):
            stated = list(expect.shape or ())
            return f"it expects the shape {stated}; the reference gives {list(shape)}"
        if expect.values is None:
            return None
        out = allowed.value
        if len(expect.values) != out.size:
            return f"it expects {len(expect.values)} values; the reference gives {out.size}"
        wrong = _beyond(np.array(expect.values, np.longdouble).reshape(out.shape), allowed)
        if not wrong.any():
            return None
        flat = int(wrong.argmax())
        index = [int(i) for i in np.unravel_index(flat, out.shape)]
        right = show(out.flat[flat])
        return f"it expects {expect.values[flat]} at {index}; the reference gives {right}"


def _beyond(literal: Array, allowed: Allowed) -> Array:
    """Where literal values are both far from the reference's and outside its interval."""
    out = allowed.value
    with np.errstate(all="ignore"):
        radius = LITERAL_TOLERANCE * np.abs(literal[np.isfinite(literal)]).max(initial=0)
        near = Interval(out.real.astype(wider(out.dtype)), radius, literal.dtype).excess(literal)
        stored = literal.astype(out.dtype)
        fits_type = (stored == literal) | (out.dtype.kind not in "biu")
        return (near > 1) & ~((allowed.excess(stored) <= 1) & fits_type)
