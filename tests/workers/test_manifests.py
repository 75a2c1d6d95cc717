"""What a backend's folder can declare, and what an adapter can say beside its result."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import linear_adapter

from conformance.workers.limits import Limit


def folder(project, manifest, adapter=None, name="kernels"):
    project.write(f"{name}/backend.yaml", manifest)
    project.write(f"{name}/adapter.py", adapter or linear_adapter())
    return ["cases.yaml", "-b", f"./{name}"]


def test_limits_keep_cases_from_the_adapter_and_are_counted(project):
    manifest = """
    limits:
      - {where: {axis_growth: ">1.5"}, reason: grows by half at most}
      - {op: interpolate, unless: {rank: [3, 4]}, reason: no volumes}
    """
    adapter = linear_adapter("assert size[0] <= 7\nreturn linear(x, size[0])")
    done = project.run(*folder(project, manifest, adapter), exits=0)
    assert list(done.verdicts.values()) == ["pass", "pass", "unsupported", "unsupported"]
    assert done.cases["a[size=[9]]"]["reason"] == "grows by half at most"
    assert "2 0 grows by half at most 0 0 no volumes" in done.words


def test_a_limit_cannot_meet_a_requirement(project):
    args = folder(project, "limits: [{where: {out_w: 9}, reason: no nines}]")
    assert "Required, but not judged" in project.run(*args, "--require", "linear", exits=1).stdout


@given(st.integers(-9, 9), st.integers(-9, 9))
def test_where_and_unless_divide_the_cases_between_them(value, bound):
    condition, features = {"n": [f">={bound}"]}, {"n": value}
    assert Limit("", condition, {}).covers(features) == (value >= bound)
    assert Limit("", {}, condition).covers(features) == (value < bound)
    assert not Limit("", {}, condition).covers({})


@given(st.lists(st.integers(1, 6), min_size=1, max_size=3))
def test_one_axis_past_a_bound_puts_a_call_past_it(kernel):
    for stated in (kernel, {"tensor": kernel}, [{"tensor": [n]} for n in kernel]):
        assert Limit("", {"k": [">3"]}, {}).covers({"k": stated}) == (max(kernel) > 3)
        assert Limit("", {}, {"k": ["<=3"]}).covers({"k": stated}) == (max(kernel) > 3)


def test_a_ledger_that_is_all_for_another_name_is_pointed_out(project):
    args = folder(project, "about: mine")
    project.write("kernels/ledger.yaml", "known: [{cause: border-zero, backend: k, reason: r}]")
    assert "is for the backend k, not kernels" in project.run(*args, exits=0).words
    project.write("kernels/ledger.yaml", "known: [{cause: border-zero, reason: r}]")
    assert "is for the backend" not in project.run(*args, exits=0).words


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ("\nabout: x\nlimits: [{where: {rank: 3}}]", "backend.yaml:2: a limit needs a reason"),
        ("limits: [{reason: none of it}]", "backend.yaml:1: a limit needs `op`, `where` or"),
        ("limits: [{reason: x, were: {rank: 3}}]", "did you mean 'where'?"),
        ("limits: [{reason: x, op: reshap}]", "backend.yaml:1: unknown name 'reshap'"),
        ("limits: [{reason: x, where: {dtpye: bool}}]", "did you mean 'dtype'?"),
        ("limits: [{reason: x, where: {rank: '=>1'}}]", "is no comparison"),
        ("environment: {packages: [a], default: 2.10}", "in quotes"),
        ("extends: padle", "padle: no such shipped backend"),
        ("extends: .", "leads back to this backend"),
        ("environment: {packages: [--pre]}", "backend.yaml:1: packages must be a list"),
        ("environment: {packages: [a], python: 3.10}", "must be a range"),
        ("options: {refusal_log: '('}", "must be a regular expression"),
        ("proof: {op: reshape}", "backend.yaml:1: reshape needs the input"),
    ],
)
def test_a_faulty_manifest_is_named(project, manifest, words):
    assert words in project.conformance("run", *folder(project, manifest), exits=2).stderr


@pytest.mark.parametrize("ledger", ["ledger.yaml", "ledgers/resize.yaml"])
def test_a_backend_inherits_from_the_one_that_it_extends(project, ledger):
    shifted = linear_adapter("return linear(x, size[0], shift=0)")
    folder(project, "limits: [{where: {out_w: 9}, reason: no nines}]", shifted, "base")
    project.write(f"base/{ledger}", "known: [{cause: asymmetric-coordinates, reason: Old.}]")
    project.write("kernels/backend.yaml", "extends: ../base")
    done = project.run("cases.yaml", "-b", "./kernels", exits=0)
    assert list(done.verdicts.values()) == ["values"] * 3 + ["unsupported"]


def test_a_ledger_for_one_device_is_not_used_on_another(project):
    adapter = linear_adapter("return linear(x, size[0], shift=0)")
    adapter += "\ndef setup(device='cpu'):\n    return {'device': device}\n"
    args = folder(project, "about: x", adapter)
    project.write(
        "kernels/ledger.yaml", "{device: cpu, known: [{cause: asymmetric-coordinates, reason: x}]}"
    )
    project.run(*args, exits=0)
    assert "is not used" in project.run(*args, "--option", "kernels.device=npu:1", exits=1).stdout


PROOF = "proof: {op: interpolate, x: [1, 1, 2], mode: linear, size: [4]}\ninstall: Reinstall it."


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return linear(x, size[0]) * 0", "fails a trivial interpolate: values"),
        ("raise RuntimeError('no driver')", "no driver"),
        ("import os; os.abort()", "killed by SIGABRT"),
        ("raise NotImplementedError('no kernels')", "does not take a trivial interpolate"),
    ],
)
def test_a_failed_proof_is_one_error(project, body, words):
    done = project.conformance("run", *folder(project, PROOF, linear_adapter(body)), exits=2)
    assert words in done.stderr
    assert "Reinstall it." in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("line", ["import no_such_runtime", "raise ConnectionRefusedError"])
def test_one_file_that_cannot_reach_its_runtime_is_one_error(project, line):
    project.write("late.py", f"def interpolate(**params):\n    {line}\n")
    done = project.conformance("run", "cases.yaml", "-b", "late.py", exits=2)
    assert "cannot start: it fails a trivial interpolate" in done.stderr


def test_only_an_abort_after_the_stated_line_is_a_refusal(project):
    body = """
    import os, signal
    if size[0] != 7:
        print("Check failed: size", flush=True)
    os.kill(os.getpid(), signal.SIGSEGV if size[0] == 8 else signal.SIGABRT)
    """
    args = folder(project, "options: {refusal_log: 'Check failed.*'}", linear_adapter(body))
    done = project.run(*args, exits=1)
    assert list(done.verdicts.values()) == ["rejected", "crash", "crash", "rejected"]
    assert done.cases["a[size=[3]]"]["failures"][0]["message"] == "Check failed: size"


def test_a_declared_shape_is_a_second_result(project):
    body = """
    from types import SimpleNamespace
    declared = {3: [1, 2, 3], 7: [None, 2, -1], 8: [1, 2, 9], 9: [1, 2]}[size[0]]
    facts = {"path": "fast" if size[0] > 3 else "slow"}
    return SimpleNamespace(result=linear(x, size[0]), declared_shape=declared, facts=facts)
    """
    args = folder(project, "about: x", linear_adapter(body))
    done = project.run(*args, exits=1)
    assert list(done.verdicts.values()) == ["pass", "pass", "declared-shape", "declared-shape"]
    assert "path fast in 3 cases; path slow in 1 case" in done.stdout
    project.conformance("explain", "interpolate/a[size=[8]]", *args, "--repro", "bug.py", exits=0)
    assert "WRONG: declares" in project.python("bug.py", exits=1).stderr


def test_the_scratch_folder_goes_even_after_a_crash(project):
    body = """
    import os
    open(os.path.join(os.environ["CONFORMANCE_SCRATCH"], "litter"), "w").close()
    os.abort()
    """
    (project.path / "tmp").mkdir()
    args = folder(project, "about: x", linear_adapter(body))
    env = {**os.environ, "TMPDIR": str(project.path / "tmp")}
    assert "SIGABRT" in project.python("-m", "conformance", "run", *args, env=env, exits=1).stdout
    assert list((project.path / "tmp").iterdir()) == []


def test_a_worker_that_leaks_is_replaced_in_time(project):
    body = """
    LEAKED.append(x)
    assert len(LEAKED) <= 2
    return linear(x, size[0])
    """
    manifest = "options: {repeat: false, calls_per_worker: 2}"
    args = folder(project, manifest, linear_adapter(body) + "LEAKED = []")
    project.run(*args, exits=0)
    project.run(*args, "--option", "kernels.calls_per_worker=4", exits=1)


def test_a_known_declared_shape_does_not_mask_the_gradient(project):
    adapter = """
    from types import SimpleNamespace

    def reshape(x, out_shape):
        return SimpleNamespace(result=x.reshape(out_shape), declared_shape=[99])

    def reshape_grad(x, dout):
        return 2 * dout.reshape(x.shape)
    """
    project.write(
        "cases.yaml", "{op: reshape, cases: [{name: a, x: [2, 3], shape: [6], grad: yes}]}"
    )
    args = folder(project, "about: x", adapter)
    entry = "{op: reshape, kind: declared-shape, error: 'declares *', reason: Old.}"
    project.write("kernels/ledger.yaml", f"known: [{entry}]")
    checks = project.run(*args, exits=1).cases["a"]["checks"]
    assert (checks["declared-shape"], checks["gradient"]) == ("known", "fail")


def test_a_slip_in_the_namespace_is_no_refusal(project):
    body = "from types import SimpleNamespace\nreturn SimpleNamespace(result=x, declared_shape=3)"
    done = project.run(*folder(project, "about: x", linear_adapter(body)), exits=1)
    assert set(done.verdicts.values()) == {"type"}


def test_a_folder_keeps_its_name_though_a_shipped_backend_has_it(project):
    folder(project, "note: the folder of a user", name="opencv")
    assert "the folder of a user" in project.run("cases.yaml", "-b", "opencv", exits=0).stdout


def test_a_note_goes_wherever_the_backend_does(project):
    args = folder(project, "note: Only a model.", linear_adapter("return linear(x, size[0], 0)"))
    done = project.conformance("explain", "interpolate/a[size=[3]]", *args, exits=0)
    assert done.stdout.count("Only a model.") == 2  # at the top, and in the script


def test_stray_memory_is_excused_for_the_named_cases_alone(project):
    stray = linear_adapter("return np.random.rand(1, 2, size[0]).astype(x.dtype)")
    args = folder(project, "options: {repeat: false}", stray)
    entry = '{outputs: {"interpolate/a[size=[3]]": any}, reason: Never written.}'
    project.write("kernels/ledger.yaml", f"known: [{entry}]")
    project.run(*args, exits=1)
    for name in ("old", "new"):
        project.conformance("run", *args, "--id", "interpolate/a[size=[3]]", "--out", name, exits=0)
    project.conformance("regress", "old", "new", exits=0)
