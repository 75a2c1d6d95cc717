"""Graphs and models in a view: their faulty nodes, and how many nodes were judged."""

from collections.abc import Iterator

from conformance.report.aspects import named_nodes
from conformance.report.counts import counted
from conformance.report.models import overview
from conformance.report.naming import Names
from conformance.report.view import Table, View
from conformance.values import GRAPHS, MODEL, Result


def has_graphs(view: View) -> bool:
    runs = view.sides.values()
    return any(op in GRAPHS for run in runs for op, _, _ in counted(run.results).verdicts)


def graph_tables(view: View) -> list[Table]:
    """For the formats that do not show each model's screen."""
    models, faults = [], []
    for place, (role, run) in enumerate(view.sides.items() if has_graphs(view) else ()):
        names = Names(run)
        for result in (side for row in view.rows if (side := row.sides[place]) and side.coverage):
            backend = f"{role}: " * (role in ("old", "new")) + result.backend
            if result.op == MODEL or is_judged_in_part(result):
                told = "; ".join(text for label, text in gist_of(result) if label != "nodes")
                models.append([result.case, backend, result.verdict, coverage_of(result), told])
            for each in result.failures:
                share = "" if each.share is None else f"{each.share:.0%}"
                title = names.of(result, each).title + " (known)" * bool(each.entries)
                faults.append([result.case, backend, named_nodes(each), title, share, each.message])
    in_part = any(not row[0].startswith(f"{MODEL}/") for row in models)
    faults.sort(key=lambda row: row[3].endswith(" (known)"))
    return [
        Table(
            "Models" + ", and graphs judged in part" * in_part,
            ["case", "backend", "verdict", "nodes judged", "what"],
            models,
        ),
        Table("Faulty nodes", ["case", "backend", "nodes", "cause", "share", "seen"], faults),
    ]


def is_judged_in_part(result: Result) -> bool:
    return result.judged and result.has_unjudged_nodes


def coverage_of(result: Result) -> str:
    return "{judged} of {total}".format_map(result.coverage) if result.coverage else ""


def gist_of(result: Result) -> Iterator[tuple[str, str]]:
    """Each text with its label. A baseline keeps only the count of nodes."""
    if result.graph:
        yield from overview(result)
    elif result.coverage:
        yield "nodes", f"{coverage_of(result)} judged"
        yield from [("why", result.reason)] * bool(result.reason)
