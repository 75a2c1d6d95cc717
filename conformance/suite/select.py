"""Choosing among cases."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from conformance.arrays import slot_of
from conformance.errors import UsageError, suggest
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.suite.drafts import stated
from conformance.suite.ids import spell
from conformance.suite.kernels import Kernels
from conformance.suite.keys import SAVED_AS
from conformance.suite.keywords import compile_keywords
from conformance.suite.lazy import kept
from conformance.values import Case, Input

HEAVY = "heavy"  # cases with this tag run only when asked for
SAVED_FEATURES = tuple(f"saved_as.{key}" for key in SAVED_AS)


@dataclass(frozen=True)
class Selection:
    """All fields must hold. Among tags, ids, kernels, or values of one key, any one will do."""

    keywords: Sequence[str] = ()
    where: Sequence[str] = ()
    tags: Sequence[str] = ()
    ids: Sequence[str] = ()
    shard: str | None = None
    kernels: Sequence[str] = ()  # names, or source files

    @property
    def stated(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def narrows(self) -> bool:
        return any(self.stated.values())

    @cached_property
    def wanted_kernels(self) -> Kernels | None:
        return Kernels(self.kernels) if self.kernels else None

    def needed(self, operators: Operators) -> set[str] | None:
        """The only operators whose cases it could select, or None. Ids are checked against all."""
        if self.ids or not (kernels := self.wanted_kernels):
            return None
        return {name for name, op in operators.items() if kernels.may_serve(op)}

    def named_operators(self) -> set[str]:
        """Those that its ids start with, or else those of `--where op=`. It selects no other's."""
        pairs = [pair.partition("=") for pair in self.where]
        by_id = {name.partition("/")[0] for name in self.ids}
        return by_id or {_comparable(value) for key, _, value in pairs if key == "op"}


def facets(case: Case, op: Operator) -> dict[str, Any]:
    """What can be said of a case without making its inputs, with defaults filled in."""
    name, data = next(iter(case.inputs.items()), ("", Input()))
    own = op.inputs[slot_of(name)].dtype if name and op.inputs else case.params.get("dtype")
    fill = "uniform" if data.fill is None else data.fill
    return {
        **op.defaults,
        **{key: stated(value) for key, value in case.params.items()},
        "op": case.op,
        "dtype": data.dtype or own or case.dtype,
        "rank": len(data.shape or ()),
        "via": case.via,
        **{f"saved_as.{key}": value for key, value in case.saved_as.items()},
        "grad": bool(case.grad),
        **({"first_input_fixed": True} if case.grad and slot_of(name) not in case.grad else {}),
        "fill": "values" if data.values or data.file else fill,
        "strided": any(spec.strides for spec in (*case.inputs.values(), case.dout)),
    }


def keywords(case: Case, op: Operator) -> list[str]:
    """What `-k` searches besides the id: parameter values, type, path and tags."""
    found = facets(case, op)
    stated_pairs = [f"{key}={spell(found[key])}" for key in case.params]
    words = [found[key] for key in (*op.params, "dtype", "via") if isinstance(found[key], str)]
    return [*stated_pairs, *words, *case.tags]


def select(
    cases: Sequence[Case], selection: Selection, operators: Operators, heavy: bool = False
) -> Sequence[Case]:
    if not (heavy or HEAVY in selection.tags or selection.ids):
        cases = kept(cases, lambda case: HEAVY not in case.tags, HEAVY)
    tests = list(_tests(selection, operators))
    return kept(cases, lambda case: all(test(case) for test in tests)) if tests else cases


def selected(cases: Sequence[Case], selection: Selection, operators: Operators) -> Sequence[Case]:
    """As `select`, where a wrong id or an empty selection is an error."""
    require_ids(cases, selection.ids)
    chosen = select(cases, selection, operators)
    if not chosen and selection.kernels:
        raise UsageError(
            f"none of these cases reaches {' or '.join(selection.kernels)}. Add `shipped:` to the "
            "paths, or loosen the rest of the selection"
        )
    if not chosen:
        raise UsageError(
            f"the selection matches none of the {len(cases)} cases. Loosen it; `conformance list` "
            "prints the ids, and cases tagged heavy need `--tag heavy`"
        )
    return chosen


def kernel_notes(chosen: Iterable[Case], selection: Selection, operators: Operators) -> list[str]:
    if not (kernels := selection.wanted_kernels):
        return []
    doubtful = Counter(case.op for case in chosen if kernels.is_in_doubt(case, operators))
    return kernels.notes + [
        f"--kernel: the kernels of {op} are not known, so its cases are selected too ({count})"
        for op, count in doubtful.items()
    ]


def _tests(selection: Selection, operators: Operators) -> Iterator[Callable[[Case], object]]:
    if ids := set(selection.ids):
        yield lambda case: case.id in ids or case.id.split("[")[0] in ids
    if tags := set(selection.tags):
        yield lambda case: tags.intersection(case.tags)
    if selection.shard:
        index, count = _shard(selection.shard)
        yield lambda case: zlib.crc32(case.id.encode()) % count == index - 1
    if kernels := selection.wanted_kernels:
        yield lambda case: kernels.may_reach(case, operators)
    if selection.where:
        wanted = _conditions(selection.where, operators)
        yield lambda case: _meets(facets(case, operators[case.op]), wanted)
    if expressions := list(map(compile_keywords, selection.keywords)):

        def matches(case: Case) -> bool:
            text = "\n".join([case.id, *keywords(case, operators[case.op])]).lower()
            return all(each(text) for each in expressions)

        yield matches


def require_ids(cases: Sequence[Case], ids: Iterable[str]) -> None:
    """A misspelt id is an error, even beside others that match."""
    known = {name for case in cases for name in (case.id, case.id.split("[")[0])} if ids else ()
    for name in ids:
        if name not in known:
            near = suggest(
                name, [each for each in known if each[:1] == name[:1] and "[" not in each]
            )
            hint = near if near.startswith("did") else "`conformance list` prints the ids"
            raise UsageError(f"no case has the id {name!r}; {hint}")


def _conditions(pairs: Iterable[str], operators: Operators) -> dict[str, set[str]]:
    keys = ["op", "dtype", "rank", "via", "grad", "fill", "strided", *SAVED_FEATURES]
    keys += [name for op in operators.values() for name in op.params]
    wanted: dict[str, set[str]] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"--where {pair}: write KEY=VALUE, such as mode=bilinear")
        if key not in keys:
            raise UsageError(f"--where {pair}: unknown key; {suggest(key, keys)}")
        wanted.setdefault(key, set()).add(_comparable(value))
    return wanted


def _comparable(text: str) -> str:
    return re.sub(r"\s|(?<=\d)\.0\b", "", text.lower())


def _meets(found: Mapping[str, Any], wanted: Mapping[str, set[str]]) -> bool:
    return all(key in found and _comparable(spell(found[key])) in wanted[key] for key in wanted)


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise UsageError(f"--shard {text}: write I/N with I from 1 to N, such as 2/4")
    return int(match[1]), int(match[2])
