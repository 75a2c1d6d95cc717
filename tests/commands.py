"""The command in this process, which spares an interpreter's start; and run files made by hand."""

import contextlib
import io
import json
import os
import signal
from types import SimpleNamespace

from support import linear_adapter

from conformance.cli import main
from conformance.report.runfile import to_line
from conformance.values import Failure, Result, Run

PASSED = dict.fromkeys(("refusal", "shape", "dtype", "values"), "pass")

GRADIENT_CASES = """
op: interpolate
cases:
  - {name: a, x: [1, 2, 5], mode: linear, grad: true, matrix: {size: [[3], [7], [8]]}}
"""


def adapter(shift=0.5, gradient_shift=0.5, first=""):
    """A linear kernel with its gradient. A shift of 0 gives `asymmetric-coordinates`."""
    return linear_adapter(f"{first}\nreturn linear(x, size[0], {shift})") + (
        "\ndef interpolate_grad(x, dout, size, mode):\n"
        f"    weights = linear(np.eye(x.shape[-1]), size[0], {gradient_shift})\n"
        "    return (dout @ weights.T).astype(x.dtype)\n"
    )


def command(folder, *args, exits):
    out, err = io.StringIO(), io.StringIO()
    before, handler = os.getcwd(), signal.getsignal(signal.SIGTERM)
    os.chdir(folder)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            code = main(list(map(str, args)))
    finally:
        os.chdir(before)
        signal.signal(signal.SIGTERM, handler)
    output = out.getvalue() + err.getvalue()
    assert code in (exits if isinstance(exits, tuple) else [exits]), output
    assert "Traceback" not in output, output
    return SimpleNamespace(stdout=out.getvalue(), output=output, words=" ".join(output.split()))


def failure(check="values", causes=(), pin="0", **more):
    kind = more.pop("kind", check)
    return Failure(
        check, kind, more.pop("message", f"wrong {pin}"), pin, causes=tuple(causes), **more
    )


def result(name="a", *failures, backend="k", digest=None, gradient=None, **more):
    """A judged case. It has a gradient check if one fails, or if `gradient` gives its outcome."""
    checks = dict(PASSED) | ({"gradient": gradient} if gradient else {})
    if any(each.check == "refusal" for each in failures):
        checks = {"gradient": "skipped"} if gradient else {}
    checks |= {each.check: "known" if each.entries else "fail" for each in failures}
    verdict = next((each for each in ("fail", "known") if each in checks.values()), "pass")
    stated = {"verdict": verdict, "checks": checks, "failures": failures, **more}
    if failures:
        stated |= {"kind": failures[0].kind, "causes": failures[0].causes}
    return Result(f"op/{name}", backend, "op", digest or f"{name:-<16}", **stated)


def unsupported(name="a", reason="no kernel", **more):
    return result(name, verdict="unsupported", checks={}, reason=reason, **more)


def run_of(*results, facts=None, **header):
    usual = {"spec": "k", "labelled": False, "options": [], "notes": [], "limits": []}
    usual["ledger"] = {"known.yaml:3": {"title": "old bug", "reason": "It is old.", "link": ""}}
    names = dict.fromkeys(each.backend for each in results)
    backends = [{"name": name, **usual, **(facts or {})} for name in names]
    code = int(any(each.verdict == "fail" for each in results))
    return Run(
        {"format": 1, "selection": {}, "backends": backends, "causes": {}, **header},
        results,
        {"complete": True, "results": len(results), "exit": code},
    )


def save(path, run):
    lines = [run.header, *map(to_line, run.results), *filter(None, [run.footer])]
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path
