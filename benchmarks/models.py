"""Whole models: false alarms on real ones, and how many planted faults are traced.

python benchmarks/models.py honest -b onnxruntime MODEL:x=1,3,48,320 ...
python benchmarks/models.py planted --count 100 MODEL.onnx:x=1,3,48,320 ...

docs/whole-models.md has the method.
"""

import argparse
import json
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from conformance.arrays import Array
from conformance.graph.structure import Node
from conformance.ops.registry import shipped_operators
from conformance.runner.graphs import PreparedGraph, prepared_graph
from conformance.runner.runner import Runner
from conformance.runner.settings import Settings
from conformance.suite.models import model_case
from conformance.values import Case

OPERATORS = shipped_operators()
PLANTED = Path(__file__).parents[1] / "tests" / "graph" / "planted.py"
FAULTS = ("scaled", "offset", "tail", "shifted", "clipped", "rounded")
KINDS = ("one node", "several", "a fused pair")


def case_of(stated: str) -> Case:
    path, *shapes = stated.split(":")
    return model_case(Path(path), [], shapes)


def data(name: str, like: Array, number: int) -> Array:
    """Ids below 20,000, masks, or images: printed words for odd numbers, and else noise."""
    rng = np.random.default_rng(number)
    if like.dtype.kind == "i":
        used = np.arange(like.shape[-1]) < rng.integers(2, like.shape[-1] + 1)
        ids = rng.integers(1000, 20_000, like.shape) if "input" in name else "mask" in name
        return np.broadcast_to(used * ids, like.shape).astype(like.dtype)
    if like.ndim != 4 or number % 2 == 0:
        return rng.uniform(-1, 1, like.shape).astype(like.dtype)
    from PIL import Image, ImageDraw

    image = Image.new("L", like.shape[:1:-1], 255)
    for top in range(4, like.shape[2] - 20, 48):
        words = "".join(rng.choice(list("conformance KERNEL 0123456789"), 30))
        ImageDraw.Draw(image).text((4, top), words, font_size=32)
    return np.broadcast_to(np.asarray(image) / 127.5 - 1, like.shape).astype(like.dtype)


def fed(prepared: PreparedGraph, number: int) -> PreparedGraph:
    feeds = {name: data(name, each, number) for name, each in prepared.feeds.items()}
    return PreparedGraph(prepared.case, OPERATORS, prepared.graph, feeds)


def honest(args: argparse.Namespace) -> int:
    print("| model | backend | verdicts | nodes judged | worst error / allowed | at fault |")
    print("| --- " * 6 + "|")
    with Runner(Settings(backends=args.backends, options=args.options), OPERATORS) as runner:
        for stated in args.models:
            results: dict[str, list[Any]] = {name: [] for name in runner.backends}
            with prepared_graph(case_of(stated), OPERATORS) as model:
                for number in range(args.count or 10):
                    prepared = fed(model, number)
                    for name, own in results.items():
                        own.append(prepared.judge(runner.session(name)).result)
            for name, own in results.items():
                outputs = [each for r in own for each in r.graph.get("outputs", ())]
                worst = max((o["error"] / o["allowed"] for o in outputs if o["allowed"]), default=0)
                faults = {
                    f"{'+'.join(f.operators)}: {'+'.join(f.causes) or f.kind}"
                    for r in own
                    for f in r.failures
                }
                judged = f"{min(r.coverage['judged'] for r in own)} of {own[0].coverage['total']}"
                verdicts = ", ".join(f"{n} {v}" for v, n in Counter(r.verdict for r in own).items())
                row = stated, name, verdicts, judged, f"{worst:.2f}", "; ".join(sorted(faults))
                print("|", " | ".join(row), "|", flush=True)
    return 0


def plans(prepared: PreparedGraph, floats: Sequence[Node], rng: random.Random) -> Iterator[Any]:
    readers, outputs = prepared.graph.readers, prepared.graph.outputs
    pairs = [
        [node, read[0]]
        for node in floats
        if len(read := readers.get(node.outputs[0], ())) == 1 and read[0] in floats
        if node.outputs[0] not in outputs
    ]
    while True:
        for kind in KINDS:
            groups = {
                KINDS[0]: [[rng.choice(floats)]],
                KINDS[1]: [[each] for each in rng.sample(floats, rng.randint(2, 4))],
                KINDS[2]: [rng.choice(pairs)],
            }[kind]
            faults = [
                {"nodes": [node.name for node in group], "fault": rng.choice(FAULTS)}
                | {"size": 10 ** rng.uniform(-4, -0.5)}
                for group in groups
            ]
            yield kind, faults


def planted(args: argparse.Namespace) -> int:
    """A fault counts if it moves an output ten times further than the honest runtime lies."""
    rng, score = random.Random(args.seed), Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as folder:
        plan = Path(folder, "plan.json")
        options = [f"planted.plan={plan}", "planted.fork=true"]
        with Runner(Settings(backends=[str(PLANTED)], options=options), OPERATORS) as runner:
            session = runner.session("planted")
            for stated in args.models:
                with prepared_graph(case_of(stated), OPERATORS) as model:
                    plan.write_text("[]")
                    clean = (prepared := fed(model, 1)).judge(session)
                    values, anyway = clean.reference.values, set(clean.result.nodes)
                    floats = [
                        node
                        for node in model.graph.nodes
                        if values[node.outputs[0]].dtype == np.float32 and node.name not in anyway
                        if node.outputs[0] not in model.graph.fixed
                        and values[node.outputs[0]].size > 1
                    ]
                    made = plans(prepared, floats, rng)
                    for _ in range((args.count or 100) // len(args.models)):
                        kind, faults = next(made)
                        plan.write_text(json.dumps(faults))
                        result = prepared.judge(session).result
                        state = _state(
                            faults,
                            replace(result, nodes=tuple(set(result.nodes) - anyway)),
                            clean.result,
                        )
                        score[kind, state] += 1
                        if state == "missed":
                            print(stated, faults, result.nodes, result.graph, file=sys.stderr)
    states = ("traced", "missed", "within rounding")
    print("| planted |", " | ".join(states), "|\n" + "| --- " * 4 + "|")
    for kind in KINDS:
        print(f"| {kind} |", " | ".join(str(score[kind, state]) for state in states), "|")
    return 0


def _state(faults: Sequence[Any], result: Any, clean: Any) -> str:
    def error(each: Any) -> float:
        return max((float(o["error"]) for o in each.graph.get("outputs", ())), default=np.inf)

    if error(result) <= 10 * max(error(clean), 2.0**-24):
        return "within rounding"
    exact = set(result.nodes) == {name for each in faults for name in each["nodes"]}
    return "traced" if exact else "missed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", choices=("honest", "planted"))
    parser.add_argument("models", nargs="+", metavar="MODEL[:NAME=SHAPE]...")
    parser.add_argument("-b", dest="backends", action="append", default=[])
    parser.add_argument("--option", dest="options", action="append", default=[])
    parser.add_argument(
        "--count", type=int, help="inputs for each model (10), or faults in all (100)"
    )
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_intermixed_args()
    return honest(args) if args.work == "honest" else planted(args)


if __name__ == "__main__":
    sys.exit(main())
