"""One entry of a ledger, and how it is read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from packaging.specifiers import SpecifierSet

from conformance.arrays import dtype_meant
from conformance.errors import Faults, UsageError, misspelt, suggest
from conformance.ops.registry import Operators, load_operators
from conformance.values import KINDS
from conformance.versions import parse_range, parse_version
from conformance.yamlfile import Map, as_known, listed, scalar

PINS = ("cause", "rule", "error", "outputs")
CHECKS = ("forward", "gradient")
NEEDS = ("threads", "sequence")
STRAY_MEMORY = "any"  # in place of a digest, for an output that differs from run to run
SURROUNDINGS = ("numpy", "python")
_SINGLE = ("reason", "name", "link", "cause", "rule", "check", "needs", "example", "device")
_LISTS = ("error", "kind", "op", "cases", "backend")
_MAPPINGS = ("where", "outputs", "when")
KEYS = (*_SINGLE, *_LISTS, *_MAPPINGS, "versions")
TEXTS = (
    *("reason", "link", "error", "backend", "outputs", "when", "versions"),
    *("latest", "device", "measured"),
)


@dataclass(frozen=True)
class Entry:
    """One known divergence, held by exactly one of `cause`, `rule`, `error` and `outputs`."""

    source: str  # FILE:LINE
    reason: str
    name: str = ""
    link: str = ""
    cause: str = ""
    rule: str = ""
    errors: tuple[str, ...] = ()
    outputs: Mapping[str, str] = field(default_factory=dict)  # a digest for each case id
    stray: bool = False  # `outputs: any`, for every case in its scope
    kinds: tuple[str, ...] = ()
    check: str = ""  # forward or gradient
    needs: str = ""  # it holds only for a failure that needs threads, or a sequence of calls
    ops: tuple[str, ...] = ()
    where: Mapping[str, list[Any]] = field(default_factory=dict)
    cases: tuple[str, ...] = ()
    example: str = ""
    backends: tuple[str, ...] = ()
    device: str = ""
    versions: SpecifierSet | None = None
    when: Mapping[str, SpecifierSet | None] = field(default_factory=dict)  # of NumPy, Python

    @property
    def title(self) -> str:
        return self.name or self.cause or self.rule or next(iter(self.errors), "unexplained output")

    def is_stray(self, case: str) -> bool:
        """Whether it says that this case, which is in its scope, gives stray memory."""
        return self.stray or self.outputs.get(case) == STRAY_MEMORY

    def is_for(self, names: Sequence[str]) -> bool:
        return not self.backends or any(as_known(each, names) in names for each in self.backends)


def device_kind(facts: Mapping[str, str]) -> str:
    """`gpu`, of `gpu:1 (its model)`."""
    return re.split("[: ]", facts.get("device", "").lower())[0]


def on_device(stated: str, facts: Mapping[str, str]) -> bool:
    return stated.lower() in ("", facts.get("device", stated).lower(), device_kind(facts))


def read_entry(stated: Map, operators: Operators | None = None) -> Entry:
    """With `operators`, the names of causes and rules are checked too."""
    faults = Faults()
    with faults:
        stated.allow(KEYS)
        _require_keys(stated)  # not beside an unknown key, which may be the one meant
    for error in _misshapen(stated):
        faults.add(error)

    def texts(key: str) -> tuple[str, ...]:
        return tuple(str(each).strip() for each in listed(stated.get(key)) if each is not None)

    def text(key: str) -> str:
        return " ".join("".join(texts(key)).split())

    where, outputs, when = (
        stated[key] if isinstance(stated.get(key), Map) else Map() for key in _MAPPINGS
    )
    entry = Entry(
        stated.at(),
        text("reason"),
        text("name"),
        text("link"),
        text("cause"),
        text("rule"),
        tuple(" ".join(error.split()) for error in texts("error")),
        outputs={case: str(pin).lower() for case, pin in outputs.items()},
        stray=_is_stray(stated),
        kinds=tuple(as_known(kind, KINDS) for kind in texts("kind")),
        check=as_known(text("check"), CHECKS),
        needs=as_known(text("needs"), NEEDS),
        ops=texts("op"),
        where={key: _alternatives(key, value) for key, value in where.items()},
        cases=texts("cases"),
        example=text("example"),
        backends=texts("backend"),
        device=text("device"),
        versions=_versions(stated, "versions", faults),
        when={as_known(key, SURROUNDINGS): _versions(when, key, faults) for key in when},
    )
    names = "".join([*entry.ops, entry.cause, entry.rule])
    if names != names.lower() or not names.isascii():
        entry = _respelt(entry, operators or load_operators())
    for error in _unknown_names(stated, entry, operators) if operators else ():
        faults.add(error)
    faults.check()
    return entry


def _is_stray(stated: Map) -> bool:
    return str(stated.get("outputs")).lower() == STRAY_MEMORY


def _require_keys(stated: Map) -> None:
    faults = Faults()
    if sum(bool(stated.get(pin)) for pin in PINS) != 1:
        faults.add(stated.error(None, "an entry needs exactly one of " + ", ".join(PINS)))
    if not str(stated.get("reason") or "").strip():
        faults.add(stated.error(None, "an entry needs a reason; add `reason: WORDS`"))
    if "error" in stated and not any(map(stated.get, ("cases", "where", "op"))):
        message = "an error needs `cases`, `op` or `where` to say for which calls"
        faults.add(stated.error("error", message))
    if _is_stray(stated) and not all(map(stated.get, ("op", "where", "check"))):
        message = "`outputs: any` needs `op`, `where` and `check` to say for which calls"
        faults.add(stated.error("outputs", message))
    faults.check()


def _misshapen(stated: Map) -> Iterator[UsageError]:
    for key, value in stated.items():
        if key == "outputs" and _is_stray(stated):
            continue
        if key in _MAPPINGS and not isinstance(value, Map):
            yield stated.error(key, f"{key} must be a mapping such as {{key: value}}, or left out")
        elif key in _SINGLE and isinstance(value, list | Map):
            yield stated.error(key, f"{key} must be one piece of text (quote it if it holds ': ')")
        elif key in _LISTS and any(isinstance(each, list | Map) for each in listed(value)):
            yield stated.error(key, f"{key} must be text or a list (quote a text that holds ': ')")
        elif key == "cases" and any(str(each).endswith("/*") for each in listed(value)):
            yield stated.error(key, "cases takes ids or OP/NAME, and no patterns; narrow by `op`")
        elif key in _LISTS and isinstance(value, list) and None in value:
            yield stated.error(key, f"{key} has an empty item; fill it in, or remove its `-`")
    for key, words in (("check", CHECKS), ("needs", NEEDS)):
        if stated.get(key) is not None and as_known(stated[key], words) not in ("", *words):
            yield stated.error(key, f"{key} must be {' or '.join(words)}")
    for key in stated["when"] if isinstance(stated.get("when"), Map) else ():
        if meant := misspelt(key.lower(), SURROUNDINGS, 0.8):
            yield stated["when"].error(key, f"unknown key {key!r}; did you mean {meant!r}?")


def _alternatives(key: str, stated: Any) -> list[Any]:
    """The values of a feature. One that is text also stands for what it may have been typed for."""
    found = list(listed(stated))
    for word in [each for each in found if isinstance(each, str)]:
        meant = [dtype_meant(word)] if key == "dtype" else [word.lower(), word.upper()]
        found += [each for each in (*meant, scalar(word)) if each not in (word, None)]
    return found


def _versions(stated: Map, key: str, faults: Faults) -> SpecifierSet | None:
    text = str(stated.get(key) or "")
    if not text:
        return None
    if (versions := parse_range(f"=={text}" if parse_version(text) else text)) is None:
        faults.add(stated.error(key, f'{key} must be a version, or a range such as ">=3.0,<3.3"'))
    return versions


def _causes_and_rules(entry: Entry, operators: Operators) -> tuple[list[str], list[str]]:
    scope = [operators[name] for name in entry.ops or operators if name in operators]
    causes = dict.fromkeys(cause.name for op in scope for cause in op.causes)
    return list(causes), list(dict.fromkeys(rule for op in scope for rule in op.rules))


def _respelt(entry: Entry, operators: Operators) -> Entry:
    entry = replace(entry, ops=tuple(as_known(name, operators) for name in entry.ops))
    causes, rules = _causes_and_rules(entry, operators)
    return replace(entry, cause=as_known(entry.cause, causes), rule=as_known(entry.rule, rules))


def _unknown_names(stated: Map, entry: Entry, operators: Operators) -> Iterator[UsageError]:
    for key, words, known in (("op", entry.ops, operators), ("kind", entry.kinds, KINDS)):
        for word in words:
            if meant := misspelt(word, known):
                yield stated.error(key, f"unknown {key} {word!r}; did you mean {meant!r}?")
    if not set(entry.ops) <= operators.keys():
        return  # of an operator that this run has not loaded
    scope = (operators[name] for name in entry.ops or operators)
    if not entry.rule and (not entry.cause or any(entry.cause in op.cause_names for op in scope)):
        return
    causes, rules = _causes_and_rules(entry, operators)
    if entry.cause and entry.cause not in causes:
        yield stated.error(
            "cause", f"unknown cause {entry.cause!r}; {suggest(entry.cause, causes)}"
        )
    if entry.rule and rules and entry.rule not in rules:
        yield stated.error("rule", f"unknown rule {entry.rule!r}; {suggest(entry.rule, rules)}")
