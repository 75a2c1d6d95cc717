"""Declared limits: the calls that a backend says it does not take."""

import itertools
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from conformance.errors import UsageError, misspelt
from conformance.yamlfile import Map, listed

_COMPARISON = re.compile(r"([<>]=?)\s*([-+]?\d+\.?\d*(?:e[-+]?\d+)?)")
_OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
Conditions = Mapping[str, list[Any]]
Quantifier = Callable[[list[bool]], bool]


@dataclass(frozen=True)
class Limit:
    reason: str
    where: Conditions  # with `op` among them
    unless: Conditions
    source: str = ""  # FILE:LINE

    def check_names(self, operators: Collection[str], features: Collection[str]) -> None:
        """A word that is nearly a known one is a slip, and would leave the limit idle."""
        stated = [(name, operators) for name in self.where.get("op", ())]
        for word, known in [*stated, *((key, features) for key in (*self.where, *self.unless))]:
            if meant := misspelt(str(word), known, cutoff=0.8):
                raise UsageError(f"{self.source}: unknown name {word!r}; did you mean {meant!r}?")

    def covers(self, features: Mapping[str, Any]) -> bool:
        """A case that lacks a feature, as an invalid one may, is not covered."""
        if not features.keys() >= {*self.where, *self.unless}:
            return False
        # One axis that is past a bound puts the call past it.
        is_spared = self.unless and _holds(self.unless, features, all)
        return _holds(self.where, features, any) and not is_spared


def _holds(conditions: Conditions, features: Mapping[str, Any], enough: Quantifier) -> bool:
    return all(
        any(_fits(features[key], each, enough) for each in conditions[key]) for key in conditions
    )


def _fits(value: Any, wanted: Any, enough: Quantifier) -> bool:
    if isinstance(wanted, str) and (match := _COMPARISON.fullmatch(wanted)):
        fitting = [_OPERATORS[match[1]](each, float(match[2])) for each in _numbers(value)]
        return bool(fitting) and enough(fitting)
    return bool(value == wanted)


def _numbers(value: Any) -> list[float]:
    """Those in a feature's value, which may be a list or a tensor as a case states it."""
    if isinstance(value, dict):
        return _numbers(value.get("tensor"))
    if isinstance(value, list):
        return [number for item in value for number in _numbers(item)]
    return [value] if type(value) in (int, float) else []


def read_limits(manifest: Map) -> tuple[Limit, ...]:
    stated = manifest.get("limits") or []
    if not isinstance(stated, list) or not all(isinstance(each, Map) for each in stated):
        raise manifest.error("limits", "`limits` must be a list of mappings")
    return tuple(map(_read_limit, stated))


def _read_limit(stated: Map) -> Limit:
    stated.allow(("reason", "op", "where", "unless"))
    if not isinstance(stated.get("reason"), str) or not stated["reason"].strip():
        raise stated.error("reason", "a limit needs a reason")
    where, unless = _conditions(stated, "where"), _conditions(stated, "unless")
    if "op" in stated:
        where["op"] = listed(stated["op"])
    if not where and not unless:
        raise stated.error(None, "a limit needs `op`, `where` or `unless` to say for which calls")
    return Limit(" ".join(stated["reason"].split()), where, unless, stated.at())


def _conditions(stated: Map, key: str) -> dict[str, list[Any]]:
    if not isinstance(stated.get(key, {}), dict):
        raise stated.error(key, f"`{key}` must be a mapping of features to values")
    conditions = {feature: listed(values) for feature, values in stated.get(key, {}).items()}
    for value in itertools.chain(*conditions.values()):
        if (
            isinstance(value, str)
            and value[:1] in ("<", ">", "=", "!")
            and not _COMPARISON.fullmatch(value)
        ):
            raise stated.error(
                key, f"{value!r} is no comparison; write <, <=, > or >= and a number"
            )
    return conditions
