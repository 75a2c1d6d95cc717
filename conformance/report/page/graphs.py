"""What the page tells of a model, or of a small graph that is wrong or was not wholly judged."""

from collections.abc import Iterator, Mapping
from typing import Any

from conformance.report.failures import backend_of, explain_command
from conformance.report.graphs import gist_of
from conformance.report.layout import printable
from conformance.report.view import Row, View
from conformance.values import MODEL, Failure, Result

_FIGURES = ("exposed", "deployed", "alone")


def graphs_of(view: View, row: Row) -> Iterator[dict[str, Any]]:
    for place, result in enumerate(row.sides):
        if not (result and result.coverage):
            continue
        if not (result.op == MODEL or result.failures or result.has_unjudged_nodes):
            continue
        role, run = list(view.sides.items())[place]
        # As `explain` chooses: what is new comes first, and then what does the most harm.
        faults = sorted(result.failures, key=lambda each: (bool(each.entries), -(each.share or 0)))
        yield {
            "on": printable(f"{role}: " * (role in ("old", "new")) + result.backend),
            "model": result.op == MODEL,
            "verdict": result.verdict,
            "whole": bool(result.graph.get("whole")),
            "judged": result.coverage["judged"],
            "total": result.coverage["total"],
            "overview": [[label, printable(text)] for label, text in gist_of(result)],
            "unjudged": [
                [printable(why), list(map(printable, names))]
                for why, names in result.graph.get("unjudged", {}).items()
            ],
            "trace": list(map(_node, result.graph.get("trace", ()))),
            "faults": [_fault(run.header, result, each) for each in faults],
        }


def _node(node: Mapping[str, Any]) -> dict[str, Any]:
    return {
        **{key: node[key] for key in ("at", "reads", "starts", *_FIGURES) if key in node},
        **{key: printable(node[key]) for key in ("name", "kind")},
        **{key: list(map(printable, node[key])) for key in ("inputs", "outputs") if key in node},
    }


def _fault(header: Mapping[str, Any], result: Result, failure: Failure) -> dict[str, Any]:
    ledger = backend_of(header, result.backend)["ledger"]
    entries = [ledger[source] for source in failure.entries]
    told = [
        *(("cause", f"{each}: {header['causes'].get(each, '')}") for each in failure.causes),
        *(("known", f"{each['title']}: {each['reason']}") for each in entries),
        *((k, f"it holds without {text}" if k == "pass" else text) for k, text in failure.remarks),
    ]
    return {
        "nodes": list(map(printable, failure.nodes)),
        "operators": list(map(printable, failure.operators)),
        "known": bool(entries),
        "kind": printable(failure.kind),
        "causes": printable(" + ".join(failure.causes)),
        "told": [list(map(printable, each)) for each in told],
        "share": failure.share,
        "message": printable(failure.message),
        "region": printable(failure.region),
        "log": "\n".join(map(printable, failure.log.splitlines()[-12:])),
        "sample": failure.sample or None,
        "command": printable(explain_command(header, result, failure)),
    }
