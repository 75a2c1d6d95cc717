"""What each line of a run file must hold. The views count on this, and check nothing again.

A key that no type here names may come from a later release, so it is no fault.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any, Literal, TypedDict

from msgspec import UNSET, Meta, Struct, UnsetType, ValidationError, convert

from conformance.values import DIRECTIONS, SPEEDS, UNTIMED, VERDICTS, Failure, Result

Ledgers = Mapping[str, Mapping[str, Any]]  # the header's entries, by backend and source
_Verdict = Literal[VERDICTS]  # type: ignore[valid-type]
_Elements = list[int | float | str]  # NaN and infinity are text
_Positive = Annotated[float, Meta(gt=0, lt=1e30)]
_Rounds = Annotated[list[_Positive], Meta(min_length=1)]
_Figure = Annotated[float, Meta(ge=0)] | Literal["inf", "nan"]
_NO_KEYS: Any = dict  # to mypy, an empty dict is no default for a TypedDict


class Format(Struct):
    format: int


class _Entry(Struct):
    title: str
    reason: str


class _Backend(Struct):
    name: Annotated[str, Meta(min_length=1)]
    spec: str = ""
    version: str = ""
    commit: str = ""
    device: str = ""
    host: str = ""
    options: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    limits: tuple[str, ...] = ()
    labelled: bool = False
    ledger: dict[str, _Entry] = {}


class _Selection(Struct, frozen=True):
    operators: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    shapes: tuple[str, ...] = ()
    shard: Annotated[str, Meta(pattern=r"^\d{1,9}/\d{1,9}\Z")] = "1/1"

    def __post_init__(self) -> None:
        index, count = map(int, self.shard.split("/"))
        if not 1 <= index <= count:
            raise ValueError("`shard` must be I/N with I from 1 to N")


class _Diff(TypedDict):
    a: str
    b: str
    exact: bool


class _Limit(Struct):
    slower: _Positive


class _Header(Struct):
    backends: list[_Backend]
    versions: dict[str, Any] = {}
    machine: dict[str, Any] = {}
    selection: _Selection = _Selection()
    causes: dict[str, str] = {}
    families: dict[str, list[str]] = {}
    diff: _Diff | UnsetType = UNSET
    timing: _Limit | UnsetType = UNSET


class _Unmet(Struct):
    case: str
    backend: str
    check: str = ""


class _Timing(Struct):
    case: str
    op: str
    direction: Literal[DIRECTIONS]  # type: ignore[valid-type]
    verdict: Literal[SPEEDS + UNTIMED]  # type: ignore[valid-type]
    reason: str | UnsetType = UNSET
    shapes: list[list[int]] | UnsetType = UNSET
    seconds: tuple[_Rounds, _Rounds] | UnsetType = UNSET
    marked: tuple[bool, bool] | UnsetType = UNSET
    ratio: _Positive | UnsetType = UNSET
    interval: tuple[_Positive, _Positive] | UnsetType = UNSET

    def __post_init__(self) -> None:
        figures = self.shapes, self.seconds, self.marked, self.ratio, self.interval
        timed = self.verdict in SPEEDS
        if (self.reason is UNSET) != timed or any((each is UNSET) == timed for each in figures):
            raise ValueError("a timing must have its figures, or else a `reason`")


class _Footer(Struct):
    results: int
    exit: Literal[0, 1, 2]
    stale: tuple[str, ...] = ()
    unmet: tuple[_Unmet, ...] = ()
    timings: tuple[_Timing, ...] = ()
    stopped: str = ""


class _Sample(TypedDict):
    shape: list[int]
    start: list[int]
    size: list[Annotated[int, Meta(gt=0)]]
    expected: _Elements
    actual: _Elements
    error: _Elements
    outside: str


class _Origin(TypedDict):
    source: str
    unit: str
    total: int
    at_least: bool
    file: str
    count: int


class _Extras(TypedDict, total=False):
    ulps: int
    open: bool
    nearer: Literal[0, 1]


class _Versus(_Extras):
    close: bool
    message: str


class _Coverage(TypedDict):
    judged: Annotated[int, Meta(ge=0)]
    total: Annotated[int, Meta(ge=0)]


class _Output(Struct):
    name: str
    state: str
    error: float | Literal["inf", "nan"]
    allowed: float | Literal["inf", "nan"]
    why: str = ""


class _Traced(Struct):
    at: Annotated[int, Meta(ge=0)]
    name: str
    kind: str
    reads: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    starts: bool = False
    exposed: tuple[_Figure, _Figure] | UnsetType = UNSET
    deployed: tuple[_Figure, _Figure] | UnsetType = UNSET
    alone: tuple[_Figure, _Figure] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if any(each >= self.at for each in self.reads):
            raise ValueError("a node of `trace` must come after those that it `reads`")


class _Graph(Struct):
    shapes: Annotated[list[dict[str, list[int]]], Meta(min_length=1)]
    outputs: tuple[_Output, ...] = ()
    problem: str = ""
    unjudged: dict[str, list[str]] = {}
    followed: tuple[str, ...] = ()
    slight: dict[str, list[str]] = {}
    coarse: tuple[str, ...] = ()
    trace: tuple[_Traced, ...] = ()


# These two state only the fields that a file must hold more strictly than the base class says.
@dataclass(frozen=True)
class _Failure(Failure):
    message: str = ""  # an error may have no words, and the writer leaves out what is empty
    sample: _Sample = field(default_factory=_NO_KEYS)

    def __post_init__(self) -> None:
        """The page draws as many elements as `size` says."""
        if len(self.nodes) != len(self.operators):
            raise ValueError("`nodes` and `operators` must be as many")
        if sample := self.sample:
            counts = {len(sample[key]) for key in ("expected", "actual", "error", "outside")}
            if counts != {math.prod(map(float, sample["size"]))}:
                raise ValueError("`sample` has not as many elements as its `size` says")


@dataclass(frozen=True)
class _Result(Result):
    case: Annotated[str, Meta(pattern=r"^[^\[]")]
    digest: Annotated[str, Meta(pattern=r"^\S+\Z")]
    verdict: _Verdict
    checks: Mapping[str, _Verdict] = field(default_factory=_NO_KEYS)
    failures: tuple[_Failure, ...] = ()
    origin: _Origin = field(default_factory=_NO_KEYS)
    versus: Mapping[str, _Versus] = field(default_factory=_NO_KEYS)
    coverage: _Coverage = field(default_factory=_NO_KEYS)  # type: ignore[assignment]


def header_of(line: Mapping[str, Any]) -> dict[str, Any]:
    """With the keys that an older file, or a baseline, lacks."""
    read = convert(line, _Header)
    header = {"selection": {}, "causes": {}, **line}
    header.pop("incomplete", None)  # which only `merge` can tell
    usual = {"labelled": False, "options": [], "notes": [], "limits": [], "ledger": {}}
    header["backends"] = [{**usual, "spec": each["name"], **each} for each in line["backends"]]
    names = {each.name for each in read.backends}
    if len(names) < len(read.backends):
        raise ValidationError("`backends` has one name twice")
    if read.diff is not UNSET:
        header["diff"] = read.diff  # without unknown keys, since `merge` compares it
        if len({read.diff["a"], read.diff["b"]} & names) < 2:
            raise ValidationError("`diff` must name two of the backends")
    return header


def result_of(line: Mapping[str, Any]) -> Result:
    read = convert(line, _Result)
    if bool(read.failures) != (read.verdict in ("fail", "known")):
        count = len(read.failures)
        raise ValidationError(f"it has the verdict {read.verdict} and {count} `failures`")
    for failure in read.failures:
        if failure.check not in read.checks:
            raise ValidationError(f"`checks` lacks {failure.check!r}, which failed")
    if read.coverage and read.coverage["judged"] > read.coverage["total"]:
        raise ValidationError("`coverage` has more nodes judged than there are")
    if read.graph:
        places = [each.at for each in convert(read.graph, _Graph).trace]
        if not read.coverage:
            raise ValidationError("it has `graph`, and no `coverage`")
        if any(a >= b for a, b in pairwise([*places, read.coverage["total"]])):
            raise ValidationError("`trace` must be in graph order, and within `coverage`")
    failures = (Failure(**{**vars(each), "message": each.message}) for each in read.failures)
    return Result(**{**vars(read), "failures": tuple(failures)})


def check_names(result: Result, ledgers: Ledgers) -> None:
    if result.backend not in ledgers:
        raise ValidationError(f"it names the backend {result.backend!r}, which the header lacks")
    for failure in result.failures:
        if not {*failure.entries, *failure.unmeasured} <= ledgers[result.backend].keys():
            raise ValidationError("it names a ledger entry that the header lacks")


def check_footer(line: Mapping[str, Any], ledgers: Ledgers) -> None:
    entries = {key for ledger in ledgers.values() for key in ledger}
    if not set(convert(line, _Footer).stale) <= entries:
        raise ValidationError("`stale` names a ledger entry that the header lacks")
