"""A Paddle program as units that each write tensors of their own, once.

A program may write a variable twice, work in place, or pass on what is no tensor. A graph does not.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from conformance.importers.paddle_flow import FEEDS, Stored, is_constant, tensors, units

_COMBINE, _PARAMETER = "builtin.combine", "builtin.parameter"
_MAIN_SLOTS = ("out", "y", "output")
_STATISTICS = ("MeanOut", "VarianceOut")  # an old batch norm names its inputs again as these


class Unordered(Exception):
    """A node reads what no earlier node gives."""


@dataclass(frozen=True)
class Unit:
    """One operator with its plumbing, or all those of a branch or a loop."""

    name: str
    places: Sequence[int]  # in the main block
    operators: Sequence[Stored]  # without the plumbing, and with those of inner blocks
    # The tensor for each variable of the file, as it is read and as it is written.
    reads: Mapping[str, str]
    writes: Mapping[str, str]
    results: Sequence[str]  # in the order of the operator's outputs, the main one first
    # For some variables, the tensor that is first copied to the one in `reads`.
    copies: Mapping[str, str] = field(default_factory=dict)

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys({**self.reads, **self.copies}.values()))


def overwritten(node: Stored) -> str | None:
    """The variable that an operator works in place on."""
    kind, slots = node["kind"], list(node["inputs"].values())
    if not kind.endswith("_") or "batch_norm" in kind or not slots:
        return None
    return str(tensors(slots[-1 if kind == "assign_out_" else 0])[0]["id"])


class Program:
    def __init__(self, nodes: Sequence[Stored], weights: Mapping[str, str], legacy: bool) -> None:
        """`weights` has the name of each variable that is one. Raises Unordered."""
        self._blocks = [unit for _, unit in units(nodes)]
        self._legacy, self._counts = legacy, Counter[str]()
        self.places = len(self._blocks)
        heads = [(place, each[0]) for place, each in enumerate(self._blocks)]
        feeds = [n for _, n in heads if n["kind"] in FEEDS and _first(n) not in weights]
        fetches = _by_column([node for _, node in heads if node["kind"] == "fetch"])
        self.inputs = {feed_name(node): node["outputs"][0] for node in _by_column(feeds)}
        self._current = {**weights, **{each["id"]: name for name, each in self.inputs.items()}}
        self._taken = set(self._current.values())
        self._same: dict[str, str] = {}  # the variable that the output of work in place is
        self._lists = {_first(node): place for place, node in heads if node["kind"] == _COMBINE}
        self._fetched = {k: n["attributes"].get("name") for n in fetches for k in _read([n])}
        self.units = [self._unit(places) for places in self._groups()]
        self.outputs = [self._tensor(name, node) for node in fetches for name in _read([node])]

    def _groups(self) -> Iterator[list[int]]:
        """Operators are one unit for as long as something that is no tensor passes between them."""
        apart = (*FEEDS, "fetch", _COMBINE, _PARAMETER, "builtin.shadow_output")
        blocks = {k: each for k, each in enumerate(self._blocks) if each[0]["kind"] not in apart}
        last = {name: place for place, each in blocks.items() for name in _read(each)}
        selecting = [each[0] for each in blocks.values() if each[0]["kind"] == "select_input"]
        selected = set(_read(selecting))
        writes = Counter(out["id"] for each in blocks.values() for out in each[0]["outputs"])
        group, end = [], 0
        for place, (node, *_) in blocks.items():
            if is_constant(node) and not node["inputs"] and writes[_first(node)] == 1:
                yield [place]
                continue
            group.append(place)
            for out in node["outputs"]:
                maybe_unset = node["kind"] == "conditional_block" and out["id"] in selected
                if out["dtype"] == "unknown" or maybe_unset:
                    end = max(end, last.get(out["id"], 0))
            if place >= end:
                yield group
                group = []

    def _unit(self, places: list[int]) -> Unit:
        members = [node for place in places for node in self._blocks[place]]
        operators = [node for node in members if not node["kind"].startswith("builtin.")] or members
        heads, is_single = [self._blocks[place][0] for place in places], len(operators) == 1
        read = _read(operators) if is_single else filter(self._is_known, _read(members))
        reads = {name: self._tensor(name, operators[0]) for name in read}
        outputs = [each for node in heads for each in node["outputs"]]
        outputs.sort(key=lambda each: each["slot"].lower() not in _MAIN_SLOTS and self._legacy)
        kept = {each["id"] for each in outputs if each["slot"] in _STATISTICS} & reads.keys()
        made = [each["id"] for each in outputs if each["dtype"] != "unknown"]
        changed = [name for name in map(overwritten, operators) if name in reads]
        made = [k for k in dict.fromkeys([*made, *changed * (not is_single)]) if k not in kept]
        name = "" if self._legacy else self._unique(_label(self._leader(places)))
        copies = (
            {} if is_single else {k: self._tensor(k, heads[0]) for k in made if self._is_known(k)}
        )
        writes = {each: self._named(each, name, count) for count, each in enumerate(made)}
        if is_single and changed and made:
            self._same[made[0]] = self._same.get(changed[0], changed[0])
        self._current |= {self._same.get(k, k): tensor for k, tensor in writes.items()}
        lists = {self._lists.get(each) for node in members for each in node.get("lists", ())}
        return Unit(
            name,
            [*sorted(place for place in lists if place is not None), *places],
            operators if is_single else [self._leader(places), *operators],
            reads | {each: writes[each] for each in copies},
            writes | {each: reads[each] for each in kept},
            list(writes.values()),
            copies,
        )

    def _leader(self, places: Sequence[int]) -> Stored:
        """The branch or the loop, if there is one."""
        blocks = [self._blocks[place] for place in places]
        return next((each for each in blocks if len(each) > 1), blocks[0])[0]

    def _is_known(self, variable: str) -> bool:
        return self._same.get(variable, variable) in self._current

    def _tensor(self, variable: str, reader: Stored) -> str:
        if not self._is_known(variable):
            raise Unordered(
                f"a {reader['kind']} node reads {variable}, which no earlier node gives"
            )
        return self._current[self._same.get(variable, variable)]

    def _named(self, variable: str, unit: str, count: int) -> str:
        if self._legacy or self._fetched.get(variable):
            return self._unique(variable if self._legacy else str(self._fetched[variable]))
        return self._unique(f"{unit}.{count}") if count else unit

    def _unique(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._counts[wanted] += 1
            name = (
                f"{wanted}_{self._counts[wanted]}"
                if not self._legacy
                else (f"{wanted}.write_{self._counts[wanted] + 1}")
            )
        self._taken.add(name)
        return name


def feed_name(node: Stored) -> str:
    return str(node["attributes"].get("name") or _first(node))


def _label(node: Stored) -> str:
    return ".".join(filter(None, (node["name"], node["kind"].removesuffix("_"))))


def _first(node: Stored) -> str:
    return str(node["outputs"][0]["id"])


def _read(nodes: Collection[Stored]) -> list[str]:
    return [each["id"] for n in nodes for slot in n["inputs"].values() for each in tensors(slot)]


def _by_column(nodes: list[Stored]) -> list[Stored]:
    return sorted(nodes, key=lambda node: node["attributes"].get("col", 0))
