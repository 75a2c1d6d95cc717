"""From a formula and its signature to an Operator: interval, gradient, validity and the rest."""

import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from conformance.arrays import Array, finfo, flattened, grouped, slot_of
from conformance.numerics.array import Bounded, Box, Mismatch, Undefined, bounded
from conformance.numerics.enclosure import Enclosure
from conformance.numerics.gradients import gradients, in_order, regrouped
from conformance.numerics.plain import unbounded
from conformance.numerics.sums import overflowing
from conformance.ops import generator, storage
from conformance.ops.allowed import Allowed, Exact, Index, Interval
from conformance.ops.arguments import plain
from conformance.ops.causes import LAYOUT_IGNORED
from conformance.ops.operator import (
    Call,
    Cause,
    Draft,
    Form,
    Invalid,
    Operator,
    Resolved,
    Unjudged,
    once_per_call,
)
from conformance.ops.shapes import require_indexable
from conformance.ops.signature import Signature, Spec
from conformance.ops.ties import CHOICES_DISAGREE, Choice
from conformance.ops.tiles import Tiled

WORKING_BYTES = 100  # for each element of the largest array that is computed whole
SOURCES_SHOWN = 8
FIRST_REPEATED = Cause(
    "bool-repeats-first", "fills a bool result with its first element", only="forward"
)
OfCopy = Callable[[Exact], Allowed]


def operator(
    *,
    rules: Mapping[str, str] | None = None,
    causes: Sequence[Cause] = (),
    runtimes: Mapping[str, str] | None = None,
    copies: bool = False,
    shaped_by: tuple[str, ...] = (),
    jumps: bool = False,
    adjust: generator.Adjust | None = None,
    has_choice: Callable[[Call], object] | None = None,
    may_refuse: Callable[[Call], str | None] = lambda call: None,
    **specs: Spec,
) -> Callable[[Callable[..., Any]], Operator]:
    """Makes an operator of a formula, with the function's name, parameters and docstring.

    A last `_` of the name is dropped. `rules` maps the names of its own validity rules to their
    texts. A formula that names `causes` gets those that are switched on, and one that names `call`
    gets the `Call`. One that only `copies` elements has no causes of arithmetic. `shaped_by` are
    the parameters that an adapter's `out_shape` stands in for. A float result `jumps` if a small
    change of an input may change it much, as that of `floor` does.

    `adjust(rng, shapes, params)` changes a random call in place, where its parts must fit together.
    `may_refuse(call)` says why a backend need not take a valid call, or gives None. Where
    `has_choice(call)` holds, the formula is applied again, and the private `ties.returned` gives it
    the backend's outputs.
    """

    def define(function: Callable[..., Any]) -> Operator:
        formula = Formula(function, specs)
        signature = formula.signature
        layout = replace(LAYOUT_IGNORED, applies=signature.moved)
        return Operator(
            function.__name__.removesuffix("_"),  # `abs_` leaves Python's own in reach
            formula.forward,
            inputs=signature.slots,
            params=signature.params,
            gradient=formula.gradient,
            rules={**signature.rules, **(rules or {})},
            causes=(
                *[layout] * bool(signature.layouts),
                *[CHOICES_DISAGREE] * bool(has_choice),
                *causes,
                replace(FIRST_REPEATED, applies=formula.gives_bools),
                *storage.CAUSES,
                *storage.ARITHMETIC_CAUSES * (not copies),
            ),
            generate=partial(generator.generate, signature, formula.is_valid, adjust),
            runtimes=runtimes or {},
            definition=inspect.cleandoc(function.__doc__ or ""),
            formula=function,
            optional=may_refuse,
            has_choice=has_choice or (lambda call: False),
            restates=formula.restates,
            resolved=("out_shape", *["channels_last"] * bool(signature.layouts)),
            resolve=partial(formula.resolve, shaped_by),
            features=formula.features,
            trace=formula.trace,
            memory=formula.memory,
            douts=lambda call: formula.applied(call).douts,
            plain=formula.plain,
            jumps=jumps,
            order=tuple(signature.specs),
            trivial=partial(generator.trivial, signature, formula.is_valid, adjust),
        )

    return define


@dataclass(frozen=True)
class Applied:
    """A formula on the inputs of one call. Nothing is computed yet."""

    inputs: Mapping[str, Bounded]
    outputs: Mapping[str, Bounded]
    is_list: bool

    @property
    def differentiable(self) -> list[Bounded]:
        return [each for each in self.outputs.values() if each.arithmetic.rounds]

    @property
    def douts(self) -> Form | list[Form]:
        forms = [(each.shape, each.dtype) for each in self.differentiable]
        return forms[0] if len(forms) == 1 and not self.is_list else forms

    def gradients(self, douts: Sequence[Bounded]) -> dict[str, Bounded]:
        inputs = {name: each for name, each in self.inputs.items() if each.arithmetic.rounds}
        pairs = list(zip(self.differentiable, douts, strict=True))
        return dict(zip(inputs, gradients(pairs, list(inputs.values())), strict=True))


class Formula:
    def __init__(self, function: Callable[..., Any], specs: Mapping[str, Spec]) -> None:
        self.function, self.signature = function, Signature(function, specs)
        self.applied = once_per_call(self._apply)

    def _apply(self, call: Call) -> Applied:
        arguments, moved = self.signature.arguments(call), self.signature.moved(call)
        how = storage.arithmetic(call)
        inputs = {
            name: bounded(storage.as_read(array, call), how)
            for name, array in call.inputs.items()
            if not self.signature.slots[slot_of(name)].draw
        }
        arguments |= call.operands | grouped(inputs)
        if moved:
            rank = inputs[moved].ndim
            arguments[moved] = inputs[moved].transpose(0, rank - 1, *range(1, rank - 1))
        try:
            result = self.function(**{name: arguments[name] for name in self.signature.takes})
        except Mismatch:
            raise Invalid("shapes") from None
        except Undefined as undefined:
            raise Unjudged(str(undefined)) from None
        outputs = flattened(result if isinstance(result, dict) else {"out": result})
        for name, each in outputs.items():
            if not isinstance(each, Bounded):
                raise TypeError("a formula returns a bounded array, or a list or dict of them")
            require_indexable(each.shape)
            if FIRST_REPEATED.name in call.causes and each.dtype == bool and each.size:
                each = (
                    each.reshape(each.size)
                    .take([0], 0)
                    .broadcast_to(each.size)
                    .reshape(*each.shape)
                )
            outputs[name] = each.transpose(0, *range(2, each.ndim), 1) if moved else each
        return Applied(inputs, outputs, isinstance(result, list))

    def gives_bools(self, call: Call) -> bool:
        outputs = self.applied(call).outputs.values()
        return any(each.dtype == bool and each.size > 1 for each in outputs)

    def forward(self, call: Call) -> Mapping[str, Allowed]:
        def outputs(call: Call) -> Mapping[str, Allowed]:
            return {name: allowed(each) for name, each in self.applied(call).outputs.items()}

        return storage.as_rounded(storage.in_its_width(outputs, call), call)

    def plain(self, call: Call) -> Mapping[str, Array]:
        done: dict[Bounded, Array] = {}
        return {name: unbounded(each, done) for name, each in self.applied(call).outputs.items()}

    def gradient(self, call: Call, dout: Array | list[Array]) -> Mapping[str, Allowed]:
        applied, douts = self.applied(call), dout if isinstance(dout, list) else [dout]
        upstream = [
            bounded(storage.upstream(each, call, out.shape, out.dtype), out.arithmetic)
            for each, out in zip(douts, applied.differentiable, strict=True)
        ]
        try:
            found = applied.gradients(upstream)
        except Undefined as undefined:
            raise Unjudged(str(undefined)) from None
        if any(np.isinf(each).any() for each in douts):
            found = {k: g if isinstance(g, Choice) else regrouped(g) for k, g in found.items()}
        results = {name: allowed(each, storage.as_gradient) for name, each in found.items()}
        return storage.as_rounded(results, call)

    def is_valid(self, shapes: Mapping[str, Any], params: Draft) -> bool:
        slots, usual = self.signature.slots, generator.usual_type(self.signature)
        inputs = {
            name: np.broadcast_to(np.zeros((), slots[slot_of(name)].dtype or usual), shape)
            for name, shape in shapes.items()
        }
        absent = tuple(slots.keys() - set(map(slot_of, shapes)))
        try:
            return bool(self._apply(Call(inputs, params, absent=absent)))
        except (Invalid, Unjudged):
            return False

    def restates(self, call: Call) -> Iterator[str]:
        for name, param in self.signature.params.items():
            value = plain(call[name])
            if isinstance(value, list) and value and all(n == param.default for n in value):
                yield name

    def resolve(self, shaped_by: tuple[str, ...], call: Call) -> Mapping[str, Resolved]:
        first = next(iter(self.applied(call).outputs.values()))
        return {
            "out_shape": Resolved(list(first.shape), shaped_by),
            "channels_last": Resolved(bool(self.signature.moved(call)), (*self.signature.layouts,)),
        }

    def features(self, call: Call) -> Mapping[str, Any]:
        arrays, tensors = call.inputs, self.signature.tensors
        found: dict[str, Any] = {"empty": not all(each.size for each in arrays.values())}
        for name, tensor in tensors.items():
            if tensor.optional or tensor.numbers:
                found[f"has_{name}"] = name not in call.absent
            elif tensor.many:
                found[f"{name}_count"] = len(call[name])
            elif len(tensors) > 1 and not tensor.axes:
                found[f"{name}_rank"] = call[name].ndim
        if shapes := {a.shape for name, a in arrays.items() if tensors[slot_of(name)].broadcasts}:
            found["broadcast"] = len(shapes) > 1
        if "dtype" in call.params and arrays:  # the feature of that name is the input's
            found["dtype_given"] = call["dtype"]
        for name, axis in self.signature.axes.items():
            if axis.several:
                listed = plain(call[name])
                count = len(listed) if isinstance(listed, list) else int(listed is not None)
                found[f"{name}_count"] = count
        if self.signature.layouts:
            found["channels_last"] = bool(self.signature.moved(call))
        with contextlib.suppress(Invalid, Unjudged):
            self.applied(call)
            found |= self.signature.lengths(call)
        return found

    def memory(self, call: Call, gradient: bool) -> int:
        """Copies take their own bytes. Any other array is worked out in a wider type."""
        copies: set[Bounded] = set()
        widest = 0
        for each in in_order(self.applied(call).outputs.values()):
            if each.moves and copies.issuperset(each.operands):
                copies.add(each)
            else:
                widest = max(widest, each.size, *(operand.size for operand in each.operands))
        copied = sum(each.size * each.dtype.itemsize for each in copies if each.operands)
        if gradient:  # that of a copy may be a sum
            widest = 4 * max([widest, *(each.size for each in copies)])
        return copied + WORKING_BYTES * widest

    def trace(self, call: Call, index: Index, is_gradient: bool, name: str = "") -> list[str]:
        """The elements that this one depends on, as its own gradient shows them."""
        try:
            return self._sources(call, index, is_gradient, name)
        except (Invalid, Unjudged, Undefined):  # in float64, or of a result without a gradient
            return []

    def _sources(self, call: Call, index: Index, is_gradient: bool, name: str) -> list[str]:
        copies = all(each.whole().error is None for each in self.applied(call).outputs.values())
        inputs = {
            key: each.real.astype(np.float64) if "float64" in tensor.dtypes else each
            for key, each in call.inputs.items()
            for tensor in [self.signature.tensors[slot_of(key)]]
        }
        applied = self._apply(replace(call, inputs=inputs))
        results, sources = applied.outputs, applied.inputs
        if is_gradient:
            douts = [bounded(np.ones(each.shape, each.dtype)) for each in applied.differentiable]
            results = applied.gradients(douts)
            sources = flattened({"dout": douts if isinstance(applied.douts, list) else douts[0]})
        result = results.get(name, next(iter(results.values())))
        if not (sources and result.arithmetic.rounds):
            return []
        seed = np.zeros(result.shape, result.dtype)
        seed[index] = 1
        slopes = gradients([(result, bounded(seed))], list(sources.values()), values_only=True)
        places = [
            f"{source}{place}"
            for source, slope in zip(sources, slopes, strict=True)
            for place in np.argwhere(slope.whole().value != 0)[: 2 * SOURCES_SHOWN].tolist()
        ]
        if not places:
            return [f"it depends on no element of {', '.join(sources)}"]
        listed = (" + " if copies else ", ").join(places[:SOURCES_SHOWN])
        words = "made from" if not copies else "a copy of" if len(places) == 1 else "the sum"
        return [f"{words} {listed}{' ...' * (len(places) > SOURCES_SHOWN)}"]


@np.errstate(all="ignore")
def interval(found: Enclosure, of_copy: OfCopy = lambda exact: exact) -> Allowed:
    if found.error is None:
        return of_copy(Exact(found.value))
    dtype = found.arithmetic.dtype
    if found.arithmetic.storage:  # only the result is held to the range of a half type
        found = overflowing(found, float(finfo(dtype).max))
    middle = None if found.kinds is None else found.middle
    return Interval(found.wide, found.radius, dtype, kinds=found.kinds, middle=middle)


def allowed(array: Bounded, of_copy: OfCopy = lambda exact: exact) -> Allowed:
    if isinstance(array, Choice):
        return array.free

    def part(box: Box | None) -> Allowed:
        return interval(array.whole() if box is None else array.part(box), of_copy)

    return Tiled(array.shape, array.dtype, part)
