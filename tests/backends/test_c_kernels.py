"""Libraries built against the C header: the example passes, and each slip is named."""

import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT

from conformance.errors import UsageError
from conformance.workers.client import Client
from conformance.workers.finding import find_backends

INCLUDE = ROOT / "backends/c"
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
ABI = '#include "conformance_kernels.h"\nint conformance_abi(void) { return CONFORMANCE_ABI; }\n'
IN_EXAMPLE = r".*(interp|unpool|reshape).*|conv\dd|softmax"

# Each is a body for reshape, of `x` into `y`, which are n floats. COPY is the right one.
SLIPS = {
    "right": ("COPY;", "pass", ""),
    "read-past": ("COPY; sink = x[n];", "overrun", "read past the end of the input"),
    "read-before": ("COPY; sink = x[-1];", "overrun", "read before the start of the input"),
    "write-past": ("COPY; y[n] = 0;", "overrun", "wrote past the end of the output"),
    "write-before": ("COPY; y[-1] = 0;", "overrun", "before the start of the output"),
    "one-byte": ("COPY; sink = ((char *)y)[4 * n];", "overrun", "read past the end of the output"),
    "far": ("COPY; y[-100000] = 0;", "overrun", "at element -100000 of 6"),
    "runaway": ("for (size_t i = 0;; i++) sink = x[i];", "overrun", "read past the end"),
    "only-if-aligned": ("COPY; if ((size_t)y % 64 == 0) y[n] = 0;", "overrun", "element 6 of 6"),
    "other-threads": (
        "pthread_t t[4]; COPY;"
        "for (int i = 0; i < 4; i++) pthread_create(t + i, 0, clear, (void *)(y + n + i));"
        "for (int i = 0; i < 4; i++) pthread_join(t[i], 0);",
        "overrun",
        "wrote past the end of the output",
    ),
    "restores": (
        "COPY; x[4] = 0; x[4] = y[4];",
        "changed-input",
        "wrote to the input (float32 [2, 3]), at [1, 1]",
    ),
    "skips": ("n--; COPY;", "unwritten", "the output (float32 [3, 2]), at [2, 1] (1 of 6"),
    "adds": ("while (n--) y[n] += x[n];", "uncleared", "at [0, 0] (6 of 6"),
    "scales": ("while (n--) y[n] = 0 * y[n] + x[n];", "uncleared", "old contents of the output"),
    "counts": ("static int calls; COPY; y[0] += calls++;", "unrepeatable", "other bits"),
    "by-address": ("COPY; y[0] += (size_t)y % 64 == 0;", "unrepeatable", "other bits"),
    "null": ("*nowhere = 0;", "crash", "SIGSEGV"),
    "raises": ("COPY; raise(SIGSEGV);", "crash", "SIGSEGV"),
    "refuses": ('SAY(CONFORMANCE_REFUSED, "too odd");', "rejected", "too odd"),
    "fails": ('SAY(CONFORMANCE_FAILED, "no device");', "error", "failed: no device"),
    "no-status": ("COPY; return -1;", "error", "returned -1, which is no status"),
    "declines": ('SAY(CONFORMANCE_UNSUPPORTED, "not today");', "unsupported", "not today"),
}
# The gradient of reshape never clears dx. That of resize is right, but sums in a changing order.
BUGGY = """
#include <pthread.h>
#include <signal.h>
#include <string.h>
#define COPY memcpy((void *)y, (void *)x, 4 * n)
#define SAY(status, text) return conformance_say(call->message, status, text)
static volatile float sink, *volatile nowhere;
static void *clear(void *at) { *(float *)at = 0; return 0; }

int conformance_reshape(const conformance_call *call) {
    volatile float *x = call->input->data, *y = call->output->data;
    int64_t n = call->input->count;
    switch (n == 6 ? (int)x[0] : 0) { default: %s }
    return CONFORMANCE_OK;
}

int conformance_reshape_grad(const conformance_call *call) {
    float *dout = call->input->data, *dx = call->output->data;
    for (int i = 0; i < call->input->count; i++) dx[i] += dout[i];
    return CONFORMANCE_OK;
}

int conformance_resize_grad(const conformance_call *call) {
    static int calls;
    float *dout = call->input->data, sum = 0;
    for (int i = 0; i < 3; i++) sum += dout[(i + calls) %% 3];
    calls++;
    *(float *)call->output->data = sum;
    return CONFORMANCE_OK;
}
"""


def build(project, source, *flags, compiler="cc"):
    file = project.write("mine.c", source)
    command = [compiler, *flags, "-shared", "-fPIC", "-I", INCLUDE, file, "-o", "libmine.so"]
    subprocess.run(command, cwd=project.path, check=True)


def said(line):
    return " ".join([line.get("reason", ""), *(f["message"] for f in line.get("failures", ()))])


def test_the_example_passes_the_smoke_tier(project):
    shutil.copytree(ROOT / "examples/c", project.path / "c")
    make = ["make", "-BC", project.path / "c", "libkernels.so", f"PYTHON={sys.executable}"]
    subprocess.run([*make, f"CFLAGS=-std=c99 -O1 {' '.join(STRICT)}"], check=True)
    done = project.run("-b", "c/libkernels.so", "--tag", "smoke", "-n", 1, exits=0)
    assert "libkernels 1.0 on cpu" in done.stdout
    lines = [line for line in project.lines() if "case" in line]
    passed = [line for line in lines if line["verdict"] == "pass"]
    in_header = [line for line in lines if re.fullmatch(IN_EXAMPLE, line["op"])]
    assert {line["op"] for line in passed} == {line["op"] for line in in_header} | {"graph"}
    assert {line["checks"].get("gradient", "pass") for line in passed} == {"pass"}
    assert any(line["checks"] == {"refusal": "pass"} for line in passed)


def test_each_slip_is_named(project):
    """One library and one run, in which the first element of x picks the slip."""
    bodies = (f"case {k}: {{ {body} }} break;" for k, (body, _, _) in enumerate(SLIPS.values()))
    build(project, ABI + BUGGY % "\n".join(bodies), "-pthread")
    cases = [
        f"{{name: {name}, x: {{shape: [2, 3], values: [{k}, 1, 2, 3, 4, 5]}}, shape: [3, 2]}}"
        for k, name in enumerate(SLIPS)
    ]
    cases += [
        "{name: gradient, x: [5], shape: [5, 1], grad: true}",
        "{name: poisons, x: {values: [-1, 1010580540], dtype: int32}, shape: [1, 2]}",
        "{name: empty, x: [0, 3], shape: [3, 0]}",
        "{name: resize, op: interpolate, x: [1, 1, 2, 2], size: [4, 4]}",
        "{name: any-order, op: interpolate, x: [1, 1, 1], size: [3], grad: only,"
        " dout: {values: [1.0e-8, 1, -1]}}",
    ]
    project.write("cases.yaml", f"{{op: reshape, cases: [{', '.join(cases)}]}}")
    done = project.run("cases.yaml", "-b", "./libmine.so", exits=1)
    assert {name: done.verdicts[name] for name in SLIPS} == {n: s[1] for n, s in SLIPS.items()}
    for name, (_, _, words) in SLIPS.items():
        assert words in said(done.cases[name]), name
    assert not any("incident" in line for line in done.cases.values())
    assert done.verdicts["gradient"] == "uncleared"
    assert done.cases["gradient"]["checks"]["values"] == "pass"
    assert [done.verdicts[name] for name in ("poisons", "empty", "any-order")] == ["pass"] * 3
    assert done.cases["resize"]["reason"] == "the adapter has no interpolate()"

    # Padding hides a read, but not a write.
    ids = [f"--id=reshape/{name}" for name in ("read-past", "write-past")]
    aligned = project.run(
        "cases.yaml", *ids, "-b", "c:libmine.so", "--option=c.alignment=64", exits=1
    )
    assert aligned.verdicts == {"read-past": "pass", "write-past": "overrun"}


def test_the_documented_library_as_cpp_with_hidden_symbols_in_a_folder(project):
    source = re.search(r"(?s)```c\n(.*?)```", (ROOT / "docs/c-kernels.md").read_text())[1]
    build(project, source, "-xc++", "-std=c++11", "-fvisibility=hidden", *STRICT, compiler="c++")
    project.write("vendor/backend.yaml", "adapter: ../libmine.so")
    project.write("cases.yaml", "{op: leaky_relu, cases: [{name: a, x: [2, 3]}]}")
    done = project.run("cases.yaml", "-b", "./vendor", exits=0)
    assert (done.cases["a"]["backend"], done.verdicts["a"]) == ("vendor", "pass")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("int conformance_reshape;", "does not export conformance_abi()"),
        ("int conformance_abi(void) { return 99; }", "was built for ABI 99"),
        (ABI, "exports none of conformance_resize,"),
        (
            ABI + "int conformance_reshape(const conformance_call *call) { return 0; }\n"
            "int conformance_setup(conformance_info *info) {\n"
            '    return conformance_say(info->message, CONFORMANCE_FAILED, "no NPU found"); }',
            "no NPU found",
        ),
        ("int absent(void); int conformance_abi(void) { return absent(); }", "symbol: absent"),
    ],
    ids=["no-abi", "later-abi", "no-kernel", "no-device", "unlinked"],
)
def test_a_library_that_cannot_start_is_one_error(project, source, words):
    build(project, source)
    (backend,) = find_backends([str(project.path / "libmine.so")])
    with pytest.raises(UsageError, match=f"libmine cannot start: .*{re.escape(words)}"):
        Client(backend, [], [], timeout=60).start()
