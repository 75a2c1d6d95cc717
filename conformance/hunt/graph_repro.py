"""A graph's fault as a small model with a script, or as a case of its one node."""

import itertools
import os
import shutil
import textwrap
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from conformance import outfile
from conformance.arrays import Array, is_float, name_of
from conformance.errors import UsageError
from conformance.graph.deployed import SAMPLES
from conformance.graph.reference import outputs_of
from conformance.graph.structure import Node, Part, Step, Tensors
from conformance.graph.target import Fault
from conformance.hunt import repro
from conformance.hunt.shrink import LITERAL_UP_TO
from conformance.ops.allowed import Exact
from conformance.ops.operator import Invalid, Unjudged
from conformance.runner.backend_session import BackendSession
from conformance.runner.graph_targets import Deploying
from conformance.runner.graphs import Judged
from conformance.values import Case, Input, Outcome
from conformance.workers import deploying

ARRAYS = "arrays.npz"

_LOAD = """\
folder = pathlib.Path(__file__).resolve().parent / {folder!r}
arrays = np.load(folder / {arrays!r})
run = deploy_model(str(folder / {model!r}))
"""

_MUST_END = "faulthandler.dump_traceback_later(60, exit=True)\n"

_RUN = """
found = run({{{feeds}}})
outputs = [np.array(each) for each in getattr(found, "result", found)]
"""

_MUST_FIT = """
name, got, expected = {name!r}, outputs[{place}], {expected}
if (got.shape, got.dtype) != (expected.shape, expected.dtype):
    sys.exit(f"WRONG: {{name!r}} is {{got.dtype}} {{got.shape}}, should be "
             f"{{expected.dtype}} {{expected.shape}}")
"""

_MUST_HOLD = """\
if not ({test}):
    sys.exit(f"WRONG: {{name!r}} is beyond its bounds. {{worst(got, expected)}}")
"""

_HELPERS = {
    "worst(": """
def gaps(a, b):
    a, b = (each.astype(complex if each.dtype.kind == "c" else float) for each in (a, b))
    with np.errstate(all="ignore"):
        gap = np.where((a == b) | np.isnan(a) & np.isnan(b), 0, abs(a - b))
    return np.where(np.isnan(gap), inf, gap)


def worst(a, b):
    at = np.unravel_index(gaps(a, b).argmax(), a.shape)
    return f"At {list(map(int, at))} it is {a[at]}, and should be {b[at]}."
""",
    "near(": """
def near(a, b, rms, largest):
    gap = gaps(a, b)
    return not gap.size or (gap.max() <= largest and np.sqrt(np.mean(gap**2)) <= rms)
""",
}


@dataclass
class _Arrays:
    """Those that a script reads from its file."""

    stored: dict[str, Array] = field(default_factory=dict)

    def code(self, value: Array) -> str:
        key, array = f"a{len(self.stored)}", np.asarray(value)
        if array.dtype.kind == "V":  # a type that NumPy's files lack
            self.stored[key] = array.view(f"u{array.itemsize}")
            return f"arrays[{key!r}].view(ml_dtypes.{array.dtype.name})"
        self.stored[key] = array
        return f"arrays[{key!r}]"


def write_small_model(judged: Judged, fault: Fault, script: Path, story: Sequence[str]) -> Path:
    """Gives the new folder beside the script, which has the model and the arrays."""
    target, arrays = judged.target, _Arrays()
    assert isinstance(target, Deploying)
    graph, nodes = target.graph, [fault.example] if fault.example else fault.nodes
    runs: list[Tensors] = [ChainMap(each, judged.reference.values) for each in fault.runs]  # type: ignore[arg-type]
    part = graph.part(nodes, runs, nodes[0].outputs if fault.step else ()) if nodes else None
    files, whole, body = _files(target, part, runs[0]), part or graph, ""
    for run in runs:
        feeds = ", ".join(f"{name!r}: {arrays.code(run[name])}" for name in whole.inputs)
        body += _RUN.format(feeds=feeds)
        if fault.step:
            body += "".join(_by_interval(judged, fault, fault.step, whole.outputs, arrays))
        else:
            body += "".join(_by_rounding(judged, whole.nodes, whole.outputs, run, arrays))
    hang = _MUST_END * (fault.failure.kind == "timeout")
    runtime, folder = _runtime(target.session), _new_folder(script)
    try:
        with outfile.writing(folder):
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data.tobytes())
            np.savez(folder / ARRAYS, **arrays.stored)  # type: ignore[arg-type]
        body = (
            hang + _LOAD.format(folder=folder.name, arrays=ARRAYS, model=next(iter(files))) + body
        )
        outfile.write(script, _script(repro.opening(story, target.session), runtime, body))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _script(opening: str, runtime: str, body: str) -> str:
    """The runtime's part comes first, since it may set variables before it imports anything."""
    imports = "import faulthandler\nimport pathlib\nimport sys\nfrom math import inf, nan\n\n"
    imports += "import ml_dtypes\n" * ("ml_dtypes." in body) + "import numpy as np\n"
    helpers = "".join(
        f"\n{text}" for use, text in {**repro.HELPERS, **_HELPERS}.items() if use in body
    )
    main = textwrap.indent(f'{body}print("right")\n', "    ")
    return (
        f"{opening}{runtime.rstrip()}\n\n\n{imports}{helpers}\n\n"
        f"def reproduce():\n{main}\n\nfaulthandler.enable()\nreproduce()\n"
    )


def _answer(outcome: Outcome, what: str) -> Outcome:
    if outcome.status != "returned":
        raise UsageError(f"the adapter gave no {what}: {outcome.error}")
    return outcome


def _files(target: Deploying, part: Part | None, tensors: Tensors) -> Mapping[str, Array]:
    saved = target.graph.saved(part, tensors, True)
    return saved.get("files") or _answer(target.hook(deploying.FILES, part, tensors), "model").value


def _runtime(session: BackendSession) -> str:
    """The definition of `deploy_model`: the adapter's own text, or else the adapter by its path."""
    if deploying.SOURCE_HOOK in session.client.signatures:
        return _answer(session.client.call(deploying.SOURCE, {}, {}, "explain"), "source").value
    return f"import sys\n{repro.adapter_loader(session)}deploy_model = adapter.deploy_model\n"


def _new_folder(script: Path) -> Path:
    real = Path(os.path.realpath(script))
    for number in itertools.count(1):
        folder = real.with_name(f"{real.stem}-files{f'-{number}' * (number > 1)}")
        if not os.path.lexists(folder):
            break
    with outfile.writing(folder):
        folder.mkdir()
    return folder


def _by_interval(
    judged: Judged, fault: Fault, step: Step, outputs: Sequence[str], arrays: _Arrays
) -> Iterator[str]:
    """One node is held to its definition, as a case is."""
    finding = fault.finding
    question = finding.question if finding else judged.target.question(step, fault.runs[0])
    try:
        plain, answers = outputs_of(step.op, question.call), question.allowed()
    except (Invalid, Unjudged):
        return
    usual = step.named(plain)
    for name, allowed, output in zip(step.results, answers.values(), plain, strict=False):
        if name not in outputs:
            continue
        right = usual[name]
        yield _MUST_FIT.format(name=name, place=outputs.index(name), expected=arrays.code(right))
        if step.restore:
            places = np.arange(right.size).reshape(right.shape)
            order = arrays.code(step.as_called(places, np.zeros(output.shape, np.int64)))
            yield f"expected = {arrays.code(output)}  # laid out as its bounds are\n"
            yield f"got = np.asarray(got.ravel()[{order}], expected.dtype)\n"
        tests = " | ".join(repro.tests_of(allowed, output, arrays.code))
        yield repro.sources_of(allowed) + _MUST_HOLD.format(test=f"np.all({tests})")


def _by_rounding(
    judged: Judged, nodes: Sequence[Node], outputs: Sequence[str], run: Tensors, arrays: _Arrays
) -> Iterator[str]:
    """Several are held to how far honest rounding moves their outputs."""
    first, *others = (judged.deployment.evaluation.run(nodes, run, k) for k in range(SAMPLES))
    for place, name in enumerate(outputs):
        if name not in first.rounding:
            continue
        right, bound = first.values[name], first.rounding[name].bound
        for other in others:
            bound |= other.rounding.get(name, first.rounding[name]).bound
        yield _MUST_FIT.format(name=name, place=place, expected=arrays.code(right))
        test = f"near(got, expected, rms={float(bound.rms)!r}, largest={float(bound.largest)!r})"
        if right.dtype.kind in "biu":
            test = "np.array_equal(got, expected)"
        elif (tolerance := judged.target.tolerance) and is_float(right.dtype):
            tests = repro.tests_of(Exact(right).within(tolerance), right, arrays.code)
            test += f" or np.all({' | '.join(tests)})"
        yield _MUST_HOLD.format(test=test)


def node_case(case: Case, step: Step, tensors: Tensors, folder: Path) -> Case:
    """A node with the inputs that it had in the graph. The large ones go to `folder`."""
    inputs = {}
    for number, (name, array) in enumerate(step.call(tensors).inputs.items()):
        spec = Input(array.shape, name_of(array.dtype))
        plain = array.astype(np.float32) if array.dtype.kind == "V" else array
        if array.size <= LITERAL_UP_TO and array.dtype.kind != "c":
            inputs[name] = replace(spec, values=tuple(plain.ravel().tolist()))
        else:
            np.save(file := folder / f"{number}.npy", plain)
            inputs[name] = replace(spec, file=file)
    return replace(step.case, id=f"{step.op.name}/node", inputs=inputs, tolerance=case.tolerance)
