"""Choosing the arguments for an adapter's function, by what its signature names."""

import contextlib
from collections.abc import Mapping
from typing import Any

from conformance.arrays import name_of
from conformance.errors import UsageError, misspelt, suggest
from conformance.judge.question import Question
from conformance.ops.operator import Invalid, Operator, Unjudged
from conformance.ops.tiles import form
from conformance.values import Case

Signature = Mapping[str, Any]


class Unsupported(Exception):
    """The function cannot be asked this case."""


def function_name(op: Operator, gradient: bool) -> str:
    return f"{op.name}_grad" if gradient else op.name


def _strays(op: Operator, gradient: bool, signature: Signature) -> tuple[list[str], list[str]]:
    """What the function needs and cannot be given, and what it can be given."""
    offered = [
        *op.inputs,
        *op.params,
        *op.resolved,
        "via",
        "saved_as",
        "case_id",
        "described",
        *["dout", "wanted"] * gradient,
    ]
    return [name for name in signature["required"] if name not in offered], offered


def check_signature(op: Operator, gradient: bool, signature: Signature, adapter: object) -> None:
    """A misspelt parameter would make every call a TypeError, which passes for a refusal.

    With other parameters, a function that the adapter imports or uses is a helper.
    """
    strays, offered = _strays(op, gradient, signature)
    if strays and (not signature["may_be_helper"] or misspelt(strays[0], offered)):
        function = function_name(op, gradient)
        raise UsageError(
            f"{adapter}: {function}() asks for {strays[0]!r}, which {op.name} does not have; "
            f"{suggest(strays[0], offered)}\n"
            f"If it is a helper, call it _{function}, or list only the kernels in `__all__`"
        )


def _described(question: Question) -> dict[str, Any]:
    """What a function that serves any operator cannot tell from the arguments."""
    op, outputs, resolved = question.op, None, {}
    with contextlib.suppress(Invalid, Unjudged):
        forms = {name: form(each) for name, each in question.allowed().items()}
        resolved = {name: each.value for name, each in op.resolve(question.call).items()}
        outputs = {
            name: [name_of(dtype), [*map(int, shape)]] for name, (shape, dtype) in forms.items()
        }
    return {"inputs": list(op.inputs), "outputs": outputs, "resolved": resolved}


def bind(case: Case, question: Question, signature: Signature) -> dict[str, Any]:
    op, call = question.op, question.call
    function = function_name(op, question.dout is not None)
    if signature["may_be_helper"] and (strays := _strays(op, bool(question.douts), signature)[0]):
        raise Unsupported(
            f"the adapter has no {function}(), only a helper that asks for {strays[0]!r}"
        )
    offered = {**call.params, **call.operands}
    if question.dout is not None:
        offered["dout"] = question.dout
    named = signature["names"]
    arguments = (
        {key: offered[key] for key in offered if key in named}
        if not signature["open"]
        else dict(offered)
    )

    # A gradient need not read its own input; every other input matters.
    given = [name for name in op.data_first if name not in call.absent]
    needed = [*given[question.dout is not None :], *case.params]
    if lacking := set(needed) - arguments.keys():
        lacking -= set(op.restates(call))
    if "case_id" in named and "case_id" not in offered:
        arguments["case_id"] = case.id
    if "wanted" in named and "wanted" not in offered and question.dout is not None:
        arguments["wanted"] = list(question.wanted)
    if "described" in named and "described" not in offered:
        arguments["described"] = _described(question)
    if "saved_as" in named:
        arguments["saved_as"] = dict(case.saved_as)
    if "via" in named:
        arguments["via"] = case.via
    elif case.via != "function":
        lacking.add("via")
    if wanted := [name for name in op.resolved if name in named]:
        try:
            resolved = op.resolve(call)
        except (Invalid, Unjudged):
            raise Unsupported(f"an invalid or open call has no {wanted[0]} to pass") from None
        for name in wanted:
            arguments[name] = resolved[name].value
            lacking -= set(resolved[name].replaces)
    if lacking and "dout" in arguments and "out_shape" in op.resolved:
        with contextlib.suppress(Invalid, Unjudged):  # `dout` has the output's shape
            lacking -= set(op.resolve(call)["out_shape"].replaces)
    if lacking:
        raise Unsupported(f"{function}() has no parameter {', '.join(sorted(lacking))}")
    return arguments
