"""From a run's results to a measurement."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from conformance.judge.entry import device_kind
from conformance.judge.measured import DIGEST, Measurement, Row, spelt
from conformance.ops.registry import Operators
from conformance.values import DIRECTIONS, LOST, Failure, Result

# Beside an operator's words and flags, these decide which kernel runs. Sizes and data do not.
SELECTING = ("dtype", "rank", "strided", "channels_last", "empty")
INCIDENTAL = ("op", "via", "grad", "fill")
UNSCOPED = ("refuses", "open", "skipped")  # these say nothing of like cases

Titles = Callable[[Result, Failure], Iterable[str]]  # of the entries that excuse it


def selecting(result: Result, operators: Operators) -> dict[str, Any]:
    """The features that an entry is narrowed by. Of a user's operator, only their values tell."""
    op, features = operators.get(result.op), result.features
    keys = [*SELECTING, *op.params] if op else [key for key in features if key not in INCIDENTAL]
    counts = (
        {"rank", *(key for key in op.params if op.params[key].kind == "integer")}
        if op
        else {"rank"}
    )
    return {
        key: features[key]
        for key in keys
        if type(features.get(key)) in (str, bool, *[int] * (key in counts))
    }


def measure(
    backend: Mapping[str, Any],
    results: Sequence[Result],
    titles: Titles,
    bound: Set[str],
    operators: Operators,
    base: Measurement | None,
) -> Measurement:
    """`backend` is as a run's header has it. `base` speaks for the cases that did not run.

    It binds the entries that it meets, and those with the titles `bound`.
    """
    results = [each for each in results if each.verdict != "skipped"]
    ran: dict[str, set[str]] = {}
    for result in results:
        ran.setdefault(result.op, set()).add(result.digest[:DIGEST])
    rows = [row for result in results for row in _rows(result, titles, operators)]
    for row in base.rows if base else ():
        if (left := row.cases - ran.get(row.op, set())) or not row.cases:
            rows.append(replace(row, cases=left))
    met = {title for row in rows if row.found != "unsupported" for title in row.why}
    entries = frozenset(met.union(bound, base.entries if base else ()))
    return Measurement("", backend.get("version", ""), device_kind(backend), entries, merged(rows))


def _rows(result: Result, titles: Titles, operators: Operators) -> Iterator[Row]:
    where = {key: frozenset([spelt(value)]) for key, value in selecting(result, operators).items()}
    found: dict[str, tuple[str, tuple[str, ...]]] = {}
    for direction in DIRECTIONS:
        state = result.state(direction) if result.ran or direction == "gradient" else "unsupported"
        if state == "pass" and direction in result.varied:
            state = "varies"
        elif state == "pass" and direction not in result.outputs:
            state = "refuses"
        if state:
            found[direction] = state, (result.reason,) * (state == "unsupported")
    needed: dict[str, set[str]] = {}  # by all the faults of a graph
    for failure in result.failures:
        if failure.kind != LOST:
            needed.setdefault(failure.aspect, set()).update(titles(result, failure))
            found[failure.aspect] = failure.kind, tuple(sorted(needed[failure.aspect]))
    case = frozenset([result.digest[:DIGEST]])
    for check, (state, why) in found.items():
        yield Row(result.op, check, state, why, {} if state in UNSCOPED else where, case)


def merged(rows: Iterable[Row]) -> tuple[Row, ...]:
    """One row for each type and outcome. It keeps the features that all its cases have,
    but for flags that they have both ways.
    """
    groups: dict[tuple[Any, ...], list[Row]] = {}
    for row in rows:
        key = row.op, row.check, row.found, row.why, *sorted(row.where.get("dtype", ()))
        groups.setdefault(key, []).append(row)
    return tuple(_joined(group) for _, group in sorted(groups.items()))


def _joined(rows: Sequence[Row]) -> Row:
    keys = [key for key in rows[0].where if all(key in row.where for row in rows)]
    seen = {key: frozenset[str]().union(*(row.where[key] for row in rows)) for key in keys}
    where = {key: values for key, values in seen.items() if values != {"false", "true"}}
    return replace(rows[0], where=where, cases=frozenset[str]().union(*(row.cases for row in rows)))
