"""The one-file adapter: how it is called, and what its answers count as."""

import pytest
from support import LINEAR, linear_adapter

ONE = "op: interpolate\ncases:\n  - {name: a, x: [1, 2, 5], mode: linear, %s}\n"
INVALID = ONE % "size: [0], expect: {error: ValueError}"


def test_a_planted_bug_exits_1_and_says_what_to_do(project):
    project.write("my_kernels.py", linear_adapter("return linear(x, size[0], shift=0)"))
    done = project.run("cases.yaml", "-b", "./my_kernels.py", exits=1)
    assert "interpolate/a[size=[3]]  my_kernels  values" in done.output
    assert "cause   asymmetric-coordinates: samples at ratio * i" in done.output
    assert "4 like this" in done.output
    again = "conformance explain 'interpolate/a[size=[3]]' cases.yaml -b ./my_kernels.py"
    assert again in done.output


def test_a_function_gets_what_it_names(project):
    project.write("cases.yaml", ONE % "scale_factor: {tensor: 2.0}, dtype: bfloat16")
    body = """
        assert x.dtype.name == "bfloat16"
        scale = params.pop("scale_factor")
        assert (scale.shape, scale.dtype) == ((), np.float32)
        assert params == dict(size=None, mode="linear", align_corners=False, align_mode=0,
                              data_format=None, recompute_scale_factor=None, antialias=False)
        return linear(x, 10)
    """
    project.write("k.py", linear_adapter(body, "x, **params"))
    project.run("cases.yaml", "-b", "k.py", exits=0)


def test_what_a_signature_lacks_is_unsupported(project):
    project.write(
        "cases.yaml",
        """
        op: interpolate
        anchors: [&a {x: [1, 2, 5], mode: linear, size: [7]}]
        cases:
          - {<<: *a, name: defaults, data_format: NCW, align_mode: 0, recompute_scale_factor: false}
          - {<<: *a, name: gradient, grad: true}
          - {<<: *a, name: gradient-only, grad: only}
          - {<<: *a, name: corners, align_corners: true}
          - {<<: *a, name: layer, via: layer}
          - {<<: *a, name: declined, size: [9]}
          - {name: other-operator, op: reshape, x: [2], shape: [2]}
        """,
    )
    body = "if size == [9]: raise NotImplementedError('no nines')\nreturn linear(x, size[0])"
    project.write("k.py", linear_adapter(body))
    done = project.run("cases.yaml", "-b", "k.py", exits=0)
    assert list(done.verdicts.values()) == ["pass"] * 2 + ["unsupported"] * 5
    assert done.cases["corners"]["reason"] == "interpolate() has no parameter align_corners"
    assert done.cases["declined"]["reason"] == "no nines"
    assert "cases gradients not judged on k" in done.words
    assert "1 2 the adapter has no interpolate_grad()" in done.words
    required = project.run("cases.yaml", "-b", "k.py", "--require", "corners", exits=1)
    assert "Required, but not judged" in required.output
    project.run("cases.yaml", "-b", "k.py", "--require", "defaults", exits=0)
    assert (
        "No case was judged"
        in project.run("cases.yaml", "-b", "k.py", "-k", "layer", exits=2).output
    )


def test_resolved_arguments_stand_in_for_their_parameters(project):
    project.write(
        "cases.yaml",
        """
        op: interpolate
        anchors: [&a {x: [1, 4, 4], mode: linear}]
        cases:
          - {<<: *a, name: size, size: {tensor: [7]}}
          - {<<: *a, name: whole, scale_factor: 2}
          - {<<: *a, name: recomputed, scale_factor: 1.6, recompute_scale_factor: true}
          - {<<: *a, name: last, size: [7], data_format: NWC}
          - {<<: *a, name: own-ratio, scale_factor: 1.6}
          - {<<: *a, name: invalid, size: [0], expect: {error: true}}
        """,
    )
    body = """
        if channels_last:
            return linear(x.swapaxes(1, 2), out_shape[1]).swapaxes(1, 2)
        return linear(x, out_shape[2])
    """
    project.write("k.py", linear_adapter(body, "x, mode, out_shape, channels_last"))
    done = project.run("cases.yaml", "-b", "k.py", exits=0)
    assert list(done.verdicts.values()) == ["pass"] * 4 + ["unsupported"] * 2
    body = "c = (np.arange(out_shape[2]) + 0.5) * ratios[0] - 0.5\n"
    body += "return np.float32([[np.interp(c, range(4), row) for row in x[0]]])"
    project.write("k.py", linear_adapter(body, "x, mode, out_shape, ratios"))
    assert project.run("cases.yaml", "-b", "k.py", exits=0).verdicts["own-ratio"] == "pass"


@pytest.mark.parametrize(
    ("cases", "body", "verdict"),
    [
        (INVALID, "raise KeyError", "pass"),
        (INVALID, "return x", "accepted"),
        (INVALID, "return undefined_name", "error"),
        (INVALID, "import no_such_module", "error"),
        (INVALID, "raise MemoryError", "error"),
        (ONE % "size: [3]", "raise ValueError", "rejected"),
        (ONE % "size: [3]", "return None", "type"),
        (ONE % "size: [3]", "return linear(x, 3).tolist()", "type"),
        (ONE % "size: [3]", "return linear(x, 3).astype(float)", "dtype"),
        (ONE % "size: [3]", "out = linear(x, 3)\nx[0, 0, 0] = 9\nreturn out", "changed-input"),
        (ONE % "size: 3", "raise TypeError", "unsupported"),
        (ONE % "size: 3", "return linear(x, 3, shift=0)", "values"),
    ],
)
def test_what_an_answer_counts_as(project, cases, body, verdict):
    project.write("cases.yaml", cases)
    project.write("k.py", linear_adapter(body))
    exits = {"pass": 0, "unsupported": 2}.get(verdict, 1)
    assert project.run("cases.yaml", "-b", "k.py", exits=exits).verdicts == {"a": verdict}


def test_an_errors_class_binds_only_a_backend_that_says_so(project):
    project.write("cases.yaml", INVALID)
    project.write("k.py", linear_adapter("raise KeyError"))
    done = project.run("cases.yaml", "-b", "k.py", "--option", "k.error_classes=true", exits=1)
    assert "should raise ValueError, not KeyError" in done.output


def test_the_same_call_again_must_stay_within_its_interval(project):
    project.write("cases.yaml", ONE % "size: [3], grad: true")
    adapter = (
        LINEAR
        + """
import itertools
calls = itertools.count()

def wobble(a, by):
    return a * np.float32(1 + by) if next(calls) % 2 else a

def interpolate(x, size, mode):
    return wobble(linear(x, 3), {})

def interpolate_grad(x, dout, size, mode):
    return wobble(np.float32(dout @ linear(np.eye(5), 3).T), {})
"""
    )
    for wobbles, verdict in (
        ((0, 1e-7), "pass"),
        ((1e-7, 0), "pass"),
        ((1e-3, 0), "unrepeatable"),
        ((0, 1e-3), "unrepeatable"),
    ):
        project.write("k.py", adapter.format(*wobbles))
        done = project.run("cases.yaml", "-b", "k.py", exits=int(verdict != "pass"))
        assert done.verdicts == {"a": verdict}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("import no_such_runtime", "No module named 'no_such_runtime'"),
        ("def interpolate(:", "SyntaxError"),
        ("import os\nos.abort()", "SIGABRT"),
        ("def interpolate(x, align_corner): ...", "did you mean 'align_corners'"),
    ],
)
def test_a_broken_adapter_is_one_error(project, text, words):
    project.write("k.py", text)
    assert words in project.conformance("run", "cases.yaml", "-b", "k.py", exits=2).output


def test_labels_options_and_a_folder(project):
    project.write(
        "mine/adapter.py",
        linear_adapter("return linear(x, size[0], SHIFT)")
        + """
def setup(shift):
    global SHIFT
    SHIFT = shift
    return {"version": "1.2"}
""",
    )
    project.write("mine/backend.yaml", "options: {shift: 0.5}")
    both = ["cases.yaml", "-b", "./mine", "-b", "odd=./mine"]
    assert "odd 1.2" in project.run(*both, "--option", "odd.shift=0", exits=1).output
    verdicts = {(line["backend"], line["verdict"]) for line in project.lines() if "case" in line}
    assert verdicts == {("mine", "pass"), ("odd", "fail")}
    assert (
        "no option 'shfit'"
        in project.conformance("run", *both, "--option", "odd.shfit=0", exits=2).output
    )
