"""The values that flow through the engine: a Case goes in, a Result comes out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

VERDICTS = ("pass", "known", "fail", "open", "unsupported", "skipped")
JUDGED, GAPS = VERDICTS[:3], VERDICTS[3:]
STAGES = ("refusal", "shape", "dtype", "values")  # at most one fails, since each needs the last
MISFITS = STAGES[1:3]
DIRECTIONS = ("forward", "gradient")
LOST = "lost-coverage"  # the kind of failure of a check that a ledger saw judged, and now is not
GRAPH, MODEL = GRAPHS = ("graph", "model")  # in the place of an operator
# What `diff --time` says of a call.
SLOWER, UNCLEAR, FASTER, NO_SLOWER = SPEEDS = ("slower", "unclear", "faster", "no slower")
NOT_TIMED, FAILED = UNTIMED = ("not timed", "failed")
PROOF = "(proof)"  # the name of the trivial case that a backend gets before a run
# How a search for causes fell short: not made, cut at its bound, or left to causes already at hand.
NOT_SOUGHT, CUT_SHORT, CONFIRMED = "not-sought", "cut-short", "confirmed"
# The engine's own kinds of failure. An adapter may add more.
KINDS = (
    *("shape", "dtype", "values", "gradient", "accepted", "rejected", "error-class"),
    *("crash", "timeout", "changed-input", "unrepeatable", "error", "type", "declared-shape"),
    *("overrun", "unwritten", "uncleared", "device"),
    *("missing-output", "broken-output", "stale-output", LOST),
)


@dataclass(frozen=True)
class Input:
    """How to make one input. Without a shape, the operator derives it."""

    shape: tuple[int, ...] | None = None
    dtype: str | None = None
    fill: str | float | None = None
    values: tuple[Any, ...] | None = None
    file: Path | None = None
    strides: str | None = None


@dataclass(frozen=True)
class Tensor:
    """An argument that is passed as a tensor."""

    value: Any
    dtype: str
    const: bool = False


@dataclass(frozen=True)
class Expect:
    """What the case file itself says of the result."""

    shape: tuple[int, ...] | None = None
    values: tuple[Any, ...] | None = None
    error: str | bool = False


@dataclass(frozen=True)
class Tolerance:
    """A user's replacement for the derived interval."""

    rtol: float = 0.0
    atol: float = 0.0
    ulps: float = 0.0


@dataclass(frozen=True)
class Case:
    id: str
    op: str
    inputs: Mapping[str, Input]
    params: Mapping[str, Any]  # as stated: no defaults
    dtype: str = "float32"
    via: str = "function"
    saved_as: Mapping[str, str | int] = field(default_factory=dict)  # what selects the kernel
    forward: bool = True
    grad: tuple[str, ...] = ()
    dout: Input = Input()
    expect: Expect = Expect()
    tolerance: Tolerance | None = None
    tags: tuple[str, ...] = ()
    source: str = ""  # FILE:LINE
    origin: Mapping[str, Any] = field(default_factory=dict)  # its share of a model or a program
    nodes: tuple["StatedNode", ...] = ()  # of a graph
    outputs: tuple[str, ...] = ()  # of a graph, unless they are the nodes that nothing reads
    model: Path | None = None

    @property
    def is_graph(self) -> bool:
        return bool(self.nodes or self.model)


@dataclass(frozen=True)
class StatedNode:
    name: str
    case: Case  # its inputs are constants, but for those that it `reads`
    reads: Mapping[str, str]  # by input: an input of the graph, or an earlier node


@dataclass(frozen=True)
class Outcome:
    """What a backend did with one call."""

    status: str  # returned, refused, unsupported, crash, timeout, or another kind of failure
    value: Any = None
    error: str = ""
    classes: tuple[str, ...] = ()  # of the exception, with its bases
    log: str = ""  # the end of what the worker printed
    changed: tuple[str, ...] = ()  # inputs that the call wrote to
    second: "Outcome | None" = None  # of the same call again, when it differed
    incident: str = ""  # a kill from outside, after which a fresh worker answered
    first_try: "Outcome | None" = None  # a crash or hang that a fresh worker did not repeat
    before: tuple[Any, ...] = ()  # of a first try: the `origin` of each earlier call of its worker
    declared_shape: tuple[int, ...] | None = None  # of the first output, by the graph
    facts: Mapping[str, str] = field(default_factory=dict)  # how the runtime went about it


@dataclass(frozen=True)
class Failure:
    """One failed check of a case."""

    check: str
    kind: str
    message: str
    pin: str = ""  # the output's digest, or the error: what a ledger entry can hold on to
    rule: str = ""  # the validity rule that the case breaks
    causes: tuple[str, ...] = ()
    other_causes: tuple[tuple[str, ...], ...] = ()
    output: str = ""
    index: tuple[int, ...] | None = None  # of the worst element
    region: str = ""  # where the wrong elements lie
    errors: tuple[float, ...] = ()  # in bounds: the worst, the mean and the signed mean, if finite
    log: str = ""
    entries: tuple[str, ...] = ()  # the ledger entries that excuse it, as FILE:LINE
    stray: bool = False  # whether its entry says that the output is stray memory
    sample: Mapping[str, Any] = field(default_factory=dict, hash=False)  # for pictures
    unmeasured: tuple[str, ...] = ()  # entries that fit it, but were not measured to hold here
    threads: int = 0  # how many it had, if the same call does not fail so with one
    after: tuple[str, ...] = ()  # the cases whose calls lead to a crash or hang of this one
    nodes: tuple[str, ...] = ()  # of a graph: the node at fault, or those that fail together
    operators: tuple[str, ...] = ()  # of those nodes, as the graph calls them
    share: float | None = None  # of the squared error of the graph's outputs
    remarks: tuple[tuple[str, str], ...] = ()  # of a graph's fault, each with its label
    diagnosis: str = ""  # how the search for its causes fell short, if it did

    @property
    def candidates(self) -> tuple[tuple[str, ...], ...]:
        """The smallest sets of causes that reproduce it."""
        return (self.causes, *self.other_causes) if self.causes else ()

    @property
    def direction(self) -> str:
        return "gradient" if self.check.startswith("gradient") else "forward"

    @property
    def needs(self) -> str:
        """What it takes beyond the call itself: `sequence`, `threads` or nothing."""
        return "sequence" if "sequence" in self.check else "threads" * bool(self.threads)

    @property
    def aspect(self) -> str:
        """`forward`, `gradient`, or a check beside the answer, such as `inputs` or `repeat`."""
        return "forward" if self.check in STAGES else self.check


def errors_agree(now: Sequence[float], then: Iterable[float]) -> bool:
    """Two sums of the same terms are each within one bound of their exact value."""
    return all(abs(one - other) <= 2 + now[0] / 1e7 for one, other in zip(now, then, strict=False))


@dataclass(frozen=True)
class Result:
    """The verdict on one case and backend: one line of a run file."""

    case: str
    backend: str
    op: str
    digest: str
    verdict: str
    kind: str | None = None
    causes: tuple[str, ...] = ()
    checks: Mapping[str, str] = field(default_factory=dict)
    failures: tuple[Failure, ...] = ()
    reason: str = ""  # why the case, or its gradient, was not judged
    worst: Mapping[str, float] = field(default_factory=dict)  # error / bound, by check
    outputs: Mapping[str, str] = field(default_factory=dict)  # digests, by check
    override: str = ""
    incident: str = ""
    features: Mapping[str, Any] = field(default_factory=dict)
    source: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)  # what the adapter says of the call
    origin: Mapping[str, Any] = field(default_factory=dict)  # the case's
    call: str = ""  # a failing case, as a case file would state it
    # In a diff, on the second backend: how its answers differ from the first's, by direction.
    versus: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    threads: int = 0  # with how many it was also run
    varied: tuple[str, ...] = ()  # the directions in which the same call gave other bits
    mended: tuple[str, ...] = ()  # the titles of ledger entries that it needed, and now does not
    nodes: tuple[str, ...] = ()  # of a graph: those at fault, in its order
    coverage: Mapping[str, int] = field(default_factory=dict)  # `judged` and `total`, in nodes
    graph: Mapping[str, Any] = field(default_factory=dict)  # its outputs, and what was not judged

    def state(self, direction: str) -> str:
        """The verdict on the forward call or the gradient alone; nothing if it has no check."""
        if direction == "gradient":
            return self.checks.get(direction, "")
        return next((self.checks[stage] for stage in STAGES[::-1] if stage in self.checks), "")

    @property
    def ran(self) -> bool:
        """Whether the backend took the case, whatever came of it."""
        return any(map(self.state, DIRECTIONS))

    @property
    def judged(self) -> bool:
        return self.verdict in JUDGED and self.ran

    @property
    def has_unjudged_nodes(self) -> bool:
        """Or an output that was not judged."""
        if any(each["state"] == "open" for each in self.graph.get("outputs", ())):
            return True
        return bool(self.coverage) and self.coverage["judged"] < self.coverage["total"]

    @property
    def unjudged(self) -> str:
        """In what way what `reason` is about was not judged: one of GAPS."""
        found = self.state(self.gap) or self.state("gradient") or self.verdict
        return found if found in GAPS else "unsupported" if not self.ran else "open"

    @property
    def gap(self) -> str:
        """The direction that `reason` is about; `forward` also stands for the whole case."""
        return "gradient" if self.state("forward") and self.state("gradient") in GAPS else "forward"


@dataclass(frozen=True)
class Run:
    """A whole run, as its run file holds it. Every report is a function of this."""

    header: Mapping[str, Any]
    results: Sequence[Result]
    footer: Mapping[str, Any] | None  # None when the run did not finish

    @property
    def holds(self) -> bool:
        """Whether the run finished, and the gate holds."""
        return self.footer is not None and self.footer["exit"] == 0

    @property
    def stopped(self) -> str:
        """Why the run ended before its last case, if it chose to."""
        return (self.footer or {}).get("stopped", "")
