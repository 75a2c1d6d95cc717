"""The JSON Schema of a run file's lines: the reader's own types, with what each key means."""

import json
from typing import Any

from msgspec.json import schema_components

from conformance.report.schema import _Footer, _Header, _Result

DRAFT = "https://json-schema.org/draft/2020-12/schema"  # the one that msgspec writes

_HEADER = {
    "format": "The version of this format, which is 1.",
    "started": "The time, in UTC.",
    "versions": "Those of the suite, and of its Python and NumPy.",
    "machine": "Its `platform` and `cores`. With remote pytest workers, `workers` lists theirs.",
    "selection": "The paths and options that chose the cases, with a model's `inputs` and "
    "`shapes`.",
    "backends": "For each: its `name`, `spec`, `options`, `notes`, declared `limits` and `ledger` "
    "entries; its `python`, `numpy` and `host`; and what its adapter states, such as `version`, "
    "`commit` and `device`.",
    "causes": "The text of each cause.",
    "families": "The operators of each family. Older files lack it.",
    "suite": "A digest of the case files. A sweep has none.",
    "diff": "In a diff: the names `a` and `b`, and `exact`.",
    "timing": "With `--time`: the limit, as `slower`.",
    "compact": "True in a baseline, whose other lines have a form of their own.",
}
_RESULT = {
    "case": "The id.",
    "backend": "The backend's name.",
    "op": "The operator.",
    "digest": "Of the case's content, without its name and tags.",
    "verdict": "`pass`, `known`, `fail`, `open`, `unsupported` or `skipped`.",
    "kind": "That of the first failure that no ledger excuses, or else of the first.",
    "causes": "Those of the same failure.",
    "checks": "A verdict for each check that was reached: `refusal`, `shape`, `dtype`, `values`, "
    "`declared-shape`, `gradient`. The checks `inputs`, `repeat`, `sequence` and `coverage`, and "
    "each with `gradient-` in front, appear only when they fail. So does a check that needs "
    "threads, with `-threads` behind it.",
    "failures": "One for each failed check, or for each fault of a graph.",
    "call": "A failing case as a case file would state it, cut at 400 characters.",
    "worst": "For `forward` and `gradient`: the worst error as a fraction of its bound, or 1e300 "
    "if it has no bound.",
    "outputs": "For `forward` and `gradient`: a digest of the bits.",
    "reason": "Why the case, or its gradient, was not judged.",
    "override": "A stated tolerance or precision.",
    "incident": "A kill from outside.",
    "threads": "With how many threads it also ran.",
    "varied": "The directions in which the same call gave other bits.",
    "mended": "The titles of the ledger entries that it needed when it was measured, and now "
    "passes without.",
    "origin": "If its file has `stands_for`: that key's `source`, `unit`, `total` and `at_least`; "
    "the `count` of this case; and `file`, which tells two files of one source apart.",
    "facts": "What the adapter says of how the runtime made the call.",
    "versus": "In a diff, on B's line, for `forward` and `gradient` where the answers differ: a "
    "`message`; the `ulps`; whether they are `close` enough for rounding; whether the call is "
    "`open`; and `nearer` (0 for A, 1 for B) if one is far nearer to the exact result.",
    "nodes": "Of a graph or a model: the nodes at fault, in graph order.",
    "coverage": "Of a graph or a model: `judged` and `total`, in nodes.",
    "graph": "The `shapes` that it ran at; its `outputs`, each with a `state`, an `error` and what "
    "is `allowed`; and the `unjudged` nodes, by reason. A model's, or a failing graph's, `trace` "
    "has up to about 730 nodes, whose `exposed`, `deployed` and `alone` each give the relative "
    "RMS error and what rounding explains.",
    "features": "The facts of the case that limits and ledgers select by.",
    "source": "The case's file and line.",
}
_FAILURE = {
    "check": "The check that failed.",
    "kind": "The kind of failure.",
    "message": "What was seen.",
    "pin": "What a ledger entry can match: the output's digest, or the error.",
    "rule": "The validity rule that the case breaks.",
    "causes": "The first smallest set of causes that reproduces the output.",
    "other_causes": "The other such sets.",
    "diagnosis": "`confirmed`, `cut-short` or `not-sought`, if causes were not sought in full.",
    "output": "The name of the wrong output.",
    "index": "Its worst element.",
    "region": "Where its wrong elements lie.",
    "errors": "The worst, the mean and the signed mean error, in bounds, if they are finite.",
    "sample": "For wrong values, the window that the pictures show.",
    "log": "The end of what the worker printed.",
    "entries": "The ledger entries that excuse it, as `FILE:LINE`.",
    "stray": "Whether those say `any`.",
    "unmeasured": "Entries that fit it, but were not measured to hold here.",
    "threads": "How many it had, if the call does not fail so with one.",
    "after": "The cases whose calls lead to this crash or hang; at most the last 50.",
    "nodes": "In a graph: the node at fault, or those that fail only together.",
    "operators": "The kind of each of those nodes.",
    "share": "Their share of the squared error of the graph's outputs.",
    "remarks": "Pairs of a label and a text, such as the `pass` whose removal mends it.",
}
_FOOTER = {
    "complete": "True, unless the run stopped early.",
    "stopped": "Why it stopped early. Such a footer has no `stale` and no `unmet`.",
    "results": "The number of results.",
    "exit": "The exit code.",
    "stale": "The ledger entries that excused nothing. Not in a diff.",
    "unmet": "The required cases that were not judged, with `check` if only the `gradient` or some "
    "`nodes` were not. Not in a diff.",
    "timings": "With `--time`: one for each forward call and gradient.",
}
_TIMING = {
    "case": "The id.",
    "op": "The operator.",
    "direction": "`forward` or `gradient`.",
    "verdict": "`slower`, `unclear`, `no slower`, `faster`, `not timed` or `failed`.",
    "reason": "For the last two verdicts, in the place of the keys below.",
    "shapes": "Those that the case states for its inputs.",
    "seconds": "For A and for B: the time in each round.",
    "marked": "For A and for B: whether a marked call was timed, and not the whole function.",
    "ratio": "The median of B / A.",
    "interval": "Its 95% interval.",
}
_MEANINGS = {
    "Header": _HEADER,
    "Result": _RESULT,
    "Failure": _FAILURE,
    "Footer": _FOOTER,
    "Timing": _TIMING,
}


def run_schema() -> dict[str, Any]:
    lines, types = schema_components([_Header, _Result, _Footer])
    for name, meanings in _MEANINGS.items():
        keys = types[f"_{name}"]["properties"]
        said = {key: {"description": text, **keys.pop(key, {})} for key, text in meanings.items()}
        types[f"_{name}"]["properties"] = said | keys
    whole = {"$schema": DRAFT, "title": "a line of a run file", "anyOf": lines, "$defs": types}
    # The types lose the mark of a private name, and patterns end as JavaScript's do.
    text = json.dumps(whole).replace('"_', '"').replace("$defs/_", "$defs/")
    return json.loads(text.replace(r"\\Z", "$"))
