"""Definitions in words. An operator's own text comes first, and then those that it shares."""

import inspect
from collections.abc import Callable
from dataclasses import replace

from conformance.ops.operator import Operator


def joined(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text)


def noted(*notes: str) -> Callable[[Operator], Operator]:
    """Adds paragraphs to an operator's definition."""
    return lambda op: replace(op, definition=joined(op.definition, *notes))


def paragraphs(op: Operator) -> list[str]:
    """Each on one line. One that is indented, as a table is, keeps its lines."""
    found = inspect.cleandoc(op.definition).split("\n\n")
    return [each if each[0] == " " else " ".join(each.split()) for each in found if each.strip()]
