"""The default gate fails every mutant kernel and passes every honest one. See docs/power.md."""

import json
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from kernels import changed, harness, plain
from kernels.harness import HONEST, LocalSession
from kernels.mutants import MUTANTS, kernel_with
from support import ROOT, Project

SHARES = 8
PREPARED = {}  # shared between mutants, which mostly die of the same few cases
after_a_change = pytest.mark.skipif(
    not changed.may_differ(), reason="nothing that it depends on changed; `tox -e power` runs it"
)

MUTANT_ADAPTER = """
import sys
sys.path.insert(0, {tests!r})
from kernels.harness import functions
from kernels.mutants import kernel_with
globals().update(functions(kernel_with({name!r})))
"""


@cache
def first_kill(name):
    """The first case that fails the mutant, and the failure."""
    session = LocalSession(name, kernel_with(name), repeat=True)
    for case in harness.likely_first(MUTANTS[name]):
        if case.id not in PREPARED:
            PREPARED[case.id] = harness.prepared(case)
        if failures := session.failures(PREPARED[case.id]):
            return case, failures[0]
    pytest.fail(f"no case fails {name}")


def run(folder, adapter, *arguments):
    """The exit status and the results of the real command."""
    out = folder / "run.jsonl"
    words = ["run", "-n", "1", "-b", adapter, "--out", out, *arguments]
    done = Project(folder).conformance(*words, exits=None)
    assert out.exists(), done.stderr
    lines = map(json.loads, out.read_text().splitlines())
    return done.returncode, [line for line in lines if "case" in line]


@after_a_change
@pytest.mark.parametrize("share", range(SHARES))
def test_honest_kernels_pass_every_case(share):
    sessions = {name: LocalSession(name, kernel) for name, kernel in HONEST.items()}
    faults, judged = [], set()
    for case in harness.gate()[share::SHARES]:
        takers = [name for name, session in sessions.items() if session.takes(case)]
        prepared = harness.prepared(case) if takers else None
        for name in takers:
            for finding in sessions[name].examine(prepared):
                judged.add(name)
                said = [finding.unsupported, *(each.message for each in finding.failures)]
                faults += [f"{name}  {case.id}  {text}" for text in said if text]
    assert not faults, "\n".join(faults[:20])
    assert judged == HONEST.keys()


@after_a_change
@pytest.mark.parametrize("name", MUTANTS)
def test_mutant_fails_a_case_that_its_base_passes(name):
    case, _ = first_kill(name)
    base = MUTANTS[name].base()
    assert LocalSession("base", base, repeat=True).judge(PREPARED[case.id]).verdict in (
        "pass",
        "open",
    )


def test_all_kernels_are_tried_after_a_change_or_where_git_cannot_tell(tmp_path, monkeypatch):
    def git(*words):
        who = "-c", "user.name=test", "-c", "user.email=test@example.org"
        subprocess.run(["git", *who, *words], cwd=tmp_path, check=True, capture_output=True)

    monkeypatch.delenv(changed.EVERYTHING, raising=False)
    git("init")
    git("commit", "--allow-empty", "-m", "Start")
    assert changed.may_differ(tmp_path)
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    (tmp_path / "README.md").touch()
    assert not changed.may_differ(tmp_path)
    with monkeypatch.context() as asked:
        asked.setenv(changed.EVERYTHING, "all")
        assert changed.may_differ(tmp_path)
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases/new.yaml").touch()
    assert changed.may_differ(tmp_path)
    git("add", ".")
    git("commit", "-m", "Add a case")
    assert changed.may_differ(tmp_path)


def test_honest_kernels_round_differently():
    """Otherwise they would be one kernel, tested several times."""
    sessions = [LocalSession(name, kernel) for name, kernel in HONEST.items()]
    cases = [case for case in harness.varied() if case.op == "interpolate"][:60]
    batch = [harness.prepared(case) for case in cases]
    outputs = [
        str([session.judge(prepared).outputs for prepared in batch])
        for session in sessions
        if session.takes(cases[0])
    ]
    assert len(set(outputs)) == len(outputs) >= 6


def test_only_the_harness_imports_the_product():
    """A kernel that shared code with the reference would prove nothing."""
    paths = Path(plain.__file__).parent.rglob("*.py")
    imports = re.compile(r"^\s*(from|import) .*\b(conformance|harness)\b", re.MULTILINE)
    assert [path.name for path in paths if imports.search(path.read_text())] == ["harness.py"]


def test_plain_kernel_is_an_adapter_on_its_own(tmp_path):
    adapter = tmp_path / "alone.py"
    adapter.write_bytes(Path(plain.__file__).read_bytes())
    status, results = run(tmp_path, adapter, "--tag", "smoke")
    passed = {each["case"] for each in results if each["verdict"] in ("pass", "open")}
    smoke = [case for case in harness.gate() if "smoke" in case.tags]
    assert passed == {case.id for case in smoke if hasattr(plain, case.op)}
    assert status == 0


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("fraction-of-eighteen-bits", "values"),
        ("gradient-strides-ignored", "gradient"),
        ("input-used-as-scratch", "changed-input"),
        ("unpool-negative-index", "accepted"),
        ("reshape-rank-limit", "rejected"),
    ],
)
def test_the_command_fails_a_mutant_too(tmp_path, name, kind):
    case, failure = first_kill(name)
    adapter = tmp_path / "mutant.py"
    adapter.write_text(MUTANT_ADAPTER.format(tests=str(ROOT / "tests"), name=name))
    status, [result] = run(tmp_path, adapter, case.source.rpartition(":")[0], "--id", case.id)
    assert (status, result["verdict"], result["kind"], failure.kind) == (1, "fail", kind, kind)
