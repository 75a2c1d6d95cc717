"""The times of `diff --time`, added to the view of the diff."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from conformance.report.rows import Rows
from conformance.report.view import Name, Point, Row, Status, Table, View, worst
from conformance.values import (
    DIRECTIONS,
    FAILED,
    FASTER,
    MODEL,
    NO_SLOWER,
    NOT_TIMED,
    SLOWER,
    UNCLEAR,
    Run,
)

Timing = Mapping[str, Any]
_CELLS = ("time", "a_seconds", "b_seconds", "ratio", "low", "high", "rounds", "not_timed")
COLUMNS = ["shapes", *(f"{direction}_{key}" for direction in DIRECTIONS for key in _CELLS)]


def with_timings(view: View, run: Run) -> View:
    if "timing" not in run.header or run.footer is None:
        return view
    timings: Sequence[Timing] = run.footer.get("timings", ())
    a, b = (run.header["diff"][key] for key in "ab")
    limit = f"{run.header['timing']['slower']:g}"
    slower = Status(f"{b} is slower", "fail")
    name = Name(SLOWER, f"takes more than {limit} times as long as on {a}")
    statuses = sorted([*view.statuses, slower], key=lambda each: each.tone != "fail")
    by_case: dict[str, list[Timing]] = {}
    for each in timings:
        by_case.setdefault(each["case"], []).append(each)

    def timed(row: Row) -> Row:
        own = by_case.get(row.result.case, [])
        points = [
            Point(slower, each["direction"], name, _figures(each, a, b), row.result, None, 1, b)
            for each in own
            if each["verdict"] == SLOWER
        ]
        status = worst(points, statuses, row.status)
        return replace(row, status=status, points=(*row.points, *points), timings=own)

    rows = Rows(map(timed, view.rows), statuses)
    code, said = _conclusion(timings, a, b, limit)
    leads = code and view.exit != 1
    return replace(
        view,
        conclusion=f"{said} {view.conclusion}" if leads else f"{view.conclusion} {said}",
        exit=code if leads else view.exit,
        statuses=statuses,
        rows=rows,
        topics=rows.topics(),
        tables=[view.tables[0], *_tables(timings, a, b, limit), *view.tables[1:]],
        warnings=[*view.warnings, *_warnings(timings, a, b)],
    )


def _conclusion(timings: Sequence[Timing], a: str, b: str, limit: str) -> tuple[int, str]:
    counts = Counter(each["verdict"] for each in timings)
    order = (SLOWER, FAILED, UNCLEAR, FASTER, NO_SLOWER, NOT_TIMED)
    said = ", ".join(f"{counts[each]} {each}" for each in order if counts[each])
    if counts[SLOWER]:
        return 1, f"Some calls take over {limit} times as long on {b} as on {a}: {said}."
    if counts[FAILED]:
        return 2, f"Some calls failed when they were repeated for timing: {said}."
    if counts[NOT_TIMED] == len(timings):
        return 2, "No call was timed."
    return 0, f"No call is shown to take over {limit} times as long on {b}: {said}."


def _tables(timings: Sequence[Timing], a: str, b: str, limit: str) -> Iterator[Table]:
    titles = {
        SLOWER: f"Slower on {b}, by more than {limit} times",
        UNCLEAR: "Unclear: the noise hides whether these are slower",
        FASTER: f"Faster on {b}",
        NO_SLOWER: f"No slower on {b}, within {limit} times",
    }
    ordered = sorted(timings, key=lambda each: (each["op"], each.get("shapes", []), each["case"]))
    for verdict, title in titles.items():
        rows = [
            [
                each["case"],
                _shapes(each),
                each["direction"],
                *map(_duration, _medians(each)),
                _ratio(each),
            ]
            for each in ordered
            if each["verdict"] == verdict
        ]
        yield Table(title, ["case", "shapes", "call", a, b, "ratio (95%)"], rows, lines=4)
    gaps: dict[tuple[str, str], list[str]] = {}
    for each in (each for each in ordered if "reason" in each):
        gaps.setdefault((each["direction"], each["reason"]), []).append(each["case"])
    untimed = [[*key, len(own), ", ".join(own[:20])] for key, own in gaps.items()]
    untimed.sort(key=lambda row: -row[2])  # type: ignore[operator]
    yield Table("Not timed", ["call", "why", "cases", "such as"], untimed, most=8)


def _warnings(timings: Sequence[Timing], *names: str) -> Iterator[str]:
    for each in timings:
        if each["verdict"] == FAILED:
            yield f"Failed while timed: {each['case']}, {each['direction']}, on {each['reason']}"
    marks = [each["marked"] for each in timings if "marked" in each and each["op"] != MODEL]
    for side, name in enumerate(names):
        if any(each[1 - side] and not each[side] for each in marks):
            yield (
                f"The times of {name} are those of its adapter's whole function, "
                f"and those of {names[1 - side]} are of its runtime's call alone."
            )


def line_of(timing: Timing, a: str, b: str) -> str:
    said = timing["reason"] if "reason" in timing else _figures(timing, a, b)
    return f"{timing['direction']} time: {timing['verdict']}: {said}"


def cells_of(timings: Sequence[Timing]) -> list[str]:
    """For `COLUMNS`."""
    cells = [next((_shapes(each) for each in timings if "shapes" in each), "")]
    for direction in DIRECTIONS:
        own = next((each for each in timings if each["direction"] == direction), {})
        figures = [""] * (len(_CELLS) - 2)
        if "seconds" in own:
            numbers = *_medians(own), own["ratio"], *own["interval"], len(own["seconds"][0])
            figures = [f"{each:.4g}" for each in numbers]
        cells += [own.get("verdict", ""), *figures, own.get("reason", "")]
    return cells


def _figures(timing: Timing, a: str, b: str) -> str:
    first, second = map(_duration, _medians(timing))
    times, rounds = f"{second} on {b} against {first} on {a}", len(timing["seconds"][0])
    return f"{times} at {_shapes(timing)}; ratio {_ratio(timing)} in {rounds} rounds"


def _medians(timing: Timing) -> list[float]:
    return list(map(statistics.median, timing["seconds"]))


def _ratio(timing: Timing) -> str:
    low, high = timing["interval"]
    return f"{timing['ratio']:.2f} ({low:.2f}-{high:.2f})"


def _shapes(timing: Timing) -> str:
    return " ".join("x".join(map(str, each)) or "scalar" for each in timing["shapes"])


def _duration(seconds: float) -> str:
    for unit, size in (("us", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"
