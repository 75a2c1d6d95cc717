"""Which kernels a runtime dispatches for a case, by the table in its backend's folder.

A table says where a kernel was seen not to be reached, so whatever it has not seen is included.
"""

import json
import math
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from conformance import shipped
from conformance.arrays import slot_of
from conformance.ops.operator import Operator, Param
from conformance.ops.registry import Operators
from conformance.values import Case, Input, Tensor

TABLE = "dispatch.json"
HELPER = 5  # a kernel that so many operators reach may serve any call of a new kind

Trait = tuple[str, str]
Traits = frozenset[Trait]


@dataclass(frozen=True)
class Reach:
    """Of one operator."""

    seen: Traits  # of the calls that were traced; none if the runtime lacks the operator
    kernels: Mapping[str, Traits]  # each with the traits that rule it out


@dataclass(frozen=True)
class Table:
    runtime: str  # with its version
    sources: Mapping[str, Any]  # how its source tree is laid out
    registered: frozenset[str]
    operators: Mapping[str, Reach]

    @cached_property
    def reached(self) -> Counter[str]:
        """Each kernel, with how many operators reach it."""
        return Counter(kernel for each in self.operators.values() for kernel in each.kernels)

    def may_serve(self, kernels: Set[str], op: Operator) -> bool:
        """Whether any case of this operator could reach one of these kernels."""
        if (reach := self._reach(op)) is None:
            return True
        return not kernels.isdisjoint(reach.kernels) or bool(reach.seen and self._helps(kernels))

    def knows(self, case: Case, operators: Operators) -> bool:
        """Not of a model, whose file is not opened, or of an operator that was never traced."""
        calls = [node.case for node in case.nodes] or [case]
        return all(self._reach(operators[each.op]) is not None for each in calls)

    def may_reach(self, kernels: Set[str], case: Case, operators: Operators) -> bool:
        calls = [(node.case, bool(node.reads)) for node in case.nodes] or [(case, False)]
        return any(self._may_reach(kernels, call, operators[call.op], fed) for call, fed in calls)

    def _may_reach(self, kernels: Set[str], case: Case, op: Operator, fed: bool) -> bool:
        if (reach := self._reach(op)) is None:
            return True
        if not self.may_serve(kernels, op):
            return False
        own = traits(case, op, fed)
        if any(own.isdisjoint(reach.kernels[each]) for each in kernels & reach.kernels.keys()):
            return True
        return bool(reach.seen and own - reach.seen) and self._helps(kernels)

    def _reach(self, op: Operator) -> Reach | None:
        return None if op.source else self.operators.get(op.name)

    def _helps(self, kernels: Set[str]) -> bool:
        return any(self.reached[each] >= HELPER for each in kernels)


def traits(case: Case, op: Operator, fed: bool = False) -> Traits:
    """What a front end may choose a kernel by. A node that is `fed` has inputs of unknown form."""
    found = {"via": case.via, "grad": _word(bool(case.grad))}
    for name, param in op.params.items():
        found[name] = _kind(case.params.get(name, param.default), param)
    given = {slot_of(name) for name in case.inputs}
    found |= {f"{name}.given": _word(name in given) for name in op.inputs}
    if fed:
        return frozenset(found.items())
    specs = case.inputs.values()
    types = [_dtype(case, op, name, spec) for name, spec in case.inputs.items()]
    found["strided"] = _word(any(spec.strides for spec in (*specs, case.dout)))
    found["empty"] = _word(any(0 in (spec.shape or ()) for spec in specs))
    for (name, spec), dtype in zip(case.inputs.items(), types, strict=True):
        slot = slot_of(name)
        if f"{slot}.dtype" not in found:
            found[f"{slot}.dtype"] = dtype
            found[f"{slot}.rank"] = "derived" if spec.shape is None else str(len(spec.shape))
    free = (not op.inputs[slot_of(name)].dtype for name in case.inputs)
    found["mixed"] = _word(len({t for t, is_free in zip(types, free, strict=True) if is_free}) > 1)
    return frozenset(found.items())


def _dtype(case: Case, op: Operator, name: str, spec: Input) -> str:
    return spec.dtype or op.inputs[slot_of(name)].dtype or case.dtype


def _word(value: object) -> str:
    return str(value).lower()


def _kind(value: Any, param: Param) -> str:
    """The value itself where there are few, and else its kind."""
    if isinstance(value, list | tuple):
        return "tensors" if any(isinstance(each, Tensor) for each in value) else "list"
    if isinstance(value, str):
        return value.lower() if value.lower() in map(str.lower, param.spellings) else "text"
    if value is None or isinstance(value, bool):
        return _word(value)
    if isinstance(value, int | float):
        if value in (0, 1, 2) or (isinstance(value, float) and not math.isfinite(value)):
            return f"{value:g}"
        return "negative" if value < 0 else "positive"
    return f"tensor-{_kind(value.value, param)}" if isinstance(value, Tensor) else "other"


def spelt(found: Set[Trait]) -> str:
    """As a table has them: `mode=area|nearest x.rank=3`."""
    keys = sorted({key for key, _ in found})
    return " ".join(f"{key}={'|'.join(sorted(v for k, v in found if k == key))}" for key in keys)


def _parsed(text: str) -> Traits:
    pairs = (each.partition("=") for each in text.split())
    return frozenset((key, value) for key, _, values in pairs for value in values.split("|"))


def read_table(path: Path) -> Table:
    stated = json.loads(path.read_text())
    operators = {
        name: Reach(_parsed(each["seen"]), {k: _parsed(v) for k, v in each["unless"].items()})
        for name, each in stated["operators"].items()
    }
    registered = frozenset(name for line in stated["registered"] for name in line.split())
    return Table(stated["runtime"], stated["sources"], registered, operators)


@cache
def shipped_tables() -> tuple[Table, ...]:
    return tuple(map(read_table, sorted(shipped.BACKENDS.glob(f"*/{TABLE}"))))
