"""A failure as a script that needs only NumPy and the backend's runtime."""

import base64
import inspect
import shlex
import textwrap
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from conformance.arrays import Array, grouped, is_float, slot_of
from conformance.hunt.probe import Probed
from conformance.judge import declared
from conformance.judge.checks import Finding
from conformance.numerics.rounding import FINITE, MINUS_INF, NAN, PLUS_INF, classify, wider
from conformance.ops.allowed import Allowed, AnyOf, Exact, Interval, Scattered
from conformance.ops.ties import Free, Shared
from conformance.ops.tiles import whole
from conformance.report.layout import printable
from conformance.runner.backend_session import REPRO_HOOK, BackendSession, definitions
from conformance.runner.binding import bind, function_name
from conformance.values import Failure
from conformance.workers.kernels import USERS_HOOK
from conformance.workers.starting import thread_variables

LITERAL_UP_TO = 400

_LOAD_ADAPTER = """\
import importlib.util
import pathlib

path = pathlib.Path({path!r})
sys.path += [str(path.parent), *{imports!r}]
spec = importlib.util.spec_from_file_location("adapter", path)
adapter = sys.modules["adapter"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(adapter)
if hasattr(adapter, 'setup'):
    adapter.setup(**{options!r})
"""

_THROUGH_ADAPTER = """\
{setup}

def run({arrays}):
    got = adapter.{function}({arguments})
    return getattr(got, {part!r}, got)
"""

_MUST_DECLARE = """\
declared, right = list({call}), {shape}
if len(declared) != len(right) or any(n not in (None, -1, m) for n, m in zip(declared, right)):
    sys.exit(f"WRONG: declares {{declared}}, should be {{right}}")
print("right")
"""

_MUST_REFUSE = """\
try:
    got = {call}
except {refusal} as error:
    if hasattr(error, "failure_kind"):  # a fault that was caught, not a refusal
        raise
    print("right: refused with", repr(error))
    sys.exit(0)
sys.exit(f"WRONG: this call is invalid, but returned\\n{{got}}")
"""

_MUST_KEEP = """\
before = [a.tobytes() for a in [{names}]]
{call}
if [a.tobytes() for a in [{names}]] != before:
    sys.exit("WRONG: the call changed an input")
"""

_MUST_REPEAT = """\
if len({{np.asarray({call}).tobytes() for _ in range(20)}}) > 1:
    sys.exit("WRONG: the same call gave different bits")
"""

_MUST_MATCH = """\
print("got", got, "expected", expected, sep="\\n")
if (got.shape, got.dtype) != (expected.shape, expected.dtype):
    sys.exit(f"WRONG: {got.dtype} {got.shape} should be {expected.dtype} {expected.shape}")
if not np.all(right := %s):
    sys.exit(f"WRONG at {np.argwhere(~np.atleast_1d(right)).tolist()[:10]}")
print("right")
"""

HELPERS = {
    "same_bits(": """
def same_bits(a, b):
    return a.view(f"V{a.itemsize}") == b.view(f"V{b.itemsize}")
""",
    "inside(": """
def inside(a, low, high, nan=False, plus_inf=False, minus_inf=False):
    a = a.astype(np.float64)
    finite = np.isfinite(a) & (low <= a) & (a <= high)
    return finite | np.isnan(a) & nan | (a == inf) & plus_inf | (a == -inf) & minus_inf
""",
    "totals(": """
def totals(a, groups, low, high, split_from, split_to):
    a, tied = a.astype(np.float64), groups >= 0
    sums = np.bincount(groups[tied], a[tied], len(low))
    together = np.append(~((sums < low) | (sums > high)), True)[groups]
    return together & ~((split_from < a) & (a < split_to))
""",
    "sliced(": """
def sliced(a):
    base = np.full((*a.shape[:-1], 2 * a.shape[-1]), 77).astype(a.dtype)
    base[..., ::2] = a
    return base[..., ::2]
""",
    "unpacked(": """
def unpacked(text, dtype, shape):
    import base64, zlib

    return np.frombuffer(zlib.decompress(base64.b64decode(text)), dtype).reshape(shape).copy()
""",
}


def script(probed: Probed, failure: Failure, session: BackendSession, story: list[str]) -> str:
    """`story` is the text of the opening comment."""
    finding = probed.finding_of(failure)
    question, case = finding.question, probed.prepared.case
    strided = {
        name: _strided(array, case.inputs.get(name, case.dout).strides)
        for name, array in question.arrays.items()
    }
    codes = {k: f"[{', '.join(v)}]" if type(v) is list else v for k, v in grouped(strided).items()}
    made = "".join(f"{name} = {code}\n" for name, code in codes.items())
    arrays = grouped(question.arrays)
    call = f"run({', '.join(arrays)})"
    body = f"{made}\n{_check(probed, finding, failure, call, list(strided))}"
    part = "declared_shape" if failure.kind == declared.KIND else "result"
    runner = _runner(probed, finding, arrays, session, part)
    helpers = "".join(f"\n{text}" for use, text in HELPERS.items() if use in body)
    head = opening(story, session)
    imports = "import sys\nfrom math import inf, nan\n\n"
    if failure.threads and session.threaded:  # before any runtime reads them
        variables = thread_variables(session.threaded.backend)
        imports = f"import os\n{imports}os.environ.update({variables!r})\n\n"
    imports += "import ml_dtypes\n" * ("ml_dtypes" in body + runner) + "import numpy as np\n"
    return f"{head}{imports}{runner}{helpers and chr(10) + helpers[1:]}\n\n{body}"


def how_to_run(script: str, session: BackendSession) -> str:
    """With another Python, it would test another build of the runtime, and might pass."""
    backend = session.backend
    python = backend.environment.python if backend.environment else backend.python
    where = f" on {backend.remote.host}" if backend.remote else ""
    return f"Run it{where} with the backend's own Python: {shlex.join([str(python), script])}"


def opening(story: Sequence[str], session: BackendSession) -> str:
    comment = [" ".join(line.split()) for line in story]
    comment += ["", _versions(session.describe())]
    comment += ["Exits non-zero while the bug is there, in the build that this Python imports."]
    lines = [part for line in comment for part in textwrap.wrap(printable(line), 98) or [""]]
    # The first two lines of a script can declare an encoding, so none of the user's text is there.
    return "".join(f"# {line}".rstrip() + "\n" for line in ["A conformance failure.", "", *lines])


def adapter_loader(session: BackendSession) -> str:
    """Code that imports the adapter by its path, as `adapter`, and sets it up."""
    backend = session.backend
    imports = list(map(str, backend.import_folders))
    return _LOAD_ADAPTER.format(
        path=str(backend.adapter), imports=imports, options=dict(backend.options)
    )


def _versions(described: Mapping[str, Any]) -> str:
    facts = ("version", "commit", "device", "python", "numpy")
    return f"{described['name']}: " + ", ".join(
        f"{k} {described[k]}" for k in facts if k in described
    )


def _code(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_code, value))}]"
    if not isinstance(value, np.ndarray):
        return repr(value)
    name = value.dtype.name
    dtype = {"bfloat16": "ml_dtypes.bfloat16", "bool": "bool"}.get(name, f"np.{name}")
    if value.size == 0:
        return f"np.empty({value.shape}, {dtype})"
    if value.size > LITERAL_UP_TO or value.dtype.kind == "c":
        text = base64.b64encode(zlib.compress(value.tobytes())).decode()
        return f"unpacked({text!r}, {dtype}, {value.shape})"
    if name in ("float16", "float32"):  # the shortest digits that give the same bits
        value = np.array([float(str(each)) for each in value.flat]).reshape(value.shape)
    numbers = value.astype(np.float64) if is_float(value.dtype) else value
    return f"np.array({numbers.tolist()!r}, {dtype})"


def _strided(array: Array, strides: str | None) -> str:
    forms = {None: "{}", "transposed": "{}.T.copy().T", "sliced": "sliced({})"}
    return forms[strides if array.ndim else None].format(_code(array))


def _runner(
    probed: Probed, finding: Finding, arrays: Mapping[str, Any], session: BackendSession, part: str
) -> str:
    """The definition of `run`: the adapter's own text for the call, else a call of the adapter."""
    case, question, client = probed.prepared.case, finding.question, session.client
    if REPRO_HOOK in client.signatures and part == "result":
        params = {key: value for key, value in question.call.params.items() if key not in arrays}
        given = {"op": case.op, "arrays": dict(arrays), "params": params}
        given |= {"stated": list(case.params), "via": case.via, "wanted": list(question.wanted)}
        strided = any(not array.flags.c_contiguous for array in question.arrays.values())
        outcome = client.call(REPRO_HOOK, {**given, "strided": strided}, {}, case.id)
        if isinstance(outcome.value, str):
            return outcome.value
    function = function_name(question.op, question.dout is not None)
    arguments = bind(case, question, client.signatures[function])
    users = ""
    if question.op.source and USERS_HOOK in client.signatures:
        users = f"vars(adapter).update(adapter.{USERS_HOOK}({definitions([question.op])!r}))\n"
    return _THROUGH_ADAPTER.format(
        setup=adapter_loader(session) + users,
        arrays=", ".join(arrays),
        function=function,
        part=part,
        arguments=", ".join(f"{k}={k if k in arrays else _code(v)}" for k, v in arguments.items()),
    )


def _check(probed: Probed, finding: Finding, failure: Failure, call: str, names: list[str]) -> str:
    expected, error = probed.prepared.expected, probed.prepared.case.expect.error
    if expected.rule:
        named = failure.kind == "error-class" and str(error).isidentifier()
        text = _MUST_REFUSE.format(call=call, refusal=error if named else "Exception")
        slips = "except (NameError, AttributeError, ImportError, MemoryError):\n    raise\nexcept "
        return text.replace("except ", slips, failure.kind == "error")
    if expected.answers is None:
        return f"try:\n    {call}\nexcept Exception as error:\n    print(repr(error))\n"
    if failure.kind == "changed-input":
        return _MUST_KEEP.format(call=call, names=", ".join(names))
    answers = finding.question.allowed()
    if failure.kind == declared.KIND:
        return _MUST_DECLARE.format(call=call, shape=list(next(iter(answers.values())).value.shape))
    output = failure.output or next(iter(answers))
    question, got = finding.question, f"got = {call}\n"
    if failure.kind == "unrepeatable":
        got = _MUST_REPEAT.format(call=call) + got
    slot, inputs = slot_of(output), question.op.data_first
    place = inputs.index(slot) if question.douts else list(answers).index(output)
    if slot != output:  # one of a list, which may come alone
        got += f"got = got[{slot!r}] if isinstance(got, dict) else got\n"
        got += "got = got if isinstance(got, (tuple, list)) else [got]\n"
        got += f"got = got[{place}] if isinstance(got[0], (tuple, list)) else got\n"
        got += f"got = got{output.removeprefix(slot)}\n"
    elif len(answers) > 1 or (question.douts and len(inputs) > 1):
        got += "if isinstance(got, (dict, tuple, list)):\n"
        got += f"    got = got[{output!r} if isinstance(got, dict) else {place}]\n"
    allowed = answers[output]
    made = f"{got}got = np.asarray(got)\nexpected = {_code(allowed.value)}\n"
    return made + sources_of(allowed) + _MUST_MATCH % " | ".join(tests_of(allowed, allowed.value))


def sources_of(allowed: Allowed) -> str:
    """The tests that a definition brings along."""
    if isinstance(allowed, AnyOf):
        return "".join(dict.fromkeys(map(sources_of, allowed.options)))
    if isinstance(allowed, Free):
        return f"Array = np.ndarray\n\n\n{inspect.getsource(allowed.test)}\n\n"
    return ""


def tests_of(allowed: Allowed, shown: Array, code: Callable[[Any], str] = _code) -> list[str]:
    """Expressions in `got`, of which each element must meet one. `shown` is `expected`."""
    allowed = whole(allowed)
    if isinstance(allowed, AnyOf | Scattered):
        return [test for option in allowed.options for test in tests_of(option, shown, code)]
    if isinstance(allowed, Free) and allowed.value.size:
        return [f"{allowed.test.__name__}(got, {', '.join(map(code, allowed.arguments))})"]
    if isinstance(allowed, Exact | Free):
        first = allowed.value.tobytes() == shown.tobytes()
        return [f"same_bits(got, {'expected' if first else code(allowed.value)})"]
    assert isinstance(allowed, Interval)
    if allowed.value.dtype.kind == "c":
        radius = np.asarray(allowed.radius, np.float64)
        return [f"(abs(got - {code(allowed.exact.astype(np.complex128))}) <= {code(radius)})"]
    test = f"inside(got, {', '.join(map(code, _ends(allowed)))})"
    if isinstance(allowed, Shared):  # a tied term goes to one input, and whole
        splits = (np.asarray(each, np.float64) for each in (allowed.split_from, allowed.split_to))
        arrays = [allowed.groups, *_ends(allowed.totals)[:2], *splits]
        test += f" & totals(got, {', '.join(map(code, arrays))})"
    return [test]


def _ends(interval: Interval) -> list[Array]:
    """The ends as float64 and, if any is allowed, where NaN and each infinity is."""
    exact = np.asarray(interval.exact, wider(interval.value.dtype))
    middle = exact if interval.middle is None else interval.middle
    above = interval.radius if interval.above is None else interval.above
    kinds = classify(exact) if interval.kinds is None else interval.kinds
    with np.errstate(all="ignore"):
        low = np.where(kinds & FINITE, middle - interval.radius, np.nan).astype(np.float64)
        high = np.asarray(middle + above).astype(np.float64)
    special = [np.asarray(kinds & kind > 0) for kind in (NAN, PLUS_INF, MINUS_INF)]
    return [low, high, *special * bool(np.any(kinds != FINITE))]
