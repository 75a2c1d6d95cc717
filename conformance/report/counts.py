"""What a summary needs of a run's results, in a size that does not grow with those that pass."""

import contextlib
import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from os import pread
from typing import Any

from conformance.errors import UsageError
from conformance.report.runfile import encoded, to_line
from conformance.values import JUDGED, MODEL, VERDICTS, Result

# What a gap is about. A case that was not judged takes its gradient with it, and counts under both.
CASES, GRADIENTS = "cases not judged", "gradients not judged"
PARTS, OVERRIDDEN = "cases judged only in part", "limits overridden"
NO_REASON = "no reason is given"
NO_GRADIENT = "the call is invalid, or its result has no gradient"


@dataclass
class Counts:
    verdicts: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # op, backend, verdict
    gaps: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # backend, what, why
    facts: Counter[tuple[str, str]] = field(default_factory=Counter)  # backend, fact
    excused: Counter[tuple[str, frozenset[str]]] = field(default_factory=Counter)  # by its entries
    shares: Counter[tuple[str, str, bool]] = field(default_factory=Counter)  # backend, what, judged
    mended: Counter[tuple[str, str]] = field(default_factory=Counter)  # backend, title
    threaded: Counter[tuple[str, int]] = field(default_factory=Counter)  # backend, threads
    notable: list[Result] = field(default_factory=list)  # those that fail, or had an incident
    origins: list[tuple[str, str, bool, Any]] = field(default_factory=list)  # of imported cases
    models: list[Result] = field(default_factory=list)

    def add(self, result: Result) -> None:
        backend, judged = result.backend, result.judged
        self.verdicts[result.op, backend, result.verdict] += 1
        self.shares[backend, "cases", judged] += 1
        if not judged:
            self.gaps[backend, CASES, result.reason or NO_REASON] += 1
        elif result.reason and result.gap != "gradient" and not has_screen(result):
            self.gaps[backend, PARTS, result.reason] += 1
        if has_gradient(result):
            judged = result.state("gradient") in JUDGED
            self.shares[backend, "gradients", judged] += 1
            if not judged:
                usual = NO_REASON if "gradient" in result.checks else NO_GRADIENT
                self.gaps[backend, GRADIENTS, result.reason or usual] += 1
        if result.origin:
            self.origins.append((result.case, backend, result.judged, result.origin))
        if has_screen(result):
            self.models.append(result)
        for title in result.mended:
            self.mended[backend, title] += 1
        if result.threads:
            self.threaded[backend, result.threads] += 1
        if result.override:
            self.gaps[backend, OVERRIDDEN, result.override] += 1
        for key, fact in result.facts.items():
            self.facts[backend, f"{key} {fact}"] += 1
        if result.failures:
            self.excused[backend, frozenset(s for f in result.failures for s in f.entries)] += 1
        if result.verdict == "fail" or result.incident:
            self.notable.append(result)

    def update(self, other: "Counts") -> None:
        for name in ("verdicts", "gaps", "facts", "excused", "shares", "mended", "threaded"):
            getattr(self, name).update(getattr(other, name))
        self.notable += other.notable
        self.origins += other.origins
        self.models += other.models

    @property
    def totals(self) -> Counter[str]:
        found: Counter[str] = Counter()
        for (_, _, verdict), count in self.verdicts.items():
            found[verdict] += count
        return found

    def share(self, what: str) -> tuple[int, int]:
        """How many cases or gradients were judged, and how many there are."""
        own = [(key[2], count) for key, count in self.shares.items() if key[1] == what]
        return sum(count for judged, count in own if judged), sum(count for _, count in own)

    def idle(self) -> list[str]:
        """The backends that judged nothing."""
        names = dict.fromkeys(backend for backend, _, _ in self.shares)
        return [name for name in names if not self.shares[name, "cases", True]]

    def exit(self, failed: bool = False) -> int:
        """`failed`: whether the gate fails for more than its verdicts."""
        if self.totals["fail"] or (failed and not self.idle()):
            return 1
        return 2 if self.idle() or self.totals["skipped"] or not self.totals else 0


def has_gradient(result: Result) -> bool:
    """Whether the case asks for one, judged or not."""
    return bool(result.features.get("grad")) or "gradient" in result.checks


def has_screen(result: Result) -> bool:
    """Whether it is a model's. A baseline keeps too little of one that ran."""
    return result.op == MODEL and bool(result.coverage and (result.graph or not result.ran))


def counted(results: Iterable[Result]) -> Counts:
    if isinstance(kept := getattr(results, "counts", None), Counts):  # results that are on disk
        return kept
    counts = Counts()
    for result in results:
        counts.add(result)
    return counts


def verdict_columns(seen: Iterable[str]) -> list[str]:
    """Only a run that has open or skipped cases has a column for them."""
    absent = {"open", "skipped"} - set(seen)
    return [verdict for verdict in VERDICTS if verdict not in absent]


@dataclass(frozen=True)
class Batch:
    """Results on their way from the process that judged them."""

    counts: Counts
    pickled: bytes
    lines: str  # of the run file, if there is one
    stopped: str = ""  # why no more are to follow

    @property
    def results(self) -> list[Result]:
        return pickle.loads(self.pickled)


def batch_of(results: Sequence[Result], lines: bool, stopped: str = "") -> Batch:
    counts = counted(results)
    # These stay in memory, where the pictures would be most of a failure.
    counts.notable = [
        each if has_screen(each) else _without_samples(each) for each in counts.notable
    ]
    text = "".join(encoded(to_line(each)) for each in results) if lines else ""
    return Batch(counts, pickle.dumps(results), text, stopped)


def _without_samples(result: Result) -> Result:
    return replace(result, failures=tuple(replace(each, sample={}) for each in result.failures))


class Spool(Sequence[Result]):
    """Results in an unnamed temporary file. Most runs never read them back."""

    def __init__(self) -> None:
        self.counts = Counts()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._sizes: list[tuple[int, int]] = []  # of each batch, in bytes and in results

    def append(self, batch: Batch) -> None:
        try:
            self._file.write(batch.pickled)
            self._file.flush()
        except OSError as error:
            where = tempfile.gettempdir()
            raise UsageError(f"{where}: cannot hold the results: {error.strerror}") from None
        self._sizes.append((len(batch.pickled), batch.counts.verdicts.total()))
        self.counts.update(batch.counts)

    def __len__(self) -> int:
        return self.counts.verdicts.total()

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(self)[place]
        return next(self.starting_at(range(len(self))[place]))

    def __iter__(self) -> Iterator[Result]:
        return self.starting_at(0)

    def starting_at(self, place: int) -> Iterator[Result]:
        offset = 0
        for size, count in self._sizes:
            if place < count:
                yield from pickle.loads(pread(self._file.fileno(), size, offset))[max(place, 0) :]
            offset, place = offset + size, place - count

    def __del__(self) -> None:
        with contextlib.suppress(OSError):  # a full disk, which `append` has reported
            self._file.close()
